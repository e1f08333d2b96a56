//! Errors and warnings about content, with their file, line and column.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde::Serialize;

use super::source_file::{FileForm, SourceFile};

/// How many bytes of a long line are kept on each side of a problem.
const CONTEXT_BYTES: usize = 400;

/// One problem in a content file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The path of the file.
    pub file: String,
    /// Counted from 1. A problem with a whole file is on line 1.
    pub line: usize,
    /// Counted from 1, in characters.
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
    /// Whether the start of the line is left out.
    is_truncated: bool,
}

/// Counts lines and columns while it moves forward through a file.
pub(super) struct LineCursor<'a> {
    file: &'a SourceFile,
    /// The byte that the cursor has reached.
    offset: usize,
    line_start: usize,
    line: usize,
    column: usize,
}

impl<'a> LineCursor<'a> {
    pub fn new(file: &'a SourceFile) -> Self {
        Self { file, offset: 0, line_start: 0, line: 1, column: 1 }
    }

    /// A diagnostic for `bytes`, which must not start before the `bytes` of the previous call.
    pub fn diagnose(&mut self, bytes: Range<usize>, message: String) -> Diagnostic {
        let text = self.file.text.as_str();
        let start = text.floor_char_boundary(bytes.start);
        for (skipped, character) in text[self.offset..start].char_indices() {
            self.column += 1;
            if character == '\n' {
                self.line += 1;
                self.column = 1;
                self.line_start = self.offset + skipped + 1;
            }
        }
        self.offset = start;
        let excerpt_start = self.line_start.max(text.floor_char_boundary(start.saturating_sub(CONTEXT_BYTES)));
        let before = &text[excerpt_start..start];
        let after = text[start..text.floor_char_boundary(start + CONTEXT_BYTES)].lines().next().unwrap_or_default();
        let excerpt = Excerpt {
            text: format!("{before}{after}"),
            from: before.len(),
            to: before.len() + after.floor_char_boundary(bytes.len()),
            is_truncated: excerpt_start > self.line_start,
        };
        let file = self.file.display_path.clone();
        if self.file.form != FileForm::Text {
            return Diagnostic::of_file(file, message);
        }
        Diagnostic { file, line: self.line, column: self.column, message, excerpt: Some(excerpt) }
    }
}

impl Diagnostic {
    pub(crate) fn at(file: &SourceFile, bytes: Range<usize>, message: impl Into<String>) -> Self {
        LineCursor::new(file).diagnose(bytes, message.into())
    }

    /// A diagnostic about a whole file.
    pub(crate) fn of_file(file: String, message: String) -> Self {
        Self { file, line: 1, column: 1, message, excerpt: None }
    }

    /// The message with its position and source line, as a compiler would show it.
    pub(crate) fn render(&self, level: Level) -> String {
        let Some(Excerpt { text, from, to, is_truncated }) = &self.excerpt else {
            let title = level.primary_title(format!("{}: {}", self.file, self.message));
            return Renderer::plain().render(&[annotate_snippets::Group::with_title(title)]);
        };
        let snippet = Snippet::source(text).line_start(self.line).annotation(AnnotationKind::Primary.span(*from..*to));
        let report = if *is_truncated {
            // The renderer would count the column from the start of the excerpt.
            level
                .primary_title(format!("{}:{}:{}: {}", self.file, self.line, self.column, self.message))
                .element(snippet)
        } else {
            level.primary_title(&self.message).element(snippet.path(&self.file))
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
    /// `errors` must not be empty.
    pub(super) fn new(mut errors: Vec<Diagnostic>) -> Self {
        errors.sort();
        errors.dedup();
        Self { errors }
    }

    /// `Ok` if there are no `errors`.
    pub(crate) fn check(errors: Vec<Diagnostic>) -> Result<(), Self> {
        if errors.is_empty() { Ok(()) } else { Err(Self::new(errors)) }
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
