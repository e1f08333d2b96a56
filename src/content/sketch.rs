//! One room read by itself against loaded content: quick enough for every stroke of a brush.

use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::defs::{RawTemplate, ReportLevel, Template, TileDef};
use super::scope::{self, Notes, Place, Problem};
use super::tables::Loaded;
use super::{Content, Def, Id, check};

impl Content {
    /// The room that `text` draws, flawed or not, if it can be made out at all; and all that is wrong with it.
    pub(crate) fn sketch(&self, text: &str) -> (Option<Template>, Vec<Problem>) {
        let (raw, Notes { mut problems, .. }) = self.read_noting::<RawTemplate>(text);
        let room = raw.and_then(|raw| raw.build(TileDef::table(self), ReportLevel::All, &mut problems));
        room.iter().for_each(|room| check::areas(self, room, &mut problems));
        (room, problems)
    }

    /// The value that `text` spells, if there is nothing wrong with it.
    pub(crate) fn read<T: DeserializeOwned>(&self, text: &str) -> Option<T> {
        let (value, notes) = self.read_noting(text);
        value.filter(|_| notes.problems.is_empty())
    }

    fn read_noting<T: DeserializeOwned>(&self, text: &str) -> (Option<T>, Notes) {
        scope::read(self.names(), text, &Place::whole(0, text))
    }

    /// The same content with `room` as its only template. The ids of all else still hold, but no level can be built.
    pub(crate) fn with_only(&self, room: Template) -> (Self, Id<Template>) {
        let mut loaded = Loaded::clone(&self.0);
        loaded.tables.templates = Arc::new([room]);
        (Self(Arc::new(loaded)), Id::new(0))
    }
}
