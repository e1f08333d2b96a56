//! Builds controls for the values of a RON document from the content schema. Using a control queues an edit of the
//! text.
//!
//! A control has an *inline part*, which is drawn beside its label, and a *nested part*, which is indented below. A
//! small value has only the inline part. For a large variant the inline part is the drop-down list and the nested part
//! is its contents.

mod expanded_rows;
mod groups;
mod level_rules;
mod new_values;
mod scalars;
mod types;

use bevy_egui::egui::Ui;

pub(super) use new_values::NewValues;
pub(super) use scalars::{read_share, share_to_ron};

use super::syntax::{RonDocument, RonValue, TextEdits};
use super::widgets::dropdown;
use super::workspace::Workspace;
use crate::content::schema::{ContentSchema, FieldSchema, ValueType, VariantBody};
use crate::content::{Content, Diagnostic};

pub(super) struct SchemaForm<'a> {
    pub schema: &'a ContentSchema,
    content: &'a Content,
    document: &'a RonDocument,
    errors: &'a [Diagnostic],
    /// The edits that the controls have made in this frame.
    pub text_edits: TextEdits,
    /// The accessibility label of the next control.
    label: String,
}

impl<'a> SchemaForm<'a> {
    pub fn new(schema: &'a ContentSchema, content: &'a Content, document: &'a RonDocument) -> Self {
        Self { schema, content, document, errors: &[], text_edits: TextEdits::new(), label: String::new() }
    }

    /// Shows a warning sign on each row that one of `errors` points into.
    pub fn with_errors(self, errors: &'a [Diagnostic]) -> Self {
        Self { errors, ..self }
    }

    pub fn new_values(&self) -> NewValues<'a> {
        NewValues { schema: self.schema, content: self.content, root: self.document.root() }
    }

    /// Applies the queued edits, if there are any, to the file at `path`.
    pub fn submit(self, workspace: &mut Workspace, path: &str) {
        if !self.text_edits.is_empty() {
            workspace.edit(path, self.document.text_with(self.text_edits));
        }
    }

    /// Draws the whole control for `value`, with the accessibility label `label`.
    pub fn labelled_value(&mut self, ui: &mut Ui, label: &str, value_type: &ValueType, value: RonValue) {
        self.label = label.into();
        self.value(ui, value_type, value);
    }

    /// Draws the whole control for `value`.
    fn value(&mut self, ui: &mut Ui, value_type: &ValueType, value: RonValue) {
        match self.schema.resolve(value_type) {
            ValueType::Enum(_) | ValueType::Union(_) => {
                self.choice(ui, value_type, value);
                self.chosen_contents(ui, value_type, value);
            }
            ValueType::Id(_) | ValueType::LevelName(_) => self.choice(ui, value_type, value),
            ValueType::Tuple(items) => self.tuple(ui, items, value),
            ValueType::Struct(fields) => self.struct_fields(ui, fields, value, |_| true),
            ValueType::List { item, max_len } => self.list(ui, item, *max_len, value),
            ValueType::Map { key, value: item } => self.map(ui, key, item, value),
            scalar => {
                if let Some(new) = scalars::show(ui, &self.label, scalar, value) {
                    self.text_edits.extend(value.replace(&new));
                }
            }
        }
    }

    /// Draws the part of the control that goes beside its label.
    fn inline_part(&mut self, ui: &mut Ui, value_type: &ValueType, value: RonValue) {
        if types::is_inline(self.schema, value_type, value) {
            self.value(ui, value_type, value);
        } else if types::is_choice(self.schema, value_type) {
            self.choice(ui, value_type, value);
        }
    }

    /// The inline part of a field's control. A discriminant, the field that decides which others apply, cannot be
    /// changed, so its variant is shown as text.
    fn field_inline_part(&mut self, ui: &mut Ui, field: &FieldSchema, value: RonValue) {
        if !field.is_discriminant {
            return self.inline_part(ui, &field.value_type, value);
        }
        let name = ui.strong(value.as_str());
        if let Some(variant) = types::variant_of(self.schema.resolve(&field.value_type), value) {
            name.on_hover_text(&variant.description);
        }
        if types::is_inline(self.schema, &field.value_type, value) {
            self.chosen_contents(ui, &field.value_type, value);
        }
    }

    /// Draws the part of the control that goes below its label.
    fn nested_part(&mut self, ui: &mut Ui, value_type: &ValueType, value: RonValue) {
        if types::is_inline(self.schema, value_type, value) {
            return;
        }
        if types::is_choice(self.schema, value_type) {
            self.chosen_contents(ui, value_type, value);
        } else {
            self.value(ui, value_type, value);
        }
    }

    fn indented_nested_part(&mut self, ui: &mut Ui, value_type: &ValueType, value: RonValue) {
        if !types::is_inline(self.schema, value_type, value) {
            ui.indent("rest", |ui| self.nested_part(ui, value_type, value));
        }
    }

    /// A drop-down list of the names, variants or alternative types that `value` could be replaced with.
    fn choice(&mut self, ui: &mut Ui, value_type: &ValueType, value: RonValue) {
        let current = match types::written_type(self.schema, value_type, value) {
            ValueType::Enum(_) | ValueType::Id(_) | ValueType::LevelName(_) => value.as_str(),
            other => types::label(other),
        };
        // The options are worked out only while the list is open.
        let options = std::iter::once_with(|| self.new_values().options(value_type)).flatten();
        let picked = dropdown(ui, &self.label, current, options.map(|option| (option.label.clone(), option)));
        if let Some(option) = picked.filter(|option| option.label != current) {
            self.text_edits.extend(value.replace(&option.ron));
        }
    }

    /// The controls that follow a choice: a variant's contents, or the value of a union's alternative.
    fn chosen_contents(&mut self, ui: &mut Ui, value_type: &ValueType, value: RonValue) {
        let written = types::written_type(self.schema, value_type, value);
        match (written, types::variant_of(written, value).map(|variant| &variant.body)) {
            (_, Some(VariantBody::Tuple(items))) => self.tuple(ui, items, value),
            (_, Some(VariantBody::Struct(fields))) if types::is_inline(self.schema, written, value) => {
                self.inline_fields(ui, fields, value);
            }
            (_, Some(VariantBody::Struct(fields))) => self.struct_fields(ui, fields, value, |_| true),
            (ValueType::Enum(_) | ValueType::Id(_) | ValueType::LevelName(_), _) => {}
            _ => self.labelled_value(ui, &format!("{} value", self.label), written, value),
        }
    }

    /// The items of a tuple or tuple variant: side by side if all are small, or else one below the other.
    fn tuple(&mut self, ui: &mut Ui, item_types: &[ValueType], tuple: RonValue) {
        let is_inline = types::are_items_inline(self.schema, item_types, tuple);
        for (index, (item_type, item)) in item_types.iter().zip(tuple.items()).enumerate() {
            if is_inline {
                self.value(ui, item_type, item);
                continue;
            }
            ui.push_id(index, |ui| {
                if types::is_inline(self.schema, item_type, item) || types::is_choice(self.schema, item_type) {
                    ui.horizontal_wrapped(|ui| self.inline_part(ui, item_type, item));
                    self.indented_nested_part(ui, item_type, item);
                } else {
                    self.value(ui, item_type, item);
                }
            });
        }
    }

    /// The fields of a small struct variant on one line, with a button to add each absent one.
    fn inline_fields(&mut self, ui: &mut Ui, fields: &[FieldSchema], parent: RonValue) {
        for field in fields {
            self.field_name(ui, field);
            match parent.get(&field.name) {
                Some(value) => self.value(ui, &field.value_type, value),
                None if ui.small_button("➕").clicked() => self.add_field(fields, field, parent),
                None => {}
            }
        }
    }

    fn field_name(&mut self, ui: &mut Ui, field: &FieldSchema) {
        ui.weak(&field.name).on_hover_text(&field.description);
        self.label.clone_from(&field.name);
    }

    fn add_field(&mut self, fields: &[FieldSchema], field: &FieldSchema, parent: RonValue) {
        let new = self.new_values().for_field(field);
        self.set_field(fields, &field.name, parent, &new);
    }

    /// Sets the field `name` of `parent`. A new field is inserted at its place in the order of `fields`.
    pub fn set_field(&mut self, fields: &[FieldSchema], name: &str, parent: RonValue, new: &str) {
        let order: Vec<_> = fields.iter().map(|field| field.name.as_str()).collect();
        self.text_edits.extend(parent.set(name, Some(new), &order));
    }
}
