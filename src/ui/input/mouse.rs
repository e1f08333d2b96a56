//! Distinguishes deliberate use of the mouse and its wheel from jitter and inertia, at any frame rate.

use bevy::input::mouse::{AccumulatedMouseMotion, MouseScrollUnit, MouseWheel};
use bevy::prelude::*;

/// The mouse counts as used once it has moved `MOVE_DISTANCE` pixels more than a drift of `DRIFT_SPEED` pixels per
/// second explains.
const MOVE_DISTANCE: f32 = 24.0;
const DRIFT_SPEED: f32 = 40.0;
/// Seconds without scrolling that end a turn of a notched wheel, and a swipe with its inertia.
const NOTCH_GAP_SECS: f32 = 0.08;
const SWIPE_GAP_SECS: f32 = 0.4;
/// The smallest scroll that counts, in lines. On macOS a slow notch is a tenth of a line.
const MIN_SCROLL: f32 = 0.09;
const PIXELS_PER_LINE: f32 = 100.0;

#[derive(Resource, Default)]
pub(in crate::ui) struct MouseActivity {
    /// Whether a deliberate move was recognised in this frame.
    pub has_moved: bool,
    /// Whether a notch of the wheel or a swipe was recognised in this frame.
    pub has_scrolled: bool,
    /// The recent movement that drift does not explain, in pixels.
    travel: Vec2,
    scroll: ScrollGesture,
}

/// A series of scroll events with no gap between them.
#[derive(Default)]
struct ScrollGesture {
    /// The distance scrolled so far.
    lines: f32,
    /// Whether the events come from a trackpad, and not from a notched wheel.
    is_swipe: bool,
    /// Whether this gesture has already set `has_scrolled`.
    is_counted: bool,
    /// Seconds since the last event.
    idle_secs: f32,
}

pub(super) fn track(
    time: Res<Time<Real>>,
    motion: Res<AccumulatedMouseMotion>,
    mut wheel: MessageReader<MouseWheel>,
    mut activity: ResMut<MouseActivity>,
) {
    let activity = &mut *activity;
    let secs = time.delta_secs();
    let travel = (activity.travel + motion.delta).move_towards(Vec2::ZERO, DRIFT_SPEED * secs);
    activity.has_moved = travel.length() >= MOVE_DISTANCE;
    activity.travel = if activity.has_moved { Vec2::ZERO } else { travel };

    let scroll = &mut activity.scroll;
    scroll.idle_secs += secs;
    for event in wheel.read() {
        let is_in_pixels = event.unit == MouseScrollUnit::Pixel;
        scroll.lines += if is_in_pixels { event.y / PIXELS_PER_LINE } else { event.y };
        // On Windows and X11 a trackpad reports fractions of a line.
        scroll.is_swipe |= is_in_pixels || event.y.fract() != 0.0 || event.x.fract() != 0.0;
        scroll.idle_secs = 0.0;
    }
    activity.has_scrolled = !scroll.is_counted && scroll.lines.abs() >= MIN_SCROLL;
    scroll.is_counted |= activity.has_scrolled;
    let gap = if scroll.is_swipe { SWIPE_GAP_SECS } else { NOTCH_GAP_SECS };
    if scroll.idle_secs >= gap {
        *scroll = ScrollGesture::default();
    }
}
