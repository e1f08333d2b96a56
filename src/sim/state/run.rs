//! The run as a whole: its floors, its random numbers and its outcome.

use super::prelude::*;
use crate::content::defs::{CharacterDef, LevelDef};
use crate::content::stored::StateHasher;
use crate::dungeon::stored::StoredFloor;
use crate::dungeon::{Floor, GenerateError, Seed, Stream};
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) const MAX_PLAYERS: usize = 4;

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
    /// The players have taken the stairs on this tick.
    pub descending: bool,
}

/// The randomness of play. Systems draw from it in a fixed order.
#[derive(Resource, Clone, Deref, DerefMut, Serialize, Deserialize)]
pub(crate) struct SimRng(pub ChaCha8Rng);

impl Run {
    pub fn new(content: &Content, mut config: RunConfig) -> Result<Self, GenerateError> {
        let levels = match &config.level {
            Some(name) => vec![content.find(name).map_err(GenerateError::UnknownLevel)?],
            None => campaign(content, &config.seed),
        };
        // Naming the usual character gives the same state as naming none.
        config.character.get_or_insert_with(|| content.name(content.rules().character).into());
        let characters = config.characters().map(|name| content.find(name));
        let characters: Vec<_> = characters.collect::<Result<_, _>>().map_err(GenerateError::UnknownCharacter)?;
        if characters.len() > MAX_PLAYERS {
            return Err(GenerateError::TooManyPlayers(MAX_PLAYERS));
        }
        Ok(Self { config, characters, levels, floor: 0, ticks: Ticks::ZERO, outcome: None, descending: false })
    }

    /// Fills the places of those levels that have gone from the content, given the `names` of all that were planned.
    /// Another level of the campaign takes such a place if one lies between its neighbours, or else it is skipped.
    pub fn replace_missing_levels(&mut self, content: &Content, names: &[String]) {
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
pub(crate) fn campaign(content: &Content, seed: &Seed) -> Vec<Id<LevelDef>> {
    let mut by_depth = BTreeMap::<_, Vec<_>>::new();
    for (id, level) in content.all::<LevelDef>() {
        by_depth.entry(level.depth).or_default().push(id);
    }
    let mut rng = seed.stream("", Stream::Campaign);
    by_depth.values().filter_map(|alternatives| alternatives.choose(&mut rng).copied()).collect()
}

/// The floor being played. It does not change; what happens on it is kept elsewhere.
#[derive(Resource, Clone, Deref)]
pub(crate) struct CurrentFloor {
    #[deref]
    floor: Arc<Floor>,
    /// It is worked out once, and stands for the floor in the hash of the state.
    pub hash: u64,
}

impl CurrentFloor {
    pub fn new(floor: Floor, content: &Content) -> Self {
        let mut hasher = StateHasher::new(content.names());
        hasher.add(&StoredFloor::of(content, &floor));
        Self { floor: Arc::new(floor), hash: hasher.finish() }
    }

    /// Whether both are one and the same floor. One that has been built again is another, even if it is equal.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.floor, &other.floor)
    }
}

/// A floor to play next in place of a generated one.
#[derive(Resource)]
pub(crate) struct PreparedFloor(pub Floor);

/// For each floor of the run whose level could not be built, what the player is told.
#[derive(Resource, Clone, Debug, Default, Deref, Serialize, Deserialize)]
pub(crate) struct Notices(#[serde(with = "skip_missing::map")] pub BTreeMap<usize, String>);
