//! Creatures: the characters that players play, and mobs.

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Behaviour, ContentText, EnemyCollection, Joins, Modifier, Movement, MusicDef, RigDef, ScrollDef, SoundDef, Sprite,
    Trigger, WeaponDef, Withheld,
};
use crate::content::Id;
use crate::content::units::{BodyWidth, Colour, Count, Mass, MaxHealth, Secs, Shift, Speed, Tiles, Turning, Width};

/// The maximum half-width of a body's collider against walls. It is under half a tile, so every body fits every gap.
pub(crate) const MAX_WALL_HALF: f32 = 0.475;

/// The physical properties of a creature.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct BodyDef {
    /// The walking speed.
    pub speed: Speed,
    /// The side of the square that collides with walls and other bodies. A wide body still fits through one-tile gaps.
    pub width: BodyWidth,
    /// The side of the hurt box, which shots and strikes must touch.
    pub hurt_width: Width,
    /// A heavier body is pushed less far.
    pub mass: Mass,
    /// How the body interacts with pits.
    #[serde(default)]
    pub footing: Footing,
}

impl BodyDef {
    /// The velocity that `wind` adds to the body, in tiles a second.
    pub fn drift(&self, wind: Vec2) -> Vec2 {
        wind / self.mass.0.max(1.0)
    }

    /// Half the width of the body's collider against walls.
    pub fn wall_half(&self) -> f32 {
        (self.width.0 / 2.0).min(MAX_WALL_HALF)
    }
}

/// How a body interacts with pits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) enum Footing {
    /// Falls into a pit that it is pushed over.
    #[default]
    Walks,
    /// Cannot be pushed into a pit.
    Sure,
    /// Crosses pits and low props, unless it is stunned.
    Flies,
    /// Crosses pits that hold a liquid, and is not carried by their currents.
    Swims,
}

/// A side in a fight. Members of a faction do not damage each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) enum Faction {
    /// The players and their allies.
    Players,
    /// The mobs that the players fight.
    #[default]
    Enemies,
    /// Props, surfaces and pits, which damage everything.
    #[serde(skip)]
    Room,
}

impl Faction {
    pub fn hurts(self, other: Self) -> bool {
        self != other || self == Self::Room
    }
}

/// A playable character.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct CharacterDef {
    /// The display name.
    pub name: ContentText,
    /// A one-line description of how the character plays.
    pub about: ContentText,
    /// The character's picture.
    pub sprite: Id<Sprite>,
    /// The rig that moves the parts of the picture.
    #[serde(default)]
    pub rig: Option<Id<RigDef>>,
    /// The colour of the character's light and map marker.
    pub colour: Colour,
    /// The maximum health. Two points make a heart.
    pub health: Count<1, 40>,
    /// The character's speed, size and mass.
    pub build: BodyDef,
    /// The character's dodge roll.
    pub roll: Roll,
    /// The starting weapon.
    pub weapon: Id<WeaponDef>,
    /// The starting scroll.
    #[serde(default)]
    pub scroll: Option<Id<ScrollDef>>,
    /// The starting armour.
    #[serde(default)]
    pub armour: Count<0, 20>,
    /// Items that a run never offers, if every player's character withholds them.
    #[serde(default)]
    pub withholds: Vec<Withheld>,
    /// Modifiers that the character has for the whole run.
    #[serde(default)]
    pub modifiers: Vec<Modifier>,
    /// The character's reactions to events.
    #[serde(default)]
    pub triggers: Vec<Trigger>,
}

/// A dodge roll.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Roll {
    /// The length of the roll.
    pub distance: Tiles,
    /// The duration of the roll.
    pub time: Secs,
    /// How long the player is invulnerable, from the start of the roll.
    pub safe: Secs,
    /// The cooldown from the end of one roll to the start of the next.
    pub rest: Secs,
}

/// An enemy, a boss or an ally.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct MobDef {
    /// The display name.
    pub name: ContentText,
    /// A subtitle that is shown under the name. A mob with a title is a boss.
    #[serde(default)]
    pub title: Option<ContentText>,
    /// The mob's description in the codex.
    #[serde(default)]
    pub about: ContentText,
    /// The mob's picture.
    pub sprite: Id<Sprite>,
    /// The rig that moves the parts of the picture.
    #[serde(default)]
    pub rig: Option<Id<RigDef>>,
    /// The picture of a held weapon, which points where the mob aims.
    #[serde(default)]
    pub holds: Option<Id<Sprite>>,
    /// The colour of the mob's hit and death particles.
    pub colour: Colour,
    /// The sound of the mob's death.
    pub death_sound: Id<SoundDef>,
    /// The music of a fight with the mob, unless its state has its own.
    #[serde(default)]
    pub music: Option<Id<MusicDef>>,
    /// The maximum health.
    pub health: MaxHealth,
    /// The damage from the room that staggers the mob. A boss has a tenth of its health by default, and other mobs none.
    #[serde(default)]
    poise: Option<MaxHealth>,
    /// The mob's speed, size and mass.
    pub build: BodyDef,
    /// A mob of the `Players` faction is an ally, and locks no doors. It follows the players unless its first state
    /// steers with `Stand`.
    #[serde(default)]
    pub faction: Faction,
    /// How fast the mob turns to face its target. Without `turning`, it turns instantly.
    #[serde(default)]
    pub turning: Option<Turning>,
    /// A path that the mob follows in place of walking, even while it attacks. The stat `Speed` changes its pace.
    #[serde(default)]
    pub moves: Option<Movement>,
    /// How the mob moves and attacks.
    pub behaviour: Behaviour,
    /// Other mobs that spawn, move and die with this one.
    #[serde(default)]
    pub parts: Vec<MobPart>,
    /// Modifiers that the mob has in every state.
    #[serde(default)]
    pub modifiers: Vec<Modifier>,
    /// The mob's reactions to events.
    #[serde(default)]
    pub triggers: Vec<Trigger>,
    /// The enemy collections that the mob is added to, each with its weight there.
    #[serde(default)]
    pub joins: Joins<EnemyCollection>,
}

impl MobDef {
    pub fn max_poise(&self) -> Option<f32> {
        self.poise.map(|poise| poise.0 as f32).or(self.is_boss().then_some(self.health.0 as f32 / 10.0))
    }

    pub fn is_boss(&self) -> bool {
        self.title.is_some()
    }
}

/// Part of a larger mob. A part attacks by its own behaviour, but does not walk, and its own `parts` are ignored.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct MobPart {
    /// The kind of mob that the part is.
    pub mob: Id<MobDef>,
    /// How many such parts there are.
    #[serde(default)]
    pub count: Count<1, 30>,
    /// How each part is positioned.
    pub link: PartLink,
    /// Whether a hit on the part damages the main mob. If not, the part can be killed separately.
    #[serde(default = "super::yes")]
    pub shares_health: bool,
}

/// How a part is attached to its mob.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) enum PartLink {
    /// The part follows this far behind the previous trailing part, or behind the main mob.
    Trail(Tiles),
    /// The part stays this far ahead of the main mob, and this far to its right.
    Fixed(Shift, Shift),
}
