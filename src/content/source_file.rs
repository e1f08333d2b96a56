//! One content file: its text, its paths and where it came from.

use std::path::{Path, PathBuf};

/// The largest content file that is read, in bytes.
pub(super) const MAX_FILE_SIZE: usize = 4 * 1024 * 1024;
/// The top-level folders of a mod.
pub(super) const ROOT_FOLDERS: [&str; 3] = ["assets", "rooms", "levels"];

/// One content file, as text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SourceFile {
    /// The path that the file would have in a correctly laid out mod, with `/` between folders. The path decides what
    /// kind of content the file defines.
    pub path: String,
    /// The path that messages show.
    pub display_path: String,
    /// The file's path on disk. `None` if the file is embedded, zipped or held in memory.
    pub disk_path: Option<PathBuf>,
    /// 0 for the game's own content. A definition in a higher layer replaces one in a lower.
    pub layer: usize,
    pub origin: FileOrigin,
    /// Whether the file's real name or folder differs from the documented layout. The other files of its mod override
    /// such a file.
    pub is_misplaced: bool,
    pub text: String,
}

/// Where a [`SourceFile`] came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum FileOrigin {
    /// Embedded, or in the base folder.
    #[default]
    Game,
    /// A file of a mod, on disk or in memory.
    Mod,
    /// A file in a zipped mod.
    Zip,
    /// An unsaved edit in the editor.
    Unsaved,
}

impl SourceFile {
    /// Whether the editor saves this file in place. Editing any other file makes a copy.
    pub fn is_editable(&self) -> bool {
        self.layer > 0 && self.origin != FileOrigin::Zip
    }
}

/// Whether the two paths lead to the same file or folder.
pub(super) fn is_same_file(one: &Path, other: &Path) -> bool {
    one == other || one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
