//! The page on which a line of text is typed, with a keyboard or a gamepad.

use bevy_egui::egui::{Align2, vec2};

use super::MenuCommand;
use super::party::{Party, PartyPurpose};
use super::run::MAX_SEED_CHARS_SHOWN;
use super::widget::PageLayout;
use crate::language::tr;
use crate::ui::painter::{GOLD, MUTED};

/// The on-screen keyboard.
const KEYBOARD_ROWS: [&str; 4] = ["1234567890", "abcdefghij", "klmnopqrst", "uvwxyz_.~+"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TextField {
    Seed,
    PlayerName,
    Relay,
}

impl TextField {
    pub fn max_chars(self) -> usize {
        match self {
            Self::Seed | Self::Relay => 500,
            Self::PlayerName => 16,
        }
    }
}

pub(super) fn page(layout: &mut PageLayout, field: TextField, typed: &str) {
    let (heading, placeholder, done) = match field {
        TextField::Seed if typed.trim().is_empty() => {
            (tr!("typing-seed"), tr!("typing-seed-placeholder"), MenuCommand::Disabled)
        }
        TextField::Seed => (tr!("typing-seed"), String::new(), Party::open(1, PartyPurpose::Seeded)),
        TextField::PlayerName => (tr!("your-name"), tr!("typing-name-placeholder"), MenuCommand::Back),
        TextField::Relay => (tr!("typing-relay"), tr!("typing-relay-placeholder"), MenuCommand::Back),
    };
    let top = layout.panel(vec2(580.0, 440.0), heading, None);
    let (shown, colour) = match typed.char_indices().rev().nth(MAX_SEED_CHARS_SHOWN - 1) {
        _ if typed.is_empty() => (placeholder, MUTED),
        Some((from @ 1.., _)) => (format!("…{}|", &typed[from..]), GOLD),
        _ => (format!("{typed}|"), GOLD),
    };
    layout.text((0.0, top), Align2::CENTER_CENTER, shown, 20.0, colour);
    let buttons = [
        (tr!("typing-done"), done),
        (tr!("typing-erase"), MenuCommand::Erase),
        (tr!("typing-paste"), MenuCommand::Paste),
        (tr!("back"), MenuCommand::Back),
    ];
    layout.row(top + 290.0, 122.0, buttons.map(|(label, command)| (label, String::new(), command)));
    for (row, keys) in KEYBOARD_ROWS.into_iter().enumerate() {
        for (column, key) in keys.chars().enumerate() {
            let position = ((column as f32 - 4.5) * 52.0, top + 70.0 + row as f32 * 50.0);
            layout.button(position, 45.0, key, MenuCommand::Type(key));
        }
    }
}
