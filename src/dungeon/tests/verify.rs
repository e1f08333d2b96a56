//! `verify` finds each kind of broken floor.

use super::*;
use crate::content::defs::Designation::*;
use crate::grid::{Direction, Tile};

/// Breaks a sound floor, and expects to be told `cause`.
#[track_caller]
fn assert_found(cause: &str, harm: impl FnOnce(&mut Floor)) {
    static SOUND: LazyLock<(Content, Floor)> = LazyLock::new(|| {
        let steps = "(step: Straight(length: 4), lay: [BigHall, Hub]), (step: Single, end: Shop, from: Least(FromStart)), \
            (step: Boss), (step: Goal, from: Least(FromBoss)), (step: Secret(halls: 0), from: Least(FromStart))";
        let content = load(&level(steps, r#""foes": (of: Enemies({"patrol": 1}), amount: 6, rooms: [Hub])"#, ""), &[]);
        let floor = floors_of(&content, "test").remove(0);
        (content, floor)
    });
    let mut floor = SOUND.1.clone();
    harm(&mut floor);
    let violation = crate::dungeon::verify(&SOUND.0, &floor).expect_err("the floor is broken").to_string();
    assert!(violation.contains(cause), "{violation}");
}

impl Floor {
    fn lay(&mut self, tiles: impl IntoIterator<Item = Tile>, name: &str) {
        tiles.into_iter().for_each(|at| self.tiles[at] = BUILT_IN.find(name).unwrap());
    }

    fn foe(&mut self) -> &mut Spawn {
        self.spawns.iter_mut().find(|spawn| matches!(spawn.thing, Thing::Mob(_))).unwrap()
    }

    fn put(&mut self, prop: &str, tile: Tile) {
        self.spawns.push(Spawn {
            thing: Thing::Prop(BUILT_IN.find(prop).unwrap()),
            tile,
            room: RoomId::new(2),
            content: None,
            wave: 1,
        });
    }

    fn redesignate(&mut self, from: Designation, to: Designation) {
        self.rooms.iter_mut().find(|room| room.designation == from).unwrap().site.designation = to;
    }

    /// Makes the door between the first two rooms secret.
    fn wall_up_the_start(&mut self) {
        (0..2).for_each(|room| self.rooms[room].site.doors[0].secret = true);
        self.lay(self.rooms[0].doors[0].tiles().tiles(), "secret");
    }
}

#[test]
fn a_leak_to_the_void() {
    assert_found("touches the void", |floor| floor.lay([floor.rooms[1].doors[0].beyond(-2)], "void"));
}

#[test]
fn doors_that_are_not_as_planned() {
    assert_found("has no partner", |floor| floor.rooms[0].site.doors[0].to = RoomId::new(2));
    assert_found("is not laid", |floor| floor.lay([floor.rooms[0].doors[0].beyond(0)], "wall"));
    assert_found("is open, but has no door", |floor| {
        (0..2).for_each(|room| _ = floor.rooms[room].site.doors.remove(0))
    });
}

#[test]
fn designations_that_do_not_fit() {
    assert_found("has 2 doors", |floor| floor.redesignate(BigHall, Treasure));
    assert_found("has 1 doors", |floor| floor.redesignate(Shop, SmallHall));
    assert_found("2 start rooms", |floor| floor.redesignate(Shop, Start));
    assert_found("0 goal rooms", |floor| floor.redesignate(Goal, Shop));
    for further in [Treasure, Shop, Hub] {
        assert_found("further than the boss", |floor| {
            floor.redesignate(Shop, Arena);
            floor.redesignate(Boss, further);
            floor.redesignate(Arena, Boss);
        });
    }
}

#[test]
fn spawns_in_a_wall_over_a_pit_or_inside_something() {
    for tile in ["wall", "pit"] {
        assert_found("is not on floor", |floor| {
            let at = floor.foe().tile;
            floor.lay([at], tile);
        });
    }
    assert_found("is not on floor", |floor| floor.foe().tile = Tile::new(-5, -5));
    assert_found("inside something", |floor| {
        let at = floor.foe().tile;
        floor.put("chest", at);
    });
}

#[test]
fn ways_that_are_blocked() {
    let landing = |floor: &Floor| {
        let door = floor.rooms[2].doors[1];
        door.tiles().offset(-door.side.offset()).tiles()
    };
    assert_found("do not connect", |floor| floor.lay(landing(floor), "pit"));
    assert_found("do not connect", |floor| landing(floor).for_each(|at| floor.put("tomb", at)));
    assert_found("cannot be reached on foot", |floor| {
        let foe = floor.foe().clone();
        floor.spawns.retain(|spawn| spawn.room != foe.room || *spawn == foe);
        floor.lay(Direction::ALL.map(|side| foe.tile.step(side)), "pit");
    });
}

#[test]
fn rooms_that_need_a_wall_broken_and_secrets_that_do_not() {
    assert_found("cannot be reached", Floor::wall_up_the_start);
    assert_found("is no secret", |floor| floor.redesignate(Shop, Secret));
    assert_found("there is no player", |floor| floor.spawns.retain(|spawn| spawn.thing != Thing::Player));
}

#[test]
fn totals_that_are_off() {
    assert_found("5 of `foes`, not 6", |floor| floor.foe().content = None);
    assert_found("7 of `foes`, not 6", |floor| {
        let twin = floor.foe().clone();
        floor.spawns.push(twin);
    });
}
