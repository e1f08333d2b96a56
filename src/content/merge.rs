//! Works out the text of each definition from its declarations: the last definition, and the patches that follow it.

use std::collections::BTreeMap;

use super::index::Declaration;
use super::listing::Declarations;
use super::patch::{self, Directive, FileValue};
use super::read_context::{FileSpan, Problem};
use super::source_file::{FileForm, SourceFile};
use super::suggest::did_you_mean;
use super::syntax::{RonDocument, RonShape};
use super::text::{nfc, skip_header};

/// The most definitions in a chain of `BasedOn`.
const MAX_BASES: usize = 16;
/// The limit on the total of all merged texts, in bytes.
const MAX_MERGED_SIZE: usize = 64 << 20;

/// Merges the declarations of one kind after another.
pub(super) struct Merger {
    /// The source files, followed by the merged texts.
    pub files: Vec<SourceFile>,
    merged_size: usize,
    /// The text of each definition that has been merged, by kind and name.
    bodies: BTreeMap<(&'static str, String), FileSpan>,
}

/// The declarations that make up a definition: the last that defines it, and then its patches. A patch that comes
/// before every definition applies too, so that a mod need not load after the one that it patches.
pub(super) fn in_effect(declarations: &[Declaration]) -> Vec<&Declaration> {
    let first = declarations.iter().position(Declaration::defines);
    let last = declarations.iter().rposition(Declaration::defines);
    let (Some(first), Some(last)) = (first, last) else { return Vec::new() };
    let changes = declarations[..first].iter().chain(&declarations[last + 1..]);
    let patches = changes.filter(|declared| !declared.removes());
    [&declarations[last]].into_iter().chain(patches).collect()
}

pub(super) fn is_removed(declarations: &[Declaration]) -> bool {
    let mut since_defined = declarations.iter().rev().take_while(|declared| !declared.defines());
    since_defined.any(Declaration::removes)
}

impl Merger {
    pub fn new(files: Vec<SourceFile>) -> Self {
        Self { files, merged_size: 0, bodies: BTreeMap::new() }
    }

    pub fn text(&self, span: &FileSpan) -> &str {
        &self.files[span.file].text[span.bytes.clone()]
    }

    /// The text of the `kind` called `name`, which must be in `all`. A removed definition still has one.
    pub fn body(&mut self, kind: &'static str, all: &Declarations, name: &str) -> Result<FileSpan, Problem> {
        self.body_at_depth(kind, all, name, 0)
    }

    fn body_at_depth(
        &mut self,
        kind: &'static str,
        all: &Declarations,
        name: &str,
        depth: usize,
    ) -> Result<FileSpan, Problem> {
        match &all[name][..] {
            [Declaration { directive: None, body, .. }] => return Ok(body.clone()),
            _ if let Some(body) = self.bodies.get(&(kind, name.into())) => return Ok(body.clone()),
            _ => {}
        }
        let steps = in_effect(&all[name]);
        let Some(body) = self.merge(kind, all, &steps, depth)? else {
            let message = format!("there is no {kind} called `{name}` to change{}", hint(all, name));
            return Err(Problem::new(&all[name][0].name_span, message));
        };
        self.bodies.insert((kind, name.into()), body.clone());
        Ok(body)
    }

    /// The result of `steps`, which are a definition and its patches. `None` if there are none.
    pub fn merge(
        &mut self,
        kind: &'static str,
        all: &Declarations,
        steps: &[&Declaration],
        depth: usize,
    ) -> Result<Option<FileSpan>, Problem> {
        let mut body = None;
        for step in steps {
            if step.directive.is_none() {
                body = Some(step.body.clone());
                continue;
            }
            let document = self.parse(&step.body)?;
            let written = FileValue::root_of(&document, &step.body);
            let (base, patch) = match body {
                Some(body) => (body, Some(written)),
                None => {
                    let patch = written.value.items().nth(1).map(|patch| written.inner(patch));
                    (self.base_of(kind, all, written, depth)?, patch)
                }
            };
            body = Some(patch.map_or(Ok(base.clone()), |patch| self.patched(&base, patch))?);
        }
        Ok(body)
    }

    /// The text of the definition that a `BasedOn` names.
    pub fn base_of(
        &mut self,
        kind: &'static str,
        all: &Declarations,
        based_on: FileValue,
        depth: usize,
    ) -> Result<FileSpan, Problem> {
        let arguments: Vec<_> = based_on.value.items().collect();
        let ([base] | [base, _]) = arguments[..] else { return Err(based_on_usage(based_on)) };
        let has_patch_or_nothing = arguments.get(1).is_none_or(|patch| Directive::of(patch.name()).is_some());
        if based_on.value.shape() != RonShape::Tuple || !base.source().ends_with('"') || !has_patch_or_nothing {
            return Err(based_on_usage(based_on));
        }
        let name = nfc(base.as_str());
        let problem = |message: String| Err(based_on.inner(base).problem(message));
        if !all.contains_key(&*name) {
            return problem(format!("there is no {kind} called `{name}`{}", hint(all, &name)));
        }
        if depth == MAX_BASES {
            return problem(format!(
                "this is based on itself, or on a chain of over {MAX_BASES} others; to change a {kind}, use `Patch`"
            ));
        }
        self.body_at_depth(kind, all, &name, depth + 1)
    }

    fn patched(&mut self, base: &FileSpan, patch: FileValue) -> Result<FileSpan, Problem> {
        if matches!(self.files[base.file].form, FileForm::Audio(_)) {
            return Err(patch.problem("an audio file cannot be patched; replace it"));
        }
        let document = self.parse(base)?;
        let base = FileValue::root_of(&document, base);
        self.write(&[base, patch], |merged| patch::apply(Some(base), patch, merged))
    }

    /// Adds the text that `write` puts together from `inputs`, with the RON extensions that their files enable.
    pub fn write(
        &mut self,
        inputs: &[FileValue],
        write: impl FnOnce(&mut SourceFile) -> Result<(), Problem>,
    ) -> Result<FileSpan, Problem> {
        let mut merged = SourceFile::merged();
        for input in inputs {
            let text = &self.files[input.file].text;
            let header = &text[..text.len() - skip_header(text).len()];
            merged.push_copy(if header.contains("#!") { header } else { "" }, input.file, 0);
        }
        let start = merged.text.len();
        write(&mut merged)?;
        self.merged_size += merged.text.len();
        if self.merged_size > MAX_MERGED_SIZE {
            return Err(inputs[inputs.len() - 1].problem("the patched definitions come to over 64 MB, the limit"));
        }
        let span = FileSpan { file: self.files.len(), bytes: start..merged.text.len() };
        self.files.push(merged);
        Ok(span)
    }

    pub fn parse(&self, span: &FileSpan) -> Result<RonDocument, Problem> {
        RonDocument::parse(self.text(span)).ok_or_else(|| Problem::new(span, "this is not one RON value"))
    }
}

fn based_on_usage(based_on: FileValue) -> Problem {
    based_on.problem("expected `BasedOn(\"name\")` or `BasedOn(\"name\", Patch(field: value))`")
}

fn hint(all: &Declarations, name: &str) -> String {
    did_you_mean(name, all.keys().map(String::as_str).filter(|other| *other != name))
}
