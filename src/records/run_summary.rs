//! One run as the history lists it.

use bevy::prelude::*;
use serde::{Deserialize, Deserializer, Serialize};

use super::daily::Date;
use super::run_details::RunDetails;
use super::session::Session;
use crate::content::defs::{CharacterDef, ContentText, LevelDef, MobDef};
use crate::content::units::Ticks;
use crate::content::{Content, Def};
use crate::dungeon::Seed;
use crate::language::tr;
use crate::sim::state::{Cause, Run, Score};
use crate::sim::{Assists, Outcome};

/// One run in the history. Characters, levels and killers are stored by id. One that the content lacks shows as it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RunSummary {
    pub date: Date,
    pub is_daily: bool,
    pub seed: Seed,
    #[serde(deserialize_with = "read_characters")]
    pub characters: Vec<String>,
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
        Self {
            date: daily.cloned().unwrap_or_else(Date::today),
            is_daily: daily.is_some(),
            seed: run.config.full_seed(),
            characters: run.characters.iter().map(|&character| content.name(character).into()).collect(),
            assists: score.strongest_assists(run.config.assists),
            end: match run.outcome {
                Some(Outcome::Won) => RunEnd::Won,
                Some(_) => RunEnd::KilledBy(score.killed_by.map(|cause| cause.id(content).into()).unwrap_or_default()),
                None => RunEnd::Unfinished,
            },
            floor: run.floor as u32 + 1,
            level: content.name(run.level()).into(),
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

    /// Version 1 of the profile stored English names in place of ids.
    pub(super) fn replace_names_by_ids(&mut self, content: &Content) {
        fn replace<T: Def + 'static>(content: &Content, stored: &mut String, name: fn(&T) -> &ContentText) {
            if content.id_of::<T>(stored).is_some() {
                return;
            }
            let named = content.all::<T>().find(|(_, def)| name(def).english() == stored);
            if let Some((id, _)) = named {
                *stored = content.name(id).into();
            }
        }
        self.characters.iter_mut().for_each(|character| replace(content, character, |def: &CharacterDef| &def.name));
        replace(content, &mut self.level, |def: &LevelDef| &def.name);
        if let RunEnd::KilledBy(killer) = &mut self.end {
            replace(content, killer, |def: &MobDef| &def.name);
            let as_id = killer.replace(' ', "_");
            if Cause::find(content, &as_id).is_some() {
                *killer = as_id;
            }
        }
    }

    pub fn character_names(&self, content: &Content) -> String {
        let name =
            |id: &String| content.id_of::<CharacterDef>(id).map_or(id.clone(), |id| content[id].name.to_string());
        self.characters
            .iter()
            .map(name)
            .reduce(|first, last| tr!("list-and", first = first, last = last))
            .unwrap_or_default()
    }

    pub fn level_name(&self, content: &Content) -> String {
        content.id_of::<LevelDef>(&self.level).map_or(self.level.clone(), |id| content[id].name.to_string())
    }

    /// How the run ended, as a phrase for the player.
    pub fn result(&self, content: &Content) -> String {
        match &self.end {
            RunEnd::Won => tr!("result-won"),
            RunEnd::KilledBy(id) => {
                let killer = Cause::find(content, id).map_or(id.clone(), |cause| cause.name(content));
                tr!("result-killed", killer = killer, floor = self.floor)
            }
            RunEnd::Unfinished => tr!("result-unfinished", floor = self.floor),
            RunEnd::Crashed => tr!("result-crashed", floor = self.floor),
        }
    }

    /// A daily result as one line of text to share.
    pub fn share_text(&self, content: &Content) -> String {
        let (characters, result) = (self.character_names(content), self.result(content));
        let line = tr!(
            "daily-share",
            date = self.date,
            characters = characters,
            result = result,
            time = self.ticks,
            kills = self.kills
        );
        self.assists.describe().into_iter().fold(line, |line, assists| format!("{line} · {assists}"))
    }
}

/// Version 1 of the profile has one text, such as "Gunner and Knight".
fn read_characters<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum StoredCharacters {
        Ids(Vec<String>),
        Names(String),
    }

    Ok(match StoredCharacters::deserialize(deserializer)? {
        StoredCharacters::Ids(ids) => ids,
        StoredCharacters::Names(names) => names.split(" and ").map(String::from).collect(),
    })
}
