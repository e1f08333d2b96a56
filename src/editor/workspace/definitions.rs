//! Reads and changes single definitions, whichever files they are written in.
//!
//! The user's own definition is changed where it is. A change to any other becomes a patch in a file of its own, except
//! that a room or a level is copied whole.

use std::sync::Arc;

use super::{FileKind, Workspace};
use crate::content::patch::{Directive, patch_between};
use crate::content::schema::ContentSchema;
use crate::content::syntax::{RonDocument, RonValue, to_ron};
use crate::content::{DefName, FileForm, FileLayout, Sources, WrittenDef, WrittenKind};
use crate::live::with_edits;

/// A word that is in the text of any file whose definitions depend on others.
const BASED_ON: &str = "BasedOn";

impl Workspace {
    /// The files of `kind` as they would be if everything were saved, of those whose path and text pass `is_wanted`.
    fn sources(&self, kind: &str, is_wanted: impl Fn(&str, &str) -> bool) -> Sources {
        let on_disk =
            self.disk.of_kind(kind, |file| self.drafts.contains_key(&file.path) || is_wanted(&file.path, &file.text));
        let drafts = self.drafts.iter().filter(|(path, _)| FileLayout::kind_in(path) == Some(kind));
        with_edits(on_disk, drafts.map(|(path, draft)| (path, &draft.text)))
            .of_kind(kind, |file| is_wanted(&file.path, &file.text))
    }

    /// The declarations of at least the files that pass `is_wanted`, and of all that those depend on.
    fn declarations(&self, kind: &'static str, is_wanted: impl Fn(&str, &str) -> bool) -> WrittenKind {
        let sources = self.sources(kind, is_wanted);
        let needs_all = sources.files.iter().any(|file| file.text.contains(BASED_ON));
        WrittenKind::new(if needs_all { self.sources(kind, |_, _| true) } else { sources }, kind)
    }

    fn declarations_of(&self, def: &DefName) -> WrittenKind {
        let quoted = to_ron(&def.name);
        self.declarations(def.kind, |path, text| match FileLayout::of(path) {
            Some((_, Some(name))) => name == def.name,
            // A name that is not ASCII can be written in several ways.
            _ => text.contains(&quoted) || !quoted.is_ascii(),
        })
    }

    /// `None` if there is no such definition, or its file has a syntax error.
    pub fn definition(&self, def: &DefName) -> Option<Arc<WrittenDef>> {
        let mut cache = self.definition_cache.lock().expect("no look-up panics");
        cache.entry(def.clone()).or_insert_with(|| self.declarations_of(def).get(&def.name).map(Arc::new)).clone()
    }

    /// Whether any file defines, patches or removes `def`.
    pub(super) fn is_declared(&self, def: &DefName) -> bool {
        self.declarations_of(def).declares(&def.name)
    }

    /// Whether the last declaration of `written` is in a file that is saved in place.
    pub fn owns(&self, written: &WrittenDef) -> bool {
        written.file.is_editable() && self.user_text(&written.file.path) == Some(&written.file.text)
    }

    /// The text of the room or level at `path`, with any patch applied.
    pub fn patched_text(&self, path: &str) -> Option<String> {
        let text = self.text(path)?;
        let written = Directive::of(text).and_then(|_| self.definition(&FileKind::of(path)?.def(path)));
        Some(written.map_or(text.into(), |written| written.text.clone()))
    }

    /// Makes `text` the [`patched_text`](Self::patched_text) at `path`.
    pub fn edit_patched(&mut self, path: &str, text: String) {
        let def = self.text(path).and_then(Directive::of).and(FileKind::of(path)).map(|kind| kind.def(path));
        match def.filter(|def| self.definition(def).is_some()) {
            Some(def) => self.write_definition(&def, text),
            None => self.edit(path, text),
        }
    }

    /// Makes `text` the definition of `def`, which need not exist yet.
    pub fn write_definition(&mut self, def: &DefName, text: String) {
        let Some(written) = self.definition(def) else { return self.declare(def, &text) };
        if text == written.text {
            return;
        }
        let declaration = match (self.owns(&written), FileLayout::of_kind(def.kind)) {
            (true, _) if written.directive.is_none() => Some(text),
            (true, _) => updated_patch(&written, &text),
            (false, FileLayout::OnePerFile(..)) => return self.declare(def, &text),
            (false, FileLayout::Map(_)) => {
                let documents = RonDocument::parse(&written.text).zip(RonDocument::parse(&text));
                let patch = documents.map_or(Some(text), |(old, new)| patch_between(old.root(), new.root(), None));
                return patch.into_iter().for_each(|patch| self.declare(def, &patch));
            }
        };
        match declaration {
            Some(declaration) => self.replace_declaration(&written, declaration),
            None => self.delete_declaration(&written.file.path, def),
        }
    }

    /// Writes a user file in which `body` follows the name of `def`.
    fn declare(&mut self, def: &DefName, body: &str) {
        match FileLayout::of_kind(def.kind) {
            FileLayout::Map(_) => {
                let entry = format!("{}: {}", to_ron(&def.name), body.trim().replace("\r\n", "\n"));
                self.edit(&self.unused_path(def), format!("{{\n    {entry},\n}}\n"));
            }
            layout => self.edit(&layout.path(&def.name), body.into()),
        }
    }

    fn replace_declaration(&mut self, WrittenDef { file, body, .. }: &WrittenDef, new: String) {
        let is_whole_file = body.len() == file.text.len();
        let new = if is_whole_file || !file.text.contains("\r\n") {
            new
        } else {
            new.replace("\r\n", "\n").replace('\n', "\r\n")
        };
        self.edit(&file.path, [&file.text[..body.start], &new, &file.text[body.end..]].concat());
    }

    /// Deletes what the user file at `path` says about `def`, and the file too if nothing else is in it.
    pub fn delete_declaration(&mut self, path: &str, def: &DefName) {
        let is_map = matches!(FileLayout::of(path), Some((_, None)));
        let map = if is_map { self.text(path).and_then(RonDocument::parse) } else { None };
        let rest = map.map(|map| {
            map.text_with(entry_of(map.root(), def).map(|index| map.root().remove(index)).unwrap_or_default())
        });
        let is_significant = |character: char| !character.is_whitespace() && !"{}".contains(character);
        match rest.filter(|rest| rest.contains(is_significant)) {
            Some(rest) => self.edit(path, rest),
            None => self.delete(path),
        }
    }

    /// Deletes the user's own definition of `def` or change to it, which may uncover the original. Any other definition
    /// is removed by the user's mod.
    pub fn remove(&mut self, def: &DefName) {
        match self.definition(def) {
            Some(written) if !self.owns(&written) => self.declare(def, "Remove\n"),
            Some(written) => self.delete_declaration(&written.file.path, def),
            None => {}
        }
        if !self.is_declared(def) {
            self.edit_uses(def, None);
        }
    }

    /// Gives `def` the name `new`, everywhere that it is used.
    pub fn rename(&mut self, def: &DefName, new: &DefName) {
        let Some(written) = self.definition(def) else { return };
        let is_own = self.owns(&written);
        let is_only_own = is_own && !written.hides_another;
        let is_in_map = matches!(FileLayout::of_kind(def.kind), FileLayout::Map(_));
        match RonDocument::parse(&written.file.text) {
            Some(map) if is_only_own && is_in_map => {
                let key = entry_of(map.root(), def).and_then(|index| map.root().entries().nth(index));
                self.edit(
                    &written.file.path,
                    map.text_with(key.map(|(key, _)| key.replace(&to_ron(&new.name))).unwrap_or_default()),
                );
            }
            _ => {
                self.declare(new, if is_only_own { &written.file.text } else { &written.text });
                if is_own {
                    self.delete_declaration(&written.file.path, def);
                }
                if self.definition(def).is_some_and(|original| original.file.path.ends_with(".ron")) {
                    self.declare(def, "Remove\n");
                }
            }
        }
        self.edit_bases(def, new);
        self.edit_uses(def, Some(new));
    }

    /// The definitions in the files of `kind` that hold the name of `def`.
    fn mentioning(&self, kind: &'static str, def: &DefName) -> Vec<DefName> {
        let quoted = to_ron(&def.name);
        WrittenKind::new(self.sources(kind, |path, text| path.ends_with(".ron") && text.contains(&quoted)), kind)
            .names()
    }

    /// Puts `new` in place of `def` wherever that is named. With `None`, removes each item of a list that names it.
    fn edit_uses(&mut self, def: &DefName, new: Option<&DefName>) {
        let schema = ContentSchema::get();
        for user in FileLayout::kinds().flat_map(|kind| self.mentioning(kind, def)).collect::<Vec<_>>() {
            let Some(document) = self.definition(&user).and_then(|written| RonDocument::parse(&written.text)) else {
                continue;
            };
            let uses = schema.ids_in(schema.kind_type(user.kind), document.root()).into_iter();
            let edits = uses.filter(|used| used.kind == def.kind && used.name.as_str() == def.name).filter_map(
                |used| match new {
                    Some(new) => Some(used.name.replace(&to_ron(&new.name))),
                    None => used.item.map(|(list, index)| list.remove(index)),
                },
            );
            self.write_definition(&user, document.text_with(edits.flatten().collect()));
        }
    }

    /// Makes each of the user's definitions that is based on `def` be based on `new`.
    fn edit_bases(&mut self, def: &DefName, new: &DefName) {
        let files = self.sources(def.kind, |_, text| text.contains(BASED_ON)).files;
        for file in files.iter().filter(|file| file.is_editable() && file.form == FileForm::Text) {
            let Some(document) = RonDocument::parse(&file.text) else { continue };
            let declarations = document.root().items().chain([document.root()]).filter(|body| body.name() == BASED_ON);
            let bases = declarations.filter_map(|body| body.items().next()).filter(|base| base.as_str() == def.name);
            self.edit(
                &file.path,
                document.text_with(bases.flat_map(|base| base.replace(&to_ron(&new.name))).collect()),
            );
        }
    }
}

fn entry_of(map: RonValue, def: &DefName) -> Option<usize> {
    let name = to_ron(&def.name);
    map.entries().position(|(key, _)| key.normalized() == name)
}

/// The declaration that gives `text` in place of the patch or `BasedOn` of `written`. `None` if no patch is needed.
fn updated_patch(written: &WrittenDef, text: &str) -> Option<String> {
    let texts = [written.base.as_deref().unwrap_or_default(), text, &written.file.text[written.body.clone()]];
    let [Some(base), Some(new), Some(declaration)] = texts.map(RonDocument::parse) else { return Some(text.into()) };
    let root = declaration.root();
    if written.directive != Some(Directive::BasedOn) {
        return Some(declaration.text_with(vec![(root.span(), patch_between(base.root(), new.root(), Some(root))?)]));
    }
    let old = root.items().nth(1);
    Some(declaration.text_with(match (patch_between(base.root(), new.root(), old), old) {
        (Some(whole), _) if Directive::of(&whole).is_none() => vec![(root.span(), whole)],
        (Some(patch), Some(old)) => vec![(old.span(), patch)],
        (Some(patch), None) => root.push(&patch),
        (None, Some(_)) => root.remove(1),
        (None, None) => Vec::new(),
    }))
}
