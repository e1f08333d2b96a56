//! Conditions, the selectors that pick out entities, and numbers that depend on the state of the run.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};

use super::{LineDef, MobDef, PropDef, RunCondition, StatusDef, SurfaceDef, TagDef, TileDef, Unlock};
use crate::content::Id;
use crate::content::read_context::RawText;
use crate::content::units::{Fraction, Multiplier, Points, Secs, Tiles};

/// A test of a subject: the source of a trigger or an effect, the mob of a transition, the owner of a modifier, or the
/// entity that a filter is testing.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub(crate) enum Condition {
    /// No other mob of the subject's faction is alive and undisguised in its room.
    Alone,
    /// The subject is neither walking nor rolling.
    Still,
    /// The subject is trying to walk, even if it is rolling.
    Walking,
    /// The subject has this status.
    Has(Id<StatusDef>),
    /// The subject stands on this surface.
    On(Id<SurfaceDef>),
    /// The subject is on or over a tile of this kind.
    OnTile(Id<TileDef>),
    /// The subject has less than this fraction of its maximum health.
    HealthBelow(Fraction),
    /// A mob has been in its state this long, or a prop has existed this long.
    After(Secs),
    /// The target is at most this far from the subject.
    TargetWithin(Tiles),
    /// The target is further than this from the subject.
    TargetBeyond(Tiles),
    /// The counter of this name is at least this high.
    Counter(String, Points),
    /// The measure is at least this high.
    AtLeast(Measure, Points),
    /// The subject passes the filter.
    Is(Filter),
    /// The selector finds at least this many entities.
    Count(Selector, Points),
    /// The condition is true for at least one entity that the selector finds.
    Of(Selector, Box<Condition>),
    /// True with this probability. Not allowed in a modifier or a feat.
    Chance(Fraction),
    /// The run has reached this floor. In a feat, any run has.
    Floor(Points),
    /// The run has at least this many kills. In a feat, all runs are added up.
    Kills(Points),
    /// Like `Kills`, but counts only kills by props, traps, surfaces and pits.
    RoomKills(Points),
    /// At least this many runs have been finished. Only for a feat.
    Runs(Points),
    /// At least this many runs have been won. Only for a feat.
    Wins(Points),
    /// The codex has at least this many weapons, relics and scrolls. Only for a feat.
    ItemsMet(Points),
    /// The codex has at least this many pairs. Only for a feat.
    PairsFound(Points),
    /// This unlock has been earned. Only for a feat.
    Unlocked(Id<Unlock>),
    /// This line has been said. Only for a feat.
    Said(Id<LineDef>),
    /// The condition is true of some run in the history. Only for a feat.
    AnyRun(Box<RunCondition>),
    /// The condition is true of the latest run. Only for a feat.
    LastRun(Box<RunCondition>),
    /// The condition is true of the latest run, and of no earlier one in the history. Only for a feat.
    FirstTime(Box<RunCondition>),
    /// The condition is false.
    Not(Box<Condition>),
    /// All of these conditions are true.
    All(Vec<Condition>),
    /// At least one of these conditions is true.
    Any(Vec<Condition>),
}

impl Condition {
    /// Evaluates `Not`, `All` and `Any` from left to right, and calls `test` for every other condition.
    pub fn holds(&self, test: &mut dyn FnMut(&Self) -> bool) -> bool {
        match self {
            Self::Not(inner) => !inner.holds(test),
            Self::All(inner) => inner.iter().all(|condition| condition.holds(test)),
            Self::Any(inner) => inner.iter().any(|condition| condition.holds(test)),
            simple => test(simple),
        }
    }

    /// Whether `wanted` accepts this condition or any condition nested in it.
    pub fn contains(&self, wanted: &dyn Fn(&Self) -> bool) -> bool {
        wanted(self)
            || match self {
                Self::Not(inner) => inner.contains(wanted),
                Self::All(inner) | Self::Any(inner) => inner.iter().any(|condition| condition.contains(wanted)),
                Self::Of(selector, inner) => inner.contains(wanted) || selector.has_condition(wanted),
                Self::Count(selector, _) | Self::AtLeast(Measure::Count(selector), _) => selector.has_condition(wanted),
                Self::Is(filter) => filter.has_condition(wanted),
                _ => false,
            }
    }

    /// Whether the condition itself tests the profile, and so is never true during a run.
    pub fn is_only_for_feats(&self) -> bool {
        use Condition::*;
        matches!(
            self,
            Runs(_)
                | Wins(_)
                | ItemsMet(_)
                | PairsFound(_)
                | Unlocked(_)
                | Said(_)
                | AnyRun(_)
                | LastRun(_)
                | FirstTime(_)
        )
    }

    /// Whether evaluating the condition draws a random number.
    pub fn is_random(&self) -> bool {
        self.contains(&|condition| {
            matches!(
                condition,
                Self::Chance(_)
                    | Self::Of(Selector::Random(..), _)
                    | Self::Count(Selector::Random(..), _)
                    | Self::AtLeast(Measure::Count(Selector::Random(..)), _)
            )
        })
    }
}

/// Selects entities. A search covers the source's room up to a distance in tiles, and never finds the source.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub(crate) enum Selector {
    /// The entity that has the trigger, relic or weapon, or that fired the shot.
    Bearer,
    /// The entity at which the effect happens.
    Source,
    /// The effect's target.
    Target,
    /// The nearest entity that passes the filter.
    Nearest(Filter, Tiles),
    /// Every entity that passes the filter, nearest first.
    All(Filter, Tiles),
    /// One random entity that passes the filter.
    Random(Filter, Tiles),
}

impl Selector {
    pub fn has_condition(&self, wanted: &dyn Fn(&Condition) -> bool) -> bool {
        let (Self::Nearest(filter, _) | Self::All(filter, _) | Self::Random(filter, _)) = self else { return false };
        filter.has_condition(wanted)
    }
}

impl Filter {
    fn has_condition(&self, wanted: &dyn Fn(&Condition) -> bool) -> bool {
        matches!(self, Self::With(inner, condition) if condition.contains(wanted) || inner.has_condition(wanted))
    }
}

/// The entities that a search may find. A search never finds a dead entity.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub(crate) enum Filter {
    /// A creature that the effect's faction can damage. For the effect of a prop, that is every creature.
    Enemy,
    /// A creature of the effect's own faction.
    Ally,
    /// A player.
    Player,
    /// A mob of this kind.
    Mob(Id<MobDef>),
    /// A prop of this kind.
    Prop(Id<PropDef>),
    /// Any prop that is more than scenery.
    AnyProp,
    /// A prop that can be flung.
    Loose,
    /// A prop with this tag.
    Tag(String),
    /// An entity that passes the filter and meets the condition.
    With(Box<Filter>, Box<Condition>),
}

/// A whole number that is read from the state of the run.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub(crate) enum Measure {
    /// The value of the counter of this name.
    Counter(String),
    /// The number of entities that the selector finds.
    Count(Selector),
    /// The length of the current chain.
    Chain,
    /// The number of the bearer's items that have this tag.
    Tagged(Id<TagDef>),
    /// The bearer's coins.
    Coins,
    /// The number of statuses that the source has.
    Statuses,
    /// The number of props that the bearer carries.
    Load,
    /// How often the run has gone round to the first depth again.
    Laps,
}

/// A number such as `3`, or a multiple of a counter or a count, such as `Per(Counter("chain"), 0.5)`.
#[derive(Clone, Debug, PartialEq, JsonSchema)]
#[schemars(inline)]
pub(crate) enum Scaled<T> {
    /// A counter or a count, multiplied by this number.
    Per(Box<Measure>, Multiplier),
    /// A constant.
    #[schemars(untagged)]
    Fixed(T),
}

impl<T: Default> Default for Scaled<T> {
    fn default() -> Self {
        Self::Fixed(T::default())
    }
}

impl<T: Copy + Into<f32>> Scaled<T> {
    /// The current value. `measure` reads a counter or a count.
    pub fn value(&self, measure: impl FnOnce(&Measure) -> u32) -> f32 {
        match self {
            Self::Fixed(number) => (*number).into(),
            Self::Per(of, each) => measure(of) as f32 * each.0,
        }
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Scaled<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        enum Tagged {
            Per(Box<Measure>, Multiplier),
        }

        if !deserializer.is_human_readable() {
            return T::deserialize(deserializer).map(Self::Fixed);
        }
        let RawText(text) = RawText::deserialize(deserializer)?;
        if !text.starts_with("Per") {
            return text.parse().map(|number| Self::Fixed(number.value));
        }
        let Tagged::Per(measure, each) = text.parse()?.value;
        Ok(Self::Per(measure, each))
    }
}
