//! Tells when anything has changed under some files and folders.

use std::collections::BTreeSet;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use notify_debouncer_full::notify::{self, RecommendedWatcher, RecursiveMode};
use notify_debouncer_full::{DebounceEventResult, DebouncedEvent, Debouncer, NoCache, new_debouncer_opt};

/// Editors save in several steps. What happens within this time counts as one change.
const SETTLE: Duration = Duration::from_millis(80);

pub(super) struct Watch {
    has_changed: Arc<AtomicBool>,
    _watcher: Debouncer<RecommendedWatcher, NoCache>,
}

impl Watch {
    /// It sees the first change. After that, folders may have come and gone, so it takes a new one to see the next.
    pub fn new(places: &[PathBuf]) -> notify::Result<Self> {
        let places: Vec<_> = places.iter().filter_map(|place| Place::find(place)).collect();
        // Where a place is itself a link, macOS reports what it leads to.
        let names = |place: &Place| place.path.canonicalize().into_iter().chain([place.path.clone()]);
        let (has_changed, paths): (Arc<AtomicBool>, Vec<_>) = (Arc::default(), places.iter().flat_map(names).collect());
        let flag = has_changed.clone();
        let is_near =
            move |changed: &PathBuf| paths.iter().any(|path| changed.starts_with(path) || path.starts_with(changed));
        let handler = move |events: DebounceEventResult| {
            // Reading a file is reported too, and each reload would set off the next.
            let matters = |event: &DebouncedEvent| {
                event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(&is_near)
            };
            flag.fetch_or(events.map_or(true, |events| events.iter().any(matters)), Ordering::Relaxed);
        };
        let mut watcher = new_debouncer_opt(SETTLE, None, handler, NoCache, notify::Config::default())?;
        // A place is seen to come or go from the folder above it.
        let above: BTreeSet<&PathBuf> = places.iter().map(|place| &place.above).collect();
        let within: BTreeSet<&PathBuf> = places.iter().map(|place| &place.path).filter(|path| path.is_dir()).collect();
        // No folder is watched twice: on Windows the earlier watch would never be stopped.
        let shallow = above.difference(&within).map(|&folder| (folder, RecursiveMode::NonRecursive));
        let deep = within.iter().map(|&folder| (folder, RecursiveMode::Recursive));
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

/// A place as changes are reported: with no links on the way to it.
struct Place {
    path: PathBuf,
    /// The nearest folder above it that exists.
    above: PathBuf,
}

impl Place {
    fn find(place: &Path) -> Option<Self> {
        let place = path::absolute(place).ok()?;
        let written = place.ancestors().skip(1).find(|folder| folder.is_dir())?;
        let above = written.canonicalize().ok()?;
        Some(Self { path: above.join(place.strip_prefix(written).ok()?), above })
    }
}
