//! Relics in general. What each one does is shown by its trial, in `trials/`.

use super::*;
use crate::content::defs::{Modifier, RelicClass, TagDef};

#[test]
fn no_relic_is_only_a_number_and_every_tag_has_one_capstone_and_a_bridge() {
    let relics = shipped_relics();
    let is_plain = |relic: &RelicDef| {
        relic.modifiers.iter().all(|modifier| matches!(modifier, Modifier::Times(..)))
            && relic.triggers.iter().all(|trigger| trigger.on == On::Take)
    };
    let plain = relics.iter().filter(|(_, relic)| is_plain(relic) && !relic.artefact).map(|&(id, _)| CONTENT.name(id));
    assert_eq!(plain.collect::<Vec<_>>(), [""; 0]);
    assert!(relics.iter().all(|(_, relic)| relic.class != RelicClass::Ordinary || (1..=2).contains(&relic.tags.len())));
    for (tag, def) in CONTENT.all::<TagDef>() {
        let tagged = || relics.iter().map(|(_, relic)| relic).filter(|relic| relic.tags.first() == Some(&tag));
        assert_eq!(tagged().filter(|relic| relic.class == RelicClass::Capstone).count(), 1, "{}", def.name);
        assert!(tagged().count() >= 8 && tagged().any(|relic| relic.tags.len() == 2), "{}", def.name);
    }
}

#[test]
fn split_bounce_and_ignite_combine() {
    // The dart goes to and fro along the middle. Only its splinters reach the corners, and only off the far wall.
    let rows = ["P...", "P...", ".@P.", "P...", "P..."];
    let burning_behind = |relics: &[&str]| {
        let mut scene = room(&rows, &[]);
        relics.iter().for_each(|relic| scene.give(relic));
        scene.tick(idle());
        scene.tap(fire(Vec2::X), 45);
        let behind = scene.all("post").into_iter().filter(|&post| scene.at(post).x < 2.0);
        behind.filter(|&post| scene.is(post, "burning")).count()
    };
    assert!(burning_behind(&["prism", "rubber_ball", "live_coal"]) > burning_behind(&["rubber_ball", "live_coal"]));
    assert_eq!([["prism", "live_coal"], ["prism", "rubber_ball"]].map(|relics| burning_behind(&relics)), [0, 0]);
}
