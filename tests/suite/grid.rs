//! Tests of directions, door layouts and coordinates. A tile is the unit of distance, and a cell is a square of 15 by
//! 15 tiles that shares its edge with its neighbours.

use glam::{IVec2, Vec2};
use microrogue::grid::Direction::{Down, Left, Right, Up};
use microrogue::grid::{Block, Bounds, Cell, Direction, DoorLayout, DoorSet, Tile, Turns, flood};

#[test]
fn all_fifteen_door_sets_keep_their_layout_through_all_four_turns() {
    assert_eq!(DoorSet::all().count(), 15);
    for set in DoorSet::all() {
        let (layout, _) = set.layout().unwrap();
        for turns in Turns::ALL {
            let turned = set.turned(turns);
            let (turned_layout, needed_turns) = turned.layout().unwrap();
            assert_eq!((turned_layout, layout.doors().turned(needed_turns)), (layout, turned));
            assert!(set.iter().all(|side| turned.contains(side.turned(turns))));
        }
    }
    let count_sets = |layout| DoorSet::all().filter(|set| set.layout().unwrap().0 == layout).count();
    assert_eq!(DoorLayout::ALL.map(count_sets), [4, 2, 4, 4, 1]);
    assert_eq!(DoorSet::default().layout(), None);
}

#[test]
fn matching_wraps_around_the_circle_of_directions() {
    assert_eq!(DoorSet::from_iter([Left, Up, Right]).layout(), Some((DoorLayout::Tee, Turns::LEFT)));
    assert_eq!(DoorSet::from_iter([Left, Up]).layout(), Some((DoorLayout::Turn, Turns::LEFT)));
    assert_eq!(DoorSet::from_iter([Down, Left, Up]).layout(), Some((DoorLayout::Tee, Turns::HALF)));
}

#[test]
fn a_turn_rotates_tiles_and_directions_alike() {
    let door = |side| Tile::at(Cell::default().doorway(side).centre()).xy();
    for turns in Turns::ALL {
        for side in Direction::ALL {
            assert_eq!(turns.point(door(side), IVec2::splat(15)), door(side.turned(turns)));
        }
    }
    let tall = IVec2::new(15, 29);
    assert_eq!(
        (Turns::RIGHT.size(tall), Turns::RIGHT.point(IVec2::ZERO, tall)),
        (IVec2::new(29, 15), IVec2::new(28, 0))
    );
}

#[test]
fn negative_coordinates_round_down() {
    assert_eq!(Tile::at(Vec2::new(-0.1, -1.0)), Tile::new(-1, -1));
    assert_eq!(Cell::new(-2, 1).origin(), Tile::new(-28, 14));
    assert_eq!([-15, -14, -1, 0].map(|x| Cell::of(Tile::new(x, 0)).xy().x), [-2, -1, -1, 0]);
    assert!(Bounds::new(Tile::new(-3, -3), IVec2::splat(2)).contains(Tile::new(-2, -2)));
    assert!(!Bounds::new(Tile::new(-3, -3), IVec2::splat(2)).contains(Tile::new(-4, -2)));
}

#[test]
fn neighbours_share_their_doorway() {
    let cell = Cell::new(-1, -1);
    for side in Direction::ALL {
        assert_eq!(cell.doorway(side), cell.step(side).doorway(side.opposite()));
        assert_eq!(cell.doorway(side).tiles().count(), 3);
    }
}

#[test]
fn the_border_of_a_block_is_the_cells_that_share_a_wall_with_it() {
    let block = Block { origin: Cell::new(-1, -1), size: IVec2::new(2, 2) };
    let mut border: Vec<_> = block.border().map(|cell| cell.xy().to_array()).collect();
    border.sort();
    assert_eq!(border, [[-2, -1], [-2, 0], [-1, -2], [-1, 1], [0, -2], [0, 1], [1, -1], [1, 0]]);
    assert_eq!(block.bounds(), Bounds::new(Tile::new(-14, -14), IVec2::splat(29)));
}

#[test]
fn a_flood_goes_around_blocked_tiles_and_downhill_cuts_no_corners() {
    let distances = flood(Tile::new(0, 0).around(1), [Tile::new(-1, 0)], |tile| tile.xy().x != 0 || tile.xy().y == 1);
    assert_eq!((distances.get(Tile::new(1, 0)), distances.get(Tile::new(0, 0))), (Some(4), None));
    assert_eq!(distances.downhill(Tile::new(1, 0)), Some(Tile::new(1, 1)));
}

#[test]
fn a_tile_holds_its_top_and_left_edges_on_both_sides_of_zero() {
    let beyond_the_limit = (f32::MIN, -4_000_000);
    for (x, column) in [(-2.0, -2), (-1.01, -2), (-0.5, -1), (-0.0, 0), (0.99, 0), (1.0, 1), beyond_the_limit] {
        assert_eq!(Tile::at(glam::Vec2::new(x, 3.5)), Tile::new(column, 3));
    }
}
