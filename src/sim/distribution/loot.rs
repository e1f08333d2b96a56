//! Loot that is thrown out or laid out during play. The run offers no relic twice, and no weapon or scroll while there
//! are others.

use std::collections::BTreeSet;
use std::f32::consts::PI;

use bevy::ecs::system::SystemParam;
use rand::prelude::*;

use super::{MAX_ACTIVE, Spawner, abreast};
use crate::content::defs::{Effect, ItemId, LevelDef, Loot, LootTable, On, effects_on};
use crate::dungeon::floor::Thing;
use crate::dungeon::loot;
use crate::grid::flood;
use crate::sim::state::prelude::*;

/// Between the items of a choice, and from them to a prop that falls with them, in tiles.
const SPACING: f32 = 2.0;

/// So many tiles are tried for a prop that blocks the way for good, before it is left out.
const BARRIER_TRIES: usize = 25;

/// Finds where thrown things come down.
#[derive(SystemParam)]
pub(in crate::sim) struct Placement<'w> {
    pub(super) floor: Res<'w, CurrentFloor>,
    pub(super) terrain: Res<'w, Terrain>,
}

impl Placement<'_> {
    /// Near `from + toss`, inside `room`, on ground that can be walked to.
    pub fn place(&self, room: RoomId, from: Vec2, toss: Vec2) -> Vec2 {
        let at = self.terrain.sweep(from, 0.3, toss, Mask::OBSTACLE);
        let is_sound = !self.terrain.is(Tile::at(at), Mask::AVOID) && self.terrain.room_at(Tile::at(at)) == Some(room);
        if is_sound { at } else { self.terrain.nearest_ground(self.floor.room(room).bounds(), at) }
    }

    /// The place nearest to `wanted` where a prop that blocks the way for good leaves `room` joined up, given the
    /// others that are `new` on this tick. It joins those.
    pub(super) fn for_barrier(&self, room: RoomId, wanted: Vec2, new: &mut Vec<Tile>) -> Option<Vec2> {
        let room = self.floor.room(room);
        let inside = room.bounds().grown(-1);
        let keeps_the_way_open = |at: Tile| {
            let is_open = |tile: Tile| tile != at && self.terrain.is_ground(tile) && !new.contains(&tile);
            let around: Vec<_> = at.neighbours().into_iter().filter(|&tile| is_open(tile)).collect();
            let reached = flood(inside, around.first().copied(), is_open);
            let is_by_a_door = room.doors.iter().any(|door| door.tiles().gap(at.centre()) < 1.0);
            !is_by_a_door && around.iter().all(|&tile| reached.reaches(tile))
        };
        let is_free = |at: &Tile| (*at == Tile::at(wanted) || self.terrain.is_ground(*at)) && !new.contains(at);
        let mut places: Vec<_> = inside.tiles().filter(is_free).collect();
        places.sort_by(|a, b| a.centre().distance_squared(wanted).total_cmp(&b.centre().distance_squared(wanted)));
        let found = places.into_iter().take(BARRIER_TRIES).find(|&at| keeps_the_way_open(at))?;
        Some(new.push_mut(found).centre())
    }

    /// The middle of the free tile nearest to `wanted` that is well away from those `taken`, which it joins.
    fn apart(&self, room: RoomId, wanted: Vec2, taken: &mut Vec<Vec2>) -> Vec2 {
        let ground = self.floor.room(room).bounds().grown(-1).tiles().filter(|&at| self.terrain.is_ground(at));
        let free = ground.map(Tile::centre).filter(|at| taken.iter().all(|other| other.distance(*at) >= SPACING));
        let nearest = free.min_by(|a, b| a.distance_squared(wanted).total_cmp(&b.distance_squared(wanted)));
        *taken.push_mut(nearest.unwrap_or_else(|| self.place(room, wanted, Vec2::ZERO)))
    }
}

impl SpawnLog {
    pub(super) fn draw(&self, content: &Content, table: Id<LootTable>, rng: &mut SimRng) -> Option<Thing> {
        let is_new = |loot: &Loot| loot.item().is_none_or(|item| !self.offered.contains(&item));
        let is_stale =
            |thing: &Thing| matches!(thing, Thing::Item(item @ ItemId::Relic(_)) if self.offered.contains(item));
        match loot::draw(content, table, &mut rng.0, &is_new)? {
            thing if is_stale(&thing) => {
                loot::draw(content, content.rules().consolation, &mut rng.0, &is_new).filter(|thing| !is_stale(thing))
            }
            thing => Some(thing),
        }
    }

    /// `item`, or if the run has offered it, a draw from the first table that it joins.
    pub(super) fn freshen(&self, content: &Content, item: ItemId, rng: &mut SimRng) -> Option<Thing> {
        match (item.label(content).joins.iter().next(), item) {
            _ if !self.offered.contains(&item) => Some(Thing::Item(item)),
            (Some((&table, _)), _) => self.draw(content, table, rng),
            (None, ItemId::Relic(_)) => self.draw(content, content.rules().consolation, rng),
            (None, _) => Some(Thing::Item(item)),
        }
    }
}

/// A level's difficulty allows for what players have found above it, so one that is played alone makes up for that.
pub(super) fn give_head_start(
    content: Res<Content>,
    run: Res<Run>,
    mut spawn_log: ResMut<SpawnLog>,
    mut rng: ResMut<SimRng>,
    mut effects: ResMut<EffectQueue>,
    mut players: Query<(&SimId, &Kind, &Body, &InRoom, &mut Inventory)>,
) {
    let ((table, each), depth) = (content.rules().head_start, content[run.level()].depth);
    let above: BTreeSet<_> =
        content.all::<LevelDef>().map(|(_, level)| level.depth).filter(|&other| other < depth).collect();
    for (&id, &kind, body, room, mut inventory) in players.iter_mut().sort::<&SimId>().filter(|_| run.ticks.is_zero()) {
        for _ in inventory.relics.len()..above.len() * each.0 as usize {
            let Some(Thing::Item(item @ ItemId::Relic(relic))) = spawn_log.draw(&content, table, &mut rng) else {
                continue;
            };
            spawn_log.offered.insert(item);
            inventory.relics.push(relic);
            let origin = Origin::of(id, kind, body, room.0).upon(id);
            effects_on(&content[relic].triggers, |on| *on == On::Take)
                .for_each(|&effect| effects.push(&[effect], origin));
        }
    }
}

struct LootDraw {
    table: Id<LootTable>,
    from: Vec2,
    room: RoomId,
    toss: Toss,
}

#[derive(Clone, Copy)]
enum Toss {
    Around,
    Towards(Vec2),
    /// To this many tiles to the right of the room's middle, as one of a choice.
    Laid(f32),
}

pub(super) fn throw(
    mut active_effects: MessageReader<ActiveEffect>,
    mut rewards: MessageReader<Reward>,
    content: Res<Content>,
    sim_entities: Res<SimEntities>,
    placement: Placement,
    awake: Query<Has<Summoned>, With<Active>>,
    mut rng: ResMut<SimRng>,
    mut spawner: Spawner,
    mut room_changes: MessageWriter<RoomChanged>,
) {
    // Each player has a draw of their own, and a choice has one more item to choose from.
    let players = spawner.player_count() as u32;
    let rewards = rewards.read().flat_map(|reward| std::iter::repeat_n(reward, players as usize));
    let mut draws: Vec<_> =
        rewards.map(|&Reward { table, at, room }| LootDraw { table, from: at, room, toss: Toss::Around }).collect();
    for &ActiveEffect { effect, origin } in active_effects.read() {
        let draw = |table, toss| LootDraw { table, from: origin.at, room: origin.room, toss };
        let is_summoned = || sim_entities.get(origin.owner).is_some_and(|owner| awake.get(owner) == Ok(true));
        match effect {
            Effect::Drop(table, count) if !is_summoned() => {
                let toss = if origin.target.is_some() { Toss::Towards(origin.aim) } else { Toss::Around };
                let is_shared = origin.cause != Cause::Player;
                draws.extend(
                    (0..count.roll(&mut rng.0) * if is_shared { players } else { 1 }).map(|_| draw(table, toss)),
                );
            }
            Effect::Choice(table, count) if !is_summoned() => {
                let count = (count.0 + players - 1) as usize;
                let across = (0..count).map(|place| abreast(Vec2::ZERO, place, count, SPACING).x);
                draws.extend(across.map(|across| draw(table, Toss::Laid(across))));
            }
            _ => {}
        }
    }
    let (mut taken, mut barriers) = (Vec::new(), Vec::new());
    for LootDraw { table, from, room, toss } in draws.into_iter().take(MAX_ACTIVE.saturating_sub(awake.count())) {
        let Some(thing) = spawner.spawn_log.draw(&content, table, &mut rng) else { continue };
        let mut throw = |aim: Vec2, fan: f32, distance| {
            let way = Vec2::from_angle(rng.random_range(-fan..fan)).rotate(aim);
            (placement.place(room, from, way * rng.random_range::<f32, _>(distance)), Availability::Free)
        };
        let (at, terms) = match toss {
            Toss::Around => throw(Vec2::Y, PI, 0.2..1.1),
            Toss::Towards(aim) => throw(aim, PI / 2.5, 1.1..1.7),
            Toss::Laid(across) => (
                placement.apart(room, placement.floor.room(room).bounds().centre() + Vec2::X * across, &mut taken),
                Availability::Choice,
            ),
        };
        match thing {
            Thing::Item(item) => {
                _ = spawner.spawn(Kind::Item(item), Body::new(at), room).1.insert(GroundItem::thrown(from).on(terms))
            }
            Thing::Prop(prop) => {
                let at = placement.apart(room, at, &mut taken);
                let at = if content[prop].is_a_barrier() {
                    placement.for_barrier(room, at, &mut barriers)
                } else {
                    Some(at)
                };
                let Some(at) = at else { continue };
                spawner.spawn(Kind::Prop(prop), Body::new(at), room);
                room_changes.write(RoomChanged(room));
            }
            Thing::Player | Thing::Mob(_) => {}
        }
    }
}
