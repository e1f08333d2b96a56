//! How rooms are built from templates: rotation and mirroring, optional layers, collections, kits of pieces, and
//! handmade rooms that bring their own spawns.

use std::collections::BTreeSet;

use super::*;
use crate::content::defs::RoomCollection;
use crate::content::testing::built_in_with;
use crate::grid::{DoorSet, Pose, Tile, Turns};

/// The rows of an empty template as RON, with a door centred on each of `doors` and each of `marks` drawn in.
fn template_rows(doors: &[(usize, usize)], marks: &[(usize, usize, char)]) -> String {
    let glyph = |x: usize, y: usize| match marks.iter().find(|mark| (mark.0, mark.1) == (x, y)) {
        Some(mark) => mark.2,
        None if !x.is_multiple_of(14) && !y.is_multiple_of(14) => '.',
        None if doors.iter().any(|door| door.0.abs_diff(x) + door.1.abs_diff(y) <= 1) => '+',
        None => '#',
    };
    format!("{:?}", (0..15).map(|y| (0..15).map(|x| glyph(x, y)).collect::<String>()).collect::<Vec<_>>())
}

/// Floors whose hubs all come from `rooms`. Each of `rooms` holds the fields of one template file.
fn with_hubs(rooms: &[String], steps: &str, contents: &str, extra_fields: &str) -> (Content, Vec<Floor>) {
    let files: Vec<_> = (rooms.iter().enumerate())
        .map(|(index, fields)| {
            (format!("rooms/own/{index}.ron"), format!(r#"(designation: Hub, joins: {{"own": 1}}, {fields})"#))
        })
        .chain([("rooms/collections/own.ron".into(), r#"{"own": ()}"#.into())])
        .collect();
    let files: Vec<_> = files.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect();
    let content = load(
        &level_text(&format!("{steps}, (step: Goal)"), contents, extra_fields).replace("ruins/hubs", "own"),
        &files,
    );
    let floors = floors_of(&content, "test");
    (content, floors)
}

/// The fields of a template that is only floor and outer wall, and fits any doors.
fn empty_hub() -> String {
    format!("doors: Cut, tiles: {}", template_rows(&[], &[]))
}

/// The rooms, with their floors, that are built from the template called `name`.
fn rooms_using<'a>(
    content: &'a Content,
    floors: &'a [Floor],
    name: &'a str,
) -> impl Iterator<Item = (&'a Floor, &'a Room)> {
    let rooms = floors.iter().flat_map(|floor| floor.rooms.iter().map(move |room| (floor, room)));
    rooms.filter(move |(_, room)| content.name(room.parts[0].template) == name)
}

#[test]
fn spots_and_directed_tiles_turn_and_mirror_with_their_room() {
    // The wind tile points at the cover tile, and the loot spot is on the other side of the wind tile.
    let fields = format!(
        "doors: Cut, tiles: {}, spots: {}",
        template_rows(&[], &[(3, 4, '>'), (4, 4, 'H')]),
        template_rows(&[], &[(2, 4, 'l')])
    );
    let (content, floors) =
        with_hubs(&[fields], "(step: Single, count: 3)", r#""gold": (of: Loot("coin"), amount: 4, rooms: [Hub])"#, "");
    let mut poses = BTreeSet::new();
    for (floor, room) in rooms_using(&content, &floors, "own/0") {
        let (at, direction) =
            room.bounds().tiles().find_map(|at| Some((at, content[floor.tiles[at]].points.as_ref()?.way))).unwrap();
        assert_eq!(content.name(floor.tiles[at.step(direction)]), "cover");
        assert!(floor.spawns.iter().any(|spawn| spawn.tile == at.step(direction.opposite())));
        poses.insert((room.parts[0].pose.mirrored, room.parts[0].pose.turns.count()));
    }
    assert_eq!(poses.len(), 8);
}

#[test]
fn a_room_that_may_not_turn_or_mirror_is_used_only_as_drawn() {
    let fixed =
        |flags| format!("doors: Exactly([Down, Left]), {flags}, tiles: {}", template_rows(&[(7, 14), (0, 7)], &[]));
    let (content, floors) = with_hubs(
        &[fixed("rotate: false, mirror: false"), fixed("rotate: false"), empty_hub()],
        "(step: Snake(segments: 6, length: 1))",
        "",
        "",
    );
    let poses = |name| rooms_using(&content, &floors, name).map(|(_, room)| room.parts[0].pose).collect::<Vec<_>>();
    assert!(!poses("own/0").is_empty() && poses("own/0").iter().all(|&pose| pose == Pose::default()));
    assert!(
        poses("own/1").iter().all(|pose| pose.turns == Turns::NONE) && poses("own/1").iter().any(|pose| pose.mirrored)
    );
}

#[test]
fn a_secondary_layer_is_applied_completely_or_not_at_all_by_its_chance() {
    let layer = template_rows(&[], &[(4, 4, 'o'), (9, 9, 'o'), (4, 9, 'o')]);
    let (content, floors) = with_hubs(
        &[format!("{}, secondary: [(chance: 0.25, tiles: {layer})]", empty_hub())],
        "(step: Straight(length: 9))",
        "",
        "",
    );
    let pits = |(floor, room): (&Floor, &Room)| {
        room.bounds().tiles().filter(|&at| content.name(floor.tiles[at]) == "pit").count()
    };
    let pit_counts = count_each(rooms_using(&content, &floors, "own/0").map(pits));
    assert!(pit_counts.keys().eq(&[0, 3]) && (50..100).contains(&pit_counts[&3]), "{pit_counts:?}");
}

#[test]
fn no_hub_repeats_while_another_fits_and_one_with_too_few_spots_is_not_chosen() {
    let (content, floors) = with_hubs(&vec![empty_hub(); 6], "(step: Straight(length: 5))", "", "");
    assert!((0..6).all(|index| rooms_using(&content, &floors, &format!("own/{index}")).count() == floors.len()));

    let with_spots = format!("{}, spots: {}", empty_hub(), template_rows(&[], &[(4, 4, 'l')]));
    let (content, floors) = with_hubs(
        &[empty_hub(), with_spots],
        "(step: Single)",
        r#""gold": (of: Loot("coin"), amount: 2, rooms: [Hub])"#,
        "",
    );
    assert_eq!(rooms_using(&content, &floors, "own/0").count(), 0);
}

#[test]
fn nested_collections_multiply_their_weights() {
    let nested = r#"{"inner": (rooms: {"prison/sewer": 2, "prison/tower": 0}), "outer": (rooms: {"prison/chapel": 5}, collections: {"inner": 3})}"#;
    let content = built_in_with([("rooms/collections/nested.ron", nested)]);
    let members = &content[content.find::<RoomCollection>("outer").unwrap()].members;
    assert!(
        members
            .iter()
            .map(|(&room, &weight)| (content.name(room), weight))
            .eq([("prison/chapel", 5.0), ("prison/sewer", 6.0)])
    );
}

#[test]
fn large_rooms_use_single_templates_and_kits_and_kits_have_plain_floor_between_their_pieces() {
    let content = load(
        &level_text(
            "(step: Single, size: OneByTwo), (step: Arena, from: Last), (step: Single, from: Last, count: 2), (step: Goal)",
            "",
            "",
        ),
        &[],
    );
    let mut cell_and_part_counts = BTreeSet::new();
    for floor in floors_of(&content, "test") {
        for room in floor.rooms.iter().filter(|room| room.block.cells().count() > 1) {
            cell_and_part_counts.insert((room.block.cells().count(), room.parts.len()));
            if room.parts.len() == 1 {
                continue;
            }
            for part in &room.parts {
                let drawn = content[part.template].shape.drawn_socket;
                assert_eq!(
                    [drawn.doors, drawn.open_sides].map(|sides: DoorSet| part.pose.sides(sides)),
                    [room.door_set(part.cell), room.block.areas(part.cell)]
                );
            }
            let mut seams = room.interior().tiles().filter(|at: &Tile| (at.xy() % 14).min_element() == 0);
            assert!(seams.all(|at| content.name(floor.tiles[at]) == "floor"));
        }
    }
    assert_eq!(cell_and_part_counts, [(2, 1), (2, 2), (4, 1), (4, 4)].into());
}

#[test]
fn a_handmade_room_comes_at_most_once_and_brings_its_own_contents_through_the_levels_groups() {
    let marks = [(6, 7, 'W'), (7, 7, 'W'), (8, 7, 'W'), (7, 8, 'W'), (3, 3, 'C')];
    let legend = r#"legend: {'W': Area("few", Group("weak")), 'C': Area(1, Prop("chest"))}"#;
    let handmade = format!("{}, {legend}, spots: {}", empty_hub(), template_rows(&[], &marks));
    let with_spots = format!("{}, spots: {}", empty_hub(), template_rows(&[], &[(7, 7, 'e'), (7, 8, 'e')]));
    let contents = r#""foes": (of: Enemies({"patrol": 1}), amount: 6, rooms: [Hub])"#;
    let extra_fields = r#"handmade: 0.5, groups: {"weak": "rat_pack"},"#;
    let (content, floors) =
        with_hubs(&[handmade.clone(), handmade, with_spots], "(step: Straight(length: 5))", contents, extra_fields);
    let is_handmade = |room: &&Room| !content[room.parts[0].template].areas.is_empty();
    let found = count_each(floors.iter().map(|floor| {
        let area_mobs: Vec<_> = floor.mobs(&content).filter(|(_, spawn)| spawn.contents_entry.is_none()).collect();
        assert!(area_mobs.iter().all(|(name, spawn)| *name == "rat" && is_handmade(&floor.room(spawn.room))));
        (floor.rooms.iter().filter(is_handmade).count(), area_mobs.len())
    }));
    assert!(found.keys().eq(&[(0, 0), (1, 2), (1, 3)]), "{found:?}");
}
