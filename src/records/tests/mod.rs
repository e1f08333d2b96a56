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
use super::{ProfileStore, Recording, RecordsError, RunRecorder, Session, TimelineMark, format};
use crate::bot::Bot;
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
    Sources::built_in().with_files(files.iter().copied()).load().unwrap_or_else(|errors| panic!("{errors}"))
}

fn invulnerable_config(seed: u64) -> RunConfig {
    RunConfig { invulnerable: true, ..RunConfig::new(Seed::from(seed)) }
}

/// The path of the file called `name` in `tests/fixtures`.
fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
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

    /// Releases the data folder, as the end of the process would. Returns the bot.
    fn exit(self) -> Bot {
        self.recorder.writer.release();
        self.bot
    }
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
