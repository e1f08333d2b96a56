//! Finds definitions that several mods change, unlocks that share a letter, and enemy collections that are empty.

use std::collections::BTreeMap;

use super::defs::tables::{Content, Def};
use super::defs::{EnemyCollection, Unlock};
use super::index::{Declaration, DefIndex, DefName, ModOverlap};
use super::listing::Listing;
use super::patch::changed_paths;
use super::read_context::Problem;
use super::source_file::{FileForm, FileOrigin, SourceFile, is_same_file};
use super::syntax::RonDocument;

/// A declaration is compared with at most this many of those before it.
const MAX_COMPARED: usize = 16;

/// An error for each unlock that repeats a letter, and for each empty enemy collection.
pub(super) fn errors(content: &Content, index: &DefIndex) -> Vec<Problem> {
    let mut problems = shared_letters(content);
    for (id, _) in content.all::<EnemyCollection>().filter(|(_, collection)| collection.is_empty()) {
        let message = format!(
            "the enemy collection `{0}` has no mob to draw; give one a weight above zero in its `mix`, or give a mob \
             `joins: {{\"{0}\": 1}}`",
            content.name(id)
        );
        problems.push(Problem::new(&index[EnemyCollection::KIND][id.index()].name_span, message));
    }
    problems
}

/// Reports unlocks that share a letter. A seed such as `5~ab` lists by letter the unlocks that a run lacks, so each
/// unlock needs its own.
fn shared_letters(content: &Content) -> Vec<Problem> {
    let unlocks = content.all::<Unlock>().filter_map(|(id, unlock)| Some((id, unlock.letter.as_ref()?)));
    let mut unlocks: Vec<_> = unlocks.collect();
    unlocks.sort_by_key(|(_, marked)| (marked.span.file, marked.span.bytes.start));
    let free_letter = ('a'..='z').find(|&letter| unlocks.iter().all(|(_, marked)| marked.0 != letter));
    let advice = free_letter.map_or("an unlock can do without one".into(), |letter| format!("'{letter}' is free"));
    let mut owners = BTreeMap::new();
    let mut problems = Vec::new();
    for (id, marked) in unlocks {
        let letter = marked.0;
        let owner = *owners.entry(letter).or_insert(id);
        if owner != id {
            let name = content.name(id);
            let first = content.name(owner);
            let message = format!("the unlocks `{first}` and `{name}` both have the letter '{letter}'; {advice}");
            problems.push(Problem::new(&marked.span, message));
        }
    }
    problems
}

/// Finds the definitions that several mods change, and warns of each change that a later mod overrides.
pub(super) fn between_mods(listing: &Listing, files: &[SourceFile]) -> (Vec<ModOverlap>, Vec<Problem>) {
    let (mut overlaps, mut warnings) = (Vec::new(), Vec::new());
    let file = |declared: &Declaration| &files[declared.body.file];
    let is_in_mod = |declared: &&Declaration| matches!(file(declared).origin, FileOrigin::Mod | FileOrigin::Zip);
    for (&kind, name, declarations) in
        listing.kinds.iter().flat_map(|(kind, all)| all.iter().map(move |(name, list)| (kind, name, list)))
    {
        let in_mods: Vec<_> = declarations.iter().filter(is_in_mod).collect();
        for (position, &later) in in_mods.iter().enumerate() {
            for &earlier in in_mods[..position].iter().rev().take(MAX_COMPARED) {
                let (loser, winner) = (file(earlier), file(later));
                // One mod is loaded twice if it is in mods/ and is also named with --content.
                let paths = loser.disk_path.as_ref().zip(winner.disk_path.as_ref());
                if paths.is_some_and(|(loser, winner)| is_same_file(loser, winner))
                    || winner.form == FileForm::Animation
                {
                    continue;
                }
                // A patch that comes before every definition applies to the one that follows it.
                let is_early_patch = later.defines()
                    && !declarations.iter().take_while(|other| !std::ptr::eq(*other, later)).any(Declaration::defines);
                let overridden = if is_early_patch { None } else { overridden_part(earlier, later, files) };
                if let Some(mods) = loser.mod_index.zip(winner.mod_index).filter(|(one, other)| one != other) {
                    let (def, is_compatible) = (DefName::new(kind, name), overridden.is_none());
                    overlaps.push(ModOverlap { def, mods: mods.into(), is_compatible });
                }
                let Some(part) = overridden else { continue };
                let verb = if earlier.defines() && later.defines() { "defined" } else { "changed" };
                let (loser, winner) = (&loser.display_path, &winner.display_path);
                let message = format!(
                    "{part}the {kind} `{name}` is {verb} in both {loser} and {winner}; the one in {winner} wins"
                );
                warnings.push(Problem::new(&later.name_span, message));
            }
        }
    }
    (overlaps, warnings)
}

/// The field of `earlier` that `later` overrides, as the start of a phrase. It is empty for the whole definition.
fn overridden_part(earlier: &Declaration, later: &Declaration, files: &[SourceFile]) -> Option<String> {
    let paths = |declared: &Declaration| {
        let document = RonDocument::parse(&files[declared.body.file].text[declared.body.bytes.clone()]);
        document.map(|document| changed_paths(document.root())).unwrap_or_default()
    };
    if earlier.defines() && later.patches() || earlier.removes() && later.removes() {
        return None;
    }
    if !earlier.patches() || !later.patches() {
        return Some(String::new());
    }
    let earlier_paths = paths(earlier);
    let overrides = |(path, appends): &(Vec<String>, bool)| {
        !appends && earlier_paths.iter().any(|(other, _)| other.starts_with(path))
    };
    paths(later).into_iter().find(overrides).map(|(path, _)| format!("`{}` of ", path.join(".")))
}
