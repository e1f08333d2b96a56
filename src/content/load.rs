//! The passes of a load: list every declaration, apply the patches, read each definition, then check them together.

use std::sync::Arc;

use super::defs::tables::{DefReader, KIND_LAYOUTS, Loaded, Tables};
use super::defs::*;
use super::index::{DefEntry, DefIndex, DefName};
use super::listing::Listing;
use super::merge::{self, Merger};
use super::read_context::{Names, Problem};
use super::removal::{self, Removed};
use super::{Content, Def, Diagnostic, Diagnostics, SourceFile, Sources, check, conflicts, language_files, text_ids};

/// Parts of `previous` are reused if their sources are unchanged.
pub(super) fn load(sources: &Sources, previous: Option<&Content>) -> Result<Content, Diagnostics> {
    let mut errors = sources.unreadable.clone();
    errors.extend(sources.mods.iter().filter(|info| info.is_on()).flat_map(|info| info.missing_needs(&sources.mods)));
    let listing = Listing::of(&sources.files);
    let (languages, language_problems) = language_files::read(&sources.files);
    errors.extend(Diagnostic::all(&language_problems, &sources.files));
    if listing.has_broken_file || !errors.is_empty() {
        // The names in a broken file are unknown, so continuing would report errors in the files that use them.
        errors.extend(Diagnostic::all(&listing.problems, &sources.files));
        return Err(Diagnostics::new(errors));
    }
    let mut merger = Merger::new(sources.files.clone());
    let (names, index) = build_index(&listing, &mut merger)
        .map_err(|problems| Diagnostics::new(Diagnostic::all(&problems, &merger.files)))?;
    let files: Arc<[SourceFile]> = merger.files.into();
    let (overlaps, clashes) = conflicts::between_mods(&listing, &files);
    let mut reader = DefReader { files: &files, names: Arc::new(names), index, problems: listing.problems, previous };
    let tables = Tables::read(&mut reader);
    let DefReader { names, index, mut problems, .. } = reader;

    problems.extend(check::cycles(&names, &index));
    problems.extend(check::duplicate_rules(&index, &files));
    Diagnostics::check(check::missing_essentials(&index))?;
    // An unknown name resolves to index 0, so the checks below would report the wrong definition.
    Diagnostics::check(Diagnostic::all(&problems, &files))?;
    let mut tables = tables.expect("a definition that cannot be read has a problem");
    apply_joins(&mut tables);
    let mut content = assemble(Loaded {
        files,
        mods: sources.mods.clone(),
        overlaps,
        index: Arc::new(index),
        names,
        tags: gather_tags(&tables.props),
        tables,
        effect_lists: Vec::new(),
        languages,
        texts: Vec::new(),
        warnings: Vec::new(),
    });
    check_and_prepare_levels(&mut content)?;
    unique_mut(&mut content.0).texts = text_ids::list(&content);
    let mut warnings = clashes;
    warnings.extend(content.all::<Sprite>().flat_map(|(_, sprite)| sprite.warnings.iter().cloned()));
    warnings.extend(check::warnings(&content, &content.0.index));
    let warnings = Diagnostic::all(&warnings, content.files());
    unique_mut(&mut content.0).warnings = sources.skipped().iter().cloned().chain(warnings).collect();
    Ok(content)
}

/// Checks the rules that span definitions, and gives each level its catalogue of templates.
fn check_and_prepare_levels(content: &mut Content) -> Result<(), Diagnostics> {
    let mut problems = check::errors(content, &content.0.index);
    let catalogues: Vec<_> =
        content.all::<LevelDef>().map(|(_, level)| level.prepare(content, &mut problems)).collect();
    Diagnostics::check(Diagnostic::all(&problems, content.files()))?;
    for (level, catalogue) in unique_mut(&mut unique_mut(&mut content.0).tables.levels).iter_mut().zip(catalogues) {
        level.catalogue = catalogue;
    }
    Ok(())
}

/// Finds the name and the text of every definition that is not removed.
fn build_index(listing: &Listing, merger: &mut Merger) -> Result<(Names, DefIndex), Vec<Problem>> {
    let mut removed = Removed::new();
    for (&kind, all) in &listing.kinds {
        for (name, declarations) in all.iter().filter(|(_, declarations)| merge::is_removed(declarations)) {
            let removal = declarations.iter().rfind(|declared| declared.removes());
            removed.entry(name.clone()).or_default().extend(removal.map(|removal| (kind, removal.name_span.clone())));
        }
    }
    let (mut names, mut index, mut problems) = (Names::new(), DefIndex::new(), Vec::new());
    for &(kind, _) in KIND_LAYOUTS {
        let (kind_names, entries) = (names.entry(kind).or_default(), index.entry(kind).or_default());
        let Some(all) = listing.kinds.get(kind) else { continue };
        for (name, declarations) in all {
            let body = merger.body(kind, all, name);
            if body.is_ok() && merge::is_removed(declarations) {
                continue;
            }
            match body.and_then(|body| removal::prune(merger, &removed, &DefName::new(kind, name), body)) {
                Ok(body) => {
                    let in_effect: Vec<_> = merge::in_effect(declarations).into_iter().cloned().collect();
                    let name_span = in_effect[in_effect.len() - 1].name_span.clone();
                    entries.push(DefEntry {
                        name_span,
                        body,
                        references: Vec::new(),
                        texts: Vec::new(),
                        declarations: in_effect,
                    });
                    kind_names.push(name.clone());
                }
                Err(problem) => problems.push(problem),
            }
        }
    }
    if problems.is_empty() { Ok((names, index)) } else { Err(problems) }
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

/// Numbers the lists of effects, which completes the content.
fn assemble(loaded: Loaded) -> Content {
    let mut content = Content(Arc::new(loaded));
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

#[cfg(test)]
mod tests {
    use crate::content::Sources;

    #[test]
    fn rooms_without_any_tile_are_an_error() {
        let mut sources = Sources::built_in();
        sources.files.retain(|file| file.path == "rooms/prison/bridge.ron");
        assert_eq!(sources.files.len(), 1);
        let errors = sources.load().map(drop).unwrap_err().errors;
        assert!(errors.iter().any(|error| error.message == "there are no rules"), "{errors:?}");
    }
}
