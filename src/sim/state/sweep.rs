//! Moves squares through the tiles, so that no speed carries one through a wall.
//!
//! Only the lines of tiles that a square newly enters are tested, so it can always leave one that it overlaps.

use super::prelude::*;

/// The gap kept between a square and a wall, in tiles. The gap stops a sliding square from catching on tile seams.
const SKIN_WIDTH: f32 = 0.002;
/// Half the width of a line of sight or of fire, in tiles.
pub(crate) const RAY_HALF_WIDTH: f32 = 0.08;
/// The clearance that a line of fire needs around props, in tiles, because a shot hits props with its full width.
const FIRE_CLEARANCE: f32 = 0.18;
/// The clearance for a view. It is wider, so that a mob steps well out of cover before it fires.
const VIEW_CLEARANCE: f32 = 0.3;

impl Terrain {
    /// The end position of a square of half-width `half` that is moved by `step`, sliding along tiles in `mask`.
    #[inline]
    pub fn sweep(&self, from: Vec2, half: f32, step: Vec2, mask: Mask) -> Vec2 {
        if step == Vec2::ZERO {
            return from;
        }
        let across = from.with_x(self.sweep_axis(from, half, 0, step.x, mask));
        across.with_y(self.sweep_axis(across, half, 1, step.y, mask))
    }

    /// The fraction of `step` that a square travels in a straight line before something stops it, or `None` if clear.
    #[inline]
    pub fn cast(&self, from: Vec2, half: f32, step: Vec2, mask: Mask) -> Option<f32> {
        let extent = step.abs() / 2.0 + (half + EPSILON);
        let is_in_the_open =
            extent.max_element() < 0.5 - EPSILON && !self.any_tile_in_box(from + step / 2.0, extent, mask);
        if is_in_the_open { None } else { self.cross(from, half, step, mask) }
    }

    /// Walks the square's leading corner across the tile boundaries in order, testing each line of tiles that it
    /// enters.
    fn cross(&self, from: Vec2, half: f32, step: Vec2, mask: Mask) -> Option<f32> {
        let reach = Vec2::select(step.cmplt(Vec2::ZERO), Vec2::splat(-half), Vec2::splat(half));
        let mut front = Tile::at(from + reach).xy();
        let last = Tile::at(from + step + reach).xy();
        let sign = (last - front).signum();
        let ahead = last.cmpgt(front);
        while front != last {
            let faces = (front + IVec2::from(ahead)).as_vec2();
            let times = (faces - reach - from) / step;
            let axis = usize::from(front.x == last.x || front.y != last.y && times.y < times.x);
            front[axis] += sign[axis];
            let back = Tile::at(from + step * times[axis] - reach).xy();
            if self.is_in_line(axis, front[axis], (front[1 - axis], back[1 - axis]), mask) {
                return Some((times[axis] - SKIN_WIDTH / step[axis].abs()).clamp(0.0, 1.0));
            }
        }
        None
    }

    /// The fraction of `step` that a shot flies before a tile stops it, or `None` if none does.
    #[inline]
    pub fn cast_shot(&self, from: Vec2, step: Vec2) -> Option<f32> {
        self.cast(from, RAY_HALF_WIDTH, step, Mask::BLOCKS_SHOTS)
    }

    /// Whether a shot could fly from one point to the other.
    pub fn sees(&self, from: Vec2, to: Vec2) -> bool {
        self.cast_shot(from, to - from).is_none()
    }

    /// Whether no wall stands between `from` and the nearest point of the square of half-width `half` around `centre`.
    pub fn reaches(&self, from: Vec2, centre: Vec2, half: f32) -> bool {
        let nearest = from.max(centre - half + SKIN_WIDTH).min(centre + half - SKIN_WIDTH);
        self.cast(from, 0.0, nearest - from, Mask::BLOCKS_SHOTS).is_none()
    }

    /// Whether a shot could fly from `from` to `to` without hitting a wall or a prop. A prop on the target tile is
    /// ignored.
    pub fn has_line_of_fire(&self, from: Vec2, to: Vec2) -> bool {
        self.is_clear_short_of(from, to, FIRE_CLEARANCE, Mask::COVER)
    }

    /// Like `has_line_of_fire`, but with more clearance, and also blocked by props that block sight.
    pub fn has_clear_view(&self, from: Vec2, to: Vec2) -> bool {
        self.is_clear_short_of(from, to, VIEW_CLEARANCE, Mask::COVER | Mask::BLOCKS_SIGHT)
    }

    fn is_clear_short_of(&self, from: Vec2, to: Vec2, clearance: f32, props: Mask) -> bool {
        let step = to - from;
        let is_at_the_end = |fraction: f32| {
            (from + step * fraction - Tile::at(to).centre()).abs().max_element() <= 0.5 + clearance * 1.1
        };
        self.sees(from, to) && self.cast(from, clearance, step, props).is_none_or(is_at_the_end)
    }

    fn sweep_axis(&self, from: Vec2, half: f32, axis: usize, distance: f32, mask: Mask) -> f32 {
        let sign = if distance < 0.0 { -1 } else { 1 };
        let reach = half * sign as f32;
        let goal = from[axis] + distance;
        let [mut line, last] = Tile::at(Vec2::new(from[axis], goal) + reach).xy().into();
        while line != last {
            line += sign;
            if self.is_in_line(axis, line, Tile::at(Vec2::new(-half, half) + from[1 - axis]).xy().into(), mask) {
                let face = if sign > 0 { line } else { line + 1 };
                return face as f32 - reach - SKIN_WIDTH * sign as f32;
            }
        }
        goal
    }

    /// Whether any tile between the two `ends` of column `line` (for `axis` 0) or row `line` (for `axis` 1) matches
    /// `mask`.
    fn is_in_line(&self, axis: usize, line: i32, ends: (i32, i32), mask: Mask) -> bool {
        let tile = |other| if axis == 0 { Tile::new(line, other) } else { Tile::new(other, line) };
        (ends.0.min(ends.1)..=ends.0.max(ends.1)).any(|other| self.is(tile(other), mask))
    }
}
