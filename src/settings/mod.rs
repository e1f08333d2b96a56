//! The player's settings for sound, graphics, controls and assists, and the file that stores them.

mod bindings;
mod entries;
mod file;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub(crate) use bindings::{Binding, BindingSlot, Bindings, InputAction};
pub(crate) use entries::{ASSISTS, CONTROLS, PICTURE, SOUND, SettingEntry};
pub(crate) use file::SettingsFile;

use crate::sim::Assists;

/// Numbers are percentages, apart from `extra_hearts`. `entries.rs` has their ranges and their help texts.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    /// A code such as `es`. `None` follows the system.
    pub language: Option<String>,

    pub volume: u32,
    pub music_volume: u32,
    pub effects_volume: u32,

    pub full_screen: bool,
    pub vertical_sync: bool,
    /// With `None`, the quality is chosen from the graphics adapter.
    pub quality: Option<Quality>,
    pub brightness: u32,
    pub interface_scale: u32,
    /// The strength of camera shake.
    pub shake: u32,
    /// Whether the picture freezes briefly after a heavy hit.
    pub hit_pause: bool,
    pub reduced_flashes: bool,
    pub high_contrast_shots: bool,

    /// Whether one press starts firing and the next stops it, so that the button need not be held.
    pub toggle_fire: bool,
    pub aim_assist: bool,
    pub rumble: bool,
    pub swap_sticks: bool,
    pub dead_zone: u32,
    /// Gamepads whose input is not read.
    pub ignored_gamepads: BTreeSet<GamepadModel>,
    pub bindings: Bindings,

    pub game_speed: u32,
    pub extra_hearts: u32,

    /// What the others in an online game see.
    pub player_name: String,
    /// The address of an iroh relay for the games that are hosted here, or nothing.
    pub relay: String,
    /// The address and port for online games. `None` uses any.
    pub bind: Option<std::net::SocketAddr>,
}

/// How much work goes into the picture. As a resource, it is the quality in use. The shaders rely on the order of the
/// variants.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Quality {
    /// For a computer with no graphics card.
    Low,
    /// Adds relief to stone and sprites, flames from noise, and reflections.
    Medium,
    /// Adds bloom and heat shimmer.
    High,
}

/// Identifies a gamepad from one launch to the next. Two of the same model cannot be told apart.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GamepadModel {
    pub name: String,
    /// The USB vendor id.
    pub vendor: Option<u16>,
    /// The USB product id.
    pub product: Option<u16>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            language: None,
            volume: 80,
            music_volume: 60,
            effects_volume: 100,
            full_screen: false,
            vertical_sync: true,
            quality: None,
            brightness: 100,
            interface_scale: 100,
            shake: 100,
            hit_pause: true,
            reduced_flashes: false,
            high_contrast_shots: false,
            toggle_fire: false,
            aim_assist: true,
            rumble: true,
            swap_sticks: false,
            dead_zone: 22,
            ignored_gamepads: BTreeSet::new(),
            bindings: Bindings::default(),
            game_speed: 100,
            extra_hearts: 0,
            player_name: String::new(),
            relay: String::new(),
            bind: None,
        }
    }
}

impl Settings {
    /// The options that make the game easier.
    pub fn assists(&self) -> Assists {
        Assists { extra_hearts: self.extra_hearts, speed: self.game_speed }
    }

    /// The factor for the brightness of flashes.
    pub fn flash_brightness(&self) -> f32 {
        if self.reduced_flashes { 0.25 } else { 1.0 }
    }
}

/// A percentage, as a factor.
pub(crate) fn percent_to_factor(percent: u32) -> f32 {
    percent as f32 / 100.0
}
