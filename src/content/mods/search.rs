//! Decides which folders, zips and loose files are mods.

use std::collections::VecDeque;

use super::entry::{Entry, Kind};
use super::names::{self, FileType};
use super::{MAX_DEPTH, MAX_ENTRIES, OWN_MOD, Scan, archive, loose};
use crate::content::source::FOLDERS;

/// How many entries of a folder that is not loaded are searched for content to warn about.
const MAX_PEEK: usize = 2_000;

impl Scan {
    /// Adds the `children` of the folder of mods.
    pub(super) fn add_mods(&mut self, mods: &Entry, children: Vec<Entry>) {
        let (unpacked, packages): (Vec<_>, Vec<_>) = children
            .into_iter()
            .partition(|child| (child.is_root_folder() || child.is_asset_folder()) && !child.is_mod());
        if !unpacked.is_empty() {
            self.add_mod(mods, &unpacked, true);
            if self.layers.iter().all(Vec::is_empty) && self.errors.is_empty() && self.warnings.is_empty() {
                unpacked.iter().for_each(|folder| self.skip_empty(folder));
            }
        }
        for package in &packages {
            self.listed = 0;
            if package.is_hidden() {
                self.warn_if_content(package);
            } else if package.is_folder() || package.file_type() != FileType::Document {
                self.add_package(package);
            }
        }
    }

    /// Adds something that was put there as a mod, so it either loads or gets a message.
    pub(super) fn add_package(&mut self, package: &Entry) {
        let (layers, messages) = (self.layers.len(), self.errors.len() + self.warnings.len());
        self.visit(package, 0);
        let is_empty = self.layers[layers..].iter().all(Vec::is_empty);
        if is_empty && messages == self.errors.len() + self.warnings.len() && package.name != OWN_MOD {
            self.skip_empty(package);
        }
    }

    fn skip_empty(&mut self, package: &Entry) {
        self.skip(package, "it holds no content; a mod has .ron or .svg files under assets/, rooms/ or levels/");
    }

    /// Looks for mods at `entry`, which is inside `depth` wrappers.
    fn visit(&mut self, entry: &Entry, depth: usize) {
        match (&entry.kind, entry.file_type()) {
            (Kind::Unreadable(cause), _) => self.skip(entry, cause),
            (Kind::Folder | Kind::ZipFolder(_), _) => {
                self.within(entry, depth > 0, |scan, children| scan.visit_folder(entry, children, depth));
            }
            (Kind::File, FileType::Zip) => match archive::read(entry) {
                Ok(folder) => self.visit(&folder, depth + 1),
                Err(reason) => self.skip(entry, &reason),
            },
            (_, FileType::Ron) => self.add_loose_file(entry),
            _ if depth > 0 && names::is_extra(&entry.name) => {}
            (_, file_type) => self.skip(entry, file_type.advice()),
        }
    }

    fn visit_folder(&mut self, folder: &Entry, children: Vec<Entry>, depth: usize) {
        // A folder that merely has such a name, and holds a whole mod, is a wrapper.
        let is_root = |child: &Entry| {
            child.is_root_folder() && (depth == 0 && FOLDERS.contains(&child.name.as_str()) || !child.is_mod())
        };
        let (mut content, mut rest): (Vec<_>, Vec<_>) = children.into_iter().partition(is_root);
        let has_root = !content.is_empty();
        let has_assets = content.iter().any(|child| child.name.eq_ignore_ascii_case("assets"));
        if !has_assets {
            content.extend(rest.extract_if(.., |child| {
                child.is_asset_folder() && !child.is_mod() && (!has_root || self.find_content(child).is_some())
            }));
        }
        let may_load = |child: &Entry| {
            if child.is_hidden() {
                false
            } else if content.is_empty() {
                true
            } else if child.is_folder() {
                !has_root && child.is_mod()
            } else {
                let is_named = !loose::homes_named(names::stem(&child.name)).is_empty();
                child.file_type() == FileType::Ron && (!has_root || !has_assets && is_named)
            }
        };
        let (inner, strays): (Vec<_>, Vec<_>) = rest.into_iter().partition(may_load);
        inner.iter().for_each(|child| self.visit(child, depth + 1));
        if !content.is_empty() {
            self.add_mod(folder, &content, depth > 0);
        }
        strays.iter().for_each(|child| self.warn_if_content(child));
    }

    fn add_loose_file(&mut self, file: &Entry) {
        match file.text() {
            Ok(text) => match loose::place(&file.name, &text) {
                Ok(path) => self.layers.push(vec![file.source(path, text, true)]),
                Err(reason) => self.skip(file, &reason),
            },
            Err(error) => self.skip(file, &error.message),
        }
    }

    /// Calls `work` with what is in `folder`, unless it cannot be read or is beyond the limits.
    pub(super) fn within(&mut self, folder: &Entry, is_misplaced: bool, work: impl FnOnce(&mut Self, Vec<Entry>)) {
        if self.listed > MAX_ENTRIES {
            return;
        }
        let real = folder.path.canonicalize().unwrap_or_else(|_| folder.path.clone());
        if self.open.contains(&real) {
            return self.skip(folder, "it is a link to a folder that it is in; remove it");
        }
        if self.open.len() > MAX_DEPTH {
            return self.skip(folder, &format!("it is over {MAX_DEPTH} folders deep; move it up"));
        }
        let children = match folder.children() {
            Ok(children) => children,
            Err(error) if is_misplaced => return self.skip(folder, &format!("cannot read this folder: {error}")),
            Err(error) => return self.fail(folder, format!("cannot read this content folder: {error}")),
        };
        self.listed += children.len();
        if self.listed > MAX_ENTRIES {
            let reason =
                format!("the mod has over {MAX_ENTRIES} files and folders, so it is read no further; split it");
            return self.skip(folder, &reason);
        }
        self.open.push(real);
        work(self, children);
        self.open.pop();
    }

    /// Warns about `entry`, which is hidden or beside a mod's folders, if it looks meant to be loaded.
    pub(super) fn warn_if_content(&mut self, entry: &Entry) {
        const HIDDEN: &str = "its name starts with a dot, which hides it; rename it to load it";
        const OUTSIDE: &str = "is outside the mod's assets/, rooms/ and levels/; move it into one of them";
        if let Kind::Unreadable(cause) = &entry.kind {
            self.skip(entry, cause);
        } else if !entry.is_folder() {
            if !names::is_extra(&entry.name) {
                self.skip(entry, if entry.is_hidden() { HIDDEN } else { entry.file_type().advice() });
            }
        } else if let Some(file) = self.find_content(entry) {
            let inside = file.path.strip_prefix(&entry.path).unwrap_or(&file.path).display();
            if entry.is_hidden() {
                self.skip(entry, &format!("it holds `{inside}`, but {HIDDEN}"));
            } else if entry.is_mod() {
                self.skip(entry, &format!("it holds `{inside}`, but is a mod inside another; move it into mods/"));
            } else {
                self.skip(entry, &format!("it holds `{inside}`, but {OUTSIDE}"));
            }
        } else if entry.is_asset_folder() && entry.children().is_ok_and(|children| !children.is_empty()) {
            self.skip(entry, &format!("it {OUTSIDE}"));
        }
    }

    /// Some content file or archive under `folder`.
    fn find_content(&mut self, folder: &Entry) -> Option<Entry> {
        let (mut queue, limit) = (VecDeque::from([folder.clone()]), (self.listed + MAX_PEEK).min(MAX_ENTRIES));
        while self.listed < limit {
            for child in queue.pop_front()?.children().unwrap_or_default() {
                self.listed = (self.listed + 1).min(limit);
                let file_type = child.file_type();
                if child.is_folder() {
                    queue.push_back(child);
                } else if (file_type.is_content() || file_type.is_archive()) && !names::is_extra(&child.name) {
                    return Some(child);
                }
            }
        }
        None
    }
}
