//! A mod's `mod.ron`, and what else is known about a mod.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::content::diagnostic::Diagnostic;
use crate::content::read_context::{self, FileSpan};
use crate::content::source_file::SourceFile;

pub(crate) const MANIFEST_FILE: &str = "mod.ron";

/// Every field is optional.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Manifest {
    pub name: String,
    pub version: String,
    pub author: String,
    pub description: String,
    /// The mods without which this one is left out. It loads after them.
    pub needs: Vec<String>,
    /// The mods that this one loads after, if they are there.
    pub after: Vec<String>,
}

impl Manifest {
    pub(super) fn read(file: SourceFile) -> Result<Self, Vec<Diagnostic>> {
        let (manifest, log) = read_context::read(&Default::default(), &file.text, &FileSpan::whole(0, &file.text));
        let files = [file];
        manifest.ok_or_else(|| log.problems.iter().map(|problem| problem.diagnostic(&files)).collect())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ModInfo {
    /// The mod's folder or file. Inside a zip, this is the zip's path and then the path within.
    pub root: PathBuf,
    /// For a mod in the mods folder, its path there, by which the [`ModList`](super::ModList) knows it.
    pub key: Option<String>,
    pub manifest: Manifest,
    pub state: ModState,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum ModState {
    #[default]
    On,
    /// The player has switched it off.
    Off,
    /// It is left out because of these errors.
    Broken(Vec<Diagnostic>),
}

impl ModInfo {
    /// The name in the manifest, or else that of the folder or zip.
    pub fn name(&self) -> String {
        if self.manifest.name.trim().is_empty() { stem(&self.root) } else { self.manifest.name.trim().into() }
    }

    /// Whether `name` is this mod's name, or that of its folder or zip. Case does not matter.
    pub fn is_called(&self, name: &str) -> bool {
        [self.name(), stem(&self.root)].iter().any(|own| own.to_lowercase() == name.trim().to_lowercase())
    }

    pub fn is_on(&self) -> bool {
        self.state == ModState::On
    }

    /// Whether the manifest puts this mod after `other`.
    pub fn follows(&self, other: &Self) -> bool {
        self.root != other.root
            && self.manifest.needs.iter().chain(&self.manifest.after).any(|name| other.is_called(name))
    }

    /// An error for each mod that this one needs and that is not on among `all`.
    pub(super) fn missing_needs(&self, all: &[Self]) -> Vec<Diagnostic> {
        let missing = |name: &String| {
            let states = all.iter().filter(|other| other.is_called(name)).map(|other| &other.state);
            let why = match states.min_by_key(|state| **state != ModState::On) {
                Some(ModState::On) => return None,
                Some(ModState::Off) => "is switched off",
                Some(ModState::Broken(_)) => "has errors",
                None => "is not installed",
            };
            let file = self.root.join(MANIFEST_FILE).display().to_string();
            Some(Diagnostic::of_file(file, format!("this mod needs `{name}`, which {why}")))
        };
        self.manifest.needs.iter().filter_map(missing).collect()
    }
}

/// The index of the mod that holds the file which messages call `display_path`.
pub(crate) fn owner_of(mods: &[ModInfo], display_path: &str) -> Option<usize> {
    let holders = (0..mods.len()).filter(|&index| Path::new(display_path).starts_with(&mods[index].root));
    holders.max_by_key(|&index| mods[index].root.components().count())
}

pub(super) fn stem(root: &Path) -> String {
    let root = if root.file_name().is_some() { root.into() } else { root.canonicalize().unwrap_or_default() };
    let name = if root.is_file() || root.extension().is_some_and(|extension| extension == "zip") {
        root.file_stem()
    } else {
        root.file_name()
    };
    name.unwrap_or_default().to_string_lossy().into()
}
