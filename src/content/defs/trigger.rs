//! Triggers: effects that answer an event.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use super::{Condition, Effect, Effects, StatusDef};
use crate::content::Id;
use crate::content::scope::{At, Place, RawText};
use crate::content::units::{Fraction, IntervalSecs, Points, Secs, Tiles};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(from = "RawTrigger")]
#[schemars(with = "RawTrigger")]
pub(crate) struct Trigger {
    pub on: On,
    /// Its `when` and its `chance` together.
    pub condition: Option<Condition>,
    pub delay: Secs,
    pub cooldown: Secs,
    pub effects: Effects,
    /// Where its event is written.
    pub place: Place,
}

/// Effects that happen when an event does.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Trigger")]
struct RawTrigger {
    /// The event.
    on: At<On>,
    /// A condition on the source. A list of statuses means that it has one of them.
    #[serde(default)]
    when: Option<TriggerCondition>,
    /// How often it fires, of the times that it could.
    #[serde(default)]
    chance: Option<Fraction>,
    /// The time from the event to the effects.
    #[serde(default)]
    delay: Secs,
    /// Once it has fired, it does not fire for the same bearer for this long.
    #[serde(default)]
    cooldown: Secs,
    /// What happens.
    effects: Effects,
}

/// A condition, or a list of statuses.
#[derive(JsonSchema)]
#[schemars(untagged)]
enum TriggerCondition {
    Statuses(Vec<Id<StatusDef>>),
    Condition(Condition),
}

impl<'de> Deserialize<'de> for TriggerCondition {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let RawText(text) = RawText::deserialize(deserializer)?;
        if text.starts_with('[') {
            text.parse().map(|statuses| Self::Statuses(statuses.value))
        } else {
            text.parse().map(|condition| Self::Condition(condition.value))
        }
    }
}

impl TriggerCondition {
    fn into_condition(self) -> Option<Condition> {
        match self {
            Self::Statuses(statuses) if statuses.is_empty() => None,
            Self::Statuses(statuses) => Some(Condition::Any(statuses.into_iter().map(Condition::Has).collect())),
            Self::Condition(condition) => Some(condition),
        }
    }
}

impl From<RawTrigger> for Trigger {
    fn from(RawTrigger { on, when, chance, delay, cooldown, effects }: RawTrigger) -> Self {
        let condition = when
            .and_then(TriggerCondition::into_condition)
            .into_iter()
            .chain(chance.map(Condition::Chance))
            .reduce(|a, b| Condition::All(vec![a, b]));
        Self { on: on.value, condition, delay, cooldown, effects, place: on.place }
    }
}

/// The effects of those `triggers` whose event is `wanted`, with all that are written inside them.
pub(crate) fn effects_on(triggers: &[Trigger], wanted: fn(&On) -> bool) -> impl Iterator<Item = &Effect> + Clone {
    let lists = triggers.iter().filter(move |trigger| wanted(&trigger.on));
    lists.flat_map(|trigger| &trigger.effects).flat_map(Effect::with_inner)
}

/// What an offer asks for.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
pub(crate) enum Cost {
    /// So many coins, before any discount.
    Coins(Points),
    /// So many keys.
    Keys(Points),
    /// So many points of health, which may not be the player's last.
    Health(Points),
}

/// An event that a trigger answers.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub(crate) enum On {
    /// It is hurt.
    Hit,
    /// It dies, breaks or stops flying.
    End,
    /// A hit is about to hurt it. If the trigger fires, the hit does nothing.
    BeforeHit,
    /// A hit is about to kill or break it. If the trigger fires, it is left with one point of health.
    BeforeDeath,
    /// The doors of its room lock for a fight.
    Fight,
    /// The fight in its room is won.
    RoomClear,
    /// Something else near it has the `Signal` effect.
    Signal,
    /// No boss is left on the floor, those of arenas aside.
    BossesDead,
    /// So often, for a creature in a fight or a shot in flight.
    Every(IntervalSecs),
    /// A creature is given this status.
    Suffer(Id<StatusDef>),
    /// A creature's roll or leap ends.
    Land,
    /// A player starts to roll.
    Roll,
    /// Five ticks of a player's roll have passed.
    Rolling,
    /// A player's weapon fires.
    Fire,
    /// A player's weapon has been reloaded.
    Reload,
    /// A shot of a player's weapon hurts a mob, which is the source. Shots that effects fire do not count.
    Wound,
    /// An enemy dies in a player's room, and is the source.
    Kill,
    /// The same, if the room killed it.
    RoomKill,
    /// A relic is taken.
    Take,
    /// A shot has returned to whoever fired it.
    Catch,
    /// A player comes this near to a prop for the first time.
    Approach(Tiles),
    /// A player uses a prop. The text is the prompt.
    Use(String),
    /// The same, but once only and at a cost. Until it is taken, it stands in place of `Use`.
    Offer(String, Cost),
    /// Someone on foot steps on a prop, or against one that blocks the way.
    Touch,
    /// A prop has stood this long in a room that has been entered.
    After(Secs),
    /// A prop catches fire.
    Burn,
}

/// What can have triggers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BearerKind {
    Shot,
    Prop,
    Mob,
    /// A character, or a weapon in hand.
    Player,
    Relic,
}

impl On {
    /// The bearers that it can happen to.
    pub fn bearers(&self) -> &'static [BearerKind] {
        use BearerKind::{Mob, Player, Prop, Relic, Shot};
        match self {
            Self::End => &[Shot, Prop, Mob, Player, Relic],
            Self::Hit | Self::BeforeHit | Self::BeforeDeath => &[Prop, Mob, Player, Relic],
            Self::Fight | Self::RoomClear | Self::Signal | Self::BossesDead => &[Prop, Mob, Player, Relic],
            Self::Every(_) => &[Shot, Mob, Player, Relic],
            Self::Suffer(_) | Self::Land => &[Mob, Player, Relic],
            Self::Roll | Self::Rolling | Self::Fire | Self::Reload | Self::Wound | Self::Kill | Self::RoomKill => {
                &[Player, Relic]
            }
            Self::Take => &[Relic],
            Self::Catch => &[Shot],
            Self::Approach(_) | Self::Use(_) | Self::Offer(..) | Self::Touch | Self::After(_) | Self::Burn => &[Prop],
        }
    }

    /// One of each kind of event, for messages that list them.
    pub fn examples() -> Vec<Self> {
        use On::*;
        let (status, free) = (Id::new(0), Cost::Coins(Points(0)));
        let of_creatures = [
            Hit,
            End,
            BeforeHit,
            BeforeDeath,
            Fight,
            RoomClear,
            Signal,
            BossesDead,
            Every(IntervalSecs(1.0)),
            Suffer(status),
            Land,
        ];
        let of_players = [Roll, Rolling, Fire, Reload, Wound, Kill, RoomKill, Take, Catch];
        let of_props =
            [Approach(Tiles(0.0)), Use(String::new()), Offer(String::new(), free), Touch, After(Secs(0.0)), Burn];
        of_creatures.into_iter().chain(of_players).chain(of_props).collect()
    }

    /// As it is written, without its arguments.
    pub fn name(&self) -> String {
        format!("{self:?}").chars().take_while(char::is_ascii_alphabetic).collect()
    }
}
