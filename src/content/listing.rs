//! The first pass of a load, which checks the syntax of each file and finds the name of every definition.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::conflicts::Replaced;
use super::defs::tables::FileLayout;
use super::index::DefEntry;
use super::scope::{self, Place, Problem, UnparsedValue};
use super::text::nfc;
use super::{Entries, SourceFile};

/// The definitions and problems found so far.
#[derive(Default)]
pub(super) struct Listing<'a> {
    pub files: &'a [SourceFile],
    pub found: BTreeMap<&'static str, BTreeMap<String, DefEntry>>,
    pub replaced: Vec<Replaced>,
    pub problems: Vec<Problem>,
    /// Whether any file is unreadable or has a syntax error.
    pub has_broken_file: bool,
}

impl Listing<'_> {
    /// Adds the definitions in the file at position `index`.
    pub fn list(&mut self, index: usize) {
        let file = &self.files[index];
        let whole = Place::whole(index, &file.text);
        let start = Place { file: index, bytes: 0..0 };
        match FileLayout::of(&file.path) {
            Some((kind, None)) => {
                for (name, UnparsedValue(body)) in
                    self.syntax::<Entries<String, UnparsedValue>>(&whole).unwrap_or_default().0
                {
                    self.define(kind, nfc(&name.value).into_owned(), name.place, body);
                }
            }
            Some((kind, Some(name))) => {
                if file.path.ends_with(".ron") {
                    self.syntax::<serde::de::IgnoredAny>(&whole);
                }
                self.define(kind, name.into(), start, whole);
            }
            None => self.problems.push(Problem::new(&start, FileLayout::unknown_kind_message(&file.path))),
        }
    }

    fn syntax<T: DeserializeOwned>(&mut self, place: &Place) -> Option<T> {
        let (value, log) = scope::read(&Arc::default(), &self.files[place.file].text, place);
        self.has_broken_file |= value.is_none();
        self.problems.extend(log.problems);
        value
    }

    fn define(&mut self, kind: &'static str, name: String, name_place: Place, body: Place) {
        let entry = DefEntry { name_place: name_place.clone(), body, references: Vec::new() };
        let Some(earlier) = self.found.entry(kind).or_default().insert(name.clone(), entry) else { return };
        if earlier.name_place.file == name_place.file {
            return;
        }
        let (file, other) = (&self.files[name_place.file], &self.files[earlier.name_place.file]);
        if other.layer == file.layer && other.is_misplaced == file.is_misplaced {
            self.problems.push(Problem::new(
                &name_place,
                format!("the {kind} `{name}` is also defined in {}", other.display_path),
            ));
        } else {
            self.replaced.push(Replaced { kind, name, name_place: earlier.name_place });
        }
    }
}
