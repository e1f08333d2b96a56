//! Triggers: effects that run when an event happens.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use super::{Condition, ContentText, Effect, Effects, StatusDef};
use crate::content::Id;
use crate::content::read_context::{FileSpan, RawText, Spanned};
use crate::content::units::{Fraction, IntervalSecs, Points, Secs, Tiles};

/// A trigger as the simulation uses it. [`RawTrigger`] is its form in files.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(from = "RawTrigger")]
#[schemars(with = "RawTrigger")]
pub(crate) struct Trigger {
    pub on: On,
    /// The trigger's `when` and `chance`, combined.
    pub condition: Option<Condition>,
    pub delay: Secs,
    pub cooldown: Secs,
    pub effects: Effects,
    /// Where the trigger's event is written.
    pub span: FileSpan,
}

/// Effects that run when an event happens. The creature, prop, shot or item that has the trigger is its owner.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Trigger")]
struct RawTrigger {
    /// The event that fires the trigger.
    on: Spanned<On>,
    /// A condition on the source. A list of statuses means that the source has one of them.
    #[serde(default)]
    when: Option<TriggerCondition>,
    /// The probability that the trigger fires on each matching event. Without `chance`, it always fires.
    #[serde(default)]
    chance: Option<Fraction>,
    /// The time from the event to the effects.
    #[serde(default)]
    delay: Secs,
    /// After firing, the trigger does not fire again for the same owner for this long.
    #[serde(default)]
    cooldown: Secs,
    /// The effects to run.
    effects: Effects,
}

/// A condition, or a list of statuses.
#[derive(JsonSchema)]
#[schemars(untagged)]
enum TriggerCondition {
    /// The source has one of these statuses.
    Statuses(Vec<Id<StatusDef>>),
    /// The source meets this condition.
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
        Self { on: on.value, condition, delay, cooldown, effects, span: on.span }
    }
}

/// The effects, nested ones included, of the `triggers` whose event `wanted` accepts.
pub(crate) fn effects_on(triggers: &[Trigger], wanted: fn(&On) -> bool) -> impl Iterator<Item = &Effect> + Clone {
    let lists = triggers.iter().filter(move |trigger| wanted(&trigger.on));
    lists.flat_map(|trigger| &trigger.effects).flat_map(Effect::with_inner)
}

/// The price of an `Offer`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
pub(crate) enum Cost {
    /// This many coins, before any discount.
    Coins(Points),
    /// This many keys.
    Keys(Points),
    /// This many points of health. The player must have more than that.
    Health(Points),
}

/// An event that fires a trigger. The owner is the creature, prop or shot that has the trigger.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema, strum::IntoStaticStr)]
pub(crate) enum On {
    /// The owner takes damage.
    Hit,
    /// The owner dies, breaks or stops flying.
    End,
    /// A hit is about to damage the owner. If the trigger fires, the hit does nothing.
    BeforeHit,
    /// A hit is about to kill or break the owner. If the trigger fires, the owner is left with one point of health.
    BeforeDeath,
    /// The doors of the owner's room lock for a fight.
    Fight,
    /// The fight in the owner's room is won.
    RoomClear,
    /// Another entity runs a `Signal` effect that reaches the owner.
    Signal,
    /// No boss is left on the floor, not counting bosses in arenas.
    BossesDead,
    /// Repeats at this interval, for a creature or prop in a fight, or a shot in flight.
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
    /// A player's weapon has been reloaded, or refilled by `Refill`.
    Reload,
    /// A shot from a player's weapon damages a mob, which is the source. Shots that effects fire do not
    /// count. The trigger scales with the shot's damage, where 5 is normal: its chance if it has one, or else the damage
    /// of its `Strike` and `Hurt` effects.
    Wound,
    /// An enemy dies in a player's room, and is the source.
    Kill,
    /// Like `Kill`, but only if a prop, trap, surface or pit killed the enemy.
    RoomKill,
    /// A player picks up the relic.
    Take,
    /// A shot has returned to whoever fired it.
    Catch,
    /// A player comes this near to a prop for the first time.
    Approach(Tiles),
    /// A player uses a prop. The text is the prompt.
    Use(ContentText),
    /// Like `Use`, but only once and at a cost. The offer replaces `Use` until it is accepted.
    Offer(ContentText, Cost),
    /// A walking creature steps on a prop, or bumps into a blocking prop.
    Touch,
    /// A prop has existed this long in a room that has been entered.
    After(Secs),
    /// A prop catches fire.
    Burn,
    /// A player's kick lands. What was kicked is the source, and the aim is the direction of the kick.
    Kick,
    /// A mob or a prop is kicked. The aim is the direction of the kick.
    Kicked,
    /// Four ticks have passed for a mob or prop that is flung, or that moves along a path.
    Sliding,
    /// A flung mob or prop hits a wall or a body, or one on a track hits the end of the track.
    Slam,
    /// A flung mob or prop comes to rest, or one that coasts on a track does.
    Stop,
    /// A prop runs a `Strike` that does damage in a full circle, with a radius of 1.5 or more.
    Blast,
    /// A mob's poise breaks.
    Stagger,
    /// The chain gains a link. The effects happen where the link did.
    Link,
    /// A shot from a player's weapon bounces or is reflected. The effects happen at the shot, along its new heading.
    Bounce,
    /// This event happens to another creature or prop in the owner's room, which is the source.
    Other(Box<On>),
}

/// The kinds of thing that can have triggers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BearerKind {
    Shot,
    Prop,
    Mob,
    /// A character, or an equipped weapon.
    Player,
    Relic,
}

impl On {
    /// The kinds of thing that this event can happen to.
    pub fn bearers(&self) -> &'static [BearerKind] {
        use BearerKind::{Mob, Player, Prop, Relic, Shot};
        match self {
            Self::End => &[Shot, Prop, Mob, Player, Relic],
            Self::Hit | Self::BeforeHit | Self::BeforeDeath => &[Prop, Mob, Player, Relic],
            Self::Fight | Self::RoomClear | Self::Signal | Self::BossesDead => &[Prop, Mob, Player, Relic],
            Self::Every(_) => &[Shot, Prop, Mob, Player, Relic],
            Self::Suffer(_) | Self::Land => &[Mob, Player, Relic],
            Self::Roll | Self::Rolling | Self::Fire | Self::Reload | Self::Wound | Self::Kill | Self::RoomKill => {
                &[Player, Relic]
            }
            Self::Take => &[Relic],
            Self::Kick | Self::Link | Self::Bounce => &[Player, Relic],
            Self::Kicked | Self::Sliding | Self::Slam | Self::Stop => &[Prop, Mob],
            Self::Blast => &[Prop],
            Self::Stagger => &[Mob],
            Self::Other(_) => &[Prop, Mob, Player, Relic],
            Self::Catch => &[Shot],
            Self::Approach(_) | Self::Use(_) | Self::Offer(..) | Self::Touch | Self::After(_) | Self::Burn => &[Prop],
        }
    }

    /// Whether `Other` can be used with this event.
    pub fn is_seen_by_others(&self) -> bool {
        use On::*;
        matches!(
            self,
            End | Suffer(_)
                | Land
                | Roll
                | Fire
                | Reload
                | Touch
                | Burn
                | Kicked
                | Sliding
                | Slam
                | Stop
                | Blast
                | Stagger
        )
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
        let of_props = [
            Approach(Tiles(0.0)),
            Use(ContentText::default()),
            Offer(ContentText::default(), free),
            Touch,
            After(Secs(0.0)),
            Burn,
        ];
        let of_the_room = [Kick, Kicked, Sliding, Slam, Stop, Blast, Stagger, Link, Bounce, Other(Box::new(End))];
        of_creatures.into_iter().chain(of_players).chain(of_props).chain(of_the_room).collect()
    }

    /// The variant's name, without its arguments.
    pub fn name(&self) -> &'static str {
        self.into()
    }
}
