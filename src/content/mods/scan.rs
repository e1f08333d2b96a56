//! The entry points of a search for content files, and its result.

use std::path::{Path, PathBuf};

use super::entry::DirEntry;
use crate::content::diagnostic::Diagnostic;
use crate::content::mod_info::{Manifest, ModInfo};
use crate::content::source_file::SourceFile;

/// The result of searching a folder for content files.
#[derive(Default)]
pub(in crate::content) struct ModScan {
    pub mods: Vec<ScannedMod>,
    /// The root folder of the last mod that was not zipped.
    pub last_root: Option<PathBuf>,
    pub errors: Vec<Diagnostic>,
    /// A warning for each file or folder that is not loaded.
    pub warnings: Vec<Diagnostic>,
    /// How many entries of the current mod have been listed.
    pub(super) entries_listed: usize,
    /// The canonical paths of the folders that the search is inside, for detecting loops of symbolic links.
    pub(super) ancestors: Vec<PathBuf>,
}

pub(in crate::content) struct ScannedMod {
    pub info: ModInfo,
    pub files: Vec<SourceFile>,
}

impl ScannedMod {
    pub(super) fn new(root: &Path, manifest: Manifest, files: Vec<SourceFile>) -> Self {
        Self { info: ModInfo { root: root.into(), manifest, ..ModInfo::default() }, files }
    }
}

impl ModScan {
    /// Scans a `--base` folder. Only `assets`, `rooms` and `levels` are read, since a source checkout holds much else.
    pub fn of_base(folder: &Path) -> Self {
        let mut scan = Self::default();
        let root = DirEntry::on_disk(folder);
        match root.children() {
            Ok(mut children) => {
                children.retain(DirEntry::is_root_folder);
                scan.add_mod(&root, Manifest::default(), &children, false);
            }
            Err(error) => scan.fail(&root, format!("cannot read this content folder: {error}")),
        }
        scan
    }

    /// Scans one folder, zip or file that the user named.
    pub fn of_mod(path: &Path) -> Self {
        let mut scan = Self::default();
        let root = DirEntry::on_disk(path);
        match path.read_dir() {
            Err(error) if !path.is_file() => scan.fail(&root, format!("cannot read this content folder: {error}")),
            _ => scan.add_package(&root),
        }
        if path.is_file() && scan.mods.is_empty() {
            scan.errors.append(&mut scan.warnings);
        }
        scan
    }

    /// Scans everything in the mods folder, which need not exist.
    pub fn of_mods(folder: &Path) -> Self {
        let mut scan = Self::default();
        let root = DirEntry::on_disk(folder);
        match root.children() {
            Ok(children) => scan.add_mods(&root, children),
            Err(error) if folder.exists() => scan.fail(&root, format!("cannot read this folder of mods: {error}")),
            Err(_) if folder.is_symlink() => scan.skip(&root, "it is a broken link; fix or remove it"),
            Err(_) => {}
        }
        for ScannedMod { info, .. } in &mut scan.mods {
            let parts = info.root.strip_prefix(folder).into_iter().flatten().map(|part| part.to_string_lossy());
            info.key = Some(parts.collect::<Vec<_>>().join("/"));
        }
        scan
    }

    /// Reads one `file`, as if it were at `path` in a mod.
    pub fn of_file(path: &str, file: &Path) -> Self {
        let mut scan = Self::default();
        let mut files = Vec::new();
        scan.add_file(&DirEntry::on_disk(file), path, false, &mut files);
        scan.mods.push(ScannedMod::new(file, Manifest::default(), files));
        scan
    }

    /// Records an error about `entry`, which stops the content from loading.
    pub(super) fn fail(&mut self, entry: &DirEntry, message: String) {
        self.errors.push(Diagnostic::of_file(entry.display_path(), message));
    }

    /// Records a warning that `entry` is not loaded.
    pub(super) fn skip(&mut self, entry: &DirEntry, reason: &str) {
        self.warnings.push(Diagnostic::of_file(entry.display_path(), format!("not loaded: {reason}")));
    }
}
