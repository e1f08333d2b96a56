//! Draws the floor, walls, pits and roofs in view, and what lies below them. All of it is rebuilt on every frame.

mod arches;
mod battlements;
mod blocks;
mod details;
mod distance;
mod drawer;
mod ground;
mod markings;
mod pits;
mod roofs;
#[cfg(test)]
mod tests;
mod tile_map;
mod tracks;
mod visibility;

use super::prelude::*;
use crate::content::defs::Stance;
use crate::sim::state::{CurrentFloor, SecretDoors};
use drawer::TerrainDrawer;
pub(super) use tile_map::{TALL_WALL, TileGeometry, TileMap};
pub(super) use visibility::RoomViews;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TileMap>().add_plugins(visibility::plugin);
    app.add_systems(Update, tile_map::update.in_set(ViewSet::Tiles));
}

pub(super) fn draw(
    time: Res<Time>,
    content: Res<Content>,
    floor: Res<CurrentFloor>,
    secret_doors: Res<SecretDoors>,
    tiles: Res<TileMap>,
    props: Query<(&Kind, &Body)>,
    mut canvas: WorldCanvas,
) {
    let hangs = |kind: &Kind| kind.prop(&content).is_some_and(|prop| prop.stance == Stance::OnWall);
    let wall_props = props.iter().filter(|(kind, body)| hangs(kind) && tiles.contains(body.tile()));
    let wall_props = wall_props.map(|(_, body)| body.tile()).collect();
    let mut drawer = TerrainDrawer {
        content: &content,
        tiles: &tiles,
        wall_props,
        animation_secs: time.elapsed_secs_wrapped(),
        canvas: &mut canvas,
    };
    for at in tiles.on_screen().tiles() {
        drawer.draw_tile(at);
    }
    for (_, room) in floor.rooms() {
        secret_doors.known(&room.doors).for_each(|door| drawer.draw_arch(door));
    }
    drawer.draw_distance();
}
