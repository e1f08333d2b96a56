//! The bot's choice of stairs, and what it collects on the way to a level that needs something.

use super::inputs::BotInputs;
use crate::content::defs::{Effect, LevelDef, effects_on};
use crate::content::{Content, Id};
use crate::grid::Tile;
use crate::sim::state::{Exit, campaign};

/// How many `Become` effects in a row are followed when looking for what a prop gives.
const MAX_BECOME_DEPTH: u32 = 2;

/// The stairs that the bot takes, if the floor has a choice.
fn chosen_exit(inputs: &BotInputs) -> Option<Exit> {
    let (content, run) = (&*inputs.content, &*inputs.run);
    let is_open = |level: &Id<LevelDef>| inputs.counters.opens(&content[*level]);
    let leading_to = |to| inputs.exits.0.iter().copied().find(|exit| exit.to == to);
    let first = if run.floor == 0 { campaign(content, &run.config.seed).first().copied() } else { None };
    let planned = run.levels[run.floor + 1..].iter().copied().find(is_open);
    let is_deeper = |level: Id<LevelDef>| content[level].depth > content[run.level()].depth;
    let any = || inputs.exits.0.iter().copied().find(|exit| exit.to.is_none_or(|to| is_deeper(to) && is_open(&to)));
    first.and_then(|first| leading_to(Some(first))).or_else(|| leading_to(planned)).or_else(any)
}

/// Whether the bot would take the stairs at `at`, and if so whether it takes them before it explores the floor.
pub(super) fn takes_stairs(inputs: &BotInputs, at: Tile) -> Option<bool> {
    let Some(exit) = inputs.exits.at(at) else { return Some(false) };
    let is_sideways = exit.to.is_some_and(|to| inputs.content[to].depth == inputs.content[inputs.run.level()].depth);
    chosen_exit(inputs).filter(|chosen| chosen.at == at).map(|_| is_sideways)
}

/// Whether `effect` leads to something that a level of the bot's route needs, and that the run still lacks.
pub(super) fn is_needed(inputs: &BotInputs, effect: &Effect) -> bool {
    let levels = inputs.run.levels.iter().skip(inputs.run.floor + 1).map(|&level| &inputs.content[level]);
    let mut needs = levels.filter(|level| !inputs.counters.opens(level)).filter_map(|level| level.needs.as_ref());
    needs.any(|needs| raises(&inputs.content, effect, &needs.counter, MAX_BECOME_DEPTH))
}

fn raises(content: &Content, effect: &Effect, counter: &str, depth: u32) -> bool {
    match effect {
        Effect::Add(name, _) => name == counter,
        &Effect::Become(next) if depth > 0 => {
            effects_on(&content[next].triggers, |_| true).any(|effect| raises(content, effect, counter, depth - 1))
        }
        _ => false,
    }
}
