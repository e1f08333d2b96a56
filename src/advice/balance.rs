//! Compares a definition with the game's own of its kind.

use std::ops::Range;

use super::trials::{Trial, TrialMeasure, TrialResults};
use super::{Advice, Adviser, Fault};
use crate::content::defs::{CharacterDef, Faction, LevelDef, MobDef, RelicDef, ScrollDef, WeaponDef};
use crate::content::{Content, Def, DefName, Id};

/// The seeds on which a definition is measured, those on which a change to it is searched for, and those that give a
/// first idea of each of the game's own.
pub(super) const SEEDS: Range<u64> = 0..24;
pub(super) const SEARCH_SEEDS: Range<u64> = 0..8;
const SCREENING_SEEDS: Range<u64> = 0..3;
/// One in this many of the game's own, at each end, is an outlier.
const OUTLIER_SHARE: usize = 10;
/// How many of the game's own that play the same on the first seeds are measured on the rest.
const MAX_TWINS: usize = 6;
/// How many of the game's own definitions give the median.
const MEDIAN_SAMPLE: usize = 15;
/// A definition within this factor of the median is fine.
const TOLERANCE: f32 = 1.5;
/// A mob whose `Undodged` is under this can be dodged.
const DODGEABLE: f32 = 0.25;

/// The range of a measure that is fine, and the value to aim for.
#[derive(Clone, Copy)]
pub(super) struct Yardstick {
    pub median: f32,
    pub low: f32,
    pub high: f32,
}

impl TrialMeasure {
    fn of(content: &Content, def: &DefName) -> &'static [Self] {
        match def.kind {
            WeaponDef::KIND | ScrollDef::KIND | CharacterDef::KIND => &[Self::DamageDealt],
            RelicDef::KIND => &[Self::DamageDealt, Self::DamageTaken],
            MobDef::KIND if content.id_of(&def.name).is_some_and(|mob| fights_alone(content, mob)) => {
                &[Self::Toughness, Self::Harm, Self::Undodged]
            }
            _ => &[],
        }
    }

    fn fault(self, is_high: bool) -> Fault {
        match (self, is_high) {
            (Self::Undodged, _) => Fault::CannotBeDodged,
            (Self::DamageTaken, false) | (Self::DamageDealt | Self::Toughness | Self::Harm, true) => Fault::TooStrong,
            _ => Fault::TooWeak,
        }
    }

    /// `value` as it is reported: as a multiple of the median, or as a percentage.
    pub(super) fn format(self, value: f32, median: f32) -> String {
        match value / median {
            _ if self == Self::Undodged => format!("{:.0}%", 100.0 * value),
            ratio if ratio >= 10.0 => format!("{ratio:.0}"),
            ratio => format!("{ratio:.2}"),
        }
    }

    fn describe(self, results: &TrialResults, median: f32) -> String {
        let (low, high) = results.interval();
        let [mean, low, high] = [results.mean(), low, high].map(|value| self.format(value, median));
        let claim = match self {
            Self::DamageDealt => format!("deals {mean} times the median"),
            Self::DamageTaken => format!("leaves the player taking {mean} times the median damage"),
            Self::Toughness => format!("takes {mean} times the median time to kill"),
            Self::Harm => format!("does {mean} times the median damage"),
            Self::Undodged => format!("lands {mean} of its hits on an expert who dodges"),
        };
        format!("{claim} ({low} to {high}, {} fights)", results.0.len())
    }
}

/// Whether `mob` is an enemy, and not just a part of another.
pub(super) fn fights_alone(content: &Content, mob: Id<MobDef>) -> bool {
    content[mob].faction == Faction::Enemies
        && content.all::<MobDef>().all(|(_, other)| other.parts.iter().all(|part| part.mob != mob))
}

impl Adviser {
    pub(super) fn check_balance(&self, def: &DefName, advice: &mut Advice) {
        let level = self.level_of(def);
        let peers = self.peers(def, level);
        if peers.is_empty() {
            return;
        }
        for &measure in TrialMeasure::of(&self.content, def) {
            let trial = Trial { def: def.clone(), measure, level: self.content.name(level).into() };
            // The game's own are fought on a level of the same depth, as a mod's level is not in the game.
            let peers: Vec<_> =
                peers.iter().map(|def| Trial { def: def.clone(), measure, level: self.game_level(level) }).collect();
            self.check_measure(&trial, &peers, advice);
        }
    }

    /// The first level on which `def` is fought, if it is a mob.
    pub(super) fn level_of(&self, def: &DefName) -> Id<LevelDef> {
        let first = if def.kind == MobDef::KIND { self.reach.first_level_with(def) } else { None };
        first.unwrap_or(self.content.first_level())
    }

    /// The name of `level` if the game has it, or else of the game's level that is nearest in depth.
    fn game_level(&self, level: Id<LevelDef>) -> String {
        let (name, depth) = (self.content.name(level), self.content[level].depth.0);
        let nearest = self
            .game
            .campaign_levels()
            .min_by_key(|&(id, other)| (self.game.name(id) != name, other.depth.0.abs_diff(depth)));
        nearest.map_or(name, |(id, _)| self.game.name(id)).into()
    }

    /// The game's own definitions that `def` is compared with. For a mob those are the bosses, or the other enemies, of
    /// its depth.
    fn peers(&self, def: &DefName, level: Id<LevelDef>) -> Vec<DefName> {
        let all = self.game.names()[def.kind].iter().map(|name| DefName::new(def.kind, name));
        let mob = if def.kind == MobDef::KIND { self.content.id_of::<MobDef>(&def.name) } else { None };
        let Some(mob) = mob else {
            return all.collect();
        };
        let depth = self.game.id_of::<LevelDef>(&self.game_level(level)).map(|level| self.game[level].depth);
        let is_peer = |other: &DefName| {
            let is_alike =
                |id: Id<MobDef>| fights_alone(&self.game, id) && self.game[id].is_boss() == self.content[mob].is_boss();
            let is_as_deep =
                |level: Id<LevelDef>| Some(self.game[level].depth) == depth && self.game_reach.has(level, other);
            self.game.id_of(&other.name).is_some_and(is_alike)
                && (self.reach.first_level_with(def).is_none()
                    || self.game.campaign_levels().any(|(level, _)| is_as_deep(level)))
        };
        all.filter(is_peer).collect()
    }

    fn check_measure(&self, trial: &Trial, peers: &[Trial], advice: &mut Advice) {
        let results = trial.results(&self.content, SEEDS);
        let measure = trial.measure;
        let yardstick = if measure == TrialMeasure::Undodged {
            Yardstick { median: DODGEABLE / 2.0, low: 0.0, high: DODGEABLE }
        } else {
            let sample: Vec<_> = peers.iter().step_by(peers.len().div_ceil(MEDIAN_SAMPLE)).cloned().collect();
            let mut means: Vec<_> =
                self.game_trials.run(&self.game, &sample, SEARCH_SEEDS).iter().map(TrialResults::mean).collect();
            means.sort_by(f32::total_cmp);
            let median = means[means.len() / 2];
            Yardstick { median, low: median / TOLERANCE, high: median * TOLERANCE }
        };
        let (least, most) = results.interval();
        let claim = measure.describe(&results, yardstick.median);
        let is_high = least > yardstick.high;
        let verdict = if is_high || most < yardstick.low {
            let Some((rival, value)) = self.rival(trial, peers, &results, is_high) else {
                let suggestion = self.find_change(trial, results.mean(), yardstick);
                let fault = measure.fault(is_high);
                let claim =
                    if fault == Fault::CannotBeDodged { format!("cannot be dodged: it {claim}") } else { claim };
                return advice.findings.push(self.finding(&trial.def, fault, claim, suggestion));
            };
            format!(
                "is not clearly beyond the game's own \"{}\", at {}",
                rival.name,
                measure.format(value, yardstick.median)
            )
        } else if measure != TrialMeasure::Undodged && (least..=most).contains(&yardstick.median) {
            "is within the noise".into()
        } else {
            "is fine".into()
        };
        advice.notes.push(format!("{} {claim}, which {verdict}", trial.def));
    }

    /// One of the game's own that excuses the `own` results of `trial` for being high or low, and its mean. That is one
    /// which plays the same, or one which they are not clearly beyond: the original of the same name, or the most extreme
    /// once the outliers are set aside.
    fn rival(&self, trial: &Trial, peers: &[Trial], own: &TrialResults, is_high: bool) -> Option<(DefName, f32)> {
        let signed = |value: f32| if is_high { -value } else { value };
        let mut order: Vec<_> = peers.iter().zip(self.game_trials.run(&self.game, peers, SCREENING_SEEDS)).collect();
        order.sort_by(|(_, one), (_, other)| signed(one.mean()).total_cmp(&signed(other.mean())));
        let in_full = |peer: &Trial| self.game_trials.run(&self.game, std::slice::from_ref(peer), SEEDS).remove(0);
        let (least, most) = own.interval();
        let excuses = |peer: &&Trial| signed(in_full(peer).mean()) <= signed(if is_high { least } else { most });
        let twins = order.iter().filter(|(_, screened)| screened.agrees_with(own)).take(MAX_TWINS);
        let twin = twins.map(|&(peer, _)| peer).find(|peer| in_full(peer).agrees_with(own));
        let original = peers.iter().filter(|peer| peer.def == trial.def);
        let rival = twin.or_else(|| original.chain([order[order.len() / OUTLIER_SHARE].0]).find(excuses))?;
        Some((rival.def.clone(), in_full(rival).mean()))
    }
}
