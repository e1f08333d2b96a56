//! The statistics of a run, and the report that sums it up.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use super::dungeon::Notices;
use super::health::{Died, Wounded};
use super::items::{Arms, Satchel};
use super::prelude::*;
use super::rooms::Rooms;
use super::run::Run;
use super::{Outcome, Snapshot, StateHash};
use crate::content::defs::ItemId;
use crate::dungeon::Seed;

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Score {
    pub kills: u32,
    pub room_kills: u32,
    pub killed_by: Option<Cause>,
    /// The health that the players have lost to each cause.
    pub wounds: BTreeMap<Cause, u32>,
    pub floors: Vec<FloorScore>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct FloorScore {
    pub ticks: u32,
    pub fights: Tally,
    /// The part of that for which each weapon was in hand, and each relic held.
    pub items: BTreeMap<ItemId, Tally>,
}

/// Some time in locked rooms, and the health that enemies and players lost in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub ticks: u64,
    pub dealt: u64,
    pub taken: u64,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        *self =
            Self { ticks: self.ticks + other.ticks, dealt: self.dealt + other.dealt, taken: self.taken + other.taken };
    }
}

impl Score {
    pub fn fight_ticks(&self) -> u32 {
        self.floors.iter().map(|floor| floor.fights.ticks as u32).sum()
    }

    pub fn damage_taken(&self) -> u32 {
        self.wounds.values().sum()
    }
}

pub(super) fn keep(
    mut score: ResMut<Score>,
    (run, rooms): (Res<Run>, Res<Rooms>),
    players: Query<(&Arms, &Satchel)>,
    (mut wounds, mut deaths): (MessageReader<Wounded>, MessageReader<Died>),
) {
    let mut tally = Tally { ticks: 1, ..default() };
    for wound in wounds.read().filter(|wound| wound.points > 0) {
        if let Kind::Player(_) = wound.kind {
            tally.taken += u64::from(wound.points);
            *score.wounds.entry(wound.cause).or_default() += wound.points;
        } else {
            tally.dealt += u64::from(wound.points);
        }
    }
    for death in deaths.read() {
        if let Kind::Player(_) = death.kind {
            score.killed_by = Some(death.cause);
        } else if death.is_a_kill() {
            score.kills += 1;
            score.room_kills += u32::from(death.cause.side() == Side::Room);
        }
    }
    score.floors.resize_with(run.floor + 1, default);
    let floor = &mut score.floors[run.floor];
    floor.ticks += 1;
    if rooms.locked().next().is_some() {
        floor.fights += tally;
        for (arms, satchel) in players {
            for item in
                satchel.relics.iter().map(|&relic| ItemId::Relic(relic)).chain([ItemId::Weapon(arms.hand.weapon)])
            {
                *floor.items.entry(item).or_default() += tally;
            }
        }
    }
}

/// The summary of a run.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The run's seed.
    pub seed: Seed,
    /// How it ended.
    pub outcome: Outcome,
    /// The floor reached, from 1.
    pub floor: usize,
    /// Ticks played.
    pub ticks: u32,
    /// Ticks spent in a locked room.
    pub fight_ticks: u32,
    /// Enemies killed.
    pub kills: u32,
    /// Of those, the ones that the room killed.
    pub room_kills: u32,
    /// Points of health lost.
    pub damage_taken: u32,
    /// The id of what dealt the last blow.
    pub killed_by: Option<String>,
    /// Covers the whole final state.
    pub hash: StateHash,
    /// The id of the character played.
    pub character: String,
    /// Ticks played on each floor.
    pub floor_ticks: Vec<u32>,
    /// The ids of the weapons, scroll and relics held at the end.
    pub items: Vec<String>,
    /// Says so for each floor whose level could not be built, and was replaced.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notices: Vec<String>,
    /// Where and why, if the outcome is [`Outcome::Stuck`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stuck: Option<Standstill>,
}

/// Where a run has stopped getting anywhere.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standstill {
    /// The room, numbered as in a floor's JSON.
    pub room: usize,
    /// The name of its template.
    pub template: String,
    /// What would have had to happen.
    pub waiting_for: String,
}

impl Report {
    pub(super) fn of(world: &World) -> Self {
        let (content, run, score) = (world.resource::<Content>(), world.resource::<Run>(), world.resource::<Score>());
        let carriers = world.resource::<Roster>().entities().into_iter();
        let carriers = carriers.filter_map(|entity| world.get::<Arms>(entity).zip(world.get::<Satchel>(entity)));
        let items = carriers.flat_map(|(arms, satchel)| arms.items().chain(satchel.items()));
        Self {
            seed: run.config.seed.clone(),
            outcome: run.outcome.unwrap_or(Outcome::Stopped),
            floor: run.floor + 1,
            ticks: run.ticks.0,
            fight_ticks: score.fight_ticks(),
            kills: score.kills,
            room_kills: score.room_kills,
            damage_taken: score.damage_taken(),
            killed_by: score.killed_by.map(|cause| cause.id(content).into()),
            hash: Snapshot::take(world).hash(),
            character: content.name(run.character).into(),
            floor_ticks: score.floors.iter().map(|floor| floor.ticks).collect(),
            items: items.map(|item| item.label(content).id.into()).collect(),
            notices: world.resource::<Notices>().values().cloned().collect(),
            stuck: None,
        }
    }
}
