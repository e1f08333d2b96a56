//! Checks that involve more than one definition: reference cycles, incompatible definitions, and unused content.

mod fights;
mod tiles;
mod triggers;
mod unlocks;
mod unused;

use std::collections::BTreeSet;

use super::defs::*;
use super::index::DefIndex;
use super::read_context::{Names, Problem};
use super::source_file::SourceFile;
use super::{Content, Def, Diagnostic};

/// The maximum nesting depth of room collections and loot tables.
const MAX_NESTING: usize = 16;

/// Finds collections and tables that contain themselves, or nest too deeply.
pub(super) fn cycles(names: &Names, index: &DefIndex) -> Vec<Problem> {
    let mut problems = Vec::new();
    for kind in [LootTable::KIND, RoomCollection::KIND] {
        let nested_references =
            |outer: usize| index[kind][outer].references.iter().filter(move |reference| reference.kind == kind);
        for (start, name) in names[kind].iter().enumerate() {
            for reference in nested_references(start) {
                let mut at_depth = BTreeSet::from([reference.index]);
                let mut seen = BTreeSet::new();
                for _ in 0..MAX_NESTING {
                    seen.extend(at_depth.iter().copied());
                    at_depth = at_depth
                        .iter()
                        .flat_map(|&outer| nested_references(outer))
                        .map(|reference| reference.index)
                        .collect();
                }
                if seen.contains(&start) {
                    let through = &names[kind][reference.index];
                    problems.push(Problem::new(
                        &reference.span,
                        format!("the {kind} `{name}` contains itself through `{through}`"),
                    ));
                } else if !at_depth.is_empty() {
                    problems.push(Problem::new(
                        &reference.span,
                        format!("the {kind} `{name}` nests more than {MAX_NESTING} deep"),
                    ));
                }
            }
        }
    }
    problems
}

/// Reports missing rules or levels. Only a base folder that replaces the embedded content can lack them.
pub(super) fn missing_essentials(index: &DefIndex) -> Vec<Diagnostic> {
    let required =
        [(Rules::KIND, "assets/rules.ron", "there are no rules"), (LevelDef::KIND, "levels", "there is no level")];
    let missing = required.into_iter().filter(|(kind, ..)| index[kind].is_empty());
    missing.map(|(_, path, message)| Diagnostic::of_file(path.into(), message.into())).collect()
}

/// Reports a second set of rules, which would be ignored. A mod replaces the rules by using the same name.
pub(super) fn duplicate_rules(index: &DefIndex, files: &[SourceFile]) -> Option<Problem> {
    let all = &index[Rules::KIND];
    if all.len() <= 1 {
        return None;
    }
    let added = all.iter().max_by_key(|entry| files[entry.name_span.file].layer)?;
    Some(Problem::new(&added.name_span, "there is only one set of rules; give these the built-in name to replace it"))
}

/// The errors that can be found only after every definition has been read.
pub(super) fn errors(content: &Content, index: &DefIndex) -> Vec<Problem> {
    let mut problems = triggers::misplaced_modifiers(content, index);
    tiles::errors(content, index, &mut problems);
    check_furnishing(content, &mut problems);
    check_surfaces(content, index, &mut problems);
    check_challenges(content, index, &mut problems);
    if content.levels().is_empty() {
        problems.push(Problem::new(&index[LevelDef::KIND][0].name_span, "there is no level of depth 1 or more"));
    }
    check_enemy_collections(content, index, &mut problems);
    content.all::<Template>().for_each(|(_, template)| check_areas(content, template, &mut problems));
    check_loot_totals(content, &mut problems);
    problems.extend(unlocks::shared_letters(content));
    problems
}

fn check_surfaces(content: &Content, index: &DefIndex, problems: &mut Vec<Problem>) {
    for (id, surface) in content.all::<SurfaceDef>() {
        if surface.pit && (surface.lasts.is_none() || surface.then.is_some()) {
            let message = "a `pit` surface must close again, so it needs `lasts` and cannot have `then`";
            problems.push(Problem::new(&index[SurfaceDef::KIND][id.index()].name_span, message));
        }
    }
}

fn check_challenges(content: &Content, index: &DefIndex, problems: &mut Vec<Problem>) {
    for (id, challenge) in content.all::<ChallengeDef>() {
        let message = if challenge.prologue.is_some_and(|level| content[level].is_in_campaign()) {
            "a `prologue` must be a level of depth 0"
        } else if challenge.railings.is_some_and(|tile| content[tile].kind != TileKind::Wall) {
            "`railings` must be a tile with `does: Wall`"
        } else {
            continue;
        };
        problems.push(Problem::new(&index[ChallengeDef::KIND][id.index()].name_span, message));
    }
}

fn check_enemy_collections(content: &Content, index: &DefIndex, problems: &mut Vec<Problem>) {
    for (id, collection) in content.all::<EnemyCollection>() {
        collection.check(problems);
        if collection.is_empty() {
            let message = format!(
                "the enemy collection `{0}` has no mob to draw; give one a weight above zero in its `mix`, or give a \
                 mob `joins: {{\"{0}\": 1}}`",
                content.name(id)
            );
            problems.push(Problem::new(&index[EnemyCollection::KIND][id.index()].name_span, message));
        }
    }
}

fn check_loot_totals(content: &Content, problems: &mut Vec<Problem>) {
    for (name, total) in content.all::<LevelDef>().flat_map(|(_, level)| &level.contents.0) {
        if let TotalKind::Loot(table) = total.of
            && !content[table].can_give(content)
        {
            problems.push(Problem::new(
                &name.span,
                format!("`{}` gives nothing, so the total cannot be met", content.name(table)),
            ));
        }
    }
}

/// Checks a template's areas, which are painted tiles that spawn things: a kit piece may have none, and each area needs
/// enough tiles for its quantity.
pub(super) fn check_areas(content: &Content, template: &Template, problems: &mut Vec<Problem>) {
    for Area { quantity, tiles, .. } in &template.areas {
        let (max_quantity, tile_count) = (quantity.range(content).most.0, tiles.len());
        if template.shape.kit.is_some() {
            problems.push(Problem::new(&quantity.span, "a handmade room is one picture, not a piece of a kit"));
        } else if max_quantity as usize > tile_count {
            let message = format!("this asks for up to {max_quantity}, but the area is painted on {tile_count} tiles");
            problems.push(Problem::new(&quantity.span, message));
        }
    }
}

/// Warnings about content that loads, but is probably a mistake.
pub(super) fn warnings(content: &Content, index: &DefIndex) -> Vec<Problem> {
    [
        unused::warnings(content, index),
        triggers::never_fired(content),
        triggers::attacks_out_of_reach(content, index),
        fights::unwinnable(content, index),
        tiles::unknown_switches(content),
    ]
    .concat()
}
