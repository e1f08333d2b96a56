//! The `Modifier` vocabulary, which relics, statuses, characters, mobs, shots and a level's difficulty share.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{ElementDef, StatusDef};
use crate::content::Id;
use crate::content::units::{Count, Degrees, Factor, Fraction, Tiles, Turning};

/// A change to whoever bears it, or to their shots. Factors multiply and counts add, so any of them go together.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
pub(crate) enum Modifier {
    Times(Stat, Factor),

    /// Shots pass through so many bodies, and through shields.
    Pierce(Count<1, 100>),
    /// Shots rebound so many times from what would have stopped them.
    Bounce(Count<1, 20>),
    /// Shots throw off so many of half their strength, at the first thing that they hit or where they end.
    Split(Count<1, 12>),
    /// A weapon fires so many more shots side by side.
    More(Count<1, 8>),
    /// Shots turn towards the nearest enemy.
    Home(Turning),
    /// Shots turn clockwise.
    Curve(Turning),
    /// Shots that have hit a wall or run out fly back to whoever fired them.
    Return,
    /// Shots touch what they hit with this, and the tile where they end.
    Element(Id<ElementDef>),

    Immune(Id<StatusDef>),
    /// Multiplies the harm that it takes while it has the status.
    Frail(Id<StatusDef>, Factor),
    /// No status stuns it.
    Steady,
    /// Stops shots from this slice in front, unless it is stunned or recovering from an attack.
    Shield(Degrees),
    /// It is not seen from further off than this, unless it attacks or has a status.
    Unseen(Tiles),
    /// Puts out the lights of its room, in which every mob is then `Unseen`.
    Darkens(Tiles),
    /// Shots and blows pass through it.
    Phased,
    /// Its dashes break props.
    Tramples,
    /// It crosses pits, pools and low props.
    Flies,
    /// No surface slows it or makes it slide.
    Hobnailed,
    /// While it stands still, enemies' shots fly at this part of their speed.
    Stills(Fraction),
}

/// What [`Modifier::Times`] can multiply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
pub(crate) enum Stat {
    Speed,
    /// That it deals.
    Damage,
    /// That it takes.
    Harm,
    /// That it takes from props, surfaces, traps and pits, on top of that.
    RoomHarm,
    /// How often it fires or attacks.
    Rate,
    /// The time that one takes.
    Reload,
    Magazine,
    ShotSpeed,
    ShotSize,
    Range,
    /// That its shots give.
    Push,
    Prices,
}

impl Stat {
    /// What `modifiers` multiply it by.
    pub fn under<'a>(self, modifiers: impl IntoIterator<Item = &'a Modifier>) -> f32 {
        let factors = modifiers.into_iter().filter_map(|modifier| match modifier {
            Modifier::Times(stat, factor) if *stat == self => Some(factor.0),
            _ => None,
        });
        product(factors)
    }
}

/// However many modifiers meet, they multiply a stat by no more than this.
const MOST_FACTOR: f64 = 20.0;

/// Only the result is capped, so the order of the `factors` does not matter.
pub(crate) fn product(factors: impl Iterator<Item = f32>) -> f32 {
    factors.fold(1.0_f64, |product, factor| (product * f64::from(factor)).min(f64::MAX)).min(MOST_FACTOR) as f32
}
