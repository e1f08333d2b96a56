//! Shots in flight. Each is swept along its path against the tiles and the crowd.

mod emitters;

pub(super) use emitters::{Emitters, Volley};

use super::collision::{Collider, Contact, Crowd, Member, contact};
use super::effects::{EffectQueue, Origin};
use super::elements::{BodyTouched, TileTouched};
use super::health::Hit;
use super::prelude::*;
use super::secrets::WallHit;
use super::tiles::Terrain;

use crate::content::defs::{Cover, On, ShotDef};

/// How fast wind turns a shot: its speed is added to the shot's this many times a second.
const WIND_BEND: f32 = 9.0;

/// Sends out patterns of shots, and flies them.
pub struct ProjectilesPlugin;

impl Plugin for ProjectilesPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<Volley>().init_resource::<Shots>().init_resource::<Emitters>();
        app.add_systems(BuildFloor, forget.in_set(BuildSet::Reset));
        app.add_systems(Tick, (emitters::accept_volleys, emitters::emit, fly).chain().in_set(SimSet::Projectiles));
        app.add_systems(Tick, emitters::accept_casts.in_set(SimSet::Volleys));
    }
}

/// Every shot, in the order of firing.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Shots(pub Vec<Shot>);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Shot {
    pub def: Id<ShotDef>,
    pub at: Vec2,
    /// Of length 1.
    pub heading: Vec2,
    /// In tiles a second.
    pub speed: f32,
    /// Tiles left to fly.
    pub range: f32,
    pub cause: Cause,
    room: RoomId,
    /// Added to its first step. It starts inside its shooter, so it meets whatever is between there and the muzzle.
    head_start: f32,
    /// How many more bodies it passes through.
    pierce: u32,
    /// What it has passed through, and will not hit again.
    passed: Vec<SimId>,
}

impl Shot {
    pub(super) fn new(content: &Content, def: Id<ShotDef>, origin: &Origin, speed: f32, range: f32) -> Self {
        let Origin { at, aim: heading, cause, room, .. } = *origin;
        Self {
            def,
            at,
            heading,
            speed,
            range,
            cause,
            room,
            head_start: 0.0,
            pierce: content[def].pierce.0,
            passed: Vec::new(),
        }
    }

    /// Turns back from the side of `mirror` that it has reached, and belongs to `cause` from now on.
    fn bounce_off(&mut self, mirror: &Member, cause: Cause) {
        let offset = self.at - mirror.at;
        let axis = offset.abs().max_position();
        self.heading[axis] = self.heading[axis].copysign(offset[axis]);
        (self.cause, self.passed) = (cause, vec![mirror.id]);
    }
}

fn forget(mut shots: ResMut<Shots>, mut emitters: ResMut<Emitters>) {
    (*shots, *emitters) = default();
}

/// The fraction of `step` at which a square of half-width `half` first touches the member's hurt box.
fn time_of_impact(from: Vec2, half: f32, step: Vec2, member: &Member) -> Option<f32> {
    let (offset, size) = (member.at - from, half + member.hurt_half);
    let (mut enters, mut leaves) = (0.0_f32, 1.0_f32);
    for axis in 0..2 {
        if step[axis] != 0.0 {
            let (a, b) = ((offset[axis] - size) / step[axis], (offset[axis] + size) / step[axis]);
            (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
        } else if offset[axis].abs() > size {
            return None;
        }
    }
    (enters <= leaves).then_some(enters)
}

fn fly(
    content: Res<Content>,
    terrain: Res<Terrain>,
    crowd: Res<Crowd>,
    mut shots: ResMut<Shots>,
    kinds: Query<&Kind>,
    mut effects: ResMut<EffectQueue>,
    (mut on_bodies, mut on_tiles): (MessageWriter<BodyTouched>, MessageWriter<TileTouched>),
    (mut hits, mut wall_hits): (MessageWriter<Hit>, MessageWriter<WallHit>),
    mut cues: MessageWriter<Cue>,
    mut touched: Local<Vec<(f32, usize)>>,
) {
    shots.0.retain_mut(|shot| {
        let def = &content[shot.def];
        let wind = terrain.wind(Tile::at(shot.at));
        if wind != Vec2::ZERO {
            shot.heading = (shot.heading * shot.speed + wind * WIND_BEND * TICK).normalize_or(shot.heading);
        }
        let distance = (shot.speed * TICK + std::mem::take(&mut shot.head_start)).min(shot.range);
        let wall = terrain.cast_shot(shot.at, shot.heading * distance);
        let (step, half) = (shot.heading * distance * wall.unwrap_or(1.0), def.width.0 / 2.0);

        let me = Collider::Shot(shot.cause.side());
        crowd.visit(shot.at + step / 2.0, step.abs() / 2.0 + half, |index, member| {
            if let Some(time) = time_of_impact(shot.at, half, step, member)
                && contact(me, member.collider) != Contact::None
                && !shot.passed.contains(&member.id)
            {
                touched.push((time, index));
            }
        });
        touched.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let mut mirror = None;
        let stopped_at = touched.drain(..).find_map(|(time, index)| {
            let member = &crowd.members()[index];
            // A hurt box can be wider than its body, and must not be hit where it pokes through a wall.
            if !terrain.sees(shot.at + step * time, member.at) && !terrain.sees(shot.at + step, member.at) {
                return None;
            }
            hits.write(Hit {
                target: member.entity,
                damage: def.damage.0,
                push: shot.heading * def.push.0,
                cause: shot.cause,
            });
            on_bodies.write_batch(def.element.map(|element| BodyTouched { element, target: member.entity }));
            if let Collider::Prop { cover: Cover::Reflect, .. } = member.collider {
                mirror = Some(member);
                return Some(time);
            }
            if member.collider.stops_shots() {
                let Some(pierce) = shot.pierce.checked_sub(1) else { return Some(time) };
                shot.pierce = pierce;
            }
            shot.passed.push(member.id);
            None
        });

        shot.at += step * stopped_at.unwrap_or(1.0);
        shot.range -= distance;
        if let Some((mirror, kind)) = mirror.and_then(|mirror| Some((mirror, kinds.get(mirror.entity).ok()?))) {
            shot.bounce_off(mirror, kind.cause());
            return shot.range > 0.0;
        }
        let flies_on = stopped_at.is_none() && wall.is_none() && shot.range > 0.0;
        if !flies_on {
            let Shot { at, heading, room, cause, .. } = *shot;
            effects.trigger(
                &def.triggers,
                &On::End,
                Origin { source: None, target: None, at, aim: heading, room, cause },
            );
            on_tiles.write_batch(def.element.map(|element| TileTouched { element, at: Tile::at(at), way: heading }));
            let by_wall = stopped_at.is_none() && wall.is_some();
            if by_wall {
                wall_hits.write(WallHit { at, reach: half + 0.1, damage: def.damage.0, cause });
            }
            cues.write(Cue::ShotStopped { shot: shot.def, at, heading, by_wall });
        }
        flies_on
    });
}
