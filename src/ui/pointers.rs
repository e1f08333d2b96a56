//! What the interface draws at places in the world: markers for enemies out of view, and the crosshair.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_egui::egui::{Color32, Rect, Shape, Stroke, vec2};

use super::input::Controls;
use super::pen::{GOLD, GREEN, Pens, RED, VOID};
use crate::content::Content;
use crate::sim::entities::{Awake, Body, InRoom, Kind};
use crate::sim::health::Health;
use crate::sim::items::Arms;
use crate::sim::minds::Mind;
use crate::sim::rooms::Rooms;
use crate::sim::traits::Traits;
use crate::view::screen::Blend;
use crate::view::{SHOT_HEIGHT, lift};

pub(super) fn draw_edge_markers(
    mut pens: Pens,
    (content, rooms): (Res<Content>, Res<Rooms>),
    camera: Single<(&Camera, &GlobalTransform)>,
    mobs: Query<(&Body, &InRoom, &Health, &Kind, &Mind, &Traits), With<Awake>>,
) -> Result {
    let pen = pens.pen()?;
    let seen = mobs.iter().filter(|(_, room, health, kind, mind, traits)| {
        let is_disguised = kind.mob(&content).is_some_and(|mob| mind.disguise(mob).is_some());
        rooms.is_locked(room.0) && health.is_alive() && !traits.is_unseen && !is_disguised
    });
    for (body, ..) in seen {
        let Ok(at) = camera.0.world_to_viewport(camera.1, lift(body.at, 0.5)).map(|pixels| pen.point(pixels)) else {
            continue;
        };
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
    (window, controls, blend): (Query<&Window, With<PrimaryWindow>>, Res<Controls>, Res<Blend>),
    camera: Single<(&Camera, &GlobalTransform)>,
    player: Single<(&Body, &Arms, &Traits)>,
) -> Result {
    let (body, arms, traits) = *player;
    let pixels = match controls.blind_aim() {
        Some(Vec2::ZERO) => None,
        Some(aim) => camera.0.world_to_viewport(camera.1, lift(blend.of(body) + aim, SHOT_HEIGHT)).ok(),
        None => window.single().ok().and_then(Window::cursor_position),
    };
    let (pen, Some(pixels)) = (pens.pen()?, pixels) else { return Ok(()) };
    let at = pen.point(pixels);
    pen.icon(content.rules().sprites.crosshair, Rect::from_center_size(at, vec2(34.0, 34.0)), Color32::WHITE);
    let (done, colour) =
        if arms.reloading.is_zero() { (arms.charge, GREEN) } else { (arms.reloaded(&content, traits), GOLD) };
    if done > 0.0 {
        let angles = (0..=24).map(|step| step as f32 / 24.0 * done * std::f32::consts::TAU);
        pen.add(Shape::line(
            angles.map(|angle| at + vec2(angle.sin(), -angle.cos()) * 21.0).collect(),
            Stroke::new(3.0, colour),
        ));
    }
    Ok(())
}
