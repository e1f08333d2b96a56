//! What holds for every finished floor, checked from the floor alone.

use std::collections::BTreeSet;

use super::floor::{Floor, RoomId, Spawn, Thing, door_distances};
use crate::content::Content;
use crate::content::defs::{Designation, Pathing, TileKind};
use crate::grid::{Grid, Tile, flood};

/// A rule that a floor breaks, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Violation(String);

/// Checks that `floor` is sealed, joined up as planned, walkable, and holds exactly what its level asks for.
///
/// # Errors
/// The first rule that it breaks.
pub fn verify(content: &Content, floor: &Floor) -> Result<(), Violation> {
    let kinds = Grid::from_fn(floor.tiles.bounds(), |at| content[floor.tiles[at]].does);
    let blockers =
        floor.spawns.iter().filter(|spawn| spawn.blocks(content) != Blocks::No).map(|spawn| spawn.tile).collect();
    let subject = Subject { content, floor, kinds, blockers };
    let rules = [
        Subject::sealed,
        Subject::doors,
        Subject::designations,
        Subject::spawns,
        Subject::rooms_connect,
        Subject::reachable,
        Subject::totals,
    ];
    rules.iter().try_for_each(|rule| rule(&subject)).map_err(Violation)
}

/// How a spawn stands in the way of walking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Blocks {
    No,
    Breakable,
    Solid,
}

impl Spawn {
    pub(super) fn blocks(&self, content: &Content) -> Blocks {
        match self.thing {
            Thing::Prop(prop) if content[prop].pathing != Pathing::Free => {
                if content[prop].health.is_some() {
                    Blocks::Breakable
                } else {
                    Blocks::Solid
                }
            }
            _ => Blocks::No,
        }
    }
}

type Verdict = Result<(), String>;

fn ensure(holds: bool, otherwise: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise()) }
}

struct Subject<'a> {
    content: &'a Content,
    floor: &'a Floor,
    kinds: Grid<TileKind>,
    blockers: BTreeSet<Tile>,
}

impl Subject<'_> {
    fn kind(&self, at: Tile) -> TileKind {
        self.kinds.get(at).copied().unwrap_or(TileKind::Void)
    }

    fn is_open(&self, at: Tile) -> bool {
        self.kind(at).is_ground() && !self.blockers.contains(&at)
    }

    fn sealed(&self) -> Verdict {
        self.kinds.iter().filter(|(_, kind)| !kind.is_solid()).try_for_each(|(at, _)| {
            ensure(at.around(1).tiles().all(|near| self.kind(near) != TileKind::Void), || {
                format!("the tile at {at} touches the void")
            })
        })
    }

    fn doors(&self) -> Verdict {
        for (id, room) in self.floor.rooms() {
            for door in &room.doors {
                let mut behind = self.floor.rooms.get(door.to.index()).into_iter().flat_map(|room| &room.doors);
                let partnered = behind.any(|other| other.to == id && other.tiles() == door.tiles());
                ensure(partnered, || format!("the door at {} has no partner", door.beyond(0)))?;
            }
            for at in room.bounds().tiles().filter(|&at| !room.bounds().grown(-1).contains(at)) {
                if room.doors.iter().any(|door| door.tiles().contains(at)) {
                    ensure(self.kind(at) == TileKind::Door, || format!("the door at {at} is not open"))?;
                } else {
                    ensure(self.kind(at).is_solid(), || format!("the edge at {at} is open, but has no door"))?;
                }
            }
        }
        Ok(())
    }

    fn designations(&self) -> Verdict {
        let all = |wanted| self.floor.rooms().filter(move |(_, room)| room.designation == wanted).map(|(id, _)| id);
        for room in &self.floor.rooms {
            let (name, doors) = (room.designation.name(), room.doors.len());
            let fits = room.designation.door_counts().contains(&doors);
            ensure(fits, || format!("the {name} at {} has {doors} doors", room.bounds().origin))?;
        }
        for only in [Designation::Start, Designation::Goal] {
            ensure(all(only).count() == 1, || format!("there are {} {} rooms", all(only).count(), only.name()))?;
        }
        let start = all(Designation::Start).next().unwrap_or_default();
        let distances = door_distances(self.floor.rooms.len(), start, |room| &self.floor.room(room).doors);
        let distance = |room: RoomId| distances[room.index()];
        let Some(boss) = all(Designation::Boss).map(distance).max() else { return Ok(()) };
        let ends = all(Designation::Treasure)
            .chain(all(Designation::Hub).filter(|&hub| self.floor.room(hub).doors.len() == 1));
        ends.into_iter().try_for_each(|end| {
            let room = self.floor.room(end);
            ensure(distance(end) <= boss, || {
                format!("the {} at {} is further than the boss", room.designation.name(), room.bounds().origin)
            })
        })
    }

    fn spawns(&self) -> Verdict {
        let mut taken = BTreeSet::new();
        self.floor.spawns.iter().try_for_each(|&Spawn { tile, .. }| {
            ensure(self.kind(tile) == TileKind::Floor, || format!("the spawn at {tile} is not on floor"))?;
            ensure(taken.insert(tile) || !self.blockers.contains(&tile), || {
                format!("the spawn at {tile} is inside something")
            })
        })
    }

    fn rooms_connect(&self) -> Verdict {
        self.floor.rooms.iter().try_for_each(|room| {
            let reached = flood(room.bounds(), room.doors.first().map(|door| door.beyond(0)), |at| self.is_open(at));
            let joined = room.doors.iter().all(|door| reached.reaches(door.beyond(0)));
            ensure(joined, || format!("the doors of the room at {} do not connect", room.bounds().origin))
        })
    }

    fn reachable(&self) -> Verdict {
        let player = self.floor.spawns.iter().find(|spawn| spawn.thing == Thing::Player).ok_or("there is no player")?;
        let reached = flood(self.kinds.bounds(), [player.tile], |at| self.is_open(at));
        let doors = self.floor.rooms.iter().flat_map(|room| &room.doors).map(|door| door.beyond(0));
        self.floor.spawns.iter().map(|spawn| spawn.tile).chain(doors).try_for_each(|at| {
            let beside = self.blockers.contains(&at) && at.neighbours().iter().any(|&by| reached.reaches(by));
            ensure(reached.reaches(at) || beside, || format!("{at} cannot be reached on foot"))
        })
    }

    fn totals(&self) -> Verdict {
        self.content[self.floor.level].contents.iter().try_for_each(|(name, supply)| {
            let placed = self.floor.spawns.iter().filter(|spawn| spawn.content.as_ref() == Some(name)).count();
            ensure(placed == supply.amount.0 as usize, || {
                format!("there are {placed} of `{name}`, not {}", supply.amount.0)
            })
        })
    }
}
