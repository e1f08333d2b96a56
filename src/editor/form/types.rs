//! Matches the values in a document with their types in the schema, to decide how their controls are laid out.

use crate::content::schema::{ContentSchema, FieldSchema, ValueType, VariantBody};
use crate::content::syntax::RonValue;

/// A variant with more fields than this gets a row for each.
const MAX_INLINE_FIELDS: usize = 3;

/// What a drop-down list calls a union's alternative that has no names or variants to list.
pub(super) fn label(resolved: &ValueType) -> &'static str {
    match resolved {
        ValueType::Bool => "yes or no",
        ValueType::Char | ValueType::Text => "text",
        ValueType::Colour => "colour",
        ValueType::Number(_) | ValueType::Range(_) | ValueType::Share => "number",
        ValueType::Tuple(_) => "tuple",
        ValueType::Struct(_) => "fields",
        ValueType::List { .. } => "list",
        ValueType::Map { .. } => "map",
        _ => "other",
    }
}

/// Whether the type's control starts with a choice of variant or alternative.
pub(super) fn is_choice(schema: &ContentSchema, value_type: &ValueType) -> bool {
    matches!(schema.resolve(value_type), ValueType::Enum(_) | ValueType::Union(_))
}

/// Whether the type is an enum in which no variant has contents.
pub(super) fn is_unit_enum(schema: &ContentSchema, value_type: &ValueType) -> bool {
    let ValueType::Enum(variants) = schema.resolve(value_type) else { return false };
    variants.iter().all(|variant| variant.body == VariantBody::Unit)
}

/// Whether a field's control stays in view when its struct is collapsed.
pub(super) fn is_in_header(schema: &ContentSchema, field: &FieldSchema) -> bool {
    field.is_required && matches!(schema.resolve(&field.value_type), ValueType::Enum(_) | ValueType::Number(_))
}

/// Whether the whole control for `value` fits beside a label. This recurses over the value, so cyclic types are safe.
pub(super) fn is_inline(schema: &ContentSchema, value_type: &ValueType, value: RonValue) -> bool {
    let written = schema.written_type(value_type, value);
    match (written, written.variant_of(value).map(|variant| &variant.body)) {
        (ValueType::Struct(_) | ValueType::Map { .. }, _) => false,
        (ValueType::List { item, .. }, _) => is_unit_enum(schema, item),
        (ValueType::Tuple(items), _) | (_, Some(VariantBody::Tuple(items))) => are_items_inline(schema, items, value),
        (_, Some(VariantBody::Struct(fields))) => {
            let fits = |field: &FieldSchema| {
                value.get(&field.name).is_none_or(|inner| is_inline(schema, &field.value_type, inner))
            };
            fields.len() <= MAX_INLINE_FIELDS && fields.iter().all(fits)
        }
        _ => true,
    }
}

/// Whether any of the control for `value` goes beside a label.
pub(super) fn has_inline_part(schema: &ContentSchema, value_type: &ValueType, value: RonValue) -> bool {
    is_inline(schema, value_type, value) || is_choice(schema, value_type)
}

pub(super) fn are_items_inline(schema: &ContentSchema, item_types: &[ValueType], tuple: RonValue) -> bool {
    item_types.iter().zip(tuple.items()).all(|(item_type, item)| is_inline(schema, item_type, item))
}
