//! Copies a room's templates onto the tiles of the floor.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::content::defs::TileDef;
use crate::content::{Content, Id};
use crate::dungeon::floor::Room;
use crate::grid::{Grid, Tile};

pub(in crate::dungeon) fn stamp(content: &Content, room: &Room, tiles: &mut Grid<Id<TileDef>>, rng: &mut ChaCha8Rng) {
    for part in &room.parts {
        let template = &content[part.template];
        let face = template
            .layers
            .iter()
            .rev()
            .fold(0, |bits, &chance| bits << 1 | usize::from(rng.random_bool(chance.into())));
        let posed: Vec<_> = content.all::<TileDef>().map(|(id, _)| TileDef::posed(content, id, part.pose)).collect();
        let [corner, right, down] = [(0, 0), (1, 0), (0, 1)].map(|(x, y)| part.place(content, Tile::new(x, y)).xy());
        for (y, row) in (0..).zip(template.tile_variants[face].rows()) {
            for (x, tile) in (0..).zip(row) {
                if let Some(tile) = tile {
                    tiles[(corner + (right - corner) * x + (down - corner) * y).into()] = posed[tile.index()];
                }
            }
        }
    }
    let masonry = &content.rules().masonry;
    for door in &room.doors {
        door.tiles().tiles().for_each(|at| tiles[at] = if door.secret { *masonry.secret } else { *masonry.door });
    }
}
