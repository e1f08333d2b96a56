//! Work that runs on the [`AsyncComputeTaskPool`], so that no frame waits for it.

use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task, TaskPoolBuilder, available_parallelism};

/// A job can occupy its thread for many seconds, as verifying a replay does. Bevy's default of one thread on a small
/// machine would then hold up music, live reload and shader compilation.
const MIN_THREADS: usize = 4;

/// The pool that jobs run on. Call this before Bevy's `TaskPoolPlugin` is added, or that plugin decides its size.
pub(crate) fn task_pool() -> &'static AsyncComputeTaskPool {
    AsyncComputeTaskPool::get_or_init(|| {
        let threads = MIN_THREADS.max(available_parallelism() / 4);
        TaskPoolBuilder::new().num_threads(threads).thread_name("Async Compute Task Pool".into()).build()
    })
}

/// Computes a result in the background for the latest key that was requested, where a key identifies the input. A key
/// that is requested only while an earlier one is being computed is skipped.
pub(crate) struct Job<K, T> {
    /// The last result, with its key.
    done: Option<(K, T)>,
    running: Option<(K, Task<T>)>,
}

impl<K, T> Default for Job<K, T> {
    fn default() -> Self {
        Self { done: None, running: None }
    }
}

impl<K: PartialEq, T: Send + 'static> Job<K, T> {
    /// Collects a finished result. Then, if the job is idle and has no result for `key`, starts the closure that
    /// `make_work` returns. Call this on each frame.
    pub fn request<W: FnOnce() -> T + Send + 'static>(&mut self, key: K, make_work: impl FnOnce() -> W) {
        if let Some((running_key, mut task)) = self.running.take() {
            match check_ready(&mut task) {
                Some(result) => self.done = Some((running_key, result)),
                None => self.running = Some((running_key, task)),
            }
        }
        if self.running.is_none() && self.done.as_ref().is_none_or(|(done_key, _)| *done_key != key) {
            let work = make_work();
            self.running = Some((key, task_pool().spawn(async move { work() })));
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
