//! A simplified RON syntax tree, in which every value has a span, a name or string, and child items.

use std::ops::Range;

use ron2::ast::{Expr, StructBody, StructField, TupleElement};

#[derive(Clone)]
pub(super) struct RonNode {
    pub span: Range<usize>,
    /// The contents of a string or character, or the name of a variant or field. Empty for any other value.
    pub string: String,
    pub items: Vec<RonItem>,
}

#[derive(Clone)]
pub(super) struct RonItem {
    /// The range of the key and the value together.
    pub span: Range<usize>,
    pub key: Option<RonNode>,
    pub value: RonNode,
    /// The offset just past the item's trailing comma, if it has one.
    pub comma: Option<usize>,
}

impl RonItem {
    /// The offset just past the item and its comma.
    pub fn end(&self) -> usize {
        self.comma.unwrap_or(self.span.end)
    }
}

impl RonNode {
    /// Converts a parsed expression. `Some(x)` becomes `x`, since content files may omit `Some`.
    pub fn of(expr: &Expr) -> Self {
        let bytes = |span: &ron2::Span| span.start_offset..span.end_offset;
        let item = |key: Option<Self>, value: &Expr, comma: &Option<ron2::Span>| RonItem {
            span: key.as_ref().map_or(value.span().start_offset, |key| key.span.start)..value.span().end_offset,
            comma: comma.as_ref().map(|comma| comma.end_offset),
            value: Self::of(value),
            key,
        };
        let elements =
            |nodes: &[TupleElement]| nodes.iter().map(|element| item(None, &element.expr, &element.comma)).collect();
        let fields = |nodes: &[StructField]| {
            let key = |element: &StructField| Self {
                span: bytes(&element.name.span),
                string: element.name.name.to_string(),
                items: Vec::new(),
            };
            nodes.iter().map(|element| item(Some(key(element)), &element.value, &element.comma)).collect()
        };
        let string = match expr {
            Expr::Option(option) if let Some(some) = &option.value => return Self::of(&some.expr),
            Expr::String(string) => string.value.to_string(),
            Expr::Char(glyph) => glyph.value.to_string(),
            Expr::Struct(named) => named.name.name.to_string(),
            _ => String::new(),
        };
        let items = match expr {
            Expr::Seq(list) => list.items.iter().map(|element| item(None, &element.expr, &element.comma)).collect(),
            Expr::Map(map) => map
                .entries
                .iter()
                .map(|element| item(Some(Self::of(&element.key)), &element.value, &element.comma))
                .collect(),
            Expr::Tuple(tuple) => elements(&tuple.elements),
            Expr::AnonStruct(record) => fields(&record.fields),
            Expr::Struct(named) => match &named.body {
                Some(StructBody::Tuple(body)) => elements(&body.elements),
                Some(StructBody::Fields(body)) => fields(&body.fields),
                None => Vec::new(),
            },
            _ => Vec::new(),
        };
        Self { span: bytes(expr.span()), string, items }
    }
}
