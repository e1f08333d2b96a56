//! The controls for records, lists and maps, whose items can be added, removed and moved.

use bevy_egui::egui::collapsing_header::CollapsingState;
use bevy_egui::egui::{Align, Button, Label, Layout, RichText, ScrollArea, Ui, vec2};

use super::expanded_rows::ExpandedRows;
use super::{Field, SchemaForm, Shape};
use crate::content::Diagnostic;
use crate::editor::syntax::{RonValue, to_ron};
use crate::editor::widgets::RED;

/// With less room than this beside it, in points, a folded record does not say what is in it.
const SUMMARY_WIDTH: f32 = 50.0;

impl SchemaForm<'_> {
    /// A row for each of the `wanted` fields that `record` has, and a menu of those that it could have.
    pub fn record(&mut self, ui: &mut Ui, fields: &[Field], record: RonValue, wanted: impl Fn(&Field) -> bool) {
        for field in fields.iter().filter(|field| wanted(field)) {
            let Some(value) = record.get(field.name) else { continue };
            ui.push_id(field.name, |ui| {
                ui.horizontal_wrapped(|ui| {
                    self.name(ui, field);
                    self.lead(ui, &field.shape, value);
                    if field.is_optional && icon(ui, "✖", true, "Leave this out") {
                        self.splices.extend(record.set(field.name, None, &[]));
                    }
                });
                self.indented_rest(ui, &field.shape, value);
            });
        }
        let is_absent = |field: &&Field| {
            wanted(field) && record.get(field.name).is_none() && (field.applies)(self.content, record, field.name)
        };
        let absent: Vec<_> = fields.iter().filter(is_absent).collect();
        if !absent.is_empty() {
            ui.menu_button("More…", |ui| {
                for field in
                    absent.into_iter().filter(|field| ui.button(field.name).on_hover_text(field.help).clicked())
                {
                    self.add_field(fields, field, record);
                }
            });
        }
    }

    pub(super) fn add_field(&mut self, fields: &[Field], field: &Field, record: RonValue) {
        let order: Vec<_> = fields.iter().map(|field| field.name).collect();
        self.splices.extend(record.set(field.name, Some(&field.fresh(self.content, self.document.root())), &order));
    }

    pub(super) fn list(&mut self, ui: &mut Ui, shape: &Shape, stays_last: fn(RonValue) -> bool, list: RonValue) {
        let (count, is_inline) = (list.items().len(), shape.is_a_word());
        let expanded_rows = ExpandedRows::of(ui, count);
        for (index, item) in list.items().enumerate() {
            let buttons = |form: &mut Self, ui: &mut Ui| {
                for (arrow, first, help) in [("⏶", index.checked_sub(1), "Move up"), ("⏷", Some(index), "Move down")]
                {
                    let first = first.filter(|first| first + 1 < count);
                    if let (true, Some(first)) = (!is_inline && icon(ui, arrow, first.is_some(), help), first) {
                        form.splices.extend(list.swap(first));
                        expanded_rows.update(|open| open.swap(first, first + 1));
                    }
                }
                if icon(ui, "✖", true, "Remove") {
                    form.splices.extend(list.remove(index));
                    expanded_rows.update(|open| _ = open.remove(index));
                }
            };
            if is_inline {
                self.value(ui, shape, item);
                buttons(self, ui);
            } else {
                ui.push_id(index, |ui| self.row(ui, shape, item, expanded_rows.state(index), buttons, |_, _| {}));
            }
        }
        if let Some(new) = self.add(ui, shape, |_| true) {
            let index = list.items().position(stays_last).unwrap_or(count);
            self.splices.extend(list.insert(index, &new));
            expanded_rows.update(|open| open.insert(index, true));
        }
        expanded_rows.store();
    }

    pub(super) fn map(&mut self, ui: &mut Ui, keys: &Shape, shape: &Shape, map: RonValue) {
        let expanded_rows = ExpandedRows::of(ui, map.items().len());
        for (index, (key, item)) in map.entries().enumerate() {
            let remove = |form: &mut Self, ui: &mut Ui| {
                if icon(ui, "✖", true, "Remove") {
                    form.splices.extend(map.remove(index));
                    expanded_rows.update(|open| _ = open.remove(index));
                }
            };
            let name = |form: &mut Self, ui: &mut Ui| {
                form.label = key.as_str().into();
                form.value(ui, keys, key);
            };
            ui.push_id(index, |ui| self.row(ui, shape, item, expanded_rows.state(index), name, remove));
        }
        expanded_rows.store();
        let key = self.add(ui, keys, |label| map.position(label).is_none()).map(|key| {
            let mut names = (1..).map(|number| format!("new {number}")).filter(|name| map.position(name).is_none());
            names.next().filter(|_| matches!(keys, Shape::Text)).map_or(key, |name| to_ron(&name))
        });
        if let Some(key) = key {
            self.splices.extend(map.push(&format!("{key}: {}", shape.fresh(self.content, self.document.root()))));
        }
    }

    /// One item, between two sets of controls. A record is folded, with only its headline in view.
    fn row(
        &mut self,
        ui: &mut Ui,
        shape: &Shape,
        item: RonValue,
        fold: CollapsingState,
        before: impl FnOnce(&mut Self, &mut Ui),
        after: impl FnOnce(&mut Self, &mut Ui),
    ) {
        let Shape::Record(fields) = shape else {
            ui.horizontal_wrapped(|ui| {
                before(self, ui);
                self.lead(ui, shape, item);
                after(self, ui);
            });
            return self.indented_rest(ui, shape, item);
        };
        let headlines = fields.iter().filter(|field| field.is_headline);
        let mut headlines: Vec<_> = headlines.filter_map(|field| Some((field, item.get(field.name)?))).collect();
        // Numbers are all as wide, so with them first the rows line up.
        headlines.sort_by_key(|(field, _)| !matches!(field.shape, Shape::Whole(_)));
        let is_open = fold.is_open();
        let heading = fold.show_header(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                before(self, ui);
                headlines.iter().for_each(|&(field, value)| self.lead(ui, &field.shape, value));
                after(self, ui);
                self.warn(ui, item);
                let is_folded =
                    |(key, _): &(RonValue, RonValue)| headlines.iter().all(|(field, _)| field.name != key.as_str());
                let folded =
                    item.entries().filter(is_folded).map(|(key, value)| format!("{} {}", key.as_str(), value.source()));
                if !is_open && ui.available_size_before_wrap().x > SUMMARY_WIDTH {
                    let summary = RichText::new(folded.collect::<Vec<_>>().join(", ")).weak().size(11.0);
                    let (room, layout) = (ui.available_size_before_wrap(), Layout::left_to_right(Align::Center));
                    ui.allocate_ui_with_layout(room - vec2(8.0, 0.0), layout, |ui| {
                        ui.add(Label::new(summary).truncate())
                    });
                }
            });
        });
        heading.body(|ui| {
            for &(field, value) in &headlines {
                ui.push_id(field.name, |ui| self.rest(ui, &field.shape, value));
            }
            self.record(ui, fields, item, |field| !field.is_headline || item.get(field.name).is_none());
        });
    }

    fn warn(&self, ui: &mut Ui, item: RonValue) {
        let line = |at: usize| self.document.text()[..at].matches('\n').count() + 1;
        let is_within = |error: &&Diagnostic| (line(item.span().start)..=line(item.span().end)).contains(&error.line);
        if let Some(error) = self.errors.iter().find(is_within) {
            ui.colored_label(RED, "⚠").on_hover_text(&error.message);
        }
    }

    fn indented_rest(&mut self, ui: &mut Ui, shape: &Shape, value: RonValue) {
        if !shape.is_inline(value) {
            ui.indent("rest", |ui| self.rest(ui, shape, value));
        }
    }

    /// A button for a new `shape`, with a menu if there is a choice.
    fn add(&self, ui: &mut Ui, shape: &Shape, is_offered: impl Fn(&str) -> bool) -> Option<String> {
        let root = self.document.root();
        if matches!(shape, Shape::Text) {
            return ui.button("Add").clicked().then(|| shape.fresh(self.content, root));
        }
        let menu = ui.menu_button("Add…", |ui| {
            let list = ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
                let starts = shape.starts(self.content, root).into_iter();
                starts.filter(|(label, _)| is_offered(label) && ui.button(label).clicked()).last()
            });
            list.inner
        });
        menu.inner.flatten().map(|(_, start)| start)
    }
}

fn icon(ui: &mut Ui, glyph: &str, is_enabled: bool, help: &str) -> bool {
    let button = Button::new(RichText::new(glyph).weak()).small().frame_when_inactive(false);
    let padding = std::mem::replace(&mut ui.spacing_mut().button_padding.x, 1.0);
    let is_clicked = ui.add_enabled(is_enabled, button).on_hover_text(help).clicked();
    ui.spacing_mut().button_padding.x = padding;
    is_clicked
}
