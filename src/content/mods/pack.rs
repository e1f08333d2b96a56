//! Packs a mod into one zip, and installs such a zip.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;

use super::entry::DirEntry;
use super::list::ModList;
use super::names::{self, FileType};
use super::scan::ModScan;
use crate::content::defs::tables::Content;
use crate::content::diagnostic::Diagnostics;
use crate::content::layers::Layers;
use crate::content::mod_info::{ModInfo, ModState};
use crate::storage::{self, WriteError};

/// The largest README, licence or preview that is packed, in bytes.
const MAX_EXTRA_SIZE: u64 = 4 << 20;

#[derive(Debug, thiserror::Error)]
pub(crate) enum PackError {
    #[error("{} is not the folder of one mod, with assets/, rooms/ or levels/ and content in them", .0.display())]
    NotAMod(PathBuf),
    #[error("{} is not a zip, so it is not a mod to install", .0.display())]
    NotAZip(PathBuf),
    #[error("there is no data folder to keep mods in")]
    NoModsFolder,
    #[error("the name of the file to write must end in .zip")]
    WrongExtension,
    #[error("{}: {reason}", path.display())]
    Refused { path: PathBuf, reason: String },
    #[error(transparent)]
    Content(#[from] Diagnostics),
    #[error("cannot read {}: {source}", path.display())]
    Read { path: PathBuf, source: io::Error },
    #[error(transparent)]
    Write(#[from] WriteError),
}

/// The content as a player would have it with the mod in `folder`, those that it needs, and no other of `layers`.
pub(crate) fn load_alone(layers: &Layers, folder: &Path) -> Result<Content, PackError> {
    let mut sources = layers.read();
    let added = sources.mods.len();
    sources = sources.with_folder(folder);
    if !folder.is_dir()
        || sources.mods.len() != added + 1
        || sources.files.last().is_none_or(|file| file.mod_index != Some(added))
    {
        Diagnostics::check(sources.unreadable)?;
        return Err(PackError::NotAMod(folder.into()));
    }
    let kept = with_needed_mods(&sources.mods, added, folder);
    (0..added).filter(|other| !kept.contains(other)).for_each(|other| sources.leave_out(other, ModState::Off));
    sources.skipped.retain(|warning| Path::new(&warning.file).starts_with(folder));
    sources.skipped.sort();
    sources.skipped.dedup();
    Ok(sources.load()?)
}

/// The index `added`, of the mod in `folder`, and those of the earlier `mods` that it needs, directly or not.
fn with_needed_mods(mods: &[ModInfo], added: usize, folder: &Path) -> Vec<usize> {
    let same_folder = |root: &Path| root.canonicalize().ok() == folder.canonicalize().ok();
    let mut kept = vec![added];
    let mut next = 0;
    while let Some(&index) = kept.get(next) {
        let is_needed = |other: &usize| {
            let other = &mods[*other];
            !same_folder(&other.root) && mods[index].manifest.needs.iter().any(|name| other.is_called(name))
        };
        kept.extend((0..added).filter(is_needed).filter(|other| !kept.contains(other)).collect::<Vec<_>>());
        next += 1;
    }
    kept
}

/// Writes the files of the mod in `folder` to the zip `out`, with its manifest, README, licence and preview. Returns
/// how many there are. The same files always give the same bytes.
pub(crate) fn write_zip(folder: &Path, out: &Path) -> Result<usize, PackError> {
    if FileType::of(&out.file_name().unwrap_or_default().to_string_lossy()) != FileType::Zip {
        return Err(PackError::WrongExtension);
    }
    let (bytes, files) = zip_folder(folder, out)?;
    storage::replace(out, &bytes).map_err(WriteError::at(out))?;
    Ok(files)
}

/// The name and the bytes of a zip for each mod that `content` was loaded with. Mods from one zip stay in it together.
#[cfg(feature = "online")]
pub(crate) fn zip_loaded_mods(content: &Content) -> Result<Vec<(String, Vec<u8>)>, PackError> {
    let is_zip = |path: &&Path| path.is_file() && DirEntry::on_disk(path).file_type() == FileType::Zip;
    let roots = content.mods().iter().filter(|info| info.is_on()).map(|info| &info.root);
    let mut paths: Vec<&Path> = roots.map(|root| root.ancestors().find(is_zip).unwrap_or(root)).collect();
    paths.dedup();
    let zip = |path: &Path| {
        if is_zip(&path) {
            fs::read(path).map_err(|source| PackError::Read { path: path.into(), source })
        } else {
            zip_folder(path, path).map(|(bytes, _)| bytes)
        }
    };
    paths.into_iter().map(|path| Ok((crate::content::mod_info::stem(path), zip(path)?))).collect()
}

/// The zip of the mod in `folder`, and the number of its files. Errors call the zip `out`.
fn zip_folder(folder: &Path, out: &Path) -> Result<(Vec<u8>, usize), PackError> {
    let [found] = <[_; 1]>::try_from(ModScan::of_mod(folder).mods).map_err(|_| PackError::NotAMod(folder.into()))?;
    let root = &found.info.root;
    let is_extra = |file: &DirEntry| {
        let is_small = file.path.symlink_metadata().is_ok_and(|data| data.is_file() && data.len() <= MAX_EXTRA_SIZE);
        is_small && (names::describes_mod(&file.name) || names::is_manifest(&file.name))
    };
    let extras =
        DirEntry::on_disk(root).children().unwrap_or_default().into_iter().filter(is_extra).map(|file| file.path);
    let paths: BTreeSet<PathBuf> = found.files.into_iter().filter_map(|file| file.disk_path).chain(extras).collect();

    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for path in &paths {
        let bytes = fs::read(path).map_err(|source| PackError::Read { path: path.clone(), source })?;
        let inner = path.strip_prefix(root).ok().filter(|inner| *inner != Path::new(""));
        let parts: Vec<_> = inner
            .or(path.file_name().map(Path::new))
            .into_iter()
            .flatten()
            .map(|part| part.to_string_lossy())
            .collect();
        let added = zip.start_file(parts.join("/"), SimpleFileOptions::DEFAULT).map_err(io::Error::from);
        added.and_then(|()| zip.write_all(&bytes)).map_err(WriteError::at(out))?;
    }
    let bytes = zip.finish().map_err(io::Error::from).map_err(WriteError::at(out))?.into_inner();
    super::archive::unpack(&DirEntry::on_disk(out), bytes.clone()).map_err(|reason| PackError::Refused {
        path: out.into(),
        reason: format!("the game would refuse it, as {reason}"),
    })?;
    Ok((bytes, paths.len()))
}

/// Copies the mod `zip` into the folder `mods`, and returns its name. No file is overwritten: an installed mod of the
/// same name is only switched off.
pub(crate) fn install(zip: &Path, mods: &Path) -> Result<String, PackError> {
    let entry = DirEntry::on_disk(zip);
    if entry.is_folder() || entry.file_type() != FileType::Zip {
        return Err(PackError::NotAZip(zip.into()));
    }
    let scan = ModScan::of_mod(zip);
    let Some(new) = scan.mods.iter().find(|found| !found.files.is_empty()).map(|found| &found.info) else {
        let reason = scan.errors.iter().chain(&scan.warnings).next().map_or("it holds no content", |why| &why.message);
        return Err(PackError::Refused { path: zip.into(), reason: reason.into() });
    };
    let bytes = fs::read(zip).map_err(|source| PackError::Read { path: zip.into(), source })?;
    let stem = names::stem(&entry.name).trim_start_matches('.');
    let mut file_names =
        (1..).map(|number| if number == 1 { format!("{stem}.zip") } else { format!("{stem}-{number}.zip") });
    let is_free = |name: &String| fs::read(mods.join(name)).map_or(!mods.join(name).exists(), |other| other == bytes);
    let file_name = file_names.find(is_free).expect("some name is free");
    let installed = ModScan::of_mods(mods).mods;
    let copy = mods.join(&file_name);
    storage::replace(&copy, &bytes).map_err(WriteError::at(&copy))?;
    ModList::update(mods, |list| {
        for info in installed.iter().map(|found| &found.info) {
            let key = info.key.clone().unwrap_or_default();
            if info.root.starts_with(&copy) {
                list.off.remove(&key);
            } else if info.name() == new.name() && !info.root.is_dir() {
                list.off.insert(key);
            }
        }
    })?;
    Ok(new.name())
}
