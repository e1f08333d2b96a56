//! The host's mods, which a guest borrows for one game.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};

use super::disconnect::list_mods;
use crate::content::{Content, Sources, pack};
use crate::language::tr;
use crate::storage;

/// The limit on the zips of all mods together.
const MAX_OFFERED_BYTES: usize = 10_000_000;
const MAX_OFFERED_MODS: usize = 100;

/// What a guest is told before it accepts the mods.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModOffer {
    pub(super) names: Vec<String>,
    pub(super) bytes: usize,
}

impl std::fmt::Display for ModOffer {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&tr!("online-mods-offered", mods = list_mods(&self.names), kilobytes = self.bytes.div_ceil(1000)))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct ZippedMod {
    /// The name of its folder or zip, by which other mods may know it.
    pub name: String,
    pub base64: String,
}

/// The mods of `content`, in the order of loading. `None` if they cannot be read again, or are over a limit.
pub(super) fn zip_mods(content: &Content) -> Option<(ModOffer, Vec<ZippedMod>)> {
    let zips = pack::zip_loaded_mods(content).ok()?;
    let bytes = zips.iter().map(|(_, zip)| zip.len()).sum();
    (bytes <= MAX_OFFERED_BYTES && zips.len() <= MAX_OFFERED_MODS).then(|| {
        let mods = zips.into_iter().map(|(name, zip)| ZippedMod { name, base64: BASE64_STANDARD.encode(zip) });
        (ModOffer { names: content.mod_names(), bytes }, mods.collect())
    })
}

/// Loads `mods` over `base`, from a folder that is then deleted. `None` if any has an error.
pub(super) fn load(base: Sources, mods: &[ZippedMod]) -> Option<Content> {
    if mods.len() > MAX_OFFERED_MODS {
        return None;
    }
    let folder = tempfile::tempdir().ok()?;
    let add = |sources: Sources, (index, zipped): (usize, &ZippedMod)| {
        let zip = folder.path().join(index.to_string()).join(storage::safe_file_name(&zipped.name) + ".zip");
        storage::replace(&zip, &BASE64_STANDARD.decode(&zipped.base64).ok()?).ok()?;
        Some(sources.with_folder(&zip))
    };
    mods.iter().enumerate().try_fold(base, add)?.load().ok()
}
