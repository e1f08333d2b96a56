//! The loaded content, and look-ups in it by id and by name.

use std::ops::Index;
use std::sync::Arc;

use bevy::prelude::Resource;

use super::{Def, FileLayout, Tables};
use crate::content::defs::{Effects, LevelDef, PropDef, Rules, Tags, TileDef};
use crate::content::read_context::{FileSpan, Names, Problem};
use crate::content::text::nfc;
use crate::content::{Diagnostic, Id, SourceFile, did_you_mean};

/// Every definition, resolved and checked. The content never changes, and clones share the same data.
#[derive(Clone, Debug, Resource)]
pub struct Content(pub(in crate::content) Arc<Loaded>);

/// The data that all clones of a [`Content`] share.
#[derive(Clone, Debug)]
pub(in crate::content) struct Loaded {
    /// The files that the content was loaded from.
    pub files: Arc<[SourceFile]>,
    pub names: Arc<Names>,
    pub tables: Tables,
    pub tags: Tags,
    /// Every list of effects in the definitions, so that a list can be referred to by an `Id`.
    pub effect_lists: Vec<Effects>,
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

    /// A diagnostic at `span`, for a problem that is found after loading.
    pub(crate) fn diagnose(&self, span: &FileSpan, message: impl Into<String>) -> Diagnostic {
        Problem::new(span, message).diagnostic(&self.0.files)
    }

    /// Whether both values come from the same load.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Whether the files that define `T` are identical in both.
    pub(crate) fn has_same_sources<T: Def>(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|content| {
            let files = content.files().iter().filter(|file| FileLayout::kind_in(&file.path) == Some(T::KIND));
            files.map(|file| (&file.path, &file.text)).collect::<Vec<_>>()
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

    /// The `T` called `name`, or a message that lists the known ones.
    pub(crate) fn find<T: Def>(&self, name: &str) -> Result<Id<T>, String> {
        let known = &self.0.names[T::KIND];
        let name = nfc(name);
        let name: &str = &name;
        known.binary_search_by(|other| other.as_str().cmp(name)).map(Id::new).map_err(|_| {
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
