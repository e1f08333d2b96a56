//! The `Trigger` -> `Effect` vocabulary, which props, mobs, shots, pickups and attacks share.

use serde::{Deserialize, Serialize};

use super::{Dialogue, ElementDef, LootTable, MobDef, Pattern, PropDef, SoundDef, SurfaceDef};
use crate::content::Id;
use crate::content::units::{Between, Count, Degrees, Impulse, Points, Secs, Speed, Spill, Tiles};

/// Something that happens. It has a source, who does it, and may have a target, whom it is done to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Effect {
    /// Gives the target health.
    Heal(Points),
    /// Gives the target coins.
    Coins(Points),
    /// Sends out shots from the source.
    Shoot(Pattern),
    /// Hits all of the other side in a slice of a circle around the source. Walls stop it.
    Strike {
        radius: Tiles,
        #[serde(default = "all_round")]
        arc: Degrees,
        #[serde(default)]
        damage: Points,
        #[serde(default)]
        push: Impulse,
        /// Touches those that it hits, and the tiles that it covers.
        #[serde(default)]
        element: Option<Id<ElementDef>>,
    },
    /// Covers the floor around the source, as far as a liquid could run.
    Spill(Id<SurfaceDef>, Spill),
    /// Sets off the `Signal` triggers of the other props this near.
    Signal(Tiles),
    /// Throws the source forwards, hitting those it touches.
    Dash { distance: Tiles, speed: Speed, damage: Points },
    /// Calls mobs into the room, until the source has `most` of them. They die with it.
    Summon { mob: Id<MobDef>, count: Count<1, 20>, most: Count<1, 50> },
    /// Throws out so many draws from a loot table.
    Drop(Id<LootTable>, Between<Count<0, 50>>),
    /// Replaces the source with a prop.
    Become(Id<PropDef>),
    /// Starts a dialogue with the target.
    Say(Id<Dialogue>),
    /// Takes the players to the next floor.
    Descend,
    /// Plays a sound.
    Sound(Id<SoundDef>),
}

fn all_round() -> Degrees {
    Degrees(360.0)
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Trigger {
    pub on: On,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) enum On {
    /// A player comes this near to a prop for the first time.
    Approach(Tiles),
    /// A player uses a prop. The text is the prompt.
    Use(String),
    /// Someone on foot steps on a prop, or against one that blocks the way.
    Touch,
    /// A prop has stood this long in a room that has been entered.
    After(Secs),
    /// Another prop sends a signal.
    Signal,
    /// A prop catches fire.
    Burn,
    /// The fight in a prop's room is won.
    RoomClear,
    /// It is hit.
    Hit,
    /// A mob dies, a prop breaks or a shot ends.
    End,
    /// No boss is left on the floor, those of arenas aside.
    BossesDead,
}
