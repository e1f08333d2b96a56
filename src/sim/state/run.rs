//! The run as a whole: its floors, its random numbers and its outcome.

use super::prelude::*;
use crate::content::defs::{ChallengeDef, CharacterDef, ItemId, LevelDef};
use crate::content::stored::StateHasher;
use crate::dungeon::ReplacedLevel;
use crate::dungeon::stored::StoredFloor;
use crate::dungeon::{Floor, GenerateError};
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
    /// The run was stopped before its end.
    Stopped,
}

#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Run {
    pub config: RunConfig,
    /// Each player's character, in order of seat.
    pub characters: Vec<Id<CharacterDef>>,
    /// The challenges and rungs of Repairs that apply now.
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "skip_missing::list")]
    pub challenges: Vec<Id<ChallengeDef>>,
    /// The levels that have been played, and those that are planned.
    pub levels: Vec<Id<LevelDef>>,
    /// The index in `levels` of the current floor.
    pub floor: usize,
    pub ticks: Ticks,
    pub outcome: Option<Outcome>,
    /// The players have taken the stairs on this tick.
    pub descending: bool,
    /// Those stairs lead to another level of the same depth, which takes the place of the current floor.
    #[serde(skip)]
    pub is_sideways: bool,
}

/// The random number generator for gameplay. Systems draw from it in a fixed order.
#[derive(Resource, Clone, Deref, DerefMut, Serialize, Deserialize)]
pub(crate) struct SimRng(pub ChaCha8Rng);

impl Run {
    pub fn new(content: &Content, mut config: RunConfig) -> Result<Self, GenerateError> {
        config.read_rules(content)?;
        let levels = match &config.level {
            Some(name) => vec![content.find(name).map_err(GenerateError::UnknownLevel)?],
            None => plan(content, &config)?,
        };
        // Naming the default character gives the same state as naming none.
        config.character.get_or_insert_with(|| content.name(content.rules().character).into());
        let characters = config.characters().map(|name| content.find(name));
        let characters: Vec<_> = characters.collect::<Result<_, _>>().map_err(GenerateError::UnknownCharacter)?;
        if characters.len() > MAX_PLAYERS {
            return Err(GenerateError::TooManyPlayers(MAX_PLAYERS));
        }
        for name in &config.items {
            ItemId::find(content, name).map_err(GenerateError::UnknownItem)?;
        }
        let mut run = Self {
            config,
            characters,
            challenges: Vec::new(),
            levels,
            floor: 0,
            ticks: Ticks::ZERO,
            outcome: None,
            descending: false,
            is_sideways: false,
        };
        run.update_challenges(content);
        if run.config.level.is_none() {
            run.add_prologue_and_second_lap(content);
        }
        Ok(run)
    }

    /// Replaces missing levels, given the `names` of all planned levels. A missing level is replaced by a campaign
    /// level whose depth lies between those of its neighbours. If there is none, the floor is skipped.
    pub fn replace_missing_levels(&mut self, content: &Content, names: &[String]) {
        let planned: Vec<Option<Id<LevelDef>>> = names.iter().map(|name| content.find(name).ok()).collect();
        let others = campaign(content, &self.config.seed);
        let depth = |level: Id<LevelDef>| content[level].depth.0;
        let mut levels = Vec::new();
        let mut reached = 0;
        for (position, &level) in planned.iter().enumerate() {
            let next = planned[position..].iter().flatten().next().map_or(u32::MAX, |&next| depth(next));
            let level =
                level.or_else(|| others.iter().copied().find(|&other| (reached + 1..next).contains(&depth(other))));
            reached = level.map_or(reached, depth);
            // The current floor and earlier floors are never skipped.
            let nearest = others.iter().copied().min_by_key(|&other| depth(other).abs_diff(reached));
            levels.extend(if position <= self.floor { level.or(nearest) } else { level });
        }
        self.levels = levels;
    }

    pub fn level(&self) -> Id<LevelDef> {
        self.levels[self.floor]
    }
}

/// The levels that a run of the whole campaign plans to play: those of its route, and otherwise the seed's choice.
fn plan(content: &Content, config: &RunConfig) -> Result<Vec<Id<LevelDef>>, GenerateError> {
    let route = config.route.iter().map(|name| content.find::<LevelDef>(name).map_err(GenerateError::UnknownLevel));
    let route: Vec<_> = route.collect::<Result<_, _>>()?;
    let depth = |&level: &Id<LevelDef>| content[level].depth;
    if let Some(pair) = route.windows(2).find(|pair| depth(&pair[0]) >= depth(&pair[1])) {
        return Err(GenerateError::RouteOutOfOrder(content.name(pair[0]).into(), content.name(pair[1]).into()));
    }
    let by_seed = campaign(content, &config.seed);
    let first = content.rules().first_level.filter(|first| depth(first) == depth(&by_seed[0]));
    let mut levels: Vec<_> = route.into_iter().chain(first).chain(by_seed).collect();
    levels.sort_by_key(depth);
    levels.dedup_by_key(|level| depth(level));
    Ok(levels)
}

/// The floor being played, as it was generated. Changes during play are kept in other resources and components.
#[derive(Resource, Clone, Deref)]
pub(crate) struct CurrentFloor {
    #[deref]
    floor: Arc<Floor>,
    /// Computed once, and used in place of the floor in the hash of the state.
    pub hash: u64,
}

impl CurrentFloor {
    pub fn new(floor: Floor, content: &Content) -> Self {
        let mut hasher = StateHasher::new(content.names());
        hasher.add(&StoredFloor::of(content, &floor));
        Self { floor: Arc::new(floor), hash: hasher.finish() }
    }

    /// Whether both share one allocation. A floor that has been generated again is different, even if it is equal.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.floor, &other.floor)
    }
}

/// A floor to play next in place of a generated one.
#[derive(Resource)]
pub(crate) struct PreparedFloor(pub Floor);

/// The floors whose levels could not be built, by index.
#[derive(Resource, Clone, Debug, Default, Deref, Serialize, Deserialize)]
pub(crate) struct ReplacedLevels(#[serde(with = "skip_missing::map")] pub BTreeMap<usize, ReplacedLevel>);
