//! The controls for structs, lists and maps, whose items can be added, removed and moved.

use bevy_egui::egui::collapsing_header::CollapsingState;
use bevy_egui::egui::{Align, Label, Layout, Rect, RichText, Ui, vec2};

use super::dragging::ListTarget;
use super::expanded_rows::ExpandedRows;
use super::{SchemaForm, level_rules, scalars, types};
use crate::content::Diagnostic;
use crate::content::schema::{FieldSchema, ValueType};
use crate::content::syntax::{RonShape, RonValue, to_ron};
use crate::editor::picker::{self, PickerOption};
use crate::editor::widgets::{RED, icon_button, line_number};

/// The space in points that a collapsed struct needs to show a summary of its fields.
const SUMMARY_WIDTH: f32 = 50.0;
/// In the form of a whole definition: the space for the name of a field, and the most rows of a list that start open.
const NAME_WIDTH: f32 = 84.0;
const MAX_OPEN_ROWS: usize = 3;

impl SchemaForm<'_> {
    /// A row for each field of `parent` that passes `is_shown`, and a menu to add the absent ones.
    pub fn struct_fields<'f>(
        &mut self,
        ui: &mut Ui,
        fields: &'f [FieldSchema],
        parent: RonValue,
        is_shown: impl Fn(&FieldSchema) -> bool,
    ) {
        let mut absent_fields = Vec::new();
        let mut shown: Vec<_> = fields.iter().filter(|field| is_shown(field)).collect();
        if self.whole.is_some() {
            shown.sort_by_key(|field| parent.position(&field.name));
        }
        for field in shown {
            match parent.get(&field.name) {
                Some(value) => _ = ui.push_id(&field.name, |ui| self.field_row(ui, field, parent, value)),
                None if level_rules::field_applies(self.content, parent, &field.name) => absent_fields.push(field),
                None => {}
            }
        }
        if absent_fields.is_empty() {
            return;
        }
        let options = || {
            let option = |&field: &&'f FieldSchema| PickerOption {
                description: field.description.clone(),
                ..PickerOption::new(&field.name, field)
            };
            absent_fields.iter().map(option).collect()
        };
        if let Some(field) = picker::show(&ui.button("More…").on_hover_text("Add a field"), None, options) {
            self.add_field(fields, field, parent);
        }
    }

    fn field_row(&mut self, ui: &mut Ui, field: &FieldSchema, parent: RonValue, value: RonValue) {
        ui.horizontal_wrapped(|ui| {
            let name_end = ui.cursor().left() + NAME_WIDTH;
            self.field_name(ui, field);
            if self.whole.is_some() && types::has_inline_part(self.schema, &field.value_type, value) {
                ui.add_space((name_end - ui.cursor().left()).max(0.0));
                match self.schema.resolve(&field.value_type) {
                    ValueType::Number(number) => self
                        .text_edits
                        .extend(scalars::slider(ui, number, value).iter().flat_map(|new| value.replace(new))),
                    ValueType::Text => ui.spacing_mut().text_edit_width = ui.available_size_before_wrap().x - 30.0,
                    _ => {}
                }
            }
            self.field_inline_part(ui, field, value);
            self.remove_field_button(ui, field, parent);
        });
        self.indented_nested_part(ui, &field.value_type, value);
    }

    pub(super) fn list(&mut self, ui: &mut Ui, item_type: &ValueType, max_len: Option<usize>, list: RonValue) {
        let count = list.items().len();
        let is_inline = types::is_unit_enum(self.schema, item_type);
        let expanded = self.expanded_rows(ui, count);
        let target =
            ListTarget { list, item_type, is_full: max_len.is_some_and(|max| count >= max), expanded: &expanded };
        for (index, item) in list.items().enumerate() {
            let buttons = |form: &mut Self, ui: &mut Ui| {
                if !is_inline {
                    target.handle(ui, index, item);
                    move_buttons(ui, index, count).into_iter().for_each(|to| target.move_item(form, index, to));
                }
                if icon_button(ui, "✖", true, "Remove") {
                    form.text_edits.extend(list.remove(index));
                    expanded.update(|flags| _ = flags.remove(index));
                }
            };
            if is_inline {
                self.value(ui, item_type, item);
                buttons(self, ui);
                continue;
            }
            let row =
                ui.push_id(index, |ui| self.item_row(ui, item_type, item, expanded.state(index), buttons, |_, _| {}));
            let first_line = row.response.rect.with_max_y(row.response.rect.top() + ui.spacing().interact_size.y);
            target.accept_drop(ui, self, first_line, index);
        }
        if !target.is_full {
            let (button, new) = self.add_button(ui, item_type, |_| true);
            target.accept_drop(ui, self, button, count);
            if let Some(new) = new {
                let index = level_rules::insert_index(list);
                self.text_edits.extend(list.insert(index, &new));
                expanded.update(|flags| flags.insert(index, true));
            }
        }
        expanded.store();
    }

    fn expanded_rows(&self, ui: &Ui, count: usize) -> ExpandedRows {
        ExpandedRows::of(ui, count, self.whole.is_some() && count <= MAX_OPEN_ROWS)
    }

    /// Draws the key of a map's entry. Where the definition names that entry, the name follows the key.
    fn key(&mut self, ui: &mut Ui, key_type: &ValueType, key: RonValue) {
        let edit_count = self.text_edits.len();
        self.labelled_value(ui, key.as_str(), key_type, key);
        let (Some((_, new)), Some((root_type, _))) = (self.text_edits.get(edit_count).cloned(), self.whole) else {
            return;
        };
        for typed in self.schema.values_in(root_type, self.document.root()) {
            if matches!(typed.value_type, ValueType::LocalName(_))
                && typed.value.source() == key.source()
                && typed.value.span() != key.span()
            {
                self.text_edits.extend(typed.value.replace(&new));
            }
        }
    }

    pub(super) fn map(&mut self, ui: &mut Ui, key_type: &ValueType, item_type: &ValueType, map: RonValue) {
        let expanded = self.expanded_rows(ui, map.items().len());
        for (index, (key, item)) in map.entries().enumerate() {
            let remove = |form: &mut Self, ui: &mut Ui| {
                if icon_button(ui, "✖", true, "Remove") {
                    form.text_edits.extend(map.remove(index));
                    expanded.update(|flags| _ = flags.remove(index));
                }
            };
            let key_control = |form: &mut Self, ui: &mut Ui| form.key(ui, key_type, key);
            ui.push_id(index, |ui| self.item_row(ui, item_type, item, expanded.state(index), key_control, remove));
        }
        expanded.store();
        // A variant with contents can be a key several times.
        let is_free =
            |name: &str| map.entries().all(|(key, _)| key.as_str() != name || key.shape() != RonShape::Scalar);
        let (_, Some(mut key)) = self.add_button(ui, key_type, is_free) else { return };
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
        // A form that has room shows every number with its name and slider.
        let is_number = |field: &FieldSchema| matches!(field.value_type, ValueType::Number(_));
        let in_header = fields
            .iter()
            .filter(|field| types::is_in_header(schema, field) && !(self.whole.is_some() && is_number(field)));
        let mut in_header: Vec<_> = in_header.filter_map(|field| Some((field, item.get(&field.name)?))).collect();
        // Number fields all have the same width, so putting them first keeps the rows aligned.
        in_header.sort_by_key(|(field, _)| !is_number(field));
        let is_in_body = |name: &str| in_header.iter().all(|(field, _)| field.name != name);
        let is_open = state.is_open();
        let header = state.show_header(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                before(self, ui);
                for &(field, value) in &in_header {
                    if self.whole.is_some() {
                        self.field_name(ui, field);
                    }
                    self.field_inline_part(ui, field, value);
                }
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
        let line = |offset: usize| line_number(self.document.text(), offset);
        let is_within = |error: &&Diagnostic| (line(item.span().start)..=line(item.span().end)).contains(&error.line);
        if let Some(error) = self.errors.iter().find(is_within) {
            ui.colored_label(RED, "⚠").on_hover_text(&error.message);
        }
    }

    /// An Add button, with a list if there is a choice. Returns its place, and the new value's RON text once it is
    /// clicked.
    fn add_button(
        &self,
        ui: &mut Ui,
        value_type: &ValueType,
        is_offered: impl Fn(&str) -> bool,
    ) -> (Rect, Option<String>) {
        let new_values = self.new_values();
        if new_values.has_options(value_type) {
            let button = ui.button("Add…");
            (button.rect, self.pick(&button, value_type, is_offered))
        } else {
            let button = ui.button("Add");
            (button.rect, button.clicked().then(|| new_values.initial(value_type)))
        }
    }
}

/// The buttons that move the item at `index` up and down. Returns its new index.
fn move_buttons(ui: &mut Ui, index: usize, count: usize) -> Option<usize> {
    let up = icon_button(ui, "⏶", index > 0, "Move up").then(|| index - 1);
    icon_button(ui, "⏷", index + 1 < count, "Move down").then_some(index + 1).or(up)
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
