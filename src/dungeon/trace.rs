//! What the generator did and why: the record of each step, and the reasons for which places and attempts fail.

use std::collections::BTreeMap;
use std::fmt::Write;

use glam::IVec2;

use super::floor::Site;
use crate::content::Content;
use crate::content::defs::Step;
use crate::content::scope::{At, Place};
use crate::grid::Cell;

/// The most rejected cells that the text of a trace lists for one reason.
const LISTED: usize = 8;

macro_rules! rejections {
    ($($name:ident: $text:literal,)*) => {
        /// Why a step turned a place down.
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

// The restrictions come last, from `Across` on.
rejections! {
    NoOrigin: "no room answers to `from`",
    Taken: "the cells are taken",
    MapEdge: "it would lie over 128 cells from the start",
    NoDoorLeft: "the room can have no more doors",
    NoEndHub: "there is no end hub for it",
    NothingToJoin: "there is no room to join within `length`",
    PartMissing: "a part of the branch finds no place",
    OutOfEffort: "the search was given up",
    Across: "restriction `across`: the ends are too few doors apart",
    Connections: "restriction `connections`: a room would have too many doors",
    Neighbours: "restriction `neighbours`: it would touch too many rooms",
    Clearance: "restriction `clear`: another room is too close",
    Apart: "restriction `apart`: another of its designation is too close",
    Distance: "restriction `distance`: it is too near the start, or too far",
}

impl Rejection {
    pub fn is_restriction(self) -> bool {
        self >= Self::Across
    }
}

/// Why an attempt at a layout was given up.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    /// Where the level says what could not be done.
    pub place: Place,
    pub step: &'static str,
    pub reason: String,
    /// How many spots were lacking, if that was the reason.
    pub shortfall: Option<u64>,
}

impl Failure {
    pub(super) fn new(place: &Place, step: &'static str, reason: impl Into<String>) -> Self {
        Self { place: place.clone(), step, reason: reason.into(), shortfall: None }
    }

    pub(super) fn of_step(step: &At<Step>, rejection: Rejection) -> Self {
        Self::new(&step.place, step.name(), rejection.text())
    }

    /// The same for failures of one step for one reason.
    pub fn kind(&self) -> (usize, &str) {
        (self.place.bytes.start, &self.reason)
    }

    pub fn describe(&self) -> String {
        let short = self.shortfall.map_or(String::new(), |short| format!("; {short} short"));
        format!("{}: {}{short}", self.step, self.reason)
    }
}

/// The failed attempts of one seed and, if it is `detailed`, every step of every attempt.
#[derive(Debug, Default)]
pub(crate) struct Trace {
    detailed: bool,
    /// One for each attempt but a last that succeeded.
    pub failures: Vec<Failure>,
    pub steps: Vec<StepRecord>,
}

#[derive(Debug)]
pub(crate) struct StepRecord {
    /// From 0.
    pub attempt: usize,
    pub name: &'static str,
    pub place: Place,
    pub rejected: Vec<(Cell, Rejection)>,
    /// The whole layout once it was done.
    pub sites: Vec<Site>,
}

impl StepRecord {
    /// What it placed and rejected, a line for each. `before` is the step before it in the same attempt.
    pub fn story(&self, before: Option<&Self>) -> Vec<String> {
        [changes(before.map_or(&[], |before| &before.sites), &self.sites), rejections(self)].concat()
    }
}

impl Trace {
    pub fn detailed() -> Self {
        Self { detailed: true, ..Self::default() }
    }

    pub(super) fn begin(&mut self, step: &At<Step>) {
        if self.detailed {
            let (attempt, name, place) = (self.failures.len(), step.name(), step.place.clone());
            self.steps.push(StepRecord { attempt, name, place, rejected: Vec::new(), sites: Vec::new() });
        }
    }

    pub(super) fn reject(&mut self, at: Cell, rejection: Rejection) {
        if let Some(step) = self.steps.last_mut() {
            step.rejected.push((at, rejection));
        }
    }

    pub(super) fn end(&mut self, sites: &[Site]) {
        if let Some(step) = self.steps.last_mut() {
            step.sites = sites.to_vec();
        }
    }

    /// Moves the attempt that succeeded onto the cells of the finished floor.
    pub(super) fn shift(&mut self, by: IVec2) {
        for step in self.steps.iter_mut().filter(|step| step.attempt == self.failures.len()) {
            step.sites.iter_mut().for_each(|site| site.shift(by));
            step.rejected.iter_mut().for_each(|(cell, _)| *cell = cell.offset(by));
        }
    }

    /// The failure that came up most, and how often.
    pub fn chief_failure(&self) -> Option<(&Failure, usize)> {
        let like = |failure: &Failure| self.failures.iter().filter(|other| other.kind() == failure.kind()).count();
        self.failures.iter().rev().map(|failure| (failure, like(failure))).max_by_key(|&(_, count)| count)
    }

    pub fn to_text(&self, content: &Content) -> String {
        let mut text = String::new();
        for steps in self.steps.chunk_by(|a, b| a.attempt == b.attempt) {
            _ = writeln!(text, "attempt {}", steps[0].attempt + 1);
            for (position, step) in steps.iter().enumerate() {
                let source = content.diagnose(&step.place, "");
                _ = writeln!(text, "  step {}: {} ({}:{})", position + 1, step.name, source.file, source.line);
                step.story(steps[..position].last()).iter().for_each(|line| _ = writeln!(text, "    {line}"));
            }
            let verdict =
                self.failures.get(steps[0].attempt).map(|failure| format!("failed at {}", failure.describe()));
            _ = writeln!(text, "  {}", verdict.as_deref().unwrap_or("accepted"));
        }
        text
    }
}

fn changes(before: &[Site], after: &[Site]) -> Vec<String> {
    let mut earlier: BTreeMap<_, _> = before.iter().map(|site| (site.block.origin, site)).collect();
    let (known, mut lines) = (earlier.clone(), Vec::new());
    let at = |site: &Site| format!("{} at {}", site.designation.name(), site.block.origin.xy());
    for site in after {
        let Some(was) = earlier.remove(&site.block.origin) else {
            lines.push(format!("placed {}, {}, {}", at(site), site.size().name(), site.purpose.name()));
            continue;
        };
        if was.designation != site.designation {
            lines.push(format!("turned {} into {}", at(was), site.designation.name()));
        }
        let behind = site.doors.iter().skip(was.doors.len()).map(|door| &after[door.to.index()]);
        let joined =
            behind.filter(|other| other.block.origin > site.block.origin && known.contains_key(&other.block.origin));
        lines.extend(joined.map(|other| format!("joined {} and {}", at(site), at(other))));
    }
    lines.extend(earlier.into_values().map(|site| format!("removed {}", at(site))));
    lines
}

fn rejections(step: &StepRecord) -> Vec<String> {
    let mut by_reason = BTreeMap::<_, Vec<_>>::new();
    step.rejected.iter().for_each(|&(cell, reason)| by_reason.entry(reason).or_default().push(cell));
    let lines = by_reason.into_iter().map(|(reason, cells)| {
        let listed: Vec<_> = cells.iter().take(LISTED).map(|cell| cell.xy().to_string()).collect();
        let more = if cells.len() > LISTED { format!(" and {} more", cells.len() - LISTED) } else { String::new() };
        format!("rejected {}{more}: {}", listed.join(" "), reason.text())
    });
    lines.collect()
}
