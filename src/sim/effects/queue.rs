//! The one queue that all effects go through. Each tick lets out a limited number, so a chain reaction ripples and can
//! never hang a tick. When it backs up, every sender gets its turn and its share, so a loop starves nothing else.

use crate::sim::state::prelude::*;
use std::collections::BTreeMap;

/// Effects let out in one tick.
const BUDGET: usize = 24;
/// With more than this many due, senders take turns.
const BACKLOG: usize = 4 * BUDGET;
/// With more than this many due, or delayed, each sender is cut to an equal share.
const MAX_DUE: usize = 1024;
const MAX_DELAYED: usize = 4096;
/// No sender's share is smaller.
const MIN_SHARE: usize = 8;

pub(super) fn release(mut queue: ResMut<EffectQueue>, mut active_effects: MessageWriter<ActiveEffect>) {
    let EffectQueue { due, later } = &mut *queue;
    due.extend(later.extract_if(.., |(_, delay)| delay.count_down()).map(|(cast, _)| cast));
    if later.len() > MAX_DELAYED {
        let (turns, share) = turns(later.iter().map(|(cast, _)| cast), MAX_DELAYED);
        let mut turns = turns.into_iter();
        later.retain(|_| turns.next().is_some_and(|turn| turn < share));
    }
    if due.len() > BACKLOG {
        let (turns, share) = turns(due.iter(), MAX_DUE);
        let mut ranked: Vec<_> = turns.into_iter().zip(due.drain(..)).filter(|(turn, _)| *turn < share).collect();
        ranked.sort_by_key(|(turn, _)| *turn);
        due.extend(ranked.into_iter().map(|(_, cast)| cast));
    }
    active_effects.write_batch(due.drain(..due.len().min(BUDGET)));
}

/// For each cast, how many from the same sender are ahead of it; and each sender's share of `capacity`.
/// A sender is one source with one kind of effect.
fn turns<'a>(active_effects: impl ExactSizeIterator<Item = &'a ActiveEffect>, capacity: usize) -> (Vec<usize>, usize) {
    let is_over_capacity = active_effects.len() > capacity;
    let (mut kinds, mut counts) = (Vec::new(), BTreeMap::new());
    let turns = active_effects.map(|ActiveEffect { effect, origin }| {
        let kind = std::mem::discriminant(effect);
        let kind = kinds.iter().position(|&other| other == kind).unwrap_or_else(|| {
            kinds.push(kind);
            kinds.len() - 1
        });
        let count = counts.entry((origin.source, origin.cause, kind)).or_insert(0);
        *count += 1;
        *count - 1
    });
    let turns = turns.collect();
    (turns, if is_over_capacity { (capacity / counts.len()).max(MIN_SHARE) } else { usize::MAX })
}
