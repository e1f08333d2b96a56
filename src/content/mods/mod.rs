//! Finds mods and their files, however they were packed or unpacked, and warns about anything that is not loaded.

mod archive;
mod entry;
mod files;
pub(super) mod list;
mod loose;
pub(super) mod media_files;
pub(super) mod names;
pub(crate) mod pack;
pub(super) mod scan;
mod search;
pub(super) mod watch;
