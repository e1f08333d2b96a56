//! What the bot can read of the simulation, and how it finds its way.

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::Skill;
use crate::content::Content;
use crate::content::defs::{CharacterDef, Stat};
use crate::grid::{Bounds, Distances, Tile, flood};
use crate::sim::state::{
    Active, Ai, Body, CurrentFloor, GroundItem, Health, InRoom, Inventory, Kind, Mask, Modifiers, Motion, MoveRequest,
    Player, Progress, PropState, Rooms, Run, SecretDoors, Shots, SimId, Statuses, Summoned, Surfaces, Terrain,
    UseTarget, VisitedRooms, Wallet, Waves, Weapons, way_to,
};

#[derive(SystemParam)]
pub(crate) struct Senses<'w, 's> {
    pub(super) content: Res<'w, Content>,
    pub(super) run: Res<'w, Run>,
    pub(super) floor: Res<'w, CurrentFloor>,
    pub(super) terrain: Res<'w, Terrain>,
    pub(super) surfaces: Res<'w, Surfaces>,
    pub(super) rooms: Res<'w, Rooms>,
    pub(super) visited: Res<'w, VisitedRooms>,
    pub(super) secret_doors: Res<'w, SecretDoors>,
    pub(super) waves: Res<'w, Waves>,
    pub(super) progress: Res<'w, Progress>,
    pub(super) shots: Res<'w, Shots>,
    players: Query<'w, 's, PlayerData>,
    things: Query<'w, 's, Thing, (With<Active>, Without<Player>)>,
    /// The map shows what has been left behind in the rooms that it knows.
    pub(super) left_behind: Query<'w, 's, Thing, Without<Motion>>,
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
    pub focus: &'static UseTarget,
    pub request: &'static MoveRequest,
    pub motion: &'static Motion,
    pub statuses: &'static Statuses,
    pub modifiers: &'static Modifiers,
}

/// The player that the bot plays.
#[derive(Deref)]
pub(super) struct Me<'a> {
    #[deref]
    data: PlayerDataItem<'a, 'a>,
    pub character: &'a CharacterDef,
    pub skill: Skill,
    pub partner: Option<PlayerDataItem<'a, 'a>>,
    /// The points of health that it lacks.
    pub wounds: u32,
    /// Of its room.
    pub bounds: Bounds,
    /// Everything else in its room but mere scenery, nearest first.
    pub around: Vec<ThingItem<'a, 'a>>,
}

impl<'a> Me<'a> {
    /// In tiles a second.
    pub fn speed(&self) -> f32 {
        self.character.build.speed.0 * self.modifiers.times(Stat::Speed)
    }

    /// The second player leaves the way to the first.
    pub fn leader(&self) -> Option<&PlayerDataItem<'a, 'a>> {
        self.partner.as_ref().filter(|_| self.player.seat > 0)
    }

    pub fn is_room_proof(&self) -> bool {
        self.modifiers.times(Stat::RoomHarm) == 0.0
    }
}

#[derive(QueryData)]
pub(super) struct Thing {
    pub id: &'static SimId,
    pub kind: &'static Kind,
    pub body: &'static Body,
    pub room: &'static InRoom,
    pub health: Option<&'static Health>,
    pub watch: Option<&'static PropState>,
    pub ground_item: Option<&'static GroundItem>,
    pub statuses: Option<&'static Statuses>,
    pub summoned: Option<&'static Summoned>,
    pub ai: Option<(&'static Ai, &'static MoveRequest, &'static Motion, &'static Modifiers)>,
}

impl Senses<'_, '_> {
    pub(super) fn me(&self, seat: u8, skill: Skill) -> Option<Me<'_>> {
        let data = self.players.iter().find(|data| data.player.seat == seat)?;
        let partner = self.players.iter().find(|data| data.player.seat != seat);
        let Kind::Player(character) = *data.kind else { return None };
        let is_scenery = |thing: &ThingItem| {
            thing.kind.prop(&self.content).is_some_and(|prop| prop.triggers.is_empty() && !prop.holds_doors)
        };
        let mut around: Vec<_> =
            self.things.iter().filter(|thing| thing.room == data.room && !is_scenery(thing)).collect();
        let distance = |thing: &ThingItem| thing.body.at.distance_squared(data.body.at);
        around.sort_by(|a, b| distance(a).total_cmp(&distance(b)).then(a.id.cmp(b.id)));
        let wounds = data.health.most(&self.content, *data.kind).saturating_sub(data.health.points);
        let bounds = self.floor.room(data.room.0).bounds();
        Some(Me { data, character: &self.content[character], skill, partner, wounds, bounds, around })
    }

    /// Whether standing on `at` would hurt, as far as it has had time to see.
    pub(super) fn harms(&self, me: &Me, at: Tile) -> bool {
        if !self.terrain.is(at, Mask::HARM | Mask::TRAP) || me.modifiers.flies() {
            return false;
        }
        let status = self.surfaces.at(at).and_then(|surface| self.content[self.content[surface].element?].gives);
        let is_news = self.surfaces.age(at).is_some_and(|age| age < me.skill.reaction());
        self.terrain.is(at, Mask::TRAP) || !is_news && status.is_none_or(|status| !me.modifiers.is_immune(status))
    }

    /// The direction to walk in to reach `goal`, which is in this room or just through one of its doors.
    ///
    /// It takes no short cut off the tiles' way: one that looked clear and was not would lead it back and forth.
    pub(super) fn way(&self, me: &Me, goal: Vec2) -> Vec2 {
        let round = |mask| way_to(&self.steps_to(me, goal, mask), me.body.at);
        // Props that have been put down in play may leave no way but through them.
        let way = [Mask::AVOID, Mask::OBSTACLE, Mask::SOLID | Mask::PIT].into_iter().find_map(round);
        way.unwrap_or((goal - me.body.at).normalize_or_zero())
    }

    /// Steps to `goal` from the tiles of its room, round those of `mask` unless it flies.
    pub(super) fn steps_to(&self, me: &Me, goal: Vec2, mask: Mask) -> Distances {
        let mask = if me.modifiers.flies() { Mask::SOLID | Mask::PROP } else { mask };
        flood(me.bounds.grown(2), [Tile::at(goal)], |tile| !self.terrain.is(tile, mask))
    }
}
