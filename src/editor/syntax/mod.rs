//! Edits RON source text. An edit replaces a byte range and nothing else, so comments and formatting are kept.

mod tree;

use std::ops::Range;

use tree::{RonItem, RonNode};

#[derive(Clone)]
pub(super) struct RonDocument {
    text: String,
    root: RonNode,
}

/// Byte ranges of a document, each with its replacement. Line breaks in a replacement are written as `\n`.
pub(super) type TextEdits = Vec<(Range<usize>, String)>;

/// `value` as RON text, with strings and characters escaped.
pub(super) fn to_ron(value: &(impl serde::Serialize + ?Sized)) -> String {
    ron::to_string(value).expect("plain values can be written")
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
pub(super) struct RonValue<'a> {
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

    /// Removes the item at `index`, and keeps the comments around it.
    pub fn remove(self, index: usize) -> TextEdits {
        let item = &self.node.items[index];
        let is_blank = |span: Range<usize>| self.text[span].trim().is_empty();
        let end = item.comma.unwrap_or(item.span.end);
        let before = index.checked_sub(1).map(|before| self.node.items[before].span.end);
        let span = match (self.lines(item), before) {
            (Some(lines), _) if is_blank(end..lines.end) => lines,
            (None, Some(before)) if self.text[before..item.span.start].trim() == "," => before..item.span.end,
            _ => item.span.start..self.text.len() - self.text[end..].trim_start_matches(' ').len(),
        };
        vec![(span, String::new())]
    }

    /// Swaps the item at `index` with the next one. Their comments move with them.
    pub fn swap(self, index: usize) -> TextEdits {
        let pair = [&self.node.items[index], &self.node.items[index + 1]];
        let [first, second] = match pair.map(|item| if item.comma.is_some() { self.lines(item) } else { None }) {
            [Some(first), Some(second)] => [first, second].map(|lines| self.with_comments(lines)),
            _ => pair.map(|item| item.span.clone()),
        };
        vec![(first.clone(), self.text[second.clone()].into()), (second, self.text[first].into())]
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
        let end = item.comma.unwrap_or(item.span.end);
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
