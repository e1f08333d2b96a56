//! Turns problems, which have byte offsets, into diagnostics, which have lines and columns.

use super::diagnostic::{Diagnostic, LineCursor};
use super::scope::Problem;
use super::source_file::SourceFile;

impl Diagnostic {
    /// A diagnostic for each of `problems`, in the same order. Each file is scanned only once.
    pub(super) fn all(problems: &[Problem], files: &[SourceFile]) -> Vec<Self> {
        let mut sorted: Vec<_> = problems.iter().enumerate().collect();
        sorted.sort_by_key(|(_, problem)| (problem.place.file, problem.place.bytes.start));
        let mut found = Vec::new();
        for in_file in sorted.chunk_by(|(_, one), (_, other)| one.place.file == other.place.file) {
            let mut cursor = LineCursor::new(&files[in_file[0].1.place.file]);
            for (position, problem) in in_file {
                found.push((*position, cursor.diagnose(problem.place.bytes.clone(), problem.message.clone())));
            }
        }
        found.sort_by_key(|(position, _)| *position);
        found.into_iter().map(|(_, diagnostic)| diagnostic).collect()
    }
}
