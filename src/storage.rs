//! Reads and writes users' text files, so that a crash or a full disk never leaves one half written.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE};

/// `None` if there is no such file.
pub(crate) fn read(file: &Path) -> io::Result<Option<String>> {
    match fs::read(file) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        bytes => Ok(Some(UTF_8.decode(&bytes?).0.into_owned())),
    }
}

/// Replaces `file` whole or not at all. It keeps its encoding and permissions, and a link stays a link.
pub(crate) fn write(file: &Path, text: &str) -> io::Result<()> {
    let file = file.canonicalize().or_else(|_| std::path::absolute(file))?;
    let (folder, permissions) = (file.parent().unwrap_or(&file), file.metadata().map(|old| old.permissions()));
    if permissions.as_ref().is_ok_and(|permissions| permissions.readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    fs::create_dir_all(folder)?;
    let mut new = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    new.write_all(&encoded(text, &fs::read(&file).unwrap_or_default()))?;
    permissions.into_iter().try_for_each(|permissions| new.as_file().set_permissions(permissions))?;
    new.as_file().sync_all()?;
    new.persist(&file)?;
    Ok(())
}

/// `text` with the byte-order mark of `old`, and in the encoding which that stands for.
fn encoded(text: &str, old: &[u8]) -> Vec<u8> {
    let (encoding, mark) = Encoding::for_bom(old).unwrap_or((UTF_8, 0));
    let unit = if encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
    let body: Vec<u8> = if encoding == UTF_8 { text.into() } else { text.encode_utf16().flat_map(unit).collect() };
    [&old[..mark], &body].concat()
}
