//! The box in which someone speaks.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, FontId, Rect, text::LayoutJob, text::TextFormat, vec2};

use super::pen::{GOLD, MARGIN, Pens, TEXT};
use crate::content::Content;
use crate::settings::Action;
use crate::sim::state::{ActiveDialogue, Player};

const WIDTH: f32 = 600.0;
/// Characters that appear in a second.
const PACE: f32 = 90.0;

pub(super) fn draw(mut pens: Pens, content: Res<Content>, players: Query<(&Player, &ActiveDialogue)>) -> Result {
    let spoken_to = players.iter().filter_map(|(player, talk)| Some((player.seat, talk.0?, talk.0?.text(&content)?)));
    let Some((seat, page, text)) = spoken_to.min_by_key(|&(seat, ..)| seat) else { return Ok(()) };
    let (pen, dialogue) = (pens.pen()?.for_seat(seat), &content[page.dialogue]);

    // The whole line is laid out from the start, so that words do not jump as it is spelt out.
    let (said, unsaid) = text.split_at(text.floor_char_boundary((page.age.secs() * PACE) as usize));
    let mut job = LayoutJob::default();
    job.wrap.max_width = WIDTH - 112.0;
    for (part, colour) in [(said, TEXT), (unsaid, Color32::TRANSPARENT)] {
        job.append(part, 0.0, TextFormat::simple(FontId::proportional(18.0), colour));
    }
    let galley = pen.layout_job(job);

    let panel = Align2::CENTER_TOP
        .anchor_size(pen.screen.center_top() + vec2(0.0, MARGIN), vec2(WIDTH, galley.size().y.max(42.0) + 56.0));
    pen.panel(panel);
    pen.icon(
        dialogue.portrait,
        Rect::from_center_size(panel.left_center() + vec2(48.0, 0.0), vec2(60.0, 72.0)),
        Color32::WHITE,
    );
    pen.write(panel.min + vec2(94.0, 13.0), Align2::LEFT_TOP, &dialogue.speaker, 16.0, GOLD);
    pen.galley(panel.min + vec2(94.0, 40.0), galley, TEXT);
    let action = if page.line + 1 < dialogue.lines.len() { "Next" } else { "Close" };
    pen.key(
        panel.right_top() + vec2(-16.0 - pen.key_width(&pen.bound(Action::Use), action), 22.0),
        &pen.bound(Action::Use),
        action,
    );
    Ok(())
}
