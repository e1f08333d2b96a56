//! Work that is done on another thread, so that the window never waits for it.

use std::thread::{self, JoinHandle};

/// The result for the latest key that was asked for. Keys that come and go while the thread is busy are skipped.
pub(crate) struct Job<K, T> {
    done: Option<(K, T)>,
    running: Option<(K, JoinHandle<T>)>,
}

impl<K, T> Default for Job<K, T> {
    fn default() -> Self {
        Self { done: None, running: None }
    }
}

impl<K: PartialEq, T: Send + 'static> Job<K, T> {
    /// Takes in a finished result, and starts what `work` gives unless the result for `key` is there or the thread is
    /// busy.
    pub fn request<W: FnOnce() -> T + Send + 'static>(&mut self, key: K, work: impl FnOnce() -> W) {
        if let Some((key, thread)) = self.running.take_if(|(_, thread)| thread.is_finished()) {
            self.done = Some((key, thread.join().expect("the work does not panic")));
        }
        if self.running.is_none() && self.done.as_ref().is_none_or(|(done, _)| *done != key) {
            self.running = Some((key, thread::spawn(work())));
        }
    }

    /// The last result, which may be for an earlier key.
    pub fn latest(&self) -> Option<&T> {
        self.done.as_ref().map(|(_, result)| result)
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }
}
