//! The fast path for shots that certainly fly straight and hit nothing on this tick, which is most shots. `flight`
//! would give the same result.
//!
//! Shots are tested in groups of four, with SIMD. Each stage is a short loop over a batch of groups, so that the
//! processor can overlap the iterations.

use std::array::from_fn;

use bevy::math::BVec4A;

use crate::content::defs::ShotDef;
use crate::grid::{CornerIndices, FourBoxes};
use crate::sim::state::prelude::*;

/// A batch of this many groups stays in the processor's cache from the first loop to the last.
const BATCH: usize = 8;

/// Scratch space, reused from tick to tick.
#[derive(Default)]
pub(in crate::sim) struct FastPath {
    was_moved: Vec<[bool; 4]>,
}

/// What the tests need from a shot's definition. Neighbouring shots mostly have the same.
#[derive(Clone, Copy)]
struct ShotKind {
    def: Id<ShotDef>,
    half_width: f32,
    is_plain: bool,
}

impl ShotKind {
    fn of(content: &Content, def: Id<ShotDef>) -> Self {
        let ShotDef { flight, triggers, width, .. } = &content[def];
        Self { def, half_width: width.0 / 2.0, is_plain: !flight.rules().is_instant && triggers.is_empty() }
    }
}

/// This tick's steps of a group of shots.
#[derive(Clone, Copy, Default)]
struct Steps {
    lengths: Vec4,
    /// The bounding boxes, which are tested against walls and bodies. That of a shot that needs the full path is
    /// infinite.
    boxes: FourBoxes,
}

impl Steps {
    /// `kind` is that of the last shot that was looked at.
    #[inline(always)]
    fn of(group: &[Shot; 4], secs: impl Fn(&Shot) -> f32, content: &Content, kind: &mut ShotKind) -> Self {
        let (mut lengths, mut halves) = ([0.0; 4], [0.0; 4]);
        for (lane, shot) in group.iter().enumerate() {
            if shot.def != kind.def {
                *kind = ShotKind::of(content, shot.def);
            }
            lengths[lane] = shot.speed * secs(shot);
            let is_simple = kind.is_plain && shot.is_in_straight_flight() && shot.range > lengths[lane];
            halves[lane] = if is_simple { kind.half_width * shot.size } else { f32::INFINITY };
        }
        let (lengths, halves) = (Vec4::from(lengths), Vec4::from(halves).max(Vec4::splat(RAY_HALF_WIDTH)) + EPSILON);
        let courses = group.each_ref().map(|shot| [shot.at.x, shot.at.y, shot.heading.x, shot.heading.y]);
        let lanes = Mat4::from_cols_array_2d(&courses).transpose();
        let [half_x, half_y] = [lanes.z_axis, lanes.w_axis].map(|heading| heading * (lengths / 2.0));
        let centre = [lanes.x_axis + half_x, lanes.y_axis + half_y];
        Self { lengths, boxes: FourBoxes { centre, extent: [half_x.abs() + halves, half_y.abs() + halves] } }
    }

    /// Whether each box is small enough that one bucket of the grid lists every body that touches it.
    #[inline]
    fn are_small(&self) -> BVec4A {
        let [x, y] = self.boxes.extent.map(|extent| extent.cmple(Vec4::splat(MARGIN)));
        x & y
    }

    /// Moves the shots whose way `is_clear`, without a branch.
    #[inline]
    fn take(&self, group: &mut [Shot; 4], is_clear: BVec4A) {
        let distances = Vec4::select(is_clear, self.lengths, Vec4::ZERO);
        for (lane, shot) in group.iter_mut().enumerate() {
            shot.at += shot.heading * distances[lane];
            shot.range -= distances[lane];
            shot.age.0 += u32::from(is_clear.test(lane));
        }
    }
}

impl FastPath {
    /// Moves each shot that can take the fast path, by its time step `secs`. Returns, for each shot in a whole group,
    /// whether it was moved.
    #[inline(never)]
    pub(super) fn advance(
        &mut self,
        shots: &mut [Shot],
        secs: impl Fn(&Shot) -> f32,
        content: &Content,
        terrain: &Terrain,
        grid: &ColliderGrid,
    ) -> &[bool] {
        let (groups, _) = shots.as_chunks_mut::<4>();
        let Some(mut kind) = groups.first().map(|[shot, ..]| ShotKind::of(content, shot.def)) else { return &[] };
        self.was_moved.resize(groups.len(), [false; 4]);
        let (mut steps, mut is_clear) = ([Steps::default(); BATCH], [BVec4A::FALSE; BATCH]);
        let (mut tiles, mut buckets) = ([CornerIndices::default(); BATCH], [UVec4::ZERO; BATCH]);
        let mut nearby = [[grid.nearby(0); 4]; BATCH];
        for (batch, was_moved) in groups.chunks_mut(BATCH).zip(self.was_moved.chunks_mut(BATCH)) {
            let indices = 0..batch.len().min(was_moved.len()).min(BATCH);
            for index in indices.clone() {
                steps[index] = Steps::of(&batch[index], &secs, content, &mut kind);
            }
            for index in indices.clone() {
                tiles[index] = terrain.corner_indices(&steps[index].boxes);
                buckets[index] = grid.slots(steps[index].boxes.centre);
            }
            for index in indices.clone() {
                let is_blocked = terrain.any_tile_at(&tiles[index], Mask::BLOCKS_SHOTS | Mask::WIND);
                is_clear[index] = steps[index].are_small() & !is_blocked;
                nearby[index] = buckets[index].to_array().map(|slot| grid.nearby(slot));
            }
            for index in indices {
                let may_touch = from_fn(|lane| nearby[index][lane].may_touch(steps[index].boxes.lane(lane)));
                let is_clear = is_clear[index] & !BVec4A::from_array(may_touch);
                steps[index].take(&mut batch[index], is_clear);
                was_moved[index] = is_clear.into();
            }
        }
        self.was_moved.as_flattened()
    }
}
