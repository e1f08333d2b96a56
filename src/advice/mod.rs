//! Finds what is wrong with a mod's balance by staging fights in the sandbox, and tries a change for each fault.
//!
//! A definition is compared with the game's own of its kind, on the same seeds. It is too strong or too weak only if it
//! is clearly beyond nine tenths of them, and plays like none.

mod balance;
mod fixes;
mod reach;
mod stuck;
#[cfg(test)]
mod tests;
mod trials;

use std::collections::BTreeSet;

use serde::Serialize;

use crate::content::defs::{BeamDef, ShotDef, StatusDef};
use crate::content::{Content, Def, DefName, Diagnostic, Diagnostics, Sources};
use reach::ReachMap;
use trials::TrialCache;

/// What is said of a finding that has no suggestion.
pub(crate) const NO_SUGGESTION: &str = "no one change that was tried mends it";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Fault {
    TooStrong,
    TooWeak,
    NeverMet,
    CannotBeDodged,
    SticksTheBot,
}

#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub def: DefName,
    pub fault: Fault,
    /// Where the suggested change goes or, without one, where the definition is.
    pub file: String,
    pub line: usize,
    pub message: String,
    pub suggestion: Option<Suggestion>,
}

/// A change that has been tried, and mends the fault.
#[derive(Clone, Debug)]
pub(crate) struct Suggestion {
    /// The change and its result, such as `rate: 2 -> 1 brings it to 1.05 (tried)`.
    pub description: String,
    /// The definition to change, which may be one that the faulty one uses, and its text before and after.
    pub def: DefName,
    pub before: String,
    pub after: String,
    /// The byte of `before` at which the change is. `None` if it adds a field.
    offset: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Advice {
    pub findings: Vec<Finding>,
    /// The measurements that showed no fault.
    pub notes: Vec<String>,
}

pub(crate) struct Adviser {
    sources: Sources,
    content: Content,
    reach: ReachMap,
    /// The game without mods, and what can be met in it.
    game: Content,
    game_reach: ReachMap,
    game_trials: TrialCache,
}

impl Adviser {
    /// `content` is what `sources` load as.
    pub fn new(sources: Sources, content: Content) -> Result<Self, Diagnostics> {
        let game = sources.without_mods().reload(&content)?;
        let (reach, game_reach) = (ReachMap::of(&content), ReachMap::of(&game));
        Ok(Self { sources, content, reach, game, game_reach, game_trials: TrialCache::default() })
    }

    /// Those of `defs` that differ from the game's own, and whatever uses a shot, beam or status among them.
    pub fn affected_by(&self, defs: impl Iterator<Item = DefName>) -> BTreeSet<DefName> {
        let mut pending: Vec<_> = defs.filter(|def| self.content.text_of(def) != self.game.text_of(def)).collect();
        let mut affected = BTreeSet::new();
        while let Some(def) = pending.pop() {
            if affected.insert(def.clone()) && is_part(&def) {
                pending.extend(self.content.users_of(&def));
            }
        }
        affected
    }

    pub fn advise(&self, def: &DefName) -> Advice {
        let mut advice = Advice::default();
        advice.findings.extend(self.never_met(def));
        match self.sticks_the_bot(def) {
            Some(finding) => advice.findings.push(finding),
            None => self.check_balance(def, &mut advice),
        }
        advice
    }

    fn finding(&self, def: &DefName, fault: Fault, message: String, suggestion: Option<Suggestion>) -> Finding {
        let (changed, offset) = suggestion.as_ref().map_or((def, None), |change| (&change.def, change.offset));
        // A value that a patch leaves alone is in a file of the game, which is not the one to edit.
        let is_own = |place: &Diagnostic| self.game.files().iter().all(|file| file.display_path != place.file);
        let place = self.content.place_in(changed, offset).filter(is_own).or(self.content.place_in(changed, None));
        let (file, line) = place.map(|place| (place.file, place.line)).unwrap_or_default();
        Finding { def: def.clone(), fault, file, line, message: format!("{def} {message}"), suggestion }
    }

    /// The content with `text` as the definition of `def`. `None` if that has errors.
    fn content_with(&self, def: &DefName, text: &str) -> Option<Content> {
        self.sources.clone().with_definition(def, text).reload(&self.content).ok()
    }
}

/// Whether `def` is only ever measured as a part of what uses it.
fn is_part(def: &DefName) -> bool {
    [ShotDef::KIND, BeamDef::KIND, StatusDef::KIND].contains(&def.kind)
}
