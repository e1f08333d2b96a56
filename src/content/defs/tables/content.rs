//! The loaded content, and look-ups in it by id and by name.

use std::ops::Index;
use std::sync::Arc;

use bevy::prelude::Resource;

use super::{Def, Tables};
use crate::content::defs::{Designation, Effects, LevelDef, PropDef, Rules, Tags, TextEntry, TileDef};
use crate::content::index::{DefIndex, ModOverlap};
use crate::content::language_files::Languages;
use crate::content::mod_info::ModInfo;
use crate::content::read_context::{FileSpan, Names, Problem};
use crate::content::text::nfc;
use crate::content::{Diagnostic, Id, SourceFile, did_you_mean};

/// Every definition, resolved and checked. The content never changes, and clones share the same data.
#[derive(Clone, Debug, Resource)]
pub struct Content(pub(in crate::content) Arc<Loaded>);

/// The data that all clones of a [`Content`] share.
#[derive(Clone, Debug)]
pub(in crate::content) struct Loaded {
    /// The files that the content was loaded from, and then the texts of the patched definitions.
    pub files: Arc<[SourceFile]>,
    pub mods: Vec<ModInfo>,
    pub overlaps: Vec<ModOverlap>,
    pub index: Arc<DefIndex>,
    pub names: Arc<Names>,
    pub tables: Tables,
    pub tags: Tags,
    /// Every list of effects in the definitions, so that a list can be referred to by an `Id`.
    pub effect_lists: Vec<Effects>,
    pub languages: Languages,
    /// Every text that players read, in order of definition.
    pub texts: Vec<TextEntry>,
    pub warnings: Vec<Diagnostic>,
}

impl Content {
    /// Warnings about content that loaded, but is probably a mistake.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }

    /// The names of the campaign's levels, in order of depth.
    pub fn levels(&self) -> Vec<&str> {
        self.campaign_levels().map(|(id, _)| self.name(id)).collect()
    }

    /// The levels that routes are made of, in order of depth.
    pub(crate) fn campaign_levels(&self) -> impl Iterator<Item = (Id<LevelDef>, &LevelDef)> {
        let mut levels: Vec<_> = self.all::<LevelDef>().filter(|(_, level)| level.is_in_campaign()).collect();
        levels.sort_by_key(|(_, level)| level.depth);
        levels.into_iter()
    }

    /// The level that the campaign starts on.
    pub(crate) fn first_level(&self) -> Id<LevelDef> {
        let shallowest = || self.campaign_levels().next().expect("loading requires a level").0;
        self.rules().first_level.unwrap_or_else(shallowest)
    }

    /// The name of the collection from which the first level draws rooms of `designation`.
    pub(crate) fn first_collection(&self, designation: Designation) -> Option<&str> {
        Some(self.name(self[self.first_level()].rooms.get(&designation)?.value))
    }

    /// A diagnostic at `span`, for a problem that is found after loading.
    pub(crate) fn diagnose(&self, span: &FileSpan, message: impl Into<String>) -> Diagnostic {
        Problem::new(span, message).diagnostic(&self.0.files)
    }

    /// Whether both values come from the same load.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Whether the definitions of `T` are written the same in both.
    pub(crate) fn has_same_sources<T: Def>(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|content| {
            let files = content.0.index[T::KIND].iter().map(|entry| (&content.files()[entry.body.file], &entry.body));
            let texts = files.map(|(file, body)| (&file.text[body.bytes.clone()], file.form.audio()));
            (&content.names()[T::KIND], texts.collect::<Vec<_>>())
        });
        ours == theirs
    }

    pub(crate) fn files(&self) -> &[SourceFile] {
        &self.0.files
    }

    pub(crate) fn tiles(&self) -> &[TileDef] {
        TileDef::table(self)
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.0.tables.rules[0]
    }

    /// The props that carry `tag`.
    pub(crate) fn tagged(&self, tag: &str) -> &[Id<PropDef>] {
        self.0.tags.get(tag).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn names(&self) -> &Arc<Names> {
        &self.0.names
    }

    pub(crate) fn name<T: Def>(&self, id: Id<T>) -> &str {
        &self.0.names[T::KIND][id.index()]
    }

    /// Every `T`, in order of name.
    pub(crate) fn all<T: Def + 'static>(&self) -> impl Iterator<Item = (Id<T>, &T)> {
        T::table(self).iter().enumerate().map(|(index, def)| (Id::new(index), def))
    }

    pub(crate) fn id_of<T: Def>(&self, name: &str) -> Option<Id<T>> {
        self.0.names[T::KIND].binary_search_by(|other| other.as_str().cmp(&nfc(name))).ok().map(Id::new)
    }

    /// The `T` called `name`, or a message that lists the known ones.
    pub(crate) fn find<T: Def>(&self, name: &str) -> Result<Id<T>, String> {
        self.id_of(name).ok_or_else(|| {
            let known = &self.0.names[T::KIND];
            let hint = did_you_mean(name, known.iter().map(String::as_str));
            format!("there is no {} called `{name}` (known: {}){hint}", T::KIND, known.join(", "))
        })
    }
}

impl<T: Def> Index<Id<T>> for Content {
    type Output = T;

    fn index(&self, id: Id<T>) -> &T {
        &T::table(self)[id.index()]
    }
}
