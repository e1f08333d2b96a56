//! The pages of settings.

use bevy_egui::egui::{Align2, vec2};

use super::widget::{Look, PITCH, ROW, Sheet, area};
use super::{Command, Page};
use crate::settings::{self, BindingSlot, GamepadModel, InputAction, SettingEntry, Settings};
use crate::ui::input::Glyphs;
use crate::ui::painter::{MUTED, TEXT};

const BINDINGS: (&str, &str, Command) =
    ("Keys and buttons", "Bind any action to another key or button.", Command::Open(Page::Bindings));
const GAMEPADS: (&str, &str, Command) =
    ("Gamepads", "See what is connected, and ignore a device.", Command::Open(Page::Gamepads { first: 0 }));
/// How many gamepads a page lists, and how many characters of each name.
const GAMEPADS_SHOWN: usize = 6;
const NAME_SHOWN: usize = 36;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Group {
    Sound,
    Picture,
    Controls,
    Assists,
}

impl Group {
    const ALL: [Self; 4] = [Self::Sound, Self::Picture, Self::Controls, Self::Assists];

    pub fn dials(self) -> &'static [SettingEntry] {
        match self {
            Self::Sound => &settings::SOUND,
            Self::Picture => &settings::PICTURE,
            Self::Controls => &settings::CONTROLS,
            Self::Assists => &settings::ASSISTS,
        }
    }
}

pub(super) fn groups(sheet: &mut Sheet) {
    let top = sheet.column(300.0, Group::ALL.len() + 3, "Settings");
    for (row, group) in Group::ALL.into_iter().enumerate() {
        let labels: Vec<_> = group.dials().iter().map(|dial| dial.label).collect();
        sheet
            .button((0.0, top + row as f32 * PITCH), 300.0, &format!("{group:?}"), Command::Open(Page::Dials(group)))
            .hint = labels.join(" · ");
    }
    let rest = [BINDINGS, GAMEPADS, ("Back", "", Command::Back)];
    sheet.buttons((0.0, top + Group::ALL.len() as f32 * PITCH), 300.0, rest);
}

pub(super) fn dials(sheet: &mut Sheet, settings: &Settings, group: Group) {
    let top = sheet.column(460.0, group.dials().len() + 1, &format!("{group:?}"));
    for (index, dial) in group.dials().iter().enumerate() {
        let ((value, fill), rect) = (dial.display(settings), area(0.0, top + index as f32 * PITCH, vec2(460.0, ROW)));
        sheet.add(rect, Look::Dial { label: dial.label, value, fill }, Command::Turn(group, index)).hint =
            dial.help.into();
    }
    let (bottom, back) = (top + group.dials().len() as f32 * PITCH, ("Back", "", Command::Back));
    if group == Group::Controls {
        sheet.row(bottom, 148.0, [BINDINGS, GAMEPADS, back]);
    } else {
        sheet.row(bottom, 200.0, [back]);
    }
}

pub(super) fn gamepads(sheet: &mut Sheet, settings: &Settings, connected: &[GamepadModel], first: usize) {
    let rows = connected.len().clamp(1, GAMEPADS_SHOWN);
    let top = sheet.column(600.0, rows + 1, "Gamepads");
    if connected.is_empty() {
        sheet.text((0.0, top), Align2::CENTER_CENTER, "No gamepad is connected.", 17.0, MUTED);
    }
    for (index, model) in connected.iter().enumerate().skip(first).take(GAMEPADS_SHOWN) {
        let (state, hint) = if settings.ignored_gamepads.contains(model) {
            ("ignored", "Choose it to use this device again.")
        } else {
            ("in use", "Choose it to ignore this device, and any other of the same model.")
        };
        let name: String = model.name.chars().take(NAME_SHOWN).collect();
        let place = (0.0, top + (index - first) as f32 * PITCH);
        sheet.button(place, 600.0, &format!("{name}: {state}"), Command::ToggleGamepad(index)).hint = hint.into();
    }
    let buttons = Sheet::pager(connected.len(), GAMEPADS_SHOWN, first, |first| Page::Gamepads { first });
    sheet.row(top + rows as f32 * PITCH, 200.0, buttons);
}

/// The slot that is `listening` waits for a key or button.
pub(super) fn bindings(
    sheet: &mut Sheet,
    settings: &Settings,
    glyphs: &Glyphs,
    listening: Option<(InputAction, BindingSlot)>,
) {
    let top = sheet.panel(vec2(890.0, 510.0), "Keys and buttons", None) + 12.0;
    let across = |column: usize, slot: BindingSlot| column as f32 * 430.0 - 270.0 + slot as usize as f32 * 102.0;
    for (column, actions) in [&InputAction::ALL[..8], &InputAction::ALL[8..]].into_iter().enumerate() {
        for (slot, heading) in BindingSlot::ALL.into_iter().zip(["Key", "Or", "Gamepad"]) {
            sheet.text((across(column, slot), top - 30.0), Align2::CENTER_CENTER, heading, 13.0, MUTED);
        }
        for (row, &action) in actions.iter().enumerate() {
            let down = top + row as f32 * 37.0;
            sheet.text(
                (across(column, BindingSlot::First) - 148.0, down),
                Align2::LEFT_CENTER,
                action.label(),
                15.0,
                TEXT,
            );
            for slot in BindingSlot::ALL {
                let (conflict, is_listening) =
                    (settings.bindings.conflict(action, slot), listening == Some((action, slot)));
                let bound = settings.bindings.get(action, slot).map_or("-".into(), |binding| glyphs.name(binding));
                let hint = match (is_listening, conflict, slot) {
                    (true, _, BindingSlot::Pad) => "Press a gamepad button, or wait to leave it as it is.".into(),
                    (true, _, BindingSlot::Second) => {
                        "Press a key or a mouse button. The same one again clears it.".into()
                    }
                    (true, ..) => "Press a key or a mouse button. Esc leaves it as it is.".into(),
                    (_, Some(other), _) => format!("{bound} is also bound to: {}. It will do both.", other.label()),
                    _ => String::new(),
                };
                let look = Look::Binding {
                    name: if is_listening { "…".into() } else { bound },
                    is_in_conflict: conflict.is_some(),
                };
                sheet
                    .add(area(across(column, slot), down, vec2(96.0, 31.0)), look, Command::Listen(action, slot))
                    .hint = hint;
            }
        }
    }
    sheet.button((-110.0, top + 358.0), 200.0, "Reset all", Command::ResetBindings);
    sheet.button((110.0, top + 358.0), 200.0, "Back", Command::Back);
}
