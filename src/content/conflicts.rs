//! Finds definitions that several mods change.

use super::index::{Declaration, DefName, ModOverlap};
use super::listing::Listing;
use super::patch::changed_paths;
use super::read_context::Problem;
use super::source_file::{FileForm, FileOrigin, SourceFile, is_same_file};
use super::syntax::RonDocument;

/// A declaration is compared with at most this many of those before it.
const MAX_COMPARED: usize = 16;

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
