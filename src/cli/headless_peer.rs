//! The bot plays an online game with no window, for `host --headless` and `join --headless`.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use serde::Serialize;

use super::online::PeerOptions;
use super::records::{print_notices, write_recording};
use super::{CliError, FolderOptions, print_to_stderr, report};
use crate::bot::Bot;
use crate::content::Content;
use crate::online::{Decision, GameCode, OnlineGame, OnlineStatus, PeerSetup, Presence, TICK_TIME};
use crate::records::RunRecorder;
use crate::sim::{Outcome, Report, Simulation, Standstill};

/// How long to sleep when the others' input has not come.
const POLL_INTERVAL: Duration = Duration::from_millis(1);

#[derive(Serialize)]
struct OnlineReport<'a> {
    #[serde(flatten)]
    report: &'a Report,
    rollbacks: u32,
    desyncs: u32,
    /// The ticks of time on which the game stood still. Only play in real time has them.
    #[serde(skip_serializing_if = "Option::is_none")]
    waits: Option<u32>,
}

pub(super) fn print_code(code: &GameCode) -> Result<(), CliError> {
    Ok(writeln!(io::stdout(), r#"{{"code": "{code}"}}"#)?)
}

pub(super) fn play(
    folders: &FolderOptions,
    options: &PeerOptions,
    accepts_mods: bool,
    setup: impl FnOnce(&Content, &mut RunRecorder) -> Result<PeerSetup, CliError>,
) -> Result<(), CliError> {
    let content = folders.load()?;
    let records = folders.data().map(|data| RunRecorder::open(&data, &content)).transpose();
    let records = records.inspect_err(|error| print_to_stderr(format!("The run will not be saved, as {error}.")));
    let (mut recorder, store) = records.ok().flatten().unwrap_or_default();
    let mut game = OnlineGame::open(&content, setup(&content, &mut recorder)?)?;
    if let Some(code) = game.code() {
        print_code(code)?;
    }
    let mut shown = Simulation::empty(&content);
    shown.app.insert_resource(recorder).insert_resource(store);
    let played = play_to_the_end(&mut game, &mut shown, options.real_time, accepts_mods);
    let result = game.result().map(|(confirmed, stats)| (confirmed.report(), stats));
    shown.frame(|world| game.close(world));

    let mut recorder = shown.app.world_mut().resource_mut::<RunRecorder>();
    recorder.flush()?;
    print_notices(&mut recorder);
    let Some((mut report, stats)) = result else { return played.map(drop) };
    if let Some(file) = &options.record {
        write_recording(&recorder, file)?;
    }
    if let Ok(stuck @ Some(_)) = &played {
        (report.outcome, report.stuck) = (Outcome::Stuck, stuck.clone());
    }
    let (rollbacks, desyncs, waits) = (stats.rollbacks, stats.desyncs, options.real_time.then_some(stats.waits));
    let note = format!("; {rollbacks} rollbacks, {desyncs} desyncs");
    report::print(&report, &note, &OnlineReport { report: &report, rollbacks, desyncs, waits }, options.format)?;
    if played?.is_some() { Err(CliError::BotStuck { stuck: 1, runs: 1 }) } else { Ok(()) }
}

/// Returns where the bot got stuck, if it did.
#[expect(clippy::disallowed_methods, reason = "the clock only sets the pace")]
fn play_to_the_end(
    game: &mut OnlineGame,
    shown: &mut Simulation,
    is_real_time: bool,
    accepts_mods: bool,
) -> Result<Option<Standstill>, CliError> {
    let (mut bot, mut stuck, mut next_tick) = (Bot::new(shown), None, Instant::now());
    loop {
        shown.frame(|world| {
            game.update(world, Presence::default(), &mut |world, seats| {
                stuck = stuck.take().or_else(|| bot.standstill(world));
                bot.intents_for(world, seats)
            });
        });
        let decision = match game.status() {
            OnlineStatus::Finished if shown.outcome().is_some() => return Ok(None),
            OnlineStatus::Finished => return Ok(stuck),
            OnlineStatus::Disconnected(reason) => return Err(CliError::Disconnected(reason)),
            OnlineStatus::OfferedMods(offer) if !accepts_mods => return Err(CliError::ModsNotAccepted(offer)),
            OnlineStatus::OfferedMods(_) => Some(Decision::AcceptMods),
            _ if stuck.is_some() => Some(Decision::Stop),
            _ => None,
        };
        if let Some(decision) = decision {
            game.decide(shown.app.world_mut(), decision);
        }
        if is_real_time || game.status() != OnlineStatus::Playing {
            // After a stall it catches up by a few ticks at most, as the window does.
            next_tick = next_tick.max(Instant::now() - 8 * TICK_TIME) + TICK_TIME;
            std::thread::sleep(next_tick.saturating_duration_since(Instant::now()));
        } else if !game.advanced().has_ticked {
            std::thread::sleep(POLL_INTERVAL);
        }
    }
}
