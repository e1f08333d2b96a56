//! Updates the [`Terrain`] from the tiles, doors, props and surfaces. The only writer of [`Terrain`].

use std::collections::BTreeSet;

use bevy::ecs::system::SystemParam;

use crate::content::defs::{Cover, Pathing, PropDef, Sight, TileKind};
use crate::sim::state::prelude::*;

/// Works out what each tile stops, from the floor, the state of its doors, and the props and surface on it.
pub struct TilesPlugin;

impl Plugin for TilesPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<RoomChanged>().add_message::<PropsChanged>().register_cached_resource::<Terrain>();
        app.add_systems(BuildFloor, build_terrain.in_set(BuildSet::Tiles));
        app.add_systems(Tick, update_terrain.in_set(SimSet::Tiles));
    }
}

#[derive(SystemParam)]
pub(super) struct TerrainBuilder<'w, 's> {
    content: Res<'w, Content>,
    floor: Res<'w, CurrentFloor>,
    tiles: CurrentTiles<'w>,
    rooms: Res<'w, Rooms>,
    secret_doors: Res<'w, SecretDoors>,
    surfaces: Res<'w, Surfaces>,
    entities: Query<'w, 's, (&'static Kind, &'static Body, &'static InRoom)>,
}

pub(super) fn build_terrain(builder: TerrainBuilder, mut terrain: ResMut<Terrain>) {
    *terrain = Terrain::of(&builder.content, &builder.floor);
    builder.floor.rooms().for_each(|(room, _)| builder.build_room(room, &mut terrain));
    builder.add_props(|_| true, &mut terrain);
}

fn update_terrain(
    mut room_changes: MessageReader<RoomChanged>,
    mut prop_changes: MessageReader<PropsChanged>,
    mut surface_changes: MessageReader<SurfaceChanged>,
    builder: TerrainBuilder,
    mut terrain: ResMut<Terrain>,
) {
    if !room_changes.is_empty() || !prop_changes.is_empty() {
        let mut rooms: BTreeSet<_> = room_changes.read().map(|change| change.0).collect();
        rooms.iter().for_each(|&room| builder.build_room(room, &mut terrain));
        for &PropsChanged(room) in prop_changes.read().filter(|change| rooms.insert(change.0)) {
            builder.clear_props(room, &mut terrain);
        }
        builder.add_props(|room| rooms.contains(&room), &mut terrain);
    }
    for &SurfaceChanged(at) in surface_changes.read() {
        let old = Mask::SURFACE | Mask::PIT.when(terrain.is(at, Mask::HOLE));
        terrain.masks[at] = terrain.masks[at].without(old) | builder.surface(at);
    }
}

impl TerrainBuilder<'_, '_> {
    fn clear_props(&self, id: RoomId, terrain: &mut Terrain) {
        let room = self.floor.room(id);
        for area in room.doors.iter().map(|door| door.tiles()).chain([room.bounds()]) {
            area.tiles().for_each(|at| terrain.masks[at] = terrain.masks[at].without(Mask::OF_PROPS));
        }
    }

    fn add_props(&self, is_changed: impl Fn(RoomId) -> bool, terrain: &mut Terrain) {
        for (kind, body, _) in self.entities.iter().filter(|(.., room)| is_changed(room.0)) {
            if let Some(prop) = kind.prop(&self.content) {
                terrain.masks[body.tile()] = terrain.masks[body.tile()] | mask_of(prop);
            }
        }
    }

    /// Sets the masks of a room as they would be with no props.
    fn build_room(&self, id: RoomId, terrain: &mut Terrain) {
        let room = self.floor.room(id);
        // A room that has not been entered blocks shots, so it cannot be cleared from outside. Its wind is off too.
        let unentered_mask = |room| Mask::BLOCKS_SHOTS.when(!self.rooms.is_entered(room));
        let base_mask = unentered_mask(id);
        let is_entered = self.rooms.is_entered(id);
        let bounds = room.bounds();
        for at in bounds.tiles() {
            let original = &self.content[self.floor.tiles[at]];
            let can_change = !original.changes.is_empty();
            let tile = if can_change { self.tiles.def(at).unwrap_or(original) } else { original };
            let moves_things = tile.moves_things();
            terrain.masks[at] = base_mask
                | Mask::MOVING.when(moves_things)
                | match tile.kind {
                    TileKind::Wall if tile.shots_pass => Mask::SOLID,
                    TileKind::Void | TileKind::Wall | TileKind::Secret => Mask::SOLID | Mask::BLOCKS_SHOTS,
                    TileKind::Pit => Mask::PIT | Mask::CHASM.when(tile.liquid.is_none()),
                    TileKind::Floor | TileKind::Door => {
                        self.surface(at)
                            | Mask::WIND.when(is_entered && tile.wind().is_some())
                            | Mask::UNSTABLE.when(can_change && !original.is_lasting_ground(self.content.tiles()))
                    }
                };
            if is_entered && (tile.points.is_some() || moves_things) {
                let current = tile.current(at.centre() - bounds.centre());
                terrain.set_flow(at, TileFlow { wind: tile.wind().unwrap_or_default(), current });
            }
        }
        for door in &room.doors {
            let is_closed = self.rooms.is_locked(id) || self.rooms.is_locked(door.to) || self.secret_doors.hides(door);
            let mask = if is_closed { Mask::SOLID | Mask::BLOCKS_SHOTS } else { base_mask | unentered_mask(door.to) };
            door.tiles().tiles().for_each(|at| terrain.masks[at] = mask | self.surface(at));
        }
    }

    fn surface(&self, at: Tile) -> Mask {
        let surface = self.surfaces.at(at).map(|surface| &self.content[surface]);
        surface.map_or(Mask::NONE, |surface| {
            Mask::HAZARD.when(surface.element.is_some())
                | Mask::HIDING_SURFACE.when(surface.hides)
                | (Mask::PIT | Mask::HOLE).when(surface.pit)
        })
    }
}

fn mask_of(prop: &PropDef) -> Mask {
    Mask::PROP.when(prop.blocks_walkers())
        | Mask::TRAP.when(prop.pathing == Pathing::Harmful)
        | Mask::SLOW.when(prop.pathing == Pathing::Slow)
        | Mask::COVER.when(prop.shots != Cover::Pass)
        | Mask::BLOCKS_SIGHT.when(prop.sight == Sight::Blocks)
        | Mask::HIDING_PROP.when(prop.sight == Sight::Hides)
}
