//! The definitions, as they are written in RON. A field's type says what it may hold.

mod actor;
mod behaviour;
mod collection;
mod dialogue;
mod effect;
mod element;
mod furnishing;
mod item;
mod level;
mod loot;
mod modifier;
mod music;
mod prop;
mod rules;
mod shot;
mod sound;
mod sprite;
mod template;
mod tile;
mod unlock;

pub(crate) use {
    actor::*, behaviour::*, collection::*, dialogue::*, effect::*, element::*, furnishing::*, item::*, level::*,
    loot::*, modifier::*, music::*, prop::*, rules::*, shot::*, sound::*, sprite::*, template::*, tile::*, unlock::*,
};

/// The default of a field that is true unless it is given.
fn yes() -> bool {
    true
}

/// The default of a field that multiplies something.
fn unchanged() -> super::units::Factor {
    super::units::Factor(1.0)
}
