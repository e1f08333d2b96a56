//! A file or folder, on disk or in a zip.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::MAX_ENTRIES;
use super::names::{self, FileType, SortKey};
use crate::content::Diagnostic;
use crate::content::source::{MAX_FILE_SIZE, Origin, SourceFile, decode};

#[derive(Clone)]
pub(super) struct Entry {
    pub name: String,
    /// For one in a zip, it goes through the zip and is only for messages.
    pub path: PathBuf,
    pub kind: Kind,
}

#[derive(Clone)]
pub(super) enum Kind {
    Folder,
    File,
    ZipFolder(Rc<[Entry]>),
    /// Empty unless it is content.
    ZipFile(Rc<[u8]>),
    /// With the cause.
    Unreadable(String),
}

impl Entry {
    pub fn on_disk(path: &Path) -> Self {
        let kind = match path.metadata() {
            Ok(metadata) if metadata.is_dir() => Kind::Folder,
            Ok(metadata) if metadata.is_file() => Kind::File,
            Ok(_) => Kind::Unreadable("it is neither a file nor a folder; remove it".into()),
            Err(_) if path.is_symlink() => Kind::Unreadable("it is a broken link; mend or remove it".into()),
            Err(error) => Kind::Unreadable(error.to_string()),
        };
        Self { name: path.file_name().unwrap_or_default().to_string_lossy().into_owned(), path: path.into(), kind }
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.kind, Kind::Folder | Kind::ZipFolder(_))
    }

    pub fn is_hidden(&self) -> bool {
        self.name.starts_with('.')
    }

    pub fn file_type(&self) -> FileType {
        FileType::of(&self.name)
    }

    pub fn shown(&self) -> String {
        self.path.display().to_string()
    }

    /// What is in a folder, without litter, in the order that a file manager shows.
    pub fn children(&self) -> io::Result<Vec<Self>> {
        let mut children = match &self.kind {
            Kind::ZipFolder(children) => children.to_vec(),
            _ => {
                let entries = self.path.read_dir()?.take(MAX_ENTRIES + 1);
                entries.map(|entry| entry.map(|entry| Self::on_disk(&entry.path()))).collect::<io::Result<Vec<_>>>()?
            }
        };
        children.retain(|child| !names::is_litter(&child.name, child.is_folder()));
        children.sort_by_cached_key(|child| SortKey::new(&child.name));
        Ok(children)
    }

    /// Whether it is `assets`, `rooms` or `levels`.
    pub fn is_root_folder(&self) -> bool {
        self.is_folder() && names::is_root_folder(&self.name)
    }

    /// Whether it belongs directly in `assets`, by its name.
    pub fn is_asset_folder(&self) -> bool {
        self.is_folder() && names::is_asset_folder(&self.name)
    }

    /// Whether `assets`, `rooms` or `levels` is directly in it.
    pub fn is_mod(&self) -> bool {
        self.is_folder() && self.children().is_ok_and(|children| children.iter().any(Self::is_root_folder))
    }

    pub fn text(&self) -> Result<String, Diagnostic> {
        decode(&self.shown(), self.bytes())
    }

    /// As the content file at `path`.
    pub fn source(&self, path: String, text: String, is_misplaced: bool) -> SourceFile {
        let (disk, origin) = match self.kind {
            Kind::ZipFile(_) => (None, Origin::Zip),
            _ => (Some(self.path.clone()), Origin::Mod),
        };
        SourceFile { path, shown: self.shown(), disk, layer: 0, origin, is_misplaced, text }
    }

    fn bytes(&self) -> io::Result<Vec<u8>> {
        match &self.kind {
            Kind::ZipFile(bytes) => Ok(bytes.to_vec()),
            Kind::Unreadable(cause) => Err(io::Error::other(cause.clone())),
            _ => {
                let mut bytes = Vec::new();
                File::open(&self.path)?.take(MAX_FILE_SIZE as u64 + 1).read_to_end(&mut bytes)?;
                Ok(bytes)
            }
        }
    }
}
