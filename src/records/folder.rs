//! The paths of the save, the profile and the replays in the data folder, and the lock that lets only one process write
//! them.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::daily::Date;
use super::error::RecordsError;
use crate::storage::{self, WriteError};

#[derive(Clone)]
pub(super) struct DataFolder(PathBuf);

impl DataFolder {
    /// Locks the folder for this process. The lock lasts until the returned file is closed or the process ends.
    pub fn lock(data: &Path) -> Result<(Self, File), RecordsError> {
        let saves = data.join("save");
        let unwritable = |error| RecordsError::FolderUnwritable(WriteError::at(&saves)(error));
        fs::create_dir_all(&saves).map_err(unwritable)?;
        let lock = File::options().append(true).read(true).create(true).open(saves.join("lock")).map_err(unwritable)?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => RecordsError::FolderInUse(data.into()),
            TryLockError::Error(error) => unwritable(error),
        })?;
        storage::remove_temporary_files(&saves);
        storage::remove_temporary_files(&data.join("replays"));
        Ok((Self(data.into()), lock))
    }

    pub fn save(&self) -> PathBuf {
        self.0.join("save").join("run.replay")
    }

    /// An unused path for a backup of the save, made when some of its content is missing.
    pub fn new_save_backup(&self) -> PathBuf {
        first_unused_path(|number| self.0.join("save").join(format!("with-mods-{number}.replay")))
    }

    /// An unused path for an earlier part of a recording that has grown too long for one file.
    pub fn new_part(&self) -> PathBuf {
        first_unused_path(|number| self.replay(&format!("{}-part-{number}.replay", Date::today())))
    }

    /// The crash journal of the current run. If the journal exists at start-up, the game crashed.
    pub fn journal(&self) -> PathBuf {
        self.0.join("save").join("run.journal")
    }

    pub fn profile(&self) -> PathBuf {
        self.0.join("profile.ron")
    }

    /// The path of the recording called `name`. Any folders in `name` are dropped, since the profile may have been
    /// edited.
    pub fn replay(&self, name: &str) -> PathBuf {
        self.0.join("replays").join(Path::new(name).file_name().unwrap_or("unnamed".as_ref()))
    }
}

fn first_unused_path(path_for_number: impl Fn(u32) -> PathBuf) -> PathBuf {
    (1..).map(path_for_number).find(|path| !path.exists()).expect("some name is free")
}
