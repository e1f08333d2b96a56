//! A level: the steps that lay out its floor, and the totals (exact amounts) of enemies and loot that the floor holds.

mod catalogue;
mod coverage;
mod step;
mod total;
mod validation;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    ContentText, Designation, EnemyCollection, LootTable, Modifier, RoomCollection, RoomSet, RoomSize, Sprite, TagDef,
    Tileset,
};
use crate::content::read_context::{Problem, Spanned};
use crate::content::schema::record_field_order;
use crate::content::units::{Count, Fraction, Points};
use crate::content::{Content, Entries, Id, Weighted};

pub(crate) use catalogue::{CandidatePool, Catalogue, RoomCandidate, RoomShape};
#[cfg(feature = "window")]
pub(crate) use coverage::Coverage;
pub(crate) use step::{Limits, Purpose, RoomScore, Step, StepKind, StepOrigin};
pub(crate) use total::{ContentTotal, SpreadPattern, TotalKind};

/// A fight has at most this many waves.
pub(crate) const MAX_WAVES: u32 = 3;

/// A level: the steps that lay out its floor, and the totals of what the floor holds.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = record_field_order::<Self>)]
pub(crate) struct LevelDef {
    /// The name that players see.
    pub name: ContentText,
    /// The level's position in the campaign. The floor above has a stair for each level of this depth. A level of
    /// depth 0 is on no route.
    pub depth: Count<0, 100>,
    /// One line about the level, which is shown at the stairs that lead to it.
    #[serde(default)]
    pub about: ContentText,
    /// The picture over the stairs that lead to the level.
    #[serde(default)]
    pub icon: Option<Id<Sprite>>,
    /// Items with these tags are offered more often on the floor.
    #[serde(default)]
    pub rich_in: Vec<Id<TagDef>>,
    /// What a run needs to take the stairs to this level. A run may always go past such a level, or end before it.
    #[serde(default)]
    pub needs: Option<Requirement>,
    /// The text that is shown when a run is won on this floor, in place of that of the rules.
    #[serde(default)]
    pub ending: Option<ContentText>,
    /// A room set that adds its props to a quarter of the fight rooms of the next floor.
    #[serde(default)]
    pub seepage: Option<Id<RoomSet>>,
    /// Modifiers that apply to every mob on the floor.
    #[serde(default)]
    pub difficulty: Vec<Modifier>,
    /// The chance that an ordinary enemy of the floor is an elite.
    #[serde(default)]
    pub elites: Fraction,
    /// The loot table that each cleared room gives a draw from, in place of the one that the rules name.
    #[serde(default)]
    pub room_reward: Option<Id<LootTable>>,
    /// How the floor looks.
    pub tileset: Id<Tileset>,
    /// The collection that rooms of each designation are drawn from. Every designation that the steps place needs one.
    pub rooms: Spanned<Entries<Designation, Spanned<Id<RoomCollection>>>>,
    /// The room set that furnishes the rooms of each designation.
    #[serde(default)]
    pub furnish: Entries<Designation, Id<RoomSet>>,
    /// The chance that a floor has a handmade room, which is one that brings its own enemies and loot.
    #[serde(default)]
    pub handmade: Fraction,
    /// The enemy collection that a handmade room gets when it asks for a `Group`, by the group's name.
    #[serde(default)]
    pub groups: Entries<String, Id<EnemyCollection>>,
    /// Parts of the floor with their own look, furniture and enemies, by name.
    #[serde(default)]
    pub sections: Entries<String, Section>,
    /// A room with more enemies than this splits them into up to three waves. The first number is for a room of one
    /// cell, and the second for a larger room.
    #[serde(default = "default_waves")]
    waves: (Count<1, 100>, Count<1, 100>),
    /// The steps that lay out the floor, in order. A level has at most 200.
    pub steps: Spanned<Vec<Spanned<Step>>>,
    /// The totals of what the floor holds, each under a name of your choice. A level has at most 50.
    pub contents: Spanned<Entries<String, ContentTotal>>,
    /// The level's templates, grouped by room type. Loading fills this in.
    #[serde(skip)]
    pub catalogue: Catalogue,
}

/// A counter that a run must have raised.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = record_field_order::<Self>)]
pub(crate) struct Requirement {
    /// The name of a counter of the run, such as `"run.seals"`.
    pub counter: String,
    /// The least value of the counter.
    pub amount: Points,
    /// What the stairs say while the counter is too low.
    pub hint: ContentText,
}

fn default_waves() -> (Count<1, 100>, Count<1, 100>) {
    (Count(8), Count(12))
}

/// A part of the floor with its own look, furniture and enemies. A step puts rooms into it with `purpose`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = record_field_order::<Self>)]
pub(crate) struct Section {
    /// Replaces the level's tileset.
    #[serde(default)]
    pub tileset: Option<Id<Tileset>>,
    /// Replaces the level's room set for each designation that is listed.
    #[serde(default)]
    pub furnish: Entries<Designation, Id<RoomSet>>,
    /// Replaces the collections of every `Enemies` total.
    #[serde(default)]
    pub enemies: Option<Weighted<Id<EnemyCollection>>>,
}

impl LevelDef {
    pub fn is_in_campaign(&self) -> bool {
        self.depth.0 > 0
    }

    /// The section that rooms with `purpose` belong to, if any.
    pub fn section(&self, purpose: &Purpose) -> Option<&Section> {
        if let Purpose::Section(name) = purpose { self.sections.get(name) } else { None }
    }

    /// The most enemies in one wave, for a room of this size.
    pub fn wave_size(&self, size: RoomSize) -> u32 {
        if size == RoomSize::OneCell { self.waves.0.0 } else { self.waves.1.0 }
    }

    /// The most cells that the level's steps could place.
    pub fn max_cells(&self) -> u64 {
        self.steps.iter().fold(0, |cells, step| step.max_cells().saturating_add(cells))
    }

    /// Checks what would otherwise fail only during generation, and groups the level's templates for the generator.
    pub(in crate::content) fn prepare(&self, content: &Content, problems: &mut Vec<Problem>) -> Catalogue {
        let problems_before = problems.len();
        validation::check(self, problems);
        if problems.len() == problems_before { Catalogue::new(content, self, problems) } else { Catalogue::default() }
    }
}
