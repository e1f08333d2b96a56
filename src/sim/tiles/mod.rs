//! Keeps the [`Terrain`] in step with the floor, its doors and its props. The only writer of it.

mod sweep;
mod terrain;

pub(crate) use terrain::{Mask, Terrain};

use super::dungeon::CurrentFloor;
use super::prelude::*;
use super::rooms::Rooms;
use super::secrets::Secrets;
use crate::content::defs::{Pathing, TileKind};
use crate::dungeon::Floor;

/// Works out what each tile stops, from the floor, the state of its doors and the props on it.
pub struct TilesPlugin;

impl Plugin for TilesPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<Reshaped>().init_resource::<Terrain>();
        app.add_systems(BuildFloor, survey_floor.in_set(BuildSet::Tiles));
        app.add_systems(Tick, survey_changes.in_set(SimSet::Tiles));
    }
}

/// A room was entered, locked or unlocked, gained or lost a prop, or had a wall broken.
#[derive(Message)]
pub(super) struct Reshaped(pub RoomId);

pub(super) fn survey_floor(
    content: Res<Content>,
    floor: Res<CurrentFloor>,
    (rooms, secrets): (Res<Rooms>, Res<Secrets>),
    things: Query<(&Kind, &Body)>,
    mut terrain: ResMut<Terrain>,
) {
    *terrain = Terrain::of(&floor);
    for (room, _) in floor.rooms() {
        survey_room(&content, &floor, &rooms, &secrets, room, &mut terrain);
    }
    mark_props(&content, things, &mut terrain);
}

fn survey_changes(
    mut changes: MessageReader<Reshaped>,
    content: Res<Content>,
    floor: Res<CurrentFloor>,
    (rooms, secrets): (Res<Rooms>, Res<Secrets>),
    things: Query<(&Kind, &Body)>,
    mut terrain: ResMut<Terrain>,
) {
    if changes.is_empty() {
        return;
    }
    for &Reshaped(room) in changes.read() {
        survey_room(&content, &floor, &rooms, &secrets, room, &mut terrain);
    }
    mark_props(&content, things, &mut terrain);
}

fn survey_room(content: &Content, floor: &Floor, rooms: &Rooms, secrets: &Secrets, id: RoomId, terrain: &mut Terrain) {
    let room = floor.room(id);
    // Nothing flies into a room that nobody has entered, so none is cleared from outside.
    let threshold = |room| if rooms.is_entered(room) { Mask::NONE } else { Mask::SHOTS };
    for at in room.bounds().tiles() {
        let tile = &content[floor.tiles[at]];
        let mask = match tile.does {
            TileKind::Wall if tile.shots_pass => Mask::SOLID,
            TileKind::Void | TileKind::Wall | TileKind::Secret => Mask::SOLID | Mask::SHOTS,
            TileKind::Pit => Mask::PIT,
            TileKind::Floor | TileKind::Door => Mask::NONE,
        };
        terrain.masks[at] = mask | threshold(id);
    }
    for door in &room.doors {
        let barred = rooms.is_locked(id) || rooms.is_locked(door.to) || secrets.hides(door);
        let mask = if barred { Mask::SOLID | Mask::SHOTS } else { threshold(id) | threshold(door.to) };
        door.tiles().tiles().for_each(|at| terrain.masks[at] = mask);
    }
}

fn mark_props(content: &Content, things: Query<(&Kind, &Body)>, terrain: &mut Terrain) {
    for (kind, body) in things {
        if kind.prop(content).is_some_and(|prop| prop.pathing != Pathing::Free) {
            terrain.masks[body.tile()] = terrain.masks[body.tile()] | Mask::PROP;
        }
    }
}
