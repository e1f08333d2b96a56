//! Writes a new value of any type in the schema, as RON text that loads.

use super::{TypicalValues, level_rules, types};
use crate::content::Content;
use crate::content::schema::{ContentSchema, FieldSchema, NumberSchema, ValueType, VariantBody, VariantSchema};
use crate::content::syntax::{RonValue, to_ron};

#[derive(Clone, Copy)]
pub(in crate::editor) struct NewValues<'a> {
    pub schema: &'a ContentSchema,
    pub content: &'a Content,
    /// The document that the values are for.
    pub root: RonValue<'a>,
    /// The values that definitions of the document's kind usually have.
    pub typical: Option<&'a TypicalValues>,
}

/// An entry of a drop-down list or menu.
pub(in crate::editor) struct ValueOption {
    pub label: String,
    /// The value as RON text.
    pub ron: String,
    pub description: String,
}

impl NewValues<'_> {
    /// The values that a drop-down list or an Add menu offers: one for each name, variant or alternative.
    pub fn options(self, value_type: &ValueType) -> Vec<ValueOption> {
        let resolved = self.schema.resolve(value_type);
        match resolved {
            ValueType::Id(_) | ValueType::LocalName(_) => self
                .names(resolved)
                .into_iter()
                .map(|name| ValueOption { ron: to_ron(&name), label: name, description: String::new() })
                .collect(),
            ValueType::Enum(variants) => {
                let option = |variant: &VariantSchema| {
                    Some(ValueOption {
                        label: variant.name.clone(),
                        ron: self.variant(variant, &[])?,
                        description: variant.description.clone(),
                    })
                };
                variants.iter().filter_map(option).collect()
            }
            ValueType::Union(alternatives) => {
                alternatives.iter().flat_map(|alternative| self.options(alternative)).collect()
            }
            ValueType::Struct(fields) if let Some(discriminant) = fields.iter().find(|field| field.is_discriminant) => {
                let option = |kind: ValueOption| {
                    Some(ValueOption { ron: self.required_fields(fields, Some(&kind.ron), &[])?, ..kind })
                };
                self.options(&discriminant.value_type).into_iter().filter_map(option).collect()
            }
            _ => vec![ValueOption {
                label: types::label(resolved).into(),
                ron: self.initial(value_type),
                description: String::new(),
            }],
        }
    }

    /// Whether [`Self::options`] gives a choice, rather than a single value.
    pub(super) fn has_options(self, value_type: &ValueType) -> bool {
        match self.schema.resolve(value_type) {
            ValueType::Id(_) | ValueType::LocalName(_) | ValueType::Enum(_) | ValueType::Union(_) => true,
            ValueType::Struct(fields) => fields.iter().any(|field| field.is_discriminant),
            _ => false,
        }
    }

    /// A value of `value_type` for when the user is not asked to choose.
    pub fn initial(self, value_type: &ValueType) -> String {
        self.value(value_type, &[]).unwrap_or_else(|| "()".into())
    }

    /// The value that `field` gets when it is added. A flag or variant differs from the default, since adding the
    /// default would change nothing.
    pub fn for_field(self, field: &FieldSchema) -> String {
        let default = field.default.as_ref().and_then(|json| self.schema.json_to_ron(&field.value_type, json));
        let preferred = self.example(field).or_else(|| match self.schema.resolve(&field.value_type) {
            ValueType::Bool => Some((default? != "true").to_string()),
            ValueType::Enum(_) => self
                .options(&field.value_type)
                .into_iter()
                .map(|option| option.ron)
                .find(|ron| Some(ron) != default.as_ref()),
            ValueType::Tuple(_) => default,
            _ => self.typical(&field.name, &field.value_type),
        });
        preferred.unwrap_or_else(|| self.initial(&field.value_type))
    }

    fn example(self, field: &FieldSchema) -> Option<String> {
        self.schema.json_to_ron(&field.value_type, field.example.as_ref()?)
    }

    fn typical(self, label: &str, value_type: &ValueType) -> Option<String> {
        self.typical?.get(self.schema, label, value_type)
    }

    fn names(self, resolved: &ValueType) -> Vec<String> {
        match resolved {
            ValueType::Id(kind) => self.content.names()[kind.as_str()].clone(),
            ValueType::LocalName(name_kind) => level_rules::names(self.content, self.root, name_kind),
            _ => Vec::new(),
        }
    }

    /// A new value of `value_type`. `enclosing` holds the named types that this value is inside. Entering one of those
    /// again gives `None`, so that a recursive type falls back on another variant or an empty list.
    fn value(self, value_type: &ValueType, enclosing: &[&str]) -> Option<String> {
        Some(match value_type {
            ValueType::Named(name) if enclosing.contains(&name.as_str()) => return None,
            ValueType::Named(name) => {
                self.value(self.schema.resolve(value_type), &[enclosing, &[name.as_str()]].concat())?
            }
            ValueType::Bool => "false".into(),
            ValueType::Char => to_ron(&'a'),
            ValueType::Text => to_ron("new"),
            ValueType::Colour => to_ron("#ffffff"),
            ValueType::Id(_) | ValueType::LocalName(_) => {
                to_ron(self.names(value_type).first().map_or("", String::as_str))
            }
            ValueType::Number(number) | ValueType::Range(number) => initial_number(number).to_string(),
            ValueType::Share => "0.5".into(),
            ValueType::Enum(variants) => variants.iter().find_map(|variant| self.variant(variant, enclosing))?,
            ValueType::Union(alternatives) => {
                alternatives.iter().find_map(|alternative| self.value(alternative, enclosing))?
            }
            ValueType::Tuple(items) => self.tuple("", items, enclosing)?,
            ValueType::Struct(fields) => self.required_fields(fields, None, enclosing)?,
            // In a whole definition a list starts empty, so that its first item is the user's choice.
            ValueType::List { item, .. } if self.typical.is_some() && self.has_options(item) => "[]".into(),
            ValueType::List { item, .. } => format!("[{}]", self.value(item, enclosing).unwrap_or_default()),
            ValueType::Map { key, value } => match self.value(key, enclosing).zip(self.value(value, enclosing)) {
                Some((key, value)) => format!("{{{key}: {value}}}"),
                None => "{}".into(),
            },
            ValueType::Unknown => return None,
        })
    }

    fn variant(self, variant: &VariantSchema, enclosing: &[&str]) -> Option<String> {
        let body = match &variant.body {
            VariantBody::Unit => String::new(),
            VariantBody::Tuple(items) => self.tuple(&variant.name, items, enclosing)?,
            VariantBody::Struct(fields) => self.required_fields(fields, None, enclosing)?,
        };
        Some(format!("{}{body}", variant.name))
    }

    fn tuple(self, label: &str, items: &[ValueType], enclosing: &[&str]) -> Option<String> {
        let items: Option<Vec<_>> =
            items.iter().map(|item| self.typical(label, item).or_else(|| self.value(item, enclosing))).collect();
        Some(format!("({})", items?.join(", ")))
    }

    /// A struct with only its required fields. `discriminant`, if given, is the value of that field.
    fn required_fields(self, fields: &[FieldSchema], discriminant: Option<&str>, enclosing: &[&str]) -> Option<String> {
        let mut field_texts = Vec::new();
        for field in fields.iter().filter(|field| field.is_required) {
            let value = match discriminant {
                Some(value) if field.is_discriminant => value.to_owned(),
                _ => self
                    .example(field)
                    .or_else(|| self.typical(&field.name, &field.value_type))
                    .or_else(|| self.value(&field.value_type, enclosing))?,
            };
            field_texts.push(format!("{}: {value}", field.name));
        }
        Some(format!("({})", field_texts.join(", ")))
    }
}

fn initial_number(number: &NumberSchema) -> f64 {
    let preferred: f64 = if number.is_integer { 1.0 } else { 0.5 };
    preferred.clamp(*number.range.start(), *number.range.end())
}
