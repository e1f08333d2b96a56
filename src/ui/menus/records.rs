//! The Records pages: the player's lifetime totals, and the history of runs.

use bevy_egui::egui::{Align2, vec2};

use super::codex::CodexTab;
use super::run::{add_item_icons, shorten_seed};
use super::summary::describe_route;
use super::widget::{PageLayout, ROW_SPACING};
use super::{MenuCommand, MenuPage, RunRequest};
use crate::content::Content;
use crate::content::defs::LevelDef;
use crate::content::units::TICK_RATE;
use crate::records::ProfileStore;
use crate::records::profile::{MAX_RECORDINGS, Profile};
use crate::records::run_summary::RunEnd;
use crate::ui::painter::{GOLD, MUTED};

/// How many runs a page lists.
const ROWS: usize = 7;

pub(super) fn totals(layout: &mut PageLayout, profile: &Profile) {
    let top = layout.panel(vec2(640.0, 320.0), "Records", None);
    let totals = profile.totals;
    let buttons = [
        (
            "History",
            "Watch a run again, or take up an unfinished one.",
            MenuCommand::Open(MenuPage::History { first: 0 }),
        ),
        (
            "Codex",
            "The enemies, items and pairs that you have met, and what is still unknown.",
            MenuCommand::Open(MenuPage::Codex { tab: CodexTab::Enemies, first: 0 }),
        ),
        (
            "Feats",
            "Things to try, and what they unlock: variety, never power.",
            MenuCommand::Open(MenuPage::Feats { first: 0 }),
        ),
        ("Back", "", MenuCommand::Back),
    ];
    layout.buttons((-185.0, top + 12.0), 210.0, buttons);
    let minutes = totals.ticks / TICK_RATE / 60;
    let stats = [
        ("Runs played to the end", totals.runs.to_string()),
        ("Wins", totals.wins.to_string()),
        ("Quickest win", totals.quickest_win.map_or("-".into(), |ticks| ticks.to_string())),
        ("Deepest floor", totals.deepest_floor.to_string()),
        ("Kills", totals.kills.to_string()),
        ("Kills made with the room", totals.room_kills.to_string()),
        ("Time", format!("{} h {} min", minutes / 60, minutes % 60)),
    ];
    layout.stats((-20.0, top), 1, stats);
}

pub(super) fn history(layout: &mut PageLayout, profile: &Profile, first: usize) {
    let top = layout.panel(vec2(880.0, 500.0), "History", None);
    for (row, (history_index, entry)) in profile.history.iter().enumerate().skip(first).take(ROWS).enumerate() {
        let daily = if entry.is_daily { " · daily" } else { "" };
        let kept = if entry.is_kept { " · kept" } else { "" };
        let label =
            format!("{} · {} · {} · {}{daily}{kept}", entry.date, entry.characters, entry.result(), entry.ticks);
        layout.button(
            (0.0, top + row as f32 * ROW_SPACING),
            830.0,
            &label,
            MenuCommand::Open(MenuPage::HistoryEntry(history_index)),
        );
    }
    if profile.history.is_empty() {
        layout.text(
            (0.0, top + 120.0),
            Align2::CENTER_CENTER,
            "Each run that you play will be listed here, with its replay.",
            17.0,
            MUTED,
        );
    }
    layout.row(
        top + 356.0,
        160.0,
        PageLayout::pager(profile.history.len(), ROWS, first, |first| MenuPage::History { first }),
    );
}

pub(super) fn history_entry(
    layout: &mut PageLayout,
    content: &Content,
    store: &ProfileStore,
    history_index: usize,
    can_save: bool,
    has_copied: bool,
) {
    let Some(entry) = store.profile.history.get(history_index) else {
        return layout.row(0.0, 160.0, [("Back", "", MenuCommand::Back)]);
    };
    let top = layout.panel(vec2(860.0, 450.0), &entry.result(), None);
    let stats = [
        ("Character", entry.characters.clone()),
        ("Floor", entry.level.clone()),
        ("Date", entry.date.to_string()),
        ("Time", entry.ticks.to_string()),
        ("Kills", entry.kills.to_string()),
        ("Assists", entry.assists.describe().unwrap_or("None".into())),
    ];
    layout.stats((-320.0, top), 2, stats);
    layout.text((0.0, top + 88.0), Align2::CENTER_CENTER, format!("Seed {}", shorten_seed(&entry.seed)), 15.0, MUTED);
    let file = store.recording_path(history_index);
    let retention_note = format!("Only the last {MAX_RECORDINGS} replays stay, and those that you keep.");
    let note =
        file.as_ref().map_or(format!("Its replay has gone. {retention_note}"), |file| file.display().to_string());
    layout.text((0.0, top + 234.0), Align2::CENTER_CENTER, note, 13.0, MUTED);
    let mut buttons = Vec::new();
    if file.is_some() {
        if entry.end == RunEnd::Unfinished && can_save {
            let resume = super::mods::resume_command(content, entry, Some(history_index));
            buttons.push(("Take it up", "Play on from where you left it.", resume));
        }
        let watch = MenuCommand::Request(RunRequest::Watch(history_index));
        buttons.push(("Watch", "You can take over at any moment.", watch));
        if entry.end != RunEnd::Unfinished && can_save {
            buttons.push((
                "Race",
                "Play its seed against its ghost.",
                MenuCommand::Request(RunRequest::Race(history_index)),
            ));
        }
        buttons.push((
            if entry.is_kept { "Kept" } else { "Keep" },
            &retention_note,
            MenuCommand::ToggleKept(history_index),
        ));
    }
    buttons.push((if has_copied { "Copied" } else { "Copy the seed" }, "", MenuCommand::CopySeed(Some(history_index))));
    buttons.push(("Back", "", MenuCommand::Back));
    layout.row(top + 296.0, 150.0, buttons);
    if let Some(details) = &entry.details {
        let levels =
            details.route.iter().map(|id| content.find::<LevelDef>(id).map_or(id.as_str(), |id| &content[id].name));
        layout.text((0.0, top + 126.0), Align2::CENTER_CENTER, describe_route(levels.collect()), 16.0, GOLD);
        add_item_icons(layout, content, &details.held_items(content).collect::<Vec<_>>(), (0.0, top + 178.0), 800.0, 1);
    }
}
