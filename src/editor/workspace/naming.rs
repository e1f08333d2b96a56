//! Creating, renaming and deleting rooms and levels, and the names that they may have. A collection is a weighted set
//! of rooms that a level draws from.

use super::Workspace;
use crate::content::defs::{LevelDef, RoomCollection, Template};
use crate::content::{Def, FileLayout};
use crate::editor::syntax::{RonDocument, RonValue, TextEdits, to_ron};

/// The longest name in bytes. File systems allow 255 for each path component.
const MAX_NAME_LENGTH: usize = 120;

/// The kinds of file that the editor edits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::editor) enum FileKind {
    Room,
    Level,
}

impl FileKind {
    pub fn of(path: &str) -> Option<Self> {
        [Self::Room, Self::Level].into_iter().find(|kind| FileLayout::kind_in(path) == Some(kind.name()))
    }

    pub fn name(self) -> &'static str {
        [Template::KIND, LevelDef::KIND][self as usize]
    }

    pub fn path(self, name: &str) -> String {
        format!("{}/{name}.ron", ["rooms", "levels"][self as usize])
    }
}

/// Why a new file cannot have a name.
#[derive(Debug, thiserror::Error)]
pub(in crate::editor) enum FileNameError {
    #[error("A name cannot hold {0:?}. Use letters, digits, spaces, _ and -, and / for a folder.")]
    InvalidCharacter(char),
    #[error("Give a short name such as {example}.")]
    EmptyOrTooLong { example: &'static str },
    #[error("That name is reserved.")]
    Reserved,
    #[error("That folder already exists as {0}.")]
    FolderInOtherCase(String),
    #[error("There is already a {kind} called {name}.")]
    Taken { kind: &'static str, name: String },
}

/// The name of the room or level at `path`.
pub(in crate::editor) fn name_of(path: &str) -> &str {
    FileLayout::of(path).and_then(|(_, name)| name).unwrap_or(path)
}

/// Whether a path component is reserved: a Windows device name, or the folder that macOS adds to zips.
fn is_reserved(part: &str) -> bool {
    let part = part.to_lowercase();
    let is_port = part.strip_suffix(char::is_numeric).is_some_and(|port| ["com", "lpt"].contains(&port));
    is_port || ["con", "prn", "aux", "nul", "__macosx"].contains(&part.as_str())
}

impl Workspace {
    pub fn all(&self, kind: FileKind) -> Vec<&str> {
        self.paths().into_iter().filter(|path| FileKind::of(path) == Some(kind)).collect()
    }

    pub fn find(&self, kind: FileKind, name: &str) -> Option<&str> {
        self.all(kind).into_iter().find(|path| name_of(path) == name)
    }

    /// The path for a new file of `kind` called `name`, if that name is free and stays inside its folder on every
    /// system.
    pub fn new_file_path(&self, kind: FileKind, name: &str) -> Result<String, FileNameError> {
        let path = kind.path(name);
        let is_allowed = |character: char| character.is_alphanumeric() || "_- /".contains(character);
        if let Some(invalid) = name.chars().find(|&character| !is_allowed(character)) {
            return Err(FileNameError::InvalidCharacter(invalid));
        }
        if name.split('/').any(|part| part.is_empty() || part.trim() != part) || name.len() > MAX_NAME_LENGTH {
            return Err(FileNameError::EmptyOrTooLong { example: ["mine/well", "keep"][kind as usize] });
        }
        if name.split('/').any(is_reserved) || FileKind::of(&path.to_lowercase()) != Some(kind) {
            return Err(FileNameError::Reserved);
        }
        // Some file systems are case-insensitive.
        let lowercase_path = path.to_lowercase();
        let on_disk = self.disk.files.iter().map(|file| file.path.as_str());
        let is_taken =
            |other: &&str| other.to_lowercase() == lowercase_path && (*other != path || self.text(other).is_some());
        let folder_in_other_case = |other: &str| {
            let (other_part, own_part) =
                other.split('/').zip(path.split('/')).find(|(other_part, own_part)| other_part != own_part)?;
            (other_part.to_lowercase() == own_part.to_lowercase() && !other_part.contains('.'))
                .then(|| other_part.to_owned())
        };
        if let Some(folder) = on_disk.clone().chain(self.paths()).find_map(folder_in_other_case) {
            return Err(FileNameError::FolderInOtherCase(folder));
        }
        match on_disk.chain(self.paths()).find(is_taken) {
            Some(taken) => Err(FileNameError::Taken { kind: kind.name(), name: name_of(taken).into() }),
            None => Ok(path),
        }
    }

    pub fn duplicate(&mut self, path: &str, new_path: &str) {
        if let Some(text) = self.text(path) {
            self.edit(new_path, text.into());
        }
    }

    /// Renames a file, and updates the collections that list it.
    pub fn rename(&mut self, path: &str, new_path: &str) {
        self.duplicate(path, new_path);
        self.delete(path);
        self.remove_joins(path);
        self.edit_listings(path, |rooms, index| {
            Some(rooms.entries().nth(index)?.0.replace(&to_ron(name_of(new_path))))
        });
    }

    /// Deletes a user file, which may uncover a file that it overrode. A built-in room is removed from its collections.
    pub fn remove(&mut self, path: &str) {
        if self.is_user_file(path) {
            self.delete(path)
        } else {
            self.remove_joins(path)
        }
        if self.text(path).is_none() {
            self.edit_listings(path, |rooms, index| Some(rooms.remove(index)));
        }
    }

    /// Removes a room's `joins` field, by which it adds itself to collections. A mod cannot delete a built-in file, but
    /// it can override it with one that no level uses.
    fn remove_joins(&mut self, path: &str) {
        if let Some(room) = self.text(path).and_then(RonDocument::parse) {
            self.edit(path, room.text_with(room.root().set("joins", None, &[])));
        }
    }

    /// Calls `edit` on each collection's `rooms` map that lists the room at `path`, with the index of that entry.
    fn edit_listings(&mut self, path: &str, edit: impl Fn(RonValue, usize) -> Option<TextEdits>) {
        if FileKind::of(path) != Some(FileKind::Room) {
            return;
        }
        let files = self.paths().into_iter().filter(|file| FileLayout::kind_in(file) == Some(RoomCollection::KIND));
        let files: Vec<_> =
            files.filter_map(|file| Some((file.to_owned(), RonDocument::parse(self.text(file)?)?))).collect();
        for (file, document) in files {
            let listings = document.root().items().filter_map(|collection| collection.get("rooms"));
            let text_edits = listings.filter_map(|rooms| edit(rooms, rooms.position(name_of(path))?));
            self.edit(&file, document.text_with(text_edits.flatten().collect()));
        }
    }
}
