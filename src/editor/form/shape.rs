//! What a value in a file may be: all that it takes to give it a control, and to write a new one.

use std::ops::RangeInclusive;

use crate::content::{Content, Def};
use crate::editor::syntax::{RonValue, to_ron};

#[derive(Clone)]
pub(in crate::editor) enum Shape {
    Flag,
    Text,
    Whole(RangeInclusive<u32>),
    Real(RangeInclusive<f32>),
    /// A whole number, or a range of them.
    Range(RangeInclusive<u32>),
    /// A part of a whole: how much from its start, or from where to where.
    Stretch,
    /// One of the names that this finds in the content or in the document.
    Name(fn(&Content, RonValue) -> Vec<String>),
    Choice(Vec<Variant>),
    /// A choice that is made once, when the value is written.
    FileKind(Vec<Variant>),
    Tuple(Vec<Shape>),
    Record(Vec<Field>),
    /// New items go before the first for which the function holds.
    List(Box<Shape>, fn(RonValue) -> bool),
    Map(Box<Shape>, Box<Shape>),
}

/// A name, and what is in its brackets.
pub(in crate::editor) type Variant = (String, Option<Shape>);

#[derive(Clone)]
pub(in crate::editor) struct Field {
    pub name: &'static str,
    pub shape: Shape,
    pub help: &'static str,
    pub is_optional: bool,
    /// Whether its control is in the heading of a record that can be folded.
    pub is_headline: bool,
    /// What a new one is, if not the first that its shape allows.
    start: Option<&'static str>,
    /// Whether a record has a use for the field of this name.
    pub applies: fn(&Content, RonValue, &str) -> bool,
}

impl Field {
    pub fn new(name: &'static str, shape: Shape, help: &'static str) -> Self {
        Self { name, shape, help, is_optional: false, is_headline: false, start: None, applies: |_, _, _| true }
    }

    pub fn optional(name: &'static str, shape: Shape, help: &'static str) -> Self {
        Self { is_optional: true, ..Self::new(name, shape, help) }
    }

    pub fn headline(self) -> Self {
        Self { is_headline: true, ..self }
    }

    pub fn starting(self, start: &'static str) -> Self {
        Self { start: Some(start), ..self }
    }

    pub fn when(self, applies: fn(&Content, RonValue, &str) -> bool) -> Self {
        Self { applies, ..self }
    }

    pub fn fresh(&self, content: &Content, root: RonValue) -> String {
        self.start.map_or_else(|| self.shape.fresh(content, root), str::to_owned)
    }
}

impl Shape {
    /// The name of a `T`.
    pub fn id<T: Def>() -> Self {
        Self::Name(|content, _| content.names()[T::KIND].clone())
    }

    /// A choice of variants with no brackets.
    pub fn words<T: std::fmt::Debug>(words: impl IntoIterator<Item = T>) -> Self {
        Self::Choice(words.into_iter().map(|word| (format!("{word:?}"), None)).collect())
    }

    pub fn list(item: Self) -> Self {
        Self::List(Box::new(item), |_| false)
    }

    pub fn map(key: Self, value: Self) -> Self {
        Self::Map(Box::new(key), Box::new(value))
    }

    /// Whether it is a choice among bare names.
    pub(super) fn is_a_word(&self) -> bool {
        matches!(self, Self::Choice(variants) if variants.iter().all(|(_, body)| body.is_none()))
    }

    /// Whether its control for `value` fits beside a label.
    pub(super) fn is_inline(&self, value: RonValue) -> bool {
        match self {
            Self::Record(_) | Self::Map(..) => false,
            Self::List(item, _) => item.is_a_word(),
            Self::Choice(variants) | Self::FileKind(variants) => match body_of(variants, value) {
                Some(Self::Record(_)) | None => true,
                Some(body) => value.items().all(|inner| body.is_inline(inner)),
            },
            _ => true,
        }
    }

    pub fn fresh(&self, content: &Content, root: RonValue) -> String {
        self.starts(content, root).into_iter().next().map_or(to_ron(""), |(_, start)| start)
    }

    /// The new values that it offers, each with a label.
    pub fn starts(&self, content: &Content, root: RonValue) -> Vec<(String, String)> {
        let fresh = |shape: &Self| shape.fresh(content, root);
        let only = match self {
            Self::Name(names) => {
                return names(content, root).into_iter().map(|name| (name.clone(), to_ron(&name))).collect();
            }
            Self::Choice(variants) | Self::FileKind(variants) => {
                let start = |(name, body): &Variant| match body {
                    None => name.clone(),
                    Some(bracketed @ (Self::Record(_) | Self::Tuple(_))) => name.clone() + &fresh(bracketed),
                    Some(inner) => format!("{name}({})", fresh(inner)),
                };
                return variants.iter().map(|variant| (variant.0.clone(), start(variant))).collect();
            }
            Self::Record(fields) => {
                let kind = fields.iter().find(|field| matches!(field.shape, Self::FileKind(_)));
                let kinds = kind.map_or(vec![Default::default()], |kind| kind.shape.starts(content, root));
                let record = |(label, start): (String, String)| {
                    let required = fields.iter().filter(|field| !field.is_optional).map(|field| match field.shape {
                        Self::FileKind(_) => format!("{}: {start}", field.name),
                        _ => format!("{}: {}", field.name, field.fresh(content, root)),
                    });
                    (label, format!("({})", required.collect::<Vec<_>>().join(", ")))
                };
                return kinds.into_iter().map(record).collect();
            }
            Self::Flag => "false".into(),
            Self::Text => to_ron("new"),
            Self::Whole(range) | Self::Range(range) => range.start().max(&1).to_string(),
            Self::Real(_) | Self::Stretch => "0.5".into(),
            Self::Tuple(items) => format!("({})", items.iter().map(fresh).collect::<Vec<_>>().join(", ")),
            Self::List(item, _) => format!("[{}]", fresh(item)),
            Self::Map(key, value) => format!("{{{}: {}}}", fresh(key), fresh(value)),
        };
        vec![(String::new(), only)]
    }
}

/// The shape of what is in the brackets of `value`.
pub(super) fn body_of<'a>(variants: &'a [Variant], value: RonValue) -> Option<&'a Shape> {
    variants.iter().find(|(name, _)| name == value.as_str())?.1.as_ref()
}
