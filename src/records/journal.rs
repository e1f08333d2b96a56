//! The crash journal: a file that entries are appended to as they happen, so that a recording survives a crash.
//!
//! The file holds a recording's first line (its heading, with the format version), a [`JournalHeader`] as one line of
//! JSON, the compressed body that the recording already had when the journal was created, and then one uncompressed
//! entry a line. Version 1 has only the heading and the entries.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::buffer::RecordingBuffer;
use super::daily::Date;
use super::format::{self, BodyCounts, CompressedBody};
use crate::language::tr;
use crate::storage::{self, ReadError, WriteError};

#[derive(Serialize, Deserialize)]
struct JournalHeader {
    /// The date, if the run is a daily run.
    daily: Option<Date>,
    /// The sizes of the compressed body that follows the header.
    body: BodyCounts,
}

pub(super) struct CrashJournal {
    path: PathBuf,
    file: BufWriter<File>,
}

impl CrashJournal {
    /// Creates or replaces the journal at `path`, starting with what `buffer` already holds.
    pub fn create(path: PathBuf, buffer: &RecordingBuffer) -> Result<Self, WriteError> {
        let create = || -> io::Result<_> {
            let mut file = BufWriter::new(File::create(&path)?);
            let header = JournalHeader { daily: buffer.daily().cloned(), body: buffer.body().counts() };
            writeln!(file, "{}{}", format::heading(), serde_json::to_string(&header)?)?;
            file.write_all(&buffer.body().bytes)?;
            file.write_all(buffer.pending_lines())?;
            file.flush()?;
            Ok(file)
        };
        let file = create().map_err(WriteError::at(&path))?;
        Ok(Self { path, file })
    }

    pub fn append(&mut self, line: &[u8], should_flush: bool) -> Result<(), WriteError> {
        self.file.write_all(line).map_err(WriteError::at(&self.path))?;
        if should_flush {
            self.file.flush().map_err(WriteError::at(&self.path))?;
        }
        Ok(())
    }

    pub fn delete(self) -> Result<(), WriteError> {
        drop(self.file);
        storage::remove(&self.path).map_err(WriteError::at(&self.path))
    }
}

/// Converts the journal at `path` into the bytes of a recording, up to its first incomplete line.
pub(super) fn recover(path: &Path) -> Result<Vec<u8>, ReadError> {
    let mut reader = BufReader::new(storage::open(path)?);
    let version = format::parse_heading(&read_line(&mut reader)?)?;
    let mut buffer = if version == 1 { RecordingBuffer::default() } else { read_body(&mut reader)? };
    for entry in reader.split(b'\n').map_while(|line| serde_json::from_slice(&line.ok()?).ok()) {
        if format::is_usable(&entry, version) {
            buffer.push(entry);
        }
    }
    Ok(buffer.to_file())
}

fn read_line(reader: &mut impl BufRead) -> io::Result<Vec<u8>> {
    reader.split(b'\n').next().unwrap_or(Ok(Vec::new()))
}

/// Reads the header and the compressed body that follows it.
fn read_body(reader: &mut impl BufRead) -> Result<RecordingBuffer, ReadError> {
    let header: JournalHeader =
        serde_json::from_slice(&read_line(reader)?).map_err(|_| ReadError::damaged(tr!("damage-header")))?;
    let mut bytes = Vec::new();
    reader.take(header.body.compressed_bytes.into()).read_to_end(&mut bytes)?;
    if bytes.len() != header.body.compressed_bytes as usize {
        return Err(ReadError::damaged(tr!("damage-cut-short")));
    }
    Ok(RecordingBuffer::continuing(CompressedBody::new(bytes, header.body), header.daily))
}
