//! What the bot can read of the simulation, and how it finds its way.

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::content::Content;
use crate::content::defs::CharacterDef;
use crate::grid::{Distances, Tile, flood};
use crate::sim::decorators::Watch;
use crate::sim::distribution::Waves;
use crate::sim::dungeon::CurrentFloor;
use crate::sim::entities::{Awake, Body, InRoom, Kind, SimId};
use crate::sim::health::Health;
use crate::sim::items::Arms;
use crate::sim::minds::{Mind, way_to};
use crate::sim::minimap::Discovery;
use crate::sim::movement::{Motion, Will};
use crate::sim::players::{Focus, Player};
use crate::sim::projectiles::Shots;
use crate::sim::rooms::Rooms;
use crate::sim::run::Run;
use crate::sim::secrets::Secrets;
use crate::sim::tiles::{Mask, Terrain};

#[derive(SystemParam)]
pub(crate) struct Senses<'w, 's> {
    pub(super) content: Res<'w, Content>,
    pub(super) run: Res<'w, Run>,
    pub(super) floor: Res<'w, CurrentFloor>,
    pub(super) terrain: Res<'w, Terrain>,
    pub(super) rooms: Res<'w, Rooms>,
    pub(super) discovery: Res<'w, Discovery>,
    pub(super) secrets: Res<'w, Secrets>,
    pub(super) waves: Res<'w, Waves>,
    pub(super) shots: Res<'w, Shots>,
    players: Query<'w, 's, PlayerData>,
    things: Query<'w, 's, Thing, (With<Awake>, Without<Player>)>,
}

#[derive(QueryData)]
pub(super) struct PlayerData {
    pub kind: &'static Kind,
    pub player: &'static Player,
    pub body: &'static Body,
    pub room: &'static InRoom,
    pub health: &'static Health,
    pub arms: &'static Arms,
    pub focus: &'static Focus,
}

/// The player that the bot plays.
#[derive(Deref)]
pub(super) struct Me<'a> {
    #[deref]
    data: PlayerDataItem<'a, 'a>,
    pub character: &'a CharacterDef,
    /// Everything else in its room but mere scenery, nearest first.
    pub around: Vec<ThingItem<'a, 'a>>,
}

#[derive(QueryData)]
pub(super) struct Thing {
    pub id: &'static SimId,
    pub kind: &'static Kind,
    pub body: &'static Body,
    pub room: &'static InRoom,
    pub health: Option<&'static Health>,
    pub watch: Option<&'static Watch>,
    pub mind: Option<(&'static Mind, &'static Will, &'static Motion)>,
}

impl Senses<'_, '_> {
    pub(super) fn me(&self) -> Option<Me<'_>> {
        let data = self.players.iter().find(|data| data.player.seat == 0)?;
        let Kind::Player(character) = *data.kind else { return None };
        let is_scenery = |thing: &ThingItem| {
            thing.kind.prop(&self.content).is_some_and(|prop| prop.triggers.is_empty() && !prop.holds_doors)
        };
        let mut around: Vec<_> =
            self.things.iter().filter(|thing| thing.room == data.room && !is_scenery(thing)).collect();
        let distance = |thing: &ThingItem| thing.body.at.distance_squared(data.body.at);
        around.sort_by(|a, b| distance(a).total_cmp(&distance(b)).then(a.id.cmp(b.id)));
        Some(Me { data, character: &self.content[character], around })
    }

    /// The direction to walk in to reach `goal`, which is in this room or just through one of its doors.
    ///
    /// It takes no short cut off the tiles' way: one that looked clear and was not would lead it back and forth.
    pub(super) fn way(&self, me: &Me, goal: Vec2) -> Vec2 {
        let round = |mask| way_to(&self.steps_to(me, goal, mask), me.body.at);
        round(Mask::AVOID).or_else(|| round(Mask::OBSTACLE)).unwrap_or((goal - me.body.at).normalize_or_zero())
    }

    /// Steps to `goal` from the tiles of its room, round those of `mask`.
    pub(super) fn steps_to(&self, me: &Me, goal: Vec2, mask: Mask) -> Distances {
        flood(self.floor.room(me.room.0).bounds().grown(2), [Tile::at(goal)], |tile| !self.terrain.is(tile, mask))
    }
}
