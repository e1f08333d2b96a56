//! Turns hits into lost health, past shields, frailties and armour, and reports deaths.

use bevy::ecs::query::QueryData;

use super::{DYING_TIME, Health, Life};
use crate::content::defs::{Modifier, On, Stat, product};
use crate::sim::distribution::{Reward, Summoned};
use crate::sim::effects::{Deed, Origin};
use crate::sim::elements::Statuses;
use crate::sim::movement::{Shove, Will};
use crate::sim::prelude::*;
use crate::sim::run::Run;
use crate::sim::traits::Traits;

/// A boss takes longer to die than a mob, and a prop only until its last effects are out.
const BOSS_DYING_TIME: Ticks = Ticks::from_secs(1.6);
const BREAKING_TIME: Ticks = Ticks(2);
/// The part of its push that a shot still gives to a shield.
const SHIELD_PUSH: f32 = 0.6;

/// A blow that has reached its target.
#[derive(Message, Clone, Copy)]
pub(in crate::sim) struct Hit {
    pub target: Entity,
    pub damage: f32,
    /// The velocity that it gives to a mass of 1.
    pub push: Vec2,
    pub cause: Cause,
    /// The way that it flew, if a shield can stop it.
    pub heading: Option<Vec2>,
    /// The player whose weapon fired it.
    pub wielder: Option<SimId>,
}

impl Hit {
    pub fn new(target: Entity, damage: f32, cause: Cause) -> Self {
        Self { target, damage, push: Vec2::ZERO, cause, heading: None, wielder: None }
    }

    /// Nothing makes it less.
    pub fn deadly(target: Entity, cause: Cause) -> Self {
        Self::new(target, f32::INFINITY, cause)
    }
}

/// A player or a mob was hurt. It may have lost no points, as when its armour took the blow.
#[derive(Message)]
pub(in crate::sim) struct Wounded {
    pub kind: Kind,
    pub points: u32,
    pub cause: Cause,
}

/// Something ran out of health. It is written once for each death.
#[derive(Message)]
pub(in crate::sim) struct Died {
    pub kind: Kind,
    pub origin: Origin,
    pub cause: Cause,
}

impl Died {
    /// Whether it is a mob that did not end by its own doing.
    pub fn is_a_kill(&self) -> bool {
        matches!(self.kind, Kind::Mob(_)) && self.cause.side() != Side::Enemies
    }
}

#[derive(QueryData)]
pub(super) struct Victim {
    id: &'static SimId,
    kind: &'static Kind,
    body: &'static Body,
    room: &'static InRoom,
    statuses: Option<&'static Statuses>,
    is_summoned: Has<Summoned>,
    creature: Option<(&'static Will, &'static Traits)>,
}

impl VictimItem<'_, '_> {
    fn parries(&self, hit: &Hit) -> bool {
        self.creature.zip(hit.heading).is_some_and(|((will, traits), heading)| traits.shields(will.aim, heading))
    }

    /// What it makes of the damage of `hit`.
    fn harm(&self, content: &Content, hit: &Hit) -> f32 {
        let Some((_, traits)) = self.creature.filter(|_| hit.damage.is_finite()) else { return hit.damage };
        let is_the_rooms = hit.cause.side() == Side::Room;
        let damage = match self.kind {
            Kind::Player(_) if is_the_rooms && hit.cause != Cause::Pit => {
                hit.damage.min(content.rules().most_room_damage.0 as f32)
            }
            _ => hit.damage,
        };
        let frailties = traits.modifiers.iter().filter_map(|modifier| match *modifier {
            Modifier::Frail(status, factor) if self.statuses?.has(status) => Some(factor.0),
            _ => None,
        });
        let of_the_room = if is_the_rooms { traits.times(Stat::RoomHarm) } else { 1.0 };
        damage * traits.times(Stat::Harm) * of_the_room * product(frailties)
    }
}

pub(super) fn apply(
    mut hits: MessageReader<Hit>,
    (content, run): (Res<Content>, Res<Run>),
    mut targets: Query<(Victim, Option<&mut Health>)>,
    (mut shoves, mut rewards, mut deeds): (MessageWriter<Shove>, MessageWriter<Reward>, MessageWriter<Deed>),
    (mut wounds, mut deaths, mut cues): (MessageWriter<Wounded>, MessageWriter<Died>, MessageWriter<Cue>),
) {
    for hit @ &Hit { push, cause, .. } in hits.read() {
        let Ok((victim, health)) = targets.get_mut(hit.target) else { continue };
        let (who, kind, at, fell) = (*victim.id, *victim.kind, victim.body.at, cause == Cause::Pit);
        // Several hits can land on one tick. Only the one that reaches zero reports the death.
        if health.as_ref().is_some_and(|health| !health.is_alive() || !health.safe.is_zero() && !fell) {
            continue;
        }
        let is_parried = victim.parries(hit);
        let impulse = push * if is_parried { SHIELD_PUSH } else { 1.0 };
        shoves.write_batch(victim.creature.map(|_| Shove::Push { who, impulse }));
        let is_shared = run.characters.len() > 1
            && cause == Cause::Player
            && matches!(kind, Kind::Mob(_))
            && hit.damage.is_finite();
        let share = if is_shared { content.rules().co_op.harm.0 } else { 1.0 };
        let harm = if is_parried { 0.0 } else { victim.harm(&content, hit) * share };
        if harm <= 0.0 {
            cues.write_batch((hit.damage > 0.0 && !matches!(cause, Cause::Status(_))).then_some(Cue::Blocked { at }));
            continue;
        }
        let origin = Origin::of(who, kind, victim.body, victim.room.0).aimed(push);
        deeds.write(Deed::by(who, On::Hit, origin));
        let Some(mut health) = health else { continue };

        let is_player = matches!(kind, Kind::Player(_));
        let points = health.absorb(harm, is_player && run.config.invulnerable);
        if is_player {
            health.safe = content.rules().safe_after_hit.ticks();
        }
        wounds.write_batch(victim.creature.map(|_| Wounded { kind, points, cause }));
        let wielder = hit.wielder.filter(|_| matches!(kind, Kind::Mob(_)));
        deeds.write_batch(wielder.map(|player| Deed::by(player, On::Wound, origin)));
        let fatal = health.points == 0;
        cues.write(Cue::Hurt { who, kind, at, push, fatal });
        if fatal {
            health.life = Life::Dying { left: dying_time(&content, kind), fell: fell && !is_player };
            health.burnt = victim.statuses.is_some_and(|statuses| statuses.is_burning(&content));
            deeds.write(Deed::by(who, On::End, origin));
            deaths.write(Died { kind, origin, cause });
            if matches!(kind, Kind::Mob(_)) && cause.side() == Side::Room && !victim.is_summoned {
                rewards.write(Reward { table: content.rules().room_kill_reward, at, room: origin.room });
            }
        }
    }
}

impl Health {
    /// Gives the points that it lost.
    fn absorb(&mut self, harm: f32, is_invulnerable: bool) -> u32 {
        if self.armour > 0 {
            self.armour -= 1;
            return 0;
        }
        let total = (self.chip + harm).min(self.points as f32);
        let points = if is_invulnerable { 0 } else { total as u32 };
        (self.points, self.chip) = (self.points - points, total.fract());
        points
    }
}

fn dying_time(content: &Content, kind: Kind) -> Ticks {
    match kind {
        Kind::Prop(_) => BREAKING_TIME,
        _ if kind.is_boss(content) => BOSS_DYING_TIME,
        _ => DYING_TIME,
    }
}
