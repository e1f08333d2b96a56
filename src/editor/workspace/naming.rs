//! The names that new definitions may have, and the paths of their files.

use super::Workspace;
use crate::content::defs::{LevelDef, Template};
use crate::content::patch::Directive;
use crate::content::{Def, DefName, FileLayout};
use crate::storage::{MAX_NAME_LENGTH, is_reserved, safe_file_name};

/// The kinds of file that have a tab of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::editor) enum FileKind {
    Room,
    Level,
}

impl FileKind {
    pub fn of(path: &str) -> Option<Self> {
        Self::named(FileLayout::kind_in(path)?)
    }

    pub fn named(name: &str) -> Option<Self> {
        [Self::Room, Self::Level].into_iter().find(|kind| kind.name() == name)
    }

    pub fn name(self) -> &'static str {
        [Template::KIND, LevelDef::KIND][self as usize]
    }

    pub fn path(self, name: &str) -> String {
        FileLayout::of_kind(self.name()).path(name)
    }

    /// The definition in the file at `path`.
    pub fn def(self, path: &str) -> DefName {
        DefName::new(self.name(), name_of(path))
    }
}

/// Why a new definition cannot have a name.
#[derive(Debug, thiserror::Error)]
pub(in crate::editor) enum FileNameError {
    #[error("A name cannot hold {0:?}. Use letters, digits, spaces, _ and -, and / for a folder.")]
    InvalidCharacter(char),
    #[error("Give a short name, such as well or mine/well.")]
    EmptyOrTooLong,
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

impl Workspace {
    /// The paths of the files of `kind`, without those that only remove something.
    pub fn all(&self, kind: FileKind) -> Vec<&str> {
        let paths = self.paths(FileLayout::of_kind(kind.name()).folder()).into_iter();
        paths.filter(|path| FileKind::of(path) == Some(kind) && self.defines(path)).collect()
    }

    /// Whether there is a room or level at `path`.
    pub fn defines(&self, path: &str) -> bool {
        self.text(path).is_some_and(|text| Directive::of(text) != Some(Directive::Remove))
    }

    pub fn find(&self, kind: FileKind, name: &str) -> Option<&str> {
        self.all(kind).into_iter().find(|path| name_of(path) == name)
    }

    /// The path for the new definition `def`, if its name is free and stays inside its folder on every system.
    pub fn new_file_path(&self, def: &DefName) -> Result<String, FileNameError> {
        let (name, layout) = (def.name.as_str(), FileLayout::of_kind(def.kind));
        let is_allowed = |character: char| character.is_alphanumeric() || "_- /".contains(character);
        if let Some(invalid) = name.chars().find(|&character| !is_allowed(character)) {
            return Err(FileNameError::InvalidCharacter(invalid));
        }
        if name.split('/').any(|part| part.is_empty() || part.trim() != part) || name.len() > MAX_NAME_LENGTH {
            return Err(FileNameError::EmptyOrTooLong);
        }
        let taken = |name: &str| Err(FileNameError::Taken { kind: def.kind, name: name.into() });
        if let FileLayout::Map(_) = layout {
            return if self.is_declared(def) { taken(name) } else { Ok(self.unused_path(def)) };
        }
        let path = layout.path(name);
        let lowercase_path = path.to_lowercase();
        if name.split('/').any(is_reserved) || FileLayout::kind_in(&lowercase_path) != Some(def.kind) {
            return Err(FileNameError::Reserved);
        }
        // Some file systems are case-insensitive.
        let is_taken =
            |other: &&str| other.to_lowercase() == lowercase_path && (*other != path || self.text(other).is_some());
        let folder_in_other_case = |other: &str| {
            let (other_part, own_part) =
                other.split('/').zip(path.split('/')).find(|(other_part, own_part)| other_part != own_part)?;
            (other_part.to_lowercase() == own_part.to_lowercase() && !other_part.contains('.'))
                .then(|| other_part.to_owned())
        };
        if let Some(folder) = self.known_paths().find_map(folder_in_other_case) {
            return Err(FileNameError::FolderInOtherCase(folder));
        }
        self.known_paths().find(is_taken).map_or(Ok(path.clone()), |other| taken(name_of(other)))
    }

    /// A path that no file has, for a file that holds only `def`, whose kind is kept in maps.
    pub(super) fn unused_path(&self, def: &DefName) -> String {
        let (layout, stem) = (FileLayout::of_kind(def.kind), safe_file_name(&def.name));
        let mut paths =
            (1..).map(|number| layout.path(&if number == 1 { stem.clone() } else { format!("{stem}-{number}") }));
        let is_free = |path: &String| {
            let lowercase_path = path.to_lowercase();
            self.known_paths().all(|other| other.len() != path.len() || other.to_lowercase() != lowercase_path)
        };
        paths.find(is_free).expect("some name is free")
    }
}
