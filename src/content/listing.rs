//! The first pass of a load, which checks the syntax of each file and finds the name of every definition.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::conflicts::Replaced;
use super::defs::tables::Home;
use super::index::Entry;
use super::scope::{self, Place, Problem, Unread};
use super::text::nfc;
use super::{Entries, SourceFile};

/// The first pass, which checks syntax and finds the name of every definition.
#[derive(Default)]
pub(super) struct Listing<'a> {
    pub files: &'a [SourceFile],
    pub found: BTreeMap<&'static str, BTreeMap<String, Entry>>,
    pub replaced: Vec<Replaced>,
    pub problems: Vec<Problem>,
    pub broken: bool,
}

impl Listing<'_> {
    pub fn list(&mut self, index: usize) {
        let file = &self.files[index];
        let whole = Place::whole(index, &file.text);
        let start = Place { file: index, bytes: 0..0 };
        match Home::of(&file.path) {
            Some((kind, None)) => {
                for (name, Unread(body)) in self.syntax::<Entries<String, Unread>>(&whole).unwrap_or_default().0 {
                    self.define(kind, nfc(&name.value).into_owned(), name.place, body);
                }
            }
            Some((kind, Some(name))) => {
                if file.path.ends_with(".ron") {
                    self.syntax::<serde::de::IgnoredAny>(&whole);
                }
                self.define(kind, name.into(), start, whole);
            }
            None => self.problems.push(Problem::new(&start, Home::none_for(&file.path))),
        }
    }

    fn syntax<T: DeserializeOwned>(&mut self, place: &Place) -> Option<T> {
        let (value, notes) = scope::read(&Arc::default(), &self.files[place.file].text, place);
        self.broken |= value.is_none();
        self.problems.extend(notes.problems);
        value
    }

    fn define(&mut self, kind: &'static str, name: String, title: Place, body: Place) {
        let entry = Entry { title: title.clone(), body, mentions: Vec::new() };
        let Some(earlier) = self.found.entry(kind).or_default().insert(name.clone(), entry) else { return };
        if earlier.title.file == title.file {
            return;
        }
        let (file, other) = (&self.files[title.file], &self.files[earlier.title.file]);
        if other.layer == file.layer && other.is_misplaced == file.is_misplaced {
            self.problems.push(Problem::new(&title, format!("the {kind} `{name}` is also defined in {}", other.shown)));
        } else {
            self.replaced.push(Replaced { kind, name, title: earlier.title });
        }
    }
}
