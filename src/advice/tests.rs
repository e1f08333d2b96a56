//! Tests on a few of the faults that are planted in a mod. `scripts/soak advice` runs all of them.

use std::path::Path;

use super::*;
use crate::content::defs::{MobDef, WeaponDef};

#[test]
fn faults_are_found_with_changes_that_mend_them_and_a_copy_has_none() {
    let faults = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/mods/faults");
    let sources = Sources::built_in()
        .with_folder(&faults)
        .with_files([("assets/mobs/copy.ron", r#"{"twin": BasedOn("guard", Patch(joins: {"patrol": 1}))}"#)]);
    let mut adviser =
        Adviser::new(sources.clone(), sources.load().unwrap_or_else(|errors| panic!("{errors}"))).unwrap();
    for (name, fault) in [("ogre", Fault::TooStrong), ("snowman", Fault::NeverMet), ("statue", Fault::SticksTheBot)] {
        let def = DefName::new(MobDef::KIND, name);
        let findings = adviser.advise(&def).findings;
        let [Finding { fault: found, file, suggestion: Some(change), .. }] = &findings[..] else {
            panic!("{findings:?}")
        };
        assert!(*found == fault && Path::new(file).starts_with(&faults), "{findings:?}");
        let mended = sources.clone().with_definition(&change.def, &change.after);
        let content = mended.reload(&adviser.content).unwrap();
        let again =
            Adviser { game_trials: std::mem::take(&mut adviser.game_trials), ..Adviser::new(mended, content).unwrap() };
        assert!(again.advise(&def).findings.is_empty(), "{change:?}");
        adviser.game_trials = again.game_trials;
    }
    assert!(adviser.advise(&DefName::new(MobDef::KIND, "twin")).findings.is_empty());
    assert!(adviser.affected_by([DefName::new(WeaponDef::KIND, "pistol")].into_iter()).is_empty());
}
