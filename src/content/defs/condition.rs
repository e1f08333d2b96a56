//! Conditions, the selectors that pick out entities, and numbers that depend on the state of the run.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};

use super::{MobDef, PropDef, StatusDef, SurfaceDef};
use crate::content::Id;
use crate::content::scope::RawText;
use crate::content::units::{Fraction, Multiplier, Points, Secs, Tiles};

/// A test of its subject. That is the source of a trigger or an effect, the mob of a transition, the bearer of a
/// modifier, or the entity that a filter is looking at.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub(crate) enum Condition {
    /// No other mob of its side is alive and undisguised in its room.
    Alone,
    /// It is neither walking nor rolling.
    Still,
    /// It has this status.
    Has(Id<StatusDef>),
    /// It stands on this surface.
    On(Id<SurfaceDef>),
    /// It has less than this part of its full health.
    HealthBelow(Fraction),
    /// A mob has been in its state this long, or a prop has stood this long.
    After(Secs),
    /// The target is at most this far from it.
    TargetWithin(Tiles),
    /// The target is further than this from it.
    TargetBeyond(Tiles),
    /// The counter of this name is at least this high.
    Counter(String, Points),
    /// The selector finds at least so many.
    Count(Selector, Points),
    /// The condition holds for at least one of those that the selector finds.
    Of(Selector, Box<Condition>),
    /// Holds at random, this often. Not for a modifier or a feat.
    Chance(Fraction),
    /// The run has reached this floor. In a feat, any run has.
    Floor(Points),
    /// The run has so many kills. In a feat, all runs together have.
    Kills(Points),
    /// The same, for kills by the room.
    RoomKills(Points),
    /// So many runs have been played to their end. Only for a feat.
    Runs(Points),
    /// So many runs have been won. Only for a feat.
    Wins(Points),
    /// The condition does not hold.
    Not(Box<Condition>),
    /// Every one of these holds.
    All(Vec<Condition>),
    /// At least one of these holds.
    Any(Vec<Condition>),
}

impl Condition {
    /// Works out `Not`, `All` and `Any`, from left to right, and asks `test` about every other condition.
    pub fn holds(&self, test: &mut dyn FnMut(&Self) -> bool) -> bool {
        match self {
            Self::Not(inner) => !inner.holds(test),
            Self::All(inner) => inner.iter().all(|condition| condition.holds(test)),
            Self::Any(inner) => inner.iter().any(|condition| condition.holds(test)),
            simple => test(simple),
        }
    }

    /// Whether it, or any condition inside it, is `wanted`.
    pub fn contains(&self, wanted: &dyn Fn(&Self) -> bool) -> bool {
        wanted(self)
            || match self {
                Self::Not(inner) => inner.contains(wanted),
                Self::All(inner) | Self::Any(inner) => inner.iter().any(|condition| condition.contains(wanted)),
                Self::Of(selector, inner) => inner.contains(wanted) || selector.has_condition(wanted),
                Self::Count(selector, _) => selector.has_condition(wanted),
                _ => false,
            }
    }

    /// Whether testing it draws a random number.
    pub fn is_random(&self) -> bool {
        self.contains(&|condition| {
            matches!(
                condition,
                Self::Chance(_) | Self::Of(Selector::Random(..), _) | Self::Count(Selector::Random(..), _)
            )
        })
    }
}

/// Picks out entities. A search looks in the source's room, up to a distance in tiles, and never finds the source.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub(crate) enum Selector {
    /// Whoever has the trigger, relic or weapon, or fired the shot.
    Bearer,
    /// The entity at which the effect happens.
    Source,
    /// The entity that the effect is for.
    Target,
    /// The nearest one that passes the filter.
    Nearest(Filter, Tiles),
    /// Every one that passes the filter, the nearest first.
    All(Filter, Tiles),
    /// Any one that passes the filter.
    Random(Filter, Tiles),
}

impl Selector {
    pub fn has_condition(&self, wanted: &dyn Fn(&Condition) -> bool) -> bool {
        let (Self::Nearest(filter, _) | Self::All(filter, _) | Self::Random(filter, _)) = self else { return false };
        let mut filter = filter;
        while let Filter::With(inner, condition) = filter {
            if condition.contains(wanted) {
                return true;
            }
            filter = inner;
        }
        false
    }
}

/// The entities that a search may find. None of them is dead.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub(crate) enum Filter {
    /// A creature that the effect's side can hurt. To the room, every creature is one.
    Enemy,
    /// A creature of the effect's own side.
    Ally,
    /// A player.
    Player,
    /// A mob of this kind.
    Mob(Id<MobDef>),
    /// A prop of this kind.
    Prop(Id<PropDef>),
    /// A prop with this tag.
    Tag(String),
    /// One that passes the filter, and for which the condition holds.
    With(Box<Filter>, Box<Condition>),
}

/// A whole number that is read from the run.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub(crate) enum Measure {
    /// The value of the counter of this name.
    Counter(String),
    /// How many the selector finds.
    Count(Selector),
}

/// A number such as `3`, or so much for each of something, as in `Per(Counter("chain"), 0.5)`.
#[derive(Clone, Debug, PartialEq, JsonSchema)]
#[schemars(inline)]
pub(crate) enum Scaled<T> {
    /// So much for each of a counter or a count.
    Per(Box<Measure>, Multiplier),
    #[schemars(untagged)]
    Fixed(T),
}

impl<T: Default> Default for Scaled<T> {
    fn default() -> Self {
        Self::Fixed(T::default())
    }
}

impl<T: Copy + Into<f32>> Scaled<T> {
    /// Its value, given that of its measure.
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
