//! Finds definitions that share a name or an unlock letter, and enemy collections that are empty.

use std::collections::BTreeMap;

use super::defs::tables::{Content, Def};
use super::defs::{EnemyCollection, Unlock};
use super::index::DefIndex;
use super::read_context::{FileSpan, Problem};
use super::source_file::{FileOrigin, SourceFile, is_same_file};

/// A definition that a later one has replaced.
pub(super) struct Replaced {
    pub kind: &'static str,
    pub name: String,
    /// Where the replaced definition's name is written.
    pub name_span: FileSpan,
}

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

/// Warns of each definition of a mod that another mod replaces.
pub(super) fn mod_clashes(content: &Content, index: &DefIndex, replaced: &[Replaced]) -> Vec<Problem> {
    let is_in_mod = |file: &SourceFile| matches!(file.origin, FileOrigin::Mod | FileOrigin::Zip);
    let clash = |Replaced { kind, name, name_span }: &Replaced| {
        let winner_span = &index[kind][content.names()[kind].binary_search(name).ok()?].name_span;
        let loser = &content.files()[name_span.file];
        let winner = &content.files()[winner_span.file];
        if !is_in_mod(loser) || !is_in_mod(winner) {
            return None;
        }
        // One mod is loaded twice if it is in mods/ and is also named with --content.
        if loser
            .disk_path
            .as_ref()
            .zip(winner.disk_path.as_ref())
            .is_some_and(|(loser, winner)| is_same_file(loser, winner))
        {
            return None;
        }
        let (loser, winner) = (&loser.display_path, &winner.display_path);
        let message = format!("the {kind} `{name}` is defined in both {loser} and {winner}; the one in {winner} wins");
        Some(Problem::new(winner_span, message))
    };
    replaced.iter().filter_map(clash).collect()
}
