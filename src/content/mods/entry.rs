//! A file or folder, on disk or in a zip.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::names::{self, FileType, NaturalSortKey};
use crate::content::diagnostic::Diagnostic;
use crate::content::source::decode;
use crate::content::source_file::{FileOrigin, SourceFile};

/// The most files and folders of one mod that are looked at.
pub(super) const MAX_ENTRIES: usize = 50_000;
/// The deepest that folders may be nested.
pub(super) const MAX_DEPTH: usize = 32;

#[derive(Clone)]
pub(super) struct DirEntry {
    pub name: String,
    /// For an entry in a zip, the zip's path followed by the path inside it. Such a path is only for messages.
    pub path: PathBuf,
    pub kind: DirEntryKind,
}

#[derive(Clone)]
pub(super) enum DirEntryKind {
    Folder,
    File,
    ZipFolder(Rc<[DirEntry]>),
    /// The file's bytes. Empty unless it may be content.
    ZipFile(Rc<[u8]>),
    /// The reason why the entry cannot be read.
    Unreadable(String),
}

impl DirEntry {
    pub fn on_disk(path: &Path) -> Self {
        let kind = match path.metadata() {
            Ok(metadata) if metadata.is_dir() => DirEntryKind::Folder,
            Ok(metadata) if metadata.is_file() => DirEntryKind::File,
            Ok(_) => DirEntryKind::Unreadable("it is neither a file nor a folder; remove it".into()),
            Err(_) if path.is_symlink() => DirEntryKind::Unreadable("it is a broken link; fix or remove it".into()),
            Err(error) => DirEntryKind::Unreadable(error.to_string()),
        };
        Self { name: path.file_name().unwrap_or_default().to_string_lossy().into_owned(), path: path.into(), kind }
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.kind, DirEntryKind::Folder | DirEntryKind::ZipFolder(_))
    }

    pub fn is_hidden(&self) -> bool {
        self.name.starts_with('.')
    }

    pub fn file_type(&self) -> FileType {
        FileType::of(&self.name)
    }

    pub fn display_path(&self) -> String {
        self.path.display().to_string()
    }

    /// The folder's entries, without junk files, in natural sort order.
    pub fn children(&self) -> io::Result<Vec<Self>> {
        let mut children = match &self.kind {
            DirEntryKind::ZipFolder(children) => children.to_vec(),
            _ => {
                let entries = self.path.read_dir()?.take(MAX_ENTRIES + 1);
                entries.map(|entry| entry.map(|entry| Self::on_disk(&entry.path()))).collect::<io::Result<Vec<_>>>()?
            }
        };
        children.retain(|child| !names::is_junk(&child.name, child.is_folder()));
        children.sort_by_cached_key(|child| NaturalSortKey::new(&child.name));
        Ok(children)
    }

    /// Whether this is a folder called `assets`, `rooms` or `levels`.
    pub fn is_root_folder(&self) -> bool {
        self.is_folder() && names::is_root_folder(&self.name)
    }

    /// Whether this is a folder whose name belongs directly in `assets`, such as `mobs`.
    pub fn is_asset_folder(&self) -> bool {
        self.is_folder() && names::is_asset_folder(&self.name)
    }

    /// Whether this folder directly contains `assets`, `rooms` or `levels`.
    pub fn is_mod(&self) -> bool {
        self.is_folder() && self.children().is_ok_and(|children| children.iter().any(Self::is_root_folder))
    }

    pub fn text(&self) -> Result<String, Diagnostic> {
        decode(&self.display_path(), self.bytes())
    }

    /// This file as a [`SourceFile`] with the content path `path`.
    pub fn to_source_file(&self, path: String, text: String, is_misplaced: bool) -> SourceFile {
        let (disk_path, origin) = match self.kind {
            DirEntryKind::ZipFile(_) => (None, FileOrigin::Zip),
            _ => (Some(self.path.clone()), FileOrigin::Mod),
        };
        let display_path = self.display_path();
        SourceFile { path, display_path, disk_path, origin, is_misplaced, text, ..SourceFile::default() }
    }

    /// The file's bytes, up to one more than the limit for its type.
    pub fn bytes(&self) -> io::Result<Vec<u8>> {
        match &self.kind {
            DirEntryKind::ZipFile(bytes) => Ok(bytes.to_vec()),
            DirEntryKind::Unreadable(cause) => Err(io::Error::other(cause.clone())),
            _ => {
                let mut bytes = Vec::new();
                File::open(&self.path)?.take(self.file_type().max_size() as u64 + 1).read_to_end(&mut bytes)?;
                Ok(bytes)
            }
        }
    }
}
