//! Keeps the [`Terrain`] in step with the floor, its doors, its props and its surfaces. The only writer of it.

mod sweep;
mod terrain;

use std::collections::BTreeSet;

use bevy::ecs::system::SystemParam;
pub(super) use sweep::THREAD;
pub(super) use terrain::SLACK;
pub(crate) use terrain::{Mask, Terrain};

use super::dungeon::CurrentFloor;
use super::elements::{Resurfaced, Surfaces};
use super::prelude::*;
use super::rooms::Rooms;
use super::secrets::Secrets;
use crate::content::defs::{Cover, Pathing, PropDef, Sight, TileKind};

/// Works out what each tile stops, from the floor, the state of its doors, and the props and surface on it.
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

#[derive(SystemParam)]
pub(super) struct Surveyor<'w, 's> {
    content: Res<'w, Content>,
    floor: Res<'w, CurrentFloor>,
    rooms: Res<'w, Rooms>,
    secrets: Res<'w, Secrets>,
    surfaces: Res<'w, Surfaces>,
    things: Query<'w, 's, (&'static Kind, &'static Body, &'static InRoom)>,
}

pub(super) fn survey_floor(surveyor: Surveyor, mut terrain: ResMut<Terrain>) {
    *terrain = Terrain::of(&surveyor.content, &surveyor.floor);
    surveyor.survey(&surveyor.floor.rooms().map(|(room, _)| room).collect(), &mut terrain);
}

fn survey_changes(
    (mut reshaped, mut resurfaced): (MessageReader<Reshaped>, MessageReader<Resurfaced>),
    surveyor: Surveyor,
    mut terrain: ResMut<Terrain>,
) {
    if !reshaped.is_empty() {
        surveyor.survey(&reshaped.read().map(|change| change.0).collect(), &mut terrain);
    }
    for &Resurfaced(at) in resurfaced.read() {
        terrain.masks[at] = terrain.masks[at].without(Mask::SURFACE) | surveyor.surface(at);
    }
}

impl Surveyor<'_, '_> {
    fn survey(&self, rooms: &BTreeSet<RoomId>, terrain: &mut Terrain) {
        rooms.iter().for_each(|&room| self.survey_room(room, terrain));
        for (kind, body, _) in self.things.iter().filter(|(.., room)| rooms.contains(&room.0)) {
            if let Some(prop) = kind.prop(&self.content) {
                terrain.masks[body.tile()] = terrain.masks[body.tile()] | mask_of(prop);
            }
        }
    }

    fn survey_room(&self, id: RoomId, terrain: &mut Terrain) {
        let room = self.floor.room(id);
        // Nothing flies into a room that nobody has entered, so none is cleared from outside. Nor does its wind blow.
        let threshold = |room| Mask::SHOTS.when(!self.rooms.is_entered(room));
        let (shut, is_entered) = (threshold(id), self.rooms.is_entered(id));
        for at in room.bounds().tiles() {
            let tile = &self.content[self.floor.tiles[at]];
            terrain.masks[at] = shut
                | match tile.does {
                    TileKind::Wall if tile.shots_pass => Mask::SOLID,
                    TileKind::Void | TileKind::Wall | TileKind::Secret => Mask::SOLID | Mask::SHOTS,
                    TileKind::Pit => Mask::PIT,
                    TileKind::Floor | TileKind::Door => {
                        self.surface(at) | Mask::WIND.when(is_entered && tile.wind().is_some())
                    }
                };
        }
        for door in &room.doors {
            let barred = self.rooms.is_locked(id) || self.rooms.is_locked(door.to) || self.secrets.hides(door);
            let mask = if barred { Mask::SOLID | Mask::SHOTS } else { threshold(id) | threshold(door.to) };
            door.tiles().tiles().for_each(|at| terrain.masks[at] = mask | self.surface(at));
        }
    }

    fn surface(&self, at: Tile) -> Mask {
        let surface = self.surfaces.at(at).map(|surface| &self.content[surface]);
        surface.map_or(Mask::NONE, |surface| {
            Mask::HARM.when(surface.element.is_some()) | Mask::THICKET.when(surface.hides)
        })
    }
}

fn mask_of(prop: &PropDef) -> Mask {
    Mask::PROP.when(prop.blocks_walkers())
        | Mask::TRAP.when(prop.pathing == Pathing::Harmful)
        | Mask::SLOW.when(prop.pathing == Pathing::Slow)
        | Mask::COVER.when(prop.shots != Cover::Pass)
        | Mask::SCREEN.when(prop.sight == Sight::Blocks)
        | Mask::HIDE.when(prop.sight == Sight::Hides)
}
