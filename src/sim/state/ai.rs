//! Each mob's progress through its behaviour.

use super::prelude::*;
use crate::content::defs::{Attack, AttackStep, MobDef, Sprite, Stat, State};
use crate::content::units::Weight;
use rand::RngExt;
use rand::seq::IndexedRandom;

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Ai {
    pub phase: AiPhase,
    /// The index of the current state in the behaviour's states.
    pub state: usize,
    /// Time spent in the current state.
    #[serde(rename = "in_state")]
    pub state_time: Ticks,
    /// Time until the mob may attack.
    #[serde(rename = "rest")]
    pub attack_cooldown: Ticks,
    /// The index of the next attack, when attacks are used in order.
    #[serde(rename = "turn")]
    pub next_attack: usize,
    pub clockwise: bool,
    #[serde(default)]
    pub stuns: RecentStuns,
}

/// Makes each stun of a mob shorter than the last, so that no weapon can hold a mob still for a whole fight.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct RecentStuns {
    /// How many stuns have ended since the mob last had a long enough rest from them.
    count: u8,
    /// How long the mob has had a stunning status without a break.
    stunned_for: Ticks,
    free_for: Ticks,
}

impl RecentStuns {
    /// The fraction of a stun's duration that the next stun has.
    const SHORTENING: f32 = 0.6;
    const MAX_COUNT: u8 = 4;
    /// After this long without a stunning status, a stun has its full duration again.
    const RECOVERY_TIME: Ticks = Ticks::from_secs(4.0);

    pub fn advance(&mut self, has_stunning_status: bool) {
        if has_stunning_status {
            self.stunned_for.0 += 1;
            self.free_for = Ticks::ZERO;
        } else if !std::mem::take(&mut self.stunned_for).is_zero() {
            self.count = self.count.saturating_add(1).min(Self::MAX_COUNT);
        } else if self.count > 0 {
            self.free_for.0 += 1;
            if self.free_for >= Self::RECOVERY_TIME {
                *self = default();
            }
        }
    }

    /// Whether a status whose full duration is `duration` still stuns the mob.
    pub fn still_stuns(self, duration: Ticks) -> bool {
        self.stunned_for.secs() <= (0..self.count).fold(duration.secs(), |secs, _| secs * Self::SHORTENING)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum AiPhase {
    /// The mob's room has not been entered yet.
    #[default]
    Asleep,
    Waking(Ticks),
    Roaming,
    /// `attack` is an index into the state's attacks, or `None` for the state's opening attack.
    WindingUp {
        attack: Option<usize>,
        #[serde(default)]
        step: usize,
        left: Ticks,
    },
    Recovering(Ticks),
}

impl AiPhase {
    /// The wind-up of one `step` of `def`, or the recovery if there is no such step.
    pub fn of_step(attack: Option<usize>, def: &Attack, step: usize) -> Self {
        match def.steps.get(step) {
            Some(next) => Self::WindingUp { attack, step, left: Ticks::from_secs(next.windup.0) },
            None => Self::Recovering(def.recover.ticks()),
        }
    }

    /// The index of the attack step that is being wound up.
    pub fn step(self) -> Option<usize> {
        if let Self::WindingUp { step, .. } = self { Some(step) } else { None }
    }
}

impl Ai {
    pub fn state<'a>(&self, mob: &'a MobDef) -> &'a State {
        mob.behaviour.states.get(self.state).unwrap_or(&mob.behaviour.states[0])
    }

    /// The sprite of the prop that the mob is disguised as.
    pub fn disguise(&self, mob: &MobDef) -> Option<Id<Sprite>> {
        self.state(mob).disguise
    }

    /// Whether players can see the mob: it is neither unseen nor disguised.
    pub fn is_visible(&self, mob: &MobDef, modifiers: &Modifiers) -> bool {
        !modifiers.is_unseen && self.disguise(mob).is_none()
    }

    pub fn is_attacking(&self) -> bool {
        matches!(self.phase, AiPhase::WindingUp { .. } | AiPhase::Recovering(_))
    }

    /// The attack that the mob is winding up.
    pub fn attack<'a>(&self, mob: &'a MobDef) -> Option<&'a Attack> {
        let AiPhase::WindingUp { attack, .. } = self.phase else { return None };
        let state = self.state(mob);
        attack.map_or(state.opening.as_ref(), |index| state.attacks.get(index))
    }

    /// The attack step that the mob is winding up, and the time until that step lands.
    pub fn winding_up<'a>(&self, mob: &'a MobDef) -> Option<(&'a AttackStep, Ticks)> {
        let AiPhase::WindingUp { step, left, .. } = self.phase else { return None };
        Some((self.attack(mob)?.steps.get(step)?, left))
    }

    pub fn enter(&mut self, mob: &MobDef, state: usize, modifiers: &Modifiers, rng: &mut SimRng) {
        (self.state, self.state_time) = (state, Ticks::ZERO);
        let state = self.state(mob);
        self.attack_cooldown = roll_rest(state, modifiers, rng);
        self.next_attack = rng.random_range(0..state.attacks.len().max(1));
        self.clockwise = rng.random();
        self.phase = state.opening.as_ref().map_or(AiPhase::Roaming, |opening| AiPhase::of_step(None, opening, 0));
    }

    /// Chooses among the attacks that reach `distance`: at random if any attack has a weight, or else the next in
    /// order.
    pub fn choose_attack(&mut self, state: &State, distance: f32, rng: &mut SimRng) -> Option<AiPhase> {
        let attacks = &state.attacks;
        let in_order = (0..attacks.len()).map(|step| (self.next_attack + step) % attacks.len());
        let mut in_range = in_order.filter(|&index| distance <= attacks[index].range.0);
        let index = if attacks.iter().any(|attack| attack.weight.is_some()) {
            let weight = |&index: &usize| attacks[index].weight.unwrap_or(Weight(1)).0;
            *in_range.collect::<Vec<_>>().choose_weighted(&mut rng.0, weight).ok()?
        } else {
            in_range.next()?
        };
        self.next_attack = index + 1;
        Some(AiPhase::of_step(Some(index), &attacks[index], 0))
    }
}

/// How long a mob takes to wake up. The time is doubled for a summoned mob and tripled for a boss.
pub(crate) fn waking_time(content: &Content, mob: &MobDef, is_summoned: bool) -> Ticks {
    Ticks(content.rules().wake_time.ticks().0 * if mob.is_boss() { 3 } else { 1 + u32::from(is_summoned) })
}

/// Rolls the pause between two attacks.
pub(crate) fn roll_rest(state: &State, modifiers: &Modifiers, rng: &mut SimRng) -> Ticks {
    Ticks::from_secs(state.rest.roll(&mut rng.0).secs() / modifiers.factor(Stat::Rate).max(0.1))
}
