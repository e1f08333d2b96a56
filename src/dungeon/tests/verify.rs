//! `verify` finds each kind of broken floor.

use super::*;
use crate::content::defs::Designation::*;
use crate::grid::{Direction, Tile};

/// Applies `corrupt` to a valid floor, and expects `verify` to report `cause`.
#[track_caller]
fn assert_violation(cause: &str, corrupt: impl FnOnce(&mut Floor)) {
    static VALID: LazyLock<(Content, Floor)> = LazyLock::new(|| {
        let steps = "(step: Straight(length: 4), lay: [BigHall, Hub]), (step: Single, end: Shop, from: Least(FromStart)), \
            (step: Boss), (step: Goal, from: Least(FromBoss)), (step: Secret(halls: 0), from: Least(FromStart))";
        let content =
            load(&level_text(steps, r#""foes": (of: Enemies({"patrol": 1}), amount: 6, rooms: [Hub])"#, ""), &[]);
        let floor = floors_of(&content, "test").remove(0);
        (content, floor)
    });
    let mut floor = VALID.1.clone();
    corrupt(&mut floor);
    let violation = crate::dungeon::verify(&VALID.0, &floor).expect_err("the floor is broken").to_string();
    assert!(violation.contains(cause), "{violation}");
}

impl Floor {
    fn set_tiles(&mut self, tiles: impl IntoIterator<Item = Tile>, name: &str) {
        for at in tiles {
            self.tiles[at] = BUILT_IN.find(name).unwrap();
        }
    }

    fn first_enemy(&mut self) -> &mut Spawn {
        self.spawns.iter_mut().find(|spawn| matches!(spawn.kind, SpawnKind::Mob(_))).unwrap()
    }

    fn add_prop(&mut self, prop: &str, tile: Tile) {
        self.spawns.push(Spawn::new(SpawnKind::Prop(BUILT_IN.find(prop).unwrap()), tile, RoomId::new(2)));
    }

    /// Gives the first room with the designation `from` the designation `to`.
    fn redesignate(&mut self, from: Designation, to: Designation) {
        self.rooms.iter_mut().find(|room| room.designation == from).unwrap().site.designation = to;
    }

    /// Makes the door between the first two rooms secret.
    fn make_first_door_secret(&mut self) {
        for room in 0..2 {
            self.rooms[room].site.doors[0].secret = true;
        }
        self.set_tiles(self.rooms[0].doors[0].tiles().tiles(), "secret");
    }
}

#[test]
fn an_open_tile_next_to_the_void_is_found() {
    assert_violation("touches the void", |floor| floor.set_tiles([floor.rooms[1].doors[0].beyond(-2)], "void"));
}

#[test]
fn doors_that_do_not_match_their_partner_or_their_tiles_are_found() {
    assert_violation("has no partner", |floor| floor.rooms[0].site.doors[0].to = RoomId::new(2));
    assert_violation("has the wrong tile", |floor| floor.set_tiles([floor.rooms[0].doors[0].beyond(0)], "wall"));
    assert_violation("is open, but has no door", |floor| {
        for room in 0..2 {
            floor.rooms[room].site.doors.remove(0);
        }
    });
}

#[test]
fn rooms_that_break_the_rules_of_their_designation_are_found() {
    assert_violation("has 2 doors", |floor| floor.redesignate(BigHall, Treasure));
    assert_violation("has 1 doors", |floor| floor.redesignate(Shop, SmallHall));
    assert_violation("2 start rooms", |floor| floor.redesignate(Shop, Start));
    assert_violation("0 goal rooms", |floor| floor.redesignate(Goal, Shop));
    for further in [Treasure, Shop, Hub] {
        assert_violation("further than the boss", |floor| {
            floor.redesignate(Shop, Arena);
            floor.redesignate(Boss, further);
            floor.redesignate(Arena, Boss);
        });
    }
}

#[test]
fn spawns_in_a_wall_over_a_pit_or_inside_a_prop_are_found() {
    for tile in ["wall", "pit"] {
        assert_violation("is not on floor", |floor| {
            let at = floor.first_enemy().tile;
            floor.set_tiles([at], tile);
        });
    }
    assert_violation("is not on floor", |floor| floor.first_enemy().tile = Tile::new(-5, -5));
    assert_violation("inside something", |floor| {
        let at = floor.first_enemy().tile;
        floor.add_prop("chest", at);
    });
}

#[test]
fn blocked_paths_are_found() {
    let inside_door = |floor: &Floor| {
        let door = floor.rooms[2].doors[1];
        door.tiles().offset(-door.side.offset()).tiles()
    };
    assert_violation("do not connect", |floor| floor.set_tiles(inside_door(floor), "pit"));
    assert_violation("do not connect", |floor| inside_door(floor).for_each(|at| floor.add_prop("tomb", at)));
    assert_violation("cannot be reached on foot", |floor| {
        let enemy = floor.first_enemy().clone();
        floor.spawns.retain(|spawn| spawn.room != enemy.room || *spawn == enemy);
        floor.set_tiles(Direction::ALL.map(|side| enemy.tile.step(side)), "pit");
    });
}

#[test]
fn ordinary_rooms_behind_secret_doors_and_secret_rooms_behind_ordinary_doors_are_found() {
    assert_violation("cannot be reached", Floor::make_first_door_secret);
    assert_violation("needs no secret door", |floor| floor.redesignate(Shop, Secret));
    assert_violation("there is no player", |floor| floor.spawns.retain(|spawn| spawn.kind != SpawnKind::Player));
}

#[test]
fn wrong_totals_are_found() {
    assert_violation("5 of `foes`, not 6", |floor| floor.first_enemy().contents_entry = None);
    assert_violation("7 of `foes`, not 6", |floor| {
        let copy = floor.first_enemy().clone();
        floor.spawns.push(copy);
    });
}
