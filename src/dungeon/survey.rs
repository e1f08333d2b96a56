//! Figures over many floors of one level: how often it fails and why, and what its floors are like.

use std::collections::BTreeMap;

use serde::Serialize;

use super::floor::{Floor, Thing};
use super::trace::{Failure, Trace};
use super::{Seed, build, verify};
use crate::content::defs::{Designation, LevelDef, Template};
use crate::content::{Content, Id};

/// What is counted on each floor.
const MEASURES: [(&str, fn(&Floor) -> u32); 7] = [
    ("rooms", |floor| floor.rooms.len() as u32),
    ("cells", |floor| floor.rooms.iter().map(|room| room.block.size.element_product() as u32).sum()),
    ("loops", Floor::loops),
    ("doors_to_boss", doors_to_boss),
    ("fights", fights),
    ("decorators", |floor| floor.spawns.iter().filter(|spawn| matches!(spawn.thing, Thing::Prop(_))).count() as u32),
    ("secrets", |floor| floor.with(Designation::Secret).count() as u32),
];

fn doors_to_boss(floor: &Floor) -> u32 {
    floor.with(Designation::Boss).next().and_then(|boss| floor.depths()[boss.index()]).unwrap_or_default()
}

/// Besides the boss's.
fn fights(floor: &Floor) -> u32 {
    let mut has_enemies = vec![false; floor.rooms.len()];
    let enemies = floor.spawns.iter().filter(|spawn| matches!(spawn.thing, Thing::Mob(_)));
    enemies.for_each(|spawn| has_enemies[spawn.room.index()] = floor.room(spawn.room).designation != Designation::Boss);
    has_enemies.into_iter().map(u32::from).sum()
}

/// What one seed gave. It is small, so that the floor itself need not be kept.
pub(crate) struct Sample {
    seed: Seed,
    failures: Vec<Failure>,
    floor: Option<Measured>,
}

struct Measured {
    violation: Option<String>,
    measures: [u32; MEASURES.len()],
    templates: Vec<Id<Template>>,
}

impl Sample {
    pub fn take(content: &Content, level: Id<LevelDef>, seed: Seed) -> Self {
        let mut trace = Trace::default();
        let floor = build(content, level, &seed, &mut trace).ok().map(|floor| Measured {
            violation: verify(content, &floor).err().map(|violation| violation.to_string()),
            measures: MEASURES.map(|(_, measure)| measure(&floor)),
            templates: floor.rooms.iter().flat_map(|room| &room.parts).map(|part| part.template).collect(),
        });
        Self { seed, failures: trace.failures, floor }
    }

    /// Its seed and the cause, if it gave no sound floor.
    pub fn fault(&self) -> Option<Invalid> {
        let reason = match &self.floor {
            Some(floor) => floor.violation.clone()?,
            None => self.failures.last()?.describe(),
        };
        Some(Invalid { seed: self.seed.clone(), reason })
    }
}

/// It takes the same memory however many samples are added.
#[derive(Clone, Serialize)]
pub(crate) struct Survey {
    pub level: String,
    pub floors: u64,
    /// Seeds that gave no floor.
    pub failed: u64,
    /// Floors that broke a rule.
    pub invalid: u64,
    pub mean_attempts: f64,
    /// Failed attempts by step and reason, commonest first.
    pub failures: Vec<Failures>,
    pub first_failed: Option<Seed>,
    pub first_invalid: Option<Invalid>,
    /// For each measure, how many floors had each value.
    pub distributions: BTreeMap<&'static str, BTreeMap<u32, u64>>,
    /// How often each template that the level could use was laid.
    pub templates: BTreeMap<String, u64>,
    #[serde(skip)]
    attempts: u64,
}

#[derive(Clone, Serialize)]
pub(crate) struct Failures {
    pub step: &'static str,
    pub reason: String,
    pub count: u64,
    /// The first seed that met it.
    pub seed: Seed,
    pub file: String,
    pub line: usize,
    #[serde(skip)]
    at: usize,
}

#[derive(Clone, Serialize)]
pub(crate) struct Invalid {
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
        failures.iter().for_each(|failure| self.count(content, failure, &seed));
        let Some(Measured { violation, measures, templates }) = floor else {
            self.failed += 1;
            self.first_failed.get_or_insert(seed);
            return;
        };
        if let Some(reason) = violation {
            self.invalid += 1;
            self.first_invalid.get_or_insert(Invalid { seed, reason });
        }
        for ((name, _), value) in MEASURES.iter().zip(measures) {
            *self.distributions.entry(name).or_default().entry(value).or_default() += 1;
        }
        for template in templates {
            self.templates.get_mut(content.name(template)).into_iter().for_each(|uses| *uses += 1);
        }
    }

    fn count(&mut self, content: &Content, failure: &Failure, seed: &Seed) {
        if let Some(known) = self.failures.iter_mut().find(|known| (known.at, known.reason.as_str()) == failure.kind())
        {
            known.count += 1;
        } else {
            let (source, (at, reason)) = (content.diagnose(&failure.place, ""), failure.kind());
            let (step, reason, seed) = (failure.step, reason.into(), seed.clone());
            self.failures.push(Failures { step, reason, count: 1, seed, file: source.file, line: source.line, at });
        }
        self.failures.sort_by_key(|failures| std::cmp::Reverse(failures.count));
    }
}

/// The mean of one of a survey's distributions.
pub(crate) fn mean(counts: &BTreeMap<u32, u64>) -> f64 {
    let sum: u64 = counts.iter().map(|(&value, count)| u64::from(value) * count).sum();
    sum as f64 / counts.values().sum::<u64>().max(1) as f64
}
