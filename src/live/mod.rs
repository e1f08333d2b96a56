//! Live reload: when content changes on disk or in the editor, it is loaded again in the background.

mod job;
#[cfg(test)]
pub(crate) mod tests;
mod watch;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;

pub(crate) use job::{Job, task_pool};

use crate::content::pack::{self, PackError};
use crate::content::{Content, Diagnostic, Diagnostics, Layers, Sources};
use crate::language::tr;
use crate::records::Session;
use crate::sim::run::content_reload::swap_content;
use watch::{ChangeWatcher, WatchError};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, reload);
}

/// The editor's unsaved texts, by content path. `None` deletes the user's own file.
pub(crate) type Edits = BTreeMap<String, Option<String>>;

pub(crate) fn with_edits<'a>(
    sources: Sources,
    edits: impl IntoIterator<Item = (&'a String, &'a Option<String>)>,
) -> Sources {
    edits.into_iter().fold(sources, |sources, (path, text)| sources.edited(path, text.as_deref()))
}

/// Increases each time that a reload changes the content.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ContentVersion(u64);

/// The current text of the content files, and the watcher that detects changes to them.
pub(crate) struct ContentFiles {
    pub layers: Layers,
    pub sources: Arc<Sources>,
    /// If watching failed, the error is shown to the user as a warning.
    watcher: Result<ChangeWatcher, WatchError>,
}

impl ContentFiles {
    pub fn read(layers: Layers) -> Self {
        // Start watching before reading, so that no change is missed in between.
        let watcher = ChangeWatcher::new(&layers.watched_paths());
        Self { sources: Arc::new(layers.read()), watcher, layers }
    }

    /// Rereads the files if the watcher has seen a change. Returns whether any text changed.
    pub fn poll_changes(&mut self) -> bool {
        self.watcher.as_ref().is_ok_and(ChangeWatcher::has_changed) && self.reread()
    }

    /// Rereads the files. Returns whether any text changed.
    pub fn reread(&mut self) -> bool {
        let Self { sources, watcher, .. } = Self::read(self.layers.clone());
        let differs = sources != self.sources;
        self.watcher = watcher;
        if differs {
            self.sources = sources;
        }
        differs
    }

    /// Installs the mod `zip`, and returns its name.
    pub fn install(&mut self, zip: &Path) -> Result<String, PackError> {
        let name = pack::install(zip, self.layers.mods.as_ref().ok_or(PackError::NoModsFolder)?);
        self.reread();
        name
    }
}

/// The content, kept up to date with its files and with unsaved edits.
#[derive(Resource)]
pub(crate) struct LiveContent {
    pub files: ContentFiles,
    pub edits: Edits,
    /// The latest content. A file with errors contributes its last good version.
    pub content: Content,
    /// The errors of the latest load.
    pub errors: Vec<Diagnostic>,
    pub version: ContentVersion,
    /// Why the latest content could not be applied to the current run.
    pub reload_warning: Option<String>,
    /// What `content` was loaded from.
    loaded_from: LoadInput,
    load_job: Job<LoadInput, (LoadInput, Content, Vec<Diagnostic>)>,
}

/// The files on disk, and the unsaved edits that override them.
type LoadInput = (Arc<Sources>, Edits);

impl LiveContent {
    /// Loads the content. Files with errors fall back to the embedded content, so this fails only if the embedded
    /// content has errors too.
    pub fn start(layers: Layers) -> Result<Self, Diagnostics> {
        let files = ContentFiles::read(layers);
        let (content, errors) = match files.sources.load() {
            Ok(content) => (content, Vec::new()),
            Err(failure) => {
                let built_in = Sources::built_in().load().map_err(|_| failure)?;
                files.sources.load_or_revert(&built_in, files.layers.broken_mods)
            }
        };
        let loaded_from = (files.sources.clone(), Edits::new());
        Ok(Self {
            files,
            edits: Edits::new(),
            content,
            errors,
            version: default(),
            reload_warning: None,
            loaded_from,
            load_job: default(),
        })
    }

    /// Starts a background load or collects its result. Returns whether the content changed.
    pub fn poll(&mut self) -> bool {
        self.files.poll_changes();
        if self.is_up_to_date() {
            return false;
        }
        let input = (self.files.sources.clone(), self.edits.clone());
        self.load_job.request(input.clone(), || {
            let (last_good, broken_mods) = (self.content.clone(), self.files.layers.broken_mods);
            move || {
                let (content, errors) =
                    with_edits(Sources::clone(&input.0), &input.1).load_or_revert(&last_good, broken_mods);
                (input, content, errors)
            }
        });
        let Some((input, content, errors)) = self.load_job.latest().filter(|(input, ..)| *input != self.loaded_from)
        else {
            return false;
        };
        // A file with errors falls back to its last good version, so the result may be unchanged.
        let is_new = content.files() != self.content.files() || content.mods() != self.content.mods();
        self.loaded_from = input.clone();
        self.errors = errors.clone();
        if is_new {
            self.content = content.clone();
            self.version.0 += 1;
        }
        is_new
    }

    /// Whether `content` reflects the current files and edits.
    pub fn is_up_to_date(&self) -> bool {
        !self.load_job.is_busy() && self.loaded_from.0 == self.files.sources && self.loaded_from.1 == self.edits
    }

    /// Warnings to show in addition to `errors`.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.reload_warning.clone().into_iter().chain(self.files.watcher.as_ref().err().map(WatchError::to_string))
    }
}

/// Polls for new content, and applies it to the current run if the session allows that.
fn reload(world: &mut World) {
    world.resource_scope(|world, mut live: Mut<LiveContent>| {
        if live.poll() && world.resource::<Session>().follows_live_reload() {
            let reload_warning = swap_content(world, &live.content).err();
            live.reload_warning = reload_warning.map(|cause| tr!("notice-reload-refused", cause = cause));
        }
    });
}

/// Gives `world` the latest content, for a run that is about to start.
pub(crate) fn install_latest(world: &mut World) {
    if let Some(mut live) = world.get_resource_mut::<LiveContent>() {
        live.reload_warning = None;
        let content = live.content.clone();
        world.insert_resource(content);
    }
}
