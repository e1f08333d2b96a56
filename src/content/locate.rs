//! Turns problems, which have byte offsets, into diagnostics, which have lines and columns.

use super::diagnostic::{Diagnostic, LineCursor};
use super::read_context::{FileSpan, Problem};
use super::source_file::{SourceFile, written_at};

impl Diagnostic {
    /// A diagnostic for each of `problems`, in the same order. Each file is scanned only once.
    pub(super) fn all(problems: &[Problem], files: &[SourceFile]) -> Vec<Self> {
        let as_written = |problem: &Problem| {
            let (file, bytes) = written_at(files, problem.span.file, problem.span.bytes.clone());
            Problem::new(&FileSpan { file, bytes }, &problem.message)
        };
        let mut sorted: Vec<_> = problems.iter().map(as_written).enumerate().collect();
        sorted.sort_by_key(|(_, problem)| (problem.span.file, problem.span.bytes.start));
        let mut diagnostics = Vec::new();
        for in_file in sorted.chunk_by(|(_, one), (_, other)| one.span.file == other.span.file) {
            let mut cursor = LineCursor::new(&files[in_file[0].1.span.file]);
            for (position, problem) in in_file {
                diagnostics.push((*position, cursor.diagnose(problem.span.bytes.clone(), problem.message.clone())));
            }
        }
        diagnostics.sort_by_key(|(position, _)| *position);
        diagnostics.into_iter().map(|(_, diagnostic)| diagnostic).collect()
    }
}
