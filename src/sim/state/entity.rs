//! The components that every entity of the simulation has (id, kind, position and room), and the causes of damage.

use std::collections::BTreeMap;

use bevy::ecs::query::{QueryData, QueryFilter, ROQueryItem};

use super::prelude::*;
use crate::content::defs::{
    BodyDef, CharacterDef, GasDef, ItemId, Loot, MobDef, Movement, PropDef, StatusDef, TileDef, Trigger,
};
use crate::language::tr;

/// Identifies an entity for the whole of a run. Unlike `Entity`, it survives a snapshot and gives a stable order.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct SimId(pub u32);

/// Every entity of the simulation, by id.
#[derive(Resource, Default)]
pub(crate) struct SimEntities(pub BTreeMap<SimId, Entity>);

impl SimEntities {
    pub fn get(&self, id: impl Into<Option<SimId>>) -> Option<Entity> {
        self.0.get(&id.into()?).copied()
    }

    /// The row of `query` for the entity with this id, if that entity exists and matches the query.
    #[inline]
    pub fn fetch<'a, 's, D: QueryData, F: QueryFilter>(
        &self,
        id: impl Into<Option<SimId>>,
        query: &'a Query<'_, 's, D, F>,
    ) -> Option<ROQueryItem<'a, 's, D>> {
        query.get(self.get(id)?).ok()
    }

    /// Like [`Self::fetch`], with mutable access.
    #[inline]
    pub fn fetch_mut<'a, 's, D: QueryData, F: QueryFilter>(
        &self,
        id: impl Into<Option<SimId>>,
        query: &'a mut Query<'_, 's, D, F>,
    ) -> Option<D::Item<'a, 's>> {
        query.get_mut(self.get(id)?).ok()
    }

    /// Every entity, in order of id.
    pub fn entities(&self) -> Vec<Entity> {
        self.0.values().copied().collect()
    }
}

/// Puts the rows of a query in the order of their ids. Bevy's own `sort` builds a second query on every call, which took a
/// tenth of a tick.
pub(crate) trait SortedById: Iterator + Sized {
    fn sorted_by_id(self, id: impl FnMut(&Self::Item) -> SimId) -> std::vec::IntoIter<Self::Item> {
        // A query is much quicker to fold than to collect.
        let mut rows = Vec::with_capacity(self.size_hint().1.unwrap_or_default());
        self.for_each(|row| rows.push(row));
        rows.sort_unstable_by_key(id);
        rows.into_iter()
    }
}

impl<I: Iterator> SortedById for I {}

/// Despawns all entities of the simulation.
pub(crate) fn despawn_all(world: &mut World) {
    for entity in world.resource::<SimEntities>().entities() {
        world.despawn(entity);
    }
}

/// The definition that an entity was made from.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Kind {
    Player(Id<CharacterDef>),
    Mob(Id<MobDef>),
    Item(ItemId),
    Prop(Id<PropDef>),
}

impl Kind {
    pub fn of_loot(loot: Loot) -> Option<Self> {
        if let Loot::Prop(prop) = loot { Some(Self::Prop(prop)) } else { loot.item().map(Self::Item) }
    }

    pub fn build(self, content: &Content) -> Option<&BodyDef> {
        match self {
            Self::Player(character) => Some(&content[character].build),
            Self::Mob(mob) => Some(&content[mob].build),
            Self::Item(_) | Self::Prop(_) => None,
        }
    }

    pub fn mob(self, content: &Content) -> Option<&MobDef> {
        if let Self::Mob(mob) = self { Some(&content[mob]) } else { None }
    }

    pub fn prop(self, content: &Content) -> Option<&PropDef> {
        if let Self::Prop(prop) = self { Some(&content[prop]) } else { None }
    }

    pub fn movement(self, content: &Content) -> Option<Movement> {
        self.mob(content).and_then(|mob| mob.moves).or_else(|| self.prop(content)?.moves)
    }

    pub fn is_boss(self, content: &Content) -> bool {
        self.mob(content).is_some_and(MobDef::is_boss)
    }

    pub fn max_health(self, content: &Content) -> Option<u32> {
        match self {
            Self::Player(character) => Some(content[character].health.0),
            Self::Mob(mob) => Some(content[mob].health.0),
            Self::Prop(prop) => content[prop].health.map(|health| health.0),
            Self::Item(_) => None,
        }
    }

    pub fn triggers(self, content: &Content) -> &[Trigger] {
        match self {
            Self::Mob(mob) => &content[mob].triggers,
            Self::Prop(prop) => &content[prop].triggers,
            Self::Player(character) => &content[character].triggers,
            Self::Item(_) => &[],
        }
    }

    /// The id of the definition, as used in content files and reports.
    pub fn id(self, content: &Content) -> &str {
        match self {
            Self::Player(character) => content.name(character),
            Self::Mob(mob) => content.name(mob),
            Self::Item(item) => item.label(content).id,
            Self::Prop(prop) => content.name(prop),
        }
    }

    /// Whether this is a mob that the players must defeat. A charmed enemy still counts.
    pub fn is_enemy(self, content: &Content) -> bool {
        self.mob(content).is_some_and(|mob| mob.faction == Faction::Enemies)
    }

    /// The cause of this entity's damage while it belongs to `faction`.
    pub fn cause_for(self, faction: Faction) -> Cause {
        match self {
            Self::Mob(mob) if faction == Faction::Players => Cause::Ally(mob),
            _ => self.cause(),
        }
    }

    /// The cause of this entity's damage, assuming that a mob is an enemy.
    pub fn cause(self) -> Cause {
        match self {
            Self::Player(_) | Self::Item(_) => Cause::Player,
            Self::Mob(mob) => Cause::Mob(mob),
            Self::Prop(prop) => Cause::Prop(prop),
        }
    }
}

/// Where an entity stands, in tiles.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Body {
    pub at: Vec2,
    /// The position on the previous tick.
    #[serde(rename = "was")]
    pub previous: Vec2,
}

impl Body {
    pub fn new(at: Vec2) -> Self {
        Self { at, previous: at }
    }

    pub fn tile(&self) -> Tile {
        Tile::at(self.at)
    }
}

/// The room that an entity is in. In a doorway, this is the room that the entity came from.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct InRoom(pub RoomId);

/// Marks entities in the rooms near a player. Only active entities are simulated.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Active;

/// Who or what did some damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Cause {
    Player,
    Mob(Id<MobDef>),
    Prop(Id<PropDef>),
    Status(Id<StatusDef>),
    Pit,
    /// A mob that fights for the players.
    Ally(Id<MobDef>),
    /// A flung enemy, or a lobbed shot that was kicked back.
    Slam,
    Gas(Id<GasDef>),
    Tile(Id<TileDef>),
}

impl Cause {
    pub fn faction(self) -> Faction {
        match self {
            Self::Player | Self::Ally(_) => Faction::Players,
            Self::Mob(_) => Faction::Enemies,
            Self::Prop(_) | Self::Status(_) | Self::Pit | Self::Slam | Self::Gas(_) | Self::Tile(_) => Faction::Room,
        }
    }

    /// The name to show to players.
    pub fn name(self, content: &Content) -> String {
        match self {
            Self::Player => tr!("cause-player"),
            Self::Mob(mob) | Self::Ally(mob) => content[mob].name.to_string(),
            Self::Prop(prop) => content.label(prop),
            Self::Status(status) => content.label(status),
            Self::Pit => tr!("cause-pit"),
            Self::Slam => tr!("cause-slam"),
            Self::Gas(gas) => content.label(gas),
            Self::Tile(tile) => content.label(tile),
        }
    }

    /// The cause whose [`id`](Self::id) is `id`.
    pub fn find(content: &Content, id: &str) -> Option<Self> {
        let built_in = [Self::Player, Self::Pit, Self::Slam].into_iter().find(|cause| cause.id(content) == id);
        let defined = [
            content.id_of(id).map(Self::Mob),
            content.id_of(id).map(Self::Prop),
            content.id_of(id).map(Self::Status),
            content.id_of(id).map(Self::Gas),
            content.id_of(id).map(Self::Tile),
        ];
        built_in.or(defined.into_iter().flatten().next())
    }

    /// The id of the definition, as used in content files and reports.
    pub fn id(self, content: &Content) -> &str {
        match self {
            Self::Player => "player",
            Self::Mob(mob) | Self::Ally(mob) => content.name(mob),
            Self::Prop(prop) => content.name(prop),
            Self::Status(status) => content.name(status),
            Self::Pit => "pit",
            Self::Slam => "slam",
            Self::Gas(gas) => content.name(gas),
            Self::Tile(tile) => content.name(tile),
        }
    }
}

/// An entity's current faction. A status can change a mob's faction.
pub(crate) fn faction_of(content: &Content, kind: Kind, statuses: Option<&Statuses>) -> Faction {
    let Some(mob) = kind.mob(content) else { return kind.cause().faction() };
    statuses
        .and_then(|statuses| statuses.defs(content).filter_map(|status| status.faction).last())
        .unwrap_or(mob.faction)
}
