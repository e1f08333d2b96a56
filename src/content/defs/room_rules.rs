//! The numbers behind kicks, slams, chains and poise, which are part of the rules.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{ElementDef, SoundDef};
use crate::content::Id;
use crate::content::units::{Degrees, Factor, Secs, Speed, Tiles};

/// The kick that every character has.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct KickRules {
    /// The distance from the player's centre to the nearest edge of what can be kicked.
    pub reach: Tiles,
    /// The angle around the aim in which something can be kicked.
    pub arc: Degrees,
    /// The speed that a kick gives to a mass of 1. A heavier body goes slower.
    pub speed: Speed,
    /// The cooldown between two kicks.
    pub rest: Secs,
    /// The sound of a kick that lands.
    pub sound: Option<Id<SoundDef>>,
    /// The sound of a kick that misses.
    pub miss_sound: Option<Id<SoundDef>>,
}

impl Default for KickRules {
    fn default() -> Self {
        Self {
            reach: Tiles(1.5),
            arc: Degrees(140.0),
            speed: Speed(20.0),
            rest: Secs(0.55),
            sound: None,
            miss_sound: None,
        }
    }
}

/// What happens when a flung enemy or prop hits something.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SlamRules {
    /// The damage to what is hit, for each tile a second of speed. It is multiplied by the square root of the flung
    /// mass, up to twice.
    pub damage: Factor,
    /// The damage to what was flung, for each tile a second of speed.
    pub own_damage: Factor,
    /// An element that is applied to an enemy that hits a wall or a fixed prop. It should give a status that stuns.
    pub wall_element: Option<Id<ElementDef>>,
    /// The sound of a slam.
    pub sound: Option<Id<SoundDef>>,
}

impl Default for SlamRules {
    fn default() -> Self {
        Self { damage: Factor(1.1), own_damage: Factor(0.35), wall_element: None, sound: None }
    }
}

/// A chain counts the different things that the room does in quick succession during a fight.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ChainRules {
    /// A chain ends this long after its last link.
    pub time: Secs,
    /// The sound of a link. Its pitch rises with the length of the chain.
    pub sound: Option<Id<SoundDef>>,
}

impl Default for ChainRules {
    fn default() -> Self {
        Self { time: Secs(1.2), sound: None }
    }
}

/// What happens when the room has worn down the poise of a boss.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PoiseRules {
    /// How long the boss is staggered.
    pub stagger: Secs,
    /// Multiplies the damage that a staggered boss takes.
    pub harm: Factor,
    /// The sound of poise breaking.
    pub sound: Option<Id<SoundDef>>,
}

impl Default for PoiseRules {
    fn default() -> Self {
        Self { stagger: Secs(3.5), harm: Factor(2.0), sound: None }
    }
}
