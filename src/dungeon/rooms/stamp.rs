//! Copies a room's templates onto the tiles of the floor.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::content::defs::TileDef;
use crate::content::{Content, Id};
use crate::dungeon::floor::Room;
use crate::grid::{Grid, Tile};

/// Writes the tiles of the room's templates, and then its doors, into `tiles`.
pub(in crate::dungeon) fn stamp(content: &Content, room: &Room, tiles: &mut Grid<Id<TileDef>>, rng: &mut ChaCha8Rng) {
    for part in &room.parts {
        let template = &content[part.template];
        // Bit `n` says whether secondary layer `n` is switched on. The template has a tile grid for each combination.
        let layer_bits = template
            .layers
            .iter()
            .rev()
            .fold(0, |bits, &chance| bits << 1 | usize::from(rng.random_bool(chance.into())));
        let [corner, right, down] =
            [(0, 0), (1, 0), (0, 1)].map(|(x, y)| part.floor_tile(content, Tile::new(x, y)).xy());
        for (y, row) in (0..).zip(template.tile_variants[layer_bits].rows()) {
            for (x, tile) in (0..).zip(row) {
                if let Some(tile) = tile {
                    let at = corner + (right - corner) * x + (down - corner) * y;
                    // Tiles that have a direction, such as wind, turn with the template.
                    tiles[at.into()] = TileDef::posed(content, *tile, part.pose);
                }
            }
        }
    }
    let default_tiles = &content.rules().masonry;
    for door in &room.doors {
        let tile = if door.secret { *default_tiles.secret } else { *default_tiles.door };
        for at in door.tiles().tiles() {
            tiles[at] = tile;
        }
    }
}
