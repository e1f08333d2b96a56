//! The decoration stage, which places props: choice by tag, placement restrictions, companions (props placed together),
//! flows (what spreads around a prop), and the props of the built-in levels.

use std::collections::BTreeSet;

use glam::Vec2;

use super::*;
use crate::content::Id;
use crate::content::defs::{PropDef, RoomDef, TileKind};
use crate::content::testing::built_in_with;
use crate::grid::{Direction, Tile, flood};

/// Loads a level whose hubs and halls are furnished by a room definition with the fields `definition`. `props` holds
/// extra prop definitions.
fn try_furnished(definition: &str, props: &str) -> Result<Content, Diagnostics> {
    let (definition, props) = (format!(r#"{{"test": ({definition})}}"#), format!("{{{props}}}"));
    let files = [
        ("assets/room_definitions/test.ron", definition.as_str()),
        ("assets/room_sets/test.ron", r#"{"test": {"test": 1}}"#),
        ("assets/decorators/test.ron", props.as_str()),
    ];
    let steps = "(step: Straight(length: 6), lay: [Hub, BigHall]), (step: Secret(halls: 0)), (step: Goal)";
    try_load(&level_text(steps, "", r#"furnish: {Hub: "test", BigHall: "test"},"#), &files)
}

/// Floors whose hubs and halls are all furnished by `definition`.
fn furnished(definition: &str, props: &str) -> (Content, Vec<Floor>) {
    let content = try_furnished(definition, props).unwrap_or_else(|errors| panic!("{errors}"));
    let floors = floors_of(&content, "test");
    (content, floors)
}

impl Floor {
    fn props(&self) -> impl Iterator<Item = (Id<PropDef>, &Spawn)> {
        self.spawns
            .iter()
            .filter_map(|spawn| if let SpawnKind::Prop(prop) = spawn.kind { Some((prop, spawn)) } else { None })
    }

    /// The tiles of the props called `name`.
    fn prop_tiles(&self, content: &Content, name: &str) -> BTreeSet<Tile> {
        self.props().filter(|&(prop, _)| content.name(prop) == name).map(|(_, spawn)| spawn.tile).collect()
    }
}

#[test]
fn a_tag_on_thirty_splatters_is_no_likelier_than_a_single_entry() {
    let splatters: String = (0..30)
        .map(|index| format!(r#""splat_{index}": (sprite: "props/ash", stance: Flat, tags: ["splat"]),"#))
        .collect();
    let (content, floors) = furnished(r#"floor: (10, {Tag("splat"): 1, Id("ash"): 1})"#, &splatters);
    let counts = count_each(floors.iter().flat_map(Floor::props).map(|(prop, _)| content.name(prop)));
    let splats: Vec<u32> =
        counts.iter().filter(|(name, _)| name.starts_with("splat")).map(|(_, &count)| count).collect();
    assert!(splats.len() == 30 && splats.iter().sum::<u32>().abs_diff(counts["ash"]) < counts["ash"] / 8, "{counts:?}");
}

#[test]
fn a_rug_is_placed_whole_or_not_at_all() {
    let (content, floors) = furnished(r#"floor: (30, {Id("rug"): 1, Id("crate"): 1})"#, "");
    for floor in &floors {
        let rugs = floor.prop_tiles(&content, "rug");
        assert!((3..7 * 15).contains(&rugs.len()));
        for (name, offset) in
            [("rug_nw", [-1, 0]), ("rug_ne", [1, 0]), ("rug_sw", [-1, 1]), ("rug_s", [0, 1]), ("rug_se", [1, 1])]
        {
            assert_eq!(floor.prop_tiles(&content, name), rugs.iter().map(|at| at.offset(offset.into())).collect());
        }
    }
}

#[test]
fn a_bookshelf_has_three_wall_tiles_behind_it_and_is_never_in_front_of_a_door() {
    let (content, floors) = furnished(r#"floor: (50, {Id("bookshelf"): 1})"#, "");
    for floor in &floors {
        let doors = floor.rooms.iter().flat_map(|room| &room.doors);
        let door_approaches: BTreeSet<_> = doors
            .flat_map(|door| [1, 2].map(|row| door.tiles().offset(-door.side.offset() * row)))
            .flat_map(|row| row.tiles())
            .collect();
        let is_wall = |at: Tile| content.name(floor.tiles[at]) == "wall";
        let has_wall_behind = |at: &Tile| {
            Direction::ALL
                .iter()
                .any(|&side| (-1..=1).all(|along| is_wall(at.step(side).offset(side.offset().perp() * along))))
        };
        let shelves = floor.prop_tiles(&content, "bookshelf");
        assert!(shelves.len() > 10 && shelves.iter().all(has_wall_behind) && shelves.is_disjoint(&door_approaches));
    }
}

#[test]
fn the_other_restrictions_hold_and_many_props_block_no_path() {
    let prop = |name: &str| format!(r#""{name}": (sprite: "props/ash", pathing: BlocksAll, place: [{name}]),"#);
    let entries = r#"floor: (50, {Id("Corner"): 1, Id("Open"): 1, Id("AwayFromDoors"): 1, Id("spikes"): 1}), walls: (9, {Id("torch"): 1})"#;
    let (content, floors) = furnished(entries, &["Corner", "Open", "AwayFromDoors"].map(prop).concat());
    for floor in &floors {
        let kind = |at: Tile| content[floor.tiles[at]].kind;
        let assert_all = |name, rule: &dyn Fn(Tile) -> bool| {
            assert!(
                floor.prop_tiles(&content, name).into_iter().map(rule).reduce(|a, b| a && b) == Some(true),
                "{name}"
            )
        };
        assert_all("Corner", &|at| {
            at.neighbours().into_iter().filter(|&neighbour| kind(neighbour) == TileKind::Wall).count() >= 2
        });
        assert_all("Open", &|at| at.around(1).tiles().all(|near| kind(near) == TileKind::Floor));
        assert_all("AwayFromDoors", &|at| {
            at.around(3).tiles().all(|near| {
                floor.tiles.get(near).is_none()
                    || kind(near) != TileKind::Door
                    || !floor.rooms.iter().any(|room| room.bounds().contains(at) && room.bounds().contains(near))
            })
        });
        assert_all("torch", &|at| kind(at.step(Direction::Up)) == TileKind::Wall);
    }
}

#[test]
fn water_flows_only_over_tiles_that_can_be_reached_from_its_source() {
    let (content, floors) = furnished(
        r#"floor: (1, {Id("well"): 1})"#,
        r#""well": (sprite: "props/ash", flow: (of: Surface("water"), radius: 5))"#,
    );
    let mut dry_tiles = 0;
    for floor in &floors {
        let wells = floor.prop_tiles(&content, "well");
        let wet: BTreeSet<_> = floor.surfaces.iter().map(|&(at, _)| at).collect();
        let is_floor = |at: Tile| content[floor.tiles[at]].kind == TileKind::Floor;
        let reached = flood(floor.tiles.bounds(), wells.iter().copied(), |at| is_floor(at) && wet.contains(&at));
        let is_near = |at: Tile, radius| wells.iter().any(|well| well.centre().distance(at.centre()) <= radius);
        assert!(wet.len() > 50 && wet.iter().all(|&at| is_floor(at) && reached.reaches(at) && is_near(at, 5.0)));
        dry_tiles +=
            floor.tiles.bounds().tiles().filter(|&at| is_floor(at) && is_near(at, 4.0) && !wet.contains(&at)).count();
    }
    assert!(dry_tiles > 30, "walls and pits kept only {dry_tiles} tiles dry");
}

#[test]
fn props_flow_by_tag_around_their_source() {
    let (content, floors) = furnished(r#"floor: (1, {Id("glow_mushroom"): 1})"#, "");
    for floor in &floors {
        let sources = floor.prop_tiles(&content, "glow_mushroom");
        let spread = &floor.prop_tiles(&content, "toadstools") | &floor.prop_tiles(&content, "inkcaps");
        assert!(
            spread.len() > 7
                && spread.iter().all(|at| sources.iter().any(|source| source.centre().distance(at.centre()) <= 2.6))
        );
    }
}

#[test]
fn definitions_that_could_never_be_placed_are_errors() {
    let prop = |fields| format!(r#""a": (sprite: "props/ash", {fields})"#);
    for (definition, props, cause) in [
        (
            r#"floor: (1, {Tag("blod"): 1})"#,
            String::new(),
            "no decorator carries the tag `blod`; did you mean `blood`?",
        ),
        ("", prop(r#"companions: [((1, 0), "a")]"#), "its own companion"),
        ("", prop(r#"companions: [((1, 0), "rug")]"#), "cannot have companions"),
        ("", prop(r#"companions: [((1, 0), "ash"), ((1, 0), "ribs")]"#), "already at this offset"),
        ("", prop(r#"flow: (of: Props(Id("a"), 1), radius: 2)"#), "a flow or companions of its own"),
        ("", prop(r#"flow: (of: Props(Tag("nothing"), 1), radius: 2)"#), "no decorator carries"),
        ("", prop(r#"flow: (radius: 2)"#), "`of` is missing"),
        ("", prop(r#"flow: (of: Surface("oil_fire"), radius: 2)"#), "cannot start with"),
        ("", prop("burn_time: 2"), "needs `health`"),
    ] {
        let errors = try_furnished(definition, &props).unwrap_err().errors;
        assert!(errors[0].message.contains(cause) && errors[0].file.ends_with("test.ron"), "{errors:?}");
    }
}

#[test]
fn editing_a_prop_moves_no_wall_or_enemy() {
    let edit = r#"{"torch": (sprite: "props/ash", pathing: BlocksAll, huddle: 9), "candles": (sprite: "props/ash", place: [Open], huddle: 4)}"#;
    let edited = built_in_with([("assets/decorators/edit.ron", edit)]);
    for level in ["prison", "crypt"] {
        for (before, after) in floors_of(&BUILT_IN, level).iter().zip(&floors_of(&edited, level)) {
            assert!(
                before.tiles == after.tiles
                    && before.mobs(&BUILT_IN).eq(after.mobs(&edited))
                    && before.spawns != after.spawns
            );
        }
    }
}

#[test]
fn the_built_in_levels_have_many_props_and_every_fight_has_a_hazard_near_its_enemies() {
    let (mut seen, mut without_hazard) = (BTreeSet::new(), BTreeSet::new());
    for level in BUILT_IN.levels() {
        for floor in floors_of(&BUILT_IN, level) {
            seen.extend(floor.props().map(|(prop, _)| prop));
            assert!(
                floor.props().count() >= 5 * floor.rooms.iter().flat_map(|room| room.block.cells()).count(),
                "{level}"
            );
            // A boss has to be led to the hazards of its room.
            let fights = floor.mobs(&BUILT_IN).map(|(_, spawn)| spawn.room);
            for room in
                fights.filter(|&room| floor.room(room).designation != Designation::Boss).collect::<BTreeSet<_>>()
            {
                let hazards = floor
                    .props()
                    .filter(|(prop, spawn)| spawn.room == room && BUILT_IN.tagged("hazard").contains(prop));
                let moves_or_changes = |&at: &Tile| {
                    let tile = &BUILT_IN[floor.tiles[at]];
                    !tile.changes.is_empty() || tile.track.is_some() || tile.current(Vec2::X) != Vec2::ZERO
                };
                let tiles = floor.room(room).bounds().tiles().filter(moves_or_changes);
                let mut surroundings = hazards.map(|(_, hazard)| hazard.tile).chain(tiles).map(|at| at.around(2));
                let is_near_enemy =
                    surroundings.any(|near| floor.mobs(&BUILT_IN).any(|(_, mob)| near.contains(mob.tile)));
                without_hazard.extend((!is_near_enemy).then(|| BUILT_IN.name(floor.room(room).parts[0].template)));
            }
        }
    }
    assert!(without_hazard.is_empty(), "{without_hazard:?}");
    let sprites: BTreeSet<_> = seen.iter().map(|&prop| BUILT_IN[prop].sprite).collect();
    let breakable = seen.iter().filter(|&&prop| BUILT_IN[prop].blocks_walkers() && BUILT_IN[prop].health.is_some());
    assert!(sprites.len() >= 80 && breakable.count() >= 15 && BUILT_IN.all::<RoomDef>().count() >= 25);
}
