//! The recording of the current run, in memory. A recording that grows too long for one file is split into parts, each
//! of which is a complete recording file.

use super::daily::Date;
use super::entry::RecordEntry;
use super::format::{self, CompressedBody, MAX_FILE_BYTES, MAX_SNAPSHOTS, MAX_TEXT_BYTES};

/// Entries are held as lines of text, and are compressed in batches: each new snapshot compresses the lines before it.
#[derive(Default)]
pub(super) struct RecordingBuffer {
    /// The entries that have been compressed.
    body: CompressedBody,
    /// The lines that are not compressed yet.
    pending: Vec<u8>,
    /// Whether `pending` starts with a snapshot. `pending` never holds more than one snapshot.
    has_pending_snapshot: bool,
    /// The floor of the last snapshot that was pushed. The next snapshot omits its floor if the floor is the same.
    floor: Option<String>,
    /// The date, if the run is a daily run.
    daily: Option<Date>,
    /// The files of earlier parts of the recording that have not been written to disk yet.
    pub finished_parts: Vec<Vec<u8>>,
}

impl RecordingBuffer {
    /// A buffer that continues `body`, which stays compressed.
    pub fn continuing(body: CompressedBody, daily: Option<Date>) -> Self {
        Self { body, daily, ..Self::default() }
    }

    pub fn body(&self) -> &CompressedBody {
        &self.body
    }

    pub fn pending_lines(&self) -> &[u8] {
        &self.pending
    }

    pub fn daily(&self) -> Option<&Date> {
        self.daily.as_ref()
    }

    /// Adds `entry`, and returns its line. Near a limit of the format, a snapshot starts a new part.
    pub fn push(&mut self, mut entry: RecordEntry) -> &[u8] {
        match &mut entry {
            RecordEntry::Daily(date) => self.daily = Some(date.clone()),
            RecordEntry::Snapshot { floor, state, .. } => {
                self.compress_pending();
                if self.is_full(state.len() + floor.as_ref().map_or(0, String::len)) {
                    // The first snapshot of a part must have its floor.
                    *floor = floor.take().or(self.floor.take());
                    self.start_part();
                }
                if *floor == self.floor {
                    *floor = None;
                } else if floor.is_some() {
                    self.floor.clone_from(floor);
                }
                self.has_pending_snapshot = true;
            }
            _ => {}
        }
        let start = self.pending.len();
        entry.write_line(&mut self.pending);
        &self.pending[start..]
    }

    fn compress_pending(&mut self) {
        self.body.append(&self.pending, self.has_pending_snapshot.into());
        self.pending.clear();
        self.has_pending_snapshot = false;
    }

    /// Whether there is no room for two more snapshots of this size: the next one, and the one that closes a save.
    fn is_full(&self, snapshot_bytes: usize) -> bool {
        let CompressedBody { bytes, text_bytes, snapshots } = &self.body;
        let is_near_a_limit = bytes.len() > MAX_FILE_BYTES / 2
            || text_bytes + 2 * snapshot_bytes > MAX_TEXT_BYTES / 4 * 3
            || snapshots + 2 > MAX_SNAPSHOTS;
        *snapshots > 0 && is_near_a_limit
    }

    fn start_part(&mut self) {
        self.finished_parts.push(self.to_file());
        self.floor = None;
        self.body = CompressedBody::default();
        self.body.append(&self.daily_line(), 0);
    }

    /// Empty unless the run is a daily run.
    fn daily_line(&self) -> Vec<u8> {
        let mut line = Vec::new();
        if let Some(date) = &self.daily {
            RecordEntry::Daily(date.clone()).write_line(&mut line);
        }
        line
    }

    fn whole_body(&self) -> CompressedBody {
        let mut body = self.body.clone();
        body.append(&self.pending, self.has_pending_snapshot.into());
        body
    }

    /// The current part as a recording file.
    pub fn to_file(&self) -> Vec<u8> {
        format::encode(&self.whole_body(), &[])
    }

    /// The current part as a save that ends with `closing`, the entries from which the run is continued. Returns `None`
    /// if that would exceed a size limit.
    pub fn to_save(&self, closing: &[RecordEntry]) -> Option<Vec<u8>> {
        let mut closing_text = self.daily_line();
        for entry in closing {
            entry.write_line(&mut closing_text);
        }
        let body = self.whole_body();
        let file = format::encode(&body, &closing_text);
        let fits = file.len() <= MAX_FILE_BYTES && body.text_bytes + closing_text.len() <= MAX_TEXT_BYTES;
        fits.then_some(file)
    }
}
