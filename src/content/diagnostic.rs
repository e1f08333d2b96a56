//! Errors and warnings about content, with the place that they point to.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde::Serialize;

use super::source::SourceFile;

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
}

impl Diagnostic {
    pub(crate) fn at(file: &SourceFile, bytes: Range<usize>, message: impl Into<String>) -> Self {
        let (before, after) = file.text.split_at(file.text.floor_char_boundary(bytes.start));
        let head = before.rsplit('\n').next().unwrap_or_default();
        let tail = after.lines().next().unwrap_or_default();
        let to = head.len() + tail.floor_char_boundary(bytes.len());
        Self {
            file: file.shown.clone(),
            line: before.matches('\n').count() + 1,
            column: head.chars().count() + 1,
            message: message.into(),
            excerpt: Some(Excerpt { text: format!("{head}{tail}"), from: head.len(), to }),
        }
    }

    pub(crate) fn of_file(file: String, message: String) -> Self {
        Self { file, line: 1, column: 1, message, excerpt: None }
    }

    /// The message with its place and source line, as a compiler would show it.
    pub(crate) fn render(&self, level: Level) -> String {
        let Some(Excerpt { text, from, to }) = &self.excerpt else {
            let title = level.primary_title(format!("{}: {}", self.file, self.message));
            return Renderer::plain().render(&[annotate_snippets::Group::with_title(title)]);
        };
        let place = Snippet::source(text).line_start(self.line).path(&self.file);
        let report =
            level.primary_title(&self.message).element(place.annotation(AnnotationKind::Primary.span(*from..*to)));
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

/// The end of a message about the unknown `name`: the nearest of `known`, or nothing if none is near.
pub(crate) fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let name: String = name.to_lowercase().chars().take(100).collect();
    let distances = known.into_iter().map(|other| (strsim::osa_distance(&name, &other.to_lowercase()), other));
    match distances.min().filter(|&(distance, _)| distance <= 1 + name.len() / 4) {
        Some((_, nearest)) => format!("; did you mean `{nearest}`?"),
        None => String::new(),
    }
}
