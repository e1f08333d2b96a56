//! The Settings pages.

use bevy_egui::egui::{Align2, vec2};

use super::widget::{PageLayout, ROW_HEIGHT, ROW_SPACING, WidgetLook, centred_rect};
use super::{MenuCommand, MenuPage};
use crate::settings::{self, BindingSlot, GamepadModel, InputAction, SettingEntry, Settings};
use crate::ui::input::Glyphs;
use crate::ui::painter::{MUTED, TEXT};

/// The label, hint and command of a button that two pages have.
const BINDINGS_BUTTON: (&str, &str, MenuCommand) =
    ("Keys and buttons", "Bind any action to another key or button.", MenuCommand::Open(MenuPage::Bindings));
const GAMEPADS_BUTTON: (&str, &str, MenuCommand) =
    ("Gamepads", "See what is connected, and ignore a device.", MenuCommand::Open(MenuPage::Gamepads { first: 0 }));
const GAMEPADS_PER_PAGE: usize = 6;
const MAX_NAME_CHARS_SHOWN: usize = 36;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SettingsGroup {
    Sound,
    Picture,
    Controls,
    /// Options that make the game easier, such as a lower speed or extra hearts.
    Assists,
}

impl SettingsGroup {
    const ALL: [Self; 4] = [Self::Sound, Self::Picture, Self::Controls, Self::Assists];

    pub fn entries(self) -> &'static [SettingEntry] {
        match self {
            Self::Sound => &settings::SOUND,
            Self::Picture => &settings::PICTURE,
            Self::Controls => &settings::CONTROLS,
            Self::Assists => &settings::ASSISTS,
        }
    }
}

pub(super) fn groups(layout: &mut PageLayout) {
    let top = layout.column(300.0, SettingsGroup::ALL.len() + 3, "Settings");
    for (row, group) in SettingsGroup::ALL.into_iter().enumerate() {
        let labels: Vec<_> = group.entries().iter().map(|entry| entry.label).collect();
        layout
            .button(
                (0.0, top + row as f32 * ROW_SPACING),
                300.0,
                &format!("{group:?}"),
                MenuCommand::Open(MenuPage::Group(group)),
            )
            .hint = labels.join(" · ");
    }
    let other_buttons = [BINDINGS_BUTTON, GAMEPADS_BUTTON, ("Back", "", MenuCommand::Back)];
    layout.buttons((0.0, top + SettingsGroup::ALL.len() as f32 * ROW_SPACING), 300.0, other_buttons);
}

pub(super) fn group(layout: &mut PageLayout, settings: &Settings, group: SettingsGroup) {
    let top = layout.column(460.0, group.entries().len() + 1, &format!("{group:?}"));
    for (index, entry) in group.entries().iter().enumerate() {
        let (value, fill) = entry.display(settings);
        let rect = centred_rect(0.0, top + index as f32 * ROW_SPACING, vec2(460.0, ROW_HEIGHT));
        layout
            .add(rect, WidgetLook::Setting { label: entry.label, value, fill }, MenuCommand::Adjust(group, index))
            .hint = entry.help.into();
    }
    let bottom = top + group.entries().len() as f32 * ROW_SPACING;
    let back = ("Back", "", MenuCommand::Back);
    if group == SettingsGroup::Controls {
        layout.row(bottom, 148.0, [BINDINGS_BUTTON, GAMEPADS_BUTTON, back]);
    } else {
        layout.row(bottom, 200.0, [back]);
    }
}

pub(super) fn gamepads(layout: &mut PageLayout, settings: &Settings, connected: &[GamepadModel], first: usize) {
    let rows = connected.len().clamp(1, GAMEPADS_PER_PAGE);
    let top = layout.column(600.0, rows + 1, "Gamepads");
    if connected.is_empty() {
        layout.text((0.0, top), Align2::CENTER_CENTER, "No gamepad is connected.", 17.0, MUTED);
    }
    for (index, model) in connected.iter().enumerate().skip(first).take(GAMEPADS_PER_PAGE) {
        let (state, hint) = if settings.ignored_gamepads.contains(model) {
            ("ignored", "Choose it to use this device again.")
        } else {
            ("in use", "Choose it to ignore this device, and any other of the same model.")
        };
        let name: String = model.name.chars().take(MAX_NAME_CHARS_SHOWN).collect();
        let position = (0.0, top + (index - first) as f32 * ROW_SPACING);
        layout.button(position, 600.0, &format!("{name}: {state}"), MenuCommand::ToggleGamepad(index)).hint =
            hint.into();
    }
    let buttons = PageLayout::pager(connected.len(), GAMEPADS_PER_PAGE, first, |first| MenuPage::Gamepads { first });
    layout.row(top + rows as f32 * ROW_SPACING, 200.0, buttons);
}

/// `rebinding` is the slot that is waiting for a key or button, if any.
pub(super) fn bindings(
    layout: &mut PageLayout,
    settings: &Settings,
    glyphs: &Glyphs,
    rebinding: Option<(InputAction, BindingSlot)>,
) {
    let top = layout.panel(vec2(890.0, 510.0), "Keys and buttons", None) + 12.0;
    let x_of = |column: usize, slot: BindingSlot| column as f32 * 430.0 - 270.0 + slot as usize as f32 * 102.0;
    for (column, actions) in [&InputAction::ALL[..9], &InputAction::ALL[9..]].into_iter().enumerate() {
        for (slot, heading) in BindingSlot::ALL.into_iter().zip(["Key", "Or", "Gamepad"]) {
            layout.text((x_of(column, slot), top - 30.0), Align2::CENTER_CENTER, heading, 13.0, MUTED);
        }
        for (row, &action) in actions.iter().enumerate() {
            let y = top + row as f32 * 37.0;
            layout.text((x_of(column, BindingSlot::First) - 148.0, y), Align2::LEFT_CENTER, action.label(), 15.0, TEXT);
            for slot in BindingSlot::ALL {
                let conflict = settings.bindings.conflict(action, slot);
                let is_rebinding = rebinding == Some((action, slot));
                let binding_name =
                    settings.bindings.get(action, slot).map_or("-".into(), |binding| glyphs.name(binding));
                let hint = match (is_rebinding, conflict, slot) {
                    (true, _, BindingSlot::Pad) => "Press a gamepad button, or wait to leave it as it is.".into(),
                    (true, _, BindingSlot::Second) => {
                        "Press a key or a mouse button. The same one again clears it.".into()
                    }
                    (true, ..) => "Press a key or a mouse button. Esc leaves it as it is.".into(),
                    (_, Some(other), _) => {
                        format!("{binding_name} is also bound to: {}. It will do both.", other.label())
                    }
                    _ => String::new(),
                };
                let look = WidgetLook::Binding {
                    name: if is_rebinding { "…".into() } else { binding_name },
                    is_in_conflict: conflict.is_some(),
                };
                layout
                    .add(
                        centred_rect(x_of(column, slot), y, vec2(96.0, 31.0)),
                        look,
                        MenuCommand::StartRebinding(action, slot),
                    )
                    .hint = hint;
            }
        }
    }
    layout.button((-110.0, top + 358.0), 200.0, "Reset all", MenuCommand::ResetBindings);
    layout.button((110.0, top + 358.0), 200.0, "Back", MenuCommand::Back);
}
