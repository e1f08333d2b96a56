//! `microrogue simulate`: the bot plays runs with no window, and a report is printed for each.

use std::io;
use std::path::PathBuf;

use clap::Args;

use super::batch::SeedRange;
use super::records::{open_records, print_notices, write_recording};
use super::report::print;
use super::summary::{BatchSummary, FinishedRun};
use super::{CliError, FolderOptions, OutputFormat, RunOptions, print_to_stderr};
use crate::bot::{Bot, FightStyle, Preferences, Skill};
use crate::content::Content;
use crate::content::defs::TagDef;
use crate::records::Session;
use crate::sim::{Outcome, Report, RunConfig, Simulation, Standstill};

#[derive(Args)]
#[command(after_help = "The exit code is 1 if the bot gets stuck: two minutes of play with no progress.")]
pub(super) struct SimulateArgs {
    #[command(flatten)]
    seeds: SeedRange,
    #[command(flatten)]
    setup: RunOptions,
    /// How well the bot plays
    #[arg(long, value_enum, default_value = "expert")]
    skill: Skill,
    /// Whether the bot sets out to use the room
    #[arg(long, value_enum, default_value = "room")]
    style: FightStyle,
    /// The bot prefers items with this tag, such as arson
    #[arg(long, value_name = "TAG")]
    favour: Option<String>,
    /// The bot loses no health; nothing else changes
    #[arg(long)]
    invulnerable: bool,
    /// Stop each run after this many more ticks, at 60 a second
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// Write the run's recording to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Save in the data folder whenever the game would, and on stopping
    #[arg(long)]
    save: bool,
    /// Go on from the save in the data folder, with its seed and setup; only with --save is that changed
    #[arg(long = "continue")]
    resume: bool,
    /// Play the runs one after another on a new profile, which is not stored, and report what each unlocks
    #[arg(long, conflicts_with_all = ["level", "invulnerable", "ticks", "record", "save", "resume"])]
    career: bool,
    /// How to print each run. As text, many runs are also summed up
    #[arg(long, value_enum, default_value = "text")]
    format: OutputFormat,
}

impl SimulateArgs {
    pub fn run(self, folders: &FolderOptions) -> Result<(), CliError> {
        let is_recorded = self.record.is_some() || self.save || self.resume;
        if is_recorded && self.seeds.count > 1 {
            return Err(CliError::Usage("--record, --save and --continue are for one run, so --count must be 1"));
        }
        let content = folders.load()?;
        if let Some(tag) = &self.favour {
            content.find::<TagDef>(tag).map_err(CliError::UnknownTag)?;
        }
        let config = |seed| RunConfig { invulnerable: self.invulnerable, ..self.setup.config(&content, seed) };
        if self.career {
            return super::career::play(
                &content,
                self.seeds.seeds().map(config),
                |simulation| self.bot(simulation),
                self.format,
            );
        }
        let play = |seed| {
            let config = config(seed);
            if is_recorded {
                return self.play_recorded(folders, &content, config);
            }
            let mut simulation = Simulation::new(&content, config)?;
            let report = self.bot(&mut simulation).play(&mut simulation, self.ticks);
            Ok(FinishedRun::of(&simulation, report))
        };
        let mut summary = BatchSummary::default();
        let mut stuck_runs = 0_u64;
        self.seeds.for_each(play, |finished: Result<FinishedRun, CliError>| {
            let finished = finished?;
            summary.add(&finished);
            let report = finished.report;
            print_run_notices(&report);
            stuck_runs += u64::from(report.outcome == Outcome::Stuck);
            print(&report, "", &report, self.format)
        })?;
        if self.format == OutputFormat::Text && self.seeds.count > 1 {
            summary.write(&content, &mut io::stdout().lock())?;
        }
        if stuck_runs > 0 { Err(CliError::BotStuck { stuck: stuck_runs, runs: self.seeds.count }) } else { Ok(()) }
    }

    fn bot(&self, simulation: &mut Simulation) -> Bot {
        let mut bot = Bot::with_skill(simulation, self.skill);
        bot.memory.preferences = Preferences { style: self.style, favoured_tag: self.favour.clone() };
        bot
    }

    /// Plays one run through a `RunRecorder`, for `--record`, `--save` and `--continue`.
    fn play_recorded(
        &self,
        folders: &FolderOptions,
        content: &Content,
        config: RunConfig,
    ) -> Result<FinishedRun, CliError> {
        let (mut recorder, store) =
            if self.save || self.resume { open_records(folders, content)? } else { Default::default() };
        let session = Session::Simulating { is_saved: self.save };
        let mut simulation = if self.resume { Simulation::empty(content) } else { Simulation::new(content, config)? };
        simulation.frame(|world| world.insert_resource(store));
        let mut bot = self.bot(&mut simulation);
        if self.resume {
            let mut save = recorder.read_save(content).ok_or(CliError::NoSave)?;
            bot.memory = save.bot_memory.take().unwrap_or(bot.memory);
            simulation.frame(|world| recorder.resume(world, save, session));
            print_notices(&mut recorder);
        } else {
            simulation.frame(|world| recorder.begin(world, session, Some(&bot.memory)));
        }
        recorder.flush()?;
        let report = bot.play_through(&mut simulation, self.ticks, |world, intents, bot_memory| {
            if recorder.play_tick(world, intents, Some(bot_memory)) { recorder.flush() } else { Ok(()) }
        })?;
        recorder.leave(simulation.world(), Some(&bot.memory));
        recorder.flush()?;
        print_notices(&mut recorder);
        if let Some(file) = &self.record {
            write_recording(&recorder, file)?;
        }
        Ok(FinishedRun::of(&simulation, report))
    }
}

/// Prints the notices of a run to standard error, and where the bot got stuck if it did.
fn print_run_notices(report: &Report) {
    let Report { seed, floor, .. } = report;
    for notice in &report.notices {
        print_to_stderr(format!("seed {seed}: {notice}"));
    }
    if let Some(Standstill { room, template, waiting_for }) = &report.stuck {
        print_to_stderr(format!(
            "seed {seed}: stuck on floor {floor} in room {room} ({template}), waiting for {waiting_for}"
        ));
    }
}
