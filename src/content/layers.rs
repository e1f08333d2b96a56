//! The folders that content is read from, from the bottom up.

use std::path::{Path, PathBuf};

use super::Sources;
use super::source::{FOLDERS, mods_in, path_within};

/// The mod that the editor saves into when no folder is named.
const OWN_MOD: &str = "my-mod";

#[derive(Clone, Debug, Default)]
pub(crate) struct Layers {
    /// Takes the place of the embedded content.
    pub base: Option<PathBuf>,
    /// Each folder in it is a mod. It need not exist.
    pub mods: Option<PathBuf>,
    pub folders: Vec<PathBuf>,
    /// A room that lies in no content folder.
    pub loose_room: Option<PathBuf>,
}

impl Layers {
    pub fn read(&self) -> Sources {
        let sources = match &self.base {
            // Its files are being edited as the user's own, and nothing lies beneath them.
            Some(base) if self.folders.contains(base) => Sources::empty().with_folder(base),
            Some(base) => Sources::based_on(base),
            None => Sources::built_in(),
        };
        let sources = self.mods.iter().fold(sources, |sources, mods| sources.with_mods(mods));
        let over = self.folders.iter().filter(|&folder| Some(folder) != self.base.as_ref());
        let sources = over.fold(sources, |sources, folder| sources.with_folder(folder));
        self.loose_room.iter().fold(sources, |sources, file| sources.with_file(loose_path(file), file))
    }

    /// Where new files go, and copies of the game's own.
    pub fn home(&self) -> Option<PathBuf> {
        self.folders.last().cloned().or_else(|| Some(self.mods.as_ref()?.join(OWN_MOD)))
    }

    /// Every file and folder under which a change could change what is read. They need not exist.
    pub fn places(&self) -> Vec<PathBuf> {
        let roots = self.base.iter().cloned().chain(self.own_roots());
        let content = roots.flat_map(|root| FOLDERS.map(|name| root.join(name)));
        content.chain(self.mods.clone()).chain(self.loose_room.clone()).collect()
    }

    /// Makes sure that the room in `file` is read, along with the mod that it is part of. Gives its path as content.
    pub fn include_room(&mut self, file: &Path) -> std::io::Result<String> {
        let file = file.canonicalize()?;
        let known = self.own_roots().filter_map(|root| root.canonicalize().ok());
        if let Some(root) = known.filter(|root| file.starts_with(root.join("rooms"))).last() {
            return Ok(path_within(&root, &file));
        }
        let Some(root) = file.ancestors().find(|folder| folder.ends_with("rooms")).and_then(Path::parent) else {
            return Ok(loose_path(self.loose_room.insert(file)));
        };
        let base = self.base.clone().filter(|base| base.canonicalize().is_ok_and(|base| base == root));
        self.folders.push(base.unwrap_or(root.into()));
        Ok(path_within(root, &file))
    }

    fn own_roots(&self) -> impl Iterator<Item = PathBuf> {
        self.mods.iter().flat_map(|mods| mods_in(mods)).chain(self.folders.iter().cloned())
    }
}

fn loose_path(file: &Path) -> String {
    format!("rooms/{}", file.file_name().unwrap_or_default().display())
}
