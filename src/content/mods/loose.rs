//! Works out what kind of content a loose `.ron` file holds. A loose file is one outside every content folder.

use serde::de::IgnoredAny;

use super::names::{self, content_path};
use crate::content::defs::tables::{FileLayout, Fit, KIND_LAYOUTS, Tables};
use crate::content::read_context::{self, FileSpan};
use crate::content::source_file::SourceFile;

/// The content path for the loose file called `name`, such as `assets/mobs.ron`. The path is taken from a comment on
/// the first line, or else guessed from the file's name, or else from its fields. An error is a message that gives the
/// reason and what to do.
pub(super) fn guess_path(name: &str, text: &str) -> Result<String, String> {
    if let Some(path) = path_in_comment(text) {
        return Ok(path);
    }
    let stem = names::stem(name);
    let matching_folders = folders_named(stem);
    if let [folder] = matching_folders[..] {
        return Ok(format!("{folder}.ron"));
    }
    let fits = Tables::fits(text);
    let best = fits.iter().map(|(_, fit)| *fit).max().unwrap_or(Fit::No);
    let folders: Vec<_> = fits.iter().filter(|(_, fit)| *fit == best).map(|(layout, _)| layout.folder()).collect();
    match folders[..] {
        [folder] if best != Fit::No => Ok(content_path(&format!("{folder}/{stem}.ron"), text)),
        _ => Err(format!(
            "{}; move it into a mod's folder for its kind, or start it with a comment that gives such a path, as in \
             `// assets/mobs/{stem}.ron`",
            syntax_error(text).unwrap_or_else(|| "its name and fields do not show what kind of content it is".into())
        )),
    }
}

/// The content folders whose last component is `stem`, such as `assets/mobs` for `mobs`.
pub(super) fn folders_named(stem: &str) -> Vec<&'static str> {
    let folders = KIND_LAYOUTS
        .iter()
        .filter(|(_, layout)| matches!(layout, FileLayout::Map(_)))
        .map(|(_, layout)| layout.folder());
    folders.filter(|folder| folder.rsplit('/').next().is_some_and(|last| last.eq_ignore_ascii_case(stem))).collect()
}

/// The content path in a comment on the first line. Examples copied from the docs start with one.
fn path_in_comment(text: &str) -> Option<String> {
    let comment = text.trim_start().lines().next()?.strip_prefix("//")?.trim().replace('\\', "/");
    let path = content_path(&comment, text);
    let is_plain = path.split('/').all(|part| !part.is_empty() && !part.starts_with('.') && !part.contains(':'));
    (is_plain && path.ends_with(".ron") && FileLayout::of(&path).is_some()).then_some(path)
}

fn syntax_error(text: &str) -> Option<String> {
    let (_, log) = read_context::read::<IgnoredAny>(&Default::default(), text, &FileSpan::whole(0, text));
    let error = log.problems.first()?.diagnostic(&[SourceFile { text: text.into(), ..SourceFile::default() }]);
    Some(format!("it has an error on line {} ({}), so its kind is unknown", error.line, error.message))
}
