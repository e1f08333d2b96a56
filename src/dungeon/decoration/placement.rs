//! Decides where in a room a prop may be placed, so that props never block a path.

use glam::IVec2;
use rand::prelude::*;

use crate::content::defs::{PropDef, Restriction, Stance, TileDef, TileKind};
use crate::content::{Content, Id};
use crate::dungeon::floor::{Room, SpawnKind};
use crate::grid::{Direction, Grid, Tile};

/// How many rows of tiles inside a door are kept clear.
const CLEAR_ROWS_AT_DOOR: i32 = 2;
/// `AwayFromDoors` means more than this many tiles from every door, along either axis.
const DOOR_DISTANCE: i32 = 3;
/// `NearEnemies` means at most this many tiles from an enemy, along both axes.
const ENEMY_DISTANCE: i32 = 2;
/// The offsets of a tile's eight neighbours, clockwise from up. Those at even indices share an edge with the tile.
const NEIGHBOURS: [[i32; 2]; 8] = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];

/// The tile, kind and wave of a spawn that a room already has.
pub(super) type RoomSpawn = (Tile, SpawnKind, u8);

/// Whether a prop's `place` restrictions are checked. A prop always needs a free tile and may never block a path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PlaceRestrictions {
    Ignore,
    Apply,
}

#[derive(Clone, Copy, Default)]
struct PlacementTile {
    is_floor: bool,
    /// The tile neither changes nor moves under a prop.
    is_steady: bool,
    is_wall: bool,
    /// The tile can be walked on without taking damage.
    is_walkable: bool,
    has_prop: bool,
    /// The tile has a spawn, so only a flat prop may be added.
    has_spawn: bool,
    /// The tile is just inside a door or next to the player, so only a flat prop may be added.
    must_stay_clear: bool,
    is_near_door: bool,
    is_near_enemy: bool,
}

/// One room's tiles, and the props that have been placed on them so far.
pub(super) struct PropPlacer<'a> {
    content: &'a Content,
    tile_states: Grid<PlacementTile>,
    /// The room's floor tiles, shuffled.
    floor: std::rc::Rc<[Tile]>,
    has_enemies: bool,
    pub props: Vec<(Tile, Id<PropDef>)>,
}

impl<'a> PropPlacer<'a> {
    pub fn new(
        content: &'a Content,
        tiles: &Grid<Id<TileDef>>,
        room: &Room,
        spawns: &[RoomSpawn],
        rng: &mut impl Rng,
    ) -> Self {
        let tile_states = Grid::from_fn(room.bounds(), |at| {
            let tile = &content[tiles[at]];
            let is_wall = tile.kind == TileKind::Wall && tile.is_plain();
            PlacementTile {
                is_floor: tile.kind == TileKind::Floor,
                is_steady: tile.is_steady(content.tiles()),
                is_wall,
                is_walkable: tile.is_lasting_ground(content.tiles()),
                ..PlacementTile::default()
            }
        });
        let mut floor = Vec::with_capacity(room.bounds().size.element_product() as usize);
        for (at, tile_state) in tile_states.iter() {
            if tile_state.is_floor {
                floor.push(at);
            }
        }
        floor.shuffle(rng);
        let mut placer = Self { content, tile_states, floor: floor.into(), has_enemies: false, props: Vec::new() };
        for door in &room.doors {
            let rows = (1..=CLEAR_ROWS_AT_DOOR).flat_map(|row| door.tiles().offset(-door.side.offset() * row).tiles());
            placer.edit(rows, |tile_state| tile_state.must_stay_clear = true);
            placer.edit(door.tiles().grown(DOOR_DISTANCE).tiles(), |tile_state| tile_state.is_near_door = true);
        }
        for &(tile, kind, wave) in spawns {
            placer.tile_states[tile].has_spawn = true;
            match kind {
                SpawnKind::Mob(_) if wave == 1 => {
                    placer.has_enemies = true;
                    placer.edit(tile.around(ENEMY_DISTANCE).tiles(), |tile_state| tile_state.is_near_enemy = true);
                }
                SpawnKind::Player => {
                    placer.edit(tile.around(1).tiles(), |tile_state| tile_state.must_stay_clear = true)
                }
                SpawnKind::Prop(prop) => placer.mark_prop(tile, prop),
                SpawnKind::Mob(_) | SpawnKind::Item(_) => {}
            }
        }
        placer
    }

    /// Applies `change` to each of `tiles` that lies in the room.
    fn edit(&mut self, tiles: impl Iterator<Item = Tile>, change: impl Fn(&mut PlacementTile)) {
        for at in tiles {
            if let Some(tile_state) = self.tile_states.get_mut(at) {
                change(tile_state);
            }
        }
    }

    fn tile_state(&self, at: Tile) -> PlacementTile {
        self.tile_states.get(at).copied().unwrap_or_default()
    }

    pub fn is_floor(&self, at: Tile) -> bool {
        self.tile_state(at).is_floor
    }

    /// Every floor tile, in random order.
    pub fn shuffled_floor<R: Rng>(&self, rng: &mut R) -> impl Iterator<Item = Tile> + Clone + use<R> {
        let floor = self.floor.clone();
        let first = rng.random_range(0..floor.len().max(1));
        (first..floor.len()).chain(0..first).map(move |index| floor[index])
    }

    /// Places `prop` without any checks.
    pub fn place(&mut self, at: Tile, prop: Id<PropDef>) {
        self.mark_prop(at, prop);
        self.props.push((at, prop));
    }

    fn mark_prop(&mut self, at: Tile, prop: Id<PropDef>) {
        let tile_state = &mut self.tile_states[at];
        tile_state.has_prop = true;
        tile_state.is_walkable &= !self.content[prop].needs_path_around();
    }

    /// Places `prop` and the other props that its definition lists as `companions`, or changes nothing. Returns
    /// whether they were placed.
    pub fn try_place(&mut self, at: Tile, prop: Id<PropDef>, restrictions: PlaceRestrictions) -> bool {
        let content = self.content;
        let count_before = self.props.len();
        let companions =
            content[prop].companions.iter().map(|((x, y), other)| (at.offset(IVec2::new(x.0, y.0)), other.value));
        let all_fit = [(at, prop)].into_iter().chain(companions).all(|(at, prop)| {
            let def = &content[prop];
            let fits = (restrictions == PlaceRestrictions::Ignore
                || def.place.iter().all(|&rule| self.allows(at, rule)))
                && self.has_space(at, def);
            if fits {
                self.place(at, prop);
            }
            fits
        });
        if !all_fit {
            for (at, _) in self.props.drain(count_before..) {
                self.tile_states[at].has_prop = false;
                self.tile_states[at].is_walkable = true;
            }
        }
        all_fit
    }

    fn allows(&self, at: Tile, restriction: Restriction) -> bool {
        let is_wall = |side: Direction| self.tile_state(at.step(side)).is_wall;
        match restriction {
            // The bottom wall is left out, because on screen it hides the base of a prop that stands next to it.
            Restriction::WallBehind => [Direction::Up, Direction::Left, Direction::Right].into_iter().any(|side| {
                (-1..=1).all(|along| self.tile_state(at.step(side).offset(side.offset().perp() * along)).is_wall)
            }),
            Restriction::Corner => {
                (is_wall(Direction::Up) || is_wall(Direction::Down))
                    && (is_wall(Direction::Left) || is_wall(Direction::Right))
            }
            Restriction::Open => at.around(1).tiles().all(|near| self.is_floor(near)),
            Restriction::AwayFromDoors => !self.tile_state(at).is_near_door,
            Restriction::NearEnemies => !self.has_enemies || self.tile_state(at).is_near_enemy,
        }
    }

    fn has_space(&self, at: Tile, prop: &PropDef) -> bool {
        let tile_state = self.tile_state(at);
        let is_flat = prop.stance == Stance::Flat && !prop.needs_path_around();
        tile_state.is_floor
            && tile_state.is_steady
            && !tile_state.has_prop
            && (is_flat || !tile_state.has_spawn && !tile_state.must_stay_clear)
            && (prop.stance != Stance::OnWall || self.tile_state(at.step(Direction::Up)).is_wall)
            && (!prop.needs_path_around() || self.can_block(at))
    }

    /// Whether blocking `at` leaves its walkable neighbours connected around it, and every blocking prop next to it
    /// with a walkable side.
    fn can_block(&self, at: Tile) -> bool {
        let walkable = NEIGHBOURS.map(|step| self.tile_state(at.offset(step.into())).is_walkable);
        let sides = (0..8).step_by(2).filter(|&side| walkable[side]).count();
        // Two adjacent sides are linked if the corner between them is walkable too.
        let links =
            (0..8).step_by(2).filter(|&side| walkable[side] && walkable[side + 1] && walkable[(side + 2) % 8]).count();
        let is_enclosed =
            |prop: Tile| !prop.neighbours().into_iter().any(|by| by != at && self.tile_state(by).is_walkable);
        let encloses_prop =
            |near: Tile| self.tile_state(near).has_prop && !self.tile_state(near).is_walkable && is_enclosed(near);
        sides > 0 && sides <= links + 1 && !at.neighbours().into_iter().any(encloses_prop)
    }
}
