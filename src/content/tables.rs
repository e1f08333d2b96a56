//! The loaded content: one table for each kind of definition.

use std::ops::Index;
use std::sync::Arc;

use bevy::prelude::Resource;

use super::defs::*;
use super::load::Reader;
use super::mods::{self, Fit};
use super::scope::{Names, Place, Problem};
use super::source::SourceFile;
use super::text::nfc;
use super::{Diagnostic, Id, did_you_mean};

/// A kind of definition.
pub(crate) trait Def: Sized {
    /// What messages call it.
    const KIND: &'static str;

    fn table(content: &Content) -> &[Self];
}

/// How the definitions of a kind are kept in files.
#[derive(Clone, Copy)]
pub(crate) enum Home {
    /// In maps from name to definition, in `PATH.ron` and in any file under `PATH/`.
    Map(&'static str),
    /// One to a file under `PATH/` with the given extension, named by the rest of the file's path.
    File(&'static str, &'static str),
}

impl Home {
    /// The kind of definition that the file at `path` holds, with its name if it holds just one.
    pub fn of(path: &str) -> Option<(&'static str, Option<&str>)> {
        let (stem, extension) = path.rsplit_once('.')?;
        let under = |folder: &str| stem.strip_prefix(folder)?.strip_prefix('/');
        let is = |wanted: &str| extension.eq_ignore_ascii_case(wanted);
        HOMES.iter().find_map(|&(kind, home)| match home {
            Self::Map(path) if is("ron") && (stem == path || under(path).is_some()) => Some((kind, None)),
            Self::File(folder, wanted) if is(wanted) => Some((kind, Some(under(folder)?))),
            _ => None,
        })
    }

    pub fn kind_in(path: &str) -> Option<&'static str> {
        Self::of(path).map(|(kind, _)| kind)
    }

    pub fn folder(self) -> &'static str {
        let (Self::Map(folder) | Self::File(folder, _)) = self;
        folder
    }

    /// The message for a file at `path` that is of no kind.
    pub(super) fn none_for(path: &str) -> String {
        let (stem, extension) = path.rsplit_once('.').unwrap_or((path, ""));
        let folders = || HOMES.iter().map(|(_, home)| home.folder());
        let mut hints = std::iter::once(stem).chain(stem.rsplit_once('/').map(|(folder, _)| folder));
        let hint = if extension == "svg" {
            Some("; sprites belong under `assets/sprites/`".into())
        } else {
            hints.find_map(|name| Some(did_you_mean(name, folders())).filter(|hint| !hint.is_empty()))
        };
        let hint =
            hint.unwrap_or_else(|| format!("; move it under one of: {}", folders().collect::<Vec<_>>().join(", ")));
        format!("no kind of content is kept in `{path}`{hint}")
    }
}

/// How well a RON text reads as a file of one kind.
macro_rules! fit {
    (ron, $def:ident, $text:expr, $home:expr) => {
        mods::fit::<$def>($text, $home)
    };
    (rooms, $def:ident, $text:expr, $home:expr) => {
        mods::fit_whole::<RawTemplate>($text)
    };
    (svg, $def:ident, $text:expr, $home:expr) => {
        Fit::No
    };
}

macro_rules! tables {
    ($($field:ident: $def:ident, $kind:literal, $home:expr, $read:ident;)*) => {
        #[derive(Clone, Debug)]
        pub(super) struct Tables {
            $(pub $field: Arc<[$def]>,)*
        }

        /// Each kind and where its files are. A file belongs to the first that matches.
        pub(super) const HOMES: &[(&str, Home)] = &[$(($kind, $home)),*];

        impl Tables {
            /// Reads every definition. `None` if one of them could not be read to its end.
            pub fn read(reader: &mut Reader) -> Option<Self> {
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

/// Every definition, resolved and checked. It never changes, and a clone shares it.
#[derive(Clone, Debug, Resource)]
pub struct Content(pub(super) Arc<Loaded>);

#[derive(Clone, Debug)]
pub(super) struct Loaded {
    pub files: Arc<[SourceFile]>,
    pub names: Arc<Names>,
    pub tables: Tables,
    pub tags: Tags,
    pub effect_lists: Vec<Effects>,
    pub warnings: Vec<Diagnostic>,
}

impl Content {
    /// What loaded, but is probably a mistake.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }

    /// The names of the levels, in order of depth.
    pub fn levels(&self) -> Vec<&str> {
        let mut levels: Vec<_> = self.all::<LevelDef>().collect();
        levels.sort_by_key(|(_, level)| level.depth);
        levels.into_iter().map(|(id, _)| self.name(id)).collect()
    }

    /// A message about `place`, for a problem that shows only once the content is used.
    pub(crate) fn diagnose(&self, place: &Place, message: impl Into<String>) -> Diagnostic {
        Problem::new(place, message).diagnostic(&self.0.files)
    }

    /// Whether the two come from one load.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Whether every `T` is written the same in both.
    pub(crate) fn agrees_on<T: Def>(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|content| {
            let files = content.files().iter().filter(|file| Home::kind_in(&file.path) == Some(T::KIND));
            files.map(|file| (&file.path, &file.text)).collect::<Vec<_>>()
        });
        ours == theirs
    }

    pub(crate) fn files(&self) -> &[SourceFile] {
        &self.0.files
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.0.tables.rules[0]
    }

    /// The props that carry `tag`.
    pub(crate) fn tagged(&self, tag: &str) -> &[Id<PropDef>] {
        self.0.tags.get(tag).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn names(&self) -> &Arc<Names> {
        &self.0.names
    }

    pub(crate) fn name<T: Def>(&self, id: Id<T>) -> &str {
        &self.0.names[T::KIND][id.index()]
    }

    /// Every `T`, in order of name.
    pub(crate) fn all<T: Def + 'static>(&self) -> impl Iterator<Item = (Id<T>, &T)> {
        T::table(self).iter().enumerate().map(|(index, def)| (Id::new(index), def))
    }

    /// The `T` called `name`, or a message that lists the known ones.
    pub(crate) fn find<T: Def>(&self, name: &str) -> Result<Id<T>, String> {
        let (known, name) = (&self.0.names[T::KIND], nfc(name));
        let name: &str = &name;
        known.binary_search_by(|other| other.as_str().cmp(name)).map(Id::new).map_err(|_| {
            let hint = did_you_mean(name, known.iter().map(String::as_str));
            format!("there is no {} called `{name}` (known: {}){hint}", T::KIND, known.join(", "))
        })
    }
}

impl<T: Def> Index<Id<T>> for Content {
    type Output = T;

    fn index(&self, id: Id<T>) -> &T {
        &T::table(self)[id.index()]
    }
}
