//! Errors and warnings about content, with the place that they point to.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde::Serialize;

use super::scope::Problem;
use super::source::SourceFile;

/// How many bytes of a long line are kept on each side of a problem.
const CONTEXT: usize = 400;

/// One problem in a content file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The path of the file.
    pub file: String,
    /// From 1. A problem with a whole file is on line 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// The cause.
    pub message: String,
    #[serde(skip)]
    excerpt: Option<Excerpt>,
}

/// A source line, and the bytes of it to underline.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Excerpt {
    text: String,
    from: usize,
    to: usize,
    /// The start of the line is left out.
    is_cut: bool,
}

/// Counts lines and columns while it moves forward through a file.
struct Cursor<'a> {
    file: &'a SourceFile,
    at: usize,
    line_start: usize,
    line: usize,
    column: usize,
}

impl<'a> Cursor<'a> {
    fn new(file: &'a SourceFile) -> Self {
        Self { file, at: 0, line_start: 0, line: 1, column: 1 }
    }

    /// `bytes` may not start before those of the last call.
    fn diagnose(&mut self, bytes: Range<usize>, message: String) -> Diagnostic {
        let text = self.file.text.as_str();
        let start = text.floor_char_boundary(bytes.start);
        for (offset, character) in text[self.at..start].char_indices() {
            self.column += 1;
            if character == '\n' {
                (self.line, self.column, self.line_start) = (self.line + 1, 1, self.at + offset + 1);
            }
        }
        self.at = start;
        let first = self.line_start.max(text.floor_char_boundary(start.saturating_sub(CONTEXT)));
        let head = &text[first..start];
        let tail = text[start..text.floor_char_boundary(start + CONTEXT)].lines().next().unwrap_or_default();
        let excerpt = Excerpt {
            text: format!("{head}{tail}"),
            from: head.len(),
            to: head.len() + tail.floor_char_boundary(bytes.len()),
            is_cut: first > self.line_start,
        };
        let file = self.file.shown.clone();
        Diagnostic { file, line: self.line, column: self.column, message, excerpt: Some(excerpt) }
    }
}

impl Diagnostic {
    pub(crate) fn at(file: &SourceFile, bytes: Range<usize>, message: impl Into<String>) -> Self {
        Cursor::new(file).diagnose(bytes, message.into())
    }

    /// One for each of `problems`, in the same order. Each file is gone through once.
    pub(super) fn all(problems: &[Problem], files: &[SourceFile]) -> Vec<Self> {
        let mut sorted: Vec<_> = problems.iter().enumerate().collect();
        sorted.sort_by_key(|(_, problem)| (problem.place.file, problem.place.bytes.start));
        let mut found = Vec::new();
        for in_file in sorted.chunk_by(|(_, one), (_, other)| one.place.file == other.place.file) {
            let mut cursor = Cursor::new(&files[in_file[0].1.place.file]);
            for (position, problem) in in_file {
                found.push((*position, cursor.diagnose(problem.place.bytes.clone(), problem.message.clone())));
            }
        }
        found.sort_by_key(|(position, _)| *position);
        found.into_iter().map(|(_, diagnostic)| diagnostic).collect()
    }

    pub(crate) fn of_file(file: String, message: String) -> Self {
        Self { file, line: 1, column: 1, message, excerpt: None }
    }

    /// The message with its place and source line, as a compiler would show it.
    pub(crate) fn render(&self, level: Level) -> String {
        let Some(Excerpt { text, from, to, is_cut }) = &self.excerpt else {
            let title = level.primary_title(format!("{}: {}", self.file, self.message));
            return Renderer::plain().render(&[annotate_snippets::Group::with_title(title)]);
        };
        let place = Snippet::source(text).line_start(self.line).annotation(AnnotationKind::Primary.span(*from..*to));
        let report = if *is_cut {
            // The renderer would count the column from the start of the excerpt.
            level.primary_title(format!("{}:{}:{}: {}", self.file, self.line, self.column, self.message)).element(place)
        } else {
            level.primary_title(&self.message).element(place.path(&self.file))
        };
        Renderer::plain().render(&[report])
    }
}

/// Everything that kept content from loading, in order of file and line.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub struct Diagnostics {
    /// Never empty.
    pub errors: Vec<Diagnostic>,
}

impl Diagnostics {
    /// `Ok` if there are no `errors`.
    pub(crate) fn check(mut errors: Vec<Diagnostic>) -> Result<(), Self> {
        errors.sort();
        errors.dedup();
        if errors.is_empty() { Ok(()) } else { Err(Self { errors }) }
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for error in &self.errors {
            writeln!(f, "{}\n", error.render(Level::ERROR))?;
        }
        let count = self.errors.len();
        write!(f, "{count} error{} in the content", if count == 1 { "" } else { "s" })
    }
}
