//! Detects changes under a set of files and folders.

use std::collections::BTreeSet;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use notify_debouncer_full::notify::{self, RecommendedWatcher, RecursiveMode};
use notify_debouncer_full::{DebounceEventResult, DebouncedEvent, Debouncer, NoCache, new_debouncer_opt};

use crate::language::tr;

/// Text editors save in several steps. Events within this time count as one change.
const DEBOUNCE_TIME: Duration = Duration::from_millis(80);

#[derive(Debug, thiserror::Error)]
#[error("{}", tr!("notice-not-watching", cause = _0))]
pub(super) struct WatchError(#[from] notify::Error);

pub(super) struct ChangeWatcher {
    has_changed: Arc<AtomicBool>,
    _watcher: Debouncer<RecommendedWatcher, NoCache>,
}

impl ChangeWatcher {
    /// Watches `roots` for one change. A change may create or remove folders, so create a new watcher to detect the
    /// next change.
    pub fn new(roots: &[PathBuf]) -> Result<Self, WatchError> {
        let roots: Vec<_> = roots.iter().filter_map(|root| WatchedPath::find(root)).collect();
        // If a root is a symbolic link, macOS reports the path of its target.
        let path_aliases = |root: &WatchedPath| root.path.canonicalize().into_iter().chain([root.path.clone()]);
        let paths: Vec<_> = roots.iter().flat_map(path_aliases).collect();
        let has_changed = Arc::<AtomicBool>::default();
        let changed_flag = has_changed.clone();
        let is_relevant =
            move |changed: &PathBuf| paths.iter().any(|path| changed.starts_with(path) || path.starts_with(changed));
        let handler = move |events: DebounceEventResult| {
            // Reads are reported too. Ignore them, or each reload would trigger another.
            let is_change = |event: &DebouncedEvent| {
                event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(&is_relevant)
            };
            changed_flag.fetch_or(events.map_or(true, |events| events.iter().any(is_change)), Ordering::Relaxed);
        };
        let mut watcher = new_debouncer_opt(DEBOUNCE_TIME, None, handler, NoCache, notify::Config::default())?;
        // The creation or removal of a root is reported by its parent folder.
        let parents: BTreeSet<&PathBuf> = roots.iter().map(|root| &root.parent).collect();
        let folders: BTreeSet<&PathBuf> = roots.iter().map(|root| &root.path).filter(|path| path.is_dir()).collect();
        // No folder is watched twice: on Windows the earlier watch would never be stopped.
        let shallow = parents.difference(&folders).map(|&folder| (folder, RecursiveMode::NonRecursive));
        let deep = folders.iter().map(|&folder| (folder, RecursiveMode::Recursive));
        for (folder, mode) in shallow.chain(deep) {
            match watcher.watch(folder, mode) {
                Err(_) if !folder.exists() => has_changed.store(true, Ordering::Relaxed),
                watched => watched?,
            }
        }
        Ok(Self { has_changed, _watcher: watcher })
    }

    pub fn has_changed(&self) -> bool {
        self.has_changed.load(Ordering::Relaxed)
    }
}

/// A watched file or folder, with the symbolic links in its parents resolved, as they are in change events.
struct WatchedPath {
    path: PathBuf,
    /// The nearest ancestor folder that exists.
    parent: PathBuf,
}

impl WatchedPath {
    fn find(root: &Path) -> Option<Self> {
        let root = path::absolute(root).ok()?;
        let existing_parent = root.ancestors().skip(1).find(|folder| folder.is_dir())?;
        let parent = existing_parent.canonicalize().ok()?;
        Some(Self { path: parent.join(root.strip_prefix(existing_parent).ok()?), parent })
    }
}
