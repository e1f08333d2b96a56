//! Props: puts them on the floor, and fires the triggers that nothing else does.

use super::collision::{Collider, Crowd};
use super::distribution::{Spawner, Waves};
use super::dungeon::CurrentFloor;
use super::effects::{Cast, EffectQueue, Origin};
use super::health::{Died, Health};
use super::players::{Player, Used};
use super::prelude::*;
use super::rooms::{Cleared, Rooms};
use super::tiles::Terrain;
use crate::content::defs::{Designation, Effect, On, PropDef};
use crate::dungeon::Floor;
use crate::dungeon::floor::{Spawn, Thing};

/// After a touch, a prop feels no other for this long.
const NUMB_TIME: Ticks = Ticks::from_secs(0.7);

/// Installs the floor's props, and has them answer to what happens around them.
pub struct DecoratorsPlugin;

impl Plugin for DecoratorsPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(BuildFloor, install.in_set(BuildSet::Decorators));
        app.add_systems(Tick, (keep_watch, answer_use).chain().in_set(SimSet::Decorators));
        app.add_systems(Tick, (answer_signals, answer_boss_deaths, answer_clearing).chain().in_set(SimSet::Answers));
    }
}

/// What a prop remembers, if it has triggers that wait for someone to come or for time to pass.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Watch {
    /// The positions of those that happen only once, and have.
    spent: Vec<usize>,
    /// Since it appeared, or its room was entered.
    pub age: Ticks,
    numb: Ticks,
}

impl Watch {
    pub(super) fn is_kept_by(prop: &PropDef) -> bool {
        prop.triggers.iter().any(|trigger| matches!(trigger.on, On::Approach(_) | On::Touch | On::After(_)))
    }

    pub fn has_spent(&self, trigger: usize) -> bool {
        self.spent.contains(&trigger)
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

fn keep_watch(
    (content, terrain, rooms, crowd): (Res<Content>, Res<Terrain>, Res<Rooms>, Res<Crowd>),
    players: Query<(&SimId, &Body), With<Player>>,
    mut props: Query<(&SimId, &Kind, &Body, &InRoom, &mut Watch), With<Awake>>,
    mut effects: ResMut<EffectQueue>,
) {
    for (&id, &kind, body, &InRoom(room), mut watch) in props.iter_mut().sort::<&SimId>() {
        let Some(prop) = kind.prop(&content).filter(|_| rooms.is_entered(room)) else { continue };
        watch.age.0 += 1;
        let (origin, can_feel) = (Origin::of(id, kind, body, room), watch.numb.count_down());
        for (index, trigger) in prop.triggers.iter().enumerate() {
            match trigger.on {
                On::After(time) if watch.age == time.ticks().max(Ticks(1)) => effects.push(&trigger.effects, origin),
                On::Approach(radius) if !watch.has_spent(index) => {
                    let near = players.iter().filter(|(_, player)| {
                        player.at.distance(body.at) <= radius.0 && terrain.sees(player.at, body.at)
                    });
                    if let Some((&target, player)) = near.min_by_key(|(id, _)| **id) {
                        watch.spent.push(index);
                        effects.push(&trigger.effects, origin.towards(target, player));
                    }
                }
                On::Touch if can_feel => {
                    if let Some(toucher) = toucher(&crowd, prop, body.at) {
                        watch.numb = NUMB_TIME;
                        effects.push(&trigger.effects, Origin { target: Some(toucher), ..origin });
                    }
                }
                _ => {}
            }
        }
    }
}

/// Someone on foot who stands on the prop or, if it blocks the way, against it.
fn toucher(crowd: &Crowd, prop: &PropDef, at: Vec2) -> Option<SimId> {
    let mut found = None;
    crowd.visit(at, Vec2::splat(prop.width.0), |_, member| {
        let reach = prop.width.0 / 2.0 + if prop.blocks_walkers() { member.half + 0.05 } else { 0.0 };
        let is_on_foot = matches!(member.collider, Collider::Creature { flies: false, rolling: false, .. });
        found = found.or((is_on_foot && (member.at - at).abs().max_element() <= reach).then_some(member.id));
    });
    found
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

type Things<'w, 's> =
    Query<'w, 's, (&'static SimId, &'static Kind, &'static Body, &'static InRoom, Option<&'static Health>)>;

/// Sets off `event` in everything that it `reaches`, asleep or awake.
fn announce(
    content: &Content,
    things: &Things,
    effects: &mut EffectQueue,
    event: &On,
    reaches: impl Fn(&Origin) -> bool,
) {
    let listeners =
        things.iter().filter(|(_, kind, ..)| kind.triggers(content).iter().any(|trigger| trigger.on == *event));
    let mut listeners: Vec<_> =
        listeners.map(|(&id, &kind, body, room, _)| (kind, Origin::of(id, kind, body, room.0))).collect();
    listeners.sort_unstable_by_key(|(_, origin)| origin.source);
    for (kind, origin) in listeners.into_iter().filter(|(_, origin)| reaches(origin)) {
        effects.trigger(kind.triggers(content), event, origin);
    }
}

fn answer_signals(
    mut casts: MessageReader<Cast>,
    content: Res<Content>,
    things: Things,
    mut effects: ResMut<EffectQueue>,
) {
    for &Cast { effect, origin: from } in casts.read() {
        if let Effect::Signal(radius) = effect {
            let reaches =
                |to: &Origin| to.room == from.room && to.source != from.source && to.at.distance(from.at) <= radius.0;
            announce(&content, &things, &mut effects, &On::Signal, reaches);
        }
    }
}

fn answer_clearing(
    mut cleared: MessageReader<Cleared>,
    content: Res<Content>,
    things: Things,
    mut effects: ResMut<EffectQueue>,
) {
    for &Cleared(room) in cleared.read() {
        announce(&content, &things, &mut effects, &On::RoomClear, |to| to.room == room);
    }
}

fn answer_boss_deaths(
    mut deaths: MessageReader<Died>,
    (content, floor, waves): (Res<Content>, Res<CurrentFloor>, Res<Waves>),
    things: Things,
    mut effects: ResMut<EffectQueue>,
) {
    let counts = |kind: Kind, room: RoomId| kind.is_boss(&content) && bars_the_stairs(&floor, room);
    if deaths.read().filter(|death| counts(death.kind, death.room)).count() > 0
        && !things
            .iter()
            .any(|(_, &kind, _, room, health)| counts(kind, room.0) && health.is_some_and(Health::is_alive))
        && !bosses(&content, &floor).any(|spawn| waves.is_to_come(spawn))
    {
        announce(&content, &things, &mut effects, &On::BossesDead, |_| true);
    }
}
