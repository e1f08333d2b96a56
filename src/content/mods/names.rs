//! Classifies, normalizes and sorts the names of files and folders.

use std::cmp::Ordering;

use crate::content::defs::tables::{FileLayout, KIND_LAYOUTS};
use crate::content::media::MAX_AUDIO_SIZE;
use crate::content::mod_info::MANIFEST_FILE;
use crate::content::source_file::{MAX_FILE_SIZE, ROOT_FOLDERS};
use crate::content::text::{self, nfc};

/// The mod that the editor saves into when no folder is named.
pub(in crate::content) const EDITOR_MOD: &str = "my-mod";
/// Name prefixes of a mod's documentation files.
const DOCUMENT_PREFIXES: [&str; 9] =
    ["readme", "read me", "license", "licence", "copying", "changelog", "credits", "authors", "notice"];
/// Name prefixes of a mod's preview images.
const PREVIEW_PREFIXES: [&str; 7] = ["preview", "icon", "logo", "cover", "thumbnail", "banner", "screenshot"];

/// Where two files of a mod would define the same sprite or sound, the earlier type is loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum FileType {
    Ron,
    Svg,
    Fluent,
    Zip,
    OtherArchive,
    Aseprite,
    Png,
    OtherPicture,
    Ogg,
    Wav,
    OtherAudio,
    /// A map of Tiled or LDtk.
    Map,
    /// Probably meant as content, in a format that is not read.
    WrongFormat,
    Document,
    Other,
}

impl FileType {
    pub fn of(name: &str) -> Self {
        let name = without_txt(name).to_lowercase();
        match name.rsplit_once('.').map_or("", |(_, extension)| extension) {
            "ron" => Self::Ron,
            "svg" => Self::Svg,
            "ftl" => Self::Fluent,
            "zip" => Self::Zip,
            "rar" | "7z" | "tar" | "gz" | "tgz" | "bz2" | "xz" | "zst" => Self::OtherArchive,
            "aseprite" | "ase" => Self::Aseprite,
            "png" => Self::Png,
            "jpg" | "jpeg" | "gif" | "webp" | "bmp" => Self::OtherPicture,
            "ogg" => Self::Ogg,
            "wav" => Self::Wav,
            "mp3" | "flac" | "mid" | "opus" => Self::OtherAudio,
            "tmx" | "tmj" | "ldtk" => Self::Map,
            _ if DOCUMENT_PREFIXES.iter().any(|start| name.starts_with(start)) => Self::Document,
            "json" | "yaml" | "rtf" | "doc" | "docx" | "odt" | "svgz" | "txt" | "lnk" => Self::WrongFormat,
            _ if name.contains(".ron.") || name.contains(".svg.") => Self::WrongFormat,
            _ => Self::Other,
        }
    }

    pub fn is_content(self) -> bool {
        matches!(self, Self::Ron | Self::Svg | Self::Fluent)
    }

    pub fn is_picture(self) -> bool {
        matches!(self, Self::Aseprite | Self::Png)
    }

    pub fn is_audio(self) -> bool {
        matches!(self, Self::Ogg | Self::Wav)
    }

    pub fn is_media(self) -> bool {
        self.is_picture() || self.is_audio()
    }

    /// The largest file of this type that is read, in bytes.
    pub fn max_size(self) -> usize {
        if self.is_audio() { MAX_AUDIO_SIZE } else { MAX_FILE_SIZE }
    }

    pub fn is_archive(self) -> bool {
        matches!(self, Self::Zip | Self::OtherArchive)
    }

    /// The advice to give about a file of this type that is not loaded.
    pub fn advice(self) -> &'static str {
        match self {
            Self::Ron => "it is outside the mod's assets/, rooms/ and levels/; move it into the folder for its kind",
            Self::Svg | Self::Aseprite | Self::Png => "a sprite belongs under assets/sprites/ of a mod; move it there",
            Self::Fluent => {
                "messages belong under assets/languages/ of a mod, as in assets/languages/es/; move it there"
            }
            Self::Zip => "a zip inside a mod or another zip is not opened; move it into mods/, or unpack it",
            Self::OtherArchive => "only .zip archives are read; unpack this one, or pack it again as a .zip",
            Self::OtherPicture => "a sprite is an SVG, PNG or Aseprite file; save it as one of those",
            Self::Ogg | Self::Wav => "audio belongs under assets/sounds/ or assets/music/ of a mod; move it there",
            Self::OtherAudio => "audio must be Ogg Vorbis or WAV; save it as one of those",
            Self::Map => "a map is not content; turn it into rooms with `microrogue import`, and move it away",
            Self::WrongFormat | Self::Document | Self::Other => {
                "this kind of file is not content; save a definition as plain text with the extension .ron, or move it away"
            }
        }
    }
}

/// Whether a file is one that is expected beside a mod's folders, such as a README or a preview, and so needs no
/// warning.
pub(super) fn is_accompanying_file(name: &str) -> bool {
    match FileType::of(name) {
        FileType::Aseprite | FileType::Png | FileType::OtherPicture | FileType::Map => true,
        FileType::Document | FileType::Other => true,
        FileType::Svg => is_named_like_preview(name),
        _ => false,
    }
}

/// Whether a file is a mod's README, licence or preview, or the like.
pub(super) fn describes_mod(name: &str) -> bool {
    let is_picture = matches!(FileType::of(name), FileType::Svg | FileType::Png | FileType::OtherPicture);
    FileType::of(name) == FileType::Document || is_picture && is_named_like_preview(name)
}

fn is_named_like_preview(name: &str) -> bool {
    PREVIEW_PREFIXES.iter().any(|start| name.to_lowercase().starts_with(start))
}

pub(super) fn is_manifest(name: &str) -> bool {
    without_txt(name).eq_ignore_ascii_case(MANIFEST_FILE)
}

/// Whether `path` is that of a picture or audio file in a format that is read.
pub(in crate::content) fn is_media_file(path: &str) -> bool {
    FileType::of(path).is_media()
}

/// Whether this is a file or folder that an operating system, text editor or version control system left behind.
pub(super) fn is_junk(name: &str, is_folder: bool) -> bool {
    let name = name.to_lowercase();
    if is_folder {
        return matches!(&*name, "__macosx" | ".git" | ".hg" | ".svn" | ".github" | ".idea" | ".vscode" | ".history");
    }
    let file_type = FileType::of(&name);
    matches!(&*name, "thumbs.db" | "ehthumbs.db" | "desktop.ini" | "icon\r" | "4913")
        || ["._", ".#", "~$"].iter().any(|start| name.starts_with(start))
        || ["~", "#", ".bak", ".orig", ".swp", ".swo", ".tmp", "___jb_tmp___", "___jb_old___", ":zone.identifier"]
            .iter()
            .any(|end| name.ends_with(end))
        || name.starts_with('.') && !file_type.is_content() && !file_type.is_archive()
}

/// Whether `name` is `assets`, `rooms` or `levels`, ignoring case.
pub(super) fn is_root_folder(name: &str) -> bool {
    ROOT_FOLDERS.iter().any(|folder| name.eq_ignore_ascii_case(folder))
}

/// The folders that belong directly in `assets/`. The list has duplicates.
pub(super) fn asset_folders() -> impl Iterator<Item = &'static str> {
    let of_kinds =
        KIND_LAYOUTS.iter().filter_map(|(_, layout)| layout.folder().strip_prefix("assets/")?.split('/').next());
    of_kinds.chain(["languages"])
}

pub(super) fn is_asset_folder(name: &str) -> bool {
    asset_folders().any(|folder| name.eq_ignore_ascii_case(folder))
}

/// `name` without the `.txt` that some text editors append, as in `gem.ron.txt`.
pub(super) fn without_txt(name: &str) -> &str {
    let mut trimmed = name;
    while let Some((stem, extension)) = trimmed.rsplit_once('.') {
        match &*extension.to_ascii_lowercase() {
            "txt" => trimmed = stem,
            "ron" | "svg" | "ftl" => return trimmed,
            _ => break,
        }
    }
    name
}

/// `name` without its extension.
pub(super) fn stem(name: &str) -> &str {
    without_txt(name).rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// Normalizes `path` to a content path: the extension, and the folders that decide the file's kind, become lower case.
/// `contents` is the file's text.
pub(in crate::content) fn content_path(path: &str, contents: &str) -> String {
    let path = nfc(without_txt(path));
    let Some((stem, extension)) = path.rsplit_once('.') else { return path.to_string() };
    let in_kind_folder = |layout: &FileLayout| {
        let folder = layout.folder();
        let (start, rest) = stem.split_at_checked(folder.len())?;
        if !start.eq_ignore_ascii_case(folder) || !(rest.is_empty() || rest.starts_with('/')) {
            return None;
        }
        // `rooms/Collections/` may be an ordinary folder of templates. A file of collections starts with `{`.
        if folder == "rooms/collections" && start != folder && !text::skip_header(contents).starts_with('{') {
            return None;
        }
        Some(format!("{folder}{rest}"))
    };
    let stem = KIND_LAYOUTS.iter().find_map(|(_, layout)| in_kind_folder(layout)).unwrap_or_else(|| stem.into());
    format!("{stem}.{}", extension.to_ascii_lowercase())
}

/// Natural sort order, as in a file manager: numbers compare by value, and case is ignored.
#[derive(PartialEq, Eq)]
pub(super) struct NaturalSortKey {
    /// The name without leading zeros in its numbers, and without `.zip`.
    key: String,
    /// A zip sorts before the folder that was unpacked from it, so that edits in the folder override the zip.
    is_unpacked: bool,
    name: String,
}

impl NaturalSortKey {
    pub fn new(name: &str) -> Self {
        let is_zip = FileType::of(name) == FileType::Zip;
        let text = nfc(if is_zip { stem(name) } else { name });
        let mut key = String::new();
        let mut chars = text.chars().peekable();
        while let Some(next) = chars.next() {
            // The `natord` crate would treat a number with leading zeros as a fraction.
            let is_leading_zero = next == '0'
                && chars.peek().is_some_and(char::is_ascii_digit)
                && !key.ends_with(|last: char| last.is_ascii_digit());
            if !is_leading_zero {
                key.push(next);
            }
        }
        Self { key, is_unpacked: !is_zip, name: name.into() }
    }
}

impl Ord for NaturalSortKey {
    fn cmp(&self, other: &Self) -> Ordering {
        natord::compare_ignore_case(&self.key, &other.key)
            .then_with(|| (self.is_unpacked, &self.name).cmp(&(other.is_unpacked, &other.name)))
    }
}

impl PartialOrd for NaturalSortKey {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
