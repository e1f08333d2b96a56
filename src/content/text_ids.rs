//! Gives every text of the content the id by which a language translates it, such as `mob-rat-name`.

use std::collections::BTreeMap;

use super::defs::{ChallengeDef, ContentText, GasDef, PropDef, StatusDef, TextEntry, TileDef, Unlock};
use super::index::DefEntry;
use super::source_file::written_at;
use super::{Content, Def, FileLayout, Id};
use crate::language::TextPlace;

/// The `file` in the place of a text that is made from the name of a definition.
const NO_FILE: usize = usize::MAX;

pub(super) fn list(content: &Content) -> Vec<TextEntry> {
    let mut entries = Vec::new();
    for kind in FileLayout::kinds() {
        for (name, def) in content.names()[kind].iter().zip(&content.0.index[kind]) {
            add_written(content, &id_of(kind, name), def, &mut entries);
        }
    }
    // These can be named as the cause of a death, on the map or in a chain.
    add_labels(content, &mut entries, |prop: &PropDef| {
        prop.icon.is_some() || prop.moves.is_some() || prop.mass.is_some() || !prop.triggers.is_empty()
    });
    add_labels(content, &mut entries, |_: &StatusDef| true);
    add_labels(content, &mut entries, |_: &GasDef| true);
    add_labels(content, &mut entries, |_: &TileDef| true);
    add_labels(content, &mut entries, |unlock: &Unlock| unlock.name.is_empty());
    add_labels(content, &mut entries, |challenge: &ChallengeDef| challenge.name.is_empty());
    entries
}

/// Fluent's ids have only ASCII letters, digits, `_` and `-`.
fn id_of(kind: &str, name: &str) -> String {
    let mut id = String::new();
    for letter in kind.chars().chain(['-']).chain(name.chars()) {
        match letter {
            'a'..='z' | 'A'..='Z' | '0'..='9' | '_' => id.push(letter),
            _ if letter.is_ascii() => id.push('-'),
            _ => id += &format!("u{:x}", u32::from(letter)),
        }
    }
    id
}

/// A text is named after the field or variant that holds it, with a number from its second use on.
fn add_written(content: &Content, prefix: &str, def: &DefEntry, entries: &mut Vec<TextEntry>) {
    let mut texts: Vec<_> = def.texts.iter().filter(|text| !text.is_empty()).collect();
    texts.sort_by_key(|text| text.span.bytes.start);
    texts.dedup_by_key(|text| text.span.bytes.start);
    let (mut field, mut uses) = (String::from("text"), BTreeMap::<String, u32>::new());
    for text in texts {
        let (file, bytes) = (text.span.file, text.span.bytes.clone());
        let before = content.files()[file].text.get(..bytes.start).unwrap_or_default();
        let before = before.trim_end_matches(|letter: char| letter.is_whitespace() || ":([".contains(letter));
        let word = before.strip_suffix("Some").unwrap_or(before).trim_end_matches([' ', ':']);
        let word = word.rsplit(|letter: char| !letter.is_ascii_alphabetic()).next().unwrap_or_default();
        if !word.is_empty() {
            field = word.to_lowercase();
        }
        let id = match *uses.entry(field.clone()).and_modify(|count| *count += 1).or_insert(1) {
            1 => format!("{prefix}-{field}"),
            number => format!("{prefix}-{field}-{number}"),
        };
        let text = ContentText { english: text.value.clone(), place: TextPlace { file, offset: bytes.start } };
        entries.push(TextEntry { id, text, file: written_at(content.files(), file, bytes).0 });
    }
}

fn add_labels<T: Def + 'static>(content: &Content, entries: &mut Vec<TextEntry>, is_shown: impl Fn(&T) -> bool) {
    for (id, _) in content.all::<T>().filter(|(_, def)| is_shown(def)) {
        let span = &content.0.index[T::KIND][id.index()].declarations[0].name_span;
        entries.push(TextEntry { id: id_of(T::KIND, content.name(id)), text: label_of(content, id), file: span.file });
    }
}

fn label_of<T: Def>(content: &Content, id: Id<T>) -> ContentText {
    ContentText { english: content.name(id).replace('_', " "), place: TextPlace { file: NO_FILE, offset: id.index() } }
}

impl Content {
    /// What players call a definition that has no `name`.
    pub(crate) fn label<T: Def>(&self, id: Id<T>) -> String {
        label_of(self, id).to_string()
    }

    /// The id by which the state of a run refers to `text`.
    pub(crate) fn text_id(&self, text: &ContentText) -> String {
        let entry = self.0.texts.iter().find(|entry| entry.text.place == text.place);
        entry.map(|entry| entry.id.clone()).unwrap_or_default()
    }

    pub(crate) fn text(&self, id: &str) -> Option<&ContentText> {
        self.0.texts.iter().find(|entry| entry.id == id).map(|entry| &entry.text)
    }
}
