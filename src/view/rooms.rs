//! Keeps a terrain mesh for each visited room. Rooms seen only through a door are dim and foggy.

use std::collections::BTreeMap;

use super::atlas::Atlas;
use super::light::{Darkness, LightMap};
use super::material::FlatMaterial;
use super::prelude::*;
use super::quads::{self, Quad};
use super::screen::Screen;
use super::terrain::RoomMeshBuilder;
use crate::content::defs::{Sprite, TileLook};
use crate::content::units::Colour;
use crate::dungeon::floor::{Door, RoomId};
use crate::grid::{Direction, Tile};
use crate::sim::state::{CurrentFloor, Rooms, SecretDoors, VisitedRooms};

/// The brightness of a room that has only been seen through its door.
const UNVISITED_BRIGHTNESS: f32 = 0.3;
const FOG: Colour = Colour([0x62, 0x6c, 0x9c]);
/// Brightness gained per second.
const FADE_RATE: f32 = 3.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, clear.in_set(ViewSet::TerrainChanged));
    app.add_systems(Update, snap_brightness.in_set(ViewSet::Reset));
    app.add_systems(Update, (build_visible_rooms, update_brightness).chain().in_set(ViewSet::Animate));
}

/// The entity that has one room's terrain mesh.
#[derive(Component)]
pub(super) struct RoomView {
    id: RoomId,
    /// From 0 to 1. Rises as the room is first seen and then visited.
    brightness: f32,
    /// The brightness that the room's material has: `brightness`, dimmed by the tileset and by any creature that
    /// darkens the room.
    material_brightness: f32,
    /// The doors that the mesh has. The mesh is rebuilt when a secret door is broken, or is whole again after a restore.
    doors: Vec<Door>,
    /// The sprite and position of each fence post.
    fence_posts: Vec<(Id<Sprite>, Vec2)>,
    /// The sprites that lie over tiles, such as the arrows of wind.
    markings: Vec<Quad>,
}

fn clear(mut commands: Commands, room_views: Query<Entity, With<RoomView>>) {
    room_views.iter().for_each(|room_view| commands.entity(room_view).despawn());
}

/// Keeps a mesh for exactly those rooms that are visited or behind a door of a visited room.
fn build_visible_rooms(
    mut commands: Commands,
    content: Res<Content>,
    atlas: Res<Atlas>,
    floor: Res<CurrentFloor>,
    visited: Res<VisitedRooms>,
    secret_doors: Res<SecretDoors>,
    screen: Res<State<Screen>>,
    room_views: Query<(Entity, &RoomView)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<FlatMaterial>>,
) {
    let built: BTreeMap<RoomId, _> =
        room_views.iter().map(|(entity, room_view)| (room_view.id, (entity, room_view))).collect();
    for (id, room) in floor.rooms() {
        let doors = || secret_doors.known(&room.doors);
        let is_visible = visited.contains(id) || doors().any(|door| visited.contains(door.to));
        let old = built.get(&id);
        if let Some(&(entity, room_view)) = old {
            if is_visible && room_view.doors.iter().eq(doors()) {
                continue;
            }
            commands.entity(entity).despawn();
        }
        if !is_visible {
            continue;
        }
        let initial = if *screen == Screen::Playing { UNVISITED_BRIGHTNESS } else { 1.0 };
        let brightness =
            old.map_or(if visited.contains(id) { initial } else { 0.0 }, |(_, room_view)| room_view.brightness);
        let builder =
            RoomMeshBuilder { content: &content, atlas: &atlas, floor: &floor, secret_doors: &secret_doors, room };
        let fence_posts = room.bounds().tiles().flat_map(|at| fence_posts(&content, &floor, at)).collect();
        let doors = doors().copied().collect();
        // `update_brightness` lights the material before it is first drawn.
        commands.spawn((
            RoomView { id, brightness, material_brightness: 0.0, doors, fence_posts, markings: builder.markings() },
            Mesh3d(meshes.add(quads::mesh(builder.build().iter()))),
            MeshMaterial3d(materials.add(FlatMaterial::terrain(&atlas, 0.0))),
        ));
    }
}

/// A post in the middle of a fence's tile, and one towards each wall or fence beside it.
fn fence_posts(content: &Content, floor: &CurrentFloor, at: Tile) -> Vec<(Id<Sprite>, Vec2)> {
    let TileLook::Fence(sprite) = content[floor.tiles[at]].look else { return Vec::new() };
    let joined_sides = Direction::ALL
        .into_iter()
        .filter(|&side| floor.tiles.get(at.step(side)).is_some_and(|&tile| content[tile].kind.is_solid()));
    joined_sides
        .map(|side| side.vector() / 3.0)
        .chain([Vec2::ZERO])
        .map(|offset| (sprite, at.centre() + offset))
        .collect()
}

fn target_brightness(visited: &VisitedRooms, room: RoomId) -> f32 {
    if visited.contains(room) { 1.0 } else { UNVISITED_BRIGHTNESS }
}

fn snap_brightness(visited: Res<VisitedRooms>, room_views: Query<&mut RoomView>) {
    for mut room_view in room_views {
        room_view.brightness = target_brightness(&visited, room_view.id);
    }
}

fn update_brightness(
    time: Res<Time>,
    content: Res<Content>,
    atlas: Res<Atlas>,
    floor: Res<CurrentFloor>,
    visited: Res<VisitedRooms>,
    darkness: Res<Darkness>,
    room_views: Query<(&mut RoomView, &MeshMaterial3d<FlatMaterial>)>,
    mut materials: ResMut<Assets<FlatMaterial>>,
) {
    for (mut room_view, material) in room_views {
        room_view.brightness =
            target_brightness(&visited, room_view.id).min(room_view.brightness + FADE_RATE * time.delta_secs());
        let gloom = content[floor.room(room_view.id).tileset].gloom;
        let dimming = if visited.contains(room_view.id) { darkness.combined_with(gloom) } else { 0.0 };
        let brightness = room_view.brightness * (1.0 - dimming);
        if brightness != room_view.material_brightness
            && let Some(mut material) = materials.get_mut(material)
        {
            room_view.material_brightness = brightness;
            *material = FlatMaterial::terrain(&atlas, brightness);
        }
    }
}

/// Draws the tile markings and fence posts, which are not part of a room's mesh.
pub(super) fn draw_markings_and_fences(room_views: Query<&RoomView>, rooms: Res<Rooms>, mut canvas: WorldCanvas) {
    for room_view in room_views
        .iter()
        .filter(|room_view| room_view.brightness > UNVISITED_BRIGHTNESS || rooms.is_active(room_view.id))
    {
        for &quad in &room_view.markings {
            canvas.quad(DrawLayer::Floor, Quad { paints: [Paint::WHITE.faded(room_view.brightness); 4], ..quad });
        }
        for &(sprite, at) in &room_view.fence_posts {
            let post =
                Billboard { paint: Paint::WHITE.shaded(room_view.brightness), ..Billboard::standing(sprite, at) };
            canvas.billboard(DrawLayer::Scenery(at.y), Billboard { scale: Vec2::new(1.0, 0.8), ..post });
        }
    }
}

pub(super) fn draw_fog(
    time: Res<Time>,
    floor: Res<CurrentFloor>,
    light: Res<LightMap>,
    room_views: Query<&RoomView>,
    mut canvas: WorldCanvas,
) {
    for room_view in room_views.iter().filter(|room_view| room_view.brightness < 1.0) {
        let paint = Paint::of(FOG).faded((1.0 - room_view.brightness) * 0.5);
        let animation_secs = time.elapsed_secs_wrapped();
        let inside = floor.room(room_view.id).bounds().grown(-3);
        for at in inside.tiles().filter(|&at| (at.xy() - inside.origin.xy()) % 4 == IVec2::ZERO && light.contains(at)) {
            let drift = Vec2::from_angle(animation_secs * 0.35 + at.centre().dot(Vec2::new(1.3, 2.1))) * 0.9;
            canvas.facing_shape(DrawLayer::Effects, QuadShape::Glow, to_world(at.centre() + drift, 0.6), 4.2, paint);
        }
    }
}
