//! The `Strike` effect: melee hits, explosions and gusts, which cover a sector of a circle.

use crate::content::defs::{ElementDef, On, Stat};
use crate::content::units::Degrees;
use crate::sim::state::prelude::*;

/// A damaging strike by the room, in a full circle, counts as a blast from this radius, in tiles.
const MIN_BLAST_RADIUS: f32 = 1.5;

pub(super) struct Strike {
    pub radius: f32,
    pub arc: Degrees,
    pub damage: f32,
    pub push: f32,
    pub element: Option<Id<ElementDef>>,
}

pub(super) fn strike(
    In((origin, Strike { radius, arc, damage, push, element })): EffectInput<Strike>,
    grid: Res<ColliderGrid>,
    terrain: Res<Terrain>,
    sim_entities: Res<SimEntities>,
    owners: Query<&Modifiers>,
    mut hits: MessageWriter<Hit>,
    mut wall_hits: MessageWriter<WallHit>,
    mut on_bodies: MessageWriter<BodyTouched>,
    mut on_tiles: MessageWriter<TileTouched>,
    mut links: MessageWriter<Linked>,
    mut events: MessageWriter<GameEvent>,
    mut cues: MessageWriter<Cue>,
) {
    let reaches = |at: Vec2| within_arc(at - origin.at, origin.aim, radius, arc) && terrain.sees(origin.at, at);
    let away = |at: Vec2| (at - origin.at).normalize_or(origin.aim);
    let owner = sim_entities.fetch(origin.owner, &owners);
    let damage = damage * owner.map_or(1.0, |modifiers| modifiers.factor(Stat::Damage));
    let faction = origin.cause.faction();
    cues.write(Cue::Struck { at: origin.at, aim: origin.aim, radius, arc, push, element });
    wall_hits.write(WallHit { at: origin.at, reach: radius, damage, cause: origin.cause });
    let mut has_hit_an_enemy = false;
    grid.visit(origin.at, Vec2::splat(radius), |_, entry| {
        // Unlike a shot, a strike also hits props that lie flat.
        let is_exposed = matches!(entry.collider, Collider::Prop { .. })
            || contact(Collider::Shot(faction), entry.collider) != Contact::None;
        if Some(entry.id) != origin.owner && is_exposed && reaches(entry.at) {
            let target = entry.entity;
            has_hit_an_enemy |= entry.collider.is_enemy();
            hits.write(Hit { push: away(entry.at) * push, ..Hit::new(target, damage, origin.cause) });
            if let Some(element) = element {
                on_bodies.write(BodyTouched { element, target });
            }
        }
    });
    let is_a_blast = faction == Faction::Room && damage > 0.0 && radius >= MIN_BLAST_RADIUS && arc.0.abs() >= 360.0;
    if is_a_blast || faction == Faction::Room && has_hit_an_enemy {
        let link = match origin.source {
            Some(source) if !is_a_blast && element.is_none() => Link::Slam(source),
            source => Link::Blast(source),
        };
        links.write(Linked { link, at: origin.at });
    }
    if is_a_blast && let Some(source) = origin.source {
        events.write(GameEvent::by(source, On::Blast, origin));
    }
    if let Some(element) = element {
        let tiles = Tile::at(origin.at).around(radius.ceil() as i32).tiles().filter(|at| reaches(at.centre()));
        on_tiles.write_batch(tiles.map(|at| TileTouched { element, at, direction: away(at.centre()) }));
    }
}
