//! Finds mods and their files, however they were packed or unpacked, and warns about anything that is not loaded.

mod archive;
mod entry;
mod files;
mod loose;
pub(super) mod names;
pub(super) mod scan;
mod search;
pub(super) mod watch;
