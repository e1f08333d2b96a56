//! Finds positions on the ground for dropped items and new props.

use bevy::ecs::system::SystemParam;

use crate::grid::flood;
use crate::sim::state::prelude::*;

/// The distance between the items of a choice, and between those items and a prop dropped with them, in tiles.
pub(super) const SPACING: f32 = 2.0;

/// How many tiles are tried for a barrier (a prop that blocks walkers permanently) before it is skipped.
pub(super) const BARRIER_TRIES: usize = 25;

/// Finds landing positions for items and props.
#[derive(SystemParam)]
pub(in crate::sim) struct Placement<'w> {
    pub(super) floor: Res<'w, CurrentFloor>,
    pub(super) terrain: Res<'w, Terrain>,
}

impl Placement<'_> {
    /// A position near `from + offset`, inside `room`, on walkable ground.
    pub fn place(&self, room: RoomId, from: Vec2, offset: Vec2) -> Vec2 {
        let at = self.terrain.sweep(from, 0.3, offset, Mask::OBSTACLE);
        let is_valid = !self.terrain.is(Tile::at(at), Mask::AVOID | Mask::UNSTEADY)
            && self.terrain.room_at(Tile::at(at)) == Some(room);
        if is_valid { at } else { self.terrain.nearest_ground(self.floor.room(room).bounds(), at) }
    }

    /// The position nearest to `wanted` where a barrier keeps `room` connected. `new` holds the other barriers of this
    /// tick, and the chosen tile is added to it.
    pub(super) fn for_barrier(&self, room: RoomId, wanted: Vec2, new: &mut Vec<Tile>) -> Option<Vec2> {
        let inside = self.floor.room(room).interior();
        let is_free = |at: &Tile| (*at == Tile::at(wanted) || self.terrain.is_steady(*at)) && !new.contains(at);
        let mut places: Vec<_> = inside.tiles().filter(is_free).collect();
        places.sort_by(|a, b| a.centre().distance_squared(wanted).total_cmp(&b.centre().distance_squared(wanted)));
        let found = places.into_iter().take(BARRIER_TRIES).find(|&at| self.keeps_room_connected(room, at, new))?;
        Some(new.push_mut(found).centre())
    }

    /// Whether a prop that blocks `at` leaves the doors free and the ground connected. `new` holds the other tiles that are
    /// being blocked on this tick.
    pub(super) fn keeps_room_connected(&self, room: RoomId, at: Tile, new: &[Tile]) -> bool {
        let room = self.floor.room(room);
        let is_open =
            |tile: Tile| tile != at && !self.terrain.is(tile, Mask::OBSTACLE | Mask::UNSTABLE) && !new.contains(&tile);
        let around: Vec<_> = at.neighbours().into_iter().filter(|&tile| is_open(tile)).collect();
        let reached = flood(room.interior(), around.first().copied(), is_open);
        let is_by_a_door = room.doors.iter().any(|door| door.tiles().gap(at.centre()) < 1.0);
        !is_by_a_door && around.iter().all(|&tile| reached.reaches(tile))
    }

    /// The centre of the free tile nearest to `wanted` that is at least [`SPACING`] from all of `taken`. The result is
    /// added to `taken`.
    pub(super) fn spaced_out(&self, room: RoomId, wanted: Vec2, taken: &mut Vec<Vec2>) -> Vec2 {
        let ground = self.floor.room(room).interior().tiles().filter(|&at| self.terrain.is_steady(at));
        let free = ground.filter(|at| taken.iter().all(|other| other.distance(at.centre()) >= SPACING));
        let nearest = nearest_centre(free, wanted);
        *taken.push_mut(nearest.unwrap_or_else(|| self.place(room, wanted, Vec2::ZERO)))
    }
}
