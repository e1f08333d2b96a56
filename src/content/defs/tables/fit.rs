//! Rates how well a RON text matches a kind of content, so that the kind of a misplaced file can be guessed.

use serde::de::DeserializeOwned;

use super::{Def, FileLayout};
use crate::content::defs::Amount;
use crate::content::{Entries, read_context};

/// How well a RON text matches one kind of content.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::content) enum Fit {
    No,
    /// The field names match, but some value is invalid.
    Fields,
    Exact,
}

/// How well `text` matches a file of `T` definitions that is stored as `layout` says.
pub(super) fn fit<T: Def + DeserializeOwned>(text: &str, layout: FileLayout) -> Fit {
    let fit = match layout {
        FileLayout::Map(_) => fit_whole::<Entries<String, T>>(text),
        FileLayout::OnePerFile(..) => fit_whole::<T>(text),
    };
    // An `Amount` has no fields, so any value at all would count as an amount with an invalid value.
    if T::KIND == Amount::KIND && fit == Fit::Fields { Fit::No } else { fit }
}

/// How well all of `text` matches a single `T`.
pub(super) fn fit_whole<T: DeserializeOwned>(text: &str) -> Fit {
    match read_context::read_without_names::<T>(text) {
        (None, _) => Fit::No,
        (Some(_), log) if log.problems.is_empty() => Fit::Exact,
        (Some(_), _) => Fit::Fields,
    }
}
