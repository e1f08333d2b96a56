//! Health, armour, and the way through dying to dead. The only writer of [`Health`].

mod hits;
mod revival;

use crate::content::defs::{Cost, Effect};
use crate::sim::state::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Hit>().add_message::<Died>().add_message::<Damaged>();
    app.add_systems(
        Tick,
        (age, revival::revive, mend, pay, dismiss_summoned, hits::apply).chain().in_set(SimSet::Damage),
    );
}

fn age(living: Query<&mut Health, With<Active>>) {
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
    mut active_effects: MessageReader<ActiveEffect>,
    content: Res<Content>,
    sim_entities: Res<SimEntities>,
    mut living: Query<(&Kind, &mut Health)>,
    mut hits: MessageWriter<Hit>,
) {
    for &ActiveEffect { effect, origin } in active_effects.read() {
        if effect == Effect::Perish {
            hits.write_batch(sim_entities.get(origin.source).map(|source| Hit::deadly(source, origin.cause)));
        }
        let target = sim_entities.get(origin.target).and_then(|target| living.get_mut(target).ok());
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
    sim_entities: Res<SimEntities>,
    summoned: Query<(Entity, &SimId, &Summoned, &Health), With<Active>>,
    masters: Query<&Health>,
    mut hits: MessageWriter<Hit>,
) {
    for (target, _, &Summoned(master), health) in summoned.iter().sort::<&SimId>() {
        // A master that has been raised in its turn is another entity, and the old one is gone.
        let is_alive =
            |master| sim_entities.get(master).and_then(|master| masters.get(master).ok()).is_some_and(Health::is_alive);
        if health.is_alive() && master.is_some_and(|master| !is_alive(master)) {
            hits.write(Hit::deadly(target, Cause::Player));
        }
    }
}
