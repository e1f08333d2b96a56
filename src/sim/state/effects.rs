//! Events, and the effects that they set off.

use super::prelude::*;
use crate::content::defs::{Effect, On, PropDef, RelicDef, ShotDef, Trigger};
use crate::content::units::Degrees;
use std::collections::VecDeque;

/// An effect that is happening on this tick.
#[derive(Message, Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct ActiveEffect {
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
    pub fn at(at: Vec2, room: RoomId, cause: Cause) -> Self {
        Self { source: None, target: None, owner: None, at, aim: Vec2::Y, reach: MoveRequest::FAR, room, cause }
    }

    pub fn of(source: SimId, kind: Kind, body: &Body, room: RoomId) -> Self {
        Self { source: Some(source), owner: Some(source), ..Self::at(body.at, room, kind.cause()) }
    }

    pub fn aimed(self, direction: Vec2) -> Self {
        Self { aim: direction.normalize_or(self.aim), ..self }
    }

    pub fn willed(self, request: &MoveRequest) -> Self {
        Self { aim: request.aim, reach: request.reach, ..self }
    }

    /// For `target`, with the aim left as it is.
    pub fn upon(self, target: SimId) -> Self {
        Self { target: Some(target), ..self }
    }

    /// For `target`, and aimed at its `body`.
    pub fn towards(self, target: SimId, body: &Body) -> Self {
        Self { target: Some(target), reach: body.at.distance(self.at), ..self.aimed(body.at - self.at) }
    }
}

/// Something happened that the triggers of `bearer` may answer.
#[derive(Message, Clone)]
pub(crate) struct GameEvent {
    pub bearer: Bearer,
    pub on: On,
    pub origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Bearer {
    /// With its relics, if it is a player.
    Entity(SimId),
    /// One relic alone.
    Relic(Id<RelicDef>),
    Shot(Id<ShotDef>),
    /// A prop that a shot has carried off.
    Cargo(Id<PropDef>),
}

impl GameEvent {
    pub fn by(bearer: SimId, on: On, origin: Origin) -> Self {
        Self { bearer: Bearer::Entity(bearer), on, origin }
    }
}

/// Its own triggers, and those of its relics.
pub(crate) fn triggers_of<'a>(
    content: &'a Content,
    kind: Kind,
    inventory: Option<&'a Inventory>,
) -> impl Iterator<Item = &'a Trigger> {
    let relics =
        inventory.into_iter().flat_map(|inventory| &inventory.relics).flat_map(|&relic| &content[relic].triggers);
    kind.triggers(content).iter().chain(relics)
}

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct EffectQueue {
    #[serde(deserialize_with = "skip_missing::list")]
    pub due: VecDeque<ActiveEffect>,
    /// Each with the time until it is due.
    #[serde(deserialize_with = "skip_missing::list")]
    pub later: Vec<(ActiveEffect, Ticks)>,
}

impl EffectQueue {
    pub fn push(&mut self, effects: &[Effect], origin: Origin) {
        self.push_later(effects.iter().copied(), origin, Ticks::ZERO);
    }

    pub fn push_later(&mut self, effects: impl Iterator<Item = Effect>, origin: Origin, delay: Ticks) {
        let active_effects = effects.map(|effect| ActiveEffect { effect, origin });
        if delay.is_zero() {
            self.due.extend(active_effects)
        } else {
            self.later.extend(active_effects.map(|cast| (cast, delay)))
        }
    }

    /// All that has yet to happen.
    pub fn waiting(&self) -> impl Iterator<Item = &ActiveEffect> {
        self.due.iter().chain(self.later.iter().map(|(cast, _)| cast))
    }
}

/// Whether a point `offset` from the striker lies in the slice around `aim`.
pub(crate) fn within_arc(offset: Vec2, aim: Vec2, radius: f32, arc: Degrees) -> bool {
    let is_all_round = arc.0.abs() >= 360.0 || offset == Vec2::ZERO;
    offset.length_squared() <= radius * radius
        && (is_all_round || aim.angle_to(offset).abs() <= arc.radians().abs() / 2.0)
}
