//! Writes the text of a patched value, and records which file each part of it came from.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Directive;
use crate::content::read_context::{FileSpan, Problem};
use crate::content::source_file::SourceFile;
use crate::content::syntax::{RonDocument, RonShape, RonValue};

/// A value of a document that starts at the byte `offset` of the file at index `file`.
#[derive(Clone, Copy)]
pub(in crate::content) struct FileValue<'a> {
    pub value: RonValue<'a>,
    pub file: usize,
    pub offset: usize,
}

impl<'a> FileValue<'a> {
    /// The root of `document`, which was parsed from the text at `span`.
    pub fn root_of(document: &'a RonDocument, span: &FileSpan) -> Self {
        Self { value: document.root(), file: span.file, offset: span.bytes.start }
    }

    pub fn inner(self, value: RonValue<'a>) -> Self {
        Self { value, ..self }
    }

    pub fn problem(self, message: impl Into<String>) -> Problem {
        let span = self.value.span();
        Problem::new(&FileSpan { file: self.file, bytes: self.offset + span.start..self.offset + span.end }, message)
    }

    fn directive(self) -> Option<Directive> {
        Directive::of(self.value.name())
    }

    fn copy_to(self, merged: &mut SourceFile) {
        self.copy_range_to(self.value.span(), merged);
    }

    /// Copies the `range` of the document, which must lie within this value.
    fn copy_range_to(self, range: Range<usize>, merged: &mut SourceFile) {
        let start = self.value.span().start;
        let text = &self.value.source()[range.start - start..range.end - start];
        merged.push_copy(text, self.file, self.offset + range.start);
    }
}

/// Writes `base` into `merged` without the `removed` ranges of its document.
pub(in crate::content) fn without(base: FileValue, mut removed: Vec<Range<usize>>, merged: &mut SourceFile) {
    removed.sort_by_key(|range| range.start);
    let Range { mut start, end } = base.value.span();
    for range in removed {
        base.copy_range_to(start..range.start.max(start), merged);
        start = start.max(range.end);
    }
    base.copy_range_to(start..end, merged);
}

/// Writes `base`, changed by `patch`, into `merged`. A `patch` that is no directive replaces the value.
pub(in crate::content) fn apply(
    base: Option<FileValue>,
    patch: FileValue,
    merged: &mut SourceFile,
) -> Result<(), Problem> {
    let argument = if patch.value.shape() == RonShape::Tuple { patch.value.items().next() } else { None };
    let base_shape = base.map(|base| base.value.shape());
    let (shape, changes) = match (patch.directive(), argument.map(RonValue::shape), base_shape) {
        (None, ..) => {
            patch.copy_to(merged);
            return Ok(());
        }
        (Some(Directive::Patch), None, None | Some(RonShape::Struct)) if patch.value.shape() == RonShape::Struct => {
            (RonShape::Struct, patch.value)
        }
        (Some(Directive::Patch), Some(RonShape::Map), None | Some(RonShape::Map | RonShape::List))
        | (Some(Directive::Append), Some(RonShape::List), None | Some(RonShape::List))
            if let (Some(argument), 1) = (argument, patch.value.items().len()) =>
        {
            (base_shape.unwrap_or(argument.shape()), argument)
        }
        _ => return Err(patch.problem(misuse_message(base_shape))),
    };
    write_group(base, shape, patch.inner(changes), merged)
}

fn misuse_message(base: Option<RonShape>) -> &'static str {
    match base {
        Some(RonShape::Struct) => "this changes a value with fields; write `Patch(field: value)`, or a whole new value",
        Some(RonShape::Map) => "this changes a map; write `Patch({key: value})`, or a whole new map",
        Some(RonShape::List) => "this changes a list; write `Append([item])`, `Patch({0: item})`, or a whole new list",
        Some(RonShape::Tuple | RonShape::Scalar) => "this value has no fields or entries to patch; write a new value",
        None => "expected a value, `Patch(field: value)`, `Patch({key: value})` or `Append([item])`",
    }
}

/// Writes a struct, map or list: the items of `base` with `changes` to those that have the same key, and then the new
/// ones.
fn write_group(
    base: Option<FileValue>,
    shape: RonShape,
    changes: FileValue,
    merged: &mut SourceFile,
) -> Result<(), Problem> {
    let (open, close) = match shape {
        RonShape::List => ("[", "]"),
        RonShape::Map => ("{", "}"),
        _ => ("(", ")"),
    };
    let mut by_key = BTreeMap::new();
    for (key, change) in changes.value.entries() {
        if by_key.insert(key.normalized(), changes.inner(change)).is_some() {
            return Err(changes.inner(key).problem(format!("{} is given twice", key.source())));
        }
    }
    merged.push_generated(
        base.map_or("", |base| base.value.name()),
        changes.file,
        changes.offset + changes.value.span().start,
    );
    merged.text += open;
    let mut write_item = |key: Option<FileValue>, old: Option<FileValue>, new: FileValue| {
        if new.directive() == Some(Directive::Remove) {
            return Ok(());
        }
        merged.text += "\n    ";
        if let Some(key) = key {
            key.copy_to(merged);
            merged.text += ": ";
        }
        apply(old, new, merged)?;
        merged.text += ",";
        Ok(())
    };
    if let Some(base) = base {
        for (index, (key, old)) in base.value.keyed_items().enumerate() {
            let change = by_key.remove(&key.map_or_else(|| index.to_string(), RonValue::normalized));
            let old = base.inner(old);
            let old_unless_absent = if old.value.source() == "None" { None } else { Some(old) };
            write_item(key.map(|key| base.inner(key)), old_unless_absent, change.unwrap_or(old))?;
        }
    }
    for (key, new) in changes.value.keyed_items() {
        match key {
            Some(key) if !by_key.contains_key(&key.normalized()) => {}
            Some(key) if shape == RonShape::List => {
                let count = base.map_or(0, |base| base.value.items().len());
                let message = format!("this list has {count} items, which are numbered from 0");
                return Err(changes.inner(key).problem(message));
            }
            _ => write_item(key.map(|key| changes.inner(key)), None, changes.inner(new))?,
        }
    }
    merged.push_generated("\n", changes.file, changes.offset + changes.value.span().start);
    merged.text += close;
    Ok(())
}
