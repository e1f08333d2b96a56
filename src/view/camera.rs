//! The tilted camera: follows the players, frames a locked room, and converts the cursor to a point on the floor.

use bevy::camera::SubCameraView;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::ecs::system::SystemParam;

use super::hit_stop::Impact;
use super::prelude::*;
use super::screen::{Interpolation, Screen};
use super::terrain::RoomViews;
use crate::grid::{Bounds, Tile};
use crate::settings::{Settings, percent_to_factor};
use crate::sim::state::{CurrentFloor, Health, MoveRequest, Rooms};
use crate::view::remote::LocalPlayer;

/// The sine and cosine of the camera's pitch, which is 56°.
const PITCH: Vec2 = Vec2::new(0.829_037_6, 0.559_192_9);
/// The direction in the world that is up on screen.
pub(super) const SCREEN_UP: Vec3 = Vec3::new(0.0, PITCH.y, -PITCH.x);
/// The floor that a wall hides behind it, as a fraction of its height.
pub(super) const HIDDEN_PER_HEIGHT: f32 = PITCH.y / PITCH.x;
/// The direction from the point that the camera looks at to the camera.
const BACKWARDS: Vec3 = Vec3::new(0.0, PITCH.x, PITCH.y);
/// Vertical, in degrees.
const FIELD_OF_VIEW: f32 = 26.0;
/// The view radius, which is the distance in tiles from the middle of the screen to its top, outside a fight.
const EXPLORING_RADIUS: f32 = 7.2;
/// The view radius in a locked room of the smallest size.
const ROOM_RADIUS: f32 = 7.8;
/// The smallest view radius in a larger locked room.
const BIG_ROOM_RADIUS: f32 = 9.8;
/// In a window with a lower aspect ratio than this, the camera moves back so that a whole room still shows.
const MIN_ASPECT_RATIO: f32 = 1.35;
/// The fraction by which the view grows in a replay, to keep the action above the playback controls.
const REPLAY_MARGIN: f32 = 0.3;
/// How far the camera looks ahead in the direction of the aim, in tiles.
const AIM_LEAD: f32 = 0.9;
/// Outside a fight, the camera moves by this fraction of the way from the players to the middle of the revealed rooms
/// that lie within this many tiles of them. It then shows less of roofs.
const LEAN_FRACTION: f32 = 0.9;
const LEAN_REACH: Vec2 = Vec2::new(12.0, 7.5);
/// The decay rate at which the camera eases towards its target, per second.
const FOLLOW_RATE: f32 = 5.5;
/// In tiles.
const MAX_SHAKE: f32 = 0.6;
/// Nothing further than this many tiles from the middle of the view is drawn.
const MAX_VISIBLE_EXTENT: f32 = 64.0;
/// The background colour.
pub(crate) const VOID: Color = Color::srgb_u8(0x0b, 0x0d, 0x17);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(VOID));
    let projection = PerspectiveProjection { fov: FIELD_OF_VIEW.to_radians(), near: 5.0, far: 300.0, ..default() };
    app.world_mut().spawn((
        Camera2d,
        Msaa::Off,
        Projection::from(projection),
        Tonemapping::None,
        DebandDither::Disabled,
        CameraRig::default(),
    ));
    app.add_systems(Update, reset.in_set(ViewSet::Reset));
    app.add_systems(
        Update,
        (read_shakes_and_teleports, follow_players.run_if(is_not_frozen)).chain().in_set(ViewSet::Camera),
    );
}

#[derive(Component, Default)]
pub(crate) struct CameraRig {
    /// `x` and `y` are the floor point that the camera looks at, and `z` is the view radius. `None` makes the camera
    /// snap to its next target.
    framing: Option<Vec3>,
    /// The amplitude of the camera shake, in tiles. Decays over time.
    pub shake: f32,
    /// Set by the editor: the camera shows the player's whole room within this rectangle of the window, in logical
    /// pixels.
    pub pane: Option<Rect>,
}

impl CameraRig {
    /// The point of the floor that the camera looks at.
    pub(super) fn focus(&self) -> Vec2 {
        self.framing.unwrap_or_default().xy()
    }

    /// The tiles that may be on screen.
    pub(super) fn visible_tiles(&self, camera: &Camera) -> Bounds {
        let framing = self.framing.unwrap_or_default();
        let aspect_ratio = camera.logical_viewport_size().map_or(1.0, |size| size.x / size.y.max(1.0));
        let radius = framing.z * (MIN_ASPECT_RATIO / aspect_ratio).clamp(1.0, 4.0);
        // Perspective shows more of the floor to the north. Foundations to the north and tall walls to the south reach
        // into the picture from further away.
        let [before, after] =
            [Vec2::new(aspect_ratio, 1.2) * radius + Vec2::new(1.5, 2.5), Vec2::new(aspect_ratio, 0.9) * radius + 1.5]
                .map(|extent| extent.min(Vec2::splat(MAX_VISIBLE_EXTENT)));
        Bounds::between(Tile::at(framing.xy() - before), Tile::at(framing.xy() + after))
    }
}

/// The point under `cursor` in the plane that shots fly in, so that a shot passes under the cursor.
pub(crate) fn aim_point(camera: &Camera, camera_transform: &GlobalTransform, cursor: Vec2) -> Option<Vec2> {
    let ray = camera.viewport_to_world(camera_transform, cursor).ok()?;
    Some(ray.plane_intersection_point(Vec3::Y * SHOT_HEIGHT, InfinitePlane3d::new(Vec3::Y))?.xz())
}

fn reset(mut rig: Single<&mut CameraRig>) {
    rig.framing = None;
    rig.shake = 0.0;
}

fn read_shakes_and_teleports(
    mut cues: MessageReader<TimedCue>,
    mut impacts: MessageReader<Impact>,
    settings: Res<Settings>,
    mut rig: Single<&mut CameraRig>,
) {
    rig.shake = impacts
        .read()
        .map(|impact| impact.strength.min(MAX_SHAKE) * percent_to_factor(settings.shake))
        .fold(rig.shake, f32::max);
    if cues.read().filter(|TimedCue { cue, .. }| matches!(cue, Cue::Travelled { .. })).count() > 0 {
        rig.framing = None;
    }
}

/// The view radius at which a player `offset` tiles from the middle of the view is well inside the `window`.
fn radius_to_include(offset: Vec2, window: Vec2) -> f32 {
    let width_per_radius = (window.x / window.y.max(1.0)).max(MIN_ASPECT_RATIO) * PITCH.x * 0.85;
    ((offset.x.abs() + 1.0) / width_per_radius).max((offset.y.abs() + 0.8) * 1.2)
}

/// What decides where the camera looks.
#[derive(SystemParam)]
struct CameraSubjects<'w, 's> {
    interpolation: Res<'w, Interpolation>,
    content: Res<'w, Content>,
    floor: Res<'w, CurrentFloor>,
    rooms: Res<'w, Rooms>,
    views: Res<'w, RoomViews>,
    players: Query<'w, 's, (&'static SimId, &'static Body, &'static MoveRequest, &'static InRoom), LocalPlayer>,
    creatures: Query<'w, 's, (&'static Kind, &'static Body, &'static InRoom, &'static Health), With<Active>>,
}

impl CameraSubjects<'_, '_> {
    /// The floor point to look at, and the view radius. `None` if there is no player.
    fn target(&self, pane: Option<Rect>, window: Vec2) -> Option<(Vec2, f32)> {
        let (_, _, request, room) = self.players.iter().sort::<&SimId>().next()?;
        let positions: Vec<_> = self.players.iter().map(|(_, body, ..)| self.interpolation.position(body)).collect();
        let players_centre = positions.iter().sum::<Vec2>() / positions.len() as f32;
        let lead = if positions.len() == 1 { request.aim * AIM_LEAD } else { Vec2::ZERO };
        let bounds = self.floor.room(room.0).bounds();
        let (focus, mut radius) = if let Some(pane) = pane {
            frame_whole_room(bounds, pane)
        } else if !self.rooms.is_locked(room.0) {
            let revealed = self.floor.rooms().filter(|&(id, _)| self.views.is_revealed(id));
            (lean_towards(players_centre, revealed.map(|(_, room)| room.bounds())) + lead, EXPLORING_RADIUS)
        } else if self.floor.room(room.0).block.size == IVec2::ONE {
            // The focus is moved a little away from the camera, to show the tall back wall.
            ((bounds.centre() - Vec2::Y * 0.4).lerp(players_centre, 0.07), ROOM_RADIUS)
        } else {
            frame_big_room(bounds, players_centre, self.boss_position(room).unwrap_or(players_centre + lead))
        };
        if positions.len() > 1 {
            radius =
                positions.iter().map(|&position| radius_to_include(position - focus, window)).fold(radius, f32::max);
        }
        Some((focus, radius))
    }

    fn boss_position(&self, room: &InRoom) -> Option<Vec2> {
        let (_, body, ..) = self.creatures.iter().find(|&(kind, _, creature_room, health)| {
            creature_room == room && kind.is_boss(&self.content) && !health.is_dead()
        })?;
        Some(self.interpolation.position(body))
    }
}

/// A focus that has moved from `players` towards the nearby parts of `rooms`.
fn lean_towards(players: Vec2, rooms: impl Iterator<Item = Bounds>) -> Vec2 {
    let near = Rect::from_center_half_size(players, LEAN_REACH);
    let parts = rooms.map(|room| Rect::from_center_size(room.centre(), room.size.as_vec2()).intersect(near));
    let sum: Vec3 = parts.map(|part| (part.center() - players).extend(1.0) * part.size().element_product()).sum();
    players + sum.xy() / sum.z.max(1.0) * LEAN_FRACTION
}

/// The focus and view radius that fit all of `room` into `pane`.
fn frame_whole_room(room: Bounds, pane: Rect) -> (Vec2, f32) {
    let size = room.size.as_vec2();
    let height_to_fit_width = size.x * pane.height() / pane.width().max(1.0) / PITCH.x * (1.0 + size.y / 160.0);
    (room.centre() + Vec2::Y * size.y * 0.02, size.y.max(height_to_fit_width) * 0.56)
}

/// The focus and view radius that show both `player` and `other` in a room that is larger than the screen.
fn frame_big_room(room: Bounds, player: Vec2, other: Vec2) -> (Vec2, f32) {
    let gap = (other - player).abs();
    // The focus stays away from the room's edges, beyond which there is nothing to see.
    let max_offset = room.size.as_vec2() / 2.0 - 6.0;
    let focus = player.lerp(other, 0.42).clamp(room.centre() - max_offset, room.centre() + max_offset);
    (focus, BIG_ROOM_RADIUS.max(gap.y.max(gap.x * 0.6) * 0.58 + 3.5))
}

fn follow_players(
    time: Res<Time>,
    screen: Res<State<Screen>>,
    subjects: CameraSubjects,
    camera: Single<(&mut Camera, &mut CameraRig, &mut Transform)>,
) {
    let (mut camera, mut rig, mut transform) = camera.into_inner();
    let window = camera.logical_viewport_size().unwrap_or(Vec2::ONE);
    let Some((focus, radius)) = subjects.target(rig.pane, window) else { return };
    let margin = if *screen.get() == Screen::Replay { radius * REPLAY_MARGIN } else { 0.0 };
    let target = (focus + Vec2::Y * margin).extend(radius + margin);
    let framing = rig.framing.get_or_insert(target);
    framing.smooth_nudge(&target, FOLLOW_RATE, time.delta_secs());
    let framing = *framing;
    rig.shake.smooth_nudge(&0.0, 9.0, time.delta_secs());

    let narrow_window_zoom =
        if rig.pane.is_some() { 1.0 } else { (MIN_ASPECT_RATIO * window.y / window.x.max(1.0)).clamp(1.0, 4.0) };
    let pixels = |size: Vec2| size.max(Vec2::ONE).as_uvec2();
    camera.sub_camera_view =
        rig.pane.map(|pane| SubCameraView { full_size: pixels(pane.size()), offset: -pane.min, size: pixels(window) });
    let distance = framing.z * PITCH.x / (FIELD_OF_VIEW.to_radians() / 2.0).tan() * narrow_window_zoom;
    let animation_secs = time.elapsed_secs_wrapped();
    let shake = Vec2::new((animation_secs * 71.0).sin(), (animation_secs * 89.0).cos()) * rig.shake;
    *transform = Transform::from_translation(to_world(framing.xy() + shake, 0.0) + BACKWARDS * distance)
        .looking_to(-BACKWARDS, Vec3::Y);
}
