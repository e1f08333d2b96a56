//! The passes of a load: list every definition, read each one, then check them together.

use std::sync::Arc;

use super::defs::tables::{DefReader, KIND_LAYOUTS, Loaded, Tables};
use super::defs::*;
use super::index::DefIndex;
use super::listing::Listing;
use super::read_context::{Names, Problem};
use super::{Content, Def, Diagnostic, Diagnostics, SourceFile, Sources, check, conflicts};

pub(super) fn load(sources: &Sources) -> Result<Content, Diagnostics> {
    let files = &sources.files;
    let mut errors = sources.unreadable.clone();
    let mut listing = Listing { files, has_broken_file: !errors.is_empty(), ..Listing::default() };
    (0..files.len()).for_each(|file| listing.add_file(file));
    let Listing { mut definitions, replaced, problems, has_broken_file, .. } = listing;
    if has_broken_file {
        // The names in a broken file are unknown, so continuing would report errors in the files that use them.
        errors.extend(Diagnostic::all(&problems, files));
        return Err(Diagnostics::check(errors).expect_err("a broken file has an error"));
    }

    let mut names = Names::new();
    let mut index = DefIndex::new();
    for &(kind, _) in KIND_LAYOUTS {
        let (kind_names, entries) = definitions.remove(kind).unwrap_or_default().into_iter().unzip();
        names.insert(kind, kind_names);
        index.insert(kind, entries);
    }
    let mut reader = DefReader { files, names: Arc::new(names), index, problems };
    let tables = Tables::read(&mut reader);
    let DefReader { names, index, mut problems, .. } = reader;
    let diagnose = |problems: &[Problem]| Diagnostic::all(problems, files);

    problems.extend(check::cycles(&names, &index));
    problems.extend(check::duplicate_rules(&index, files));
    Diagnostics::check(check::missing_essentials(&index))?;
    // An unknown name resolves to index 0, so the checks below would report the wrong definition.
    Diagnostics::check(diagnose(&problems))?;
    let mut tables = tables.expect("a definition that cannot be read has a problem");
    apply_joins(&mut tables);
    let mut content = assemble(files, names, tables);
    let mut problems = check::errors(&content, &index);
    problems.extend(conflicts::errors(&content, &index));
    let catalogues: Vec<_> =
        content.all::<LevelDef>().map(|(_, level)| level.prepare(&content, &mut problems)).collect();
    Diagnostics::check(diagnose(&problems))?;
    for (level, catalogue) in unique_mut(&mut unique_mut(&mut content.0).tables.levels).iter_mut().zip(catalogues) {
        level.catalogue = catalogue;
    }
    let mut warnings = conflicts::mod_clashes(&content, &index, &replaced);
    warnings.extend(content.all::<Sprite>().flat_map(|(_, sprite)| sprite.warnings.iter().cloned()));
    warnings.extend(check::warnings(&content, &index));
    unique_mut(&mut content.0).warnings = sources.skipped().iter().cloned().chain(diagnose(&warnings)).collect();
    Ok(content)
}

/// Adds each definition to the collections and loot tables that its `joins` names.
fn apply_joins(tables: &mut Tables) {
    RoomCollection::gather(unique_mut(&mut tables.room_collections), &tables.templates);
    EnemyCollection::gather(unique_mut(&mut tables.enemy_collections), &tables.mobs);
    let loot = unique_mut(&mut tables.loot);
    LootTable::gather(loot, &tables.weapons, Loot::Weapon, |weapon| &weapon.joins);
    LootTable::gather(loot, &tables.relics, Loot::Relic, |relic| &relic.joins);
    LootTable::gather(loot, &tables.scrolls, Loot::Scroll, |scroll| &scroll.joins);
    LootTable::gather(loot, &tables.pickups, Loot::Pickup, |pickup| &pickup.joins);
}

/// Builds the content from its tables, and numbers its lists of effects.
fn assemble(files: &[SourceFile], names: Arc<Names>, tables: Tables) -> Content {
    let mut content = Content(Arc::new(Loaded {
        files: files.into(),
        names,
        tags: gather_tags(&tables.props),
        tables,
        effect_lists: Vec::new(),
        warnings: Vec::new(),
    }));
    let (list_names, lists) = number_effects(&content);
    let loaded = unique_mut(&mut content.0);
    Arc::make_mut(&mut loaded.names).insert(Effects::KIND, list_names);
    loaded.effect_lists = lists;
    content
}

/// Mutable access to a part of the content, while loading still holds the only reference.
fn unique_mut<T: ?Sized>(part: &mut Arc<T>) -> &mut T {
    Arc::get_mut(part).expect("the content is not shared yet")
}
