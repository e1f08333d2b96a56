//! How surfaces, props, modifiers, wind and currents affect walking.

use bevy::ecs::system::SystemParam;

use crate::content::defs::{BodyDef, Modifier, Stat};
use crate::sim::state::prelude::*;

/// The speed multiplier on tiles with a slowing prop.
const SLOW_PACE: f32 = 0.55;

pub(super) struct GroundEffect {
    /// Multiplies the walker's speed.
    pub pace: f32,
    /// Multiplies how fast the walker starts, stops and recovers from knockback.
    pub grip: f32,
    /// The velocity that wind and currents add, in tiles a second.
    pub drift: Vec2,
}

#[derive(SystemParam)]
pub(super) struct Ground<'w> {
    pub content: Res<'w, Content>,
    pub terrain: Res<'w, Terrain>,
    surfaces: Res<'w, Surfaces>,
}

impl Ground<'_> {
    #[inline]
    pub fn effect_on(&self, build: &BodyDef, modifiers: &Modifiers, at: Vec2) -> GroundEffect {
        let tile = Tile::at(at);
        let pace = if modifiers.is_stunned { 0.0 } else { modifiers.factor(Stat::Speed) };
        let mut effect = GroundEffect { pace, grip: 1.0, drift: self.terrain.drift(build, modifiers, at) };
        if !modifiers.flies() && !modifiers.has(Modifier::Hobnailed) {
            if let Some(surface) = self.surfaces.at(tile).map(|surface| &self.content[surface]) {
                (effect.pace, effect.grip) = (effect.pace * surface.pace.0, surface.grip.0);
            }
            effect.pace *= if self.terrain.is(tile, Mask::SLOW) { SLOW_PACE } else { 1.0 };
        }
        effect
    }
}
