//! The context for deserializing content: the names that exist, and a log of problems.
//!
//! `Deserialize` takes no context, so the scope is a thread-local that is set for the duration of one read. A bad
//! value is recorded there and reading continues, so one load finds every error. Stored state does not use the scope.

mod messages;
mod parse;
mod placeholder;
mod tracked;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::{Deref, Range};
use std::sync::Arc;

use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

pub(in crate::content) use parse::{RawText, UnparsedValue};

use super::Diagnostic;
use super::SourceFile;
use super::suggest::did_you_mean_sorted;
use super::text::nfc;

/// The limit on problems recorded in one read. A file with more is probably of the wrong kind.
const MAX_PROBLEMS: usize = 200;

/// The sorted names of each kind of definition. An id is a position in one of the lists.
pub(crate) type Names = BTreeMap<&'static str, Vec<String>>;

/// A byte range in one of the files being loaded.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Place {
    pub file: usize,
    pub bytes: Range<usize>,
}

impl Place {
    /// The whole of the file at position `file`, whose text is `text`.
    pub fn whole(file: usize, text: &str) -> Self {
        Self { file, bytes: 0..text.len() }
    }
}

/// An error or a warning at a place in a file.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub place: Place,
    pub message: String,
}

impl Problem {
    pub fn new(place: &Place, message: impl Into<String>) -> Self {
        Self { place: place.clone(), message: message.into() }
    }

    pub fn diagnostic(&self, files: &[SourceFile]) -> Diagnostic {
        Diagnostic::at(&files[self.place.file], self.place.bytes.clone(), &self.message)
    }
}

/// A reference from one definition to another.
#[derive(Clone, Debug)]
pub(crate) struct DefReference {
    pub kind: &'static str,
    pub index: usize,
    pub place: Place,
}

/// The problems and references that were recorded while a value was read.
#[derive(Default)]
pub(crate) struct ReadLog {
    pub problems: Vec<Problem>,
    pub references: Vec<DefReference>,
}

/// The context of the current read.
#[derive(Default)]
struct Scope {
    names: Arc<Names>,
    file: usize,
    /// The address of the file's text. RON returns slices of that text, so a slice's address gives its offset.
    text_start: usize,
    /// The RON extensions that the file enables.
    extensions: Extensions,
    log: ReadLog,
    /// Whether unknown names are accepted without an error.
    accepts_any_name: bool,
}

thread_local! {
    static SCOPE: RefCell<Option<Scope>> = const { RefCell::new(None) };
}

fn enter<R>(names: &Arc<Names>, file: usize, text: &str, work: impl FnOnce() -> R) -> (R, ReadLog) {
    let scope = Scope { names: names.clone(), file, text_start: text.as_ptr().addr(), ..Scope::default() };
    let outer = SCOPE.replace(Some(scope));
    let result = work();
    (result, SCOPE.replace(outer).map(|scope| scope.log).unwrap_or_default())
}

fn with<R>(work: impl FnOnce(&mut Scope) -> R) -> R {
    SCOPE.with_borrow_mut(|scope| work(scope.as_mut().expect("content is only read inside a scope")))
}

fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME).with_recursion_limit(64)
}

/// Reads the part of a file's `text` at `place`. The value is `None` if a problem stopped the reading.
pub(crate) fn read<T: DeserializeOwned>(names: &Arc<Names>, text: &str, place: &Place) -> (Option<T>, ReadLog) {
    read_content(names, false, text, place)
}

/// Reads all of `text` without checking that the names in it exist.
pub(super) fn read_without_names<T: DeserializeOwned>(text: &str) -> (Option<T>, ReadLog) {
    read_content(&Arc::default(), true, text, &Place::whole(0, text))
}

fn read_content<T: DeserializeOwned>(
    names: &Arc<Names>,
    accepts_any_name: bool,
    text: &str,
    place: &Place,
) -> (Option<T>, ReadLog) {
    let attempt = |extensions: Extensions| {
        enter(names, place.file, text, || {
            with(|scope| {
                scope.extensions = extensions;
                scope.accepts_any_name = accepts_any_name;
            });
            parse::content::<T>(&text[place.bytes.clone()])
        })
    };
    let enabled = ron::Deserializer::from_str(text).map_or(Extensions::empty(), |parser| parser.extensions());
    let (value, log) = attempt(enabled);
    if value.is_none() && !enabled.is_empty() {
        // A definition may be written without the extensions that its file enables.
        let plain = attempt(Extensions::empty());
        if plain.0.is_some() {
            return plain;
        }
    }
    (value, log)
}

/// Records a problem without stopping the read.
pub(crate) fn report(place: &Place, message: impl Into<String>) {
    with(|scope| {
        if scope.log.problems.len() < MAX_PROBLEMS {
            scope.log.problems.push(Problem::new(place, message));
        }
    });
}

/// The index of the `kind` called `name`. An unknown name is reported and gives 0.
pub(super) fn resolve(kind: &'static str, name: &At<String>) -> usize {
    let wanted = nfc(&name.value);
    let found = with(|scope| {
        let known = scope.names.get(kind).map_or(&[][..], Vec::as_slice);
        match (known.binary_search_by(|other| other.as_str().cmp(&wanted)), scope.accepts_any_name) {
            (Ok(index), _) => {
                scope.log.references.push(DefReference { kind, index, place: name.place.clone() });
                Ok(index)
            }
            (Err(_), true) => Ok(0),
            (Err(_), false) => Err(did_you_mean_sorted(&wanted, known)),
        }
    });
    found.unwrap_or_else(|hint| {
        report(&name.place, format!("there is no {kind} called `{}`{hint}", name.value));
        0
    })
}

fn place_of(slice: &str) -> Place {
    with(|scope| {
        let start = slice.as_ptr().addr().wrapping_sub(scope.text_start);
        Place { file: scope.file, bytes: start..start + slice.len() }
    })
}

/// The byte offset of a line and a character column, both counted from 1.
pub(super) fn offset(text: &str, line: usize, col: usize) -> usize {
    let line_start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    line_start + text[line_start..].chars().take(col.saturating_sub(1)).map(char::len_utf8).sum::<usize>()
}

/// A value with its place in the source, for messages about it.
#[derive(Clone, Debug, Default)]
pub(crate) struct At<T> {
    pub value: T,
    pub place: Place,
}

impl<T> Deref for At<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}
