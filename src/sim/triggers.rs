//! Fires triggers in response to events, and reports timer, kill, fight and signal events.

use bevy::ecs::system::SystemParam;

use crate::content::defs::{Condition, On, Trigger};
use crate::sim::state::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<GameEvent>();
    app.register_resource::<Counters>("counters").register_resource::<Cooldowns>("cooldowns");
    app.add_systems(BuildFloor, forget_despawned_bearers.in_set(BuildSet::Reset));
    app.add_systems(Tick, (report_timers, fire_triggers).chain().in_set(SimSet::Triggers));
    app.add_systems(Tick, (handle_effects(SimSet::Broadcasts), report_fights).chain().in_set(SimSet::Broadcasts));
    app.add_systems(Tick, (report_kills, fire_triggers).chain().in_set(SimSet::LateTriggers));
}

#[derive(SystemParam)]
pub(super) struct Triggers<'w, 's> {
    evaluator: Evaluator<'w, 's>,
    sim_entities: Res<'w, SimEntities>,
    bearers: Query<'w, 's, (&'static Kind, Option<&'static Statuses>, Equipment)>,
    summoned: Query<'w, 's, (), With<Summoned>>,
    cooldowns: ResMut<'w, Cooldowns>,
    queue: ResMut<'w, EffectQueue>,
    rng: ResMut<'w, SimRng>,
}

impl Triggers<'_, '_> {
    /// Queues the effects of every trigger that matches the event, and returns whether any fired.
    pub fn fire(&mut self, GameEvent { bearer, on, mut origin }: GameEvent) -> bool {
        let content = &*self.evaluator.content;
        let (of_definition, entity) = match bearer {
            Bearer::Relic(relic) => (content[relic].triggers.as_slice(), None),
            Bearer::Shot(shot) => (content[shot].triggers.as_slice(), None),
            Bearer::ThrownProp(prop) => (content[prop].triggers.as_slice(), None),
            Bearer::Entity(id) => (&[][..], self.sim_entities.fetch(id, &self.bearers)),
        };
        match (bearer, entity) {
            (Bearer::Entity(id), Some((Kind::Player(_), ..))) => {
                origin = Origin { owner: Some(id), target: Some(id), cause: Cause::Player, ..origin };
            }
            (Bearer::Entity(id), Some((&kind, statuses, _))) if matches!(on, On::Other(_)) => {
                let cause = kind.cause_for(faction_of(content, kind, statuses));
                origin = Origin { owner: Some(id), target: Some(id), cause, ..origin };
            }
            (_, Some((&kind, statuses, _))) => origin.cause = kind.cause_for(faction_of(content, kind, statuses)),
            _ => {}
        }
        if let (Bearer::Entity(id), On::After(_) | On::Every(_) | On::Fight | On::Signal) = (bearer, &on)
            && let Some(facing) = self.evaluator.entity(id).and_then(|entity| entity.prop_state?.facing)
        {
            origin.aim = facing;
        }
        let of_entity = entity
            .into_iter()
            .flat_map(|(&kind, _, equipment)| triggers_of(content, &self.evaluator.run, kind, equipment));
        let now = self.evaluator.run.ticks;
        let mut has_fired = false;
        for trigger in of_definition.iter().chain(of_entity).filter(|trigger| trigger.on == on) {
            let key = (origin.owner, trigger.effects.id());
            let eval_context = EvalContext { origin, item: trigger.effects.item() };
            if self.cooldowns.0.get(&key).is_some_and(|&ready| now < ready) {
                continue;
            }
            if trigger
                .condition
                .as_ref()
                .is_some_and(|condition| !self.evaluator.holds(condition, eval_context, Some(&mut self.rng)))
            {
                continue;
            }
            if trigger.cooldown.0 > 0.0 {
                self.cooldowns.0.insert(key, Ticks(now.0 + trigger.cooldown.ticks().0));
            }
            // A summoned mob leaves no loot, whether from its own triggers or from a relic that its death triggers.
            let skips_loot = self.sim_entities.get(origin.source).is_some_and(|source| self.summoned.contains(source));
            // The strength of a `Wound` has already scaled the trigger's chance, if it has one.
            let is_by_chance = trigger.condition.as_ref().is_some_and(Condition::is_random);
            let origin = if is_by_chance { Origin { strength: 1.0, ..origin } } else { origin };
            let effects =
                QueuedEffect::all(&trigger.effects, origin).map(|effect| QueuedEffect { skips_loot, ..effect });
            self.queue.push_delayed(effects, trigger.delay.ticks());
            has_fired = true;
        }
        has_fired
    }
}

fn fire_triggers(
    mut events: ResMut<Messages<GameEvent>>,
    content: Res<Content>,
    run: Res<Run>,
    active: Query<(&SimId, &Kind, &InRoom, Equipment), With<Active>>,
    mut triggers: Triggers,
) {
    let mut events: Vec<_> = events.drain().collect();
    // Sorting here lets the systems that write events iterate over their entities in any order.
    events.sort_by_key(|event| event.bearer);
    // The entities that have an `Other` trigger, with their rooms. Most ticks have no event that needs them.
    let mut watchers: Option<Vec<(SimId, RoomId)>> = None;
    for event in events {
        if let Bearer::Entity(subject) = event.bearer
            && event.on.is_seen_by_others()
        {
            let watchers = watchers.get_or_insert_with(|| {
                let is_watching = |kind, equipment| {
                    let is_other = |on: &On| matches!(on, On::Other(_));
                    may_have_trigger(&content, kind, is_other)
                        && triggers_of(&content, &run, kind, equipment).any(|trigger| is_other(&trigger.on))
                };
                let found = active.iter().filter(|&(_, &kind, _, equipment)| is_watching(kind, equipment));
                let mut found: Vec<_> = found.map(|(&id, _, room, _)| (id, room.0)).collect();
                found.sort();
                found
            });
            for &(watcher, _) in watchers.iter().filter(|&&(id, room)| id != subject && room == event.origin.room) {
                triggers.fire(GameEvent::by(watcher, On::Other(Box::new(event.on.clone())), event.origin));
            }
        }
        triggers.fire(event);
    }
}

fn forget_despawned_bearers(
    run: Res<Run>,
    sim_entities: Res<SimEntities>,
    mut counters: ResMut<Counters>,
    mut cooldowns: ResMut<Cooldowns>,
) {
    counters.0.retain(|owner, _| owner.entity.is_none_or(|id| sim_entities.get(id).is_some()));
    cooldowns.0.retain(|_, ready| *ready > run.ticks);
}

/// Sends `Every` events to the creatures and props in a locked room.
fn report_timers(
    content: Res<Content>,
    run: Res<Run>,
    rooms: Res<Rooms>,
    bearers: Query<(&SimId, &Kind, &Body, &InRoom, Option<&MoveRequest>, Option<&Health>, Equipment), With<Active>>,
    mut events: MessageWriter<GameEvent>,
) {
    if !rooms.is_any_locked() {
        return;
    }
    let is_due = |on: &On| matches!(on, On::Every(interval) if interval.elapses_at(run.ticks));
    bearers.iter().for_each(|(&id, &kind, body, &InRoom(room), request, health, equipment)| {
        if !rooms.is_locked(room) || !may_have_trigger(&content, kind, is_due) {
            return;
        }
        let mut due = Vec::new();
        triggers_of(&content, &run, kind, equipment).for_each(|Trigger { on, .. }| {
            if is_due(on) && !due.contains(on) {
                due.push(on.clone());
            }
        });
        if !due.is_empty() && health.is_none_or(Health::is_alive) {
            let origin = Origin::of(id, kind, body, room);
            let origin = request.map_or(origin, |request| origin.aimed_as(request));
            events.write_batch(due.into_iter().map(|on| GameEvent::by(id, on, origin)));
        }
    });
}

/// A quick test that rules out most of what is in a room. Only creatures get triggers from outside their definitions.
fn may_have_trigger(content: &Content, kind: Kind, is_wanted: impl Fn(&On) -> bool) -> bool {
    matches!(kind, Kind::Player(_) | Kind::Mob(_))
        || kind.triggers(content).iter().any(|trigger| is_wanted(&trigger.on))
}

fn report_kills(
    mut deaths: MessageReader<Died>,
    players: Query<(&SimId, &InRoom), With<Player>>,
    mut events: MessageWriter<GameEvent>,
) {
    for death in deaths.read().filter(|death| death.is_a_kill) {
        for (&player, _) in players.iter().filter(|(_, room)| room.0 == death.origin.room) {
            events.write(GameEvent::by(player, On::Kill, death.origin));
            if death.cause.faction() == Faction::Room {
                events.write(GameEvent::by(player, On::RoomKill, death.origin));
            }
        }
    }
}

/// Reports one event to many entities.
#[derive(SystemParam)]
pub(super) struct Broadcast<'w, 's> {
    content: Res<'w, Content>,
    run: Res<'w, Run>,
    entities: Query<'w, 's, (&'static SimId, &'static Kind, &'static Body, &'static InRoom, Equipment)>,
    events: MessageWriter<'w, GameEvent>,
}

impl Broadcast<'_, '_> {
    /// Sends `event` to every entity for which `reaches` is true, active or not.
    pub fn send(&mut self, event: &On, reaches: impl Fn(&Origin) -> bool) {
        for (&id, &kind, body, room, equipment) in &self.entities {
            let origin = Origin::of(id, kind, body, room.0);
            if reaches(&origin)
                && triggers_of(&self.content, &self.run, kind, equipment).any(|trigger| trigger.on == *event)
            {
                self.events.write(GameEvent::by(id, event.clone(), origin));
            }
        }
    }
}

pub(super) fn signal(In((from, radius)): EffectInput<f32>, mut broadcast: Broadcast) {
    broadcast
        .send(&On::Signal, |to| to.room == from.room && to.source != from.source && to.at.distance(from.at) <= radius);
}

fn report_fights(
    mut started: MessageReader<FightStarted>,
    mut cleared: MessageReader<RoomCleared>,
    mut broadcast: Broadcast,
) {
    for &FightStarted(room) in started.read() {
        broadcast.send(&On::Fight, |to| to.room == room);
    }
    for &RoomCleared(room) in cleared.read() {
        broadcast.send(&On::RoomClear, |to| to.room == room);
    }
}
