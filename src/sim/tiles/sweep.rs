//! Moves squares through the tiles, one axis at a time, so that no speed carries one through a wall.

use super::{Mask, Terrain};
use crate::sim::prelude::*;

/// The gap kept between a square and a wall, in tiles. It keeps a square that slides along a wall off the seams.
const SKIN: f32 = 0.002;
/// The longest leg of a cast, in tiles. Each goes along one axis and then the other, so short legs hug the line.
const LEG: f32 = 0.4;
/// Half the width of a line of sight or of fire, in tiles.
const THREAD: f32 = 0.08;
/// The room that a line of fire leaves around a prop, which a shot meets with its whole width.
const BERTH: f32 = 0.18;
/// The same for a view. It is wider, so that a mob steps well out of its cover before it fires.
const VIEW_BERTH: f32 = 0.3;

impl Terrain {
    /// Where a square of half-width `half` comes to rest when moved by `step`. It slides along whatever stops it.
    pub fn sweep(&self, from: Vec2, half: f32, step: Vec2, mask: Mask) -> Vec2 {
        let across = from.with_x(self.sweep_axis(from, half, 0, step.x, mask));
        across.with_y(self.sweep_axis(across, half, 1, step.y, mask))
    }

    /// The fraction of `step` that a square travels in a straight line before something stops it, or `None` if clear.
    pub fn cast(&self, from: Vec2, half: f32, step: Vec2, mask: Mask) -> Option<f32> {
        let legs = (step.abs().max_element() / LEG) as u32 + 1;
        let leg = step / legs as f32;
        let mut at = from;
        for done in 0..legs {
            let reached = self.sweep(at, half, leg, mask);
            if reached != at + leg {
                let part = |axis: usize| if leg[axis] == 0.0 { 1.0 } else { (reached[axis] - at[axis]) / leg[axis] };
                return Some((done as f32 + part(0).min(part(1)).clamp(0.0, 1.0)) / legs as f32);
            }
            at = reached;
        }
        None
    }

    /// The fraction of `step` that a shot flies before a tile stops it, or `None` if none does.
    pub fn cast_shot(&self, from: Vec2, step: Vec2) -> Option<f32> {
        self.cast(from, THREAD, step, Mask::SHOTS)
    }

    /// Whether a shot could fly from one point to the other.
    pub fn sees(&self, from: Vec2, to: Vec2) -> bool {
        self.cast_shot(from, to - from).is_none()
    }

    /// Whether a shot could, with no prop in its way but one on the tile that it is aimed at.
    pub fn has_line_of_fire(&self, from: Vec2, to: Vec2) -> bool {
        self.is_clear_short_of(from, to, BERTH, Mask::COVER)
    }

    /// Whether, besides that, nothing blocks the view.
    pub fn has_clear_view(&self, from: Vec2, to: Vec2) -> bool {
        self.is_clear_short_of(from, to, VIEW_BERTH, Mask::COVER | Mask::SCREEN)
    }

    fn is_clear_short_of(&self, from: Vec2, to: Vec2, berth: f32, props: Mask) -> bool {
        let step = to - from;
        let is_at_the_end =
            |part: f32| (from + step * part - Tile::at(to).centre()).abs().max_element() <= 0.5 + berth * 1.1;
        self.sees(from, to) && self.cast(from, berth, step, props).is_none_or(is_at_the_end)
    }

    /// Only the lines of tiles that the square newly enters are tested, so it can always leave one that it overlaps.
    fn sweep_axis(&self, from: Vec2, half: f32, axis: usize, distance: f32, mask: Mask) -> f32 {
        let sign = if distance < 0.0 { -1 } else { 1 };
        let reach = half * sign as f32;
        let goal = from[axis] + distance;
        let (mut line, last) = ((from[axis] + reach).floor() as i32, (goal + reach).floor() as i32);
        while line != last {
            line += sign;
            let mut beside = (from[1 - axis] - half).floor() as i32..=(from[1 - axis] + half).floor() as i32;
            let tile = |other| if axis == 0 { Tile::new(line, other) } else { Tile::new(other, line) };
            if beside.any(|other| self.is(tile(other), mask)) {
                let face = if sign > 0 { line } else { line + 1 };
                return face as f32 - reach - SKIN * sign as f32;
            }
        }
        goal
    }
}
