//! The file of a recording: a line with its version, its entries as lines of JSON under gzip, and a checksum of it all.

use std::io::{Read, Write};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;
use flate2::{Compression, Crc};

use super::recording::Entry;
use crate::storage::Fault;

const SIGNATURE: &str = "MicroRogue recording ";
const VERSION: u32 = 1;
/// In bytes.
const MAX_FILE: usize = 32 << 20;
const MAX_UNPACKED: usize = 128 << 20;
pub(super) const MAX_SNAPSHOTS: usize = 4000;

pub(super) fn heading() -> String {
    format!("{SIGNATURE}{VERSION}\n")
}

/// A recording as it is being made. Each stretch from one snapshot to the next is packed once, when it is over.
#[derive(Clone, Default)]
pub(super) struct Tape {
    packed: Vec<u8>,
    open: Vec<u8>,
    unpacked: usize,
    snapshots: usize,
    floor: Option<String>,
    /// The entries before the first snapshot.
    preface: Vec<u8>,
}

impl Tape {
    /// Gives the line that it became.
    pub fn push(&mut self, mut entry: Entry) -> &[u8] {
        if let Entry::Snapshot { floor, .. } = &mut entry {
            // The first of a tape that starts anew must have its floor.
            *floor = floor.take().or_else(|| self.floor.clone());
            self.turn_over();
            floor.take_if(|floor| self.floor.as_ref() == Some(floor));
            self.floor = floor.clone().or(self.floor.take());
        }
        let start = self.open.len();
        serde_json::to_writer(&mut self.open, &entry).expect("an entry can be written as JSON");
        self.open.push(b'\n');
        &self.open[start..]
    }

    /// One that nears a limit starts anew, since a save that could not be read back would lose the run.
    fn turn_over(&mut self) {
        if self.snapshots == 0 {
            self.preface.clone_from(&self.open);
        }
        if self.packed.len() > MAX_FILE / 2 || self.unpacked > MAX_UNPACKED / 4 * 3 || self.snapshots >= MAX_SNAPSHOTS {
            *self = Self { open: self.preface.clone(), preface: std::mem::take(&mut self.preface), ..Self::default() };
        }
        self.snapshots += 1;
        self.pack();
    }

    fn pack(&mut self) {
        let mut packer = GzEncoder::new(&mut self.packed, Compression::default());
        packer.write_all(&self.open).and_then(|()| packer.try_finish()).expect("writing to memory does not fail");
        self.unpacked += std::mem::take(&mut self.open).len();
    }

    /// The file of all that it has, and then of `closing`, which it does not keep.
    pub fn sealed(&self, closing: impl IntoIterator<Item = Entry>) -> Vec<u8> {
        let mut tape = self.clone();
        closing.into_iter().for_each(|entry| _ = tape.push(entry));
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

fn damaged(cause: impl Into<String>) -> Fault {
    Fault::Damaged(cause.into())
}

pub(super) fn read(path: &Path) -> Result<Vec<Entry>, Fault> {
    let mut file = Vec::new();
    std::fs::File::open(path)?.take(MAX_FILE as u64 + 1).read_to_end(&mut file)?;
    unseal(&file)
}

/// Whether `line` is the first of a recording that this version reads.
pub(super) fn check_heading(line: &[u8]) -> Result<(), Fault> {
    let version = str::from_utf8(line).ok().and_then(|line| line.strip_prefix(SIGNATURE)?.parse::<u32>().ok());
    match version {
        Some(1..=VERSION) => Ok(()),
        Some(1..) => Err(Fault::Newer),
        _ => Err(damaged("it does not begin as a recording does")),
    }
}

pub(super) fn unseal(file: &[u8]) -> Result<Vec<Entry>, Fault> {
    let heading =
        file.split(|&byte| byte == b'\n').next().filter(|_| !file.is_empty()).ok_or(damaged("it is empty"))?;
    check_heading(heading)?;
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
    let entries: Result<_, _> = serde_json::Deserializer::from_slice(&text).into_iter().collect();
    entries.map_err(|error| damaged(format!("its entry {} cannot be read", error.line())))
}
