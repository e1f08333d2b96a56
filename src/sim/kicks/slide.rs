//! One tick of a flung body's slide. The move is swept, so no speed carries the body through a wall.

use super::slam::{FlungBody, FlungBodyItem, Slams};
use crate::content::defs::{Footing, MAX_WALL_HALF, On};
use crate::sim::state::prelude::*;

/// A slow prop glides to the centre of its tile at this speed, in tiles a second, because paths are planned by tiles.
const CENTRING_SPEED: f32 = 4.0;
/// A flight ends after this long, even on ice or with rebounds.
const MAX_FLIGHT_TIME: Ticks = Ticks::from_secs(4.0);

pub(super) fn slide(
    mut commands: Commands,
    floor: Res<CurrentFloor>,
    terrain: Res<Terrain>,
    surfaces: Res<Surfaces>,
    tiles: CurrentTiles,
    mut bodies: Query<FlungBody>,
    mut slams: Slams,
    mut prop_changes: MessageWriter<PropsChanged>,
) {
    let content = slams.content.clone();
    for mut flung in bodies.iter_mut().sorted_by_id(|flung| *flung.id) {
        flung.body.previous = flung.body.at;
        flung.flight.age.0 += 1;
        let tile = flung.body.tile();
        let is_fast = flung.flight.velocity.length() >= MIN_SLAM_SPEED && flung.flight.age < MAX_FLIGHT_TIME;
        let is_prop = matches!(flung.kind, Kind::Prop(_));
        if is_fast && (is_prop || flung.health.is_some_and(Health::is_alive)) {
            advance(&mut flung, &floor, &terrain, &mut slams);
            let grip = surfaces.at(tile).map_or(1.0, |surface| content[surface].grip.0.max(0.1));
            flung.flight.velocity *= 1.0 - Flung::drag(*flung.kind) * grip.sqrt();
            if flung.flight.age.0.is_multiple_of(SLIDING_INTERVAL) {
                slams.report(&flung, On::Sliding);
            }
        } else if flung.kind.prop(&content).is_some_and(|prop| tiles.sinks(&terrain, prop, tile)) {
            slams.cues.write(Cue::Fell { who: *flung.id, at: flung.body.at });
            prop_changes.write(PropsChanged(flung.room.0));
            commands.entity(flung.entity).despawn();
        } else if is_prop && flung.body.at != tile.centre() {
            flung.flight.velocity = Vec2::ZERO;
            flung.body.at = flung.body.at.move_towards(tile.centre(), CENTRING_SPEED * TICK);
        } else {
            if let Some(motion) = &mut flung.motion {
                motion.push = flung.flight.velocity;
            }
            slams.report(&flung, On::Stop);
            commands.entity(flung.entity).remove::<Flung>();
        }
        if is_prop && flung.body.tile() != tile {
            prop_changes.write(PropsChanged(flung.room.0));
        }
    }
}

/// Moves `flung` by one tick of its velocity, and slams it into any wall that stops it.
fn advance(flung: &mut FlungBodyItem, floor: &CurrentFloor, terrain: &Terrain, slams: &mut Slams) {
    let from = flung.body.at;
    let velocity = flung.flight.velocity;
    let half = flung.half_width(&slams.content).min(MAX_WALL_HALF);
    let is_sure_footed = flung.modifiers.is_some_and(|modifiers| modifiers.footing == Footing::Sure);
    let step = if is_sure_footed { keep_from_pits(terrain, from, velocity * TICK) } else { velocity * TICK };
    // Nothing is flung into a doorway, or out of its room.
    let inside = floor.room(flung.room.0).interior();
    let margin = 0.5 - half;
    let [least, most] = [inside.origin.centre() - margin, inside.last().centre() + margin];
    let allowed = (from + step).clamp(least.min(from), most.max(from));
    flung.body.at = terrain.sweep(from, half, allowed - from, Mask::SOLID);
    let is_stopped = (flung.body.at - (from + step)).abs().cmpgt(Vec2::splat(EPSILON));
    let into_wall = Vec2::select(is_stopped, velocity, Vec2::ZERO);
    if into_wall.length() >= MIN_SLAM_SPEED {
        slams.hit_wall(flung, into_wall);
    } else {
        flung.flight.velocity -= into_wall;
    }
}
