//! A run from start to end: its configuration, its floors, its statistics and its outcome.

use std::collections::BTreeMap;

use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::dungeon::{Notices, PreparedFloor};
use super::effects::Cast;
use super::health::{Died, Health, Wounded};
use super::players::Player;
use super::prelude::*;
use super::rooms::Rooms;
use super::{Intents, StateHash, distribution};
use crate::content::defs::{Effect, LevelDef};
use crate::dungeon::{Floor, GenerateError, Seed, Stream};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Intents>();
    app.add_systems(Tick, (keep_score, decide_outcome, descend.run_if(is_descending)).chain().in_set(SimSet::Run));
}

/// Everything that a run depends on, apart from the content and the intents.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RunConfig {
    /// Decides the floors and every roll of the dice.
    pub seed: Seed,
    /// The one level to play. Without it, one level of each depth is played in order.
    pub level: Option<String>,
    /// Players lose no health. Nothing else changes.
    pub invulnerable: bool,
}

impl RunConfig {
    /// The whole campaign for `seed`.
    pub fn new(seed: Seed) -> Self {
        Self { seed, level: None, invulnerable: false }
    }
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// The players took the last stairs.
    Won,
    /// No player is left alive.
    Died,
    /// The bot made no progress for two minutes of play.
    Stuck,
    /// It was left before its end.
    Stopped,
}

/// The summary of a run.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The run's seed.
    pub seed: Seed,
    /// How it ended.
    pub outcome: Outcome,
    /// The floor reached, from 1.
    pub floor: usize,
    /// Ticks played.
    pub ticks: u32,
    /// Ticks spent in a locked room.
    pub fight_ticks: u32,
    /// Enemies killed.
    pub kills: u32,
    /// Of those, the ones that the room killed.
    pub room_kills: u32,
    /// Points of health lost.
    pub damage_taken: u32,
    /// The id of what dealt the last blow.
    pub killed_by: Option<String>,
    /// Covers the whole final state.
    pub hash: StateHash,
    /// Says so for each floor whose level could not be built, and was replaced.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notices: Vec<String>,
}

#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Run {
    pub config: RunConfig,
    pub levels: Vec<Id<LevelDef>>,
    /// The position in `levels` of the floor being played.
    pub floor: usize,
    pub ticks: Ticks,
    pub fight_ticks: Ticks,
    pub kills: u32,
    pub room_kills: u32,
    pub damage_taken: u32,
    pub killed_by: Option<Cause>,
    pub outcome: Option<Outcome>,
    descending: bool,
}

/// The randomness of play. Systems draw from it in a fixed order.
#[derive(Resource, Clone, Deref, DerefMut, Serialize, Deserialize)]
pub(super) struct Dice(pub ChaCha8Rng);

impl Run {
    pub(super) fn new(content: &Content, config: RunConfig) -> Result<Self, GenerateError> {
        let levels = match &config.level {
            Some(name) => vec![content.find(name).map_err(GenerateError::UnknownLevel)?],
            None => campaign(content, &config.seed),
        };
        let (ticks, fight_ticks) = (Ticks::ZERO, Ticks::ZERO);
        Ok(Self {
            config,
            levels,
            floor: 0,
            ticks,
            fight_ticks,
            kills: 0,
            room_kills: 0,
            damage_taken: 0,
            killed_by: None,
            outcome: None,
            descending: false,
        })
    }

    pub fn level(&self) -> Id<LevelDef> {
        self.levels[self.floor]
    }

    pub(super) fn report(&self, content: &Content, notices: &Notices, hash: StateHash) -> Report {
        Report {
            seed: self.config.seed.clone(),
            outcome: self.outcome.unwrap_or(Outcome::Stopped),
            floor: self.floor + 1,
            ticks: self.ticks.0,
            fight_ticks: self.fight_ticks.0,
            kills: self.kills,
            room_kills: self.room_kills,
            damage_taken: self.damage_taken,
            killed_by: self.killed_by.map(|cause| cause.id(content).into()),
            hash,
            notices: notices.values().cloned().collect(),
        }
    }
}

/// One level of each depth.
fn campaign(content: &Content, seed: &Seed) -> Vec<Id<LevelDef>> {
    let mut by_depth = BTreeMap::<_, Vec<_>>::new();
    for (id, level) in content.all::<LevelDef>() {
        by_depth.entry(level.depth).or_default().push(id);
    }
    let mut rng = seed.stream("", Stream::Campaign);
    by_depth.values().filter_map(|alternatives| alternatives.choose(&mut rng).copied()).collect()
}

/// Starts a new run in `world`, in place of any that was there.
pub(crate) fn start(world: &mut World, config: RunConfig) -> Result<(), GenerateError> {
    let run = Run::new(world.resource(), config)?;
    begin(world, run);
    Ok(())
}

/// Starts a new run of `floor` alone.
pub(crate) fn start_on(world: &mut World, floor: Floor) {
    let level = Some(world.resource::<Content>().name(floor.level).into());
    let config = RunConfig { level, ..RunConfig::new(floor.seed.clone()) };
    world.insert_resource(PreparedFloor(floor));
    start(world, config).expect("the floor's level exists");
}

pub(super) fn begin(world: &mut World, run: Run) {
    world.insert_resource(Dice(run.config.seed.stream("", Stream::Play)));
    world.insert_resource(run);
    world.insert_resource(distribution::Ledger::default());
    for entity in world.resource::<Roster>().entities() {
        world.despawn(entity);
    }
    world.run_schedule(BuildFloor);
}

/// Plays one tick, unless the run is over.
pub(crate) fn advance(world: &mut World) {
    if world.resource::<Run>().outcome.is_none() {
        world.run_schedule(Tick);
    }
}

fn keep_score(
    mut run: ResMut<Run>,
    rooms: Res<Rooms>,
    mut wounds: MessageReader<Wounded>,
    mut deaths: MessageReader<Died>,
) {
    run.ticks.0 += 1;
    run.fight_ticks.0 += u32::from(rooms.locked().next().is_some());
    run.damage_taken += wounds.read().map(|wound| wound.points).sum::<u32>();
    for death in deaths.read() {
        match death.kind {
            Kind::Player(_) => run.killed_by = Some(death.cause),
            Kind::Mob(_) => {
                run.kills += 1;
                run.room_kills += u32::from(death.cause.side() == Side::Room);
            }
            Kind::Item(_) | Kind::Prop(_) => {}
        }
    }
}

/// Death comes first: one who dies on the tick of the boss's death, or of taking the stairs, has lost.
fn decide_outcome(mut run: ResMut<Run>, mut casts: MessageReader<Cast>, players: Query<&Health, With<Player>>) {
    let took_stairs = casts.read().filter(|cast| cast.effect == Effect::Descend).count() > 0;
    if !players.iter().any(Health::is_alive) {
        run.outcome = Some(Outcome::Died);
    } else if took_stairs && run.floor + 1 == run.levels.len() {
        run.outcome = Some(Outcome::Won);
    } else {
        run.descending = took_stairs;
    }
}

fn is_descending(run: Res<Run>) -> bool {
    run.descending
}

fn descend(world: &mut World) {
    let mut run = world.resource_mut::<Run>();
    run.descending = false;
    run.floor += 1;
    build_floor(world);
}

/// Generates the floor that the run has come to, and puts the players at its start with all that they have.
pub(crate) fn build_floor(world: &mut World) {
    for entity in world.resource::<Roster>().entities() {
        if !world.entity(entity).contains::<Player>() {
            world.despawn(entity);
        }
    }
    world.run_schedule(BuildFloor);
}
