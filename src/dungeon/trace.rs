//! A log of the generator's work: what each layout step did, why it rejected cells, and why attempts failed.

use std::collections::BTreeMap;
use std::fmt::Write;

use glam::IVec2;

use super::floor::Site;
use crate::content::Content;
use crate::content::defs::Step;
use crate::content::read_context::{FileSpan, Spanned};
use crate::grid::Cell;

/// The most rejected cells that the trace's text lists for one reason.
const MAX_LISTED_CELLS: usize = 8;

macro_rules! rejections {
    ($($name:ident: $text:literal,)*) => {
        /// Why a step rejected a position.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Rejection {
            $($name,)*
        }

        impl Rejection {
            pub const ALL: [Self; [$($text),*].len()] = [$(Self::$name),*];

            pub fn text(self) -> &'static str {
                [$($text),*][self as usize]
            }
        }
    };
}

// `is_restriction` relies on the restrictions coming last, from `Across` on.
rejections! {
    NoOrigin: "no room matches `from`",
    Taken: "the cells are taken",
    MapEdge: "it would lie over 128 cells from the start",
    NoDoorLeft: "the room can have no more doors",
    NoEndHub: "there is no end hub for it",
    NothingToJoin: "there is no room to join within `length`",
    PartMissing: "a part of the branch finds no place",
    OutOfBudget: "the search ran out of its work budget",
    Across: "restriction `across`: the ends are too few doors apart",
    Connections: "restriction `connections`: a room would have too many doors",
    Neighbours: "restriction `neighbours`: it would touch too many rooms",
    Clearance: "restriction `clear`: another room is too close",
    Apart: "restriction `apart`: another of its designation is too close",
    Distance: "restriction `distance`: it is too near the start, or too far",
}

impl Rejection {
    /// Whether the cause is a restriction that the level sets, and not a lack of space.
    pub fn is_restriction(self) -> bool {
        self >= Self::Across
    }
}

/// Why an attempt at a layout failed.
#[derive(Clone, Debug)]
pub(crate) struct AttemptFailure {
    /// The position in the level's file of the step or total that could not be met.
    pub span: FileSpan,
    /// The name of the step or check that failed.
    pub step: &'static str,
    pub reason: String,
    /// How many more spots were needed, if there were too few.
    pub shortfall: Option<u64>,
}

impl AttemptFailure {
    pub(super) fn new(span: &FileSpan, step: &'static str, reason: impl Into<String>) -> Self {
        Self { span: span.clone(), step, reason: reason.into(), shortfall: None }
    }

    pub(super) fn of_step(step: &Spanned<Step>, rejection: Rejection) -> Self {
        Self::new(&step.span, step.name(), rejection.text())
    }

    /// A key that is equal for failures of the same step for the same reason.
    pub fn key(&self) -> (usize, &str) {
        (self.span.bytes.start, &self.reason)
    }

    pub fn describe(&self) -> String {
        let shortfall_text = self.shortfall.map_or(String::new(), |spots| format!("; {spots} short"));
        format!("{}: {}{shortfall_text}", self.step, self.reason)
    }
}

/// The failed attempts of one seed and, if it is `detailed`, every step of every attempt.
#[derive(Debug, Default)]
pub(crate) struct Trace {
    /// Whether `steps` is filled in.
    detailed: bool,
    /// One for each attempt that failed.
    pub failures: Vec<AttemptFailure>,
    pub steps: Vec<StepRecord>,
}

/// What one step did in one attempt.
#[derive(Debug)]
pub(crate) struct StepRecord {
    /// Counted from 0.
    pub attempt: usize,
    pub name: &'static str,
    /// Where the step is written in the level's file.
    pub span: FileSpan,
    /// Each cell at which the step tried to place a room and could not, with the reason.
    pub rejected: Vec<(Cell, Rejection)>,
    /// The whole layout after the step.
    pub sites: Vec<Site>,
}

impl StepRecord {
    /// Lines of text that say what the step placed and rejected. `before` is the previous step of the same attempt.
    pub fn describe(&self, before: Option<&Self>) -> Vec<String> {
        [describe_changes(before.map_or(&[], |before| &before.sites), &self.sites), describe_rejections(self)].concat()
    }
}

impl Trace {
    pub fn detailed() -> Self {
        Self { detailed: true, ..Self::default() }
    }

    pub(super) fn begin_step(&mut self, step: &Spanned<Step>) {
        if self.detailed {
            self.steps.push(StepRecord {
                attempt: self.failures.len(),
                name: step.name(),
                span: step.span.clone(),
                rejected: Vec::new(),
                sites: Vec::new(),
            });
        }
    }

    pub(super) fn reject(&mut self, at: Cell, rejection: Rejection) {
        if let Some(step) = self.steps.last_mut() {
            step.rejected.push((at, rejection));
        }
    }

    pub(super) fn end_step(&mut self, sites: &[Site]) {
        if let Some(step) = self.steps.last_mut() {
            step.sites = sites.to_vec();
        }
    }

    /// Moves the successful attempt's records by `by` cells, to match the finished floor.
    pub(super) fn shift(&mut self, by: IVec2) {
        for step in self.steps.iter_mut().filter(|step| step.attempt == self.failures.len()) {
            for site in &mut step.sites {
                site.shift(by);
            }
            for (cell, _) in &mut step.rejected {
                *cell = cell.offset(by);
            }
        }
    }

    /// The most common failure, and its count.
    pub fn most_common_failure(&self) -> Option<(&AttemptFailure, usize)> {
        let count =
            |failure: &AttemptFailure| self.failures.iter().filter(|other| other.key() == failure.key()).count();
        self.failures.iter().rev().map(|failure| (failure, count(failure))).max_by_key(|&(_, count)| count)
    }

    pub fn to_text(&self, content: &Content) -> String {
        let mut text = String::new();
        for steps in self.steps.chunk_by(|a, b| a.attempt == b.attempt) {
            _ = writeln!(text, "attempt {}", steps[0].attempt + 1);
            for (position, step) in steps.iter().enumerate() {
                let source = content.diagnose(&step.span, "");
                _ = writeln!(text, "  step {}: {} ({}:{})", position + 1, step.name, source.file, source.line);
                for line in step.describe(steps[..position].last()) {
                    _ = writeln!(text, "    {line}");
                }
            }
            let outcome =
                self.failures.get(steps[0].attempt).map(|failure| format!("failed at {}", failure.describe()));
            _ = writeln!(text, "  {}", outcome.as_deref().unwrap_or("accepted"));
        }
        text
    }
}

/// A line for each room that was placed, redesignated, joined to another or removed.
fn describe_changes(before: &[Site], after: &[Site]) -> Vec<String> {
    let old_sites: BTreeMap<_, _> = before.iter().map(|site| (site.block.origin, site)).collect();
    let mut removed = old_sites.clone();
    let mut lines = Vec::new();
    let name = |site: &Site| format!("{} at {}", site.designation.name(), site.block.origin.xy());
    for site in after {
        let Some(old) = removed.remove(&site.block.origin) else {
            lines.push(format!("placed {}, {}, {}", name(site), site.size().name(), site.purpose.name()));
            continue;
        };
        if old.designation != site.designation {
            lines.push(format!("turned {} into {}", name(old), site.designation.name()));
        }
        for door in site.doors.iter().skip(old.doors.len()) {
            let other = &after[door.to.index()];
            // Both rooms have the door, and comparing their origins reports it once.
            if other.block.origin > site.block.origin && old_sites.contains_key(&other.block.origin) {
                lines.push(format!("joined {} and {}", name(site), name(other)));
            }
        }
    }
    lines.extend(removed.into_values().map(|site| format!("removed {}", name(site))));
    lines
}

/// A line for each reason, listing the cells that were rejected for it.
fn describe_rejections(step: &StepRecord) -> Vec<String> {
    let mut by_reason = BTreeMap::<_, Vec<_>>::new();
    for &(cell, reason) in &step.rejected {
        by_reason.entry(reason).or_default().push(cell);
    }
    let lines = by_reason.into_iter().map(|(reason, cells)| {
        let listed: Vec<_> = cells.iter().take(MAX_LISTED_CELLS).map(|cell| cell.xy().to_string()).collect();
        let more = if cells.len() > MAX_LISTED_CELLS {
            format!(" and {} more", cells.len() - MAX_LISTED_CELLS)
        } else {
            String::new()
        };
        format!("rejected {}{more}: {}", listed.join(" "), reason.text())
    });
    lines.collect()
}
