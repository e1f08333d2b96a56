//! Checks the invariants of a finished floor, without relying on how the floor was generated.

use super::floor::{Floor, Room, RoomId, Spawn, SpawnKind};
use crate::content::Content;
use crate::content::defs::{Designation, TileKind};
use crate::grid::{Distances, Grid, Tile, flood};

/// A rule that a floor breaks, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Violation(String);

/// Checks that `floor` is enclosed by walls, has matching doors, can be walked through, and holds exactly the totals
/// that its level asks for.
///
/// # Errors
/// The first rule that the floor breaks.
pub fn verify(content: &Content, floor: &Floor) -> Result<(), Violation> {
    let mut occupancy = Grid::filled(floor.tiles.bounds(), TileOccupancy::default());
    for spawn in &floor.spawns {
        if let Some(occupancy) = occupancy.get_mut(spawn.tile) {
            occupancy.spawns = occupancy.spawns.saturating_add(1);
            occupancy.blocks |= matches!(spawn.kind, SpawnKind::Prop(prop) if content[prop].needs_path_around());
        }
    }
    let checker = FloorChecker { content, floor, occupancy };
    let checks = [
        FloorChecker::check_enclosed,
        FloorChecker::check_doors,
        FloorChecker::check_designations,
        FloorChecker::check_spawns,
        FloorChecker::check_paths_inside_rooms,
        FloorChecker::check_rooms_reachable,
        FloorChecker::check_totals,
    ];
    checks.iter().try_for_each(|check| check(&checker)).map_err(Violation)
}

type CheckResult = Result<(), String>;

fn ensure(condition: bool, message: impl FnOnce() -> String) -> CheckResult {
    if condition { Ok(()) } else { Err(message()) }
}

/// The spawns on one tile.
#[derive(Clone, Copy, Default)]
struct TileOccupancy {
    spawns: u8,
    /// Whether a prop blocks the tile. Traps count as blocking, since no required path may cross one.
    blocks: bool,
}

struct FloorChecker<'a> {
    content: &'a Content,
    floor: &'a Floor,
    occupancy: Grid<TileOccupancy>,
}

impl FloorChecker<'_> {
    fn kind(&self, at: Tile) -> TileKind {
        self.floor.tiles.get(at).map_or(TileKind::Void, |&tile| self.content[tile].kind)
    }

    /// Whether `at` can be walked on in every state of the floor.
    fn is_lasting_ground(&self, at: Tile) -> bool {
        self.floor.tiles.get(at).is_some_and(|&tile| self.content[tile].is_lasting_ground(self.content.tiles()))
    }

    /// Only walls touch the void.
    fn check_enclosed(&self) -> CheckResult {
        let is_open = |kind: TileKind| !matches!(kind, TileKind::Void | TileKind::Wall);
        let mut open = self.floor.tiles.iter().filter(|&(_, &tile)| is_open(self.content[tile].kind));
        let leak = open.find(|(at, _)| at.around(1).tiles().any(|near| self.kind(near) == TileKind::Void));
        leak.map_or(Ok(()), |(at, _)| Err(format!("the tile at {at} touches the void")))
    }

    /// Every door has a matching door in the room behind it, and a room's edge is open at its doors and nowhere else.
    fn check_doors(&self) -> CheckResult {
        for (id, room) in self.floor.rooms() {
            for door in &room.doors {
                let mut other_doors = self.floor.rooms.get(door.to.index()).into_iter().flat_map(|room| &room.doors);
                let has_partner = door.to != id
                    && other_doors
                        .any(|other| other.to == id && other.tiles() == door.tiles() && other.secret == door.secret);
                ensure(has_partner, || format!("the door at {} has no partner", door.beyond(0)))?;
            }
            let inside = room.interior();
            for at in room.bounds().tiles().filter(|&at| !inside.contains(at)) {
                let is_secret_door = room.doors.iter().find(|door| door.tiles().contains(at)).map(|door| door.secret);
                match (is_secret_door, self.kind(at)) {
                    (Some(false), TileKind::Door)
                    | (Some(true), TileKind::Secret)
                    | (None, TileKind::Wall | TileKind::Void) => {}
                    (Some(_), _) => return Err(format!("the door at {at} has the wrong tile")),
                    (None, _) => return Err(format!("the edge at {at} is open, but has no door")),
                }
            }
        }
        Ok(())
    }

    /// Each room's doors and distance suit its designation, and there is one start and one goal.
    fn check_designations(&self) -> CheckResult {
        for room in &self.floor.rooms {
            ensure(room.designation.door_counts().contains(&room.doors.len()), || {
                format!("{} has {} doors", describe_room(room), room.doors.len())
            })?;
            let has_one_door_per_cell = room.block.cells().all(|cell| room.door_set(cell).count() <= 1);
            ensure(room.block.cells().count() == 1 || has_one_door_per_cell, || {
                format!("{} has two doors in one cell", describe_room(room))
            })?;
        }
        for unique in [Designation::Start, Designation::Goal] {
            let count = self.floor.rooms_with(unique).count();
            ensure(count == 1, || format!("there are {count} {} rooms", unique.name()))?;
        }
        let depths = self.floor.depths();
        let boss_depth = self.floor.rooms_with(Designation::Boss).filter_map(|boss| depths[boss.index()]).min();
        self.floor.rooms.iter().zip(depths).try_for_each(|(room, depth)| {
            let is_further = room.must_be_no_further_than_boss() && boss_depth.is_some() && depth > boss_depth;
            ensure(!is_further, || format!("{} is further than the boss", describe_room(room)))
        })
    }

    /// Every spawn is on a tile that bears it, and none shares a tile with a blocking prop.
    fn check_spawns(&self) -> CheckResult {
        self.floor.spawns.iter().try_for_each(|&Spawn { tile, kind, .. }| {
            let is_borne = || self.floor.tiles.get(tile).is_some_and(|&tile| self.content[tile].is_liquid_or_track());
            let is_supported = match kind {
                SpawnKind::Mob(_) | SpawnKind::Prop(_) => self.kind(tile) == TileKind::Floor || is_borne(),
                SpawnKind::Player | SpawnKind::Item(_) => {
                    self.kind(tile) == TileKind::Floor && self.is_lasting_ground(tile)
                }
            };
            ensure(is_supported, || format!("the spawn at {tile} is not on floor"))?;
            let TileOccupancy { spawns, blocks } = self.occupancy[tile];
            ensure(spawns == 1 || !blocks, || format!("the spawn at {tile} is inside something"))
        })
    }

    /// Within each room, there is a path between all doors and the spawns on lasting ground, in every state of the
    /// tiles that change.
    fn check_paths_inside_rooms(&self) -> CheckResult {
        let is_open = |at| self.is_lasting_ground(at) && !self.occupancy[at].blocks;
        let walk = |room: &Room| flood(room.bounds(), room.doors.first().map(|door| door.beyond(0)), is_open);
        let reached: Vec<Distances> = self.floor.rooms.iter().map(walk).collect();
        for (room, reached) in self.floor.rooms.iter().zip(&reached) {
            let joined = room.doors.iter().all(|door| reached.reaches(door.beyond(-1)));
            ensure(joined, || format!("the doors of the room at {} do not connect", room.bounds().origin))?;
        }
        self.floor.spawns.iter().try_for_each(|&Spawn { tile, room, .. }| {
            let reaches = |at| reached.get(room.index()).is_some_and(|reached| reached.reaches(at));
            let is_reached = reaches(tile) || self.occupancy[tile].blocks && tile.neighbours().into_iter().any(reaches);
            ensure(is_reached || !self.is_lasting_ground(tile), || {
                format!("the spawn at {tile} cannot be reached on foot")
            })
        })
    }

    /// Every room can be reached from the player's room, and exactly the secret rooms need a secret door broken.
    fn check_rooms_reachable(&self) -> CheckResult {
        let player =
            self.floor.spawns.iter().find(|spawn| spawn.kind == SpawnKind::Player).ok_or("there is no player")?;
        for use_secret_doors in [false, true] {
            let reached = self.rooms_reached(player.room, use_secret_doors);
            for (room, is_reached) in self.floor.rooms.iter().zip(reached) {
                let should_be_reached = use_secret_doors || !room.designation.is_secret();
                ensure(is_reached == should_be_reached, || {
                    let problem = if is_reached { "needs no secret door" } else { "cannot be reached" };
                    format!("{} {problem}", describe_room(room))
                })?;
            }
        }
        Ok(())
    }

    /// For each room, whether doors lead to it from `start`.
    fn rooms_reached(&self, start: RoomId, use_secret_doors: bool) -> Vec<bool> {
        let mut reached = vec![false; self.floor.rooms.len()];
        let mut stack = vec![start];
        while let Some(room) = stack.pop() {
            if !std::mem::replace(&mut reached[room.index()], true) {
                let doors = self.floor.room(room).doors.iter().filter(|door| use_secret_doors || !door.secret);
                stack.extend(doors.map(|door| door.to));
            }
        }
        reached
    }

    /// Each entry in the level's `contents` has exactly its `amount` of spawns.
    fn check_totals(&self) -> CheckResult {
        self.content[self.floor.level].contents.iter().try_for_each(|(name, supply)| {
            let placed = self.floor.spawns.iter().filter(|spawn| spawn.contents_entry.as_ref() == Some(name)).count();
            ensure(placed == supply.amount.0 as usize, || {
                format!("there are {placed} of `{name}`, not {}", supply.amount.0)
            })
        })
    }
}

fn describe_room(room: &Room) -> String {
    format!("the {} at {}", room.designation.name(), room.bounds().origin)
}
