//! Maps the path of a content file to the kind of definition that the file holds.

use super::KIND_LAYOUTS;
use crate::content::did_you_mean;

/// How the definitions of one kind are stored in files.
#[derive(Clone, Copy)]
pub(crate) enum FileLayout {
    /// In maps from name to definition, in `PATH.ron` and in any file under `PATH/`.
    Map(&'static str),
    /// Each definition in a file of its own, under this folder and with this extension. The definition's name is the
    /// rest of the file's path.
    OnePerFile(&'static str, &'static str),
}

impl FileLayout {
    /// The kind of definition in the file at `path`, and its name if the file is one definition, as an audio file is.
    pub fn of(path: &str) -> Option<(&'static str, Option<&str>)> {
        let (stem, extension) = path.rsplit_once('.')?;
        let path_under = |folder: &str| stem.strip_prefix(folder)?.strip_prefix('/');
        let has_extension = |wanted: &str| extension.eq_ignore_ascii_case(wanted);
        KIND_LAYOUTS.iter().find_map(|&(kind, layout)| match layout {
            Self::Map(path) if has_extension("ron") && (stem == path || path_under(path).is_some()) => {
                Some((kind, None))
            }
            Self::Map(folder @ ("assets/sounds" | "assets/music")) if has_extension("ogg") || has_extension("wav") => {
                Some((kind, Some(path_under(folder)?)))
            }
            Self::OnePerFile(folder, wanted) if has_extension(wanted) => Some((kind, Some(path_under(folder)?))),
            _ => None,
        })
    }

    /// The kind of definition in the file at `path`.
    pub fn kind_in(path: &str) -> Option<&'static str> {
        Self::of(path).map(|(kind, _)| kind)
    }

    /// Every kind of definition.
    pub fn kinds() -> impl Iterator<Item = &'static str> {
        KIND_LAYOUTS.iter().map(|&(kind, _)| kind)
    }

    pub fn of_kind(kind: &str) -> Self {
        KIND_LAYOUTS.iter().find(|(other, _)| *other == kind).expect("the kind exists").1
    }

    /// The path of a file of its own for the definition called `name`.
    pub fn path(self, name: &str) -> String {
        match self {
            Self::Map(folder) => format!("{folder}/{name}.ron"),
            Self::OnePerFile(folder, extension) => format!("{folder}/{name}.{extension}"),
        }
    }

    pub fn folder(self) -> &'static str {
        let (Self::Map(folder) | Self::OnePerFile(folder, _)) = self;
        folder
    }

    /// The error message for a file whose `path` matches no kind.
    pub(in crate::content) fn unknown_kind_message(path: &str) -> String {
        let (stem, extension) = path.rsplit_once('.').unwrap_or((path, ""));
        let folders = || KIND_LAYOUTS.iter().map(|(_, layout)| layout.folder());
        let mut names_to_match = std::iter::once(stem).chain(stem.rsplit_once('/').map(|(folder, _)| folder));
        let hint = if extension == "svg" {
            Some("; sprites belong under `assets/sprites/`".into())
        } else {
            names_to_match.find_map(|name| Some(did_you_mean(name, folders())).filter(|hint| !hint.is_empty()))
        };
        let hint =
            hint.unwrap_or_else(|| format!("; move it under one of: {}", folders().collect::<Vec<_>>().join(", ")));
        format!("no kind of content is kept in `{path}`{hint}")
    }
}
