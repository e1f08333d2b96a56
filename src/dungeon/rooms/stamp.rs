//! Copies a room's template onto the tiles of the floor.

use crate::content::defs::TileDef;
use crate::content::{Content, Id};
use crate::dungeon::floor::Room;
use crate::grid::Grid;

pub(super) fn stamp(content: &Content, room: &Room, tiles: &mut Grid<Id<TileDef>>) {
    let (template, masonry) = (&content[room.template], &content.rules().masonry);
    let is_rock = |tile: &Id<TileDef>| *tile == *masonry.wall || *tile == *masonry.void;
    for (at, &tile) in template.tiles.iter() {
        // Wall that touches nothing open stays void, so a designer may fill the unused part of a picture with it.
        let buried = is_rock(&tile) && at.around(1).tiles().all(|near| template.tiles.get(near).is_none_or(is_rock));
        if !buried && tile != *masonry.void {
            tiles[room.place(template, at)] = tile;
        }
    }
    for at in room.doors.iter().flat_map(|door| door.tiles().tiles()) {
        tiles[at] = *masonry.door;
    }
}
