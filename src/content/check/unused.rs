//! Finds definitions that nothing uses.

use std::collections::BTreeSet;

use crate::content::defs::{
    Amount, ChallengeDef, CharacterDef, EliteDef, Joins, LevelDef, LineDef, MobDef, PairDef, PickupDef, PropChoice,
    PropDef, RelicDef, Rules, ScrollDef, Sprite, Template, TileDef, Unlock, WeaponDef, prop_choices,
};
use crate::content::index::DefIndex;
use crate::content::read_context::Problem;
use crate::content::source_file::{FileForm, FileOrigin, SourceFile};
use crate::content::{Content, Def};

/// Warns of each definition that nothing uses.
pub(super) fn warnings(content: &Content, index: &DefIndex) -> Vec<Problem> {
    let used = used_defs(content, index);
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

/// The kind and index of each definition that is reachable from the rules, levels, characters, or another kind that
/// nothing names.
fn used_defs(content: &Content, index: &DefIndex) -> BTreeSet<(&'static str, usize)> {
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
    used
}

/// The definitions that add themselves to a collection or table with `joins`.
fn defs_with_joins<T: Def + 'static, C>(
    content: &Content,
    joins: fn(&T) -> &Joins<C>,
) -> impl Iterator<Item = (&'static str, usize)> {
    content.all().filter(move |(_, def)| !joins(def).0.is_empty()).map(|(id, _)| (T::KIND, id.index()))
}
