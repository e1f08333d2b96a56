//! Everything that acts on a wish to walk: surfaces, props, modifiers and wind.

use bevy::ecs::system::SystemParam;

use crate::content::defs::{Build, Modifier, Stat};
use crate::sim::elements::Surfaces;
use crate::sim::prelude::*;
use crate::sim::tiles::{Mask, Terrain};
use crate::sim::traits::Traits;

/// The pace among props that are slow to walk through.
const SLOW_PACE: f32 = 0.55;

pub(super) struct Going {
    /// Multiplies the walker's speed.
    pub pace: f32,
    /// Multiplies how fast it starts, stops and shakes off a push.
    pub grip: f32,
    /// In tiles a second.
    pub wind: Vec2,
}

#[derive(SystemParam)]
pub(super) struct Ground<'w> {
    pub content: Res<'w, Content>,
    pub terrain: Res<'w, Terrain>,
    surfaces: Res<'w, Surfaces>,
}

impl Ground<'_> {
    pub fn going(&self, build: &Build, traits: &Traits, at: Tile) -> Going {
        let pace = if traits.is_stunned { 0.0 } else { traits.times(Stat::Speed) };
        let mut going = Going { pace, grip: 1.0, wind: build.drift(self.terrain.wind(at)) };
        if !traits.flies() && !traits.has(Modifier::Hobnailed) {
            if let Some(surface) = self.surfaces.at(at).map(|surface| &self.content[surface]) {
                (going.pace, going.grip) = (going.pace * surface.pace.0, surface.grip.0);
            }
            going.pace *= if self.terrain.is(at, Mask::SLOW) { SLOW_PACE } else { 1.0 };
        }
        going
    }
}
