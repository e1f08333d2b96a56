//! Finds content files: the embedded ones, and folders of the same shape laid over them.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rust_embed::Embed;
use walkdir::WalkDir;

use super::{Diagnostic, Diagnostics};

/// The largest content file that is read, in bytes.
const MAX_FILE_SIZE: usize = 4 * 1024 * 1024;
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
    /// From the root of its layer, with `/` between folders. It decides what the file defines.
    pub path: String,
    /// The path that messages show.
    pub shown: String,
    /// Where it was read from, unless it is embedded or held in memory.
    pub disk: Option<PathBuf>,
    /// 0 for the game's own content. A definition in a higher layer replaces one in a lower.
    pub layer: usize,
    pub text: String,
}

/// The files that content is loaded from, in layers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sources {
    pub(crate) files: Vec<SourceFile>,
    /// Files and folders that could not be read.
    pub(crate) unreadable: Vec<Diagnostic>,
    layers: usize,
}

impl Sources {
    /// The content embedded in the executable.
    pub fn built_in() -> Self {
        let mut sources = Self::empty();
        for (path, bytes) in embedded::<Assets>().chain(embedded::<Rooms>()).chain(embedded::<Levels>()) {
            sources.add(path, None, Ok(bytes));
        }
        sources
    }

    /// The content of `folder` in place of the embedded content.
    pub(super) fn based_on(folder: &Path) -> Self {
        Self::empty().add_folder(folder)
    }

    pub(super) fn empty() -> Self {
        Self { files: Vec::new(), unreadable: Vec::new(), layers: 0 }
    }

    /// Lays the `assets`, `rooms` and `levels` of `folder` over what is there.
    pub fn with_folder(mut self, folder: &Path) -> Self {
        self.layers += 1;
        self.add_folder(folder)
    }

    fn add_folder(mut self, folder: &Path) -> Self {
        if let Err(error) = folder.read_dir() {
            self.refuse(folder.display().to_string(), format!("cannot read this content folder: {error}"));
        }
        for root in FOLDERS.map(|name| folder.join(name)).iter().filter(|root| root.is_dir()) {
            let walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
            for entry in walk.filter_entry(|entry| !is_hidden(&entry.file_name().to_string_lossy())) {
                match entry {
                    Ok(entry) if entry.file_type().is_file() => {
                        self.add_file(path_within(folder, entry.path()), entry.path());
                    }
                    Ok(_) => {}
                    Err(error) if error.path().is_some_and(is_hidden_file) => {}
                    Err(error) => self.refuse(error.path().unwrap_or(root).display().to_string(), error.to_string()),
                }
            }
        }
        self
    }

    /// Lays each folder inside `mods` over what is there, in order of name. `mods` need not exist.
    pub fn with_mods(mut self, mods: &Path) -> Self {
        if let Some(error) = mods.read_dir().err().filter(|_| mods.exists()) {
            self.refuse(mods.display().to_string(), format!("cannot read this folder of mods: {error}"));
        }
        mods_in(mods).iter().fold(self, |sources, folder| sources.with_folder(folder))
    }

    /// Lays one `file` over what is there, as if it were at `path` in a folder.
    pub(super) fn with_file(mut self, path: String, file: &Path) -> Self {
        self.layers += 1;
        self.add_file(path, file);
        self
    }

    /// Lays files held in memory over what is there. Each is a path such as `assets/mobs.ron`, and its text.
    pub fn with_files<'a>(mut self, files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        self.layers += 1;
        for (path, text) in files {
            self.add(path.into(), None, Ok(text.into()));
        }
        self
    }

    /// Reads, resolves and checks everything.
    ///
    /// # Errors
    /// The first syntax error of every file or, if there is none, the errors of meaning. Some rules that span
    /// definitions are checked only once each definition is sound.
    pub fn load(&self) -> Result<super::Content, Diagnostics> {
        super::load::load(self)
    }

    /// The versions of the file at `path`, from the highest layer down.
    pub(crate) fn versions(&self, path: &str) -> impl Iterator<Item = &SourceFile> {
        self.files.iter().rev().filter(move |file| file.path == path)
    }

    /// What there would be if `text` were saved as the user's own `path`, or if that were deleted.
    pub(crate) fn edited(mut self, path: &str, text: Option<&str>) -> Self {
        if let Some(own) = self.files.iter().rposition(|file| file.path == path && file.layer > 0) {
            self.files.remove(own);
        }
        self.with_files(text.map(|text| (path, text)))
    }

    fn add_file(&mut self, path: String, file: &Path) {
        if is_content(&path) {
            let mut bytes = Vec::new();
            let read = File::open(file).and_then(|file| file.take(MAX_FILE_SIZE as u64 + 1).read_to_end(&mut bytes));
            self.add(path, Some(file.into()), read.map(|_| bytes));
        }
    }

    fn add(&mut self, path: String, disk: Option<PathBuf>, bytes: io::Result<Vec<u8>>) {
        let shown = disk.as_ref().map_or_else(|| path.clone(), |file| file.display().to_string());
        match bytes {
            Err(error) => self.refuse(shown, format!("cannot read this file: {error}")),
            Ok(bytes) if bytes.len() > MAX_FILE_SIZE => {
                self.refuse(shown, "this file is over 4 MB, the limit for content".into());
            }
            Ok(bytes) => {
                let (text, _, damaged) = encoding_rs::UTF_8.decode(&bytes);
                let file = SourceFile { path, shown, disk, layer: self.layers, text: text.into_owned() };
                if damaged && let Some(at) = file.text.find(char::REPLACEMENT_CHARACTER) {
                    let message = "this is not UTF-8 or UTF-16 text; save the file as UTF-8";
                    self.unreadable.push(Diagnostic::at(&file, at..at, message));
                } else {
                    self.files.push(file);
                }
            }
        }
    }

    fn refuse(&mut self, shown: String, message: String) {
        self.unreadable.push(Diagnostic::of_file(shown, message));
    }
}

/// The mods in the folder `mods`, in order of name.
pub(super) fn mods_in(mods: &Path) -> Vec<PathBuf> {
    let entries = mods.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut folders: Vec<PathBuf> = entries.filter(|path| path.is_dir() && !is_hidden_file(path)).collect();
    folders.sort();
    folders
}

pub(super) fn path_within(root: &Path, file: &Path) -> String {
    let parts = file.strip_prefix(root).unwrap_or(file).iter().map(|part| part.to_string_lossy());
    parts.collect::<Vec<_>>().join("/")
}

fn embedded<E: Embed>() -> impl Iterator<Item = (String, Vec<u8>)> {
    let mut paths: Vec<_> = E::iter().filter(|path| is_content(path)).collect();
    paths.sort();
    paths.into_iter().filter_map(|path| Some((path.to_string(), E::get(&path)?.data.into_owned())))
}

/// Backups such as `rat.ron~` and `rat.ron.bak` fail the test of the extension.
fn is_content(path: &str) -> bool {
    let extension = path.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase());
    matches!(extension.as_deref(), Some("ron" | "svg")) && !path.split('/').any(is_hidden)
}

fn is_hidden(name: &str) -> bool {
    name.starts_with(['.', '#', '~']) || name == "__MACOSX"
}

fn is_hidden_file(path: &Path) -> bool {
    path.file_name().is_some_and(|name| is_hidden(&name.to_string_lossy()))
}
