//! Reads a zip into memory, within size limits. Nothing is written to disk, and the sizes that the zip declares are not
//! trusted.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use zip::ZipArchive;
use zip::result::ZipError;

use super::entry::{DirEntry, DirEntryKind, MAX_DEPTH};
use super::names::{self, FileType};
use crate::content::source_file::MAX_FILE_SIZE;

/// The limit in bytes on the zip itself, and separately on the total of its unpacked content files.
const MAX_SIZE: usize = 64 * 1024 * 1024;
const MAX_ENTRIES: usize = 10_000;
const MAX_PATH_LENGTH: usize = 512;
/// Pictures and audio are unpacked only from these folders.
const MEDIA_FOLDERS: [&str; 3] = ["sprites", "sounds", "music"];
/// Each entry in a zip's central directory starts with these bytes.
const ENTRY_SIGNATURE: &[u8] = b"PK\x01\x02";

/// The components of a file's path, in reverse order, and the file itself.
type ZipMember = (Vec<String>, DirEntryKind);

/// Reads `zip` as a folder. An error is a message that gives the reason and what to do.
pub(super) fn read(zip: &DirEntry) -> Result<DirEntry, String> {
    let bytes = read_file(&zip.path).map_err(|error| format!("this zip cannot be read: {error}"))?;
    let bytes = bytes.ok_or("this zip is over 64 MB, the limit; unpack it")?;
    unpack(zip, bytes)
}

/// Reads the `bytes` of `zip` as a folder.
pub(super) fn unpack(zip: &DirEntry, bytes: Vec<u8>) -> Result<DirEntry, String> {
    // Entries are counted before the zip is opened, because opening allocates memory for each one.
    if bytes.windows(ENTRY_SIGNATURE.len()).filter(|&window| window == ENTRY_SIGNATURE).count() > MAX_ENTRIES {
        return Err(format!("this zip has over {MAX_ENTRIES} entries, the limit; unpack it"));
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(describe)?;
    let mut members: Vec<ZipMember> = Vec::new();
    let mut unpacked_bytes = 0;
    for index in 0..archive.len() {
        let name =
            archive.name_for_index(index).unwrap_or(Err(ZipError::FileNotFound)).map_err(describe)?.replace('\\', "/");
        let parts = split_path(&name)?;
        let Some((file_name, folders)) = parts.split_first() else { continue };
        let is_junk = names::is_junk(file_name, false) || folders.iter().any(|part| names::is_junk(part, true));
        if name.ends_with('/') || is_junk {
            continue;
        }
        let mut bytes = Vec::new();
        let file_type = FileType::of(file_name);
        let is_media_folder = |folder: &String| MEDIA_FOLDERS.iter().any(|name| folder.eq_ignore_ascii_case(name));
        let is_media = file_type.is_media() && folders.iter().any(is_media_folder);
        if file_type.is_content() || is_media {
            let file = archive.by_index(index).map_err(describe)?;
            if file.is_symlink() {
                members.push((parts, DirEntryKind::Unreadable("it is a link in a zip; pack the file itself".into())));
                continue;
            }
            file.take(file_type.max_size() as u64 + 1)
                .read_to_end(&mut bytes)
                .map_err(|error| describe(ZipError::Io(error)))?;
        }
        unpacked_bytes += bytes.len();
        if bytes.len() > MAX_FILE_SIZE && !is_media {
            return Err(format!("`{name}` in this zip unpacks to over 4 MB, the limit for a file; make it smaller"));
        }
        if unpacked_bytes > MAX_SIZE {
            return Err("this zip unpacks to over 64 MB of content, the limit; split the mod".into());
        }
        members.push((parts, DirEntryKind::ZipFile(bytes.into())));
    }
    Ok(DirEntry { kind: build_folder(&zip.path, members), ..zip.clone() })
}

/// `None` if the file is over [`MAX_SIZE`].
fn read_file(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_SIZE as u64 {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    file.take(MAX_SIZE as u64).read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}

/// The components of an entry's path, in reverse order. Refuses a path that is too long or leaves the zip.
fn split_path(name: &str) -> Result<Vec<String>, String> {
    let parts = name.rsplit('/').filter(|part| !matches!(*part, "" | "."));
    let has_drive = name.as_bytes().get(1) == Some(&b':');
    if name.starts_with('/') && name != "/" || has_drive || parts.clone().any(|part| part == "..") {
        return Err(format!("`{name}` in this zip points outside it; pack the mod's folder again"));
    }
    if parts.clone().count() > MAX_DEPTH || name.len() > MAX_PATH_LENGTH {
        return Err(format!(
            "a path in this zip is over {MAX_DEPTH} folders or {MAX_PATH_LENGTH} bytes long; shorten it"
        ));
    }
    Ok(parts.map(String::from).collect())
}

/// Builds the tree of folders at `path` from a flat list of files.
fn build_folder(path: &Path, members: Vec<ZipMember>) -> DirEntryKind {
    let mut children = Vec::new();
    let mut folders = BTreeMap::<String, Vec<ZipMember>>::new();
    for (mut parts, kind) in members {
        let name = parts.pop().unwrap_or_default();
        if parts.is_empty() {
            children.push(DirEntry { path: path.join(&name), name, kind });
        } else {
            folders.entry(name).or_default().push((parts, kind));
        }
    }
    for (name, members) in folders {
        let path = path.join(&name);
        children.push(DirEntry { kind: build_folder(&path, members), name, path });
    }
    DirEntryKind::ZipFolder(children.into())
}

fn describe(error: ZipError) -> String {
    match error {
        ZipError::UnsupportedArchive(cause) if cause == ZipError::PASSWORD_REQUIRED => {
            "this zip is encrypted; unpack it with its password".into()
        }
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
            "this zip is encrypted or packed in a way that the game cannot read; unpack it".into()
        }
        _ => "this zip is damaged or incomplete; download or pack it again".into(),
    }
}
