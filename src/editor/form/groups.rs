//! The controls for structs, lists and maps, whose items can be added, removed and moved.

use bevy_egui::egui::collapsing_header::CollapsingState;
use bevy_egui::egui::{Align, Button, Label, Layout, RichText, ScrollArea, Ui, vec2};

use super::expanded_rows::ExpandedRows;
use super::{SchemaForm, level_rules, types};
use crate::content::Diagnostic;
use crate::content::schema::{FieldSchema, ValueType};
use crate::editor::syntax::{RonValue, to_ron};
use crate::editor::widgets::RED;

/// The space in points that a collapsed struct needs to show a summary of its fields.
const SUMMARY_WIDTH: f32 = 50.0;

impl SchemaForm<'_> {
    /// A row for each field of `parent` that passes `is_shown`, and a menu to add the absent ones.
    pub fn struct_fields(
        &mut self,
        ui: &mut Ui,
        fields: &[FieldSchema],
        parent: RonValue,
        is_shown: impl Fn(&FieldSchema) -> bool,
    ) {
        let mut absent_fields = Vec::new();
        for field in fields.iter().filter(|field| is_shown(field)) {
            match parent.get(&field.name) {
                Some(value) => _ = ui.push_id(&field.name, |ui| self.field_row(ui, field, parent, value)),
                None if level_rules::field_applies(self.content, parent, &field.name) => absent_fields.push(field),
                None => {}
            }
        }
        if absent_fields.is_empty() {
            return;
        }
        ui.menu_button("More…", |ui| {
            for field in absent_fields {
                if ui.button(&field.name).on_hover_text(&field.description).clicked() {
                    self.add_field(fields, field, parent);
                }
            }
        });
    }

    fn field_row(&mut self, ui: &mut Ui, field: &FieldSchema, parent: RonValue, value: RonValue) {
        ui.horizontal_wrapped(|ui| {
            self.field_name(ui, field);
            self.field_inline_part(ui, field, value);
            if !field.is_required && icon_button(ui, "✖", true, "Remove this field") {
                self.text_edits.extend(parent.set(&field.name, None, &[]));
            }
        });
        self.indented_nested_part(ui, &field.value_type, value);
    }

    pub(super) fn list(&mut self, ui: &mut Ui, item_type: &ValueType, max_len: Option<usize>, list: RonValue) {
        let count = list.items().len();
        let is_inline = types::is_unit_enum(self.schema, item_type);
        let expanded = ExpandedRows::of(ui, count);
        for (index, item) in list.items().enumerate() {
            let buttons = |form: &mut Self, ui: &mut Ui| {
                if !is_inline && let Some(first) = move_buttons(ui, index, count) {
                    form.text_edits.extend(list.swap(first));
                    expanded.update(|flags| flags.swap(first, first + 1));
                }
                if icon_button(ui, "✖", true, "Remove") {
                    form.text_edits.extend(list.remove(index));
                    expanded.update(|flags| _ = flags.remove(index));
                }
            };
            if is_inline {
                self.value(ui, item_type, item);
                buttons(self, ui);
            } else {
                ui.push_id(index, |ui| self.item_row(ui, item_type, item, expanded.state(index), buttons, |_, _| {}));
            }
        }
        if max_len.is_none_or(|max| count < max)
            && let Some(new) = self.add_button(ui, item_type, |_| true)
        {
            let index = level_rules::insert_index(list);
            self.text_edits.extend(list.insert(index, &new));
            expanded.update(|flags| flags.insert(index, true));
        }
        expanded.store();
    }

    pub(super) fn map(&mut self, ui: &mut Ui, key_type: &ValueType, item_type: &ValueType, map: RonValue) {
        let expanded = ExpandedRows::of(ui, map.items().len());
        for (index, (key, item)) in map.entries().enumerate() {
            let remove = |form: &mut Self, ui: &mut Ui| {
                if icon_button(ui, "✖", true, "Remove") {
                    form.text_edits.extend(map.remove(index));
                    expanded.update(|flags| _ = flags.remove(index));
                }
            };
            let key_control = |form: &mut Self, ui: &mut Ui| form.labelled_value(ui, key.as_str(), key_type, key);
            ui.push_id(index, |ui| self.item_row(ui, item_type, item, expanded.state(index), key_control, remove));
        }
        expanded.store();
        let is_free = |key: &str| map.position(key).is_none();
        let Some(mut key) = self.add_button(ui, key_type, is_free) else { return };
        if *key_type == ValueType::Text
            && let Some(name) = (1..).map(|number| format!("new {number}")).find(|name| is_free(name))
        {
            key = to_ron(&name);
        }
        let entry = format!("{key}: {}", self.new_values().initial(item_type));
        self.text_edits.extend(map.push(&entry));
    }

    /// One item of a list or map, between the controls that `before` and `after` draw. A struct is collapsible.
    fn item_row(
        &mut self,
        ui: &mut Ui,
        item_type: &ValueType,
        item: RonValue,
        state: CollapsingState,
        before: impl FnOnce(&mut Self, &mut Ui),
        after: impl FnOnce(&mut Self, &mut Ui),
    ) {
        let schema = self.schema;
        let ValueType::Struct(fields) = schema.resolve(item_type) else {
            ui.horizontal_wrapped(|ui| {
                before(self, ui);
                self.inline_part(ui, item_type, item);
                after(self, ui);
            });
            return self.indented_nested_part(ui, item_type, item);
        };
        let in_header = fields.iter().filter(|field| types::is_in_header(schema, field));
        let mut in_header: Vec<_> = in_header.filter_map(|field| Some((field, item.get(&field.name)?))).collect();
        // Number fields all have the same width, so putting them first keeps the rows aligned.
        in_header.sort_by_key(|(field, _)| !matches!(field.value_type, ValueType::Number(_)));
        let is_in_body = |name: &str| in_header.iter().all(|(field, _)| field.name != name);
        let is_open = state.is_open();
        let header = state.show_header(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                before(self, ui);
                in_header.iter().for_each(|&(field, value)| self.field_inline_part(ui, field, value));
                after(self, ui);
                self.error_sign(ui, item);
                if !is_open {
                    summary(ui, item, is_in_body);
                }
            });
        });
        header.body(|ui| {
            for &(field, value) in &in_header {
                ui.push_id(&field.name, |ui| self.nested_part(ui, &field.value_type, value));
            }
            self.struct_fields(ui, fields, item, |field| is_in_body(&field.name));
        });
    }

    /// Draws a warning sign if an error points into `item`.
    fn error_sign(&self, ui: &mut Ui, item: RonValue) {
        let line = |offset: usize| self.document.text()[..offset].matches('\n').count() + 1;
        let is_within = |error: &&Diagnostic| (line(item.span().start)..=line(item.span().end)).contains(&error.line);
        if let Some(error) = self.errors.iter().find(is_within) {
            ui.colored_label(RED, "⚠").on_hover_text(&error.message);
        }
    }

    /// An Add button, with a menu if there is a choice. Returns the new value's RON text once it is clicked.
    fn add_button(&self, ui: &mut Ui, value_type: &ValueType, is_offered: impl Fn(&str) -> bool) -> Option<String> {
        let new_values = self.new_values();
        if !new_values.has_options(value_type) {
            return if ui.button("Add").clicked() { Some(new_values.initial(value_type)) } else { None };
        }
        let mut picked = None;
        ui.menu_button("Add…", |ui| {
            ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
                for option in new_values.options(value_type) {
                    if is_offered(&option.label) && ui.button(&option.label).clicked() {
                        picked = Some(option.ron);
                    }
                }
            });
        });
        picked
    }
}

/// The buttons that move the item at `index` up and down. Returns the first of the two indices to swap.
fn move_buttons(ui: &mut Ui, index: usize, count: usize) -> Option<usize> {
    let is_moved_up = icon_button(ui, "⏶", index > 0, "Move up");
    let is_moved_down = icon_button(ui, "⏷", index + 1 < count, "Move down");
    match (is_moved_up, is_moved_down) {
        (true, _) => Some(index - 1),
        (_, true) => Some(index),
        _ => None,
    }
}

/// One line with the fields of a collapsed struct that pass `is_hidden`, cut to the space that is left.
fn summary(ui: &mut Ui, item: RonValue, is_hidden: impl Fn(&str) -> bool) {
    let space = ui.available_size_before_wrap();
    if space.x <= SUMMARY_WIDTH {
        return;
    }
    let hidden = item.entries().filter(|(key, _)| is_hidden(key.as_str()));
    let fields: Vec<_> = hidden.map(|(key, value)| format!("{} {}", key.as_str(), value.source())).collect();
    let label = Label::new(RichText::new(fields.join(", ")).weak().size(11.0)).truncate();
    ui.allocate_ui_with_layout(space - vec2(8.0, 0.0), Layout::left_to_right(Align::Center), |ui| ui.add(label));
}

fn icon_button(ui: &mut Ui, glyph: &str, is_enabled: bool, help: &str) -> bool {
    let button = Button::new(RichText::new(glyph).weak()).small().frame_when_inactive(false);
    let padding = std::mem::replace(&mut ui.spacing_mut().button_padding.x, 1.0);
    let is_clicked = ui.add_enabled(is_enabled, button).on_hover_text(help).clicked();
    ui.spacing_mut().button_padding.x = padding;
    is_clicked
}
