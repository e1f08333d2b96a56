//! Lays out the stairs of a floor, one for each level that can be reached from it.

use glam::Vec2;

use super::floor::{Floor, RoomId, Spawn, SpawnKind};
use crate::content::defs::{Designation, PropDef, Role, TileKind};
use crate::content::{Content, Id};
use crate::grid::Tile;

/// The distance between two stairs, and the least distance where space is short, in tiles.
const SPACING: f32 = 4.0;
const MIN_SPACING: f32 = 2.0;
/// The widest row of stairs, in tiles.
const MAX_ROW_WIDTH: f32 = 5.0;

impl Floor {
    /// Replaces the stairs of the goal room with a row of `count` of them. Returns their tiles, of which there are
    /// fewer if the room is too small, and none if it has no stairs.
    pub(crate) fn branch_stairs(&mut self, content: &Content, count: usize) -> Vec<Tile> {
        let found = self.spawns.iter().enumerate().find_map(|(index, spawn)| match spawn.kind {
            SpawnKind::Prop(prop) if content[prop].role == Role::Stairs => {
                (self.room(spawn.room).designation == Designation::Goal).then_some((index, prop))
            }
            _ => None,
        });
        let Some((index, prop)) = found else { return Vec::new() };
        let Spawn { tile, room, .. } = self.spawns[index];
        if count < 2 {
            return vec![tile];
        }
        let original = self.spawns.remove(index);
        let across = self.room(room).doors.first().map_or(Vec2::X, |door| door.side.vector().perp().abs());
        let spacing = SPACING.min(MAX_ROW_WIDTH / (count - 1) as f32).floor().max(MIN_SPACING);
        let wanted =
            (0..count).map(|place| tile.centre() + across * spacing * (place as f32 - (count - 1) as f32 / 2.0));
        let tiles: Vec<_> = wanted.filter_map(|at| self.add_stairs(content, prop, room, at)).collect();
        if tiles.is_empty() {
            self.spawns.insert(index, original);
            return vec![tile];
        }
        tiles
    }

    /// Adds `prop` to `room`, on the free tile nearest to `wanted`.
    pub(crate) fn add_stairs(
        &mut self,
        content: &Content,
        prop: Id<PropDef>,
        room: RoomId,
        wanted: Vec2,
    ) -> Option<Tile> {
        let is_scenery = |kind| matches!(kind, SpawnKind::Prop(prop) if content[prop].is_inert());
        let is_stairs = |kind| matches!(kind, SpawnKind::Prop(prop) if content[prop].role == Role::Stairs);
        let site = self.room(room);
        let is_free = |&at: &Tile| {
            let tile = &content[self.tiles[at]];
            let is_clear_of = |spawn: &Spawn| {
                let clearance = if is_stairs(spawn.kind) { MIN_SPACING } else { 1.0 };
                is_scenery(spawn.kind) || spawn.tile.centre().distance(at.centre()) >= clearance
            };
            tile.kind == TileKind::Floor
                && tile.is_steady(content.tiles())
                && site.doors.iter().all(|door| door.tiles().gap(at.centre()) > MIN_SPACING)
                && self.spawns.iter().filter(|spawn| spawn.room == room).all(is_clear_of)
        };
        let free = site.bounds().tiles().filter(is_free);
        let tile = free.min_by(|a, b| a.centre().distance(wanted).total_cmp(&b.centre().distance(wanted)))?;
        self.spawns.retain(|spawn| spawn.tile != tile);
        self.spawns.push(Spawn::new(SpawnKind::Prop(prop), tile, room));
        Some(tile)
    }
}
