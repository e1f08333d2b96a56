//! Edits RON source text. An edit replaces a byte range and nothing else, so comments and formatting are kept.

#[cfg(test)]
mod tests;
mod tree;

use std::ops::Range;

use tree::{RonItem, RonNode};

#[derive(Clone)]
pub(crate) struct RonDocument {
    text: String,
    root: RonNode,
}

/// Byte ranges of a document, each with its replacement. Line breaks in a replacement are written as `\n`.
pub(crate) type TextEdits = Vec<(Range<usize>, String)>;

/// `value` as RON text, with strings and characters escaped.
pub(crate) fn to_ron(value: &(impl serde::Serialize + ?Sized)) -> String {
    let one_line = ron::ser::PrettyConfig::new().depth_limit(0);
    ron::ser::to_string_pretty(value, one_line).expect("plain values can be written")
}

/// What kind of brackets a value has, and whether its items have keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RonShape {
    Struct,
    Tuple,
    List,
    Map,
    Scalar,
}

impl RonDocument {
    /// `None` if `text` is not valid RON.
    pub fn parse(text: &str) -> Option<Self> {
        Some(Self { root: RonNode::of(&ron2::ast::parse_document(text).ok()?.value?), text: text.into() })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn root(&self) -> RonValue<'_> {
        RonValue { text: &self.text, node: &self.root }
    }

    /// The text with `text_edits` applied. If two overlap, only the first is applied.
    pub fn text_with(&self, mut text_edits: TextEdits) -> String {
        text_edits.sort_by_key(|(span, _)| span.start);
        let line_break = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        let mut text = String::new();
        let mut copied_up_to = 0;
        for (span, new) in text_edits {
            if span.start >= copied_up_to {
                text += &self.text[copied_up_to..span.start];
                text += &new.replace("\r\n", "\n").replace('\n', line_break);
                copied_up_to = span.end;
            }
        }
        text + &self.text[copied_up_to..]
    }

    /// Applies the edits that `edit` returns for the root value, and parses the text again.
    pub fn edit(&mut self, edit: impl FnOnce(RonValue) -> Option<TextEdits>) {
        if let Some(text_edits) = edit(self.root()).filter(|text_edits| !text_edits.is_empty()) {
            *self = Self::parse(&self.text_with(text_edits)).expect("an edit leaves valid RON");
        }
    }
}

/// A value in a document. Asking for a field or item that it lacks gives `None` or an empty iterator.
#[derive(Clone, Copy)]
pub(crate) struct RonValue<'a> {
    text: &'a str,
    node: &'a RonNode,
}

impl<'a> RonValue<'a> {
    pub fn source(self) -> &'a str {
        &self.text[self.span()]
    }

    pub fn span(self) -> Range<usize> {
        self.node.span.clone()
    }

    /// The contents of a string or character, or the name of a variant or field. Empty for any other value.
    pub fn as_str(self) -> &'a str {
        &self.node.string
    }

    /// The name of a variant or struct. Empty for any other value, and so for a string.
    pub fn name(self) -> &'a str {
        if self.is_quoted() { "" } else { self.as_str() }
    }

    fn is_quoted(self) -> bool {
        self.source().ends_with(['"', '\'', '#'])
    }

    pub fn shape(self) -> RonShape {
        match self.source().chars().last() {
            Some(']') => RonShape::List,
            Some('}') => RonShape::Map,
            Some(')') if self.node.items.iter().all(|item| item.key.is_some()) => RonShape::Struct,
            Some(')') => RonShape::Tuple,
            _ => RonShape::Scalar,
        }
    }

    /// The value without its comments and spacing, for comparing it with another.
    pub fn normalized(self) -> String {
        match self.shape() {
            RonShape::Scalar if self.is_quoted() => to_ron(&super::text::nfc(self.as_str())),
            RonShape::Scalar => self.source().into(),
            _ => {
                let item = |(key, value): (Option<Self>, Self)| {
                    key.map(|key| key.normalized() + ":").unwrap_or_default() + &value.normalized()
                };
                format!("{}({})", self.name(), self.keyed_items().map(item).collect::<Vec<_>>().join(","))
            }
        }
    }

    /// Each item, with its key if it has one.
    pub fn keyed_items(self) -> impl ExactSizeIterator<Item = (Option<Self>, Self)> + Clone {
        let value = move |node| Self { node, ..self };
        self.node.items.iter().map(move |item| (item.key.as_ref().map(value), value(&item.value)))
    }

    /// Deserializes the value. `T` must not hold content ids.
    pub fn read<T: serde::de::DeserializeOwned>(self) -> Option<T> {
        ron::from_str(self.source()).ok()
    }

    pub fn items(self) -> impl ExactSizeIterator<Item = Self> + Clone {
        self.node.items.iter().map(move |item| Self { node: &item.value, ..self })
    }

    /// The keys and values of a map or a struct.
    pub fn entries(self) -> impl Iterator<Item = (Self, Self)> + Clone {
        let keys = self.node.items.iter().filter_map(|item| item.key.as_ref());
        keys.map(move |node| Self { node, ..self }).zip(self.items())
    }

    pub fn position(self, key: &str) -> Option<usize> {
        self.entries().position(|(other, _)| other.as_str() == key)
    }

    /// The value of a field or map entry. A field written as `None` counts as absent.
    pub fn get(self, key: &str) -> Option<Self> {
        self.items().nth(self.position(key)?).filter(|value| value.source() != "None")
    }

    /// For a list of strings: the column and the row of the character at the byte `offset` of the document.
    pub fn character_at(self, offset: usize) -> Option<(usize, usize)> {
        let (y, row) = self.items().enumerate().find(|(_, row)| row.span().contains(&offset))?;
        Some((row.as_str().get(..offset.checked_sub(row.span().start + '"'.len_utf8())?)?.chars().count(), y))
    }

    pub fn replace(self, new: &str) -> TextEdits {
        if new == self.source() { TextEdits::new() } else { vec![(self.span(), self.indented(new, self.span().start))] }
    }

    /// Sets a struct's `field` to `new`, or removes it. A new field goes after those that precede it in `order`.
    pub fn set(self, field: &str, new: Option<&str>, order: &[&str]) -> TextEdits {
        match (self.position(field).and_then(|index| self.items().enumerate().nth(index)), new) {
            (Some((_, old)), Some(new)) => old.replace(new),
            (Some((index, _)), None) => self.remove(index),
            (None, Some(new)) => {
                let before = order.iter().take_while(|other| **other != field).filter_map(|other| self.position(other));
                self.insert(before.max().map_or(0, |last| last + 1), &format!("{field}: {new}"))
            }
            (None, None) => TextEdits::new(),
        }
    }

    /// Adds the item `new` at `index`, on a line of its own if its neighbour has one.
    pub fn insert(self, index: usize, new: &str) -> TextEdits {
        let insert_at = |offset: usize, text: String| (offset..offset, text);
        let Some(neighbour) = self.node.items.get(index).or(self.node.items.last()) else {
            if !self.source().ends_with([')', ']', '}']) {
                return TextEdits::new();
            }
            let close = self.span().end - 1;
            return vec![insert_at(close, self.indented(new, close))];
        };
        let start = neighbour.span.start;
        let new = self.indented(new, neighbour.span.start);
        let line = format!("{}{new},\n", self.indent(start));
        match (self.lines(neighbour), index < self.node.items.len(), neighbour.comma) {
            (Some(lines), true, _) => vec![insert_at(self.with_comments(lines).start, line)],
            (Some(lines), false, Some(_)) => vec![insert_at(lines.end, line)],
            (Some(lines), false, None) => vec![insert_at(neighbour.span.end, ",".into()), insert_at(lines.end, line)],
            (None, true, _) => vec![insert_at(start, format!("{new}, "))],
            (None, false, Some(comma)) => vec![insert_at(comma, format!(" {new},"))],
            (None, false, None) => vec![insert_at(neighbour.span.end, format!(", {new}"))],
        }
    }

    pub fn push(self, new: &str) -> TextEdits {
        self.insert(self.node.items.len(), new)
    }

    /// The range of the item at `index`, with its key and its comma.
    pub fn item_span(self, index: usize) -> Range<usize> {
        let item = &self.node.items[index];
        item.span.start..item.end()
    }

    /// Removes the item at `index`, and keeps the comments around it.
    pub fn remove(self, index: usize) -> TextEdits {
        let item = &self.node.items[index];
        let is_blank = |span: Range<usize>| self.text[span].trim().is_empty();
        let end = item.end();
        let before = index.checked_sub(1).map(|before| self.node.items[before].span.end);
        let span = match (self.lines(item), before) {
            (Some(lines), _) if is_blank(end..lines.end) => lines,
            (None, Some(before)) if self.text[before..item.span.start].trim() == "," => before..item.span.end,
            _ => item.span.start..self.text.len() - self.text[end..].trim_start_matches(' ').len(),
        };
        vec![(span, String::new())]
    }

    /// Moves the item at `from` to the index `to`. Comments move with their items.
    pub fn move_item(self, from: usize, to: usize) -> TextEdits {
        let items = &self.node.items[from.min(to)..=from.max(to)];
        let whole_lines = items.iter().map(|item| Some(self.with_comments(item.comma.and(self.lines(item))?)));
        let places: Vec<_> =
            whole_lines.collect::<Option<_>>().unwrap_or_else(|| items.iter().map(|item| item.span.clone()).collect());
        let mut texts: Vec<String> = places.iter().map(|place| self.text[place.clone()].into()).collect();
        if from < to {
            texts.rotate_left(1)
        } else {
            texts.rotate_right(1)
        }
        places.into_iter().zip(texts).collect()
    }

    fn line_start(self, offset: usize) -> usize {
        self.text[..offset].rfind('\n').map_or(0, |end| end + 1)
    }

    fn indent(self, offset: usize) -> &'a str {
        let line = &self.text[self.line_start(offset)..offset];
        &line[..line.len() - line.trim_start().len()]
    }

    /// `new` with the indentation of the line at `offset` after each of its line breaks.
    fn indented(self, new: &str, offset: usize) -> String {
        new.replace('\n', &format!("\n{}", self.indent(offset)))
    }

    /// The whole lines that `item` is on, if they hold nothing else but a trailing comment.
    fn lines(self, item: &RonItem) -> Option<Range<usize>> {
        let start = self.line_start(item.span.start);
        let end = item.end();
        let rest = &self.text[end..=end + self.text[end..].find('\n')?];
        let is_alone = self.text[start..item.span.start].trim().is_empty()
            && (rest.trim().is_empty() || rest.trim().starts_with("//"));
        is_alone.then_some(start..end + rest.len())
    }

    /// `lines`, extended to include the comment lines directly above.
    fn with_comments(self, lines: Range<usize>) -> Range<usize> {
        let above = self.text[..lines.start].split_inclusive('\n').rev();
        let comments = above.take_while(|line| line.trim_start().starts_with("//") && !line.contains("*/"));
        lines.start - comments.map(str::len).sum::<usize>()..lines.end
    }
}
