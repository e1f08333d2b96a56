//! Builds the one room of a sandbox.

use glam::IVec2;

use super::setup::SandboxSetup;
use crate::content::defs::{Designation, Footing, MovePath, Movement, Purpose, Stance, TileDef, TileKind};
use crate::content::{Content, Id};
use crate::dungeon::floor::{Room, RoomId, Site, Spawn, SpawnKind};
use crate::dungeon::{Floor, Seed};
use crate::grid::{Block, Bounds, Grid, Tile};

/// Where each further mob stands, from the first.
const FORMATION: [[i32; 2]; 9] = [[0, 0], [1, -2], [1, 2], [2, 0], [0, -4], [0, 4], [2, -3], [2, 3], [1, -5]];

fn block(setup: &SandboxSetup) -> Block {
    Block::of_size(IVec2::splat(if setup.is_large { 2 } else { 1 }))
}

pub(super) fn middle(setup: &SandboxSetup) -> Tile {
    Tile::at(block(setup).bounds().centre())
}

/// The tiles that the setup's tile, surfaces and element cover.
pub(super) fn effect_area(setup: &SandboxSetup) -> Bounds {
    let rows = (setup.surfaces.len() as i32).clamp(5, 13);
    Bounds::new(middle(setup).offset(IVec2::new(-2, -rows / 2)), IVec2::new(5, rows))
}

pub(super) fn player_tile(setup: &SandboxSetup) -> Tile {
    middle(setup).offset(IVec2::new(-4, 0))
}

pub(super) fn build(content: &Content, setup: &SandboxSetup, seed: Seed) -> Floor {
    let (bounds, middle, area) = (block(setup).bounds(), middle(setup), effect_area(setup));
    let inside = bounds.grown(-1);
    let (wall, floor) = (*content.rules().masonry.wall, TileDef::plain_floor(content));
    let mut tiles = Grid::from_fn(bounds, |at| if inside.contains(at) { floor } else { wall });
    if let Some(tile) = setup.tile {
        area.grown(-1).tiles().for_each(|at| tiles[at] = tile);
    }

    let first_mob = player_tile(setup).offset(IVec2::new(setup.distance, 0));
    let mobs =
        setup.mobs.iter().zip(FORMATION).map(|(&mob, offset)| (SpawnKind::Mob(mob), first_mob.offset(offset.into())));
    let things = (0..).zip(&setup.things).map(|(index, &thing)| {
        let (hangs, movement) = match thing {
            SpawnKind::Prop(prop) => (content[prop].stance == Stance::OnWall, content[prop].moves),
            _ => (false, None),
        };
        let tile = match movement {
            _ if hangs => Tile::new(middle.xy().x, inside.origin.xy().y),
            Some(Movement { path: MovePath::Circle(_), .. }) => middle.offset(IVec2::new(0, -2)),
            _ => middle.offset(IVec2::new([0, 1, -1][index % 3], [0, 1, -1, 2, -2][index / 3 % 5])),
        };
        (thing, tile)
    });
    let placed: Vec<_> = [(SpawnKind::Player, player_tile(setup))].into_iter().chain(mobs).chain(things).collect();
    for &(kind, at) in &placed {
        add_ground_for(content, kind, at, inside, &mut tiles);
    }

    let rows = setup.surfaces.iter().cycle().zip(0..area.size.y);
    let laid =
        rows.flat_map(|(&surface, y)| (0..area.size.x).map(move |x| (area.origin.offset(IVec2::new(x, y)), surface)));
    let surfaces = laid.chain(tiles.iter().filter_map(|(at, &tile)| Some((at, content[tile].surface?)))).collect();
    let spawn = |(kind, tile)| Spawn { kind, tile, room: RoomId::default(), contents_entry: None, wave: 1 };
    let site =
        Site { block: block(setup), designation: Designation::Hub, purpose: Purpose::default(), doors: Vec::new() };
    let rooms = vec![Room { site, tileset: setup.tileset, parts: Vec::new() }];
    Floor {
        level: setup.level,
        seed,
        attempts: 1,
        tiles,
        rooms,
        spawns: placed.into_iter().map(spawn).collect(),
        surfaces,
    }
}

/// Lays a track under what follows one, and water under what swims.
fn add_ground_for(content: &Content, kind: SpawnKind, at: Tile, inside: Bounds, tiles: &mut Grid<Id<TileDef>>) {
    let (movement, swims) = match kind {
        SpawnKind::Mob(mob) => (content[mob].moves, content[mob].build.footing == Footing::Swims),
        SpawnKind::Prop(prop) => (content[prop].moves, false),
        SpawnKind::Player | SpawnKind::Item(_) => return,
    };
    let plainest = |is_wanted: fn(&TileDef) -> bool| {
        let found = content.all::<TileDef>().filter(|(_, tile)| is_wanted(tile));
        found.min_by_key(|(_, tile)| (tile.changes.len(), tile.points.is_some())).map(|(id, _)| id)
    };
    let (area, tile) = if movement.is_some_and(|movement| movement.path.follows_track()) {
        let column = Bounds::between(
            Tile::new(at.xy().x, inside.origin.xy().y + 1),
            Tile::new(at.xy().x, inside.last().xy().y - 1),
        );
        (column, plainest(|tile| tile.track.is_some() && tile.kind == TileKind::Floor))
    } else if swims {
        (at.around(1), plainest(|tile| tile.liquid.is_some() && tile.kind == TileKind::Pit))
    } else {
        return;
    };
    let Some(tile) = tile else { return };
    for at in area.tiles().filter(|&at| inside.contains(at)) {
        tiles[at] = tile;
    }
}
