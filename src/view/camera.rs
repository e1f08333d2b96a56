//! The tilted camera: follows the player, frames a locked room, and turns the cursor into a place on the floor.

use bevy::camera::SubCameraView;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};

use super::jolts::Jolt;
use super::prelude::*;
use super::screen::{Blend, Screen};
use crate::grid::{Bounds, Tile};
use crate::settings::{Settings, part};
use crate::sim::state::{CurrentFloor, Health, MoveRequest, Player, Rooms};

/// The sine and cosine of the camera's pitch, which is 56°.
const PITCH: Vec2 = Vec2::new(0.829_037_6, 0.559_192_9);
/// The direction in the world that is up on screen.
pub(super) const SCREEN_UP: Vec3 = Vec3::new(0.0, PITCH.y, -PITCH.x);
const BACKWARDS: Vec3 = Vec3::new(0.0, PITCH.x, PITCH.y);
const FIELD_OF_VIEW: f32 = 26.0;
/// Tiles of floor from the middle of the screen to its top: while roaming, in a locked room, and at least in a big one.
const ROAMING_REACH: f32 = 7.2;
const ROOM_REACH: f32 = 7.9;
const BIG_ROOM_REACH: f32 = 9.8;
/// In a window whose width to its height is less than this, it stands back, so that a whole room still shows.
const LEAST_SHAPE: f32 = 1.35;
/// How much further it stands back, to keep the picture above the controls of a replay.
const VIEWER_FOOT: f32 = 0.3;
/// How far the view leads the aim, in tiles.
const LEAD: f32 = 0.9;
/// How quickly it closes on where it wants to be, per second.
const STIFFNESS: f32 = 5.5;
/// In tiles.
const MOST_SHAKE: f32 = 0.6;
pub(crate) const VOID: Color = Color::srgb_u8(0x0b, 0x0d, 0x17);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(VOID));
    let projection = PerspectiveProjection { fov: FIELD_OF_VIEW.to_radians(), near: 5.0, far: 300.0, ..default() };
    app.world_mut().spawn((
        Camera3d::default(),
        Projection::from(projection),
        Tonemapping::None,
        DebandDither::Disabled,
        Rig::default(),
    ));
    app.add_systems(Update, (|mut rig: Single<&mut Rig>| rig.framing = None).in_set(ViewSet::Reset));
    app.add_systems(Update, (feel_jolts, follow).chain().in_set(ViewSet::Camera));
}

#[derive(Component, Default)]
pub(crate) struct Rig {
    /// The point of the floor that it looks at, and its reach. `None` makes it jump to the next.
    framing: Option<Vec3>,
    /// In tiles. It dies away.
    pub shake: f32,
    /// With this it shows the player's whole room within these logical pixels of the window.
    pub pane: Option<Rect>,
}

impl Rig {
    /// The tiles that may be on screen.
    pub(super) fn view(&self, camera: &Camera) -> Bounds {
        let (framing, shape) = (
            self.framing.unwrap_or_default(),
            camera.logical_viewport_size().map_or(1.0, |size| size.x / size.y.max(1.0)),
        );
        let reach =
            (Vec2::new(shape, 1.2) * framing.z * (LEAST_SHAPE / shape).clamp(1.0, 4.0) + 2.0).min(Vec2::splat(40.0));
        Bounds::between(Tile::at(framing.xy() - reach), Tile::at(framing.xy() + reach))
    }
}

/// The place under `cursor` in the plane that shots fly in, so that a shot passes under the cursor.
pub(crate) fn aim_point(camera: &Camera, eye: &GlobalTransform, cursor: Vec2) -> Option<Vec2> {
    let ray = camera.viewport_to_world(eye, cursor).ok()?;
    Some(ray.plane_intersection_point(Vec3::Y * SHOT_HEIGHT, InfinitePlane3d::new(Vec3::Y))?.xz())
}

fn feel_jolts(
    mut cues: MessageReader<Cue>,
    mut jolts: MessageReader<Jolt>,
    settings: Res<Settings>,
    mut rig: Single<&mut Rig>,
) {
    rig.shake = jolts.read().map(|jolt| jolt.strength.min(MOST_SHAKE) * part(settings.shake)).fold(rig.shake, f32::max);
    if cues.read().filter(|cue| matches!(cue, Cue::Travelled { .. })).count() > 0 {
        rig.framing = None;
    }
}

/// The reach at which a player `offset` from the middle is well inside the `window`.
fn reach_to_hold(offset: Vec2, window: Vec2) -> f32 {
    let across = (window.x / window.y.max(1.0)).max(LEAST_SHAPE) * PITCH.x * 0.85;
    ((offset.x.abs() + 1.0) / across).max((offset.y.abs() + 0.8) * 1.2)
}

fn follow(
    time: Res<Time>,
    blend: Res<Blend>,
    screen: Res<State<Screen>>,
    content: Res<Content>,
    floor: Res<CurrentFloor>,
    rooms: Res<Rooms>,
    players: Query<(&SimId, &Body, &MoveRequest, &InRoom), With<Player>>,
    others: Query<(&Kind, &Body, &InRoom, &Health), With<Active>>,
    camera: Single<(&mut Camera, &mut Rig, &mut Transform)>,
) {
    let Some((_, _, request, room)) = players.iter().sort::<&SimId>().next() else { return };
    let (mut camera, mut rig, mut transform) = camera.into_inner();
    let places: Vec<_> = players.iter().map(|(_, body, ..)| blend.of(body)).collect();
    let (at, site) = (places.iter().sum::<Vec2>() / places.len() as f32, floor.room(room.0));
    let lead = if places.len() == 1 { request.aim * LEAD } else { Vec2::ZERO };
    let window = camera.logical_viewport_size().unwrap_or(Vec2::ONE);
    let frame = rig.pane.unwrap_or(Rect::from_corners(Vec2::ZERO, window));
    let (focus, reach) = if rig.pane.is_some() {
        let size = site.bounds().size.as_vec2();
        let across = size.x * frame.height() / frame.width().max(1.0) / PITCH.x * (1.0 + size.y / 160.0);
        (site.bounds().centre() + Vec2::Y * size.y * 0.02, size.y.max(across) * 0.56)
    } else if !rooms.is_locked(room.0) {
        (at + lead, ROAMING_REACH)
    } else if site.block.size == IVec2::ONE {
        // Perspective makes the near half of a room larger, so its middle on screen is a little nearer than the true one.
        ((site.bounds().centre() + Vec2::Y * 0.1).lerp(at, 0.07), ROOM_REACH)
    } else {
        let boss = others
            .iter()
            .find(|&(kind, _, within, health)| within == room && kind.is_boss(&content) && !health.is_dead());
        let other = boss.map_or(at + lead, |(_, body, ..)| blend.of(body));
        let apart = (other - at).abs();
        // It keeps off the room's edges, beyond which there is nothing to see.
        let slack = site.bounds().size.as_vec2() / 2.0 - 6.0;
        (
            at.lerp(other, 0.42).clamp(site.bounds().centre() - slack, site.bounds().centre() + slack),
            BIG_ROOM_REACH.max(apart.y.max(apart.x * 0.6) * 0.58 + 3.5),
        )
    };
    let holds_all = places.iter().map(|place| reach_to_hold(*place - focus, window)).filter(|_| places.len() > 1);
    let reach = holds_all.fold(reach, f32::max);
    let foot = if *screen.get() == Screen::Replay { reach * VIEWER_FOOT } else { 0.0 };
    let wanted = (focus + Vec2::Y * foot).extend(reach + foot);
    let framing = rig.framing.get_or_insert(wanted);
    framing.smooth_nudge(&wanted, STIFFNESS, time.delta_secs());
    let framing = *framing;
    rig.shake.smooth_nudge(&0.0, 9.0, time.delta_secs());

    let narrowness =
        if rig.pane.is_some() { 1.0 } else { (LEAST_SHAPE * window.y / window.x.max(1.0)).clamp(1.0, 4.0) };
    let whole = |size: Vec2| size.max(Vec2::ONE).as_uvec2();
    camera.sub_camera_view =
        rig.pane.map(|pane| SubCameraView { full_size: whole(pane.size()), offset: -pane.min, size: whole(window) });
    let distance = framing.z * PITCH.x / (FIELD_OF_VIEW.to_radians() / 2.0).tan() * narrowness;
    let tremor =
        Vec2::new((time.elapsed_secs_wrapped() * 71.0).sin(), (time.elapsed_secs_wrapped() * 89.0).cos()) * rig.shake;
    *transform = Transform::from_translation(lift(framing.xy() + tremor, 0.0) + BACKWARDS * distance)
        .looking_to(-BACKWARDS, Vec3::Y);
}
