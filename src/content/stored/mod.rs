//! Writes, reads and hashes state that holds ids. Each id is stored as its definition's name, so the result does not
//! depend on which other definitions are loaded. The caller passes in the [`Names`](super::read_context::Names) to use.

mod hash;
mod read;
pub(crate) mod skip_missing;
mod skipped;
mod write;

pub(crate) use hash::StateHasher;
pub(crate) use read::{MAX_COUNT, ROOM_INDEX, Reader, read_index};
pub(crate) use skipped::SkippedEntry;
pub(super) use write::serialize_id;
pub(crate) use write::to_value;

/// An id is serialized as a variant with this name, which holds the id's kind and index.
const ID_VARIANT: &str = "$id";
