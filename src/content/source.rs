//! The layered list of files that content is loaded from. `collect` fills the list, and `load_sources` loads it.

use std::io;
use std::path::Path;

use super::diagnostic::Diagnostic;
use super::mod_info::{ModInfo, ModState, owner_of};
use super::source_file::{FileOrigin, MAX_FILE_SIZE, SourceFile};

/// The files that content is loaded from, in layers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sources {
    pub(crate) files: Vec<SourceFile>,
    /// Every mod that was found, in the order of loading.
    pub(crate) mods: Vec<ModInfo>,
    /// Files and folders that could not be read.
    pub(crate) unreadable: Vec<Diagnostic>,
    pub(super) skipped: Vec<Diagnostic>,
    /// The number of the highest layer so far.
    pub(super) top_layer: usize,
}

impl Sources {
    pub(super) fn empty() -> Self {
        Self { files: Vec::new(), mods: Vec::new(), unreadable: Vec::new(), skipped: Vec::new(), top_layer: 0 }
    }

    /// A warning for each file or folder that was found and is not loaded. Loaded content lists these too.
    pub fn skipped(&self) -> &[Diagnostic] {
        &self.skipped
    }

    /// The versions of the file at `path`, from the highest layer down.
    pub(crate) fn versions(&self, path: &str) -> impl Iterator<Item = &SourceFile> {
        self.files.iter().rev().filter(move |file| file.path == path)
    }

    /// Leaves out the mod at `index`, and gives it `state`.
    pub(super) fn leave_out(&mut self, index: usize, state: ModState) {
        self.files.retain(|file| file.mod_index != Some(index));
        self.unreadable.retain(|error| owner_of(&self.mods, &error.file) != Some(index));
        self.mods[index].state = state;
    }

    /// Only the game's own files.
    pub(crate) fn without_mods(&self) -> Self {
        let files = self.files.iter().filter(|file| file.origin == FileOrigin::Game).cloned().collect();
        Self { files, top_layer: self.top_layer, ..Self::empty() }
    }

    /// Moves to the top layer each file under `folder` that a zipped file would otherwise override. The editor saves
    /// edits to zipped files as such copies.
    pub(super) fn with_copies_on_top(mut self, folder: &Path) -> Self {
        let is_overridden_copy = |file: &SourceFile| {
            file.disk_path.as_ref().is_some_and(|disk_path| disk_path.starts_with(folder))
                && self.versions(&file.path).next().is_some_and(|top| top.origin == FileOrigin::Zip)
        };
        let copies: Vec<usize> =
            (0..self.files.len()).filter(|&index| is_overridden_copy(&self.files[index])).collect();
        self.top_layer += 1;
        for index in copies {
            self.files[index].layer = self.top_layer;
        }
        self.files.sort_by_key(|file| file.layer);
        self
    }
}

/// Decodes a file's bytes as text. `display_path` is the path to show in an error.
pub(super) fn decode(display_path: &str, bytes: io::Result<Vec<u8>>) -> Result<String, Diagnostic> {
    let bytes =
        bytes.map_err(|error| Diagnostic::of_file(display_path.into(), format!("cannot read this file: {error}")))?;
    if bytes.len() > MAX_FILE_SIZE {
        return Err(Diagnostic::of_file(display_path.into(), "this file is over 4 MB, the limit for content".into()));
    }
    let (text, _, has_invalid_bytes) = encoding_rs::UTF_8.decode(&bytes);
    if has_invalid_bytes && let Some(offset) = text.find(char::REPLACEMENT_CHARACTER) {
        let file = SourceFile { display_path: display_path.into(), text: text.into_owned(), ..SourceFile::default() };
        return Err(Diagnostic::at(&file, offset..offset, "this is not UTF-8 or UTF-16 text; save the file as UTF-8"));
    }
    Ok(text.into_owned())
}
