//! The fast path for shots that certainly fly straight and hit nothing on this tick, which is most shots. `flight`
//! would give the same result.
//!
//! Each test is a short branchless loop over a batch of shots, so that the processor can overlap the iterations.

use crate::content::defs::ShotDef;
use crate::sim::state::prelude::*;

/// A batch of this many shots stays in the processor's cache from the first loop to the last.
const BATCH: usize = 128;

/// Scratch space, reused from tick to tick.
#[derive(Default)]
pub(in crate::sim) struct FastPath {
    is_clear: Vec<bool>,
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

/// The bounding box of a shot's step, which is tested against walls and bodies.
#[derive(Clone, Copy, Default)]
struct StepBox {
    centre: Vec2,
    extent: Vec2,
}

impl FastPath {
    /// Moves each shot that can take the fast path, by its time step `secs`. Returns, for each shot, whether it was moved.
    #[inline(never)]
    pub(super) fn advance(
        &mut self,
        shots: &mut [Shot],
        secs: impl Fn(&Shot) -> f32,
        content: &Content,
        terrain: &Terrain,
        grid: &ColliderGrid,
    ) -> &[bool] {
        let Some(mut kind) = shots.last().map(|shot| ShotKind::of(content, shot.def)) else { return &[] };
        self.is_clear.resize(shots.len(), false);
        let (mut boxes, mut lengths) = ([StepBox::default(); BATCH], [0.0; BATCH]);
        let mut nearby = [grid.around(Vec2::ZERO); BATCH];
        // Batches go from last to first, so that the caller's loop starts with shots that are still in the cache.
        for (batch, is_clear) in shots.chunks_mut(BATCH).zip(self.is_clear.chunks_mut(BATCH)).rev() {
            let count = batch.len().min(is_clear.len()).min(BATCH);
            for (index, shot) in batch[..count].iter().enumerate() {
                if shot.def != kind.def {
                    kind = ShotKind::of(content, shot.def);
                }
                let length = shot.speed * secs(shot);
                let half_step = shot.heading * (length / 2.0);
                let extent = half_step.abs() + ((kind.half_width * shot.size).max(RAY_HALF_WIDTH) + EPSILON);
                (boxes[index], lengths[index]) = (StepBox { centre: shot.at + half_step, extent }, length);
                let is_in_mid_flight = (shot.muzzle_offset == 0.0) & (shot.range > length);
                let is_small = (extent.x <= MARGIN) & (extent.y <= MARGIN);
                is_clear[index] = kind.is_plain & !shot.steers() & is_in_mid_flight & is_small;
            }
            for (index, &StepBox { centre, extent }) in boxes[..count].iter().enumerate() {
                is_clear[index] &= !terrain.any_tile_in_box(centre, extent, Mask::BLOCKS_SHOTS | Mask::WIND);
                nearby[index] = grid.around(centre);
            }
            for (index, shot) in batch[..count].iter_mut().enumerate() {
                is_clear[index] &= !nearby[index].may_touch(boxes[index].centre, boxes[index].extent);
                let distance = lengths[index] * f32::from(is_clear[index]);
                shot.at += shot.heading * distance;
                shot.range -= distance;
                shot.age.0 += u32::from(is_clear[index]);
            }
        }
        &self.is_clear
    }
}
