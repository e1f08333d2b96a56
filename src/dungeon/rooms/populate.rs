//! Creates a room's spawns: its amounts of the level's totals, on the tiles that its templates mark for them (spots),
//! and the spawns that a handmade template brings itself (areas).

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::content::defs::{
    AreaContent, EnemyCollection, ItemId, LevelDef, Loot, LootTable, MAX_WAVES, Spot, TotalKind,
};
use crate::content::{Content, Id};
use crate::dungeon::floor::{Room, RoomId, Spawn, SpawnKind};
use crate::dungeon::loot;
use crate::grid::Tile;

/// Adds the room's spawns to `spawns`. `amounts` has a number for each entry in the level's `contents`. `boss`
/// is the collection of the first total of bosses, if it has been drawn already.
pub(in crate::dungeon) fn populate(
    content: &Content,
    level: &LevelDef,
    id: RoomId,
    room: &Room,
    amounts: &[u32],
    boss: Option<Id<EnemyCollection>>,
    rng: &mut ChaCha8Rng,
    spawns: &mut Vec<Spawn>,
) {
    let unplaced = draw_contents(content, level, id, room, amounts, boss, rng);
    let enemy_count = unplaced[Spot::Enemy as usize].len() as u32;
    let wave_count = enemy_count.div_ceil(level.wave_size(room.size())).clamp(1, MAX_WAVES) as usize;
    for (kind, unplaced) in Spot::ALL.into_iter().zip(unplaced) {
        if !unplaced.is_empty() {
            spawns.extend(place_on_spots(content, room, kind, unplaced, wave_count, rng));
        }
    }
    fill_areas(content, level, id, room, rng, spawns);
}

/// Draws the room's mobs and loot, grouped by the kind of spot that they need. Their tiles and waves are not set yet.
fn draw_contents(
    content: &Content,
    level: &LevelDef,
    id: RoomId,
    room: &Room,
    amounts: &[u32],
    mut boss: Option<Id<EnemyCollection>>,
    rng: &mut ChaCha8Rng,
) -> [Vec<Spawn>; Spot::ALL.len()] {
    let mut by_spot: [Vec<Spawn>; Spot::ALL.len()] = Default::default();
    let section_enemies = level.section(&room.purpose).and_then(|section| section.enemies.as_ref());
    for ((name, total), &amount) in level.contents.iter().zip(amounts).filter(|(_, amount)| **amount > 0) {
        let kinds = match &total.of {
            TotalKind::Player => vec![SpawnKind::Player; amount as usize],
            TotalKind::Enemies(collections) => {
                draw_mobs(content, *section_enemies.unwrap_or(collections).choose(rng), amount, rng)
            }
            TotalKind::Bosses(collections) => {
                draw_mobs(content, boss.take().unwrap_or_else(|| *collections.choose(rng)), amount, rng)
            }
            &TotalKind::Loot(table) => draw_loot(content, table, amount, rng),
        };
        let spawn = |kind| Spawn { kind, tile: Tile::default(), room: id, contents_entry: Some(name.clone()), wave: 1 };
        by_spot[total.of.spot() as usize].extend(kinds.into_iter().map(spawn));
    }
    by_spot
}

/// Gives each spawn a wave and a random spot of this `kind`. Spots are reused, in later waves, once all are taken.
/// Enemies are split evenly among the waves, and a boss comes with the last wave.
fn place_on_spots(
    content: &Content,
    room: &Room,
    kind: Spot,
    mut spawns: Vec<Spawn>,
    wave_count: usize,
    rng: &mut ChaCha8Rng,
) -> Vec<Spawn> {
    let mut spots: Vec<_> = room.spots(content, kind).collect();
    spots.shuffle(rng);
    spawns.shuffle(rng);
    let count = spawns.len();
    let placed = spawns.into_iter().zip(spots.into_iter().cycle()).enumerate().map(|(index, (spawn, tile))| {
        let wave = match kind {
            Spot::Enemy => index * wave_count / count + 1,
            Spot::Boss => wave_count,
            _ => 1,
        };
        Spawn { tile, wave: wave as u8, ..spawn }
    });
    placed.collect()
}

/// Adds the spawns of the areas that are painted in a handmade room's template.
fn fill_areas(
    content: &Content,
    level: &LevelDef,
    id: RoomId,
    room: &Room,
    rng: &mut ChaCha8Rng,
    spawns: &mut Vec<Spawn>,
) {
    for part in &room.parts {
        for area in &content[part.template].areas {
            let amount = area.quantity.range(content).roll(rng);
            let kinds = draw_for_area(content, level, &area.of, amount, rng);
            let tiles = area.tiles.sample(rng, kinds.len()).map(|&at| part.floor_tile(content, at));
            for (kind, tile) in kinds.into_iter().zip(tiles) {
                spawns.push(Spawn::new(kind, tile, id));
            }
        }
    }
}

fn draw_for_area(
    content: &Content,
    level: &LevelDef,
    area_content: &AreaContent,
    amount: u32,
    rng: &mut ChaCha8Rng,
) -> Vec<SpawnKind> {
    let kind = match *area_content {
        AreaContent::Group(ref name) => {
            return draw_mobs(content, *level.groups.get(name).expect("loading checks the groups"), amount, rng);
        }
        AreaContent::Table(table) => return draw_loot(content, table, amount, rng),
        AreaContent::Mob(mob) => SpawnKind::Mob(mob),
        AreaContent::Pickup(pickup) => SpawnKind::Item(ItemId::Pickup(pickup)),
        AreaContent::Weapon(weapon) => SpawnKind::Item(ItemId::Weapon(weapon)),
        AreaContent::Prop(prop) => SpawnKind::Prop(prop),
    };
    vec![kind; amount as usize]
}

fn draw_mobs(content: &Content, collection: Id<EnemyCollection>, amount: u32, rng: &mut ChaCha8Rng) -> Vec<SpawnKind> {
    content[collection].draw(amount, rng).into_iter().map(SpawnKind::Mob).collect()
}

/// Skips the table's `Nothing` entries, because a level's totals must be met exactly.
fn draw_loot(content: &Content, table: Id<LootTable>, amount: u32, rng: &mut ChaCha8Rng) -> Vec<SpawnKind> {
    let gives_something = |loot: &Loot| match *loot {
        Loot::Table(inner) => content[inner].can_give(content),
        other => other != Loot::Nothing,
    };
    (0..amount).filter_map(|_| loot::draw(content, table, rng, &|loot| gives_something(loot).into())).collect()
}
