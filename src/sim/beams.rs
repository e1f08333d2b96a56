//! Beams that last: starting them, tracing their rays, and hurting what they cross. The only writer of [`Beams`].

use bevy::ecs::system::SystemParam;

use crate::content::defs::{BeamDef, Cover};
use crate::sim::state::prelude::*;

/// While this many beams are on, no more start.
const MAX_BEAMS: usize = 64;
/// A ray is redirected at most this often.
const MAX_REDIRECTIONS: usize = 8;

pub(super) fn plugin(app: &mut App) {
    app.register_resource::<Beams>("beams");
    app.add_systems(BuildFloor, (|mut beams: ResMut<Beams>| beams.0.clear()).in_set(BuildSet::Reset));
    app.add_systems(Tick, (handle_effects(SimSet::Beams), update_beams).chain().in_set(SimSet::Beams));
    app.add_systems(Tick, end_with_fights.in_set(SimSet::Launches));
}

/// Handles `Beam`. A beam that would stay on for good replaces the same beam of its source.
pub(super) fn start(In((origin, beam)): EffectInput<Id<BeamDef>>, content: Res<Content>, mut beams: ResMut<Beams>) {
    let is_replaced = |old: &ActiveBeam| old.beam == beam && old.origin.source == origin.source;
    beams.0.retain(|old| content[beam].lasts.is_some() || !is_replaced(old));
    if beams.0.len() < MAX_BEAMS {
        beams.0.push(ActiveBeam { beam, origin, age: Ticks::ZERO, segments: Vec::new() });
    }
}

fn end_with_fights(mut cleared: MessageReader<RoomCleared>, mut beams: ResMut<Beams>) {
    for &RoomCleared(room) in cleared.read() {
        beams.0.retain(|beam| beam.origin.room != room);
    }
}

#[derive(SystemParam)]
struct RayTracer<'w, 's> {
    content: Res<'w, Content>,
    terrain: Res<'w, Terrain>,
    grid: Res<'w, ColliderGrid>,
    entities: Query<'w, 's, (&'static Kind, Option<&'static PropState>)>,
    hits: MessageWriter<'w, Hit>,
    on_bodies: MessageWriter<'w, BodyTouched>,
    on_tiles: MessageWriter<'w, TileTouched>,
    links: MessageWriter<'w, Linked>,
}

fn update_beams(
    rooms: Res<Rooms>,
    sim_entities: Res<SimEntities>,
    sources: Query<(&Body, Option<&Health>, Option<&Poise>, Option<&PropState>)>,
    mut tracer: RayTracer,
    mut beams: ResMut<Beams>,
) {
    let content = tracer.content.clone();
    beams.0.retain_mut(|beam| {
        beam.segments.clear();
        if !rooms.is_active(beam.origin.room) {
            return true;
        }
        if beam.origin.source.is_some() {
            let source = sim_entities.fetch(beam.origin.source, &sources);
            let Some((body, health, poise, prop_state)) = source else { return false };
            if health.is_some_and(|health| !health.is_alive()) || poise.is_some_and(Poise::is_staggered) {
                return false;
            }
            beam.origin.at = body.at;
            beam.origin.aim = prop_state.and_then(|prop| prop.facing).unwrap_or(beam.origin.aim);
        }
        let def = &content[beam.beam];
        let time_on = beam.age.0.checked_sub(def.warning.ticks().0).map(Ticks);
        let hurts = time_on.is_some_and(|time| def.every.elapses_at(time));
        for heading in def.headings(beam.origin.aim, time_on.unwrap_or_default().secs()) {
            tracer.trace(def, beam, heading, hurts);
        }
        beam.age.0 = beam.age.0.saturating_add(1);
        def.lasts.is_none_or(|lasts| time_on.is_none_or(|time| time < lasts.ticks()))
    });
}

impl RayTracer<'_, '_> {
    /// Adds the segments of one ray to `beam`.
    fn trace(&mut self, def: &BeamDef, beam: &mut ActiveBeam, mut heading: Vec2, hurts: bool) {
        let Origin { at: mut from, mut cause, source: mut start, .. } = beam.origin;
        let mut passed = Vec::new();
        loop {
            let open = def.range.0 * self.terrain.cast_shot(from, heading * def.range.0).unwrap_or(1.0);
            let mut crossed = self.crossed(from, heading, open, def.width.0 / 2.0);
            crossed.retain(|(_, entry)| Some(entry.id) != start);
            let stopper = crossed.iter().position(|(_, entry)| self.stops_beams(entry)).map(|index| {
                crossed.truncate(index + 1);
                crossed[index]
            });
            let facing = match stopper {
                Some((_, entry)) if !passed.contains(&entry.id) => self.redirection(&entry),
                _ => None,
            };
            let to = match (stopper, facing) {
                (Some((_, entry)), Some(_)) => entry.at,
                _ => from + heading * stopper.map_or(open, |(distance, _)| distance),
            };
            let segment = BeamSegment { from, to, cause, is_redirected: !passed.is_empty() };
            beam.segments.push(segment);
            if hurts {
                self.hurt(def, segment, &crossed);
            }
            if passed.len() >= MAX_REDIRECTIONS {
                return;
            }
            let Some(((_, prop), (facing, prop_cause))) = stopper.zip(facing) else { return };
            passed.push(prop.id);
            (from, heading, cause, start) = (to, facing, prop_cause, Some(prop.id));
        }
    }

    /// The bodies that a ray crosses, nearest first, each with its distance along the ray.
    fn crossed(&self, from: Vec2, heading: Vec2, length: f32, half_width: f32) -> Vec<(f32, ColliderEntry)> {
        let mut crossed = Vec::new();
        let half_step = heading * length / 2.0;
        self.grid.visit(from + half_step, half_step.abs() + half_width, |_, entry| {
            let (along, across) = (heading.dot(entry.at - from), heading.perp_dot(entry.at - from));
            if (0.0..=length + entry.half).contains(&along) && across.abs() <= half_width + entry.hurt_half {
                crossed.push(((along - entry.half).clamp(0.0, length), *entry));
            }
        });
        crossed.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.id.cmp(&b.1.id)));
        crossed
    }

    fn stops_beams(&self, entry: &ColliderEntry) -> bool {
        matches!(entry.collider, Collider::Prop { cover, flat: false, .. } if cover != Cover::Pass)
            || self.redirection(entry).is_some()
    }

    /// The direction in which `entry` sends a beam on, and the beam's cause from there.
    fn redirection(&self, entry: &ColliderEntry) -> Option<(Vec2, Cause)> {
        let (kind, prop_state) = self.entities.get(entry.entity).ok()?;
        if !kind.prop(&self.content)?.redirects {
            return None;
        }
        Some((prop_state?.facing?, kind.cause()))
    }

    fn hurt(
        &mut self,
        def: &BeamDef,
        BeamSegment { from, to, cause, .. }: BeamSegment,
        crossed: &[(f32, ColliderEntry)],
    ) {
        let (heading, length) = (to - from).normalize_and_length();
        for (_, entry) in crossed {
            let Ok((kind, _)) = self.entities.get(entry.entity) else { continue };
            let is_exposed = match kind.prop(&self.content) {
                Some(prop) => prop.health.is_some() && !prop.redirects,
                None => true,
            };
            if !is_exposed || contact(Collider::Shot(cause.faction()), entry.collider) == Contact::None {
                continue;
            }
            let limit = if let Kind::Player(_) = kind { self.content.rules().most_room_damage.0 } else { u32::MAX };
            let hit = Hit::new(entry.entity, def.damage.0.min(limit) as f32, cause);
            self.hits.write(Hit { push: heading * def.push.0, ..hit });
            self.on_bodies.write_batch(def.element.map(|element| BodyTouched { element, target: entry.entity }));
            if cause.faction() == Faction::Room && kind.is_enemy(&self.content) {
                self.links.write(Linked { link: Link::Beam, at: entry.at });
            }
        }
        if let Some(element) = def.element {
            let tiles = (1..=length as u32).map(|steps| Tile::at(from + heading * steps as f32));
            self.on_tiles.write_batch(tiles.map(|at| TileTouched { element, at, direction: heading }));
        }
    }
}
