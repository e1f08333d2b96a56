//! A run from start to end: its configuration, its floors and its outcome.

use std::collections::BTreeMap;

use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::dungeon::PreparedFloor;
use super::effects::Cast;
use super::health::Health;
use super::players::Player;
use super::prelude::*;
use super::score::{self, Score};
use super::{Intents, distribution};
use crate::content::defs::{CharacterDef, Effect, LevelDef};
use crate::dungeon::{Floor, GenerateError, Seed, Stream};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Intents>();
    app.add_systems(Tick, (score::keep, decide_outcome, descend.run_if(is_descending)).chain().in_set(SimSet::Run));
}

/// Everything that a run depends on, apart from the content and the intents.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RunConfig {
    /// Decides the floors and every roll of the dice.
    pub seed: Seed,
    /// The one level to play. Without it, one level of each depth is played in order.
    pub level: Option<String>,
    /// The name of the character to play. Without it, the one that the content's rules name.
    pub character: Option<String>,
    /// Players lose no health. Nothing else changes.
    pub invulnerable: bool,
    /// What makes the run easier.
    pub assists: Assists,
}

/// Help that a player has asked for. The default is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Assists {
    /// Added to each player's, up to 20. A heart is two points of health.
    pub extra_hearts: u32,
    /// How fast ticks follow each other in the window, as a percentage. No rule depends on it.
    pub speed: u32,
}

impl Default for Assists {
    fn default() -> Self {
        Self { extra_hearts: 0, speed: 100 }
    }
}

impl RunConfig {
    /// The whole campaign for `seed`.
    pub fn new(seed: Seed) -> Self {
        Self { seed, level: None, character: None, invulnerable: false, assists: Assists::default() }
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

#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Run {
    pub config: RunConfig,
    pub character: Id<CharacterDef>,
    pub levels: Vec<Id<LevelDef>>,
    /// The position in `levels` of the floor being played.
    pub floor: usize,
    pub ticks: Ticks,
    pub outcome: Option<Outcome>,
    descending: bool,
}

/// The randomness of play. Systems draw from it in a fixed order.
#[derive(Resource, Clone, Deref, DerefMut, Serialize, Deserialize)]
pub(super) struct Dice(pub ChaCha8Rng);

impl Run {
    pub(super) fn new(content: &Content, mut config: RunConfig) -> Result<Self, GenerateError> {
        let levels = match &config.level {
            Some(name) => vec![content.find(name).map_err(GenerateError::UnknownLevel)?],
            None => campaign(content, &config.seed),
        };
        let chosen =
            config.character.as_deref().map(|name| content.find(name).map_err(GenerateError::UnknownCharacter));
        let character = chosen.transpose()?.unwrap_or(content.rules().character);
        // Naming the usual character gives the same state as naming none.
        config.character = Some(content.name(character).into());
        Ok(Self { config, character, levels, floor: 0, ticks: Ticks::ZERO, outcome: None, descending: false })
    }

    pub fn level(&self) -> Id<LevelDef> {
        self.levels[self.floor]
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
    world.insert_resource(Score::default());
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

/// Death comes first: one who dies on the tick of the boss's death, or of taking the stairs, has lost.
fn decide_outcome(mut run: ResMut<Run>, mut casts: MessageReader<Cast>, players: Query<&Health, With<Player>>) {
    run.ticks.0 += 1;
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
