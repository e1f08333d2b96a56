//! The `Deflect` and `Hurl` effects, which send shots back and throw props as shots.

use crate::content::defs::{Cover, ShotDef};
use crate::content::units::Degrees;
use crate::sim::state::prelude::*;

/// One effect throws at most this many props, the nearest first.
const MAX_HURLED: usize = 5;
/// Props are thrown at a point at least this far beyond the effect's radius, in tiles.
const MIN_THROW_DISTANCE: f32 = 2.0;

pub(in crate::sim) fn deflect(
    In((origin, (radius, arc, into))): EffectInput<(f32, Degrees, Option<Id<ShotDef>>)>,
    content: Res<Content>,
    sim_entities: Res<SimEntities>,
    terrain: Res<Terrain>,
    owners: Query<&Modifiers>,
    mut shots: ResMut<Shots>,
    mut cues: MessageWriter<Cue>,
) {
    cues.write(Cue::Deflected { at: origin.at, radius, arc });
    let is_caught = |shot: &mut Shot| {
        shot.cause.faction() != origin.cause.faction()
            && !content[shot.def].flight.rules().is_overhead
            && within_arc(shot.at - origin.at, origin.aim, radius, arc)
            && terrain.sees(origin.at, shot.at)
    };
    let caught: Vec<_> = shots.0.extract_if(.., is_caught).collect();
    let owner = sim_entities.fetch(origin.owner, &owners);
    let modifiers = owner.map_or(&[][..], |modifiers| &modifiers.modifiers);
    for Shot { at, heading, .. } in caught {
        cues.write(Cue::Blocked { at });
        let back = Origin { at, aim: -heading, ..origin };
        shots.add(into.map(|def| Shot::new(&content, def, &back, content[def].range.most.0, modifiers)));
    }
}

pub(in crate::sim) fn hurl(
    In((origin, (radius, arc, shot))): EffectInput<(f32, Degrees, Id<ShotDef>)>,
    mut commands: Commands,
    content: Res<Content>,
    grid: Res<ColliderGrid>,
    terrain: Res<Terrain>,
    breakable: Query<&Kind, With<Health>>,
    mut shots: ResMut<Shots>,
    mut prop_changes: MessageWriter<PropsChanged>,
) {
    let mut near = Vec::new();
    grid.visit(origin.at, Vec2::splat(radius), |_, &entry| {
        if let Ok(&Kind::Prop(prop)) = breakable.get(entry.entity)
            && content[prop].shots != Cover::Pass
            && !content[prop].holds_doors
            && within_arc(entry.at - origin.at, origin.aim, radius, arc)
            && terrain.sees(origin.at, entry.at)
        {
            near.push((entry, prop));
        }
    });
    near.sort_by_key(|(entry, _)| (entry.at.distance(origin.at).to_bits(), entry.id));
    let min_distance = if arc.0.abs() < 360.0 { radius + MIN_THROW_DISTANCE } else { 0.0 };
    let goal = origin.at + origin.aim * origin.aim_distance.max(min_distance);
    for (entry, prop) in near.into_iter().take(MAX_HURLED) {
        let distance = goal.distance(entry.at);
        shots.add([Shot::of_thrown_prop(&content, shot, prop, &origin, entry.at, goal - entry.at, distance)]);
        commands.entity(entry.entity).despawn();
        prop_changes.write(PropsChanged(origin.room));
    }
}
