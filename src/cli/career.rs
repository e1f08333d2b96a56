//! `microrogue simulate --career`: the bot plays one new profile, run after run, and reports what each run unlocks.

use serde::Serialize;

use super::report::print;
use super::{CliError, OutputFormat};
use crate::bot::Bot;
use crate::content::Content;
use crate::content::defs::{CharacterDef, Unlock};
use crate::records::ProfileStore;
use crate::sim::{Outcome, Report, RunConfig, Simulation, run};

#[derive(Serialize)]
struct CareerRun<'a> {
    #[serde(flatten)]
    report: &'a Report,
    /// The unlocks that the run earned.
    unlocked: &'a [String],
    /// The line that was said after the run.
    said: Option<&'a str>,
    is_line_new: bool,
    /// How many feats the profile has earned, and how many there are.
    feats_earned: usize,
    feats: usize,
}

/// Plays a run for each of `configs`. Where a config leaves it open, the run is on the highest open rung of Repairs and has
/// each open character in turn. The profile is held only in memory.
pub(super) fn play(
    content: &Content,
    configs: impl Iterator<Item = RunConfig>,
    new_bot: impl Fn(&mut Simulation) -> Bot,
    format: OutputFormat,
) -> Result<(), CliError> {
    let mut store = ProfileStore::default();
    let (mut runs, mut stuck) = (0, 0);
    for given in configs {
        let profile = &store.profile;
        let characters = content.all::<CharacterDef>().map(|(id, _)| id);
        let open = characters.filter(|&id| profile.lock_on(content, id, |unlock| &unlock.characters).is_none());
        let in_turn = open.collect::<Vec<_>>().iter().cycle().nth(runs).map(|&id| content.name(id).into());
        let config = RunConfig {
            character: given.character.or(in_turn),
            repairs: if given.repairs > 0 { given.repairs } else { profile.open_repairs(content) },
            rules: if given.rules.is_empty() { Vec::from_iter(profile.first_run_rules(content)) } else { given.rules },
            seed: profile.seed(content, given.seed.number()),
            ..given
        };
        let mut simulation = Simulation::new(content, config)?;
        let report = new_bot(&mut simulation).play_through(&mut simulation, None, |world, intents, _| {
            run::play_tick(world, intents);
            store.profile.update_codex(world);
            Ok::<_, CliError>(())
        })?;
        let heard_before = store.profile.lines_heard();
        if report.outcome == Outcome::Stuck {
            stuck += 1;
        } else {
            store.add_finished_run(simulation.world());
        }
        runs += 1;
        let earned = content.all::<Unlock>().filter(|&(id, _)| store.profile.has_unlocked(content, id));
        let line = CareerRun {
            report: &report,
            unlocked: &store.new_unlocks,
            said: store.remark.as_deref(),
            is_line_new: store.profile.lines_heard() > heard_before,
            feats_earned: earned.count(),
            feats: content.all::<Unlock>().count(),
        };
        let note = format!("; {} of {} feats [{}]", line.feats_earned, line.feats, line.unlocked.join(", "));
        print(&report, &note, &line, format)?;
        store.clear_run_results();
    }
    if stuck > 0 { Err(CliError::BotStuck { stuck, runs: runs as u64 }) } else { Ok(()) }
}
