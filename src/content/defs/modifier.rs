//! Modifiers: lasting changes that relics, weapons, statuses, characters, mobs, shots and levels make.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Condition, Effects, ElementDef, Scaled, StatusDef};
use crate::content::Id;
use crate::content::units::{Count, Degrees, Factor, Fraction, Tiles, Turning};

/// The limit on the product of all the factors for one stat.
const MAX_FACTOR: f64 = 20.0;

/// A change to its bearer, or to the bearer's shots. Factors multiply and counts add, so modifiers combine in any order.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub(crate) enum Modifier {
    /// Multiplies a stat.
    Times(Stat, Factor),
    /// Multiplies a stat by one plus this number, so `Plus(Damage, 0.2)` is a fifth more. Not for a shot.
    Plus(Stat, Scaled<Factor>),
    /// The modifiers count only while the condition holds for the bearer. Not for a shot.
    If(Box<Condition>, Vec<Modifier>),

    /// Shots pass through this many bodies, and through shields.
    Pierce(Count<1, 100>),
    /// Shots rebound this many times from what would have stopped them.
    Bounce(Count<1, 20>),
    /// Shots split into this many of half their strength, at the first thing that they hit or where they end.
    Split(Count<1, 12>),
    /// A weapon fires this many more shots side by side.
    More(Count<1, 8>),
    /// Shots turn towards the nearest enemy.
    Home(Turning),
    /// Shots turn clockwise.
    Curve(Turning),
    /// Shots that have hit a wall or run out of range fly back to whoever fired them.
    Return,
    /// Shots touch what they hit, and the tile where they end, with this element.
    Element(Id<ElementDef>),
    /// These effects happen where each shot ends. Shots that effects fire do not get them, so they cannot loop.
    OnEnd(Effects),

    /// What the player kicks rebounds towards another enemy after each slam, this many times.
    Rebound(Count<1, 10>),
    /// The player's kick hits everything in its reach, and not only one thing.
    WideKick,
    /// The bearer cannot have this status.
    Immune(Id<StatusDef>),
    /// Multiplies the damage that the bearer takes while it has the status, including from the hit that gives it.
    Frail(Id<StatusDef>, Factor),
    /// No status stuns the bearer.
    Steady,
    /// Stops shots from this angle in front of the bearer, unless it is stunned or recovering from an attack.
    Shield(Degrees),
    /// The bearer is invisible from further off than this, unless it attacks or has a status.
    Unseen(Tiles),
    /// Puts out the lights of the bearer's room, in which every mob is then `Unseen`.
    Darkens(Tiles),
    /// Shots and strikes pass through the bearer.
    Phased,
    /// The bearer's dashes break props.
    Tramples,
    /// The bearer crosses pits, pools and low props.
    Flies,
    /// No surface slows the bearer or makes it slide.
    Hobnailed,
    /// Short for `If(Still, [Times(EnemyShotSpeed, …)])`.
    Stills(Fraction),
}

impl Modifier {
    /// This modifier, and every modifier that is nested in it at any depth.
    pub fn with_inner(&self) -> Vec<&Self> {
        let inner = if let Self::If(_, inner) = self { inner.as_slice() } else { &[] };
        [self].into_iter().chain(inner.iter().flat_map(Self::with_inner)).collect()
    }
}

/// A number that modifiers can multiply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
pub(crate) enum Stat {
    /// How fast the bearer walks.
    Speed,
    /// The damage that the bearer deals.
    Damage,
    /// The damage that the bearer takes.
    Harm,
    /// The damage that the bearer takes from props, surfaces, traps and pits, on top of `Harm`.
    RoomHarm,
    /// How often the bearer fires or attacks.
    Rate,
    /// The time that a reload takes.
    Reload,
    /// The rounds that a weapon holds.
    Magazine,
    /// How fast the bearer's shots fly.
    ShotSpeed,
    /// How wide the bearer's shots are.
    ShotSize,
    /// How far the bearer's shots fly.
    Range,
    /// The push that the bearer's shots give.
    Push,
    /// The coins that a player pays.
    Prices,
    /// How fast all enemies' shots fly. With several players, the lowest factor applies.
    EnemyShotSpeed,
    /// The damage of the bearer's shots, once for each bounce or reflection.
    BounceDamage,
    /// The speed that a player's kick gives.
    KickSpeed,
    /// How far a player's kick reaches.
    KickReach,
    /// The cooldown of a player's kick.
    KickRest,
    /// The damage of every slam. With several players, the highest factor applies.
    Slam,
    /// All damage that the room does to enemies and to their poise. With several players, the highest factor applies.
    RoomDamage,
    /// The time that a chain waits for its next link. With several players, the highest factor applies.
    ChainTime,
    /// The bearer's mass when it is kicked or slammed.
    Mass,
}

impl Stat {
    /// What `modifiers` multiply this stat by.
    pub fn factor_from<'a>(self, modifiers: impl IntoIterator<Item = &'a Modifier>) -> f32 {
        product(modifiers.into_iter().filter_map(|modifier| match modifier {
            Modifier::Times(stat, factor) if *stat == self => Some(factor.0),
            _ => None,
        }))
    }
}

/// Only the result is capped, so the order of the `factors` does not matter.
pub(crate) fn product(factors: impl Iterator<Item = f32>) -> f32 {
    factors.fold(1.0_f64, |product, factor| (product * f64::from(factor)).min(f64::MAX)).min(MAX_FACTOR) as f32
}
