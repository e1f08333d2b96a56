//! The list of all kinds of definition, with one table for each kind.
//!
//! This module is inside `defs` because the two depend on each other: the tables name every definition type, and
//! definitions refer to each other by `Id`, which they look up in [`Content`].

mod content;
mod file_layout;
mod fit;
mod reader;

use std::sync::Arc;

pub use content::Content;
pub(in crate::content) use content::Loaded;
pub(crate) use file_layout::Home;
pub(in crate::content) use fit::Fit;
pub(in crate::content) use reader::DefReader;

use super::*;

/// A kind of definition.
pub(crate) trait Def: Sized {
    /// What messages call it.
    const KIND: &'static str;

    fn table(content: &Content) -> &[Self];
}

/// How well a RON text reads as a file of one kind.
macro_rules! fit {
    (ron, $def:ident, $text:expr, $home:expr) => {
        fit::fit::<$def>($text, $home)
    };
    (rooms, $def:ident, $text:expr, $home:expr) => {
        fit::fit_whole::<RawTemplate>($text)
    };
    (svg, $def:ident, $text:expr, $home:expr) => {
        Fit::No
    };
}

macro_rules! tables {
    ($($field:ident: $def:ident, $kind:literal, $home:expr, $read:ident;)*) => {
        #[derive(Clone, Debug)]
        pub(in crate::content) struct Tables {
            $(pub $field: Arc<[$def]>,)*
        }

        /// Each kind and where its files are. A file belongs to the first that matches.
        pub(in crate::content) const HOMES: &[(&str, Home)] = &[$(($kind, $home)),*];

        impl Tables {
            /// Reads every definition. `None` if one of them could not be read to its end.
            pub fn read(reader: &mut DefReader) -> Option<Self> {
                $(let $field = reader.$read::<$def>();)*
                Some(Self { $($field: $field?.into()),* })
            }

            /// The schema of one definition of each kind, in the order of [`HOMES`].
            pub fn schemas(generator: &mut schemars::SchemaGenerator) -> Vec<schemars::Schema> {
                vec![$(generator.subschema_for::<$def>()),*]
            }

            /// How well the RON `text` reads as a file of each kind.
            pub fn fits(text: &str) -> Vec<(Home, Fit)> {
                vec![$(($home, fit!($read, $def, text, $home))),*]
            }
        }

        $(impl Def for $def {
            const KIND: &'static str = $kind;

            fn table(content: &Content) -> &[Self] {
                &content.0.tables.$field
            }
        })*
    };
}

tables! {
    rules: Rules, "set of rules", Home::Map("assets/rules"), ron;
    tiles: TileDef, "tile", Home::Map("assets/tiles"), ron;
    tilesets: Tileset, "tileset", Home::Map("assets/tilesets"), ron;
    amounts: Amount, "amount", Home::Map("assets/amounts"), ron;
    characters: CharacterDef, "character", Home::Map("assets/characters"), ron;
    mobs: MobDef, "mob", Home::Map("assets/mobs"), ron;
    enemy_collections: EnemyCollection, "enemy collection", Home::Map("assets/collections"), ron;
    weapons: WeaponDef, "weapon", Home::Map("assets/items/weapons"), ron;
    relics: RelicDef, "relic", Home::Map("assets/items/relics"), ron;
    scrolls: ScrollDef, "scroll", Home::Map("assets/items/scrolls"), ron;
    pickups: PickupDef, "pickup", Home::Map("assets/items/pickups"), ron;
    loot: LootTable, "loot table", Home::Map("assets/loot"), ron;
    unlocks: Unlock, "unlock", Home::Map("assets/unlocks"), ron;
    shots: ShotDef, "shot", Home::Map("assets/projectiles"), ron;
    props: PropDef, "prop", Home::Map("assets/decorators"), ron;
    room_defs: RoomDef, "room definition", Home::Map("assets/room_definitions"), ron;
    room_sets: RoomSet, "room set", Home::Map("assets/room_sets"), ron;
    elements: ElementDef, "element", Home::Map("assets/elements"), ron;
    surfaces: SurfaceDef, "surface", Home::Map("assets/surfaces"), ron;
    statuses: StatusDef, "status", Home::Map("assets/statuses"), ron;
    dialogues: Dialogue, "dialogue", Home::Map("assets/dialogue"), ron;
    sounds: SoundDef, "sound", Home::Map("assets/sounds"), ron;
    music: MusicDef, "piece of music", Home::Map("assets/music"), ron;
    sprites: Sprite, "sprite", Home::File("assets/sprites", "svg"), svg;
    room_collections: RoomCollection, "room collection", Home::Map("rooms/collections"), ron;
    templates: Template, "room", Home::File("rooms", "ron"), rooms;
    levels: LevelDef, "level", Home::File("levels", "ron"), ron;
}

impl Def for Effects {
    const KIND: &'static str = "list of effects";

    fn table(content: &Content) -> &[Self] {
        &content.0.effect_lists
    }
}
