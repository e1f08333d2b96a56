//! `microrogue simulate`.

use std::io::{self, Write};

use clap::Args;

use super::batch::Seeds;
use super::summary::{Played, Summary};
use super::{Failure, Folders, Format, Setup};
use crate::bot::{Bot, Skill};
use crate::content::units::Ticks;
use crate::sim::{Outcome, Report, RunConfig, Simulation, Standstill};

#[derive(Args)]
#[command(after_help = "The exit code is 1 if the bot gets stuck: two minutes of play with no progress.")]
pub(super) struct Simulate {
    #[command(flatten)]
    seeds: Seeds,
    #[command(flatten)]
    setup: Setup,
    /// How well the bot plays
    #[arg(long, value_enum, default_value = "expert")]
    skill: Skill,
    /// The bot loses no health; nothing else changes
    #[arg(long)]
    invulnerable: bool,
    /// Stop each run after this many ticks, at 60 a second
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// How to print each run. As text, many runs are also summed up
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

impl Simulate {
    pub fn run(self, folders: &Folders) -> Result<(), Failure> {
        let content = folders.load()?;
        let play = |seed| {
            let config = RunConfig { invulnerable: self.invulnerable, ..self.setup.config(seed) };
            let mut simulation = Simulation::new(&content, config)?;
            let report = Bot::with_skill(&mut simulation, self.skill).play(&mut simulation, self.ticks);
            Ok(Played::of(&simulation, report))
        };
        let (mut summary, mut stuck) = (Summary::default(), 0_u64);
        self.seeds.each(play, |played: Result<Played, Failure>| {
            let played = played?;
            summary.add(&played);
            let report = played.report;
            let standstill = report.stuck.iter().map(|Standstill { room, template, waiting_for }| {
                format!("stuck on floor {} in room {room} ({template}), waiting for {waiting_for}", report.floor)
            });
            for notice in report.notices.iter().cloned().chain(standstill) {
                super::tell(format!("seed {}: {notice}", report.seed));
            }
            stuck += u64::from(report.outcome == Outcome::Stuck);
            let line = match self.format {
                Format::Text => describe(&report),
                Format::Json => serde_json::to_string(&report).map_err(io::Error::from)?,
            };
            Ok(writeln!(io::stdout(), "{line}")?)
        })?;
        if self.format == Format::Text && self.seeds.count > 1 {
            summary.write(&content, &mut io::stdout().lock())?;
        }
        if stuck > 0 {
            Err(Failure::Other(format!("the bot got stuck in {stuck} of {} runs", self.seeds.count)))
        } else {
            Ok(())
        }
    }
}

fn describe(report: &Report) -> String {
    let Report { seed, floor, kills, room_kills, damage_taken, hash, .. } = report;
    let outcome = format!("{:?}", report.outcome).to_lowercase();
    let killer = report.killed_by.as_ref().map_or(String::new(), |killer| format!(" ({killer})"));
    let (time, fighting) = (Ticks(report.ticks), Ticks(report.fight_ticks));
    format!(
        "seed {seed}: {outcome}{killer} on floor {floor} after {time}, {fighting} of it fighting; \
         {kills} kills, {room_kills} by the room; {damage_taken} damage taken; hash {hash}"
    )
}
