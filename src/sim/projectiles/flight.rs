//! One tick of flight for a shot: steering, collisions along its path, and then bouncing or ending.

use bevy::ecs::system::SystemParam;

use crate::content::defs::{Cover, On, ShotDef, Stat};
use crate::sim::state::prelude::*;

/// How fast wind turns a shot: the wind's velocity is added to the shot's this many times a second.
const WIND_BEND: f32 = 9.0;
/// How far a homing shot looks for targets, and how near its owner a returning shot is caught, in tiles.
const HOMING_RANGE: f32 = 6.0;
const CATCH_RANGE: f32 = 0.8;
/// A beam turns by as much as another shot does in this many seconds.
const BEAM_TIME: f32 = 0.06;
/// The length of the test casts that find which way a wall faces, in tiles.
const WALL_PROBE_LENGTH: f32 = 0.1;

/// What a shot hit during its step.
#[derive(Clone, Copy, PartialEq)]
enum ShotContact {
    Nothing,
    /// The shot passed through a creature.
    Pierced,
    /// The shot was stopped by the entry at this index of the [`ColliderGrid`].
    Body(usize),
    Wall,
}

#[derive(SystemParam)]
pub(in crate::sim) struct ShotMover<'w, 's> {
    pub(super) terrain: Res<'w, Terrain>,
    pub(super) grid: Res<'w, ColliderGrid>,
    content: Res<'w, Content>,
    effects: ResMut<'w, EffectQueue>,
    sim_entities: Res<'w, SimEntities>,
    entities: Query<'w, 's, (&'static Kind, &'static Body)>,
    owners: Query<'w, 's, &'static Modifiers>,
    hits: MessageWriter<'w, Hit>,
    wall_hits: MessageWriter<'w, WallHit>,
    on_bodies: MessageWriter<'w, BodyTouched>,
    on_tiles: MessageWriter<'w, TileTouched>,
    events: MessageWriter<'w, GameEvent>,
    cues: MessageWriter<'w, Cue>,
    /// The time of impact and the grid index of each body that the current step touches.
    touched: Local<'s, Vec<(f32, usize)>>,
    pub(super) splinters: Local<'s, Vec<Shot>>,
}

impl ShotMover<'_, '_> {
    /// Advances `shot` by one tick. Returns whether the shot keeps flying.
    #[inline(never)]
    pub(super) fn fly(&mut self, shot: &mut Shot, def: &ShotDef, secs: f32) -> bool {
        shot.age.0 += 1;
        let is_beam = def.flight.rules().is_instant;
        if !self.steer(shot, if is_beam { BEAM_TIME } else { secs }) {
            self.report(shot, def, On::Catch);
            return false;
        }
        let from = shot.at;
        let step_length = shot.speed * secs;
        let distance = if is_beam { shot.range } else { (step_length + shot.muzzle_offset).min(shot.range) };
        let result = self.move_and_collide(shot, def, distance);
        shot.range = (shot.range - if is_beam { from.distance(shot.at).max(step_length) } else { distance }).max(0.0);
        shot.muzzle_offset = 0.0;
        if is_beam {
            self.cues.write(Cue::Beamed { shot: shot.def, from, to: shot.at });
        }
        for trigger in &def.triggers {
            if matches!(trigger.on, On::Every(interval) if interval.elapses_at(shot.age)) {
                self.report(shot, def, trigger.on.clone());
            }
        }
        let has_flight_left = shot.range > 0.0 || shot.age < def.flight.rules().lifetime.ticks();
        match result {
            ShotContact::Nothing if has_flight_left => true,
            ShotContact::Pierced if has_flight_left => {
                shot.splinter(shot.heading, &mut self.splinters);
                true
            }
            _ => self.stop(shot, def, result),
        }
    }

    /// Turns `shot` for this tick. Returns `false` if it has come back to its owner.
    fn steer(&self, shot: &mut Shot, secs: f32) -> bool {
        if shot.return_state == ReturnState::Homeward {
            let owner = self.sim_entities.fetch(shot.owner, &self.entities);
            let direction = owner.map_or(shot.heading * CATCH_RANGE * 2.0, |(_, body)| body.at - shot.at);
            shot.heading = direction.normalize_or(shot.heading);
            return direction.length() > CATCH_RANGE;
        }
        let wind = self.terrain.wind(Tile::at(shot.at));
        if wind != Vec2::ZERO {
            shot.heading = (shot.heading * shot.speed + wind * WIND_BEND * secs).normalize_or(shot.heading);
        }
        if shot.curve != 0.0 {
            shot.heading = Vec2::from_angle(shot.curve * secs).rotate(shot.heading).normalize();
        }
        if shot.homing != 0.0
            && let Some(homing_target) = self.homing_target(shot)
        {
            shot.heading =
                shot.heading.rotate_towards(homing_target - shot.at, shot.homing * secs).normalize_or(shot.heading);
        }
        true
    }

    /// The position of the best target for a homing shot: a creature that is near and roughly ahead.
    fn homing_target(&self, shot: &Shot) -> Option<Vec2> {
        let collider = Collider::Shot(shot.cause.faction());
        let mut best = None::<(f32, SimId, Vec2)>;
        self.grid.visit(shot.at, Vec2::splat(HOMING_RANGE), |_, entry| {
            let offset = entry.at - shot.at;
            let detour = offset.length() * 2.0 - offset.dot(shot.heading);
            if matches!(entry.collider, Collider::Creature { .. })
                && (0.01..HOMING_RANGE).contains(&offset.length())
                && best.is_none_or(|(least, id, _)| (detour, entry.id) < (least, id))
                && contact(collider, entry.collider) != Contact::None
                && !shot.ignored.contains(&entry.id)
                && self.terrain.sees(shot.at, entry.at)
            {
                best = Some((detour, entry.id, entry.at));
            }
        });
        best.map(|(.., at)| at)
    }

    /// Moves `shot` by `distance`, or until something stops it.
    fn move_and_collide(&mut self, shot: &mut Shot, def: &ShotDef, distance: f32) -> ShotContact {
        let wall = self.terrain.cast_shot(shot.at, shot.heading * distance);
        let step = shot.heading * distance * wall.unwrap_or(1.0);
        let is_overhead = def.flight.rules().is_overhead && wall.is_none() && distance < shot.range;
        let (result, fraction) =
            if is_overhead { (ShotContact::Nothing, 1.0) } else { self.hit_bodies(shot, def, step) };
        shot.at += step * fraction;
        if wall.is_some() && !matches!(result, ShotContact::Body(_)) { ShotContact::Wall } else { result }
    }

    /// Hits the bodies along `step`, in order. Also returns the fraction of `step` that the shot flies.
    fn hit_bodies(&mut self, shot: &mut Shot, def: &ShotDef, step: Vec2) -> (ShotContact, f32) {
        let collider = Collider::Shot(shot.cause.faction());
        let half = shot.half(def);
        self.grid.visit(shot.at + step / 2.0, step.abs() / 2.0 + half, |index, entry| {
            if let Some(time) = time_of_impact(shot.at, half, step, entry)
                && contact(collider, entry.collider) != Contact::None
                && !shot.ignored.contains(&entry.id)
                // On its first step, a shot ignores bodies behind or beside its shooter.
                && (shot.muzzle_offset == 0.0 || (entry.at - shot.at).dot(shot.heading) > 0.0)
            {
                self.touched.push((time, index));
            }
        });
        self.touched.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let heading = (shot.pierces == 0).then_some(shot.heading);
        let mut result = ShotContact::Nothing;
        for (time, index) in self.touched.drain(..) {
            let entry = self.grid.entries()[index];
            // A hurt box can be wider than its body, and must not be hit where it pokes through a wall.
            let reaches = |fraction: f32| self.terrain.reaches(shot.at + step * fraction, entry.at, entry.half);
            if !reaches(time) && !reaches(1.0) {
                continue;
            }
            let target = entry.entity;

            let wielder = if shot.is_wielded { shot.owner } else { None };
            self.hits.write(Hit {
                push: shot.heading * shot.push,
                heading,
                wielder,
                ..Hit::new(target, shot.damage, shot.cause)
            });
            self.on_bodies.write_batch(shot.elements.iter().map(|&element| BodyTouched { element, target }));
            if matches!(entry.collider, Collider::Creature { .. }) {
                result = ShotContact::Pierced;
            }
            if entry.collider.stops_shots() {
                if shot.pierces == 0 || is_mirror(&entry, def) {
                    return (ShotContact::Body(index), time);
                }
                shot.pierces -= 1;
            }
            shot.ignored.push(entry.id);
        }
        (result, 1.0)
    }

    /// Handles a shot that has hit a body or a wall, or run out of range. Returns whether the shot keeps flying.
    fn stop(&mut self, shot: &mut Shot, def: &ShotDef, result: ShotContact) -> bool {
        let stopper = if let ShotContact::Body(index) = result { Some(self.grid.entries()[index]) } else { None };
        let by_wall = result == ShotContact::Wall;
        let mut bounce_heading = shot.heading;
        if let Some(entry) = stopper {
            let offset = shot.at - entry.at;
            let axis = offset.abs().max_position();
            bounce_heading[axis] = bounce_heading[axis].copysign(offset[axis]);
            if is_mirror(&entry, def)
                && shot.range > 0.0
                && let Ok((kind, _)) = self.entities.get(entry.entity)
            {
                (shot.heading, shot.ignored, shot.return_state) =
                    (bounce_heading, [entry.id].into(), ReturnState::OneWay);
                let cause = kind.cause();
                self.on_bounce(shot);
                (shot.cause, shot.owner) = (cause, None);
                return true;
            }
            if shot.splinters > 0 {
                shot.ignored.push(entry.id);
            }
        } else if by_wall {
            let [across, down] = Vec2::AXES.map(|axis| {
                self.terrain.cast_shot(shot.at, axis * shot.heading.signum() * WALL_PROBE_LENGTH).is_some()
            });
            bounce_heading =
                Vec2::select(BVec2::new(across || !down, down || !across), -bounce_heading, bounce_heading);
            let reach = def.width.0 / 2.0 + 0.1;
            self.wall_hits.write(WallHit { at: shot.at, reach, damage: shot.damage, cause: shot.cause });
        }
        shot.splinter(if by_wall { bounce_heading } else { shot.heading }, &mut self.splinters);
        let at = shot.at;
        let heading = shot.heading;
        self.cues.write(Cue::ShotStopped { shot: shot.def, at, heading, by_wall });
        self.on_tiles.write_batch(shot.elements.iter().map(|&element| TileTouched {
            element,
            at: Tile::at(at),
            direction: heading,
        }));
        // A thrown shot bounces only off walls, so that it still ends on the body that it was thrown at.
        let can_bounce = by_wall || stopper.is_some() && !def.flight.rules().is_thrown;
        if can_bounce && shot.try_bounce(bounce_heading, stopper.map(|entry| entry.id)) {
            self.on_bounce(shot);
            return true;
        }
        if stopper.is_none() && shot.try_return() {
            return true;
        }
        self.report(shot, def, On::End);
        for &effects in &shot.on_end {
            self.effects.push(&self.content[effects], shot.origin());
        }
        if let Some(prop) = shot.thrown_prop {
            self.events.write(GameEvent { bearer: Bearer::ThrownProp(prop), on: On::End, origin: shot.origin() });
        }
        false
    }

    fn on_bounce(&mut self, shot: &mut Shot) {
        let Some((owner, modifiers)) = shot.owner.zip(self.sim_entities.fetch(shot.owner, &self.owners)) else {
            return;
        };
        shot.damage = (shot.damage * modifiers.factor(Stat::BounceDamage)).min(MAX_COUNT as f32);
        if shot.is_wielded {
            self.events.write(GameEvent::by(owner, On::Bounce, shot.origin()));
        }
    }

    fn report(&mut self, shot: &Shot, def: &ShotDef, on: On) {
        if def.triggers.iter().any(|trigger| trigger.on == on) {
            self.events.write(GameEvent { bearer: Bearer::Shot(shot.def), on, origin: shot.origin() });
        }
    }
}

fn is_mirror(entry: &ColliderEntry, def: &ShotDef) -> bool {
    matches!(entry.collider, Collider::Prop { cover: Cover::Reflect, .. }) && def.flight.rules().is_reflected
}

/// The fraction of `step` at which a square of half-width `half` first touches the hurt box of `entry`.
fn time_of_impact(from: Vec2, half: f32, step: Vec2, entry: &ColliderEntry) -> Option<f32> {
    let offset = entry.at - from;
    let size = half + entry.hurt_half;
    let mut enters = 0.0_f32;
    let mut leaves = 1.0_f32;
    for axis in 0..2 {
        if step[axis] != 0.0 {
            let a = (offset[axis] - size) / step[axis];
            let b = (offset[axis] + size) / step[axis];
            (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
        } else if offset[axis].abs() > size {
            return None;
        }
    }
    (enters <= leaves).then_some(enters)
}
