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
use crate::dungeon::floor::RoomId;
use crate::grid::{Direction, Tile};
use crate::sim::state::{CurrentFloor, Rooms, SecretDoors, VisitedRooms};

/// The brightness of a room that has only been seen through its door.
const UNVISITED_BRIGHTNESS: f32 = 0.3;
const FOG: Colour = Colour([0x62, 0x6c, 0x9c]);
/// Brightness gained per second.
const FADE_RATE: f32 = 3.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, clear.in_set(ViewSet::Reset));
    app.add_systems(Update, (build_visible_rooms, update_brightness).chain().in_set(ViewSet::Animate));
}

#[derive(Component)]
pub(super) struct RoomView {
    id: RoomId,
    brightness: f32,
    /// How many doors the mesh has. Breaking a secret door adds one.
    doors: usize,
    /// The sprite and position of each fence post.
    fence_posts: Vec<(Id<Sprite>, Vec2)>,
    markings: Vec<Quad>,
}

fn clear(mut commands: Commands, views: Query<Entity, With<RoomView>>) {
    views.iter().for_each(|view| commands.entity(view).despawn());
}

fn build_visible_rooms(
    mut commands: Commands,
    content: Res<Content>,
    atlas: Res<Atlas>,
    floor: Res<CurrentFloor>,
    visited: Res<VisitedRooms>,
    secret_doors: Res<SecretDoors>,
    screen: Res<State<Screen>>,
    darkness: Res<Darkness>,
    views: Query<(Entity, &RoomView)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<FlatMaterial>>,
) {
    let built: BTreeMap<RoomId, _> = views.iter().map(|(entity, view)| (view.id, (entity, view))).collect();
    for (id, room) in floor.rooms() {
        let doors = secret_doors.known(&room.doors).count();
        let old = built.get(&id);
        let is_seen = visited.knows(id) || secret_doors.known(&room.doors).any(|door| visited.knows(door.to));
        if !is_seen || old.is_some_and(|(_, view)| view.doors == doors) {
            continue;
        }
        if let Some(&(entity, _)) = old {
            commands.entity(entity).despawn();
        }
        let initial = if *screen == Screen::Playing { UNVISITED_BRIGHTNESS } else { 1.0 };
        let brightness = old.map_or(if visited.knows(id) { initial } else { 0.0 }, |(_, view)| view.brightness);
        let builder =
            RoomMeshBuilder { content: &content, atlas: &atlas, floor: &floor, secret_doors: &secret_doors, room };
        let fence_posts = room.bounds().tiles().flat_map(|at| fence_posts(&content, &floor, at)).collect();
        let gloom = content[room.tileset].gloom;
        let gloom = if visited.knows(id) { darkness.combined_with(gloom) } else { gloom.0 };
        commands.spawn((
            RoomView { id, brightness, doors, fence_posts, markings: builder.markings() },
            Mesh3d(meshes.add(quads::mesh(builder.build().iter()))),
            MeshMaterial3d(materials.add(FlatMaterial::terrain(&atlas, brightness * (1.0 - gloom)))),
        ));
    }
}

/// A post in the middle of a fence's tile, and one towards each wall or fence beside it.
fn fence_posts(content: &Content, floor: &CurrentFloor, at: Tile) -> Vec<(Id<Sprite>, Vec2)> {
    let TileLook::Fence(sprite) = content[floor.tiles[at]].look else { return Vec::new() };
    let joins = Direction::ALL
        .into_iter()
        .filter(|&side| floor.tiles.get(at.step(side)).is_some_and(|&tile| content[tile].does.is_solid()));
    joins.map(|side| side.vector() / 3.0).chain([Vec2::ZERO]).map(|offset| (sprite, at.centre() + offset)).collect()
}

fn update_brightness(
    time: Res<Time>,
    content: Res<Content>,
    atlas: Res<Atlas>,
    floor: Res<CurrentFloor>,
    visited: Res<VisitedRooms>,
    darkness: Res<Darkness>,
    views: Query<(&mut RoomView, &MeshMaterial3d<FlatMaterial>)>,
    mut materials: ResMut<Assets<FlatMaterial>>,
) {
    for (mut view, material) in views {
        let target = if visited.knows(view.id) { 1.0 } else { UNVISITED_BRIGHTNESS };
        if (view.brightness < target || darkness.is_changed() && visited.knows(view.id))
            && let Some(mut material) = materials.get_mut(material)
        {
            view.brightness = target.min(view.brightness + FADE_RATE * time.delta_secs());
            let dark =
                darkness.combined_with(content[floor.room(view.id).tileset].gloom) * f32::from(visited.knows(view.id));
            *material = FlatMaterial::terrain(&atlas, view.brightness * (1.0 - dark));
        }
    }
}

/// Draws the tile markings and fence posts, which are not part of a room's mesh.
pub(super) fn draw_markings_and_fences(views: Query<&RoomView>, rooms: Res<Rooms>, mut canvas: WorldCanvas) {
    for view in views.iter().filter(|view| view.brightness > UNVISITED_BRIGHTNESS || rooms.is_active(view.id)) {
        for &quad in &view.markings {
            canvas.quad(DrawLayer::Floor, Quad { paints: [Paint::WHITE.faded(view.brightness); 4], ..quad });
        }
        for &(sprite, at) in &view.fence_posts {
            let post = Billboard { paint: Paint::WHITE.shaded(view.brightness), ..Billboard::standing(sprite, at) };
            canvas.billboard(DrawLayer::Scenery(at.y), Billboard { scale: Vec2::new(1.0, 0.8), ..post });
        }
    }
}

pub(super) fn draw_fog(
    time: Res<Time>,
    floor: Res<CurrentFloor>,
    light: Res<LightMap>,
    views: Query<&RoomView>,
    mut canvas: WorldCanvas,
) {
    for view in views.iter().filter(|view| view.brightness < 1.0) {
        let paint = Paint::of(FOG).faded((1.0 - view.brightness) * 0.5);
        let clock = time.elapsed_secs_wrapped();
        let inside = floor.room(view.id).bounds().grown(-3);
        for at in inside.tiles().filter(|&at| (at.xy() - inside.origin.xy()) % 4 == IVec2::ZERO && light.contains(at)) {
            let drift = Vec2::from_angle(clock * 0.35 + at.centre().dot(Vec2::new(1.3, 2.1))) * 0.9;
            canvas.facing_shape(DrawLayer::Effects, QuadShape::Glow, to_world(at.centre() + drift, 0.6), 4.2, paint);
        }
    }
}
