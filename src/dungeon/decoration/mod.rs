//! Stage 4: furnishes the rooms with the props that their templates fix.

use super::floor::{Floor, RoomId, Spawn, Thing};
use crate::content::Content;

pub(super) fn decorate(content: &Content, floor: &mut Floor) {
    for (index, room) in floor.rooms.iter().enumerate() {
        for part in &room.parts {
            floor.spawns.extend(content[part.template].props.iter().map(|&(at, prop)| Spawn {
                thing: Thing::Prop(prop),
                tile: part.place(content, at),
                room: RoomId::new(index),
                content: None,
                wave: 1,
            }));
        }
    }
}
