//! The staged fights, each of which gives one number.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;

use rayon::prelude::*;

use crate::content::defs::{CharacterDef, ItemId, LevelDef, MobDef, RelicDef, ScrollDef, WeaponDef};
use crate::content::units::Ticks;
use crate::content::{Content, Def, DefName};
use crate::dungeon::Seed;
use crate::sandbox::{PlayerRole, Sandbox, SandboxSetup, fight_stats};
use crate::sim::Simulation;
use crate::sim::state::Health;

const FIGHT_LENGTH: Ticks = Ticks::from_secs(12.0);
/// The health of each enemy that an item is tried on. It is enough that a strong one does not run out of enemies.
const ENEMY_HEALTH: u32 = 100;
/// How many of an ordinary enemy are fought at once.
const GROUP_SIZE: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum TrialMeasure {
    /// The damage a second that the bot deals with an item or as a character.
    DamageDealt,
    /// The damage that a player with a relic takes while standing among enemies.
    DamageTaken,
    /// The seconds that the bot needs to kill a mob, estimated from the start of the fight.
    Toughness,
    /// The damage that a mob does to a player who stands still.
    Harm,
    /// How often a mob hits the bot, as a share of how often it hits a player who stands still.
    Undodged,
}

/// One measure of one definition, on the level of this name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Trial {
    pub def: DefName,
    pub measure: TrialMeasure,
    pub level: String,
}

/// The results of a trial on several seeds.
#[derive(Clone, Debug)]
pub(super) struct TrialResults(pub Vec<f32>);

impl TrialResults {
    pub fn mean(&self) -> f32 {
        self.0.iter().sum::<f32>() / self.0.len() as f32
    }

    /// Whether the results are the same on the seeds that both have, to within a fiftieth in all.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let pairs = || self.0.iter().zip(&other.0);
        pairs().map(|(one, other)| (one - other).abs()).sum::<f32>() <= pairs().map(|(one, _)| one / 50.0).sum()
    }

    /// The ends of the range in which the true mean lies 19 times in 20.
    pub fn interval(&self) -> (f32, f32) {
        let (mean, count) = (self.mean(), self.0.len() as f32);
        let variance = self.0.iter().map(|value| (value - mean) * (value - mean)).sum::<f32>() / (count - 1.0).max(1.0);
        let margin = 2.1 * (variance / count).sqrt();
        ((mean - margin).max(0.0), mean + margin)
    }
}

/// The results of the trials that have been run on one content.
#[derive(Default)]
pub(super) struct TrialCache(Mutex<BTreeMap<(Trial, u64), f32>>);

impl TrialCache {
    /// The results of each of `trials` on `seeds`.
    pub fn run(&self, content: &Content, trials: &[Trial], seeds: Range<u64>) -> Vec<TrialResults> {
        let known = || self.0.lock().expect("no trial panics while it holds the lock");
        let keys = trials.iter().flat_map(|trial| seeds.clone().map(move |seed| (trial.clone(), seed)));
        let missing: Vec<_> = keys.filter(|key| !known().contains_key(key)).collect();
        let chunk_size = missing.len().div_ceil(2 * rayon::current_num_threads()).max(1);
        missing.par_chunks(chunk_size).for_each(|chunk| {
            let mut simulation = Simulation::empty(content);
            for (trial, seed) in chunk {
                let result = trial.run(&mut simulation, content, *seed).expect("a trial names what exists");
                known().insert((trial.clone(), *seed), result);
            }
        });
        let known = known();
        trials
            .iter()
            .map(|trial| TrialResults(seeds.clone().map(|seed| known[&(trial.clone(), seed)]).collect()))
            .collect()
    }
}

/// What happened in one staged fight.
struct TrialFight {
    secs: f32,
    /// The damage that the player dealt, and took.
    dealt: f32,
    taken: f32,
    /// How often the player was hit.
    hits: f32,
    /// The health of the mobs that are still alive.
    health_left: f32,
}

/// Plays `setup` until the fight is won, or for [`FIGHT_LENGTH`].
fn play(simulation: &mut Simulation, setup: SandboxSetup, seed: u64) -> TrialFight {
    let mut sandbox = simulation.frame(|world| Sandbox::start(world, setup, Seed::from(seed + 1)));
    for _ in 0..FIGHT_LENGTH.0 {
        simulation.frame(|world| sandbox.tick(world));
        if sandbox.is_won(simulation.world()) {
            break;
        }
    }
    let world = simulation.world();
    let stats = fight_stats(world);
    let alive = sandbox.mobs.iter().filter_map(|&(mob, _)| world.get::<Health>(mob).filter(|health| health.is_alive()));
    TrialFight {
        secs: Ticks(stats.ticks.max(1) as u32).secs(),
        dealt: stats.dealt as f32,
        taken: stats.taken as f32,
        hits: sandbox.hits as f32,
        health_left: alive.map(|health| health.points as f32).sum(),
    }
}

impl Trial {
    pub fn results(&self, content: &Content, seeds: Range<u64>) -> TrialResults {
        TrialCache::default().run(content, std::slice::from_ref(self), seeds).remove(0)
    }

    fn setup(&self, content: &Content) -> Option<SandboxSetup> {
        let name = self.def.name.as_str();
        let fight =
            SandboxSetup { mob_health: Some(ENEMY_HEALTH), role: PlayerRole::Shoots, ..SandboxSetup::fight(content) };
        let holding = |item| SandboxSetup { items: vec![item], ..fight.clone() };
        Some(match self.def.kind {
            WeaponDef::KIND => holding(ItemId::Weapon(content.id_of(name)?)),
            RelicDef::KIND => holding(ItemId::Relic(content.id_of(name)?)),
            ScrollDef::KIND => holding(ItemId::Scroll(content.id_of(name)?)),
            CharacterDef::KIND => SandboxSetup { character: Some(content.id_of(name)?), ..fight },
            MobDef::KIND => {
                let level = content.id_of::<LevelDef>(&self.level)?;
                SandboxSetup {
                    role: PlayerRole::Shoots,
                    ..SandboxSetup::against(content, content.id_of(name)?, level, GROUP_SIZE)
                }
            }
            _ => return None,
        })
    }

    fn run(&self, simulation: &mut Simulation, content: &Content, seed: u64) -> Option<f32> {
        let setup = self.setup(content)?;
        let endless = |role| SandboxSetup { role, mob_health: Some(50_000), ..setup.clone() };
        // The small amounts that are added keep a ratio finite.
        Some(match self.measure {
            TrialMeasure::DamageDealt => {
                let fight = play(simulation, setup, seed);
                (fight.dealt + 1.0) / fight.secs
            }
            TrialMeasure::Toughness => {
                let fight = play(simulation, setup, seed);
                fight.secs * (1.0 + fight.health_left / (fight.dealt + 1.0))
            }
            TrialMeasure::DamageTaken | TrialMeasure::Harm => {
                play(simulation, endless(PlayerRole::Stands), seed).taken + 0.5
            }
            TrialMeasure::Undodged => {
                let [standing, dodging] =
                    [PlayerRole::Stands, PlayerRole::Shoots].map(|role| play(simulation, endless(role), seed).hits);
                dodging / (standing.max(dodging) + 1.0)
            }
        })
    }
}
