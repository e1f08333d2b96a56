//! Tests of patching, inheritance and removal, through whole loads.

use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::content::defs::{EnemyCollection, MobDef, Template};
use crate::content::schema::{ContentSchema, ValueType};
use crate::content::source_file::SourceFile;
use crate::content::syntax::{RonDocument, RonShape};
use crate::content::testing::BUILT_IN;
use crate::content::{Content, Def, DefName, Diagnostics, FileLayout, Sources};

/// Loads each of `mods`, a path and its text, as a layer of its own.
fn load(mods: &[(&str, &str)]) -> Result<Content, Diagnostics> {
    mods.iter().fold(Sources::built_in(), |sources, &file| sources.with_files([file])).reload(&BUILT_IN)
}

fn mob<'a>(content: &'a Content, name: &str) -> &'a MobDef {
    &content[content.find::<MobDef>(name).unwrap()]
}

#[test]
fn patches_of_different_fields_of_one_enemy_all_take_effect() {
    let content = load(&[
        ("assets/mobs/a.ron", r#"{"rat": Patch(health: 30, build: Patch(mass: 2))}"#),
        ("assets/mobs/b.ron", r#"{"rat": Patch(build: Patch(speed: 9), modifiers: Append([Steady]), about: Remove)}"#),
        (
            "assets/mobs/c.ron",
            r#"{"rat": Patch(behaviour: Patch({"swarm": Patch(attacks: Patch({0: Patch(range: 5)}))}))}"#,
        ),
    ]);
    let (content, original) = (content.unwrap(), mob(&BUILT_IN, "rat"));
    let rat = mob(&content, "rat");
    assert_eq!((rat.health.0, rat.build.mass.0, rat.build.speed.0), (30, 2.0, 9.0));
    assert_eq!((rat.modifiers.len(), rat.about.is_empty(), rat.behaviour.states[0].attacks[0].range.0), (1, true, 5.0));
    assert_eq!((rat.build.width, &rat.behaviour.names), (original.build.width, &original.behaviour.names));
    assert_eq!(content.warnings(), []);
}

#[test]
fn of_two_patches_of_one_field_the_later_wins_with_a_warning() {
    let patch = |health| format!(r#"{{"rat": Patch(health: {health})}}"#);
    let content = load(&[("assets/mobs/a.ron", &patch(30)), ("assets/mobs/b.ron", &patch(40))]).unwrap();
    assert_eq!(mob(&content, "rat").health.0, 40);
    assert!(matches!(content.warnings(), [warning] if warning.message.contains("health")), "{:?}", content.warnings());
}

#[test]
fn a_definition_that_is_based_on_another_follows_its_patches() {
    let content = load(&[
        ("assets/mobs/a.ron", r#"{"big_rat": BasedOn("rat", Patch(health: 70)), "bigger_rat": BasedOn("big_rat")}"#),
        ("assets/mobs/b.ron", r#"{"rat": Patch(name: "Vermin")}"#),
    ])
    .unwrap();
    let bigger = mob(&content, "bigger_rat");
    assert_eq!((bigger.health.0, bigger.name.english(), mob(&content, "rat").health.0), (70, "Vermin", 7));
}

#[test]
fn a_removed_definition_leaves_the_lists_that_name_it() {
    let content = load(&[
        ("assets/mobs/a.ron", r#"{"newt": BasedOn("rat")}"#),
        ("assets/collections/a.ron", r#"{"pond": (mix: {"newt": 1, "rat": 2})}"#),
        ("assets/mobs/b.ron", r#"{"newt": Remove}"#),
        ("rooms/prison/bridge.ron", "// Too narrow.\nRemove"),
    ])
    .unwrap();
    let pond = &content[content.find::<EnemyCollection>("pond").unwrap()];
    assert!(pond.members().map(|(mob, _)| content.name(mob)).eq(["rat"]));
    assert!(content.find::<MobDef>("newt").is_err() && content.find::<Template>("prison/bridge").is_err());
}

#[test]
fn an_error_points_into_the_patch_that_causes_it() {
    for (path, entry, cause) in [
        ("assets/mobs/a.ron", r#""rat": Patch(health: 0)"#, "from 1 to"),
        ("assets/mobs/a.ron", r#""rat": Patch(helth: 3)"#, "health"),
        ("assets/mobs/a.ron", r#""ratt": Patch(health: 3)"#, "did you mean `rat`"),
        ("assets/mobs/a.ron", r#""rat": Patch(health: Append([1]))"#, "write a new value"),
        ("assets/mobs/a.ron", r#""rat": Patch(modifiers: Patch({4: Steady}))"#, ""),
        ("assets/mobs/a.ron", r#""newt": BasedOn("newt")"#, "based on itself"),
        ("assets/items/weapons/a.ron", r#""pistol": Remove"#, "needs the weapon `pistol`"),
    ] {
        let errors = load(&[(path, &format!("{{\n\n    {entry},\n}}"))]).map(drop).expect_err(entry).errors;
        assert!(
            errors.iter().any(|error| (&*error.file, error.line) == (path, 3) && error.message.contains(cause)),
            "{errors:?}"
        );
    }
}

#[test]
fn no_variant_has_the_name_of_a_directive() {
    let schema = crate::content::schema::json_schema().to_string();
    for word in ["Patch", "Append", "Remove", "BasedOn"] {
        assert!(Directive::of(word).is_some() && !schema.contains(&format!("\"{word}\"")), "{word}");
    }
}

/// The value with the fields of each struct in order of name.
fn canonical(value: crate::content::syntax::RonValue) -> String {
    let mut items: Vec<_> =
        value.keyed_items().map(|(key, item)| (key.map(|key| key.normalized()), canonical(item))).collect();
    match value.shape() {
        RonShape::Scalar => return value.normalized(),
        RonShape::Struct => items.sort(),
        _ => {}
    }
    format!("{}{items:?}", value.name())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_patch_between_two_values_turns_one_into_the_other(def: Index, edits in prop::collection::vec(any::<[Index; 3]>(), 1..6)) {
        let defs: Vec<DefName> = BUILT_IN.def_names().filter(|def| matches!(FileLayout::of_kind(def.kind), FileLayout::Map(_))).collect();
        let mobs: Vec<_> = defs.iter().filter(|def| def.kind == MobDef::KIND).collect();
        let def = *def.get(&defs.iter().chain(mobs.repeat(8)).collect::<Vec<_>>());
        let (schema, base) = (ContentSchema::get(), RonDocument::parse(BUILT_IN.text_of(def).unwrap()).unwrap());
        let (mut new, mut patch) = (base.clone(), None::<RonDocument>);
        for [place, item, action] in edits {
            new.edit(|root| {
                let typed = *place.get(&schema.values_in(schema.kind_type(def.kind), root));
                let (value, count) = (typed.value, typed.value.items().len());
                match (typed.value_type, action.index(3)) {
                    (ValueType::Number(_), _) if typed.item.is_none() => Some(value.replace("77")),
                    (ValueType::List { .. }, 0) if count > 0 => Some(value.push(value.items().next()?.source())),
                    (ValueType::List { .. } | ValueType::Map { .. }, 1) if count > 1 => Some(value.move_item(item.index(count), 0)),
                    (ValueType::List { .. } | ValueType::Map { .. } | ValueType::Struct(_), _) if count > 0 => Some(value.remove(item.index(count))),
                    _ => None,
                }
            });
            let text = patch_between(base.root(), new.root(), patch.as_ref().map(RonDocument::root));
            patch = text.map(|text| RonDocument::parse(&text).unwrap());
            let mut merged = SourceFile::merged();
            let [base, changes] = [&base, patch.as_ref().unwrap_or(&base)].map(|document| FileValue { value: document.root(), file: 0, offset: 0 });
            prop_assert!(apply(Some(base), changes, &mut merged).is_ok(), "{}", changes.value.source());
            prop_assert_eq!(canonical(RonDocument::parse(&merged.text).unwrap().root()), canonical(new.root()));
        }
    }
}
