//! Reads and writes users' files, so that a crash or a full disk never leaves one half written.

mod error;
mod names;
mod retry;
mod versioned;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE};
pub(crate) use error::{ReadError, WriteError};
pub(crate) use names::safe_file_name;
#[cfg(feature = "window")]
pub(crate) use names::{MAX_NAME_LENGTH, is_reserved};
use retry::retry;
pub(crate) use versioned::RecordFile;

/// The start of the name of a temporary file that is still being written.
const TEMPORARY_PREFIX: &str = ".unfinished-";

/// Reads `file` as text, in the encoding that its byte-order mark names. Returns `None` if the file does not exist.
pub(crate) fn read(file: &Path) -> io::Result<Option<String>> {
    match retry(|| fs::read(file)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        bytes => Ok(Some(UTF_8.decode(&bytes?).0.into_owned())),
    }
}

/// Replaces `file` atomically with `text`, in the encoding that the file already has.
pub(crate) fn write(file: &Path, text: &str) -> io::Result<()> {
    replace(file, &encode_like(text, &fs::read(file).unwrap_or_default()))
}

/// Replaces `file` atomically. The file keeps its permissions, and a symbolic link stays a link.
pub(crate) fn replace(file: &Path, bytes: &[u8]) -> io::Result<()> {
    let file = file.canonicalize().or_else(|_| std::path::absolute(file))?;
    let folder = file.parent().unwrap_or(&file);
    let permissions = file.metadata().map(|old| old.permissions());
    if permissions.as_ref().is_ok_and(|permissions| permissions.readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    fs::create_dir_all(folder)?;
    let mut temporary =
        tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, |path| File::create_new(path))?;
    temporary.write_all(bytes)?;
    if let Ok(permissions) = permissions {
        temporary.as_file().set_permissions(permissions)?;
    }
    temporary.as_file().sync_all()?;
    // The temporary file is closed first, and is removed if it is still there when its path is dropped.
    let temporary = temporary.into_temp_path();
    rename(&temporary, &file)
}

/// Writes a new `file` atomically. It is an error if the file exists, unless it holds exactly `bytes`.
pub(crate) fn create(file: &Path, bytes: &[u8]) -> io::Result<()> {
    match file.symlink_metadata() {
        Ok(_) if fs::read(file).is_ok_and(|old| old == bytes) => Ok(()),
        Ok(_) => Err(io::Error::new(io::ErrorKind::AlreadyExists, "it is already there, and is left as it is")),
        Err(_) => replace(file, bytes),
    }
}

fn rename(from: &Path, to: &Path) -> io::Result<()> {
    retry(|| fs::rename(from, to))
}

/// Removes `file`. A missing file is not an error.
pub(crate) fn remove(file: &Path) -> io::Result<()> {
    match retry(|| fs::remove_file(file)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result,
    }
}

pub(crate) fn open(file: &Path) -> io::Result<File> {
    retry(|| File::open(file))
}

/// Removes the temporary files that interrupted writes have left in `folder`. No other process may be writing there.
pub(crate) fn remove_temporary_files(folder: &Path) {
    for file in fs::read_dir(folder).into_iter().flatten().flatten() {
        if file.file_name().to_string_lossy().starts_with(TEMPORARY_PREFIX) {
            _ = fs::remove_file(file.path());
        }
    }
}

/// Encodes `text` with the byte-order mark and encoding of `old`.
fn encode_like(text: &str, old: &[u8]) -> Vec<u8> {
    let (encoding, bom_length) = Encoding::for_bom(old).unwrap_or((UTF_8, 0));
    let code_unit_bytes = if encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
    let body: Vec<u8> =
        if encoding == UTF_8 { text.into() } else { text.encode_utf16().flat_map(code_unit_bytes).collect() };
    [&old[..bom_length], &body].concat()
}
