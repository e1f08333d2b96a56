//! Stage 4: furnishes the rooms with the props that their templates fix.

use super::floor::{Floor, Spawn, Thing};
use crate::content::Content;

pub(super) fn decorate(content: &Content, floor: &mut Floor) {
    let mut props = Vec::new();
    for (id, room) in floor.rooms() {
        let template = &content[room.template];
        for &(at, prop) in &template.props {
            props.push(Spawn { thing: Thing::Prop(prop), tile: room.place(template, at), room: id, content: None });
        }
    }
    floor.spawns.extend(props);
}
