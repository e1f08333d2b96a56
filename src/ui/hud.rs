//! Hearts and coins at the top left, and weapons at the bottom right.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, FontId, Rect, vec2};

use super::input::CONTROLS;
use super::pen::{EDGE, GOLD, GREEN, MARGIN, MUTED, Pen, Pens, RED, TEXT};
use crate::content::Content;
use crate::content::defs::Designation;
use crate::sim::dungeon::{CurrentFloor, Notices};
use crate::sim::entities::{InRoom, Kind};
use crate::sim::health::Health;
use crate::sim::items::{Arms, Purse};
use crate::sim::run::Run;

const HEART: f32 = 42.0;
const HEARTS_IN_A_ROW: u32 = 10;

pub(super) fn draw(
    mut pens: Pens,
    content: Res<Content>,
    (run, notices): (Res<Run>, Res<Notices>),
    floor: Res<CurrentFloor>,
    player: Single<(&Kind, &Health, &Arms, &Purse, &InRoom)>,
) -> Result {
    let (pen, (kind, health, arms, purse, room)) = (pens.pen()?, *player);
    if run.outcome.is_none() {
        wound(&pen, &content, health);
    }
    belongings(&pen, &content, health, kind.max_health(&content).unwrap_or_default(), purse);
    weapons(&pen, &content, arms);
    let is_at_start = floor.room(room.0).designation == Designation::Start;
    if let Some(notice) = notices.get(&run.floor).filter(|_| is_at_start) {
        let text = pen.layout(notice.clone(), FontId::proportional(15.0), GOLD, 560.0);
        let panel =
            Align2::CENTER_TOP.anchor_size(pen.screen.center_top() + vec2(0.0, MARGIN), text.size() + vec2(28.0, 20.0));
        pen.panel(panel);
        pen.galley(panel.min + vec2(14.0, 10.0), text, GOLD);
    }
    if run.floor == 0 && is_at_start {
        let corner = pen.screen.left_bottom() + vec2(MARGIN, -MARGIN - 11.0);
        for (row, (key, action)) in CONTROLS[..4].iter().rev().enumerate() {
            pen.key(corner - vec2(0.0, 29.0 * row as f32), key, action);
        }
    }
    Ok(())
}

/// The edge of the screen reddens for a moment after a hit.
fn wound(pen: &Pen, content: &Content, health: &Health) {
    let freshness = (health.safe.secs() / content.rules().safe_after_hit.0.max(0.1)).powi(4);
    for band in (1..=8).filter(|_| freshness > 0.01) {
        let stroke = (band as f32 * 9.0, RED.gamma_multiply(0.06 * freshness));
        pen.rect_stroke(pen.screen, 0.0, stroke, bevy_egui::egui::StrokeKind::Inside);
    }
}

fn belongings(pen: &Pen, content: &Content, health: &Health, most: u32, purse: &Purse) {
    let (sprites, corner) = (&content.rules().sprites, pen.screen.min + vec2(MARGIN, MARGIN));
    let hearts = most.div_ceil(2);
    for heart in 0..hearts {
        let sprite = [sprites.heart_empty, sprites.heart_half, sprites.heart_full]
            [health.points.saturating_sub(heart * 2).min(2) as usize];
        let place = vec2((heart % HEARTS_IN_A_ROW) as f32, (heart / HEARTS_IN_A_ROW) as f32) * (HEART + 1.0);
        pen.icon(sprite, Rect::from_min_size(corner + place, vec2(HEART, HEART)), Color32::WHITE);
    }
    let coin = Rect::from_min_size(
        corner + vec2(8.0, hearts.div_ceil(HEARTS_IN_A_ROW) as f32 * HEART + 10.0),
        vec2(22.0, 24.0),
    );
    pen.icon(sprites.coin, coin, Color32::WHITE);
    pen.write(coin.right_center() + vec2(8.0, 0.0), Align2::LEFT_CENTER, purse.coins, 20.0, TEXT);
}

fn weapons(pen: &Pen, content: &Content, arms: &Arms) {
    let weapon = &content[arms.hand.weapon];
    let panel = Align2::RIGHT_BOTTOM.anchor_size(pen.screen.max - vec2(MARGIN, MARGIN), vec2(216.0, 68.0));
    pen.panel(panel);
    pen.icon(
        weapon.sprite,
        Rect::from_center_size(panel.left_center() + vec2(46.0, 0.0), vec2(66.0, 38.0)),
        Color32::WHITE,
    );
    pen.write(panel.min + vec2(90.0, 22.0), Align2::LEFT_CENTER, &weapon.name, 18.0, TEXT);

    let gauge = Rect::from_min_size(panel.min + vec2(90.0, 39.0), vec2(112.0, 15.0));
    let (magazine, reloading) = (weapon.magazine.0 as f32, !arms.reloading.is_zero());
    let filled =
        if reloading { magazine * (1.0 - arms.reloading.secs() / weapon.reload.0) } else { arms.hand.rounds as f32 };
    let pitch = gauge.width() / magazine;
    for round in (0..weapon.magazine.0).map(|round| round as f32) {
        let pip = Rect::from_min_size(
            gauge.min + vec2(round * pitch, 0.0),
            vec2((pitch * 0.7).max(pitch - 4.0), gauge.height()),
        );
        let colour = if round >= filled {
            EDGE
        } else if reloading {
            GOLD
        } else {
            GREEN
        };
        pen.rect_filled(pip, 2.0, colour);
    }

    if let Some(spare) = arms.spare {
        let slot = Align2::RIGHT_BOTTOM.anchor_size(panel.right_top() - vec2(0.0, 6.0), vec2(104.0, 40.0));
        pen.panel(slot);
        pen.key(slot.left_center() + vec2(9.0, 0.0), "Q", "");
        pen.icon(
            content[spare.weapon].sprite,
            Rect::from_center_size(slot.right_center() - vec2(37.0, 0.0), vec2(52.0, 24.0)),
            MUTED.lerp_to_gamma(TEXT, 0.5),
        );
    }
}
