//! Reads the files in the content folders of one mod.

use std::collections::BTreeMap;

use super::entry::{DirEntry, DirEntryKind};
use super::media_files::defined_name;
use super::names::{self, FileType, content_path};
use super::scan::{ModScan, ScannedMod};
use crate::content::defs::tables::FileLayout;
use crate::content::diagnostic::Diagnostic;
use crate::content::mod_info::Manifest;
use crate::content::source_file::{ROOT_FOLDERS, SourceFile};

impl ModScan {
    /// Adds `folders` of the mod at `root` as one layer. A folder other than `assets`, `rooms` or `levels` is treated
    /// as if it were inside `assets`. `is_misplaced` says that the mod is not laid out as documented.
    pub(super) fn add_mod(&mut self, root: &DirEntry, manifest: Manifest, folders: &[DirEntry], is_misplaced: bool) {
        let mut files = Vec::new();
        for folder in folders {
            let name = folder.name.to_ascii_lowercase();
            let path = if folder.is_root_folder() { name } else { format!("assets/{name}") };
            self.add_folder(folder, &path, is_misplaced || !ROOT_FOLDERS.contains(&folder.name.as_str()), &mut files);
        }
        let mut layer = self.drop_duplicates(files);
        // A later definition replaces an earlier one, so the misplaced files come first.
        layer.sort_by(|one, other| (!one.is_misplaced, &one.path).cmp(&(!other.is_misplaced, &other.path)));
        self.mods.push(ScannedMod::new(&root.path, manifest, layer));
        if matches!(root.kind, DirEntryKind::Folder) {
            self.last_root = Some(root.path.clone());
        }
    }

    /// Drops, with a warning, each misplaced file that has the content path of another file. For example, `gem.ron`
    /// is kept and `gem.ron.txt` is dropped.
    fn drop_duplicates(&mut self, mut files: Vec<SourceFile>) -> Vec<SourceFile> {
        files.sort_by_key(|file| (file.is_misplaced, file.display_path.len()));
        let mut display_paths = BTreeMap::<String, String>::new();
        let mut unique_files = Vec::new();
        for file in files {
            match display_paths.get(&file.path).cloned() {
                Some(other) if file.is_misplaced => {
                    let message = format!("not loaded: {other} has the same name; remove or rename one of them");
                    self.warnings.push(Diagnostic::of_file(file.display_path, message));
                }
                _ => {
                    display_paths.insert(file.path.clone(), file.display_path.clone());
                    unique_files.push(file);
                }
            }
        }
        unique_files
    }

    /// Adds every content file under `folder` to `files`. `path` is the folder's content path, such as `assets/mobs`.
    fn add_folder(&mut self, folder: &DirEntry, path: &str, is_misplaced: bool, files: &mut Vec<SourceFile>) {
        self.with_children(folder, is_misplaced, |scan, children| {
            let mut preferred = BTreeMap::new();
            for (name, child) in children.iter().filter_map(|child| Some((defined_name(child)?, child))) {
                let best: &mut &DirEntry = preferred.entry(name).or_insert(child);
                *best = std::cmp::min_by_key(*best, child, |file| file.file_type());
            }
            for child in &children {
                let other = defined_name(child).map(|name| preferred[&name]).filter(|best| best.name != child.name);
                let path = format!("{path}/{}", child.name);
                let is_misplaced = is_misplaced || child.name.starts_with(['#', '~']);
                if child.is_hidden() {
                    scan.warn_if_content(child);
                } else if let Some(other) = other.filter(|_| child.file_type() != FileType::Svg) {
                    scan.skip(child, &format!("{} has the same name; remove or rename one of them", other.name));
                } else if child.is_folder() {
                    scan.add_folder(child, &path, is_misplaced, files);
                } else {
                    scan.add_file(child, &path, is_misplaced, files);
                }
            }
        });
    }

    /// Adds `file` to `files` with the content path `path`, or records why it is not loaded.
    pub(super) fn add_file(&mut self, file: &DirEntry, path: &str, is_misplaced: bool, files: &mut Vec<SourceFile>) {
        match (&file.kind, file.file_type()) {
            (DirEntryKind::Unreadable(cause), file_type) if is_misplaced || !file_type.is_content() => {
                return self.skip(file, cause);
            }
            (_, FileType::Ron | FileType::Svg | FileType::Fluent) => {}
            (_, file_type) if file_type.is_media() => {
                return self.add_media(file, path, is_misplaced, files);
            }
            (_, FileType::Document) => return,
            (_, file_type) => return self.skip(file, file_type.advice()),
        }
        let is_misplaced = is_misplaced || names::without_txt(&file.name) != file.name;
        let text = file.text();
        let path = content_path(path, text.as_deref().unwrap_or_default());
        if is_misplaced && FileLayout::of(&path).is_none() && file.file_type() != FileType::Fluent {
            return self.skip(file, &FileLayout::unknown_kind_message(&path));
        }
        match text {
            Ok(text) => files.push(file.to_source_file(path, text, is_misplaced)),
            Err(error) => self.errors.push(error),
        }
    }
}
