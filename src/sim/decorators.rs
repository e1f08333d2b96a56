//! Props: puts them on the floor, and reports the events that nothing else does.

use bevy::ecs::system::SystemParam;

use super::collision::{Collider, Crowd};
use super::distribution::Spawner;
use super::dungeon::CurrentFloor;
use super::effects::{Cast, Deed, Origin, triggers_of};
use super::health::Health;
use super::items::{Paid, Purse, Satchel};
use super::players::{Player, Used};
use super::prelude::*;
use super::progress::announce_bosses_dead;
use super::rooms::{Begun, Cleared, Rooms};
use super::tiles::Terrain;
use super::traits::Traits;
use crate::content::defs::{Effect, On, PropDef, Trigger};
use crate::dungeon::floor::Thing;

/// After a touch, a prop feels no other for this long.
const NUMB_TIME: Ticks = Ticks::from_secs(0.7);

/// Installs the floor's props, and has them answer to what happens around them.
pub struct DecoratorsPlugin;

impl Plugin for DecoratorsPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(BuildFloor, install.in_set(BuildSet::Decorators));
        app.add_systems(Tick, (keep_watch, answer_use).chain().in_set(SimSet::Decorators));
        app.add_systems(
            Tick,
            (answer_signals, announce_bosses_dead, answer_fights).chain().in_set(SimSet::Announcements),
        );
    }
}

/// What a prop remembers, if it has triggers that happen once, or wait for someone to come or for time to pass.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Watch {
    /// The positions of those that happen only once, and have.
    spent: Vec<usize>,
    /// Since it appeared, or its room was entered.
    pub age: Ticks,
    numb: Ticks,
}

impl Watch {
    pub(super) fn is_kept_by(prop: &PropDef) -> bool {
        prop.triggers
            .iter()
            .any(|trigger| matches!(trigger.on, On::Approach(_) | On::Offer(..) | On::Touch | On::After(_)))
    }

    pub fn has_spent(&self, trigger: usize) -> bool {
        self.spent.contains(&trigger)
    }
}

/// The trigger that using a prop would spring, and its position.
pub(crate) fn usage<'a>(triggers: &'a [Trigger], watch: Option<&Watch>) -> Option<(usize, &'a Trigger)> {
    let mut all = triggers.iter().enumerate();
    let is_open = |index| watch.is_some_and(|watch| !watch.has_spent(index));
    let offer = all.clone().find(|&(index, trigger)| matches!(trigger.on, On::Offer(..)) && is_open(index));
    offer.or_else(|| all.find(|(_, trigger)| matches!(trigger.on, On::Use(_))))
}

fn install(floor: Res<CurrentFloor>, mut spawner: Spawner) {
    for spawn in &floor.spawns {
        if let Thing::Prop(prop) = spawn.thing {
            spawner.spawn(Kind::Prop(prop), Body::new(spawn.tile.centre()), spawn.room);
        }
    }
}

fn keep_watch(
    (content, terrain, rooms, crowd): (Res<Content>, Res<Terrain>, Res<Rooms>, Res<Crowd>),
    players: Query<(&SimId, &Body), With<Player>>,
    props: Query<(&SimId, &Kind, &Body, &InRoom, &mut Watch), With<Awake>>,
    mut deeds: MessageWriter<Deed>,
) {
    for (&id, &kind, body, &InRoom(room), mut watch) in props {
        let Some(prop) = kind.prop(&content).filter(|_| rooms.is_entered(room)) else { continue };
        watch.age.0 += 1;
        let (origin, can_feel) = (Origin::of(id, kind, body, room), watch.numb.count_down());
        for (index, Trigger { on, .. }) in prop.triggers.iter().enumerate() {
            let happened = match *on {
                On::After(time) => (watch.age == time.ticks().max(Ticks(1))).then_some(origin),
                On::Approach(radius) if !watch.has_spent(index) => {
                    let near = players.iter().filter(|(_, player)| {
                        player.at.distance(body.at) <= radius.0 && terrain.sees(player.at, body.at)
                    });
                    let first = near.min_by_key(|(id, _)| **id).inspect(|_| watch.spent.push(index));
                    first.map(|(&target, player)| origin.towards(target, player))
                }
                On::Touch if can_feel => {
                    let toucher = toucher(&crowd, prop, body.at).inspect(|_| watch.numb = NUMB_TIME);
                    toucher.map(|toucher| origin.upon(toucher))
                }
                _ => None,
            };
            // One deed springs every trigger that waits for the same event.
            let is_first = || prop.triggers[..index].iter().all(|earlier| earlier.on != *on);
            deeds.write_batch(happened.filter(|_| is_first()).map(|origin| Deed::by(id, on.clone(), origin)));
        }
    }
}

/// Someone on foot who stands on the prop or, if it blocks the way, against it.
fn toucher(crowd: &Crowd, prop: &PropDef, at: Vec2) -> Option<SimId> {
    let mut found = None;
    crowd.visit(at, Vec2::splat(prop.width.0), |_, member| {
        let reach = prop.width.0 / 2.0 + if prop.blocks_walkers() { member.half + 0.05 } else { 0.0 };
        let is_on_foot = matches!(member.collider, Collider::Creature { flies: false, rolling: false, .. });
        found = found.or((is_on_foot && (member.at - at).abs().max_element() <= reach).then_some(member.id));
    });
    found
}

fn answer_use(
    mut used: MessageReader<Used>,
    content: Res<Content>,
    players: Query<(&SimId, &Body, &Purse, &Health, &Traits)>,
    mut things: Query<(&SimId, &Kind, &Body, &InRoom, Option<&mut Watch>)>,
    (mut deeds, mut payments, mut cues): (MessageWriter<Deed>, MessageWriter<Paid>, MessageWriter<Cue>),
) {
    for &Used { player, thing } in used.read() {
        let Some((&id, &kind, body, room, watch)) = thing.and_then(|thing| things.get_mut(thing).ok()) else {
            continue;
        };
        let Ok((&target, user, purse, health, traits)) = players.get(player) else { continue };
        let Some((index, Trigger { on, .. })) = usage(kind.triggers(&content), watch.as_deref()) else { continue };
        if let (&On::Offer(_, cost), Some(mut watch)) = (on, watch) {
            let cost = traits.haggle(cost);
            if !purse.covers(cost, health) {
                cues.write(Cue::Refused);
                continue;
            }
            watch.spent.push(index);
            payments.write(Paid { player, cost });
        }
        deeds.write(Deed::by(id, on.clone(), Origin::of(id, kind, body, room.0).towards(target, user)));
    }
}

#[derive(SystemParam)]
pub(super) struct Announcer<'w, 's> {
    content: Res<'w, Content>,
    things: Query<'w, 's, (&'static SimId, &'static Kind, &'static Body, &'static InRoom, Option<&'static Satchel>)>,
    deeds: MessageWriter<'w, Deed>,
}

impl Announcer<'_, '_> {
    /// Tells of `event` to everything that it `reaches`, asleep or awake.
    pub fn announce(&mut self, event: &On, reaches: impl Fn(&Origin) -> bool) {
        for (&id, &kind, body, room, satchel) in &self.things {
            let origin = Origin::of(id, kind, body, room.0);
            if reaches(&origin) && triggers_of(&self.content, kind, satchel).any(|trigger| trigger.on == *event) {
                self.deeds.write(Deed::by(id, event.clone(), origin));
            }
        }
    }
}

fn answer_signals(mut casts: MessageReader<Cast>, mut announcer: Announcer) {
    for &Cast { effect, origin: from } in casts.read() {
        if let Effect::Signal(radius) = effect {
            announcer.announce(&On::Signal, |to| {
                to.room == from.room && to.source != from.source && to.at.distance(from.at) <= radius.0
            });
        }
    }
}

fn answer_fights(mut begun: MessageReader<Begun>, mut cleared: MessageReader<Cleared>, mut announcer: Announcer) {
    begun.read().for_each(|&Begun(room)| announcer.announce(&On::Fight, |to| to.room == room));
    cleared.read().for_each(|&Cleared(room)| announcer.announce(&On::RoomClear, |to| to.room == room));
}
