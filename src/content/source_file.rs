//! One content file: its text, its paths and where it came from.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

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
    /// The index of its mod in [`Sources::mods`](super::Sources::mods).
    pub mod_index: Option<usize>,
    pub form: FileForm,
    pub text: String,
}

/// How the text of a [`SourceFile`] came to be.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum FileForm {
    /// The file is this text.
    #[default]
    Text,
    /// The file is a PNG or Aseprite picture, and the text is an SVG drawing of it.
    Picture,
    /// The text is one frame, or the rig, of an Aseprite file.
    Animation,
    /// The file is Ogg or WAV, with these bytes, and has no text.
    Audio(Arc<[u8]>),
    /// The text is a patched definition, put together from these parts of other files.
    Merged(Vec<CopiedText>),
}

impl FileForm {
    pub fn audio(&self) -> Option<&Arc<[u8]>> {
        if let Self::Audio(bytes) = self { Some(bytes) } else { None }
    }
}

/// A part of a merged text, which lasts until the next part.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CopiedText {
    start: usize,
    /// The index of the file that it was copied from, and the bytes there.
    file: usize,
    bytes: Range<usize>,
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
        self.layer > 0 && self.origin != FileOrigin::Zip && self.form == FileForm::Text
    }

    /// An empty text, to merge others into.
    pub(super) fn merged() -> Self {
        Self { form: FileForm::Merged(Vec::new()), ..Self::default() }
    }

    /// Appends `text`, which is at the byte `offset` of the file at index `file`.
    pub(super) fn push_copy(&mut self, text: &str, file: usize, offset: usize) {
        self.push_part(text, file, offset..offset + text.len());
    }

    /// Appends `text`, which is in no file. A problem in it is reported at the byte `offset` of the file at index `file`.
    pub(super) fn push_generated(&mut self, text: &str, file: usize, offset: usize) {
        self.push_part(text, file, offset..offset);
    }

    fn push_part(&mut self, text: &str, file: usize, bytes: Range<usize>) {
        if let FileForm::Merged(parts) = &mut self.form {
            parts.push(CopiedText { start: self.text.len(), file, bytes });
        }
        self.text += text;
    }
}

/// Follows the `bytes` of the file at index `file` back through any merged texts, to where they were written.
pub(super) fn written_at(files: &[SourceFile], mut file: usize, mut bytes: Range<usize>) -> (usize, Range<usize>) {
    while let FileForm::Merged(parts) = &files[file].form {
        let part = &parts[parts.partition_point(|part| part.start <= bytes.start).saturating_sub(1)];
        let original = |offset: usize| (part.bytes.start + offset.saturating_sub(part.start)).min(part.bytes.end);
        (file, bytes) = (part.file, original(bytes.start)..original(bytes.end));
    }
    (file, bytes)
}

/// Whether the two paths lead to the same file or folder.
pub(super) fn is_same_file(one: &Path, other: &Path) -> bool {
    one == other || one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// Whether the content path `path` is that of a Fluent file.
pub(super) fn is_messages(path: &str) -> bool {
    path.ends_with(".ftl")
}
