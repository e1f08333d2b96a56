//! Effects: where they come from and whom they are for. The plugin that owns what an effect changes acts on it.

mod deeds;
mod queue;
mod strike;

pub(super) use deeds::{Bearer, Deed, triggers_of};
pub(crate) use queue::EffectQueue;
pub(crate) use strike::within_arc;

use super::movement::Will;
use super::prelude::*;
use crate::content::defs::Effect;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Cast>().add_message::<Deed>().init_resource::<EffectQueue>();
    app.add_systems(BuildFloor, (|mut queue: ResMut<EffectQueue>| *queue = default()).in_set(BuildSet::Reset));
    app.add_systems(
        Tick,
        (deeds::keep_time, deeds::answer, queue::release, strike::strike).chain().in_set(SimSet::Effects),
    );
    app.add_systems(Tick, (deeds::credit_kills, deeds::answer).chain().in_set(SimSet::Deeds));
}

/// An effect that is happening on this tick.
#[derive(Message, Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Cast {
    pub effect: Effect,
    pub origin: Origin,
}

/// Where an effect comes from and whom it is for. Any of its entities may be gone by the time that it happens.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Origin {
    pub source: Option<SimId>,
    pub target: Option<SimId>,
    /// Whose modifiers apply to it.
    pub owner: Option<SimId>,
    pub at: Vec2,
    /// Of length 1.
    pub aim: Vec2,
    /// How far off the place aimed at is, in tiles.
    pub reach: f32,
    pub room: RoomId,
    pub cause: Cause,
}

impl Origin {
    /// A place, and nobody in it.
    pub(super) fn at(at: Vec2, room: RoomId, cause: Cause) -> Self {
        Self { source: None, target: None, owner: None, at, aim: Vec2::Y, reach: Will::FAR, room, cause }
    }

    pub(super) fn of(source: SimId, kind: Kind, body: &Body, room: RoomId) -> Self {
        Self { source: Some(source), owner: Some(source), ..Self::at(body.at, room, kind.cause()) }
    }

    pub(super) fn aimed(self, direction: Vec2) -> Self {
        Self { aim: direction.normalize_or(self.aim), ..self }
    }

    pub(super) fn willed(self, will: &Will) -> Self {
        Self { aim: will.aim, reach: will.reach, ..self }
    }

    /// For `target`, with the aim left as it is.
    pub(super) fn upon(self, target: SimId) -> Self {
        Self { target: Some(target), ..self }
    }

    /// For `target`, and aimed at its `body`.
    pub(super) fn towards(self, target: SimId, body: &Body) -> Self {
        Self { target: Some(target), reach: body.at.distance(self.at), ..self.aimed(body.at - self.at) }
    }
}
