//! Turns hits into [`Impact`] messages, and applies hit-stop: a short freeze of the picture after a heavy hit.
//!
//! Hit-stop affects only the view. Ticks go on at their usual rate, and the picture catches up when the freeze ends.

use super::game_speed::GameSpeed;
use super::prelude::*;
use crate::settings::Settings;

/// The longest freeze, in real seconds. The player cannot see the fight during a freeze, so it must stay short.
const MAX_DURATION: f32 = 0.1;
/// Seconds after a freeze in which only a longer one may start, so that a series of hits does not stutter.
const COOLDOWN: f32 = 0.3;
/// The knockback from which a hit counts as heavy, in tiles per second.
const HEAVY_KNOCKBACK: f32 = 12.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<HitStop>().add_message::<Impact>();
    app.add_systems(Update, (|mut hit_stop: ResMut<HitStop>| *hit_stop = default()).in_set(ViewSet::Reset));
    app.add_systems(Update, (send_impacts, update_hit_stop).chain().in_set(ViewSet::HitStop));
}

/// A hit or an explosion that shakes the camera, rumbles gamepads and may cause hit-stop.
#[derive(Message, Clone, Copy)]
pub(crate) struct Impact {
    /// The amplitude of the camera shake, in tiles.
    pub strength: f32,
    /// How long to freeze the picture, in real seconds.
    pub hit_stop: f32,
}

/// The latest freeze. Times are in real seconds.
#[derive(Resource, Default)]
pub(super) struct HitStop {
    duration: f32,
    elapsed: f32,
    is_frozen: bool,
}

impl HitStop {
    /// Advances by a frame of `secs`, in which an impact asked for a freeze of `requested` seconds.
    ///
    /// The frame that starts a freeze is still drawn, so the frozen picture shows the hit.
    fn advance(&mut self, secs: f32, requested: f32) {
        let requested = requested.min(MAX_DURATION);
        self.elapsed += secs;
        self.is_frozen = self.elapsed < self.duration;
        if self.is_frozen {
            self.duration = self.duration.max(requested);
        } else if requested > self.duration || requested > 0.0 && self.elapsed > self.duration + COOLDOWN {
            self.duration = requested;
            self.elapsed = 0.0;
        }
    }
}

/// A run condition for the systems that move or redraw the picture.
pub(super) fn is_not_frozen(hit_stop: Res<HitStop>) -> bool {
    !hit_stop.is_frozen
}

fn send_impacts(mut cues: MessageReader<TimedCue>, content: Res<Content>, mut impacts: MessageWriter<Impact>) {
    let hits = cues.read().filter_map(|TimedCue { cue, .. }| match *cue {
        Cue::Hurt { kind: Kind::Player(_), fatal, .. } => Some((0.3, if fatal { MAX_DURATION } else { 0.07 })),
        Cue::Hurt { kind, fatal: true, .. } if kind.is_boss(&content) => Some((0.5, MAX_DURATION)),
        Cue::Hurt { kind: Kind::Mob(_), push, .. } if push.length() >= HEAVY_KNOCKBACK => Some((0.12, 0.055)),
        Cue::Hurt { kind: Kind::Mob(_), fatal: true, .. } => Some((0.08, 0.035)),
        Cue::Struck { push, element: Some(_), .. } => Some((push / 60.0, 0.0)),
        Cue::Kicked { target: Some(_), .. } => Some((0.1, 0.05)),
        Cue::Slammed { speed, .. } => Some((speed / 100.0, if speed >= HEAVY_KNOCKBACK { 0.06 } else { 0.0 })),
        Cue::Staggered { .. } => Some((0.45, MAX_DURATION)),
        Cue::Cracked { broken: true, .. } => Some((0.25, 0.0)),
        Cue::Locked => Some((0.08, 0.0)),
        _ => None,
    });
    impacts.write_batch(hits.map(|(strength, hit_stop)| Impact { strength, hit_stop }));
}

fn update_hit_stop(
    mut impacts: MessageReader<Impact>,
    time: Res<Time<Real>>,
    settings: Res<Settings>,
    speed: Res<GameSpeed>,
    mut hit_stop: ResMut<HitStop>,
) {
    let requested = impacts.read().map(|impact| impact.hit_stop).fold(0.0, f32::max);
    let is_enabled = settings.hit_pause && speed.rate() <= 1.0;
    hit_stop.advance(time.delta_secs(), if is_enabled { requested } else { 0.0 });
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether each frame of `secs` is frozen, given the freeze that each asks for.
    fn frozen_frames(hit_stop: &mut HitStop, secs: f32, requests: &[f32]) -> Vec<bool> {
        let frame = |&requested: &f32| {
            hit_stop.advance(secs, requested);
            hit_stop.is_frozen
        };
        requests.iter().map(frame).collect()
    }

    #[test]
    fn a_kill_on_every_frame_freezes_few_frames_and_a_harder_hit_still_freezes() {
        let mut hit_stop = HitStop::default();
        let drawn = frozen_frames(&mut hit_stop, 1.0 / 60.0, &[0.035; 600]).iter().filter(|&&frozen| !frozen).count();
        assert!((500..590).contains(&drawn), "{drawn}");
        assert_eq!(frozen_frames(&mut hit_stop, 0.06, &[0.1, 0.0, 0.0]), [false, true, false]);
    }

    #[test]
    fn hits_during_a_freeze_never_extend_it_past_the_limit() {
        let requests: Vec<f32> = (1..600).map(|frame| frame as f32 * 0.004).collect();
        let frames = frozen_frames(&mut HitStop::default(), 0.01, &requests);
        let longest = frames.split(|&frozen| !frozen).map(<[bool]>::len).max().unwrap();
        assert!((9..=10).contains(&longest), "{longest}");
    }
}
