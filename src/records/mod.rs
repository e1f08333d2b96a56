//! What is kept of runs: recordings, the save, and the profile.
//!
//! A [`recorder`] turns a run into entries, a [`tape`] packs those into a file, and [`playback`] plays them again. A
//! save is a recording that ends in a snapshot. The [`RunRecorder`] says when to store what, and its [`writer`] does that on
//! another thread.

pub(crate) mod daily;
mod folder;
mod format;
mod keeper;
pub(crate) mod playback;
pub(crate) mod profile;
mod recording;
mod run_files;
#[cfg(test)]
mod tests;
mod tick_recorder;
mod writer;

pub(crate) use keeper::{RunRecorder, Standing};
pub(crate) use recording::Recording;
#[cfg(any(feature = "window", test))]
pub(crate) use recording::TimelineMark;
