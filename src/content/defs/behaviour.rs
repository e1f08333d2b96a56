//! A mob's behaviour: states with steering, attacks and transitions.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Condition, Effects, Modifier, MusicDef, Sprite};
use crate::content::read_context::{self, Spanned};
use crate::content::units::{Between, Reach, Scale, Secs, Tiles, Turning, Weight, Windup};
use crate::content::{Entries, Id, did_you_mean};

/// A mob's states by name. It starts in the first.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(from = "Spanned<Entries<String, State>>")]
#[schemars(with = "Entries<String, State>")]
pub(crate) struct Behaviour {
    pub states: Vec<State>,
    /// The name of each state.
    pub names: Vec<String>,
}

/// One way for a mob to move and attack. The phases of a boss are states.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct State {
    /// How the mob moves while it is not attacking.
    pub steer: Steering,
    /// Modifiers that the mob has in this state.
    #[serde(default)]
    pub modifiers: Vec<Modifier>,
    /// Disguises the mob as a prop with this sprite.
    #[serde(default)]
    pub disguise: Option<Id<Sprite>>,
    /// Replaces the mob's own sprite.
    #[serde(default)]
    pub sprite: Option<Id<Sprite>>,
    /// Multiplies the size of the mob's sprite and of its hurt box.
    #[serde(default)]
    pub scale: Option<Scale>,
    /// Music that plays while the mob is in this state and its room is locked.
    #[serde(default)]
    pub music: Option<Id<MusicDef>>,
    /// The mob uses these attacks in turn, or at random if any has a `weight`. It skips attacks that are out of range.
    #[serde(default)]
    pub attacks: Vec<Attack>,
    /// The time between attacks, and before the first.
    #[serde(default)]
    pub rest: Between<Secs>,
    /// An attack that the mob makes immediately on entering this state.
    #[serde(default)]
    pub opening: Option<Attack>,
    /// The transitions to other states. The first whose condition is true is taken.
    #[serde(default)]
    pub next: Vec<Transition>,
}

/// How a mob moves while it is not attacking. With no clear line to its target, it finds a path around obstacles.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) enum Steering {
    /// Does not move.
    Stand,
    /// Goes straight for its target.
    Chase,
    /// Chases on a weaving line.
    Swarm,
    /// Circles its target at this distance.
    Flank(Tiles),
    /// Stays between the two distances, stepping sideways.
    KeepAway(Between<Tiles>),
    /// Like `KeepAway`, but hides behind nearby cover between attacks.
    TakeCover(Between<Tiles>),
    /// Circles its summoner at this distance and rate, evenly spaced with other orbiting mobs. It is never targeted.
    Orbit(Tiles, Turning),
}

/// An attack as the simulation uses it. [`RawAttack`] is its form in files.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(from = "RawAttack")]
#[schemars(with = "RawAttack")]
pub(crate) struct Attack {
    pub range: Reach,
    pub weight: Option<Weight>,
    /// Never empty.
    pub steps: Vec<AttackStep>,
    pub recover: Secs,
}

/// A wind-up that telegraphs the area of the effects, then the effects, then a pause.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Attack")]
struct RawAttack {
    /// The mob starts the attack only if its target is within this distance.
    range: Reach,
    /// The attack's relative chance of being chosen. If any attack of a state has a weight, the others default to 1.
    #[serde(default)]
    weight: Option<Weight>,
    /// How long the attack is telegraphed.
    windup: Windup,
    /// The mob aims at where its target will be after this long at its current velocity.
    #[serde(default)]
    lead: Secs,
    /// The effects that run at the end of the wind-up.
    effects: Effects,
    /// Further steps, each with its own aim and wind-up.
    #[serde(default)]
    then: Vec<AttackStep>,
    /// The pause after the last step.
    #[serde(default)]
    recover: Secs,
}

impl From<RawAttack> for Attack {
    fn from(RawAttack { range, weight, windup, lead, effects, then, recover }: RawAttack) -> Self {
        Self { range, weight, steps: [AttackStep { windup, lead, effects }].into_iter().chain(then).collect(), recover }
    }
}

/// One wind-up of an attack, and its effects.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct AttackStep {
    /// How long the step is telegraphed.
    pub windup: Windup,
    /// The mob aims at where its target will be after this long at its current velocity.
    #[serde(default)]
    pub lead: Secs,
    /// The effects that run at the end of the wind-up.
    pub effects: Effects,
}

/// A change from one state to another.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Transition {
    /// A condition on the mob, which is tested between its attacks.
    pub when: Condition,
    /// The name of the state to go to.
    #[schemars(extend("x-names" = "state"))]
    go: Spanned<String>,
    /// The index of the state that `go` names.
    #[serde(skip)]
    pub state: usize,
}

impl From<Spanned<Entries<String, State>>> for Behaviour {
    fn from(Spanned { value: Entries(entries), span }: Spanned<Entries<String, State>>) -> Self {
        if entries.is_empty() {
            read_context::report(&span, "a behaviour needs at least one state");
        }
        let (names, mut states): (Vec<_>, Vec<_>) =
            entries.into_iter().map(|(name, state)| (name.value, state)).unzip();
        for Transition { go, state, .. } in states.iter_mut().flat_map(|state| &mut state.next) {
            *state = names.iter().position(|name| *name == go.value).unwrap_or_else(|| {
                let hint = did_you_mean(go, names.iter().map(String::as_str));
                read_context::report(&go.span, format!("this behaviour has no state called `{}`{hint}", go.value));
                0
            });
        }
        Self { states, names }
    }
}
