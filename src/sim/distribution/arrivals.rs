//! What comes and goes during play: loot, summoned mobs, and props that turn into others.

use std::f32::consts::PI;

use bevy::ecs::system::SystemParam;
use rand::prelude::*;

use super::{Spawner, Summoned};
use crate::content::defs::{Effect, Loot, LootTable};
use crate::dungeon::floor::Thing;
use crate::dungeon::loot;
use crate::sim::dungeon::CurrentFloor;
use crate::sim::effects::Cast;
use crate::sim::health::Health;
use crate::sim::items::Loose;
use crate::sim::movement::Motion;
use crate::sim::players::Player;
use crate::sim::prelude::*;
use crate::sim::run::Dice;
use crate::sim::tiles::{Mask, Reshaped, Terrain};

/// Once this many entities are awake, effects add no more.
const MAX_AWAKE: usize = 2000;
/// Summoned mobs arrive at least this far from every player, and if they can at most this far from their master.
const SUMMON_CLEARANCE: f32 = 3.5;
const SUMMON_REACH: f32 = 6.0;

/// One draw from a loot table that the rules give, outside any trigger.
#[derive(Message)]
pub(in crate::sim) struct Reward {
    pub table: Id<LootTable>,
    pub at: Vec2,
    pub room: RoomId,
}

/// Finds where thrown things come down.
#[derive(SystemParam)]
pub(in crate::sim) struct Landing<'w> {
    floor: Res<'w, CurrentFloor>,
    terrain: Res<'w, Terrain>,
}

impl Landing<'_> {
    /// Near `from + toss`, inside `room`, on ground that can be walked to.
    pub fn place(&self, room: RoomId, from: Vec2, toss: Vec2) -> Vec2 {
        let at = self.terrain.sweep(from, 0.3, toss, Mask::OBSTACLE);
        let is_sound = !self.terrain.is(Tile::at(at), Mask::AVOID) && self.terrain.room_at(Tile::at(at)) == Some(room);
        if is_sound { at } else { self.terrain.nearest_ground(self.floor.room(room).bounds(), at) }
    }
}

pub(super) fn clear_wreckage(
    props: Query<(Entity, &InRoom, &Health), (Without<Motion>, With<Awake>)>,
    mut spawner: Spawner,
    mut reshaped: MessageWriter<Reshaped>,
) {
    for (entity, room, _) in props.iter().filter(|(.., health)| health.is_dead()) {
        spawner.despawn(entity);
        reshaped.write(Reshaped(room.0));
    }
}

pub(super) fn transform(
    mut casts: MessageReader<Cast>,
    roster: Res<Roster>,
    (players, awake): (Query<(), With<Player>>, Query<(), With<Awake>>),
    mut spawner: Spawner,
    mut reshaped: MessageWriter<Reshaped>,
) {
    let mut replaced = Vec::new();
    for &Cast { effect, origin } in casts.read() {
        let Effect::Become(prop) = effect else { continue };
        if let Some(source) = roster.get(origin.source).filter(|&source| !players.contains(source)) {
            if replaced.contains(&source) {
                continue;
            }
            replaced.push(source);
            spawner.despawn(source);
        } else if awake.count() >= MAX_AWAKE {
            continue;
        }
        spawner.spawn(Kind::Prop(prop), Body::new(Tile::at(origin.at).centre()), origin.room);
        reshaped.write(Reshaped(origin.room));
    }
}

pub(super) fn summon(
    mut casts: MessageReader<Cast>,
    Landing { floor, terrain }: Landing,
    roster: Res<Roster>,
    awake: Query<(Option<&Summoned>, Option<&Health>), With<Awake>>,
    players: Query<&Body, With<Player>>,
    mut dice: ResMut<Dice>,
    mut spawner: Spawner,
) {
    for &Cast { effect, origin } in casts.read() {
        let Effect::Summon { mob, count, most } = effect else { continue };
        // What a death summons has no master to die with.
        let is_alive = |health: Option<&Health>| health.is_some_and(Health::is_alive);
        let master = origin.source.filter(|&id| {
            roster.get(id).and_then(|master| awake.get(master).ok()).is_some_and(|(_, health)| is_alive(health))
        });
        let serving = awake
            .iter()
            .filter(|&(summoned, health)| summoned.is_some_and(|by| Some(by.0) == master) && is_alive(health));
        let count = (count.0 as usize)
            .min((most.0 as usize).saturating_sub(serving.count()))
            .min(MAX_AWAKE.saturating_sub(awake.count()));

        let ground = floor.room(origin.room).bounds().grown(-1).tiles().filter(|&at| terrain.is_ground(at));
        let mut places: Vec<Vec2> = ground.map(Tile::centre).collect();
        places.shuffle(&mut dice.0);
        let crowds_a_player = |at: Vec2| players.iter().any(|player| player.at.distance(at) < SUMMON_CLEARANCE);
        places.sort_by_key(|&at| (crowds_a_player(at), at.distance(origin.at) > SUMMON_REACH));
        for at in places.into_iter().take(count) {
            let (_, mut entity) = spawner.spawn(Kind::Mob(mob), Body::new(at), origin.room);
            if let Some(master) = master {
                entity.insert(Summoned(master));
            }
        }
    }
}

pub(super) fn throw_loot(
    (mut casts, mut rewards): (MessageReader<Cast>, MessageReader<Reward>),
    (content, roster): (Res<Content>, Res<Roster>),
    landing: Landing,
    awake: Query<Has<Summoned>, With<Awake>>,
    mut dice: ResMut<Dice>,
    mut spawner: Spawner,
    mut reshaped: MessageWriter<Reshaped>,
) {
    // Each is a draw to make, and the direction that it is thrown in if it is for someone.
    let mut draws: Vec<_> = rewards.read().map(|&Reward { table, at, room }| (table, at, room, None)).collect();
    for &Cast { effect, origin } in casts.read() {
        if let Effect::Drop(table, count) = effect
            && !roster.get(origin.source).is_some_and(|source| awake.get(source) == Ok(true))
        {
            draws.extend(
                (0..count.roll(&mut dice.0))
                    .map(|_| (table, origin.at, origin.room, origin.target.map(|_| origin.aim))),
            );
        }
    }
    for (table, from, room, aim) in draws.into_iter().take(MAX_AWAKE.saturating_sub(awake.count())) {
        let is_new = |loot: &Loot| !matches!(loot, Loot::Weapon(weapon) if spawner.ledger.weapons.contains(weapon));
        let thing = loot::draw(&content, table, &mut dice.0, &is_new);
        let (fan, distance) = if aim.is_some() { (PI / 2.5, 1.1..1.7) } else { (PI, 0.2..1.1) };
        let toss =
            Vec2::from_angle(dice.random_range(-fan..fan)).rotate(aim.unwrap_or(Vec2::Y)) * dice.random_range(distance);
        let at = landing.place(room, from, toss);
        match thing {
            Some(Thing::Item(item)) => {
                _ = spawner.spawn(Kind::Item(item), Body::new(at), room).1.insert(Loose::thrown(from))
            }
            Some(Thing::Prop(prop)) => {
                spawner.spawn(Kind::Prop(prop), Body::new(Tile::at(at).centre()), room);
                reshaped.write(Reshaped(room));
            }
            Some(Thing::Player | Thing::Mob(_)) | None => {}
        }
    }
}
