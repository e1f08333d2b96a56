//! `microrogue host` and `microrogue join`.

use std::net::SocketAddr;
use std::path::PathBuf;

use clap::{ArgGroup, Args};

use super::{CliError, FolderOptions, OutputFormat, RunOptions, headless_peer};
use crate::content::Content;
use crate::content::units::Ticks;
use crate::dungeon::Seed;
use crate::online::{HostSetup, JoinSetup, NetworkOptions, OnlineRole, PeerSetup};
use crate::records::RunRecorder;
use crate::sim::RunConfig;

/// What a host and a guest have in common.
#[derive(Args)]
#[command(group(ArgGroup::new("by_bot").args(["bot", "headless"]).multiple(true)))]
pub(super) struct PeerOptions {
    /// Use this address and port. With 127.0.0.1:0 nothing leaves this machine [default: any]
    #[arg(long, value_name = "ADDRESS")]
    bind: Option<SocketAddr>,
    /// What the others see you as [default: the name in the settings, or the character's]
    #[arg(long)]
    name: Option<String>,
    /// The bot plays
    #[arg(long)]
    bot: bool,
    /// The bot plays with no window, as fast as the others allow, and the run is printed at its end
    #[arg(long)]
    headless: bool,
    /// With no window, play at the game's own speed
    #[arg(long, requires = "headless")]
    pub real_time: bool,
    /// Write the run's recording to this file
    #[arg(long, value_name = "FILE", requires = "headless")]
    pub record: Option<PathBuf>,
    /// How to print the run
    #[arg(long, value_enum, default_value = "text")]
    pub format: OutputFormat,
}

#[derive(Args)]
#[command(mut_arg("players", |players| players.default_value("2").help("Begin when this many play, on all machines")))]
pub(super) struct HostArgs {
    /// A whole number or any text [default: a new one]
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    seed: Option<String>,
    #[command(flatten)]
    setup: RunOptions,
    /// Go on from the save in the data folder
    #[arg(long = "continue", conflicts_with = "seed")]
    resume: bool,
    /// The players lose no health; nothing else changes
    #[arg(long, requires = "by_bot")]
    invulnerable: bool,
    /// Stop the run after this many ticks, at 60 a second
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// Let guests on other networks reach you through this iroh relay [default: the one in the settings, or none]
    #[arg(long, value_name = "URL")]
    relay: Option<String>,
    #[command(flatten)]
    peer: PeerOptions,
}

#[derive(Args)]
pub(super) struct JoinArgs {
    /// The code that the host gave you
    code: String,
    /// Play this character, or come back to it [default: gunner]
    #[arg(long, value_name = "C")]
    character: Option<String>,
    /// The character of a second player on this machine
    #[arg(long, value_name = "C")]
    partner: Option<String>,
    /// If the host's mods differ from yours, borrow them without being asked
    #[arg(long, requires = "headless")]
    accept_mods: bool,
    #[command(flatten)]
    peer: PeerOptions,
}

impl HostArgs {
    pub fn run(self, folders: &FolderOptions) -> Result<(), CliError> {
        self.peer.play(folders, self.relay.clone(), false, |content, recorder| {
            let seed = self.seed.as_deref().map_or_else(Seed::random, Seed::new);
            let (config, max_players) = self.setup.local_config(content, seed);
            let save = if self.resume { Some(recorder.read_save(content).ok_or(CliError::NoSave)?) } else { None };
            let (config, tick_limit) = (RunConfig { invulnerable: self.invulnerable, ..config }, self.ticks.map(Ticks));
            Ok(OnlineRole::Host(Box::new(HostSetup { config, save, max_players, starts_when_full: true, tick_limit })))
        })
    }
}

impl JoinArgs {
    pub fn run(self, folders: &FolderOptions) -> Result<(), CliError> {
        let code = self.code.parse()?;
        self.peer.play(folders, None, self.accept_mods, |content, _| {
            let first = self.character.clone().unwrap_or_else(|| content.name(content.rules().character).into());
            let characters = [first].into_iter().chain(self.partner.clone()).collect();
            Ok(OnlineRole::Guest(JoinSetup { code, characters, base: folders.layers().read().without_mods() }))
        })
    }
}

impl PeerOptions {
    fn play(
        &self,
        folders: &FolderOptions,
        relay: Option<String>,
        accepts_mods: bool,
        role: impl FnOnce(&Content, &mut RunRecorder) -> Result<OnlineRole, CliError>,
    ) -> Result<(), CliError> {
        let setup = |content: &Content, recorder: &mut RunRecorder| {
            Ok(PeerSetup {
                role: role(content, recorder)?,
                network: NetworkOptions { bind: self.bind, relay: relay.unwrap_or_default() },
                name: self.name.clone().unwrap_or_default().into(),
                is_bot: self.bot || self.headless,
            })
        };
        if self.headless { headless_peer::play(folders, self, accepts_mods, setup) } else { in_window(folders, setup) }
    }
}

#[cfg(feature = "window")]
fn in_window(
    folders: &FolderOptions,
    setup: impl FnOnce(&Content, &mut RunRecorder) -> Result<PeerSetup, CliError>,
) -> Result<(), CliError> {
    FolderOptions::run_in_window(folders.layers(), |engine, live| {
        crate::app::play_with(engine, live, folders.data().as_deref(), |world| {
            let content = world.resource::<Content>().clone();
            let setup = setup(&content, &mut world.resource_mut())?;
            crate::app::online::open(world, setup)?.as_ref().map_or(Ok(()), headless_peer::print_code)
        })
    })
}

#[cfg(not(feature = "window"))]
fn in_window<T>(_: &FolderOptions, _: T) -> Result<(), CliError> {
    Err(CliError::NoWindow)
}
