//! The pause page, and the confirmation to leave the run.

use bevy_egui::egui::{Align2, vec2};

use super::run::{CurrentRun, shorten_seed};
use super::widget::{ButtonSpec, PageLayout, WidgetLook, button, centred_rect};
use super::{LeaveTarget, MenuCommand, MenuPage, RunRequest};
use crate::language::tr;
use crate::records::Session;
use crate::settings::{InputAction, Settings};
use crate::ui::input::Glyphs;
use crate::ui::painter::MUTED;

/// The parts of the pause page that differ in an online game.
pub(super) struct PauseChoices {
    pub heading: String,
    pub third_button: ButtonSpec,
}

pub(super) fn offline_choices(current_run: &CurrentRun) -> PauseChoices {
    let new_run = match *current_run.session {
        Session::Gatehouse => MenuCommand::Request(RunRequest::Restart),
        _ => MenuCommand::Open(MenuPage::Confirm(LeaveTarget::Restart)),
    };
    PauseChoices { heading: tr!("pause-paused"), third_button: button("new-run", new_run) }
}

pub(super) fn page(
    layout: &mut PageLayout,
    current_run: &CurrentRun,
    settings: &Settings,
    glyphs: &Glyphs,
    PauseChoices { heading, third_button }: PauseChoices,
) {
    let top = layout.panel(vec2(780.0, 480.0), heading, None) + 16.0;
    let save_hint = tr!("pause-save-hint");
    let is_between_runs = *current_run.session == Session::Gatehouse;
    let [title, quit] = if current_run.recorder.is_saving(&current_run.session) {
        [
            (tr!("pause-save-and-title"), save_hint.clone(), MenuCommand::Title),
            (tr!("pause-save-and-quit"), save_hint, MenuCommand::Quit),
        ]
    } else if is_between_runs {
        [button("title", MenuCommand::Title), button("quit", MenuCommand::Quit)]
    } else {
        [(tr!("title"), LeaveTarget::Title), (tr!("quit"), LeaveTarget::Quit)]
            .map(|(label, target)| (label, String::new(), MenuCommand::Open(MenuPage::Confirm(target))))
    };
    let mut buttons = vec![
        button("pause-resume", MenuCommand::Back),
        button("settings", MenuCommand::Open(MenuPage::Settings)),
        third_button,
    ];
    if current_run.session.is_recorded() {
        let hint = tr!("pause-clip-hint");
        buttons.push((tr!("pause-save-a-clip"), hint, MenuCommand::Request(RunRequest::SaveClip)));
    }
    if current_run.session.has_title() {
        buttons.push(title);
    }
    buttons.push(quit);
    layout.buttons((-250.0, top), 220.0, buttons);
    let (run, seed) = (&current_run.run, shorten_seed(&current_run.run.config.full_seed()));
    let subtitle = tr!("pause-subtitle", level = current_run.content[run.level()].name, time = run.ticks, seed = seed);
    layout.text((0.0, top - 44.0), Align2::CENTER_CENTER, subtitle, 15.0, MUTED);
    layout.text((125.0, top - 8.0), Align2::CENTER_CENTER, tr!("pause-items-note"), 13.0, MUTED);
    current_run.add_item_icons(layout, (125.0, top + 28.0), 470.0, 3);
    current_run.add_build(layout, (125.0, top + 172.0));

    add_controls_help(layout, top + 256.0, settings, glyphs, current_run.session.is_online());
}

/// Lists each action with its key or button.
fn add_controls_help(layout: &mut PageLayout, top: f32, settings: &Settings, glyphs: &Glyphs, has_ping: bool) {
    let actions = [
        InputAction::Fire,
        InputAction::Roll,
        InputAction::Kick,
        InputAction::Use,
        InputAction::Swap,
        InputAction::Reload,
        InputAction::Scroll,
        InputAction::Drop,
        InputAction::Map,
    ];
    let actions = actions.into_iter().chain(has_ping.then_some(InputAction::Ping));
    let actions = actions.map(|action| (glyphs.of(settings, action), action.label()));
    let keys = [(glyphs.for_walking(settings), tr!("move")), (glyphs.for_aiming(settings), tr!("aim"))]
        .into_iter()
        .chain(actions);
    for (index, (key, action)) in keys.enumerate() {
        let rect =
            centred_rect(-274.0 + (index % 4) as f32 * 186.0, top + (index / 4) as f32 * 32.0, vec2(180.0, 22.0));
        layout.add(rect, WidgetLook::Key(key, action), None);
    }
}

pub(super) fn confirm(layout: &mut PageLayout, target: LeaveTarget, is_saved: bool) {
    let (label, command) = match target {
        LeaveTarget::Restart => (tr!("new-run"), MenuCommand::Request(RunRequest::Restart)),
        LeaveTarget::Title => (tr!("pause-go-to-the-title"), MenuCommand::Title),
        LeaveTarget::Quit => (tr!("quit"), MenuCommand::Quit),
    };
    let hint = if is_saved { tr!("pause-archive-hint") } else { tr!("pause-unsaved-hint") };
    let top = layout.column(340.0, 2, tr!("pause-leave-this-run"));
    layout.buttons((0.0, top), 340.0, [button("pause-play-on", MenuCommand::Back), (label, hint, command)]);
}
