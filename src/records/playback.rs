//! Plays a recording in a world, from any tick, and detects where the run diverges from what was recorded.

use std::fmt;
use std::sync::Arc;

use bevy::prelude::*;

use super::entry::{RecordEntry, unpack_intents};
use super::recording::{Keyframe, Recording};
use super::tick_recorder::TickRecorder;
use crate::content::units::{TICK_RATE, Ticks};
use crate::sim::{Report, Simulation, StateHash, run};

/// A position in a recording that is being played.
pub(crate) struct Playback {
    pub recording: Arc<Recording>,
    /// The tick that the world has reached.
    pub tick: Ticks,
    /// The index of the next entry of the recording to play.
    next_entry: usize,
    /// Takes snapshots of the played state, to compare with the recorded ones.
    tick_recorder: TickRecorder,
}

/// The first tick at which the state was found to differ. The cause lies in the second before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Divergence(Ticks);

impl Divergence {
    /// The second in which the run diverged, counted from 1.
    pub fn second(self) -> u32 {
        self.0.0.div_ceil(TICK_RATE).max(1)
    }
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "it diverges in second {} ({})", self.second(), Ticks((self.second() - 1) * TICK_RATE))
    }
}

impl Playback {
    /// Replaces the run in `world` with the recorded run at `tick`, which is clamped to the recording's range.
    pub fn at(recording: Arc<Recording>, tick: Ticks, world: &mut World) -> Self {
        let keyframe = keyframe_at_or_before(&recording, tick);
        recording.load(keyframe).install(world);
        let tick_recorder = TickRecorder::new(world);
        let reached = Ticks(recording.start.0 + keyframe.ticks_from_start);
        let mut playback = Self { recording, tick: reached, next_entry: keyframe.entry_index + 1, tick_recorder };
        playback.run_to(tick, world);
        playback
    }

    /// Moves to `tick`, by playing on or, if that is quicker or `tick` is in the past, by restoring a snapshot first.
    pub fn seek(&mut self, tick: Ticks, world: &mut World) {
        if tick >= self.tick && keyframe_at_or_before(&self.recording, tick).entry_index < self.next_entry {
            self.run_to(tick, world);
        } else {
            *self = Self::at(self.recording.clone(), tick, world);
        }
    }

    fn run_to(&mut self, tick: Ticks, world: &mut World) {
        while self.tick < tick && !self.is_over() {
            self.step(world);
        }
        crate::sim::state::clear_cues(world);
    }

    pub(super) fn played_entries(&self) -> &[RecordEntry] {
        &self.recording.entries[..self.next_entry]
    }

    pub fn is_over(&self) -> bool {
        self.tick >= self.recording.end
    }

    /// Plays a tick. If the run has diverged, the next snapshot restores the recorded state.
    pub fn step(&mut self, world: &mut World) {
        self.step_and_verify(world, false);
    }

    /// Plays a tick, and returns whether the hashes and snapshots that follow it match the state.
    fn step_and_verify(&mut self, world: &mut World, checks_hashes: bool) -> bool {
        let recording = self.recording.clone();
        let mut has_ticked = false;
        let mut is_in_sync = true;
        while let Some(entry) = recording.entries.get(self.next_entry) {
            match entry {
                RecordEntry::Tick(_) if has_ticked => break,
                RecordEntry::Tick(intents) => {
                    run::play_tick(world, &unpack_intents(intents));
                    self.tick.0 += 1;
                    has_ticked = true;
                    self.tick_recorder.snapshot_if_floor_changed(world);
                }
                RecordEntry::Join(character) => run::add_player(world, character),
                RecordEntry::Hash(hash) if checks_hashes => is_in_sync &= StateHash::of(world).0 == *hash,
                RecordEntry::Snapshot { .. } => {
                    let keyframe = recording.keyframes
                        [recording.keyframes.partition_point(|keyframe| keyframe.entry_index < self.next_entry)];
                    // Equal texts mean equal states. If the texts differ, the snapshot may only be from an older format
                    // version, so it is parsed and compared with the world.
                    if self.tick_recorder.snapshot(world) != recording.snapshot(keyframe)
                        && let loaded = recording.load(keyframe)
                        && !loaded.agrees_with(world)
                    {
                        is_in_sync = false;
                        loaded.install(world);
                    }
                }
                _ => {}
            }
            self.next_entry += 1;
        }
        is_in_sync
    }
}

fn keyframe_at_or_before(recording: &Recording, tick: Ticks) -> Keyframe {
    let offset = tick.0.saturating_sub(recording.start.0);
    recording.keyframes[recording.keyframes.partition_point(|keyframe| keyframe.ticks_from_start <= offset) - 1]
}

/// Plays `recording` with no window, to its end or to where it diverges.
pub(crate) fn verify(recording: Arc<Recording>) -> (Report, Option<Divergence>) {
    let mut simulation = Simulation::empty(&recording.content);
    let mut playback = simulation.frame(|world| Playback::at(recording, Ticks::ZERO, world));
    while !playback.is_over() {
        if !simulation.frame(|world| playback.step_and_verify(world, true)) {
            return (simulation.report(), Some(Divergence(playback.tick)));
        }
    }
    (simulation.report(), None)
}
