//! Turns hits into lost health, past shields, frailties and armour, and reports deaths.

use bevy::ecs::query::QueryData;

use crate::content::defs::{Modifier, On, Stat, product};
use crate::sim::state::prelude::*;

/// A boss takes longer to die than a mob, and a prop only until its last effects are out.
const BOSS_DYING_TIME: Ticks = Ticks::from_secs(1.6);
const BREAKING_TIME: Ticks = Ticks(2);
/// The part of its push that a shot still gives to a shield.
const SHIELD_PUSH: f32 = 0.6;

#[derive(QueryData)]
pub(super) struct Victim {
    id: &'static SimId,
    kind: &'static Kind,
    body: &'static Body,
    room: &'static InRoom,
    statuses: Option<&'static Statuses>,
    is_summoned: Has<Summoned>,
    creature: Option<(&'static MoveRequest, &'static Modifiers)>,
}

impl VictimItem<'_, '_> {
    fn parries(&self, hit: &Hit) -> bool {
        self.creature
            .zip(hit.heading)
            .is_some_and(|((request, modifiers), heading)| modifiers.shields(request.aim, heading))
    }

    /// What it makes of the damage of `hit`.
    fn harm(&self, content: &Content, hit: &Hit) -> f32 {
        let Some((_, modifiers)) = self.creature.filter(|_| hit.damage.is_finite()) else { return hit.damage };
        let is_the_rooms = hit.cause.side() == Faction::Room;
        let damage = match self.kind {
            Kind::Player(_) if is_the_rooms && hit.cause != Cause::Pit => {
                hit.damage.min(content.rules().most_room_damage.0 as f32)
            }
            _ => hit.damage,
        };
        let frailties = modifiers.modifiers.iter().filter_map(|modifier| match *modifier {
            Modifier::Frail(status, factor) if self.statuses?.has(status) => Some(factor.0),
            _ => None,
        });
        let of_the_room = if is_the_rooms { modifiers.times(Stat::RoomHarm) } else { 1.0 };
        damage * modifiers.times(Stat::Harm) * of_the_room * product(frailties)
    }
}

pub(super) fn apply(
    mut hits: MessageReader<Hit>,
    content: Res<Content>,
    run: Res<Run>,
    mut targets: Query<(Victim, Option<&mut Health>)>,
    mut forced_moves: MessageWriter<ForcedMove>,
    mut rewards: MessageWriter<Reward>,
    mut events: MessageWriter<GameEvent>,
    mut wounds: MessageWriter<Damaged>,
    mut deaths: MessageWriter<Died>,
    mut cues: MessageWriter<Cue>,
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
        forced_moves.write_batch(victim.creature.map(|_| ForcedMove::Push { who, impulse }));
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
        events.write(GameEvent::by(who, On::Hit, origin));
        let Some(mut health) = health else { continue };

        let is_player = matches!(kind, Kind::Player(_));
        let points = health.absorb(harm, is_player && run.config.invulnerable);
        if is_player {
            health.safe = content.rules().safe_after_hit.ticks();
        }
        wounds.write_batch(victim.creature.map(|_| Damaged { kind, points, cause }));
        let wielder = hit.wielder.filter(|_| matches!(kind, Kind::Mob(_)));
        events.write_batch(wielder.map(|player| GameEvent::by(player, On::Wound, origin)));
        let fatal = health.points == 0;
        cues.write(Cue::Hurt { who, kind, at, push, fatal });
        if fatal {
            health.life = Life::Dying { left: dying_time(&content, kind), fell: fell && !is_player };
            health.burnt = victim.statuses.is_some_and(|statuses| statuses.is_burning(&content));
            events.write(GameEvent::by(who, On::End, origin));
            deaths.write(Died { kind, origin, cause });
            if matches!(kind, Kind::Mob(_)) && cause.side() == Faction::Room && !victim.is_summoned {
                rewards.write(Reward { table: content.rules().room_kill_reward, at, room: origin.room });
            }
        }
    }
}

fn dying_time(content: &Content, kind: Kind) -> Ticks {
    match kind {
        Kind::Prop(_) => BREAKING_TIME,
        _ if kind.is_boss(content) => BOSS_DYING_TIME,
        _ => DYING_TIME,
    }
}
