//! Tells those who edit the content while they play what became of their changes.

use annotate_snippets::Level;
use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, RichText, Stroke, vec2};

use super::painter::{GOLD, MARGIN, MUTED, PANEL, RED, TEXT, UiPainterParam};
use crate::content::defs::{LevelDef, RoomCollection, Template};
use crate::content::{Content, Diagnostic};
use crate::live::Live;

/// Builds the floor anew, with the rooms and levels as they are now.
pub(crate) const REBUILD_KEY: KeyCode = KeyCode::F6;
/// Errors that are shown in full.
const SHOWN: usize = 2;
const NOTE_SECS: f32 = 4.0;
/// Files that are listed as not loaded.
const SKIPPED_SHOWN: usize = 4;
const SKIPPED_SECS: f32 = 20.0;

/// The warnings about files that are not loaded, and the second until which they are shown.
#[derive(Default)]
pub(super) struct Skipped {
    warnings: Vec<Diagnostic>,
    until: f32,
}

pub(super) fn draw(
    mut pens: UiPainterParam,
    live: Res<Live>,
    time: Res<Time<Real>>,
    mut skipped: Local<Skipped>,
) -> Result {
    let pen = pens.get()?;
    banner(pen.ctx(), &live.errors, "The last good content stays until this is mended.");
    let warnings = live.files.sources.skipped();
    if skipped.warnings != warnings {
        *skipped = Skipped { warnings: warnings.to_vec(), until: time.elapsed_secs() + SKIPPED_SECS };
    }
    if time.elapsed_secs() < skipped.until {
        list_skipped(pen.ctx(), warnings);
    }
    for (row, warning) in (0_u8..).zip(live.warnings()) {
        let at = pen.screen.center_bottom() - vec2(0.0, 150.0 + 22.0 * f32::from(row));
        pen.write(at, Align2::CENTER_CENTER, warning, 15.0, GOLD);
    }
    Ok(())
}

/// Shows `errors` at the top of the screen, if there are any.
pub(crate) fn banner(context: &egui::Context, errors: &[Diagnostic], meanwhile: &str) {
    if errors.is_empty() {
        return;
    }
    let area = egui::Area::new("faults".into()).anchor(Align2::CENTER_TOP, vec2(0.0, MARGIN)).interactable(false);
    area.fade_in(false).show(context, |ui| {
        egui::Frame::NONE.fill(PANEL).stroke(Stroke::new(2.0, RED)).corner_radius(10).inner_margin(12).show(ui, |ui| {
            ui.set_width(680.0);
            for error in errors.iter().take(SHOWN) {
                ui.label(RichText::new(error.render(Level::ERROR)).monospace().color(TEXT));
            }
            let more = errors.len().checked_sub(SHOWN + 1).map(|more| format!("And {} more. ", more + 1));
            ui.colored_label(MUTED, more.unwrap_or_default() + meanwhile);
        });
    });
}

/// Shows at the bottom of the screen what is not loaded, if there is anything.
pub(crate) fn list_skipped(context: &egui::Context, warnings: &[Diagnostic]) {
    if warnings.is_empty() {
        return;
    }
    let area = egui::Area::new("skipped".into()).anchor(Align2::CENTER_BOTTOM, vec2(0.0, -MARGIN)).interactable(false);
    area.fade_in(false).show(context, |ui| {
        egui::Frame::NONE.fill(PANEL).stroke(Stroke::new(2.0, GOLD)).corner_radius(10).inner_margin(12).show(
            ui,
            |ui| {
                ui.set_width(680.0);
                for warning in warnings.iter().take(SKIPPED_SHOWN) {
                    ui.colored_label(TEXT, format!("{}: {}", warning.file, warning.message));
                }
                if warnings.len() > SKIPPED_SHOWN {
                    let more = warnings.len() - SKIPPED_SHOWN;
                    ui.colored_label(MUTED, format!("And {more} more, which `microrogue check` lists."));
                }
            },
        );
    });
}

/// The content as it was last seen, and the second until which a note says that it has changed.
#[derive(Default)]
pub(crate) struct Note {
    seen: Option<Content>,
    until: f32,
    moves_walls: bool,
}

pub(crate) fn draw_note(
    mut pens: UiPainterParam,
    live: Res<Live>,
    time: Res<Time<Real>>,
    mut note: Local<Note>,
) -> Result {
    let content = &live.content;
    if let Some(old) = note
        .seen
        .replace(content.clone())
        .filter(|old| !old.is(content) && !live.is_held_back && live.refusal.is_none())
    {
        let agreements =
            [Content::agrees_on::<Template>, Content::agrees_on::<RoomCollection>, Content::agrees_on::<LevelDef>];
        note.moves_walls = !agreements.iter().all(|agrees| agrees(&old, content));
        note.until = time.elapsed_secs() + NOTE_SECS;
    }
    if time.elapsed_secs() < note.until {
        let pen = pens.get()?;
        let left = pen.screen.left_center() + vec2(MARGIN, 0.0);
        pen.write(left, Align2::LEFT_CENTER, "Content reloaded", 15.0, GOLD);
        if note.moves_walls {
            pen.key(left + vec2(0.0, 28.0), "F6", "Build this floor anew");
        }
    }
    Ok(())
}
