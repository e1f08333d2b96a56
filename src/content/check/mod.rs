//! Checks that involve more than one definition: reference cycles, incompatible definitions, and unused content.

mod fights;
mod tiles;
mod triggers;

use std::collections::BTreeSet;

use super::defs::*;
use super::index::DefIndex;
use super::read_context::{Names, Problem};
use super::source_file::{FileForm, FileOrigin, SourceFile};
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
    for (id, surface) in content.all::<SurfaceDef>() {
        if surface.pit && (surface.lasts.is_none() || surface.then.is_some()) {
            let message = "a `pit` surface must close again, so it needs `lasts` and cannot have `then`";
            problems.push(Problem::new(&index[SurfaceDef::KIND][id.index()].name_span, message));
        }
    }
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
    if content.levels().is_empty() {
        problems.push(Problem::new(&index[LevelDef::KIND][0].name_span, "there is no level of depth 1 or more"));
    }
    content.all::<EnemyCollection>().for_each(|(_, collection)| collection.check(&mut problems));
    content.all::<Template>().for_each(|(_, template)| check_areas(content, template, &mut problems));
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
    problems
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
        unused(content, index),
        triggers::never_fired(content),
        triggers::attacks_out_of_reach(content, index),
        fights::unwinnable(content, index),
        tiles::unknown_switches(content),
    ]
    .concat()
}

/// Finds definitions that are not reachable from the rules, levels, characters, or another kind that nothing names.
fn unused(content: &Content, index: &DefIndex) -> Vec<Problem> {
    let roots = [
        Rules::KIND,
        LevelDef::KIND,
        CharacterDef::KIND,
        TileDef::KIND,
        Amount::KIND,
        Unlock::KIND,
        PairDef::KIND,
        EliteDef::KIND,
        ChallengeDef::KIND,
        LineDef::KIND,
    ];
    let mut pending: Vec<_> =
        roots.iter().flat_map(|&kind| (0..index[kind].len()).map(move |def_index| (kind, def_index))).collect();
    // A template is used if some level could place it, and not merely because a collection lists it.
    let placeable = content.all::<LevelDef>().flat_map(|(_, level)| level.catalogue.templates());
    pending.extend(placeable.map(|template| (Template::KIND, template.index())));
    pending.extend(
        prop_choices(content)
            .filter(|choice| matches!(choice, PropChoice::Tag(_)))
            .flat_map(|choice| choice.props(content))
            .map(|prop| (PropDef::KIND, prop.index())),
    );
    pending.extend(defs_with_joins(content, |mob: &MobDef| &mob.joins));
    pending.extend(defs_with_joins(content, |weapon: &WeaponDef| &weapon.joins));
    pending.extend(defs_with_joins(content, |relic: &RelicDef| &relic.joins));
    pending.extend(defs_with_joins(content, |scroll: &ScrollDef| &scroll.joins));
    pending.extend(defs_with_joins(content, |pickup: &PickupDef| &pickup.joins));
    let mut used = BTreeSet::new();
    while let Some((kind, def_index)) = pending.pop() {
        if used.insert((kind, def_index)) {
            let references =
                index[kind][def_index].references.iter().filter(|reference| reference.kind != Template::KIND);
            pending.extend(references.map(|reference| (reference.kind, reference.index)));
        }
    }
    let all = index.iter().flat_map(|(&kind, entries)| {
        entries.iter().enumerate().map(move |(def_index, entry)| (kind, def_index, entry))
    });
    // The game's own tile sprites, and unchanged copies of them, are there for the tilesets of mods. An Aseprite
    // file is reported once, by its sprite.
    let is_for_mods = |kind, def_index: usize, file: &SourceFile| {
        file.form == FileForm::Animation
            || kind == Sprite::KIND
                && content.names()[kind][def_index].starts_with("tiles/")
                && content
                    .files()
                    .iter()
                    .any(|own| own.origin == FileOrigin::Game && own.path == file.path && own.text == file.text)
    };
    all.filter(|&(kind, def_index, _)| !used.contains(&(kind, def_index)))
        .filter(|&(kind, def_index, entry)| !is_for_mods(kind, def_index, &content.files()[entry.name_span.file]))
        .map(|(kind, def_index, entry)| {
            Problem::new(&entry.name_span, format!("nothing uses the {kind} `{}`", content.names()[kind][def_index]))
        })
        .collect()
}

/// The definitions that add themselves to a collection or table with `joins`.
fn defs_with_joins<T: Def + 'static, C>(
    content: &Content,
    joins: fn(&T) -> &Joins<C>,
) -> impl Iterator<Item = (&'static str, usize)> {
    content.all().filter(move |(_, def)| !joins(def).0.is_empty()).map(|(id, _)| (T::KIND, id.index()))
}
