//! What the interface draws at places in the world: the prompt, markers for enemies out of view, and the crosshair.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_egui::egui::{Align2, Color32, Rect, Shape, Stroke, vec2};

use super::input::USE_KEY;
use super::pen::{GOLD, MUTED, Pens, RED, VOID};
use crate::content::Content;
use crate::content::defs::ItemId;
use crate::sim::dialogue::Conversation;
use crate::sim::entities::{Awake, Body, InRoom, Kind, Roster};
use crate::sim::health::Health;
use crate::sim::items::Arms;
use crate::sim::minds::Mind;
use crate::sim::players::Focus;
use crate::sim::rooms::Rooms;
use crate::view::lift;

/// Says what the use key would do, above the thing that it would do it to.
pub(super) fn draw_prompt(
    mut pens: Pens,
    (content, roster): (Res<Content>, Res<Roster>),
    camera: Single<(&Camera, &GlobalTransform)>,
    player: Single<(&Focus, &Conversation)>,
    things: Query<(&Kind, &Body)>,
) -> Result {
    let Some((&kind, body)) = roster.get(player.0.0).and_then(|thing| things.get(thing).ok()) else { return Ok(()) };
    let (action, about) = match kind {
        Kind::Item(ItemId::Weapon(weapon)) => (content[weapon].name.as_str(), Some(&content[weapon].about)),
        Kind::Prop(prop) if player.1.0.is_none() => (content[prop].prompt().unwrap_or_default(), None),
        _ => return Ok(()),
    };
    let (pen, Ok(pixels)) = (pens.pen()?, camera.0.world_to_viewport(camera.1, lift(body.at, 2.7))) else {
        return Ok(());
    };
    let width = pen.key_width(USE_KEY, action).max(about.map_or(0.0, |about| pen.width_of(about, 14.0)));
    let panel = Align2::CENTER_BOTTOM
        .anchor_size(pen.point(pixels), vec2(width + 24.0, if about.is_some() { 62.0 } else { 38.0 }));
    pen.panel(panel);
    pen.key(panel.min + vec2(12.0, 19.0), USE_KEY, action);
    if let Some(about) = about {
        pen.write(panel.min + vec2(12.0, 44.0), Align2::LEFT_CENTER, about, 14.0, MUTED);
    }
    Ok(())
}

pub(super) fn draw_edge_markers(
    mut pens: Pens,
    rooms: Res<Rooms>,
    camera: Single<(&Camera, &GlobalTransform)>,
    mobs: Query<(&Body, &InRoom, &Health), (With<Mind>, With<Awake>)>,
) -> Result {
    let pen = pens.pen()?;
    for (body, ..) in mobs.iter().filter(|(_, room, health)| rooms.is_locked(room.0) && health.is_alive()) {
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

/// It stands in for the cursor, and shows a reload where the eye is.
pub(super) fn draw_crosshair(
    mut pens: Pens,
    content: Res<Content>,
    window: Single<&Window, With<PrimaryWindow>>,
    arms: Single<&Arms>,
) -> Result {
    let (pen, Some(cursor)) = (pens.pen()?, window.cursor_position()) else { return Ok(()) };
    let at = pen.point(cursor);
    pen.icon(content.rules().sprites.crosshair, Rect::from_center_size(at, vec2(34.0, 34.0)), Color32::WHITE);
    if !arms.reloading.is_zero() {
        let done = 1.0 - arms.reloading.secs() / content[arms.hand.weapon].reload.0;
        let angles = (0..=24).map(|step| step as f32 / 24.0 * done * std::f32::consts::TAU);
        pen.add(Shape::line(
            angles.map(|angle| at + vec2(angle.sin(), -angle.cos()) * 21.0).collect(),
            Stroke::new(3.0, GOLD),
        ));
    }
    Ok(())
}
