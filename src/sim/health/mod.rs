//! Health, armour, poise, and the transitions from alive to dying to dead. The only writer of [`Poise`], and
//! of [`Health`] except for the extra hearts of the assists.

mod effects;
mod hits;
mod revival;

pub(super) use effects::{add_armour, heal, hurt, perish, raise_max};

use crate::content::defs::Cost;
use crate::sim::state::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Hit>().add_message::<Died>().add_message::<Damaged>();
    app.add_message::<Staggered>();
    app.register_component::<Health>("health").register_component::<Poise>("poise");
    let systems = (count_down, revival::revive, handle_effects(SimSet::Damage), pay, kill_orphans, hits::apply);
    app.add_systems(Tick, systems.chain().in_set(SimSet::Damage));
}

fn count_down(living: Query<&mut Health, With<Active>>, bosses: Query<&mut Poise>) {
    for mut poise in bosses {
        poise.stagger.count_down();
    }
    for mut health in living {
        health.invulnerable_for.count_down();
        if let Life::Dying { left, fell } = &mut health.life
            && left.count_down()
        {
            health.life = Life::Dead { fell: *fell };
        }
    }
}

fn pay(mut payments: MessageReader<Paid>, run: Res<Run>, mut payers: Query<&mut Health>) {
    for payment in payments.read() {
        if let (Cost::Health(points), Ok(mut health)) = (payment.cost, payers.get_mut(payment.player))
            && !run.config.invulnerable
        {
            health.points = health.points.saturating_sub(points.0).max(1);
        }
    }
}

/// A summoned mob, or a part, dies once its master has died or been despawned.
fn kill_orphans(
    sim_entities: Res<SimEntities>,
    summoned: Query<(Entity, &SimId, &Summoned, &Health), With<Active>>,
    masters: Query<&Health>,
    mut hits: MessageWriter<Hit>,
) {
    let is_alive = |master| sim_entities.fetch(master, &masters).is_some_and(Health::is_alive);
    for (target, _, &Summoned(master), health) in summoned.iter().sorted_by_id(|row| *row.1) {
        if health.is_alive() && master.is_some_and(|master| !is_alive(master)) {
            hits.write(Hit::deadly(target, Cause::Player));
        }
    }
}
