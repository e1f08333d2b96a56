//! Plays a recording in the window, at any pace and from any tick. Its controls are a page of the menus.

use std::sync::Arc;

use bevy::prelude::*;

use super::toasts::Toasts;
use crate::content::units::Ticks;
use crate::live::Job;
use crate::records::Recording;
use crate::records::playback::{self, Divergence, Playback};
use crate::view::game_speed::GameSpeed;
use crate::view::screen::Screen;

const PACES: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const USUAL_PACE: usize = 2;
/// How far a step along the timeline goes, and how long before a mark a jump to it lands.
const SKIP: Ticks = Ticks::from_secs(5.0);
const RUN_UP: Ticks = Ticks::from_secs(2.0);
/// Seconds for time to come up to speed, for one who takes over.
const GATHERING: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, play.run_if(in_state(Screen::Replay)));
    let watch = (seek, keep_pace).chain().run_if(in_state(Screen::Replay));
    app.add_systems(RunFixedMainLoop, watch.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop));
    app.add_systems(Update, gather_speed.run_if(not(in_state(Screen::Replay))));
}

#[derive(Resource)]
pub(crate) struct Viewer {
    pub playback: Playback,
    pub is_paused: bool,
    /// Whether it goes back to the summary of the run, and not to the title.
    pub is_of_the_last_run: bool,
    pace: usize,
    wanted: Option<Ticks>,
    verdict: Job<(), Option<Divergence>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Control {
    Pause,
    Step,
    /// These go back for -1 and on for 1.
    Pace(isize),
    Mark(i32),
    Skip(i32),
    /// To this part of its length.
    Seek(f32),
}

impl Viewer {
    /// Puts `recording` in `world` at `tick`, and shows it.
    pub fn open(world: &mut World, recording: Recording, tick: Ticks, is_of_the_last_run: bool) {
        recording.losses().into_iter().for_each(|losses| world.resource_mut::<Toasts>().post(losses));
        let playback = Playback::at(Arc::new(recording), tick, world);
        world.insert_resource(Self {
            playback,
            is_paused: false,
            is_of_the_last_run,
            pace: USUAL_PACE,
            wanted: None,
            verdict: default(),
        });
        world.resource_mut::<NextState<Screen>>().set(Screen::Replay);
    }

    pub fn pace(&self) -> f32 {
        PACES[self.pace]
    }

    pub(super) fn divergence(&self) -> Option<Divergence> {
        self.verdict.latest().copied().flatten()
    }

    pub(super) fn obey(&mut self, control: Control) {
        let (recording, now) = (&self.playback.recording, self.wanted.unwrap_or(self.playback.tick).0);
        let mut marks = recording.marks.iter().map(|(at, _)| at.0.saturating_sub(RUN_UP.0));
        let wanted = match control {
            Control::Pause if self.playback.is_over() => {
                self.is_paused = false;
                recording.start.0
            }
            Control::Pause => return self.is_paused ^= true,
            Control::Pace(way) => return self.pace = self.pace.saturating_add_signed(way).min(PACES.len() - 1),
            Control::Step => {
                self.is_paused = true;
                now + 1
            }
            Control::Mark(..0) => marks.rfind(|&at| at + RUN_UP.0 / 2 < now).unwrap_or(0),
            Control::Mark(_) => marks.find(|&at| at > now).unwrap_or(recording.end.0),
            Control::Skip(way) => now.saturating_add_signed(way * SKIP.0 as i32),
            Control::Seek(part) => (recording.start.0 as f32).lerp(recording.end.0 as f32, part) as u32,
        };
        self.wanted = Some(Ticks(wanted).clamp(recording.start, recording.end));
    }
}

fn play(world: &mut World) {
    world.resource_scope(|world, mut viewer: Mut<Viewer>| {
        if !viewer.is_paused && !viewer.playback.is_over() {
            viewer.playback.step(world);
        }
    });
}

fn seek(world: &mut World) {
    world.resource_scope(|world, mut viewer: Mut<Viewer>| match viewer.wanted.take() {
        // A single step is seen and heard.
        Some(tick) if tick.0 == viewer.playback.tick.0 + 1 => viewer.playback.step(world),
        Some(tick) => viewer.playback.seek(tick, world),
        None => {}
    });
}

fn keep_pace(mut viewer: ResMut<Viewer>, mut pace: ResMut<GameSpeed>) {
    *pace = if viewer.is_paused || viewer.playback.is_over() {
        GameSpeed::Paused
    } else {
        GameSpeed::Factor(viewer.pace())
    };
    let recording = viewer.playback.recording.clone();
    viewer.verdict.ask((), || || playback::verify(recording).1);
}

/// Stops time, which then comes up to speed.
pub(crate) fn start_slowly(world: &mut World) {
    world.insert_resource(GameSpeed::Factor(0.0));
}

fn gather_speed(time: Res<Time<Real>>, mut pace: ResMut<GameSpeed>) {
    *pace = GameSpeed::Factor((pace.rate() + time.delta_secs() / GATHERING).min(1.0));
}
