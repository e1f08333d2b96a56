//! The effects that heal, deal damage and give armour.

use bevy::ecs::system::SystemParam;

use crate::content::defs::Stat;
use crate::sim::state::prelude::*;

#[derive(SystemParam)]
pub(in crate::sim) struct Healer<'w, 's> {
    content: Res<'w, Content>,
    sim_entities: Res<'w, SimEntities>,
    living: Query<'w, 's, (&'static Kind, &'static mut Health)>,
    cues: MessageWriter<'w, Cue>,
}

impl Healer<'_, '_> {
    /// Applies `change` to the target, if it is alive, and then heals the target by `points`.
    fn apply(&mut self, origin: Origin, points: u32, change: impl FnOnce(&mut Health)) {
        self.cues.write(Cue::Boosted { at: origin.at });
        let target = self.sim_entities.fetch_mut(origin.target, &mut self.living);
        let Some((&kind, mut health)) = target.filter(|(_, health)| health.is_alive()) else { return };
        change(&mut health);
        health.points = (health.points + points).min(health.max_points(&self.content, kind)).max(health.points);
    }
}

pub(in crate::sim) fn heal(In((origin, points)): EffectInput<u32>, mut healer: Healer) {
    healer.apply(origin, points, |_| {});
}

pub(in crate::sim) fn raise_max(In((origin, points)): EffectInput<u32>, mut healer: Healer) {
    healer.apply(origin, points, |health| health.extra_max = (health.extra_max + points).min(MAX_EXTRA_HEALTH));
}

pub(in crate::sim) fn add_armour(In((origin, points)): EffectInput<u32>, mut healer: Healer) {
    healer.apply(origin, 0, |health| health.armour = (health.armour + points).min(MAX_ARMOUR));
}

pub(in crate::sim) fn hurt(
    In((origin, damage)): EffectInput<f32>,
    sim_entities: Res<SimEntities>,
    owners: Query<&Modifiers>,
    mut hits: MessageWriter<Hit>,
) {
    let Some(target) = sim_entities.get(origin.target) else { return };
    let owner = sim_entities.fetch(origin.owner, &owners);
    hits.write(Hit::new(target, damage * owner.map_or(1.0, |modifiers| modifiers.factor(Stat::Damage)), origin.cause));
}

pub(in crate::sim) fn perish(
    In((origin, ())): EffectInput<()>,
    mut commands: Commands,
    sim_entities: Res<SimEntities>,
    unbreakable: Query<&Kind, Without<Health>>,
    mut hits: MessageWriter<Hit>,
    mut prop_changes: MessageWriter<PropsChanged>,
) {
    let Some(source) = sim_entities.get(origin.source) else { return };
    if let Ok(Kind::Prop(_)) = unbreakable.get(source) {
        commands.entity(source).try_despawn();
        prop_changes.write(PropsChanged(origin.room));
    } else {
        hits.write(Hit::deadly(source, origin.cause));
    }
}
