//! Chooses what the residents of the gatehouse say.

use std::cmp::Reverse;

use super::profile::Profile;
use crate::content::defs::{Condition, LineDef, ResidentDef};
use crate::content::{Content, Id};
use crate::dungeon::fingerprint;

/// How many lines a resident says in the gatehouse between two runs.
const LINES_PER_VISIT: u32 = 2;

impl Profile {
    pub fn has_moved_in(&self, content: &Content, resident: Id<ResidentDef>) -> bool {
        self.lock_on(content, resident, |unlock| &unlock.residents).is_none()
    }

    pub fn has_heard(&self, content: &Content, line: Id<LineDef>) -> bool {
        self.said.iter().any(|name| name == content.name(line))
    }

    /// What the resident with most to say remarks on the run that has just ended.
    pub fn remark_on_run(&mut self, content: &Content) -> Option<Id<LineDef>> {
        self.talks.clear();
        let line = self.best_line(content, |resident| self.has_moved_in(content, resident))?;
        Some(self.hear(content, line))
    }

    /// What `resident` says when spoken to. `None` once the resident has said enough until the next run.
    pub fn talk_to(&mut self, content: &Content, resident: Id<ResidentDef>) -> Option<Id<LineDef>> {
        let line = self.best_line(content, |other| other == resident)?;
        let talks = self.talks.entry(content.name(resident).into()).or_default();
        *talks = talks.saturating_add(1);
        if *talks > LINES_PER_VISIT {
            return None;
        }
        Some(self.hear(content, line))
    }

    fn hear(&mut self, content: &Content, line: Id<LineDef>) -> Id<LineDef> {
        self.said.retain(|name| name != content.name(line));
        self.said.push(content.name(line).into());
        line
    }

    /// A new line comes first, and otherwise the one that was said longest ago. Among new lines of equal priority, one
    /// about the latest run comes first, because it may not fit again.
    fn best_line(&self, content: &Content, may_speak: impl Fn(Id<ResidentDef>) -> bool) -> Option<Id<LineDef>> {
        let runs = self.totals.runs.to_string();
        let ranked = content.all::<LineDef>().filter(|(_, line)| may_speak(line.by)).filter_map(|(id, line)| {
            let last_said = self.said.iter().position(|name| name == content.name(id));
            let when = line.when.as_ref().map(|feat| &feat.0);
            let fits = !(line.once && last_said.is_some()) && when.is_none_or(|when| self.meets(content, when));
            let is_about_latest = |part: &Condition| matches!(part, Condition::LastRun(_) | Condition::FirstTime(_));
            let urgency = (line.priority.0, when.is_some_and(|when| when.contains(&is_about_latest)));
            fits.then(|| ((last_said, Reverse(urgency), fingerprint([runs.as_str(), content.name(id)])), id))
        });
        ranked.min().map(|(_, id)| id)
    }
}
