//! The player's profile, which persists between runs: totals, the history of past runs, the codex (the mobs and items
//! that the player has met) and the unlocked items.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::daily::Date;
use super::run_summary::{RunEnd, RunSummary};
use crate::content::defs::{ItemId, PairDef};
use crate::content::units::{TICK_RATE, Ticks};
use crate::content::{Content, Id};
use crate::dungeon::Seed;
use crate::sim::state::{Active, InRoom, Inventory, Kind, Rooms, Run, Score, SimEntities, Weapons};

/// Version 2 adds fields, whose defaults are right for version 1, and stores ids where that had names.
pub(super) const VERSION: u32 = 2;
/// How many runs the history lists, and how many of them have a recording. Runs that the player has protected
/// (`is_kept`) do not count.
const MAX_HISTORY: usize = 200;
pub(crate) const MAX_RECORDINGS: usize = 30;

/// Content is stored by name. Names that the current content lacks are preserved.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Profile {
    pub totals: Totals,
    /// Newest first.
    pub history: Vec<RunSummary>,
    /// The best result of the daily run of each date.
    pub dailies: BTreeMap<Date, RunSummary>,
    /// The mobs in the codex.
    mobs: BTreeSet<String>,
    /// The items in the codex.
    pub(super) items: BTreeSet<String>,
    /// The pairs that the player has completed.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) pairs: BTreeSet<String>,
    /// The names of the unlocks that have been earned.
    pub(super) unlocked: BTreeSet<String>,
    /// The lines that have been said, with the latest last.
    pub(super) said: Vec<String>,
    /// How often each resident has been spoken to since the last run.
    pub(super) talks: BTreeMap<String, u32>,
    /// What the player has done, and needs no hint for.
    pub learnt: BTreeSet<Lesson>,
    /// The path of the recording of a crash, to show when the window next opens.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) crashed_recording: Option<String>,
    /// Version 1 stored the whole message instead.
    #[serde(rename = "news", skip_serializing_if = "Option::is_none")]
    pub(super) crash_notice: Option<String>,
}

/// Totals over the campaigns that were won or lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Totals {
    pub runs: u32,
    pub wins: u32,
    pub kills: u32,
    /// Kills by the room's hazards, such as traps and pits.
    pub room_kills: u32,
    pub ticks: u32,
    pub deepest_floor: u32,
    /// The quickest win with no challenge.
    pub quickest_win: Option<Ticks>,
    /// The highest rung of Repairs that has been won with no challenge.
    pub repairs: u32,
}

/// Something that the hints of a first run teach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Lesson {
    Move,
    Fire,
    Roll,
    Kick,
}

impl Profile {
    /// Adds a finished campaign to the totals.
    pub(super) fn count_run(&mut self, summary: &RunSummary, score: &Score) {
        let totals = &mut self.totals;
        let is_won = summary.end == RunEnd::Won;
        for (total, amount) in [
            (&mut totals.runs, 1),
            (&mut totals.wins, u32::from(is_won)),
            (&mut totals.kills, score.kills),
            (&mut totals.room_kills, score.room_kills),
            (&mut totals.ticks, summary.ticks.0),
        ] {
            *total = total.saturating_add(amount);
        }
        totals.deepest_floor = totals.deepest_floor.max(summary.floor);
        let (challenges, repairs) = summary.details.as_ref().map_or((0, 0), |run| (run.challenges, run.repairs));
        if is_won && challenges == 0 {
            totals.quickest_win = Some(totals.quickest_win.map_or(summary.ticks, |best| best.min(summary.ticks)));
            totals.repairs = totals.repairs.max(repairs);
        }
        if summary.is_daily && self.dailies.get(&summary.date).is_none_or(|best| best.rank() < summary.rank()) {
            self.dailies.insert(summary.date.clone(), summary.clone());
        }
    }

    /// The challenge that teaches the game, if the player's next run is to have it.
    pub fn first_run_rules(&self, content: &Content) -> Option<String> {
        if self.totals.runs > 0 || self.learnt.contains(&Lesson::Kick) {
            return None;
        }
        content.rules().first_run.map(|challenge| content.name(challenge).into())
    }

    /// The index in the history of the best finished run of `seed` that still has its recording.
    pub fn best_recorded_run(&self, seed: &Seed) -> Option<usize> {
        let is_wanted = |run: &RunSummary| run.seed == *seed && run.is_finished_campaign() && run.recording.is_some();
        let runs = self.history.iter().enumerate().filter(|(_, run)| is_wanted(run));
        runs.max_by_key(|(_, run)| run.rank()).map(|(index, _)| index)
    }

    /// How many different lines have been said.
    pub fn lines_heard(&self) -> usize {
        self.said.len()
    }

    /// Whether the newest entry of the history is a crash of the run that `summary` describes.
    pub(super) fn last_entry_is_crash_of(&self, summary: &RunSummary) -> bool {
        self.history.first().is_some_and(|last| last.end == RunEnd::Crashed && last.is_same_run(summary))
    }

    /// Adds `summary` to the history, and returns the names of the recordings to delete. A run that was continued after
    /// a crash replaces the crash's entry, whose recording stays on disk.
    pub(super) fn add_to_history(&mut self, mut summary: RunSummary) -> Vec<String> {
        if self.last_entry_is_crash_of(&summary) {
            summary.is_kept |= self.history.remove(0).is_kept;
        }
        self.history.insert(0, summary);
        let mut unprotected_count = 0;
        let mut pruned = Vec::new();
        self.history.retain_mut(|summary| {
            unprotected_count += usize::from(!summary.is_kept);
            if !summary.is_kept && unprotected_count > MAX_RECORDINGS {
                pruned.extend(summary.recording.take());
            }
            summary.is_kept || unprotected_count <= MAX_HISTORY
        });
        pruned
    }

    pub fn has_met(&self, content: &Content, kind: Kind) -> bool {
        let met = if let Kind::Mob(_) = kind { &self.mobs } else { &self.items };
        met.contains(kind.id(content))
    }

    pub fn knows_pair(&self, content: &Content, pair: Id<PairDef>) -> bool {
        self.pairs.contains(content.name(pair))
    }

    /// Adds to the codex the active mobs and items in entered rooms, and the items that are being carried. It is called
    /// on each tick, and looks once a second and when the run ends.
    pub fn update_codex(&mut self, world: &World) {
        let run = world.resource::<Run>();
        if run.ticks.0 % TICK_RATE != 1 && run.outcome.is_none() {
            return;
        }
        let content = world.resource::<Content>();
        let rooms = world.resource::<Rooms>();
        self.pairs.extend(world.resource::<Score>().pairs.iter().map(|&pair| content.name(pair).into()));
        for entity in world.resource::<SimEntities>().entities().into_iter().map(|entity| world.entity(entity)) {
            let is_seen =
                entity.contains::<Active>() && entity.get().is_some_and(|&InRoom(room)| rooms.is_entered(room));
            let items: Vec<ItemId> = match entity.get::<Kind>() {
                Some(mob @ Kind::Mob(_)) if is_seen => {
                    self.mobs.insert(mob.id(content).into());
                    continue;
                }
                Some(&Kind::Item(item)) if is_seen => vec![item],
                _ => entity
                    .get()
                    .into_iter()
                    .flat_map(Weapons::items)
                    .chain(entity.get().into_iter().flat_map(Inventory::items))
                    .collect(),
            };
            self.items.extend(items.into_iter().map(|item| item.label(content).id.into()));
        }
    }
}
