//! Keeps the unsaved work in a file, from which the next editor takes it up after a crash.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Drafts, Workspace};
use crate::storage;

const VERSION: u32 = 1;
/// So many editors can be open on one data folder.
const SLOTS: usize = 32;

#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    drafts: Drafts,
}

pub(in crate::editor) struct Journal {
    file: PathBuf,
    /// Tells other editors that this one is alive. The system lets go of it however the process ends.
    _lock: File,
    written: Drafts,
}

impl Journal {
    /// Takes over a journal in `folder` whose editor has gone and puts its work into `work`, or else starts a new one.
    /// One that cannot be read is left as it is.
    pub fn open(folder: &Path, work: &mut Workspace) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let mut files: Vec<_> = (1..=SLOTS).map(|slot| folder.join(format!("unsaved-{slot}.ron"))).collect();
        files.sort_by_key(|file| !file.exists());
        for file in files {
            let lock = File::options().create(true).append(true).read(true).open(file.with_extension("lock"))?;
            match lock.try_lock() {
                Err(TryLockError::WouldBlock) => continue,
                locked => locked?,
            }
            let written = match storage::read(&file)?.map(|text| ron::from_str(&text)) {
                None => Drafts::new(),
                Some(Ok(Record { version: VERSION, drafts })) => drafts,
                Some(_) => continue,
            };
            work.drafts.clone_from(&written);
            return Ok(Self { file, _lock: lock, written });
        }
        Err(io::Error::other(format!("{SLOTS} editors are open already")))
    }

    /// After a failure it tries again only once the work has changed.
    pub fn keep(&mut self, work: &Workspace) -> io::Result<()> {
        if self.written == work.drafts {
            return Ok(());
        }
        self.written.clone_from(&work.drafts);
        if work.drafts.is_empty() {
            return self.discard();
        }
        let record = Record { version: VERSION, drafts: work.drafts.clone() };
        let style = ron::ser::PrettyConfig::new().new_line("\n");
        storage::write(&self.file, &ron::ser::to_string_pretty(&record, style).map_err(io::Error::other)?)
    }

    pub fn discard(&self) -> io::Result<()> {
        if self.file.exists() { fs::remove_file(&self.file) } else { Ok(()) }
    }
}
