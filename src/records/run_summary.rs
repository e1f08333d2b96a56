//! One run as the history lists it.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::daily::Date;
use super::run_details::RunDetails;
use super::session::Session;
use crate::content::Content;
use crate::content::units::Ticks;
use crate::dungeon::Seed;
use crate::sim::state::{Run, Score};
use crate::sim::{Assists, Outcome};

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
    /// `None` for a run that crashed, and for one from version 1 of the profile.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub details: Option<RunDetails>,
    /// The names of the mods that were loaded.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub mods: Vec<String>,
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
            seed: run.config.full_seed(),
            characters: characters.join(" and "),
            assists: score.strongest_assists(run.config.assists),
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
            details: None,
            mods: content.mod_names(),
        }
    }

    /// The summary of the run in `world`.
    pub fn of_world(world: &World) -> Self {
        let daily = world.get_resource().and_then(Session::daily_date);
        Self {
            details: Some(RunDetails::of(world)),
            ..Self::of(world.resource(), world.resource(), world.resource(), daily)
        }
    }

    /// Whether feats count the run. Without details, a win on the first floor shows that only one level was played.
    pub(super) fn is_finished_campaign(&self) -> bool {
        let is_one_level = self.end == RunEnd::Won && self.floor == 1;
        matches!(self.end, RunEnd::Won | RunEnd::KilledBy(_))
            && self.details.as_ref().map_or(!is_one_level, |details| details.is_campaign)
    }

    pub(super) fn is_same_run(&self, other: &Self) -> bool {
        (&self.seed, &self.characters, self.is_daily) == (&other.seed, &other.characters, other.is_daily)
    }

    /// Orders the results of one seed, with the best highest: the fastest win, then the deepest floor, then the most kills.
    pub(super) fn rank(&self) -> (Option<std::cmp::Reverse<Ticks>>, u32, u32) {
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
