//! Draws the name and health bar of each boss in a locked room.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Id, Rect, vec2};

use super::painter::{EDGE, MARGIN, MUTED, RED, TEXT, UiPainterParam};
use crate::content::Content;
use crate::sim::state::{Active, Health, InRoom, Kind, Rooms, SimId};

const ROW_HEIGHT: f32 = 54.0;

pub(super) fn draw(
    mut painter_param: UiPainterParam,
    content: Res<Content>,
    rooms: Res<Rooms>,
    mobs: Query<(&SimId, &Kind, &InRoom, &Health), With<Active>>,
) -> Result {
    let painter = painter_param.get()?;
    let fighting =
        mobs.iter().sort::<&SimId>().filter(|(_, _, room, health)| rooms.is_locked(room.0) && !health.is_dead());
    let bosses = fighting
        .filter_map(|(id, kind, _, health)| Some((id, kind.mob(&content).filter(|mob| mob.is_boss())?, health)));
    for (row, (id, boss, health)) in bosses.enumerate() {
        let frame = Align2::CENTER_BOTTOM.anchor_size(
            painter.screen.center_bottom() - vec2(0.0, MARGIN + ROW_HEIGHT * row as f32),
            vec2(520.0, 24.0),
        );
        painter.panel(frame);
        let bar = frame.shrink(6.0);
        let remaining = health.points as f32 / boss.health.0 as f32;
        // Recently lost health lingers in white.
        let trailing = painter.ctx().animate_value_with_time(Id::new(("boss", id.0)), remaining, 0.35);
        for (fraction, colour) in [(1.0, EDGE), (trailing, TEXT), (remaining, RED)] {
            painter.rect_filled(Rect::from_min_size(bar.min, vec2(bar.width() * fraction, bar.height())), 4.0, colour);
        }
        painter.bold_text(frame.left_top() + vec2(6.0, -3.0), Align2::LEFT_BOTTOM, &boss.name, 20.0, TEXT);
        painter.bold_text(
            frame.right_top() + vec2(-6.0, -4.0),
            Align2::RIGHT_BOTTOM,
            boss.title.as_deref().unwrap_or_default(),
            14.0,
            MUTED,
        );
    }
    Ok(())
}
