//! A level: the steps that lay out its floor, and the totals of what the floor holds.

mod catalogue;
mod coverage;
mod grammar;
mod step;
mod supply;

use serde::Deserialize;

use super::{Designation, EnemyCollection, Modifier, RoomCollection, RoomSet, RoomSize, Tileset};
use crate::content::scope::{At, Problem};
use crate::content::units::{Count, Fraction};
use crate::content::{Content, Entries, Id, Weighted};

pub(crate) use catalogue::{Catalogue, Design, Outline, Shelf};
#[cfg(feature = "window")]
pub(crate) use coverage::Coverage;
pub(crate) use step::{Limits, Origin, Purpose, Score, Step, StepKind};
pub(crate) use supply::{Spread, Stock, Supply};

/// A fight has at most this many waves.
pub(crate) const MAX_WAVES: u32 = 3;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LevelDef {
    pub name: String,
    /// Its place in the campaign. Levels of equal depth are alternatives.
    pub depth: Count<1, 100>,
    /// Every mob on the floor bears these.
    #[serde(default)]
    pub difficulty: Vec<Modifier>,
    pub tileset: Id<Tileset>,
    pub rooms: At<Entries<Designation, At<Id<RoomCollection>>>>,
    /// The room set that furnishes each designation.
    #[serde(default)]
    pub furnish: Entries<Designation, Id<RoomSet>>,
    /// The chance that a floor has a handmade room.
    #[serde(default)]
    pub handmade: Fraction,
    /// What the groups that handmade rooms ask for mean here.
    #[serde(default)]
    pub groups: Entries<String, Id<EnemyCollection>>,
    #[serde(default)]
    pub sections: Entries<String, Section>,
    /// The most enemies that come at once, until the waves run out: in a room of one cell, and in a larger one.
    #[serde(default = "usual_waves")]
    waves: (Count<1, 100>, Count<1, 100>),
    pub steps: At<Vec<At<Step>>>,
    pub contents: At<Entries<String, Supply>>,
    #[serde(skip)]
    pub catalogue: Catalogue,
}

fn usual_waves() -> (Count<1, 100>, Count<1, 100>) {
    (Count(8), Count(12))
}

/// A part of the floor with a look, furniture and enemies of its own.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Section {
    #[serde(default)]
    pub tileset: Option<Id<Tileset>>,
    #[serde(default)]
    pub furnish: Entries<Designation, Id<RoomSet>>,
    /// These take the place of the collections of every content of enemies.
    #[serde(default)]
    pub enemies: Option<Weighted<Id<EnemyCollection>>>,
}

impl LevelDef {
    pub fn section(&self, purpose: &Purpose) -> Option<&Section> {
        if let Purpose::Section(name) = purpose { self.sections.get(name) } else { None }
    }

    pub fn wave_size(&self, size: RoomSize) -> u32 {
        if size == RoomSize::OneCell { self.waves.0.0 } else { self.waves.1.0 }
    }

    /// The most cells that its steps could lay.
    pub fn most_cells(&self) -> u64 {
        self.steps.iter().fold(0, |cells, step| step.most_cells().saturating_add(cells))
    }

    /// Checks what would otherwise fail only once a floor is made, and sorts its rooms for the generator.
    pub(in crate::content) fn prepare(&self, content: &Content, problems: &mut Vec<Problem>) -> Catalogue {
        let known = problems.len();
        grammar::check(self, problems);
        if problems.len() == known { Catalogue::new(content, self, problems) } else { Catalogue::default() }
    }
}
