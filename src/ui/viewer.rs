//! The replay viewer: plays a recording in the window, at any speed and from any tick. Its controls are in
//! `menus/timeline.rs`.

use std::sync::Arc;

use bevy::prelude::*;

use super::toasts::Toasts;
use crate::content::units::Ticks;
use crate::live::Job;
use crate::records::Recording;
use crate::records::playback::{self, Divergence, Playback};
use crate::view::game_speed::GameSpeed;
use crate::view::screen::Screen;

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
/// An index into [`SPEEDS`].
const NORMAL_SPEED: usize = 2;
/// How far left and right move along the timeline.
const SKIP: Ticks = Ticks::from_secs(5.0);
/// A jump to a mark, which is a new floor, a boss or a hit on the timeline, lands this long before it.
const MARK_LEAD_TIME: Ticks = Ticks::from_secs(2.0);
/// How long the game takes to reach full speed after the player takes over from a replay.
const SPEED_UP_SECS: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, play.run_if(in_state(Screen::Replay)));
    let controls = (seek, update_speed, poll_verification).chain().run_if(in_state(Screen::Replay));
    app.add_systems(RunFixedMainLoop, controls.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop));
    app.add_systems(Update, speed_up.run_if(not(in_state(Screen::Replay).or_else(in_state(Screen::Editing)))));
}

#[derive(Resource)]
pub(crate) struct ReplayViewer {
    pub playback: Playback,
    pub is_paused: bool,
    /// An index into [`SPEEDS`].
    speed_index: usize,
    /// The tick to jump to on this frame.
    seek_target: Option<Ticks>,
    /// Plays the whole recording in the background, to find out whether playback ever differs from the recorded state.
    verification: Job<(), Option<Divergence>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ViewerControl {
    Pause,
    /// Pauses, and plays one tick.
    Step,
    /// One speed slower for -1, or faster for 1.
    Speed(isize),
    /// Jumps to the previous mark for -1, or the next for 1.
    Mark(i32),
    /// Jumps back by [`SKIP`] for -1, or forwards for 1.
    Skip(i32),
    /// Seeks to this fraction of the recording.
    Seek(f32),
}

impl ReplayViewer {
    /// Restores `recording` into `world` at `tick`, and switches to the replay screen.
    pub fn open(world: &mut World, recording: Recording, tick: Ticks) {
        if let Some(notice) = recording.missing_content_notice() {
            world.resource_mut::<Toasts>().post(notice);
        }
        let playback = Playback::at(Arc::new(recording), tick, world);
        world.insert_resource(Self {
            playback,
            is_paused: false,
            speed_index: NORMAL_SPEED,
            seek_target: None,
            verification: default(),
        });
        world.resource_mut::<NextState<Screen>>().set(Screen::Replay);
    }

    pub fn speed(&self) -> f32 {
        SPEEDS[self.speed_index]
    }

    pub(super) fn divergence(&self) -> Option<Divergence> {
        self.verification.latest().copied().flatten()
    }

    pub(super) fn apply(&mut self, control: ViewerControl) {
        let recording = &self.playback.recording;
        let now = self.seek_target.unwrap_or(self.playback.tick).0;
        let mut marks = recording.marks.iter().map(|(at, _)| at.0.saturating_sub(MARK_LEAD_TIME.0));
        let seek_target = match control {
            ViewerControl::Pause if self.playback.is_over() => {
                self.is_paused = false;
                recording.start.0
            }
            ViewerControl::Pause => {
                self.is_paused = !self.is_paused;
                return;
            }
            ViewerControl::Speed(direction) => {
                self.speed_index = self.speed_index.saturating_add_signed(direction).min(SPEEDS.len() - 1);
                return;
            }
            ViewerControl::Step => {
                self.is_paused = true;
                now + 1
            }
            ViewerControl::Mark(..0) => marks.rfind(|&at| at + MARK_LEAD_TIME.0 / 2 < now).unwrap_or(0),
            ViewerControl::Mark(_) => marks.find(|&at| at > now).unwrap_or(recording.end.0),
            ViewerControl::Skip(direction) => now.saturating_add_signed(direction * SKIP.0 as i32),
            ViewerControl::Seek(fraction) => (recording.start.0 as f32).lerp(recording.end.0 as f32, fraction) as u32,
        };
        self.seek_target = Some(Ticks(seek_target).clamp(recording.start, recording.end));
    }
}

fn play(world: &mut World) {
    world.resource_scope(|world, mut viewer: Mut<ReplayViewer>| {
        if !viewer.is_paused && !viewer.playback.is_over() {
            viewer.playback.step(world);
        }
    });
}

fn seek(world: &mut World) {
    world.resource_scope(|world, mut viewer: Mut<ReplayViewer>| match viewer.seek_target.take() {
        // Unlike a seek, a single step plays its visual effects and sounds.
        Some(tick) if tick.0 == viewer.playback.tick.0 + 1 => viewer.playback.step(world),
        Some(tick) => viewer.playback.seek(tick, world),
        None => {}
    });
}

fn update_speed(viewer: Res<ReplayViewer>, mut game_speed: ResMut<GameSpeed>) {
    *game_speed = if viewer.is_paused || viewer.playback.is_over() {
        GameSpeed::Paused
    } else {
        GameSpeed::Factor(viewer.speed())
    };
}

fn poll_verification(mut viewer: ResMut<ReplayViewer>) {
    let recording = viewer.playback.recording.clone();
    let verify = move || playback::verify(recording).1;
    viewer.verification.request((), || verify);
}

/// Stops the game clock. [`speed_up`] then brings it back to full speed gradually.
pub(crate) fn start_slowly(world: &mut World) {
    world.insert_resource(GameSpeed::Factor(0.0));
}

fn speed_up(time: Res<Time<Real>>, mut game_speed: ResMut<GameSpeed>) {
    *game_speed = GameSpeed::Factor((game_speed.rate() + time.delta_secs() / SPEED_UP_SECS).min(1.0));
}
