//! The JSON Schema as Rust types, in the terms of RON: structs, tuples, variants and maps.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use schemars::{JsonSchema, SchemaGenerator};
use serde_json::Value;

use super::parse::SchemaParser;

/// Every named type of the content.
#[derive(Debug)]
pub(crate) struct ContentSchema {
    pub(super) types: BTreeMap<String, ValueType>,
    /// The type of one definition of each kind.
    kinds: BTreeMap<String, ValueType>,
}

/// What a value in a content file may be.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ValueType {
    Bool,
    Char,
    Text,
    Colour,
    /// The name of a definition of this kind.
    Id(String),
    /// A name that the definition itself gives: that of a level's `section`, `label` or `group`, or of a mob's `state`.
    LocalName(String),
    Number(NumberSchema),
    /// A number, or an inclusive range `(least, most)`.
    Range(NumberSchema),
    /// A level total's `share`: a range of fractions `(from, to)`, or just `to` for a range that starts at 0.
    Share,
    Enum(Vec<VariantSchema>),
    /// Any one of these types, told apart by how the value is written.
    Union(Vec<ValueType>),
    Tuple(Vec<ValueType>),
    Struct(Vec<FieldSchema>),
    List {
        item: Box<ValueType>,
        max_len: Option<usize>,
    },
    Map {
        key: Box<ValueType>,
        value: Box<ValueType>,
    },
    /// A reference to a type in [`ContentSchema`]. Types may refer to each other in a cycle.
    Named(String),
    /// A type that the schema does not describe in any of the forms above.
    Unknown,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct NumberSchema {
    pub is_integer: bool,
    pub range: RangeInclusive<f64>,
    /// What is measured, with its unit: "a distance in tiles". `None` for a plain Rust number.
    pub quantity: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FieldSchema {
    pub name: String,
    pub description: String,
    pub value_type: ValueType,
    pub is_required: bool,
    /// Whether this enum field decides what its struct is, and which other fields apply.
    pub is_discriminant: bool,
    /// `None` if the field is required, or if its type is not `Serialize`.
    pub default: Option<Value>,
    /// The value that the editor gives the field when it is added.
    pub example: Option<Value>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct VariantSchema {
    pub name: String,
    pub description: String,
    pub body: VariantBody,
}

/// What is in a variant's parentheses.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum VariantBody {
    Unit,
    Tuple(Vec<ValueType>),
    Struct(Vec<FieldSchema>),
}

impl ValueType {
    /// The type of a `T`, which must be used somewhere in the content if it is a named type.
    pub fn of<T: JsonSchema>() -> Self {
        if !T::inline_schema() {
            return Self::Named(T::schema_name().into());
        }
        let mut generator = SchemaGenerator::default();
        let schema = generator.subschema_for::<T>();
        SchemaParser { definitions: generator.definitions() }.value_type(schema.as_value())
    }
}

impl NumberSchema {
    /// The quantity and its range, in the words of the error for a value outside it.
    pub fn describe(&self) -> String {
        match &self.quantity {
            Some(quantity) => format!("{quantity} from {} to {}", self.range.start(), self.range.end()),
            None if self.is_integer => "a whole number".into(),
            None => "a number".into(),
        }
    }
}

impl ContentSchema {
    /// The schema of the game's definition types.
    pub fn get() -> &'static Self {
        static SCHEMA: LazyLock<ContentSchema> = LazyLock::new(|| ContentSchema::parse(&super::json_schema()));
        &SCHEMA
    }

    /// Reads the `$defs` of a JSON Schema that schemars generated.
    pub fn parse(json_schema: &Value) -> Self {
        let definitions = json_schema["$defs"].as_object().expect("the schema has named types");
        let parser = SchemaParser { definitions };
        let types = definitions.iter().map(|(name, schema)| (name.clone(), parser.value_type(schema)));
        let kinds = json_schema["properties"].as_object().into_iter().flatten();
        let kinds = kinds.map(|(kind, schema)| (kind.clone(), parser.value_type(&schema["additionalProperties"])));
        Self { types: types.collect(), kinds: kinds.collect() }
    }

    /// The type of one definition of `kind`.
    pub fn kind_type(&self, kind: &str) -> &ValueType {
        &self.kinds[kind]
    }

    /// Follows references until the type is not [`ValueType::Named`].
    pub fn resolve<'a>(&'a self, mut value_type: &'a ValueType) -> &'a ValueType {
        while let ValueType::Named(name) = value_type {
            value_type = &self.types[name];
        }
        value_type
    }

    /// The fields of the struct `T`.
    pub fn fields_of<T: JsonSchema>(&self) -> &[FieldSchema] {
        match self.resolve(&self.types[&*T::schema_name()]) {
            ValueType::Struct(fields) => fields,
            _ => &[],
        }
    }

    /// A default or example as RON text. `None` for `null`, and for a value that is not of `value_type`.
    pub fn json_to_ron(&self, value_type: &ValueType, json: &Value) -> Option<String> {
        Some(match (self.resolve(value_type), json) {
            (ValueType::Union(types), _) => return types.iter().find_map(|member| self.json_to_ron(member, json)),
            (ValueType::Bool, Value::Bool(flag)) => flag.to_string(),
            (ValueType::Char, Value::String(text)) => ron::to_string(&text.chars().next()?).ok()?,
            (ValueType::Text | ValueType::Colour | ValueType::Id(_) | ValueType::LocalName(_), Value::String(text)) => {
                ron::to_string(text).ok()?
            }
            (ValueType::Number(_) | ValueType::Range(_) | ValueType::Share, Value::Number(number)) => {
                number.as_f64()?.to_string()
            }
            (ValueType::Range(_), Value::Array(ends)) if ends.first() == ends.last() => {
                ends.first()?.as_f64()?.to_string()
            }
            (ValueType::Range(_) | ValueType::Share, Value::Array(ends)) => {
                format!("({}, {})", ends.first()?.as_f64()?, ends.last()?.as_f64()?)
            }
            (ValueType::Enum(variants), Value::String(name)) => {
                variants.iter().find(|variant| variant.name == *name)?.name.clone()
            }
            (ValueType::Enum(variants), Value::Object(tagged)) => {
                let (name, body) = tagged.iter().next()?;
                format!(
                    "{name}({})",
                    self.body_to_ron(&variants.iter().find(|variant| variant.name == *name)?.body, body)?
                )
            }
            (ValueType::Tuple(types), Value::Array(items)) => format!("({})", self.items_to_ron(types.iter(), items)?),
            (ValueType::List { item, .. }, Value::Array(items)) => {
                format!("[{}]", self.items_to_ron(std::iter::repeat(&**item), items)?)
            }
            (ValueType::Struct(fields), Value::Object(_)) => format!("({})", self.fields_to_ron(fields, json)),
            (ValueType::Map { .. }, Value::Object(entries)) if entries.is_empty() => "{}".into(),
            _ => return None,
        })
    }

    fn body_to_ron(&self, body: &VariantBody, json: &Value) -> Option<String> {
        match body {
            VariantBody::Unit => None,
            VariantBody::Tuple(types) if types.len() == 1 => self.json_to_ron(&types[0], json),
            VariantBody::Tuple(types) => self.items_to_ron(types.iter(), json.as_array()?),
            VariantBody::Struct(fields) => Some(self.fields_to_ron(fields, json)),
        }
    }

    fn items_to_ron<'a>(&self, types: impl Iterator<Item = &'a ValueType>, items: &[Value]) -> Option<String> {
        let items: Option<Vec<_>> =
            types.zip(items).map(|(item_type, item)| self.json_to_ron(item_type, item)).collect();
        Some(items?.join(", "))
    }

    fn fields_to_ron(&self, fields: &[FieldSchema], json: &Value) -> String {
        let written = fields.iter().filter_map(|field| {
            Some(format!("{}: {}", field.name, self.json_to_ron(&field.value_type, &json[&field.name])?))
        });
        written.collect::<Vec<_>>().join(", ")
    }
}
