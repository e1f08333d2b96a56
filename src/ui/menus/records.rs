//! The Records pages: the player's lifetime totals, the history of runs, the codex (a catalogue of the enemies and
//! items met so far) and the unlocks.

use bevy_egui::egui::{Align2, vec2};

use super::run::shorten_seed;
use super::widget::{PageLayout, ROW_SPACING, WidgetLook, centred_rect};
use super::{MenuCommand, MenuPage, RunRequest};
use crate::content::Content;
use crate::content::defs::{Condition, ItemId, MobDef, Unlock};
use crate::content::units::TICK_RATE;
use crate::records::ProfileStore;
use crate::records::profile::{MAX_RECORDINGS, Profile, RunEnd};
use crate::sim::state::Kind;
use crate::ui::painter::{GOLD, MUTED, TEXT};

/// How many runs or unlocks a page lists.
const ROWS: usize = 7;
const CODEX_COLUMNS: usize = 12;
const CODEX_ROWS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum CodexTab {
    Enemies,
    Weapons,
    Relics,
    Scrolls,
}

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
            "The enemies and items that you have met.",
            MenuCommand::Open(MenuPage::Codex { tab: CodexTab::Enemies, first: 0 }),
        ),
        (
            "Unlocks",
            "Odd items that join the dungeon as you play. None is stronger.",
            MenuCommand::Open(MenuPage::Unlocks { first: 0 }),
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
    store: &ProfileStore,
    history_index: usize,
    can_save: bool,
    has_copied: bool,
) {
    let Some(entry) = store.profile.history.get(history_index) else {
        return layout.row(0.0, 160.0, [("Back", "", MenuCommand::Back)]);
    };
    let top = layout.panel(vec2(800.0, 350.0), &entry.result(), None);
    let stats = [
        ("Character", entry.characters.clone()),
        ("Floor", entry.level.clone()),
        ("Date", entry.date.to_string()),
        ("Time", entry.ticks.to_string()),
        ("Seed", shorten_seed(&entry.seed)),
        ("Kills", entry.kills.to_string()),
        ("Assists", entry.assists.describe().unwrap_or("None".into())),
    ];
    layout.stats((-320.0, top), 2, stats);
    let file = store.recording_path(history_index);
    let retention_note = format!("Only the last {MAX_RECORDINGS} replays stay, and those that you keep.");
    let note =
        file.as_ref().map_or(format!("Its replay has gone. {retention_note}"), |file| file.display().to_string());
    layout.text((0.0, top + 134.0), Align2::CENTER_CENTER, note, 13.0, MUTED);
    let mut buttons = Vec::new();
    if file.is_some() {
        if entry.end == RunEnd::Unfinished && can_save {
            let resume = MenuCommand::Request(RunRequest::ResumeFromHistory(history_index));
            buttons.push(("Take it up", "Play on from where you left it.", resume));
        }
        let watch = MenuCommand::Request(RunRequest::Watch(history_index));
        buttons.push(("Watch", "You can take over at any moment.", watch));
        buttons.push((
            if entry.is_kept { "Kept" } else { "Keep" },
            &retention_note,
            MenuCommand::ToggleKept(history_index),
        ));
    }
    buttons.push((if has_copied { "Copied" } else { "Copy the seed" }, "", MenuCommand::CopySeed(Some(history_index))));
    buttons.push(("Back", "", MenuCommand::Back));
    layout.row(top + 196.0, 142.0, buttons);
}

pub(super) fn codex(layout: &mut PageLayout, content: &Content, profile: &Profile, tab: CodexTab, first: usize) {
    let entries: Vec<_> = match tab {
        CodexTab::Enemies => content.all::<MobDef>().map(|(mob, _)| Kind::Mob(mob)).collect(),
        CodexTab::Weapons => content.all().map(|(id, _)| Kind::Item(ItemId::Weapon(id))).collect(),
        CodexTab::Relics => content.all().map(|(id, _)| Kind::Item(ItemId::Relic(id))).collect(),
        CodexTab::Scrolls => content.all().map(|(id, _)| Kind::Item(ItemId::Scroll(id))).collect(),
    };
    let met_count = entries.iter().filter(|&&kind| profile.has_met(content, kind)).count();
    let top = layout.panel(vec2(880.0, 510.0), &format!("{tab:?}: {met_count} of {}", entries.len()), None);
    let tab_labels = [
        (CodexTab::Enemies, "Enemies"),
        (CodexTab::Weapons, "Weapons"),
        (CodexTab::Relics, "Relics"),
        (CodexTab::Scrolls, "Scrolls"),
    ];
    let tabs = tab_labels.map(|(tab, label)| (label, "", MenuCommand::Replace(MenuPage::Codex { tab, first: 0 })));
    let pager =
        PageLayout::pager(entries.len(), CODEX_COLUMNS * CODEX_ROWS, first, |first| MenuPage::Codex { tab, first });
    layout.row(top + 366.0, 130.0, tabs.into_iter().chain(pager));
    for (index, &kind) in entries.iter().skip(first).take(CODEX_COLUMNS * CODEX_ROWS).enumerate() {
        let (sprite, description) = match kind {
            Kind::Item(item) => {
                (item.label(content).sprite, format!("{}: {}", item.label(content).name, item.label(content).about))
            }
            Kind::Mob(mob) => {
                let MobDef { name, title, about, health, sprite, .. } = &content[mob];
                (*sprite, format!("{name}, {} health. {}", health.0, title.as_ref().unwrap_or(about)))
            }
            Kind::Player(_) | Kind::Prop(_) => continue,
        };
        let (look, hint) = if profile.has_met(content, kind) {
            (WidgetLook::Icon(sprite), description)
        } else {
            (WidgetLook::Silhouette(sprite), "Not yet met".into())
        };
        let rect = centred_rect(
            ((index % CODEX_COLUMNS) as f32 - 5.5) * 68.0,
            top + 14.0 + (index / CODEX_COLUMNS) as f32 * 68.0,
            vec2(64.0, 64.0),
        );
        layout.add(rect, look, MenuCommand::Nothing).hint = hint;
    }
}

pub(super) fn unlocks(layout: &mut PageLayout, content: &Content, profile: &Profile, first: usize) {
    let top = layout.panel(vec2(640.0, 500.0), "Unlocks", None);
    let mut unlocks: Vec<_> = content.all::<Unlock>().collect();
    unlocks.sort_by_key(|(_, unlock)| unlock.letter.0);
    layout.row(top + 356.0, 160.0, PageLayout::pager(unlocks.len(), ROWS, first, |first| MenuPage::Unlocks { first }));
    for (row, &(id, unlock)) in unlocks.iter().skip(first).take(ROWS).enumerate() {
        let y = top + row as f32 * ROW_SPACING;
        let count = profile.totals.progress(&unlock.feat.0).map(|(reached, goal)| format!("{reached} of {goal}"));
        let is_unlocked = profile.has_unlocked(content, id);
        let feat = describe_feat(&unlock.feat.0);
        layout.text((-280.0, y), Align2::LEFT_CENTER, feat, 17.0, TEXT);
        let (progress, colour) =
            if is_unlocked { ("Unlocked".into(), GOLD) } else { (count.unwrap_or_default(), MUTED) };
        layout.text((90.0, y), Align2::RIGHT_CENTER, progress, 15.0, colour);
        for (index, label) in unlock.items.iter().take(4).map(|item| item.label(content)).enumerate() {
            let look = if is_unlocked { WidgetLook::Icon(label.sprite) } else { WidgetLook::Silhouette(label.sprite) };
            layout
                .add(centred_rect(140.0 + index as f32 * 48.0, y, vec2(45.0, 45.0)), look, MenuCommand::Nothing)
                .hint = format!("{}: {}", label.name, label.about);
        }
    }
}

/// Describes a feat, which is the condition that earns an unlock.
fn describe_feat(feat: &Condition) -> String {
    let join = |parts: &[Condition], word| parts.iter().map(describe_feat).collect::<Vec<_>>().join(word);
    match feat {
        Condition::Floor(floor) => format!("Reach floor {}", floor.0),
        Condition::Runs(runs) => format!("Play {} runs to the end", runs.0),
        Condition::Wins(wins) if wins.0 == 1 => "Get out".into(),
        Condition::Wins(wins) => format!("Get out {} times", wins.0),
        Condition::Kills(kills) => format!("Kill {} enemies", kills.0),
        Condition::RoomKills(kills) => format!("Kill {} enemies with the room", kills.0),
        Condition::Not(inner) => format!("Not: {}", describe_feat(inner)),
        Condition::All(parts) => join(parts, " + "),
        Condition::Any(parts) => join(parts, " / "),
        // Loading refuses any other condition in a feat.
        _ => String::new(),
    }
}
