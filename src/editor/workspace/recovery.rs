//! Writes unsaved work to a journal file, from which the next editor recovers it after a crash.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Drafts, Workspace};
use crate::storage;

const VERSION: u32 = 1;
/// The most editors that can be open on one data folder.
const MAX_EDITORS: usize = 32;

#[derive(Serialize, Deserialize)]
struct JournalFile {
    version: u32,
    drafts: Drafts,
}

pub(in crate::editor) struct RecoveryJournal {
    file: PathBuf,
    /// A lock that shows other editors that this journal is in use. The system releases it however the process ends.
    _lock: File,
    /// The unsaved files as they were at the last write.
    written_drafts: Drafts,
}

impl RecoveryJournal {
    /// Takes over an unlocked journal in `folder` and loads its drafts into `workspace`, or else starts a new journal.
    /// A journal that cannot be parsed is left untouched.
    pub fn open(folder: &Path, workspace: &mut Workspace) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let mut files: Vec<_> = (1..=MAX_EDITORS).map(|slot| folder.join(format!("unsaved-{slot}.ron"))).collect();
        files.sort_by_key(|file| !file.exists());
        for file in files {
            let lock = File::options().create(true).append(true).read(true).open(file.with_extension("lock"))?;
            match lock.try_lock() {
                Err(TryLockError::WouldBlock) => continue,
                locked => locked?,
            }
            let written_drafts = match storage::read(&file)?.map(|text| ron::from_str(&text)) {
                None => Drafts::new(),
                Some(Ok(JournalFile { version: VERSION, drafts })) => drafts,
                Some(_) => continue,
            };
            workspace.drafts.clone_from(&written_drafts);
            return Ok(Self { file, _lock: lock, written_drafts });
        }
        Err(io::Error::other(format!("{MAX_EDITORS} editors are open already")))
    }

    /// Writes the drafts if they have changed. After a failure, it retries only when they change again.
    pub fn write(&mut self, workspace: &Workspace) -> io::Result<()> {
        if self.written_drafts == workspace.drafts {
            return Ok(());
        }
        self.written_drafts.clone_from(&workspace.drafts);
        if workspace.drafts.is_empty() {
            return self.discard();
        }
        let record = JournalFile { version: VERSION, drafts: workspace.drafts.clone() };
        let style = ron::ser::PrettyConfig::new().new_line("\n");
        storage::write(&self.file, &ron::ser::to_string_pretty(&record, style).map_err(io::Error::other)?)
    }

    pub fn discard(&self) -> io::Result<()> {
        storage::remove(&self.file)
    }
}
