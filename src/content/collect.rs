//! Collects files into [`Sources`]: the embedded files, and the mods that override them.

use std::path::Path;

use rust_embed::Embed;

use super::mod_info::{ModState, owner_of};
use super::mods::list::{ModList, in_load_order};
use super::mods::names::content_path;
use super::mods::scan::{ModScan, ScannedMod};
use super::source::{Sources, decode};
use super::source_file::{FileOrigin, SourceFile};

#[derive(Embed)]
#[folder = "assets"]
#[prefix = "assets/"]
struct EmbeddedAssets;

#[derive(Embed)]
#[folder = "rooms"]
#[prefix = "rooms/"]
struct EmbeddedRooms;

#[derive(Embed)]
#[folder = "levels"]
#[prefix = "levels/"]
struct EmbeddedLevels;

impl Sources {
    /// The content embedded in the executable.
    pub fn built_in() -> Self {
        // So that a built test binary can try changed content.
        #[cfg(test)]
        if let Some(base) = std::env::var_os("MICROROGUE_TEST_BASE") {
            return Self::from_base_folder(base.as_ref(), false);
        }
        let mut sources = Self::empty();
        for (path, bytes) in
            embedded::<EmbeddedAssets>().chain(embedded::<EmbeddedRooms>()).chain(embedded::<EmbeddedLevels>())
        {
            sources.add(&path, bytes, FileOrigin::Game);
        }
        sources
    }

    /// The content of `folder` in place of the embedded content. With `is_editable`, the editor saves its files in
    /// place.
    pub(crate) fn from_base_folder(folder: &Path, is_editable: bool) -> Self {
        let mut sources = Self::empty().with_scan(ModScan::of_base(folder));
        for file in &mut sources.files {
            file.layer = usize::from(is_editable);
            file.origin = FileOrigin::Game;
            file.mod_index = None;
        }
        sources.mods.clear();
        sources
    }

    /// Adds the mod at `folder` as the top layer. A mod is a folder with `assets`, `rooms` and `levels`, or a zip of
    /// one.
    pub fn with_folder(self, folder: &Path) -> Self {
        self.with_scan(ModScan::of_mod(folder))
    }

    /// Adds each mod inside `mods` as a layer on top, in natural sort order of their names, unless their manifests say
    /// otherwise. `mods` need not exist.
    pub fn with_mods(self, mods: &Path) -> Self {
        self.with_listed_mods(mods, &ModList::default())
    }

    /// Adds the mods inside `mods` as the player has arranged them.
    pub(super) fn with_listed_mods(self, mods: &Path, list: &ModList) -> Self {
        let mut scan = ModScan::of_mods(mods);
        list.apply(&mut scan.mods);
        self.with_scan(scan)
    }

    /// Adds one `file` as the top layer, as if it were at `path` in a mod.
    pub(super) fn with_file(self, path: &str, file: &Path) -> Self {
        self.with_scan(ModScan::of_file(path, file))
    }

    /// Adds files held in memory as the top layer. Each is a path such as `assets/mobs.ron`, and its text.
    pub fn with_files<'a>(self, files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        self.with_texts(files, FileOrigin::Mod)
    }

    /// These sources as they would be if the user saved `text` at `path`, or with `None` deleted their file at `path`.
    pub(crate) fn edited(mut self, path: &str, text: Option<&str>) -> Self {
        let Some(top) =
            self.files.iter().rposition(|file| file.path == path).filter(|&top| self.files[top].is_editable())
        else {
            return self.with_texts(text.map(|text| (path, text)), FileOrigin::Unsaved);
        };
        match text {
            Some(text) => {
                let file = &mut self.files[top];
                (file.display_path, file.disk_path, file.text) = (path.into(), None, text.into());
                file.origin = FileOrigin::Unsaved;
            }
            None => _ = self.files.remove(top),
        }
        self
    }

    fn with_scan(mut self, scan: ModScan) -> Self {
        let first = self.mods.len();
        for ScannedMod { info, files } in in_load_order(scan.mods) {
            self.top_layer += 1;
            let (layer, mod_index) = (self.top_layer, Some(self.mods.len()));
            self.files.extend(files.into_iter().map(|file| SourceFile { layer, mod_index, ..file }));
            self.mods.push(info);
        }
        self.unreadable.extend(scan.errors);
        self.skipped.extend(scan.warnings);
        for index in first..self.mods.len() {
            if !self.mods[index].is_on() {
                self.leave_out(index, ModState::Off);
                self.skipped.retain(|warning| owner_of(&self.mods, &warning.file) != Some(index));
            }
        }
        self
    }

    fn with_texts<'a>(mut self, files: impl IntoIterator<Item = (&'a str, &'a str)>, origin: FileOrigin) -> Self {
        self.top_layer += 1;
        for (path, text) in files {
            self.add(path, text.into(), origin);
        }
        self
    }

    fn add(&mut self, display_path: &str, bytes: Vec<u8>, origin: FileOrigin) {
        match decode(display_path, Ok(bytes)) {
            Ok(text) => self.files.push(SourceFile {
                path: content_path(display_path, &text),
                display_path: display_path.into(),
                layer: self.top_layer,
                origin,
                text,
                ..SourceFile::default()
            }),
            Err(error) => self.unreadable.push(error),
        }
    }
}

/// The path and bytes of each content file in the embedded folder `E`, sorted by path.
fn embedded<E: Embed>() -> impl Iterator<Item = (String, Vec<u8>)> {
    let mut paths: Vec<_> = E::iter().filter(|path| is_content(path)).collect();
    paths.sort();
    paths.into_iter().filter_map(|path| Some((path.to_string(), E::get(&path)?.data.into_owned())))
}

/// Whether `path` is a RON, SVG or Fluent file that is neither hidden nor a backup such as `rat.ron~` or `rat.ron.bak`.
fn is_content(path: &str) -> bool {
    let extension = path.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase());
    matches!(extension.as_deref(), Some("ron" | "svg" | "ftl"))
        && !path.split('/').any(|part| part.starts_with(['.', '#', '~']))
}
