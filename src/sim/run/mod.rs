//! Starts a run, plays its ticks, moves it to the next floor and decides its outcome.

mod checkpoint;
pub(crate) mod content_reload;
mod driver;
mod hash;
mod report;
mod setup;
pub(crate) mod snapshot;

pub use checkpoint::Checkpoint;
pub use driver::Simulation;
pub use hash::StateHash;
pub use report::{BossReport, Report, Standstill};
pub use setup::SimPlugin;
pub use snapshot::Snapshot;

use crate::dungeon::{self, Floor, GenerateError, Stream};
use crate::sim::state::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.register_resource_without_default::<Run>("run")
        .register_resource_without_default::<SimRng>("rng")
        .register_unsaved_resource::<Intents>();
    app.add_systems(Tick, (decide_outcome, descend.run_if(is_descending)).chain().in_set(SimSet::Run));
}

/// Starts a new run in `world`, in place of any that was there. The world must have the [`SimPlugin`](super::SimPlugin).
///
/// # Errors
/// If the level or the character is unknown.
pub fn start(world: &mut World, config: RunConfig) -> Result<(), GenerateError> {
    let run = Run::new(world.resource(), config)?;
    if let Some(room) = &run.config.room {
        world.insert_resource(PreparedFloor(dungeon::starting_in(
            world.resource(),
            run.level(),
            &run.config.seed,
            room,
        )?));
    }
    begin(world, run);
    Ok(())
}

/// Starts a new run that consists only of `floor`.
pub(crate) fn start_on(world: &mut World, floor: Floor) {
    let config = RunConfig::new(floor.seed.clone());
    start_on_with(world, floor, config);
}

/// Like [`start_on`], with the characters, items and rules of `config`, which must all exist.
pub(crate) fn start_on_with(world: &mut World, floor: Floor, config: RunConfig) {
    let level = Some(world.resource::<Content>().name(floor.level).into());
    world.insert_resource(PreparedFloor(floor));
    start(world, RunConfig { level, ..config }).expect("everything that the run names exists");
}

pub(super) fn begin(world: &mut World, run: Run) {
    for reset in setup::registry().resources.iter().filter_map(|resource| resource.reset) {
        reset(world);
    }
    world.insert_resource(SimRng(run.config.seed.stream("", Stream::Play)));
    world.insert_resource(SpawnLog::new(world.resource(), &run));
    world.insert_resource(run);
    // Sounds and particles of the previous run must not play in this one.
    restart_cues(world);
    despawn_all(world);
    world.run_schedule(BuildFloor);
}

/// Plays one tick, with an intent for each player. Does nothing once the run is over.
pub fn play_tick(world: &mut World, intents: &[Intent]) {
    if world.resource::<Run>().outcome.is_none() {
        intents.clone_into(&mut world.resource_mut::<Intents>().0);
        world.run_schedule(Tick);
    }
}

/// Adds a player beside the first one, between two ticks. Does nothing if the run is full or `character` is unknown.
pub(crate) fn add_player(world: &mut World, character: &str) {
    let Some(id) = world.resource::<Content>().id_of(character) else { return };
    let mut run = world.resource_mut::<Run>();
    if run.characters.len() >= MAX_PLAYERS {
        return;
    }
    let names: Vec<_> = run.config.characters().cloned().chain([character.into()]).collect();
    run.config = run.config.clone().with_characters(names);
    run.characters.push(id);
    let systems = (super::distribution::spawn_last_player, super::modifiers::gather, super::modifiers::hide_unseen);
    Schedule::default().add_systems(systems.chain()).run(world);
}

/// Death takes priority: if the last player dies on the tick of taking the stairs, the run is lost.
fn decide_outcome(mut run: ResMut<Run>, players: Query<&Health, With<Player>>) {
    run.ticks.0 += 1;
    let took_stairs = std::mem::take(&mut run.descending);
    if !players.iter().any(Health::is_alive) {
        run.outcome = Some(Outcome::Died);
    } else if took_stairs && !run.is_sideways && run.floor + 1 == run.levels.len() {
        run.outcome = Some(Outcome::Won);
    } else {
        run.descending = took_stairs;
    }
}

fn is_descending(run: Res<Run>) -> bool {
    run.descending
}

fn descend(world: &mut World) {
    let content = world.resource::<Content>().clone();
    let mut run = world.resource_mut::<Run>();
    run.descending = false;
    run.floor += usize::from(!std::mem::take(&mut run.is_sideways));
    run.update_challenges(&content);
    build_floor(world);
}

/// Generates the run's current floor, and moves the players and their companions to its start.
pub(crate) fn build_floor(world: &mut World) {
    for entity in world.resource::<SimEntities>().entities() {
        let is_awake = world.get::<Ai>(entity).is_some_and(|ai| ai.phase != AiPhase::Asleep);
        let follows =
            is_awake && world.entity(entity).contains::<Companion>() && world.get(entity).is_some_and(Health::is_alive);
        if !follows && !world.entity(entity).contains::<Player>() {
            world.despawn(entity);
        }
    }
    world.run_schedule(BuildFloor);
}
