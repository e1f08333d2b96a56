//! Beams that last.

use glam::Vec2;
use schemars::JsonSchema;
use serde::Deserialize;

use super::ElementDef;
use crate::content::Id;
use crate::content::units::{Colour, Count, Degrees, Impulse, IntervalSecs, Points, Secs, Tiles, Turning, Width};

/// A ray that stays on. It passes through creatures, and stops at walls and at props that stop shots.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct BeamDef {
    /// The colour of the beam and of its light.
    pub colour: Colour,
    /// The width of the beam.
    pub width: Width,
    /// The length of the beam, and its length again after each prop that redirects it.
    pub range: Tiles,
    /// The damage of each hit, on the scale of enemies' health. A player takes at most `most_room_damage` of the rules.
    pub damage: Points,
    /// The time between hits.
    pub every: IntervalSecs,
    /// The knockback of each hit, along the beam.
    #[serde(default)]
    pub push: Impulse,
    /// An element that each hit applies to what the beam touches, and to the tiles under it.
    #[serde(default)]
    pub element: Option<Id<ElementDef>>,
    /// For this long the beam is a harmless line that shows where it will be.
    #[serde(default)]
    pub warning: Secs,
    /// How long the beam stays on after its warning. It always ends with its source, and when its room is cleared.
    #[serde(default)]
    pub lasts: Option<Secs>,
    /// The number of rays.
    #[serde(default)]
    pub count: Count<1, 12>,
    /// The angle of the fan, divided evenly among the rays. 360 makes a star.
    #[serde(default)]
    pub spread: Degrees,
    /// The angle from the aim to the middle of the fan.
    #[serde(default)]
    pub turn: Degrees,
    /// How fast the beam sweeps clockwise, after its warning.
    #[serde(default)]
    pub sweep: Turning,
}

impl BeamDef {
    /// The direction of each ray, `secs` after the warning ends.
    pub fn headings(&self, aim: Vec2, secs: f32) -> impl Iterator<Item = Vec2> {
        let middle = self.turn.radians() + self.sweep.radians_in(secs);
        (0..self.count.0).map(move |ray| {
            let part = (ray as f32 + 0.5) / self.count.0 as f32 - 0.5;
            Vec2::from_angle(middle + self.spread.radians() * part).rotate(aim)
        })
    }
}
