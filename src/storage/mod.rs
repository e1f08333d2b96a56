//! Reads and writes users' files, so that a crash or a full disk never leaves one half written.

mod record;
mod retry;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE};
pub(crate) use record::{Fault, RecordFile};
use retry::retry;

/// What the name of a file that is still being written begins with.
const UNFINISHED: &str = ".unfinished-";

/// `None` if there is no such file.
pub(crate) fn read(file: &Path) -> io::Result<Option<String>> {
    match retry(|| fs::read(file)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        bytes => Ok(Some(UTF_8.decode(&bytes?).0.into_owned())),
    }
}

/// As [`replace`], and the file keeps its encoding.
pub(crate) fn write(file: &Path, text: &str) -> io::Result<()> {
    replace(file, &encoded(text, &fs::read(file).unwrap_or_default()))
}

/// Replaces `file` whole or not at all. It keeps its permissions, and a link stays a link.
pub(crate) fn replace(file: &Path, bytes: &[u8]) -> io::Result<()> {
    let file = file.canonicalize().or_else(|_| std::path::absolute(file))?;
    let (folder, permissions) = (file.parent().unwrap_or(&file), file.metadata().map(|old| old.permissions()));
    if permissions.as_ref().is_ok_and(|permissions| permissions.readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    fs::create_dir_all(folder)?;
    let mut new = tempfile::Builder::new().prefix(UNFINISHED).make_in(folder, |path| File::create_new(path))?;
    new.write_all(bytes)?;
    permissions.into_iter().try_for_each(|permissions| new.as_file().set_permissions(permissions))?;
    new.as_file().sync_all()?;
    // The temporary file is closed first, and is removed if it is still there when its path is dropped.
    let new = new.into_temp_path();
    rename(&new, &file)
}

fn rename(from: &Path, to: &Path) -> io::Result<()> {
    retry(|| fs::rename(from, to))
}

/// A file that is not there is no error.
pub(crate) fn remove(file: &Path) -> io::Result<()> {
    match retry(|| fs::remove_file(file)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result,
    }
}

pub(crate) fn open(file: &Path) -> io::Result<File> {
    retry(|| File::open(file))
}

/// Removes what writes that were cut off have left in `folder`. Nothing else may be writing there.
pub(crate) fn sweep(folder: &Path) {
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    files
        .filter(|file| file.file_name().to_string_lossy().starts_with(UNFINISHED))
        .for_each(|file| _ = fs::remove_file(file.path()));
}

/// `text` with the byte-order mark of `old`, and in the encoding which that stands for.
fn encoded(text: &str, old: &[u8]) -> Vec<u8> {
    let (encoding, mark) = Encoding::for_bom(old).unwrap_or((UTF_8, 0));
    let unit = if encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
    let body: Vec<u8> = if encoding == UTF_8 { text.into() } else { text.encode_utf16().flat_map(unit).collect() };
    [&old[..mark], &body].concat()
}
