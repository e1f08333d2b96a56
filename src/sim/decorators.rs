//! Props: puts them on the floor, and fires the triggers that players and bosses set off.

use super::distribution::{Spawner, Waves};
use super::dungeon::CurrentFloor;
use super::effects::{EffectQueue, Origin};
use super::health::{Died, Health};
use super::players::{Player, Used};
use super::prelude::*;
use super::tiles::Terrain;
use crate::content::defs::{Designation, On};
use crate::dungeon::Floor;
use crate::dungeon::floor::{Spawn, Thing};

/// Installs the floor's props, and has them answer to what happens around them.
pub struct DecoratorsPlugin;

impl Plugin for DecoratorsPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(BuildFloor, install.in_set(BuildSet::Decorators));
        app.add_systems(Tick, (answer_approach, answer_use).chain().in_set(SimSet::Decorators));
        app.add_systems(Tick, answer_boss_deaths.after(SimSet::Damage).before(SimSet::Walls));
    }
}

/// The positions of a prop's triggers that happen only once, and have.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Spent(Vec<usize>);

impl Spent {
    pub fn contains(&self, trigger: usize) -> bool {
        self.0.contains(&trigger)
    }
}

/// The boss of an arena is a mini-boss, which the stairs do not wait for.
fn bars_the_stairs(floor: &Floor, room: RoomId) -> bool {
    floor.room(room).designation != Designation::Arena
}

fn bosses<'a>(content: &'a Content, floor: &'a Floor) -> impl Iterator<Item = &'a Spawn> {
    let is_boss = |spawn: &&Spawn| matches!(spawn.thing, Thing::Mob(mob) if content[mob].is_boss());
    floor.spawns.iter().filter(is_boss).filter(|spawn| bars_the_stairs(floor, spawn.room))
}

fn install(floor: Res<CurrentFloor>, content: Res<Content>, mut spawner: Spawner, mut effects: ResMut<EffectQueue>) {
    let has_boss = bosses(&content, &floor).next().is_some();
    for spawn in &floor.spawns {
        let Thing::Prop(prop) = spawn.thing else { continue };
        let (kind, body) = (Kind::Prop(prop), Body::new(spawn.tile.centre()));
        let (id, _) = spawner.spawn(kind, body, spawn.room);
        if !has_boss {
            effects.trigger(&content[prop].triggers, &On::BossesDead, Origin::of(id, kind, &body, spawn.room));
        }
    }
}

fn answer_approach(
    content: Res<Content>,
    terrain: Res<Terrain>,
    players: Query<(&SimId, &Body), With<Player>>,
    mut props: Query<(&SimId, &Kind, &Body, &InRoom, &mut Spent), With<Awake>>,
    mut effects: ResMut<EffectQueue>,
) {
    for (&id, &kind, body, room, mut spent) in props.iter_mut().sort::<&SimId>() {
        for (index, trigger) in kind.triggers(&content).iter().enumerate() {
            let (On::Approach(radius), false) = (&trigger.on, spent.contains(index)) else { continue };
            let near = players
                .iter()
                .filter(|(_, player)| player.at.distance(body.at) <= radius.0 && terrain.sees(player.at, body.at));
            if let Some((&target, player)) = near.min_by_key(|(id, _)| **id) {
                spent.0.push(index);
                effects.push(&trigger.effects, Origin::of(id, kind, body, room.0).towards(target, player));
            }
        }
    }
}

fn answer_use(
    mut used: MessageReader<Used>,
    content: Res<Content>,
    things: Query<(&SimId, &Kind, &Body, &InRoom)>,
    mut effects: ResMut<EffectQueue>,
) {
    for Used { player, thing } in used.read() {
        let Some(Ok([(&target, _, player, _), (&id, &kind, body, room)])) =
            thing.map(|thing| things.get_many([*player, thing]))
        else {
            continue;
        };
        for trigger in kind.triggers(&content).iter().filter(|trigger| matches!(trigger.on, On::Use(_))) {
            effects.push(&trigger.effects, Origin::of(id, kind, body, room.0).towards(target, player));
        }
    }
}

/// This reaches props in sleeping rooms too, such as the stairs.
fn answer_boss_deaths(
    mut deaths: MessageReader<Died>,
    (content, floor, waves): (Res<Content>, Res<CurrentFloor>, Res<Waves>),
    things: Query<(&SimId, &Kind, &Body, &InRoom, Option<&Health>)>,
    mut effects: ResMut<EffectQueue>,
) {
    let counts = |kind: Kind, room: RoomId| kind.is_boss(&content) && bars_the_stairs(&floor, room);
    if deaths.read().filter(|death| counts(death.kind, death.room)).count() > 0
        && !things
            .iter()
            .any(|(_, &kind, _, room, health)| counts(kind, room.0) && health.is_some_and(Health::is_alive))
        && !bosses(&content, &floor).any(|spawn| waves.is_to_come(spawn))
    {
        for (&id, &kind, body, room, _) in things.iter().sort::<&SimId>() {
            effects.trigger(kind.triggers(&content), &On::BossesDead, Origin::of(id, kind, body, room.0));
        }
    }
}
