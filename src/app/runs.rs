//! Changes the run that is on screen: to a new one, the day's, a saved one, a recording, or the bot's behind the title.

#![expect(clippy::disallowed_methods, reason = "a new run is meant to be a surprise")]

use std::sync::Arc;

use bevy::prelude::*;
use rand::seq::IndexedRandom;

use super::Options;
use crate::bot::Brains;
use crate::content::Content;
use crate::content::defs::{CharacterDef, LevelDef};
use crate::content::units::Ticks;
use crate::dungeon::Seed;
use crate::live::{self, LiveContent};
use crate::records::daily::{self, Date};
use crate::records::playback::Playback;
use crate::records::{Recording, RunRecorder, Standing};
use crate::settings::Settings;
use crate::sim::RunConfig;
use crate::sim::run::{self};
use crate::sim::state::Run;
use crate::ui::input::Autopilot;
use crate::ui::menus::{CampaignSetup, RunRequest};
use crate::ui::toasts::Toasts;
use crate::ui::viewer::{self, ReplayViewer};
use crate::view::screen::Screen;

/// How much of its end a death offers again.
const LAST_MOMENTS: Ticks = Ticks::from_secs(10.0);

/// Short enough to read out to a friend.
fn fresh_number() -> u64 {
    rand::random_range(100_000..1_000_000)
}

pub(crate) fn random_seed() -> Seed {
    fresh_number().into()
}

fn with_keeper<T>(world: &mut World, work: impl FnOnce(&mut World, &mut RunRecorder) -> T) -> T {
    world.resource_scope(|world, mut recorder: Mut<RunRecorder>| work(world, &mut recorder))
}

fn show(world: &mut World, screen: Screen) {
    world.resource_mut::<NextState<Screen>>().set(screen);
}

/// Saves the run on screen, if it goes on, so that another can take its place.
pub(super) fn leave(world: &mut World) {
    with_keeper(world, |world, recorder| recorder.leave(world, None));
    world.insert_resource(Brains::default());
}

/// A level or character that has gone from the content since gives way to the usual one.
fn start(world: &mut World, mut config: RunConfig) {
    let content = world.resource::<Content>();
    config.level.take_if(|level| content.find::<LevelDef>(level).is_err());
    for name in config.character.iter_mut().chain(&mut config.partner) {
        *name = content.name(content.find::<CharacterDef>(name).unwrap_or(content.rules().character)).into();
    }
    run::start(world, config).expect("the level and the characters are known");
}

/// Starts a run of the player's own, with their assists. Unless its seed is to be kept, it has a new one.
pub(super) fn begin(world: &mut World, mut config: RunConfig) {
    leave(world);
    live::install_latest(world);
    if !world.resource::<Options>().keep_seed {
        config.seed = world.resource::<RunRecorder>().profile.seed(world.resource(), fresh_number());
    }
    let standing = if world.contains_resource::<Autopilot>() { Standing::Practice } else { Standing::Own };
    play(world, config, standing);
}

fn play(world: &mut World, config: RunConfig, standing: Standing) {
    start(world, RunConfig { assists: world.resource::<Settings>().assists(), invulnerable: false, ..config });
    with_keeper(world, |world, recorder| recorder.begin(world, standing, None));
    show(world, Screen::Playing);
}

pub(super) fn put_on_a_show(world: &mut World) {
    leave(world);
    live::install_latest(world);
    world.remove_resource::<ReplayViewer>();
    world.remove_resource::<Autopilot>();
    let level = world.resource::<Content>().levels().choose(&mut rand::rng()).map(|&level| level.into());
    start(world, RunConfig { level, invulnerable: true, ..RunConfig::new(random_seed()) });
}

pub(super) fn set_out(world: &mut World) {
    let Some(CampaignSetup { character, partner, seed }) =
        world.resource_mut::<Messages<CampaignSetup>>().drain().last()
    else {
        return;
    };
    world.resource_mut::<Options>().keep_seed = seed.is_some();
    begin(world, RunConfig { character: Some(character), partner, ..RunConfig::new(seed.unwrap_or_else(random_seed)) });
}

pub(super) fn answer(world: &mut World) {
    let request = world.resource_mut::<Messages<RunRequest>>().drain().last();
    if let Some(Err(trouble)) = request.map(|request| grant(world, request)) {
        world.resource_mut::<Toasts>().post(trouble);
    }
}

fn grant(world: &mut World, request: RunRequest) -> Result<(), String> {
    let (content, recorder) = (world.resource::<LiveContent>().content.clone(), world.resource::<RunRecorder>());
    match request {
        RunRequest::Restart if recorder.standing.date().is_none() => {
            begin(world, world.resource::<Run>().config.clone())
        }
        RunRequest::Restart | RunRequest::Daily => {
            let (built_in, date) = (daily::content()?, Date::today());
            leave(world);
            world.resource_mut::<LiveContent>().is_held_back = true;
            world.insert_resource(built_in.clone());
            play(world, daily::config(&built_in, &date), Standing::Daily(date));
        }
        RunRequest::Continue => {
            recorder.flush()?;
            let Some(save) = world.resource_mut::<RunRecorder>().read_save(&content) else { return Ok(()) };
            with_keeper(world, |world, recorder| recorder.resume(world, save, Standing::Own));
            carry_on(world);
        }
        RunRequest::ResumeFromHistory(place) => {
            with_keeper(world, |world, recorder| recorder.take_up(world, place, &content))?;
            carry_on(world);
        }
        RunRequest::Watch(place) => watch(world, recorder.recording_of(place, &content)?, Ticks::ZERO, false),
        RunRequest::WatchLastSeconds | RunRequest::RetryLastSeconds => {
            let recording =
                recorder.last_recording(world.resource()).map_err(|fault| format!("The recording {fault}."))?;
            let from = Ticks(recording.end.0.saturating_sub(LAST_MOMENTS.0));
            if request == RunRequest::WatchLastSeconds {
                watch(world, recording, from, true);
            } else {
                let playback = Playback::at(Arc::new(recording), from, world);
                practise(world, &playback);
            }
        }
        RunRequest::TakeOver => {
            world.remove_resource::<ReplayViewer>().into_iter().for_each(|viewer| practise(world, &viewer.playback))
        }
        RunRequest::StopWatching => world.resource_scope(|world, mut viewer: Mut<ReplayViewer>| {
            if viewer.is_of_the_last_run {
                let end = viewer.playback.recording.end;
                viewer.playback.seek(end, world);
            }
            show(world, if viewer.is_of_the_last_run { Screen::Ended } else { Screen::Title });
        }),
    }
    Ok(())
}

pub(super) fn watch(world: &mut World, recording: Recording, from: Ticks, is_of_the_last_run: bool) {
    world.resource_mut::<LiveContent>().is_held_back = true;
    ReplayViewer::open(world, recording, from, is_of_the_last_run);
}

/// For a run that has just been restored.
fn carry_on(world: &mut World) {
    world.resource_mut::<LiveContent>().is_held_back = world.resource::<RunRecorder>().standing.date().is_some();
    world.resource_mut::<Options>().keep_seed = false;
    show(world, Screen::Paused);
}

/// Hands the run on screen to the player, with time all but stopped.
fn practise(world: &mut World, playback: &Playback) {
    viewer::start_slowly(world);
    with_keeper(world, |world, recorder| recorder.take_over(world, playback));
    show(world, Screen::Playing);
}
