//! Patches, by which a mod changes part of a definition, bases one on another, or removes one.
//!
//! A patch works on the syntax of RON and knows no kind of content. Its result is a text that is read like any other.

mod apply;
mod diff;
#[cfg(test)]
mod tests;

pub(super) use apply::{FileValue, apply, without};
pub(super) use diff::changed_paths;
#[cfg(any(test, feature = "window"))]
pub(crate) use diff::patch_between;

/// A word that can stand in place of a definition or of one of its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Directive {
    /// `Patch(field: value)` or `Patch({key: value})` changes only what it names. The keys of a list are its indices.
    Patch,
    /// `Append([item])` adds to the end of a list.
    Append,
    /// `Remove` takes away a definition, a field or an entry.
    Remove,
    /// `BasedOn("name", Patch(…))` is a new definition that starts from another.
    BasedOn,
}

impl Directive {
    /// The directive that the RON `text` starts with.
    pub fn of(text: &str) -> Option<Self> {
        let text = if text.starts_with(['(', '[', '{']) { text } else { super::text::skip_header(text) };
        match text.split(|character: char| !character.is_alphanumeric() && character != '_').next()? {
            "Patch" => Some(Self::Patch),
            "Append" => Some(Self::Append),
            "Remove" => Some(Self::Remove),
            "BasedOn" => Some(Self::BasedOn),
            _ => None,
        }
    }
}
