//! Checks a template's tiles and spots (the tiles marked for spawns), so that every floor made with it is enclosed and
//! walkable.

use super::{AreaContent, DOOR_APPROACH_DEPTH, DOOR_CLEARANCE, Spot, Template};
use crate::content::defs::{TileDef, TileKind};
use crate::grid::{Block, Bounds, Direction, Grid, Tile, flood};

/// Which problems to report. One gap in a wall can cause dozens of problems. The editor marks them all on its canvas,
/// but a list of errors needs only the first.
#[derive(Clone, Copy)]
pub(in crate::content) enum ReportLevel {
    FirstOfEachKind,
    All,
}

pub(super) struct TileProblem {
    pub at: Tile,
    /// Whether the problem is in the `spots` picture rather than in `tiles`.
    pub in_spots: bool,
    pub message: String,
}

/// The problems of `template`, with `tiles` as the result of one choice of secondary layers.
pub(super) fn tile_problems(
    template: &Template,
    tiles: &Grid<&TileDef>,
    all_tiles: &[TileDef],
    report_level: ReportLevel,
) -> Vec<TileProblem> {
    let shape = &template.shape;
    let edges = Block::of_size(shape.drawn_socket.cells).edges();
    let doors = edges.filter(|&(_, side)| shape.has_cut_doors || shape.drawn_socket.doors.contains(side));
    let doors = doors.map(|(cell, side)| (cell.doorway(side), side)).collect();
    let mut may_block = Grid::filled(tiles.bounds(), false);
    let spots = template.spots.iter().filter(|(_, spot)| matches!(spot, Spot::Loot | Spot::Prop));
    let fixed = spots.map(|&(at, _)| at).chain(template.props.iter().map(|&(at, _)| at));
    fixed.chain(area_tiles(template, AreaContent::may_block)).for_each(|at| may_block[at] = true);

    let checker = TemplateChecker { template, tiles, all_tiles, doors, may_block };
    let checks = [
        (checker.bad_edges(), false),
        (checker.open_to_void(), false),
        (checker.blocked_doors(), false),
        (checker.misplaced_spots(), true),
        (checker.misplaced_enemies(), true),
        (checker.unreachable_tiles(), false),
    ];
    let max_per_check = if matches!(report_level, ReportLevel::All) { usize::MAX } else { 1 };
    let mut problems = Vec::new();
    for (messages, in_spots) in checks {
        problems.extend(messages.into_iter().take(max_per_check).map(|(at, message)| TileProblem {
            at,
            in_spots,
            message,
        }));
    }
    problems
}

/// The tiles of the areas whose content passes `wanted`.
fn area_tiles(template: &Template, wanted: fn(&AreaContent) -> bool) -> impl Iterator<Item = Tile> {
    template.areas.iter().filter(move |area| wanted(&area.of)).flat_map(|area| area.tiles.iter().copied())
}

/// Problems, each with the tile that has it.
type TileMessages = Vec<(Tile, String)>;

fn with_message(tiles: impl Iterator<Item = Tile>, message: &str) -> TileMessages {
    tiles.map(|at| (at, message.into())).collect()
}

/// What something must start on.
#[derive(Clone, Copy)]
enum Support {
    Steady,
    Floor,
    /// Floor, a liquid, or a track over a pit.
    Any,
}

struct TemplateChecker<'a> {
    template: &'a Template,
    tiles: &'a Grid<&'a TileDef>,
    /// The table of all tiles, which has those that the template's can change into.
    all_tiles: &'a [TileDef],
    /// Every doorway that the template has or could have.
    doors: Vec<(Bounds, Direction)>,
    /// The tiles that may be blocked at run time: a prop may be solid, and so may a chest on a loot spot.
    may_block: Grid<bool>,
}

impl TemplateChecker<'_> {
    /// The edges of the picture that `at` lies on.
    fn sides(&self, at: Tile) -> impl Iterator<Item = Direction> + Clone {
        Direction::ALL.into_iter().filter(move |&side| !self.tiles.bounds().contains(at.step(side)))
    }

    /// Whether `at` lies on an open side of a kit piece.
    fn is_on_open_side(&self, at: Tile) -> bool {
        self.sides(at).next().is_some()
            && self.sides(at).all(|side| self.template.shape.drawn_socket.open_sides.contains(side))
    }

    /// Finds doors that do not match `doors`, gaps in the outer wall, and obstacles on an open side.
    fn bad_edges(&self) -> TileMessages {
        let messages = self.tiles.iter().filter_map(|(at, tile)| {
            let drawn_door =
                self.doors.iter().find(|(doorway, _)| !self.template.shape.has_cut_doors && doorway.contains(at));
            let message = match (drawn_door, tile.kind) {
                (Some(_), TileKind::Door) => return None,
                (Some((_, side)), _) => format!("`doors` asks for a door here, 3 tiles wide, facing {}", side.name()),
                (None, TileKind::Door) => "`doors` has no door here".into(),
                (None, TileKind::Floor) if self.is_on_open_side(at) && tile.is_plain() => return None,
                _ if self.is_on_open_side(at) => "an area connection must be plain floor from wall to wall".into(),
                _ if tile.is_plain_wall_or_void() || self.sides(at).next().is_none() => return None,
                _ => "the edge of a room must be wall, apart from its doors".into(),
            };
            Some((at, message))
        });
        messages.collect()
    }

    fn open_to_void(&self) -> TileMessages {
        let touches_open_tile = |at: Tile| {
            at.around(1).tiles().any(|near| self.tiles.get(near).is_some_and(|tile| !tile.is_plain_wall_or_void()))
        };
        let leaks =
            self.tiles.bounds().tiles().filter(|&at| self.tiles[at].kind == TileKind::Void && touches_open_tile(at));
        with_message(leaks, "only a wall may touch the void")
    }

    /// The tiles just inside each door, which must stay clear.
    fn door_approaches(&self) -> impl Iterator<Item = Tile> {
        let rows = |&(doorway, side): &(Bounds, Direction)| {
            (1..=DOOR_APPROACH_DEPTH).map(move |row| doorway.offset(-side.offset() * row))
        };
        self.doors.iter().flat_map(rows).flat_map(Bounds::tiles)
    }

    fn blocked_doors(&self) -> TileMessages {
        let must_be = |what| format!("the {DOOR_APPROACH_DEPTH} rows inside a door must be floor {what}");
        let messages = self.door_approaches().filter_map(|at| match self.tiles[at] {
            tile if tile.kind != TileKind::Floor || self.may_block[at] => {
                Some((at, must_be("with no prop or loot on it")))
            }
            tile if !tile.is_steady(self.all_tiles) => {
                Some((at, must_be("that does not move, give way or have a track")))
            }
            _ => None,
        });
        messages.collect()
    }

    fn misplaced_spots(&self) -> TileMessages {
        let Template { spots, props, areas, .. } = self.template;
        let of_spots = spots.iter().map(|&(at, spot)| match spot {
            Spot::Enemy => (at, Support::Floor),
            Spot::Boss => (at, Support::Any),
            Spot::Loot | Spot::Player | Spot::Prop => (at, Support::Steady),
        });
        let of_areas = areas.iter().flat_map(|area| {
            let support = match *area.of {
                AreaContent::Mob(_) | AreaContent::Prop(_) => Support::Any,
                AreaContent::Group(_) => Support::Floor,
                AreaContent::Pickup(_) | AreaContent::Weapon(_) | AreaContent::Table(_) => Support::Steady,
            };
            area.tiles.iter().map(move |&at| (at, support))
        });
        let marks = of_spots.chain(props.iter().map(|&(at, _)| (at, Support::Any))).chain(of_areas);
        let messages = marks.filter_map(|(at, support)| {
            let message = match (self.tiles[at], support) {
                (tile, Support::Any) if tile.is_liquid_or_track() => return None,
                (tile, _) if tile.kind != TileKind::Floor => "a spot or prop must stand on floor",
                _ if self.is_on_open_side(at) => "nothing may stand on an area connection",
                (tile, Support::Steady) if !tile.is_steady(self.all_tiles) => {
                    "this needs floor that does not move, give way or have a track"
                }
                _ => return None,
            };
            Some((at, message.into()))
        });
        messages.collect()
    }

    fn misplaced_enemies(&self) -> TileMessages {
        let spots = self.template.spots.iter().filter(|(_, spot)| matches!(spot, Spot::Enemy | Spot::Boss));
        let enemies = spots.map(|&(at, _)| at).chain(area_tiles(self.template, AreaContent::is_enemy));
        if self.template.designation.is_hall() {
            return with_message(enemies, "a hall never locks, so it holds no enemies");
        }
        let near_doors =
            enemies.filter(|&at| self.doors.iter().any(|(doorway, _)| doorway.grown(DOOR_CLEARANCE).contains(at)));
        with_message(near_doors, &format!("an enemy cannot start within {DOOR_CLEARANCE} tiles of a door"))
    }

    fn unreachable_tiles(&self) -> TileMessages {
        let bounds = self.tiles.bounds();
        let open = Grid::from_fn(bounds, |at| self.tiles[at].is_lasting_ground(self.all_tiles) && !self.may_block[at]);
        let entrance =
            self.door_approaches().chain(bounds.tiles().filter(|&at| self.is_on_open_side(at))).find(|&at| open[at]);
        let reached = flood(bounds, entrance, |at| open[at]);
        let is_within_reach = |at: Tile| {
            reached.reaches(at) || !open[at] && at.neighbours().iter().any(|&neighbour| reached.reaches(neighbour))
        };
        let unreachable = self.door_approaches().filter(|&at| open[at] && !reached.reaches(at));
        let doors = with_message(unreachable, "the doors do not connect: there is no way on foot to this one");
        if !doors.is_empty() {
            return doors;
        }
        // Floor that comes and goes may lie beyond other tiles that change, but lasting floor may not.
        let is_passable = |at: Tile| self.tiles[at].kind.is_ground() || !self.tiles[at].changes.is_empty();
        let reached_at_times = flood(bounds, entrance, is_passable);
        let is_cut_off = |&at: &Tile| match self.tiles[at] {
            tile if tile.is_unstable(self.all_tiles) => !reached_at_times.reaches(at),
            tile => tile.kind == TileKind::Floor && !is_within_reach(at),
        };
        let message =
            "this floor cannot be reached on foot from the doors (props, loot and changing tiles may block the way)";
        with_message(bounds.tiles().filter(is_cut_off), message)
    }
}
