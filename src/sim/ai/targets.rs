//! Chooses each mob's target.

use crate::content::defs::{Modifier, Steering};
use crate::sim::state::prelude::*;

/// A living creature, as a mob sees it.
#[derive(Clone, Copy)]
pub(super) struct AiTarget {
    pub id: SimId,
    pub at: Vec2,
    /// In tiles a second.
    pub velocity: Vec2,
    pub room: RoomId,
}

/// The possible targets. Rebuilt on every tick, with each list in order of id.
#[derive(Resource, Default)]
pub(super) struct Targets {
    pub players: Vec<AiTarget>,
    /// The mobs that fight for the players.
    allies: Vec<AiTarget>,
    /// The enemies in the players' rooms. The list is empty while no mob fights for the players.
    pub enemies: Vec<AiTarget>,
    /// A `(master, mob)` pair for each orbiting mob.
    pub orbiters: Vec<(SimId, SimId)>,
}

pub(super) fn list_targets(
    content: Res<Content>,
    players: Query<(&SimId, &Body, &InRoom, &Motion, &Health), With<Player>>,
    mobs: Query<(&SimId, &Kind, &Body, &InRoom, &Motion, &Health, &Ai, &Modifiers, Option<&Summoned>), With<Active>>,
    mut targets: ResMut<Targets>,
) {
    let Targets { players: living_players, allies, enemies, orbiters } = &mut *targets;
    let target = |id: &SimId, body: &Body, room: &InRoom, motion: &Motion| AiTarget {
        id: *id,
        at: body.at,
        velocity: motion.walk,
        room: room.0,
    };
    [&mut *living_players, allies, enemies].into_iter().for_each(Vec::clear);
    orbiters.clear();
    for (id, body, room, motion, _) in players.iter().filter(|(.., health)| health.is_alive()) {
        living_players.push(target(id, body, room, motion));
    }
    let has_allies = mobs.iter().any(|(.., modifiers, _)| modifiers.faction == Faction::Players);
    for (id, kind, body, room, motion, health, ai, modifiers, summoned) in &mobs {
        if !has_allies && summoned.is_none() || !health.is_alive() {
            continue;
        }
        let Some(mob) = kind.mob(&content) else { continue };
        if let (Steering::Orbit(..), Some(&Summoned(Some(master)))) = (ai.state(mob).steer, summoned) {
            orbiters.push((master, *id));
        } else if has_allies && ai.is_visible(mob, modifiers) && !modifiers.has(Modifier::Phased) {
            match modifiers.faction {
                Faction::Players => allies.push(target(id, body, room, motion)),
                _ if living_players.iter().any(|player| player.room == room.0) => {
                    enemies.push(target(id, body, room, motion))
                }
                _ => {}
            }
        }
    }
    [living_players, allies, enemies].into_iter().for_each(|list| list.sort_by_key(|target| target.id));
    orbiters.sort();
}

impl Targets {
    /// The nearest opponent of a mob of `faction` that stands at `at` in `room`. An enemy targets an ally of the
    /// players only if it has a clear view of that ally.
    pub fn choose(&self, faction: Faction, at: Vec2, room: RoomId, terrain: &Terrain) -> Option<AiTarget> {
        if faction == Faction::Players {
            return nearest(self.enemies.iter().filter(|enemy| enemy.room == room), at);
        }
        let allies = self.allies.iter().filter(|ally| ally.room == room && terrain.has_clear_view(at, ally.at));
        nearest(self.players.iter().chain(allies), at)
    }
}

/// The target nearest to `at`. The first one wins a tie.
pub(super) fn nearest<'a>(targets: impl Iterator<Item = &'a AiTarget>, at: Vec2) -> Option<AiTarget> {
    targets.min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at))).copied()
}
