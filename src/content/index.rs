//! Records where each definition is written, and which other definitions it refers to.

use std::collections::BTreeMap;

use super::scope::{Mention, Place};

/// Where a definition is written.
#[derive(Clone)]
pub(super) struct Entry {
    /// Its name or, in a file of its own, the start of the file.
    pub title: Place,
    /// The text of the definition.
    pub body: Place,
    /// The definitions that it names.
    pub mentions: Vec<Mention>,
}

/// Every definition by kind, in order of name.
pub(super) type Index = BTreeMap<&'static str, Vec<Entry>>;
