//! Effects: the things that triggers, attacks and items make happen.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use super::{
    BeamDef, Condition, ContentText, Dialogue, Effects, ElementDef, GasDef, LootTable, MobDef, Pattern, PropDef,
    Scaled, Selector, ShotDef, SoundDef, StatusDef, SurfaceDef,
};
use crate::content::Id;
use crate::content::read_context::RawText;
use crate::content::units::{Between, Count, Degrees, Impulse, Points, Secs, Speed, Spill, Tiles, Weight};

/// An action in the game. An effect happens at its source, and may have a target.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) enum Effect {
    /// Fills the magazine of the target's current weapon. Unless it was full, that counts as a reload.
    Refill,
    /// Gives the target health. Two points make a heart.
    Heal(Scaled<Points>),
    /// Damages the target, ignoring shields.
    Hurt(Scaled<Points>),
    /// Raises the target's maximum health, and heals it by the same amount.
    MaxHealth(Count<1, 20>),
    /// Gives the target armour. Each point absorbs one hit.
    Armour(Count<1, 20>),
    /// Gives the target coins.
    Coins(Scaled<Points>),
    /// Gives the target keys.
    Keys(Scaled<Points>),
    /// Gives the target a status.
    Give(Id<StatusDef>),
    /// Ends a status of the target.
    Cure(Id<StatusDef>),
    /// Recharges the target's scroll by this many cleared rooms.
    Charge(Count<1, 20>),
    /// Sells the target's spare weapon for half of its price.
    Sell,
    /// Restocks the shop that the source is in with new weapons, relics and scrolls.
    Reroll,
    /// Gives this element to the shots of the weapon in the target's hand, in place of that of any earlier `Dip`.
    Dip(Id<ElementDef>),
    /// Takes two of the target's relics that share a tag, and gives it that tag's capstone.
    Fuse,
    /// Takes the relic that fits the target's build least, and offers two draws from this table that have other tags.
    Pawn(Id<LootTable>),
    /// Takes the relic that has this effect away from its bearer.
    Discard,
    /// Fires a pattern of shots from the source.
    Shoot(Pattern),
    /// Fires the pattern of the weapon in the target's hand, with this shot in place of the weapon's own.
    Imitate(Id<ShotDef>),
    /// Starts a beam that lasts. It moves with the source, and turns with a source that has a facing.
    Beam(Id<BeamDef>),
    /// Hits everything of another faction in a circular sector around the source. Walls block it.
    Strike {
        /// The radius of the sector.
        radius: Tiles,
        /// The angle of the sector.
        #[serde(default = "full_circle")]
        arc: Degrees,
        /// The damage to each entity that is hit.
        #[serde(default)]
        #[schemars(extend("default" = 0))]
        damage: Scaled<Points>,
        /// The knockback, away from the source.
        #[serde(default)]
        push: Impulse,
        /// An element that is applied to the entities that are hit, and to the tiles in the sector.
        #[serde(default)]
        element: Option<Id<ElementDef>>,
    },
    /// Destroys other factions' shots in a circular sector around the source.
    Deflect {
        /// The radius of the sector.
        radius: Tiles,
        /// The angle of the sector.
        #[serde(default = "full_circle")]
        arc: Degrees,
        /// A shot that is fired back for each destroyed shot.
        #[serde(default)]
        into: Option<Id<ShotDef>>,
    },
    /// Throws up to five breakable props from a circular sector at the aim point. Each breaks where it lands.
    Hurl {
        /// The radius of the sector.
        radius: Tiles,
        /// The angle of the sector.
        #[serde(default = "full_circle")]
        arc: Degrees,
        /// The shot that each prop flies as. It can damage any faction.
        shot: Id<ShotDef>,
    },
    /// The target, a player, picks up the nearest loose prop and carries it.
    Lift {
        /// How near the prop must be.
        radius: Tiles,
        /// How many props the player can carry.
        #[serde(default)]
        most: Count<1, 5>,
    },
    /// The target throws the prop that it last lifted at the aim point, as this shot. The prop breaks where it lands.
    Throw(Id<ShotDef>),
    /// Covers the connected floor within this radius of the source with a surface.
    Spill(Id<SurfaceDef>, Spill),
    /// Releases a gas, which spreads to this radius from the source.
    Release(Id<GasDef>, Spill),
    /// The source kicks the nearest loose prop within two tiles at the aim point.
    Kick,
    /// Flings the source along the aim at this speed, if it is a loose prop or an enemy. A heavy one goes slower. What
    /// stands on a track goes along the track.
    Fling(Speed),
    /// Puts props on free floor near the source, clear of every creature, and never where one would cut the room in two.
    Place {
        /// The kind of prop.
        prop: Id<PropDef>,
        /// How many props are placed.
        #[serde(default)]
        count: Count<1, 20>,
        /// The distance from the source within which the props are placed, if there is space.
        near: Tiles,
    },
    /// Fires the `Signal` triggers of every other entity within this distance.
    Signal(Tiles),
    /// Starts the changes that wait for a `Switch` of this name, in the tiles of the room within this distance.
    Switch(String, Tiles),
    /// The source faces along the aim, if it is a prop with a facing.
    Face,
    /// The source turns clockwise by this angle, if it is a prop with a facing.
    Turn(Degrees),
    /// The source lunges forwards, and hits whatever it touches.
    Dash {
        /// The length of the dash.
        distance: Tiles,
        /// The average speed of the dash.
        #[schemars(extend("examples" = [10]))]
        speed: Speed,
        /// The damage to each entity that is touched.
        damage: Points,
    },
    /// The source jumps to the aim point in this time. Nothing collides with it in the air.
    Leap(Secs),
    /// The source teleports to about this distance from the target.
    Blink(Tiles),
    /// The source teleports to the tile of this surface, in sight and within this distance, that is nearest to its aim.
    Dive(Id<SurfaceDef>, Tiles),
    /// Spawns mobs in the room. They drop no loot. If the source is alive, they die when it does.
    Summon {
        /// The kind of mob.
        mob: Id<MobDef>,
        /// How many mobs are spawned.
        count: Count<1, 20>,
        /// The limit on the source's living summoned mobs.
        #[serde(default = "default_summon_limit")]
        most: Count<1, 50>,
        /// The distance from the source within which the mobs spawn, if there is space.
        #[serde(default = "default_summon_distance")]
        near: Tiles,
    },
    /// Revives the nearest corpses that have not burnt. A dead source revives only itself, once.
    Raise {
        /// The maximum distance to a corpse.
        radius: Tiles,
        /// The maximum number of corpses to revive.
        count: Count<1, 20>,
    },
    /// The source dies, and nobody is credited with the kill. A prop with no `health` is removed.
    Perish,
    /// Drops this many draws from a loot table.
    Drop(Id<LootTable>, Between<Count<0, 50>>),
    /// Places this many draws from a loot table in the middle of the room. Taking one removes the rest.
    Choice(Id<LootTable>, Count<2, 5>),
    /// Replaces the source with a prop, unless it has been replaced already. A shot leaves one where it ends.
    Become(Id<PropDef>),
    /// Shows the target a named dialogue, or a `Line("…")` that the source speaks.
    Say(Speech),
    /// Takes the players to the goal room, unless they are in a fight.
    Portal,
    /// Takes the players to the level that the stairs on the source's tile lead to, or else to the next floor.
    Descend,
    /// Plays a sound.
    Sound(Id<SoundDef>),

    /// Adds to the counter of this name.
    Add(String, Scaled<Points>),
    /// Subtracts from the counter of this name, down to zero.
    Subtract(String, Scaled<Points>),
    /// Sets the counter of this name.
    Set(String, Scaled<Points>),

    /// Runs the effects once for each entity that the selector finds, targeting and aiming at that entity.
    To(Selector, Effects),
    /// Runs the effects once for each entity that the selector finds, with that entity as the source.
    From(Selector, Effects),
    /// Runs the effects as if a prop of this kind caused them, so that they hurt everyone and wear down poise.
    As(Id<PropDef>, Effects),
    /// Runs one of two lists of effects, depending on a condition.
    If {
        /// A condition on the source.
        when: Condition,
        /// The effects to run if the condition is true.
        then: Effects,
        /// The effects to run if the condition is false.
        #[serde(default, rename = "else")]
        otherwise: Effects,
    },
    /// Runs one of the lists, chosen at random by weight.
    OneOf(Vec<(Weight, Effects)>),
    /// Runs the effects several times, each time at the source's current position.
    Repeat {
        /// The number of repetitions, up to 100.
        times: Scaled<Count<1, 100>>,
        /// The time between repetitions. The first is immediate.
        #[serde(default)]
        every: Secs,
        /// The effects to repeat.
        effects: Effects,
    },
    /// Runs the effects after this delay, at the source's position at that time.
    After(Secs, Effects),
}

impl Effect {
    /// Whether the effect gives items, coins or keys.
    pub fn is_loot(&self) -> bool {
        matches!(self, Self::Drop(..) | Self::Choice(..) | Self::Coins(_) | Self::Keys(_))
    }

    /// The lists of effects that are nested directly in this effect.
    pub fn inner_lists(&self) -> Vec<&Effects> {
        match self {
            Self::To(_, effects)
            | Self::From(_, effects)
            | Self::As(_, effects)
            | Self::After(_, effects)
            | Self::Repeat { effects, .. } => {
                vec![effects]
            }
            Self::If { then, otherwise, .. } => vec![then, otherwise],
            Self::OneOf(choices) => choices.iter().map(|(_, effects)| effects).collect(),
            _ => Vec::new(),
        }
    }

    /// This effect, and every effect that is nested in it at any depth.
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
    Line(ContentText),
    /// The name of a dialogue.
    #[schemars(untagged)]
    Dialogue(Id<Dialogue>),
}

impl<'de> Deserialize<'de> for Speech {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        enum Tagged {
            Line(ContentText),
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
