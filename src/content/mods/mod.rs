//! Finds mods and their files, however they were packed or unpacked, and says what is left out.

mod archive;
mod entry;
mod files;
mod loose;
mod names;
mod search;

use std::path::{Path, PathBuf};

pub(super) use loose::{Fit, fit, fit_whole};
pub(super) use names::content_path;

use super::Diagnostic;
use super::source::{FOLDERS, SourceFile};
use entry::Entry;

/// The mod that the editor saves into when no folder is named.
pub(super) const OWN_MOD: &str = "my-mod";
/// How many files and folders of one mod are looked at.
const MAX_ENTRIES: usize = 50_000;
/// How deep folders may lie inside each other.
const MAX_DEPTH: usize = 32;

/// What was found in a folder.
#[derive(Default)]
pub(super) struct Scan {
    /// The files of each mod, in the order of loading.
    pub layers: Vec<Vec<SourceFile>>,
    /// The folder of the last mod that is a folder on disk.
    pub last_root: Option<PathBuf>,
    pub errors: Vec<Diagnostic>,
    /// What is not loaded.
    pub warnings: Vec<Diagnostic>,
    /// How many entries of the current mod have been listed.
    listed: usize,
    /// The real paths of the folders that the search is inside, by which a loop of links is known.
    open: Vec<PathBuf>,
}

impl Scan {
    /// Only `assets`, `rooms` and `levels`, as a source checkout holds much else.
    pub fn of_base(folder: &Path) -> Self {
        let (mut scan, top) = (Self::default(), Entry::on_disk(folder));
        match top.children() {
            Ok(mut children) => {
                children.retain(Entry::is_root_folder);
                scan.add_mod(&top, &children, false);
            }
            Err(error) => scan.fail(&top, format!("cannot read this content folder: {error}")),
        }
        scan
    }

    /// A folder, zip or file that was asked for by name.
    pub fn of_mod(path: &Path) -> Self {
        let (mut scan, top) = (Self::default(), Entry::on_disk(path));
        match path.read_dir() {
            Err(error) if !path.is_file() => scan.fail(&top, format!("cannot read this content folder: {error}")),
            _ => scan.add_package(&top),
        }
        if path.is_file() && scan.layers.is_empty() {
            scan.errors.append(&mut scan.warnings);
        }
        scan
    }

    /// Everything in the folder of mods, which need not exist.
    pub fn of_mods(folder: &Path) -> Self {
        let (mut scan, top) = (Self::default(), Entry::on_disk(folder));
        match top.children() {
            Ok(children) => scan.add_mods(&top, children),
            Err(error) if folder.exists() => scan.fail(&top, format!("cannot read this folder of mods: {error}")),
            Err(_) if folder.is_symlink() => scan.skip(&top, "it is a broken link; mend or remove it"),
            Err(_) => {}
        }
        scan
    }

    /// One `file`, as if it were at `path` in a mod.
    pub fn of_file(path: &str, file: &Path) -> Self {
        let (mut scan, mut files) = (Self::default(), Vec::new());
        scan.add_file(&Entry::on_disk(file), path, false, &mut files);
        scan.layers.push(files);
        scan
    }

    fn fail(&mut self, entry: &Entry, message: String) {
        self.errors.push(Diagnostic::of_file(entry.shown(), message));
    }

    fn skip(&mut self, entry: &Entry, reason: &str) {
        self.warnings.push(Diagnostic::of_file(entry.shown(), format!("not loaded: {reason}")));
    }
}

/// The files and folders to watch for changes to the mod at `path`. They need not exist.
pub(super) fn places(path: &Path) -> Vec<PathBuf> {
    let children = Entry::on_disk(path).children().unwrap_or_default();
    if !children.iter().any(Entry::is_root_folder) {
        return vec![path.into()];
    }
    // The rest of it may be huge, such as a checkout's build folder.
    let mut places: Vec<_> = FOLDERS.into_iter().chain(names::asset_folders()).map(|name| path.join(name)).collect();
    let matters = |child: &Entry| child.is_root_folder() || child.is_asset_folder() || child.file_type().is_content();
    places.extend(children.into_iter().filter(matters).map(|child| child.path));
    places.sort();
    places.dedup();
    places
}

pub(super) fn is_same_file(one: &Path, other: &Path) -> bool {
    one == other || one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
