//! Tests of saves, recordings and the profile, with runs that the bot plays in temporary folders.

mod corruption;
mod feats;
mod mods;
mod opening;
mod profile;
mod replays;
mod saves;
mod writer;

use std::cell::Cell;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use bevy::prelude::Mut;
use tempfile::TempDir;

use super::entry::RecordEntry;
use super::playback::{self, Playback};
use super::run_summary::RunSummary;
use super::{ProfileStore, Recording, RecordsError, RunRecorder, Session, TimelineMark, format};
use crate::bot::Bot;
use crate::content::testing::built_in_with;
use crate::content::units::Ticks;
use crate::content::{Content, Sources};
use crate::dungeon::Seed;
use crate::sim::{Report, RunConfig, Simulation};

const PRACTICE: Session = Session::Practice { follows_live_reload: false };

thread_local! {
    /// How many entries this thread has decompressed and parsed.
    pub(super) static ENTRIES_PARSED: Cell<usize> = const { Cell::new(0) };
}

static CONTENT: LazyLock<Content> = LazyLock::new(|| content_with(&[]));

/// The built-in content, with `files` as a mod on top.
fn content_with(files: &[(&str, &str)]) -> Content {
    built_in_with(files.iter().copied())
}

/// The built-in content with a `wake_time` of 0.1 in place of 0.6, which changes every fight.
fn content_with_other_rules() -> Content {
    let rules = include_str!("../../../assets/rules.ron").replace("wake_time: 0.6", "wake_time: 0.1");
    content_with(&[("assets/rules.ron", &rules)])
}

fn invulnerable_config(seed: u64) -> RunConfig {
    RunConfig { invulnerable: true, ..RunConfig::new(Seed::from(seed)) }
}

/// The path of the file called `name` in `tests/fixtures`.
fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// A data folder that holds a copy of each fixture, at the path that is given with its name.
fn data_with_fixtures(fixtures: &[(&str, &str)]) -> TempDir {
    let data = TempDir::new().unwrap();
    fs::create_dir(data.path().join("save")).unwrap();
    for &(name, destination) in fixtures {
        fs::copy(fixture(name), data.path().join(destination)).unwrap();
    }
    data
}

fn save_file(data: &TempDir) -> Vec<u8> {
    fs::read(data.path().join("save/run.replay")).unwrap()
}

/// The summary of a run that has just started.
fn sample_summary(content: &Content) -> RunSummary {
    RunSummary::of_world(Simulation::new(content, invulnerable_config(1)).unwrap().world())
}

/// Stands in for one process of the game.
struct TestGame {
    recorder: RunRecorder,
    simulation: Simulation,
    bot: Bot,
}

impl TestGame {
    fn open(data: &TempDir, content: &Content) -> Self {
        let mut simulation = Simulation::empty(content);
        let (recorder, store) = RunRecorder::open(data.path(), content).unwrap();
        simulation.app.insert_resource(store);
        Self { recorder, bot: Bot::new(&mut simulation), simulation }
    }

    fn store(&mut self) -> Mut<'_, ProfileStore> {
        self.simulation.app.world_mut().resource_mut()
    }

    /// Starts a new run, and records it as `session`.
    fn begin(&mut self, config: RunConfig, session: Session) -> &mut Self {
        self.simulation.frame(|world| crate::sim::run::start(world, config)).unwrap();
        self.bot = Bot::new(&mut self.simulation);
        self.simulation.frame(|world| self.recorder.begin(world, session, None));
        self
    }

    /// Continues the saved run.
    fn resume(&mut self) -> &mut Self {
        let save = self.recorder.read_save(self.simulation.world().resource()).expect("there is a save");
        self.simulation.frame(|world| self.recorder.resume(world, save, Session::Playing));
        self
    }

    /// Lets the bot play and record at most `ticks` ticks.
    fn play(&mut self, ticks: u32) -> Report {
        let played = self.bot.play_through(&mut self.simulation, Some(ticks), |world, intents, _| {
            self.recorder.play_tick(world, intents, None);
            Ok::<_, ()>(())
        });
        played.unwrap()
    }

    /// Plays until the player is killed, and waits for the files to be written.
    fn die(&mut self) {
        self.play_until_dead();
        self.recorder.flush().unwrap();
    }

    /// Lets the bot walk to a fight, and then stands still until killed.
    fn play_until_dead(&mut self) {
        self.play(200);
        for _ in 0..60_000 {
            let intents = self.bot.intents(&self.simulation);
            let is_fighting = self.simulation.world().resource::<crate::sim::state::Rooms>().is_any_locked();
            let intents = if is_fighting { Vec::new() } else { intents };
            self.simulation.frame(|world| self.recorder.play_tick(world, &intents, None));
            if self.simulation.outcome().is_some() {
                return;
            }
        }
        panic!("the player was never killed");
    }

    /// Leaves the run, as quitting to the title does, and waits for the files to be written.
    fn leave(&mut self) {
        self.recorder.leave(self.simulation.world(), None);
        self.recorder.flush().unwrap();
    }

    /// Leaves the run, and exits.
    fn quit(mut self) {
        self.leave();
        self.exit();
    }

    /// Releases the data folder, as the end of the process would. Returns the bot.
    fn exit(self) -> Bot {
        self.recorder.writer.release();
        self.bot
    }
}

/// A data folder with a save of the run of `config` after `ticks`, and the run's report at that tick.
fn saved_game(content: &Content, config: RunConfig, ticks: u32) -> (TempDir, Report) {
    let data = TempDir::new().unwrap();
    let mut game = TestGame::open(&data, content);
    let report = game.begin(config, Session::Playing).play(ticks);
    game.quit();
    (data, report)
}

/// Records `ticks` of the run of `config`. Returns the recording's bytes and the final report.
fn record(content: &Content, config: RunConfig, ticks: u32) -> (Vec<u8>, Report) {
    let data = TempDir::new().unwrap();
    let mut game = TestGame::open(&data, content);
    let report = game.begin(config, PRACTICE).play(ticks);
    game.leave();
    (game.recorder.recording_bytes(), report)
}

fn open_recording(file: &[u8], content: &Content) -> Arc<Recording> {
    Arc::new(Recording::decode(file, content).unwrap())
}
