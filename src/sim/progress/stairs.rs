//! Opens the stairs. The decision is based on the state of the floor, so a missed event cannot leave the stairs closed.

use bevy::ecs::system::SystemParam;

use crate::content::defs::{Condition, Designation, Effect, On, PropDef, Role, Trigger};
use crate::content::units::TICK_RATE;
use crate::dungeon::floor::SpawnKind;
use crate::sim::distribution::Spawner;
use crate::sim::state::prelude::*;
use crate::sim::travel;
use crate::sim::triggers::Broadcast;

/// How long the players wait for stairs when nothing on the floor could open any.
const SHORT_WAIT: Ticks = Ticks::from_secs(2.0);
/// How long the players wait when something might open stairs, such as a lever or a toll. The wait starts once they
/// have entered every room that is not secret.
const LONG_WAIT: Ticks = Ticks::from_secs(60.0);

/// The bosses that must die before the stairs open. Mini-bosses, which are bosses in arenas, do not count.
#[derive(SystemParam)]
pub(in crate::sim) struct Bosses<'w, 's> {
    content: Res<'w, Content>,
    floor: Res<'w, CurrentFloor>,
    waves: Res<'w, Waves>,
    mobs: Query<'w, 's, (&'static Kind, &'static InRoom, &'static Health), With<Ai>>,
}

impl Bosses<'_, '_> {
    fn counts(&self, kind: Kind, room: RoomId) -> bool {
        kind.is_boss(&self.content) && self.floor.room(room).designation != Designation::Arena
    }

    fn any_alive(&self) -> bool {
        self.mobs.iter().any(|(&kind, room, health)| health.is_alive() && self.counts(kind, room.0))
    }

    fn any_to_come(&self) -> bool {
        let mut to_come = self.floor.spawns.iter().filter(|spawn| self.waves.is_to_come(spawn));
        to_come.any(|spawn| matches!(spawn.kind, SpawnKind::Mob(mob) if self.counts(Kind::Mob(mob), spawn.room)))
    }

    pub fn any_left(&self) -> bool {
        self.any_alive() || self.any_to_come()
    }
}

pub(super) fn announce_bosses_dead(
    bosses: Bosses,
    rooms: Res<Rooms>,
    missing: Res<Missing>,
    mut progress: ResMut<Progress>,
    mut broadcast: Broadcast,
) {
    // A boss whose mod is missing may be restored, so the event waits until the players enter the goal room.
    let may_come_back =
        || missing.has_entities() && !bosses.floor.rooms_with(Designation::Goal).any(|goal| rooms.is_entered(goal));
    if bosses.any_alive() {
        progress.bosses_dead = false;
    } else if !progress.bosses_dead && !bosses.any_to_come() && !may_come_back() {
        progress.bosses_dead = true;
        broadcast.send(&On::BossesDead, |_| true);
    }
}

/// Whether `prop` works as stairs now, when a player touches or uses it.
fn is_open(prop: &PropDef, prop_state: Option<&PropState>) -> bool {
    let used =
        use_trigger(&prop.triggers, prop_state).map(|(_, trigger)| &trigger.on).filter(|on| matches!(on, On::Use(_)));
    prop.triggers.iter().any(|Trigger { on, condition, effects, .. }| {
        let can_fire = condition
            .as_ref()
            .is_none_or(|condition| matches!(condition, Condition::Chance(chance) if chance.0 >= 0.1));
        can_fire && (*on == On::Touch || Some(on) == used) && effects.contains(&Effect::Descend)
    })
}

/// Whether any of `effects` is `Descend`, or spawns something that could lead to `Descend`.
fn may_descend<'a>(content: &'a Content, effects: impl Iterator<Item = &'a Effect>) -> bool {
    let (mut open, mut seen): (Vec<_>, Vec<Kind>) = (effects.collect(), Vec::new());
    while let Some(effect) = open.pop() {
        open.extend(effect.inner_lists().into_iter().flatten());
        let made = match *effect {
            Effect::Descend => return true,
            Effect::Become(prop) => vec![Kind::Prop(prop)],
            Effect::Summon { mob, .. } => vec![Kind::Mob(mob)],
            Effect::Drop(table, _) | Effect::Choice(table, _) => {
                content[table].outcomes(content).into_iter().filter_map(Kind::of_loot).collect()
            }
            _ => continue,
        };
        for kind in made {
            if !seen.contains(&kind) {
                seen.push(kind);
                open.extend(possible_effects(content, kind));
            }
        }
    }
    false
}

/// The effects that an entity of `kind` could still cause after the bosses are dead.
fn possible_effects(content: &Content, kind: Kind) -> impl Iterator<Item = &Effect> {
    let triggers = kind.triggers(content).iter().filter(|trigger| trigger.on != On::BossesDead);
    let of_item = if let Kind::Item(item) = kind { item.effects(content) } else { &[] };
    triggers.flat_map(|trigger| &trigger.effects).chain(of_item)
}

/// The simplest prop in the content that works as stairs.
pub(in crate::sim) fn simplest_stairs(content: &Content) -> Option<Id<PropDef>> {
    let open = content.all::<PropDef>().filter(|(_, prop)| prop.triggers.len() == 1 && is_open(prop, None));
    let permanent = open.filter(|(_, prop)| prop.health.is_none() && !prop.blocks_walkers());
    permanent.min_by_key(|&(id, prop)| (prop.role != Role::Stairs, content.name(id).len())).map(|(id, _)| id)
}

pub(super) fn provide_stairs(
    content: Res<Content>,
    run: Res<Run>,
    floor: Res<CurrentFloor>,
    rooms: Res<Rooms>,
    terrain: Res<Terrain>,
    entities: Query<(Entity, &SimId, &Kind, &Body, &InRoom, Option<&Health>, Option<&PropState>), Without<Player>>,
    players: Query<&InRoom, With<Player>>,
    mut progress: ResMut<Progress>,
    effects: Res<EffectQueue>,
    mut commands: Commands,
    mut spawner: Spawner,
    mut prop_changes: MessageWriter<PropsChanged>,
) {
    if !run.ticks.0.is_multiple_of(TICK_RATE) || rooms.is_any_locked() {
        return;
    }
    let Some(goal) = floor.rooms_with(Designation::Goal).find(|&goal| rooms.is_entered(goal)) else { return };
    let is_known = |room: RoomId| rooms.is_entered(room) || !floor.room(room).designation.is_secret();
    let has_stairs = entities.iter().any(|(_, _, kind, _, room, _, prop_state)| {
        is_known(room.0) && kind.prop(&content).is_some_and(|prop| is_open(prop, prop_state))
    });
    if has_stairs {
        progress.stairs_wait = Ticks::ZERO;
        return;
    }
    let alive = entities.iter().filter(|(.., health, _)| health.is_none_or(Health::is_alive));
    let of_things = alive.flat_map(|(_, _, &kind, ..)| possible_effects(&content, kind));
    let may_open = !progress.bosses_dead
        || may_descend(&content, of_things.chain(effects.waiting().filter_map(|queued| queued.effect(&content))));
    if may_open && floor.rooms().any(|(id, _)| is_known(id) && !rooms.is_entered(id)) {
        return;
    }
    progress.stairs_wait.0 += TICK_RATE;
    if progress.stairs_wait < if may_open { LONG_WAIT } else { SHORT_WAIT } {
        return;
    }

    let bounds = floor.room(goal).bounds();
    if let Some(stairs) = simplest_stairs(&content) {
        let is_sealed = |kind: &Kind| kind.prop(&content).is_some_and(|prop| prop.role == Role::Stairs);
        let sealed = entities
            .iter()
            .sorted_by_id(|row| *row.1)
            .find(|(_, _, kind, _, room, ..)| room.0 == goal && is_sealed(kind));
        let at = sealed.map_or_else(|| terrain.nearest_ground(bounds, bounds.centre()), |(_, _, _, body, ..)| body.at);
        if let Some((entity, ..)) = sealed {
            spawner.despawn(entity);
        }
        spawner.spawn(Kind::Prop(stairs), Body::new(at), goal);
        prop_changes.write(PropsChanged(goal));
    } else if progress.stairs_wait >= LONG_WAIT || players.iter().any(|room| room.0 == goal) {
        // The content has no stairs at all.
        commands.run_system_cached_with(travel::descend, (Origin::at(bounds.centre(), goal, Cause::Player), ()));
    } else {
        return;
    }
    progress.stairs_wait = Ticks::ZERO;
    progress.add_notice(ProgressNotice::StairsAdded { floor: run.floor + 1 });
}
