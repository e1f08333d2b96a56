//! Each setting as the menus show it: its label, its help text, and the values that it may have.

use std::ops::RangeInclusive;

use super::{Quality, Settings};

const QUALITIES: [Option<Quality>; 4] = [None, Some(Quality::Low), Some(Quality::Medium), Some(Quality::High)];

/// One row of a settings menu.
pub(crate) struct SettingEntry {
    pub label: &'static str,
    pub help: &'static str,
    /// Picks out the field of the settings that this row edits.
    field: fn(&mut Settings) -> SettingField,
}

/// A mutable reference to the field of [`Settings`] that an entry edits.
enum SettingField<'a> {
    /// A flag, with the labels for off and on.
    Switch(&'a mut bool, [&'static str; 2]),
    Quality(&'a mut Option<Quality>),
    /// A number, with its range, step and unit.
    Number(&'a mut u32, RangeInclusive<u32>, u32, &'static str),
}

fn switch(value: &mut bool) -> SettingField<'_> {
    SettingField::Switch(value, ["Off", "On"])
}

fn percentage(value: &mut u32) -> SettingField<'_> {
    SettingField::Number(value, 0..=100, 10, "%")
}

const fn entry(label: &'static str, help: &'static str, field: fn(&mut Settings) -> SettingField) -> SettingEntry {
    SettingEntry { label, help, field }
}

pub(crate) static SOUND: [SettingEntry; 3] = [
    entry("Volume", "How loud music and effects are together.", |settings| percentage(&mut settings.volume)),
    entry("Music", "It swells in a fight.", |settings| percentage(&mut settings.music_volume)),
    entry("Effects", "Shots, blows, voices and the sounds of the room.", |settings| {
        percentage(&mut settings.effects_volume)
    }),
];

pub(crate) static PICTURE: [SettingEntry; 9] = [
    entry("Full screen", "Fills the screen that the window is on.", |settings| switch(&mut settings.full_screen)),
    entry("Vertical sync", "Stops tearing. Without it the controls answer a little sooner.", |settings| {
        switch(&mut settings.vertical_sync)
    }),
    entry("Quality", "Automatic suits your graphics card. Low needs none.", |settings| {
        SettingField::Quality(&mut settings.quality)
    }),
    entry("Brightness", "Raise it if dark rooms are hard to read.", |settings| {
        SettingField::Number(&mut settings.brightness, 70..=170, 10, "%")
    }),
    entry("Interface scale", "The size of text, menus, hearts and the map.", |settings| {
        SettingField::Number(&mut settings.interface_scale, 70..=120, 10, "%")
    }),
    entry("Shake", "At zero the camera never shakes.", |settings| percentage(&mut settings.shake)),
    entry("Hit pause", "The picture freezes for an instant on a heavy hit.", |settings| {
        switch(&mut settings.hit_pause)
    }),
    entry(
        "Flashes",
        "Reduced, blasts and hits are dimmer, and the whole screen never jumps in brightness.",
        |settings| SettingField::Switch(&mut settings.reduced_flashes, ["Full", "Reduced"]),
    ),
    entry("High-contrast shots", "Rings enemy shots in white and black, and dims your own.", |settings| {
        switch(&mut settings.high_contrast_shots)
    }),
];

pub(crate) static CONTROLS: [SettingEntry; 5] = [
    entry("Fire", "With toggle, one press starts firing and the next stops.", |settings| {
        SettingField::Switch(&mut settings.toggle_fire, ["Hold", "Toggle"])
    }),
    entry("Aim assist", "On a gamepad, your aim settles on an enemy close to it.", |settings| {
        switch(&mut settings.aim_assist)
    }),
    entry("Rumble", "A gamepad shakes when you are hit, and near a blast.", |settings| switch(&mut settings.rumble)),
    entry("Swap sticks", "Aim with the left stick, and walk with the right.", |settings| {
        switch(&mut settings.swap_sticks)
    }),
    entry("Dead zone", "How far a stick moves before it counts. Raise it if you drift.", |settings| {
        SettingField::Number(&mut settings.dead_zone, 4..=50, 2, "%")
    }),
];

pub(crate) static ASSISTS: [SettingEntry; 2] = [
    entry(
        "Game speed",
        "Slows everything alike. It takes effect at once, and shows in the run's summary.",
        |settings| SettingField::Number(&mut settings.game_speed, 50..=100, 10, "%"),
    ),
    entry("Extra hearts", "They are yours at once, and show in the run's summary.", |settings| {
        SettingField::Number(&mut settings.extra_hearts, 0..=10, 1, "")
    }),
];

impl SettingEntry {
    /// The value as text and, for a number, its position in its range from 0 to 1.
    pub fn display(&self, settings: &Settings) -> (String, Option<f32>) {
        match (self.field)(&mut settings.clone()) {
            SettingField::Switch(value, labels) => (labels[usize::from(*value)].into(), None),
            SettingField::Quality(quality) => {
                (quality.map_or("Automatic".into(), |quality| format!("{quality:?}")), None)
            }
            SettingField::Number(value, range, _, unit) => {
                (format!("{value}{unit}"), Some((*value - range.start()) as f32 / (range.end() - range.start()) as f32))
            }
        }
    }

    /// Changes the value by `steps`. A switch is toggled, whatever the sign of `steps`.
    pub fn adjust(&self, settings: &mut Settings, steps: i32) {
        match (self.field)(settings) {
            SettingField::Switch(value, _) => *value = !*value,
            SettingField::Quality(quality) => {
                let index = QUALITIES.iter().position(|other| other == quality).unwrap_or_default() as i32;
                *quality = QUALITIES[(index + steps).rem_euclid(QUALITIES.len() as i32) as usize];
            }
            SettingField::Number(value, range, step, _) => {
                *value = value.saturating_add_signed(steps * step as i32).clamp(*range.start(), *range.end());
            }
        }
    }
}

/// Fails with a message that names the first setting that is out of range.
pub(super) fn check(settings: &mut Settings) -> Result<(), String> {
    SOUND.iter().chain(&PICTURE).chain(&CONTROLS).chain(&ASSISTS).try_for_each(|entry| match (entry.field)(settings) {
        SettingField::Number(value, range, ..) if !range.contains(value) => {
            Err(format!("{} is {value}, and must be from {} to {}", entry.label, range.start(), range.end()))
        }
        _ => Ok(()),
    })
}
