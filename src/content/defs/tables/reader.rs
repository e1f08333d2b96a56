//! The second pass of a load, which reads each definition once every name is known.

use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::{Content, Def, Tables};
use crate::content::defs::{RawTemplate, ReportLevel, Sprite, Template, TileDef};
use crate::content::index::{DefEntry, DefIndex};
use crate::content::media::AudioFile;
use crate::content::read_context::{self, FileSpan, Names, Problem, ReadLog};
use crate::content::source_file::{FileForm, SourceFile};

/// Reads the definitions in `index`, and records their problems and references.
pub(in crate::content) struct DefReader<'a> {
    pub files: &'a [SourceFile],
    pub names: Arc<Names>,
    pub index: DefIndex,
    pub problems: Vec<Problem>,
    /// The result of an earlier load, whose tables may be reused.
    pub previous: Option<&'a Content>,
}

impl DefReader<'_> {
    /// Reads every definition of a kind that is deserialized from RON. `None` if any of them cannot be parsed.
    pub fn ron<T: Def + DeserializeOwned>(&mut self) -> Option<Vec<T>> {
        let names = self.names.clone();
        self.read_each(|file, span| read_context::read(&names, &file.text, span))
    }

    /// Like [`Self::ron`], for a kind whose definitions may also be audio files.
    pub fn ron_or_audio<T: Def + DeserializeOwned + From<AudioFile>>(&mut self) -> Option<Vec<T>> {
        let names = self.names.clone();
        self.read_each(|file, span| match &file.form {
            FileForm::Audio(bytes) => (Some(AudioFile(bytes.clone()).into()), ReadLog::default()),
            _ => read_context::read(&names, &file.text, span),
        })
    }

    /// The previous table of sprites or templates, if reading it again would give the same. Those two take most of the
    /// time of a load, and later passes change neither.
    pub fn reuse<T: Def>(&mut self, table: impl Fn(&Tables) -> &Arc<[T]>) -> Option<Arc<[T]>> {
        let previous = &self.previous?.0;
        let is_unchanged = |kind: &str| {
            let (old, new) = (&previous.index[kind], &self.index[kind]);
            let is_same = |(old, new): (&DefEntry, &DefEntry)| {
                old.body == new.body && previous.files[old.body.file].text == self.files[new.body.file].text
            };
            old.len() == new.len() && old.iter().zip(new).all(is_same)
        };
        let has_same_ids = || self.names.iter().all(|(kind, names)| previous.names[kind] == *names);
        let is_reusable = match T::KIND {
            Sprite::KIND => is_unchanged(T::KIND),
            Template::KIND => is_unchanged(T::KIND) && is_unchanged(TileDef::KIND) && has_same_ids(),
            _ => false,
        };
        if !is_reusable {
            return None;
        }
        for (entry, old) in self.index.get_mut(T::KIND)?.iter_mut().zip(&previous.index[T::KIND]) {
            entry.references.clone_from(&old.references);
        }
        Some(table(&previous.tables).clone())
    }

    /// Reads every sprite. `None` if any sprite is refused.
    pub fn svg<T: Def + From<Sprite>>(&mut self) -> Option<Vec<T>> {
        self.read_each(|file, span| match Sprite::parse(&file.text, span) {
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
        self.read_each(|file, span| {
            let (raw, mut log) = read_context::read::<RawTemplate>(&names, &file.text, span);
            let template = raw
                .zip(tiles.as_deref())
                .and_then(|(raw, tiles)| raw.build(tiles, ReportLevel::FirstOfEachKind, &mut log.problems));
            (template.map(T::from), log)
        })
    }

    fn read_each<T: Def>(&mut self, read: impl Fn(&SourceFile, &FileSpan) -> (Option<T>, ReadLog)) -> Option<Vec<T>> {
        let entries = self.index.get_mut(T::KIND).expect("every kind is listed");
        let values = entries.iter_mut().map(|entry| {
            let (value, log) = read(&self.files[entry.body.file], &entry.body);
            self.problems.extend(log.problems);
            (entry.references, entry.texts) = (log.references, log.texts);
            value
        });
        // Collecting straight into an `Option` would stop at the first failure, and hide the errors of the rest.
        values.collect::<Vec<_>>().into_iter().collect()
    }
}
