//! Keeps the statistics of a run. The only writer of [`Score`] during play.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use super::health::{Died, Wounded};
use super::items::{Arms, Satchel};
use super::prelude::*;
use super::rooms::Rooms;
use super::run::Run;
use super::snapshot::{MAX_COUNT, add_count};
use crate::content::defs::ItemId;

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Score {
    pub kills: u32,
    pub room_kills: u32,
    #[serde(deserialize_with = "extant::option")]
    pub killed_by: Option<Cause>,
    /// The health that the players have lost to each cause.
    #[serde(deserialize_with = "extant::map")]
    pub wounds: BTreeMap<Cause, u32>,
    pub floors: Vec<FloorScore>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct FloorScore {
    pub ticks: u32,
    pub fights: Tally,
    /// The part of that for which each weapon was in hand, and each relic held.
    #[serde(deserialize_with = "extant::map")]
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

impl Tally {
    /// For one that is stored.
    fn add_capped(&mut self, other: Self) {
        *self += other;
        for count in [&mut self.ticks, &mut self.dealt, &mut self.taken] {
            *count = (*count).min(MAX_COUNT.into());
        }
    }
}

impl Score {
    pub fn fight_ticks(&self) -> u32 {
        self.floors.iter().map(|floor| floor.fights.ticks as u32).fold(0, u32::saturating_add)
    }

    pub fn damage_taken(&self) -> u32 {
        self.wounds.values().copied().fold(0, u32::saturating_add)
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
            let lost = score.wounds.entry(wound.cause).or_default();
            *lost = add_count(*lost, wound.points);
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
    if rooms.is_any_locked() {
        floor.fights.add_capped(tally);
        for (arms, satchel) in players {
            let relics = satchel.relics.iter().map(|&relic| ItemId::Relic(relic));
            for item in relics.chain([ItemId::Weapon(arms.hand.weapon)]) {
                floor.items.entry(item).or_default().add_capped(tally);
            }
        }
    }
}
