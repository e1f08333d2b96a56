//! Controls for the values of a document, made from their shapes. Using one gives a splice, and nothing else does.

mod expanded_rows;
mod groups;
mod shape;

use std::ops::RangeInclusive;

use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::{self, DragValue, Ui};

pub(super) use shape::{Field, Shape, Variant};

use super::syntax::{RonDocument, RonValue, Splices, to_ron};
use super::widgets::dropdown;
use super::workspace::Workspace;
use crate::content::{Content, Diagnostic};
use shape::body_of;

pub(super) struct SchemaForm<'a> {
    content: &'a Content,
    document: &'a RonDocument,
    errors: &'a [Diagnostic],
    pub splices: Splices,
    /// What a screen reader calls the next number.
    label: String,
}

/// As a designer would write it.
pub(super) fn rounded(number: f32) -> String {
    ((number * 100.0).round() / 100.0).to_string()
}

/// From where to where a [`Shape::Stretch`] runs.
pub(super) fn read_share(value: RonValue) -> Option<(f32, f32)> {
    value.read().or_else(|| Some((0.0, value.read()?)))
}

pub(super) fn share_to_ron((from, to): (f32, f32)) -> String {
    if rounded(from) == "0" { rounded(to) } else { format!("({}, {})", rounded(from), rounded(to)) }
}

impl<'a> SchemaForm<'a> {
    pub fn new(content: &'a Content, document: &'a RonDocument) -> Self {
        Self { content, document, errors: &[], splices: Splices::new(), label: String::new() }
    }

    /// The rows that these point into are marked.
    pub fn marking(self, errors: &'a [Diagnostic]) -> Self {
        Self { errors, ..self }
    }

    /// Makes the edits, if there are any, to the file at `path`.
    pub fn submit(self, workspace: &mut Workspace, path: &str) {
        if !self.splices.is_empty() {
            workspace.edit(path, self.document.with(self.splices));
        }
    }

    pub fn value(&mut self, ui: &mut Ui, shape: &Shape, value: RonValue) {
        let new = match shape {
            Shape::Flag => {
                value.read().and_then(|mut flag| ui.checkbox(&mut flag, "").changed().then(|| flag.to_string()))
            }
            Shape::Text => {
                let mut text = value.as_str().to_owned();
                ui.add(egui::TextEdit::singleline(&mut text).desired_width(76.0)).changed().then(|| to_ron(&text))
            }
            Shape::Whole(range) => self.number(ui, value.read(), range).map(|number| number.to_string()),
            Shape::Real(range) => self.number(ui, value.read(), range).map(rounded),
            Shape::Range(range) => {
                let ends = value.read().or_else(|| value.read().map(|number: u32| (number, number)));
                let spell = |(least, most)| if least == most { to_ron(&least) } else { format!("({least}, {most})") };
                self.ends(ui, ends, range).map(spell)
            }
            Shape::Stretch => self.ends(ui, read_share(value), &(0.0..=1.0)).map(share_to_ron),
            Shape::Name(_) => self.choice(ui, shape, value),
            Shape::Choice(_) | Shape::FileKind(_) => {
                self.head(ui, shape, value);
                return self.body(ui, shape, value);
            }
            Shape::Tuple(shapes) => {
                return shapes.iter().zip(value.items()).for_each(|(shape, item)| self.value(ui, shape, item));
            }
            Shape::Record(fields) => return self.record(ui, fields, value, |_| true),
            Shape::List(item, stays_last) => return self.list(ui, item, *stays_last, value),
            Shape::Map(key, item) => return self.map(ui, key, item, value),
        };
        self.splices.extend(new.into_iter().flat_map(|new| value.replace(&new)));
    }

    /// The part of a control that is always beside its label: the whole of it, or else the choice of a variant.
    fn lead(&mut self, ui: &mut Ui, shape: &Shape, value: RonValue) {
        if shape.is_inline(value) { self.value(ui, shape, value) } else { self.head(ui, shape, value) }
    }

    /// The part that is not in the `lead`.
    fn rest(&mut self, ui: &mut Ui, shape: &Shape, value: RonValue) {
        match shape {
            _ if shape.is_inline(value) => {}
            Shape::Choice(_) | Shape::FileKind(_) => self.body(ui, shape, value),
            _ => self.value(ui, shape, value),
        }
    }

    fn head(&mut self, ui: &mut Ui, shape: &Shape, value: RonValue) {
        match shape {
            Shape::FileKind(_) => _ = ui.strong(value.as_str()),
            Shape::Choice(_) => {
                let new = self.choice(ui, shape, value);
                self.splices.extend(new.into_iter().flat_map(|new| value.replace(&new)));
            }
            _ => {}
        }
    }

    fn body(&mut self, ui: &mut Ui, shape: &Shape, value: RonValue) {
        let (Shape::Choice(variants) | Shape::FileKind(variants)) = shape else { return };
        match body_of(variants, value) {
            Some(Shape::Record(fields)) => {
                for field in fields {
                    self.name(ui, field);
                    match value.get(field.name) {
                        Some(inner) => self.value(ui, &field.shape, inner),
                        None if ui.small_button("➕").clicked() => self.add_field(fields, field, value),
                        None => {}
                    }
                }
            }
            Some(tuple @ Shape::Tuple(_)) => self.value(ui, tuple, value),
            Some(body) => value.items().for_each(|inner| self.value(ui, body, inner)),
            None => {}
        }
    }

    fn name(&mut self, ui: &mut Ui, field: &Field) {
        ui.weak(field.name).on_hover_text(field.help);
        self.label = field.name.into();
    }

    fn choice(&self, ui: &mut Ui, shape: &Shape, value: RonValue) -> Option<String> {
        // Working out the options is left until the list is open.
        let options = std::iter::once_with(|| shape.starts(self.content, self.document.root())).flatten();
        let picked =
            dropdown(ui, &self.label, value.as_str(), options.map(|(label, start)| (label.clone(), (label, start))));
        picked.filter(|(label, _)| label != value.as_str()).map(|(_, start)| start)
    }

    /// A value that is out of range, or no number at all, is left as it is until it is touched. What is typed counts
    /// only once it is entered, or the 1 of a 12 would push the other end of a range down.
    fn number<N: Numeric>(&self, ui: &mut Ui, old: Option<N>, range: &RangeInclusive<N>) -> Option<N> {
        let mut number = old.unwrap_or(*range.start());
        let speed = if N::INTEGRAL { (number.to_f64() / 200.0).max(0.08) } else { 0.01 };
        let before = number;
        let field = DragValue::new(&mut number).range(range.clone()).clamp_existing_to_range(false).speed(speed);
        let response = ui.add(field.update_while_editing(false).max_decimals(if N::INTEGRAL { 0 } else { 2 }));
        ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(self.label.as_str()));
        (number != before).then_some(number)
    }

    /// Either end pushes the other along.
    fn ends<N: Numeric>(&self, ui: &mut Ui, old: Option<(N, N)>, range: &RangeInclusive<N>) -> Option<(N, N)> {
        let (least, most) = old.unwrap_or((*range.start(), *range.start()));
        let lower = self.number(ui, Some(least), range).map(|new| (new, if new > most { new } else { most }));
        ui.weak("to");
        let upper = self.number(ui, Some(most), range).map(|new| (if new < least { new } else { least }, new));
        lower.or(upper)
    }
}
