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
pub(in crate::sim) struct Coasting {
    courses: Vec<Course>,
    coasted: Vec<bool>,
}

struct Course {
    /// The bounding box of the step, which is tested against walls and bodies.
    centre: Vec2,
    extent: Vec2,
    stride: f32,
    is_clear: bool,
}

impl Course {
    #[inline]
    fn of(shot: &Shot, def: &ShotDef, secs: f32) -> Self {
        let stride = shot.speed * secs;
        let (step, half) = (shot.heading * stride, shot.half(def).max(THREAD));
        let (centre, extent) = (shot.at + step / 2.0, step.abs() / 2.0 + (half + SLACK));
        let is_plain = !def.flight.rules().is_instant && def.triggers.is_empty() && !shot.steers();
        let is_in_mid_flight = shot.head_start == 0.0 && shot.range > stride;
        Self { centre, extent, stride, is_clear: is_plain && is_in_mid_flight && extent.max_element() <= MARGIN }
    }

    #[inline]
    fn follow(self, shot: &mut Shot) -> bool {
        let distance = self.stride * f32::from(self.is_clear);
        shot.at += shot.heading * distance;
        shot.range -= distance;
        shot.age.0 += u32::from(self.is_clear);
        self.is_clear
    }
}

impl Coasting {
    /// Moves each shot that can take the fast path, by its time step `secs`. Yields, for each shot, whether it was
    /// moved.
    #[inline(never)]
    pub(super) fn coast<S: Fn(&Shot) -> f32>(
        &mut self,
        shots: &mut [Shot],
        secs: S,
        content: &Content,
        terrain: &Terrain,
        grid: &ColliderGrid,
    ) -> impl Iterator<Item = bool> + use<'_, S> {
        let Self { courses, coasted } = self;
        // Batches go from last to first, so that the caller's loop starts with shots that are still in the cache.
        for batch in shots.rchunks_mut(BATCH) {
            let mut nearby = [grid.around(Vec2::ZERO); BATCH];
            courses.extend(batch.iter().map(|shot| Course::of(shot, &content[shot.def], secs(shot))));
            for (course, nearby) in courses.iter_mut().zip(&mut nearby) {
                course.is_clear &= !terrain.is_under(course.centre, course.extent, Mask::SHOTS | Mask::WIND);
                *nearby = grid.around(course.centre);
            }
            for (course, nearby) in courses.iter_mut().zip(&nearby) {
                course.is_clear &= !nearby.may_touch(course.centre, course.extent);
            }
            coasted.extend(courses.drain(..).zip(batch).rev().map(|(course, shot)| course.follow(shot)));
        }
        coasted.drain(..).rev()
    }
}
