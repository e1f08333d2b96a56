//! The pages before a run: the title, the seed, the characters and the daily run.

use bevy_egui::egui::{Align2, vec2};

use super::run::SEED_SHOWN;
use super::widget::{Look, Sheet, area};
use super::{Command, Page, Request, Turn};
use crate::content::Content;
use crate::content::defs::CharacterDef;
use crate::records::RunRecorder;
use crate::records::daily::{self, Date};
use crate::ui::painter::{GOLD, GREEN, MUTED, TEXT, TITLE, seat_ui_colour};

pub(super) const CARD: bevy_egui::egui::Vec2 = vec2(272.0, 380.0);
/// With more characters than this, they take several pages.
const CARDS: usize = 3;
const KEYS: [&str; 4] = ["1234567890", "abcdefghij", "klmnopqrst", "uvwxyz-_.~"];

pub(super) fn title(sheet: &mut Sheet, keeper: &RunRecorder) {
    sheet.text((0.0, -242.0), Align2::CENTER_CENTER, TITLE, 76.0, GREEN);
    sheet.text((0.0, -180.0), Align2::CENTER_CENTER, "The room is a weapon.", 20.0, TEXT);
    let saved = keeper
        .saved
        .as_ref()
        .map(|(past, _)| format!("{} · {}, floor {} · {}", past.characters, past.level, past.floor, past.ticks));
    let characters = |turn| Command::Open(Page::Characters { first: 0, is_seeded: false, turn });
    let fresh = match saved {
        Some(_) => "A new run. The saved one moves to the history, where you can take it up again.",
        None => "One life, in a dungeon that nobody has seen.",
    };
    let buttons = [
        ("Play", fresh, characters(Turn::Alone)),
        ("Two players", "On one screen. The second needs a gamepad.", characters(Turn::First)),
        ("Daily run", "One dungeon and one character a day, the same for everybody.", Command::Open(Page::Daily)),
        ("Play a seed", "The same seed gives everyone the same dungeon.", Command::Open(Page::Seed)),
        ("Records", "Your past runs and their replays, the codex, and unlocks.", Command::Open(Page::Records)),
        ("Settings", "Sound, picture, controls and assists.", Command::Open(Page::Settings)),
        ("Quit", "", Command::Quit),
    ];
    let resume = saved.as_deref().map(|saved| ("Continue", saved, Command::Ask(Request::Continue)));
    sheet.buttons((0.0, if resume.is_some() { -125.0 } else { -105.0 }), 280.0, resume.into_iter().chain(buttons));
}

pub(super) fn daily(sheet: &mut Sheet, keeper: &RunRecorder, has_copied: bool) {
    let (top, date) = (sheet.panel(vec2(620.0, 330.0), "Daily run", None), Date::today());
    let character = daily::content().ok().and_then(|built_in| {
        let id = built_in.find::<CharacterDef>(&daily::config(&built_in, &date).character?).ok()?;
        Some(built_in[id].name.clone())
    });
    let best = keeper.profile.dailies.get(&date);
    sheet.figures((-150.0, top), 1, [("Date, in UTC", date.to_string()), ("Character", character.unwrap_or_default())]);
    let result = best.map_or("You have no result for today yet.".into(), |best| {
        format!("Your best: {} · {} · {} kills", best.result(), best.ticks, best.kills)
    });
    sheet.text((0.0, top + 84.0), Align2::CENTER_CENTER, result, 17.0, GOLD);
    let copy = best
        .map(|_| (if has_copied { "Copied" } else { "Copy your best" }, "A line of text to share.", Command::CopyBest));
    let play = ("Play", "With everything unlocked and no mods, as often as you like.", Command::Ask(Request::Daily));
    sheet.row(top + 176.0, 180.0, [Some(play), copy, Some(("Back", "", Command::Back))].into_iter().flatten());
}

pub(super) fn seed(sheet: &mut Sheet, typed: &str) {
    let top = sheet.panel(vec2(580.0, 440.0), "Seed", None);
    let (shown, colour) = match typed.char_indices().rev().nth(SEED_SHOWN - 1) {
        _ if typed.is_empty() => ("Type any number or words".into(), MUTED),
        Some((from @ 1.., _)) => (format!("…{}|", &typed[from..]), GOLD),
        _ => (format!("{typed}|"), GOLD),
    };
    sheet.text((0.0, top), Align2::CENTER_CENTER, shown, 20.0, colour);
    let next = if typed.trim().is_empty() {
        Command::Refuse
    } else {
        Command::Open(Page::Characters { first: 0, is_seeded: true, turn: Turn::Alone })
    };
    let buttons = [("Done", next), ("Erase", Command::Erase), ("Paste", Command::Paste), ("Back", Command::Back)];
    for (index, (label, command)) in buttons.into_iter().enumerate() {
        sheet.button(((index as f32 - 1.5) * 130.0, top + 290.0), 122.0, label, command);
    }
    for (row, keys) in KEYS.into_iter().enumerate() {
        for (column, key) in keys.chars().enumerate() {
            sheet.button(
                ((column as f32 - 4.5) * 52.0, top + 70.0 + row as f32 * 50.0),
                45.0,
                &key.to_string(),
                Command::Type(key),
            );
        }
    }
}

pub(super) fn characters(
    sheet: &mut Sheet,
    content: &Content,
    first: usize,
    is_seeded: bool,
    turn: Turn,
    has_a_pad: bool,
) {
    let (heading, colour) = match turn {
        Turn::Alone => ("Who goes down?", TEXT),
        _ if !has_a_pad => ("Plug in a gamepad for the second player", GOLD),
        Turn::First => ("First player: who goes down?", seat_ui_colour(content, 0)),
        Turn::Second(_) => ("Second player: who goes with them?", seat_ui_colour(content, 1)),
    };
    sheet.text((0.0, -252.0), Align2::CENTER_CENTER, heading, 34.0, colour);
    let mut all: Vec<_> = content.all().map(|(id, _)| id).collect();
    all.sort_by_key(|&id| id != content.rules().character);
    let shown: Vec<_> = all.iter().skip(first).take(CARDS).collect();
    for (index, &&character) in shown.iter().enumerate() {
        let across = (index as f32 - (shown.len() - 1) as f32 / 2.0) * (CARD.x + 20.0);
        let command = match turn {
            Turn::Alone => Command::Begin { character, partner: None, is_seeded },
            _ if !has_a_pad => Command::Refuse,
            Turn::First => Command::Open(Page::Characters { first: 0, is_seeded, turn: Turn::Second(character) }),
            Turn::Second(leader) => Command::Begin { character: leader, partner: Some(character), is_seeded },
        };
        sheet.add(area(across, -24.0, CARD), Look::Card(character), command);
    }
    let mut buttons = Sheet::pager(all.len(), CARDS, first, |first| Page::Characters { first, is_seeded, turn });
    if is_seeded && turn == Turn::Alone {
        buttons.push((
            "Two players",
            "The second needs a gamepad.",
            Command::Open(Page::Characters { first, is_seeded, turn: Turn::First }),
        ));
    }
    sheet.row(204.0, 160.0, buttons);
}
