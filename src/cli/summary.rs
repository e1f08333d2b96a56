//! Summarizes many runs for a designer: wins, deaths, time, and how well the bot did with each weapon and relic.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use crate::content::defs::{ItemId, LevelDef, RelicClass};
use crate::content::units::{TICK_RATE, Ticks};
use crate::content::{Content, Id};
use crate::sim::state::{Cause, FightStats, Run, Score};
use crate::sim::{Outcome, Report, Simulation};

/// An item is an outlier if the damage dealt or taken while holding it differs from the average by this factor.
const DEALT_OUTLIER_FACTOR: f64 = 1.4;
const TAKEN_OUTLIER_FACTOR: f64 = 1.8;
/// An item cannot be an outlier with fewer ticks of fighting than this, or fewer expected points of damage.
const MIN_FIGHT_TICKS: u64 = 600 * TICK_RATE as u64;
const MIN_EXPECTED_DAMAGE: f64 = 20.0;
/// How many causes of damage are listed. A cause of death is always listed.
const CAUSES_LISTED: usize = 12;

/// What the summary needs to know about one run.
pub(super) struct FinishedRun {
    pub report: Report,
    score: Score,
    /// The level of each floor of the run, in order.
    levels: Vec<Id<LevelDef>>,
}

impl FinishedRun {
    pub fn of(simulation: &Simulation, report: Report) -> Self {
        let world = simulation.world();
        Self { report, score: world.resource::<Score>().clone(), levels: world.resource::<Run>().levels.clone() }
    }
}

/// Totals over all the runs of one `simulate` command.
#[derive(Default)]
pub(super) struct BatchSummary {
    all_runs: WinCount,
    kills: u64,
    /// Kills by the room's hazards, such as traps and pits.
    room_kills: u64,
    room_kills_by: BTreeMap<String, u64>,
    /// The total length of the won runs.
    won_ticks: u64,
    won_fight_ticks: u64,
    /// The lengths of the shortest and the longest won run, in ticks.
    won_ticks_range: Option<(u32, u32)>,
    /// Keyed by floor index and level.
    floors: BTreeMap<(usize, Id<LevelDef>), FloorTotals>,
    /// What hurt and killed the players.
    causes: BTreeMap<Cause, CauseTotals>,
    /// For each item, the runs in which it was held.
    runs_by_item: BTreeMap<ItemId, WinCount>,
}

#[derive(Clone, Copy, Default)]
struct WinCount {
    runs: u64,
    wins: u64,
}

impl WinCount {
    fn add(&mut self, is_won: bool) {
        self.runs += 1;
        self.wins += u64::from(is_won);
    }
}

/// Ordered by deaths first, and then by damage.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct CauseTotals {
    deaths: u64,
    damage: u64,
}

/// Totals over the runs that reached one floor.
#[derive(Default)]
struct FloorTotals {
    runs: u64,
    deaths: u64,
    /// The runs that completed this floor. `ticks` and `fight_ticks` count only these.
    finished: u64,
    ticks: u64,
    fight_ticks: u64,
    /// The time and damage of all fights on the floor.
    fights: FightStats,
    /// For each item, the time and damage of the fights in which the item was held.
    items: BTreeMap<ItemId, FightStats>,
}

fn percent(part: u64, whole: u64) -> String {
    (part * 100 + whole / 2).checked_div(whole).map_or("-".into(), |percent| format!("{percent}%"))
}

fn mean_time(ticks: u64, runs: u64) -> String {
    ticks.checked_div(runs).map_or("-".into(), |mean| Ticks(mean as u32).to_string())
}

impl BatchSummary {
    pub fn add(&mut self, FinishedRun { report, score, levels }: &FinishedRun) {
        let is_won = report.outcome == Outcome::Won;
        let has_died = report.outcome == Outcome::Died;
        self.all_runs.add(is_won);
        self.kills += u64::from(report.kills);
        self.room_kills += u64::from(report.room_kills);
        for (cause, &kills) in &report.room_kills_by {
            *self.room_kills_by.entry(cause.clone()).or_default() += u64::from(kills);
        }
        if is_won {
            self.won_ticks += u64::from(report.ticks);
            self.won_fight_ticks += u64::from(report.fight_ticks);
            let (shortest, longest) = self.won_ticks_range.unwrap_or((u32::MAX, 0));
            self.won_ticks_range = Some((shortest.min(report.ticks), longest.max(report.ticks)));
        }
        for (floor_index, (floor, &level)) in score.floors.iter().zip(levels).enumerate() {
            let totals = self.floors.entry((floor_index, level)).or_default();
            let is_last = floor_index + 1 == report.floor;
            totals.runs += 1;
            totals.deaths += u64::from(is_last && has_died);
            if is_won || !is_last {
                totals.finished += 1;
                totals.ticks += u64::from(floor.ticks);
                totals.fight_ticks += floor.fights.ticks;
            }
            totals.fights += floor.fights;
            floor.items.iter().for_each(|(&item, &stats)| *totals.items.entry(item).or_default() += stats);
        }
        let held_items: BTreeSet<_> = score.floors.iter().flat_map(|floor| floor.items.keys()).collect();
        for &item in held_items {
            self.runs_by_item.entry(item).or_default().add(is_won);
        }
        for (&cause, &points) in &score.damage_by_cause {
            self.causes.entry(cause).or_default().damage += u64::from(points);
        }
        // In co-op, one player may have been killed in a run that is won.
        if has_died && let Some(cause) = score.killed_by {
            self.causes.entry(cause).or_default().deaths += 1;
        }
    }

    pub fn write(&self, content: &Content, out: &mut impl Write) -> io::Result<()> {
        self.write_totals(out)?;
        self.write_floors(content, out)?;
        self.write_causes(content, out)?;
        let mut outliers = Vec::new();
        self.write_items(content, out, "weapon", |item| matches!(item, ItemId::Weapon(_)), &mut outliers)?;
        // A contract is held for a few ordinary fights, so it cannot be compared with whole floors, bosses included.
        let is_kept_relic = |item: ItemId| matches!(item, ItemId::Relic(_)) && !item.is(content, RelicClass::Contract);
        self.write_items(content, out, "relic", is_kept_relic, &mut outliers)?;
        writeln!(out, "\n`dealt` and `taken` are per second of fighting, against all fights on the same floors.")?;
        writeln!(out, "outliers: {}", if outliers.is_empty() { "none".into() } else { outliers.join("; ") })
    }

    fn write_totals(&self, out: &mut impl Write) -> io::Result<()> {
        let WinCount { runs, wins } = self.all_runs;
        writeln!(
            out,
            "\nwon {wins} of {runs} ({}); the room made {} of kills",
            percent(wins, runs),
            percent(self.room_kills, self.kills)
        )?;
        let mut causes: Vec<_> = self.room_kills_by.iter().collect();
        causes.sort_by_key(|&(_, &kills)| std::cmp::Reverse(kills));
        let shares =
            causes.iter().take(CAUSES_LISTED).map(|(cause, kills)| format!("{cause} {}", percent(**kills, self.kills)));
        writeln!(out, "kills by: {}", shares.collect::<Vec<_>>().join(", "))?;
        if let Some((shortest, longest)) = self.won_ticks_range {
            let mean = mean_time(self.won_ticks, wins);
            let fighting = percent(self.won_fight_ticks, self.won_ticks);
            writeln!(
                out,
                "a win takes {mean}, from {} to {}, and {fighting} of that is fighting",
                Ticks(shortest),
                Ticks(longest)
            )?;
        }
        let health_lost: u64 = self.causes.values().map(|totals| totals.damage).sum();
        let health_lost_in_fights: u64 = self.floors.values().map(|floor| floor.fights.taken).sum();
        let [health_lost, health_lost_in_fights] =
            [health_lost, health_lost_in_fights].map(|points| points as f64 / runs as f64);
        writeln!(out, "health lost a run: {health_lost:.2}, of which {health_lost_in_fights:.2} in fights")
    }

    fn write_floors(&self, content: &Content, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "\n{:<22}  reached  deaths   time  fighting  health lost in fights, a visit", "floor")?;
        for (&(floor_index, level), floor) in &self.floors {
            let name = format!("{} {}", floor_index + 1, content.name(level));
            let time = mean_time(floor.ticks, floor.finished);
            let fighting = percent(floor.fight_ticks, floor.ticks);
            let health_lost = floor.fights.taken as f64 / floor.runs as f64;
            writeln!(
                out,
                "{name:<22}  {:>7}  {:>6}  {time:>5}  {fighting:>8}  {health_lost:>11.2}",
                floor.runs, floor.deaths
            )?;
        }
        Ok(())
    }

    fn write_causes(&self, content: &Content, out: &mut impl Write) -> io::Result<()> {
        if self.causes.is_empty() {
            return Ok(());
        }
        let mut causes: Vec<_> = self.causes.iter().collect();
        causes.sort_by_key(|&(_, &totals)| std::cmp::Reverse(totals));
        let all_deaths: u64 = causes.iter().map(|(_, totals)| totals.deaths).sum();
        let causes_of_death = causes.iter().filter(|(_, totals)| totals.deaths > 0).count();
        let (listed, others) = causes.split_at(causes_of_death.max(CAUSES_LISTED).min(causes.len()));
        let mut rows: Vec<_> = listed.iter().map(|&(cause, &totals)| (cause.id(content), totals)).collect();
        if !others.is_empty() {
            let damage = others.iter().map(|(_, totals)| totals.damage).sum();
            rows.push(("(others)", CauseTotals { deaths: 0, damage }));
        }
        writeln!(out, "\n{:<22}  deaths  share  health lost a run", "cause")?;
        for (name, CauseTotals { deaths, damage }) in rows {
            let share = percent(deaths, all_deaths);
            let health_lost = damage as f64 / self.all_runs.runs as f64;
            writeln!(out, "{name:<22}  {deaths:>6}  {share:>5}  {health_lost:>11.2}")?;
        }
        Ok(())
    }

    /// Writes the table of the items that `is_listed` accepts, and adds a line to `outliers` for each unusual one.
    fn write_items(
        &self,
        content: &Content,
        out: &mut impl Write,
        title: &str,
        is_listed: impl Fn(ItemId) -> bool,
        outliers: &mut Vec<String>,
    ) -> io::Result<()> {
        writeln!(out, "\n{title:<22}  runs   won  minutes  dealt  taken")?;
        for (&item, count) in self.runs_by_item.iter().filter(|(item, _)| is_listed(**item)) {
            let mut with_item = FightStats::default();
            let mut expected_dealt = 0.0;
            let mut expected_taken = 0.0;
            for (floor, &stats) in self.floors.values().filter_map(|floor| Some((floor, floor.items.get(&item)?))) {
                let share_of_fight_time = stats.ticks as f64 / floor.fights.ticks as f64;
                expected_dealt += floor.fights.dealt as f64 * share_of_fight_time;
                expected_taken += floor.fights.taken as f64 * share_of_fight_time;
                with_item += stats;
            }
            let name = item.label(content).id;
            let mut ratio = |verb: &str, points: u64, expected: f64, limit: f64| {
                let ratio = points as f64 / expected;
                if with_item.ticks >= MIN_FIGHT_TICKS
                    && expected >= MIN_EXPECTED_DAMAGE
                    && !(1.0 / limit..limit).contains(&ratio)
                {
                    outliers.push(format!("{name} {verb} {ratio:.2} times the usual"));
                }
                if expected > 0.0 { format!("{ratio:.2}") } else { "-".into() }
            };
            let dealt = ratio("deals", with_item.dealt, expected_dealt, DEALT_OUTLIER_FACTOR);
            let taken = ratio("takes", with_item.taken, expected_taken, TAKEN_OUTLIER_FACTOR);
            let won = percent(count.wins, count.runs);
            let minutes = with_item.ticks / u64::from(TICK_RATE * 60);
            writeln!(out, "{name:<22}  {:>4}  {won:>4}  {minutes:>7}  {dealt:>5}  {taken:>5}", count.runs)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::testing::BUILT_IN;
    use crate::sim::RunConfig;
    use crate::sim::state::FloorScore;

    #[test]
    fn an_item_is_an_outlier_only_if_it_is_kept_against_its_own_floor_and_on_enough_evidence() {
        let content = BUILT_IN.clone();
        let simulation = Simulation::new(&content, RunConfig::new(1.into())).unwrap();
        let floor = |weapons: &[(&str, u64, u64)]| {
            let mut floor = FloorScore::default();
            for &(name, minutes, damage_per_minute) in weapons {
                let stats = FightStats { ticks: minutes * 3600, dealt: minutes * damage_per_minute, taken: minutes };
                floor.fights += stats;
                floor.items.insert(ItemId::Weapon(content.find(name).unwrap()), stats);
            }
            floor
        };
        let mut finished = FinishedRun::of(&simulation, simulation.report());
        finished.score.floors =
            vec![floor(&[("pistol", 200, 100), ("sword", 20, 200), ("bow", 1, 900)]), floor(&[("hose", 50, 10)])];
        let bet = ItemId::Relic(content.find("bet_unscathed").unwrap());
        finished.score.floors[0].items.insert(bet, FightStats { ticks: 20 * 3600, dealt: 5000, taken: 20 });
        let mut summary = BatchSummary::default();
        let mut out = Vec::new();
        summary.add(&finished);
        summary.write(&content, &mut out).unwrap();
        assert!(String::from_utf8(out).unwrap().ends_with("outliers: sword deals 1.78 times the usual\n"));
    }
}
