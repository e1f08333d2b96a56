//! Conditions on one finished run, from which feats and the residents' lines are made.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    ChallengeDef, CharacterDef, GasDef, ItemId, LevelDef, MobDef, PairDef, PropDef, StatusDef, TagDef, TileDef,
};
use crate::content::units::Points;
use crate::content::{Content, Id};

/// A test of a finished run.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub(crate) enum RunCondition {
    /// The run was won.
    Won,
    /// The run was lost.
    Died,
    /// It was a daily run.
    Daily,
    /// One of these killed the last player.
    KilledBy(Vec<DamageSource>),
    /// The run reached this level.
    Reached(Id<LevelDef>),
    /// The run ended on this level.
    EndedOn(Id<LevelDef>),
    /// A player played this character.
    As(Id<CharacterDef>),
    /// The run had this challenge.
    Under(Id<ChallengeDef>),
    /// This boss or champion was killed.
    Beat(Id<MobDef>),
    /// A player held this item at the end.
    Held(ItemId),
    /// A player completed this pair.
    Paired(Id<PairDef>),
    /// The figure was at least this high.
    AtLeast(RunFigure, Points),
    /// The figure was at most this high.
    AtMost(RunFigure, Points),
    /// The condition is false.
    Not(Box<RunCondition>),
    /// All of these conditions are true.
    All(Vec<RunCondition>),
    /// At least one of these conditions is true.
    Any(Vec<RunCondition>),
}

/// A whole number about a finished run.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub(crate) enum RunFigure {
    /// The floor that it reached, from 1.
    Floor,
    /// Its length in seconds.
    Seconds,
    /// Enemies killed.
    Kills,
    /// Enemies killed by the room.
    RoomKills,
    /// Enemies that the room killed with any of these.
    KillsBy(Vec<DamageSource>),
    /// Points of health that the players lost.
    Damage,
    /// Points of health that the players lost to any of these.
    DamageFrom(Vec<DamageSource>),
    /// Kicks that landed.
    Kicks,
    /// The length of the best chain.
    Chain,
    /// How often the poise of a boss or a champion was broken.
    PoiseBreaks,
    /// Pairs completed.
    Pairs,
    /// Relics held at the end.
    Relics,
    /// Items with this tag that were held at the end.
    Tagged(Id<TagDef>),
    /// Coins held at the end.
    Coins,
    /// Coins spent.
    CoinsSpent,
    /// The rung of Repairs that was chosen.
    Repairs,
    /// How many challenges it had from the list of challenges.
    Challenges,
    /// How many played.
    Players,
}

/// Something that does damage.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
pub(crate) enum DamageSource {
    /// A mob, or its shots.
    Mob(Id<MobDef>),
    /// A prop.
    Prop(Id<PropDef>),
    /// A status, such as burning.
    Status(Id<StatusDef>),
    /// A gas.
    Gas(Id<GasDef>),
    /// A tile that changes, or a pit that is more than a plain one.
    Tile(Id<TileDef>),
    /// A fall into a pit.
    Pit,
    /// A flung enemy, or a lobbed shot that was kicked back.
    Slam,
}

impl DamageSource {
    /// The id of the definition, as used in content files and reports.
    pub fn id(self, content: &Content) -> &str {
        match self {
            Self::Mob(mob) => content.name(mob),
            Self::Prop(prop) => content.name(prop),
            Self::Status(status) => content.name(status),
            Self::Gas(gas) => content.name(gas),
            Self::Tile(tile) => content.name(tile),
            Self::Pit => "pit",
            Self::Slam => "slam",
        }
    }
}
