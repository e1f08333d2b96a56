//! One tick along a track, a swing or a circle.

use std::f32::consts::TAU;

use bevy::ecs::query::QueryData;

use crate::content::defs::{MovePath, On, Stat};
use crate::sim::state::prelude::*;

/// The fraction of the difference from its usual speed that a mover on a track loses in a tick.
const TRACK_DRAG: f32 = 0.012;
/// A coasting mover stops at the next tile once it is slower than this, in tiles a second.
const MIN_COASTING_SPEED: f32 = 2.0;
/// The highest speed on a track, in tiles a second. At this speed a mover passes at most one tile's centre in a tick.
const MAX_TRACK_SPEED: f32 = 28.0;
/// The fraction of its speed that a mover keeps when it hits the end of its track.
const REBOUND: f32 = 0.25;

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct MovingBody {
    id: &'static SimId,
    kind: &'static Kind,
    room: &'static InRoom,
    health: Option<&'static Health>,
    modifiers: Option<&'static Modifiers>,
    ai: Option<&'static Ai>,
    body: &'static mut Body,
    mover: &'static mut Mover,
}

impl MovingBodyItem<'_, '_> {
    /// The factor on the mover's speed.
    fn pace(&self) -> f32 {
        let is_asleep = self.ai.is_some_and(|ai| matches!(ai.phase, AiPhase::Asleep | AiPhase::Waking(_)));
        match self.modifiers {
            Some(modifiers) if modifiers.is_stunned || is_asleep => 0.0,
            modifiers => modifiers.map_or(1.0, |modifiers| modifiers.factor(Stat::Speed)),
        }
    }
}

pub(super) fn follow_paths(
    content: Res<Content>,
    run: Res<Run>,
    rooms: Res<Rooms>,
    floor: Res<CurrentFloor>,
    terrain: Res<Terrain>,
    tiles: CurrentTiles,
    mut movers: Query<MovingBody, With<Active>>,
    mut events: MessageWriter<GameEvent>,
    mut prop_changes: MessageWriter<PropsChanged>,
    mut cues: MessageWriter<Cue>,
) {
    for mut moving in movers.iter_mut().sorted_by_id(|moving| *moving.id) {
        let (&id, &kind, room) = (moving.id, moving.kind, moving.room.0);
        let prop = kind.prop(&content);
        // Walking has already done this for a mob.
        if prop.is_some() {
            moving.body.previous = moving.body.at;
        }
        let Some(movement) = kind.movement(&content) else { continue };
        if !rooms.is_entered(room) || moving.health.is_some_and(|health| !health.is_alive()) {
            continue;
        }
        let (from, secs) = (moving.body.previous, TICK * moving.pace());
        let inside = floor.room(room).interior();
        let mover = &mut *moving.mover;
        let mut event = None;
        let at = match movement.path {
            MovePath::Coast | MovePath::Drive(_) => {
                let usual_speed = if let MovePath::Drive(speed) = movement.path { speed.0 } else { 0.0 };
                let speed = mover.speed;
                event = follow_track(mover, &tiles, usual_speed, secs);
                if event == Some(On::Slam) {
                    let heading = -mover.heading.unwrap_or_default().vector();
                    cues.write(Cue::Slammed { at: mover.anchor + heading / 2.0, heading, speed });
                }
                mover.anchor
            }
            MovePath::Swing(reach, period) => {
                let axis = *mover.heading.get_or_insert_with(|| tiles.default_facing(&terrain, Tile::at(mover.anchor)));
                mover.phase = (mover.phase + TAU * secs / period.0) % TAU;
                terrain.sweep(
                    mover.anchor,
                    RAY_HALF_WIDTH,
                    axis.vector() * reach.0 * ops::sin(mover.phase),
                    Mask::SOLID,
                )
            }
            MovePath::Circle(rate) => {
                mover.phase = (mover.phase + rate.radians_in(secs)) % TAU;
                inside.centre() + Vec2::from_angle(mover.phase).rotate(mover.anchor - inside.centre())
            }
        };
        moving.body.at = at.clamp(inside.origin.centre(), inside.last().centre());
        let is_sliding = moving.body.at != from && run.ticks.0.is_multiple_of(SLIDING_INTERVAL);
        let origin = Origin::of(id, kind, &moving.body, room).aimed(moving.body.at - from);
        let reported = event.into_iter().chain(is_sliding.then_some(On::Sliding));
        events.write_batch(reported.map(|on| GameEvent::by(id, on, origin)));
        if prop.is_some() && moving.body.tile() != Tile::at(from) {
            prop_changes.write(PropsChanged(room));
        }
    }
}

/// Moves `mover` along its track for `secs`. Returns `Slam` if it hits the end of the track, and `Stop` if it stops.
fn follow_track(mover: &mut Mover, tiles: &CurrentTiles, usual_speed: f32, secs: f32) -> Option<On> {
    let tile = Tile::at(mover.anchor);
    let heading = mover.heading.or_else(|| tiles.track_sides(tile).next())?;
    if mover.heading.replace(heading).is_none() {
        mover.speed = usual_speed;
    }
    if mover.speed == 0.0 && usual_speed == 0.0 {
        return None;
    }
    mover.speed = mover.speed.lerp(usual_speed, TRACK_DRAG).min(MAX_TRACK_SPEED);
    let is_stopping = usual_speed == 0.0 && mover.speed < MIN_COASTING_SPEED;
    let speed = if is_stopping { MIN_COASTING_SPEED } else { mover.speed };
    let step = (speed * secs).min(MAX_TRACK_SPEED * TICK);
    let to_centre = (tile.centre() - mover.anchor).dot(heading.vector());
    if to_centre <= 0.0 || to_centre > step {
        mover.anchor += heading.vector() * step;
        return None;
    }
    let next = tiles.track_after(tile, heading);
    (mover.anchor, mover.heading) = (tile.centre(), Some(next.unwrap_or(heading.opposite())));
    match next {
        // A mover that has lost its track stays where it is.
        _ if tiles.track_sides(tile).next().is_none() => (mover.heading, mover.speed) = (None, 0.0),
        _ if is_stopping => mover.speed = 0.0,
        Some(next) => {
            mover.anchor += next.vector() * (step - to_centre);
            return None;
        }
        None => {
            mover.speed *= REBOUND;
            return (speed >= MIN_RAMMING_SPEED).then_some(On::Slam);
        }
    }
    Some(On::Stop)
}

pub(super) fn launch(
    mut launches: MessageReader<Launch>,
    content: Res<Content>,
    sim_entities: Res<SimEntities>,
    tiles: CurrentTiles,
    mut movers: Query<(&Kind, &mut Mover)>,
) {
    for &Launch { who, velocity } in launches.read() {
        let Some((kind, mut mover)) = sim_entities.fetch_mut(who, &mut movers) else {
            continue;
        };
        if !kind.movement(&content).is_some_and(|movement| movement.path.follows_track()) {
            continue;
        }
        let tile = Tile::at(mover.anchor);
        let heading = match mover.heading {
            Some(heading) if mover.anchor != tile.centre() => {
                Some(if heading.vector().dot(velocity) < 0.0 { heading.opposite() } else { heading })
            }
            _ => tiles.track_towards(tile, velocity),
        };
        if heading.is_some() {
            let kept_speed = if heading == mover.heading { mover.speed } else { 0.0 };
            (mover.heading, mover.speed) = (heading, velocity.length().max(kept_speed));
        }
    }
}
