//! What is stored about runs: recordings, the save and the profile.
//!
//! - The [`Session`] says what kind of run is on screen, and so what is stored about it.
//! - The [`RunRecorder`] plays each tick, records it as [entries](entry), and decides when to save.
//! - The [`ProfileStore`] holds the profile (the player's totals, past runs and unlocks) and the recordings of those
//!   past runs.
//! - Both queue their file operations on a [`writer`], which runs them in the background.
//! - A [`Recording`] is a whole file, read for [`playback`]. A [`SavedRun`](saved_run::SavedRun) is just the end of
//!   one, read to continue the run.

mod buffer;
pub(crate) mod daily;
mod entry;
mod error;
pub(crate) mod feats;
mod folder;
mod format;
mod journal;
mod lines;
pub(crate) mod playback;
pub(crate) mod profile;
mod profile_store;
mod recording;
mod run_details;
mod run_files;
mod run_recorder;
pub(crate) mod run_summary;
mod save_slot;
mod saved_run;
mod session;
mod snapshot;
#[cfg(test)]
mod tests;
mod tick_recorder;
mod writer;

#[cfg(any(feature = "window", test))]
pub(crate) use entry::TimelineMark;
pub(crate) use error::RecordsError;
pub(crate) use profile_store::ProfileStore;
pub(crate) use recording::Recording;
pub(crate) use run_recorder::RunRecorder;
#[cfg(feature = "online")]
pub(crate) use saved_run::SavedRun;
#[cfg(feature = "window")]
pub(crate) use session::IntentSource;
pub(crate) use session::Session;
