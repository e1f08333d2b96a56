//! The map at the top right, which follows the player.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, vec2};

use super::map_view::{MapData, MapView};
use super::painter::{GOLD, MARGIN, MUTED, TEXT, UiPainterParam};
use crate::language::tr;
use crate::records::Session;
use crate::settings::InputAction;
use crate::sim::state::Run;
use crate::view::ghost::Ghost;

/// In UI points.
pub(super) const SIZE: egui::Vec2 = vec2(168.0, 132.0);

pub(super) fn draw(
    mut painter_param: UiPainterParam,
    run: Res<Run>,
    session: Res<Session>,
    ghost: Res<Ghost>,
    map_data: MapData,
) -> Result {
    let mut painter = painter_param.get()?;
    let panel = Align2::RIGHT_TOP.anchor_size(painter.screen.right_top() + vec2(-MARGIN, MARGIN), SIZE);
    painter.panel(panel);
    let name = &map_data.content[map_data.floor.level].name;
    let time = painter.bold_text(panel.right_bottom() + vec2(-4.0, 17.0), Align2::RIGHT_CENTER, run.ticks, 13.0, MUTED);
    let under = |distance: f32| panel.left_bottom() + vec2(4.0, distance);
    let mut caption =
        painter.fitted_text(under(17.0), Align2::LEFT_CENTER, name, 16.0, SIZE.x - time.width() - 14.0, TEXT);
    let note = match (ghost.floor, ghost.end) {
        _ if session.is_practice() => Some(tr!("minimap-practice")),
        (Some(floor), Some(end)) => Some(tr!("minimap-ghost-ended", floor = floor + 1, time = end)),
        (Some(floor), None) => Some(tr!("minimap-ghost", floor = floor + 1)),
        (None, _) => (run.config.repairs > 0).then(|| tr!("repairs", repairs = run.config.repairs)),
    };
    if let Some(note) = note {
        caption = painter.fitted_text(under(38.0), Align2::LEFT_CENTER, note, 13.0, SIZE.x, GOLD);
    }
    painter.placement.claim(("minimap", 0), panel.union(caption));
    painter.inner.set_clip_rect(panel.shrink(8.0));
    MapView { screen_centre: panel.center(), focus: map_data.first_player().0, scale: 36.0 }.draw(&painter, &map_data);
    let key = painter.binding_name(InputAction::Map);
    painter.key_prompt(panel.right_top() + vec2(-3.0 - painter.key_prompt_width(&key, ""), 21.0), &key, "");
    Ok(())
}
