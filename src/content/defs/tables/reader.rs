//! The second pass of a load, which reads each definition once every name is known.

use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::Def;
use crate::content::SourceFile;
use crate::content::defs::{RawTemplate, ReportLevel, Sprite, Template, TileDef};
use crate::content::index::{DefEntry, DefIndex};
use crate::content::read_context::{self, FileSpan, Names, Problem, ReadLog};

/// Reads the definitions in `index`, and records their problems and references.
pub(in crate::content) struct DefReader<'a> {
    pub files: &'a [SourceFile],
    pub names: Arc<Names>,
    pub index: DefIndex,
    pub problems: Vec<Problem>,
}

impl DefReader<'_> {
    /// Reads every definition of a kind that is deserialized from RON. `None` if any of them cannot be parsed.
    pub fn ron<T: Def + DeserializeOwned>(&mut self) -> Option<Vec<T>> {
        let names = self.names.clone();
        self.read_each(|text, span| read_context::read(&names, text, span))
    }

    /// Reads every sprite. `None` if any sprite is refused.
    pub fn svg<T: Def + From<Sprite>>(&mut self) -> Option<Vec<T>> {
        self.read_each(|text, span| match Sprite::parse(text, span) {
            Ok(sprite) => (Some(sprite.into()), ReadLog::default()),
            Err(problem) => (None, ReadLog { problems: vec![problem], ..ReadLog::default() }),
        })
    }

    /// Reads templates. Their pictures use the glyphs of tiles, so the tiles are read first.
    pub fn rooms<T: Def + From<Template>>(&mut self) -> Option<Vec<T>> {
        let names = self.names.clone();
        let tiles = self.index[TileDef::KIND]
            .iter()
            .map(|DefEntry { body, .. }| read_context::read(&names, &self.files[body.file].text, body).0);
        let tiles: Option<Vec<TileDef>> = tiles.collect();
        self.read_each(|text, span| {
            let (raw, mut log) = read_context::read::<RawTemplate>(&names, text, span);
            let template = raw
                .zip(tiles.as_deref())
                .and_then(|(raw, tiles)| raw.build(tiles, ReportLevel::FirstOfEachKind, &mut log.problems));
            (template.map(T::from), log)
        })
    }

    fn read_each<T: Def>(&mut self, read: impl Fn(&str, &FileSpan) -> (Option<T>, ReadLog)) -> Option<Vec<T>> {
        let entries = self.index.get_mut(T::KIND).expect("every kind is listed");
        let values = entries.iter_mut().map(|entry| {
            let (value, log) = read(&self.files[entry.body.file].text, &entry.body);
            self.problems.extend(log.problems);
            entry.references = log.references;
            value
        });
        // Collecting straight into an `Option` would stop at the first failure, and hide the errors of the rest.
        values.collect::<Vec<_>>().into_iter().collect()
    }
}
