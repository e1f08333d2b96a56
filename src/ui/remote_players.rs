//! Draws the names and hearts of the players at other machines, and everybody's pings.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, Rect, Stroke, vec2};

use super::hud::heart_sprite;
use super::markers::draw_edge_arrow;
use super::painter::{MARGIN, MUTED, UiPainterParam, VOID, seat_ui_colour};
use crate::content::Content;
use crate::language::tr;
use crate::sim::state::{Body, Health, Kind, Player, SimId};
use crate::view::remote::{Corrections, Pings, RemotePlayer};
use crate::view::screen::Interpolation;
use crate::view::{SHOT_HEIGHT, to_world};

const ROW_SIZE: bevy_egui::egui::Vec2 = vec2(160.0, 44.0);
const MAX_HEARTS_SHOWN: u32 = 8;

pub(super) fn draw(
    mut painter_param: UiPainterParam,
    content: Res<Content>,
    time: Res<Time<Real>>,
    interpolation: Res<Interpolation>,
    corrections: Res<Corrections>,
    pings: Res<Pings>,
    camera: Single<(&Camera, &GlobalTransform)>,
    players: Query<(&SimId, &Player, &RemotePlayer, &Kind, &Body, &Health)>,
) -> Result {
    let painter = painter_param.get()?;
    let project = |at: Vec2, height| painter.project(camera.0, camera.1, to_world(at, height));
    for ((&id, player, remote, &kind, body, health), row) in players.iter().sort::<&SimId>().zip(0_u8..) {
        let colour = if remote.is_away { MUTED } else { seat_ui_colour(&content, player.seat) };
        let name = if remote.is_away { tr!("online-away", name = remote.name) } else { remote.name.clone() };
        let corner = painter.screen.left_top() + vec2(MARGIN + 4.0, 190.0 + ROW_SIZE.y * f32::from(row));
        painter.placement.claim(("remote", row.into()), Rect::from_min_size(corner, ROW_SIZE));
        painter.bold_text(corner, Align2::LEFT_TOP, &name, 14.0, colour);
        for heart in 0..health.max_points(&content, kind).div_ceil(2).min(MAX_HEARTS_SHOWN) {
            let icon = Rect::from_min_size(corner + vec2(19.0 * heart as f32, 17.0), vec2(18.0, 18.0));
            painter.icon(heart_sprite(&content, health, heart), icon, Color32::WHITE);
        }
        match project(interpolation.position(body) + corrections.of(id), 2.3) {
            Some(at) if painter.screen.contains(at) => {
                _ = painter.bold_text(at, Align2::CENTER_BOTTOM, name, 13.0, colour)
            }
            Some(at) => draw_edge_arrow(&painter, at, colour),
            None => {}
        }
    }
    for &(seat, place) in &pings.0 {
        let (Some(at), colour) = (project(place, SHOT_HEIGHT), seat_ui_colour(&content, seat)) else { continue };
        if painter.screen.contains(at) {
            let phase = (time.elapsed_secs_wrapped() * 1.5).fract();
            painter.circle(at, 7.0, colour, Stroke::new(2.0, VOID));
            painter.circle_stroke(at, 20.0, Stroke::new(3.0, colour));
            painter.circle_stroke(at, 20.0 + 26.0 * phase, Stroke::new(3.0, colour.gamma_multiply(1.0 - phase)));
        } else {
            draw_edge_arrow(&painter, at, colour);
        }
    }
    Ok(())
}
