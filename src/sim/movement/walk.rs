//! One tick of movement: walking, dashing, knockback and wind, swept against the tiles.

use super::ground::{Ground, GroundEffect};
use crate::content::defs::{BodyDef, Footing, On};
use crate::sim::state::prelude::*;

/// Seconds from standing to full speed, and back.
const START_TIME: f32 = 0.08;
const STOP_TIME: f32 = 0.05;
/// The fraction of knockback velocity that is lost in a tick, with full grip.
const PUSH_DECAY: f32 = 0.13;
/// With no grip at all, a body could never start or stop.
const MIN_GRIP: f32 = 0.02;
/// The lowest speed multiplier for a player, so that no modifier or surface can trap a player forever.
const MIN_PLAYER_PACE: f32 = 0.1;
/// Knockback ends below this speed, in tiles a second.
const MIN_PUSH_SPEED: f32 = 0.1;
/// A body that clips a corner by less than this slides around it, in tiles.
const CORNER_TOLERANCE: f32 = 0.25;
/// The fraction of a wide body's overlap with walls that is corrected in a tick.
const WALL_PUSH: f32 = 0.2;
/// Ticks between the `Rolling` events of a roll.
const ROLLING_INTERVAL: u32 = 5;

pub(super) fn walk(
    ground: Ground,
    creatures: Query<
        (&SimId, &Kind, &InRoom, &MoveRequest, (&Health, &Modifiers), &mut Motion, &mut Body),
        (With<Active>, Without<Flung>),
    >,
    mut events: MessageWriter<GameEvent>,
    mut cues: MessageWriter<Cue>,
) {
    let content = &*ground.content;
    let terrain = &*ground.terrain;
    for (&id, &kind, room, request, (health, modifiers), mut motion, mut body) in creatures {
        body.previous = body.at;
        let Some(build) = kind.build(content) else { continue };
        let GroundEffect { pace, grip, drift } = ground.effect_on(build, modifiers, body.at);
        let pace =
            if matches!(kind, Kind::Player(_)) && !modifiers.is_stunned { pace.max(MIN_PLAYER_PACE) } else { pace };
        match health.life {
            Life::Alive => {
                if let Some(dash) = request.dash {
                    motion.dash = Some(dash);
                    cues.write(Cue::Dashed { at: body.at, heading: dash.path.normalize_or_zero(), roll: true });
                }
                accelerate(&mut motion, request.walk * build.speed.0 * pace, build.speed.0, grip.max(MIN_GRIP));
            }
            // A dying body is still moved by knockback.
            Life::Dying { fell: false, .. } => (motion.walk, motion.dash) = (Vec2::ZERO, None),
            Life::Dying { fell: true, .. } | Life::Dead { .. } => continue,
        }
        let (own, forced) = match motion.dash {
            Some(dash) => (Vec2::ZERO, dash.velocity() + motion.push),
            None => (motion.walk, motion.push + drift),
        };
        let footing = if motion.leap().is_some() { Footing::Flies } else { modifiers.footing };
        let step = limit_at_pits(terrain, kind, footing, health, body.at, own * TICK, forced * TICK);
        let half = build.wall_half();
        let step = step + push_from_walls(terrain, build, body.at, request.walk);
        let reached = terrain.sweep(body.at, half, step, Mask::SOLID);
        let stopped = reached.cmpne(body.at + step);
        body.at =
            reached + slide_around_corner(terrain, reached, half, stopped, request.walk * build.speed.0 * pace * TICK);

        if let Some(dash) = motion.dash {
            motion.dash = dash.advanced();
            let origin = Origin::of(id, kind, &body, room.0).aimed(dash.path);
            events.write_batch(dash_events(dash).map(|on| GameEvent::by(id, on, origin)));
        }
        motion.walk = Vec2::select(stopped, Vec2::ZERO, motion.walk);
        motion.push = Vec2::select(stopped, Vec2::ZERO, motion.push * (1.0 - PUSH_DECAY * grip.max(MIN_GRIP).sqrt()));
        if motion.push.length_squared() < MIN_PUSH_SPEED * MIN_PUSH_SPEED {
            motion.push = Vec2::ZERO;
        }
    }
}

/// The events of the tick that `dash` is about to play.
fn dash_events(dash: Dash) -> impl Iterator<Item = On> {
    let is_roll = matches!(dash.kind, DashKind::Roll { .. });
    let events = [
        (On::Roll, is_roll && dash.progress() == 0.0),
        (On::Rolling, is_roll && dash.time_left().0.is_multiple_of(ROLLING_INTERVAL)),
        (On::Land, (is_roll || dash.kind == DashKind::Leap) && dash.advanced().is_none()),
    ];
    events.into_iter().filter(|&(_, happens)| happens).map(|(on, _)| on)
}

/// Walls stop only the middle of a wide body, so that it fits through every gap. This step gradually pushes the rest of
/// the body out of the walls.
fn push_from_walls(terrain: &Terrain, build: &BodyDef, at: Vec2, walk: Vec2) -> Vec2 {
    let overhang = build.width.0 / 2.0 - build.wall_half();
    if overhang <= 0.0 {
        return Vec2::ZERO;
    }
    let free = |side: Vec2| terrain.sweep(at, build.wall_half(), side * overhang, Mask::SOLID) - at;
    let push = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].map(free).iter().sum::<Vec2>() * WALL_PUSH;
    // A push against the walk would keep the body out of narrow gaps.
    keep_from_pits(terrain, at, Vec2::select((push * walk).cmplt(Vec2::ZERO), Vec2::ZERO, push))
}

/// Low grip affects stopping more than starting, so that ice feels slippery and not sticky.
fn accelerate(motion: &mut Motion, wanted: Vec2, speed: f32, grip: f32) {
    let time = if wanted == Vec2::ZERO { STOP_TIME / grip } else { START_TIME / grip.sqrt() };
    motion.walk = motion.walk.move_towards(wanted, speed * TICK / time);
}

/// Combines the body's `own` step and the `forced` step, limited at the edges of pits. Only players and flying mobs
/// move over a pit by themselves.
fn limit_at_pits(
    terrain: &Terrain,
    kind: Kind,
    footing: Footing,
    health: &Health,
    at: Vec2,
    own: Vec2,
    forced: Vec2,
) -> Vec2 {
    match (footing, kind) {
        _ if !health.is_alive() => keep_from_pits(terrain, at, forced),
        (Footing::Swims, _) => keep_from(terrain, at, own, Mask::CHASM | Mask::HOLE) + forced,
        (Footing::Sure, _) => keep_from_pits(terrain, at, own + forced),
        // A player who has just taken damage, such as from a fall, cannot walk straight into a pit.
        (Footing::Walks, _) if !health.invulnerable_for.is_zero() => keep_from_pits(terrain, at, own) + forced,
        (Footing::Walks, Kind::Mob(_)) => keep_from_pits(terrain, at, own) + forced,
        (Footing::Walks | Footing::Flies, _) => own + forced,
    }
}

/// The sideways step that takes a body around a corner that it has barely clipped.
fn slide_around_corner(terrain: &Terrain, at: Vec2, half: f32, stopped: BVec2, wanted: Vec2) -> Vec2 {
    let axis = wanted.abs().max_position();
    if !stopped.test(axis) || wanted[1 - axis].abs() > wanted[axis].abs() / 2.0 {
        return Vec2::ZERO;
    }
    let ahead = Vec2::AXES[axis] * wanted[axis];
    let sides = [Vec2::AXES[1 - axis], -Vec2::AXES[1 - axis]];
    let open = sides.into_iter().find(|&side| {
        let aside = terrain.sweep(at, half, side * CORNER_TOLERANCE, Mask::SOLID);
        terrain.sweep(aside, half, ahead, Mask::SOLID | Mask::PIT) == aside + ahead
    });
    open.map_or(Vec2::ZERO, |side| terrain.sweep(at, half, side * ahead.length(), Mask::SOLID) - at)
}
