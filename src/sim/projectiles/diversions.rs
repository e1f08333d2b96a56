//! Shots that no pattern fires: those that are turned back, and props that are thrown.

use super::{Shot, Shots};
use crate::content::defs::{Cover, Effect, Flight};
use crate::sim::collision::Crowd;
use crate::sim::effects::{Cast, Origin, within_arc};
use crate::sim::health::Health;
use crate::sim::prelude::*;
use crate::sim::tiles::{Reshaped, Terrain};
use crate::sim::traits::Traits;

/// One effect throws at most this many props, the nearest first.
const MOST_HURLED: usize = 5;
/// They are thrown at a place at least this far beyond the slice that they stood in, in tiles.
const LEAST_THROW: f32 = 2.0;

pub(super) fn deflect(
    mut casts: MessageReader<Cast>,
    (content, roster, terrain): (Res<Content>, Res<Roster>, Res<Terrain>),
    owners: Query<&Traits>,
    mut shots: ResMut<Shots>,
    mut cues: MessageWriter<Cue>,
) {
    for &Cast { effect, origin } in casts.read() {
        let Effect::Deflect { radius, arc, into } = effect else { continue };
        let is_caught = |shot: &mut Shot| {
            shot.cause.side() != origin.cause.side()
                && content[shot.def].flight != Flight::Lobbed
                && within_arc(shot.at - origin.at, origin.aim, radius.0, arc)
                && terrain.sees(origin.at, shot.at)
        };
        let caught: Vec<_> = shots.0.extract_if(.., is_caught).collect();
        let owner = roster.get(origin.owner).and_then(|owner| owners.get(owner).ok());
        for Shot { at, heading, .. } in caught {
            cues.write(Cue::Blocked { at });
            let (back, modifiers) =
                (Origin { at, aim: -heading, ..origin }, owner.map_or(&[][..], |traits| &traits.modifiers));
            shots.add(into.map(|def| Shot::new(&content, def, &back, content[def].range.most.0, modifiers)));
        }
    }
}

pub(super) fn hurl(
    mut commands: Commands,
    mut casts: MessageReader<Cast>,
    (content, crowd, terrain): (Res<Content>, Res<Crowd>, Res<Terrain>),
    things: Query<&Kind, With<Health>>,
    mut shots: ResMut<Shots>,
    mut reshaped: MessageWriter<Reshaped>,
) {
    let mut thrown = Vec::new();
    for &Cast { effect, origin } in casts.read() {
        let Effect::Hurl { radius, arc, shot } = effect else { continue };
        let mut near = Vec::new();
        crowd.visit(origin.at, Vec2::splat(radius.0), |_, &member| {
            if let Ok(&Kind::Prop(prop)) = things.get(member.entity)
                && content[prop].shots != Cover::Pass
                && !content[prop].holds_doors
                && !thrown.contains(&member.id)
                && within_arc(member.at - origin.at, origin.aim, radius.0, arc)
                && terrain.sees(origin.at, member.at)
            {
                near.push((member, prop));
            }
        });
        near.sort_by_key(|(member, _)| (member.at.distance(origin.at).to_bits(), member.id));
        let least = if arc.0.abs() < 360.0 { radius.0 + LEAST_THROW } else { 0.0 };
        let goal = origin.at + origin.aim * origin.reach.max(least);
        for (member, prop) in near.into_iter().take(MOST_HURLED) {
            let from = Origin { source: origin.source, ..Origin::at(member.at, origin.room, Cause::Prop(prop)) };
            let from = Origin { reach: goal.distance(member.at), ..from.aimed(goal - member.at) };
            shots
                .add([Shot { cargo: Some(prop), ..Shot::new(&content, shot, &from, content[shot].range.most.0, &[]) }]);
            thrown.push(member.id);
            commands.entity(member.entity).despawn();
            reshaped.write(Reshaped(origin.room));
        }
    }
}
