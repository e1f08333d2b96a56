//! One room's floor while it is furnished: where a prop may go, so that every way through stays open.

use glam::IVec2;
use rand::prelude::*;

use crate::content::defs::{PropDef, Restriction, Stance, TileDef, TileKind};
use crate::content::{Content, Id};
use crate::dungeon::floor::{Room, Spawn, Thing};
use crate::grid::{Direction, Grid, Tile};

/// In tiles along either axis: from a door, where nothing is in the way; from a door, for `AwayFromDoors`; from an
/// enemy, for `NearEnemies`.
const LANDING: i32 = 2;
const DOOR_DISTANCE: i32 = 3;
const ENEMY_DISTANCE: i32 = 2;
/// The tiles round a tile, in order, starting with one that shares its edge.
const RING: [[i32; 2]; 8] = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Demand {
    /// Only that there is room, and that no way is shut.
    Room,
    /// The prop's restrictions too.
    Everything,
}

#[derive(Clone, Copy, Default)]
struct Square {
    is_floor: bool,
    is_wall: bool,
    /// It can be walked on without harm.
    is_open: bool,
    has_prop: bool,
    /// Someone or something else starts here, so only what lies flat may be under it.
    is_taken: bool,
    is_landing: bool,
    is_by_door: bool,
    is_by_enemy: bool,
}

pub(super) struct Plot<'a> {
    content: &'a Content,
    squares: Grid<Square>,
    /// Its floor, in random order.
    floor: std::rc::Rc<[Tile]>,
    has_enemies: bool,
    pub props: Vec<(Tile, Id<PropDef>)>,
}

impl<'a> Plot<'a> {
    pub fn new(
        content: &'a Content,
        tiles: &Grid<Id<TileDef>>,
        room: &Room,
        present: &[Spawn],
        rng: &mut impl Rng,
    ) -> Self {
        let squares = Grid::from_fn(room.bounds(), |at| {
            let tile = &content[tiles[at]];
            let is_wall = tile.does == TileKind::Wall && tile.is_plain();
            Square {
                is_floor: tile.does == TileKind::Floor,
                is_wall,
                is_open: tile.does.is_ground(),
                ..Square::default()
            }
        });
        let mut floor = Vec::with_capacity(room.bounds().size.element_product() as usize);
        squares.iter().filter(|(_, square)| square.is_floor).for_each(|(at, _)| floor.push(at));
        floor.shuffle(rng);
        let mut plot = Self { content, squares, floor: floor.into(), has_enemies: false, props: Vec::new() };
        for door in &room.doors {
            let rows = (1..=LANDING).flat_map(|row| door.tiles().offset(-door.side.offset() * row).tiles());
            plot.edit(rows, |square| square.is_landing = true);
            plot.edit(door.tiles().grown(DOOR_DISTANCE).tiles(), |square| square.is_by_door = true);
        }
        for spawn in present {
            plot.squares[spawn.tile].is_taken = true;
            match spawn.thing {
                Thing::Mob(_) if spawn.wave == 1 => {
                    plot.has_enemies = true;
                    plot.edit(spawn.tile.around(ENEMY_DISTANCE).tiles(), |square| square.is_by_enemy = true);
                }
                Thing::Player => plot.edit(spawn.tile.around(1).tiles(), |square| square.is_landing = true),
                Thing::Prop(prop) => plot.mark(spawn.tile, prop),
                Thing::Mob(_) | Thing::Item(_) => {}
            }
        }
        plot
    }

    fn edit(&mut self, tiles: impl Iterator<Item = Tile>, change: impl Fn(&mut Square)) {
        tiles.for_each(|at| self.squares.get_mut(at).into_iter().for_each(&change));
    }

    fn square(&self, at: Tile) -> Square {
        self.squares.get(at).copied().unwrap_or_default()
    }

    pub fn is_floor(&self, at: Tile) -> bool {
        self.square(at).is_floor
    }

    /// Every floor tile, in random order.
    pub fn anywhere<R: Rng>(&self, rng: &mut R) -> impl Iterator<Item = Tile> + Clone + use<R> {
        let (floor, first) = (self.floor.clone(), rng.random_range(0..self.floor.len().max(1)));
        (first..floor.len()).chain(0..first).map(move |index| floor[index])
    }

    /// Puts `prop` down whatever is there.
    pub fn put(&mut self, at: Tile, prop: Id<PropDef>) {
        self.mark(at, prop);
        self.props.push((at, prop));
    }

    fn mark(&mut self, at: Tile, prop: Id<PropDef>) {
        let square = &mut self.squares[at];
        square.has_prop = true;
        square.is_open &= !self.content[prop].is_in_the_way();
    }

    /// Puts `prop` down with all of its companions, or changes nothing.
    pub fn try_put(&mut self, at: Tile, prop: Id<PropDef>, demand: Demand) -> bool {
        let (content, before) = (self.content, self.props.len());
        let companions =
            content[prop].companions.iter().map(|((x, y), other)| (at.offset(IVec2::new(x.0, y.0)), other.value));
        let is_whole = [(at, prop)].into_iter().chain(companions).all(|(at, prop)| {
            let def = &content[prop];
            let fits = (demand == Demand::Room || def.place.iter().all(|&rule| self.allows(at, rule)))
                && self.has_room(at, def);
            if fits {
                self.put(at, prop);
            }
            fits
        });
        if !is_whole {
            for (at, _) in self.props.drain(before..) {
                (self.squares[at].has_prop, self.squares[at].is_open) = (false, true);
            }
        }
        is_whole
    }

    fn allows(&self, at: Tile, restriction: Restriction) -> bool {
        let is_wall = |side: Direction| self.square(at.step(side)).is_wall;
        match restriction {
            // The wall nearest the camera hides the foot of what stands by it, so nothing is set against that.
            Restriction::WallBehind => [Direction::Up, Direction::Left, Direction::Right].into_iter().any(|side| {
                (-1..=1).all(|along| self.square(at.step(side).offset(side.offset().perp() * along)).is_wall)
            }),
            Restriction::Corner => {
                (is_wall(Direction::Up) || is_wall(Direction::Down))
                    && (is_wall(Direction::Left) || is_wall(Direction::Right))
            }
            Restriction::Open => at.around(1).tiles().all(|near| self.is_floor(near)),
            Restriction::AwayFromDoors => !self.square(at).is_by_door,
            Restriction::NearEnemies => !self.has_enemies || self.square(at).is_by_enemy,
        }
    }

    fn has_room(&self, at: Tile, prop: &PropDef) -> bool {
        let square = self.square(at);
        let is_underfoot = prop.stance == Stance::Flat && !prop.is_in_the_way();
        square.is_floor
            && !square.has_prop
            && (is_underfoot || !square.is_taken && !square.is_landing)
            && (prop.stance != Stance::OnWall || self.square(at.step(Direction::Up)).is_wall)
            && (!prop.is_in_the_way() || self.can_shut(at))
    }

    /// Whether, with `at` shut, the tiles beside it still join up round it, and each prop still has an open side.
    fn can_shut(&self, at: Tile) -> bool {
        let open = RING.map(|step| self.square(at.offset(step.into())).is_open);
        let sides = (0..8).step_by(2).filter(|&side| open[side]).count();
        let links = (0..8).step_by(2).filter(|&side| open[side] && open[side + 1] && open[(side + 2) % 8]).count();
        let is_walled_in = |prop: Tile| !prop.neighbours().into_iter().any(|by| by != at && self.square(by).is_open);
        let shuts_in = |near: Tile| self.square(near).has_prop && !self.square(near).is_open && is_walled_in(near);
        sides > 0 && sides <= links + 1 && !at.neighbours().into_iter().any(shuts_in)
    }
}
