//! The numbers by which steps rank rooms.

use std::cmp::Reverse;

use super::floor::{RoomId, Site, door_distances};
use crate::content::defs::{Designation, RoomScore};

/// Each room's score. `None` for a secret, or if there is nothing to measure from.
pub(crate) fn scores(sites: &[Site], score: RoomScore) -> Vec<Option<u32>> {
    let from = |designation| match sites.iter().position(|site| site.designation == designation) {
        Some(room) => door_distances(sites.len(), RoomId::new(room), |room| &sites[room.index()]),
        None => vec![None; sites.len()],
    };
    match score {
        RoomScore::Connections => sites.iter().map(|site| Some(site.open_doors().count() as u32)).collect(),
        RoomScore::FromStart => from(Designation::Start),
        RoomScore::FromGoal => from(Designation::Goal),
        RoomScore::FromBoss => from(Designation::Boss),
        RoomScore::Beyond => rooms_beyond(sites, &from(Designation::Start)),
    }
}

fn rooms_beyond(sites: &[Site], depths: &[Option<u32>]) -> Vec<Option<u32>> {
    let mut beyond: Vec<_> = depths.iter().map(|depth| depth.map(|_| 0)).collect();
    let mut furthest_first: Vec<_> = (0..sites.len()).collect();
    furthest_first.sort_by_key(|&room| Reverse(depths[room]));
    for room in furthest_first {
        if let Some(back) = sites[room].open_doors().find(|door| depths[door.to.index()] < depths[room]) {
            beyond[back.to.index()] = beyond[back.to.index()].zip(beyond[room]).map(|(sum, own)| sum + own + 1);
        }
    }
    beyond
}
