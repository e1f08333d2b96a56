//! A computer player. The bot reads the simulation and returns an [`Intent`], and affects the run in no other way.
//!
//! The bot has human limits: it sees only what the screen would show, reacts after a delay, and aims imperfectly.

mod controls;
mod danger;
mod dodging;
mod explore;
mod fight;
mod goals;
mod hazards;
mod inputs;
mod kicks;
mod observation;
mod obstacles;
mod preferences;
mod progress;
mod route;
mod skill;
#[cfg(test)]
mod tests;
mod wandering;
mod watchdog;
mod weapons;

use std::collections::VecDeque;
use std::convert::Infallible;

use bevy::ecs::system::SystemState;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub(crate) use inputs::BotInputs;
pub(crate) use preferences::{FightStyle, Preferences};
pub use skill::Skill;

use crate::content::units::TICK_RATE;
use crate::sim::state::Run;
use crate::sim::{Intent, Outcome, Report, Simulation, Standstill, run};
use explore::Explorer;
use fight::Fighter;
use inputs::BotPlayer;
use observation::Observation;
use obstacles::ObstacleClearer;
use watchdog::Watchdog;

/// Plays every player of one [`Simulation`].
pub struct Bot {
    inputs: SystemState<BotInputs<'static, 'static>>,
    pub(crate) memory: BotMemory,
    watchdog: Watchdog,
}

impl Bot {
    /// An expert bot, which works only with `simulation`.
    pub fn new(simulation: &mut Simulation) -> Self {
        Self::with_skill(simulation, Skill::Expert)
    }

    /// Like [`new`](Self::new), with the given skill.
    pub fn with_skill(simulation: &mut Simulation, skill: Skill) -> Self {
        Self::in_world(simulation.app.world_mut(), skill)
    }

    /// A bot for the run in `world`.
    pub(crate) fn in_world(world: &mut World, skill: Skill) -> Self {
        Self { inputs: SystemState::new(world), memory: BotMemory { skill, ..default() }, watchdog: default() }
    }

    /// A copy of this bot and its memory for `simulation`, which was restored from a snapshot of the bot's own run.
    pub fn carried_to(&self, simulation: &mut Simulation) -> Self {
        Self { memory: self.memory.clone(), ..Self::new(simulation) }
    }

    /// The first player's intent for the next tick. Call this once for each tick.
    pub fn intent(&mut self, simulation: &Simulation) -> Intent {
        self.intents(simulation)[0]
    }

    /// Every player's intent for the next tick. Call this once for each tick.
    pub fn intents(&mut self, simulation: &Simulation) -> Vec<Intent> {
        self.intents_in(simulation.world())
    }

    pub(crate) fn intents_in(&mut self, world: &World) -> Vec<Intent> {
        self.memory.decide(&self.inputs.get(world).expect("the world holds a run"))
    }

    /// Like [`intents_in`](Self::intents_in), but only the players in `seats` do anything.
    #[cfg(feature = "online")]
    pub(crate) fn intents_for(&mut self, world: &World, seats: &[usize]) -> Vec<Intent> {
        let inputs = self.inputs.get(world).expect("the world holds a run");
        self.memory.decide_for(&inputs, |seat| seats.contains(&seat.into()))
    }

    /// Where the run is stuck, if it is. Call this once for each tick. It looks only once a second.
    pub(crate) fn standstill(&mut self, world: &World) -> Option<Standstill> {
        if !world.resource::<Run>().ticks.0.is_multiple_of(TICK_RATE) {
            return None;
        }
        self.watchdog.check(&self.inputs.get(world).expect("the world holds a run"))
    }

    /// Plays until the run ends, the run is stuck, or `max_ticks` have passed.
    pub fn play(&mut self, simulation: &mut Simulation, max_ticks: Option<u32>) -> Report {
        let Ok(report) = self.play_through(simulation, max_ticks, |world, intents, _| {
            run::play_tick(world, intents);
            Ok::<_, Infallible>(())
        });
        report
    }

    /// Like [`play`](Self::play), but calls `tick` to play each tick.
    pub(crate) fn play_through<E>(
        &mut self,
        simulation: &mut Simulation,
        max_ticks: Option<u32>,
        mut tick: impl FnMut(&mut World, &[Intent], &BotMemory) -> Result<(), E>,
    ) -> Result<Report, E> {
        self.watchdog = default();
        for _ in 0..max_ticks.unwrap_or(u32::MAX) {
            if simulation.outcome().is_some() {
                break;
            }
            if let stuck @ Some(_) = self.standstill(simulation.world()) {
                return Ok(Report { outcome: Outcome::Stuck, stuck, ..simulation.report() });
            }
            let intents = self.intents(simulation);
            simulation.frame(|world| tick(world, &intents, &self.memory))?;
        }
        Ok(simulation.report())
    }
}

/// Everything that a bot remembers between ticks. The memory holds no content ids, so it survives a change of content.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub(crate) struct BotMemory {
    skill: Skill,
    #[serde(default)]
    pub preferences: Preferences,
    seats: Vec<SeatMemory>,
}

impl BotMemory {
    /// An intent for each player.
    pub fn decide(&mut self, inputs: &BotInputs) -> Vec<Intent> {
        self.decide_for(inputs, |_| true)
    }

    fn decide_for(&mut self, inputs: &BotInputs, plays_seat: impl Fn(u8) -> bool) -> Vec<Intent> {
        self.seats.resize_with(inputs.run.characters.len(), default);
        let decide = |(seat, memory): (u8, &mut SeatMemory)| {
            let me = if plays_seat(seat) { inputs.me(seat, self.skill, &self.preferences) } else { None };
            me.map_or_else(Intent::default, |me| memory.decide(inputs, &me))
        };
        (0..).zip(&mut self.seats).map(decide).collect()
    }
}

/// The memory for one player.
#[derive(Clone, Default, Serialize, Deserialize)]
struct SeatMemory {
    /// The observations that the bot has not yet reacted to, oldest first.
    #[serde(rename = "glimpses")]
    observations: VecDeque<Observation>,
    fighter: Fighter,
    explorer: Explorer,
    #[serde(rename = "headway")]
    obstacles: ObstacleClearer,
}

impl SeatMemory {
    fn decide(&mut self, inputs: &BotInputs, me: &BotPlayer) -> Intent {
        let is_due = self.observations.len() >= me.skill.reaction().0 as usize;
        let mut observed =
            if is_due { self.observations.pop_front().unwrap_or_default() } else { Observation::default() };
        let intent = if inputs.rooms.is_locked(me.room.0) {
            self.fighter.fight(inputs, me, &observed)
        } else {
            self.fighter = Fighter::default();
            self.explorer.explore(inputs, me, &observed)
        };
        observed.retake(inputs, me);
        self.observations.push_back(observed);
        self.obstacles.shoot_if_blocked(inputs, me, intent)
    }
}
