//! Converts between the simulation's state and the text that recordings store. Other files treat that text as opaque.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::daily::Date;
use super::run_summary::RunSummary;
use crate::bot::BotMemory;
use crate::content::Content;
use crate::content::stored::{self, Reader};
use crate::content::units::Ticks;
use crate::language::tr;
use crate::sim::Snapshot;
use crate::sim::run::snapshot::{LoadedSnapshot, parse_any_version};
use crate::storage::ReadError;

/// The kind and name of each definition that a snapshot refers to and the content lacks.
pub(super) type MissingContent = BTreeSet<(&'static str, String)>;

/// A snapshot that has been parsed and validated against some content.
pub(super) struct CheckedSnapshot(LoadedSnapshot);

impl CheckedSnapshot {
    pub fn read(snapshot: &Snapshot, content: &Content) -> Result<Self, ReadError> {
        snapshot.read(content).map(Self).map_err(ReadError::damaged)
    }

    /// Replaces the run in `world`, and its content.
    pub fn install(self, world: &mut World) {
        self.0.install(world);
    }

    /// Whether the run in `world` is in the same state as this snapshot.
    pub fn agrees_with(&self, world: &World) -> bool {
        self.0.agrees_with(world)
    }

    pub fn ticks(&self) -> Ticks {
        self.0.run().ticks
    }

    pub fn summary(&self, content: &Content, daily: Option<&Date>) -> RunSummary {
        RunSummary::of(content, self.0.run(), self.0.score(), daily)
    }

    pub fn missing_content(&self) -> MissingContent {
        self.0.missing.clone()
    }
}

/// A notice that lists the missing `mods` and definitions, or `None` if nothing is missing.
pub(super) fn describe_missing(mods: &[String], missing: &MissingContent) -> Option<String> {
    const MAX_LISTED: usize = 30;
    let all = mods.iter().map(|name| ("mod", name)).chain(missing.iter().map(|(kind, name)| (*kind, name)));
    let mut names: Vec<_> =
        all.take(MAX_LISTED).map(|(kind, name)| format!("{kind} `{:.60}`", name.escape_debug().to_string())).collect();
    if let more @ 1.. = mods.len() + missing.len() - names.len() {
        names.push(tr!("file-more", more = more));
    }
    (!names.is_empty()).then(|| tr!("file-missing-content", names = names.join(", ")))
}

pub(super) fn write_bot_memory(bot_memory: &BotMemory, content: &Content) -> String {
    stored::to_value(content.names(), bot_memory).to_string()
}

/// `None` if the text is invalid, or names a definition that `content` lacks.
pub(super) fn read_bot_memory(text: &str, content: &Content) -> Option<BotMemory> {
    let mut reader = Reader::new(content.names());
    // The bot never indexes the floor with a remembered room id, so any id is safe to accept.
    reader.rooms = usize::MAX;
    let bot_memory = reader.read(&parse_any_version(text).ok()?).ok()?;
    if reader.take_missing().is_empty() { Some(bot_memory) } else { None }
}
