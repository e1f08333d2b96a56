//! What a template must be like so that every floor made with it is sealed and can be walked.

use super::{Doors, Spot, Template};
use crate::content::defs::TileKind;
use crate::grid::{Block, Bounds, Cell, Direction, Grid, Tile, flood};

/// Enemies start more than this many tiles from any door.
const DOOR_CLEARANCE: i32 = 3;
/// How many rows inside a door are kept clear.
const LANDING_DEPTH: i32 = 2;

pub(super) struct Flaw {
    pub at: Tile,
    /// Whether it is in the picture of spots or that of tiles.
    pub in_spots: bool,
    pub message: String,
}

/// The first flaw of each sort.
pub(super) fn flaws(template: &Template, kinds: &Grid<TileKind>) -> Vec<Flaw> {
    let block = Block { origin: Cell::default(), size: template.cells };
    let doors: Vec<(Bounds, Direction)> = block
        .edges()
        .filter(|&(_, side)| match template.doors {
            Doors::Drawn(layout) => layout.doors().contains(side),
            Doors::Cut => true,
        })
        .map(|(cell, side)| (cell.doorway(side), side))
        .collect();
    let room = Room { template, kinds, doors };
    let in_tiles = [room.bad_edge(), room.open_to_void(), room.blocked_landing()].map(|flaw| (flaw, false));
    let in_spots = [room.misplaced_mark(), room.enemy_by_a_door()].map(|flaw| (flaw, true));
    let found = in_tiles.into_iter().chain(in_spots).chain([(room.cut_off(), false)]);
    found.filter_map(|(flaw, in_spots)| flaw.map(|(at, message)| Flaw { at, in_spots, message })).collect()
}

type Found = Option<(Tile, String)>;

struct Room<'a> {
    template: &'a Template,
    kinds: &'a Grid<TileKind>,
    /// Every doorway that it has or could have.
    doors: Vec<(Bounds, Direction)>,
}

impl Room<'_> {
    fn bad_edge(&self) -> Found {
        let inside = self.kinds.bounds().grown(-1);
        self.kinds.iter().find_map(|(at, &kind)| {
            let drawn =
                self.doors.iter().find(|(doorway, _)| self.template.doors != Doors::Cut && doorway.contains(at));
            let message = match (drawn, kind) {
                (Some(_), TileKind::Door) => return None,
                (Some((_, side)), _) => format!("`doors` asks for a door here, 3 tiles wide, facing {}", side.name()),
                (None, TileKind::Door) => "`doors` has no door here".into(),
                (None, kind) if kind.is_solid() || inside.contains(at) => return None,
                (None, _) => "the edge of a room must be wall, apart from its doors".into(),
            };
            Some((at, message))
        })
    }

    fn open_to_void(&self) -> Found {
        let by_open = |at: Tile| at.around(1).tiles().any(|near| self.kinds.get(near).is_some_and(|kind| !kind.is_solid()));
        let (at, _) = self.kinds.iter().find(|&(at, &kind)| kind == TileKind::Void && by_open(at))?;
        Some((at, "only a wall may touch the void".into()))
    }

    fn landings(&self) -> impl Iterator<Item = Tile> {
        let rows = |&(doorway, side): &(Bounds, Direction)| {
            (1..=LANDING_DEPTH).map(move |row| doorway.offset(-side.offset() * row))
        };
        self.doors.iter().flat_map(rows).flat_map(Bounds::tiles)
    }

    fn blocked_landing(&self) -> Found {
        let at = self.landings().find(|&at| self.kinds[at] != TileKind::Floor || self.may_block(at))?;
        Some((at, format!("the {LANDING_DEPTH} rows inside a door must be floor with no prop or loot on it")))
    }

    fn marks(&self) -> impl Iterator<Item = Tile> {
        self.template.spots.iter().map(|&(at, _)| at).chain(self.template.props.iter().map(|&(at, _)| at))
    }

    fn misplaced_mark(&self) -> Found {
        let at = self.marks().find(|&at| self.kinds[at] != TileKind::Floor)?;
        Some((at, "a spot or prop must stand on floor".into()))
    }

    fn enemy_by_a_door(&self) -> Found {
        let by_door = |at| self.doors.iter().any(|(doorway, _)| doorway.grown(DOOR_CLEARANCE).contains(at));
        let &(at, _) =
            self.template.spots.iter().find(|&&(at, spot)| matches!(spot, Spot::Enemy | Spot::Boss) && by_door(at))?;
        Some((at, format!("an enemy cannot start within {DOOR_CLEARANCE} tiles of a door")))
    }

    /// A fixed prop may be solid, and so may a chest on a loot spot.
    fn may_block(&self, at: Tile) -> bool {
        self.template.spots.contains(&(at, Spot::Loot)) || self.template.props.iter().any(|&(prop, _)| prop == at)
    }

    fn cut_off(&self) -> Found {
        let open = Grid::from_fn(self.kinds.bounds(), |at| self.kinds[at].is_ground() && !self.may_block(at));
        let reached = flood(open.bounds(), self.landings().take(1), |at| open[at]);
        let within_reach =
            |at: Tile| reached.reaches(at) || !open[at] && at.neighbours().iter().any(|&by| reached.reaches(by));
        if let Some(at) = self.landings().find(|&at| open[at] && !reached.reaches(at)) {
            return Some((at, "the doors do not connect: there is no way on foot to this one".into()));
        }
        let (at, _) = self.kinds.iter().find(|&(at, &kind)| kind == TileKind::Floor && !within_reach(at))?;
        Some((at, "this floor cannot be reached on foot from the doors (props and loot may block the way)".into()))
    }
}
