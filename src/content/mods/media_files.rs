//! Reads a mod's pictures and audio.

use std::path::Path;

use super::entry::DirEntry;
use super::names::{self, FileType, content_path};
use super::scan::ModScan;
use crate::content::Def;
use crate::content::defs::tables::FileLayout;
use crate::content::defs::{MusicDef, Sprite};
use crate::content::diagnostic::Diagnostic;
use crate::content::media::{self, AudioFile, MAX_MUSIC_SECS, MAX_SOUND_SECS, MediaError, PictureName};
use crate::content::source_file::{FileForm, SourceFile};

/// What a picture or audio file would define: whether it is audio, and the name. `None` for any other file.
pub(super) fn defined_name(file: &DirEntry) -> Option<(bool, &str)> {
    let (file_type, stem) = (file.file_type(), names::stem(&file.name));
    match file_type {
        _ if file.is_folder() => None,
        FileType::Svg => Some((false, stem)),
        _ if file_type.is_picture() => Some((false, PictureName::new(stem).sprite)),
        _ => file_type.is_audio().then_some((true, stem)),
    }
}

/// The content path that a mod should have the picture or audio `file` at, or what is wrong with the file. `None` for
/// any other type of file. Audio that is too long for a sound is music.
pub(crate) fn media_path(file: &Path) -> Option<Result<String, Diagnostic>> {
    let entry = DirEntry::on_disk(file);
    let (is_audio, _) = defined_name(&entry)?;
    let check = |folder: &str| {
        let path = format!("assets/{folder}/{}", entry.name);
        ModScan::of_file(&path, file).errors.pop().map_or(Ok(path), Err)
    };
    Some(if is_audio { check("sounds").or_else(|_| check("music")) } else { check("sprites") })
}

impl ModScan {
    /// Adds what the picture or audio `file` at the content path `path` defines to `files`, or records why not.
    pub(super) fn add_media(&mut self, file: &DirEntry, path: &str, is_misplaced: bool, files: &mut Vec<SourceFile>) {
        let file_type = file.file_type();
        let path = content_path(path, "");
        let drawing_path = format!("{}.svg", names::stem(&path));
        let Some((kind, Some(stem))) = FileLayout::of(if file_type.is_audio() { &path } else { &drawing_path }) else {
            return self.skip(file, file_type.advice());
        };
        let bytes = match file.bytes() {
            Ok(bytes) if bytes.len() <= file_type.max_size() => bytes,
            Ok(_) => return self.fail(file, format!("this file is over {} MB, the limit", file_type.max_size() >> 20)),
            Err(error) => return self.fail(file, format!("cannot read this file: {error}")),
        };
        let converted = match kind {
            Sprite::KIND => self.convert_picture(file, PictureName::new(stem), &bytes),
            _ => {
                let audio = AudioFile(bytes.into());
                let checked = audio.check(if kind == MusicDef::KIND { MAX_MUSIC_SECS } else { MAX_SOUND_SECS });
                checked.map(|()| vec![(path.clone(), FileForm::Audio(audio.0), String::new())])
            }
        };
        // A sound that the mod also writes in RON overrides the file, as it does a misplaced one.
        let is_misplaced = is_misplaced || file_type.is_audio();
        match converted {
            Ok(converted) => files.extend(
                (converted.into_iter())
                    .map(|(path, form, text)| SourceFile { form, ..file.to_source_file(path, text, is_misplaced) }),
            ),
            Err(error) => self.fail(file, error.to_string()),
        }
    }

    /// The content path, form and text of each file that a picture stands for.
    fn convert_picture(
        &mut self,
        file: &DirEntry,
        name: PictureName,
        bytes: &[u8],
    ) -> Result<Vec<(String, FileForm, String)>, MediaError> {
        let sprite_path = |suffix: &str| format!("assets/sprites/{}{suffix}.svg", name.sprite);
        if file.file_type() == FileType::Png {
            return Ok(vec![(sprite_path(""), FileForm::Picture, media::convert_png(name, bytes)?)]);
        }
        let sprite = media::convert_aseprite(name, bytes)?;
        let warnings = sprite.warnings.into_iter().map(|message| Diagnostic::of_file(file.display_path(), message));
        self.warnings.extend(warnings);
        let mut files = vec![(sprite_path(""), FileForm::Picture, sprite.frames[sprite.still].clone())];
        if sprite.frames.len() > 1 || sprite.rig.is_some() {
            let frames = (1..).zip(sprite.frames).map(|(number, text)| (sprite_path(&format!("/{number}")), text));
            let rig = sprite.rig.map(|text| (format!("assets/rigs/{}.aseprite.ron", name.sprite), text));
            files.extend(frames.chain(rig).map(|(path, text)| (path, FileForm::Animation, text)));
        }
        Ok(files)
    }
}
