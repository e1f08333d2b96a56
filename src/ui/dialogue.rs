//! Draws the dialogue box.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, FontId, Rect, text::LayoutJob, text::TextFormat, vec2};

use super::painter::{GOLD, TEXT, UiPainterParam};
use crate::content::defs::{ContentText, ResidentDef, Sprite};
use crate::content::{Content, Id};
use crate::language::tr;
use crate::settings::InputAction;
use crate::sim::state::{ActiveDialogue, DialogueText, Kind, Player};
use crate::view::remote::LocalPlayer;

const WIDTH: f32 = 480.0;
/// Characters revealed per second.
const REVEAL_RATE: f32 = 90.0;

pub(super) fn draw(
    mut painter_param: UiPainterParam,
    content: Res<Content>,
    players: Query<(&Player, &ActiveDialogue), LocalPlayer>,
) -> Result {
    let listeners = players.iter().filter_map(|(player, dialogue)| {
        dialogue.0.as_ref().and_then(|page| Some((player.seat, page, page.text(&content)?)))
    });
    let Some((seat, page, text)) = listeners.min_by_key(|&(seat, ..)| seat) else { return Ok(()) };
    let text = text.to_string();
    let painter = painter_param.get()?.for_seat(seat);
    let (speaker, portrait) = speaker(&content, &page.words);

    // The whole line is laid out from the start, so that words do not move as it is revealed.
    let (revealed, hidden) = text.split_at(text.floor_char_boundary((page.age.secs() * REVEAL_RATE) as usize));
    let mut job = LayoutJob::default();
    job.wrap.max_width = WIDTH - 112.0;
    for (part, colour) in [(revealed, TEXT), (hidden, Color32::TRANSPARENT)] {
        job.append(part, 0.0, TextFormat::simple(FontId::proportional(18.0), colour));
    }
    let galley = painter.layout_job(job);

    let size = vec2(WIDTH, galley.size().y.max(42.0) + 56.0);
    let Some((panel, painter)) = painter.place_at_edge(("dialogue", 0), size, Align2::CENTER_TOP) else {
        return Ok(());
    };
    painter.panel(panel);
    if let Some(portrait) = portrait {
        painter.icon(
            portrait,
            Rect::from_center_size(panel.left_center() + vec2(48.0, 0.0), vec2(60.0, 72.0)),
            Color32::WHITE,
        );
    }
    if let Some(speaker) = speaker {
        painter.fitted_text(panel.min + vec2(94.0, 13.0), Align2::LEFT_TOP, speaker, 16.0, 250.0, GOLD);
    }
    painter.galley(panel.min + vec2(94.0, 40.0), galley, TEXT);
    // The key would act on what the other prompt points at, and the line moves on by itself.
    if painter.placement.has(("prompt", seat.into())) {
        return Ok(());
    }
    let action = if page.line + 1 < page.lines(&content).len() { tr!("speech-next") } else { tr!("close") };
    painter.key_prompt(
        panel.right_top()
            + vec2(-16.0 - painter.key_prompt_width(&painter.binding_name(InputAction::Use), &action), 22.0),
        &painter.binding_name(InputAction::Use),
        &action,
    );
    Ok(())
}

/// The name and the portrait to show.
fn speaker<'a>(content: &'a Content, words: &DialogueText) -> (Option<&'a ContentText>, Option<Id<Sprite>>) {
    match *words {
        DialogueText::Dialogue(dialogue) => (Some(&content[dialogue].speaker), Some(content[dialogue].portrait)),
        DialogueText::Line { speaker: Some(Kind::Player(character)), .. } => {
            (Some(&content[character].name), Some(content[character].sprite))
        }
        DialogueText::Line { speaker: Some(Kind::Mob(mob)), .. } => {
            (Some(&content[mob].name), Some(content[mob].sprite))
        }
        DialogueText::Line { speaker: Some(Kind::Item(item)), .. } => {
            (Some(item.label(content).name), Some(item.label(content).sprite))
        }
        DialogueText::Line { speaker: Some(Kind::Prop(prop)), .. } => {
            let resident = content.all::<ResidentDef>().find(|(_, resident)| resident.prop == prop);
            (resident.map(|(_, resident)| &resident.name), Some(content[prop].sprite))
        }
        DialogueText::Line { speaker: None, .. } => (None, None),
    }
}
