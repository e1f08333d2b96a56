//! Sums up many runs for a designer: wins, deaths, time, and how the bot fared with each weapon and relic.

use std::collections::BTreeMap;
use std::io::{self, Write};

use crate::content::defs::{ItemId, LevelDef};
use crate::content::units::{TICK_RATE, Ticks};
use crate::content::{Content, Id};
use crate::sim::state::{Cause, FightStats, Run, Score};
use crate::sim::{Outcome, Report, Simulation};

/// An item is an outlier if it deals or takes this many times more or less than usual.
const DEALT_OUTLIER: f64 = 1.4;
const TAKEN_OUTLIER: f64 = 1.8;
/// It is not judged on less fighting than this, in ticks, nor on fewer expected points of health lost.
const LEAST_TICKS: u64 = 600 * TICK_RATE as u64;
const LEAST_TAKEN: f64 = 20.0;
/// The causes of harm that are listed, besides those of deaths.
const CAUSES: usize = 12;

pub(super) struct Played {
    pub report: Report,
    score: Score,
    levels: Vec<Id<LevelDef>>,
}

impl Played {
    pub fn of(simulation: &Simulation, report: Report) -> Self {
        let world = simulation.world();
        Self { report, score: world.resource::<Score>().clone(), levels: world.resource::<Run>().levels.clone() }
    }
}

#[derive(Default)]
pub(super) struct Summary {
    all: Count,
    kills: u64,
    room_kills: u64,
    /// Of the runs that were won: the ticks of them all, those spent fighting, and the shortest and longest.
    won_ticks: (u64, u64),
    won_span: Option<(u32, u32)>,
    /// By position in the run, and level.
    floors: BTreeMap<(usize, Id<LevelDef>), FloorTotals>,
    /// Deaths, and health lost.
    causes: BTreeMap<Cause, (u64, u64)>,
    holders: BTreeMap<ItemId, Count>,
}

#[derive(Clone, Copy, Default)]
struct Count {
    runs: u64,
    wins: u64,
}

#[derive(Default)]
struct FloorTotals {
    runs: u64,
    deaths: u64,
    /// Those that went on to the next floor, and their time on this one.
    finished: u64,
    ticks: u64,
    fight_ticks: u64,
    fights: FightStats,
    items: BTreeMap<ItemId, FightStats>,
}

fn percent(part: u64, whole: u64) -> String {
    (part * 100 + whole / 2).checked_div(whole).map_or("-".into(), |percent| format!("{percent}%"))
}

fn mean_time(ticks: u64, runs: u64) -> String {
    ticks.checked_div(runs).map_or("-".into(), |mean| Ticks(mean as u32).to_string())
}

impl Summary {
    pub fn add(&mut self, Played { report, score, levels }: &Played) {
        let (is_won, has_died) = (report.outcome == Outcome::Won, report.outcome == Outcome::Died);
        let count = |count: &mut Count| *count = Count { runs: count.runs + 1, wins: count.wins + u64::from(is_won) };
        count(&mut self.all);
        self.kills += u64::from(report.kills);
        self.room_kills += u64::from(report.room_kills);
        if is_won {
            self.won_ticks =
                (self.won_ticks.0 + u64::from(report.ticks), self.won_ticks.1 + u64::from(report.fight_ticks));
            let (shortest, longest) = self.won_span.unwrap_or((u32::MAX, 0));
            self.won_span = Some((shortest.min(report.ticks), longest.max(report.ticks)));
        }
        for (position, (floor, &level)) in score.floors.iter().zip(levels).enumerate() {
            let (totals, is_last) = (self.floors.entry((position, level)).or_default(), position + 1 == report.floor);
            totals.runs += 1;
            totals.deaths += u64::from(is_last && has_died);
            if is_won || !is_last {
                totals.finished += 1;
                totals.ticks += u64::from(floor.ticks);
                totals.fight_ticks += floor.fights.ticks;
            }
            totals.fights += floor.fights;
            floor.items.iter().for_each(|(&item, &tally)| *totals.items.entry(item).or_default() += tally);
        }
        let held: std::collections::BTreeSet<_> = score.floors.iter().flat_map(|floor| floor.items.keys()).collect();
        held.into_iter().for_each(|&item| count(self.holders.entry(item).or_default()));
        score.wounds.iter().for_each(|(&cause, &points)| self.causes.entry(cause).or_default().1 += u64::from(points));
        // Of two players, one may fall in a run that is won.
        if let (Some(cause), true) = (score.killed_by, has_died) {
            self.causes.entry(cause).or_default().0 += 1;
        }
    }

    pub fn write(&self, content: &Content, out: &mut impl Write) -> io::Result<()> {
        let Count { runs, wins } = self.all;
        writeln!(
            out,
            "\nwon {wins} of {runs} ({}); the room made {} of kills",
            percent(wins, runs),
            percent(self.room_kills, self.kills)
        )?;
        if let Some((shortest, longest)) = self.won_span {
            let (mean, fighting) = (mean_time(self.won_ticks.0, wins), percent(self.won_ticks.1, self.won_ticks.0));
            writeln!(
                out,
                "a win takes {mean}, from {} to {}, and {fighting} of that is fighting",
                Ticks(shortest),
                Ticks(longest)
            )?;
        }
        let lost: u64 = self.causes.values().map(|harm| harm.1).sum();
        let in_fights: u64 = self.floors.values().map(|floor| floor.fights.taken).sum();
        let [lost, in_fights] = [lost, in_fights].map(|points| points as f64 / runs as f64);
        writeln!(out, "health lost a run: {lost:.2}, of which {in_fights:.2} in fights")?;
        writeln!(out, "\n{:<22}  reached  deaths   time  fighting  health lost in fights, a visit", "floor")?;
        for (&(position, level), floor) in &self.floors {
            let (name, time) =
                (format!("{} {}", position + 1, content.name(level)), mean_time(floor.ticks, floor.finished));
            let (fighting, lost) =
                (percent(floor.fight_ticks, floor.ticks), floor.fights.taken as f64 / floor.runs as f64);
            writeln!(
                out,
                "{name:<22}  {:>7}  {:>6}  {time:>5}  {fighting:>8}  {lost:>11.2}",
                floor.runs, floor.deaths
            )?;
        }
        self.write_causes(content, out)?;
        let mut outliers = Vec::new();
        self.write_items(content, out, "weapon", |item| matches!(item, ItemId::Weapon(_)), &mut outliers)?;
        self.write_items(content, out, "relic", |item| matches!(item, ItemId::Relic(_)), &mut outliers)?;
        writeln!(out, "\n`dealt` and `taken` are per second of fighting, against all fights on the same floors.")?;
        writeln!(out, "outliers: {}", if outliers.is_empty() { "none".into() } else { outliers.join("; ") })
    }

    fn write_causes(&self, content: &Content, out: &mut impl Write) -> io::Result<()> {
        let mut causes: Vec<_> = self.causes.iter().collect();
        causes.sort_by_key(|&(_, &harm)| std::cmp::Reverse(harm));
        let deaths = causes.iter().map(|(_, harm)| harm.0).sum();
        let (listed, others): (Vec<_>, Vec<_>) =
            causes.into_iter().enumerate().partition(|(rank, (_, harm))| harm.0 > 0 || *rank < CAUSES);
        let rest = others.iter().map(|(_, (_, harm))| harm.1).reduce(|sum, points| sum + points);
        let rows = listed.into_iter().map(|(_, (cause, &harm))| (cause.id(content), harm));
        for (rank, (name, (killed, points))) in rows.chain(rest.map(|points| ("(others)", (0, points)))).enumerate() {
            if rank == 0 {
                writeln!(out, "\n{:<22}  deaths  share  health lost a run", "cause")?;
            }
            let (share, lost) = (percent(killed, deaths), points as f64 / self.all.runs as f64);
            writeln!(out, "{name:<22}  {killed:>6}  {share:>5}  {lost:>11.2}")?;
        }
        Ok(())
    }

    fn write_items(
        &self,
        content: &Content,
        out: &mut impl Write,
        title: &str,
        is_listed: fn(ItemId) -> bool,
        outliers: &mut Vec<String>,
    ) -> io::Result<()> {
        writeln!(out, "\n{title:<22}  runs   won  minutes  dealt  taken")?;
        for (&item, count) in self.holders.iter().filter(|(item, _)| is_listed(**item)) {
            let (mut own, mut usual) = (FightStats::default(), [0.0; 2]);
            for (floor, &tally) in self.floors.values().filter_map(|floor| Some((floor, floor.items.get(&item)?))) {
                let part = tally.ticks as f64 / floor.fights.ticks as f64;
                usual = [usual[0] + floor.fights.dealt as f64 * part, usual[1] + floor.fights.taken as f64 * part];
                own += tally;
            }
            let name = item.label(content).id;
            let mut ratio = |what: &str, points: u64, usual: f64, limit: f64| {
                let ratio = points as f64 / usual;
                if own.ticks >= LEAST_TICKS && usual >= LEAST_TAKEN && !(1.0 / limit..limit).contains(&ratio) {
                    outliers.push(format!("{name} {what} {ratio:.2} times the usual"));
                }
                if usual > 0.0 { format!("{ratio:.2}") } else { "-".into() }
            };
            let (dealt, taken) = (
                ratio("deals", own.dealt, usual[0], DEALT_OUTLIER),
                ratio("takes", own.taken, usual[1], TAKEN_OUTLIER),
            );
            let (won, minutes) = (percent(count.wins, count.runs), own.ticks / u64::from(TICK_RATE * 60));
            writeln!(out, "{name:<22}  {:>4}  {won:>4}  {minutes:>7}  {dealt:>5}  {taken:>5}", count.runs)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Sources;
    use crate::sim::RunConfig;
    use crate::sim::state::FloorScore;

    #[test]
    fn an_item_is_an_outlier_only_against_its_own_floor_and_on_enough_evidence() {
        let content = Sources::built_in().load().unwrap();
        let simulation = Simulation::new(&content, RunConfig::new(1.into())).unwrap();
        let floor = |weapons: &[(&str, u64, u64)]| {
            let mut floor = FloorScore::default();
            for &(name, minutes, pace) in weapons {
                let tally = FightStats { ticks: minutes * 3600, dealt: minutes * pace, taken: minutes };
                floor.fights += tally;
                floor.items.insert(ItemId::Weapon(content.find(name).unwrap()), tally);
            }
            floor
        };
        let mut played = Played::of(&simulation, simulation.report());
        played.score.floors =
            vec![floor(&[("pistol", 200, 100), ("sword", 20, 200), ("bow", 1, 900)]), floor(&[("hose", 50, 10)])];
        let (mut summary, mut out) = (Summary::default(), Vec::new());
        summary.add(&played);
        summary.write(&content, &mut out).unwrap();
        assert!(String::from_utf8(out).unwrap().ends_with("outliers: sword deals 1.78 times the usual\n"));
    }
}
