//! Records where each definition is written, and which other definitions it refers to.

use std::collections::BTreeMap;

use super::read_context::{DefReference, FileSpan};

/// Where a definition is written.
#[derive(Clone)]
pub(super) struct DefEntry {
    /// The definition's name or, if it has a file to itself, the start of that file.
    pub name_span: FileSpan,
    /// The text of the definition, without its name.
    pub body: FileSpan,
    /// The definitions that this one refers to.
    pub references: Vec<DefReference>,
}

/// Every definition by kind, in order of name.
pub(super) type DefIndex = BTreeMap<&'static str, Vec<DefEntry>>;
