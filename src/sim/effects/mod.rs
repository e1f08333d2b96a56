//! The one queue that all effects go through. Each tick lets out a limited number, so a chain reaction ripples and
//! can never hang a tick. The plugin that owns what an effect changes acts on it.

mod strike;

use std::collections::VecDeque;

pub(crate) use strike::within_arc;

use super::prelude::*;
use crate::content::defs::{Effect, On, Trigger};

/// Effects let out in one tick.
const BUDGET: usize = 24;
/// Effects that may wait. More are dropped.
const CAPACITY: usize = 8192;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Cast>().init_resource::<EffectQueue>();
    app.add_systems(BuildFloor, (|mut queue: ResMut<EffectQueue>| queue.0.clear()).in_set(BuildSet::Reset));
    app.add_systems(Tick, (release, strike::strike).chain().in_set(SimSet::Effects));
}

/// An effect that is happening on this tick.
#[derive(Message, Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Cast {
    pub effect: Effect,
    pub origin: Origin,
}

/// Where an effect comes from and whom it is for. Either entity may be gone by the time that it happens.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Origin {
    pub source: Option<SimId>,
    pub target: Option<SimId>,
    pub at: Vec2,
    /// Of length 1.
    pub aim: Vec2,
    pub room: RoomId,
    pub cause: Cause,
}

impl Origin {
    pub(super) fn of(source: SimId, kind: Kind, body: &Body, room: RoomId) -> Self {
        Self { source: Some(source), target: None, at: body.at, aim: Vec2::Y, room, cause: kind.cause() }
    }

    pub(super) fn aimed(self, direction: Vec2) -> Self {
        Self { aim: direction.normalize_or(self.aim), ..self }
    }

    pub(super) fn towards(self, target: SimId, body: &Body) -> Self {
        Self { target: Some(target), ..self.aimed(body.at - self.at) }
    }
}

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct EffectQueue(VecDeque<Cast>);

impl EffectQueue {
    pub(super) fn push(&mut self, effects: &[Effect], origin: Origin) {
        let space = CAPACITY.saturating_sub(self.0.len());
        self.0.extend(effects.iter().take(space).map(|&effect| Cast { effect, origin }));
    }

    /// Queues the effects of those `triggers` that wait for `event`.
    pub(super) fn trigger(&mut self, triggers: &[Trigger], event: &On, origin: Origin) {
        for trigger in triggers.iter().filter(|trigger| trigger.on == *event) {
            self.push(&trigger.effects, origin);
        }
    }

    /// Whether more enemies are on their way to `room`.
    pub(super) fn will_summon(&self, room: RoomId) -> bool {
        self.0.iter().any(|cast| cast.origin.room == room && matches!(cast.effect, Effect::Summon { .. }))
    }
}

fn release(mut queue: ResMut<EffectQueue>, mut casts: MessageWriter<Cast>) {
    let count = queue.0.len().min(BUDGET);
    casts.write_batch(queue.0.drain(..count));
}
