//! Look-ups in loaded content by kind and name, for tools that work on any kind of definition.

use super::defs::tables::{Content, FileLayout};
use super::index::{DefEntry, DefName, ModOverlap};
use super::mod_info::ModInfo;
use super::read_context::FileSpan;
use super::source_file::FileOrigin;
use super::{Def, Diagnostic, Id, SourceFile};

impl Content {
    /// Every mod that was found, in the order of loading.
    pub(crate) fn mods(&self) -> &[ModInfo] {
        &self.0.mods
    }

    /// The names of the mods that are loaded.
    pub(crate) fn mod_names(&self) -> Vec<String> {
        let has_files = |index: &usize| self.files().iter().any(|file| file.mod_index == Some(*index));
        (0..self.mods().len()).filter(has_files).map(|index| self.mods()[index].name()).collect()
    }

    /// Those of `names` that no loaded mod has.
    pub(crate) fn missing_mods<'a>(&self, names: impl IntoIterator<Item = &'a String>) -> Vec<String> {
        let is_loaded = |name: &String| self.mods().iter().any(|info| info.is_on() && info.is_called(name));
        names.into_iter().filter(|name| !is_loaded(name)).cloned().collect()
    }

    pub(crate) fn overlaps(&self) -> &[ModOverlap] {
        &self.0.overlaps
    }

    pub(crate) fn def_name<T: Def>(&self, id: Id<T>) -> DefName {
        DefName::new(T::KIND, self.name(id))
    }

    /// Every definition of every kind.
    pub(crate) fn def_names(&self) -> impl Iterator<Item = DefName> {
        FileLayout::kinds().flat_map(|kind| self.names()[kind].iter().map(move |name| DefName::new(kind, name)))
    }

    fn entry(&self, def: &DefName) -> Option<&DefEntry> {
        Some(&self.0.index[def.kind][self.names()[def.kind].binary_search(&def.name).ok()?])
    }

    /// The text of `def`, with every patch applied.
    pub(crate) fn text_of(&self, def: &DefName) -> Option<&str> {
        let body = &self.entry(def)?.body;
        Some(&self.files()[body.file].text[body.bytes.clone()])
    }

    /// The files that define and then patch `def`.
    pub(crate) fn files_of(&self, def: &DefName) -> impl DoubleEndedIterator<Item = &SourceFile> + use<'_> {
        let declarations = self.entry(def).into_iter().flat_map(|entry| &entry.declarations);
        declarations.map(|declared| &self.files()[declared.body.file])
    }

    pub(crate) fn is_from_mod(&self, def: &DefName) -> bool {
        self.files_of(def).any(|file| file.origin != FileOrigin::Game)
    }

    /// Where the byte `offset` of the text of `def` is written or, without an offset, where the name is.
    pub(crate) fn place_in(&self, def: &DefName, offset: Option<usize>) -> Option<Diagnostic> {
        let DefEntry { name_span, body, .. } = self.entry(def)?;
        let span = offset.map(|offset| body.bytes.start + offset).map(|at| FileSpan { file: body.file, bytes: at..at });
        Some(self.diagnose(span.as_ref().unwrap_or(name_span), ""))
    }

    /// The definitions that `def` names, each with the byte offset in its text.
    pub(crate) fn references_of(&self, def: &DefName) -> impl Iterator<Item = (DefName, usize)> + use<'_> {
        self.entry(def).into_iter().flat_map(move |entry| {
            entry.references.iter().map(move |to| {
                let offset = to.span.bytes.start.saturating_sub(entry.body.bytes.start);
                (DefName::new(to.kind, &self.names()[to.kind][to.index]), offset)
            })
        })
    }

    /// The definitions that name `def`.
    pub(crate) fn users_of(&self, def: &DefName) -> Vec<DefName> {
        let Ok(index) = self.names()[def.kind].binary_search(&def.name) else { return Vec::new() };
        let names_def = |entry: &DefEntry| entry.references.iter().any(|to| to.index == index && to.kind == def.kind);
        let users = FileLayout::kinds().flat_map(|kind| {
            let entries = self.0.index[kind].iter().zip(&self.names()[kind]);
            entries.filter(|(entry, _)| names_def(entry)).map(move |(_, name)| DefName::new(kind, name))
        });
        users.filter(|user| user != def).collect()
    }
}
