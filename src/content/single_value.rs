//! Reads one template or value against loaded content. This is fast enough for the editor to do after every edit.

use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::Id;
use super::check;
use super::defs::tables::{Content, Def, Loaded};
use super::defs::{RawTemplate, ReportLevel, Template, TileDef};
use super::read_context::{self, FileSpan, Problem, ReadLog};

impl Content {
    /// Reads `text` as a template, and lists all of its problems. The template is returned even if it has problems,
    /// unless they stop it from being parsed.
    pub(crate) fn read_template(&self, text: &str) -> (Option<Template>, Vec<Problem>) {
        let (raw, ReadLog { mut problems, .. }) = self.read_with_log::<RawTemplate>(text);
        let template = raw.and_then(|raw| raw.build(TileDef::table(self), ReportLevel::All, &mut problems));
        if let Some(template) = &template {
            check::check_areas(self, template, &mut problems);
        }
        (template, problems)
    }

    /// Parses `text` as a `T`. `None` if it has any problem.
    pub(crate) fn read<T: DeserializeOwned>(&self, text: &str) -> Option<T> {
        let (value, log) = self.read_with_log(text);
        if log.problems.is_empty() { value } else { None }
    }

    fn read_with_log<T: DeserializeOwned>(&self, text: &str) -> (Option<T>, ReadLog) {
        read_context::read(self.names(), text, &FileSpan::whole(0, text))
    }

    /// A copy of this content with `template` as its only template. All other ids stay valid, but no level can be
    /// generated from the copy.
    pub(crate) fn with_only_template(&self, template: Template) -> (Self, Id<Template>) {
        let mut loaded = Loaded::clone(&self.0);
        loaded.tables.templates = Arc::new([template]);
        (Self(Arc::new(loaded)), Id::new(0))
    }
}
