//! Spawns the floor's props, turns those that have a facing, and reports their `After`, `Approach`, `Touch`, `Use` and `Offer` events.

use crate::content::defs::{On, PropDef, Trigger};
use crate::dungeon::floor::SpawnKind;
use crate::sim::distribution::Spawner;
use crate::sim::state::prelude::*;

/// After a `Touch` event, a prop reports no other touch for this long.
const TOUCH_COOLDOWN: Ticks = Ticks::from_secs(0.7);

/// Spawns the floor's props, and reports the events that their triggers wait for.
pub struct DecoratorsPlugin;

impl Plugin for DecoratorsPlugin {
    fn build(&self, app: &mut App) {
        app.register_component::<PropState>("prop_state");
        app.add_systems(BuildFloor, spawn_props.in_set(BuildSet::Props));
        app.add_systems(Tick, handle_effects(SimSet::Facings).in_set(SimSet::Facings));
        app.add_systems(Tick, (report_prop_events, report_use).chain().in_set(SimSet::PropEvents));
    }
}

fn spawn_props(floor: Res<CurrentFloor>, mut spawner: Spawner) {
    for spawn in &floor.spawns {
        if let SpawnKind::Prop(prop) = spawn.kind {
            spawner.spawn(Kind::Prop(prop), Body::new(spawn.tile.centre()), spawn.room);
        }
    }
}

fn report_prop_events(
    content: Res<Content>,
    terrain: Res<Terrain>,
    rooms: Res<Rooms>,
    grid: Res<ColliderGrid>,
    tiles: CurrentTiles,
    players: Query<(&SimId, &Body), With<Player>>,
    props: Query<(&SimId, &Kind, &Body, &InRoom, &mut PropState), With<Active>>,
    mut events: MessageWriter<GameEvent>,
) {
    for (&id, &kind, body, &InRoom(room), mut prop_state) in props {
        if !rooms.is_entered(room) {
            continue;
        }
        let Some(prop) = kind.prop(&content) else { continue };
        prop_state.age.0 += 1;
        if prop.has_facing() && prop_state.facing.is_none() {
            prop_state.facing = Some(tiles.default_facing(&terrain, body.tile()).vector());
        }
        let origin = Origin::of(id, kind, body, room);
        let can_be_touched = prop_state.touch_cooldown.count_down();
        for (index, Trigger { on, .. }) in prop.triggers.iter().enumerate() {
            let happened = match *on {
                On::After(time) => (prop_state.age == time.ticks().max(Ticks(1))).then_some(origin),
                On::Approach(radius) if !prop_state.has_used(index) => {
                    let near = players.iter().filter(|(_, player)| {
                        player.at.distance(body.at) <= radius.0 && terrain.sees(player.at, body.at)
                    });
                    let first = near.min_by_key(|(id, _)| **id);
                    if first.is_some() {
                        prop_state.used_triggers.push(index);
                    }
                    first.map(|(&target, player)| origin.towards(target, player))
                }
                On::Touch if can_be_touched => {
                    let toucher = toucher(&grid, prop, body.at);
                    if toucher.is_some() {
                        prop_state.touch_cooldown = TOUCH_COOLDOWN;
                    }
                    toucher.map(|toucher| origin.with_target(toucher))
                }
                _ => None,
            };
            // One event fires all triggers with the same `on`, so only the first of them reports the event.
            let is_first = || prop.triggers[..index].iter().all(|earlier| earlier.on != *on);
            if let Some(origin) = happened
                && is_first()
            {
                events.write(GameEvent::by(id, on.clone(), origin));
            }
        }
    }
}

/// Handles `Face`, and with an angle in radians `Turn`.
pub(super) fn turn(
    In((origin, angle)): EffectInput<Option<f32>>,
    sim_entities: Res<SimEntities>,
    mut props: Query<&mut PropState>,
) {
    if let Some(mut prop_state) = sim_entities.fetch_mut(origin.source, &mut props)
        && let Some(facing) = &mut prop_state.facing
    {
        *facing = angle.map_or(origin.aim, |angle| Vec2::from_angle(angle).rotate(*facing).normalize());
    }
}

/// A creature on foot that stands on the prop, or next to it if the prop blocks walkers.
fn toucher(grid: &ColliderGrid, prop: &PropDef, at: Vec2) -> Option<SimId> {
    let mut found = None;
    grid.visit(at, Vec2::splat(prop.width.0), |_, entry| {
        let reach = prop.width.0 / 2.0 + if prop.blocks_walkers() { entry.half + 0.05 } else { 0.0 };
        if found.is_none() && entry.collider.is_on_foot() && (entry.at - at).abs().max_element() <= reach {
            found = Some(entry.id);
        }
    });
    found
}

fn report_use(
    mut used: MessageReader<UsePressed>,
    content: Res<Content>,
    players: Query<(&SimId, &Body, &Wallet, &Health, &Modifiers, &Weapons, &Inventory)>,
    mut props: Query<(&SimId, &Kind, &Body, &InRoom, Option<&mut PropState>)>,
    mut events: MessageWriter<GameEvent>,
    mut payments: MessageWriter<Paid>,
    mut cues: MessageWriter<Cue>,
) {
    for &UsePressed { player, used_entity } in used.read() {
        let Some((&id, &kind, body, room, prop_state)) =
            used_entity.and_then(|used_entity| props.get_mut(used_entity).ok())
        else {
            continue;
        };
        let Ok((&target, user, wallet, health, modifiers, weapons, inventory)) = players.get(player) else { continue };
        let Some((index, Trigger { on, effects, .. })) = use_trigger(kind.triggers(&content), prop_state.as_deref())
        else {
            continue;
        };
        if let (&On::Offer(_, cost), Some(mut prop_state)) = (on, prop_state) {
            let cost = modifiers.discounted(cost);
            let build = Build { content: &content, weapons, inventory };
            if !wallet.covers(cost, health) || !build.can_trade(effects) {
                cues.write(Cue::Refused);
                continue;
            }
            prop_state.used_triggers.push(index);
            payments.write(Paid { player, cost });
        }
        events.write(GameEvent::by(id, on.clone(), Origin::of(id, kind, body, room.0).towards(target, user)));
    }
}
