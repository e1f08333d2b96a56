//! The first pass of a load, which checks the syntax of each file and finds the name of every definition.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::conflicts::Replaced;
use super::defs::tables::FileLayout;
use super::index::DefEntry;
use super::read_context::{self, FileSpan, Problem, UnparsedValue};
use super::text::nfc;
use super::{Entries, SourceFile};

/// The definitions and problems found so far.
#[derive(Default)]
pub(super) struct Listing<'a> {
    pub files: &'a [SourceFile],
    /// The definitions by kind, and then by name.
    pub definitions: BTreeMap<&'static str, BTreeMap<String, DefEntry>>,
    /// The definitions that a higher layer has replaced.
    pub replaced: Vec<Replaced>,
    pub problems: Vec<Problem>,
    /// Whether any file is unreadable or has a syntax error.
    pub has_broken_file: bool,
}

impl Listing<'_> {
    /// Adds the definitions in the file at position `index`.
    pub fn add_file(&mut self, index: usize) {
        let file = &self.files[index];
        let whole_file = FileSpan::whole(index, &file.text);
        let file_start = FileSpan { file: index, bytes: 0..0 };
        match FileLayout::of(&file.path) {
            Some((kind, None)) => {
                for (name, UnparsedValue(body)) in
                    self.parse_syntax::<Entries<String, UnparsedValue>>(&whole_file).unwrap_or_default().0
                {
                    self.define(kind, nfc(&name.value).into_owned(), name.span, body);
                }
            }
            Some((kind, Some(name))) => {
                if file.path.ends_with(".ron") {
                    self.parse_syntax::<serde::de::IgnoredAny>(&whole_file);
                }
                self.define(kind, name.into(), file_start, whole_file);
            }
            None => self.problems.push(Problem::new(&file_start, FileLayout::unknown_kind_message(&file.path))),
        }
    }

    fn parse_syntax<T: DeserializeOwned>(&mut self, span: &FileSpan) -> Option<T> {
        let (value, log) = read_context::read(&Arc::default(), &self.files[span.file].text, span);
        self.has_broken_file |= value.is_none();
        self.problems.extend(log.problems);
        value
    }

    /// Records a definition, which replaces any earlier one of the same name. Two in the same layer are an error.
    fn define(&mut self, kind: &'static str, name: String, name_span: FileSpan, body: FileSpan) {
        let entry = DefEntry { name_span: name_span.clone(), body, references: Vec::new() };
        let Some(earlier) = self.definitions.entry(kind).or_default().insert(name.clone(), entry) else { return };
        if earlier.name_span.file == name_span.file {
            return;
        }
        let (file, other) = (&self.files[name_span.file], &self.files[earlier.name_span.file]);
        if other.layer == file.layer && other.is_misplaced == file.is_misplaced {
            self.problems.push(Problem::new(
                &name_span,
                format!("the {kind} `{name}` is also defined in {}", other.display_path),
            ));
        } else {
            self.replaced.push(Replaced { kind, name, name_span: earlier.name_span });
        }
    }
}
