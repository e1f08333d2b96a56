//! The definitions, as they are written in RON. A field's type decides which values are valid.
//!
//! `id` and `tables` hold the loaded definitions and look them up. Other folders import their items from `content`.

mod actor;
mod beam;
mod behaviour;
mod build;
mod challenge;
mod collection;
mod condition;
mod content_text;
mod dialogue;
mod effect;
mod effect_list;
mod element;
mod elite;
mod footprint;
mod furnishing;
pub(super) mod id;
mod item;
mod level;
mod loot;
mod modifier;
mod movement;
mod music;
mod prop;
mod resident;
mod rig;
mod room_rules;
mod rules;
mod run_condition;
mod shot;
mod sound;
mod sprite;
pub(super) mod tables;
mod template;
mod tile;
mod tile_change;
mod tileset;
mod trigger;
mod unlock;

pub(crate) use {
    actor::*, beam::*, behaviour::*, build::*, challenge::*, collection::*, condition::*, content_text::*, dialogue::*,
    effect::*, effect_list::*, element::*, elite::*, footprint::*, furnishing::*, item::*, level::*, loot::*,
    modifier::*, movement::*, music::*, prop::*, resident::*, rig::*, room_rules::*, rules::*, run_condition::*,
    shot::*, sound::*, sprite::*, template::*, tile::*, tile_change::*, tileset::*, trigger::*, unlock::*,
};

/// The default of a field that is true unless it is given.
fn yes() -> bool {
    true
}

/// The default of a field that multiplies something.
fn unchanged() -> super::units::Factor {
    super::units::Factor(1.0)
}
