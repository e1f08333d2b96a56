//! What the history keeps about a run besides its result, and the conditions that feats test on it.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::run_summary::{RunEnd, RunSummary};
use crate::content::Content;
use crate::content::defs::{DamageSource, ItemId, Listed, RunCondition, RunFigure};
use crate::content::units::TICK_RATE;
use crate::sim::Report;
use crate::sim::state::{Run, Score};

/// Content is stored by the names of its definitions.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct RunDetails {
    /// Whether it was a whole campaign that could be lost.
    pub is_campaign: bool,
    pub characters: Vec<String>,
    pub route: Vec<String>,
    pub rules: Vec<String>,
    /// How many of `rules` are in the list of challenges.
    pub challenges: u32,
    pub repairs: u32,
    /// The weapons, scrolls and relics that were held at the end.
    pub items: Vec<String>,
    pub pairs: Vec<String>,
    pub bosses_beaten: BTreeSet<String>,
    pub killed_by: Option<String>,
    pub damage_from: BTreeMap<String, u32>,
    pub room_kills_by: BTreeMap<String, u32>,
    pub kicks: u32,
    pub best_chain: u32,
    pub poise_breaks: u32,
    pub coins: u32,
    pub coins_spent: u32,
}

impl RunDetails {
    pub(super) fn of(world: &World) -> Self {
        let (content, run, score) = (world.resource::<Content>(), world.resource::<Run>(), world.resource::<Score>());
        let report = Report::of(world);
        let beaten = score.bosses.iter().filter(|(_, boss)| boss.is_beaten);
        Self {
            is_campaign: run.config.level.is_none() && !run.config.invulnerable,
            characters: run.characters.iter().map(|&character| content.name(character).into()).collect(),
            route: report.route,
            rules: run.config.rules.clone(),
            challenges: run.challenge_defs(content).filter(|def| def.listed == Listed::Challenges).count() as u32,
            repairs: run.config.repairs,
            items: report.items,
            pairs: report.pairs,
            bosses_beaten: beaten.map(|(&mob, _)| content.name(mob).into()).collect(),
            killed_by: report.killed_by,
            damage_from: report.damage_from,
            room_kills_by: report.room_kills_by,
            kicks: report.kicks,
            best_chain: report.best_chain,
            poise_breaks: report.poise_breaks,
            coins: report.coins_left,
            coins_spent: report.coins_spent,
        }
    }

    /// The items that were held at the end, and that `content` has.
    pub fn held_items(&self, content: &Content) -> impl Iterator<Item = ItemId> {
        self.items.iter().filter_map(|name| ItemId::find(content, name).ok())
    }
}

impl RunSummary {
    /// Whether the run meets `condition`. `None` if that depends on details which the summary lacks.
    pub(super) fn test(&self, content: &Content, condition: &RunCondition) -> Option<bool> {
        let details = self.details.as_ref();
        let has = |names: &[String], name: &str| names.iter().any(|other| other == name);
        let test_each = |parts: &[RunCondition]| parts.iter().map(|part| self.test(content, part)).collect::<Vec<_>>();
        Some(match *condition {
            RunCondition::Won => self.end == RunEnd::Won,
            RunCondition::Died => matches!(self.end, RunEnd::KilledBy(_)),
            RunCondition::Daily => self.is_daily,
            RunCondition::KilledBy(ref sources) => {
                let killer = details?.killed_by.as_deref();
                sources.iter().any(|source| Some(source.id(content)) == killer)
            }
            RunCondition::EndedOn(level) => self.level == content.name(level),
            RunCondition::Reached(level) => {
                self.level == content.name(level) || has(&details?.route, content.name(level))
            }
            RunCondition::As(character) => has(&self.characters, content.name(character)),
            RunCondition::Under(challenge) => {
                details.is_some_and(|details| has(&details.rules, content.name(challenge)))
            }
            RunCondition::Beat(mob) => details?.bosses_beaten.contains(content.name(mob)),
            RunCondition::Held(item) => has(&details?.items, item.label(content).id),
            RunCondition::Paired(pair) => has(&details?.pairs, content.name(pair)),
            RunCondition::AtLeast(ref figure, least) => self.figure(content, figure)? >= least.0,
            RunCondition::AtMost(ref figure, most) => self.figure(content, figure)? <= most.0,
            RunCondition::Not(ref inner) => !self.test(content, inner)?,
            RunCondition::All(ref parts) => combine(&test_each(parts), false)?,
            RunCondition::Any(ref parts) => combine(&test_each(parts), true)?,
        })
    }

    /// `None` if the summary lacks the details. A run without details had no challenges and no Repairs.
    pub(super) fn figure(&self, content: &Content, figure: &RunFigure) -> Option<u32> {
        let details = self.details.as_ref();
        let total = |counts: &BTreeMap<String, u32>| counts.values().copied().fold(0, u32::saturating_add);
        let total_of = |counts: &BTreeMap<String, u32>, sources: &[DamageSource]| {
            sources.iter().filter_map(|source| counts.get(source.id(content))).copied().fold(0, u32::saturating_add)
        };
        let count_items =
            |wanted: &dyn Fn(&ItemId) -> bool| Some(details?.held_items(content).filter(wanted).count() as u32);
        Some(match figure {
            RunFigure::Floor => self.floor,
            RunFigure::Seconds => self.ticks.0 / TICK_RATE,
            RunFigure::Kills => self.kills,
            RunFigure::RoomKills => total(&details?.room_kills_by),
            RunFigure::KillsBy(sources) => total_of(&details?.room_kills_by, sources),
            RunFigure::Damage => total(&details?.damage_from),
            RunFigure::DamageFrom(sources) => total_of(&details?.damage_from, sources),
            RunFigure::Kicks => details?.kicks,
            RunFigure::Chain => details?.best_chain,
            RunFigure::PoiseBreaks => details?.poise_breaks,
            RunFigure::Pairs => details?.pairs.len() as u32,
            RunFigure::Relics => count_items(&|item| matches!(item, ItemId::Relic(_)))?,
            RunFigure::Tagged(tag) => count_items(&|item| item.tags(content).contains(tag))?,
            RunFigure::Coins => details?.coins,
            RunFigure::CoinsSpent => details?.coins_spent,
            RunFigure::Repairs => details.map_or(0, |details| details.repairs),
            RunFigure::Challenges => details.map_or(0, |details| details.challenges),
            RunFigure::Players => self.characters.len() as u32,
        })
    }
}

/// Combines `results`, some of which may be unknown. One that is `decisive` settles the answer: `false` for "all", and
/// `true` for "any".
fn combine(results: &[Option<bool>], decisive: bool) -> Option<bool> {
    if results.contains(&Some(decisive)) {
        Some(decisive)
    } else if results.contains(&None) {
        None
    } else {
        Some(!decisive)
    }
}
