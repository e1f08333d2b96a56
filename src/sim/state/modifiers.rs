//! The modifiers that a creature has on this tick.

use std::mem::discriminant;

use super::prelude::*;
use crate::content::defs::{Cost, Footing, Modifier, Stat, StatusDef, WeaponDef};
use crate::content::units::{Points, Scale};

/// A creature's modifiers and the flags derived from them. Recomputed at the end of every tick, and never stored.
#[derive(Component, Clone, Debug, Default)]
pub(crate) struct Modifiers {
    pub modifiers: Vec<Modifier>,
    pub faction: Faction,
    pub footing: Footing,
    /// Multiplies the size of the sprite and the hurt box.
    pub scale: Option<Scale>,
    /// The weapon whose modifiers are included, if the weapon in hand has any.
    pub weapon: Option<Id<WeaponDef>>,
    /// The creature cannot walk, roll or attack.
    pub is_stunned: bool,
    /// No player can see the creature.
    pub is_unseen: bool,
}

impl Modifiers {
    /// What all the modifiers together multiply `stat` by.
    pub fn factor(&self, stat: Stat) -> f32 {
        stat.factor_from(&self.modifiers)
    }

    #[inline]
    pub fn has(&self, modifier: Modifier) -> bool {
        // Comparing the variants first is much cheaper than a full comparison.
        self.modifiers.iter().any(|other| discriminant(other) == discriminant(&modifier) && *other == modifier)
    }

    pub fn is_immune(&self, status: Id<StatusDef>) -> bool {
        self.has(Modifier::Immune(status))
    }

    pub fn scale_factor(&self) -> f32 {
        self.scale.map_or(1.0, |scale| scale.0)
    }

    pub fn flies(&self) -> bool {
        self.footing == Footing::Flies
    }

    /// Whether a creature that faces `aim` has a shield that blocks a shot flying along `heading`.
    pub fn shields(&self, aim: Vec2, heading: Vec2) -> bool {
        self.modifiers
            .iter()
            .any(|modifier| matches!(*modifier, Modifier::Shield(arc) if within_arc(-heading, aim, f32::MAX, arc)))
    }

    /// The smallest value that `pick` returns for any modifier.
    pub fn min_of(&self, pick: impl Fn(&Modifier) -> Option<f32>) -> Option<f32> {
        self.modifiers.iter().filter_map(pick).reduce(f32::min)
    }

    /// The range of sight in the creature's room, if the creature darkens the room.
    pub fn darkness(&self) -> Option<f32> {
        self.min_of(|modifier| if let Modifier::Darkens(sight) = modifier { Some(sight.0) } else { None })
    }

    /// `cost` after price modifiers.
    pub fn discounted(&self, cost: Cost) -> Cost {
        match cost {
            Cost::Coins(coins) => Cost::Coins(Points((coins.0 as f32 * self.factor(Stat::Prices)).round() as u32)),
            other => other,
        }
    }
}

/// The highest factor that any of the `players` has for a stat that applies to the whole party.
pub(crate) fn party_factor<'a>(players: impl IntoIterator<Item = &'a Modifiers>, stat: Stat) -> f32 {
    players.into_iter().map(|modifiers| modifiers.factor(stat)).reduce(f32::max).unwrap_or(1.0)
}
