//! Challenges: named sets of rules that a run can be played under. The rungs of Repairs are challenges too.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{ContentText, ItemId, LevelDef, Modifier, PickupDef, PropDef, SurfaceDef, TileDef, Trigger, WeaponDef};
use crate::content::units::{Count, Fraction};
use crate::content::{Content, Entries, Id};

/// Changes to the rules of a run.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ChallengeDef {
    /// The display name.
    pub name: ContentText,
    /// A one-line description of what changes.
    pub about: ContentText,
    /// Where players choose it.
    #[schemars(extend("default" = "Challenges"))]
    pub listed: Listed,
    /// Whether a daily run may have it as its twist.
    pub daily: bool,
    /// What every player gains.
    #[schemars(extend("default" = {}))]
    pub players: Abilities,
    /// What every enemy that is not a boss gains.
    #[schemars(extend("default" = {}))]
    pub enemies: Abilities,
    /// What every boss and champion gains.
    #[schemars(extend("default" = {}))]
    pub bosses: Abilities,
    /// The weapon that each player starts with, in place of the character's own.
    pub weapon: Option<Id<WeaponDef>>,
    /// Further items that each player starts with.
    pub items: Vec<ItemId>,
    /// Items that the run never offers.
    pub withholds: Vec<Withheld>,
    /// The limit on each player's maximum health, before assists. Two points make a heart.
    pub max_health: Option<Count<1, 40>>,
    /// This is added to the chance that an ordinary enemy is an elite.
    pub elites: Fraction,
    /// The features that floors lack, and that enemies cannot add. The players' own items still make them.
    pub leaves_out: Vec<RoomFeature>,
    /// Props that floors have in place of others. A prop that does not block the way is never replaced by one that does.
    pub replaces: Entries<Id<PropDef>, Id<PropDef>>,
    /// A surface that covers the bare floor of each room with enemies.
    pub covers: Option<Id<SurfaceDef>>,
    /// A tile that takes the place of half the edge of each plain pit, outside boss rooms.
    pub railings: Option<Id<TileDef>>,
    /// Each floor has only its boss, the room before it and the stairs.
    pub bosses_only: bool,
    /// The last floor also has stairs back to the first depth. Each time round adds this many rungs of Repairs.
    pub loops: Option<Count<0, 100>>,
    /// A level of depth 0 that is played before the first floor.
    pub prologue: Option<Id<LevelDef>>,
}

/// Where players choose a challenge. `--rules` and a seed can name any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
pub(crate) enum Listed {
    /// In the list of challenges.
    #[default]
    Challenges,
    /// As this rung of Repairs. A run has every rung up to the one that is chosen.
    Repairs(Count<1, 100>),
    /// In no menu.
    Nowhere,
}

/// Modifiers and triggers that a creature gains.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Abilities {
    /// Modifiers that it has at all times.
    pub modifiers: Vec<Modifier>,
    /// Its reactions to events.
    pub triggers: Vec<Trigger>,
}

/// Items that a run never offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) enum Withheld {
    /// Every weapon.
    Weapons,
    /// Every relic.
    Relics,
    /// Every scroll.
    Scrolls,
    /// This pickup.
    Pickup(Id<PickupDef>),
}

impl Withheld {
    pub fn includes(self, item: ItemId) -> bool {
        match item {
            ItemId::Weapon(_) => self == Self::Weapons,
            ItemId::Relic(_) => self == Self::Relics,
            ItemId::Scroll(_) => self == Self::Scrolls,
            ItemId::Pickup(pickup) => self == Self::Pickup(pickup),
        }
    }
}

/// A kind of thing that a room can be used by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
pub(crate) enum RoomFeature {
    /// Props that can be kicked or flung.
    LooseProps,
    /// Traps, and props that strike, shoot, spill, release gas, burn, run into things or redirect beams.
    HarmfulProps,
    /// Surfaces that have an element, or that react with one.
    Surfaces,
    /// Pits, and tiles that can hurt, open or close. They become floor.
    Pits,
}

impl ChallengeDef {
    pub fn all_abilities(&self) -> [&Abilities; 3] {
        [&self.players, &self.enemies, &self.bosses]
    }

    pub fn rung(&self) -> Option<u32> {
        if let Listed::Repairs(rung) = self.listed { Some(rung.0) } else { None }
    }

    /// The display name, or else the name of the definition.
    pub fn display_name(content: &Content, id: Id<Self>) -> String {
        if content[id].name.is_empty() { content.label(id) } else { content[id].name.to_string() }
    }

    /// The highest rung of Repairs, or 0 if there is none.
    pub fn top_rung(content: &Content) -> u32 {
        content.all::<Self>().filter_map(|(_, challenge)| challenge.rung()).max().unwrap_or(0)
    }
}
