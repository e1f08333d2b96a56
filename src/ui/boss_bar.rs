//! Draws the name, health and poise of each boss in a locked room.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Id, Rect, vec2};

use super::painter::{EDGE, GOLD, MUTED, RED, TEXT, UiPainterParam};
use crate::content::Content;
use crate::language::tr;
use crate::sim::state::{Active, Health, InRoom, Kind, Poise, Rooms, SimId};

/// The bars, with the name above them.
const SIZE: bevy_egui::egui::Vec2 = vec2(520.0, 62.0);

pub(super) fn draw(
    mut painter_param: UiPainterParam,
    content: Res<Content>,
    rooms: Res<Rooms>,
    mobs: Query<(&SimId, &Kind, &InRoom, &Health, Option<&Poise>), With<Active>>,
) -> Result {
    let painter = painter_param.get()?;
    let fighting =
        mobs.iter().sort::<&SimId>().filter(|(_, _, room, health, _)| rooms.is_locked(room.0) && !health.is_dead());
    let bosses = fighting.filter_map(|(id, kind, _, health, poise)| {
        Some((id, kind.mob(&content).filter(|mob| mob.is_boss())?, health, poise))
    });
    for (row, (id, boss, health, poise)) in bosses.enumerate() {
        let Some((area, painter)) = painter.place_at_edge(("boss", row as u32), SIZE, Align2::CENTER_BOTTOM) else {
            continue;
        };
        let frame = area.with_min_y(area.bottom() - 36.0);
        painter.panel(frame);
        let (bar, poise_bar) = frame.shrink2(vec2(12.0, 8.0)).split_top_bottom_at_fraction(0.58);
        if let Some((poise, max_poise)) = poise.zip(boss.max_poise()) {
            let bar = poise_bar.with_min_y(poise_bar.top() + 3.0);
            // While the boss is staggered, the bar shows how long that will last.
            let (fraction, colour) = if poise.is_staggered() {
                (poise.stagger.secs() / content.rules().poise.stagger.0, TEXT)
            } else {
                (1.0 - poise.lost / max_poise, GOLD)
            };
            for (fraction, colour) in [(1.0, EDGE), (fraction.clamp(0.0, 1.0), colour)] {
                painter.rect_filled(bar.with_max_x(bar.left() + bar.width() * fraction), 3.0, colour);
            }
        }
        let remaining = health.points as f32 / boss.health.0 as f32;
        // Recently lost health lingers in white.
        let trailing = painter.ctx().animate_value_with_time(Id::new(("boss", id.0)), remaining, 0.35);
        for (fraction, colour) in [(1.0, EDGE), (trailing, TEXT), (remaining, RED)] {
            painter.rect_filled(Rect::from_min_size(bar.min, vec2(bar.width() * fraction, bar.height())), 4.0, colour);
        }
        let name = painter.fitted_text(
            frame.left_top() + vec2(6.0, -3.0),
            Align2::LEFT_BOTTOM,
            &boss.name,
            20.0,
            SIZE.x * 0.45,
            TEXT,
        );
        let (subtitle, subtitle_colour) = match poise {
            Some(poise) if poise.is_staggered() => (tr!("boss-staggered"), GOLD),
            _ => (boss.title.iter().map(String::from).collect(), MUTED),
        };
        let corner = frame.right_top() + vec2(-6.0, -4.0);
        painter.fitted_text(
            corner,
            Align2::RIGHT_BOTTOM,
            subtitle,
            14.0,
            SIZE.x - name.width() - 24.0,
            subtitle_colour,
        );
    }
    Ok(())
}
