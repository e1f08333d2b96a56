//! Renders the schema as the Markdown of `docs/reference.md`.

use serde_json::Value;

use super::parse::description;
use super::{ContentSchema, FieldSchema, ValueType, VariantBody, VariantSchema};

const INTRODUCTION: &str = "\
# Content reference

Every kind of content, with its files and fields. This page is generated from the definition types in
`src/content/defs/`: edit their doc comments, and run `UPDATE_REFERENCE=1 scripts/test reference`.
`microrogue schema` prints the same as a JSON Schema.

Files are [RON](https://github.com/ron-rs/ron). Fields are written `(name: value)`, a tuple `(a, b)`, a list `[a, b]`
and a map `{key: value}`. A variant is written `Name`, `Name(a, b)` or `Name(field: value)`. Text and the names of
definitions are in double quotes, and a character is in single quotes. A range is `(least, most)`, with both ends included.
";

/// The reference for a JSON Schema whose top-level properties are the kinds of content.
pub(super) fn render(json: &Value) -> String {
    let page = ReferencePage { json, schema: &ContentSchema::parse(json) };
    let links: Vec<_> = page.kinds().map(|(kind, _)| link(kind)).collect();
    let mut blocks = vec![INTRODUCTION.trim_end().to_owned(), "## Kinds of content".into(), links.join(" · ")];
    for (kind, type_name) in page.kinds() {
        blocks.push(format!("### {}{}", kind[..1].to_uppercase(), &kind[1..]));
        blocks.push(description(&json["properties"][kind]));
        blocks.extend(page.type_section(type_name));
    }
    blocks.push("## Shared types".into());
    for type_name in page.schema.types.keys().filter(|name| page.kind_of(name).is_none()) {
        blocks.push(format!("### {type_name}"));
        blocks.extend(page.type_section(type_name));
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

/// The fragment that links to a Markdown heading.
pub(super) fn anchor(heading: &str) -> String {
    heading.to_lowercase().replace(' ', "-")
}

fn link(heading: &str) -> String {
    format!("[{heading}](#{})", anchor(heading))
}

fn table(header: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let line = |cells: Vec<String>| {
        let cells: Vec<_> = cells.iter().map(|cell| cell.replace('|', "\\|")).collect();
        format!("| {} |", cells.join(" | "))
    };
    let header_rows = [header.iter().map(|&title| title.to_owned()).collect(), vec!["---".to_owned(); header.len()]];
    header_rows.into_iter().chain(rows).map(line).collect::<Vec<_>>().join("\n")
}

struct ReferencePage<'a> {
    json: &'a Value,
    schema: &'a ContentSchema,
}

impl ReferencePage<'_> {
    /// Each kind of content, with the name of its definition's type.
    fn kinds(&self) -> impl Iterator<Item = (&str, &str)> {
        self.json["properties"].as_object().into_iter().flatten().map(|(kind, schema)| {
            let reference = schema["additionalProperties"]["$ref"].as_str().expect("a definition is a named type");
            (kind.as_str(), reference.trim_start_matches("#/$defs/"))
        })
    }

    fn kind_of(&self, type_name: &str) -> Option<&str> {
        self.kinds().find(|(_, name)| *name == type_name).map(|(kind, _)| kind)
    }

    /// The description of a named type, and its table or the form that it is written in.
    fn type_section(&self, type_name: &str) -> Vec<String> {
        let mut blocks = vec![description(&self.json["$defs"][type_name])];
        match &self.schema.types[type_name] {
            ValueType::Struct(fields) => {
                let rows = fields.iter().map(|field| self.field_row("", field));
                blocks.push(table(&["Field", "Type", "Default", "Meaning"], rows));
            }
            ValueType::Enum(variants) => blocks.push(self.variant_table(variants)),
            other => {
                blocks.push(format!("Written as {}.", self.describe(other)));
                if let ValueType::Union(types) = other
                    && let Some(ValueType::Enum(variants)) = types.last()
                {
                    blocks.push(self.variant_table(variants));
                }
            }
        }
        blocks
    }

    fn field_row(&self, prefix: &str, field: &FieldSchema) -> Vec<String> {
        let default = match &field.default {
            _ if field.is_required => "required".into(),
            Some(Value::Null) => "none".into(),
            default => match default.as_ref().and_then(|json| self.schema.json_to_ron(&field.value_type, json)) {
                Some(ron) => format!("`{ron}`"),
                None => "optional".into(),
            },
        };
        vec![format!("{prefix}`{}`", field.name), self.describe(&field.value_type), default, field.description.clone()]
    }

    /// A row for each variant, followed by a row for each of its named fields.
    fn variant_table(&self, variants: &[VariantSchema]) -> String {
        let mut rows = Vec::new();
        for VariantSchema { name, description, body } in variants {
            let (written, holds) = match body {
                VariantBody::Unit => (format!("`{name}`"), String::new()),
                VariantBody::Tuple(types) => (format!("`{name}(…)`"), self.describe_all(types, "; ")),
                VariantBody::Struct(_) => (format!("`{name}(…)`"), "the fields below".into()),
            };
            rows.push(vec![written, holds, String::new(), description.clone()]);
            if let VariantBody::Struct(fields) = body {
                rows.extend(fields.iter().map(|field| self.field_row("↳ ", field)));
            }
        }
        let header = ["Variant", "Holds", "Default", "Meaning"];
        let used_columns: Vec<_> =
            (0..header.len()).filter(|&column| rows.iter().any(|row| !row[column].is_empty())).collect();
        let header: Vec<_> = used_columns.iter().map(|&column| header[column]).collect();
        table(&header, rows.iter().map(|row| used_columns.iter().map(|&column| row[column].clone()).collect()))
    }

    /// A phrase for a type. A named type is only linked to, so cycles end here.
    fn describe(&self, value_type: &ValueType) -> String {
        match value_type {
            ValueType::Bool => "`true` or `false`".into(),
            ValueType::Char => "a character".into(),
            ValueType::Text => "text".into(),
            ValueType::Colour => "a colour, `\"#rrggbb\"`".into(),
            ValueType::Id(kind) => format!("{} name", link(kind)),
            ValueType::LocalName(names) => format!("{names} name"),
            ValueType::Number(number) => number.describe(),
            ValueType::Range(number) => format!("{}, or a range", number.describe()),
            ValueType::Share => "a fraction from 0 to 1, or a range".into(),
            ValueType::Enum(variants) => {
                variants.iter().map(|variant| format!("`{}`", variant.name)).collect::<Vec<_>>().join(" or ")
            }
            ValueType::Union(types) => self.describe_all(types, ", or "),
            ValueType::Tuple(types) => format!("({})", self.describe_all(types, "; ")),
            ValueType::Struct(fields) => {
                let fields =
                    fields.iter().map(|field| format!("`{}`: {}", field.name, self.describe(&field.value_type)));
                format!("({})", fields.collect::<Vec<_>>().join("; "))
            }
            ValueType::List { item, max_len: None } => format!("a list of {}", self.describe(item)),
            ValueType::List { item, max_len: Some(max) } => {
                format!("a list of 1 to {max} items, each {}", self.describe(item))
            }
            ValueType::Map { key, value } => format!("a map from {} to {}", self.describe(key), self.describe(value)),
            ValueType::Named(name) => link(self.kind_of(name).unwrap_or(name)),
            ValueType::Unknown => "any value".into(),
        }
    }

    fn describe_all(&self, types: &[ValueType], separator: &str) -> String {
        types.iter().map(|member| self.describe(member)).collect::<Vec<_>>().join(separator)
    }
}
