//! A player made of code. It reads the simulation and returns an [`Intent`], and has no other way in.
//!
//! It has a person's limits. It sees what the screen would show, acts on what it saw a moment ago, and misses its aim.

mod danger;
mod errands;
mod explore;
mod fight;
mod footwork;
mod glimpse;
mod hazards;
mod senses;
mod skill;
#[cfg(test)]
mod tests;
mod watchdog;
mod weapons;

use std::collections::VecDeque;

use bevy::ecs::system::SystemState;
use bevy::prelude::*;

pub(crate) use senses::Senses;
pub use skill::Skill;

use crate::sim::{Intent, Outcome, Report, Simulation};
use explore::Explorer;
use fight::Fighter;
use glimpse::Glimpse;
use watchdog::Watchdog;

/// Plays the first player of one [`Simulation`].
pub struct Bot {
    senses: SystemState<Senses<'static, 'static>>,
    pub(crate) brain: Brain,
}

impl Bot {
    /// An expert, for this simulation and no other.
    pub fn new(simulation: &mut Simulation) -> Self {
        Self::with_skill(simulation, Skill::Expert)
    }

    /// The same, with any skill.
    pub fn with_skill(simulation: &mut Simulation, skill: Skill) -> Self {
        Self { senses: SystemState::new(simulation.app.world_mut()), brain: Brain { skill, ..default() } }
    }

    /// The same bot with all that it remembers, for `simulation`, which was restored from a snapshot of its own.
    pub fn carried_to(&self, simulation: &mut Simulation) -> Self {
        Self { brain: self.brain.clone(), ..Self::new(simulation) }
    }

    /// What it wants to do on the next tick. Ask once for each tick.
    pub fn intent(&mut self, simulation: &Simulation) -> Intent {
        self.brain.decide(&self.senses.get(simulation.world()).expect("a simulation always holds a run"))
    }

    /// Plays until the run ends, it is stuck, or `most_ticks` have passed.
    pub fn play(&mut self, simulation: &mut Simulation, most_ticks: Option<u32>) -> Report {
        let mut watchdog = Watchdog::default();
        for _ in 0..most_ticks.unwrap_or(u32::MAX) {
            let senses = self.senses.get(simulation.world()).expect("a simulation always holds a run");
            if senses.run.outcome.is_some() {
                break;
            }
            if let stuck @ Some(_) = watchdog.check(&senses) {
                return Report { outcome: Outcome::Stuck, stuck, ..simulation.report() };
            }
            let intent = self.brain.decide(&senses);
            simulation.tick(&[intent]);
        }
        simulation.report()
    }
}

/// All that a bot remembers. It holds no content, so that may change under it.
#[derive(Resource, Clone, Default)]
pub(crate) struct Brain {
    skill: Skill,
    /// What it has seen and has yet to react to, the oldest first.
    glimpses: VecDeque<Glimpse>,
    fighter: Fighter,
    explorer: Explorer,
}

impl Brain {
    pub fn decide(&mut self, senses: &Senses) -> Intent {
        let Some(me) = senses.me(self.skill) else { return Intent::default() };
        self.glimpses.push_back(Glimpse::take(senses, &me));
        let is_due = self.glimpses.len() > self.skill.reaction().0 as usize;
        let seen = self.glimpses.pop_front_if(|_| is_due).unwrap_or_default();
        if senses.rooms.is_locked(me.room.0) {
            self.fighter.fight(senses, &me, &seen)
        } else {
            self.fighter = Fighter::default();
            self.explorer.explore(senses, &me, &seen)
        }
    }
}
