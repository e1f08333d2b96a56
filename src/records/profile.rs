//! The player's profile, which persists between runs: totals, the history of past runs, the codex (the mobs and items
//! that the player has met) and the unlocked items.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::daily::Date;
use super::session::Session;
use crate::content::defs::{Condition, ItemId, PairDef, Unlock};
use crate::content::units::Ticks;
use crate::content::{Content, Id};
use crate::dungeon::Seed;
use crate::sim::state::{Active, InRoom, Inventory, Kind, Rooms, Run, Score, SimEntities, Weapons};
use crate::sim::{Assists, Outcome};

pub(super) const VERSION: u32 = 1;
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
    items: BTreeSet<String>,
    /// The pairs that the player has completed.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pairs: BTreeSet<String>,
    /// The names of the unlocks that have been earned.
    unlocked: BTreeSet<String>,
    /// A message about a crash, to show when the window next opens.
    #[serde(rename = "news")]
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
    pub quickest_win: Option<Ticks>,
}

/// One run in the history. Characters, levels and killers are stored by display name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RunSummary {
    pub date: Date,
    pub is_daily: bool,
    pub seed: Seed,
    pub characters: String,
    pub assists: Assists,
    pub end: RunEnd,
    /// The floor that the run reached, counted from 1.
    pub floor: u32,
    pub level: String,
    pub ticks: Ticks,
    pub kills: u32,
    /// The name of a file in `replays/`.
    pub recording: Option<String>,
    /// Whether the player has protected this run and its recording from being deleted when they get old.
    pub is_kept: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum RunEnd {
    Won,
    KilledBy(String),
    /// The run can be resumed.
    Unfinished,
    Crashed,
}

impl RunSummary {
    pub fn of(content: &Content, run: &Run, score: &Score, daily: Option<&Date>) -> Self {
        let characters: Vec<_> = run.characters.iter().map(|&character| content[character].name.as_str()).collect();
        Self {
            date: daily.cloned().unwrap_or_else(Date::today),
            is_daily: daily.is_some(),
            seed: run.config.seed.clone(),
            characters: characters.join(" and "),
            assists: run.config.assists,
            end: match run.outcome {
                Some(Outcome::Won) => RunEnd::Won,
                Some(_) => RunEnd::KilledBy(score.killed_by.map(|cause| cause.name(content)).unwrap_or_default()),
                None => RunEnd::Unfinished,
            },
            floor: run.floor as u32 + 1,
            level: content[run.level()].name.clone(),
            ticks: run.ticks,
            kills: score.kills,
            recording: None,
            is_kept: false,
        }
    }

    /// The summary of the run in `world`.
    pub fn of_world(world: &World) -> Self {
        let daily = world.get_resource().and_then(Session::daily_date);
        Self::of(world.resource(), world.resource(), world.resource(), daily)
    }

    pub(super) fn is_same_run(&self, other: &Self) -> bool {
        (&self.seed, &self.characters, self.is_daily) == (&other.seed, &other.characters, other.is_daily)
    }

    /// Orders daily results, with the best highest: the fastest win, then the deepest floor, then the most kills.
    fn rank(&self) -> (Option<std::cmp::Reverse<Ticks>>, u32, u32) {
        ((self.end == RunEnd::Won).then_some(std::cmp::Reverse(self.ticks)), self.floor, self.kills)
    }

    /// How the run ended, as a phrase for the player.
    pub fn result(&self) -> String {
        match &self.end {
            RunEnd::Won => "Got out".into(),
            RunEnd::KilledBy(killer) => format!("Fell to {killer}, floor {}", self.floor),
            RunEnd::Unfinished => format!("Unfinished, floor {}", self.floor),
            RunEnd::Crashed => format!("Cut off by a crash, floor {}", self.floor),
        }
    }

    /// A daily result as one line of text to share.
    pub fn share_text(&self) -> String {
        let Self { date, characters, ticks, kills, .. } = self;
        let assists = self.assists.describe().map(|assists| format!(" · {assists}")).unwrap_or_default();
        format!("MicroRogue daily {date} · {characters} · {} · {ticks} · {kills} kills{assists}", self.result())
    }
}

impl Totals {
    /// For a condition that counts something, the count so far and the count that it requires.
    pub fn progress(&self, condition: &Condition) -> Option<(u32, u32)> {
        Some(match condition {
            Condition::Floor(floor) => (self.deepest_floor, floor.0),
            Condition::Runs(runs) => (self.runs, runs.0),
            Condition::Wins(wins) => (self.wins, wins.0),
            Condition::Kills(kills) => (self.kills, kills.0),
            Condition::RoomKills(kills) => (self.room_kills, kills.0),
            _ => return None,
        })
    }

    fn satisfy(&self, feat: &Condition) -> bool {
        feat.holds(&mut |condition| self.progress(condition).is_some_and(|(done, goal)| done >= goal))
    }
}

impl Profile {
    /// Adds a finished campaign to the totals. Returns the names of the unlocks that it earns.
    pub(super) fn count_run(&mut self, content: &Content, summary: &RunSummary, score: &Score) -> Vec<String> {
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
        if is_won && totals.quickest_win.is_none_or(|best| summary.ticks < best) {
            totals.quickest_win = Some(summary.ticks);
        }
        if summary.is_daily && self.dailies.get(&summary.date).is_none_or(|best| best.rank() < summary.rank()) {
            self.dailies.insert(summary.date.clone(), summary.clone());
        }
        let earned = content.all::<Unlock>().filter(|(_, unlock)| totals.satisfy(&unlock.feat.0));
        earned.map(|(id, _)| content.name(id).to_owned()).filter(|name| self.unlocked.insert(name.clone())).collect()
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

    pub fn has_unlocked(&self, content: &Content, unlock: Id<Unlock>) -> bool {
        self.unlocked.contains(content.name(unlock))
    }

    /// The seed for `number` that excludes the items which this profile has not unlocked.
    pub fn seed(&self, content: &Content, number: u64) -> Seed {
        let locked = content.all::<Unlock>().filter(|&(id, _)| !self.has_unlocked(content, id));
        let letters: BTreeSet<_> = locked.map(|(_, unlock)| unlock.letter.0).collect();
        Seed::with_locked_unlocks(number, &String::from_iter(letters))
    }

    pub fn has_met(&self, content: &Content, kind: Kind) -> bool {
        (if let Kind::Mob(_) = kind { &self.mobs } else { &self.items }).contains(kind.id(content))
    }

    pub fn knows_pair(&self, content: &Content, pair: Id<PairDef>) -> bool {
        self.pairs.contains(content.name(pair))
    }

    /// Adds to the codex the active mobs and items in entered rooms, and the items that are being carried.
    pub(super) fn update_codex(&mut self, world: &World) {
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
