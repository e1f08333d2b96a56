//! The bot's read-only access to the simulation, and its pathfinding.

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{Preferences, Skill};
use crate::content::Content;
use crate::content::defs::{CharacterDef, Stat};
use crate::content::units::Ticks;
use crate::grid::{Bounds, Distances, Tile, flood, flood_to};
use crate::sim::state::{
    Active, Ai, Beams, Body, Build, Counters, CurrentFloor, CurrentTiles, Exits, Flung, Gases, GroundItem, Health,
    InRoom, Inventory, Kind, Mask, Modifiers, Motion, MoveRequest, Mover, Player, Progress, PropState, Rooms, Run,
    SecretDoors, Shots, SimId, Statuses, Summoned, Surfaces, TILE_WARNING, Terrain, UseTarget, VisitedRooms, Wallet,
    Waves, Weapons, direction_to_goal,
};

#[derive(SystemParam)]
pub(crate) struct BotInputs<'w, 's> {
    pub(super) content: Res<'w, Content>,
    pub(super) run: Res<'w, Run>,
    pub(super) floor: Res<'w, CurrentFloor>,
    pub(super) terrain: Res<'w, Terrain>,
    pub(super) surfaces: Res<'w, Surfaces>,
    pub(super) tiles: CurrentTiles<'w>,
    pub(super) beams: Res<'w, Beams>,
    pub(super) exits: Res<'w, Exits>,
    pub(super) counters: Res<'w, Counters>,
    gases: Res<'w, Gases>,
    pub(super) rooms: Res<'w, Rooms>,
    pub(super) visited: Res<'w, VisitedRooms>,
    pub(super) secret_doors: Res<'w, SecretDoors>,
    pub(super) waves: Res<'w, Waves>,
    pub(super) progress: Res<'w, Progress>,
    pub(super) shots: Res<'w, Shots>,
    players: Query<'w, 's, PlayerData>,
    active_entities: Query<'w, 's, SeenEntity, (With<Active>, Without<Player>)>,
    /// Items and props in every room. The map shows a player those in visited rooms.
    pub(super) items_and_props: Query<'w, 's, SeenEntity, Without<Motion>>,
}

#[derive(QueryData)]
pub(super) struct PlayerData {
    pub kind: &'static Kind,
    pub player: &'static Player,
    pub body: &'static Body,
    pub room: &'static InRoom,
    pub health: &'static Health,
    pub weapons: &'static Weapons,
    pub inventory: &'static Inventory,
    pub wallet: &'static Wallet,
    pub use_target: &'static UseTarget,
    pub request: &'static MoveRequest,
    pub motion: &'static Motion,
    pub statuses: &'static Statuses,
    pub modifiers: &'static Modifiers,
}

/// The player that the bot controls, and that player's surroundings.
#[derive(Deref)]
pub(super) struct BotPlayer<'a> {
    #[deref]
    data: PlayerDataItem<'a, 'a>,
    pub character: &'a CharacterDef,
    pub skill: Skill,
    pub preferences: &'a Preferences,
    /// The other players, nearest first.
    pub partners: Vec<PlayerDataItem<'a, 'a>>,
    /// The points of health that the player has lost.
    pub missing_health: u32,
    /// The bounds of the player's room.
    pub bounds: Bounds,
    pub nearby: NearbyEntities<'a>,
}

/// The entities in a player's room, except players and purely decorative props.
pub(super) struct NearbyEntities<'a> {
    /// These are large, so they stay in the order in which they were found.
    entities: Vec<SeenEntityItem<'a, 'a>>,
    /// The sort key and the index of each entity, sorted.
    order: Vec<(u64, usize)>,
}

impl<'a> NearbyEntities<'a> {
    /// Nearest first.
    pub fn iter(&self) -> impl Iterator<Item = &SeenEntityItem<'a, 'a>> + Clone {
        self.order.iter().map(move |&(_, index)| &self.entities[index])
    }
}

impl<'a> BotPlayer<'a> {
    /// In tiles per second.
    pub fn speed(&self) -> f32 {
        self.character.build.speed.0 * self.modifiers.factor(Stat::Speed)
    }

    /// The player to follow: the first player, or `None` for the first player.
    pub fn leader(&self) -> Option<&PlayerDataItem<'a, 'a>> {
        self.partners.iter().find(|partner| partner.player.seat == 0)
    }

    pub fn build<'b>(&'b self, content: &'b Content) -> Build<'b> {
        Build { content, weapons: self.weapons, inventory: self.inventory }
    }

    /// Whether the player takes no damage from props, traps and surfaces.
    pub fn is_immune_to_hazards(&self) -> bool {
        self.modifiers.factor(Stat::RoomHarm) == 0.0
    }

    /// The tiles that a path avoids: those of `on_foot`, unless the player flies.
    fn obstacles(&self, on_foot: Mask) -> Mask {
        if self.modifiers.flies() { Mask::SOLID | Mask::PROP } else { on_foot }
    }

    /// The room, and the tiles just through its doors.
    fn path_bounds(&self) -> Bounds {
        self.bounds.grown(2)
    }
}

#[derive(QueryData)]
pub(super) struct SeenEntity {
    pub id: &'static SimId,
    pub kind: &'static Kind,
    pub body: &'static Body,
    pub room: &'static InRoom,
    pub health: Option<&'static Health>,
    pub prop_state: Option<&'static PropState>,
    pub ground_item: Option<&'static GroundItem>,
    pub statuses: Option<&'static Statuses>,
    pub summoned: Option<&'static Summoned>,
    pub flung: Option<&'static Flung>,
    pub mover: Option<&'static Mover>,
    pub ai: Option<(&'static Ai, &'static MoveRequest, &'static Motion, &'static Modifiers)>,
}

impl BotInputs<'_, '_> {
    pub(super) fn me<'a>(&'a self, seat: u8, skill: Skill, preferences: &'a Preferences) -> Option<BotPlayer<'a>> {
        let data = self.players.iter().find(|data| data.player.seat == seat)?;
        let mut partners: Vec<_> = self.players.iter().filter(|other| other.player.seat != seat).collect();
        let gap = |other: &PlayerDataItem| other.body.at.distance_squared(data.body.at);
        partners.sort_by(|a, b| gap(a).total_cmp(&gap(b)).then(a.player.seat.cmp(&b.player.seat)));
        let Kind::Player(character) = *data.kind else { return None };
        let nearby = self.nearby(data.room, data.body.at);
        let missing_health = data.health.max_points(&self.content, *data.kind).saturating_sub(data.health.points);
        let bounds = self.floor.room(data.room.0).bounds();
        Some(BotPlayer {
            data,
            character: &self.content[character],
            skill,
            preferences,
            partners,
            missing_health,
            bounds,
            nearby,
        })
    }

    fn nearby<'a>(&'a self, room: &InRoom, centre: Vec2) -> NearbyEntities<'a> {
        let content = &*self.content;
        let is_scenery = |entity: &SeenEntityItem| {
            entity.kind.prop(content).is_some_and(|prop| {
                prop.triggers.is_empty() && !prop.holds_doors && prop.mass.is_none() && prop.moves.is_none()
            })
        };
        let (mut entities, mut order) = (Vec::with_capacity(64), Vec::with_capacity(64));
        self.active_entities.iter().for_each(|entity| {
            if entity.room == room && !is_scenery(&entity) {
                // The bits of a positive float sort as the float does.
                let distance = entity.body.at.distance_squared(centre).to_bits();
                order.push((u64::from(distance) << 32 | u64::from(entity.id.0), entities.len()));
                entities.push(entity);
            }
        });
        order.sort_unstable_by_key(|&(key, _)| key);
        NearbyEntities { entities, order }
    }

    /// Whether standing on `at` would hurt. A surface younger than the bot's reaction time is not noticed.
    pub(super) fn is_harmful(&self, me: &BotPlayer, at: Tile) -> bool {
        if self.is_giving_way(me, at) || self.has_harmful_gas(me, at) {
            return true;
        }
        if !self.terrain.is(at, Mask::HAZARD | Mask::TRAP) || me.modifiers.flies() {
            return false;
        }
        let status = self.surfaces.at(at).and_then(|surface| self.content[self.content[surface].element?].gives);
        let is_too_new = self.surfaces.age(at).is_some_and(|age| age < me.skill.reaction());
        self.terrain.is(at, Mask::TRAP) || !is_too_new && status.is_none_or(|status| !me.modifiers.is_immune(status))
    }

    /// Whether the floor at `at` has warned, for as long as the bot takes to react, that it will hurt or give way.
    pub(super) fn is_giving_way(&self, me: &BotPlayer, at: Tile) -> bool {
        let is_noticed = |left: Ticks| left.0 + me.skill.reaction().0 <= TILE_WARNING.0;
        self.terrain.is(at, Mask::UNSTABLE) && self.tiles.danger_in(me.room.0, at).is_some_and(is_noticed)
    }

    /// The centre of the nearest tile of the bot's room that it can stand on unharmed.
    pub(super) fn nearest_safe_ground(&self, me: &BotPlayer) -> Vec2 {
        let safe = me.bounds.grown(-1).tiles().filter(|&at| self.terrain.is_ground(at) && !self.is_harmful(me, at));
        let distance = |at: &Vec2| at.distance_squared(me.body.at);
        safe.map(Tile::centre).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(me.body.at)
    }

    fn has_harmful_gas(&self, me: &BotPlayer, at: Tile) -> bool {
        let gas = self.gases.0.get(&at).map(|tile| &self.content[tile.gas]).filter(|gas| !gas.spares_players);
        let status = gas.and_then(|gas| gas.gives).filter(|&status| !me.modifiers.is_immune(status));
        status.is_some_and(|status| self.content[status].hurts.is_some() || self.content[status].stuns)
    }

    /// The direction to walk in to reach `goal`, which is in this room or just through one of its doors.
    ///
    /// The direction always follows the tile path. A short cut that looked clear and was not would lead the bot back
    /// and forth.
    pub(super) fn direction_to(&self, me: &BotPlayer, goal: Vec2) -> Vec2 {
        let avoiding = |mask: Mask| {
            let mask = me.obstacles(mask);
            let is_open = |tile| !self.terrain.is(tile, mask);
            direction_to_goal(&flood_to(me.path_bounds(), Tile::at(goal), Tile::at(me.body.at), is_open), me.body.at)
        };
        // Props placed during play may block every path, so the last attempt goes through them.
        let masks = [Mask::AVOID | Mask::UNSTABLE, Mask::AVOID, Mask::OBSTACLE, Mask::SOLID | Mask::PIT];
        let has_changing_tiles = !self.terrain.changing_tiles(me.room.0).is_empty();
        let direction = masks.into_iter().skip(usize::from(!has_changing_tiles)).find_map(avoiding);
        direction.unwrap_or((goal - me.body.at).normalize_or_zero())
    }

    /// The player's steps from `start` to each tile of the room.
    pub(super) fn steps_from(&self, me: &BotPlayer, start: Vec2) -> Distances {
        let mask = me.obstacles(Mask::OBSTACLE);
        flood(me.path_bounds(), [Tile::at(start)], |tile| !self.terrain.is(tile, mask))
    }
}
