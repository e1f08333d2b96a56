//! The ambient light, sky and colour grade of the players' room, which blend as the players move between tilesets.

use super::prelude::*;
use crate::content::defs::Tileset;
use crate::settings::{Settings, percent_to_factor};
use crate::sim::state::{CurrentFloor, Modifiers, Player};
use crate::view::remote::LocalPlayer;

/// The decay rate at which the atmosphere eases towards the room's, per second.
const BLEND_RATE: f32 = 3.0;
/// The fraction of its light that a room loses to a creature that darkens it.
const MAX_DARKNESS: f32 = 0.85;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Atmosphere>();
    app.add_systems(Update, (|mut atmosphere: ResMut<Atmosphere>| *atmosphere = default()).in_set(ViewSet::Reset));
    app.add_systems(Update, blend.in_set(ViewSet::Animate));
}

/// The last rows of `Globals` in `common.wgsl`. All zero until the first frame, which takes the room's at once.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(super) struct Atmosphere(pub [Vec4; 7]);

impl Atmosphere {
    /// `wind_offset` is how far the clouds have moved.
    fn of(tileset: &Tileset, is_dark: bool, brightness: f32, wind_offset: f32) -> Self {
        let Tileset { sky, grade, .. } = tileset;
        let light = if is_dark { 1.0 - MAX_DARKNESS } else { 1.0 };
        let row = |colour, number: f32| Paint::of(colour).rgb().extend(number);
        Self([
            (Paint::of(tileset.ambient).rgb() * light * (1.0 - tileset.gloom.0)).extend(brightness),
            row(sky.colours.0, sky.cover.0),
            row(sky.colours.1, sky.stars.0),
            row(sky.clouds.0, wind_offset),
            row(sky.clouds.1, light),
            row(grade.shadows, grade.saturation.0),
            row(grade.highlights, 0.0),
        ])
    }

    /// From 0 to 1, as a creature darkens the room.
    pub fn darkness(&self) -> f32 {
        ((1.0 - self.0[4].w) / MAX_DARKNESS).clamp(0.0, 1.0)
    }

    fn wind_offset(&self) -> f32 {
        self.0[3].w
    }
}

fn blend(
    time: Res<Time>,
    content: Res<Content>,
    settings: Res<Settings>,
    floor: Res<CurrentFloor>,
    players: Query<(&Player, &InRoom), LocalPlayer>,
    creatures: Query<&Modifiers, With<Active>>,
    mut atmosphere: ResMut<Atmosphere>,
) {
    let Some((_, room)) = players.iter().min_by_key(|(player, _)| player.seat) else { return };
    let tileset = &content[floor.room(room.0).tileset];
    let is_dark = creatures.iter().any(|modifiers| modifiers.darkness().is_some());
    let brightness = percent_to_factor(settings.brightness).powi(2);
    // The offset's target stays ahead of it by as much as makes it move at the wind's speed.
    let wind_offset = atmosphere.wind_offset() + tileset.sky.wind.0 / BLEND_RATE;
    let target = Atmosphere::of(tileset, is_dark, brightness, wind_offset);
    if *atmosphere == Atmosphere::default() {
        *atmosphere = target;
    }
    for (row, target) in atmosphere.0.iter_mut().zip(target.0) {
        row.smooth_nudge(&target, BLEND_RATE, time.delta_secs());
    }
    // The setting must show at once, also while the game is paused.
    atmosphere.0[0].w = brightness;
}
