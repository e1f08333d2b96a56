//! The files that content is loaded from: the embedded ones, and mods laid over them.

use std::io;
use std::path::{Path, PathBuf};

use rust_embed::Embed;

use super::mods::{self, Scan};
use super::{Diagnostic, Diagnostics};

/// The largest content file that is read, in bytes.
pub(super) const MAX_FILE_SIZE: usize = 4 * 1024 * 1024;
pub(super) const FOLDERS: [&str; 3] = ["assets", "rooms", "levels"];

#[derive(Embed)]
#[folder = "assets"]
#[prefix = "assets/"]
struct Assets;

#[derive(Embed)]
#[folder = "rooms"]
#[prefix = "rooms/"]
struct Rooms;

#[derive(Embed)]
#[folder = "levels"]
#[prefix = "levels/"]
struct Levels;

/// One content file, as text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SourceFile {
    /// Where it would be in a tidy mod, with `/` between folders. It decides what the file defines.
    pub path: String,
    /// The path that messages show.
    pub shown: String,
    /// Where it was read from, unless it is embedded, zipped or held in memory.
    pub disk: Option<PathBuf>,
    /// 0 for the game's own content. A definition in a higher layer replaces one in a lower.
    pub layer: usize,
    pub origin: Origin,
    /// Its real name or folder is not the documented one, so it gives way to the other files of its mod.
    pub is_misplaced: bool,
    pub text: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Origin {
    /// Embedded, or in the base folder.
    #[default]
    Game,
    Mod,
    Zip,
    /// An edit in the editor.
    Unsaved,
}

impl SourceFile {
    /// Whether the editor saves it in place. Editing any other file makes a copy.
    pub fn is_editable(&self) -> bool {
        self.layer > 0 && self.origin != Origin::Zip
    }
}

/// The files that content is loaded from, in layers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sources {
    pub(crate) files: Vec<SourceFile>,
    /// Files and folders that could not be read.
    pub(crate) unreadable: Vec<Diagnostic>,
    skipped: Vec<Diagnostic>,
    layers: usize,
}

impl Sources {
    /// The content embedded in the executable.
    pub fn built_in() -> Self {
        let mut sources = Self::empty();
        for (path, bytes) in embedded::<Assets>().chain(embedded::<Rooms>()).chain(embedded::<Levels>()) {
            sources.add(&path, bytes, Origin::Game);
        }
        sources
    }

    /// The content of `folder` in place of the embedded content.
    pub(super) fn based_on(folder: &Path, is_editable: bool) -> Self {
        let mut sources = Self::empty().with_scan(Scan::of_base(folder));
        for file in &mut sources.files {
            (file.layer, file.origin) = (usize::from(is_editable), Origin::Game);
        }
        sources
    }

    fn empty() -> Self {
        Self { files: Vec::new(), unreadable: Vec::new(), skipped: Vec::new(), layers: 0 }
    }

    /// Lays the mod at `folder` over what is there: a folder with `assets`, `rooms` and `levels`, or a zip of one.
    pub fn with_folder(self, folder: &Path) -> Self {
        self.with_scan(Scan::of_mod(folder))
    }

    /// Lays each mod inside `mods` over what is there, in the order that a file manager shows. `mods` need not exist.
    pub fn with_mods(self, mods: &Path) -> Self {
        self.with_scan(Scan::of_mods(mods))
    }

    /// Lays one `file` over what is there, as if it were at `path` in a folder.
    pub(super) fn with_file(self, path: &str, file: &Path) -> Self {
        self.with_scan(Scan::of_file(path, file))
    }

    /// Lays files held in memory over what is there. Each is a path such as `assets/mobs.ron`, and its text.
    pub fn with_files<'a>(self, files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        self.with_texts(files, Origin::Mod)
    }

    /// A warning for each file or folder that was found and is not loaded. Loaded content lists these too.
    pub fn skipped(&self) -> &[Diagnostic] {
        &self.skipped
    }

    /// Reads, resolves and checks everything.
    ///
    /// # Errors
    /// The first syntax error of every file or, if there is none, the errors of meaning. Some rules that span
    /// definitions are checked only once each definition is sound.
    pub fn load(&self) -> Result<super::Content, Diagnostics> {
        super::suggest::with_budget(|| super::load::load(self))
    }

    /// The versions of the file at `path`, from the highest layer down.
    pub(crate) fn versions(&self, path: &str) -> impl Iterator<Item = &SourceFile> {
        self.files.iter().rev().filter(move |file| file.path == path)
    }

    /// What there would be if `text` were saved as the user's own `path`, or if that were deleted.
    pub(crate) fn edited(mut self, path: &str, text: Option<&str>) -> Self {
        if let Some(top) = self.files.iter().rposition(|file| file.path == path)
            && self.files[top].is_editable()
        {
            self.files.remove(top);
        }
        self.with_texts(text.map(|text| (path, text)), Origin::Unsaved)
    }

    /// Moves to the top each file under `folder` that is a copy of a zipped file, and that the zip would replace.
    pub(super) fn with_copies_on_top(mut self, folder: &Path) -> Self {
        let is_hidden_copy = |file: &SourceFile| {
            file.disk.as_ref().is_some_and(|disk| disk.starts_with(folder))
                && self.versions(&file.path).next().is_some_and(|top| top.origin == Origin::Zip)
        };
        let copies: Vec<usize> = (0..self.files.len()).filter(|&index| is_hidden_copy(&self.files[index])).collect();
        self.layers += 1;
        for index in copies {
            self.files[index].layer = self.layers;
        }
        self.files.sort_by_key(|file| file.layer);
        self
    }

    fn with_scan(mut self, scan: Scan) -> Self {
        for files in scan.layers {
            self.layers += 1;
            let layer = self.layers;
            self.files.extend(files.into_iter().map(|file| SourceFile { layer, ..file }));
        }
        self.unreadable.extend(scan.errors);
        self.skipped.extend(scan.warnings);
        self
    }

    fn with_texts<'a>(mut self, files: impl IntoIterator<Item = (&'a str, &'a str)>, origin: Origin) -> Self {
        self.layers += 1;
        for (path, text) in files {
            self.add(path, text.into(), origin);
        }
        self
    }

    fn add(&mut self, shown: &str, bytes: Vec<u8>, origin: Origin) {
        match decode(shown, Ok(bytes)) {
            Ok(text) => self.files.push(SourceFile {
                path: mods::content_path(shown, &text),
                shown: shown.into(),
                layer: self.layers,
                origin,
                text,
                ..SourceFile::default()
            }),
            Err(error) => self.unreadable.push(error),
        }
    }
}

/// The text of the file that messages call `shown`.
pub(super) fn decode(shown: &str, bytes: io::Result<Vec<u8>>) -> Result<String, Diagnostic> {
    let bytes = bytes.map_err(|error| Diagnostic::of_file(shown.into(), format!("cannot read this file: {error}")))?;
    if bytes.len() > MAX_FILE_SIZE {
        return Err(Diagnostic::of_file(shown.into(), "this file is over 4 MB, the limit for content".into()));
    }
    let (text, _, damaged) = encoding_rs::UTF_8.decode(&bytes);
    if damaged && let Some(at) = text.find(char::REPLACEMENT_CHARACTER) {
        let file = SourceFile { shown: shown.into(), text: text.into_owned(), ..SourceFile::default() };
        return Err(Diagnostic::at(&file, at..at, "this is not UTF-8 or UTF-16 text; save the file as UTF-8"));
    }
    Ok(text.into_owned())
}

fn embedded<E: Embed>() -> impl Iterator<Item = (String, Vec<u8>)> {
    let mut paths: Vec<_> = E::iter().filter(|path| is_content(path)).collect();
    paths.sort();
    paths.into_iter().filter_map(|path| Some((path.to_string(), E::get(&path)?.data.into_owned())))
}

/// Backups such as `rat.ron~` and `rat.ron.bak` fail the test of the extension.
fn is_content(path: &str) -> bool {
    let extension = path.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase());
    matches!(extension.as_deref(), Some("ron" | "svg"))
        && !path.split('/').any(|part| part.starts_with(['.', '#', '~']))
}
