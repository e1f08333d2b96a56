//! Limits the effect queue. When it grows too long, senders take turns and get equal shares of it, so that a loop of
//! effects cannot starve other effects.

use std::collections::BTreeMap;

use super::MAX_EFFECTS_PER_TICK;
use crate::sim::state::prelude::*;

/// With more than this many effects due, senders take turns.
const BACKLOG: usize = 4 * MAX_EFFECTS_PER_TICK;
/// With more than this many effects due, or delayed, each sender is cut to an equal share.
const MAX_DUE: usize = 1024;
const MAX_DELAYED: usize = 4096;
/// No sender's share is smaller than this.
const MIN_SHARE: usize = 8;

pub(super) fn manage(mut queue: ResMut<EffectQueue>) {
    if !queue.replaced.is_empty() {
        let sources = queue.waiting().filter_map(|effect| effect.origin.source);
        queue.replaced = sources.filter(|id| queue.replaced.contains(id)).collect();
    }
    let EffectQueue { due, delayed, .. } = &mut *queue;
    due.extend(delayed.extract_if(.., |(_, delay)| delay.count_down()).map(|(effect, _)| effect));
    if delayed.len() > MAX_DELAYED {
        let (turns, share) = turns(delayed.iter().map(|(effect, _)| effect), MAX_DELAYED);
        let mut turns = turns.into_iter();
        delayed.retain(|_| turns.next().is_some_and(|turn| turn < share));
    }
    if due.len() > BACKLOG {
        let (turns, share) = turns(due.iter(), MAX_DUE);
        let mut ranked: Vec<_> = turns.into_iter().zip(due.drain(..)).filter(|(turn, _)| *turn < share).collect();
        ranked.sort_by_key(|(turn, _)| *turn);
        due.extend(ranked.into_iter().map(|(_, effect)| effect));
    }
}

/// Returns, for each effect, how many effects from the same sender are ahead of it, and also each sender's share of
/// `capacity`. A sender is a source entity together with one effect definition.
fn turns<'a>(effects: impl ExactSizeIterator<Item = &'a QueuedEffect>, capacity: usize) -> (Vec<usize>, usize) {
    let is_over_capacity = effects.len() > capacity;
    let mut counts = BTreeMap::new();
    let turns = effects.map(|effect| {
        let count = counts.entry((effect.origin.source, effect.list, effect.index)).or_insert(0);
        *count += 1;
        *count - 1
    });
    let turns = turns.collect();
    (turns, if is_over_capacity { (capacity / counts.len()).max(MIN_SHARE) } else { usize::MAX })
}
