//! Turns a room's amounts of content into things on its spots.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::content::Content;
use crate::content::defs::{LevelDef, Loot, Stock};
use crate::dungeon::floor::{Room, RoomId, Spawn, Thing};
use crate::dungeon::loot;

pub(super) fn populate(
    content: &Content,
    level: &LevelDef,
    id: RoomId,
    room: &Room,
    amounts: &[u32],
    rng: &mut ChaCha8Rng,
) -> Vec<Spawn> {
    let template = &content[room.template];
    let mut spots = template.spots.clone();
    spots.shuffle(rng);
    let mut spawns = Vec::new();
    for ((name, supply), &amount) in level.contents.iter().zip(amounts).filter(|(_, amount)| **amount > 0) {
        let things: Vec<Thing> = match &supply.of {
            Stock::Player => vec![Thing::Player; amount as usize],
            Stock::Enemies(groups) | Stock::Bosses(groups) => {
                content[*groups.choose(rng)].draw(amount, rng).into_iter().map(Thing::Mob).collect()
            }
            &Stock::Loot(table) => {
                (0..amount).filter_map(|_| loot::draw(content, table, rng, &|loot| *loot != Loot::Nothing)).collect()
            }
        };
        for thing in things {
            let free =
                spots.iter().position(|&(_, spot)| spot == supply.of.spot()).expect("the template has spots enough");
            let tile = room.place(template, spots.swap_remove(free).0);
            spawns.push(Spawn { thing, tile, room: id, content: Some(name.clone()) });
        }
    }
    spawns
}
