//! Reads the JSON that schemars generates into [`ValueType`]s.

use serde_json::{Map, Value};

use super::model::{FieldSchema, NumberSchema, ValueType, VariantBody, VariantSchema};

pub(super) struct SchemaParser<'a> {
    /// The schema's `$defs`.
    pub definitions: &'a Map<String, Value>,
}

/// The items of an array. Empty for any other value.
pub(super) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub(super) fn has_type(schema: &Value, name: &str) -> bool {
    schema["type"] == name || list(&schema["type"]).iter().any(|listed| listed == name)
}

/// A schema's doc comment on one line, without the brackets of rustdoc links.
pub(super) fn description(schema: &Value) -> String {
    let words: Vec<_> = schema["description"].as_str().unwrap_or_default().split_whitespace().collect();
    words.join(" ").replace("[`", "`").replace("`]", "`")
}

impl SchemaParser<'_> {
    /// `Option<T>` is read as `T`, since content files leave an absent value out.
    pub fn value_type(&self, schema: &Value) -> ValueType {
        let value_type = self.unrestricted_type(schema);
        match schema["x-choices"].as_array() {
            Some(choices) => self.restrict(value_type, choices),
            None => value_type,
        }
    }

    fn unrestricted_type(&self, schema: &Value) -> ValueType {
        if let Some(name) = schema["$ref"].as_str().and_then(|path| path.strip_prefix("#/$defs/")) {
            ValueType::Named(name.into())
        } else if let Some(formatted) = self.formatted_type(schema) {
            formatted
        } else if let Some(alternatives) = schema.get("oneOf").or(schema.get("anyOf")) {
            self.alternatives(list(alternatives))
        } else if let Some(variants) = self.variants(schema) {
            ValueType::Enum(variants)
        } else if has_type(schema, "boolean") {
            ValueType::Bool
        } else if has_type(schema, "integer") || has_type(schema, "number") {
            ValueType::Number(number(schema))
        } else if has_type(schema, "string") {
            string_type(schema)
        } else if has_type(schema, "array") {
            self.array_type(schema)
        } else if let Some(key) = schema.get("x-keys") {
            let value = self.value_type(&schema["additionalProperties"]);
            ValueType::Map { key: Box::new(self.value_type(key)), value: Box::new(value) }
        } else if schema.get("properties").is_some() {
            ValueType::Struct(self.fields(schema))
        } else {
            ValueType::Unknown
        }
    }

    fn formatted_type(&self, schema: &Value) -> Option<ValueType> {
        match (schema["x-format"].as_str()?, self.value_type(&schema["anyOf"][0])) {
            ("colour", _) => Some(ValueType::Colour),
            ("share", _) => Some(ValueType::Share),
            ("range", ValueType::Number(number)) => Some(ValueType::Range(number)),
            _ => None,
        }
    }

    /// Gathers the alternatives that are variants into one enum, which comes after the others.
    fn alternatives(&self, schemas: &[Value]) -> ValueType {
        let mut types = Vec::new();
        let mut variants = Vec::new();
        for schema in schemas.iter().filter(|schema| schema["type"] != "null") {
            match self.value_type(schema) {
                ValueType::Enum(enum_variants) => variants.extend(enum_variants),
                other => types.push(other),
            }
        }
        if !variants.is_empty() {
            types.push(ValueType::Enum(variants));
        }
        if types.len() == 1 { types.remove(0) } else { ValueType::Union(types) }
    }

    /// Schemars writes a unit variant as a `const`, or in an `enum` if it has no doc comment. Any other variant is an
    /// object with one capitalised key.
    fn variants(&self, schema: &Value) -> Option<Vec<VariantSchema>> {
        let variant = |name: &str, body| VariantSchema { name: name.into(), description: description(schema), body };
        if let Some(name) = schema["const"].as_str() {
            return Some(vec![variant(name, VariantBody::Unit)]);
        }
        if let Some(names) = schema["enum"].as_array() {
            let undocumented =
                |name: &str| VariantSchema { description: String::new(), ..variant(name, VariantBody::Unit) };
            return Some(names.iter().filter_map(Value::as_str).map(undocumented).collect());
        }
        let (name, body) = schema["properties"].as_object().filter(|keys| keys.len() == 1)?.iter().next()?;
        if !name.starts_with(char::is_uppercase) {
            return None;
        }
        let body = match self.value_type(body) {
            ValueType::Struct(fields) => VariantBody::Struct(fields),
            ValueType::Tuple(types) if body.get("prefixItems").is_some() => VariantBody::Tuple(types),
            single => VariantBody::Tuple(vec![single]),
        };
        Some(vec![variant(name, body)])
    }

    fn array_type(&self, schema: &Value) -> ValueType {
        if let Some(items) = schema["prefixItems"].as_array() {
            return ValueType::Tuple(items.iter().map(|item| self.value_type(item)).collect());
        }
        let item = self.value_type(&schema["items"]);
        match schema["maxItems"].as_u64().map(|len| len as usize) {
            // RON writes a fixed-size array as a tuple.
            Some(len) if schema["minItems"] == schema["maxItems"] => ValueType::Tuple(vec![item; len]),
            max_len => ValueType::List { item: Box::new(item), max_len },
        }
    }

    fn fields(&self, schema: &Value) -> Vec<FieldSchema> {
        let required = list(&schema["required"]);
        let field = |(name, field): (&String, &Value)| FieldSchema {
            name: name.clone(),
            description: description(field),
            value_type: self.value_type(field),
            is_required: required.iter().any(|other| other == name),
            is_discriminant: field["x-discriminant"] == true,
            default: field.get("default").cloned(),
            example: field["examples"].get(0).cloned(),
        };
        let mut fields: Vec<_> = schema["properties"].as_object().into_iter().flatten().map(field).collect();
        let order = schema.get("x-order").map_or(required, list);
        fields.sort_by_key(|field| order.iter().position(|name| *name == field.name).unwrap_or(usize::MAX));
        fields
    }

    /// Keeps only the variants named in `choices`, in that order.
    fn restrict(&self, value_type: ValueType, choices: &[Value]) -> ValueType {
        match value_type {
            ValueType::Named(name) => self.restrict(self.value_type(&self.definitions[&name]), choices),
            ValueType::List { item, max_len } => {
                ValueType::List { item: Box::new(self.restrict(*item, choices)), max_len }
            }
            ValueType::Enum(variants) => {
                let find = |choice: &Value| variants.iter().find(|variant| *choice == variant.name).cloned();
                ValueType::Enum(choices.iter().filter_map(find).collect())
            }
            other => other,
        }
    }
}

fn number(schema: &Value) -> NumberSchema {
    let bound = |key: &str, unbounded: i32| schema[key].as_f64().unwrap_or(unbounded.into());
    NumberSchema {
        is_integer: has_type(schema, "integer"),
        range: bound("minimum", i32::MIN)..=bound("maximum", i32::MAX),
        quantity: schema["x-quantity"].as_str().map(str::to_owned),
    }
}

fn string_type(schema: &Value) -> ValueType {
    match (schema["x-kind"].as_str(), schema["x-names"].as_str()) {
        (Some(kind), _) => ValueType::Id(kind.into()),
        (_, Some(names)) => ValueType::LocalName(names.into()),
        _ if schema["maxLength"] == 1 => ValueType::Char,
        _ => ValueType::Text,
    }
}
