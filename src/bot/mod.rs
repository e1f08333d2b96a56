//! A player made of code. It reads the simulation and returns an [`Intent`], and has no other way in.
//!
//! It remembers nothing from one tick to the next, so it plays a restored run just as it would have the original.

mod danger;
mod explore;
mod fight;
mod hazards;
mod senses;
#[cfg(test)]
mod tests;
mod watchdog;

use bevy::ecs::system::SystemState;

pub(crate) use senses::Senses;

use crate::sim::{Intent, Outcome, Report, Simulation};
use watchdog::Watchdog;

/// Plays the first player of one [`Simulation`].
pub struct Bot {
    senses: SystemState<Senses<'static, 'static>>,
}

impl Bot {
    /// A bot for this simulation and no other.
    pub fn new(simulation: &mut Simulation) -> Self {
        Self { senses: SystemState::new(simulation.app.world_mut()) }
    }

    /// What it wants to do on the next tick.
    pub fn intent(&mut self, simulation: &Simulation) -> Intent {
        decide(&self.senses(simulation))
    }

    /// Plays until the run ends, it is stuck, or `most_ticks` have passed.
    pub fn play(&mut self, simulation: &mut Simulation, most_ticks: Option<u32>) -> Report {
        let mut watchdog = Watchdog::default();
        for _ in 0..most_ticks.unwrap_or(u32::MAX) {
            let senses = self.senses(simulation);
            if senses.run.outcome.is_some() {
                break;
            }
            if watchdog.is_stuck(&senses) {
                return Report { outcome: Outcome::Stuck, ..simulation.report() };
            }
            let intent = decide(&senses);
            simulation.tick(&[intent]);
        }
        simulation.report()
    }

    fn senses<'a>(&'a mut self, simulation: &'a Simulation) -> Senses<'a, 'a> {
        self.senses.get(simulation.world()).expect("a simulation always holds a run")
    }
}

pub(crate) fn decide(senses: &Senses) -> Intent {
    let Some(me) = senses.me() else { return Intent::default() };
    fight::fight(senses, &me).unwrap_or_else(|| explore::explore(senses, &me))
}
