//! Applies, ages and removes the statuses of creatures and props. The only writer of [`Statuses`].

use crate::content::defs::{On, StatusDef};
use crate::sim::state::prelude::*;

/// Ticks between the times that a burning creature ignites its tile, and a burning prop its tile and the four next to
/// it.
const CREATURE_IGNITE_INTERVAL: u32 = 4;
const PROP_IGNITE_INTERVAL: u32 = 30;

pub(super) fn ignite_tiles(
    content: Res<Content>,
    bearers: Query<(&SimId, &Body, &Statuses, Has<Motion>), With<Active>>,
    mut touches: MessageWriter<TileTouched>,
) {
    let mut with_statuses: Vec<_> = bearers.iter().filter(|(_, _, statuses, _)| !statuses.0.is_empty()).collect();
    with_statuses.sort_unstable_by_key(|&(&id, ..)| id);
    for (_, body, statuses, is_creature) in with_statuses {
        let (interval, beside) = if is_creature { (CREATURE_IGNITE_INTERVAL, 0) } else { (PROP_IGNITE_INTERVAL, 4) };
        for active in statuses.0.iter().filter(|active| active.age.0.is_multiple_of(interval)) {
            let Some(element) = content[active.status].burns else { continue };
            let tiles = [body.tile()].into_iter().chain(body.tile().neighbours().into_iter().take(beside));
            touches.write_batch(tiles.map(|at| TileTouched::without_direction(element, at)));
        }
    }
}

/// Applies each surface to the creatures that walk on it. A dodging creature is unaffected, and stops burning.
pub(super) fn apply_surfaces(
    content: Res<Content>,
    surfaces: Res<Surfaces>,
    creatures: Query<
        (Entity, &SimId, &Kind, &Body, &InRoom, (&Motion, &Modifiers, &Health), &mut Statuses),
        With<Active>,
    >,
    mut touches: MessageWriter<BodyTouched>,
    mut events: MessageWriter<GameEvent>,
) {
    let mut touched = Vec::new();
    for (target, &id, &kind, body, room, (motion, modifiers, health), mut statuses) in creatures {
        let is_on_foot = !modifiers.flies() && health.is_alive();
        if motion.is_dodging() {
            statuses.0.retain(|active| content[active.status].burns.is_none());
        } else if is_on_foot && let Some(surface) = surfaces.at(body.tile()) {
            let surface = &content[surface];
            if let Some(status) = surface.gives
                && statuses.give_to_creature(&content, modifiers, status)
            {
                events.write(GameEvent::by(id, On::Suffer(status), Origin::of(id, kind, body, room.0)));
            }
            if let Some(element) = surface.element {
                touched.push((id, BodyTouched { element, target }));
            }
        }
    }
    touched.sort_unstable_by_key(|&(id, _)| id);
    touches.write_batch(touched.into_iter().map(|(_, touch)| touch));
}

/// Gives each gas's status to the creatures in it.
pub(super) fn apply_gases(
    content: Res<Content>,
    gases: Res<Gases>,
    creatures: Query<(&SimId, &Kind, &Body, &InRoom, &Modifiers, &Health, &mut Statuses), With<Active>>,
    mut events: MessageWriter<GameEvent>,
) {
    if gases.0.is_empty() {
        return;
    }
    for (&id, &kind, body, room, modifiers, health, mut statuses) in creatures {
        if let Some(gas) = gases.0.get(&body.tile()).map(|tile| &content[tile.gas])
            && let Some(status) = gas.gives
            && !(gas.spares_players && modifiers.faction == Faction::Players)
            && health.is_alive()
            && statuses.give_to_creature(&content, modifiers, status)
        {
            events.write(GameEvent::by(id, On::Suffer(status), Origin::of(id, kind, body, room.0)));
        }
    }
}

pub(in crate::sim) fn give(
    In((origin, status)): EffectInput<Id<StatusDef>>,
    content: Res<Content>,
    sim_entities: Res<SimEntities>,
    mut creatures: Query<(&SimId, &Kind, &Body, &InRoom, &Modifiers, &mut Statuses)>,
    mut events: MessageWriter<GameEvent>,
    mut cues: MessageWriter<Cue>,
) {
    cues.write(Cue::Boosted { at: origin.at });
    if let Some((&id, &kind, body, room, modifiers, mut statuses)) =
        sim_entities.fetch_mut(origin.target, &mut creatures)
        && statuses.give_to_creature(&content, modifiers, status)
    {
        events.write(GameEvent::by(id, On::Suffer(status), Origin::of(id, kind, body, room.0)));
    }
}

pub(in crate::sim) fn cure(
    In((origin, status)): EffectInput<Id<StatusDef>>,
    sim_entities: Res<SimEntities>,
    mut bearers: Query<&mut Statuses>,
) {
    if let Some(mut statuses) = sim_entities.fetch_mut(origin.target, &mut bearers) {
        statuses.0.retain(|active| active.status != status);
    }
}

pub(super) fn apply_elements(
    mut on_bodies: MessageReader<BodyTouched>,
    mut on_tiles: MessageReader<TileTouched>,
    content: Res<Content>,
    grid: Res<ColliderGrid>,
    terrain: Res<Terrain>,
    mut bearers: Query<(&SimId, &Kind, &Body, &InRoom, &Health, Option<&Modifiers>, &mut Statuses)>,
    mut events: MessageWriter<GameEvent>,
    mut links: MessageWriter<Linked>,
    mut cues: MessageWriter<Cue>,
) {
    let mut touches: Vec<_> = on_bodies.read().copied().collect();
    for &TileTouched { element, at, .. } in on_tiles.read().filter(|touch| !terrain.is(touch.at, Mask::BLOCKS_SHOTS)) {
        if content[element].gives.is_some_and(|status| content[status].burns.is_some()) {
            grid.visit(at.centre(), Vec2::ZERO, |_, entry| {
                let is_here = matches!(entry.collider, Collider::Prop { .. }) && Tile::at(entry.at) == at;
                if is_here {
                    touches.push(BodyTouched { element, target: entry.entity });
                }
            });
        }
    }
    // Touches are popped from the end, and must apply in the order written: water and then frost, for example.
    touches.reverse();
    while let Some(BodyTouched { element, target }) = touches.pop() {
        let Ok((&id, &kind, &body, room, health, modifiers, mut statuses)) = bearers.get_mut(target) else { continue };
        let def = &content[element];
        let origin = Origin::of(id, kind, &body, room.0);
        if !health.is_alive() {
            continue;
        }
        let Some(status) = statuses.outcome(def) else { continue };
        let Some(modifiers) = modifiers else {
            let burn_time = kind.prop(&content).and_then(|prop| prop.burn_time.as_ref());
            if let Some(time) = burn_time
                && content[status].burns.is_some()
                && statuses.is_empty()
            {
                statuses.give(&content, status, time.ticks());
                events.write(GameEvent::by(id, On::Burn, origin));
            }
            continue;
        };
        // An element jumps only from a creature that has just gained the status, so it never jumps back.
        if !statuses.give_to_creature(&content, modifiers, status) {
            continue;
        }
        events.write(GameEvent::by(id, On::Suffer(status), origin));
        let is_dangerous = content[status].stuns || content[status].hurts.is_some();
        // The stun of a wall belongs to the slam, which is already a link.
        if is_dangerous && kind.is_enemy(&content) && Some(element) != content.rules().slam.wall_element {
            links.write(Linked { link: Link::Status(status), at: body.at });
        }
        let Some(jump) = def.jumps.as_ref().filter(|jump| statuses.has(jump.between)) else { continue };
        grid.visit(body.at, Vec2::splat(jump.range.0), |_, other| {
            let conducts =
                bearers.get(other.entity).is_ok_and(|(.., theirs)| theirs.has(jump.between) && !theirs.has(status));
            if conducts
                && other.at.distance(body.at) <= jump.range.0
                && terrain.sees(body.at, other.at)
                && !touches.iter().any(|touch| touch.target == other.entity)
            {
                touches.push(BodyTouched { element, target: other.entity });
                cues.write(Cue::Arced { element, from: body.at, to: other.at });
            }
        });
    }
}

pub(super) fn advance_timers(
    content: Res<Content>,
    bearers: Query<(Entity, &SimId, &Kind, &Health, &mut Statuses), With<Active>>,
    mut hits: MessageWriter<Hit>,
) {
    let mut pending_hits = Vec::new();
    for (target, &id, kind, health, mut statuses) in bearers.into_iter().filter(|(.., statuses)| !statuses.0.is_empty())
    {
        statuses.0.retain_mut(|active| {
            active.age.0 += 1;
            let is_over = active.time_left.count_down();
            let cause = Cause::Status(active.status);
            let hit = match (kind, &content[active.status].hurts) {
                (Kind::Prop(_), _) => is_over.then_some(Hit::deadly(target, cause)),
                (_, Some(hurts)) if hurts.every.elapses_at(active.age) => {
                    Some(Hit::new(target, hurts.damage.0 as f32, cause))
                }
                _ => None,
            };
            if let Some(hit) = hit {
                pending_hits.push((id, hit));
            }
            !is_over && health.is_alive()
        });
    }
    pending_hits.sort_by_key(|&(id, _)| id);
    hits.write_batch(pending_hits.into_iter().map(|(_, hit)| hit));
}

/// Ends the charm of an enemy that has nobody left to fight. Otherwise its room would stay locked.
pub(super) fn end_charms(
    content: Res<Content>,
    mut mobs: Query<(&Kind, &InRoom, &Health, &mut Statuses), (With<Ai>, With<Active>, Without<BodyPart>)>,
) {
    let is_charmed = |kind: &Kind, statuses: &Statuses| {
        !statuses.is_empty()
            && kind.is_enemy(&content)
            && faction_of(&content, *kind, Some(statuses)) == Faction::Players
    };
    if !mobs.iter().any(|(kind, .., statuses)| is_charmed(kind, statuses)) {
        return;
    }
    let hostile = mobs.iter().filter(|(kind, _, health, statuses)| {
        health.is_alive() && faction_of(&content, **kind, Some(statuses)) == Faction::Enemies
    });
    let contested: Vec<InRoom> = hostile.map(|(_, &room, ..)| room).collect();
    for (kind, room, _, mut statuses) in &mut mobs {
        if is_charmed(kind, &statuses) && !contested.contains(room) {
            statuses.0.retain(|active| content[active.status].faction.is_none());
        }
    }
}
