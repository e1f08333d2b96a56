//! A floor of one room, filled and furnished as a level would, to look at and to play.

use glam::IVec2;

use super::floor::{Door, Floor, Part, Room, RoomId, Site};
use super::rooms::{populate, stamp};
use super::{Seed, Stream, decoration};
use crate::content::defs::{AreaContent, LevelDef, Purpose, Spot, Template, Tileset};
use crate::content::{Content, Id};
use crate::grid::{Block, Cell, Direction, DoorSet, Grid, Pose};

/// A level spreads its loot thinly, so a room is shown with no more than this.
const MOST_LOOT: u32 = 3;

/// The room's doors lead nowhere. A piece of a kit is completed by copies of itself.
pub(crate) fn show_room(
    content: &Content,
    mut template: Template,
    tileset: Id<Tileset>,
    pose: Pose,
    seed: &Seed,
) -> Floor {
    let (level_id, purpose) = setting(content, tileset);
    let level = &content[level_id];
    template
        .areas
        .retain(|area| !matches!(&area.of.value, AreaContent::Group(group) if level.groups.get(group).is_none()));
    let (content, id) = &content.with_only(template);
    let (block, parts) = lay(&content[*id], *id, pose);
    let site = Site { block, designation: content[*id].designation, purpose, doors: doors(content, block, &parts) };
    let room = Room { site, tileset, parts };

    let mut rng = seed.stream("", Stream::Rooms);
    let mut tiles = Grid::filled(block.bounds(), *content.rules().masonry.void);
    let mut spawns = Vec::new();
    stamp(content, &room, &mut tiles, &mut rng);
    populate(content, level, (RoomId::default(), &room), &amounts(content, level, &room), &mut rng, &mut spawns);
    let (rooms, surfaces) = (vec![room], Vec::new());
    let mut floor = Floor { level: level_id, seed: seed.clone(), attempts: 1, tiles, rooms, spawns, surfaces };
    floor.start_in(content, RoomId::default());
    decoration::decorate(content, &mut floor, seed);
    // The template is no part of the content that the floor will be played with.
    floor.rooms[0].parts.clear();
    floor
}

/// The level, and the part of it, that has `tileset`; or else any.
fn setting(content: &Content, tileset: Id<Tileset>) -> (Id<LevelDef>, Purpose) {
    let settings = content.all::<LevelDef>().flat_map(|(id, level)| {
        let sections = level.sections.iter().map(move |(name, own)| (id, Purpose::Section(name.clone()), own.tileset));
        [(id, Purpose::Far, Some(level.tileset))].into_iter().chain(sections)
    });
    let (level, purpose, _) = settings.min_by_key(|setting| setting.2 != Some(tileset)).expect("there is a level");
    (level, purpose)
}

fn lay(template: &Template, id: Id<Template>, pose: Pose) -> (Block, Vec<Part>) {
    let (drawn, origin) = (template.shape.drawn, Cell::default());
    let reach: IVec2 = pose.sides(drawn.areas).iter().map(|side| side.offset().abs()).sum();
    let block = Block { origin, size: (pose.turns.size(drawn.cells) + reach).min(IVec2::splat(2)) };
    let cells = block.cells().take(if template.shape.kit.is_some() { 4 } else { 1 });
    let parts = cells.map(|cell| {
        let fitting = [pose].into_iter().chain(Pose::all()).find(|pose| pose.sides(drawn.areas) == block.areas(cell));
        let is_whole = drawn.cells != IVec2::ONE;
        Part { cell, template: id, pose: fitting.filter(|_| !is_whole).unwrap_or(pose) }
    });
    (block, parts.collect())
}

/// The lowest comes first, so that the player comes in from the foot of the picture.
fn doors(content: &Content, block: Block, parts: &[Part]) -> Vec<Door> {
    let template = &content[parts[0].template];
    let cut: DoorSet =
        [Direction::Down, Direction::Up].into_iter().take(*template.designation.door_counts().end()).collect();
    let is_door = |&(cell, side): &(Cell, Direction)| match parts.iter().find(|part| part.cell == cell) {
        _ if template.shape.is_cut => cut.contains(side) && cell.xy().x == 0,
        part => part.is_some_and(|part| part.pose.sides(template.shape.drawn.doors).contains(side)),
    };
    let door = |(cell, side)| Door { cell, side, to: RoomId::default(), secret: false };
    let mut doors: Vec<_> = block.edges().filter(is_door).map(door).collect();
    doors.sort_by_key(|door| -door.beyond(0).xy().y);
    doors
}

/// One wave of enemies, one boss and a little loot, shared among the contents that such a room may take.
fn amounts(content: &Content, level: &LevelDef, room: &Room) -> Vec<u32> {
    let mut amounts = vec![0; level.contents.0.len()];
    for (spot, most) in [(Spot::Enemy, level.wave_size(room.size())), (Spot::Loot, MOST_LOOT), (Spot::Boss, 1)] {
        let supplies = level.contents.iter().map(|(_, supply)| supply).enumerate();
        let takers =
            supplies.filter(|(_, supply)| supply.of.spot() == spot && supply.rooms.contains(&room.designation));
        let count = room.spots(content, spot).count().min(most as usize);
        takers.collect::<Vec<_>>().iter().cycle().take(count).for_each(|&(index, _)| amounts[index] += 1);
    }
    amounts
}
