//! Turns a room's amounts of content into things on its spots, and fills the areas of a handmade room.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::content::defs::{
    AreaContent, EnemyCollection, ItemId, LevelDef, Loot, LootTable, MAX_WAVES, Spot, TotalKind,
};
use crate::content::{Content, Id};
use crate::dungeon::floor::{Room, RoomId, Spawn, Thing};
use crate::dungeon::loot;
use crate::grid::Tile;

pub(in crate::dungeon) fn populate(
    content: &Content,
    level: &LevelDef,
    (id, room): (RoomId, &Room),
    amounts: &[u32],
    rng: &mut ChaCha8Rng,
    spawns: &mut Vec<Spawn>,
) {
    let spawn = |thing, content: Option<&String>| Spawn {
        thing,
        tile: Tile::default(),
        room: id,
        content: content.cloned(),
        wave: 1,
    };
    let mut waiting: [Vec<Spawn>; Spot::ALL.len()] = Default::default();
    for ((name, supply), &amount) in level.contents.iter().zip(amounts).filter(|(_, amount)| **amount > 0) {
        let own = level.section(&room.purpose).and_then(|section| section.enemies.as_ref());
        let things = match &supply.of {
            TotalKind::Player => vec![Thing::Player; amount as usize],
            TotalKind::Enemies(groups) => group(content, *own.unwrap_or(groups).choose(rng), amount, rng),
            TotalKind::Bosses(groups) => group(content, *groups.choose(rng), amount, rng),
            &TotalKind::Loot(table) => draws(content, table, amount, rng),
        };
        waiting[supply.of.spot() as usize].extend(things.into_iter().map(|thing| spawn(thing, Some(name))));
    }

    let waves = (waiting[Spot::Enemy as usize].len() as u32).div_ceil(level.wave_size(room.size())).clamp(1, MAX_WAVES)
        as usize;
    for (kind, mut things) in Spot::ALL.into_iter().zip(waiting).filter(|(_, things)| !things.is_empty()) {
        let mut spots: Vec<_> = room.spots(content, kind).collect();
        spots.shuffle(rng);
        things.shuffle(rng);
        // Each wave goes on round the spots from where the last left off. A boss comes with the last wave.
        let count = things.len();
        spawns.extend(things.into_iter().zip(spots.into_iter().cycle()).enumerate().map(|(index, (thing, tile))| {
            let wave = match kind {
                Spot::Enemy => index * waves / count + 1,
                Spot::Boss => waves,
                _ => 1,
            };
            Spawn { tile, wave: wave as u8, ..thing }
        }));
    }

    for part in &room.parts {
        for area in &content[part.template].areas {
            let amount = area.quantity.range(content).roll(rng);
            let things = asked(content, level, &area.of, amount, rng);
            let tiles = area.tiles.sample(rng, things.len()).map(|&at| part.place(content, at));
            spawns.extend(things.into_iter().zip(tiles).map(|(thing, tile)| Spawn { tile, ..spawn(thing, None) }));
        }
    }
}

fn asked(content: &Content, level: &LevelDef, what: &AreaContent, amount: u32, rng: &mut ChaCha8Rng) -> Vec<Thing> {
    let thing = match *what {
        AreaContent::Group(ref name) => {
            return group(content, *level.groups.get(name).expect("loading checks the groups"), amount, rng);
        }
        AreaContent::Table(table) => return draws(content, table, amount, rng),
        AreaContent::Mob(mob) => Thing::Mob(mob),
        AreaContent::Pickup(pickup) => Thing::Item(ItemId::Pickup(pickup)),
        AreaContent::Weapon(weapon) => Thing::Item(ItemId::Weapon(weapon)),
        AreaContent::Prop(prop) => Thing::Prop(prop),
    };
    vec![thing; amount as usize]
}

fn group(content: &Content, collection: Id<EnemyCollection>, amount: u32, rng: &mut ChaCha8Rng) -> Vec<Thing> {
    content[collection].draw(amount, rng).into_iter().map(Thing::Mob).collect()
}

/// Totals are exact, so here no draw may come up empty.
fn draws(content: &Content, table: Id<LootTable>, amount: u32, rng: &mut ChaCha8Rng) -> Vec<Thing> {
    let gives = |loot: &Loot| match *loot {
        Loot::Table(inner) => content[inner].can_give(content),
        other => other != Loot::Nothing,
    };
    (0..amount).filter_map(|_| loot::draw(content, table, rng, &gives)).collect()
}
