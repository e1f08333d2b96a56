//! Where runs are kept in the data folder, and the lock that lets one copy of the game write there.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::daily::Date;
use crate::storage;

#[derive(Clone)]
pub(super) struct DataFolder(PathBuf);

impl DataFolder {
    /// It is this copy's for as long as the file that comes with it is open, and so no longer than its process lives.
    pub fn claim(data: &Path) -> Result<(Self, File), String> {
        let (folder, saves) = (Self(data.into()), data.join("save"));
        let lock = fs::create_dir_all(&saves)
            .and_then(|()| File::options().append(true).read(true).create(true).open(saves.join("lock")));
        let lock = lock.map_err(TryLockError::Error).and_then(|lock| lock.try_lock().map(|()| lock));
        let lock = lock.map_err(|error| match error {
            TryLockError::WouldBlock => format!("another copy of the game is using {}", data.display()),
            TryLockError::Error(error) => format!("{} cannot be written: {error}", saves.display()),
        })?;
        [saves, data.join("replays")].iter().for_each(|folder| storage::remove_temporary_files(folder));
        Ok((folder, lock))
    }

    pub fn save(&self) -> PathBuf {
        self.0.join("save").join("run.replay")
    }

    /// A free name for a copy of the save as it was when some of its content went missing.
    pub fn save_copy(&self) -> PathBuf {
        free_name(|number| self.0.join("save").join(format!("with-mods-{number}.replay")))
    }

    /// A free name for an early part of a recording that has grown too long for one file.
    pub fn part(&self) -> PathBuf {
        free_name(|number| self.replay(&format!("{}-part-{number}.replay", Date::today())))
    }

    /// The entries of the run that is being played, as they come. One that is found has been left by a crash.
    pub fn journal(&self) -> PathBuf {
        self.0.join("save").join("run.journal")
    }

    pub fn profile(&self) -> PathBuf {
        self.0.join("profile.ron")
    }

    /// Whatever an edited profile calls it, it is in the folder of replays.
    pub fn replay(&self, name: &str) -> PathBuf {
        self.0.join("replays").join(Path::new(name).file_name().unwrap_or("unnamed".as_ref()))
    }
}

fn free_name(numbered: impl Fn(u32) -> PathBuf) -> PathBuf {
    (1..).map(numbered).find(|path| !path.exists()).expect("some name is free")
}
