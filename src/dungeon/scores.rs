//! The scores by which a step's `from: Most(..)` and `from: Least(..)` rank rooms.

use std::cmp::Reverse;

use super::floor::{RoomId, Site, door_distances};
use crate::content::defs::{Designation, RoomScore};

/// Each room's score. A distance is `None` for a secret room, or if the room that it is measured from is missing.
pub(crate) fn scores(sites: &[Site], score: RoomScore) -> Vec<Option<u32>> {
    let distances_from = |designation| match sites.iter().position(|site| site.designation == designation) {
        Some(room) => door_distances(sites.len(), RoomId::new(room), |room| &sites[room.index()]),
        None => vec![None; sites.len()],
    };
    match score {
        RoomScore::Connections => sites.iter().map(|site| Some(site.non_secret_doors().count() as u32)).collect(),
        RoomScore::FromStart => distances_from(Designation::Start),
        RoomScore::FromGoal => distances_from(Designation::Goal),
        RoomScore::FromBoss => distances_from(Designation::Boss),
        RoomScore::Beyond => rooms_beyond(sites, &distances_from(Designation::Start)),
    }
}

/// For each room, the number of its descendants in a tree of shortest paths from the start.
fn rooms_beyond(sites: &[Site], depths: &[Option<u32>]) -> Vec<Option<u32>> {
    let mut beyond: Vec<_> = depths.iter().map(|depth| depth.map(|_| 0)).collect();
    let mut furthest_first: Vec<_> = (0..sites.len()).collect();
    furthest_first.sort_by_key(|&room| Reverse(depths[room]));
    for room in furthest_first {
        if let Some(door) = sites[room].non_secret_doors().find(|door| depths[door.to.index()] < depths[room]) {
            let parent = door.to.index();
            beyond[parent] = beyond[parent].zip(beyond[room]).map(|(sum, own)| sum + own + 1);
        }
    }
    beyond
}
