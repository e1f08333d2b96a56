//! Events that triggers may be waiting for. Every trigger in the game is sprung here.

use rand::RngExt;

use crate::content::defs::{On, Trigger};
use crate::sim::state::prelude::*;

pub(super) fn answer(
    mut events: ResMut<Messages<GameEvent>>,
    content: Res<Content>,
    sim_entities: Res<SimEntities>,
    bearers: Query<(&Kind, Option<&Inventory>)>,
    afflicted: Query<&Statuses>,
    summoned: Query<(), With<Summoned>>,
    mut queue: ResMut<EffectQueue>,
    mut rng: ResMut<SimRng>,
) {
    let mut events: Vec<_> = events.drain().collect();
    // So those who write deeds may go through their entities in any order.
    events.sort_by_key(|event| event.bearer);
    for GameEvent { bearer, on, mut origin } in events {
        let (own, entity) = match bearer {
            Bearer::Relic(relic) => (content[relic].triggers.as_slice(), None),
            Bearer::Shot(shot) => (content[shot].triggers.as_slice(), None),
            Bearer::Cargo(prop) => (content[prop].triggers.as_slice(), None),
            Bearer::Entity(id) => (&[][..], sim_entities.get(id).and_then(|entity| bearers.get(entity).ok())),
        };
        if let (Bearer::Entity(id), Some((Kind::Player(_), _))) = (bearer, entity) {
            origin = Origin { owner: Some(id), target: Some(id), cause: Cause::Player, ..origin };
        }
        let borne = entity.into_iter().flat_map(|(&kind, inventory)| triggers_of(&content, kind, inventory));
        for trigger in own.iter().chain(borne).filter(|trigger| trigger.on == on) {
            let statuses = sim_entities.get(origin.source).and_then(|source| afflicted.get(source).ok());
            let has = |&status| statuses.is_some_and(|statuses| statuses.has(status));
            if (trigger.when.is_empty() || trigger.when.iter().any(has))
                && trigger.chance.is_none_or(|chance| rng.random::<f32>() < chance.0)
            {
                // A summoned mob leaves no loot, by its own triggers or by those of a relic that answers its death.
                let is_summoned = sim_entities.get(origin.source).is_some_and(|source| summoned.contains(source));
                let effects = trigger.effects.iter().filter(|effect| !(is_summoned && effect.is_loot()));
                queue.push_later(effects.copied(), origin, trigger.delay.ticks());
            }
        }
    }
}

/// The `Every` of creatures in a fight.
pub(super) fn keep_time(
    content: Res<Content>,
    run: Res<Run>,
    rooms: Res<Rooms>,
    creatures: Query<
        (&SimId, &Kind, &Body, &InRoom, &MoveRequest, &Health, Option<&Inventory>),
        (With<Motion>, With<Active>),
    >,
    mut events: MessageWriter<GameEvent>,
) {
    for (&id, &kind, body, &InRoom(room), request, health, inventory) in creatures {
        let mut due = Vec::new();
        for Trigger { on, .. } in triggers_of(&content, kind, inventory) {
            if matches!(on, On::Every(pulse) if pulse.beats_at(run.ticks)) && !due.contains(on) {
                due.push(on.clone());
            }
        }
        for on in due.into_iter().filter(|_| health.is_alive() && rooms.is_locked(room)) {
            events.write(GameEvent::by(id, on, Origin::of(id, kind, body, room).willed(request)));
        }
    }
}

pub(super) fn credit_kills(
    mut deaths: MessageReader<Died>,
    players: Query<(&SimId, &InRoom), With<Player>>,
    mut events: MessageWriter<GameEvent>,
) {
    for death in deaths.read().filter(|death| death.is_a_kill()) {
        let kinds = [On::Kill].into_iter().chain((death.cause.side() == Faction::Room).then_some(On::RoomKill));
        for on in kinds {
            let near = players.iter().filter(|(_, room)| room.0 == death.origin.room);
            events.write_batch(near.map(|(&player, _)| GameEvent::by(player, on.clone(), death.origin)));
        }
    }
}
