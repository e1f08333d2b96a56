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
    /// For each shot, whether it can [`coast`] for its time step `secs`.
    #[inline(never)]
    pub(super) fn test(
        &mut self,
        shots: &[Shot],
        secs: impl Fn(&Shot) -> f32,
        content: &Content,
        terrain: &Terrain,
        grid: &ColliderGrid,
    ) -> &[bool] {
        let Some(mut kind) = shots.last().map(|shot| ShotKind::of(content, shot.def)) else { return &[] };
        self.is_clear.resize(shots.len(), false);
        let (mut boxes, mut nearby) = ([StepBox::default(); BATCH], [grid.around(Vec2::ZERO); BATCH]);
        // Batches go from last to first, so that the caller's loop starts with shots that are still in the cache.
        for (batch, is_clear) in shots.chunks(BATCH).zip(self.is_clear.chunks_mut(BATCH)).rev() {
            for ((shot, step_box), is_clear) in batch.iter().zip(&mut boxes).zip(&mut *is_clear) {
                if shot.def != kind.def {
                    kind = ShotKind::of(content, shot.def);
                }
                let step_length = shot.speed * secs(shot);
                let half_step = shot.heading * (step_length / 2.0);
                let extent = half_step.abs() + ((kind.half_width * shot.size).max(RAY_HALF_WIDTH) + EPSILON);
                *step_box = StepBox { centre: shot.at + half_step, extent };
                let is_in_mid_flight = (shot.muzzle_offset == 0.0) & (shot.range > step_length);
                *is_clear = kind.is_plain & !shot.steers() & is_in_mid_flight & extent.cmple(Vec2::splat(MARGIN)).all();
            }
            for ((&StepBox { centre, extent }, nearby), is_clear) in boxes.iter().zip(&mut nearby).zip(&mut *is_clear) {
                *is_clear &= !terrain.any_tile_in_box(centre, extent, Mask::BLOCKS_SHOTS | Mask::WIND);
                *nearby = grid.around(centre);
            }
            for ((&StepBox { centre, extent }, nearby), is_clear) in boxes.iter().zip(&nearby).zip(is_clear) {
                *is_clear &= !nearby.may_touch(centre, extent);
            }
        }
        &self.is_clear
    }
}

/// Moves a shot straight on for `secs`.
#[inline]
pub(super) fn coast(shot: &mut Shot, secs: f32) {
    let distance = shot.speed * secs;
    shot.at += shot.heading * distance;
    shot.range -= distance;
    shot.age.0 += 1;
}
