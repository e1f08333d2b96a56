//! `microrogue export`: copies built-in content files into a folder as the start of a mod, or writes rooms as Tiled maps.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::{CliError, FolderOptions};
use crate::content::defs::Template;
use crate::content::{Content, Def, FileLayout, Sources, did_you_mean};
use crate::import::{TILESET_IMAGE, map_of_room, tileset_image};
use crate::language;

#[derive(Args)]
#[command(after_help = "Nothing is overwritten: if any of the files is already there, none is written.\n\n\
    Example:\n  microrogue export my-mod levels/prison.ron\n  microrogue play --content my-mod")]
pub(super) struct ExportArgs {
    /// The folder to write into; it is made if need be
    dir: PathBuf,
    /// Only these files or folders, such as assets/mobs/prison.ron or rooms/prison [default: everything]
    #[arg(value_name = "FILE")]
    files: Vec<String>,
    /// What to write
    #[arg(long, value_enum, default_value = "ron")]
    format: ExportFormat,
}

#[derive(Clone, Copy, ValueEnum)]
enum ExportFormat {
    /// The built-in files as they are
    Ron,
    /// Rooms, those of mods included, as .tmx maps with their tileset
    Tiled,
    /// The messages that --language lacks, in English, to translate
    Ftl,
}

/// The bytes of each file to write.
type ExportedFiles = BTreeMap<PathBuf, Vec<u8>>;

impl ExportArgs {
    pub fn run(self, folders: &FolderOptions) -> Result<(), CliError> {
        let files = match self.format {
            ExportFormat::Ron => {
                let built_in = Sources::built_in().files.into_iter().map(|file| (file.path, file.text));
                // A copy of the game's messages would hide their later changes.
                let built_in = built_in.filter(|(path, _)| !self.files.is_empty() || !path.ends_with(".ftl"));
                let chosen = self.choose(built_in.collect())?.into_iter();
                chosen.map(|(path, text)| (self.dir.join(path), text.into())).collect()
            }
            ExportFormat::Ftl => {
                let code = language::REQUESTED.get().ok_or(CliError::Usage("--format ftl needs --language"))?;
                let path = self.dir.join(format!("assets/languages/{code}/untranslated.ftl"));
                let untranslated = folders.load()?.untranslated(code);
                if untranslated.is_empty() { ExportedFiles::new() } else { [(path, untranslated.into())].into() }
            }
            ExportFormat::Tiled => self.maps(&folders.load()?)?,
        };
        if let Some(existing) = files.keys().find(|path| path.symlink_metadata().is_ok()) {
            return Err(CliError::WouldOverwrite(existing.clone()));
        }
        for (path, bytes) in &files {
            let write = || {
                fs::create_dir_all(path.parent().unwrap_or(&self.dir))?;
                File::create_new(path)?.write_all(bytes)
            };
            write().map_err(CliError::writing(path))?;
        }
        Ok(writeln!(io::stdout(), "Files written to {}: {}", self.dir.display(), files.len())?)
    }

    /// Those of `all`, which are listed by content path, that the arguments select.
    fn choose<T>(&self, mut all: Vec<(String, T)>) -> Result<Vec<(String, T)>, CliError> {
        let requested: Vec<String> =
            self.files.iter().map(|name| name.replace('\\', "/").trim_start_matches("./").into()).collect();
        let selects = |name: &String, path: &String| Path::new(path).starts_with(name);
        if let Some(unknown) = requested.iter().find(|name| !all.iter().any(|(path, _)| selects(name, path))) {
            let hint = did_you_mean(unknown, all.iter().map(|(path, _)| path.as_str()));
            return Err(CliError::UnknownContentFile { name: unknown.clone(), hint });
        }
        all.retain(|(path, _)| requested.is_empty() || requested.iter().any(|name| selects(name, path)));
        Ok(all)
    }

    /// The chosen rooms, and the tileset's picture in each of their folders that lacks it.
    fn maps(&self, content: &Content) -> Result<ExportedFiles, CliError> {
        let rooms = content.def_names().filter(|def| def.kind == Template::KIND);
        let rooms = self.choose(rooms.map(|room| (FileLayout::of_kind(room.kind).path(&room.name), room)).collect())?;
        let image = tileset_image(content);
        let mut files = ExportedFiles::new();
        for (path, room) in rooms {
            let map = self.dir.join(path).with_extension("tmx");
            let image_file = map.with_file_name(TILESET_IMAGE);
            if !fs::read(&image_file).is_ok_and(|old| old == image) {
                files.insert(image_file, image.clone());
            }
            files.insert(map, map_of_room(content, &room).expect("a room that loads has tiles").into());
        }
        Ok(files)
    }
}
