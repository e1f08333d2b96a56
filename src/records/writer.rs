//! Runs file operations in the background and in order, so that no frame waits for compression or for the disk.
//!
//! Jobs wait in a queue, and whoever holds the lock on [`RunFiles`] runs them: usually a task on the [`IoTaskPool`],
//! but a caller that needs a result runs the remaining jobs itself. Such a caller therefore never waits for the pool to
//! have a free thread. Without the `window` feature the pool has no threads, and each job runs as it is submitted.

use std::collections::VecDeque;
use std::fs::File;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};

use bevy::tasks::{IoTaskPool, TaskPool};

use super::error::RecordsError;
use super::run_files::RunFiles;
use crate::storage::{self, WriteError};

type WriteJob = Box<dyn FnOnce(&mut RunFiles) -> Result<(), RecordsError> + Send>;

/// A handle to the queue of file operations. Clones share one queue.
#[derive(Clone, Default)]
pub(crate) struct SaveWriter(Arc<WriterState>);

#[derive(Default)]
struct WriterState {
    /// Locked for as long as jobs run. The locks on the other fields are held only briefly.
    files: Mutex<RunFiles>,
    queue: Mutex<VecDeque<WriteJob>>,
    errors: Mutex<Vec<RecordsError>>,
    notices: Mutex<Vec<String>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn spawn(work: impl FnOnce() + Send + Sync + 'static) {
    IoTaskPool::get_or_init(TaskPool::default).spawn(async move { work() }).detach();
}

impl SaveWriter {
    /// The writer keeps `folder_lock` open until it is dropped or [released](Self::release).
    pub(super) fn new(folder_lock: File) -> Self {
        Self(Arc::new(WriterState { files: Mutex::new(RunFiles::new(folder_lock)), ..Default::default() }))
    }

    /// Queues `job`. Its error is reported later, by [`flush`](Self::flush) or [`take_notices`](Self::take_notices).
    pub(super) fn submit(&self, job: impl FnOnce(&mut RunFiles) -> Result<(), RecordsError> + Send + 'static) {
        let mut queue = lock(&self.0.queue);
        // If the queue is not empty, the task that was spawned for its first job will run this one too.
        let needs_task = queue.is_empty();
        queue.push_back(Box::new(job));
        drop(queue);
        if needs_task {
            let writer = self.clone();
            spawn(move || drop(writer.finish_jobs()));
        }
    }

    pub(super) fn delete_file(&self, path: PathBuf) {
        self.submit(move |_| Ok(storage::remove(&path).map_err(WriteError::at(&path))?));
    }

    /// Runs every queued job, and returns the files as those jobs left them.
    pub(super) fn finish_jobs(&self) -> MutexGuard<'_, RunFiles> {
        let mut files = lock(&self.0.files);
        while let Some(job) = self.next_job() {
            // A panic in a detached task would go unnoticed, and would leave the later jobs in the queue.
            let result = panic::catch_unwind(AssertUnwindSafe(|| job(&mut files)));
            if let Err(error) = result.unwrap_or(Err(RecordsError::WriterPanicked)) {
                lock(&self.0.errors).push(error);
            }
            lock(&self.0.notices).append(&mut files.notices);
        }
        files
    }

    fn next_job(&self) -> Option<WriteJob> {
        lock(&self.0.queue).pop_front()
    }

    /// Finishes the queued jobs, and returns the errors that have not been reported yet.
    pub(super) fn flush(&self) -> Result<(), RecordsError> {
        drop(self.finish_jobs());
        let errors = std::mem::take(&mut *lock(&self.0.errors));
        if errors.is_empty() { Ok(()) } else { Err(RecordsError::Several(errors)) }
    }

    /// The errors and notices that have not been reported yet. Does not wait for queued jobs.
    pub(super) fn take_notices(&self) -> Vec<String> {
        let mut notices: Vec<_> = lock(&self.0.errors).drain(..).map(|error| error.to_string()).collect();
        notices.append(&mut lock(&self.0.notices));
        notices
    }

    /// Finishes the queued jobs and unlocks the data folder. The journal stays on disk, as it does after a crash.
    pub fn release(&self) {
        self.finish_jobs().release();
    }

    /// Saves the run from its recording alone. This is for exits during which the `World` cannot be reached.
    pub fn save_without_world(&self) -> Result<(), RecordsError> {
        // In an `atexit` handler this thread's thread-locals are already destroyed, and the simulation needs some.
        // So the jobs run on the pool, and this thread only waits.
        let (sender, receiver) = mpsc::channel();
        let writer = self.clone();
        spawn(move || {
            lock(&writer.0.queue).push_back(Box::new(RunFiles::save_from_recording));
            _ = sender.send(writer.flush());
        });
        receiver.recv().unwrap_or(Err(RecordsError::WriterPanicked))
    }
}
