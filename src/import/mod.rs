//! Turns the maps of Tiled and LDtk into rooms, and rooms into Tiled maps.
//!
//! Each reader gives a [`ForeignMap`](map::ForeignMap), in which everything has names. `mapping` says what the names
//! mean, and `room` writes the RON.

mod ldtk;
mod map;
mod mapping;
mod room;
#[cfg(test)]
mod tests;
mod tiled;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

pub(crate) use mapping::Mapping;
pub(crate) use tiled::export::{TILESET_IMAGE, map_of_room, tileset_image};

use crate::content::syntax::to_ron;
use crate::content::{Content, media_path};
use crate::storage;
use map::MapError;

/// A failure that concerns a whole file.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", file.display())]
pub(crate) struct ImportError {
    file: PathBuf,
    cause: MapError,
}

/// The files that another program's file becomes.
#[derive(Default)]
pub(crate) struct Imported {
    /// The content path and the bytes of each.
    pub files: Vec<(String, Vec<u8>)>,
    /// Why each of the other rooms cannot be imported.
    pub errors: Vec<String>,
    /// What was left out on purpose.
    pub notes: Vec<String>,
    /// Each name that means nothing, and how often and where it is first used.
    pub unmapped: BTreeMap<String, (usize, String)>,
}

/// Reads a map of Tiled or LDtk, a picture or an audio file. Nothing is written.
pub(crate) fn read(file: &Path, content: &Content, mapping: &Mapping) -> Result<Imported, ImportError> {
    let failed = |cause| ImportError { file: file.into(), cause };
    let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let maps = match (&*extension, media_path(file)) {
        (_, Some(path)) => {
            let path = path.map_err(|error| failed(MapError::Invalid(error.message)))?;
            let bytes = fs::read(file).map_err(|error| failed(error.into()))?;
            return Ok(Imported { files: vec![(path, bytes)], ..Imported::default() });
        }
        ("tmx" | "tmj" | "json" | "xml", _) => vec![tiled::read(file).map_err(failed)?],
        ("ldtk", _) => ldtk::read(file).map_err(failed)?,
        _ => return Err(failed(MapError::UnknownFormat)),
    };
    let mut imported = Imported::default();
    for map in &maps {
        let place = if extension == "ldtk" {
            format!("{}, level `{}`", file.display(), map.name)
        } else {
            file.display().to_string()
        };
        imported.notes.extend(map.notes.iter().map(|note| format!("{place}: {note}")));
        match room::convert(map, content, mapping, &mut imported.unmapped) {
            Ok(text) => imported.files.push((room::path_of(map), text.into())),
            Err(errors) => imported.errors.extend(errors.into_iter().map(|error| format!("{place}: {error}"))),
        }
    }
    Ok(imported)
}

impl Imported {
    /// Writes the files into the mod at `folder`, and returns those that it wrote. One that exists becomes an error.
    pub fn write(&mut self, folder: &Path) -> Vec<PathBuf> {
        let mut written = Vec::new();
        for (path, bytes) in &self.files {
            let file = path.split('/').fold(folder.to_owned(), |file, part| file.join(part));
            match storage::create(&file, bytes) {
                Ok(()) => written.push(file),
                Err(error) => self.errors.push(format!("cannot write {}: {error}", file.display())),
            }
        }
        written
    }

    /// A mapping file that names everything unmapped, for the user to fill in.
    pub fn mapping_to_fill(&self) -> String {
        let line = |(name, (count, place)): (&String, &(usize, String))| {
            format!("    {}: \"ignore\", // {count} in all, {}\n", to_ron(name), place.replace(char::is_control, " "))
        };
        format!("{{\n{}}}", self.unmapped.iter().map(line).collect::<String>())
    }
}
