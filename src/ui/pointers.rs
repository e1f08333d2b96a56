//! What the interface draws at places in the world: markers for enemies out of view, and the crosshair.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_egui::egui::{Color32, Rect, Shape, Stroke, vec2};

use super::input::{Controls, Cursor};
use super::pen::{GOLD, Pens, RED, VOID, livery};
use crate::content::Content;
use crate::sim::state::{Active, Ai, Body, Health, InRoom, Kind, Modifiers, Player, Rooms, Weapons};
use crate::view::screen::Blend;
use crate::view::{SHOT_HEIGHT, lift};

pub(super) fn draw_edge_markers(
    mut pens: Pens,
    content: Res<Content>,
    rooms: Res<Rooms>,
    camera: Single<(&Camera, &GlobalTransform)>,
    mobs: Query<(&Body, &InRoom, &Health, &Kind, &Ai, &Modifiers), With<Active>>,
) -> Result {
    let pen = pens.pen()?;
    let seen = mobs.iter().filter(|(_, room, health, kind, ai, modifiers)| {
        let is_plain = kind.mob(&content).is_some_and(|mob| ai.is_in_plain_sight(mob, modifiers));
        rooms.is_locked(room.0) && health.is_alive() && is_plain
    });
    for (body, ..) in seen {
        let Some(at) = pen.project(*camera, lift(body.at, 0.5)) else { continue };
        if !pen.screen.contains(at) {
            let (tip, way) = (pen.screen.shrink(10.0).clamp(at), (at - pen.screen.center()).normalized());
            let corners = vec![tip, tip - way * 20.0 + way.rot90() * 10.0, tip - way * 20.0 - way.rot90() * 10.0];
            pen.add(Shape::convex_polygon(corners, RED, Stroke::new(2.0, VOID)));
        }
    }
    Ok(())
}

/// It stands in for the cursor, and shows a reload or a charge where the eye is.
pub(super) fn draw_crosshair(
    mut pens: Pens,
    content: Res<Content>,
    window: Query<&Window, With<PrimaryWindow>>,
    cursor: Res<Cursor>,
    controls: Res<Controls>,
    blend: Res<Blend>,
    camera: Single<(&Camera, &GlobalTransform)>,
    players: Query<(&Player, &Body, &Weapons, &Modifiers)>,
) -> Result {
    let pen = pens.pen()?;
    for (&Player { seat, .. }, body, weapons, modifiers) in players {
        let place = match controls.0[usize::from(seat)].blind_aim() {
            Some(Vec2::ZERO) => None,
            Some(aim) => pen.project(*camera, lift(blend.of(body) + aim, SHOT_HEIGHT)),
            None => window.single().ok().and_then(|window| cursor.position(window)).map(|pixels| pen.point(pixels)),
        };
        let (Some(at), own) = (place, livery(&content, seat)) else { continue };
        let tint = if players.count() > 1 { own } else { Color32::WHITE };
        pen.icon(content.rules().sprites.crosshair, Rect::from_center_size(at, vec2(34.0, 34.0)), tint);
        let (done, colour) = if weapons.reloading.is_zero() {
            (weapons.charge, own)
        } else {
            (weapons.reloaded(&content, modifiers), GOLD)
        };
        if done > 0.0 {
            let angles = (0..=24).map(|step| step as f32 / 24.0 * done * std::f32::consts::TAU);
            let arc = angles.map(|angle| at + vec2(angle.sin(), -angle.cos()) * 21.0);
            pen.add(Shape::line(arc.collect(), Stroke::new(3.0, colour)));
        }
    }
    Ok(())
}
