//! Checks a step's `limits` against the rooms and doors that the step has just added.

use super::budget::WorkBudget;
use super::graph::{FloorLayout, LayoutChange, UndoPoint};
use crate::content::defs::Limits;
use crate::dungeon::floor::{RoomId, Site};
use crate::dungeon::trace::Rejection;
use crate::grid::Block;

/// Checks the changes made since `before`, and returns the first limit that they break.
pub(super) fn check(
    limits: Limits,
    layout: &FloorLayout,
    before: UndoPoint,
    budget: &mut WorkBudget,
) -> Result<(), Rejection> {
    if limits == Limits::default() {
        return Ok(());
    }
    let (new_rooms, joined_rooms) = changed_rooms(layout, before);
    let older_room_at = |cell| layout.room_at(cell).filter(|&room| room < before.first_new);

    if let Some(max) = limits.connections {
        ensure(joined_rooms.iter().all(|&room| layout[room].doors.len() <= max.0 as usize), Rejection::Connections)?;
    }
    if let Some(max) = limits.neighbours {
        let shared_walls = |site: &Site| {
            let touching = site.block.border().filter_map(older_room_at).count();
            touching - site.doors.iter().filter(|door| door.to < before.first_new).count()
        };
        let total: usize = new_rooms.iter().map(|&room| shared_walls(&layout[room])).sum();
        ensure(total <= max.0 as usize, Rejection::Neighbours)?;
    }
    if let Some(range) = limits.distance {
        let depths_of =
            |rooms: &[RoomId]| rooms.iter().filter_map(|room| layout.depths[room.index()]).collect::<Vec<_>>();
        let mut depths = depths_of(&new_rooms);
        // Secret rooms have no depth, and `Connect` adds no rooms. Such steps use the rooms that they gave a door.
        if depths.is_empty() {
            depths = depths_of(&joined_rooms);
        }
        ensure(depths.iter().all(|depth| (range.least.0..=range.most.0).contains(depth)), Rejection::Distance)?;
    }
    let Some(&end_room) = new_rooms.last() else { return Ok(()) };
    let Site { block, designation, .. } = layout[end_room];
    if let Some(radius) = limits.clear.map(|cells| cells.0 as i32) {
        let around = Block { origin: block.origin.offset([-radius; 2].into()), size: block.size + radius * 2 };
        budget.spend(around.size.element_product() as usize);
        let mut nearby = around.cells().filter(|&cell| block.steps_to(cell) <= radius).filter_map(older_room_at);
        ensure(nearby.all(|room| room == end_room || joined_rooms.contains(&room)), Rejection::Clearance)?;
    }
    if let Some(min_distance) = limits.apart {
        budget.spend(layout.sites.len());
        let is_far_enough =
            |other: RoomId| layout[other].block.centre().distance(block.centre()) >= min_distance.0 as f32;
        ensure(layout.rooms_with(designation).filter(|&other| other != end_room).all(is_far_enough), Rejection::Apart)?;
    }
    Ok(())
}

/// The rooms that were added or redesignated since `before`, and the rooms that got a door.
fn changed_rooms(layout: &FloorLayout, before: UndoPoint) -> (Vec<RoomId>, Vec<RoomId>) {
    let mut new_rooms = Vec::new();
    let mut joined_rooms = Vec::new();
    for change in layout.changes_since(before) {
        match *change {
            LayoutChange::Added(room) | LayoutChange::Redesignated(room, _) => new_rooms.push(room),
            LayoutChange::Joined(near, far) => joined_rooms.extend([near, far]),
            LayoutChange::DepthLowered(..) => {}
        }
    }
    (new_rooms, joined_rooms)
}

fn ensure(condition: bool, rejection: Rejection) -> Result<(), Rejection> {
    if condition { Ok(()) } else { Err(rejection) }
}
