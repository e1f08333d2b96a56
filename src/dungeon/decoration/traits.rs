//! What matters about each tile of a room for placing props, as bit flags, so that one test rules most tiles out.

use bitflags::bitflags;

use crate::content::defs::{PropDef, Restriction, Stance, TileDef, TileKind};
use crate::content::{Content, Id};
use crate::grid::{Bounds, Grid};

bitflags! {
    #[derive(Clone, Copy, Default)]
    pub(super) struct TileTraits: u16 {
        const FLOOR = 1;
        /// The tile neither changes nor moves under a prop.
        const STEADY = 1 << 1;
        const WALL = 1 << 2;
        /// The tile can be walked on without taking damage.
        const WALKABLE = 1 << 3;
        const NO_PROP = 1 << 4;
        /// The tile has no spawn, and is neither just inside a door nor next to the player. Only a flat prop does without.
        const MAY_BE_FILLED = 1 << 5;
        const WALL_ABOVE = 1 << 6;
        /// This flag and the next four each meet the [`Restriction`] of that name.
        const WALL_BEHIND = 1 << 7;
        const CORNER = 1 << 8;
        const OPEN = 1 << 9;
        const AWAY_FROM_DOORS = 1 << 10;
        const NEAR_ENEMIES = 1 << 11;
    }
}

/// Whether a prop's `place` restrictions are checked. A prop always needs a free tile and may never block a path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PlaceRestrictions {
    Ignore,
    Apply,
}

impl TileTraits {
    /// The traits that a tile must have for `prop` to be placed on it.
    pub fn needed_by(prop: &PropDef, restrictions: PlaceRestrictions) -> Self {
        let is_flat = prop.stance == Stance::Flat && !prop.needs_path_around();
        let restrictions = if restrictions == PlaceRestrictions::Apply { &prop.place[..] } else { &[] };
        let restricted = restrictions.iter().map(|restriction| match restriction {
            Restriction::WallBehind => Self::WALL_BEHIND,
            Restriction::Corner => Self::CORNER,
            Restriction::Open => Self::OPEN,
            Restriction::AwayFromDoors => Self::AWAY_FROM_DOORS,
            Restriction::NearEnemies => Self::NEAR_ENEMIES,
        });
        let stance = Self::MAY_BE_FILLED.when(!is_flat) | Self::WALL_ABOVE.when(prop.stance == Stance::OnWall);
        restricted.fold(Self::FLOOR | Self::STEADY | Self::NO_PROP | stance, Self::union)
    }

    fn when(self, condition: bool) -> Self {
        Self::from_bits_retain(self.bits() * u16::from(condition))
    }

    /// The traits that follow from the nine tiles of a square, in rows, for the tile in its middle.
    #[inline]
    fn of_surroundings(
        [[up_left, up, up_right], [left, middle, right], [down_left, down, down_right]]: [[Self; 3]; 3],
    ) -> Self {
        let rows = [up_left & up & up_right, left & middle & right, down_left & down & down_right];
        // The bottom wall is left out, because on screen it hides the base of a prop that stands next to it.
        let sides = rows[0] | (up_left & left & down_left) | (up_right & right & down_right);
        Self::WALL_ABOVE.when(up.contains(Self::WALL))
            | Self::WALL_BEHIND.when(sides.contains(Self::WALL))
            | Self::CORNER.when(((up | down) & (left | right)).contains(Self::WALL))
            | Self::OPEN.when((rows[0] & rows[1] & rows[2]).contains(Self::FLOOR))
    }
}

/// The traits of each kind of tile in an empty room, by its id.
pub(super) struct TraitsByTile(Vec<TileTraits>);

impl TraitsByTile {
    pub fn new(content: &Content) -> Self {
        let traits = |tile: &TileDef| {
            TileTraits::FLOOR.when(tile.kind == TileKind::Floor)
                | TileTraits::STEADY.when(tile.is_steady(content.tiles()))
                | TileTraits::WALL.when(tile.kind == TileKind::Wall && tile.is_plain())
                | TileTraits::WALKABLE.when(tile.is_lasting_ground(content.tiles()))
                | TileTraits::NO_PROP
                | TileTraits::MAY_BE_FILLED
                | TileTraits::AWAY_FROM_DOORS
        };
        Self(content.tiles().iter().map(traits).collect())
    }

    /// The traits of the `room` of `tiles`, before its doors and spawns are marked. A border of one tile is included.
    pub fn of_room(&self, tiles: &Grid<Id<TileDef>>, room: Bounds) -> Grid<TileTraits> {
        let mut own = Grid::filled(room.grown(1), TileTraits::NO_PROP);
        for (traits, tiles) in own.rows_within_mut(room).zip(tiles.rows_within(room)) {
            traits.iter_mut().zip(tiles).for_each(|(traits, tile)| *traits = self.0[tile.index()]);
        }
        own.map_squares(|square| square[1][1] | TileTraits::of_surroundings(square))
    }
}
