//! One description of all content, derived from the definition types and their doc comments.
//!
//! [`json_schema`] is what `microrogue schema` prints. [`ContentSchema`] is that document parsed into a typed form,
//! from which the editor builds its controls and a test generates `docs/reference.md`.
//!
//! A definition can add these keywords with `#[schemars(extend("keyword" = value))]`:
//!
//! | Keyword | On | Means |
//! | --- | --- | --- |
//! | `examples` | a field | The first is the value that the editor gives the field when it is added |
//! | `x-choices` | an enum field, or a list of enums | Only these variants are valid here |
//! | `x-names` | a string | The string is the name of a level's `section`, `label` or `group`, or of a mob's `state` |
//! | `x-discriminant` | an enum field | The field decides what its struct is, so the editor sets it only on creation |

mod field_order;
mod impls;
mod model;
mod parse;
#[cfg(test)]
mod reference;
#[cfg(test)]
mod tests;
mod values;

use schemars::Schema;
use schemars::consts::meta_schemas::DRAFT2020_12;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

pub(crate) use field_order::record_field_order;
pub(crate) use model::{ContentSchema, NumberSchema, ValueType};
#[cfg(any(test, feature = "window"))]
pub(crate) use model::{FieldSchema, VariantBody, VariantSchema};

use super::defs::tables::{FileLayout, KIND_LAYOUTS, Tables};
use super::units::shorten_float;

const DESCRIPTION: &str = "Every kind of content, each as a map from name to definition. The files are RON, which is \
    described here as serde would write it in JSON: a struct is an object, a tuple is an array, and a variant is its \
    name or an object with that one key.";

/// A JSON Schema with one property for each kind of content.
pub(crate) fn json_schema() -> Value {
    let mut generator = SchemaSettings::draft2020_12().into_generator();
    let kinds = KIND_LAYOUTS.iter().zip(Tables::schemas(&mut generator));
    let kinds: Map<_, _> =
        kinds.map(|(&(kind, layout), definition)| (kind.to_owned(), kind_schema(layout, definition))).collect();
    let mut schema = json!({
        "$schema": DRAFT2020_12,
        "title": "MicroRogue content",
        "description": DESCRIPTION,
        "type": "object",
        "properties": kinds,
        "additionalProperties": false,
        "$defs": generator.take_definitions(true),
    });
    for_each_value(&mut schema["$defs"], &mut |value| {
        shorten_float(value);
        add_empty_defaults(value);
    });
    schema
}

/// The schema of all definitions of one kind, which says where their files go.
fn kind_schema(layout: FileLayout, definition: Schema) -> Value {
    let (files, description) = match layout {
        FileLayout::Map(path) => (
            vec![format!("{path}.ron"), format!("{path}/**/*.ron")],
            format!("Kept as maps from name to definition, in `{path}.ron` and in any `.ron` file under `{path}/`."),
        ),
        FileLayout::OnePerFile(folder, extension) => (
            vec![format!("{folder}/**/*.{extension}")],
            format!("Kept one to a file: `{folder}/NAME.{extension}`, where the name may include folders."),
        ),
    };
    json!({
        "description": description,
        "x-files": files,
        "x-one-per-file": matches!(layout, FileLayout::OnePerFile(..)),
        "type": "object",
        "additionalProperties": definition,
    })
}

fn for_each_value(value: &mut Value, visit: &mut impl FnMut(&mut Value)) {
    visit(value);
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| for_each_value(item, visit)),
        Value::Object(entries) => entries.values_mut().for_each(|entry| for_each_value(entry, visit)),
        _ => {}
    }
}

/// Schemars states a default only if the field's type is `Serialize`, which most lists, maps and options of content
/// are not. Their default is taken to be empty.
fn add_empty_defaults(schema: &mut Value) {
    let required = schema["required"].as_array().cloned().unwrap_or_default();
    let Some(Value::Object(fields)) = schema.get_mut("properties") else { return };
    for (name, field) in fields {
        if required.contains(&json!(name)) || field.get("default").is_some() {
            continue;
        }
        if parse::has_type(field, "null")
            || parse::list(&field["anyOf"]).iter().any(|alternative| parse::has_type(alternative, "null"))
        {
            field["default"] = Value::Null;
        } else if field.get("items").is_some() && field.get("minItems").is_none() {
            field["default"] = json!([]);
        } else if field.get("x-keys").is_some() {
            field["default"] = json!({});
        }
    }
}
