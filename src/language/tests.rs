//! Tests that the code and the English messages agree, and tests of plurals and of broken Fluent files.

use std::collections::BTreeSet;

use fluent_syntax::ast::{Entry, Expression, Pattern, PatternElement};

use super::*;

/// `source` with every text 40% longer, in wide letters.
pub(crate) fn pseudo_language(source: &str) -> String {
    fn lengthen(pattern: &mut Pattern<String>) {
        for element in &mut pattern.elements {
            match element {
                PatternElement::TextElement { value } => {
                    let extra = (value.chars().count() * 2).div_ceil(5);
                    let filler: String = "øñéøñ ".chars().cycle().take(extra).collect();
                    value.insert_str(0, &filler);
                }
                PatternElement::Placeable { expression: Expression::Select { variants, .. } } => {
                    variants.iter_mut().for_each(|variant| lengthen(&mut variant.value));
                }
                PatternElement::Placeable { .. } => {}
            }
        }
    }
    let mut resource = fluent_syntax::parser::parse(source.to_owned()).unwrap();
    for entry in &mut resource.body {
        if let Entry::Message(message) = entry {
            message
                .value
                .iter_mut()
                .chain(message.attributes.iter_mut().map(|each| &mut each.value))
                .for_each(lengthen);
        }
    }
    fluent_syntax::serializer::serialize(&resource)
}

#[test]
fn the_code_uses_every_english_message_and_names_no_other() {
    let files = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).into_iter().flatten();
    let files = files.filter(|file| !file.path().to_string_lossy().contains("tests"));
    let code: String = files.filter_map(|file| std::fs::read_to_string(file.path()).ok()).collect();
    let ids: BTreeSet<_> = ENGLISH.messages().map(|message| message.id).collect();
    let is_used = |id: &&&str| id.starts_with("key-") || id.starts_with("pad-") || code.contains(&format!("\"{id}\""));
    assert_eq!(Vec::from_iter(ids.iter().filter(|id| !is_used(id))), [&""; 0]);
    for call in ["tr!(", " button(", "(button(", "[button(", " entry("] {
        let named = code.split(call).skip(1).filter_map(|rest| rest.trim_start().strip_prefix('"')?.split('"').next());
        assert_eq!(Vec::from_iter(named.filter(|id| id.contains('-') && !ids.contains(id))), [""; 0]);
    }
}

#[test]
fn a_number_chooses_its_plural_and_a_broken_message_falls_back_to_english() {
    let russian = "summary-hearts = { $count ->\n [one] A\n [few] B\n *[many] C\n}\nback = { $unknown }\n";
    install(Translator::new(vec![("ru".parse().unwrap(), vec![MessageFile::parse(russian).ok().unwrap()])]));
    assert_eq!([21, 3, 11].map(|count| tr!("summary-hearts", count = count)), ["A", "B", "C"]);
    assert_eq!([tr!("back"), tr!("records-seed", seed = "007")], ["Back", "Seed 007"]);
}

#[test]
fn brackets_that_would_overflow_the_stack_are_refused() {
    for opening in ["{", "F(", "F(\"})\", ", "F(\"\\\\\", \"})\", "] {
        let (_, errors) = MessageFile::parse(&format!("a = {{{}", opening.repeat(100_000))).err().unwrap();
        assert!(errors[0].1.contains("nested"), "{opening}");
    }
}

#[test]
fn every_kind_of_line_ending_gives_the_same_messages() {
    for ending in ["\n", "\r\n", "\r"] {
        let file = MessageFile::parse(&["# A comment", "a = One", "b = Two", ""].join(ending)).ok().unwrap();
        assert_eq!(Vec::from_iter(file.messages().map(|message| message.id)), ["a", "b"], "{ending:?}");
    }
}
