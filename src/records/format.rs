//! The file of a recording: a line with its version, its entries as lines of JSON under gzip, and a checksum of it all.

use std::io::{Read, Write};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;
use flate2::{Compression, Crc};

use super::recording::RecordEntry;
use crate::storage::{self, ReadError};

const SIGNATURE: &str = "MicroRogue recording ";
const VERSION: u32 = 2;
/// In bytes.
const MAX_FILE: usize = 32 << 20;
const MAX_UNPACKED: usize = 128 << 20;
pub(super) const MAX_SNAPSHOTS: usize = 4000;

pub(super) fn heading() -> String {
    format!("{SIGNATURE}{VERSION}\n")
}

/// A recording as it is being made. Each stretch from one snapshot to the next is packed once, when it is over.
#[derive(Clone, Default)]
pub(super) struct RecordingBuffer {
    packed: Vec<u8>,
    open: Vec<u8>,
    unpacked: usize,
    snapshots: usize,
    floor: Option<String>,
    /// The entries before the first snapshot.
    preface: Vec<u8>,
    /// The files of the earlier parts, which its owner has yet to store.
    pub parts: Vec<Vec<u8>>,
}

impl RecordingBuffer {
    /// Gives the line that it became. A tape that nears a limit of the format ends a part, and starts the next.
    pub fn push(&mut self, entry: RecordEntry) -> &[u8] {
        if let RecordEntry::Snapshot { floor, state } = &entry {
            if self.snapshots == 0 {
                self.preface.clone_from(&self.open);
            } else if self.is_full(state.len() + floor.as_ref().map_or(0, String::len)) {
                return self.start_part(entry);
            }
        }
        self.append(entry)
    }

    /// There must be room for a snapshot of `size` bytes, and for the one that closes a save.
    fn is_full(&self, size: usize) -> bool {
        let unpacked = self.unpacked + self.open.len() + 2 * size;
        self.packed.len() > MAX_FILE / 2 || unpacked > MAX_UNPACKED / 4 * 3 || self.snapshots + 2 > MAX_SNAPSHOTS
    }

    fn start_part(&mut self, mut first: RecordEntry) -> &[u8] {
        if let RecordEntry::Snapshot { floor, .. } = &mut first {
            *floor = floor.take().or_else(|| self.floor.clone());
        }
        let mut parts = std::mem::take(&mut self.parts);
        parts.push(self.sealed([]));
        *self =
            Self { open: self.preface.clone(), preface: std::mem::take(&mut self.preface), parts, ..Self::default() };
        self.append(first)
    }

    fn append(&mut self, mut entry: RecordEntry) -> &[u8] {
        if let RecordEntry::Snapshot { floor, .. } = &mut entry {
            self.snapshots += 1;
            self.pack();
            floor.take_if(|floor| self.floor.as_ref() == Some(floor));
            self.floor = floor.clone().or(self.floor.take());
        }
        let start = self.open.len();
        serde_json::to_writer(&mut self.open, &entry).expect("an entry can be written as JSON");
        self.open.push(b'\n');
        &self.open[start..]
    }

    /// The lines of the part that it has just started.
    pub fn opening(&self) -> Vec<u8> {
        [&self.preface[..], &self.open].concat()
    }

    fn pack(&mut self) {
        let mut packer = GzEncoder::new(&mut self.packed, Compression::default());
        packer.write_all(&self.open).and_then(|()| packer.try_finish()).expect("writing to memory does not fail");
        self.unpacked += std::mem::take(&mut self.open).len();
    }

    /// As [`sealed`](Self::sealed), unless that would be past a limit of the format.
    pub fn sealed_within_limits(&self, closing: Vec<RecordEntry>) -> Option<Vec<u8>> {
        let mut tape = self.clone();
        closing.into_iter().for_each(|entry| _ = tape.append(entry));
        let file = tape.sealed([]);
        (file.len() <= MAX_FILE && tape.unpacked + tape.open.len() <= MAX_UNPACKED).then_some(file)
    }

    /// The file of all that it has, and then of `closing`, which it does not keep.
    pub fn sealed(&self, closing: impl IntoIterator<Item = RecordEntry>) -> Vec<u8> {
        let mut tape = self.clone();
        closing.into_iter().for_each(|entry| _ = tape.append(entry));
        tape.pack();
        let mut file = [heading().as_bytes(), &tape.packed].concat();
        file.extend(checksum(&file));
        file
    }
}

pub(super) fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

fn damaged(cause: impl Into<String>) -> ReadError {
    ReadError::Damaged(cause.into())
}

pub(super) fn read(path: &Path) -> Result<Vec<RecordEntry>, ReadError> {
    let mut file = Vec::new();
    storage::open(path)?.take(MAX_FILE as u64 + 1).read_to_end(&mut file)?;
    decode(&file)
}

/// Version 1 hashed a state that lacked some parts, so only its snapshots can still be checked.
pub(super) fn is_kept(entry: &RecordEntry, version: u32) -> bool {
    version > 1 || !matches!(entry, RecordEntry::Hash(_))
}

/// The version that `line` names, if it is the first of a recording that can be read.
pub(super) fn check_heading(line: &[u8]) -> Result<u32, ReadError> {
    let version = str::from_utf8(line).ok().and_then(|line| line.strip_prefix(SIGNATURE)?.parse::<u32>().ok());
    match version {
        Some(version @ 1..=VERSION) => Ok(version),
        Some(1..) => Err(ReadError::Newer),
        _ => Err(damaged("it does not begin as a recording does")),
    }
}

pub(super) fn decode(file: &[u8]) -> Result<Vec<RecordEntry>, ReadError> {
    let heading =
        file.split(|&byte| byte == b'\n').next().filter(|_| !file.is_empty()).ok_or(damaged("it is empty"))?;
    let version = check_heading(heading)?;
    if file.len() > MAX_FILE {
        return Err(damaged(format!("it is over {} MB", MAX_FILE >> 20)));
    }
    let whole = file.split_last_chunk().filter(|(body, sum)| checksum(body) == **sum);
    let packed = whole.and_then(|(body, _)| body.get(heading.len() + 1..));
    let packed = packed.ok_or(damaged("it has been cut short or altered"))?;

    let mut text = Vec::new();
    let unpacked = MultiGzDecoder::new(packed).take(MAX_UNPACKED as u64 + 1).read_to_end(&mut text);
    if unpacked.map_err(|error| damaged(format!("it cannot be unpacked ({error})")))? > MAX_UNPACKED {
        return Err(damaged(format!("it unpacks to over {} MB", MAX_UNPACKED >> 20)));
    }
    let entries: Result<Vec<_>, _> = serde_json::Deserializer::from_slice(&text).into_iter().collect();
    let mut entries = entries.map_err(|error| damaged(format!("its entry {} cannot be read", error.line())))?;
    entries.retain(|entry| is_kept(entry, version));
    Ok(entries)
}
