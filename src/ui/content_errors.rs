//! Shows the results of live reload over the game: content errors, skipped files and the "Content reloaded" notice.

use annotate_snippets::Level;
use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, RichText, Stroke, vec2};

use super::painter::{GOLD, MARGIN, MUTED, PANEL, RED, TEXT, UiPainterParam};
use crate::content::defs::{LevelDef, RoomCollection, Template};
use crate::content::{Content, Diagnostic, ModInfo, ModState, owner_of};
use crate::language::tr;
use crate::live::LiveContent;
use crate::records::Session;
use crate::view::screen::Screen;

/// Regenerates the current floor from the latest templates and levels.
pub(crate) const REBUILD_KEY: KeyCode = KeyCode::F6;
const MAX_ERRORS_SHOWN: usize = 2;
const RELOAD_NOTICE_SECS: f32 = 4.0;
const MAX_SKIPPED_SHOWN: usize = 4;
/// How long the list of skipped files and mods stays on screen.
const SKIPPED_SECS: f32 = 20.0;

/// The warnings about files and mods that were not loaded. `visible_until` is in seconds of real time.
#[derive(Default)]
pub(super) struct SkippedFiles {
    warnings: Vec<Diagnostic>,
    visible_until: f32,
}

pub(super) fn draw(
    mut painter_param: UiPainterParam,
    live: Res<LiveContent>,
    time: Res<Time<Real>>,
    mut skipped: Local<SkippedFiles>,
) -> Result {
    let painter = painter_param.get()?;
    let mods = live.content.mods();
    let is_left_out = |error: &&Diagnostic| owner_of(mods, &error.file).is_some_and(|index| !mods[index].is_on());
    let errors: Vec<_> = live.errors.iter().filter(|error| !is_left_out(error)).cloned().collect();
    draw_error_banner(painter.ctx(), &errors, &tr!("errors-footer"));
    let warnings: Vec<_> =
        mods.iter().filter_map(left_out_warning).chain(live.files.sources.skipped().to_vec()).collect();
    if skipped.warnings != warnings {
        *skipped = SkippedFiles { warnings, visible_until: time.elapsed_secs() + SKIPPED_SECS };
    }
    if time.elapsed_secs() < skipped.visible_until {
        draw_skipped_files(painter.ctx(), &skipped.warnings);
    }
    for (row, warning) in (0_u8..).zip(live.warnings()) {
        let position = painter.screen.center_bottom() - vec2(0.0, 150.0 + 22.0 * f32::from(row));
        painter.bold_text(position, Align2::CENTER_CENTER, warning, 15.0, GOLD);
    }
    Ok(())
}

fn left_out_warning(info: &ModInfo) -> Option<Diagnostic> {
    let ModState::Broken(errors) = &info.state else { return None };
    let Diagnostic { file, line, message, .. } = errors.first()?;
    Some(Diagnostic::of_file(tr!("errors-mod-left-out", name = info.name()), format!("{file}:{line}: {message}")))
}

/// Shows `errors` at the top of the screen, if there are any.
pub(crate) fn draw_error_banner(context: &egui::Context, errors: &[Diagnostic], footer: &str) {
    if errors.is_empty() {
        return;
    }
    show_panel(context, "content errors", Align2::CENTER_TOP, MARGIN, RED, |ui| {
        for error in errors.iter().take(MAX_ERRORS_SHOWN) {
            ui.label(RichText::new(error.render(Level::ERROR)).monospace().color(TEXT));
        }
        let more = match errors.len().saturating_sub(MAX_ERRORS_SHOWN) {
            0 => String::new(),
            count => tr!("errors-more", count = count) + " ",
        };
        ui.colored_label(MUTED, more + footer);
    });
}

/// Lists the files that were not loaded at the bottom of the screen, if there are any.
pub(crate) fn draw_skipped_files(context: &egui::Context, warnings: &[Diagnostic]) {
    if warnings.is_empty() {
        return;
    }
    show_panel(context, "skipped", Align2::CENTER_BOTTOM, -MARGIN, GOLD, |ui| {
        for warning in warnings.iter().take(MAX_SKIPPED_SHOWN) {
            ui.colored_label(TEXT, format!("{}: {}", warning.file, warning.message));
        }
        if warnings.len() > MAX_SKIPPED_SHOWN {
            let more = warnings.len() - MAX_SKIPPED_SHOWN;
            ui.colored_label(MUTED, tr!("errors-more-skipped", more = more));
        }
    });
}

/// Shows a panel `offset_y` points below the `anchor` of the screen.
fn show_panel(
    context: &egui::Context,
    id: &'static str,
    anchor: Align2,
    offset_y: f32,
    border: egui::Color32,
    add_contents: impl FnOnce(&mut egui::Ui),
) {
    let area = egui::Area::new(id.into()).anchor(anchor, vec2(0.0, offset_y)).interactable(false).fade_in(false);
    let frame = egui::Frame::NONE.fill(PANEL).stroke(Stroke::new(2.0, border)).corner_radius(10).inner_margin(12);
    area.show(context, |ui| {
        frame.show(ui, |ui| {
            ui.set_width(680.0);
            add_contents(ui);
        });
    });
}

/// The state of the "Content reloaded" notice. `visible_until` is in seconds of real time.
#[derive(Default)]
pub(crate) struct ReloadNotice {
    last_content: Option<Content>,
    visible_until: f32,
    /// Whether a room template, room collection or level changed. Such a change shows only once the floor is rebuilt.
    affects_floor: bool,
}

pub(crate) fn draw_reload_notice(
    mut painter_param: UiPainterParam,
    live: Res<LiveContent>,
    time: Res<Time<Real>>,
    session: Res<Session>,
    screen: Res<State<Screen>>,
    mut notice: Local<ReloadNotice>,
) -> Result {
    let content = &live.content;
    let is_applied = session.follows_live_reload() && live.reload_warning.is_none();
    if let Some(old) = notice.last_content.replace(content.clone())
        && !old.is(content)
        && is_applied
    {
        let comparisons = [
            Content::has_same_sources::<Template>,
            Content::has_same_sources::<RoomCollection>,
            Content::has_same_sources::<LevelDef>,
        ];
        notice.affects_floor = !comparisons.iter().all(|is_unchanged| is_unchanged(&old, content));
        notice.visible_until = time.elapsed_secs() + RELOAD_NOTICE_SECS;
    }
    if time.elapsed_secs() < notice.visible_until && *screen.get() != Screen::Title {
        let painter = painter_param.get()?;
        let left = painter.screen.left_center() + vec2(MARGIN, 0.0);
        painter.bold_text(left, Align2::LEFT_CENTER, tr!("errors-content-reloaded"), 15.0, GOLD);
        if notice.affects_floor {
            painter.key_prompt(left + vec2(0.0, 28.0), "F6", &tr!("errors-rebuild-this-floor"));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use egui_kittest::Harness;
    use egui_kittest::kittest::Queryable;

    use super::*;
    use crate::live::tests::TempDataFolder;

    #[test]
    fn the_panel_of_skipped_files_shows_the_name_of_a_skipped_mod_and_the_reason() {
        let data = TempDataFolder::with(&[("mods/gems.zip", "This is not a zip.")]);
        let live = LiveContent::start(data.layers()).unwrap();
        let mut harness = Harness::new_ui(|ui| draw_skipped_files(ui.ctx(), live.files.sources.skipped()));
        harness.run_steps(3);
        let expected = "gems.zip: not loaded: this zip is damaged or incomplete; download or pack it again";
        assert!(harness.query_all_by_label_contains(expected).next().is_some());
    }
}
