//! `microrogue simulate`.

use std::io;
use std::path::PathBuf;

use clap::Args;

use super::batch::SeedRange;
use super::report::print;
use super::summary::{BatchSummary, FinishedRun};
use super::{CliError, FolderOptions, OutputFormat, RunOptions};
use crate::bot::{Bot, Skill};
use crate::content::Content;
use crate::records::{RunRecorder, Standing};
use crate::sim::{Outcome, RunConfig, Simulation, Standstill};
use crate::storage;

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
        let play = |seed| {
            let config = RunConfig { invulnerable: self.invulnerable, ..self.setup.config(&content, seed) };
            if is_recorded {
                return self.play_recorded(folders, &content, config);
            }
            let mut simulation = Simulation::new(&content, config)?;
            let report = Bot::with_skill(&mut simulation, self.skill).play(&mut simulation, self.ticks);
            Ok(FinishedRun::of(&simulation, report))
        };
        let (mut summary, mut stuck) = (BatchSummary::default(), 0_u64);
        self.seeds.for_each(play, |finished: Result<FinishedRun, CliError>| {
            let finished = finished?;
            summary.add(&finished);
            let report = finished.report;
            let standstill = report.stuck.iter().map(|Standstill { room, template, waiting_for }| {
                format!("stuck on floor {} in room {room} ({template}), waiting for {waiting_for}", report.floor)
            });
            for notice in report.notices.iter().cloned().chain(standstill) {
                super::print_to_stderr(format!("seed {}: {notice}", report.seed));
            }
            stuck += u64::from(report.outcome == Outcome::Stuck);
            print(&report, &report, self.format)
        })?;
        if self.format == OutputFormat::Text && self.seeds.count > 1 {
            summary.write(&content, &mut io::stdout().lock())?;
        }
        if stuck > 0 {
            Err(CliError::Other(format!("the bot got stuck in {stuck} of {} runs", self.seeds.count)))
        } else {
            Ok(())
        }
    }

    fn play_recorded(
        &self,
        folders: &FolderOptions,
        content: &Content,
        config: RunConfig,
    ) -> Result<FinishedRun, CliError> {
        let mut recorder = RunRecorder::default();
        if self.save || self.resume {
            recorder = RunRecorder::open(
                &folders.data().ok_or("there is no data folder; name one with --data-dir".to_owned())?,
                content,
            )?;
            recorder.notices().into_iter().chain(recorder.news(false)).for_each(super::print_to_stderr);
            if !recorder.can_save() {
                return Err("the save cannot be used".to_owned().into());
            }
        }
        let standing = if self.save { Standing::Bots } else { Standing::Practice };
        let mut simulation = if self.resume { Simulation::empty(content) } else { Simulation::new(content, config)? };
        let mut bot = Bot::with_skill(&mut simulation, self.skill);
        if self.resume {
            let save = recorder.read_save(content).ok_or("there is no saved run to continue".to_owned())?;
            bot.brains = save.brains().unwrap_or(bot.brains);
            simulation.frame(|world| recorder.resume(world, save, standing));
            recorder.notices().into_iter().for_each(super::print_to_stderr);
        } else {
            recorder.begin(simulation.world(), standing, Some(&bot.brains));
        }
        recorder.flush()?;
        let report = bot.play_through(&mut simulation, self.ticks, |world, intents, brains| {
            if recorder.play_tick(world, intents, Some(brains)) { recorder.flush() } else { Ok(()) }
        })?;
        recorder.leave(simulation.world(), Some(&bot.brains));
        recorder.flush()?;
        recorder.notices().into_iter().for_each(super::print_to_stderr);
        if let Some(file) = &self.record {
            storage::replace(file, &recorder.sealed()).map_err(CliError::writing(file))?;
            for (number, part) in (1..).zip(recorder.earlier_parts()) {
                let file = file.with_extension(format!("part-{number}.replay"));
                storage::replace(&file, &part).map_err(CliError::writing(&file))?;
                super::print_to_stderr(format!(
                    "The recording is too long for one file. Part {number} is {}.",
                    file.display()
                ));
            }
        }
        Ok(FinishedRun::of(&simulation, report))
    }
}
