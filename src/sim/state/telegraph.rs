//! Telegraphs: the areas that an attack will cover. They are derived from the attack's effects, so they always match
//! it.

use super::prelude::*;
use crate::content::defs::{Footprint, FootprintShape, MobDef, On, Pattern, footprints};
use crate::content::units::Degrees;

/// The lanes of a fan are cut to this length, in tiles, so that they do not fill the room.
const FAN_LENGTH: f32 = 2.6;
/// The longest lane that is shown, in tiles.
const LANE_LENGTH: f32 = 10.0;

/// Part of the floor that is about to be dangerous.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Telegraph {
    pub from: Vec2,
    pub heading: Vec2,
    pub area: TelegraphShape,
    /// Seconds until the area becomes dangerous.
    pub wait: f32,
    /// From 0 when the telegraph appears to 1 at the end of the wind-up, leap or flight.
    #[serde(rename = "due")]
    pub progress: f32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum TelegraphShape {
    /// Where a body or a shot will pass.
    Lane {
        length: f32,
        width: f32,
    },
    Slice {
        radius: f32,
        arc: Degrees,
    },
}

impl TelegraphShape {
    pub fn circle(radius: f32) -> Self {
        Self::Slice { radius, arc: Degrees(360.0) }
    }
}

impl Telegraph {
    /// The telegraphs of the attack that a mob is winding up, or of its current leap.
    pub fn of_mob(
        content: &Content,
        mob: &MobDef,
        at: Vec2,
        ai: &Ai,
        request: &MoveRequest,
        motion: &Motion,
    ) -> Vec<Self> {
        let here = |wait: Ticks, progress| Self {
            from: at,
            heading: request.aim,
            area: TelegraphShape::circle(0.0),
            wait: wait.secs(),
            progress,
        };
        if let Some(leap) = motion.leap() {
            return here(leap.time_left(), leap.progress()).moved(leap.path_left(), 0.0).of_landing(content, mob);
        }
        let Some((attack, left)) = ai.winding_up(mob) else { return Vec::new() };
        let here = here(left, 1.0 - left.secs() / attack.windup.0);
        let shown = footprints(content, &attack.effects).into_iter();
        shown.flat_map(|footprint| here.of_footprint(content, mob, footprint, request.aim_distance)).collect()
    }

    fn of_footprint(self, content: &Content, mob: &MobDef, footprint: Footprint, reach: f32) -> Vec<Self> {
        let start = self.moved(Vec2::ZERO, footprint.delay);
        let width = mob.build.width.0;
        match footprint.shape {
            FootprintShape::Lunge { length } => {
                vec![start.over(TelegraphShape::Lane { length: length + width / 2.0, width })]
            }
            FootprintShape::Slice { radius, arc } => vec![start.over(TelegraphShape::Slice { radius, arc })],
            FootprintShape::Leap => start.moved(self.heading * reach.min(LONGEST_LEAP), 0.0).of_landing(content, mob),
            FootprintShape::Impact => vec![start.moved(self.heading * reach, 0.0).over(TelegraphShape::circle(1.0))],
            FootprintShape::Shots(pattern) => start.of_pattern(content, pattern, reach),
            FootprintShape::Beam(beam) => {
                let area = TelegraphShape::Lane { length: content[beam].range.0, width: content[beam].width.0 };
                content[beam].headings(self.heading, 0.0).map(|heading| Self { heading, area, ..start }).collect()
            }
            // A spilled surface is visible, so it needs no telegraph.
            FootprintShape::Pool { .. } => Vec::new(),
        }
    }

    /// The area where a lobbed shot will land.
    pub fn of_shot(content: &Content, shot: &Shot) -> Option<Self> {
        let def = &content[shot.def];
        let from = shot.at + shot.heading * shot.range;
        def.flight.rules().is_overhead.then(|| Self {
            from,
            heading: shot.heading,
            area: TelegraphShape::circle(def.blast_radius(content)),
            wait: shot.range / shot.speed,
            progress: shot.flight_progress(),
        })
    }

    fn over(self, area: TelegraphShape) -> Self {
        Self { area, ..self }
    }

    fn moved(self, by: Vec2, secs: f32) -> Self {
        Self { from: self.from + by, wait: self.wait + secs, ..self }
    }

    fn of_landing(self, content: &Content, mob: &MobDef) -> Vec<Self> {
        let landings = mob.triggers.iter().filter(|trigger| trigger.on == On::Land);
        let slices = landings.flat_map(|trigger| footprints(content, &trigger.effects)).filter_map(|footprint| {
            let FootprintShape::Slice { radius, arc } = footprint.shape else { return None };
            Some(self.moved(Vec2::ZERO, footprint.delay).over(TelegraphShape::Slice { radius, arc }))
        });
        slices.collect()
    }

    fn of_pattern(self, content: &Content, pattern: Pattern, reach: f32) -> Vec<Self> {
        let shot = &content[pattern.shot];
        let lanes = pattern.lanes(self.heading).map(|(aside, heading)| {
            let start = Self { heading, ..self.moved(aside, 0.0) };
            if shot.flight.rules().is_thrown {
                let range = reach.clamp(shot.range.least.0, shot.range.most.0);
                return start
                    .moved(heading * range, range / shot.speed.0)
                    .over(TelegraphShape::circle(shot.blast_radius(content)));
            }
            let is_fan = pattern.count.0 > 3 && !shot.flight.rules().is_instant;
            let length = shot.range.most.0.min(if is_fan { FAN_LENGTH } else { LANE_LENGTH });
            start.over(TelegraphShape::Lane { length, width: shot.width.0 })
        });
        lanes.collect()
    }
}
