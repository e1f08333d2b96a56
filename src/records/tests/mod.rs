//! Saves, recordings and the profile, of runs that the bot plays, in real folders.

mod damage;
mod mods;
mod profile;
mod replays;
mod saves;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use tempfile::TempDir;

use super::playback::{self, Playback};
use super::recording::Entry;
use super::{Mark, Recording, RunRecorder, Standing, tape};
use crate::bot::Bot;
use crate::content::units::Ticks;
use crate::content::{Content, Sources};
use crate::dungeon::Seed;
use crate::sim::{Report, RunConfig, Simulation};

static CONTENT: LazyLock<Content> = LazyLock::new(|| modded(&[]));

fn modded(files: &[(&str, &str)]) -> Content {
    Sources::built_in().with_files(files.iter().copied()).load().unwrap_or_else(|errors| panic!("{errors}"))
}

fn sturdy(seed: u64) -> RunConfig {
    RunConfig { invulnerable: true, ..RunConfig::new(Seed::from(seed)) }
}

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// A copy of the game.
struct Game {
    keeper: RunRecorder,
    simulation: Simulation,
    bot: Bot,
}

impl Game {
    fn open(data: &TempDir, content: &Content) -> Self {
        let mut simulation = Simulation::empty(content);
        Self { keeper: RunRecorder::open(data.path(), content).unwrap(), bot: Bot::new(&mut simulation), simulation }
    }

    fn begin(&mut self, config: RunConfig, standing: Standing) -> &mut Self {
        self.simulation.frame(|world| crate::sim::run::start(world, config)).unwrap();
        self.bot = Bot::new(&mut self.simulation);
        self.keeper.begin(self.simulation.world(), standing, None);
        self
    }

    fn resume(&mut self) -> &mut Self {
        let save = self.keeper.read_save(self.simulation.world().resource()).expect("there is a save");
        self.simulation.frame(|world| self.keeper.resume(world, save, Standing::Own));
        self
    }

    fn play(&mut self, ticks: u32) -> Report {
        let played = self.bot.play_through(&mut self.simulation, Some(ticks), |world, intents, _| {
            self.keeper.play_tick(world, intents, None);
            Ok::<_, ()>(())
        });
        played.unwrap()
    }

    fn die(&mut self) {
        self.play_until_dead();
        self.keeper.flush().unwrap();
    }

    /// Walks into a fight and stands there.
    fn play_until_dead(&mut self) {
        self.play(200);
        for _ in 0..60_000 {
            let intents = self.bot.intents(&self.simulation);
            let is_fighting = self.simulation.world().resource::<crate::sim::state::Rooms>().is_any_locked();
            let intents = if is_fighting { Vec::new() } else { intents };
            self.simulation.frame(|world| self.keeper.play_tick(world, &intents, None));
            if self.simulation.outcome().is_some() {
                return;
            }
        }
        panic!("nothing killed it");
    }

    fn leave(&mut self) {
        self.keeper.leave(self.simulation.world(), None);
        self.keeper.flush().unwrap();
    }

    /// As a process that ends does, it lets go of the folder. Gives the bot.
    fn end(self) -> Bot {
        self.keeper.writer.release();
        self.bot
    }
}

/// The file of `ticks` of the run of `config`, and the report on that.
fn record(content: &Content, config: RunConfig, ticks: u32) -> (Vec<u8>, Report) {
    let data = TempDir::new().unwrap();
    let mut game = Game::open(&data, content);
    let report = game.begin(config, Standing::Practice).play(ticks);
    game.leave();
    (game.keeper.sealed(), report)
}

fn opened(file: &[u8], content: &Content) -> Arc<Recording> {
    Arc::new(Recording::new(tape::unseal(file).unwrap(), content).unwrap())
}
