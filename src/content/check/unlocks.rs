//! Checks the letters that stand for unlocks in a seed.

use std::collections::BTreeMap;

use crate::content::Content;
use crate::content::defs::Unlock;
use crate::content::read_context::Problem;

/// Reports unlocks that share a letter. A seed such as `5~ab` lists by letter the unlocks that a run lacks, so each
/// unlock needs its own.
pub(super) fn shared_letters(content: &Content) -> Vec<Problem> {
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
