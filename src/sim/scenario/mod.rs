//! A simulation that starts from an ASCII picture, for tests and benchmarks.

mod barrage;

use std::fmt;

pub use barrage::{FlyingShot, ShotHit, SquareHitbox};

use super::Simulation;
use crate::content::defs::{CharacterDef, Designation, ItemId, Purpose, SurfaceDef, TileDef};
use crate::dungeon::floor::{Door, Room, Site, Spawn, SpawnKind};
use crate::dungeon::{Floor, Seed};
use crate::grid::{Block, Bounds, Cell, Direction, Grid};
use crate::sim::run;
use crate::sim::state::prelude::*;

/// A simulation that starts from an ASCII picture.
///
/// The picture is drawn in tile glyphs, with `@` for the player. Any other character is a floor tile that holds what
/// the legend names for it, or else only marks a position. A column of three `+` is a door that splits the picture into
/// two rooms, and a column of three `/` is a secret door. A name in the legend that ends in `@2` or `@3` spawns in that
/// wave. A name that starts with `#` is a tile. A `$` anywhere makes the last room a shop.
pub struct Scenario {
    /// The simulation of the scenario.
    pub simulation: Simulation,
    pub(super) glyphs: Grid<char>,
}

impl Scenario {
    /// `legend` gives the names of mobs, props, items and surfaces, and of up to four player characters.
    pub fn new(content: &Content, picture: &[impl AsRef<str>], legend: &[(char, &str)], invulnerable: bool) -> Self {
        let rows: Vec<Vec<char>> = picture.iter().map(|row| row.as_ref().chars().collect()).collect();
        let size = IVec2::new(rows[0].len() as i32, rows.len() as i32);
        let drawn =
            Grid::from_fn(Bounds::new(Tile::default(), size), |at| rows[at.xy().y as usize][at.xy().x as usize]);
        let door = drawn.iter().find(|(_, glyph)| "+/".contains(**glyph)).map(|(at, _)| at);
        let shift = door.map_or(IVec2::ZERO, |door| Cell::default().doorway(Direction::Right).origin.xy() - door.xy());
        let glyphs = Grid::from_fn(drawn.bounds().offset(shift), |at| drawn[at.offset(-shift)]);

        let is_character = |entry: &(char, &str)| content.find::<CharacterDef>(entry.1).is_ok();
        let (characters, legend): (Vec<_>, Vec<_>) = legend.iter().copied().partition(is_character);
        let config = RunConfig { invulnerable, ..RunConfig::new(Seed::from(0)) }
            .with_characters(characters.iter().map(|entry| entry.1.into()));
        let run = Run::new(content, config).expect("the character exists");
        let is_shop = drawn.iter().any(|(_, &glyph)| glyph == '$');
        let mut sites = if let Some(door) = door {
            two_rooms(drawn[door] == '/')
        } else {
            vec![site(Block { origin: Cell::default(), size: Cell::of(Tile::from(size - 2)).xy() + 1 }, Vec::new())]
        };
        if is_shop && let Some(last) = sites.last_mut() {
            last.designation = Designation::Shop;
        }
        let floor = floor(content, &run, sites, &glyphs, &legend);
        let mut simulation = Simulation::empty(content);
        simulation.app.insert_resource(PreparedFloor(floor));
        run::begin(simulation.app.world_mut(), run);
        Self { simulation, glyphs }
    }

    /// Plays one tick.
    pub fn tick(&mut self, intent: Intent) {
        self.simulation.tick(&[intent]);
    }

    /// Leaves each boss with this `fraction` of its health, which brings on its later phases.
    pub fn weaken_bosses(&mut self, fraction: f32) {
        let world = self.simulation.app.world_mut();
        let content = world.resource::<Content>().clone();
        for (_, mut health) in
            world.query::<(&Kind, &mut Health)>().iter_mut(world).filter(|(kind, _)| kind.is_boss(&content))
        {
            health.points = (health.points as f32 * fraction) as u32;
        }
    }

    /// How many props called `name` there are.
    pub fn count_props(&self, name: &str) -> usize {
        let world = self.simulation.world();
        let wanted = world.resource::<Content>().find(name).map(Kind::Prop).expect("the prop exists");
        world
            .resource::<SimEntities>()
            .entities()
            .into_iter()
            .filter(|&entity| world.get(entity) == Some(&wanted))
            .count()
    }
}

fn site(block: Block, doors: Vec<Door>) -> Site {
    Site { block, designation: Designation::Hub, purpose: Purpose::default(), doors }
}

fn two_rooms(secret: bool) -> Vec<Site> {
    let room = |x, side, to| {
        site(Block::single(Cell::new(x, 0)), vec![Door { cell: Cell::new(x, 0), side, to: RoomId::new(to), secret }])
    };
    vec![room(0, Direction::Right, 1), room(1, Direction::Left, 0)]
}

fn floor(content: &Content, run: &Run, sites: Vec<Site>, glyphs: &Grid<char>, legend: &[(char, &str)]) -> Floor {
    // A legend entry names something to spawn, a surface, a tile, or several of those, as in `rat/oil`.
    let parts = |glyph: char| legend.iter().filter(move |entry| entry.0 == glyph).flat_map(|entry| entry.1.split('/'));
    let named_tile = |name: &str| content.find::<TileDef>(name.strip_prefix('#')?).ok();
    let tile = |glyph: char| {
        let drawn = || content.all::<TileDef>().find(|(_, tile)| tile.glyph() == Some(glyph)).map(|(id, _)| id);
        parts(glyph).find_map(named_tile).or_else(drawn)
    };
    let bounds = sites.iter().map(Site::bounds).reduce(Bounds::union).unwrap_or_default();
    let tiles = Grid::from_fn(bounds, |at| tile(*glyphs.get(at).unwrap_or(&' ')).or(tile('.')).expect("`.` is a tile"));
    let surfaces = glyphs
        .iter()
        .flat_map(|(at, &glyph)| parts(glyph).filter_map(move |name| Some((at, content.find(name).ok()?))))
        .chain(tiles.iter().filter_map(|(at, &tile)| Some((at, content[tile].surface?))))
        .collect();
    let spawns = glyphs.iter().filter_map(|(tile, &glyph)| {
        let entry = parts(glyph)
            .find(|name| content.find::<SurfaceDef>(name).is_err() && named_tile(name).is_none())
            .map(|name| name.split_once('@').unwrap_or((name, "1")));
        let (named, wave) =
            entry.map(|(name, wave)| (spawn_kind(content, name), wave.parse().expect("a wave is a number"))).unzip();
        let room = RoomId::new(sites.iter().position(|site| site.bounds().contains(tile))?);
        Some(Spawn {
            kind: named.or((glyph == '@').then_some(SpawnKind::Player))?,
            tile,
            room,
            contents_entry: None,
            wave: wave.unwrap_or(1),
        })
    });
    let spawns = spawns.collect();
    let rooms =
        sites.into_iter().map(|site| Room { site, tileset: content[run.level()].tileset, parts: Vec::new() }).collect();
    Floor { level: run.level(), seed: run.config.seed.clone(), attempts: 1, tiles, rooms, spawns, surfaces }
}

fn spawn_kind(content: &Content, name: &str) -> SpawnKind {
    let item = || {
        let weapons = content.find(name).map(ItemId::Weapon).or_else(|_| content.find(name).map(ItemId::Scroll));
        weapons.or_else(|_| content.find(name).map(ItemId::Relic)).or_else(|_| content.find(name).map(ItemId::Pickup))
    };
    let found = content.find(name).map(SpawnKind::Mob).or_else(|_| content.find(name).map(SpawnKind::Prop));
    found.or_else(|_| item().map(SpawnKind::Item)).expect("the legend names something that exists")
}

/// Draws the current state as an ASCII picture.
impl fmt::Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let world = self.simulation.world();
        let content = world.resource::<Content>();
        let floor = world.resource::<CurrentFloor>();
        let mut picture = Grid::from_fn(self.glyphs.bounds(), |at| {
            world
                .resource::<TileStates>()
                .at(floor, at)
                .map_or(' ', |tile| content[tile].glyph().unwrap_or(content[tile].kind.symbol()))
        });
        let entities = world.resource::<SimEntities>().entities().into_iter().filter_map(|entity| {
            let glyph = match world.get::<Kind>(entity)? {
                Kind::Player(_) => '@',
                Kind::Mob(_) => 'e',
                Kind::Item(_) => '$',
                Kind::Prop(_) => '&',
            };
            Some((world.get::<Body>(entity)?.tile(), glyph))
        });
        for (at, glyph) in world.resource::<Shots>().0.iter().map(|shot| (Tile::at(shot.at), '*')).chain(entities) {
            if let Some(slot) = picture.get_mut(at) {
                *slot = glyph;
            }
        }
        picture.rows().try_for_each(|row| writeln!(f, "{}", String::from_iter(row)))
    }
}
