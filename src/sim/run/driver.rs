//! Runs the simulation in an app of its own, with no window and as fast as it will go.

use bevy::ecs::schedule::SingleThreadedExecutor;

use super::{Checkpoint, Report, SimPlugin, Snapshot, StateHash};
use crate::content::Diagnostics;
use crate::dungeon::GenerateError;
use crate::sim::run;
use crate::sim::state::prelude::*;

/// One run, which the caller advances tick by tick.
pub struct Simulation {
    pub(crate) app: App,
}

impl Simulation {
    /// Starts a run on its first floor.
    ///
    /// # Errors
    /// If the level or the character is unknown. A level that gives no floor is replaced, and the report says so.
    pub fn new(content: &Content, config: RunConfig) -> Result<Self, GenerateError> {
        let mut simulation = Self::empty(content);
        run::start(simulation.app.world_mut(), config)?;
        Ok(simulation)
    }

    /// Continues the run that `snapshot` was taken of, exactly as it would have gone on.
    ///
    /// # Errors
    /// If the snapshot is damaged, or names content that is not there.
    pub fn restore(content: &Content, snapshot: &Snapshot) -> Result<Self, Diagnostics> {
        let mut simulation = Self::empty(content);
        snapshot.restore(simulation.app.world_mut())?;
        Ok(simulation)
    }

    pub(crate) fn empty(content: &Content) -> Self {
        let mut app = App::new();
        app.insert_resource(content.clone()).add_plugins(SimPlugin);
        app.edit_schedule(First, |first| {
            first.set_executor(SingleThreadedExecutor::new());
        });
        Self { app }
    }

    /// Plays one tick with an intent for each player. Does nothing once the run is over.
    pub fn tick(&mut self, intents: &[Intent]) {
        self.frame(|world| run::play_tick(world, intents));
    }

    /// Runs `work` as one frame: old messages are dropped before it, and change trackers are cleared after it.
    pub(crate) fn frame<T>(&mut self, work: impl FnOnce(&mut World) -> T) -> T {
        let world = self.app.world_mut();
        // `First` drops old messages.
        world.run_schedule(First);
        let result = work(world);
        world.clear_trackers();
        result
    }

    /// How the run ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.world().resource::<Run>().outcome
    }

    /// A copy of the state in memory. A checkpoint is much faster than a [`Snapshot`], but cannot be stored.
    pub fn checkpoint(&mut self) -> Checkpoint {
        Checkpoint::save(self.app.world_mut())
    }

    /// Goes back, or forwards, to `checkpoint`.
    pub fn roll_back(&mut self, checkpoint: &Checkpoint) {
        checkpoint.restore(self.app.world_mut());
    }

    /// The hash of the whole state.
    pub fn hash(&self) -> StateHash {
        StateHash::of(self.world())
    }

    /// The whole state, in the form in which it is stored.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot::take(self.world())
    }

    /// The summary of the run so far.
    pub fn report(&self) -> Report {
        Report::of(self.world())
    }

    pub(crate) fn world(&self) -> &World {
        self.app.world()
    }
}
