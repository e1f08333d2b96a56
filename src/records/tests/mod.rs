//! Tests of saves, recordings and the profile, with runs that the bot plays in temporary folders.

mod corruption;
mod mods;
mod profile;
mod replays;
mod saves;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use tempfile::TempDir;

use super::playback::{self, Playback};
use super::recording::RecordEntry;
use super::{Recording, RunRecorder, Standing, TimelineMark, format};
use crate::bot::Bot;
use crate::content::units::Ticks;
use crate::content::{Content, Sources};
use crate::dungeon::Seed;
use crate::sim::{Report, RunConfig, Simulation};

static CONTENT: LazyLock<Content> = LazyLock::new(|| content_with(&[]));

fn content_with(files: &[(&str, &str)]) -> Content {
    Sources::built_in().with_files(files.iter().copied()).load().unwrap_or_else(|errors| panic!("{errors}"))
}

fn invulnerable(seed: u64) -> RunConfig {
    RunConfig { invulnerable: true, ..RunConfig::new(Seed::from(seed)) }
}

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
        Self { recorder: RunRecorder::open(data.path(), content).unwrap(), bot: Bot::new(&mut simulation), simulation }
    }

    fn begin(&mut self, config: RunConfig, standing: Standing) -> &mut Self {
        self.simulation.frame(|world| crate::sim::run::start(world, config)).unwrap();
        self.bot = Bot::new(&mut self.simulation);
        self.recorder.begin(self.simulation.world(), standing, None);
        self
    }

    fn resume(&mut self) -> &mut Self {
        let save = self.recorder.read_save(self.simulation.world().resource()).expect("there is a save");
        self.simulation.frame(|world| self.recorder.resume(world, save, Standing::Own));
        self
    }

    fn play(&mut self, ticks: u32) -> Report {
        let played = self.bot.play_through(&mut self.simulation, Some(ticks), |world, intents, _| {
            self.recorder.play_tick(world, intents, None);
            Ok::<_, ()>(())
        });
        played.unwrap()
    }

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
    let report = game.begin(config, Standing::Practice).play(ticks);
    game.leave();
    (game.recorder.sealed(), report)
}

fn open_recording(file: &[u8], content: &Content) -> Arc<Recording> {
    Arc::new(Recording::new(format::decode(file).unwrap(), content).unwrap())
}
