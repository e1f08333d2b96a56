//! The Records pages: the player's lifetime totals, and the history of runs.

use bevy_egui::egui::{Align2, vec2};

use super::codex::CodexTab;
use super::run::{add_item_icons, shorten_seed};
use super::summary::describe_route;
use super::widget::{PageLayout, ROW_SPACING, button};
use super::{MenuCommand, MenuPage, RunRequest};
use crate::content::Content;
use crate::content::defs::LevelDef;
use crate::content::units::TICK_RATE;
use crate::language::tr;
use crate::records::ProfileStore;
use crate::records::profile::{MAX_RECORDINGS, Profile};
use crate::records::run_summary::RunEnd;
use crate::ui::painter::{GOLD, MUTED};

/// How many runs a page lists.
const ROWS: usize = 7;

pub(super) fn totals(layout: &mut PageLayout, profile: &Profile) {
    let top = layout.panel(vec2(640.0, 320.0), tr!("records"), None);
    let totals = profile.totals;
    let buttons = [
        button("records-history", MenuCommand::Open(MenuPage::History { first: 0 })),
        button("records-codex", MenuCommand::Open(MenuPage::Codex { tab: CodexTab::Enemies, first: 0 })),
        button("records-feats", MenuCommand::Open(MenuPage::Feats { first: 0 })),
        button("back", MenuCommand::Back),
    ];
    layout.buttons((-185.0, top + 12.0), 210.0, buttons);
    let minutes = totals.ticks / TICK_RATE / 60;
    let stats = [
        (tr!("records-runs"), totals.runs.to_string()),
        (tr!("records-wins"), totals.wins.to_string()),
        (tr!("records-quickest-win"), totals.quickest_win.map_or("-".into(), |ticks| ticks.to_string())),
        (tr!("records-deepest-floor"), totals.deepest_floor.to_string()),
        (tr!("kills"), totals.kills.to_string()),
        (tr!("records-room-kills"), totals.room_kills.to_string()),
        (tr!("time"), tr!("records-duration", hours = minutes / 60, minutes = minutes % 60)),
    ];
    layout.stats((-20.0, top), 1, stats);
}

pub(super) fn history(layout: &mut PageLayout, content: &Content, profile: &Profile, first: usize) {
    let top = layout.panel(vec2(880.0, 500.0), tr!("history"), None);
    for (row, (history_index, entry)) in profile.history.iter().enumerate().skip(first).take(ROWS).enumerate() {
        let (date, time) = (entry.date.to_string(), entry.ticks.to_string());
        let marks = [entry.is_daily.then(|| tr!("records-is-daily")), entry.is_kept.then(|| tr!("records-is-kept"))];
        let pieces = [date, entry.character_names(content), entry.result(content), time]
            .into_iter()
            .chain(marks.into_iter().flatten());
        let label = pieces.collect::<Vec<_>>().join(" · ");
        layout.button(
            (0.0, top + row as f32 * ROW_SPACING),
            830.0,
            &label,
            MenuCommand::Open(MenuPage::HistoryEntry(history_index)),
        );
    }
    if profile.history.is_empty() {
        layout.text((0.0, top + 120.0), Align2::CENTER_CENTER, tr!("records-empty-note"), 17.0, MUTED);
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
        return layout.row(0.0, 160.0, [button("back", MenuCommand::Back)]);
    };
    let top = layout.panel(vec2(860.0, 450.0), entry.result(content), None);
    let stats = [
        (tr!("character"), entry.character_names(content)),
        (tr!("floor"), entry.level_name(content)),
        (tr!("records-date"), entry.date.to_string()),
        (tr!("time"), entry.ticks.to_string()),
        (tr!("kills"), entry.kills.to_string()),
        (tr!("assists"), entry.assists.describe().unwrap_or(tr!("none"))),
    ];
    layout.stats((-320.0, top), 2, stats);
    layout.text(
        (0.0, top + 88.0),
        Align2::CENTER_CENTER,
        tr!("records-seed", seed = shorten_seed(&entry.seed)),
        15.0,
        MUTED,
    );
    let file = store.recording_path(history_index);
    let retention_note = tr!("records-retention", count = MAX_RECORDINGS);
    let note = file
        .as_ref()
        .map_or(tr!("records-replay-gone", retention_note = retention_note), |file| file.display().to_string());
    layout.text((0.0, top + 234.0), Align2::CENTER_CENTER, note, 13.0, MUTED);
    let mut buttons = Vec::new();
    if file.is_some() {
        if entry.end == RunEnd::Unfinished && can_save {
            let resume = super::mods::resume_command(content, entry, Some(history_index));
            buttons.push(button("records-take-it-up", resume));
        }
        let watch = MenuCommand::Request(RunRequest::Watch(history_index));
        buttons.push(button("records-watch", watch));
        if entry.end != RunEnd::Unfinished && can_save {
            buttons.push(button("records-race", MenuCommand::Request(RunRequest::Race(history_index))));
        }
        buttons.push((
            if entry.is_kept { tr!("records-kept") } else { tr!("records-keep") },
            retention_note,
            MenuCommand::ToggleKept(history_index),
        ));
    }
    buttons.push((
        if has_copied { tr!("copied") } else { tr!("copy-the-seed") },
        String::new(),
        MenuCommand::CopySeed(Some(history_index)),
    ));
    buttons.push(button("back", MenuCommand::Back));
    layout.row(top + 296.0, 150.0, buttons);
    if let Some(details) = &entry.details {
        let levels = details
            .route
            .iter()
            .map(|id| content.find::<LevelDef>(id).map_or(id.clone(), |id| content[id].name.to_string()));
        layout.text((0.0, top + 126.0), Align2::CENTER_CENTER, describe_route(levels.collect()), 16.0, GOLD);
        add_item_icons(layout, content, &details.held_items(content).collect::<Vec<_>>(), (0.0, top + 178.0), 800.0, 1);
    }
}
