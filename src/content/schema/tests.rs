//! The schema describes all content completely, and the reference is generated from it.

use std::collections::BTreeSet;
use std::fs;

use schemars::JsonSchema;

use super::*;
use crate::content::Id;
use crate::content::defs::{LevelDef, MobDef, Step, Tileset};
use crate::content::units::{BodyWidth, Factor};

/// Every field and variant in the schema, each with a path such as `Step.count`.
#[derive(Default)]
struct SchemaMembers {
    fields: Vec<(String, &'static FieldSchema)>,
    variants: Vec<(String, &'static VariantSchema)>,
    unknown_types: Vec<String>,
}

impl SchemaMembers {
    fn all() -> Self {
        let mut members = Self::default();
        for (name, value_type) in &ContentSchema::get().types {
            members.add_type(name, value_type);
        }
        members
    }

    fn add_type(&mut self, path: &str, value_type: &'static ValueType) {
        match value_type {
            ValueType::Struct(fields) => self.add_fields(path, fields),
            ValueType::Enum(variants) => variants.iter().for_each(|variant| self.add_variant(path, variant)),
            ValueType::Union(types) | ValueType::Tuple(types) => {
                types.iter().for_each(|inner| self.add_type(path, inner))
            }
            ValueType::List { item, .. } => self.add_type(path, item),
            ValueType::Map { key, value } => [key, value].into_iter().for_each(|inner| self.add_type(path, inner)),
            ValueType::Unknown => self.unknown_types.push(path.into()),
            _ => {}
        }
    }

    fn add_fields(&mut self, path: &str, fields: &'static [FieldSchema]) {
        for field in fields {
            let path = format!("{path}.{}", field.name);
            self.add_type(&path, &field.value_type);
            self.fields.push((path, field));
        }
    }

    fn add_variant(&mut self, path: &str, variant: &'static VariantSchema) {
        let path = format!("{path}::{}", variant.name);
        match &variant.body {
            VariantBody::Unit => {}
            VariantBody::Tuple(types) => types.iter().for_each(|inner| self.add_type(&path, inner)),
            VariantBody::Struct(fields) => self.add_fields(&path, fields),
        }
        self.variants.push((path, variant));
    }
}

#[test]
fn every_field_and_variant_has_a_description() {
    let members = SchemaMembers::all();
    let fields = members.fields.iter().map(|(path, field)| (path, &field.description));
    let variants = members.variants.iter().map(|(path, variant)| (path, &variant.description));
    let undocumented: Vec<_> =
        fields.chain(variants).filter(|(_, text)| text.is_empty()).map(|(path, _)| path).collect();
    assert!(undocumented.is_empty(), "give these a doc comment: {undocumented:#?}");
}

#[test]
fn every_optional_field_states_its_default() {
    let members = SchemaMembers::all();
    let without_default = members.fields.iter().filter(|(_, field)| !field.is_required && field.default.is_none());
    let without_default: Vec<_> = without_default.map(|(path, _)| path).collect();
    assert!(without_default.is_empty(), "derive `Serialize` for the types of these: {without_default:#?}");
}

#[test]
fn every_type_is_one_that_the_editor_and_the_reference_understand() {
    assert_eq!(SchemaMembers::all().unknown_types, [""; 0]);
}

#[test]
fn fields_keep_their_order_ranges_defaults_and_kinds() {
    let schema = ContentSchema::get();
    let step_fields: Vec<_> = schema.fields_of::<Step>().iter().map(|field| field.name.as_str()).collect();
    assert_eq!(step_fields[..3], ["step", "count", "from"]);

    let field = |name: &str| schema.fields_of::<LevelDef>().iter().find(|field| field.name == name).unwrap();
    let default = |name: &str| schema.json_to_ron(&field(name).value_type, field(name).default.as_ref()?);
    assert_eq!(
        ["waves", "handmade", "difficulty", "groups"].map(|name| default(name).unwrap()),
        ["(8, 12)", "0", "[]", "{}"]
    );
    assert_eq!(field("tileset").value_type, ValueType::of::<Id<Tileset>>());
    let ValueType::Number(NumberSchema { is_integer, range, .. }) = &field("depth").value_type else { panic!() };
    assert_eq!((*is_integer, range), (true, &(0.0..=100.0)));
}

#[test]
fn a_bound_is_the_number_that_a_designer_would_write() {
    let mut schema = schemars::schema_for!(BodyWidth).to_value();
    for_each_value(&mut schema, &mut shorten_float);
    assert_eq!([&schema["minimum"], &schema["maximum"]], [&json!(0.2), &json!(4.0)]);
}

#[test]
fn the_reference_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/reference.md");
    let expected = reference::render(&json_schema());
    if std::env::var_os("UPDATE_REFERENCE").is_some() {
        fs::write(path, &expected).unwrap();
    }
    let found = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(found == expected, "docs/reference.md is out of date; run `UPDATE_REFERENCE=1 scripts/test reference`");
}

#[test]
fn every_link_in_the_reference_leads_to_exactly_one_heading() {
    let page = reference::render(&json_schema());
    let mut anchors = BTreeSet::new();
    for heading in page.lines().filter_map(|line| line.strip_prefix("### ")) {
        assert!(anchors.insert(reference::anchor(heading)), "two headings are called {heading}");
    }
    for link in page.split("](#").skip(1).filter_map(|rest| rest.split(')').next()) {
        assert!(anchors.contains(link), "{link}");
    }
    assert!(KIND_LAYOUTS.iter().all(|(kind, _)| anchors.contains(&reference::anchor(kind))));
}

#[test]
fn recursive_and_untagged_types_are_described() {
    #[derive(JsonSchema)]
    #[expect(dead_code, reason = "only its schema is used")]
    enum NestedAmount {
        /// A sum.
        Sum(Vec<NestedAmount>),
        /// For each mob.
        Per(Id<MobDef>, Factor),
        #[schemars(untagged)]
        Fixed(Factor),
    }

    let mut generator = schemars::SchemaGenerator::default();
    generator.subschema_for::<NestedAmount>();
    let page = reference::render(&json!({"$defs": generator.definitions()}));
    assert!(page.contains("Written as a factor from 0 to 10, or `Sum` or `Per`."), "{page}");
    assert!(page.contains("| `Sum(…)` | a list of [NestedAmount](#nestedamount) | A sum. |"), "{page}");
    assert!(page.contains("| `Per(…)` | [mob](#mob) name; a factor from 0 to 10 | For each mob. |"), "{page}");
}
