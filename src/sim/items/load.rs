//! The `Lift` and `Throw` effects: the loose props that a player carries.

use crate::content::defs::ShotDef;
use crate::sim::state::prelude::*;

/// A load is thrown at least this many tiles, so that a keg does not land at the thrower's feet.
const MIN_THROW_DISTANCE: f32 = 3.5;

pub(in crate::sim) fn lift(
    In((origin, (radius, most))): EffectInput<(f32, u32)>,
    mut commands: Commands,
    content: Res<Content>,
    sim_entities: Res<SimEntities>,
    terrain: Res<Terrain>,
    props: Query<(Entity, &SimId, &Kind, &Body, &Health), (With<Active>, Without<Flung>, Without<Mover>)>,
    mut players: Query<&mut Inventory>,
    mut prop_changes: MessageWriter<PropsChanged>,
    mut cues: MessageWriter<Cue>,
) {
    let Some((who, mut inventory)) = origin.target.zip(sim_entities.fetch_mut(origin.target, &mut players)) else {
        return;
    };
    let in_reach = props.iter().filter_map(|(entity, &id, &kind, body, health)| {
        let Kind::Prop(prop) = kind else { return None };
        let distance = body.at.distance(origin.at);
        let can_be_lifted = content[prop].loose_mass().is_some() && !content[prop].holds_doors && health.is_alive();
        (can_be_lifted && distance <= radius && terrain.sees(origin.at, body.at)).then_some((
            distance.to_bits(),
            id,
            entity,
            prop,
        ))
    });
    if inventory.load.len() < most as usize
        && let Some((.., entity, prop)) = in_reach.min()
    {
        inventory.load.push(prop);
        commands.entity(entity).try_despawn();
        prop_changes.write(PropsChanged(origin.room));
        cues.write(Cue::Equipped { who });
    }
}

pub(in crate::sim) fn throw(
    In((origin, shot)): EffectInput<Id<ShotDef>>,
    content: Res<Content>,
    sim_entities: Res<SimEntities>,
    mut players: Query<&mut Inventory>,
    mut shots: ResMut<Shots>,
) {
    let inventory = sim_entities.fetch_mut(origin.target, &mut players);
    let Some(prop) = inventory.and_then(|mut inventory| inventory.load.pop()) else { return };
    let distance = origin.aim_distance.max(MIN_THROW_DISTANCE);
    shots.add([Shot::of_thrown_prop(&content, shot, prop, &origin, origin.at, origin.aim, distance)]);
}
