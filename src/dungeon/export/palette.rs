//! The colours of the map, as `#rrggbb`. The editor's maps use them too.

use crate::content::Content;
use crate::content::defs::{Designation, LevelDef, Purpose, Role, TileDef, TileKind, TileLook};
use crate::dungeon::floor::{Spawn, SpawnKind};

/// The colour of a secret door.
pub(crate) const SECRET: &str = "#d68cff";
const NEAR_FRAME: &str = "#3ee6a8";
const SECTION_FRAMES: [&str; 4] = ["#6cc4ff", "#ffb0e0", "#d6f27a", "#ffb37a"];
/// The label, colour and radius of the dot for each kind of spawn.
pub(crate) const DOTS: [(&str, &str, f32); 6] = [
    ("player", "#3ee6a8", 0.8),
    ("enemy", "#ff5d73", 0.5),
    ("enemy of a later wave", "#a8384f", 0.5),
    ("boss", "#ff2e88", 1.1),
    ("loot", "#ffd166", 0.5),
    ("prop", "#b9c0e4", 0.3),
];

/// The colour of a room's floor tiles.
pub(crate) fn tint(designation: Designation) -> &'static str {
    match designation {
        Designation::Start => "#27896a",
        Designation::Goal => "#3c8fb5",
        Designation::Hub => "#56629a",
        Designation::BigHall => "#454d70",
        Designation::SmallHall => "#394058",
        Designation::SecretHall => "#5b3f78",
        Designation::Arena => "#a8642f",
        Designation::Treasure => "#a58d30",
        Designation::Special => "#3f9488",
        Designation::Shop => "#6d9440",
        Designation::Secret => "#8552b0",
        Designation::Boss => "#8f3048",
    }
}

/// The colour of a tile in the drawing of one room. `None` for the void.
pub(crate) fn tile_colour(tile: &TileDef) -> Option<&'static str> {
    Some(match (tile.kind, tile.look) {
        (TileKind::Void, _) => return None,
        (TileKind::Pit, _) if tile.liquid.is_some() => "#1d4a70",
        (TileKind::Floor, _) if tile.surface.is_some() => "#4a7ca0",
        (TileKind::Wall, TileLook::Standing(_)) => "#3c6a52",
        (TileKind::Floor, _) | (_, TileLook::Fence(_)) => "#556198",
        (_, TileLook::Cover) => "#aab4e6",
        (TileKind::Wall | TileKind::Secret, _) => "#252b4b",
        (TileKind::Door, _) => "#27896a",
        (TileKind::Pit, _) => "#020205",
    })
}

/// The colour of a room's frame. `None` for `Purpose::Far`, which most rooms have.
pub(crate) fn purpose_colour(level: &LevelDef, purpose: &Purpose) -> Option<&'static str> {
    let section = level.sections.iter().position(|(name, _)| name == purpose.name());
    match purpose {
        Purpose::Near => Some(NEAR_FRAME),
        Purpose::Far => None,
        Purpose::Section(_) => Some(SECTION_FRAMES[section? % SECTION_FRAMES.len()]),
    }
}

/// The index in [`DOTS`] of the dot for `spawn`.
pub(crate) fn dot_index(content: &Content, spawn: &Spawn) -> usize {
    match spawn.kind {
        SpawnKind::Player => 0,
        SpawnKind::Mob(mob) if content[mob].is_boss() => 3,
        SpawnKind::Mob(_) => 1 + usize::from(spawn.wave > 1),
        SpawnKind::Prop(prop)
            if spawn.contents_entry.is_none()
                && (content[prop].icon.is_none() || content[prop].role == Role::Stairs) =>
        {
            5
        }
        SpawnKind::Item(_) | SpawnKind::Prop(_) => 4,
    }
}
