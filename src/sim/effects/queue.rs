//! The one queue that all effects go through. Each tick lets out a limited number, so a chain reaction ripples and can
//! never hang a tick. When it backs up, every sender gets its turn and its share, so a loop starves nothing else.

use std::collections::{BTreeMap, VecDeque};

use super::{Cast, Origin};
use crate::content::defs::Effect;
use crate::sim::prelude::*;

/// Effects let out in one tick.
const BUDGET: usize = 24;
/// With more than this many due, senders take turns.
const BACKLOG: usize = 4 * BUDGET;
/// With more than this many due, or delayed, each sender is cut to an equal share.
const MAX_DUE: usize = 1024;
const MAX_DELAYED: usize = 4096;
/// No sender's share is smaller.
const MIN_SHARE: usize = 8;

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct EffectQueue {
    #[serde(deserialize_with = "extant::list")]
    due: VecDeque<Cast>,
    /// Each with the time until it is due.
    #[serde(deserialize_with = "extant::list")]
    later: Vec<(Cast, Ticks)>,
}

impl EffectQueue {
    pub(in crate::sim) fn push(&mut self, effects: &[Effect], origin: Origin) {
        self.push_later(effects.iter().copied(), origin, Ticks::ZERO);
    }

    pub(super) fn push_later(&mut self, effects: impl Iterator<Item = Effect>, origin: Origin, delay: Ticks) {
        let casts = effects.map(|effect| Cast { effect, origin });
        if delay.is_zero() { self.due.extend(casts) } else { self.later.extend(casts.map(|cast| (cast, delay))) }
    }

    /// All that has yet to happen.
    pub fn waiting(&self) -> impl Iterator<Item = &Cast> {
        self.due.iter().chain(self.later.iter().map(|(cast, _)| cast))
    }
}

pub(super) fn release(mut queue: ResMut<EffectQueue>, mut casts: MessageWriter<Cast>) {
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
    casts.write_batch(due.drain(..due.len().min(BUDGET)));
}

/// For each cast, how many from the same sender are ahead of it; and each sender's share of `capacity`.
/// A sender is one source with one kind of effect.
fn turns<'a>(casts: impl ExactSizeIterator<Item = &'a Cast>, capacity: usize) -> (Vec<usize>, usize) {
    let is_over_capacity = casts.len() > capacity;
    let (mut kinds, mut counts) = (Vec::new(), BTreeMap::new());
    let turns = casts.map(|Cast { effect, origin }| {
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
