//! What is kept of runs: recordings, the save, and the profile.
//!
//! A [`recorder`] turns a run into entries, a [`tape`] packs those into a file, and [`playback`] plays them again. A
//! save is a recording that ends in a snapshot. The [`RunRecorder`] says when to store what, and its [`writer`] does that on
//! another thread.

pub(crate) mod daily;
mod desk;
mod folder;
mod keeper;
pub(crate) mod playback;
pub(crate) mod profile;
mod recorder;
mod recording;
mod tape;
#[cfg(test)]
mod tests;
mod writer;

pub(crate) use keeper::{RunRecorder, Standing};
#[cfg(any(feature = "window", test))]
pub(crate) use recording::Mark;
pub(crate) use recording::Recording;
