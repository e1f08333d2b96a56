//! Turns hits into lost health, and takes the dead through dying. The only writer of [`Health`].

use super::distribution::{Reward, Summoned};
use super::effects::{Cast, EffectQueue, Origin};
use super::movement::Shove;
use super::prelude::*;
use super::run::Run;
use crate::content::defs::{Effect, On};

/// How long a mob takes to die. A boss takes longer, and a prop only until its last effects are out.
pub(crate) const DYING_TIME: Ticks = Ticks::from_secs(0.4);
const BOSS_DYING_TIME: Ticks = Ticks::from_secs(1.6);
const BREAKING_TIME: Ticks = Ticks(2);

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Hit>().add_message::<Died>().add_message::<Wounded>();
    app.add_systems(Tick, (age, heal, dismiss_summoned, apply_hits).chain().in_set(SimSet::Damage));
}

#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Health {
    pub points: u32,
    pub life: Life,
    /// How much longer nothing but a fall can hurt it.
    pub safe: Ticks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Life {
    Alive,
    Dying { left: Ticks, fell: bool },
    Dead { fell: bool },
}

impl Health {
    pub(super) fn new(points: u32) -> Self {
        Self { points, life: Life::Alive, safe: Ticks::ZERO }
    }

    pub fn is_alive(&self) -> bool {
        self.life == Life::Alive
    }

    pub fn is_dead(&self) -> bool {
        matches!(self.life, Life::Dead { .. })
    }
}

/// A blow that has reached its target.
#[derive(Message, Clone, Copy)]
pub(super) struct Hit {
    pub target: Entity,
    pub damage: u32,
    /// The velocity that it gives to a mass of 1.
    pub push: Vec2,
    pub cause: Cause,
}

/// A player lost health.
#[derive(Message)]
pub(super) struct Wounded {
    pub points: u32,
}

/// Something ran out of health. It is written once for each death.
#[derive(Message)]
pub(super) struct Died {
    pub kind: Kind,
    pub room: RoomId,
    pub cause: Cause,
}

fn age(living: Query<&mut Health, With<Awake>>) {
    for mut health in living {
        health.safe.count_down();
        if let Life::Dying { left, fell } = &mut health.life
            && left.count_down()
        {
            health.life = Life::Dead { fell: *fell };
        }
    }
}

fn heal(
    mut casts: MessageReader<Cast>,
    content: Res<Content>,
    roster: Res<Roster>,
    mut living: Query<(&Kind, &mut Health)>,
) {
    for cast in casts.read() {
        if let Effect::Heal(points) = cast.effect
            && let Some((kind, mut health)) =
                roster.get(cast.origin.target).and_then(|target| living.get_mut(target).ok())
            && health.is_alive()
        {
            health.points = (health.points + points.0).min(kind.max_health(&content).unwrap_or_default());
        }
    }
}

fn dismiss_summoned(
    roster: Res<Roster>,
    summoned: Query<(Entity, &SimId, &Summoned, &Health), With<Awake>>,
    masters: Query<(&Kind, &Health)>,
    mut hits: MessageWriter<Hit>,
) {
    for (target, _, &Summoned(master), health) in summoned.iter().sort::<&SimId>() {
        let master = roster.get(master).and_then(|master| masters.get(master).ok());
        if health.is_alive() && master.is_some_and(|(_, health)| !health.is_alive()) {
            hits.write(Hit { target, damage: u32::MAX, push: Vec2::ZERO, cause: Cause::Player });
        }
    }
}

fn apply_hits(
    mut hits: MessageReader<Hit>,
    content: Res<Content>,
    run: Res<Run>,
    mut targets: Query<(&SimId, &Kind, &Body, &InRoom, Option<&mut Health>)>,
    mut effects: ResMut<EffectQueue>,
    (mut shoves, mut rewards): (MessageWriter<Shove>, MessageWriter<Reward>),
    (mut wounds, mut deaths, mut cues): (MessageWriter<Wounded>, MessageWriter<Died>, MessageWriter<Cue>),
) {
    for &Hit { target, damage, push, cause } in hits.read() {
        let Ok((&who, &kind, body, &InRoom(room), health)) = targets.get_mut(target) else { continue };
        let fell = cause == Cause::Pit;
        // Several hits can land on one tick. Only the one that reaches zero reports the death.
        if health.as_ref().is_some_and(|health| !health.is_alive() || !health.safe.is_zero() && !fell) {
            continue;
        }
        shoves
            .write_batch(matches!(kind, Kind::Player(_) | Kind::Mob(_)).then_some(Shove::Push { who, impulse: push }));
        if damage == 0 {
            continue;
        }
        let origin = Origin::of(who, kind, body, room).aimed(push);
        effects.trigger(kind.triggers(&content), &On::Hit, origin);
        let Some(mut health) = health else { continue };

        let is_player = matches!(kind, Kind::Player(_));
        let damage = if is_player && !fell && cause.side() == Side::Room {
            damage.min(content.rules().most_room_damage.0)
        } else {
            damage
        };
        let points = if is_player && run.config.invulnerable { 0 } else { damage.min(health.points) };
        health.points -= points;
        if is_player {
            health.safe = content.rules().safe_after_hit.ticks();
            wounds.write(Wounded { points });
        }
        let fatal = health.points == 0;
        cues.write(Cue::Hurt { who, kind, at: body.at, push, fatal });
        if fatal {
            health.life = Life::Dying { left: dying_time(&content, kind), fell };
            effects.trigger(kind.triggers(&content), &On::End, origin);
            deaths.write(Died { kind, room, cause });
            if matches!(kind, Kind::Mob(_)) && cause.side() == Side::Room {
                rewards.write(Reward { table: content.rules().room_kill_reward, at: body.at, room });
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
