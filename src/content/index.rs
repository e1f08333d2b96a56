//! Records where each definition is written, and which other definitions it refers to.

use std::collections::BTreeMap;

use super::patch::Directive;
use super::read_context::{DefReference, FileSpan, Spanned};

/// The kind and the name of a definition. Unlike an id, it stays valid when the content changes.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct DefName {
    pub kind: &'static str,
    pub name: String,
}

impl DefName {
    pub fn new(kind: &'static str, name: &str) -> Self {
        Self { kind, name: name.into() }
    }
}

impl std::fmt::Display for DefName {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} \"{}\"", self.kind, self.name)
    }
}

/// One place where a file defines, patches or removes a definition.
#[derive(Clone, Debug)]
pub(super) struct Declaration {
    /// The definition's name or, if it has a file to itself, the start of that file.
    pub name_span: FileSpan,
    /// What follows the name.
    pub body: FileSpan,
    /// `None` for a whole definition.
    pub directive: Option<Directive>,
}

impl Declaration {
    /// Whether this gives a definition, which replaces any earlier one, and does not only change or remove it.
    pub fn defines(&self) -> bool {
        matches!(self.directive, None | Some(Directive::BasedOn))
    }

    pub fn patches(&self) -> bool {
        matches!(self.directive, Some(Directive::Patch | Directive::Append))
    }

    pub fn removes(&self) -> bool {
        self.directive == Some(Directive::Remove)
    }
}

/// Where a definition is written.
#[derive(Clone, Debug)]
pub(super) struct DefEntry {
    /// The name in its last declaration.
    pub name_span: FileSpan,
    /// The text of the definition with every patch applied, without its name.
    pub body: FileSpan,
    /// The definitions that this one refers to.
    pub references: Vec<DefReference>,
    /// The texts in it that players read.
    pub texts: Vec<Spanned<String>>,
    /// The declarations that are in effect: a definition, and then its patches.
    pub declarations: Vec<Declaration>,
}

/// Two mods change the same definition.
#[derive(Clone, Debug)]
pub(crate) struct ModOverlap {
    pub def: DefName,
    /// The indices of the mods, with the later one last.
    pub mods: [usize; 2],
    /// Whether both changes take effect. If not, the later one wins.
    pub is_compatible: bool,
}

/// Every definition by kind, in order of name.
pub(super) type DefIndex = BTreeMap<&'static str, Vec<DefEntry>>;
