//! The `Behaviour` vocabulary: states with steering, attacks and transitions.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Effect, Modifier, Sprite, StatusDef};
use crate::content::scope::{self, At};
use crate::content::units::{Between, Fraction, Reach, Secs, Tiles, Windup};
use crate::content::{Entries, Id, did_you_mean};

/// A mob's states by name. It starts in the first.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(from = "At<Entries<String, State>>")]
#[schemars(with = "Entries<String, State>")]
pub(crate) struct Behaviour {
    pub states: Vec<State>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct State {
    pub steer: Steering,
    /// The mob bears these while it is in this state.
    #[serde(default)]
    pub modifiers: Vec<Modifier>,
    /// It passes for a prop with this sprite.
    #[serde(default)]
    pub disguise: Option<Id<Sprite>>,
    /// Used in turn, passing over those out of range.
    #[serde(default)]
    pub attacks: Vec<Attack>,
    /// Between attacks, and before the first.
    #[serde(default)]
    pub rest: Between<Secs>,
    /// Made at once on coming into this state.
    #[serde(default)]
    pub opening: Option<Attack>,
    #[serde(default)]
    pub next: Vec<Transition>,
}

/// How a mob moves while it is not attacking. With no clear line to its target, it follows the flow field.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) enum Steering {
    Stand,
    Chase,
    /// Chases on a weaving line.
    Swarm,
    /// Circles its target at this distance.
    Flank(Tiles),
    /// Stays between the two distances, stepping sideways.
    KeepAway(Between<Tiles>),
    /// The same, but between attacks it ducks behind cover if there is some near.
    TakeCover(Between<Tiles>),
}

/// A wind-up that shows the shape of its effects, then the effects, then a pause.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Attack {
    pub range: Reach,
    pub windup: Windup,
    /// It aims at where its target would be after walking on for this long.
    #[serde(default)]
    pub lead: Secs,
    pub effects: Vec<Effect>,
    #[serde(default)]
    pub recover: Secs,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Transition {
    pub when: Condition,
    go: At<String>,
    /// The position of `go` among the states.
    #[serde(skip)]
    pub state: usize,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) enum Condition {
    HealthBelow(Fraction),
    /// Time in this state.
    After(Secs),
    TargetWithin(Tiles),
    TargetBeyond(Tiles),
    Has(Id<StatusDef>),
    /// No other mob of its room is alive and undisguised.
    Alone,
}

impl From<At<Entries<String, State>>> for Behaviour {
    fn from(At { value: Entries(entries), place }: At<Entries<String, State>>) -> Self {
        if entries.is_empty() {
            scope::report(&place, "a behaviour needs at least one state");
        }
        let (names, mut states): (Vec<_>, Vec<_>) =
            entries.into_iter().map(|(name, state)| (name.value, state)).unzip();
        for Transition { go, state, .. } in states.iter_mut().flat_map(|state| &mut state.next) {
            *state = names.iter().position(|name| *name == go.value).unwrap_or_else(|| {
                let hint = did_you_mean(go, names.iter().map(String::as_str));
                scope::report(&go.place, format!("this behaviour has no state called `{}`{hint}", go.value));
                0
            });
        }
        Self { states }
    }
}
