//! What lasts from run to run: totals, the history, what has been met, and what has been unlocked.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::daily::Date;
use crate::content::defs::{Feat, ItemId, Unlock};
use crate::content::units::Ticks;
use crate::content::{Content, Id};
use crate::dungeon::Seed;
use crate::sim::state::{Active, InRoom, Inventory, Kind, Rooms, Run, Score, SimEntities, Weapons};
use crate::sim::{Assists, Outcome};

pub(super) const VERSION: u32 = 1;
/// The latest so many runs are listed, and the latest so many have their recordings. Those that are kept come on top.
const HISTORY: usize = 200;
pub(crate) const RECORDINGS: usize = 30;

/// It holds content by name, and keeps names that it does not know.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Profile {
    pub totals: Totals,
    /// The latest first.
    pub history: Vec<Past>,
    pub dailies: BTreeMap<Date, Past>,
    mobs: BTreeSet<String>,
    items: BTreeSet<String>,
    unlocked: BTreeSet<String>,
    /// What to tell the player when the window next opens.
    pub(super) news: Option<String>,
}

/// Of the campaigns that were played to their end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Totals {
    pub runs: u32,
    pub wins: u32,
    pub kills: u32,
    pub room_kills: u32,
    pub ticks: u32,
    pub deepest_floor: u32,
    pub quickest_win: Option<Ticks>,
}

/// A run, with names as they were shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Past {
    pub date: Date,
    pub is_daily: bool,
    pub seed: Seed,
    pub characters: String,
    pub assists: Assists,
    pub end: End,
    pub floor: u32,
    pub level: String,
    pub ticks: Ticks,
    pub kills: u32,
    /// The name of a file in the folder of replays.
    pub recording: Option<String>,
    pub is_kept: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum End {
    Won,
    KilledBy(String),
    /// It can be taken up again.
    Unfinished,
    Crashed,
}

impl Past {
    pub fn of(content: &Content, run: &Run, score: &Score, daily: Option<&Date>) -> Self {
        let characters: Vec<_> = run.characters.iter().map(|&character| content[character].name.as_str()).collect();
        Self {
            date: daily.cloned().unwrap_or_else(Date::today),
            is_daily: daily.is_some(),
            seed: run.config.seed.clone(),
            characters: characters.join(" and "),
            assists: run.config.assists,
            end: match run.outcome {
                Some(Outcome::Won) => End::Won,
                Some(_) => End::KilledBy(score.killed_by.map(|cause| cause.name(content)).unwrap_or_default()),
                None => End::Unfinished,
            },
            floor: run.floor as u32 + 1,
            level: content[run.level()].name.clone(),
            ticks: run.ticks,
            kills: score.kills,
            recording: None,
            is_kept: false,
        }
    }

    pub(super) fn is_same_run(&self, other: &Self) -> bool {
        (&self.seed, &self.characters, self.is_daily) == (&other.seed, &other.characters, other.is_daily)
    }

    /// Higher is better: a quicker win, and else a deeper floor and more kills.
    fn rank(&self) -> (Option<std::cmp::Reverse<Ticks>>, u32, u32) {
        ((self.end == End::Won).then_some(std::cmp::Reverse(self.ticks)), self.floor, self.kills)
    }

    pub fn result(&self) -> String {
        match &self.end {
            End::Won => "Got out".into(),
            End::KilledBy(killer) => format!("Fell to {killer}, floor {}", self.floor),
            End::Unfinished => format!("Unfinished, floor {}", self.floor),
            End::Crashed => format!("Cut off by a crash, floor {}", self.floor),
        }
    }

    /// A line to send to a friend.
    pub fn boast(&self) -> String {
        let Self { date, characters, ticks, kills, .. } = self;
        let assists = self.assists.describe().map(|assists| format!(" · {assists}")).unwrap_or_default();
        format!("MicroRogue daily {date} · {characters} · {} · {ticks} · {kills} kills{assists}", self.result())
    }
}

impl Totals {
    /// How far they have come with `feat`, and how far it is.
    pub fn towards(&self, feat: Feat) -> (u32, u32) {
        match feat {
            Feat::Floor(floor) => (self.deepest_floor, floor.0),
            Feat::Runs(runs) => (self.runs, runs.0),
            Feat::Wins(wins) => (self.wins, wins.0),
            Feat::Kills(kills) => (self.kills, kills.0),
            Feat::RoomKills(kills) => (self.room_kills, kills.0),
        }
    }
}

impl Profile {
    /// Counts a campaign that has ended, and gives what that unlocks.
    pub(super) fn count(&mut self, content: &Content, past: &Past, score: &Score) -> Vec<String> {
        let (totals, is_won) = (&mut self.totals, past.end == End::Won);
        for (total, more) in [
            (&mut totals.runs, 1),
            (&mut totals.wins, u32::from(is_won)),
            (&mut totals.kills, score.kills),
            (&mut totals.room_kills, score.room_kills),
            (&mut totals.ticks, past.ticks.0),
        ] {
            *total = total.saturating_add(more);
        }
        totals.deepest_floor = totals.deepest_floor.max(past.floor);
        totals.quickest_win = totals.quickest_win.into_iter().chain(is_won.then_some(past.ticks)).min();
        if past.is_daily && self.dailies.get(&past.date).is_none_or(|best| best.rank() < past.rank()) {
            self.dailies.insert(past.date.clone(), past.clone());
        }
        let earned = content.all::<Unlock>().filter(|(_, unlock)| {
            let (done, goal) = totals.towards(unlock.feat);
            done >= goal
        });
        earned.map(|(id, _)| content.name(id).to_owned()).filter(|name| self.unlocked.insert(name.clone())).collect()
    }

    /// Whether the last entry of the history is a crash of the run `past`.
    pub(super) fn has_just_crashed(&self, past: &Past) -> bool {
        self.history.first().is_some_and(|last| last.end == End::Crashed && last.is_same_run(past))
    }

    /// Puts `past` at the head of the history, and gives the names of the recordings that must go. A run that has gone
    /// on after a crash takes the place of that entry, whose recording stays on disk.
    pub(super) fn remember(&mut self, mut past: Past) -> Vec<String> {
        if self.has_just_crashed(&past) {
            past.is_kept |= self.history.remove(0).is_kept;
        }
        self.history.insert(0, past);
        let (mut place, mut pruned) = (0, Vec::new());
        self.history.retain_mut(|past| {
            place += usize::from(!past.is_kept);
            pruned.extend(past.recording.take_if(|_| !past.is_kept && place > RECORDINGS));
            past.is_kept || place <= HISTORY
        });
        pruned
    }

    pub fn has_unlocked(&self, content: &Content, unlock: Id<Unlock>) -> bool {
        self.unlocked.contains(content.name(unlock))
    }

    /// The seed for `number` that is without what has yet to be unlocked.
    pub fn seed(&self, content: &Content, number: u64) -> Seed {
        let locked = content.all::<Unlock>().filter(|&(id, _)| !self.has_unlocked(content, id));
        let letters: BTreeSet<_> = locked.map(|(_, unlock)| unlock.letter.0).collect();
        Seed::locking(number, &String::from_iter(letters))
    }

    pub fn has_met(&self, content: &Content, kind: Kind) -> bool {
        (if let Kind::Mob(_) = kind { &self.mobs } else { &self.items }).contains(kind.id(content))
    }

    /// Takes the mobs and items of the rooms around the players into the codex.
    pub(super) fn look_around(&mut self, world: &World) {
        let (content, rooms) = (world.resource::<Content>(), world.resource::<Rooms>());
        for entity in world.resource::<SimEntities>().entities().into_iter().map(|entity| world.entity(entity)) {
            let is_seen =
                entity.contains::<Active>() && entity.get().is_some_and(|&InRoom(room)| rooms.is_entered(room));
            let items: Vec<ItemId> = match entity.get::<Kind>().filter(|_| is_seen) {
                Some(mob @ Kind::Mob(_)) => {
                    self.mobs.insert(mob.id(content).into());
                    continue;
                }
                Some(&Kind::Item(item)) => vec![item],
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
