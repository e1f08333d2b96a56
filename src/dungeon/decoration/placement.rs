//! Decides where in a room a prop may be placed, so that props never block a path.

use glam::IVec2;
use rand::prelude::*;

use super::traits::{PlaceRestrictions, TileTraits};
use crate::content::defs::PropDef;
use crate::content::{Content, Id};
use crate::dungeon::floor::{Room, SpawnKind};
use crate::grid::{Bounds, Grid, Tile};

/// How many rows of tiles inside a door are kept clear.
const CLEAR_ROWS_AT_DOOR: i32 = 2;
/// `AwayFromDoors` means more than this many tiles from every door, along either axis.
const DOOR_DISTANCE: i32 = 3;
/// `NearEnemies` means at most this many tiles from an enemy, along both axes.
const ENEMY_DISTANCE: i32 = 2;

/// The tile, kind and wave of a spawn that a room already has.
pub(super) type RoomSpawn = (Tile, SpawnKind, u8);

/// An index into a room's shuffled floor tiles.
#[derive(Clone, Copy)]
pub(super) struct SearchStart(usize);

/// One room's tiles, and the props that have been placed on them so far.
pub(super) struct PropPlacer<'a> {
    content: &'a Content,
    traits: Grid<TileTraits>,
    /// The room's floor tiles, shuffled.
    floor: Vec<Tile>,
    pub props: Vec<(Tile, Id<PropDef>)>,
}

impl<'a> PropPlacer<'a> {
    /// `traits` are those of the room's tiles alone.
    pub fn new(
        content: &'a Content,
        traits: Grid<TileTraits>,
        room: &Room,
        spawns: &[RoomSpawn],
        rng: &mut impl Rng,
    ) -> Self {
        let mut floor = traits.tiles_where(|traits| traits.contains(TileTraits::FLOOR));
        floor.shuffle(rng);
        let mut placer = Self { content, traits, floor, props: Vec::with_capacity(32) };
        for door in &room.doors {
            let row = |steps: i32| door.tiles().offset(-door.side.offset() * steps);
            placer.edit(row(1).union(row(CLEAR_ROWS_AT_DOOR)), |traits| traits - TileTraits::MAY_BE_FILLED);
            placer.edit(door.tiles().grown(DOOR_DISTANCE), |traits| traits - TileTraits::AWAY_FROM_DOORS);
        }
        let mut has_enemies = false;
        for &(tile, kind, wave) in spawns {
            placer.traits[tile].remove(TileTraits::MAY_BE_FILLED);
            match kind {
                SpawnKind::Mob(_) if wave == 1 => {
                    has_enemies = true;
                    placer.edit(tile.around(ENEMY_DISTANCE), |traits| traits | TileTraits::NEAR_ENEMIES);
                }
                SpawnKind::Player => placer.edit(tile.around(1), |traits| traits - TileTraits::MAY_BE_FILLED),
                SpawnKind::Prop(prop) => placer.mark_prop(tile, prop),
                SpawnKind::Mob(_) | SpawnKind::Item(_) => {}
            }
        }
        if !has_enemies {
            placer.edit(room.bounds(), |traits| traits | TileTraits::NEAR_ENEMIES);
        }
        placer
    }

    /// Applies `change` to each tile of `area` that lies in the room.
    fn edit(&mut self, area: Bounds, change: impl Fn(TileTraits) -> TileTraits) {
        for row in self.traits.rows_within_mut(area) {
            row.iter_mut().for_each(|traits| *traits = change(*traits));
        }
    }

    #[inline]
    fn has(&self, at: Tile, traits: TileTraits) -> bool {
        self.traits.get(at).is_some_and(|found| found.contains(traits))
    }

    pub fn is_floor(&self, at: Tile) -> bool {
        self.has(at, TileTraits::FLOOR)
    }

    /// Where a search of the floor starts, so that searches try the tiles in different orders.
    pub fn random_start(&self, rng: &mut impl Rng) -> SearchStart {
        SearchStart(rng.random_range(0..self.floor.len().max(1)))
    }

    /// Like [`Self::place_on_first`], for the floor tiles that pass `is_wanted`.
    pub fn place_on_floor(
        &mut self,
        SearchStart(start): SearchStart,
        is_wanted: impl Fn(Tile) -> bool,
        prop: Id<PropDef>,
        restrictions: PlaceRestrictions,
    ) -> Option<Tile> {
        let (floor, needs) =
            (std::mem::take(&mut self.floor), TileTraits::needed_by(&self.content[prop], restrictions));
        let (before, after) = floor.split_at(start);
        let mut search = |tiles: &[Tile]| {
            let mut fits =
                |at| is_wanted(at) && self.has(at, needs) && self.try_with_companions(at, prop, restrictions);
            tiles.iter().copied().find(|&at| fits(at))
        };
        let found = search(after).or_else(|| search(before));
        self.floor = floor;
        found
    }

    /// Places `prop` without any checks.
    pub fn place(&mut self, at: Tile, prop: Id<PropDef>) {
        self.mark_prop(at, prop);
        self.props.push((at, prop));
    }

    fn mark_prop(&mut self, at: Tile, prop: Id<PropDef>) {
        self.traits[at].remove(TileTraits::NO_PROP);
        if self.content[prop].needs_path_around() {
            self.traits[at].remove(TileTraits::WALKABLE);
        }
    }

    /// Places `prop`, with its `companions`, on the first of `tiles` where they all fit. Returns that tile.
    pub fn place_on_first(
        &mut self,
        tiles: impl IntoIterator<Item = Tile>,
        prop: Id<PropDef>,
        restrictions: PlaceRestrictions,
    ) -> Option<Tile> {
        let needs = TileTraits::needed_by(&self.content[prop], restrictions);
        tiles.into_iter().find(|&at| self.has(at, needs) && self.try_with_companions(at, prop, restrictions))
    }

    /// Places `prop` and its companions, or changes nothing. The tile `at` has the traits that `prop` needs.
    #[inline(never)]
    fn try_with_companions(&mut self, at: Tile, prop: Id<PropDef>, restrictions: PlaceRestrictions) -> bool {
        let (content, count_before) = (self.content, self.props.len());
        let all_fit = self.place_unless_in_the_way(at, prop)
            && content[prop].companions.iter().all(|((x, y), other)| {
                let at = at.offset(IVec2::new(x.0, y.0));
                self.has(at, TileTraits::needed_by(&content[other.value], restrictions))
                    && self.place_unless_in_the_way(at, other.value)
            });
        if !all_fit {
            for (at, _) in self.props.drain(count_before..) {
                self.traits[at].insert(TileTraits::NO_PROP | TileTraits::WALKABLE);
            }
        }
        all_fit
    }

    fn place_unless_in_the_way(&mut self, at: Tile, prop: Id<PropDef>) -> bool {
        let fits = !self.content[prop].needs_path_around() || self.can_block(at);
        if fits {
            self.place(at, prop);
        }
        fits
    }

    /// Whether blocking `at` leaves its walkable neighbours connected around it, and every blocking prop next to it
    /// with a walkable side.
    fn can_block(&self, at: Tile) -> bool {
        let [[up_left, up, up_right], [left, _, right], [down_left, down, down_right]] = self.traits.square_around(at);
        let count =
            |tiles: [TileTraits; 4]| tiles.iter().filter(|traits| traits.contains(TileTraits::WALKABLE)).count();
        let sides = count([up, right, down, left]);
        // Two adjacent sides are linked if the corner between them is walkable too.
        let links =
            count([up & up_right & right, right & down_right & down, down & down_left & left, left & up_left & up]);
        let encloses_prop = |near: Tile| {
            !self.traits[near].intersects(TileTraits::NO_PROP | TileTraits::WALKABLE)
                && !near.neighbours().into_iter().any(|by| by != at && self.has(by, TileTraits::WALKABLE))
        };
        sides > 0 && sides <= links + 1 && !at.neighbours().into_iter().any(encloses_prop)
    }
}
