//! Opens and writes saves and recordings, for the commands that use them.

use std::path::Path;

use super::{CliError, FolderOptions, print_to_stderr};
use crate::content::Content;
use crate::records::{ProfileStore, Recording, RunRecorder};
use crate::storage;

/// Opens the save and the profile in the data folder, and prints any notices about them.
pub(super) fn open_records(
    folders: &FolderOptions,
    content: &Content,
) -> Result<(RunRecorder, ProfileStore), CliError> {
    let (mut recorder, store) = RunRecorder::open(&folders.data().ok_or(CliError::NoDataFolder)?, content)?;
    print_notices(&mut recorder);
    if let Some(notice) = store.crash_notice() {
        print_to_stderr(notice);
    }
    if recorder.can_save() { Ok((recorder, store)) } else { Err(CliError::UnusableSave) }
}

pub(super) fn print_notices(recorder: &mut RunRecorder) {
    recorder.take_notices().into_iter().for_each(print_to_stderr);
}

pub(super) fn open_recording(file: &Path, content: &Content) -> Result<Recording, CliError> {
    Recording::open(file, content).map_err(|source| CliError::ReadRecording { path: file.into(), source })
}

/// Writes the recording to `file`. A recording that is too long for one file also gets numbered files beside `file`.
pub(super) fn write_recording(recorder: &RunRecorder, file: &Path) -> Result<(), CliError> {
    storage::replace(file, &recorder.recording_bytes()).map_err(CliError::writing(file))?;
    for (number, part) in (1..).zip(recorder.earlier_parts()) {
        let file = file.with_extension(format!("part-{number}.replay"));
        storage::replace(&file, &part).map_err(CliError::writing(&file))?;
        print_to_stderr(format!("The recording is too long for one file. Part {number} is {}.", file.display()));
    }
    Ok(())
}
