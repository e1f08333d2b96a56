//! The pages before a run: the title, the seed and the characters.

use bevy_egui::egui::{Align2, vec2};

use super::widget::{Look, Sheet, area};
use super::{Command, Page};
use crate::content::Content;
use crate::ui::pen::{GOLD, GREEN, MUTED, TEXT, TITLE};

pub(super) const CARD: bevy_egui::egui::Vec2 = vec2(272.0, 380.0);
/// With more characters than this, they take several pages.
const CARDS: usize = 3;
const KEYS: [&str; 4] = ["1234567890", "abcdefghij", "klmnopqrst", "uvwxyz-_.!"];

pub(super) fn title(sheet: &mut Sheet) {
    sheet.text((0.0, -170.0), Align2::CENTER_CENTER, TITLE, 76.0, GREEN);
    sheet.text((0.0, -104.0), Align2::CENTER_CENTER, "The room is a weapon.", 20.0, TEXT);
    let buttons = [
        (
            "Play",
            "Five floors and one life, in a dungeon that nobody has seen.",
            Command::Open(Page::Characters { first: 0, is_seeded: false }),
        ),
        ("Play a seed", "The same seed gives everyone the same dungeon.", Command::Open(Page::Seed)),
        ("Settings", "Sound, picture, controls and assists.", Command::Open(Page::Settings)),
        ("Quit", "", Command::Quit),
    ];
    sheet.buttons((0.0, 0.0), 280.0, buttons);
}

pub(super) fn seed(sheet: &mut Sheet, typed: &str) {
    let top = sheet.panel(vec2(580.0, 440.0), "Seed", None);
    let (shown, colour) =
        if typed.is_empty() { ("Type any number or words".into(), MUTED) } else { (format!("{typed}|"), GOLD) };
    sheet.text((0.0, top), Align2::CENTER_CENTER, shown, 20.0, colour);
    let next = if typed.trim().is_empty() {
        Command::Refuse
    } else {
        Command::Open(Page::Characters { first: 0, is_seeded: true })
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

pub(super) fn characters(sheet: &mut Sheet, content: &Content, first: usize, is_seeded: bool) {
    sheet.text((0.0, -252.0), Align2::CENTER_CENTER, "Who goes down?", 34.0, TEXT);
    let mut all: Vec<_> = content.all().map(|(id, _)| id).collect();
    all.sort_by_key(|&id| id != content.rules().character);
    let shown: Vec<_> = all.iter().skip(first).take(CARDS).collect();
    for (index, &&character) in shown.iter().enumerate() {
        let across = (index as f32 - (shown.len() - 1) as f32 / 2.0) * (CARD.x + 20.0);
        sheet.add(area(across, -24.0, CARD), Look::Card(character), Command::Begin { character, is_seeded });
    }
    let has_more = all.len() > CARDS;
    sheet.button((if has_more { -90.0 } else { 0.0 }, 204.0), 160.0, "Back", Command::Back);
    if has_more {
        let first = if first + CARDS < all.len() { first + CARDS } else { 0 };
        sheet.button((90.0, 204.0), 160.0, "More", Command::Replace(Page::Characters { first, is_seeded }));
    }
}
