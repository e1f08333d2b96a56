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
mod obstacles;
mod senses;
mod skill;
#[cfg(test)]
mod tests;
mod watchdog;
mod weapons;

use std::collections::VecDeque;
use std::convert::Infallible;

use bevy::ecs::system::SystemState;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub(crate) use senses::Senses;
pub use skill::Skill;

use crate::sim::{Intent, Outcome, Report, Simulation, run};
use explore::Explorer;
use fight::Fighter;
use glimpse::Glimpse;
use obstacles::Headway;
use senses::Me;
use watchdog::Watchdog;

/// Plays every player of one [`Simulation`].
pub struct Bot {
    senses: SystemState<Senses<'static, 'static>>,
    pub(crate) brains: Brains,
}

impl Bot {
    /// An expert, for this simulation and no other.
    pub fn new(simulation: &mut Simulation) -> Self {
        Self::with_skill(simulation, Skill::Expert)
    }

    /// The same, with any skill.
    pub fn with_skill(simulation: &mut Simulation, skill: Skill) -> Self {
        Self { senses: SystemState::new(simulation.app.world_mut()), brains: Brains { skill, ..default() } }
    }

    /// The same bot with all that it remembers, for `simulation`, which was restored from a snapshot of its own.
    pub fn carried_to(&self, simulation: &mut Simulation) -> Self {
        Self { brains: self.brains.clone(), ..Self::new(simulation) }
    }

    /// What it wants the first player to do on the next tick. Ask once for each tick.
    pub fn intent(&mut self, simulation: &Simulation) -> Intent {
        self.intents(simulation)[0]
    }

    /// The same, for each player.
    pub fn intents(&mut self, simulation: &Simulation) -> Vec<Intent> {
        self.brains.decide(&self.senses.get(simulation.world()).expect("a simulation always holds a run"))
    }

    /// Plays until the run ends, it is stuck, or `most_ticks` have passed.
    pub fn play(&mut self, simulation: &mut Simulation, most_ticks: Option<u32>) -> Report {
        let Ok(report) = self.play_through(simulation, most_ticks, |world, intents, _| {
            run::play_tick(world, intents);
            Ok::<_, Infallible>(())
        });
        report
    }

    /// The same, where it is `tick` that plays each tick.
    pub(crate) fn play_through<E>(
        &mut self,
        simulation: &mut Simulation,
        most_ticks: Option<u32>,
        mut tick: impl FnMut(&mut World, &[Intent], &Brains) -> Result<(), E>,
    ) -> Result<Report, E> {
        let mut watchdog = Watchdog::default();
        for _ in 0..most_ticks.unwrap_or(u32::MAX) {
            let senses = self.senses.get(simulation.world()).expect("a simulation always holds a run");
            if senses.run.outcome.is_some() {
                break;
            }
            if let stuck @ Some(_) = watchdog.check(&senses) {
                return Ok(Report { outcome: Outcome::Stuck, stuck, ..simulation.report() });
            }
            let intents = self.brains.decide(&senses);
            simulation.frame(|world| tick(world, &intents, &self.brains))?;
        }
        Ok(simulation.report())
    }
}

/// All that a bot remembers. It holds no content, so that may change under it.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Brains {
    skill: Skill,
    seats: Vec<Brain>,
}

impl Brains {
    /// An intent for each player.
    pub fn decide(&mut self, senses: &Senses) -> Vec<Intent> {
        self.seats.resize_with(senses.run.characters.len(), default);
        let decide = |(seat, brain): (u8, &mut Brain)| senses.me(seat, self.skill).map(|me| brain.decide(senses, &me));
        (0..).zip(&mut self.seats).map(decide).map(Option::unwrap_or_default).collect()
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Brain {
    /// What it has seen and has yet to react to, the oldest first.
    glimpses: VecDeque<Glimpse>,
    fighter: Fighter,
    explorer: Explorer,
    headway: Headway,
}

impl Brain {
    fn decide(&mut self, senses: &Senses, me: &Me) -> Intent {
        self.glimpses.push_back(Glimpse::take(senses, me));
        let is_due = self.glimpses.len() > me.skill.reaction().0 as usize;
        let seen = self.glimpses.pop_front_if(|_| is_due).unwrap_or_default();
        let intent = if senses.rooms.is_locked(me.room.0) {
            self.fighter.fight(senses, me, &seen)
        } else {
            self.fighter = Fighter::default();
            self.explorer.explore(senses, me, &seen)
        };
        self.headway.clear_the_way(senses, me, intent)
    }
}
