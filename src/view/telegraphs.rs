//! Draws telegraphs: marks on the floor where an attack will land or a wave of enemies will arrive, which fill up as
//! the time nears.

use super::prelude::*;
use super::quads::{corners_of, edge_of};
use super::screen::Interpolation;
use crate::content::defs::{FootprintShape, On, footprints};
use crate::grid::Direction;
use crate::sim::state::{
    Ai, CurrentFloor, CurrentTiles, Faction, Health, Motion, MoveRequest, PropState, RisingCorpses, Rooms, Shots,
    TILE_WARNING, Telegraph, TelegraphShape, Terrain, Waves,
};

/// The angle of each triangle that a slice, a sector of a circle, is drawn with. In radians.
const WEDGE_ANGLE: f32 = 0.1;
/// A lane, a straight strip of floor, that is narrower than this many tiles is the path of a shot, and is drawn as a
/// thin line.
const THIN_LANE_WIDTH: f32 = 0.4;
/// Half the width of an area's outline, in tiles.
const OUTLINE_HALF_WIDTH: f32 = 0.032;

pub(super) fn draw(
    content: Res<Content>,
    terrain: Res<Terrain>,
    shots: Res<Shots>,
    interpolation: Res<Interpolation>,
    mobs: Query<(&Kind, &Body, &Ai, &MoveRequest, &Motion, &Health), With<Active>>,
    mut canvas: WorldCanvas,
) {
    for (kind, body, ai, request, motion, _) in mobs.iter().filter(|(.., health)| health.is_alive()) {
        let Some(mob) = kind.mob(&content) else { continue };
        // A leap is shown where it will land, which does not move between ticks.
        let at = if motion.leap().is_some() { body.at } else { interpolation.position(body) };
        for telegraph in Telegraph::of_mob(&content, mob, at, ai, request, motion) {
            draw_telegraph(telegraph, &terrain, &mut canvas);
        }
    }
    let hostile = shots.0.iter().filter(|shot| shot.cause.faction() != Faction::Players);
    for telegraph in hostile.filter_map(|shot| Telegraph::of_shot(&content, shot)) {
        draw_telegraph(telegraph, &terrain, &mut canvas);
    }
}

fn draw_telegraph(
    Telegraph { from, heading, area, progress, .. }: Telegraph,
    terrain: &Terrain,
    canvas: &mut WorldCanvas,
) {
    // Walls stop the attack, so they cut off its telegraph too.
    let ray = |heading: Vec2, length: f32| heading * length * terrain.cast_shot(from, heading * length).unwrap_or(1.0);
    let danger = Paint::of(Paint::DANGER);
    let pale = Paint::of(Paint::DANGER).mixed(Paint::WHITE, 0.4);
    let fills = [(1.0, danger.faded(0.07 + 0.06 * progress)), (progress, danger.faded(0.14))];
    // The pink fill is no lighter than the floor, so a pale outline keeps the area visible without colour vision.
    let edge = pale.faded(0.45 + 0.5 * progress);
    match area {
        TelegraphShape::Lane { length, width } if width < THIN_LANE_WIDTH => {
            for (fraction, paint) in [(1.0, pale.faded(0.14)), (progress, pale.faded(0.4))] {
                line(canvas, from, from + ray(heading, length) * fraction, 0.04, paint);
            }
        }
        TelegraphShape::Lane { length, width } => {
            let path = ray(heading, length);
            let across = heading.perp() * width / 2.0;
            fills
                .into_iter()
                .for_each(|(fraction, paint)| line(canvas, from, from + path * fraction, width / 2.0, paint));
            [from + across, from - across].into_iter().for_each(|side| outline(canvas, side, side + path, edge));
        }
        TelegraphShape::Slice { radius, arc } => {
            for (start, end) in wedges(terrain, from, heading * radius, arc.radians()) {
                for (fraction, paint) in fills {
                    canvas.floor_quad([from, from + start * fraction, from + end * fraction, from], paint);
                }
                outline(canvas, from + start, from + end, edge);
            }
        }
    }
}

/// The sides of each wedge of a slice of `angle` radians round the offset `reach` from `from`. Walls cut them off.
fn wedges(terrain: &Terrain, from: Vec2, reach: Vec2, angle: f32) -> impl Iterator<Item = (Vec2, Vec2)> {
    let count = (angle.abs() / WEDGE_ANGLE).ceil();
    let side = move |wedge: u32| {
        let side = Vec2::from_angle(angle * (wedge as f32 / count - 0.5)).rotate(reach);
        side * terrain.cast_shot(from, side).unwrap_or(1.0)
    };
    (0..count as u32).map(move |wedge| (side(wedge), side(wedge + 1)))
}

/// A line with a dark edge, above any fire and smoke.
fn outline(canvas: &mut WorldCanvas, from: Vec2, to: Vec2, paint: Paint) {
    for (half_width, paint) in [(OUTLINE_HALF_WIDTH * 2.4, Paint::BLACK.faded(0.6)), (OUTLINE_HALF_WIDTH, paint)] {
        canvas.line(DrawLayer::Warnings, to_world(from, 0.0), to_world(to, 0.0), half_width, paint);
    }
}

fn line(canvas: &mut WorldCanvas, from: Vec2, to: Vec2, half_width: f32, paint: Paint) {
    let across = (to - from).normalize_or_zero().perp() * half_width;
    canvas.floor_quad([from + across, to + across, to - across, from - across], paint);
}

/// Draws a pulsing ring round each corpse that is about to revive.
pub(super) fn draw_revivals(time: Res<Time>, corpses: Res<RisingCorpses>, mut canvas: WorldCanvas) {
    for &at in &corpses.0 {
        let pulse = (time.elapsed_secs_wrapped() * 1.6).fract();
        canvas.floor_shape(QuadShape::Ring, at, 1.0 - 0.5 * pulse, Paint::of(Paint::DANGER).faded(0.7 * pulse));
    }
}

/// Draws a shrinking ring at each position where a mob of the next wave will spawn.
pub(super) fn draw_waves(content: Res<Content>, floor: Res<CurrentFloor>, waves: Res<Waves>, mut canvas: WorldCanvas) {
    for (spawn, time_left) in waves.incoming(&floor) {
        let (at, progress) = (spawn.tile.centre(), 1.0 - time_left.secs() / content.rules().wave_warning.0.max(0.01));
        canvas.floor_shape(QuadShape::Disc, at, 0.55 * progress, Paint::of(Paint::DANGER).faded(0.3));
        canvas.floor_shape(
            QuadShape::Ring,
            at,
            1.3 - 0.7 * progress,
            Paint::of(Paint::DANGER).faded(0.3 + 0.5 * progress),
        );
    }
}

/// Marks the floor that is about to hurt or give way, with an outline round each patch.
pub(super) fn draw_tiles(rooms: Res<Rooms>, terrain: Res<Terrain>, tiles: CurrentTiles, mut canvas: WorldCanvas) {
    let danger = Paint::of(Paint::DANGER);
    for &room in &rooms.active {
        for &at in terrain.changing_tiles(room) {
            let Some(left) = tiles.danger_in(room, at) else { continue };
            let progress = 1.0 - left.secs() / TILE_WARNING.secs();
            let corners = corners_of(Rect::from_center_size(at.centre(), Vec2::ONE));
            canvas.floor_quad(corners, danger.faded(0.04 + 0.14 * progress));
            for side in Direction::ALL.into_iter().filter(|&side| tiles.danger_in(room, at.step(side)).is_none()) {
                let edge = danger.mixed(Paint::WHITE, 0.4).faded(0.3 + 0.6 * progress);
                let [from, to] = edge_of(corners, side);
                outline(&mut canvas, from, to, edge);
            }
        }
    }
}

/// Draws the radius of each prop that is about to explode.
pub(super) fn draw_fuses(
    content: Res<Content>,
    terrain: Res<Terrain>,
    props: Query<(&Kind, &Body, &PropState), With<Active>>,
    mut canvas: WorldCanvas,
) {
    let (danger, is_reduced) = (Paint::of(Paint::DANGER), canvas.settings.reduced_flashes);
    for (kind, body, prop_state) in props {
        for trigger in kind.triggers(&content) {
            let On::After(time) = trigger.on else { continue };
            let progress = prop_state.age.secs() / time.0;
            if !(progress > 0.0 && progress <= 1.0) {
                continue;
            }
            for footprint in footprints(&content, &trigger.effects) {
                let FootprintShape::Slice { radius, .. } = footprint.shape else { continue };
                let from = body.at;
                for (start, end) in wedges(&terrain, from, Vec2::X * radius, std::f32::consts::TAU) {
                    let mut fill = |fraction: f32, opacity| {
                        let corners = [from, from + start * fraction, from + end * fraction, from];
                        canvas.floor_quad(corners, danger.faded(opacity));
                    };
                    // A blast lights many fuses at once, and their full circles would be a flash.
                    if is_reduced {
                        fill(progress, 0.06);
                        line(&mut canvas, from + start, from + end, OUTLINE_HALF_WIDTH, danger.faded(0.35));
                    } else {
                        fill(1.0, 0.04);
                        fill(progress, 0.1);
                        outline(&mut canvas, from + start, from + end, danger.mixed(Paint::WHITE, 0.3).faded(0.8));
                    }
                }
            }
        }
    }
}
