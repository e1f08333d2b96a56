//! What a template must be like so that every floor made with it is sealed and can be walked.

use super::{Asked, DOOR_CLEARANCE, LANDING_DEPTH, Spot, Template};
use crate::content::defs::{TileDef, TileKind};
use crate::grid::{Block, Bounds, Direction, Grid, Tile, flood};

/// Which flaws to tell of. One gap in a wall can make dozens, which a picture can show but a list cannot.
#[derive(Clone, Copy)]
pub(in crate::content) enum Flaws {
    FirstOfEachSort,
    All,
}

pub(super) struct Flaw {
    pub at: Tile,
    /// Whether it is in the picture of spots or that of tiles.
    pub in_spots: bool,
    pub message: String,
}

/// The flaws in one face of `template`.
pub(super) fn flaws(template: &Template, tiles: &Grid<&TileDef>, wanted: Flaws) -> Vec<Flaw> {
    let frame = &template.frame;
    let edges = Block::of_size(frame.drawn.cells).edges();
    let doors = edges.filter(|&(_, side)| frame.is_cut || frame.drawn.doors.contains(side));
    let doors = doors.map(|(cell, side)| (cell.doorway(side), side)).collect();
    let mut may_block = Grid::filled(tiles.bounds(), false);
    let spots = template.spots.iter().filter(|(_, spot)| matches!(spot, Spot::Loot | Spot::Decorator));
    let fixed = spots.map(|&(at, _)| at).chain(template.props.iter().map(|&(at, _)| at));
    fixed.chain(painted(template, Asked::may_block)).for_each(|at| may_block[at] = true);

    let room = Room { template, tiles, doors, may_block };
    let in_tiles = [room.bad_edge(), room.open_to_void(), room.blocked_landing()].map(|flaw| (flaw, false));
    let in_spots = [room.misplaced_mark(), room.misplaced_enemy()].map(|flaw| (flaw, true));
    let found = in_tiles.into_iter().chain(in_spots).chain([(room.cut_off(), false)]);
    let most = if matches!(wanted, Flaws::All) { usize::MAX } else { 1 };
    let told = found.flat_map(|(flaws, in_spots)| flaws.into_iter().take(most).map(move |flaw| (flaw, in_spots)));
    told.map(|((at, message), in_spots)| Flaw { at, in_spots, message }).collect()
}

fn painted(template: &Template, wanted: fn(&Asked) -> bool) -> impl Iterator<Item = Tile> {
    template.areas.iter().filter(move |area| wanted(&area.of)).flat_map(|area| area.tiles.iter().copied())
}

type Found = Vec<(Tile, String)>;

fn found(tiles: impl Iterator<Item = Tile>, message: &str) -> Found {
    tiles.map(|at| (at, message.into())).collect()
}

struct Room<'a> {
    template: &'a Template,
    tiles: &'a Grid<&'a TileDef>,
    /// Every doorway that it has or could have.
    doors: Vec<(Bounds, Direction)>,
    /// A prop may be solid, and so may a chest on a loot spot.
    may_block: Grid<bool>,
}

impl Room<'_> {
    /// The sides of the picture that `at` lies on.
    fn sides(&self, at: Tile) -> impl Iterator<Item = Direction> + Clone {
        Direction::ALL.into_iter().filter(move |&side| !self.tiles.bounds().contains(at.step(side)))
    }

    fn is_seam(&self, at: Tile) -> bool {
        self.sides(at).next().is_some() && self.sides(at).all(|side| self.template.frame.drawn.areas.contains(side))
    }

    fn bad_edge(&self) -> Found {
        let flaws = self.tiles.iter().filter_map(|(at, tile)| {
            let drawn = self.doors.iter().find(|(doorway, _)| !self.template.frame.is_cut && doorway.contains(at));
            let message = match (drawn, tile.does) {
                (Some(_), TileKind::Door) => return None,
                (Some((_, side)), _) => format!("`doors` asks for a door here, 3 tiles wide, facing {}", side.name()),
                (None, TileKind::Door) => "`doors` has no door here".into(),
                (None, TileKind::Floor) if self.is_seam(at) && tile.is_plain() => return None,
                _ if self.is_seam(at) => "an area connection must be plain floor from wall to wall".into(),
                _ if tile.is_rock() || self.sides(at).next().is_none() => return None,
                _ => "the edge of a room must be wall, apart from its doors".into(),
            };
            Some((at, message))
        });
        flaws.collect()
    }

    fn open_to_void(&self) -> Found {
        let by_open =
            |at: Tile| at.around(1).tiles().any(|near| self.tiles.get(near).is_some_and(|tile| !tile.is_rock()));
        let leaks = self.tiles.bounds().tiles().filter(|&at| self.tiles[at].does == TileKind::Void && by_open(at));
        found(leaks, "only a wall may touch the void")
    }

    fn landings(&self) -> impl Iterator<Item = Tile> {
        let rows = |&(doorway, side): &(Bounds, Direction)| {
            (1..=LANDING_DEPTH).map(move |row| doorway.offset(-side.offset() * row))
        };
        self.doors.iter().flat_map(rows).flat_map(Bounds::tiles)
    }

    fn blocked_landing(&self) -> Found {
        let blocked = self.landings().filter(|&at| self.tiles[at].does != TileKind::Floor || self.may_block[at]);
        found(blocked, &format!("the {LANDING_DEPTH} rows inside a door must be floor with no prop or loot on it"))
    }

    fn misplaced_mark(&self) -> Found {
        let Template { spots, props, .. } = self.template;
        let marks = spots.iter().map(|&(at, _)| at).chain(props.iter().map(|&(at, _)| at));
        let flaws = marks.chain(painted(self.template, |_| true)).filter_map(|at| match self.tiles[at].does {
            TileKind::Floor if self.is_seam(at) => Some((at, "nothing may stand on an area connection".into())),
            TileKind::Floor => None,
            _ => Some((at, "a spot or prop must stand on floor".into())),
        });
        flaws.collect()
    }

    fn misplaced_enemy(&self) -> Found {
        let spots = self.template.spots.iter().filter(|(_, spot)| matches!(spot, Spot::Enemy | Spot::Boss));
        let enemies = spots.map(|&(at, _)| at).chain(painted(self.template, Asked::is_enemy));
        if self.template.designation.is_hall() {
            return found(enemies, "a hall never locks, so it holds no enemies");
        }
        let near =
            enemies.filter(|&at| self.doors.iter().any(|(doorway, _)| doorway.grown(DOOR_CLEARANCE).contains(at)));
        found(near, &format!("an enemy cannot start within {DOOR_CLEARANCE} tiles of a door"))
    }

    fn cut_off(&self) -> Found {
        let bounds = self.tiles.bounds();
        let open = Grid::from_fn(bounds, |at| self.tiles[at].does.is_ground() && !self.may_block[at]);
        let entrance = self.landings().chain(bounds.tiles().filter(|&at| self.is_seam(at))).find(|&at| open[at]);
        let reached = flood(bounds, entrance, |at| open[at]);
        let within_reach =
            |at: Tile| reached.reaches(at) || !open[at] && at.neighbours().iter().any(|&by| reached.reaches(by));
        let stranded = self.landings().filter(|&at| open[at] && !reached.reaches(at));
        let doors = found(stranded, "the doors do not connect: there is no way on foot to this one");
        let floor = bounds.tiles().filter(|&at| doors.is_empty() && self.tiles[at].does == TileKind::Floor);
        let message = "this floor cannot be reached on foot from the doors (props and loot may block the way)";
        [found(floor.filter(|&at| !within_reach(at)), message), doors].concat()
    }
}
