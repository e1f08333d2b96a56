//! The names of rooms and levels: which are allowed, and what it takes to change or give up one.

use super::Workspace;
use crate::content::defs::{LevelDef, RoomCollection, Template};
use crate::content::{Def, Home};
use crate::editor::syntax::{Document, Splices, Value, spelt};

/// In bytes. File systems allow 255 for each part.
const LONGEST_NAME: usize = 120;

/// What the editor has files of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::editor) enum Kind {
    Room,
    Level,
}

impl Kind {
    pub fn of(path: &str) -> Option<Self> {
        [Self::Room, Self::Level].into_iter().find(|kind| Home::kind_in(path) == Some(kind.name()))
    }

    pub fn name(self) -> &'static str {
        [Template::KIND, LevelDef::KIND][self as usize]
    }

    pub fn path(self, name: &str) -> String {
        format!("{}/{name}.ron", ["rooms", "levels"][self as usize])
    }
}

/// The name of the room or level at `path`.
pub(in crate::editor) fn name_of(path: &str) -> &str {
    Home::of(path).and_then(|(_, name)| name).unwrap_or(path)
}

/// Windows takes these for devices, in any folder and with any extension.
fn is_reserved(part: &str) -> bool {
    let part = part.to_lowercase();
    let is_port = part.strip_suffix(char::is_numeric).is_some_and(|port| ["com", "lpt"].contains(&port));
    is_port || ["con", "prn", "aux", "nul", "__macosx"].contains(&part.as_str())
}

impl Workspace {
    pub fn all(&self, kind: Kind) -> Vec<&str> {
        self.paths().into_iter().filter(|path| Kind::of(path) == Some(kind)).collect()
    }

    pub fn find(&self, kind: Kind, name: &str) -> Option<&str> {
        self.all(kind).into_iter().find(|path| name_of(path) == name)
    }

    /// The path for a new `kind` called `name`, which lies inside its folder on every system; or why there is none.
    pub fn vacancy(&self, kind: Kind, name: &str) -> Result<String, String> {
        let path = kind.path(name);
        let is_plain = |glyph: char| glyph.is_alphanumeric() || "_- /".contains(glyph);
        if let Some(odd) = name.chars().find(|&glyph| !is_plain(glyph)) {
            return Err(format!(
                "A name cannot hold {odd:?}. Use letters, digits, spaces, _ and -, and / for a folder."
            ));
        }
        if name.split('/').any(|part| part.is_empty() || part.trim() != part) || name.len() > LONGEST_NAME {
            return Err(format!("Give a short name such as {}.", ["mine/well", "keep"][kind as usize]));
        }
        if name.split('/').any(is_reserved) || Kind::of(&path.to_lowercase()) != Some(kind) {
            return Err("That name is kept for other uses.".into());
        }
        // Some systems take names that differ only in case for one file.
        let (wanted, on_disk) = (path.to_lowercase(), self.disk.files.iter().map(|file| file.path.as_str()));
        let is_taken = |other: &&str| other.to_lowercase() == wanted && (*other != path || self.text(other).is_some());
        let other_case = |other: &str| {
            let (theirs, ours) = other.split('/').zip(path.split('/')).find(|(theirs, ours)| theirs != ours)?;
            (theirs.to_lowercase() == ours.to_lowercase() && !theirs.contains('.')).then(|| theirs.to_owned())
        };
        if let Some(folder) = on_disk.clone().chain(self.paths()).find_map(other_case) {
            return Err(format!("That folder is spelt {folder}."));
        }
        match on_disk.chain(self.paths()).find(is_taken) {
            Some(taken) => Err(format!("There is already a {} called {}.", kind.name(), name_of(taken))),
            None => Ok(path),
        }
    }

    pub fn duplicate(&mut self, path: &str, new_path: &str) {
        if let Some(text) = self.text(path) {
            self.edit(new_path, text.into());
        }
    }

    /// Collections that list the room follow it.
    pub fn rename(&mut self, path: &str, new_path: &str) {
        self.duplicate(path, new_path);
        self.delete(path);
        self.retire(path);
        self.edit_listings(path, |rooms, index| Some(rooms.entries().nth(index)?.0.replace(&spelt(name_of(new_path)))));
    }

    /// An own file is deleted, which may bring back one beneath it. One of the game's rooms leaves its collections.
    pub fn remove(&mut self, path: &str) {
        if self.is_own(path) {
            self.delete(path)
        } else {
            self.retire(path)
        }
        if self.text(path).is_none() {
            self.edit_listings(path, |rooms, index| Some(rooms.remove(index)));
        }
    }

    /// A mod cannot take a file away, but it can replace it with one that no level lays.
    fn retire(&mut self, path: &str) {
        if let Some(room) = self.text(path).and_then(Document::parse) {
            self.edit(path, room.with(room.root().set("joins", None, &[])));
        }
    }

    /// Makes `edit` wherever a collection has the room at `path` in its `rooms`, with its position there.
    fn edit_listings(&mut self, path: &str, edit: impl Fn(Value, usize) -> Option<Splices>) {
        let files = self.paths().into_iter().filter(|file| Home::kind_in(file) == Some(RoomCollection::KIND));
        let files: Vec<_> =
            files.filter_map(|file| Some((file.to_owned(), Document::parse(self.text(file)?)?))).collect();
        for (file, document) in files.into_iter().filter(|_| Kind::of(path) == Some(Kind::Room)) {
            let listings = document.root().items().filter_map(|collection| collection.get("rooms"));
            let splices = listings.filter_map(|rooms| edit(rooms, rooms.position(name_of(path))?));
            self.edit(&file, document.with(splices.flatten().collect()));
        }
    }
}
