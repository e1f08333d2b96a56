//! What is needed to tell that a run has stopped getting anywhere.

use super::prelude::*;
use std::collections::BTreeSet;

/// Only the latest so many notices are kept.
pub(crate) const MAX_NOTICES: usize = 100;

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Progress {
    /// Whether `BossesDead` has been announced since a boss of this floor was last alive.
    pub bosses_dead: bool,
    pub fight: Option<Fight>,
    /// The rooms whose fight was ended as a stalemate. They do not lock again.
    pub abandoned: BTreeSet<RoomId>,
    /// How long the players have been left without stairs.
    pub stairs_wait: Ticks,
    /// One for each fight that was ended and each flight of stairs that was added, over the whole run.
    pub notices: Vec<String>,
}

impl Progress {
    pub fn is_abandoned(&self, room: RoomId) -> bool {
        self.abandoned.contains(&room)
    }

    /// When the players last came nearer to winning the fight that they are in.
    pub fn last_gain(&self) -> Option<Ticks> {
        self.fight.as_ref().map(|fight| fight.last_gain)
    }

    pub fn add_notice(&mut self, notice: String) {
        self.notices.drain(..self.notices.len().saturating_sub(MAX_NOTICES - 1));
        self.notices.push(notice);
    }
}

/// The least health that the enemies of one kind have had between them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct HealthLow {
    pub kind: Kind,
    pub points: u32,
    pub comebacks: u8,
}

/// How the fight in the locked room is going.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Fight {
    pub room: RoomId,
    pub next_wave: Option<u8>,
    #[serde(deserialize_with = "skip_missing::list")]
    pub lows: Vec<HealthLow>,
    pub last_gain: Ticks,
    /// Until the players no longer count as trying.
    pub attack_left: Ticks,
    pub stalled: Ticks,
}
