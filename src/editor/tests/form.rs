//! Tests of the controls that are built from the content schema.

use schemars::{JsonSchema, SchemaGenerator};
use serde_json::json;

use super::lab::start_level_lab;
use super::*;
use crate::content::defs::LevelDef;
use crate::content::schema::{ContentSchema, FieldSchema, ValueType, VariantBody, json_schema};
use crate::content::syntax::RonDocument;
use crate::content::units::{Factor, Fraction};
use crate::editor::form::NewValues;

/// A recursive type that is either a variant or a bare number.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
enum FogFormula {
    Twice(Box<FogFormula>),
    Sum(Vec<FogFormula>),
    #[schemars(untagged)]
    Fixed(Factor),
}

/// Opens the level lab as if `LevelDef` had one more field, `fog: Option<T>`, and adds that field to the level.
fn lab_with_new_field<T: JsonSchema>() -> EditorSession {
    let mut generator = SchemaGenerator::default();
    let mut schema = json_schema();
    schema["$defs"]["LevelDef"]["properties"]["fog"] = json!(generator.subschema_for::<Option<T>>());
    schema["$defs"].as_object_mut().unwrap().extend(generator.take_definitions(false));

    let mut session = start_level_lab(&TempDataFolder::with(&[]));
    session.harness.state_mut().0.lab.schema = Box::leak(Box::new(ContentSchema::parse(&schema)));
    session.click("Rooms and looks");
    session.choose("More…", "fog");
    session
}

#[test]
fn a_new_field_of_a_level_gets_a_control_with_its_range() {
    let mut session = lab_with_new_field::<Fraction>();
    session.type_into("fog", 0, "0.25");
    assert!(session.text(LEVEL).contains("\n    fog: 0.25,\n"), "{}", session.text(LEVEL));
    session.type_into("fog", 0, "7");
    assert!(session.text(LEVEL).contains("\n    fog: 1,\n"), "{}", session.text(LEVEL));
}

#[test]
fn a_recursive_field_that_may_be_a_number_gets_nested_controls() {
    let mut session = lab_with_new_field::<FogFormula>();
    assert!(session.text(LEVEL).contains("fog: 0.5,"), "{}", session.text(LEVEL));
    // Each choice is made in the last drop-down list, which is the innermost.
    session.choose("fog", "Twice");
    session.choose("fog", "Sum");
    session.type_into("fog value", 0, "3");
    assert!(session.text(LEVEL).contains("fog: Twice(Sum([3])),"), "{}", session.text(LEVEL));
}

#[test]
fn a_new_value_of_a_recursive_enum_ends_on_a_variant_that_does_not_recurse() {
    #[derive(JsonSchema)]
    #[expect(dead_code, reason = "only its schema is used")]
    enum FogRule {
        Not(Box<FogRule>),
        Any(Vec<FogRule>),
    }

    let mut session = lab_with_new_field::<FogRule>();
    assert!(session.text(LEVEL).contains("fog: Not(Any([])),"), "{}", session.text(LEVEL));
    session.choose("fog", "Not");
    assert!(session.text(LEVEL).contains("fog: Not(Not(Any([]))),"), "{}", session.text(LEVEL));
}

/// Lists the values that the controls can write: each option, each end of a number's range, and each field in turn.
struct ValueSampler<'a> {
    new_values: NewValues<'a>,
    /// The named types that the current value is inside. One of these is listed again, but not descended into.
    enclosing: Vec<String>,
}

impl ValueSampler<'_> {
    fn samples(&mut self, value_type: &ValueType) -> Vec<String> {
        let new_values = self.new_values;
        let mut samples: Vec<_> = new_values.options(value_type).into_iter().map(|option| option.ron).collect();
        match value_type {
            ValueType::Named(name) if !self.enclosing.contains(name) => {
                self.enclosing.push(name.clone());
                samples = self.samples(new_values.schema.resolve(value_type));
                self.enclosing.pop();
            }
            ValueType::Number(number) | ValueType::Range(number) => {
                samples.extend([number.range.start(), number.range.end()].map(f64::to_string));
            }
            ValueType::List { item, .. } => samples.extend(self.samples(item).iter().map(|item| format!("[{item}]"))),
            ValueType::Map { key, value } => {
                samples.extend(
                    self.samples(value).iter().map(|value| format!("{{{}: {value}}}", new_values.initial(key))),
                );
            }
            ValueType::Union(alternatives) => {
                samples.extend(alternatives.iter().flat_map(|alternative| self.samples(alternative)))
            }
            ValueType::Tuple(items) => samples.extend(self.vary_items(items, &samples[0])),
            ValueType::Struct(fields) => samples.extend(self.vary_fields(fields, &samples[0])),
            ValueType::Enum(variants) => {
                for option in new_values.options(value_type) {
                    match &variants.iter().find(|variant| variant.name == option.label).unwrap().body {
                        VariantBody::Unit => {}
                        VariantBody::Tuple(items) => samples.extend(self.vary_items(items, &option.ron)),
                        VariantBody::Struct(fields) => samples.extend(self.vary_fields(fields, &option.ron)),
                    }
                }
            }
            _ => {}
        }
        samples
    }

    /// Copies of the RON text `tuple`, each with one item replaced by one of its samples.
    fn vary_items(&mut self, item_types: &[ValueType], tuple: &str) -> Vec<String> {
        let document = RonDocument::parse(tuple).expect(tuple);
        let mut samples = Vec::new();
        for (item_type, item) in item_types.iter().zip(document.root().items()) {
            samples.extend(self.samples(item_type).iter().map(|sample| document.text_with(item.replace(sample))));
        }
        samples
    }

    /// Copies of the RON struct `parent`, each with one field set to one of its samples.
    fn vary_fields(&mut self, fields: &[FieldSchema], parent: &str) -> Vec<String> {
        let document = RonDocument::parse(parent).expect(parent);
        let mut samples = Vec::new();
        for field in fields {
            let values = self.samples(&field.value_type).into_iter().chain([self.new_values.for_field(field)]);
            samples.extend(values.map(|value| document.text_with(document.root().set(&field.name, Some(&value), &[]))));
        }
        samples
    }
}

#[test]
fn every_value_that_the_controls_can_write_loads() {
    let level = RonDocument::parse(LEVEL_TEXT).unwrap();
    let new_values = NewValues { schema: ContentSchema::get(), content: &BUILT_IN, root: level.root(), typical: None };
    let samples = ValueSampler { new_values, enclosing: Vec::new() }.samples(&ValueType::of::<LevelDef>());
    assert!(samples.iter().any(|sample| sample.contains("Branch([(step: Circular(")));
    for sample in samples {
        let has_no_weight = sample.contains("\": 0}");
        assert!(has_no_weight || BUILT_IN.read::<LevelDef>(&sample).is_some(), "{sample}");
    }
}
