//! The one shape that every RON value is given here: a word, some items, and where they are written.

use std::ops::Range;

use ron2::ast::{Expr, StructBody, StructField, TupleElement};

#[derive(Clone)]
pub(super) struct Node {
    pub span: Range<usize>,
    pub word: String,
    pub items: Vec<Item>,
}

#[derive(Clone)]
pub(super) struct Item {
    /// Its key and its value.
    pub span: Range<usize>,
    pub key: Option<Node>,
    pub value: Node,
    /// Just past its comma.
    pub comma: Option<usize>,
}

impl Node {
    /// `Some` is looked through, as it may be left out.
    pub fn of(expr: &Expr) -> Self {
        let bytes = |span: &ron2::Span| span.start_offset..span.end_offset;
        let item = |key: Option<Self>, value: &Expr, comma: &Option<ron2::Span>| Item {
            span: key.as_ref().map_or(value.span().start_offset, |key| key.span.start)..value.span().end_offset,
            comma: comma.as_ref().map(|comma| comma.end_offset),
            value: Self::of(value),
            key,
        };
        let elements = |all: &[TupleElement]| all.iter().map(|one| item(None, &one.expr, &one.comma)).collect();
        let fields = |all: &[StructField]| {
            let key = |one: &StructField| Self {
                span: bytes(&one.name.span),
                word: one.name.name.to_string(),
                items: Vec::new(),
            };
            all.iter().map(|one| item(Some(key(one)), &one.value, &one.comma)).collect()
        };
        let word = match expr {
            Expr::Option(option) if let Some(some) = &option.value => return Self::of(&some.expr),
            Expr::String(string) => string.value.to_string(),
            Expr::Char(glyph) => glyph.value.to_string(),
            Expr::Struct(named) => named.name.name.to_string(),
            _ => String::new(),
        };
        let items = match expr {
            Expr::Seq(list) => list.items.iter().map(|one| item(None, &one.expr, &one.comma)).collect(),
            Expr::Map(map) => {
                map.entries.iter().map(|one| item(Some(Self::of(&one.key)), &one.value, &one.comma)).collect()
            }
            Expr::Tuple(tuple) => elements(&tuple.elements),
            Expr::AnonStruct(record) => fields(&record.fields),
            Expr::Struct(named) => match &named.body {
                Some(StructBody::Tuple(body)) => elements(&body.elements),
                Some(StructBody::Fields(body)) => fields(&body.fields),
                None => Vec::new(),
            },
            _ => Vec::new(),
        };
        Self { span: bytes(expr.span()), word, items }
    }
}
