//! Effects: the things that triggers, attacks and items make happen.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use super::{
    Condition, Dialogue, Effects, ElementDef, LootTable, MobDef, Pattern, PropDef, Scaled, Selector, ShotDef, SoundDef,
    StatusDef, SurfaceDef,
};
use crate::content::Id;
use crate::content::scope::RawText;
use crate::content::units::{Between, Count, Degrees, Impulse, Points, Secs, Speed, Spill, Tiles, Weight};

/// Something that happens. It has a source, at which it happens, and may have a target, whom it is for.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) enum Effect {
    /// Fills the magazine of the weapon in the target's hand.
    Refill,
    /// Gives the target health. Two points make a heart.
    Heal(Scaled<Points>),
    /// Damages the target, past any shield.
    Hurt(Scaled<Points>),
    /// Raises the target's full health, and heals it by as much.
    MaxHealth(Count<1, 20>),
    /// Gives the target armour. Each point takes one hit.
    Armour(Count<1, 20>),
    /// Gives the target coins.
    Coins(Scaled<Points>),
    /// Gives the target keys.
    Keys(Scaled<Points>),
    /// Gives the target a status.
    Give(Id<StatusDef>),
    /// Counts as so many cleared rooms for the target's scroll.
    Charge(Count<1, 20>),
    /// Buys the target's spare weapon for half of its price.
    Sell,
    /// Fires a pattern of shots from the source.
    Shoot(Pattern),
    /// Hits everything of another side in a slice of a circle around the source. Walls stop it.
    Strike {
        /// How far it reaches.
        radius: Tiles,
        /// The width of the slice.
        #[serde(default = "full_circle")]
        arc: Degrees,
        /// The damage to each that it hits.
        #[serde(default)]
        #[schemars(extend("default" = 0))]
        damage: Scaled<Points>,
        /// The push away from the source.
        #[serde(default)]
        push: Impulse,
        /// An element that touches those that it hits, and the tiles that it covers.
        #[serde(default)]
        element: Option<Id<ElementDef>>,
    },
    /// Stops the other side's shots in a slice of a circle around the source.
    Deflect {
        /// How far it reaches.
        radius: Tiles,
        /// The width of the slice.
        #[serde(default = "full_circle")]
        arc: Degrees,
        /// A shot that flies back for each one that is stopped.
        #[serde(default)]
        into: Option<Id<ShotDef>>,
    },
    /// Throws up to five breakable props in a slice of a circle at the place aimed at. Each breaks where it lands.
    Hurl {
        /// How far it reaches.
        radius: Tiles,
        /// The width of the slice.
        #[serde(default = "full_circle")]
        arc: Degrees,
        /// The shot that each prop flies as. It is the room's, so it hurts anyone.
        shot: Id<ShotDef>,
    },
    /// Covers the floor around the source with a surface, as far as a liquid could run.
    Spill(Id<SurfaceDef>, Spill),
    /// Sets off the `Signal` triggers of everything else within this distance.
    Signal(Tiles),
    /// The source lunges forwards, and hits those that it touches.
    Dash {
        /// How far it goes.
        distance: Tiles,
        /// Its mean speed.
        speed: Speed,
        /// The damage to each that it touches.
        damage: Points,
    },
    /// The source jumps to the place aimed at, in this time. Nothing touches it in the air.
    Leap(Secs),
    /// The source vanishes, and appears about this far from the target.
    Blink(Tiles),
    /// Calls mobs into the room. They leave no loot, and die with the source if that is alive.
    Summon {
        /// The kind of mob.
        mob: Id<MobDef>,
        /// How many come.
        count: Count<1, 20>,
        /// None comes while the source has this many summoned mobs alive.
        #[serde(default = "default_summon_limit")]
        most: Count<1, 50>,
        /// How near the source they come, if they can.
        #[serde(default = "default_summon_distance")]
        near: Tiles,
    },
    /// Brings back the nearest corpses that have not burnt. A dead source raises only itself, once.
    Raise {
        /// How far it reaches.
        radius: Tiles,
        /// The most that it raises.
        count: Count<1, 20>,
    },
    /// The source dies, and that counts as nobody's kill.
    Perish,
    /// Throws out so many draws from a loot table.
    Drop(Id<LootTable>, Between<Count<0, 50>>),
    /// Lays out so many draws from a loot table in the middle of the room. Taking one removes the rest.
    Choice(Id<LootTable>, Count<2, 5>),
    /// Replaces the source with a prop. A shot leaves one where it ends.
    Become(Id<PropDef>),
    /// Speaks to the target: a dialogue by its name, or `Line("…")` as the source.
    Say(Speech),
    /// Takes the players to the goal room, unless they are in a fight.
    Portal,
    /// Takes the players to the next floor.
    Descend,
    /// Plays a sound.
    Sound(Id<SoundDef>),

    /// Adds to the counter of this name.
    Add(String, Scaled<Points>),
    /// Takes from the counter of this name, which stops at zero.
    Subtract(String, Scaled<Points>),
    /// Sets the counter of this name.
    Set(String, Scaled<Points>),

    /// The effects happen once for each that the selector finds, with that as the target, and aimed at it.
    To(Selector, Effects),
    /// The effects happen once for each that the selector finds, with that as the source, and in its place.
    From(Selector, Effects),
    /// One list of effects happens or the other.
    If {
        /// A condition on the source.
        when: Condition,
        /// What happens if it holds.
        then: Effects,
        /// What happens if it does not.
        #[serde(default, rename = "else")]
        otherwise: Effects,
    },
    /// One of the lists happens, chosen at random by its weight.
    OneOf(Vec<(Weight, Effects)>),
    /// The effects happen several times, wherever the source then is.
    Repeat {
        /// How many times, up to 100.
        times: Scaled<Count<1, 100>>,
        /// The time from each to the next. The first is at once.
        #[serde(default)]
        every: Secs,
        /// What happens each time.
        effects: Effects,
    },
    /// The effects happen after this time, wherever the source then is.
    After(Secs, Effects),
}

impl Effect {
    /// Whether it gives items, coins or keys.
    pub fn is_loot(&self) -> bool {
        matches!(self, Self::Drop(..) | Self::Choice(..) | Self::Coins(_) | Self::Keys(_))
    }

    /// The lists of effects that are written directly inside it.
    pub fn inner_lists(&self) -> Vec<&Effects> {
        match self {
            Self::To(_, effects) | Self::From(_, effects) | Self::After(_, effects) | Self::Repeat { effects, .. } => {
                vec![effects]
            }
            Self::If { then, otherwise, .. } => vec![then, otherwise],
            Self::OneOf(choices) => choices.iter().map(|(_, effects)| effects).collect(),
            _ => Vec::new(),
        }
    }

    /// Itself, and every effect that is written inside it at any depth.
    pub fn with_inner(&self) -> impl Iterator<Item = &Self> + Clone {
        let mut inner: Vec<&Self> = Vec::new();
        for effect in self.inner_lists().into_iter().flatten() {
            inner.extend(effect.with_inner());
        }
        std::iter::once(self).chain(inner)
    }
}

fn full_circle() -> Degrees {
    Degrees(360.0)
}

fn default_summon_limit() -> Count<1, 50> {
    Count(50)
}

fn default_summon_distance() -> Tiles {
    Tiles(6.0)
}

/// The name of a dialogue, or one line as `Line("…")`.
#[derive(Clone, Debug, PartialEq, JsonSchema)]
pub(crate) enum Speech {
    /// One line, with the source as its speaker.
    Line(String),
    #[schemars(untagged)]
    Dialogue(Id<Dialogue>),
}

impl<'de> Deserialize<'de> for Speech {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        enum Tagged {
            Line(String),
        }

        if !deserializer.is_human_readable() {
            return Id::deserialize(deserializer).map(Self::Dialogue);
        }
        let RawText(text) = RawText::deserialize(deserializer)?;
        if !text.starts_with("Line") {
            return text.parse().map(|name| Self::Dialogue(name.value));
        }
        let Tagged::Line(line) = text.parse()?.value;
        Ok(Self::Line(line))
    }
}
