//! Each setting as the menus show it: its label, its help text, and the values that it may have.

use std::ops::RangeInclusive;

use super::{Quality, Settings};
use crate::language::tr;

const QUALITIES: [Option<Quality>; 4] = [None, Some(Quality::Low), Some(Quality::Medium), Some(Quality::High)];

/// One row of a settings menu.
pub(crate) struct SettingEntry {
    /// The message that is its label, and whose hint is its help text.
    pub id: &'static str,
    /// Picks out the field of the settings that this row edits.
    field: fn(&mut Settings) -> SettingField,
}

/// A mutable reference to the field of [`Settings`] that an entry edits.
enum SettingField<'a> {
    /// A flag, with the ids of the labels for off and on.
    Switch(&'a mut bool, [&'static str; 2]),
    Quality(&'a mut Option<Quality>),
    /// A number, with its range, step and unit.
    Number(&'a mut u32, RangeInclusive<u32>, u32, &'static str),
}

fn switch(value: &mut bool) -> SettingField<'_> {
    SettingField::Switch(value, ["value-off", "value-on"])
}

fn percentage(value: &mut u32) -> SettingField<'_> {
    SettingField::Number(value, 0..=100, 10, "%")
}

const fn entry(id: &'static str, field: fn(&mut Settings) -> SettingField) -> SettingEntry {
    SettingEntry { id, field }
}

pub(crate) static SOUND: [SettingEntry; 3] = [
    entry("setting-volume", |settings| percentage(&mut settings.volume)),
    entry("setting-music", |settings| percentage(&mut settings.music_volume)),
    entry("setting-effects", |settings| percentage(&mut settings.effects_volume)),
];

pub(crate) static PICTURE: [SettingEntry; 9] = [
    entry("setting-full-screen", |settings| switch(&mut settings.full_screen)),
    entry("setting-vertical-sync", |settings| switch(&mut settings.vertical_sync)),
    entry("setting-quality", |settings| SettingField::Quality(&mut settings.quality)),
    entry("setting-brightness", |settings| SettingField::Number(&mut settings.brightness, 70..=170, 10, "%")),
    entry("setting-interface-scale", |settings| SettingField::Number(&mut settings.interface_scale, 70..=120, 10, "%")),
    entry("setting-shake", |settings| percentage(&mut settings.shake)),
    entry("setting-hit-pause", |settings| switch(&mut settings.hit_pause)),
    entry("setting-flashes", |settings| {
        SettingField::Switch(&mut settings.reduced_flashes, ["value-full", "value-reduced"])
    }),
    entry("setting-high-contrast-shots", |settings| switch(&mut settings.high_contrast_shots)),
];

pub(crate) static CONTROLS: [SettingEntry; 5] = [
    entry("setting-fire", |settings| SettingField::Switch(&mut settings.toggle_fire, ["value-hold", "value-toggle"])),
    entry("setting-aim-assist", |settings| switch(&mut settings.aim_assist)),
    entry("setting-rumble", |settings| switch(&mut settings.rumble)),
    entry("setting-swap-sticks", |settings| switch(&mut settings.swap_sticks)),
    entry("setting-dead-zone", |settings| SettingField::Number(&mut settings.dead_zone, 4..=50, 2, "%")),
];

pub(crate) static ASSISTS: [SettingEntry; 2] = [
    entry("setting-game-speed", |settings| SettingField::Number(&mut settings.game_speed, 50..=100, 10, "%")),
    entry("setting-extra-hearts", |settings| SettingField::Number(&mut settings.extra_hearts, 0..=10, 1, "")),
];

impl SettingEntry {
    /// The value as text and, for a number, its position in its range from 0 to 1.
    pub fn display(&self, settings: &Settings) -> (String, Option<f32>) {
        match (self.field)(&mut settings.clone()) {
            SettingField::Switch(value, labels) => (tr!(labels[usize::from(*value)]), None),
            SettingField::Quality(quality) => {
                let ids = ["value-automatic", "value-low", "value-medium", "value-high"];
                (tr!(ids[quality.map_or(0, |quality| quality as usize + 1)]), None)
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
            Err(format!("{} is {value}, and must be from {} to {}", tr!(entry.id), range.start(), range.end()))
        }
        _ => Ok(()),
    })
}
