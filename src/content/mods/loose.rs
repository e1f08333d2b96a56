//! Works out the kind of a `.ron` file that lies in no content folder.

use serde::de::{DeserializeOwned, IgnoredAny};

use super::names::{self, content_path};
use crate::content::defs::Amount;
use crate::content::scope::{self, Place};
use crate::content::source::SourceFile;
use crate::content::tables::{HOMES, Home, Tables};
use crate::content::{Def, Entries};

/// The path as content of the file called `name`, or why it has none and what to do.
pub(super) fn place(name: &str, text: &str) -> Result<String, String> {
    if let Some(path) = path_in_comment(text) {
        return Ok(path);
    }
    let stem = names::stem(name);
    let named = homes_named(stem);
    if let [folder] = named[..] {
        return Ok(format!("{folder}.ron"));
    }
    let fits = Tables::fits(text);
    let best = fits.iter().map(|(_, fit)| *fit).max().unwrap_or(Fit::No);
    let folders: Vec<_> = fits.iter().filter(|(_, fit)| *fit == best).map(|(home, _)| home.folder()).collect();
    match folders[..] {
        [folder] if best != Fit::No => Ok(content_path(&format!("{folder}/{stem}.ron"), text)),
        _ => Err(format!(
            "{}; move it into a mod's folder for its kind, or start it with a comment that gives such a path, as in \
             `// assets/mobs/{stem}.ron`",
            syntax_error(text).unwrap_or_else(|| "its name and fields do not tell what kind of content it is".into())
        )),
    }
}

/// The folders of the kinds that are kept in a file called `stem`, such as `mobs`.
pub(super) fn homes_named(stem: &str) -> Vec<&'static str> {
    let folders = HOMES.iter().filter(|(_, home)| matches!(home, Home::Map(_))).map(|(_, home)| home.folder());
    folders.filter(|folder| folder.rsplit('/').next().is_some_and(|last| last.eq_ignore_ascii_case(stem))).collect()
}

/// The docs start each example with its path.
fn path_in_comment(text: &str) -> Option<String> {
    let comment = text.trim_start().lines().next()?.strip_prefix("//")?.trim().replace('\\', "/");
    let path = content_path(&comment, text);
    let is_plain = path.split('/').all(|part| !part.is_empty() && !part.starts_with('.') && !part.contains(':'));
    (is_plain && path.ends_with(".ron") && Home::of(&path).is_some()).then_some(path)
}

fn syntax_error(text: &str) -> Option<String> {
    let (_, notes) = scope::read::<IgnoredAny>(&Default::default(), text, &Place::whole(0, text));
    let error = notes.problems.first()?.diagnostic(&[SourceFile { text: text.into(), ..SourceFile::default() }]);
    Some(format!("it has an error on line {} ({}), so its kind cannot be told", error.line, error.message))
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::content) enum Fit {
    No,
    /// The fields are right, and some value is not.
    Fields,
    Exact,
}

/// How well `text` reads as a file of `T`s that are kept in `home`.
pub(in crate::content) fn fit<T: Def + DeserializeOwned>(text: &str, home: Home) -> Fit {
    let fit = match home {
        Home::Map(_) => fit_whole::<Entries<String, T>>(text),
        Home::File(..) => fit_whole::<T>(text),
    };
    // An amount has no fields, so any value passes for a wrong one.
    if T::KIND == Amount::KIND && fit == Fit::Fields { Fit::No } else { fit }
}

pub(in crate::content) fn fit_whole<T: DeserializeOwned>(text: &str) -> Fit {
    match scope::read_without_names::<T>(text) {
        (None, _) => Fit::No,
        (Some(_), notes) if notes.problems.is_empty() => Fit::Exact,
        (Some(_), _) => Fit::Fields,
    }
}
