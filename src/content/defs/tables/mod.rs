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
pub(crate) use file_layout::FileLayout;
pub(in crate::content) use fit::Fit;
pub(in crate::content) use reader::DefReader;

use super::*;

/// A kind of definition.
pub(crate) trait Def: Sized {
    /// The name of the kind in messages.
    const KIND: &'static str;

    fn table(content: &Content) -> &[Self];
}

/// How well a RON text matches one kind of content.
macro_rules! fit {
    (ron, $def:ident, $text:expr, $layout:expr) => {
        fit::fit::<$def>($text, $layout)
    };
    (ron_or_audio, $def:ident, $text:expr, $layout:expr) => {
        fit!(ron, $def, $text, $layout)
    };
    (rooms, $def:ident, $text:expr, $layout:expr) => {
        fit::fit_whole::<RawTemplate>($text)
    };
    (svg, $def:ident, $text:expr, $layout:expr) => {
        Fit::No
    };
}

/// Declares a table for each kind. A row gives the table's field, the definition type, the kind's name in messages,
/// where its files are, and the [`DefReader`] method that reads them.
macro_rules! tables {
    ($($field:ident: $def:ident, $kind:literal, $layout:expr, $read:ident;)*) => {
        #[derive(Clone, Debug)]
        pub(in crate::content) struct Tables {
            $(pub $field: Arc<[$def]>,)*
        }

        /// Each kind and the layout of its files. A file belongs to the first kind that matches its path.
        pub(in crate::content) const KIND_LAYOUTS: &[(&str, FileLayout)] = &[$(($kind, $layout)),*];

        impl Tables {
            /// Reads every definition. `None` if any definition could not be parsed.
            pub fn read(reader: &mut DefReader) -> Option<Self> {
                $(let $field = reader.reuse(|tables| &tables.$field).or_else(|| reader.$read::<$def>().map(Arc::from));)*
                Some(Self { $($field: $field?),* })
            }

            /// The schema of one definition of each kind, in the order of [`KIND_LAYOUTS`].
            pub fn schemas(generator: &mut schemars::SchemaGenerator) -> Vec<schemars::Schema> {
                vec![$(generator.subschema_for::<$def>()),*]
            }

            /// How well the RON `text` matches each kind of content.
            pub fn fits(text: &str) -> Vec<(FileLayout, Fit)> {
                vec![$(($layout, fit!($read, $def, text, $layout))),*]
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
    rules: Rules, "set of rules", FileLayout::Map("assets/rules"), ron;
    tiles: TileDef, "tile", FileLayout::Map("assets/tiles"), ron;
    tilesets: Tileset, "tileset", FileLayout::Map("assets/tilesets"), ron;
    textures: TextureDef, "texture", FileLayout::Map("assets/textures"), ron;
    materials: MaterialDef, "material", FileLayout::Map("assets/materials"), ron;
    rigs: RigDef, "rig", FileLayout::Map("assets/rigs"), ron;
    amounts: Amount, "amount", FileLayout::Map("assets/amounts"), ron;
    characters: CharacterDef, "character", FileLayout::Map("assets/characters"), ron;
    mobs: MobDef, "mob", FileLayout::Map("assets/mobs"), ron;
    enemy_collections: EnemyCollection, "enemy collection", FileLayout::Map("assets/collections"), ron;
    weapons: WeaponDef, "weapon", FileLayout::Map("assets/items/weapons"), ron;
    relics: RelicDef, "relic", FileLayout::Map("assets/items/relics"), ron;
    scrolls: ScrollDef, "scroll", FileLayout::Map("assets/items/scrolls"), ron;
    pickups: PickupDef, "pickup", FileLayout::Map("assets/items/pickups"), ron;
    tags: TagDef, "tag", FileLayout::Map("assets/tags"), ron;
    pairs: PairDef, "pair", FileLayout::Map("assets/pairs"), ron;
    elites: EliteDef, "elite", FileLayout::Map("assets/elites"), ron;
    challenges: ChallengeDef, "challenge", FileLayout::Map("assets/challenges"), ron;
    loot: LootTable, "loot table", FileLayout::Map("assets/loot"), ron;
    unlocks: Unlock, "unlock", FileLayout::Map("assets/unlocks"), ron;
    residents: ResidentDef, "resident", FileLayout::Map("assets/residents"), ron;
    lines: LineDef, "line", FileLayout::Map("assets/lines"), ron;
    shots: ShotDef, "shot", FileLayout::Map("assets/projectiles"), ron;
    beams: BeamDef, "beam", FileLayout::Map("assets/beams"), ron;
    props: PropDef, "prop", FileLayout::Map("assets/decorators"), ron;
    room_defs: RoomDef, "room definition", FileLayout::Map("assets/room_definitions"), ron;
    room_sets: RoomSet, "room set", FileLayout::Map("assets/room_sets"), ron;
    elements: ElementDef, "element", FileLayout::Map("assets/elements"), ron;
    surfaces: SurfaceDef, "surface", FileLayout::Map("assets/surfaces"), ron;
    gases: GasDef, "gas", FileLayout::Map("assets/gases"), ron;
    statuses: StatusDef, "status", FileLayout::Map("assets/statuses"), ron;
    dialogues: Dialogue, "dialogue", FileLayout::Map("assets/dialogue"), ron;
    sounds: SoundDef, "sound", FileLayout::Map("assets/sounds"), ron_or_audio;
    music: MusicDef, "piece of music", FileLayout::Map("assets/music"), ron_or_audio;
    sprites: Sprite, "sprite", FileLayout::OnePerFile("assets/sprites", "svg"), svg;
    room_collections: RoomCollection, "room collection", FileLayout::Map("rooms/collections"), ron;
    templates: Template, "room", FileLayout::OnePerFile("rooms", "ron"), rooms;
    levels: LevelDef, "level", FileLayout::OnePerFile("levels", "ron"), ron;
}

impl Def for Effects {
    const KIND: &'static str = "list of effects";

    fn table(content: &Content) -> &[Self] {
        &content.0.effect_lists
    }
}
