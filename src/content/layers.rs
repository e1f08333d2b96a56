//! The folders that content is read from, from the bottom up.

use std::path::{Path, PathBuf};

use super::Sources;
use super::mods::{self, OWN_MOD, Scan};

#[derive(Clone, Debug, Default)]
pub(crate) struct Layers {
    /// Takes the place of the embedded content.
    pub base: Option<PathBuf>,
    /// Each folder or zip in it is a mod. It need not exist.
    pub mods: Option<PathBuf>,
    pub folders: Vec<PathBuf>,
    /// A room that lies in no content folder.
    pub loose_room: Option<PathBuf>,
}

impl Layers {
    pub fn read(&self) -> Sources {
        let mut sources = match &self.base {
            // Named as a content folder too, its files are edited as the user's own.
            Some(base) => Sources::based_on(base, self.folders.iter().any(|folder| self.is_base(folder))),
            None => Sources::built_in(),
        };
        if let Some(mods) = &self.mods {
            sources = sources.with_mods(mods);
        }
        for folder in self.folders.iter().filter(|folder| !self.is_base(folder)) {
            sources = sources.with_folder(folder);
        }
        if let Some(mods) = &self.mods {
            sources = sources.with_copies_on_top(&mods.join(OWN_MOD));
        }
        if let Some(file) = &self.loose_room {
            sources = sources.with_file(&loose_path(file), file);
        }
        sources
    }

    /// Where new files go, and copies of those that cannot be edited in place.
    pub fn home(&self) -> Option<PathBuf> {
        let named = match self.folders.last() {
            Some(folder) if self.is_base(folder) => self.base.clone(),
            Some(folder) => writable_root(folder),
            None => None,
        };
        named.or_else(|| {
            let own = self.mods.as_ref()?.join(OWN_MOD);
            writable_root(&own).or(Some(own))
        })
    }

    /// Every file and folder under which a change could change what is read. They need not exist.
    pub fn places(&self) -> Vec<PathBuf> {
        let content = self.base.iter().chain(&self.folders).flat_map(|folder| mods::places(folder));
        content.chain(self.mods.clone()).chain(self.loose_room.clone()).collect()
    }

    /// Makes sure that the room in `file` is read, along with the mod that it is part of. Gives its path as content.
    pub fn include_room(&mut self, file: &Path) -> std::io::Result<String> {
        let file = file.canonicalize()?;
        if let Some(path) = self.content_path(&file) {
            return Ok(path);
        }
        let is_rooms = |folder: &&Path| folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case("rooms"));
        if let Some(root) = file.ancestors().find(is_rooms).and_then(Path::parent) {
            self.folders.push(root.into());
            if let Some(path) = self.content_path(&file) {
                return Ok(path);
            }
        }
        Ok(loose_path(self.loose_room.insert(file)))
    }

    /// The path as content of the canonical `file`, if it is read as one of the user's own.
    fn content_path(&self, file: &Path) -> Option<String> {
        let is_file = |disk: &Path| disk.canonicalize().is_ok_and(|disk| disk == file);
        let mut files = self.read().files.into_iter();
        files.rfind(|other| other.is_editable() && other.disk.as_deref().is_some_and(is_file)).map(|other| other.path)
    }

    fn is_base(&self, folder: &Path) -> bool {
        self.base.as_deref().is_some_and(|base| mods::is_same_file(base, folder))
    }
}

/// The folder inside `folder` that `rooms/` and `levels/` can be added to without hiding what loads from it now.
fn writable_root(folder: &Path) -> Option<PathBuf> {
    if folder.is_file() {
        return None;
    }
    let scan = Scan::of_mod(folder);
    if scan.layers.is_empty() { Some(folder.into()) } else { scan.last_root }
}

fn loose_path(file: &Path) -> String {
    mods::content_path(&format!("rooms/{}", file.file_name().unwrap_or_default().display()), "")
}
