//! Turns hits into lost health, after shields, modifiers, triggers and armour, and reports deaths.

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;

use crate::content::defs::{MobDef, Modifier, On, Stat, product};
use crate::sim::state::prelude::*;
use crate::sim::triggers::Triggers;

/// A boss takes longer to die than other mobs. A prop lasts only until its last effects have left the queue.
const BOSS_DYING_TIME: Ticks = Ticks::from_secs(1.6);
const BREAKING_TIME: Ticks = Ticks(2);
/// The fraction of its knockback that a shot still gives when a shield stops it.
const SHIELD_PUSH: f32 = 0.6;
/// A `Wound` event has a strength of 1 for a shot of this damage, and is in proportion for others, up to a limit.
const NORMAL_SHOT_DAMAGE: f32 = 5.0;
const MAX_WOUND_STRENGTH: f32 = 8.0;

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Victim {
    id: &'static SimId,
    kind: &'static Kind,
    body: &'static Body,
    room: &'static InRoom,
    health: Option<&'static mut Health>,
    poise: Option<&'static mut Poise>,
    statuses: Option<&'static Statuses>,
    creature: Option<(&'static MoveRequest, &'static Modifiers)>,
    equipment: Equipment,
    part: Option<&'static BodyPart>,
    is_summoned: Has<Summoned>,
}

#[derive(SystemParam)]
pub(super) struct HitResults<'w, 's> {
    chain: Res<'w, Chain>,
    players: Query<'w, 's, &'static Modifiers, With<Player>>,
    flings: MessageWriter<'w, Fling>,
    staggers: MessageWriter<'w, Staggered>,
    content: Res<'w, Content>,
    run: Res<'w, Run>,
    forced_moves: MessageWriter<'w, ForcedMove>,
    rewards: MessageWriter<'w, Reward>,
    events: MessageWriter<'w, GameEvent>,
    damaged: MessageWriter<'w, Damaged>,
    deaths: MessageWriter<'w, Died>,
    cues: MessageWriter<'w, Cue>,
}

/// A hit that still deals damage after its victim's shields and modifiers.
struct PendingDamage {
    /// The victim is the source of this origin.
    origin: Origin,
    damage: f32,
    /// Whether the victim has a `BeforeHit` trigger.
    may_be_cancelled: bool,
    /// Whether the hit would kill, and the victim has a `BeforeDeath` trigger.
    may_be_survived: bool,
}

pub(super) fn apply(
    mut hits: MessageReader<Hit>,
    sim_entities: Res<SimEntities>,
    parts: Query<&BodyPart>,
    mut access: ParamSet<(Query<Victim>, Triggers)>,
    mut results: HitResults,
) {
    for hit in hits.read() {
        let shared = parts.get(hit.target).ok().filter(|part| part.shares_health && hit.damage.is_finite());
        let target = shared.and_then(|part| sim_entities.get(part.head)).unwrap_or(hit.target);
        let Some(pending) = access.p0().get(target).ok().and_then(|victim| results.defend(&victim, hit)) else {
            continue;
        };
        let PendingDamage { origin, damage, .. } = pending;
        let mut intercepts =
            |on| origin.source.is_some_and(|victim| access.p1().fire(GameEvent::by(victim, on, origin)));
        if pending.may_be_cancelled && intercepts(On::BeforeHit) {
            results.cues.write(Cue::Blocked { at: origin.at });
            continue;
        }
        let min_points = u32::from(pending.may_be_survived && intercepts(On::BeforeDeath));
        if let Ok(victim) = access.p0().get_mut(target) {
            results.hurt(victim, hit, origin, damage, min_points);
        }
    }
}

impl HitResults<'_, '_> {
    /// Applies knockback, and calculates the damage after shields and modifiers. Returns `None` if no damage is left.
    fn defend(&mut self, victim: &VictimReadOnlyItem, hit: &Hit) -> Option<PendingDamage> {
        // Several hits can land on one tick. Only the one that reaches zero reports the death.
        if victim
            .health
            .is_some_and(|health| !health.is_alive() || !health.invulnerable_for.is_zero() && hit.cause != Cause::Pit)
        {
            return None;
        }
        let mut is_shielded = false;
        if let Some((request, modifiers)) = victim.creature {
            is_shielded = hit.heading.is_some_and(|heading| modifiers.shields(request.aim, heading));
            let impulse = hit.push * if is_shielded { SHIELD_PUSH } else { 1.0 };
            if impulse != Vec2::ZERO {
                self.forced_moves.write(ForcedMove::Push { who: *victim.id, impulse });
            }
        } else if let Some(mass) = flingable_mass(&self.content, *victim.kind, None)
            && hit.push.length() / mass >= MIN_SLAM_SPEED
        {
            self.flings.write(Fling { who: *victim.id, flung: Flung::new(hit.push / mass) });
        }
        let damage = if is_shielded { 0.0 } else { self.damage_to(victim, hit) };
        if damage <= 0.0 {
            if hit.damage > 0.0 && !matches!(hit.cause, Cause::Status(_)) {
                self.cues.write(Cue::Blocked { at: victim.body.at });
            }
            return None;
        }
        // Infinite damage (from a fall, `Perish` or the death of a master) cannot be intercepted by triggers.
        let has_trigger = |on: On| {
            damage.is_finite()
                && triggers_of(&self.content, &self.run, *victim.kind, victim.equipment).any(|trigger| trigger.on == on)
        };
        let is_fatal =
            victim.health.is_some_and(|health| health.is_killed_by(damage)) && !self.is_invulnerable(*victim.kind);
        Some(PendingDamage {
            origin: Origin::of(*victim.id, *victim.kind, victim.body, victim.room.0).aimed(hit.push),
            damage,
            may_be_cancelled: has_trigger(On::BeforeHit),
            may_be_survived: is_fatal && has_trigger(On::BeforeDeath),
        })
    }

    fn damage_to(&self, victim: &VictimReadOnlyItem, hit: &Hit) -> f32 {
        let Some((_, modifiers)) = victim.creature else { return hit.damage };
        if !hit.damage.is_finite() {
            return hit.damage;
        }
        let rules = self.content.rules();
        let is_from_the_room = hit.cause.faction() == Faction::Room;
        let damage = match victim.kind {
            Kind::Player(_) if is_from_the_room && hit.cause != Cause::Pit => {
                hit.damage.min(rules.most_room_damage.0 as f32)
            }
            Kind::Mob(_) if is_from_the_room => hit.damage * party_factor(self.players, Stat::RoomDamage),
            _ => hit.damage,
        };
        let weaknesses = modifiers.modifiers.iter().filter_map(|modifier| match *modifier {
            Modifier::Frail(status, factor) if victim.statuses?.has(status) => Some(factor.0),
            _ => None,
        });
        let room_factor = if is_from_the_room { modifiers.factor(Stat::RoomHarm) } else { 1.0 };
        let is_shared = hit.cause == Cause::Player && matches!(victim.kind, Kind::Mob(_));
        let share = if is_shared { rules.co_op.damage_factor(self.run.characters.len()) } else { 1.0 };
        damage * modifiers.factor(Stat::Harm) * room_factor * product(weaknesses) * share
    }

    fn is_invulnerable(&self, kind: Kind) -> bool {
        matches!(kind, Kind::Player(_)) && self.run.config.invulnerable
    }

    fn hurt(&mut self, mut victim: VictimItem, hit: &Hit, origin: Origin, damage: f32, min_points: u32) {
        let who = *victim.id;
        let kind = *victim.kind;
        let cause = hit.cause;
        // Hundreds of hits can land on one tick, and few victims have a trigger for them.
        if triggers_of(&self.content, &self.run, kind, victim.equipment).any(|trigger| matches!(trigger.on, On::Hit)) {
            self.events.write(GameEvent::by(who, On::Hit, origin));
        }
        let Some(health) = &mut victim.health else { return };
        let min_points = if self.is_invulnerable(kind) { health.points } else { min_points };
        let points = health.absorb(damage, min_points);
        match kind {
            Kind::Player(_) => health.invulnerable_for = self.content.rules().safe_after_hit.ticks(),
            Kind::Mob(_) if let Some(player) = hit.wielder => {
                let strength = (hit.damage / NORMAL_SHOT_DAMAGE).min(MAX_WOUND_STRENGTH);
                self.events.write(GameEvent::by(player, On::Wound, Origin { strength, ..origin }));
            }
            _ => {}
        }
        if victim.creature.is_some() {
            self.damaged.write(Damaged { kind, points, cause });
        }
        let fatal = health.points == 0;
        self.cues.write(Cue::Hurt { who, kind, at: origin.at, push: hit.push, fatal });
        if fatal {
            self.kill(victim, origin, cause);
        } else if cause.faction() == Faction::Room
            && let Some(poise) = &mut victim.poise
        {
            self.wear_poise(poise, kind, origin, hit.damage);
        }
    }

    fn wear_poise(&mut self, poise: &mut Poise, kind: Kind, origin: Origin, damage: f32) {
        let Some((max_poise, who)) = kind.mob(&self.content).and_then(MobDef::max_poise).zip(origin.source) else {
            return;
        };
        if poise.is_staggered() {
            return;
        }
        poise.lost += damage * party_factor(self.players, Stat::RoomDamage);
        if poise.lost >= max_poise {
            *poise = Poise { lost: 0.0, stagger: self.content.rules().poise.stagger.ticks() };
            self.staggers.write(Staggered(kind));
            self.events.write(GameEvent::by(who, On::Stagger, origin));
            self.cues.write(Cue::Staggered { at: origin.at });
        }
    }

    fn kill(&mut self, victim: VictimItem, origin: Origin, cause: Cause) {
        let content = &*self.content;
        let kind = *victim.kind;
        if let Some(mut health) = victim.health {
            health.life = Life::Dying {
                left: dying_time(content, kind),
                fell: cause == Cause::Pit && !matches!(kind, Kind::Player(_)),
            };
            health.burnt = victim.statuses.is_some_and(|statuses| statuses.is_burning(content));
        }
        let is_a_kill = kind.is_enemy(content) && victim.part.is_none() && cause.faction() != Faction::Enemies;
        self.events.write(GameEvent::by(*victim.id, On::End, origin));
        self.deaths.write(Died { kind, origin, cause, is_a_kill });
        if is_a_kill && cause.faction() == Faction::Room && !victim.is_summoned {
            let reward = Reward { table: content.rules().room_kill_reward, at: origin.at, room: origin.room };
            self.rewards.write_batch(std::iter::repeat_n(reward, self.chain.reward_draws()));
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
