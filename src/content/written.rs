//! Finds where a definition is written without loading anything, so that the editor can change one that has errors.

use std::ops::Range;

use super::defs::tables::FileLayout;
use super::index::DefName;
use super::listing::{Declarations, Listing};
use super::merge::{self, Merger};
use super::patch::{Directive, FileValue};
use super::read_context::FileSpan;
use super::source::Sources;
use super::source_file::SourceFile;
use super::syntax::to_ron;

/// A definition, and the last of the declarations that make it up.
#[derive(Clone, Debug)]
pub(crate) struct WrittenDef {
    /// The text with every patch applied.
    pub text: String,
    /// The file of the last declaration.
    pub file: SourceFile,
    /// The bytes of that file that follow the name.
    pub body: Range<usize>,
    pub directive: Option<Directive>,
    /// The text that the last declaration changes, if it has a directive.
    pub base: Option<String>,
    /// Whether an earlier declaration would define the name if the last one were deleted.
    pub hides_another: bool,
}

/// The definitions of one kind, as they are written.
pub(crate) struct WrittenKind {
    kind: &'static str,
    declarations: Declarations,
    merger: Merger,
}

impl Sources {
    /// Adds a layer in which `def` is `text`.
    pub(crate) fn with_definition(self, def: &DefName, text: &str) -> Self {
        let layout = FileLayout::of_kind(def.kind);
        match layout {
            FileLayout::Map(_) => {
                self.with_files([(&*layout.path("changed"), &*format!("{{{}: {text}}}", to_ron(&def.name)))])
            }
            FileLayout::OnePerFile(..) => self.with_files([(&*layout.path(&def.name), text)]),
        }
    }

    /// The sources that hold definitions of `kind`, and pass `is_wanted`.
    pub(crate) fn of_kind(&self, kind: &str, is_wanted: impl Fn(&SourceFile) -> bool) -> Self {
        let folder = FileLayout::of_kind(kind).folder();
        let in_folder = self.files.iter().filter(|file| file.path.starts_with(folder));
        let files = in_folder.filter(|file| is_wanted(file) && FileLayout::kind_in(&file.path) == Some(kind));
        let files = files.cloned().collect();
        Self { files, top_layer: self.top_layer, ..Self::empty() }
    }
}

impl WrittenKind {
    /// A file with a syntax error is left out.
    pub fn new(sources: Sources, kind: &'static str) -> Self {
        let declarations = Listing::of(&sources.files).kinds.remove(kind).unwrap_or_default();
        Self { kind, declarations, merger: Merger::new(sources.files) }
    }

    pub fn names(&self) -> Vec<DefName> {
        let present = self.declarations.iter().filter(|(_, declarations)| !merge::is_removed(declarations));
        present.map(|(name, _)| DefName::new(self.kind, name)).collect()
    }

    /// Whether anything defines, patches or removes `name`.
    pub fn declares(&self, name: &str) -> bool {
        self.declarations.contains_key(name)
    }

    /// `None` if there is no such definition, or its patches cannot be applied.
    pub fn get(&mut self, name: &str) -> Option<WrittenDef> {
        let Self { kind, declarations: all, merger } = self;
        let declarations = all.get(name).filter(|declarations| !merge::is_removed(declarations))?;
        let steps = merge::in_effect(declarations);
        let (last, earlier) = steps.split_last()?;
        let body = merger.body(kind, all, name).ok()?;
        let base = match last.directive {
            None => None,
            Some(Directive::BasedOn) => {
                let document = merger.parse(&last.body).ok()?;
                let written = FileValue::root_of(&document, &last.body);
                merger.base_of(kind, all, written, 0).ok()
            }
            Some(_) => merger.merge(kind, all, earlier, 0).ok()?,
        };
        let text = |span: &FileSpan| merger.text(span).to_owned();
        Some(WrittenDef {
            text: text(&body),
            file: merger.files[last.body.file].clone(),
            body: last.body.bytes.clone(),
            directive: last.directive,
            base: base.as_ref().map(text),
            hides_another: declarations.len() > 1,
        })
    }
}
