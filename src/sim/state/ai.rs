//! Where each mob is in its behaviour.

use super::prelude::*;
use crate::content::defs::{Attack, MobDef, Sprite, Stat, State};
use rand::RngExt;

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Ai {
    pub phase: AiPhase,
    /// Its position among the behaviour's states.
    pub state: usize,
    pub in_state: Ticks,
    /// Until it may attack.
    pub rest: Ticks,
    /// The position of the attack whose turn it is.
    pub turn: usize,
    pub clockwise: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum AiPhase {
    /// Until its room is entered.
    #[default]
    Asleep,
    Waking(Ticks),
    Roaming,
    /// `attack` is a position in the state's list, or `None` for its opening.
    WindingUp {
        attack: Option<usize>,
        left: Ticks,
    },
    Recovering(Ticks),
}

impl Ai {
    pub fn state<'a>(&self, mob: &'a MobDef) -> &'a State {
        mob.behaviour.states.get(self.state).unwrap_or(&mob.behaviour.states[0])
    }

    /// The sprite of the prop that it passes for.
    pub fn disguise(&self, mob: &MobDef) -> Option<Id<Sprite>> {
        self.state(mob).disguise
    }

    /// Whether a player can tell that a mob is there.
    pub fn is_in_plain_sight(&self, mob: &MobDef, modifiers: &Modifiers) -> bool {
        !modifiers.is_unseen && self.disguise(mob).is_none()
    }

    pub fn is_attacking(&self) -> bool {
        matches!(self.phase, AiPhase::WindingUp { .. } | AiPhase::Recovering(_))
    }

    /// The attack that it is winding up, and the time until that lands.
    pub fn winding_up<'a>(&self, mob: &'a MobDef) -> Option<(&'a Attack, Ticks)> {
        let AiPhase::WindingUp { attack, left } = self.phase else { return None };
        let state = self.state(mob);
        Some((attack.map_or(state.opening.as_ref(), |index| state.attacks.get(index))?, left))
    }

    pub fn enter(&mut self, mob: &MobDef, state: usize, modifiers: &Modifiers, rng: &mut SimRng) {
        (self.state, self.in_state) = (state, Ticks::ZERO);
        let state = self.state(mob);
        self.rest = rest(state, modifiers, rng);
        self.turn = rng.random_range(0..state.attacks.len().max(1));
        self.clockwise = rng.random();
        self.phase = state.opening.as_ref().map_or(AiPhase::Roaming, |opening| wind_up(None, opening));
    }

    /// The first attack from the one whose turn it is that reaches `distance`.
    pub fn choose_attack(&mut self, state: &State, distance: f32) -> Option<AiPhase> {
        let mut turns = (0..state.attacks.len()).map(|step| (self.turn + step) % state.attacks.len());
        let index = turns.find(|&index| distance <= state.attacks[index].range.0)?;
        self.turn = index + 1;
        Some(wind_up(Some(index), &state.attacks[index]))
    }
}

pub(crate) fn wind_up(index: Option<usize>, attack: &Attack) -> AiPhase {
    AiPhase::WindingUp { attack: index, left: Ticks::from_secs(attack.windup.0) }
}

/// One that arrives in the middle of a fight gives twice the warning, and a boss makes an entrance.
pub(crate) fn waking_time(content: &Content, mob: &MobDef, is_summoned: bool) -> Ticks {
    Ticks(content.rules().wake_time.ticks().0 * if mob.is_boss() { 3 } else { 1 + u32::from(is_summoned) })
}

pub(crate) fn rest(state: &State, modifiers: &Modifiers, rng: &mut SimRng) -> Ticks {
    Ticks::from_secs(state.rest.roll(&mut rng.0).secs() / modifiers.times(Stat::Rate).max(0.1))
}
