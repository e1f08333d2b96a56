//! The `Trigger` -> `Effect` vocabulary, which props, creatures, shots, items and attacks share.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Dialogue, ElementDef, LootTable, MobDef, Pattern, PropDef, ShotDef, SoundDef, StatusDef, SurfaceDef};
use crate::content::Id;
use crate::content::scope::{At, Place};
use crate::content::units::{Between, Count, Degrees, Fraction, Impulse, Points, Pulse, Secs, Speed, Spill, Tiles};

/// Something that happens. It has a source, who does it, and may have a target, whom it is done to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) enum Effect {
    /// Gives the target health.
    Heal(Points),
    /// Raises the target's most health, and gives it as much.
    MaxHealth(Count<1, 20>),
    /// Each point takes one hit for the target.
    Armour(Count<1, 20>),
    Coins(Points),
    Keys(Points),
    /// Gives the target a status.
    Give(Id<StatusDef>),
    /// Fills the magazine in the target's hand.
    Refill,
    /// Counts as so many cleared rooms for the target's scroll.
    Charge(Count<1, 20>),
    /// Takes the target's spare weapon, for half of its price.
    Sell,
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
    /// Stops the other side's shots in a slice of a circle. With `into`, each flies back as one of those.
    Deflect {
        radius: Tiles,
        #[serde(default = "all_round")]
        arc: Degrees,
        #[serde(default)]
        into: Option<Id<ShotDef>>,
    },
    /// Throws the breakable props in a slice of a circle at the place aimed at. Each flies as a `shot` of the room's,
    /// and breaks where that ends.
    Hurl {
        radius: Tiles,
        #[serde(default = "all_round")]
        arc: Degrees,
        shot: Id<ShotDef>,
    },
    /// Covers the floor around the source, as far as a liquid could run.
    Spill(Id<SurfaceDef>, Spill),
    /// Sets off the `Signal` triggers of the other props this near.
    Signal(Tiles),
    /// Throws the source forwards, hitting those it touches.
    Dash {
        distance: Tiles,
        speed: Speed,
        damage: Points,
    },
    /// The source jumps to the place aimed at, in this time. Nothing touches it in the air.
    Leap(Secs),
    /// The source vanishes, and appears about this far from the target.
    Blink(Tiles),
    /// Calls mobs into the room, until the source has `most` of them. They die with it, and leave no loot.
    Summon {
        mob: Id<MobDef>,
        count: Count<1, 20>,
        #[serde(default = "any_number")]
        most: Count<1, 50>,
        /// How near the source they come, if they can.
        #[serde(default = "across_a_room")]
        near: Tiles,
    },
    /// Brings back the nearest corpses that have not burnt. A source that is dead itself can raise only its own, once.
    Raise {
        radius: Tiles,
        count: Count<1, 20>,
    },
    /// The source dies, by nobody's hand.
    Perish,
    /// Throws out so many draws from a loot table.
    Drop(Id<LootTable>, Between<Count<0, 50>>),
    /// Lays out so many draws in the middle of the room. Taking one removes the rest.
    Choice(Id<LootTable>, Count<2, 5>),
    /// Replaces the source with a prop. From a shot, it leaves one.
    Become(Id<PropDef>),
    /// Starts a dialogue with the target.
    Say(Id<Dialogue>),
    /// Takes the players to the goal room, unless they are in a fight.
    Portal,
    /// Takes the players to the next floor.
    Descend,
    /// Plays a sound.
    Sound(Id<SoundDef>),
}

impl Effect {
    /// Whether it gives items, coins or keys.
    pub fn is_loot(&self) -> bool {
        matches!(self, Self::Drop(..) | Self::Choice(..) | Self::Coins(_) | Self::Keys(_))
    }
}

fn all_round() -> Degrees {
    Degrees(360.0)
}

fn any_number() -> Count<1, 50> {
    Count(50)
}

fn across_a_room() -> Tiles {
    Tiles(6.0)
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(from = "RawTrigger")]
#[schemars(with = "RawTrigger")]
pub(crate) struct Trigger {
    pub on: On,
    /// Only if the source has one of these.
    pub when: Vec<Id<StatusDef>>,
    pub chance: Option<Fraction>,
    pub delay: Secs,
    pub effects: Vec<Effect>,
    /// Where its event is written.
    pub place: Place,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Trigger")]
struct RawTrigger {
    on: At<On>,
    #[serde(default)]
    when: Vec<Id<StatusDef>>,
    #[serde(default)]
    chance: Option<Fraction>,
    #[serde(default)]
    delay: Secs,
    effects: Vec<Effect>,
}

impl From<RawTrigger> for Trigger {
    fn from(RawTrigger { on, when, chance, delay, effects }: RawTrigger) -> Self {
        Self { on: on.value, when, chance, delay, effects, place: on.place }
    }
}

/// The effects of those `triggers` whose event is `wanted`.
pub(crate) fn effects_on(triggers: &[Trigger], wanted: fn(&On) -> bool) -> impl Iterator<Item = &Effect> + Clone {
    triggers.iter().filter(move |trigger| wanted(&trigger.on)).flat_map(|trigger| &trigger.effects)
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
pub(crate) enum Cost {
    Coins(Points),
    Keys(Points),
    /// It is never someone's last.
    Health(Points),
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub(crate) enum On {
    /// A player comes this near to a prop for the first time.
    Approach(Tiles),
    /// A player uses a prop. The text is the prompt.
    Use(String),
    /// The same, but once only and at a cost. Until it is taken it stands in place of `Use`.
    Offer(String, Cost),
    /// Someone on foot steps on a prop, or against one that blocks the way.
    Touch,
    /// A prop has stood this long in a room that has been entered.
    After(Secs),
    /// Another prop sends a signal.
    Signal,
    /// A prop catches fire.
    Burn,
    /// The doors of its room lock for a fight.
    Fight,
    /// The fight in its room is won.
    RoomClear,
    /// It is hit.
    Hit,
    /// A mob dies, a prop breaks or a shot ends.
    End,
    /// No boss is left on the floor, those of arenas aside.
    BossesDead,
    /// So often, for a shot in flight or a creature in a fight.
    Every(Pulse),
    /// A creature is given this status.
    Suffer(Id<StatusDef>),
    /// A roll starts, is under way, and ends. A leap ends in `Land` too.
    Roll,
    Rolling,
    Land,
    /// A player's weapon fires, and has been reloaded.
    Fire,
    Reload,
    /// A shot of a player's weapon hurts a mob, which is the source.
    Wound,
    /// A mob dies in a player's room, and is the source. `RoomKill` is the same, if the room killed it.
    Kill,
    RoomKill,
    /// A relic is taken.
    Take,
    /// A shot has returned to whoever fired it.
    Catch,
}
