//! Statistics over many floors of one level: how often generation fails and why, and what the floors contain.

use std::collections::BTreeMap;

use rand::seq::IndexedRandom;
use serde::Serialize;

use super::floor::{Floor, SpawnKind};
use super::generate::build;
use super::seed::{Seed, Stream};
use super::trace::{AttemptFailure, Trace};
use super::verify::verify;
use crate::content::defs::{Designation, LevelDef, Template};
use crate::content::{Content, Id};

/// What is counted on each floor.
const MEASURES: [(&str, fn(&Floor) -> u32); 7] = [
    ("rooms", |floor| floor.rooms.len() as u32),
    ("cells", |floor| floor.rooms.iter().map(|room| room.block.size.element_product() as u32).sum()),
    ("loops", Floor::loops),
    ("doors_to_boss", doors_to_boss),
    ("fights", fights),
    ("decorators", |floor| floor.spawns.iter().filter(|spawn| matches!(spawn.kind, SpawnKind::Prop(_))).count() as u32),
    ("secrets", |floor| floor.rooms_with(Designation::Secret).count() as u32),
];

fn doors_to_boss(floor: &Floor) -> u32 {
    floor.rooms_with(Designation::Boss).next().and_then(|boss| floor.depths()[boss.index()]).unwrap_or_default()
}

/// The number of rooms with enemies, not counting the boss room.
fn fights(floor: &Floor) -> u32 {
    let mut has_enemies = vec![false; floor.rooms.len()];
    let enemies = floor.spawns.iter().filter(|spawn| matches!(spawn.kind, SpawnKind::Mob(_)));
    for spawn in enemies {
        has_enemies[spawn.room.index()] = floor.room(spawn.room).designation != Designation::Boss;
    }
    has_enemies.into_iter().map(u32::from).sum()
}

/// A summary of generating one seed, so that the floor itself need not be kept.
pub(crate) struct Sample {
    seed: Seed,
    failures: Vec<AttemptFailure>,
    /// `None` if the seed gave no floor.
    floor: Option<FloorStats>,
}

struct FloorStats {
    /// The rule that the floor breaks, if `verify` finds one.
    violation: Option<String>,
    /// The value of each of [`MEASURES`].
    measures: [u32; MEASURES.len()],
    templates: Vec<Id<Template>>,
}

impl Sample {
    /// Generates, verifies and measures the floor for `seed`, with the seepage of a level of the depth above.
    pub fn take(content: &Content, level: Id<LevelDef>, seed: Seed) -> Self {
        let mut trace = Trace::default();
        let mut floor = build(content, level, &seed, &mut trace).ok();
        let above = content.campaign_levels().filter(|(_, other)| other.depth.0 + 1 == content[level].depth.0);
        let above: Vec<_> = above.map(|(id, _)| id).collect();
        if let Some((floor, &above)) = floor.as_mut().zip(above.choose(&mut seed.stream("", Stream::Campaign))) {
            floor.add_seepage(content, above);
        }
        let floor = floor.map(|floor| FloorStats {
            violation: verify(content, &floor).err().map(|violation| violation.to_string()),
            measures: MEASURES.map(|(_, measure)| measure(&floor)),
            templates: floor.rooms.iter().flat_map(|room| &room.parts).map(|part| part.template).collect(),
        });
        Self { seed, failures: trace.failures, floor }
    }

    /// The seed and the reason, if the seed gave no floor or an invalid one.
    pub fn invalid_seed(&self) -> Option<InvalidSeed> {
        let reason = match &self.floor {
            Some(floor) => floor.violation.clone()?,
            None => self.failures.last()?.describe(),
        };
        Some(InvalidSeed { seed: self.seed.clone(), reason })
    }
}

/// Totals over samples. Memory use does not grow with the number of samples.
#[derive(Clone, Serialize)]
pub(crate) struct Survey {
    pub level: String,
    /// How many seeds were tried.
    pub floors: u64,
    /// Seeds that gave no floor.
    pub failed: u64,
    /// Floors that broke a rule.
    pub invalid: u64,
    pub mean_attempts: f64,
    /// Failed attempts by step and reason, commonest first.
    pub failures: Vec<FailureGroup>,
    pub first_failed: Option<Seed>,
    pub first_invalid: Option<InvalidSeed>,
    /// For each measure, how many floors had each value.
    pub distributions: BTreeMap<&'static str, BTreeMap<u32, u64>>,
    /// How often each of the level's templates was placed.
    pub templates: BTreeMap<String, u64>,
    /// The layouts that were tried, over all seeds.
    #[serde(skip)]
    attempts: u64,
}

/// The failed attempts that have one step and one reason in common.
#[derive(Clone, Serialize)]
pub(crate) struct FailureGroup {
    pub step: &'static str,
    pub reason: String,
    pub count: u64,
    /// The first seed that failed this way.
    pub seed: Seed,
    pub file: String,
    pub line: usize,
    /// The byte offset of the step in the level's file.
    #[serde(skip)]
    step_offset: usize,
}

/// A seed that gave no floor, or a floor that breaks a rule.
#[derive(Clone, Serialize)]
pub(crate) struct InvalidSeed {
    pub seed: Seed,
    pub reason: String,
}

impl Survey {
    pub fn new(content: &Content, level: Id<LevelDef>) -> Self {
        Self {
            level: content.name(level).into(),
            floors: 0,
            failed: 0,
            invalid: 0,
            mean_attempts: 0.0,
            failures: Vec::new(),
            first_failed: None,
            first_invalid: None,
            distributions: MEASURES.iter().map(|&(name, _)| (name, BTreeMap::new())).collect(),
            templates: content[level]
                .catalogue
                .templates()
                .map(|template| (content.name(template).into(), 0))
                .collect(),
            attempts: 0,
        }
    }

    pub fn add(&mut self, content: &Content, Sample { seed, failures, floor }: Sample) {
        self.floors += 1;
        self.attempts += failures.len() as u64 + u64::from(floor.is_some());
        self.mean_attempts = self.attempts as f64 / self.floors as f64;
        for failure in &failures {
            self.add_failure(content, failure, &seed);
        }
        let Some(FloorStats { violation, measures, templates }) = floor else {
            self.failed += 1;
            self.first_failed.get_or_insert(seed);
            return;
        };
        if let Some(reason) = violation {
            self.invalid += 1;
            self.first_invalid.get_or_insert(InvalidSeed { seed, reason });
        }
        for ((name, _), value) in MEASURES.iter().zip(measures) {
            *self.distributions.entry(name).or_default().entry(value).or_default() += 1;
        }
        for template in templates {
            if let Some(uses) = self.templates.get_mut(content.name(template)) {
                *uses += 1;
            }
        }
    }

    fn add_failure(&mut self, content: &Content, failure: &AttemptFailure, seed: &Seed) {
        let (step_offset, reason) = failure.key();
        if let Some(group) =
            self.failures.iter_mut().find(|group| group.step_offset == step_offset && group.reason == reason)
        {
            group.count += 1;
        } else {
            let source = content.diagnose(&failure.span, "");
            self.failures.push(FailureGroup {
                step: failure.step,
                reason: reason.into(),
                count: 1,
                seed: seed.clone(),
                file: source.file,
                line: source.line,
                step_offset,
            });
        }
        self.failures.sort_by_key(|group| std::cmp::Reverse(group.count));
    }
}

/// The mean of one of a survey's distributions.
pub(crate) fn mean(counts: &BTreeMap<u32, u64>) -> f64 {
    let sum: u64 = counts.iter().map(|(&value, count)| u64::from(value) * count).sum();
    sum as f64 / counts.values().sum::<u64>().max(1) as f64
}
