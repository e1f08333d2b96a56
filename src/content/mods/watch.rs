//! Lists the paths to watch for changes to a mod.

use std::path::{Path, PathBuf};

use super::entry::DirEntry;
use super::names;
use crate::content::mod_info::MANIFEST_FILE;
use crate::content::source_file::ROOT_FOLDERS;

/// The files and folders to watch for changes to the mod at `path`. They need not exist.
pub(in crate::content) fn watched_paths(path: &Path) -> Vec<PathBuf> {
    let children = DirEntry::on_disk(path).children().unwrap_or_default();
    if !children.iter().any(DirEntry::is_root_folder) {
        return vec![path.into()];
    }
    // The rest of the folder may be huge, such as a checkout's build folder, so only the content is watched.
    let mut watched_paths: Vec<_> = ROOT_FOLDERS
        .into_iter()
        .chain(names::asset_folders())
        .chain([MANIFEST_FILE])
        .map(|name| path.join(name))
        .collect();
    let is_content =
        |child: &DirEntry| child.is_root_folder() || child.is_asset_folder() || child.file_type().is_content();
    watched_paths.extend(children.into_iter().filter(is_content).map(|child| child.path));
    watched_paths.sort();
    watched_paths.dedup();
    watched_paths
}
