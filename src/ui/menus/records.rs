//! The pages of the profile: its totals, the history, the codex and the unlocks.

use bevy_egui::egui::{Align2, vec2};

use super::run::shortened;
use super::widget::{Look, PITCH, Sheet, area};
use super::{Command, Page, Request};
use crate::content::Content;
use crate::content::defs::{Feat, ItemId, MobDef, Unlock};
use crate::content::units::TICK_RATE;
use crate::records::RunRecorder;
use crate::records::profile::{End, Profile, RECORDINGS};
use crate::sim::state::Kind;
use crate::ui::painter::{GOLD, MUTED, TEXT};

/// How many runs or unlocks a page lists, and the columns and rows of the codex.
const ROWS: usize = 7;
const CODEX: (usize, usize) = (12, 5);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Shelf {
    Enemies,
    Weapons,
    Relics,
    Scrolls,
}

pub(super) fn totals(sheet: &mut Sheet, profile: &Profile) {
    let (top, totals) = (sheet.panel(vec2(640.0, 320.0), "Records", None), profile.totals);
    let buttons = [
        ("History", "Watch a run again, or take up an unfinished one.", Command::Open(Page::History { first: 0 })),
        (
            "Codex",
            "The enemies and items that you have met.",
            Command::Open(Page::Codex { shelf: Shelf::Enemies, first: 0 }),
        ),
        (
            "Unlocks",
            "Odd items that join the dungeon as you play. None is stronger.",
            Command::Open(Page::Unlocks { first: 0 }),
        ),
        ("Back", "", Command::Back),
    ];
    sheet.buttons((-185.0, top + 12.0), 210.0, buttons);
    let minutes = totals.ticks / TICK_RATE / 60;
    let figures = [
        ("Runs played to the end", totals.runs.to_string()),
        ("Wins", totals.wins.to_string()),
        ("Quickest win", totals.quickest_win.map_or("-".into(), |ticks| ticks.to_string())),
        ("Deepest floor", totals.deepest_floor.to_string()),
        ("Kills", totals.kills.to_string()),
        ("Kills made with the room", totals.room_kills.to_string()),
        ("Time", format!("{} h {} min", minutes / 60, minutes % 60)),
    ];
    sheet.figures((-20.0, top), 1, figures);
}

pub(super) fn history(sheet: &mut Sheet, profile: &Profile, first: usize) {
    let top = sheet.panel(vec2(880.0, 500.0), "History", None);
    for (row, (place, past)) in profile.history.iter().enumerate().skip(first).take(ROWS).enumerate() {
        let notes = [(past.is_daily, " · daily"), (past.is_kept, " · kept")]
            .map(|(is, note)| if is { note } else { "" })
            .concat();
        let label = format!("{} · {} · {} · {}{notes}", past.date, past.characters, past.result(), past.ticks);
        sheet.button((0.0, top + row as f32 * PITCH), 830.0, &label, Command::Open(Page::Past(place)));
    }
    if profile.history.is_empty() {
        sheet.text(
            (0.0, top + 120.0),
            Align2::CENTER_CENTER,
            "Each run that you play will be listed here, with its replay.",
            17.0,
            MUTED,
        );
    }
    sheet.row(top + 356.0, 160.0, Sheet::pager(profile.history.len(), ROWS, first, |first| Page::History { first }));
}

pub(super) fn past(sheet: &mut Sheet, keeper: &RunRecorder, place: usize, has_copied: bool) {
    let Some(past) = keeper.profile.history.get(place) else {
        return sheet.row(0.0, 160.0, [("Back", "", Command::Back)]);
    };
    let top = sheet.panel(vec2(800.0, 350.0), &past.result(), None);
    let figures = [
        ("Character", past.characters.clone()),
        ("Floor", past.level.clone()),
        ("Date", past.date.to_string()),
        ("Time", past.ticks.to_string()),
        ("Seed", shortened(&past.seed)),
        ("Kills", past.kills.to_string()),
        ("Assists", past.assists.describe().unwrap_or("None".into())),
    ];
    sheet.figures((-320.0, top), 2, figures);
    let (file, pruning) =
        (keeper.file_of(place), format!("Only the last {RECORDINGS} replays stay, and those that you keep."));
    let note = file.as_ref().map_or(format!("Its replay has gone. {pruning}"), |file| file.display().to_string());
    sheet.text((0.0, top + 134.0), Align2::CENTER_CENTER, note, 13.0, MUTED);
    let can_go_on = past.end == End::Unfinished && keeper.can_save();
    let buttons = [
        can_go_on.then_some(("Take it up", "Play on from where you left it.", Command::Ask(Request::TakeUp(place)))),
        Some(("Watch", "You can take over at any moment.", Command::Ask(Request::Watch(place)))),
        Some((if past.is_kept { "Kept" } else { "Keep" }, pruning.as_str(), Command::Keep(place))),
    ];
    let always = [
        (if has_copied { "Copied" } else { "Copy the seed" }, "", Command::CopySeed(Some(place))),
        ("Back", "", Command::Back),
    ];
    sheet.row(top + 196.0, 142.0, buttons.into_iter().flatten().filter(|_| file.is_some()).chain(always));
}

pub(super) fn codex(sheet: &mut Sheet, content: &Content, profile: &Profile, shelf: Shelf, first: usize) {
    let all: Vec<_> = match shelf {
        Shelf::Enemies => content.all::<MobDef>().map(|(mob, _)| Kind::Mob(mob)).collect(),
        Shelf::Weapons => content.all().map(|(id, _)| Kind::Item(ItemId::Weapon(id))).collect(),
        Shelf::Relics => content.all().map(|(id, _)| Kind::Item(ItemId::Relic(id))).collect(),
        Shelf::Scrolls => content.all().map(|(id, _)| Kind::Item(ItemId::Scroll(id))).collect(),
    };
    let met = all.iter().filter(|&&kind| profile.has_met(content, kind)).count();
    let top = sheet.panel(vec2(880.0, 510.0), &format!("{shelf:?}: {met} of {}", all.len()), None);
    let shelves = [
        (Shelf::Enemies, "Enemies"),
        (Shelf::Weapons, "Weapons"),
        (Shelf::Relics, "Relics"),
        (Shelf::Scrolls, "Scrolls"),
    ];
    let tabs = shelves.map(|(shelf, label)| (label, "", Command::Replace(Page::Codex { shelf, first: 0 })));
    let pager = Sheet::pager(all.len(), CODEX.0 * CODEX.1, first, |first| Page::Codex { shelf, first });
    sheet.row(top + 366.0, 130.0, tabs.into_iter().chain(pager));
    for (index, &kind) in all.iter().skip(first).take(CODEX.0 * CODEX.1).enumerate() {
        let (sprite, entry) = match kind {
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
            (Look::Icon(sprite), entry)
        } else {
            (Look::Shadow(sprite), "Not yet met".into())
        };
        let rect = area(
            ((index % CODEX.0) as f32 - 5.5) * 68.0,
            top + 14.0 + (index / CODEX.0) as f32 * 68.0,
            vec2(64.0, 64.0),
        );
        sheet.add(rect, look, Command::Nothing).hint = hint;
    }
}

pub(super) fn unlocks(sheet: &mut Sheet, content: &Content, profile: &Profile, first: usize) {
    let top = sheet.panel(vec2(640.0, 500.0), "Unlocks", None);
    let mut all: Vec<_> = content.all::<Unlock>().collect();
    all.sort_by_key(|(_, unlock)| unlock.letter.0);
    sheet.row(top + 356.0, 160.0, Sheet::pager(all.len(), ROWS, first, |first| Page::Unlocks { first }));
    for (row, &(id, unlock)) in all.iter().skip(first).take(ROWS).enumerate() {
        let (down, (done, goal), is_open) =
            (top + row as f32 * PITCH, profile.totals.towards(unlock.feat), profile.has_unlocked(content, id));
        let feat = match unlock.feat {
            Feat::Floor(_) => format!("Reach floor {goal}"),
            Feat::Runs(_) => format!("Play {goal} runs to the end"),
            Feat::Wins(_) if goal == 1 => "Get out".into(),
            Feat::Wins(_) => format!("Get out {goal} times"),
            Feat::Kills(_) => format!("Kill {goal} enemies"),
            Feat::RoomKills(_) => format!("Kill {goal} enemies with the room"),
        };
        sheet.text((-280.0, down), Align2::LEFT_CENTER, feat, 17.0, TEXT);
        let (progress, colour) = if is_open { ("Unlocked".into(), GOLD) } else { (format!("{done} of {goal}"), MUTED) };
        sheet.text((90.0, down), Align2::RIGHT_CENTER, progress, 15.0, colour);
        for (index, label) in unlock.items.iter().take(4).map(|item| item.label(content)).enumerate() {
            let look = if is_open { Look::Icon(label.sprite) } else { Look::Shadow(label.sprite) };
            sheet.add(area(140.0 + index as f32 * 48.0, down, vec2(45.0, 45.0)), look, Command::Nothing).hint =
                format!("{}: {}", label.name, label.about);
        }
    }
}
