//! A step's restrictions, checked on what it has just built.

use super::plan::{Change, Layout, Mark};
use super::{Built, Effort};
use crate::content::defs::Limits;
use crate::dungeon::floor::{RoomId, Site};
use crate::dungeon::trace::Rejection;
use crate::grid::Block;

pub(super) fn check(limits: Limits, layout: &Layout, mark: Mark, effort: &mut Effort) -> Built {
    if limits == Limits::default() {
        return Ok(());
    }
    let (mut made, mut joined) = (Vec::new(), Vec::new());
    for change in layout.since(mark) {
        match *change {
            Change::Added(room) | Change::Redesignated(room, _) => made.push(room),
            Change::Joined(near, far) => joined.extend([near, far]),
            Change::Neared(..) => {}
        }
    }
    let earlier = |cell| layout.owner(cell).filter(|&room| room < mark.first_new);
    let ensure = |holds: bool, otherwise| if holds { Ok(()) } else { Err(otherwise) };

    if let Some(most) = limits.connections {
        ensure(joined.iter().all(|&room| layout[room].doors.len() <= most.0 as usize), Rejection::Connections)?;
    }
    if let Some(most) = limits.neighbours {
        let walls = |site: &Site| {
            let shared = site.block.border().filter_map(earlier).count();
            shared - site.doors.iter().filter(|door| door.to < mark.first_new).count()
        };
        ensure(made.iter().map(|&room| walls(&layout[room])).sum::<usize>() <= most.0 as usize, Rejection::Neighbours)?;
    }
    if let Some(range) = limits.distance {
        // A secret has no distance, and a door makes no room, so these go by the rooms that they open from.
        let depths = |rooms: &[RoomId]| rooms.iter().filter_map(|room| layout.depths[room.index()]).collect::<Vec<_>>();
        let depths = Some(depths(&made)).filter(|own| !own.is_empty()).unwrap_or_else(|| depths(&joined));
        ensure(depths.iter().all(|depth| (range.least.0..=range.most.0).contains(depth)), Rejection::Distance)?;
    }
    let Some(&end) = made.last() else { return Ok(()) };
    let Site { block, designation, .. } = layout[end];
    if let Some(reach) = limits.clear.map(|cells| cells.0 as i32) {
        let around = Block { origin: block.origin.offset([-reach; 2].into()), size: block.size + reach * 2 };
        effort.spend(around.size.element_product() as usize);
        let near = around.cells().filter(|&cell| block.steps_to(cell) <= reach);
        ensure(near.filter_map(earlier).all(|room| room == end || joined.contains(&room)), Rejection::Clearance)?;
    }
    if let Some(least) = limits.apart {
        effort.spend(layout.sites.len());
        let mut others = layout.with(designation).filter(|&other| other != end);
        ensure(
            others.all(|other| layout[other].block.centre().distance(block.centre()) >= least.0 as f32),
            Rejection::Apart,
        )?;
    }
    Ok(())
}
