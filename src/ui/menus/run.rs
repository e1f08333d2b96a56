//! The pages shown during a run: pause, and the confirmation to leave.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Align2, vec2};

use super::widget::{ButtonSpec, PageLayout, WidgetLook, button, centred_rect};
use super::{LeaveTarget, MenuCommand, MenuPage, RunRequest};
use crate::content::Content;
use crate::content::defs::{ItemId, Stat};
use crate::dungeon::Seed;
use crate::language::tr;
use crate::records::{ProfileStore, RunRecorder, Session};
use crate::settings::{InputAction, Settings};
use crate::sim::state::{Build, Inventory, Modifiers, Run, Score, SimId, Weapons};
use crate::ui::hud::held_tags;
use crate::ui::input::Glyphs;
use crate::ui::painter::{GOLD, MUTED, TEXT};
use crate::view::remote::LocalPlayer;

/// How many characters of a seed fit on a page.
pub(super) const MAX_SEED_CHARS_SHOWN: usize = 36;

/// The stats that the pause page shows, each with the id of its label.
const SHOWN_STATS: [(Stat, &str); 5] = [
    (Stat::Damage, "stat-damage"),
    (Stat::Rate, "stat-rate"),
    (Stat::Speed, "stat-speed"),
    (Stat::KickSpeed, "stat-kick"),
    (Stat::RoomDamage, "stat-room"),
];

/// What the menus read about the run on screen.
#[derive(SystemParam)]
pub(super) struct CurrentRun<'w, 's> {
    pub content: Res<'w, Content>,
    pub run: Res<'w, Run>,
    pub score: Res<'w, Score>,
    pub recorder: Res<'w, RunRecorder>,
    pub store: Res<'w, ProfileStore>,
    pub session: Res<'w, Session>,
    players: Query<'w, 's, (&'static SimId, &'static Weapons, &'static Inventory), LocalPlayer>,
    modifiers: Query<'w, 's, (&'static SimId, &'static Modifiers), LocalPlayer>,
}

impl CurrentRun<'_, '_> {
    /// The first player's most-held tags.
    pub fn describe_tags(&self) -> String {
        let Some((_, weapons, inventory)) = self.players.iter().min_by_key(|&(&id, ..)| id) else {
            return String::new();
        };
        let tags = held_tags(Build { content: &self.content, weapons, inventory });
        tags.iter().take(5).map(|(count, tag)| format!("{} {count}", tag.name)).collect::<Vec<_>>().join(" · ")
    }

    /// Adds the first player's most-held tags, pairs and changed stats, a line each.
    fn add_build(&self, layout: &mut PageLayout, (centre_x, top): (f32, f32)) {
        let first =
            self.players.iter().min_by_key(|&(&id, ..)| id).zip(self.modifiers.iter().min_by_key(|&(&id, _)| id));
        let Some(((.., inventory), (_, modifiers))) = first else { return };
        let pairs = inventory.pairs.iter().take(3).map(|&pair| self.content[pair].name.to_string());
        let stats =
            SHOWN_STATS.iter().map(|&(stat, label)| format!("{} {:.0}%", tr!(label), modifiers.factor(stat) * 100.0));
        let lines = [(vec![self.describe_tags()], TEXT), (pairs.collect(), GOLD), (stats.collect(), MUTED)];
        for (row, (pieces, colour)) in lines.into_iter().enumerate() {
            layout.text((centre_x, top + row as f32 * 20.0), Align2::CENTER_CENTER, pieces.join(" · "), 14.0, colour);
        }
    }

    /// [`add_item_icons`] for the items of all players.
    pub fn add_item_icons(&self, layout: &mut PageLayout, position: (f32, f32), width: f32, rows: usize) {
        let players = self.players.iter().sort::<&SimId>();
        let items: Vec<_> =
            players.flat_map(|(_, weapons, inventory)| weapons.items().chain(inventory.items())).collect();
        add_item_icons(layout, &self.content, &items, position, width, rows);
    }
}

/// Adds an icon for each of `items`, with its description as the hint. The icons shrink to fit `rows` rows.
pub(super) fn add_item_icons(
    layout: &mut PageLayout,
    content: &Content,
    items: &[ItemId],
    (centre_x, top): (f32, f32),
    width: f32,
    rows: usize,
) {
    let columns = ((width / 46.0) as usize).max(items.len().div_ceil(rows));
    let spacing = width / columns as f32;
    for (row, items) in items.chunks(columns).enumerate() {
        for (index, label) in items.iter().map(|item| item.label(content)).enumerate() {
            let rect = centred_rect(
                centre_x + (index as f32 - (items.len() - 1) as f32 / 2.0) * spacing,
                top + row as f32 * spacing,
                vec2(spacing, spacing),
            );
            layout.add(rect.shrink(1.0), WidgetLook::Icon(label.sprite), MenuCommand::Nothing).hint =
                format!("{}: {}", label.name, label.about);
        }
    }
}

pub(super) fn shorten_seed(seed: &Seed) -> String {
    let text = seed.to_string();
    match text.char_indices().nth(MAX_SEED_CHARS_SHOWN) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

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

pub(super) fn pause(
    layout: &mut PageLayout,
    current_run: &CurrentRun,
    settings: &Settings,
    glyphs: &Glyphs,
    PauseChoices { heading, third_button }: PauseChoices,
) {
    let top = layout.panel(vec2(780.0, 480.0), heading, None) + 16.0;
    let save_hint = tr!("pause-save-hint");
    let is_between_runs = *current_run.session == Session::Gatehouse;
    let [title, quit] = match current_run.recorder.is_saving(&current_run.session) {
        true => [
            (tr!("pause-save-and-title"), save_hint.clone(), MenuCommand::Title),
            (tr!("pause-save-and-quit"), save_hint, MenuCommand::Quit),
        ],
        false if is_between_runs => [button("title", MenuCommand::Title), button("quit", MenuCommand::Quit)],
        false => [(tr!("title"), LeaveTarget::Title), (tr!("quit"), LeaveTarget::Quit)]
            .map(|(label, target)| (label, String::new(), MenuCommand::Open(MenuPage::Confirm(target)))),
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
