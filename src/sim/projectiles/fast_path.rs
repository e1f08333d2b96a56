//! The fast path for shots that certainly fly straight and hit nothing on this tick, which is most shots. `flight`
//! would give the same result.
//!
//! Each test is a short branchless loop over a batch of shots, so that the processor can overlap the iterations.

use crate::content::defs::ShotDef;
use crate::sim::state::prelude::*;

/// A batch of this many shots stays in the processor's cache from the first loop to the last.
const BATCH: usize = 256;

/// Scratch buffers, reused from tick to tick.
#[derive(Default)]
pub(in crate::sim) struct FastPath {
    steps: Vec<PlannedStep>,
    moved: Vec<bool>,
}

struct PlannedStep {
    /// The bounding box of the step, which is tested against walls and bodies.
    centre: Vec2,
    extent: Vec2,
    step_length: f32,
    is_clear: bool,
}

impl PlannedStep {
    #[inline]
    fn of(shot: &Shot, def: &ShotDef, secs: f32) -> Self {
        let step_length = shot.speed * secs;
        let step = shot.heading * step_length;
        let half = shot.half(def).max(RAY_HALF_WIDTH);
        let centre = shot.at + step / 2.0;
        let extent = step.abs() / 2.0 + (half + EPSILON);
        let is_plain = !def.flight.rules().is_instant && def.triggers.is_empty() && !shot.steers();
        let is_in_mid_flight = shot.muzzle_offset == 0.0 && shot.range > step_length;
        Self { centre, extent, step_length, is_clear: is_plain && is_in_mid_flight && extent.max_element() <= MARGIN }
    }

    #[inline]
    fn follow(self, shot: &mut Shot) -> bool {
        let distance = self.step_length * f32::from(self.is_clear);
        shot.at += shot.heading * distance;
        shot.range -= distance;
        shot.age.0 += u32::from(self.is_clear);
        self.is_clear
    }
}

impl FastPath {
    /// Moves each shot that can take the fast path, by its time step `secs`. Yields, for each shot, whether it was
    /// moved.
    #[inline(never)]
    pub(super) fn advance<S: Fn(&Shot) -> f32>(
        &mut self,
        shots: &mut [Shot],
        secs: S,
        content: &Content,
        terrain: &Terrain,
        grid: &ColliderGrid,
    ) -> impl Iterator<Item = bool> + use<'_, S> {
        let Self { steps, moved } = self;
        // Batches go from last to first, so that the caller's loop starts with shots that are still in the cache.
        for batch in shots.rchunks_mut(BATCH) {
            let mut nearby = [grid.around(Vec2::ZERO); BATCH];
            steps.extend(batch.iter().map(|shot| PlannedStep::of(shot, &content[shot.def], secs(shot))));
            for (planned, nearby) in steps.iter_mut().zip(&mut nearby) {
                planned.is_clear &=
                    !terrain.any_tile_in_box(planned.centre, planned.extent, Mask::BLOCKS_SHOTS | Mask::WIND);
                *nearby = grid.around(planned.centre);
            }
            for (planned, nearby) in steps.iter_mut().zip(&nearby) {
                planned.is_clear &= !nearby.may_touch(planned.centre, planned.extent);
            }
            moved.extend(steps.drain(..).zip(batch).rev().map(|(planned, shot)| planned.follow(shot)));
        }
        moved.drain(..).rev()
    }
}
