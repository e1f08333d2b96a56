//! The first pass of a load, which checks the syntax of each file and finds every declaration.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::defs::tables::FileLayout;
use super::index::Declaration;
use super::patch::Directive;
use super::read_context::{self, FileSpan, Problem, UnparsedValue};
use super::source_file::is_messages;
use super::text::nfc;
use super::{Entries, SourceFile};

/// The declarations of one kind by name, each list in the order of loading.
pub(super) type Declarations = BTreeMap<String, Vec<Declaration>>;

#[derive(Default)]
pub(super) struct Listing {
    pub kinds: BTreeMap<&'static str, Declarations>,
    pub problems: Vec<Problem>,
    /// Whether any file has a syntax error.
    pub has_broken_file: bool,
}

impl Listing {
    pub fn of(files: &[SourceFile]) -> Self {
        let mut listing = Self::default();
        (0..files.len()).for_each(|index| listing.add_file(files, index));
        for declarations in listing.kinds.values_mut().flat_map(BTreeMap::values_mut) {
            // A mod's patches come after its own definitions, whatever its files are called.
            declarations.sort_by_key(|declared| (files[declared.body.file].layer, !declared.defines()));
        }
        listing
    }

    fn add_file(&mut self, files: &[SourceFile], index: usize) {
        let file = &files[index];
        let whole_file = FileSpan::whole(index, &file.text);
        let file_start = FileSpan { file: index, bytes: 0..0 };
        match FileLayout::of(&file.path) {
            Some((kind, None)) => {
                let entries = self.parse_syntax::<Entries<String, UnparsedValue>>(file, &whole_file);
                for (name, UnparsedValue(body)) in entries.unwrap_or_default().0 {
                    self.declare(files, kind, &nfc(&name.value), name.span.clone(), body);
                }
            }
            Some((kind, Some(name))) => {
                if file.path.ends_with(".ron") {
                    self.parse_syntax::<serde::de::IgnoredAny>(file, &whole_file);
                }
                self.declare(files, kind, name, file_start, whole_file);
            }
            None if is_messages(&file.path) => {}
            None => self.problems.push(Problem::new(&file_start, FileLayout::unknown_kind_message(&file.path))),
        }
    }

    fn parse_syntax<T: DeserializeOwned>(&mut self, file: &SourceFile, span: &FileSpan) -> Option<T> {
        let (value, log) = read_context::read(&Arc::default(), &file.text, span);
        self.has_broken_file |= value.is_none();
        self.problems.extend(log.problems);
        value
    }

    /// Records a declaration. Two definitions of one name in the same layer are an error.
    fn declare(&mut self, files: &[SourceFile], kind: &'static str, name: &str, name_span: FileSpan, body: FileSpan) {
        let file = &files[body.file];
        let directive = if file.path.ends_with(".ron") { Directive::of(&file.text[body.bytes.clone()]) } else { None };
        let declared = Declaration { name_span, body, directive };
        let declarations = self.kinds.entry(kind).or_default().entry(name.into()).or_default();
        if let Some(earlier) = declarations.iter().rfind(|earlier| earlier.defines())
            && let other = &files[earlier.body.file]
            && declared.defines()
            && earlier.body.file != declared.body.file
            && (other.layer, other.is_misplaced) == (file.layer, file.is_misplaced)
        {
            let message = format!("the {kind} `{name}` is also defined in {}", other.display_path);
            self.problems.push(Problem::new(&declared.name_span, message));
        }
        declarations.push(declared);
    }
}
