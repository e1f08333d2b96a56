//! A run from start to end: its floors, its dice and its outcome.

use std::collections::BTreeMap;

use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::dungeon::PreparedFloor;
use super::effects::Cast;
use super::health::Health;
use super::players::Player;
use super::prelude::*;
use super::progress::Progress;
use super::score::{self, Score};
use super::snapshot::Missing;
use super::{Intent, Intents, RunConfig, cue, distribution, entities};
use crate::content::defs::{CharacterDef, Effect, LevelDef};
use crate::dungeon::{Floor, GenerateError, Seed, Stream};

pub(crate) const MAX_PLAYERS: usize = 2;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Intents>();
    app.add_systems(Tick, (score::keep, decide_outcome, descend.run_if(is_descending)).chain().in_set(SimSet::Run));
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
    /// By seat.
    pub characters: Vec<Id<CharacterDef>>,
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
        // Naming the usual character gives the same state as naming none.
        let first = &*config.character.get_or_insert_with(|| content.name(content.rules().character).into());
        let characters = [first].into_iter().chain(&config.partner).map(|name| content.find(name));
        let characters = characters.collect::<Result<_, _>>().map_err(GenerateError::UnknownCharacter)?;
        Ok(Self { config, characters, levels, floor: 0, ticks: Ticks::ZERO, outcome: None, descending: false })
    }

    /// Fills the places of those levels that have gone from the content, given the `names` of all that were planned.
    /// Another level of the campaign takes such a place if one lies between its neighbours, or else it is skipped.
    pub(super) fn replace_missing_levels(&mut self, content: &Content, names: &[String]) {
        let planned: Vec<Option<Id<LevelDef>>> = names.iter().map(|name| content.find(name).ok()).collect();
        let others = campaign(content, &self.config.seed);
        let depth = |level: Id<LevelDef>| content[level].depth.0;
        let (mut levels, mut reached) = (Vec::new(), 0);
        for (position, &level) in planned.iter().enumerate() {
            let next = planned[position..].iter().flatten().next().map_or(u32::MAX, |&next| depth(next));
            let level =
                level.or_else(|| others.iter().copied().find(|&other| (reached + 1..next).contains(&depth(other))));
            reached = level.map_or(reached, depth);
            // A floor that has been played, or is being played, keeps its place in any case.
            let nearest = others.iter().copied().min_by_key(|&other| depth(other).abs_diff(reached));
            levels.extend(if position <= self.floor { level.or(nearest) } else { level });
        }
        self.levels = levels;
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

/// Starts a new run in `world`, in place of any that was there. The world must have the [`SimPlugin`](super::SimPlugin).
///
/// # Errors
/// If the level or the character is unknown.
pub fn start(world: &mut World, config: RunConfig) -> Result<(), GenerateError> {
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
    world.insert_resource(distribution::Ledger::new(world.resource(), &run.config.seed));
    world.insert_resource(run);
    world.insert_resource(Score::default());
    world.insert_resource(Progress::default());
    world.insert_resource(Missing::default());
    cue::hush(world);
    entities::despawn_all(world);
    world.run_schedule(BuildFloor);
}

/// Plays one tick, with an intent for each player. It does nothing once the run is over.
pub fn play_tick(world: &mut World, intents: &[Intent]) {
    if world.resource::<Run>().outcome.is_none() {
        intents.clone_into(&mut world.resource_mut::<Intents>().0);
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
