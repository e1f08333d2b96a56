//! Builds a one-room floor from a template, with spawns and props, for the editor to preview and play.

use glam::IVec2;

use super::decoration::decorate;
use super::floor::{Door, Floor, Part, Room, RoomId, Site};
use super::rooms::populate::populate;
use super::rooms::stamp::stamp;
use super::seed::{Seed, Stream};
use crate::content::defs::{AreaContent, LevelDef, Purpose, Spot, Template, Tileset};
use crate::content::{Content, Id};
use crate::grid::{Block, Cell, Direction, DoorSet, Grid, Pose};

/// The most loot in a preview. Levels put little loot in any one room.
const MAX_LOOT: u32 = 3;

/// A floor that holds only `template`. The doors lead nowhere. A piece of a kit, which draws only one cell of a larger
/// room, is repeated to make a complete room.
pub(crate) fn preview_floor(
    content: &Content,
    mut template: Template,
    tileset: Id<Tileset>,
    pose: Pose,
    seed: &Seed,
) -> Floor {
    let (level_id, purpose) = level_with_tileset(content, tileset);
    let level = &content[level_id];
    template
        .areas
        .retain(|area| !matches!(&area.of.value, AreaContent::Group(group) if level.groups.get(group).is_none()));
    let (content, id) = &content.with_only_template(template);
    let (block, parts) = place_template(&content[*id], *id, pose);
    let site = Site { block, designation: content[*id].designation, purpose, doors: doors(content, block, &parts) };
    let room = Room { site, tileset, parts };

    let mut rng = seed.stream("", Stream::Rooms);
    let mut floor = Floor::new(level_id, seed, Grid::filled(block.bounds(), *content.rules().masonry.void));
    stamp(content, &room, &mut floor.tiles, &mut rng);
    let amounts = amounts(content, level, &room);
    populate(content, level, RoomId::default(), &room, &amounts, content[*id].boss, &mut rng, &mut floor.spawns);
    floor.rooms.push(room);
    floor.start_in(content, RoomId::default());
    decorate(content, &mut floor, seed);
    // The template's id is not valid in the caller's content, which the floor will be played with.
    floor.rooms[0].parts.clear();
    floor
}

/// The first level, or section of a level, that uses `tileset`. Falls back to the first level.
fn level_with_tileset(content: &Content, tileset: Id<Tileset>) -> (Id<LevelDef>, Purpose) {
    let options = content.all::<LevelDef>().flat_map(|(id, level)| {
        let sections =
            level.sections.iter().map(move |(name, section)| (id, Purpose::Section(name.clone()), section.tileset));
        [(id, Purpose::Far, Some(level.tileset))].into_iter().chain(sections)
    });
    let (level, purpose, _) = options.min_by_key(|&(_, _, used)| used != Some(tileset)).expect("there is a level");
    (level, purpose)
}

/// The room's cells and parts: the template once or, for a kit piece, once for each cell in a pose that fits there.
fn place_template(template: &Template, id: Id<Template>, pose: Pose) -> (Block, Vec<Part>) {
    let drawn = template.shape.drawn_socket;
    let extra_cells: IVec2 = pose.sides(drawn.open_sides).iter().map(|side| side.offset().abs()).sum();
    let block = Block::of_size((pose.turns.size(drawn.cells) + extra_cells).min(IVec2::splat(2)));
    let pose_at = |cell| {
        if drawn.cells != IVec2::ONE {
            return pose;
        }
        let fits = |pose: &Pose| pose.sides(drawn.open_sides) == block.areas(cell);
        [pose].into_iter().chain(Pose::all()).find(fits).unwrap_or(pose)
    };
    let cells = block.cells().take(if template.shape.kit.is_some() { 4 } else { 1 });
    let parts = cells.map(|cell| Part { cell, template: id, pose: pose_at(cell) });
    (block, parts.collect())
}

/// The room's doors, lowest first, so that the player enters from the bottom of the screen.
fn doors(content: &Content, block: Block, parts: &[Part]) -> Vec<Door> {
    let template = &content[parts[0].template];
    let cut_doors: DoorSet =
        [Direction::Down, Direction::Up].into_iter().take(*template.designation.door_counts().end()).collect();
    let is_door = |&(cell, side): &(Cell, Direction)| match parts.iter().find(|part| part.cell == cell) {
        _ if template.shape.has_cut_doors => cut_doors.contains(side) && cell.xy().x == 0,
        part => part.is_some_and(|part| part.pose.sides(template.shape.drawn_socket.doors).contains(side)),
    };
    let door = |(cell, side)| Door { cell, side, to: RoomId::default(), secret: false };
    let mut doors: Vec<_> = block.edges().filter(is_door).map(door).collect();
    doors.sort_by_key(|door| -door.beyond(0).xy().y);
    doors
}

/// An amount for each of the level's `contents`: one wave of enemies, one boss and a little loot, split evenly among
/// the entries that allow this room's designation.
fn amounts(content: &Content, level: &LevelDef, room: &Room) -> Vec<u32> {
    let mut amounts = vec![0; level.contents.0.len()];
    for (spot, max_amount) in [(Spot::Enemy, level.wave_size(room.size())), (Spot::Loot, MAX_LOOT), (Spot::Boss, 1)] {
        let totals = level.contents.iter().map(|(_, total)| total).enumerate();
        let eligible: Vec<_> =
            totals.filter(|(_, total)| total.of.spot() == spot && total.rooms.contains(&room.designation)).collect();
        let count = room.spots(content, spot).count().min(max_amount as usize);
        for &(index, _) in eligible.iter().cycle().take(count) {
            amounts[index] += 1;
        }
    }
    amounts
}
