//! The shape that an attack will cover, worked out from its effects so that it cannot lie.

use crate::content::defs::{Attack, Effect, MobDef};
use crate::content::units::Degrees;
use crate::sim::prelude::*;

/// Part of the floor that is about to be dangerous, seen from the attacker.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Telegraph {
    /// Where a body or a shot will pass.
    Lane {
        heading: Vec2,
        length: f32,
        width: f32,
    },
    Slice {
        heading: Vec2,
        radius: f32,
        arc: Degrees,
    },
}

/// The lanes of a fan are cut to this length, in tiles, so that they do not fill the room.
const FAN_LENGTH: f32 = 2.6;

pub(crate) fn telegraphs(content: &Content, mob: &MobDef, attack: &Attack, aim: Vec2) -> Vec<Telegraph> {
    let shapes = attack.effects.iter().flat_map(|effect| match *effect {
        Effect::Dash { distance, .. } => {
            vec![Telegraph::Lane {
                heading: aim,
                length: distance.0 + mob.build.width.0 / 2.0,
                width: mob.build.width.0,
            }]
        }
        Effect::Strike { radius, arc, .. } => vec![Telegraph::Slice { heading: aim, radius: radius.0, arc }],
        Effect::Shoot(pattern) => {
            let shot = &content[pattern.shot];
            let length = shot.range.most.0.min(if pattern.count.0 > 3 { FAN_LENGTH } else { attack.range.0 });
            let lane =
                |angle| Telegraph::Lane { heading: Vec2::from_angle(angle).rotate(aim), length, width: shot.width.0 };
            pattern.angles().map(lane).collect()
        }
        _ => Vec::new(),
    });
    shapes.collect()
}
