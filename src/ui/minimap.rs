//! The map at the top right, which follows the player.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, vec2};

use super::chart::{Chart, Knowledge};
use super::pen::{GOLD, MARGIN, MUTED, Pens};
use crate::records::Session;
use crate::settings::Action;
use crate::sim::state::Run;

pub(super) fn draw(mut pens: Pens, run: Res<Run>, session: Res<Session>, known: Knowledge) -> Result {
    let mut pen = pens.pen()?;
    let panel = Align2::RIGHT_TOP.anchor_size(pen.screen.right_top() + vec2(-MARGIN, MARGIN), vec2(184.0, 148.0));
    pen.panel(panel);
    let caption = format!("{} · {}", known.content[known.floor.level].name.to_uppercase(), run.ticks);
    pen.write(panel.left_bottom() + vec2(4.0, 17.0), Align2::LEFT_CENTER, caption, 13.0, MUTED);
    pen.key(
        panel.right_bottom() + vec2(5.0 - pen.key_width(&pen.bound(Action::Map), ""), 17.0),
        &pen.bound(Action::Map),
        "",
    );
    if session.is_practice() {
        pen.write(panel.left_bottom() + vec2(4.0, 38.0), Align2::LEFT_CENTER, "PRACTICE", 13.0, GOLD);
    }
    pen.painter.set_clip_rect(panel.shrink(4.0));
    Chart { middle: panel.center(), focus: known.leader().0, scale: 36.0 }.draw(&pen, &known);
    Ok(())
}
