//! The Settings pages.

use bevy_egui::egui::{Align2, vec2};

use super::widget::{ButtonSpec, PageLayout, ROW_HEIGHT, ROW_SPACING, WidgetLook, button, centred_rect};
use super::{MenuCommand, MenuPage, Rebinding};
use crate::language::{self, tr};
use crate::settings::{self, BindingSlot, GamepadModel, InputAction, SettingEntry, Settings};
use crate::ui::input::Glyphs;
use crate::ui::painter::{MUTED, TEXT};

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

    fn label(self) -> String {
        match self {
            Self::Sound => tr!("settings-sound"),
            Self::Picture => tr!("settings-picture"),
            Self::Controls => tr!("settings-controls"),
            Self::Assists => tr!("assists"),
        }
    }

    pub fn entries(self) -> &'static [SettingEntry] {
        match self {
            Self::Sound => &settings::SOUND,
            Self::Picture => &settings::PICTURE,
            Self::Controls => &settings::CONTROLS,
            Self::Assists => &settings::ASSISTS,
        }
    }
}

fn device_buttons() -> [ButtonSpec; 2] {
    [
        button("settings-keys-and-buttons", MenuCommand::Open(MenuPage::Bindings)),
        button("settings-gamepads", MenuCommand::Open(MenuPage::Gamepads { first: 0 })),
    ]
}

pub(super) fn groups(layout: &mut PageLayout, settings: &Settings) {
    let top = layout.column(300.0, SettingsGroup::ALL.len() + 4, tr!("settings"));
    let groups = SettingsGroup::ALL.map(|group| {
        let labels: Vec<_> = group.entries().iter().map(|entry| tr!(entry.id)).collect();
        (group.label(), labels.join(" · "), MenuCommand::Open(MenuPage::Group(group)))
    });
    let language = match settings.language {
        Some(_) => tr!("settings-language", name = tr!("language-name")),
        None => tr!("settings-system-language"),
    };
    let language = (language, language::hint("settings-language"), MenuCommand::NextLanguage);
    let buttons = groups.into_iter().chain(device_buttons()).chain([language, button("back", MenuCommand::Back)]);
    layout.buttons((0.0, top), 300.0, buttons);
}

pub(super) fn group(layout: &mut PageLayout, settings: &Settings, group: SettingsGroup) {
    let top = layout.column(460.0, group.entries().len() + 1, group.label());
    for (index, entry) in group.entries().iter().enumerate() {
        let (value, fill) = entry.display(settings);
        let rect = centred_rect(0.0, top + index as f32 * ROW_SPACING, vec2(460.0, ROW_HEIGHT));
        layout
            .add(rect, WidgetLook::Setting { label: tr!(entry.id), value, fill }, MenuCommand::Adjust(group, index))
            .hint = language::hint(entry.id);
    }
    let bottom = top + group.entries().len() as f32 * ROW_SPACING;
    let back = button("back", MenuCommand::Back);
    if group == SettingsGroup::Controls {
        layout.row(bottom, 148.0, device_buttons().into_iter().chain([back]));
    } else {
        layout.row(bottom, 200.0, [back]);
    }
}

pub(super) fn gamepads(layout: &mut PageLayout, settings: &Settings, connected: &[GamepadModel], first: usize) {
    let rows = connected.len().clamp(1, GAMEPADS_PER_PAGE);
    let top = layout.column(600.0, rows + 1, tr!("gamepads"));
    if connected.is_empty() {
        layout.text((0.0, top), Align2::CENTER_CENTER, tr!("gamepad-none"), 17.0, MUTED);
    }
    for (index, model) in connected.iter().enumerate().skip(first).take(GAMEPADS_PER_PAGE) {
        let state = if settings.ignored_gamepads.contains(model) { "gamepad-ignored" } else { "gamepad-in-use" };
        let name: String = model.name.chars().take(MAX_NAME_CHARS_SHOWN).collect();
        let position = (0.0, top + (index - first) as f32 * ROW_SPACING);
        layout.button(position, 600.0, tr!(state, name = name), MenuCommand::ToggleGamepad(index)).hint =
            language::hint(state);
    }
    let buttons = PageLayout::pager(connected.len(), GAMEPADS_PER_PAGE, first, |first| MenuPage::Gamepads { first });
    layout.row(top + rows as f32 * ROW_SPACING, 200.0, buttons);
}

pub(super) fn bindings(layout: &mut PageLayout, settings: &Settings, glyphs: &Glyphs, rebinding: Option<Rebinding>) {
    let top = layout.panel(vec2(890.0, 510.0), tr!("keys-and-buttons"), None) + 12.0;
    let x_of = |column: usize, slot: BindingSlot| column as f32 * 430.0 - 270.0 + slot as usize as f32 * 102.0;
    for (column, actions) in [&InputAction::ALL[..9], &InputAction::ALL[9..]].into_iter().enumerate() {
        for (slot, heading) in
            BindingSlot::ALL.into_iter().zip([tr!("settings-key"), tr!("settings-or"), tr!("settings-gamepad")])
        {
            layout.text((x_of(column, slot), top - 30.0), Align2::CENTER_CENTER, heading, 13.0, MUTED);
        }
        for (row, &action) in actions.iter().enumerate() {
            let y = top + row as f32 * 37.0;
            layout.text((x_of(column, BindingSlot::First) - 148.0, y), Align2::LEFT_CENTER, action.label(), 15.0, TEXT);
            for slot in BindingSlot::ALL {
                let conflict = settings.bindings.conflict(action, slot);
                let is_rebinding = rebinding.is_some_and(|waiting| waiting.action == action && waiting.slot == slot);
                let binding_name =
                    settings.bindings.get(action, slot).map_or("-".into(), |binding| glyphs.name(binding));
                let hint = match (is_rebinding, conflict, slot) {
                    (true, _, BindingSlot::Pad) => tr!("rebind-pad-hint"),
                    (true, _, BindingSlot::Second) => {
                        tr!("rebind-second-hint")
                    }
                    (true, ..) => tr!("rebind-first-hint"),
                    (_, Some(other), _) => {
                        tr!("rebind-conflict", binding_name = binding_name, label = other.label())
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
    layout.button((-110.0, top + 358.0), 200.0, tr!("settings-reset-all"), MenuCommand::ResetBindings);
    layout.button((110.0, top + 358.0), 200.0, tr!("back"), MenuCommand::Back);
}
