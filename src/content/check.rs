//! Rules that span definitions: reference cycles, levels whose rooms cannot be supplied, and unused content.

use std::collections::BTreeSet;

use super::defs::{LevelDef, LootTable, RoomCollection, Rules, TileDef, TileKind};
use super::load::Index;
use super::scope::{Names, Problem};
use super::source::SourceFile;
use super::{Content, Def};

/// How many levels deep collections and tables may lie inside each other.
const MAX_NESTING: usize = 16;

/// Finds collections and tables that contain themselves, or nest too deeply.
pub(super) fn cycles(names: &Names, index: &Index) -> Vec<Problem> {
    let mut problems = Vec::new();
    for kind in [LootTable::KIND, RoomCollection::KIND] {
        let inner = |outer: usize| index[kind][outer].mentions.iter().filter(move |mention| mention.kind == kind);
        for (start, name) in names[kind].iter().enumerate() {
            for first in inner(start) {
                let mut layer = BTreeSet::from([first.index]);
                let mut seen = BTreeSet::new();
                for _ in 0..MAX_NESTING {
                    seen.extend(layer.iter().copied());
                    layer = layer.iter().flat_map(|&outer| inner(outer)).map(|mention| mention.index).collect();
                }
                if seen.contains(&start) {
                    let through = &names[kind][first.index];
                    problems.push(Problem::new(
                        &first.place,
                        format!("the {kind} `{name}` contains itself through `{through}`"),
                    ));
                } else if !layer.is_empty() {
                    problems.push(Problem::new(
                        &first.place,
                        format!("the {kind} `{name}` nests more than {MAX_NESTING} deep"),
                    ));
                }
            }
        }
    }
    problems
}

/// A mod replaces the rules by their name. A second set under another name would be ignored.
pub(super) fn second_rules(index: &Index, files: &[SourceFile]) -> Option<Problem> {
    let all = &index[Rules::KIND];
    let added = all.iter().rfind(|entry| all.len() > 1 && files[entry.title.file].layer > 0)?;
    Some(Problem::new(&added.title, "there is only one set of rules; give these the built-in name to replace it"))
}

pub(super) fn errors(content: &Content) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut glyphs = BTreeSet::new();
    for (_, tile) in content.all::<TileDef>().filter(|(_, tile)| !glyphs.insert(*tile.glyph)) {
        problems.push(Problem::new(&tile.glyph.place, format!("another tile is also drawn as `{}`", *tile.glyph)));
    }
    let masonry = &content.rules().masonry;
    for (tile, kind) in
        [(&masonry.void, TileKind::Void), (&masonry.wall, TileKind::Wall), (&masonry.door, TileKind::Door)]
    {
        if content[tile.value].does != kind {
            problems.push(Problem::new(&tile.place, format!("expected a tile that does `{kind:?}`")));
        }
    }
    for (_, level) in content.all::<LevelDef>() {
        level.check(content, &mut problems);
    }
    problems
}

/// Finds definitions that neither the rules nor any level lead to.
pub(super) fn warnings(content: &Content, index: &Index) -> Vec<Problem> {
    let roots = [Rules::KIND, LevelDef::KIND, TileDef::KIND];
    let mut open: Vec<_> = roots.iter().flat_map(|&kind| (0..index[kind].len()).map(move |at| (kind, at))).collect();
    let mut used = BTreeSet::new();
    while let Some((kind, at)) = open.pop() {
        if used.insert((kind, at)) {
            open.extend(index[kind][at].mentions.iter().map(|mention| (mention.kind, mention.index)));
            if kind == RoomCollection::KIND {
                let members = &RoomCollection::table(content)[at].members;
                open.extend(members.iter().map(|(room, _)| (super::defs::Template::KIND, room.index())));
            }
        }
    }
    let all =
        index.iter().flat_map(|(&kind, entries)| entries.iter().enumerate().map(move |(at, entry)| (kind, at, entry)));
    all.filter(|&(kind, at, _)| !used.contains(&(kind, at)))
        .map(|(kind, at, entry)| {
            Problem::new(&entry.title, format!("nothing uses the {kind} `{}`", content.names()[kind][at]))
        })
        .collect()
}
