//! The file format of recordings and saves.
//!
//! | Part | Holds |
//! | --- | --- |
//! | Heading | One line of text, with the version |
//! | Body | Gzip members that hold the entries, one line of JSON each |
//! | Closing section | In a save, one more gzip member, with the entries that are needed to continue the run |
//! | Trailer | The [`BodyCounts`], from which the closing section is found |
//! | Checksum | The CRC-32 of everything before it |
//!
//! Version 1 has no closing section and no trailer.

use std::io::{Read, Write};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;
use flate2::{Compression, Crc};
use serde::{Deserialize, Serialize};

use super::entry::RecordEntry;
use crate::language::tr;
use crate::storage::{self, ReadError};

const SIGNATURE: &str = "MicroRogue recording ";
const VERSION: u32 = 2;
pub(super) const MAX_FILE_BYTES: usize = 32 << 20;
/// The limit on the size of a file's entries once they are decompressed.
pub(super) const MAX_TEXT_BYTES: usize = 128 << 20;
pub(super) const MAX_SNAPSHOTS: usize = 4000;
const TRAILER_BYTES: usize = 12;

/// Compressed entries. More can be appended without decompressing them, as a new gzip member.
#[derive(Clone, Default)]
pub(super) struct CompressedBody {
    pub bytes: Vec<u8>,
    /// The size of the entries once they are decompressed.
    pub text_bytes: usize,
    pub snapshots: usize,
}

/// What is needed to append to a body, and stay within the limits, without decompressing it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct BodyCounts {
    pub compressed_bytes: u32,
    text_bytes: u32,
    snapshots: u32,
}

impl CompressedBody {
    pub fn new(bytes: Vec<u8>, counts: BodyCounts) -> Self {
        Self { bytes, text_bytes: counts.text_bytes as usize, snapshots: counts.snapshots as usize }
    }

    /// Appends `text`, which is whole lines with this many `snapshots` among them.
    pub fn append(&mut self, text: &[u8], snapshots: usize) {
        compress(text, &mut self.bytes);
        self.text_bytes += text.len();
        self.snapshots += snapshots;
    }

    pub fn counts(&self) -> BodyCounts {
        let narrow = |count: usize| u32::try_from(count).unwrap_or(u32::MAX);
        BodyCounts {
            compressed_bytes: narrow(self.bytes.len()),
            text_bytes: narrow(self.text_bytes),
            snapshots: narrow(self.snapshots),
        }
    }
}

impl BodyCounts {
    fn to_trailer(self) -> Vec<u8> {
        [self.compressed_bytes, self.text_bytes, self.snapshots].map(u32::to_le_bytes).concat()
    }

    fn from_trailer(trailer: &[u8; TRAILER_BYTES]) -> Self {
        let number = |index: usize| u32::from_le_bytes(trailer.as_chunks().0[index]);
        Self { compressed_bytes: number(0), text_bytes: number(1), snapshots: number(2) }
    }
}

pub(super) fn heading() -> String {
    format!("{SIGNATURE}{VERSION}\n")
}

/// Returns the version that the first line of a recording or journal names.
pub(super) fn parse_heading(line: &[u8]) -> Result<u32, ReadError> {
    let version = str::from_utf8(line).ok().and_then(|line| line.strip_prefix(SIGNATURE)?.parse::<u32>().ok());
    match version {
        Some(version @ 1..=VERSION) => Ok(version),
        Some(1..) => Err(ReadError::Newer),
        _ => Err(ReadError::damaged(tr!("damage-not-a-recording"))),
    }
}

/// The hashes of version 1 cover only part of the state, so they are dropped and only its snapshots are verified.
pub(super) fn is_usable(entry: &RecordEntry, version: u32) -> bool {
    version > 1 || !matches!(entry, RecordEntry::Hash(_))
}

/// Builds a file. `closing_text` is the lines of the closing section, and is empty unless the file is a save.
pub(super) fn encode(body: &CompressedBody, closing_text: &[u8]) -> Vec<u8> {
    let mut file = [heading().as_bytes(), &body.bytes].concat();
    compress(closing_text, &mut file);
    file.extend(body.counts().to_trailer());
    file.extend(checksum(&file));
    file
}

pub(super) fn read_file(path: &Path) -> Result<Vec<u8>, ReadError> {
    let mut file = Vec::new();
    storage::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut file)?;
    Ok(file)
}

/// Returns all the entries of `file`, including those of its closing section.
pub(super) fn decode(file: &[u8]) -> Result<Vec<RecordEntry>, ReadError> {
    let sections = Sections::of(file)?;
    let mut entries = parse_entries(sections.compressed)?;
    entries.retain(|entry| is_usable(entry, sections.version));
    Ok(entries)
}

/// Returns the body of `file`, still compressed, and the entries of its closing section if it has one.
pub(super) fn decode_closing(file: &[u8]) -> Result<Option<(CompressedBody, Vec<RecordEntry>)>, ReadError> {
    let Sections { compressed, counts: Some(counts), .. } = Sections::of(file)? else { return Ok(None) };
    let (body, closing) = compressed.split_at(counts.compressed_bytes as usize);
    if closing.is_empty() {
        return Ok(None);
    }
    Ok(Some((CompressedBody::new(body.into(), counts), parse_entries(closing)?)))
}

/// A file whose heading, checksum and trailer have been checked.
struct Sections<'a> {
    version: u32,
    /// The body, followed by the closing section.
    compressed: &'a [u8],
    /// `None` in version 1.
    counts: Option<BodyCounts>,
}

impl<'a> Sections<'a> {
    fn of(file: &'a [u8]) -> Result<Self, ReadError> {
        if file.is_empty() {
            return Err(ReadError::damaged(tr!("damage-empty")));
        }
        let heading = file.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let version = parse_heading(heading)?;
        if file.len() > MAX_FILE_BYTES {
            return Err(ReadError::damaged(tr!("damage-too-large", megabytes = MAX_FILE_BYTES >> 20)));
        }
        let altered = || ReadError::damaged(tr!("damage-altered"));
        let (checked, _) =
            file.split_last_chunk().filter(|(checked, sum)| checksum(checked) == **sum).ok_or_else(altered)?;
        let rest = checked.get(heading.len() + 1..).ok_or_else(altered)?;
        if version == 1 {
            return Ok(Self { version, compressed: rest, counts: None });
        }
        let (compressed, trailer) = rest.split_last_chunk().ok_or_else(altered)?;
        let counts = BodyCounts::from_trailer(trailer);
        if counts.compressed_bytes as usize > compressed.len()
            || counts.text_bytes as usize > MAX_TEXT_BYTES
            || counts.snapshots as usize > MAX_SNAPSHOTS
        {
            return Err(ReadError::damaged(tr!("damage-trailer")));
        }
        Ok(Self { version, compressed, counts: Some(counts) })
    }
}

fn parse_entries(compressed: &[u8]) -> Result<Vec<RecordEntry>, ReadError> {
    let mut text = Vec::new();
    let result = MultiGzDecoder::new(compressed).take(MAX_TEXT_BYTES as u64 + 1).read_to_end(&mut text);
    result.map_err(|error| ReadError::damaged(tr!("damage-cannot-unpack", error = error)))?;
    if text.len() > MAX_TEXT_BYTES {
        return Err(ReadError::damaged(tr!("damage-unpacks-too-large", megabytes = MAX_TEXT_BYTES >> 20)));
    }
    let entries: Result<Vec<_>, _> = serde_json::Deserializer::from_slice(&text).into_iter().collect();
    let entries = entries.map_err(|error| ReadError::damaged(tr!("damage-entry", entry = error.line())))?;
    #[cfg(test)]
    super::tests::ENTRIES_PARSED.with(|count| count.set(count.get() + entries.len()));
    Ok(entries)
}

/// Appends `text` to `output` as one gzip member, unless it is empty.
fn compress(text: &[u8], output: &mut Vec<u8>) {
    if !text.is_empty() {
        let mut encoder = GzEncoder::new(output, Compression::default());
        encoder.write_all(text).and_then(|()| encoder.try_finish()).expect("writing to memory does not fail");
    }
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}
