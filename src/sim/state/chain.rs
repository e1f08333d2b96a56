//! The chain: a count of the different things that the room has done in quick succession during a fight.

use super::prelude::*;
use crate::content::defs::StatusDef;

/// A room kill pays at most this many times the usual reward.
const MAX_REWARD_DRAWS: usize = 5;

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Chain {
    #[serde(deserialize_with = "skip_missing::list")]
    pub links: Vec<Link>,
    /// Time until the chain ends, unless it gains a link.
    pub time_left: Ticks,
    /// The tick of the first link.
    pub started: Ticks,
}

impl Chain {
    pub fn length(&self) -> u32 {
        self.links.len() as u32
    }

    /// How many times the reward is drawn for a kill that the room makes now.
    pub fn reward_draws(&self) -> usize {
        self.links.len().div_ceil(2).clamp(1, MAX_REWARD_DRAWS)
    }
}

/// One thing that the room has done. Equal links count once in a chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Link {
    Kick,
    /// This flung entity hit something, or this prop fell on or stabbed an enemy.
    Slam(SimId),
    /// This prop, or with `None` a gas or a shot, exploded or hit an enemy with an element.
    Blast(Option<SimId>),
    /// An element gave an enemy this status, which hurts or stuns.
    Status(Id<StatusDef>),
    /// This enemy fell into a pit.
    Fall(SimId),
    /// A tile that changed hurt an enemy.
    Crush,
    /// A beam of the room hurt an enemy.
    Beam,
}

/// Something has happened at `at` that may add a link to the chain.
#[derive(Message)]
pub(crate) struct Linked {
    pub link: Link,
    pub at: Vec2,
}
