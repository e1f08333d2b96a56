//! Tests feats against the profile, and says what they have unlocked.

use super::profile::Profile;
use super::run_summary::RunSummary;
use crate::content::defs::{ChallengeDef, Condition, RunCondition, Unlock};
use crate::content::{Content, Id};
use crate::dungeon::Seed;

/// How far a feat has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FeatProgress {
    pub done: u32,
    pub goal: u32,
}

impl FeatProgress {
    fn of_parts(parts: impl ExactSizeIterator<Item = bool>) -> Self {
        Self { goal: parts.len() as u32, done: parts.filter(|&is_done| is_done).count() as u32 }
    }

    fn fraction(self) -> f32 {
        self.done as f32 / self.goal.max(1) as f32
    }
}

impl Profile {
    /// The finished campaigns in the history, newest first.
    fn counted_runs(&self) -> impl Iterator<Item = &RunSummary> {
        self.history.iter().filter(|run| run.is_finished_campaign())
    }

    pub fn meets(&self, content: &Content, feat: &Condition) -> bool {
        feat.holds(&mut |condition| {
            let mut runs = self.counted_runs();
            let proves = |wanted: &RunCondition, run: &RunSummary| run.test(content, wanted) == Some(true);
            match condition {
                Condition::Unlocked(unlock) => self.has_unlocked(content, *unlock),
                Condition::Said(line) => self.has_heard(content, *line),
                Condition::AnyRun(wanted) => runs.any(|run| proves(wanted, run)),
                Condition::LastRun(wanted) => runs.next().is_some_and(|run| proves(wanted, run)),
                Condition::FirstTime(wanted) => {
                    runs.next().is_some_and(|run| proves(wanted, run)) && !runs.any(|run| proves(wanted, run))
                }
                counted => self.count(counted).is_some_and(|FeatProgress { done, goal }| done >= goal),
            }
        })
    }

    fn count(&self, condition: &Condition) -> Option<FeatProgress> {
        let (done, goal) = match *condition {
            Condition::Floor(floor) => (self.totals.deepest_floor, floor),
            Condition::Runs(runs) => (self.totals.runs, runs),
            Condition::Wins(wins) => (self.totals.wins, wins),
            Condition::Kills(kills) => (self.totals.kills, kills),
            Condition::RoomKills(kills) => (self.totals.room_kills, kills),
            Condition::ItemsMet(items) => (self.items.len() as u32, items),
            Condition::PairsFound(pairs) => (self.pairs.len() as u32, pairs),
            _ => return None,
        };
        Some(FeatProgress { done, goal: goal.0 })
    }

    /// `None` for a feat that counts nothing.
    pub fn progress(&self, content: &Content, feat: &Condition) -> Option<FeatProgress> {
        match feat {
            Condition::All(parts) => Some(FeatProgress::of_parts(parts.iter().map(|part| self.meets(content, part)))),
            Condition::AnyRun(wanted) => {
                let RunCondition::AtLeast(figure, goal) = &**wanted else { return None };
                let best = self.counted_runs().filter_map(|run| run.figure(content, figure)).max();
                Some(FeatProgress { done: best.unwrap_or(0), goal: goal.0 })
            }
            _ => self.count(feat),
        }
    }

    /// Earns every feat that the profile meets. Returns the names of those that are new.
    pub fn earn_feats(&mut self, content: &Content) -> Vec<String> {
        let mut earned = Vec::new();
        // One feat may need another.
        while let Some((id, _)) = { self.locked(content).find(|(_, unlock)| self.meets(content, &unlock.feat.0)) } {
            let name = content.name(id).to_owned();
            self.unlocked.insert(name.clone());
            earned.push(name);
        }
        earned
    }

    pub fn has_unlocked(&self, content: &Content, unlock: Id<Unlock>) -> bool {
        self.unlocked.contains(content.name(unlock))
    }

    fn locked<'a>(&self, content: &'a Content) -> impl Iterator<Item = (Id<Unlock>, &'a Unlock)> {
        content.all::<Unlock>().filter(|&(id, _)| !self.has_unlocked(content, id))
    }

    /// The unlock that `id` is waiting for, among the rewards that `rewards` picks out. `None` if it is open.
    pub fn lock_on<T>(&self, content: &Content, id: Id<T>, rewards: fn(&Unlock) -> &[Id<T>]) -> Option<Id<Unlock>> {
        self.locked(content).find(|(_, unlock)| rewards(unlock).contains(&id)).map(|(unlock, _)| unlock)
    }

    /// The feats that have been begun and not earned, the nearest first.
    pub fn nearest_feats(&self, content: &Content) -> Vec<(Id<Unlock>, FeatProgress)> {
        let counted =
            self.locked(content).filter_map(|(id, unlock)| Some((id, self.progress(content, &unlock.feat.0)?)));
        let mut begun: Vec<_> = counted.filter(|(_, progress)| progress.done > 0).collect();
        begun.sort_by(|a, b| b.1.fraction().total_cmp(&a.1.fraction()));
        begun
    }

    /// The highest rung of Repairs that may be chosen. A win opens the first, and a win on a rung opens the next.
    pub fn open_repairs(&self, content: &Content) -> u32 {
        if self.totals.wins == 0 {
            0
        } else {
            self.totals.repairs.saturating_add(1).min(ChallengeDef::top_rung(content))
        }
    }

    /// The seed for `number` that excludes the items which this profile has not unlocked.
    pub fn seed(&self, content: &Content, number: u64) -> Seed {
        let with_items = self.locked(content).filter(|(_, unlock)| !unlock.items.is_empty());
        let locks = with_items.map(|(id, unlock)| (content.name(id), unlock.letter.as_ref().map(|letter| letter.0)));
        Seed::with_locks(number, locks)
    }
}
