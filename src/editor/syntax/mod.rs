//! RON as it is written. An edit replaces a stretch of the text and no other byte, so comments and layout stay.

mod tree;

use std::ops::Range;

use tree::{Item, Node};

#[derive(Clone)]
pub(super) struct Document {
    text: String,
    root: Node,
}

/// Stretches of a document, and what takes the place of each. A line break in that is written as `\n`.
pub(super) type Splices = Vec<(Range<usize>, String)>;

/// `value` as RON spells it. Whatever is in a string or a character stays text.
pub(super) fn spelt(value: &(impl serde::Serialize + ?Sized)) -> String {
    ron::to_string(value).expect("plain values can be written")
}

impl Document {
    /// `None` if it is not RON.
    pub fn parse(text: &str) -> Option<Self> {
        Some(Self { root: Node::of(&ron2::ast::parse_document(text).ok()?.value?), text: text.into() })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn root(&self) -> Value<'_> {
        Value { text: &self.text, node: &self.root }
    }

    /// The text after `splices`. Of two that overlap, only the first is made.
    pub fn with(&self, mut splices: Splices) -> String {
        splices.sort_by_key(|(span, _)| span.start);
        let line_break = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        let (mut text, mut copied) = (String::new(), 0);
        for (span, new) in splices {
            if span.start >= copied {
                text += &self.text[copied..span.start];
                text += &new.replace("\r\n", "\n").replace('\n', line_break);
                copied = span.end;
            }
        }
        text + &self.text[copied..]
    }

    pub fn edit(&mut self, edit: impl FnOnce(Value) -> Option<Splices>) {
        if let Some(splices) = edit(self.root()).filter(|splices| !splices.is_empty()) {
            *self = Self::parse(&self.with(splices)).expect("an edit leaves sound RON");
        }
    }
}

/// A value in a document. Whatever it is asked for that it does not have, it answers with nothing.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    text: &'a str,
    node: &'a Node,
}

impl<'a> Value<'a> {
    pub fn source(self) -> &'a str {
        &self.text[self.span()]
    }

    pub fn span(self) -> Range<usize> {
        self.node.span.clone()
    }

    /// What a string or character says, or the name of a variant or field.
    pub fn word(self) -> &'a str {
        &self.node.word
    }

    /// For plain types, which name no content.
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
        self.entries().position(|(own, _)| own.word() == key)
    }

    /// A field that is written as `None` is not there.
    pub fn get(self, key: &str) -> Option<Self> {
        self.items().nth(self.position(key)?).filter(|value| value.source() != "None")
    }

    pub fn replace(self, new: &str) -> Splices {
        if new == self.source() { Splices::new() } else { vec![(self.span(), self.indented(new, self.span().start))] }
    }

    /// Gives a struct's `field` the value `new`, or takes it out. A new one goes after those before it in `order`.
    pub fn set(self, field: &str, new: Option<&str>, order: &[&str]) -> Splices {
        match (self.position(field).and_then(|index| self.items().enumerate().nth(index)), new) {
            (Some((_, old)), Some(new)) => old.replace(new),
            (Some((index, _)), None) => self.remove(index),
            (None, Some(new)) => {
                let before = order.iter().take_while(|other| **other != field).filter_map(|other| self.position(other));
                self.insert(before.max().map_or(0, |last| last + 1), &format!("{field}: {new}"))
            }
            (None, None) => Splices::new(),
        }
    }

    /// Adds the item `new` at `index`, on a line of its own if its neighbour has one.
    pub fn insert(self, index: usize, new: &str) -> Splices {
        let at = |place: usize, text: String| (place..place, text);
        let Some(neighbour) = self.node.items.get(index).or(self.node.items.last()) else {
            let close = self.source().ends_with([')', ']', '}']).then(|| self.span().end - 1);
            return close.map(|close| at(close, self.indented(new, close))).into_iter().collect();
        };
        let (start, new) = (neighbour.span.start, self.indented(new, neighbour.span.start));
        let line = format!("{}{new},\n", self.indent(start));
        match (self.lines(neighbour), index < self.node.items.len(), neighbour.comma) {
            (Some(lines), true, _) => vec![at(self.with_comments(lines).start, line)],
            (Some(lines), false, Some(_)) => vec![at(lines.end, line)],
            (Some(lines), false, None) => vec![at(neighbour.span.end, ",".into()), at(lines.end, line)],
            (None, true, _) => vec![at(start, format!("{new}, "))],
            (None, false, Some(comma)) => vec![at(comma, format!(" {new},"))],
            (None, false, None) => vec![at(neighbour.span.end, format!(", {new}"))],
        }
    }

    pub fn push(self, new: &str) -> Splices {
        self.insert(self.node.items.len(), new)
    }

    /// The comments around the item stay.
    pub fn remove(self, index: usize) -> Splices {
        let (item, is_blank) = (&self.node.items[index], |span: Range<usize>| self.text[span].trim().is_empty());
        let end = item.comma.unwrap_or(item.span.end);
        let before = index.checked_sub(1).map(|before| self.node.items[before].span.end);
        let span = match (self.lines(item), before) {
            (Some(lines), _) if is_blank(end..lines.end) => lines,
            (None, Some(before)) if self.text[before..item.span.start].trim() == "," => before..item.span.end,
            _ => item.span.start..self.text.len() - self.text[end..].trim_start_matches(' ').len(),
        };
        vec![(span, String::new())]
    }

    /// Has the item at `index` change places with the next, each with its comments.
    pub fn swap(self, index: usize) -> Splices {
        let pair = [&self.node.items[index], &self.node.items[index + 1]];
        let [first, second] = match pair.map(|item| self.lines(item).filter(|_| item.comma.is_some())) {
            [Some(first), Some(second)] => [first, second].map(|lines| self.with_comments(lines)),
            _ => pair.map(|item| item.span.clone()),
        };
        vec![(first.clone(), self.text[second.clone()].into()), (second, self.text[first].into())]
    }

    fn line_start(self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |end| end + 1)
    }

    fn indent(self, at: usize) -> &'a str {
        let line = &self.text[self.line_start(at)..at];
        &line[..line.len() - line.trim_start().len()]
    }

    fn indented(self, new: &str, at: usize) -> String {
        new.replace('\n', &format!("\n{}", self.indent(at)))
    }

    /// The lines of `item`, if it shares them with nothing but a comment.
    fn lines(self, item: &Item) -> Option<Range<usize>> {
        let (start, end) = (self.line_start(item.span.start), item.comma.unwrap_or(item.span.end));
        let rest = &self.text[end..=end + self.text[end..].find('\n')?];
        let is_alone = self.text[start..item.span.start].trim().is_empty()
            && (rest.trim().is_empty() || rest.trim().starts_with("//"));
        is_alone.then_some(start..end + rest.len())
    }

    /// `lines` with the lines of comment just above.
    fn with_comments(self, lines: Range<usize>) -> Range<usize> {
        let above = self.text[..lines.start].split_inclusive('\n').rev();
        let comments = above.take_while(|line| line.trim_start().starts_with("//") && !line.contains("*/"));
        lines.start - comments.map(str::len).sum::<usize>()..lines.end
    }
}
