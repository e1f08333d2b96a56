//! Writes, reads and hashes state that holds ids. Each id goes by the name of its definition, so none of the three
//! depends on what else the content has. The [`Names`](super::scope::Names) to use are always passed in.

mod hash;
mod read;
pub(crate) mod skip_missing;
mod write;

pub(crate) use hash::StateHasher;
pub(crate) use read::{MAX_COUNT, ROOM_INDEX, Reader, read_index};
pub(super) use write::serialize_id;
pub(crate) use write::to_value;

/// The name of the variant as which an id is serialized, around its kind and its index.
const ID_VARIANT: &str = "$id";
