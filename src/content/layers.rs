//! The folders that content is read from. Each is a layer, and a definition in a higher layer replaces the one of the
//! same name in a lower layer.

use std::path::{Path, PathBuf};

use super::diagnostic::Diagnostic;
use super::mods::list::ModList;
use super::mods::names::{EDITOR_MOD, content_path};
use super::mods::scan::ModScan;
use super::mods::watch;
use super::source::Sources;
use super::source_file::is_same_file;

/// The content folders, from the lowest layer to the highest.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layers {
    /// A folder that replaces the embedded content.
    pub base: Option<PathBuf>,
    /// A folder in which each subfolder or zip is a mod. The folder need not exist.
    pub mods: Option<PathBuf>,
    /// The mods that are named with `--content`.
    pub folders: Vec<PathBuf>,
    /// A template file that is outside every content folder.
    pub loose_room: Option<PathBuf>,
    pub broken_mods: BrokenMods,
}

/// What a window does with an installed mod that has errors, and has never loaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum BrokenMods {
    #[default]
    LeaveOut,
    /// Only the files with errors are left out, so that the editor can show the rest.
    KeepGoodFiles,
}

impl Layers {
    /// Reads the text of every content file, without parsing it.
    pub fn read(&self) -> Sources {
        let mut sources = match &self.base {
            // If the base is also named with `--content`, the editor saves its files in place.
            Some(base) => Sources::from_base_folder(base, self.folders.iter().any(|folder| self.is_base(folder))),
            None => Sources::built_in(),
        };
        if let Some(mods) = &self.mods {
            let (_, list, notice) = ModList::open(mods);
            sources = sources.with_listed_mods(mods, &list);
            sources
                .skipped
                .extend(notice.map(|notice| Diagnostic::of_file(ModList::path(mods).display().to_string(), notice)));
        }
        for folder in self.folders.iter().filter(|folder| !self.is_base(folder)) {
            sources = sources.with_folder(folder);
        }
        if let Some(mods) = &self.mods {
            sources = sources.with_copies_on_top(&mods.join(EDITOR_MOD));
        }
        if let Some(file) = &self.loose_room {
            sources = sources.with_file(&loose_path(file), file);
        }
        sources
    }

    /// The folder where the editor saves new files, and copies of files that cannot be edited in place.
    pub fn save_folder(&self) -> Option<PathBuf> {
        let named = match self.folders.last() {
            Some(folder) if self.is_base(folder) => self.base.clone(),
            Some(folder) => writable_root(folder),
            None => None,
        };
        named.or_else(|| {
            let editor_mod = self.mods.as_ref()?.join(EDITOR_MOD);
            writable_root(&editor_mod).or(Some(editor_mod))
        })
    }

    /// The files and folders to watch for changes to the content. They need not exist.
    pub fn watched_paths(&self) -> Vec<PathBuf> {
        let content = self.base.iter().chain(&self.folders).flat_map(|folder| watch::watched_paths(folder));
        content
            .chain(self.mods.iter().flat_map(|mods| [mods.clone(), ModList::path(mods)]))
            .chain(self.loose_room.clone())
            .collect()
    }

    /// Makes sure that the template in `file` is read, along with the mod that it is part of. Returns its content path,
    /// such as `rooms/mine/well.ron`.
    pub fn include_room(&mut self, file: &Path) -> std::io::Result<String> {
        let file = file.canonicalize()?;
        if let Some(path) = self.content_path(&file) {
            return Ok(path);
        }
        let is_rooms = |folder: &&Path| folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case("rooms"));
        if let Some(root) = file.ancestors().find(is_rooms).and_then(Path::parent) {
            self.folders.push(root.into());
            if let Some(path) = self.content_path(&file) {
                return Ok(path);
            }
        }
        Ok(loose_path(self.loose_room.insert(file)))
    }

    /// The content path of the canonical `file`, if these layers read it as an editable file.
    fn content_path(&self, file: &Path) -> Option<String> {
        let is_file = |disk_path: &Path| disk_path.canonicalize().is_ok_and(|disk_path| disk_path == file);
        let mut files = self.read().files.into_iter();
        files
            .rfind(|other| other.is_editable() && other.disk_path.as_deref().is_some_and(is_file))
            .map(|other| other.path)
    }

    fn is_base(&self, folder: &Path) -> bool {
        self.base.as_deref().is_some_and(|base| is_same_file(base, folder))
    }
}

/// The folder at or under `folder` to which `rooms/` and `levels/` can be added without stopping any existing file from
/// loading. `None` for a zip.
fn writable_root(folder: &Path) -> Option<PathBuf> {
    if folder.is_file() {
        return None;
    }
    let scan = ModScan::of_mod(folder);
    if scan.mods.is_empty() { Some(folder.into()) } else { scan.last_root }
}

/// The content path for a template file that is outside every content folder.
fn loose_path(file: &Path) -> String {
    content_path(&format!("rooms/{}", file.file_name().unwrap_or_default().display()), "")
}
