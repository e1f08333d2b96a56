//! What the screen shows of a fight on one tick. The bot acts on one that is as old as its reaction time.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::danger::Danger;
use super::hazards::reach;
use super::senses::{Me, Senses};
use super::skill::whim;
use crate::content::defs::{Modifier, On};
use crate::content::units::TICK;
use crate::sim::state::{DashKind, Faction, SimId, Telegraph, TelegraphShape, holds_doors};

/// Shots further off than this are of no concern yet, in tiles. The camera always shows more.
const CONCERN: f32 = 8.0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Glimpse {
    /// The nearest first.
    pub foes: Vec<Foe>,
    pub dangers: Vec<Danger>,
}

/// Something that holds the doors, where it will be by the time that the bot has reacted if it keeps its course.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Foe {
    pub id: SimId,
    pub at: Vec2,
    pub velocity: Vec2,
    pub is_mob: bool,
    pub is_boss: bool,
    pub is_summoned: bool,
    /// Shots would do nothing to it from here.
    pub is_guarded: bool,
    pub is_burning: bool,
    /// Whether it has been seen to lose health depends on this.
    pub health: u32,
}

impl Glimpse {
    pub fn take(senses: &Senses, me: &Me) -> Self {
        let (content, build, at, lag) = (&*senses.content, &me.character.build, me.body.at, me.skill.reaction().secs());
        let mut glimpse = Self::default();
        let stilled =
            me.modifiers.least(|modifier| if let Modifier::Stills(part) = modifier { Some(part.0) } else { None });
        let pace = stilled.filter(|_| me.request.walk == Vec2::ZERO).unwrap_or(1.0);
        for shot in senses.shots.0.iter().filter(|shot| shot.cause.side() != Faction::Players) {
            if let Some(landing) = Telegraph::of_shot(content, shot) {
                glimpse.dangers.push(Danger::Shown(landing));
            } else if shot.at.distance(at) < CONCERN {
                // Each shot is misjudged in its own way, and the same way on every tick.
                let key = u64::from(senses.run.ticks.0.wrapping_sub(shot.age.0)) << 8
                    ^ (shot.heading.x * 8.0).to_bits() as u64 >> 23;
                let heading = Vec2::from_angle(me.skill.error().radians() * whim(key)).rotate(shot.heading);
                let half = (content[shot.def].width.0 * shot.size + build.hurt_width.0) / 2.0;
                // A shot that is stilled takes up its speed again as soon as the bot moves.
                let velocity = heading * shot.speed;
                glimpse.dangers.push(Danger::Moving { at: shot.at - velocity * lag * (1.0 - pace), velocity, half });
            }
        }
        for thing in &me.around {
            let from = thing.body.at;
            if let Some(prop) = thing.kind.prop(content).filter(|prop| !prop.is_trap() && !me.is_room_proof()) {
                let fuse = reach(content, prop, |on| matches!(on, On::After(_)));
                let shown = |radius| Telegraph {
                    from,
                    heading: Vec2::X,
                    area: TelegraphShape::circle(radius),
                    wait: lag + 0.2,
                    due: 0.0,
                };
                glimpse.dangers.extend(fuse.map(|radius| Danger::Shown(shown(radius))));
            }
            let Some(health) =
                thing.health.filter(|health| health.is_alive() && holds_doors(content, *thing.kind, health))
            else {
                continue;
            };
            let mut is_guarded = false;
            if let Some((mob, (ai, request, motion, modifiers))) = thing.kind.mob(content).zip(thing.ai) {
                if !ai.is_in_plain_sight(mob, modifiers) {
                    continue;
                }
                let lunge = motion.dash.filter(|dash| matches!(dash.gait, DashKind::Lunge { .. }));
                let half = (mob.build.width.0 + build.width.0) / 2.0;
                glimpse.dangers.extend(lunge.map(|dash| Danger::Moving { at: from, velocity: dash.velocity(), half }));
                glimpse.dangers.extend(
                    Telegraph::of_mob(content, mob, from, (ai, request, motion)).into_iter().map(Danger::Shown),
                );
                is_guarded = modifiers.has(Modifier::Phased) || modifiers.shields(request.aim, from - at);
            }
            let velocity = (from - thing.body.was) / TICK;
            glimpse.foes.push(Foe {
                id: *thing.id,
                at: from + (velocity * lag).clamp_length_max(1.2),
                velocity,
                is_mob: thing.ai.is_some(),
                is_boss: thing.kind.is_boss(content),
                is_summoned: thing.summoned.is_some_and(|summoned| summoned.0.is_some()),
                is_guarded,
                is_burning: thing.statuses.is_some_and(|statuses| statuses.is_burning(content)),
                health: health.points,
            });
        }
        glimpse
    }
}
