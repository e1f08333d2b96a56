//! Plays a recording in a world, from any tick, and notices where it no longer goes as it did.

use std::fmt;
use std::sync::Arc;

use bevy::prelude::*;

use super::recording::{Keyframe, RecordEntry, Recording};
use super::tick_recorder::TickRecorder;
use crate::content::units::{TICK_RATE, Ticks};
use crate::sim::{Report, Simulation, run};

pub(crate) struct Playback {
    pub recording: Arc<Recording>,
    pub tick: Ticks,
    /// The position of the next entry.
    next: usize,
    tick_recorder: TickRecorder,
}

/// The run went another way in the second before this tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Divergence(Ticks);

impl Divergence {
    /// Counted from 1.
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
    /// Replaces the run in `world` with the recorded one, as near to `tick` as the recording goes.
    pub fn at(recording: Arc<Recording>, tick: Ticks, world: &mut World) -> Self {
        let keyframe = keyframe_before(&recording, tick);
        recording.reading(keyframe).install(world);
        let (tick_recorder, reached) = (TickRecorder::new(world), Ticks(recording.start.0 + keyframe.after));
        let mut playback = Self { recording, tick: reached, next: keyframe.entry + 1, tick_recorder };
        playback.run_to(tick, world);
        playback
    }

    pub fn seek(&mut self, tick: Ticks, world: &mut World) {
        if tick >= self.tick && keyframe_before(&self.recording, tick).entry < self.next {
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

    /// The entries up to now.
    pub(super) fn so_far(&self) -> &[RecordEntry] {
        &self.recording.entries[..self.next]
    }

    pub fn is_over(&self) -> bool {
        self.tick >= self.recording.end
    }

    /// Plays a tick. A run that has gone astray is put back on its course at each snapshot.
    pub fn step(&mut self, world: &mut World) {
        self.step_checking(world, false);
    }

    /// Says whether all that was checked is as it was recorded.
    fn step_checking(&mut self, world: &mut World, checks_hashes: bool) -> bool {
        let (recording, mut has_ticked, mut is_true) = (self.recording.clone(), false, true);
        while let Some(entry) = recording.entries.get(self.next) {
            match entry {
                RecordEntry::Tick(_) if has_ticked => break,
                RecordEntry::Tick(intents) => {
                    run::play_tick(world, &intents.iter().map(|packed| packed.intent()).collect::<Vec<_>>());
                    (self.tick.0, has_ticked) = (self.tick.0 + 1, true);
                    self.tick_recorder.follow_floor(world);
                }
                RecordEntry::Hash(hash) if checks_hashes => {
                    is_true &= self.tick_recorder.snapshot(world).hash().0 == *hash
                }
                RecordEntry::Snapshot { .. } => {
                    let keyframe =
                        recording.keyframes[recording.keyframes.partition_point(|keyframe| keyframe.entry < self.next)];
                    let (played, recorded) = (self.tick_recorder.snapshot(world), recording.snapshot(keyframe));
                    if played != recorded {
                        is_true &= played.as_version_1(world) == recorded;
                        recording.reading(keyframe).install(world);
                    }
                }
                _ => {}
            }
            self.next += 1;
        }
        is_true
    }
}

fn keyframe_before(recording: &Recording, tick: Ticks) -> Keyframe {
    let after = tick.0.saturating_sub(recording.start.0);
    recording.keyframes[recording.keyframes.partition_point(|keyframe| keyframe.after <= after) - 1]
}

/// Plays it with no window, to its end or to where it diverges.
pub(crate) fn verify(recording: Arc<Recording>) -> (Report, Option<Divergence>) {
    let mut simulation = Simulation::empty(&recording.content);
    let mut playback = simulation.frame(|world| Playback::at(recording, Ticks::ZERO, world));
    while !playback.is_over() {
        if !simulation.frame(|world| playback.step_checking(world, true)) {
            return (simulation.report(), Some(Divergence(playback.tick)));
        }
    }
    (simulation.report(), None)
}
