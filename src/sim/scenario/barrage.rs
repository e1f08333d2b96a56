//! Fills a scenario with shots, and lets a benchmark step them alone and see what they hit.

use rand::RngExt;

use super::Scenario;
use crate::content::defs::ShotDef;
use crate::grid::Bounds;
use crate::sim::collision;
use crate::sim::projectiles;
use crate::sim::state::prelude::*;

/// A hurt box or a shot, in tiles.
#[derive(Clone, Copy, Debug)]
pub struct SquareHitbox {
    /// The centre.
    pub at: Vec2,
    /// Half the width.
    pub half: f32,
}

/// A shot in flight.
#[derive(Clone, Copy, Debug)]
pub struct FlyingShot {
    /// The shot's position and size.
    pub square: SquareHitbox,
    /// The shot's movement on the next tick, if nothing stops it.
    pub step: Vec2,
    heading: Vec2,
}

/// What stopped a shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShotHit {
    /// Any tile.
    Wall,
    /// The mob at this index of [`Scenario::mobs`].
    Mob(usize),
}

impl Scenario {
    /// Adds players' shots of the kind called `name`, with random positions and headings, until `count` are in flight.
    pub fn fill_with_shots(&mut self, name: &str, count: usize, speeds: std::ops::Range<f32>) {
        let world = self.simulation.app.world_mut();
        let content = world.resource::<Content>().clone();
        let def: Id<ShotDef> = content.find(name).expect("the shot exists");
        while world.resource::<Shots>().0.len() < count {
            let mut rng = world.resource_mut::<SimRng>();
            let at = self.glyphs.bounds().size.as_vec2() * Vec2::new(rng.random(), rng.random());
            let aim = Vec2::from_angle(rng.random_range(0.0..std::f32::consts::TAU));
            let speed = rng.random_range(speeds.clone());
            let half = content[def].width.0 / 2.0;
            let mut under = Bounds::under(at, half).tiles();
            if under.all(|tile| world.resource::<Terrain>().is_ground(tile)) {
                let origin = Origin::at(at, RoomId::default(), Cause::Player).aimed(aim);
                let mut shot = Shot::new(&content, def, &origin, f32::MAX, &[]);
                shot.speed = speed;
                world.resource_mut::<Shots>().0.push(shot);
            }
        }
    }

    /// Every shot, in the order of firing.
    pub fn flying_shots(&self) -> Vec<FlyingShot> {
        let world = self.simulation.world();
        let flying_shot = |shot: &Shot| {
            let half = shot.half(&world.resource::<Content>()[shot.def]);
            let step = shot.heading * (shot.speed * TICK);
            FlyingShot { square: SquareHitbox { at: shot.at, half }, step, heading: shot.heading }
        };
        world.resource::<Shots>().0.iter().map(flying_shot).collect()
    }

    /// The hurt boxes of the mobs that were alive and active on the last tick.
    pub fn mobs(&self) -> Vec<SquareHitbox> {
        mobs(self.simulation.world()).map(|mob| SquareHitbox { at: mob.at, half: mob.hurt_half }).collect()
    }

    /// Runs only the systems that build the collider grid and move the shots.
    pub fn step_shots(&mut self) {
        let world = self.simulation.app.world_mut();
        world.run_system_cached(collision::gather).expect("a run has what its systems need");
        world.run_system_cached(projectiles::fly).expect("a run has what its systems need");
    }

    /// Drops the messages that no system has read, such as those left by [`Self::step_shots`].
    pub fn clear_messages(&mut self) {
        let world = self.simulation.app.world_mut();
        world.resource_mut::<Messages<Hit>>().clear();
        world.resource_mut::<Messages<WallHit>>().clear();
        world.resource_mut::<Messages<Cue>>().clear();
    }

    /// What stopped each of `shots`, according to the unread messages. Shots are matched by heading and end position.
    pub fn struck(&self, shots: &[FlyingShot]) -> Vec<Option<ShotHit>> {
        let world = self.simulation.world();
        let mut hits = world.resource::<Messages<Hit>>().iter_current_update_messages();
        let stops = world.resource::<Messages<Cue>>().iter_current_update_messages().filter_map(|cue| {
            let &Cue::ShotStopped { at, heading, by_wall, .. } = cue else { return None };
            let mut mob = || hits.next().and_then(|hit| mobs(world).position(|mob| mob.entity == hit.target));
            Some((at, heading, if by_wall { ShotHit::Wall } else { ShotHit::Mob(mob().expect("it hit a mob")) }))
        });
        let mut stops = stops.peekable();
        let struck = shots.iter().map(|shot| {
            stops.next_if(|&(at, heading, _)| heading == shot.heading && at.distance(shot.square.at) < 1.0)
        });
        let struck = struck.map(|stop| stop.map(|(.., struck)| struck)).collect();
        assert!(stops.next().is_none(), "every `ShotStopped` cue belongs to one of the shots");
        struck
    }
}

fn mobs(world: &World) -> impl Iterator<Item = &ColliderEntry> {
    let entries = world.resource::<ColliderGrid>().entries().iter();
    entries.filter(|entry| entry.collider.is_enemy())
}
