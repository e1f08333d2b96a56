//! The definitions, as they are written in RON. A field's type says what it may hold.

mod actor;
mod behaviour;
mod collection;
mod effect;
mod item;
mod level;
mod prop;
mod rules;
mod shot;
mod sound;
mod sprite;
mod template;
mod tile;

pub(crate) use {
    actor::*, behaviour::*, collection::*, effect::*, item::*, level::*, prop::*, rules::*, shot::*, sound::*,
    sprite::*, template::*, tile::*,
};

/// The default of a field that is true unless it is given.
fn yes() -> bool {
    true
}
