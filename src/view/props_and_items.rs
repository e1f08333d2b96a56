//! Draws props, and items on the floor and in the air.

use std::f32::consts::PI;

use bevy::ecs::query::QueryData;

use super::animations::{AnimationState, AnimationStates};
use super::camera::{HIDDEN_PER_HEIGHT, SCREEN_UP};
use super::canvas::Lighting;
use super::prelude::*;
use super::previews::KickTargets;
use super::quads::{Quad, corners_around};
use super::rig::RigPose;
use super::screen::Interpolation;
use super::terrain::{RoomViews, TALL_WALL, TileMap};
use crate::content::defs::{ItemId, PropDef, Role, Stance};
use crate::content::units::TICK;
use crate::grid::{Direction, Tile};
use crate::sim::state::{Availability, FLIGHT_TIME, Flung, GroundItem, Motion, PropState, Statuses};

/// A prop that hangs on a wall has its centre at this fraction of the wall's height.
const WALL_PROP_HEIGHT: f32 = 0.52;
const MIN_WALL_PROP_SCALE: f32 = 0.5;
/// The fraction of the lean and shake of a flung prop that a prop on a track has.
const TRACK_RATTLE: f32 = 0.35;
/// The distance from a prop to the middle of the sprite that shows its facing, in tiles.
const POINTER_OFFSET: f32 = 0.4;
/// The height of the shaft of light over a weapon, relic or scroll, in tiles.
const BEACON_HEIGHT: f32 = 2.4;

#[derive(QueryData)]
pub(super) struct PropOrItem {
    id: &'static SimId,
    kind: &'static Kind,
    body: &'static Body,
    room: &'static InRoom,
    ground_item: Option<&'static GroundItem>,
    statuses: Option<&'static Statuses>,
    flung: Option<&'static Flung>,
    prop_state: Option<&'static PropState>,
}

pub(super) fn draw(
    time: Res<Time>,
    interpolation: Res<Interpolation>,
    animations: Res<AnimationStates>,
    content: Res<Content>,
    room_views: Res<RoomViews>,
    tiles: Res<TileMap>,
    entities: Query<PropOrItem, Without<Motion>>,
    kick_targets: Res<KickTargets>,
    mut canvas: WorldCanvas,
) {
    for entity in &entities {
        let (id, body) = (*entity.id, entity.body);
        if !tiles.contains(body.tile()) || !room_views.is_revealed(entity.room.0) {
            continue;
        }
        let at = interpolation.position(body);
        let animation_secs = time.elapsed_secs_wrapped() + id.0 as f32 * 0.61;
        match (*entity.kind, entity.ground_item) {
            (Kind::Prop(prop), _) => {
                let prop = &content[prop];
                let is_burning = entity.statuses.is_some_and(|statuses| statuses.is_burning(&content));
                let AnimationState { flash, rocking, .. } = animations.of(id);
                let look = PropLook {
                    flash,
                    rocking,
                    wall_height: tiles.get(body.tile().step(Direction::Up)).height,
                    front_edge: front_edge_of(body.tile(), &tiles),
                    paint: Paint::WHITE.shaded(if is_burning { 0.6 } else { 1.0 }),
                    outline: kick_targets.outline(id),
                    velocity: leaning_velocity(prop, body, entity.flung),
                };
                let (base, height) = draw_prop(prop, id, at, look, animation_secs, &mut canvas);
                if let Some((pointer, facing)) = prop.pointer.zip(entity.prop_state.and_then(|state| state.facing)) {
                    let at = to_world(at + facing * POINTER_OFFSET, SHOT_HEIGHT);
                    let pointer = Billboard { lighting: Lighting::Actor, ..Billboard::floating(pointer, at) };
                    canvas.billboard(DrawLayer::Scenery(body.at.y + facing.y * 0.1 + 0.005), pointer.pointing(facing));
                }
                let layer = DrawLayer::Scenery(body.at.y + 0.01);
                let frames = content.rules().sprites.flames;
                if let Some(flame) = prop.flame {
                    canvas.flame(layer, frames, base + SCREEN_UP * (height - 0.1), flame.0, animation_secs);
                }
                if is_burning {
                    for (across, up) in [(-0.24, 0.05), (0.22, 0.3), (-0.02, 0.62)] {
                        let at = base + Vec3::X * across + SCREEN_UP * height * up;
                        canvas.flame(layer, frames, at, 0.7, animation_secs + across * 9.0);
                    }
                }
            }
            (Kind::Item(item), Some(ground_item)) => {
                let flight_progress = if ground_item.has_landed() {
                    1.0
                } else {
                    1.0 - (ground_item.flight.0 as f32 - interpolation.0) / FLIGHT_TIME.0 as f32
                };
                match ground_item.availability {
                    Availability::ForSale => canvas.decal(content.rules().sprites.shop_mat, body.at, Paint::WHITE),
                    Availability::Choice => {
                        let paint = Paint::of(Paint::GOLD).faded(0.6);
                        canvas.floor_shape(QuadShape::Ring, body.at, 0.75 * flight_progress, paint);
                    }
                    Availability::Free => {}
                }
                let at = ground_item.thrown_from.lerp(at, flight_progress);
                draw_item(&content, item, at, flight_progress, animation_secs, &mut canvas);
            }
            _ => {}
        }
    }
}

/// The `y` at which a wall or cover in front of `tile` begins to hide the floor.
fn front_edge_of(tile: Tile, tiles: &TileMap) -> Option<f32> {
    let height = tiles.get(tile.step(Direction::Down)).height.clamp(0.0, 1.0);
    (height > 0.0).then_some(tile.centre().y + 0.5 - height * HIDDEN_PER_HEIGHT)
}

/// The velocity by which a prop leans and hops, in tiles per second.
fn leaning_velocity(prop: &PropDef, body: &Body, flung: Option<&Flung>) -> Vec2 {
    match flung {
        Some(flung) => flung.velocity,
        None if prop.moves.is_some_and(|moves| moves.path.follows_track()) => {
            (body.at - body.previous) / TICK * TRACK_RATTLE
        }
        None => Vec2::ZERO,
    }
}

/// What changes how a prop is drawn on this frame.
struct PropLook {
    flash: f32,
    /// How hard the prop rocks after it was brushed, from 0 to 1.
    rocking: f32,
    /// The height of the wall behind the prop.
    wall_height: f32,
    /// The `y` at which a wall or cover in front of the prop begins to hide the floor.
    front_edge: Option<f32>,
    paint: Paint,
    /// The colour of the outline of a prop that a kick would land on.
    outline: Option<Paint>,
    /// The velocity of a flung prop, which leans and hops as it slides.
    velocity: Vec2,
}

/// Returns the position of the sprite's base, and the sprite's height.
fn draw_prop(
    prop: &PropDef,
    id: SimId,
    at: Vec2,
    PropLook { flash, rocking, wall_height, front_edge, paint, outline, velocity }: PropLook,
    animation_secs: f32,
    canvas: &mut WorldCanvas,
) -> (Vec3, f32) {
    let sprite = prop.sprite_at(id.0, animation_secs);
    // What hangs on a wall shrinks as the wall is cut down, so that it stays on the wall's face.
    let fit = if prop.stance == Stance::OnWall { (wall_height / TALL_WALL).max(MIN_WALL_PROP_SCALE) } else { 1.0 };
    let size = canvas.atlas.slot(sprite).size * fit;
    let base = match prop.stance {
        Stance::Flat => {
            canvas.decal(sprite, at, paint);
            return (to_world(at, 0.0), 0.1);
        }
        Stance::OnWall => to_world(at - Vec2::Y * 0.45, WALL_PROP_HEIGHT * fit * TALL_WALL) - SCREEN_UP * size.y / 2.0,
        Stance::Upright => {
            canvas.shadow(at + Vec2::Y * 0.1, size.x * 0.52);
            // A prop whose base overlapped the wall in front would seem to stand on it.
            to_world(at.with_y((at.y + 0.38).min(front_edge.unwrap_or(f32::MAX))), 0.0)
        }
    };
    let stretch = if prop.role == Role::Npc { 0.025 * (animation_secs * 2.2).sin() } else { 0.0 } - 0.1 * flash;
    let scale = Vec2::new(1.0 - stretch, 1.0 + stretch) * fit;
    let rotation = prop.sway.0 * 0.14 * (animation_secs * 1.7).sin() - velocity.x * 0.022
        + rocking * 0.13 * (rocking * 22.0).sin()
        + velocity.length() * 0.008 * (animation_secs * 40.0).sin();
    let base = base + SCREEN_UP * velocity.length() * 0.012 * (animation_secs * 22.0).sin().abs();
    let layer = DrawLayer::Scenery(if prop.stance == Stance::OnWall { at.y - 0.5 } else { at.y });
    // What can be kicked or talked to stays bright, and the rest sinks into the room's light.
    let lighting = if prop.is_kickable() || prop.role == Role::Npc || prop.icon.is_some() {
        Lighting::Actor
    } else {
        Lighting::Scenery
    };
    let billboard = Billboard { at: base, scale, rotation, paint, flash, lighting, ..Billboard::standing(sprite, at) };
    if prop.stance == Stance::Upright && prop.light.is_none() {
        canvas.cast_shadow(billboard, &RigPose::default(), base.xz());
    }
    if let Some(paint) = outline {
        canvas.outline(layer, Billboard { paint, ..billboard }, &RigPose::default());
    } else if prop.is_kickable() && prop.stance == Stance::Upright {
        let paint = Paint::of(Paint::GOLD).mixed(Paint::WHITE, 0.2).faded(0.85);
        canvas.top_outline(layer, Billboard { paint, ..billboard }, &RigPose::default());
    }
    canvas.billboard(layer, billboard);
    (base, size.y)
}

/// `flight_progress` goes from 0 when the item is thrown to 1 when it lands.
fn draw_item(
    content: &Content,
    item: ItemId,
    at: Vec2,
    flight_progress: f32,
    animation_secs: f32,
    canvas: &mut WorldCanvas,
) {
    let sprite = item.label(content).sprite;
    let glow = if let ItemId::Pickup(_) = item { 0.9 } else { 1.3 };
    let size = canvas.atlas.slot(sprite).size;
    canvas.floor_shape(QuadShape::Glow, at, glow, Paint::of(Paint::GOLD).additive(0.35));
    canvas.shadow(at, size.x * 0.42);
    if !matches!(item, ItemId::Pickup(_)) {
        let [top, bottom] = [0.0, 0.3].map(|strength| Paint::of(Paint::GOLD).additive(strength * flight_progress));
        let half_height = SCREEN_UP * BEACON_HEIGHT / 2.0;
        let shaft = Quad::new(
            corners_around(to_world(at, 0.0) + half_height, Vec3::X * 0.16, half_height),
            QuadShape::Solid,
            top,
        );
        canvas.quad(DrawLayer::Warnings, Quad { paints: [top, top, bottom, bottom], ..shaft });
    }
    let height = size.y / 2.0 + 0.08 + 0.05 * (animation_secs * 3.5).sin() + 1.1 * (flight_progress * PI).sin();
    let floating = Billboard::floating(sprite, to_world(at, 0.0) + SCREEN_UP * height);
    canvas.billboard(DrawLayer::Actors(at.y), Billboard { rotation: (1.0 - flight_progress) * 2.0 * PI, ..floating });
}
