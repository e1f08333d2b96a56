//! Writes a floor as JSON for programs, and as text or a map image for people.

mod map;
pub(crate) mod palette;

use std::collections::BTreeMap;

use serde::Serialize;

use super::floor::{Floor, Spawn, SpawnKind};
use crate::content::Content;
use crate::content::defs::Role;
use crate::grid::{Cell, Direction, Grid, ROOM_SIZE, Tile};

/// A floor as `generate --format json` prints it. `docs/commands.md` describes the fields.
#[derive(Serialize)]
struct JsonFloor<'a> {
    level: &'a str,
    seed: String,
    attempts: u32,
    room_size: i32,
    tiles: Vec<String>,
    /// One entry for each cell of each room.
    nodes: Vec<JsonCell<'a>>,
    spawns: Vec<JsonSpawn<'a>>,
    surfaces: BTreeMap<&'a str, Vec<Tile>>,
    totals: BTreeMap<&'a str, u32>,
}

/// One cell of a room.
#[derive(Serialize)]
struct JsonCell<'a> {
    cell: Cell,
    origin: Tile,
    room: usize,
    designation: &'static str,
    purpose: &'a str,
    template: &'a str,
    turns: usize,
    mirrored: bool,
    doors: Vec<&'static str>,
    /// The sides that are open to another cell of the same room.
    areas: Vec<&'static str>,
}

#[derive(Serialize)]
struct JsonSpawn<'a> {
    kind: &'static str,
    id: &'a str,
    /// The name of the level's total that the spawn counts towards.
    content: Option<&'a str>,
    tile: Tile,
    wave: u8,
    blocks: JsonBlocking,
}

/// Whether a spawn blocks walking.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum JsonBlocking {
    No,
    Breakable,
    Solid,
}

impl JsonBlocking {
    fn of(content: &Content, spawn: &Spawn) -> Self {
        match spawn.kind {
            SpawnKind::Prop(prop) if content[prop].blocks_walkers() => {
                if content[prop].health.is_some() {
                    Self::Breakable
                } else {
                    Self::Solid
                }
            }
            _ => Self::No,
        }
    }
}

impl Floor {
    /// One line of JSON, in the form that `microrogue generate --format json` prints.
    pub fn to_json(&self, content: &Content) -> String {
        let nodes = self.rooms().flat_map(|(id, room)| {
            room.block.cells().zip(room.parts.iter().cycle()).map(move |(cell, part)| JsonCell {
                cell,
                origin: cell.origin(),
                room: id.index(),
                designation: room.designation.name(),
                purpose: room.purpose.name(),
                template: content.name(part.template),
                turns: part.pose.turns.count(),
                mirrored: part.pose.mirrored,
                doors: room.door_set(cell).iter().map(Direction::name).collect(),
                areas: room.block.areas(cell).iter().map(Direction::name).collect(),
            })
        });
        let spawns = self.spawns.iter().map(|spawn| {
            let (kind, id, _) = describe(content, spawn);
            JsonSpawn {
                kind,
                id,
                content: spawn.contents_entry.as_deref(),
                tile: spawn.tile,
                wave: spawn.wave,
                blocks: JsonBlocking::of(content, spawn),
            }
        });
        let mut surfaces = BTreeMap::<_, Vec<_>>::new();
        for (at, surface) in self.surfaces.iter().copied().collect::<BTreeMap<_, _>>() {
            surfaces.entry(content.name(surface)).or_default().push(at);
        }
        let json = JsonFloor {
            surfaces,
            level: content.name(self.level),
            seed: self.seed.to_string(),
            attempts: self.attempts,
            room_size: ROOM_SIZE,
            tiles: self.symbols(content).rows().map(String::from_iter).collect(),
            nodes: nodes.collect(),
            spawns: spawns.collect(),
            totals: content[self.level].contents.iter().map(|(name, total)| (name.as_str(), total.amount.0)).collect(),
        };
        serde_json::to_string(&json).expect("a floor can be written as JSON")
    }

    /// A heading, an ASCII map of the tiles and spawns, and a legend.
    pub fn to_text(&self, content: &Content) -> String {
        let mut picture = self.symbols(content);
        // Props come after enemies in the list, so drawing in reverse keeps the enemies on top.
        for spawn in self.spawns.iter().rev() {
            picture[spawn.tile] = describe(content, spawn).2;
        }
        let heading = format!(
            "{}, seed {}: {} rooms, attempt {}",
            content.name(self.level),
            self.seed,
            self.rooms.len(),
            self.attempts
        );
        let rows = picture.rows().map(|row| String::from_iter(row).trim_end().to_owned());
        let legend = "# wall  . floor  + door  s secret door  o pit  ^ trap  @ player  e enemy  B boss  $ item  N npc  > stairs  & decorator";
        [heading].into_iter().chain(rows).chain([legend.into()]).collect::<Vec<_>>().join("\n")
    }

    /// The character of each tile on the ASCII map, with traps drawn in.
    fn symbols(&self, content: &Content) -> Grid<char> {
        let mut symbols = Grid::from_fn(self.tiles.bounds(), |at| content[self.tiles[at]].kind.symbol());
        let traps =
            self.spawns.iter().filter(|spawn| matches!(spawn.kind, SpawnKind::Prop(prop) if content[prop].is_trap()));
        for trap in traps {
            symbols[trap.tile] = '^';
        }
        symbols
    }
}

/// A spawn's kind, the name of its definition, and its character on the ASCII map.
fn describe<'a>(content: &'a Content, spawn: &Spawn) -> (&'static str, &'a str, char) {
    match spawn.kind {
        SpawnKind::Player => ("player", content.name(content.rules().character), '@'),
        SpawnKind::Mob(mob) => ("enemy", content.name(mob), if content[mob].is_boss() { 'B' } else { 'e' }),
        SpawnKind::Item(item) => ("item", item.label(content).id, '$'),
        SpawnKind::Prop(prop) => match content[prop].role {
            Role::Trap => ("decorator", content.name(prop), '^'),
            Role::Decorator => ("decorator", content.name(prop), '&'),
            Role::Npc => ("npc", content.name(prop), 'N'),
            Role::Stairs => ("stairs", content.name(prop), '>'),
        },
    }
}
