//! Health, armour, and the way through dying to dead. The only writer of [`Health`].

mod hits;
mod revival;

pub(super) use hits::{Died, Hit, Wounded};

use super::distribution::Summoned;
use super::effects::Cast;
use super::items::Paid;
use super::prelude::*;
use super::run::Run;
use crate::content::defs::{Cost, Effect};

/// How long a mob takes to die.
pub(crate) const DYING_TIME: Ticks = Ticks::from_secs(0.4);
/// The most armour that anyone wears, and the most that their health can be raised by.
const MOST_ARMOUR: u32 = 10;
const MOST_EXTRA: u32 = 40;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Hit>().add_message::<Died>().add_message::<Wounded>();
    app.add_systems(
        Tick,
        (age, revival::revive, mend, pay, dismiss_summoned, hits::apply).chain().in_set(SimSet::Damage),
    );
}

#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Health {
    pub points: u32,
    /// What has been added to the most that its kind has.
    extra: u32,
    pub armour: u32,
    /// Harm that has yet to add up to a point.
    chip: f32,
    pub life: Life,
    /// How much longer nothing but a fall can hurt it.
    pub safe: Ticks,
    /// It was alight when it died.
    burnt: bool,
    /// How long a fallen player has been getting up.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rising: Option<Ticks>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Life {
    Alive,
    Dying { left: Ticks, fell: bool },
    Dead { fell: bool },
}

impl Health {
    pub(super) fn new(points: u32, extra: u32, armour: u32) -> Self {
        let extra = extra.min(MOST_EXTRA);
        Self {
            points: points + extra,
            extra,
            armour,
            chip: 0.0,
            life: Life::Alive,
            safe: Ticks::ZERO,
            burnt: false,
            rising: None,
        }
    }

    pub fn most(&self, content: &Content, kind: Kind) -> u32 {
        kind.max_health(content).unwrap_or_default() + self.extra
    }

    pub fn is_alive(&self) -> bool {
        self.life == Life::Alive
    }

    pub fn is_dead(&self) -> bool {
        matches!(self.life, Life::Dead { .. })
    }

    /// Whether it has left a corpse that could be raised.
    pub fn has_remains(&self) -> bool {
        self.life == Life::Dead { fell: false } && !self.burnt
    }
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

/// Acts on the effects that heal or give armour, and on `Perish`.
fn mend(
    mut casts: MessageReader<Cast>,
    (content, roster): (Res<Content>, Res<Roster>),
    mut living: Query<(&Kind, &mut Health)>,
    mut hits: MessageWriter<Hit>,
) {
    for &Cast { effect, origin } in casts.read() {
        if effect == Effect::Perish {
            hits.write_batch(roster.get(origin.source).map(|source| Hit::deadly(source, origin.cause)));
        }
        let target = roster.get(origin.target).and_then(|target| living.get_mut(target).ok());
        let Some((&kind, mut health)) = target.filter(|(_, health)| health.is_alive()) else { continue };
        let healing = match effect {
            Effect::Heal(points) => points.0,
            Effect::MaxHealth(points) => {
                health.extra = (health.extra + points.0).min(MOST_EXTRA);
                points.0
            }
            Effect::Armour(points) => {
                health.armour = (health.armour + points.0).min(MOST_ARMOUR);
                continue;
            }
            _ => continue,
        };
        health.points = (health.points + healing).min(health.most(&content, kind));
    }
}

fn pay(mut payments: MessageReader<Paid>, run: Res<Run>, mut payers: Query<&mut Health>) {
    for payment in payments.read().filter(|_| !run.config.invulnerable) {
        if let (Cost::Health(points), Ok(mut health)) = (payment.cost, payers.get_mut(payment.player)) {
            health.points = health.points.saturating_sub(points.0).max(1);
        }
    }
}

fn dismiss_summoned(
    roster: Res<Roster>,
    summoned: Query<(Entity, &SimId, &Summoned, &Health), With<Awake>>,
    masters: Query<&Health>,
    mut hits: MessageWriter<Hit>,
) {
    for (target, _, &Summoned(master), health) in summoned.iter().sort::<&SimId>() {
        // A master that has been raised in its turn is another entity, and the old one is gone.
        let is_alive =
            |master| roster.get(master).and_then(|master| masters.get(master).ok()).is_some_and(Health::is_alive);
        if health.is_alive() && master.is_some_and(|master| !is_alive(master)) {
            hits.write(Hit::deadly(target, Cause::Player));
        }
    }
}
