//! The shape that an attack will cover, worked out from its effects so that it cannot lie.

use super::prelude::*;
use crate::content::defs::{Effect, Flight, MobDef, On, Pattern, effects_on};
use crate::content::units::Degrees;

/// The lanes of a fan are cut to this length, in tiles, so that they do not fill the room.
const FAN_LENGTH: f32 = 2.6;
/// No lane is shown for longer than this, in tiles.
const LANE_LENGTH: f32 = 10.0;

/// Part of the floor that is about to be dangerous.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Telegraph {
    pub from: Vec2,
    pub heading: Vec2,
    pub area: TelegraphShape,
    /// Seconds until it is.
    pub wait: f32,
    /// From 0 when it is first shown to 1 at the end of that.
    pub due: f32,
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
    /// Those of the attack that a mob is winding up, or of the leap that it is in.
    pub fn of_mob(
        content: &Content,
        mob: &MobDef,
        at: Vec2,
        (ai, request, motion): (&Ai, &MoveRequest, &Motion),
    ) -> Vec<Self> {
        let here = |wait: Ticks, due| Self {
            from: at,
            heading: request.aim,
            area: TelegraphShape::circle(0.0),
            wait: wait.secs(),
            due,
        };
        if let Some(leap) = motion.leap() {
            return here(leap.time_left(), leap.progress()).moved(leap.path_left(), 0.0).of_landing(mob).collect();
        }
        let Some((attack, left)) = ai.winding_up(mob) else { return Vec::new() };
        let here = here(left, 1.0 - left.secs() / attack.windup.0);
        let shown = attack.effects.iter().flat_map(|effect| match *effect {
            Effect::Dash { distance, .. } => {
                vec![here.over(TelegraphShape::Lane {
                    length: distance.0 + mob.build.width.0 / 2.0,
                    width: mob.build.width.0,
                })]
            }
            Effect::Strike { radius, arc, .. } => vec![here.over(TelegraphShape::Slice { radius: radius.0, arc })],
            Effect::Leap(time) => {
                here.moved(request.aim * request.reach.min(LONGEST_LEAP), time.0).of_landing(mob).collect()
            }
            Effect::Hurl { .. } => vec![here.moved(request.aim * request.reach, 0.0).over(TelegraphShape::circle(1.0))],
            Effect::Shoot(pattern) => here.of_pattern(content, pattern, request.reach),
            _ => Vec::new(),
        });
        shown.collect()
    }

    /// Where a lobbed shot will come down.
    pub fn of_shot(content: &Content, shot: &Shot) -> Option<Self> {
        let (def, from) = (&content[shot.def], shot.at + shot.heading * shot.range);
        (def.flight == Flight::Lobbed).then(|| Self {
            from,
            heading: shot.heading,
            area: TelegraphShape::circle(def.blast_radius()),
            wait: shot.range / shot.speed,
            due: shot.flown(),
        })
    }

    fn over(self, area: TelegraphShape) -> Self {
        Self { area, ..self }
    }

    fn moved(self, by: Vec2, secs: f32) -> Self {
        Self { from: self.from + by, wait: self.wait + secs, ..self }
    }

    fn of_landing(self, mob: &MobDef) -> impl Iterator<Item = Self> {
        effects_on(&mob.triggers, |on| *on == On::Land).filter_map(move |effect| match *effect {
            Effect::Strike { radius, arc, .. } => Some(self.over(TelegraphShape::Slice { radius: radius.0, arc })),
            _ => None,
        })
    }

    fn of_pattern(self, content: &Content, pattern: Pattern, reach: f32) -> Vec<Self> {
        let shot = &content[pattern.shot];
        let lanes = pattern.lanes(self.heading).map(|(aside, heading)| {
            let start = Self { heading, ..self.moved(aside, 0.0) };
            if shot.flight.is_thrown() {
                let range = reach.clamp(shot.range.least.0, shot.range.most.0);
                return start
                    .moved(heading * range, range / shot.speed.0)
                    .over(TelegraphShape::circle(shot.blast_radius()));
            }
            let is_fan = pattern.count.0 > 3 && shot.flight != Flight::Beam;
            let length = shot.range.most.0.min(if is_fan { FAN_LENGTH } else { LANE_LENGTH });
            start.over(TelegraphShape::Lane { length, width: shot.width.0 })
        });
        lanes.collect()
    }
}
