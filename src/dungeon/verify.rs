//! What holds for every finished floor, checked from the floor alone.

use super::floor::{Floor, Room, RoomId, Spawn, Thing};
use crate::content::Content;
use crate::content::defs::{Designation, TileKind};
use crate::grid::{Distances, Grid, Tile, flood};

/// A rule that a floor breaks, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Violation(String);

/// Checks that `floor` is sealed, joined up as planned, walkable, and holds exactly what its level asks for.
///
/// # Errors
/// The first rule that it breaks.
pub fn verify(content: &Content, floor: &Floor) -> Result<(), Violation> {
    let mut standing = Grid::filled(floor.tiles.bounds(), Standing::default());
    for spawn in &floor.spawns {
        if let Some(standing) = standing.get_mut(spawn.tile) {
            standing.spawns = standing.spawns.saturating_add(1);
            standing.blocks |= matches!(spawn.thing, Thing::Prop(prop) if content[prop].is_in_the_way());
        }
    }
    let subject = Subject { content, floor, standing };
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

type Verdict = Result<(), String>;

fn ensure(holds: bool, otherwise: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise()) }
}

/// What starts on a tile.
#[derive(Clone, Copy, Default)]
struct Standing {
    spawns: u8,
    /// A trap counts too, since no way may lead over one.
    blocks: bool,
}

struct Subject<'a> {
    content: &'a Content,
    floor: &'a Floor,
    standing: Grid<Standing>,
}

impl Subject<'_> {
    fn kind(&self, at: Tile) -> TileKind {
        self.floor.tiles.get(at).map_or(TileKind::Void, |&tile| self.content[tile].does)
    }

    fn sealed(&self) -> Verdict {
        let is_open = |kind: TileKind| !matches!(kind, TileKind::Void | TileKind::Wall);
        let mut open = self.floor.tiles.iter().filter(|&(_, &tile)| is_open(self.content[tile].does));
        let leak = open.find(|(at, _)| at.around(1).tiles().any(|near| self.kind(near) == TileKind::Void));
        leak.map_or(Ok(()), |(at, _)| Err(format!("the tile at {at} touches the void")))
    }

    fn doors(&self) -> Verdict {
        for (id, room) in self.floor.rooms() {
            for door in &room.doors {
                let mut behind = self.floor.rooms.get(door.to.index()).into_iter().flat_map(|room| &room.doors);
                let partnered = door.to != id
                    && behind.any(|other| (other.to, other.tiles(), other.secret) == (id, door.tiles(), door.secret));
                ensure(partnered, || format!("the door at {} has no partner", door.beyond(0)))?;
            }
            let inside = room.bounds().grown(-1);
            for at in room.bounds().tiles().filter(|&at| !inside.contains(at)) {
                match (room.doors.iter().find(|door| door.tiles().contains(at)).map(|door| door.secret), self.kind(at))
                {
                    (Some(false), TileKind::Door)
                    | (Some(true), TileKind::Secret)
                    | (None, TileKind::Wall | TileKind::Void) => {}
                    (Some(_), _) => return Err(format!("the door at {at} is not laid")),
                    (None, _) => return Err(format!("the edge at {at} is open, but has no door")),
                }
            }
        }
        Ok(())
    }

    fn designations(&self) -> Verdict {
        let the = |room: &Room| format!("the {} at {}", room.designation.name(), room.bounds().origin);
        for room in &self.floor.rooms {
            ensure(room.designation.door_counts().contains(&room.doors.len()), || {
                format!("{} has {} doors", the(room), room.doors.len())
            })?;
            let is_spread =
                room.block.cells().count() == 1 || room.block.cells().all(|cell| room.door_set(cell).count() <= 1);
            ensure(is_spread, || format!("{} has two doors in one cell", the(room)))?;
        }
        for only in [Designation::Start, Designation::Goal] {
            let count = self.floor.with(only).count();
            ensure(count == 1, || format!("there are {count} {} rooms", only.name()))?;
        }
        let depths = self.floor.depths();
        let boss = self.floor.with(Designation::Boss).filter_map(|boss| depths[boss.index()]).min();
        self.floor.rooms.iter().zip(depths).try_for_each(|(room, depth)| {
            let is_further = room.must_not_outlie_boss() && boss.is_some() && depth > boss;
            ensure(!is_further, || format!("{} is further than the boss", the(room)))
        })
    }

    fn spawns(&self) -> Verdict {
        self.floor.spawns.iter().try_for_each(|&Spawn { tile, .. }| {
            ensure(self.kind(tile) == TileKind::Floor, || format!("the spawn at {tile} is not on floor"))?;
            let Standing { spawns, blocks } = self.standing[tile];
            ensure(spawns == 1 || !blocks, || format!("the spawn at {tile} is inside something"))
        })
    }

    /// Within each room, the doors and spawns can all be walked between.
    fn rooms_connect(&self) -> Verdict {
        let is_open = |at| self.kind(at).is_ground() && !self.standing[at].blocks;
        let walk = |room: &Room| flood(room.bounds(), room.doors.first().map(|door| door.beyond(0)), is_open);
        let reached: Vec<Distances> = self.floor.rooms.iter().map(walk).collect();
        for (room, reached) in self.floor.rooms.iter().zip(&reached) {
            let joined = room.doors.iter().all(|door| reached.reaches(door.beyond(-1)));
            ensure(joined, || format!("the doors of the room at {} do not connect", room.bounds().origin))?;
        }
        self.floor.spawns.iter().try_for_each(|&Spawn { tile, room, .. }| {
            let reaches = |at| reached.get(room.index()).is_some_and(|reached| reached.reaches(at));
            let is_reached = reaches(tile) || self.standing[tile].blocks && tile.neighbours().into_iter().any(reaches);
            ensure(is_reached, || format!("the spawn at {tile} cannot be reached on foot"))
        })
    }

    /// Every room can be reached from the player's, and only secrets need a wall broken.
    fn reachable(&self) -> Verdict {
        let player = self.floor.spawns.iter().find(|spawn| spawn.thing == Thing::Player).ok_or("there is no player")?;
        for breaks_walls in [false, true] {
            let (mut seen, mut open) = (vec![false; self.floor.rooms.len()], vec![player.room]);
            while let Some(room) = open.pop() {
                if !std::mem::replace(&mut seen[room.index()], true) {
                    open.extend(
                        self.floor
                            .room(room)
                            .doors
                            .iter()
                            .filter(|door| breaks_walls || !door.secret)
                            .map(|door| door.to),
                    );
                }
            }
            let is_wrong =
                |(id, room): &(RoomId, &Room)| seen[id.index()] != (breaks_walls || !room.designation.is_secret());
            if let Some((id, room)) = self.floor.rooms().find(is_wrong) {
                let fault = if seen[id.index()] { "is no secret" } else { "cannot be reached" };
                return Err(format!("the {} at {} {fault}", room.designation.name(), room.bounds().origin));
            }
        }
        Ok(())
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
