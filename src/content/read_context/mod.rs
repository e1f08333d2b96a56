//! The context in which content is deserialized: the names that exist, and a log of problems.
//!
//! `Deserialize` takes no context, so the context is a thread-local that is set for the duration of one read. A bad
//! value is recorded there and reading continues, so one load finds every error. Saves and recordings are read by
//! `content::stored`, which does not use this context.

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
use super::source_file::{SourceFile, written_at};
use super::suggest::did_you_mean_sorted;
use super::text::nfc;

/// The limit on problems recorded in one read. A file with more is probably of the wrong kind.
const MAX_PROBLEMS: usize = 200;

/// The sorted names of each kind of definition. An id is a position in one of the lists.
pub(crate) type Names = BTreeMap<&'static str, Vec<String>>;

/// A byte range in one of the files being loaded.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct FileSpan {
    /// The file's index in the list of source files.
    pub file: usize,
    pub bytes: Range<usize>,
}

impl FileSpan {
    /// The whole of the file at index `file`, whose text is `text`.
    pub fn whole(file: usize, text: &str) -> Self {
        Self { file, bytes: 0..text.len() }
    }
}

/// An error or a warning about a span of a file.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub span: FileSpan,
    pub message: String,
}

impl Problem {
    pub fn new(span: &FileSpan, message: impl Into<String>) -> Self {
        Self { span: span.clone(), message: message.into() }
    }

    pub fn diagnostic(&self, files: &[SourceFile]) -> Diagnostic {
        let (file, bytes) = written_at(files, self.span.file, self.span.bytes.clone());
        Diagnostic::at(&files[file], bytes, &self.message)
    }
}

/// A reference from one definition to another.
#[derive(Clone, Debug)]
pub(crate) struct DefReference {
    pub kind: &'static str,
    /// The index of the definition that is referred to, among those of its kind.
    pub index: usize,
    /// Where the reference is written.
    pub span: FileSpan,
}

/// The problems and references that were recorded while a value was read.
#[derive(Default)]
pub(crate) struct ReadLog {
    pub problems: Vec<Problem>,
    pub references: Vec<DefReference>,
    /// The texts that players read.
    pub texts: Vec<Spanned<String>>,
}

/// The context of the current read.
struct ReadContext {
    names: Arc<Names>,
    /// The index of the file that is being read.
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
    static CONTEXT: RefCell<Option<ReadContext>> = const { RefCell::new(None) };
}

/// Runs `work` in `context`. Returns its result and what it logged.
fn in_context<R>(context: ReadContext, work: impl FnOnce() -> R) -> (R, ReadLog) {
    let outer = CONTEXT.replace(Some(context));
    let result = work();
    (result, CONTEXT.replace(outer).map(|context| context.log).unwrap_or_default())
}

/// Calls `work` with the context of the current read.
fn with_context<R>(work: impl FnOnce(&mut ReadContext) -> R) -> R {
    CONTEXT.with_borrow_mut(|context| work(context.as_mut().expect("content is only read inside a read context")))
}

fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME).with_recursion_limit(64)
}

/// Reads the part of a file's `text` at `span`. The value is `None` if a problem stopped the reading.
pub(crate) fn read<T: DeserializeOwned>(names: &Arc<Names>, text: &str, span: &FileSpan) -> (Option<T>, ReadLog) {
    read_content(names, false, text, span)
}

/// Reads all of `text` without checking that the names in it exist.
pub(super) fn read_without_names<T: DeserializeOwned>(text: &str) -> (Option<T>, ReadLog) {
    read_content(&Arc::default(), true, text, &FileSpan::whole(0, text))
}

fn read_content<T: DeserializeOwned>(
    names: &Arc<Names>,
    accepts_any_name: bool,
    text: &str,
    span: &FileSpan,
) -> (Option<T>, ReadLog) {
    let attempt = |extensions: Extensions| {
        let context = ReadContext {
            names: names.clone(),
            file: span.file,
            text_start: text.as_ptr().addr(),
            extensions,
            log: ReadLog::default(),
            accepts_any_name,
        };
        in_context(context, || parse::parse_slice::<T>(&text[span.bytes.clone()]))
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
pub(crate) fn report(span: &FileSpan, message: impl Into<String>) {
    with_context(|context| {
        if context.log.problems.len() < MAX_PROBLEMS {
            context.log.problems.push(Problem::new(span, message));
        }
    });
}

pub(super) fn note_text(text: &Spanned<String>) {
    with_context(|context| context.log.texts.push(text.clone()));
}

/// The index of the `kind` called `name`. An unknown name is reported and gives 0.
pub(super) fn resolve(kind: &'static str, name: &Spanned<String>) -> usize {
    let wanted = nfc(&name.value);
    let found = with_context(|context| {
        let known = context.names.get(kind).map_or(&[][..], Vec::as_slice);
        match (known.binary_search_by(|other| other.as_str().cmp(&wanted)), context.accepts_any_name) {
            (Ok(index), _) => {
                context.log.references.push(DefReference { kind, index, span: name.span.clone() });
                Ok(index)
            }
            (Err(_), true) => Ok(0),
            (Err(_), false) => Err(did_you_mean_sorted(&wanted, known)),
        }
    });
    found.unwrap_or_else(|hint| {
        report(&name.span, format!("there is no {kind} called `{}`{hint}", name.value));
        0
    })
}

/// The span of `slice`, which must be a part of the current file's text.
fn span_of(slice: &str) -> FileSpan {
    with_context(|context| {
        let start = slice.as_ptr().addr().wrapping_sub(context.text_start);
        FileSpan { file: context.file, bytes: start..start + slice.len() }
    })
}

/// The byte offset of a line and a character column, both counted from 1.
pub(super) fn byte_offset(text: &str, line: usize, column: usize) -> usize {
    let line_start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    line_start + text[line_start..].chars().take(column.saturating_sub(1)).map(char::len_utf8).sum::<usize>()
}

/// A value with the span of the file that it was read from, so that a message can point at the value.
#[derive(Clone, Debug, Default)]
pub(crate) struct Spanned<T> {
    pub value: T,
    pub span: FileSpan,
}

impl<T> Deref for Spanned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}
