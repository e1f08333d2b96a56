//! Decides which folders, zips and loose files are mods.

use std::collections::VecDeque;

use super::entry::{DirEntry, DirEntryKind, MAX_DEPTH, MAX_ENTRIES};
use super::names::{self, EDITOR_MOD, FileType};
use super::scan::{ModScan, ScannedMod};
use super::{archive, loose};
use crate::content::mod_info::{MANIFEST_FILE, Manifest};
use crate::content::source_file::ROOT_FOLDERS;
use crate::content::text::skip_header;

/// How many entries of a folder that is not loaded are searched for content to warn about.
const MAX_SEARCHED_FOR_WARNING: usize = 2_000;

impl ModScan {
    /// Adds the `children` of the mods folder. Content folders among them, such as `assets`, together form one mod.
    pub(super) fn add_mods(&mut self, mods: &DirEntry, children: Vec<DirEntry>) {
        let (unpacked, mut packages): (Vec<_>, Vec<_>) = children
            .into_iter()
            .partition(|child| (child.is_root_folder() || child.is_asset_folder()) && !child.is_mod());
        if !unpacked.is_empty() {
            let manifest = self.take_manifest(&mut packages, true);
            self.add_mod(mods, manifest.unwrap_or_default(), &unpacked, true);
            if self.mods.iter().all(|found| found.files.is_empty())
                && self.errors.is_empty()
                && self.warnings.is_empty()
            {
                for folder in &unpacked {
                    self.skip_empty(folder);
                }
            }
        }
        for package in &packages {
            self.entries_listed = 0;
            if package.is_hidden() {
                self.warn_if_content(package);
            } else if package.is_folder() || package.file_type() != FileType::Document {
                self.add_package(package);
            }
        }
    }

    /// Adds a folder, zip or file that the user meant as a mod. If nothing in it loads, there is always a message.
    pub(super) fn add_package(&mut self, package: &DirEntry) {
        let mods_before = self.mods.len();
        let messages_before = self.errors.len() + self.warnings.len();
        self.visit(package, 0);
        let is_empty =
            self.mods[mods_before..].iter().all(|found| found.files.is_empty() && found.info.manifest.needs.is_empty());
        if is_empty && messages_before == self.errors.len() + self.warnings.len() && package.name != EDITOR_MOD {
            self.skip_empty(package);
        }
    }

    fn skip_empty(&mut self, package: &DirEntry) {
        self.skip(package, "it holds no content; a mod has its files under assets/, rooms/ or levels/");
    }

    /// Looks for mods at `entry`. `depth` counts the folders and zips that the search has gone through to reach it.
    fn visit(&mut self, entry: &DirEntry, depth: usize) {
        match (&entry.kind, entry.file_type()) {
            (DirEntryKind::Unreadable(cause), _) => self.skip(entry, cause),
            (DirEntryKind::Folder | DirEntryKind::ZipFolder(_), _) => {
                self.with_children(entry, depth > 0, |scan, children| scan.visit_folder(entry, children, depth));
            }
            (DirEntryKind::File, FileType::Zip) => match archive::read(entry) {
                Ok(folder) => self.visit(&folder, depth + 1),
                Err(reason) => self.skip(entry, &reason),
            },
            (_, FileType::Ron) => self.add_loose_file(entry),
            _ if depth > 0 && names::is_accompanying_file(&entry.name) => {}
            (_, file_type) => self.skip(entry, file_type.advice()),
        }
    }

    /// Adds the content folders among `children` as one mod, visits the children that may be mods or loose content
    /// files, and warns about the rest.
    fn visit_folder(&mut self, folder: &DirEntry, children: Vec<DirEntry>, depth: usize) {
        // A folder that is called `assets`, `rooms` or `levels` but holds a whole mod is searched like any other
        // folder.
        let is_root = |child: &DirEntry| {
            child.is_root_folder() && (depth == 0 && ROOT_FOLDERS.contains(&child.name.as_str()) || !child.is_mod())
        };
        let (mut content_folders, mut others): (Vec<_>, Vec<_>) = children.into_iter().partition(is_root);
        let has_root = !content_folders.is_empty();
        let has_assets = content_folders.iter().any(|child| child.name.eq_ignore_ascii_case("assets"));
        if !has_assets {
            content_folders.extend(others.extract_if(.., |child| {
                child.is_asset_folder() && !child.is_mod() && (!has_root || self.find_content(child).is_some())
            }));
        }
        let manifest = self.take_manifest(&mut others, !content_folders.is_empty());
        let may_load = |child: &DirEntry| {
            if child.is_hidden() {
                false
            } else if content_folders.is_empty() {
                true
            } else if child.is_folder() {
                !has_root && child.is_mod()
            } else {
                let is_named_after_a_kind = !loose::folders_named(names::stem(&child.name)).is_empty();
                child.file_type() == FileType::Ron && (!has_root || !has_assets && is_named_after_a_kind)
            }
        };
        let (to_visit, ignored): (Vec<_>, Vec<_>) = others.into_iter().partition(may_load);
        for child in &to_visit {
            self.visit(child, depth + 1);
        }
        if !content_folders.is_empty() || manifest.is_some() {
            self.add_mod(folder, manifest.unwrap_or_default(), &content_folders, depth > 0);
        }
        for child in &ignored {
            self.warn_if_content(child);
        }
    }

    /// Takes the manifest out of `files`. Unless they are known to be those of a mod, a `mod.ron` that is no manifest
    /// stays, as a loose file of content.
    fn take_manifest(&mut self, files: &mut Vec<DirEntry>, is_mod: bool) -> Option<Manifest> {
        let index = files.iter().position(|file| names::is_manifest(&file.name))?;
        let text = files[index].text();
        let is_map = text.as_ref().is_ok_and(|text| skip_header(text).starts_with('{'));
        let file = text.map(|text| files[index].to_source_file(MANIFEST_FILE.into(), text, false));
        let manifest = match file.map_err(|error| vec![error]).and_then(Manifest::read) {
            Ok(manifest) => manifest,
            Err(_) if is_map || !is_mod => return None,
            Err(errors) => {
                self.errors.extend(errors);
                Manifest::default()
            }
        };
        files.remove(index);
        Some(manifest)
    }

    /// Adds a `.ron` file that is outside every content folder, as a layer of its own.
    fn add_loose_file(&mut self, file: &DirEntry) {
        match file.text() {
            Ok(text) => match loose::guess_path(&file.name, &text) {
                Ok(path) => {
                    let files = vec![file.to_source_file(path, text, true)];
                    self.mods.push(ScannedMod::new(&file.path, Manifest::default(), files));
                }
                Err(reason) => self.skip(file, &reason),
            },
            Err(error) => self.skip(file, &error.message),
        }
    }

    /// Calls `work` with the entries of `folder`, unless the folder cannot be read or is beyond the limits.
    pub(super) fn with_children(
        &mut self,
        folder: &DirEntry,
        is_misplaced: bool,
        work: impl FnOnce(&mut Self, Vec<DirEntry>),
    ) {
        if self.entries_listed > MAX_ENTRIES {
            return;
        }
        let canonical_path = folder.path.canonicalize().unwrap_or_else(|_| folder.path.clone());
        if self.ancestors.contains(&canonical_path) {
            return self.skip(folder, "it is a link to a folder that it is in; remove it");
        }
        if self.ancestors.len() > MAX_DEPTH {
            return self.skip(folder, &format!("it is over {MAX_DEPTH} folders deep; move it up"));
        }
        let children = match folder.children() {
            Ok(children) => children,
            Err(error) if is_misplaced => return self.skip(folder, &format!("cannot read this folder: {error}")),
            Err(error) => return self.fail(folder, format!("cannot read this content folder: {error}")),
        };
        self.entries_listed += children.len();
        if self.entries_listed > MAX_ENTRIES {
            let reason =
                format!("the mod has over {MAX_ENTRIES} files and folders, so it is read no further; split it");
            return self.skip(folder, &reason);
        }
        self.ancestors.push(canonical_path);
        work(self, children);
        self.ancestors.pop();
    }

    /// Warns about `entry`, which is hidden or outside a mod's content folders, if it looks like content.
    pub(super) fn warn_if_content(&mut self, entry: &DirEntry) {
        const HIDDEN: &str = "its name starts with a dot, which hides it; rename it to load it";
        const OUTSIDE: &str = "is outside the mod's assets/, rooms/ and levels/; move it into one of them";
        if let DirEntryKind::Unreadable(cause) = &entry.kind {
            self.skip(entry, cause);
        } else if !entry.is_folder() {
            if !names::is_accompanying_file(&entry.name) {
                self.skip(entry, if entry.is_hidden() { HIDDEN } else { entry.file_type().advice() });
            }
        } else if let Some(file) = self.find_content(entry) {
            let relative_path = file.path.strip_prefix(&entry.path).unwrap_or(&file.path).display();
            if entry.is_hidden() {
                self.skip(entry, &format!("it holds `{relative_path}`, but {HIDDEN}"));
            } else if entry.is_mod() {
                self.skip(
                    entry,
                    &format!("it holds `{relative_path}`, but is a mod inside another; move it into mods/"),
                );
            } else {
                self.skip(entry, &format!("it holds `{relative_path}`, but {OUTSIDE}"));
            }
        } else if entry.is_asset_folder() && entry.children().is_ok_and(|children| !children.is_empty()) {
            self.skip(entry, &format!("it {OUTSIDE}"));
        }
    }

    /// Finds any content file or archive under `folder`.
    fn find_content(&mut self, folder: &DirEntry) -> Option<DirEntry> {
        let mut queue = VecDeque::from([folder.clone()]);
        let limit = (self.entries_listed + MAX_SEARCHED_FOR_WARNING).min(MAX_ENTRIES);
        while self.entries_listed < limit {
            for child in queue.pop_front()?.children().unwrap_or_default() {
                self.entries_listed = (self.entries_listed + 1).min(limit);
                let file_type = child.file_type();
                if child.is_folder() {
                    queue.push_back(child);
                } else if (file_type.is_content() || file_type.is_archive())
                    && !names::is_accompanying_file(&child.name)
                {
                    return Some(child);
                }
            }
        }
        None
    }
}
