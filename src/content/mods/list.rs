//! The player's choices about the installed mods: their order, and which are switched off.

use std::collections::BTreeSet;
use std::convert::Infallible;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::names::EDITOR_MOD;
use super::scan::ScannedMod;
use crate::content::mod_info::{ModInfo, ModState};
use crate::storage::{RecordFile, WriteError};

const VERSION: u32 = 1;

/// Mods are named by their paths in the mods folder.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ModList {
    /// The first loads first. Mods that are not listed come after those that are.
    pub order: Vec<String>,
    pub off: BTreeSet<String>,
}

impl ModList {
    /// The file of the list for the folder `mods`.
    pub(in crate::content) fn path(mods: &Path) -> PathBuf {
        mods.with_extension("ron")
    }

    /// The list, and a notice if its file cannot be used.
    pub(in crate::content) fn open(mods: &Path) -> (RecordFile, Self, Option<String>) {
        RecordFile::open(Some(Self::path(mods)), VERSION, |_, _| Ok::<_, Infallible>(()))
    }

    /// Changes the list of the folder `mods`.
    pub fn update(mods: &Path, change: impl FnOnce(&mut Self)) -> Result<(), WriteError> {
        let (file, mut list, _) = Self::open(mods);
        change(&mut list);
        file.write(&list)
    }

    /// Switches off and orders `mods`. Unless it is listed, the editor's mod comes last, so that edits take effect.
    pub(in crate::content) fn apply(&self, mods: &mut [ScannedMod]) {
        let key = |info: &ModInfo| info.key.clone().unwrap_or_default();
        for ScannedMod { info, .. } in mods.iter_mut().filter(|found| self.off.contains(&key(&found.info))) {
            info.state = ModState::Off;
        }
        mods.sort_by_cached_key(|found| {
            let key = key(&found.info);
            (self.order.iter().position(|listed| *listed == key).unwrap_or(usize::MAX), key == EDITOR_MOD)
        });
    }
}

/// Delays each mod until those that its manifest names have loaded. In a cycle, the first goes first.
pub(in crate::content) fn in_load_order(mut waiting: Vec<ScannedMod>) -> Vec<ScannedMod> {
    let mut ordered = Vec::new();
    while !waiting.is_empty() {
        let is_free = |found: &ScannedMod| waiting.iter().all(|other| !found.info.follows(&other.info));
        ordered.push(waiting.remove(waiting.iter().position(is_free).unwrap_or(0)));
    }
    ordered
}
