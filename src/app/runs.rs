//! Replaces the run on screen with a new run, the daily run, a saved run, a recording, or the demo that the bot plays
//! behind the title menu.

#![expect(clippy::disallowed_methods, reason = "the level of the title demo is meant to be unpredictable")]

use std::sync::Arc;

use bevy::prelude::*;
use rand::seq::IndexedRandom;

use super::{clip_key, gatehouse, ghost};
use crate::bot::BotMemory;
use crate::content::Content;
use crate::content::defs::{ChallengeDef, CharacterDef, ItemId, LevelDef};
use crate::content::units::Ticks;
use crate::dungeon::Seed;
use crate::language::tr;
use crate::live::{self, LiveContent};
use crate::records::daily::{self, Date};
use crate::records::playback::Playback;
use crate::records::{ProfileStore, Recording, RecordsError, RunRecorder, Session};
use crate::settings::Settings;
use crate::sim::state::{Run, Score};
use crate::sim::{RunConfig, run};
use crate::ui::menus::{CampaignSetup, RunRequest};
use crate::ui::toasts::Toasts;
use crate::ui::viewer::{self, ReplayViewer};
use crate::view::screen::Screen;

/// How long before a death its replay starts, for the player to watch or retry.
const LAST_SECONDS: Ticks = Ticks::from_secs(10.0);

/// How long before the best chain its replay starts.
const BEFORE_CHAIN: Ticks = Ticks::from_secs(2.0);

/// Where a new run gets its seed from.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(super) enum SeedSource {
    #[default]
    Random,
    /// The player chose the current seed, so it is used again.
    Typed,
    /// Like `Typed`, and the player also chose the ghost.
    Ghost,
}

fn with_recorder<T>(world: &mut World, action: impl FnOnce(&mut World, &mut RunRecorder) -> T) -> T {
    world.resource_scope(|world, mut recorder: Mut<RunRecorder>| action(world, &mut recorder))
}

pub(super) fn set_screen(world: &mut World, screen: Screen) {
    world.resource_mut::<NextState<Screen>>().set(screen);
}

/// Saves the run on screen, unless it has ended, so that another can replace it.
pub(super) fn leave_run(world: &mut World) {
    #[cfg(feature = "online")]
    if world.resource::<Session>().is_online() {
        super::online::close(world);
    }
    with_recorder(world, |world, recorder| recorder.leave(world, None));
    world.insert_resource(BotMemory::default());
}

/// Starts the run of `config` as `session`. A level or character that is no longer in the content falls back to the
/// default, and an item or a challenge is left out.
pub(super) fn start(world: &mut World, mut config: RunConfig, session: Session) {
    let content = world.resource::<Content>();
    config.route.retain(|level| content.find::<LevelDef>(level).is_ok());
    _ = config.read_rules(content);
    config.repairs = config.repairs.min(ChallengeDef::top_rung(content));
    config.items.retain(|item| ItemId::find(content, item).is_ok());
    config.rules.retain(|rules| content.find::<ChallengeDef>(rules).is_ok());
    config.level.take_if(|level| content.find::<LevelDef>(level).is_err());
    for name in config.character.iter_mut().chain(&mut config.partner).chain(&mut config.more_partners) {
        *name = content.name(content.find::<CharacterDef>(name).unwrap_or(content.rules().character)).into();
    }
    run::start(world, config).expect("the level and the characters are known");
    with_recorder(world, |world, recorder| recorder.begin(world, session, None));
}

/// Starts the run with the accessibility options from the settings, such as extra hearts, and shows it.
fn start_with_assists(world: &mut World, config: RunConfig, session: Session) {
    let assists = world.resource::<Settings>().assists();
    start(world, RunConfig { assists, invulnerable: false, ..config }, session);
    choose_ghost(world);
    set_screen(world, Screen::Playing);
}

fn choose_ghost(world: &mut World) {
    ghost::choose(world, *world.resource::<SeedSource>() == SeedSource::Ghost);
}

/// Starts a run with the seed and the first character of `recording`, against its ghost.
pub(super) fn race(world: &mut World, recording: Recording) {
    let RunConfig { seed, level, route, room, character, rules, repairs, items, .. } =
        ghost::set(world, recording).config;
    world.insert_resource(SeedSource::Ghost);
    let config = RunConfig { level, route, room, character, rules, repairs, items, ..RunConfig::new(seed) };
    start_new_run(world, config, Session::Playing);
}

/// The setup of the run on screen, for the next run. The lessons of a first run are not played twice.
fn repeated_setup(world: &World) -> RunConfig {
    let (content, mut config) = (world.resource::<Content>(), world.resource::<Run>().config.clone());
    if *world.resource::<SeedSource>() == SeedSource::Random {
        config.rules.retain(|name| content.rules().first_run.is_none_or(|first| content.name(first) != name));
    }
    config
}

/// Starts a run with the latest content, and with the seed that [`SeedSource`] says.
pub(super) fn start_new_run(world: &mut World, mut config: RunConfig, session: Session) {
    leave_run(world);
    live::install_latest(world);
    if *world.resource::<SeedSource>() == SeedSource::Random {
        config.seed = world.resource::<ProfileStore>().profile.seed(world.resource(), Seed::random_number());
    }
    start_with_assists(world, config, session);
}

fn start_daily_run(world: &mut World, date: Date) -> Result<(), RecordsError> {
    let built_in = daily::content()?;
    leave_run(world);
    world.insert_resource(built_in.clone());
    start_with_assists(world, daily::config(&built_in, &date), Session::Daily(date));
    Ok(())
}

/// Lets the bot play a random level behind the title menu.
pub(super) fn start_title_demo(world: &mut World) {
    leave_run(world);
    live::install_latest(world);
    world.remove_resource::<ReplayViewer>();
    let level = world.resource::<Content>().levels().choose(&mut rand::rng()).map(|&level| level.into());
    start(world, RunConfig { level, invulnerable: true, ..RunConfig::new(Seed::random()) }, Session::TitleDemo);
}

/// Starts a run through all levels, with the characters and the seed that were chosen in the menus.
pub(super) fn start_campaign(world: &mut World) {
    let Some(CampaignSetup { characters, seed, rules }) =
        world.resource_mut::<Messages<CampaignSetup>>().drain().last()
    else {
        return;
    };
    let source = if seed.is_some() { SeedSource::Typed } else { SeedSource::Random };
    let mut config = RunConfig::new(seed.unwrap_or_else(Seed::random)).with_characters(characters);
    let content = world.resource::<Content>();
    if source == SeedSource::Random {
        let first_run = world.resource::<ProfileStore>().profile.first_run_rules(content);
        config.rules = rules.challenge.into_iter().chain(first_run).collect();
        config.repairs = rules.repairs;
    } else if config.read_rules(content).is_err() {
        return world.resource_mut::<Toasts>().post(tr!("notice-bad-seed"));
    }
    world.insert_resource(source);
    start_new_run(world, config, Session::Playing);
}

pub(super) fn handle_requests(world: &mut World) {
    let Some(request) = world.resource_mut::<Messages<RunRequest>>().drain().last() else { return };
    if let Err(error) = handle_request(world, request) {
        world.resource_mut::<Toasts>().post(error.to_string());
    }
}

fn handle_request(world: &mut World, request: RunRequest) -> Result<(), RecordsError> {
    let content = world.resource::<LiveContent>().content.clone();
    match request {
        RunRequest::Restart => restart(world)?,
        RunRequest::Gatehouse => {
            let next_run = if *world.resource::<Session>() == Session::Playing {
                repeated_setup(world)
            } else {
                world.insert_resource(SeedSource::Random);
                let last = world.resource::<ProfileStore>().profile.history.first();
                let character = last.and_then(|run| run.details.as_ref()?.characters.first().cloned());
                RunConfig { character, ..RunConfig::new(Seed::random()) }
            };
            gatehouse::enter(world, next_run);
        }
        RunRequest::Race(index) => {
            let recording = world.resource::<ProfileStore>().open_recording(index, &content)?;
            race(world, recording);
        }
        RunRequest::Daily => start_daily_run(world, Date::today())?,
        RunRequest::Continue => {
            world.resource::<RunRecorder>().flush()?;
            let Some(save) = world.resource_mut::<RunRecorder>().read_save(&content) else { return Ok(()) };
            with_recorder(world, |world, recorder| recorder.resume(world, save, Session::Playing));
            show_resumed_run(world);
        }
        RunRequest::ResumeFromHistory(index) => {
            with_recorder(world, |world, recorder| recorder.resume_from_history(world, index, &content))?;
            show_resumed_run(world);
        }
        RunRequest::Watch(index) => {
            let recording = world.resource::<ProfileStore>().open_recording(index, &content)?;
            watch(world, recording, Ticks::ZERO, None);
        }
        RunRequest::WatchLastSeconds => {
            let (recording, from) = last_seconds(world)?;
            watch(world, recording, from, Some(world.resource::<Session>().clone()));
        }
        RunRequest::WatchBestChain => {
            let recording = world.resource::<RunRecorder>().last_recording(world.resource())?;
            let from =
                Ticks(world.resource::<Score>().best_chain_start.0.saturating_sub(BEFORE_CHAIN.0)).max(recording.start);
            watch(world, recording, from, Some(world.resource::<Session>().clone()));
        }
        RunRequest::RetryLastSeconds => {
            let (recording, from) = last_seconds(world)?;
            let playback = Playback::at(Arc::new(recording), from, world);
            start_practice(world, &playback);
        }
        RunRequest::TakeOver => {
            if let Some(viewer) = world.remove_resource::<ReplayViewer>() {
                start_practice(world, &viewer.playback);
            }
        }
        RunRequest::SaveClip => {
            let notice = clip_key::save(world);
            world.resource_mut::<Toasts>().post(notice);
        }
        RunRequest::StopWatching => stop_watching(world),
    }
    Ok(())
}

/// Starts the run that follows the one on screen.
fn restart(world: &mut World) -> Result<(), RecordsError> {
    match world.resource::<Session>().clone() {
        Session::Gatehouse => gatehouse::leave(world),
        #[cfg(feature = "online")]
        Session::Online { .. } => _ = world.write_message(crate::ui::menus::online::OnlineRequest::Start),
        current => match current.restarted() {
            Session::Daily(date) => start_daily_run(world, date)?,
            session => start_new_run(world, repeated_setup(world), session),
        },
    }
    Ok(())
}

/// The recording of the run that has just ended, and the tick at which its last seconds start.
fn last_seconds(world: &World) -> Result<(Recording, Ticks), RecordsError> {
    let recording = world.resource::<RunRecorder>().last_recording(world.resource())?;
    let from = Ticks(recording.end.0.saturating_sub(LAST_SECONDS.0));
    Ok((recording, from))
}

/// Opens the replay viewer. Closing it leads to the summary of the session `return_to`, or else to the title.
pub(super) fn watch(world: &mut World, recording: Recording, from: Ticks, return_to: Option<Session>) {
    world.insert_resource(Session::Watching { return_to: return_to.map(Box::new) });
    ReplayViewer::open(world, recording, from);
}

fn stop_watching(world: &mut World) {
    let Session::Watching { return_to } = world.resource::<Session>().clone() else { return };
    let Some(session) = return_to else { return set_screen(world, Screen::Title) };
    // The summary shows the state in the world, which must therefore be the run's last.
    world.resource_scope(|world, mut viewer: Mut<ReplayViewer>| {
        let end = viewer.playback.recording.end;
        viewer.playback.seek(end, world);
    });
    world.insert_resource(*session);
    set_screen(world, Screen::Ended);
}

fn show_resumed_run(world: &mut World) {
    world.insert_resource(SeedSource::Random);
    choose_ghost(world);
    set_screen(world, Screen::Paused);
}

/// Gives the player control of the run that `playback` has restored, starting in slow motion.
fn start_practice(world: &mut World, playback: &Playback) {
    viewer::start_slowly(world);
    with_recorder(world, |world, recorder| recorder.take_over(world, playback));
    set_screen(world, Screen::Playing);
}
