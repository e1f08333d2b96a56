//! Matches the values in a RON document with their types.

use super::model::{ContentSchema, FieldSchema, ValueType, VariantBody, VariantSchema};
use crate::content::syntax::RonValue;

/// A value in a document, with its type and its place.
#[derive(Clone, Copy)]
pub(crate) struct TypedValue<'a> {
    pub value: RonValue<'a>,
    pub value_type: &'a ValueType,
    /// The name of the nearest field or variant that the value is in.
    pub label: &'a str,
    /// The innermost list or map that the value is in, and the index of its item there.
    pub item: Option<(RonValue<'a>, usize)>,
}

/// The name of a definition in a document.
pub(crate) struct WrittenId<'a> {
    pub kind: &'a str,
    pub name: RonValue<'a>,
    /// The item of a list or map that could be left out together with the name.
    pub item: Option<(RonValue<'a>, usize)>,
}

impl ValueType {
    /// The variant that `value` is, if this is an enum that has it.
    pub fn variant_of(&self, value: RonValue) -> Option<&VariantSchema> {
        let Self::Enum(variants) = self else { return None };
        variants.iter().find(|variant| variant.name == value.name())
    }

    fn is_written_as(&self, value: RonValue) -> bool {
        let source = value.source();
        match self {
            Self::Bool => value.read::<bool>().is_some(),
            Self::Char => source.starts_with('\''),
            Self::Text | Self::Colour | Self::Id(_) | Self::LocalName(_) => source.ends_with('"'),
            Self::Number(_) => value.read::<f64>().is_some(),
            Self::Range(_) | Self::Share => value.read::<f64>().is_some() || value.read::<(f64, f64)>().is_some(),
            Self::Enum(_) => self.variant_of(value).is_some(),
            Self::Tuple(_) | Self::Struct(_) => source.starts_with('('),
            Self::List { .. } => source.starts_with('['),
            Self::Map { .. } => source.starts_with('{'),
            Self::Union(_) | Self::Named(_) | Self::Unknown => false,
        }
    }
}

impl ContentSchema {
    /// The resolved type of `value`. For a union, that is the alternative that the value is written as.
    pub fn written_type<'a>(&'a self, value_type: &'a ValueType, value: RonValue) -> &'a ValueType {
        match self.resolve(value_type) {
            ValueType::Union(alternatives) => {
                let mut resolved = alternatives.iter().map(|alternative| self.written_type(alternative, value));
                resolved.find(|alternative| alternative.is_written_as(value)).unwrap_or(&ValueType::Unknown)
            }
            other => other,
        }
    }

    /// `root` and every value in it, the keys of maps included, in the order of the text.
    pub fn values_in<'a>(&'a self, value_type: &'a ValueType, root: RonValue<'a>) -> Vec<TypedValue<'a>> {
        let mut values = Vec::new();
        self.collect(TypedValue { value: root, value_type, label: "", item: None }, &mut values);
        values
    }

    /// Every name of a definition in `root`.
    pub fn ids_in<'a>(&'a self, value_type: &'a ValueType, root: RonValue<'a>) -> Vec<WrittenId<'a>> {
        let id = |typed: TypedValue<'a>| {
            let ValueType::Id(kind) = typed.value_type else { return None };
            // A room's pictures still use the character of an entry of its legend.
            let is_legend = |map: RonValue| map.entries().any(|(key, _)| key.source().starts_with('\''));
            Some(WrittenId { kind, name: typed.value, item: typed.item.filter(|&(map, _)| !is_legend(map)) })
        };
        self.values_in(value_type, root).into_iter().filter_map(id).collect()
    }

    fn collect<'a>(&'a self, outer: TypedValue<'a>, values: &mut Vec<TypedValue<'a>>) {
        let value = outer.value;
        let outer = TypedValue { value_type: self.written_type(outer.value_type, value), ..outer };
        values.push(outer);
        let tuple = |types: &'a [ValueType], label| {
            let items = types.iter().zip(value.items());
            items.map(|(value_type, value)| TypedValue { value, value_type, label, ..outer }).collect()
        };
        let fields = |fields: &'a [FieldSchema]| {
            let field = |(key, value): (RonValue, RonValue<'a>)| {
                let field = fields.iter().find(|field| field.name == key.as_str())?;
                Some(TypedValue { value, value_type: &field.value_type, label: &field.name, ..outer })
            };
            value.entries().filter_map(field).collect()
        };
        let item =
            |index, value_type, inner| TypedValue { value: inner, value_type, item: Some((value, index)), ..outer };
        let inner: Vec<TypedValue> = match (outer.value_type, outer.value_type.variant_of(value)) {
            (ValueType::Tuple(types), _) => tuple(types, outer.label),
            (_, Some(VariantSchema { name, body: VariantBody::Tuple(types), .. })) => tuple(types, name),
            (ValueType::Struct(all), _) | (_, Some(VariantSchema { body: VariantBody::Struct(all), .. })) => {
                fields(all)
            }
            (ValueType::List { item: item_type, .. }, _) => {
                value.items().enumerate().map(|(index, inner)| item(index, item_type, inner)).collect()
            }
            (ValueType::Map { key: key_type, value: value_type }, _) => {
                let entries = value.entries().enumerate();
                entries
                    .flat_map(|(index, (key, inner))| [item(index, key_type, key), item(index, value_type, inner)])
                    .collect()
            }
            _ => Vec::new(),
        };
        inner.into_iter().for_each(|inner| self.collect(inner, values));
    }
}
