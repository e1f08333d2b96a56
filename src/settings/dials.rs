//! Each setting as the menus show it: its name, what it is for, and the values that it may have.

use std::ops::RangeInclusive;

use super::Settings;

pub(crate) struct Dial {
    pub label: &'static str,
    pub help: &'static str,
    knob: fn(&mut Settings) -> Knob,
}

enum Knob<'a> {
    /// With the words for off and on.
    Switch(&'a mut bool, [&'static str; 2]),
    /// With its range, its step and its unit.
    Number(&'a mut u32, RangeInclusive<u32>, u32, &'static str),
}

fn switch(value: &mut bool) -> Knob<'_> {
    Knob::Switch(value, ["Off", "On"])
}

fn percentage(value: &mut u32) -> Knob<'_> {
    Knob::Number(value, 0..=100, 10, "%")
}

const fn dial(label: &'static str, help: &'static str, knob: fn(&mut Settings) -> Knob) -> Dial {
    Dial { label, help, knob }
}

pub(crate) static SOUND: [Dial; 3] = [
    dial("Volume", "How loud music and effects are together.", |all| percentage(&mut all.volume)),
    dial("Music", "It swells in a fight.", |all| percentage(&mut all.music_volume)),
    dial("Effects", "Shots, blows, voices and the sounds of the room.", |all| percentage(&mut all.effects_volume)),
];

pub(crate) static PICTURE: [Dial; 7] = [
    dial("Full screen", "Fills the screen that the window is on.", |all| switch(&mut all.full_screen)),
    dial("Vertical sync", "Stops tearing. Without it the controls answer a little sooner.", |all| {
        switch(&mut all.vertical_sync)
    }),
    dial("Interface scale", "The size of text, menus, hearts and the map.", |all| {
        Knob::Number(&mut all.interface_scale, 70..=120, 10, "%")
    }),
    dial("Shake", "At zero the camera never shakes.", |all| percentage(&mut all.shake)),
    dial("Hit pause", "Time catches for an instant on a heavy blow.", |all| switch(&mut all.hit_pause)),
    dial("Flashes", "Reduced, blasts and hits are dimmer, and the whole screen never jumps in brightness.", |all| {
        Knob::Switch(&mut all.reduced_flashes, ["Full", "Reduced"])
    }),
    dial("High-contrast shots", "Rings enemy shots in white and black, and dims your own.", |all| {
        switch(&mut all.high_contrast_shots)
    }),
];

pub(crate) static CONTROLS: [Dial; 5] = [
    dial("Fire", "With toggle, one press starts firing and the next stops.", |all| {
        Knob::Switch(&mut all.toggle_fire, ["Hold", "Toggle"])
    }),
    dial("Aim assist", "On a gamepad, your aim settles on an enemy close to it.", |all| switch(&mut all.aim_assist)),
    dial("Rumble", "A gamepad shakes when you are hit, and near a blast.", |all| switch(&mut all.rumble)),
    dial("Swap sticks", "Aim with the left stick, and walk with the right.", |all| switch(&mut all.swap_sticks)),
    dial("Dead zone", "How far a stick moves before it counts. Raise it if you drift.", |all| {
        Knob::Number(&mut all.dead_zone, 4..=50, 2, "%")
    }),
];

pub(crate) static ASSISTS: [Dial; 2] = [
    dial("Game speed", "Slows everything alike. It counts from your next run, and shows in its summary.", |all| {
        Knob::Number(&mut all.game_speed, 50..=100, 10, "%")
    }),
    dial("Extra hearts", "They count from your next run, and show in its summary.", |all| {
        Knob::Number(&mut all.extra_hearts, 0..=10, 1, "")
    }),
];

impl Dial {
    /// Its value in words and, for a number, how far along its range that is.
    pub fn reading(&self, settings: &Settings) -> (String, Option<f32>) {
        match (self.knob)(&mut settings.clone()) {
            Knob::Switch(value, words) => (words[usize::from(*value)].into(), None),
            Knob::Number(value, range, _, unit) => {
                (format!("{value}{unit}"), Some((*value - range.start()) as f32 / (range.end() - range.start()) as f32))
            }
        }
    }

    /// Turns it up or down by so many steps. A switch goes over either way.
    pub fn turn(&self, settings: &mut Settings, steps: i32) {
        match (self.knob)(settings) {
            Knob::Switch(value, _) => *value = !*value,
            Knob::Number(value, range, step, _) => {
                *value = value.saturating_add_signed(steps * step as i32).clamp(*range.start(), *range.end());
            }
        }
    }
}

/// Says which number of `settings` is out of its range, if any is.
pub(super) fn check(settings: &mut Settings) -> Result<(), String> {
    SOUND.iter().chain(&PICTURE).chain(&CONTROLS).chain(&ASSISTS).try_for_each(|dial| match (dial.knob)(settings) {
        Knob::Number(value, range, ..) if !range.contains(value) => {
            Err(format!("{} is {value}, and must be from {} to {}", dial.label, range.start(), range.end()))
        }
        _ => Ok(()),
    })
}
