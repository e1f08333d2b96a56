//! Finds a floor that has a given room, so that a designer can try the room in its level.

use super::floor::{Floor, Room, SpawnKind};
use super::{GenerateError, Seed, Trace, build};
use crate::content::defs::{Designation, LevelDef, Template};
use crate::content::{Content, Id};

/// How many floors are searched.
const MAX_FLOORS: u64 = 1000;
/// The player starts this many tiles inside a door, which is far enough for the doors to lock.
const START_DEPTH: i32 = 2;

/// A floor of `level` that starts in the room `name`, which is a template or a designation.
pub(crate) fn starting_in(
    content: &Content,
    level: Id<LevelDef>,
    seed: &Seed,
    name: &str,
) -> Result<Floor, GenerateError> {
    let designation = Designation::ALL.into_iter().find(|designation| designation.name() == name);
    let template = match designation {
        Some(_) => None,
        None => Some(content.find::<Template>(name).map_err(GenerateError::UnknownRoom)?),
    };
    let is_wanted = |room: &Room| {
        Some(room.designation) == designation || room.parts.iter().any(|part| Some(part.template) == template)
    };
    let not_found =
        || GenerateError::UnknownRoom(format!("no floor of `{}` has the room `{name}`", content.name(level)));
    if template.is_some_and(|template| content[level].catalogue.templates().all(|other| other != template)) {
        return Err(not_found());
    }
    let found = (0..MAX_FLOORS).find_map(|attempt| {
        let mut floor = build(content, level, &seed.for_attempt(attempt), &mut Trace::default()).ok()?;
        let (id, _) = floor.rooms().find(|(_, room)| is_wanted(room))?;
        floor.start_in(content, id);
        let inside_door = floor.room(id).non_secret_doors().next().map(|door| door.beyond(-START_DEPTH));
        let player = floor.spawns.iter_mut().find(|spawn| spawn.kind == SpawnKind::Player)?;
        player.tile = inside_door.unwrap_or(player.tile);
        Some(floor)
    });
    found.ok_or_else(not_found)
}
