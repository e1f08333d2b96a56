//! Shows the rooms that are known, and those behind their doors dimly and in fog.

use std::collections::BTreeMap;

use super::atlas::Atlas;
use super::light::{Darkness, LightMap};
use super::material::Flat;
use super::prelude::*;
use super::quads::{self, Quad};
use super::screen::Screen;
use super::terrain::Mason;
use crate::content::defs::{Sprite, TileLook};
use crate::content::units::Colour;
use crate::dungeon::floor::RoomId;
use crate::grid::{Direction, Tile};
use crate::sim::state::{CurrentFloor, Rooms, SecretDoors, VisitedRooms};

/// The brightness of a room that has only been seen through its door.
const GLIMPSED: f32 = 0.3;
const FOG: Colour = Colour([0x62, 0x6c, 0x9c]);
/// Brightness gained in a second.
const FADE_RATE: f32 = 3.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, clear.in_set(ViewSet::Reset));
    app.add_systems(Update, (build_near, light).chain().in_set(ViewSet::Animate));
}

#[derive(Component)]
pub(super) struct RoomView {
    id: RoomId,
    brightness: f32,
    /// How many doors its mesh has. It gains one when a secret is broken open.
    doors: usize,
    /// The posts of its fences.
    posts: Vec<(Id<Sprite>, Vec2)>,
    markings: Vec<Quad>,
}

fn clear(mut commands: Commands, views: Query<Entity, With<RoomView>>) {
    views.iter().for_each(|view| commands.entity(view).despawn());
}

fn build_near(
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
    mut materials: ResMut<Assets<Flat>>,
) {
    let built: BTreeMap<RoomId, _> = views.iter().map(|(entity, view)| (view.id, (entity, view))).collect();
    for (id, room) in floor.rooms() {
        let (doors, old) = (secret_doors.known(&room.doors).count(), built.get(&id));
        let is_seen = visited.knows(id) || secret_doors.known(&room.doors).any(|door| visited.knows(door.to));
        if !is_seen || old.is_some_and(|(_, view)| view.doors == doors) {
            continue;
        }
        old.into_iter().for_each(|&(entity, _)| commands.entity(entity).despawn());
        let at_first = if *screen == Screen::Playing { GLIMPSED } else { 1.0 };
        let brightness = old.map_or(if visited.knows(id) { at_first } else { 0.0 }, |(_, view)| view.brightness);
        let mason = Mason { content: &content, atlas: &atlas, floor: &floor, secret_doors: &secret_doors, room };
        let posts = room.bounds().tiles().flat_map(|at| posts(&content, &floor, at)).collect();
        let gloom = content[room.tileset].gloom;
        let gloom = if visited.knows(id) { darkness.over(gloom) } else { gloom.0 };
        commands.spawn((
            RoomView { id, brightness, doors, posts, markings: mason.markings() },
            Mesh3d(meshes.add(quads::mesh(mason.build().iter()))),
            MeshMaterial3d(materials.add(Flat::terrain(&atlas, brightness * (1.0 - gloom)))),
        ));
    }
}

/// A post in the middle of a fence's tile, and one towards each wall or fence beside it.
fn posts(content: &Content, floor: &CurrentFloor, at: Tile) -> Vec<(Id<Sprite>, Vec2)> {
    let TileLook::Fence(sprite) = content[floor.tiles[at]].look else { return Vec::new() };
    let joins = Direction::ALL
        .into_iter()
        .filter(|&side| floor.tiles.get(at.step(side)).is_some_and(|&tile| content[tile].does.is_solid()));
    joins.map(|side| side.vector() / 3.0).chain([Vec2::ZERO]).map(|offset| (sprite, at.centre() + offset)).collect()
}

fn light(
    time: Res<Time>,
    content: Res<Content>,
    atlas: Res<Atlas>,
    floor: Res<CurrentFloor>,
    visited: Res<VisitedRooms>,
    darkness: Res<Darkness>,
    views: Query<(&mut RoomView, &MeshMaterial3d<Flat>)>,
    mut materials: ResMut<Assets<Flat>>,
) {
    for (mut view, material) in views {
        let wanted = if visited.knows(view.id) { 1.0 } else { GLIMPSED };
        if (view.brightness < wanted || darkness.is_changed() && visited.knows(view.id))
            && let Some(mut material) = materials.get_mut(material)
        {
            view.brightness = wanted.min(view.brightness + FADE_RATE * time.delta_secs());
            let dark = darkness.over(content[floor.room(view.id).tileset].gloom) * f32::from(visited.knows(view.id));
            *material = Flat::terrain(&atlas, view.brightness * (1.0 - dark));
        }
    }
}

pub(super) fn draw_fittings(views: Query<&RoomView>, rooms: Res<Rooms>, mut canvas: Canvas) {
    for view in views.iter().filter(|view| view.brightness > GLIMPSED || rooms.is_active(view.id)) {
        for &quad in &view.markings {
            canvas.quad(Layer::Floor, Quad { paints: [Paint::WHITE.faded(view.brightness); 4], ..quad });
        }
        for &(sprite, at) in &view.posts {
            let post = Billboard { paint: Paint::WHITE.shaded(view.brightness), ..Billboard::standing(sprite, at) };
            canvas.billboard(Layer::Scenery(at.y), Billboard { scale: Vec2::new(1.0, 0.8), ..post });
        }
    }
}

pub(super) fn draw_fog(
    time: Res<Time>,
    floor: Res<CurrentFloor>,
    light: Res<LightMap>,
    views: Query<&RoomView>,
    mut canvas: Canvas,
) {
    for view in views.iter().filter(|view| view.brightness < 1.0) {
        let (paint, clock) = (Paint::of(FOG).faded((1.0 - view.brightness) * 0.5), time.elapsed_secs_wrapped());
        let inside = floor.room(view.id).bounds().grown(-3);
        for at in inside.tiles().filter(|&at| (at.xy() - inside.origin.xy()) % 4 == IVec2::ZERO && light.shows(at)) {
            let drift = Vec2::from_angle(clock * 0.35 + at.centre().dot(Vec2::new(1.3, 2.1))) * 0.9;
            canvas.spot(Layer::Effects, Shape::Glow, lift(at.centre() + drift, 0.6), 4.2, paint);
        }
    }
}
