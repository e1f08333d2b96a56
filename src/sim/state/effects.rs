//! Events, the origins of the effects that events trigger, and the effect queue.

use std::collections::{BTreeSet, VecDeque};

use super::prelude::*;
use crate::content::defs::{Effect, Effects, On, PropDef, RelicDef, ShotDef, Trigger};
use crate::content::units::Degrees;

/// The context of an effect: its source, target, position and aim. Its entities may be despawned before the effect
/// runs.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Origin {
    pub source: Option<SimId>,
    pub target: Option<SimId>,
    /// The bearer, whose modifiers and counters apply.
    pub owner: Option<SimId>,
    pub at: Vec2,
    /// A unit vector.
    pub aim: Vec2,
    /// The distance to the aim point, in tiles.
    #[serde(rename = "reach")]
    pub aim_distance: f32,
    pub room: RoomId,
    pub cause: Cause,
    /// Multiplies the chance of a `Wound` trigger, or the damage of its effects. It is 1 for every other event.
    #[serde(default = "full_strength")]
    pub strength: f32,
}

fn full_strength() -> f32 {
    1.0
}

impl Origin {
    /// An origin at a position, with no source entity.
    pub fn at(at: Vec2, room: RoomId, cause: Cause) -> Self {
        Self {
            source: None,
            target: None,
            owner: None,
            at,
            aim: Vec2::Y,
            aim_distance: MoveRequest::FAR,
            room,
            cause,
            strength: 1.0,
        }
    }

    pub fn of(source: SimId, kind: Kind, body: &Body, room: RoomId) -> Self {
        Self { source: Some(source), owner: Some(source), ..Self::at(body.at, room, kind.cause()) }
    }

    pub fn aimed(self, direction: Vec2) -> Self {
        Self { aim: direction.normalize_or(self.aim), ..self }
    }

    /// Copies the aim of `request`.
    pub fn aimed_as(self, request: &MoveRequest) -> Self {
        Self { aim: request.aim, aim_distance: request.aim_distance, ..self }
    }

    /// Sets the target, and leaves the aim unchanged.
    pub fn with_target(self, target: SimId) -> Self {
        Self { target: Some(target), ..self }
    }

    /// Sets the target, and aims at its `body`.
    pub fn towards(self, target: SimId, body: &Body) -> Self {
        Self { target: Some(target), aim_distance: body.at.distance(self.at), ..self.aimed(body.at - self.at) }
    }
}

/// An event that may fire the triggers of `bearer`.
#[derive(Message, Clone)]
pub(crate) struct GameEvent {
    pub bearer: Bearer,
    pub on: On,
    pub origin: Origin,
}

impl GameEvent {
    pub fn by(bearer: SimId, on: On, origin: Origin) -> Self {
        Self { bearer: Bearer::Entity(bearer), on, origin }
    }

    pub fn relic_taken(relic: Id<RelicDef>, origin: Origin) -> Self {
        Self { bearer: Bearer::Relic(relic), on: On::Take, origin }
    }
}

/// The owner of the triggers that an event is sent to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Bearer {
    /// For a player, this includes their relics and the weapon in hand.
    Entity(SimId),
    Relic(Id<RelicDef>),
    Shot(Id<ShotDef>),
    /// A prop that has been thrown as a shot.
    ThrownProp(Id<PropDef>),
}

/// Query data for what gives an entity more triggers and modifiers than its definition has: a player's items, or what
/// an elite carries.
pub(crate) type Equipment = (Option<(&'static Inventory, &'static Weapons)>, Option<&'static Elite>);

/// An entity's own triggers, and then those of what it carries or holds, and of the run's challenges.
pub(crate) fn triggers_of<'a>(
    content: &'a Content,
    run: &'a Run,
    kind: Kind,
    (items, elite): (Option<(&'a Inventory, &'a Weapons)>, Option<&'a Elite>),
) -> impl Iterator<Item = &'a Trigger> {
    let of_items = items.into_iter().flat_map(|(inventory, weapons)| {
        let of_relics = inventory.relics.iter().flat_map(|&relic| &content[relic].triggers);
        let of_pairs = inventory.pairs.iter().flat_map(|&pair| &content[pair].triggers);
        of_relics.chain(of_pairs).chain(&content[weapons.hand.weapon].triggers)
    });
    let of_elite = elite.and_then(|elite| elite.def(content)).map_or(&[][..], |elite| &elite.triggers);
    let of_challenges = run.abilities(content, kind).flat_map(|abilities| &abilities.triggers);
    kind.triggers(content).iter().chain(of_elite).chain(of_items).chain(of_challenges)
}

/// An effect that is waiting to run. `list` and `index` identify its definition.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct QueuedEffect {
    pub list: Id<Effects>,
    pub index: u32,
    pub origin: Origin,
    /// The effect runs at its source's current position, and not at the position where it was queued.
    pub follows_source: bool,
    /// The source was summoned, so the effect is skipped if it gives loot.
    #[serde(rename = "is_lootless")]
    pub skips_loot: bool,
}

impl QueuedEffect {
    pub fn all(effects: &Effects, origin: Origin) -> impl DoubleEndedIterator<Item = Self> {
        (0..effects.len() as u32).map(move |index| Self {
            list: effects.id(),
            index,
            origin,
            follows_source: false,
            skips_loot: false,
        })
    }

    /// The effect's definition, or `None` if its list has been shortened since the effect was stored.
    pub fn effect<'a>(&self, content: &'a Content) -> Option<&'a Effect> {
        content[self.list].get(self.index as usize)
    }
}

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct EffectQueue {
    #[serde(deserialize_with = "skip_missing::list")]
    pub due: VecDeque<QueuedEffect>,
    /// Delayed effects, each with the time until it is due.
    #[serde(deserialize_with = "skip_missing::list")]
    pub delayed: Vec<(QueuedEffect, Ticks)>,
    /// The sources of queued effects that `Become` has replaced. No source is replaced twice.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub replaced: BTreeSet<SimId>,
}

impl EffectQueue {
    pub fn push(&mut self, effects: &Effects, origin: Origin) {
        self.due.extend(QueuedEffect::all(effects, origin));
    }

    pub fn push_delayed(&mut self, effects: impl Iterator<Item = QueuedEffect>, delay: Ticks) {
        if delay.is_zero() {
            self.due.extend(effects);
        } else {
            self.delayed.extend(effects.map(|effect| (effect, delay)));
        }
    }

    /// Every queued effect, due or delayed.
    pub fn waiting(&self) -> impl Iterator<Item = &QueuedEffect> {
        self.due.iter().chain(self.delayed.iter().map(|(effect, _)| effect))
    }
}

/// What the handler of an effect is called with: its origin and its arguments.
pub(crate) type EffectInput<A> = In<(Origin, A)>;

/// The effects that have left the queue on this tick. Each waits for the set in which its handler runs.
#[derive(Resource, Default)]
pub(crate) struct RoutedEffects {
    pub effects: Vec<QueuedEffect>,
    pub calls: Vec<(SimSet, Box<dyn FnOnce(&mut World) + Send + Sync>)>,
}

/// A system that runs the handlers of the effects that were routed to `set`.
pub(crate) fn handle_effects(set: SimSet) -> impl FnMut(&mut World) {
    move |world| {
        if world.resource::<RoutedEffects>().calls.is_empty() {
            return;
        }
        let mut routed = world.resource_mut::<RoutedEffects>();
        let calls: Vec<_> = routed.calls.extract_if(.., |(other, _)| *other == set).collect();
        for (_, call) in calls {
            call(world);
        }
    }
}

/// The positions of the corpses that a queued `Raise` will revive.
#[derive(Resource, Default)]
pub(crate) struct RisingCorpses(pub Vec<Vec2>);

/// Whether a point at `offset` from the centre of a circle lies in the sector of angle `arc` around `aim`.
pub(crate) fn within_arc(offset: Vec2, aim: Vec2, radius: f32, arc: Degrees) -> bool {
    let is_all_round = arc.0.abs() >= 360.0 || offset == Vec2::ZERO;
    offset.length_squared() <= radius * radius
        && (is_all_round || aim.angle_to(offset).abs() <= arc.radians().abs() / 2.0)
}
