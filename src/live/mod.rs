//! Content that follows its files: whatever is saved, or edited in the editor, is loaded again in the background.

mod job;
#[cfg(test)]
pub(crate) mod tests;
mod watch;

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::*;

pub(crate) use job::Job;

use crate::content::{Content, Diagnostic, Diagnostics, Layers, Sources};
use crate::sim::run::swap::swap_content;
use watch::Watch;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, reload);
}

/// Text that is not saved yet, by its path as content. `None` deletes the user's own file.
pub(crate) type Edits = BTreeMap<String, Option<String>>;

/// Counts the times that the content has been loaded anew.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Edition(u64);

/// The files in some layers, as they are now.
pub(crate) struct Files {
    pub layers: Layers,
    pub sources: Arc<Sources>,
    /// Or why changes cannot be seen.
    watch: Result<Watch, String>,
}

impl Files {
    pub fn read(layers: Layers) -> Self {
        // Watching comes first, so that no change falls between the two.
        let watch =
            Watch::new(&layers.watched_paths()).map_err(|error| format!("Changes to files will not be seen: {error}"));
        Self { sources: Arc::new(layers.read()), watch, layers }
    }

    /// Reads them again if there is cause, and says whether they differ.
    pub fn follow(&mut self) -> bool {
        self.watch.as_ref().is_ok_and(Watch::has_changed) && self.read_again()
    }

    /// Says whether they differ from what they were.
    pub fn read_again(&mut self) -> bool {
        let Self { sources, watch, .. } = Self::read(self.layers.clone());
        let differs = sources != self.sources;
        self.watch = watch;
        if differs {
            self.sources = sources;
        }
        differs
    }
}

#[derive(Resource)]
pub(crate) struct Live {
    pub files: Files,
    pub edits: Edits,
    /// The latest, with the last good version of each faulty file.
    pub content: Content,
    pub errors: Vec<Diagnostic>,
    pub edition: Edition,
    /// Why the run still has earlier content.
    pub refusal: Option<String>,
    /// The run is a daily one or a replay, which must keep its content.
    pub is_held_back: bool,
    /// What `content` was loaded from.
    loaded: Input,
    loading: Job<Input, (Input, Content, Vec<Diagnostic>)>,
}

type Input = (Arc<Sources>, Edits);

impl Live {
    /// With faulty files it falls back on the embedded content, and fails only if that is faulty too.
    pub fn start(layers: Layers) -> Result<Self, Diagnostics> {
        let files = Files::read(layers);
        let (content, errors) = match files.sources.load() {
            Ok(content) => (content, Vec::new()),
            Err(failure) => files.sources.load_or_keep(&Sources::built_in().load().map_err(|_| failure)?),
        };
        let (loaded, edits) = ((files.sources.clone(), Edits::new()), Edits::new());
        Ok(Self {
            files,
            edits,
            content,
            errors,
            edition: default(),
            refusal: None,
            is_held_back: false,
            loaded,
            loading: default(),
        })
    }

    /// Moves the loading on, and says whether there is new content.
    pub fn poll(&mut self) -> bool {
        self.files.follow();
        if self.is_settled() {
            return false;
        }
        let input = (self.files.sources.clone(), self.edits.clone());
        self.loading.ask(input.clone(), || {
            let good = self.content.clone();
            move || {
                let edit =
                    |sources: Sources, (path, text): (&String, &Option<String>)| sources.edited(path, text.as_deref());
                let (content, errors) = input.1.iter().fold(Sources::clone(&input.0), edit).load_or_keep(&good);
                (input, content, errors)
            }
        });
        let Some((input, content, errors)) = self.loading.latest().filter(|(input, ..)| *input != self.loaded) else {
            return false;
        };
        // With a faulty file as it was before, nothing may have changed.
        let is_new = content.files() != self.content.files();
        (self.loaded, self.errors) = (input.clone(), errors.clone());
        if is_new {
            (self.content, self.edition) = (content.clone(), Edition(self.edition.0 + 1));
        }
        is_new
    }

    /// Whether the content has caught up with the files and the edits.
    pub fn is_settled(&self) -> bool {
        !self.loading.is_busy() && self.loaded.0 == self.files.sources && self.loaded.1 == self.edits
    }

    /// What the user should know, besides the errors.
    pub fn warnings(&self) -> impl Iterator<Item = &String> {
        self.refusal.iter().chain(self.files.watch.as_ref().err())
    }
}

fn reload(world: &mut World) {
    world.resource_scope(|world, mut live: Mut<Live>| {
        if live.poll() && !live.is_held_back {
            let refusal = swap_content(world, &live.content).err();
            live.refusal = refusal
                .map(|cause| format!("This run keeps its content, as {cause}. A new run will have the changes."));
        }
    });
}

/// Gives `world` the latest content, for a run that is about to start.
pub(crate) fn catch_up(world: &mut World) {
    if let Some(mut live) = world.get_resource_mut::<Live>() {
        (live.refusal, live.is_held_back) = (None, false);
        let content = live.content.clone();
        world.insert_resource(content);
    }
}
