//! Draws the arrows that point to off-screen enemies, and the crosshair.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_egui::egui::{Color32, Pos2, Rect, Shape, Stroke, vec2};

use super::input::{Controls, GameCursor};
use super::painter::{GOLD, RED, UiPainter, UiPainterParam, VOID, seat_ui_colour};
use crate::content::Content;
use crate::sim::state::{Active, Ai, Body, Health, InRoom, Kind, Modifiers, Player, Rooms, Weapons};
use crate::view::remote::LocalPlayer;
use crate::view::screen::Interpolation;
use crate::view::{SHOT_HEIGHT, to_world};

pub(super) fn draw_edge_markers(
    mut painter_param: UiPainterParam,
    content: Res<Content>,
    rooms: Res<Rooms>,
    camera: Single<(&Camera, &GlobalTransform)>,
    mobs: Query<(&Body, &InRoom, &Health, &Kind, &Ai, &Modifiers), With<Active>>,
) -> Result {
    let painter = painter_param.get()?;
    let visible_enemies = mobs.iter().filter(|(_, room, health, kind, ai, modifiers)| {
        let is_visible = kind.mob(&content).is_some_and(|mob| ai.is_visible(mob, modifiers));
        rooms.is_locked(room.0) && health.is_alive() && is_visible
    });
    for (body, ..) in visible_enemies {
        let Some(at) = painter.project(camera.0, camera.1, to_world(body.at, 0.5)) else { continue };
        if !painter.screen.contains(at) {
            draw_edge_arrow(&painter, at, RED);
        }
    }
    Ok(())
}

/// Draws an arrow at the edge of the screen, which points to `at` beyond it.
pub(super) fn draw_edge_arrow(painter: &UiPainter, at: Pos2, colour: Color32) {
    let tip = painter.screen.shrink(10.0).clamp(at);
    let direction = (at - painter.screen.center()).normalized();
    let (base, across) = (tip - direction * 20.0, direction.rot90() * 10.0);
    painter.add(Shape::convex_polygon(vec![tip, base + across, base - across], colour, Stroke::new(2.0, VOID)));
}

/// The crosshair replaces the cursor, and has a ring that shows the progress of a reload or a charge.
pub(super) fn draw_crosshair(
    mut painter_param: UiPainterParam,
    content: Res<Content>,
    window: Query<&Window, With<PrimaryWindow>>,
    cursor: Res<GameCursor>,
    controls: Res<Controls>,
    interpolation: Res<Interpolation>,
    camera: Single<(&Camera, &GlobalTransform)>,
    players: Query<(&Player, &Body, &Weapons, &Modifiers), LocalPlayer>,
) -> Result {
    let painter = painter_param.get()?;
    for (&Player { seat, .. }, body, weapons, modifiers) in players {
        let seat_input = &controls.0[usize::from(seat)];
        let position = match seat_input.aim_without_cursor() {
            Some(Vec2::ZERO) => None,
            Some(aim) => painter.project(camera.0, camera.1, to_world(interpolation.position(body) + aim, SHOT_HEIGHT)),
            None => window
                .single()
                .ok()
                .and_then(|window| cursor.position(window))
                .map(|pixels| painter.ui_position(pixels)),
        };
        let Some(at) = position else { continue };
        let seat_colour = seat_ui_colour(&content, seat);
        let tint = if players.count() > 1 { seat_colour } else { Color32::WHITE };
        painter.icon(content.rules().sprites.crosshair, Rect::from_center_size(at, vec2(34.0, 34.0)), tint);
        let (progress, colour) = if weapons.reloading.is_zero() {
            (weapons.charge, seat_colour)
        } else {
            (weapons.reload_progress(&content, modifiers), GOLD)
        };
        if progress > 0.0 {
            let angles = (0..=24).map(|step| step as f32 / 24.0 * progress * std::f32::consts::TAU);
            let arc = angles.map(|angle| at + vec2(angle.sin(), -angle.cos()) * 21.0);
            painter.add(Shape::line(arc.collect(), Stroke::new(3.0, colour)));
        }
    }
    Ok(())
}
