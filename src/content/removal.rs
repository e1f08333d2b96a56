//! Takes the names of removed definitions out of the lists and maps of the others.

use std::collections::BTreeMap;

use super::index::DefName;
use super::merge::Merger;
use super::patch::{self, FileValue};
use super::read_context::{FileSpan, Problem};
use super::schema::ContentSchema;
use super::syntax::RonDocument;

/// The removed definitions by name. Each has its kind, and the place where it is removed.
pub(super) type Removed = BTreeMap<String, Vec<(&'static str, FileSpan)>>;

/// The `body` of `def`, without each item of a list or entry of a map that names something `removed`. A name in any
/// other place is a problem of the mod that removes it.
pub(super) fn prune(
    merger: &mut Merger,
    removed: &Removed,
    def: &DefName,
    body: FileSpan,
) -> Result<FileSpan, Problem> {
    let text = merger.text(&body);
    if removed.is_empty() || !text.split('"').any(|part| removed.contains_key(part)) {
        return Ok(body);
    }
    let Some(document) = RonDocument::parse(text) else { return Ok(body) };
    let schema = ContentSchema::get();
    let mut ranges = Vec::new();
    for used in schema.ids_in(schema.kind_type(def.kind), document.root()) {
        let mut removals = removed.get(used.name.as_str()).into_iter().flatten();
        let Some((kind, removal)) = removals.find(|(kind, _)| *kind == used.kind) else { continue };
        let Some((list, index)) = used.item else {
            let (name, DefName { kind: user_kind, name: user }) = (used.name.as_str(), def);
            let message = format!("the {user_kind} `{user}` needs the {kind} `{name}`; patch or remove that too");
            return Err(Problem::new(removal, message));
        };
        ranges.push(list.item_span(index));
    }
    let base = FileValue::root_of(&document, &body);
    merger.write(&[base], |merged| {
        patch::without(base, ranges, merged);
        Ok(())
    })
}
