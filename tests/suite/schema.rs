//! Tests of `microrogue schema`, through the real executable.

use serde_json::{Value, json};

use crate::sandbox::run_without_files;

/// Adds the target of every `$ref` in `value` to `pointers`, and the kind of content that every id names to `kinds`.
fn collect_references<'a>(value: &'a Value, pointers: &mut Vec<String>, kinds: &mut Vec<&'a str>) {
    pointers.extend(value["$ref"].as_str().map(|target| target.trim_start_matches('#').to_owned()));
    kinds.extend(value["x-kind"].as_str());
    let entries = value.as_object().into_iter().flat_map(|object| object.values());
    for child in entries.chain(value.as_array().into_iter().flatten()) {
        collect_references(child, pointers, kinds);
    }
}

#[test]
fn the_schema_describes_each_kind_with_its_files_fields_and_ranges() {
    let output = run_without_files("schema");
    assert_eq!((output.exit_code, output.stderr.as_str()), (0, ""));
    let schema: Value = serde_json::from_str(&output.stdout).unwrap();
    assert_eq!(schema["$schema"], "https://json-schema.org/draft/2020-12/schema");

    let kinds = &schema["properties"];
    assert_eq!(kinds["mob"]["x-files"], json!(["assets/mobs.ron", "assets/mobs/**/*.ron"]));
    assert_eq!(kinds["level"]["x-files"], json!(["levels/**/*.ron"]));
    for kind in ["tileset", "loot table", "dialogue", "room", "sprite"] {
        assert!(kinds[kind]["additionalProperties"]["$ref"].is_string(), "{kind}");
    }

    let level = &schema["$defs"]["LevelDef"]["properties"];
    assert_eq!([&level["depth"]["minimum"], &level["depth"]["maximum"]], [&json!(0), &json!(100)]);
    assert_eq!([&level["tileset"]["x-kind"], &level["waves"]["default"]], [&json!("tileset"), &json!([8, 12])]);
    assert!(level["handmade"]["description"].as_str().unwrap().contains("chance"));

    let mut pointers = Vec::new();
    let mut named_kinds = Vec::new();
    collect_references(&schema, &mut pointers, &mut named_kinds);
    pointers.iter().for_each(|pointer| assert!(schema.pointer(pointer).is_some_and(Value::is_object), "{pointer}"));
    named_kinds.iter().for_each(|kind| assert!(kinds[kind].is_object(), "{kind}"));
}
