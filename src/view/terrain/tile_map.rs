//! The shape and height of each tile in view.

use super::visibility::{RoomView, RoomViews};
use crate::content::defs::{TileDef, TileKind, TileLook, Tileset};
use crate::dungeon::Floor;
use crate::dungeon::floor::{Door, RoomId};
use crate::grid::{Bounds, Direction, Grid, Tile};
use crate::sim::state::{CurrentFloor, SecretDoors, Surfaces, TileStates};
use crate::view::camera::CameraRig;
use crate::view::prelude::*;

/// Heights, in tiles. Walls have only two, because each step between neighbours is outlined and breaks a wall into
/// blocks.
pub(in crate::view) const TALL_WALL: f32 = 1.9;
const LOW_WALL: f32 = 0.7;
const COVER_HEIGHT: f32 = 0.9;
pub(super) const EAVES_HEIGHT: f32 = 0.85;
pub(super) const PIT_DEPTH: f32 = 1.5;
/// The tiles just behind a door are not roofed, and have these brightnesses.
const PORCH_BRIGHTNESS: [f32; 2] = [0.7, 0.6];
/// Void with walls this near on two opposite sides is drawn as wall.
const MAX_GAP: i32 = 3;
/// A tile that changes takes this many seconds to rise into place.
const RISE_TIME: f32 = 0.22;
/// The map extends this far beyond the screen, so that lamps and walls just off it still count.
const MARGIN: i32 = 3;
/// The map's size is a multiple of this, so that the light texture is seldom made anew.
const SIZE_STEP: i32 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::view) enum TileGeometry {
    #[default]
    Void,
    Wall,
    Cover,
    Floor,
    Pit,
}

impl TileGeometry {
    fn of(tile: &TileDef) -> Self {
        match (tile.kind, tile.look) {
            (_, TileLook::Cover) => Self::Cover,
            (_, TileLook::Fence(_) | TileLook::Standing(_)) | (TileKind::Floor | TileKind::Door, _) => Self::Floor,
            (TileKind::Void, _) => Self::Void,
            (TileKind::Wall | TileKind::Secret, _) => Self::Wall,
            (TileKind::Pit, _) => Self::Pit,
        }
    }

    /// Whether the tile is part of the space inside a room.
    pub(super) fn is_open(self) -> bool {
        !matches!(self, Self::Void | Self::Wall)
    }
}

#[derive(Clone, Copy, Default)]
pub(in crate::view) struct ViewTile {
    pub geometry: TileGeometry,
    /// The height of the tile's top, or of the eaves under a whole roof.
    pub height: f32,
    /// From 0 for an unseen tile to 1.
    pub brightness: f32,
    /// The opacity of the roof over the tile.
    pub roof: f32,
    pub tileset: Option<Id<Tileset>>,
    pub def: Option<Id<TileDef>>,
    /// How far a tile that has just changed has still to rise, from 1 to 0.
    pub(super) sunk: f32,
    pub(super) room_centre: Vec2,
    /// How far the walls in front of the tile are cut down.
    cut: f32,
    /// Whether the tile is on the edge of a room's bounds.
    is_border: bool,
}

#[derive(Resource, Default)]
pub(in crate::view) struct TileMap(Grid<ViewTile>);

impl TileMap {
    /// The tiles that may be on screen, and a margin.
    pub fn bounds(&self) -> Bounds {
        self.0.bounds()
    }

    pub(super) fn on_screen(&self) -> Bounds {
        self.bounds().grown(-MARGIN)
    }

    /// A tile of the room that the players are in.
    pub(super) fn main_tile(&self) -> Option<Tile> {
        self.0
            .iter()
            .filter(|(_, tile)| tile.tileset.is_some())
            .max_by(|a, b| a.1.cut.total_cmp(&b.1.cut))
            .map(|(at, _)| at)
    }

    pub fn contains(&self, at: Tile) -> bool {
        self.bounds().contains(at)
    }

    pub fn get(&self, at: Tile) -> ViewTile {
        self.0.get(at).copied().unwrap_or_default()
    }

    /// Whether `at` is in the map, and its room has been revealed.
    pub fn is_seen(&self, at: Tile) -> bool {
        self.get(at).brightness > PORCH_BRIGHTNESS[0]
    }

    /// Whether `at` is one of the last tiles that show of a room that has not been revealed.
    pub fn is_end_of_porch(&self, at: Tile) -> bool {
        self.get(at).brightness == PORCH_BRIGHTNESS[1] && self.get(at).geometry == TileGeometry::Floor
    }

    /// Whether `at` is a floor tile of a revealed room.
    pub fn is_floor(&self, at: Tile) -> bool {
        self.is_seen(at) && self.get(at).geometry == TileGeometry::Floor
    }

    pub(super) fn new(
        content: &Content,
        floor: &Floor,
        states: &TileStates,
        secret_doors: &SecretDoors,
        views: &RoomViews,
        bounds: Bounds,
    ) -> Self {
        let mut map = Self(Grid::filled(bounds, ViewTile::default()));
        let near = floor.rooms().filter(|(_, room)| overlap(room.bounds(), bounds).is_some());
        let near: Vec<_> = near.map(|(id, room)| (id, room, views.0.get(&id).copied().unwrap_or_default())).collect();
        for &(id, room, view) in &near {
            let is_secret = !room.doors.is_empty() && secret_doors.known(&room.doors).next().is_none();
            if view.reveal > 0.0 || !is_secret {
                map.add_room(content, floor, states, secret_doors, id, view);
            }
        }
        // Filling a gap can leave a narrow one beside it.
        map.fill_gaps();
        map.fill_gaps();
        map.add_roofs();
        for &(_, room, view) in near.iter().filter(|(.., view)| view.reveal > 0.0) {
            for door in secret_doors.known(&room.doors) {
                map.add_porch(door, view);
            }
        }
        for at in bounds.tiles() {
            let height = map.height(at);
            map.0[at].height = if height > 0.0 { height * (1.0 - map.0[at].sunk * 0.95) } else { height };
        }
        map
    }

    /// Turns the floor into a pit wherever a surface makes a hole in it.
    fn open_holes(&mut self, content: &Content, surfaces: &Surfaces) {
        for at in self.bounds().tiles() {
            if self.is_floor(at) && surfaces.at(at).is_some_and(|surface| content[surface].pit) {
                self.0[at] = ViewTile { geometry: TileGeometry::Pit, height: -PIT_DEPTH, ..self.0[at] };
            }
        }
    }

    fn add_room(
        &mut self,
        content: &Content,
        floor: &Floor,
        states: &TileStates,
        secret_doors: &SecretDoors,
        id: RoomId,
        view: RoomView,
    ) {
        let room = floor.room(id);
        let bounds = room.bounds();
        let def_at = |at: Tile| {
            if !bounds.contains(at) {
                return None;
            }
            let def = states.at(floor, at)?;
            let is_broken = || secret_doors.known(&room.doors).any(|door| door.tiles().contains(at));
            Some(if content[def].kind == TileKind::Secret && is_broken() { *content.rules().masonry.door } else { def })
        };
        let geometry_at = |at| def_at(at).map_or(TileGeometry::Void, |def| TileGeometry::of(&content[def]));
        for at in overlap(bounds, self.bounds()).into_iter().flat_map(Bounds::tiles) {
            let geometry = geometry_at(at);
            // The next room's walls also lie on this room's edge, and drawing them could reveal a secret room.
            let is_own = || {
                def_at(at).is_some_and(|def| !content[def].changes.is_empty())
                    || at.around(1).tiles().any(|neighbour| geometry_at(neighbour).is_open())
            };
            if geometry == TileGeometry::Void || geometry == TileGeometry::Wall && !is_own() {
                continue;
            }
            let tile = &mut self.0[at];
            let is_better = tile.tileset.is_none() || view.reveal + view.cut > tile.brightness + tile.cut;
            *tile = ViewTile {
                geometry,
                brightness: tile.brightness.max(view.reveal),
                tileset: if is_better { Some(room.tileset) } else { tile.tileset },
                def: def_at(at),
                sunk: states.age(id, at).map_or(0.0, |age| (1.0 - age.secs() / RISE_TIME).max(0.0).powi(2)),
                room_centre: bounds.centre(),
                cut: tile.cut.max(view.cut),
                is_border: !bounds.grown(-1).contains(at),
                ..default()
            };
        }
    }

    fn fill_gaps(&mut self) {
        let nearest = |at: Tile, side: Direction| {
            (1..=MAX_GAP).map(|steps| self.get(at.offset(side.offset() * steps))).find(|tile| tile.tileset.is_some())
        };
        let gaps = self.0.iter().filter(|(_, tile)| tile.geometry == TileGeometry::Void).filter_map(|(at, _)| {
            let across = |side: Direction| nearest(at, side.opposite()).and(nearest(at, side));
            Some((at, across(Direction::Down).or_else(|| across(Direction::Left))?))
        });
        for (at, wall) in gaps.collect::<Vec<_>>() {
            self.0[at] = ViewTile { geometry: TileGeometry::Wall, def: None, is_border: false, ..wall };
        }
    }

    /// Roofs cover the inside of the rooms that have not been revealed, and leave their outer walls standing.
    fn add_roofs(&mut self) {
        for at in self.bounds().tiles() {
            let tile = self.0[at];
            let is_inside =
                || !tile.is_border && at.around(1).tiles().all(|other| self.get(other).geometry != TileGeometry::Void);
            if tile.brightness < 1.0 && (tile.geometry.is_open() || is_inside()) {
                self.0[at].roof = 1.0 - tile.brightness;
            }
        }
    }

    /// Lights the tiles just behind `door`, and lifts their roof. `view` is that of the door's own room.
    fn add_porch(&mut self, door: &Door, view: RoomView) {
        for (steps, brightness) in (1..).zip(PORCH_BRIGHTNESS) {
            for at in door.tiles().offset(door.side.offset() * steps).tiles() {
                let Some(tile) = self.0.get_mut(at) else { continue };
                tile.brightness = tile.brightness.max(brightness);
                tile.roof = tile.roof.min(1.0 - view.reveal);
                tile.cut = tile.cut.max(view.cut * f32::from(door.side == Direction::Down));
            }
        }
    }

    fn height(&self, at: Tile) -> f32 {
        let tile = self.0[at];
        match tile.geometry {
            TileGeometry::Void => f32::NEG_INFINITY,
            _ if tile.roof == 1.0 => EAVES_HEIGHT,
            TileGeometry::Wall => self.wall_height(at),
            TileGeometry::Cover => COVER_HEIGHT,
            TileGeometry::Floor => 0.0,
            TileGeometry::Pit => -PIT_DEPTH,
        }
    }

    /// A wall is tall at the back of a room, and low where it would hide the floor of the players' room.
    fn wall_height(&self, at: Tile) -> f32 {
        let open = |x: i32, y: i32| {
            Some(self.get(at.offset(IVec2::new(x, y)))).filter(|tile| tile.geometry.is_open() && tile.roof < 1.0)
        };
        let is_back = match [open(-1, 0), open(0, 1), open(1, 0)].map(|tile| tile.is_some()) {
            // The end of a wall that runs towards the camera.
            [true, _, true] => false,
            [false, false, false] => open(-1, 1).or(open(1, 1)).is_some(),
            [_, is_open_in_front, _] => is_open_in_front,
        };
        // A wall inside a room stays low when the players leave, because it would hide that room's floor.
        let cut = open(0, -1).map_or(0.0, |behind| if self.0[at].is_border { behind.cut } else { 1.0 });
        if is_back { TALL_WALL.lerp(LOW_WALL, cut) } else { LOW_WALL }
    }
}

fn overlap(a: Bounds, b: Bounds) -> Option<Bounds> {
    let (first, last) = (a.origin.xy().max(b.origin.xy()), a.last().xy().min(b.last().xy()));
    first.cmple(last).all().then(|| Bounds::between(first.into(), last.into()))
}

pub(super) fn update(
    content: Res<Content>,
    floor: Res<CurrentFloor>,
    secret_doors: Res<SecretDoors>,
    surfaces: Res<Surfaces>,
    states: Res<TileStates>,
    views: Res<RoomViews>,
    camera: Single<(&Camera, &CameraRig)>,
    mut map: ResMut<TileMap>,
) {
    let (camera, rig) = *camera;
    let mut bounds = rig.visible_tiles(camera).grown(MARGIN);
    bounds.size = (bounds.size + SIZE_STEP - 1) / SIZE_STEP * SIZE_STEP;
    *map = TileMap::new(&content, &floor, &states, &secret_doors, &views, bounds);
    map.open_holes(&content, &surfaces);
}
