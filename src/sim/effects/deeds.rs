//! Events that triggers may be waiting for. Every trigger in the game is sprung here.

use rand::RngExt;

use super::{EffectQueue, Origin};
use crate::content::defs::{On, PropDef, RelicDef, ShotDef, Trigger};
use crate::sim::distribution::Summoned;
use crate::sim::elements::Statuses;
use crate::sim::health::{Died, Health};
use crate::sim::items::Satchel;
use crate::sim::movement::{Motion, Will};
use crate::sim::players::Player;
use crate::sim::prelude::*;
use crate::sim::rooms::Rooms;
use crate::sim::run::{Dice, Run};

/// Something happened that the triggers of `bearer` may answer.
#[derive(Message, Clone)]
pub(in crate::sim) struct Deed {
    pub bearer: Bearer,
    pub on: On,
    pub origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::sim) enum Bearer {
    /// With its relics, if it is a player.
    Entity(SimId),
    /// One relic alone.
    Relic(Id<RelicDef>),
    Shot(Id<ShotDef>),
    /// A prop that a shot has carried off.
    Cargo(Id<PropDef>),
}

impl Deed {
    pub fn by(bearer: SimId, on: On, origin: Origin) -> Self {
        Self { bearer: Bearer::Entity(bearer), on, origin }
    }
}

/// Its own triggers, and those of its relics.
pub(in crate::sim) fn triggers_of<'a>(
    content: &'a Content,
    kind: Kind,
    satchel: Option<&'a Satchel>,
) -> impl Iterator<Item = &'a Trigger> {
    let relics = satchel.into_iter().flat_map(|satchel| &satchel.relics).flat_map(|&relic| &content[relic].triggers);
    kind.triggers(content).iter().chain(relics)
}

pub(super) fn answer(
    mut deeds: ResMut<Messages<Deed>>,
    (content, roster): (Res<Content>, Res<Roster>),
    (bearers, afflicted): (Query<(&Kind, Option<&Satchel>)>, Query<&Statuses>),
    summoned: Query<(), With<Summoned>>,
    mut queue: ResMut<EffectQueue>,
    mut dice: ResMut<Dice>,
) {
    let mut deeds: Vec<_> = deeds.drain().collect();
    // So those who write deeds may go through their entities in any order.
    deeds.sort_by_key(|deed| deed.bearer);
    for Deed { bearer, on, mut origin } in deeds {
        let (own, entity) = match bearer {
            Bearer::Relic(relic) => (content[relic].triggers.as_slice(), None),
            Bearer::Shot(shot) => (content[shot].triggers.as_slice(), None),
            Bearer::Cargo(prop) => (content[prop].triggers.as_slice(), None),
            Bearer::Entity(id) => (&[][..], roster.get(id).and_then(|entity| bearers.get(entity).ok())),
        };
        if let (Bearer::Entity(id), Some((Kind::Player(_), _))) = (bearer, entity) {
            origin = Origin { owner: Some(id), target: Some(id), cause: Cause::Player, ..origin };
        }
        let borne = entity.into_iter().flat_map(|(&kind, satchel)| triggers_of(&content, kind, satchel));
        for trigger in own.iter().chain(borne).filter(|trigger| trigger.on == on) {
            let statuses = roster.get(origin.source).and_then(|source| afflicted.get(source).ok());
            let has = |&status| statuses.is_some_and(|statuses| statuses.has(status));
            if (trigger.when.is_empty() || trigger.when.iter().any(has))
                && trigger.chance.is_none_or(|chance| dice.random::<f32>() < chance.0)
            {
                // A summoned mob leaves no loot, by its own triggers or by those of a relic that answers its death.
                let is_summoned = roster.get(origin.source).is_some_and(|source| summoned.contains(source));
                let effects = trigger.effects.iter().filter(|effect| !(is_summoned && effect.is_loot()));
                queue.push_later(effects.copied(), origin, trigger.delay.ticks());
            }
        }
    }
}

/// The `Every` of creatures in a fight.
pub(super) fn keep_time(
    (content, run, rooms): (Res<Content>, Res<Run>, Res<Rooms>),
    creatures: Query<(&SimId, &Kind, &Body, &InRoom, &Will, &Health, Option<&Satchel>), (With<Motion>, With<Awake>)>,
    mut deeds: MessageWriter<Deed>,
) {
    for (&id, &kind, body, &InRoom(room), will, health, satchel) in creatures {
        let mut due = Vec::new();
        for Trigger { on, .. } in triggers_of(&content, kind, satchel) {
            if matches!(on, On::Every(pulse) if pulse.beats_at(run.ticks)) && !due.contains(on) {
                due.push(on.clone());
            }
        }
        for on in due.into_iter().filter(|_| health.is_alive() && rooms.is_locked(room)) {
            deeds.write(Deed::by(id, on, Origin::of(id, kind, body, room).willed(will)));
        }
    }
}

pub(super) fn credit_kills(
    mut deaths: MessageReader<Died>,
    players: Query<(&SimId, &InRoom), With<Player>>,
    mut deeds: MessageWriter<Deed>,
) {
    for death in deaths.read().filter(|death| death.is_a_kill()) {
        let events = [On::Kill].into_iter().chain((death.cause.side() == Side::Room).then_some(On::RoomKill));
        for on in events {
            let near = players.iter().filter(|(_, room)| room.0 == death.origin.room);
            deeds.write_batch(near.map(|(&player, _)| Deed::by(player, on.clone(), death.origin)));
        }
    }
}
