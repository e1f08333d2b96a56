//! The layout stage: each kind of step, the rooms that steps start from, and their `limits`.

use super::*;
use crate::content::defs::Designation::*;
use crate::content::defs::{Purpose, RoomSize};
use crate::dungeon::{Trace, build, build_with_fallback};
use crate::grid::Direction;

/// The room that `room` was first joined to.
fn origin_room<'a>(floor: &'a Floor, room: &Room) -> &'a Room {
    floor.room(room.doors[0].to)
}

/// The error from loading or generating a level with these steps.
fn error_for(steps: &str) -> String {
    let content = try_load(&level_text(steps, "", ""), &[]);
    content.map_or_else(
        |errors| errors.to_string(),
        |content| generate(&content, "test", &Seed::from(1)).unwrap_err().to_string(),
    )
}

#[test]
fn a_straight_branch_repeats_its_pattern_in_one_direction_and_ends_on_a_hub() {
    for floor in layouts("(step: Straight(length: 5), lay: [BigHall, SmallHall])") {
        let rooms = &floor.rooms[2..7];
        assert!(rooms.iter().map(|room| room.designation).eq([BigHall, SmallHall, BigHall, SmallHall, Hub]));
        assert_eq!(count_each(rooms.iter().map(|room| room.doors[0].side)).len(), 1);
    }
}

#[test]
fn a_snake_turns_between_its_segments() {
    for floor in layouts("(step: Snake(segments: 3, length: 2))") {
        let sides: Vec<Direction> = floor.rooms[2..8].iter().map(|room| room.doors[0].side).collect();
        assert!(sides.chunk_by(Direction::eq).map(<[_]>::len).eq([2, 2, 2]) && sides[0] == sides[5], "{sides:?}");
    }
}

#[test]
fn a_ring_is_one_loop_and_a_bridge_across_it_makes_another() {
    let ring = r#"(step: Circular(width: 5, height: 4), label: "ring")"#;
    assert!(layouts(ring).iter().all(|floor| floor.rooms.len() == 3 + 14 && floor.loops() == 1));
    for floor in layouts(&format!(r#"{ring}, (step: Bridge(length: (2, 3), across: 6), from: Label("ring"))"#)) {
        assert!(floor.loops() == 2 && (2..=3).contains(&floor.rooms_designated(SmallHall).len()));
    }
    assert!(
        error_for(&format!("{ring}, (step: Bridge(length: (1, 3), across: 20)), (step: Goal)"))
            .contains("bridge: restriction `across`")
    );
}

#[test]
fn doors_come_from_the_graph_until_connect_opens_them_between_hubs_that_touch() {
    assert!(layouts("(step: Area(rooms: 12))").iter().all(|floor| floor.loops() == 0));
    assert!(layouts("(step: Area(rooms: 12)), (step: Connect(chance: 1))").iter().all(|floor| floor.loops() >= 2));
    for floor in layouts(
        "(step: Area(rooms: 12), limits: (connections: 3)), (step: Connect(chance: 1), limits: (connections: 3))",
    ) {
        assert!(
            floor.rooms.iter().all(|room| room
                .doors
                .iter()
                .filter(|door| floor.room(door.to).designation != Goal)
                .count()
                <= 3)
        );
    }
}

#[test]
fn a_branch_step_is_placed_completely_or_not_at_all() {
    let branch = |distance| {
        format!(
            "(step: Branch([(step: Straight(length: 2)), (step: Arena, limits: (distance: {distance}))]), required: false)"
        )
    };
    assert!(layouts(&branch(4)).iter().all(|floor| floor.rooms.len() == 6 && floor.rooms_designated(Arena).len() == 1));
    assert!(layouts(&branch(9)).iter().all(|floor| floor.rooms.len() == 3));
}

#[test]
fn an_arena_opens_from_a_hall_that_ends_or_turns_and_unused_dead_ends_are_removed() {
    let dead_end_halls = "(step: Straight(length: 3), count: 2, lay: [SmallHall], end: SmallHall)";
    for floor in layouts(&format!("{dead_end_halls}, (step: Arena, from: HallEnd), (step: RemoveDeadEnds)")) {
        assert_eq!(
            (floor.rooms_designated(SmallHall).len(), floor.depths()[floor.rooms_with(Arena).next().unwrap().index()]),
            (3, Some(5))
        );
    }
    assert!(error_for(&format!("{dead_end_halls}, (step: Goal)")).contains("RemoveDeadEnds"));
}

#[test]
fn arenas_keep_their_distance_and_their_clear_cells() {
    for floor in layouts(
        "(step: Straight(length: 12)), (step: Straight(length: 2), count: 6), (step: Arena, count: 3, limits: (apart: 5, clear: 1))",
    ) {
        for (id, arena) in floor.rooms().filter(|(_, room)| room.designation == Arena) {
            let earlier = floor.rooms[..id.index()].iter();
            assert_eq!(
                earlier.clone().filter(|room| room.block.cells().any(|cell| arena.block.steps_to(cell) <= 1)).count(),
                1
            );
            assert!(
                earlier.filter(|room| room.designation == Arena).all(|other| other
                    .block
                    .centre()
                    .distance(arena.block.centre())
                    >= 5.0)
            );
        }
    }
}

#[test]
fn with_no_neighbours_allowed_a_room_touches_only_those_that_it_has_doors_to() {
    for floor in layouts("(step: Snake(segments: 2, length: 1), count: 8, limits: (neighbours: 0))") {
        let (goal, rooms) = floor.rooms.split_last().unwrap();
        for room in rooms {
            let touched = rooms.iter().filter(|other| room.block.steps_to(other.block.origin) == 1).count();
            assert_eq!(touched, room.doors.iter().filter(|door| floor.room(door.to) != goal).count());
        }
    }
}

#[test]
fn scores_choose_the_origin() {
    // Hubs 1 to 5 stand in a line, and hub 3 has two more beside it.
    let tree = r#"(step: Straight(length: 2), label: "fork"), (step: Straight(length: 2), from: Last), (step: Single, count: 2, from: Label("fork"), end: Shop)"#;
    let cases = [
        ("Most(FromStart)", 5),
        ("Least(FromStart)", 1),
        ("Most(Beyond)", 1),
        ("Least(Beyond)", 5),
        ("Least(Connections)", 5),
    ];
    for (score, hub) in cases {
        for floor in layouts(&format!("{tree}, (step: Single, end: Treasure, from: {score})")) {
            assert_eq!(floor.rooms_designated(Treasure)[0].doors[0].to, RoomId::new(hub), "{score}");
        }
    }
    let steps = "(step: Straight(length: 4)), (step: Goal, from: Last), (step: Single, end: Shop, from: Most(FromGoal)), (step: Single, end: Treasure, from: Most(Connections))";
    for floor in floors_of(&load(&level_text(steps, "", ""), &[]), "test") {
        assert_eq!(
            (
                floor.rooms_designated(Shop)[0].doors[0].to.index(),
                floor.rooms_designated(Treasure)[0].doors[0].to.index()
            ),
            (1, 1)
        );
    }
}

#[test]
fn the_boss_is_behind_the_furthest_end_hub_on_its_furthest_side() {
    for floor in
        layouts("(step: Straight(length: 6)), (step: Single, count: 3, limits: (distance: (2, 4))), (step: Boss)")
    {
        let (boss, start) = (floor.rooms_designated(Boss)[0], floor.rooms[0].block.centre());
        assert_eq!((boss.size(), boss.doors[0].to.index()), (RoomSize::TwoByTwo, 7));
        assert!(boss.block.centre().distance(start) > origin_room(&floor, boss).block.centre().distance(start) + 1.0);
    }
}

#[test]
fn end_rooms_are_counted_by_room_and_only_those_of_one_cell_are_converted() {
    let wide = "(step: Single, size: OneByTwo)";
    assert!(
        error_for(&format!("{wide}, (step: EndRooms(Shop)), (step: Goal)")).contains("end_rooms: there is no end hub")
    );
    assert!(
        layouts(&format!("{wide}, (step: Boss)")).iter().all(|floor| origin_room(
            floor,
            floor.rooms_designated(Boss)[0]
        )
        .size()
            == RoomSize::OneByTwo)
    );
    for floor in layouts(
        "(step: Straight(length: 2), count: 2, from: Least(FromStart)), (step: EndRooms(Treasure), count: (1, 9))",
    ) {
        assert!(floor.rooms_designated(Treasure).iter().all(|room| room.doors.len() == 1));
    }
}

#[test]
fn secret_rooms_are_behind_secret_doors_and_shorten_no_distance() {
    let ring = "(step: Circular(width: 4, height: 4), lay: [BigHall, Hub])";
    let secrets = "(step: Bridge(length: 2, across: 4), lay: [SecretHall]), (step: Secret(halls: (0, 1)))";
    for floor in layouts(&format!("{ring}, {secrets}")) {
        let doors = floor.rooms.iter().flat_map(|room| room.doors.iter().map(move |door| (room, door)));
        assert_eq!(doors.filter(|(room, door)| door.secret && !room.designation.is_secret()).count(), 3);
        assert_eq!((floor.loops(), floor.depths()[8]), (1, Some(8)));
    }
}

#[test]
fn a_section_has_its_own_tileset_and_enemies_and_includes_the_rooms_that_start_from_it() {
    let steps = r#"(step: Single, purpose: Section("den")), (step: Single, from: Last), (step: Single, from: Last, purpose: Far), (step: Goal)"#;
    let sections = r#"sections: {"den": (tileset: "caves", enemies: {"rat_pack": 1})},"#;
    let content = load(
        &level_text(steps, r#""foes": (of: Enemies({"patrol": 1}), amount: 9, rooms: [Hub], purpose: Far)"#, sections),
        &[],
    );
    for floor in floors_of(&content, "test") {
        assert!(
            floor.rooms[1..5].iter().map(|room| content.name(room.tileset)).eq(["prison", "caves", "caves", "prison"])
        );
        assert!(
            floor
                .mobs(&content)
                .all(|(name, spawn)| (name == "rat") == (floor.room(spawn.room).purpose != Purpose::Far))
        );
    }
}

#[test]
fn invalid_steps_are_refused_when_the_level_loads() {
    for (steps, cause) in [
        ("(step: Single)", "needs a Goal"),
        ("(step: Goal), (step: Start)", "only the first"),
        ("(step: Goal, count: 2)", "exactly once"),
        ("(step: Boss), (step: Single), (step: Goal)", "must come before Boss"),
        (r#"(step: Single, label: "hall"), (step: Goal, from: Label("hal"))"#, "did you mean `hall`?"),
        (r#"(step: Goal, purpose: Section("den"))"#, "no section called `den`"),
        ("(step: Goal, from: Most(FromBoss))", "needs an earlier boss"),
        ("(step: Goal, lay: [Hub])", "`lay` means nothing"),
        ("(step: Straight(length: 2), lay: [Shop]), (step: Goal)", "`lay` takes only"),
        ("(step: Single, end: Shop, size: TwoByTwo), (step: Goal)", "cannot be 2×2"),
        ("(step: Branch([(step: Connect(chance: 1))])), (step: Goal)", "branches and arenas only"),
        ("(step: Straight(length: 100), count: 100), (step: Goal)", "the limit is 10,000"),
        ("(step: Single, size: TwoByTwo), (step: Goal)", "`ruins/hubs` has no Hub with 2×2 cells"),
    ] {
        let message = error_for(steps);
        assert!(message.contains(cause) && message.contains("levels/test.ron:"), "{steps}\n{message}");
    }
}

#[test]
fn a_level_that_cannot_be_built_names_the_step_and_restriction_and_falls_back_to_another() {
    let content =
        load(&level_text("(step: Area(rooms: 30)), (step: Arena, limits: (distance: 99)), (step: Goal)", "", ""), &[]);
    let id = content.find("test").unwrap();
    let seed = Seed::from(1);
    let mut trace = Trace::detailed();
    let error = build(&content, id, &seed, &mut trace).unwrap_err().to_string();
    assert!(error.starts_with("levels/test.ron:7:") && error.contains("arena: restriction `distance`"), "{error}");
    let trace_text = trace.to_text(&content);
    assert!(
        ["step 2: area (levels/test.ron:7)", "placed hub at", "rejected", "failed at arena"]
            .iter()
            .all(|part| trace_text.contains(part))
    );

    let (floor, notice) = build_with_fallback(&content, id, &seed);
    assert_eq!((content.name(floor.level), crate::dungeon::verify(&content, &floor)), ("prison", Ok(())));
    assert!(notice.unwrap().describe(&content).contains("restriction `distance`"));
}

#[test]
fn a_hopeless_search_stops_when_its_work_budget_runs_out() {
    let hopeless = "(step: Branch([(step: Area(rooms: 40)), (step: Branch([(step: Area(rooms: 40)), (step: Single, limits: (distance: 0))]), from: AnyHub)]))";
    assert!(
        error_for(&format!("(step: Area(rooms: 3000)), {hopeless}, (step: Goal)"))
            .contains("of 1 attempts failed at branch")
    );
}

#[test]
fn when_no_level_at_all_can_be_built_the_floor_is_an_empty_room() {
    let impossible = level_text("(step: Goal, limits: (distance: (90, 99)))", "", "");
    let names: Vec<_> = BUILT_IN.levels().iter().map(|name| format!("levels/{name}.ron")).collect();
    let files: Vec<_> = names.iter().map(|path| (path.as_str(), impossible.as_str())).collect();
    let content = load(&impossible, &files);
    let level = content.find("test").unwrap();
    let (floor, notice) =
        crate::dungeon::fallback::build_or_replace(&content, level, &Seed::from(1), || content.clone());
    assert!(notice.unwrap().describe(&content).contains("an empty room") && floor.rooms.len() == 1);
}
