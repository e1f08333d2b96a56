//! Draws the paths of the props and mobs that swing or circle, and the rods that those that swing hang from.

use std::f32::consts::TAU;

use super::camera::SCREEN_UP;
use super::prelude::*;
use super::screen::Interpolation;
use super::terrain::TileMap;
use crate::content::defs::MovePath;
use crate::sim::state::{CurrentFloor, Mover};

/// The height of the point from which a swing hangs, in tiles.
const PIVOT_HEIGHT: f32 = 7.0;
/// The number of straight pieces that a circle is drawn with.
const CIRCLE_PIECES: u8 = 48;

pub(super) fn draw(
    content: Res<Content>,
    floor: Res<CurrentFloor>,
    tiles: Res<TileMap>,
    interpolation: Res<Interpolation>,
    movers: Query<(&Kind, &Body, &InRoom, &Mover), With<Active>>,
    mut canvas: WorldCanvas,
) {
    for (kind, body, room, mover) in movers.iter().filter(|(_, body, ..)| tiles.is_seen(body.tile())) {
        let at = interpolation.position(body);
        match kind.movement(&content).map(|movement| movement.path) {
            Some(MovePath::Swing(reach, _)) => {
                let Some(axis) = mover.heading else { continue };
                draw_groove([-1.0, 1.0].map(|side| mover.anchor + axis.vector() * reach.0 * side), &mut canvas);
                let sprite = kind.prop(&content).map(|prop| prop.sprite).or(kind.mob(&content).map(|mob| mob.sprite));
                let height = sprite.map_or(1.0, |sprite| canvas.atlas.slot(sprite).size.y);
                let bottom = to_world(at + Vec2::Y * 0.38, 0.0) + SCREEN_UP * height * 0.9;
                draw_rod(bottom, to_world(mover.anchor, 0.0) + SCREEN_UP * PIVOT_HEIGHT, at.y, &mut canvas);
            }
            Some(MovePath::Circle(_)) => {
                let centre = floor.room(room.0).bounds().centre();
                let point = |piece: u8| {
                    centre
                        + Vec2::from_angle(TAU * f32::from(piece) / f32::from(CIRCLE_PIECES))
                            .rotate(mover.anchor - centre)
                };
                (0..CIRCLE_PIECES).for_each(|piece| draw_groove([point(piece), point(piece + 1)], &mut canvas));
            }
            _ => {}
        }
    }
}

/// A worn line on the floor, which shows where something will pass.
fn draw_groove(ends: [Vec2; 2], canvas: &mut WorldCanvas) {
    let [from, to] = ends.map(|end| to_world(end, 0.03));
    canvas.line(DrawLayer::Marks, from, to, 0.11, Paint::BLACK.faded(0.35));
    canvas.line(DrawLayer::Marks, from, to, 0.03, Paint::of(Paint::DANGER).mixed(Paint::WHITE, 0.3).faded(0.4));
}

/// A rod that fades out towards its top.
fn draw_rod(bottom: Vec3, top: Vec3, depth: f32, canvas: &mut WorldCanvas) {
    const PIECES: u8 = 6;
    for piece in (0..PIECES).map(f32::from) {
        let [from, to] = [piece, piece + 1.0].map(|step| bottom.lerp(top, step / f32::from(PIECES)));
        let opacity = 1.0 - piece / f32::from(PIECES);
        for (half_width, paint) in [(0.08, Paint::BLACK), (0.04, Paint::of(Paint::DUST).shaded(0.6))] {
            canvas.line(DrawLayer::Scenery(depth - 0.01), from, to, half_width, paint.faded(opacity));
        }
    }
}
