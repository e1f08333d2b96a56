//! Builds controls for the values of a RON document from the content schema. Using a control queues an edit of the
//! text.
//!
//! A control has an *inline part*, which is drawn beside its label, and a *nested part*, which is indented below. A
//! small value has only the inline part. For a large variant the inline part is the drop-down list and the nested part
//! is its contents.

mod dragging;
mod expanded_rows;
mod groups;
mod level_rules;
mod new_values;
mod scalars;
mod types;
mod typical;

use bevy_egui::egui::{Response, Ui};

pub(super) use new_values::NewValues;
pub(super) use scalars::{read_share, share_to_ron};
pub(super) use typical::TypicalValues;

use super::picker::{self, PickerOption};
use super::widgets::icon_button;
use crate::content::schema::{ContentSchema, FieldSchema, ValueType, VariantBody};
use crate::content::syntax::{RonDocument, RonValue, TextEdits};
use crate::content::{Content, DefName, Diagnostic, FileLayout};
use crate::ui::painter::UiPainter;
use new_values::ValueOption;

pub(super) struct SchemaForm<'a> {
    pub schema: &'a ContentSchema,
    content: &'a Content,
    document: &'a RonDocument,
    errors: &'a [Diagnostic],
    /// The edits that the controls have made in this frame.
    pub text_edits: TextEdits,
    /// Draws the pictures of definitions.
    pub painter: Option<UiPainter<'a>>,
    /// The definition that the user has asked to open.
    pub opened: Option<DefName>,
    /// Set if the document is one definition, whose form has room for sliders and open rows.
    whole: Option<(&'a ValueType, &'a TypicalValues)>,
    /// The accessibility label of the next control.
    label: String,
}

impl<'a> SchemaForm<'a> {
    pub fn new(schema: &'a ContentSchema, content: &'a Content, document: &'a RonDocument) -> Self {
        Self {
            schema,
            content,
            document,
            errors: &[],
            text_edits: TextEdits::new(),
            painter: None,
            opened: None,
            whole: None,
            label: String::new(),
        }
    }

    /// Shows a warning sign on each row that one of `errors` points into.
    pub fn with_errors(self, errors: &'a [Diagnostic]) -> Self {
        Self { errors, ..self }
    }

    pub fn new_values(&self) -> NewValues<'a> {
        NewValues {
            schema: self.schema,
            content: self.content,
            root: self.document.root(),
            typical: self.whole.map(|(_, typical)| typical),
        }
    }

    /// The document's text with the queued edits, if there are any.
    pub fn edited_text(self) -> Option<String> {
        (!self.text_edits.is_empty()).then(|| self.document.text_with(self.text_edits))
    }

    /// Draws the form of the whole document, which is a definition of `kind`.
    pub fn definition(&mut self, ui: &mut Ui, kind: &str, typical: &'a TypicalValues) {
        let root_type = self.schema.kind_type(kind);
        self.whole = Some((root_type, typical));
        self.labelled_value(ui, kind, root_type, self.document.root());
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
            ValueType::Id(_) | ValueType::LocalName(_) => self.choice(ui, value_type, value),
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
        if let Some(variant) = self.schema.resolve(&field.value_type).variant_of(value) {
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
        let written = self.schema.written_type(value_type, value);
        let current = match written {
            ValueType::Enum(_) | ValueType::Id(_) | ValueType::LocalName(_) => value.as_str(),
            other => types::label(other),
        };
        let named = self.named(written, current);
        let picture = named.as_ref().and_then(|def| picker::picture_of(self.content, def));
        let button = picker::button(ui, &self.label, current, picture.zip(self.painter.as_ref()));
        let button = match written.variant_of(value) {
            Some(variant) => button.on_hover_text(&variant.description),
            None => button,
        };
        if let Some(new) = self.pick(&button, value_type, |label| label != current) {
            self.text_edits.extend(value.replace(&new));
        }
        if self.whole.is_some()
            && let Some(def) = named
            && icon_button(ui, "➡", true, &format!("Open the {def}"))
        {
            self.opened = Some(def);
        }
    }

    /// The definition called `name`, if `resolved` is the type of a name of one.
    fn named(&self, resolved: &ValueType, name: &str) -> Option<DefName> {
        let ValueType::Id(kind) = resolved else { return None };
        FileLayout::kinds().find(|other| other == kind).map(|kind| DefName::new(kind, name))
    }

    /// The list that opens from `button`, with the options whose labels pass `is_offered`. Returns the RON text of the
    /// one that was picked.
    fn pick(&self, button: &Response, value_type: &ValueType, is_offered: impl Fn(&str) -> bool) -> Option<String> {
        let option = |ValueOption { label, ron, description }| PickerOption {
            picture: self
                .named(self.schema.resolve(value_type), &label)
                .and_then(|def| picker::picture_of(self.content, &def)),
            is_enabled: is_offered(&label),
            label,
            description,
            value: ron,
        };
        picker::show(button, self.painter.as_ref(), || {
            self.new_values().options(value_type).into_iter().map(option).collect()
        })
    }

    /// The controls that follow a choice: a variant's contents, or the value of a union's alternative.
    fn chosen_contents(&mut self, ui: &mut Ui, value_type: &ValueType, value: RonValue) {
        let written = self.schema.written_type(value_type, value);
        match (written, written.variant_of(value).map(|variant| &variant.body)) {
            (_, Some(VariantBody::Tuple(items))) => self.tuple(ui, items, value),
            (_, Some(VariantBody::Struct(fields))) if types::is_inline(self.schema, written, value) => {
                self.inline_fields(ui, fields, value);
            }
            (_, Some(VariantBody::Struct(fields))) => self.struct_fields(ui, fields, value, |_| true),
            (ValueType::Enum(_) | ValueType::Id(_) | ValueType::LocalName(_), _) => {}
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
                if types::has_inline_part(self.schema, item_type, item) {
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
                Some(value) => {
                    self.value(ui, &field.value_type, value);
                    if self.whole.is_some() {
                        self.remove_field_button(ui, field, parent);
                    }
                }
                None if ui.small_button("➕").clicked() => self.add_field(fields, field, parent),
                None => {}
            }
        }
    }

    fn field_name(&mut self, ui: &mut Ui, field: &FieldSchema) {
        ui.weak(&field.name).on_hover_text(&field.description);
        self.label.clone_from(&field.name);
    }

    /// Draws nothing for a required field.
    fn remove_field_button(&mut self, ui: &mut Ui, field: &FieldSchema, parent: RonValue) {
        if !field.is_required && icon_button(ui, "✖", true, "Remove this field") {
            self.text_edits.extend(parent.set(&field.name, None, &[]));
        }
    }

    fn add_field(&mut self, fields: &[FieldSchema], field: &FieldSchema, parent: RonValue) {
        let new = self.new_values().for_field(field);
        match self.whole {
            // The form shows the fields as they are written, so this one appears beside the button that added it.
            Some(_) if parent.position(&field.name).is_none() => {
                self.text_edits.extend(parent.push(&format!("{}: {new}", field.name)))
            }
            _ => self.set_field(fields, &field.name, parent, &new),
        }
    }

    /// Sets the field `name` of `parent`. A new field is inserted at its place in the order of `fields`.
    pub fn set_field(&mut self, fields: &[FieldSchema], name: &str, parent: RonValue, new: &str) {
        let order: Vec<_> = fields.iter().map(|field| field.name.as_str()).collect();
        self.text_edits.extend(parent.set(name, Some(new), &order));
    }
}
