//! The state that detects stalemates and floors without stairs.

use super::prelude::*;
use crate::language::tr;
use std::collections::BTreeSet;

/// Only this many of the latest notices are kept.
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
    /// One for each stalemate that was ended and each staircase that was added, over the whole run.
    pub notices: Vec<ProgressNotice>,
}

/// Floors count from 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum ProgressNotice {
    StairsAdded {
        floor: usize,
    },
    /// `left` has the ids of the enemies that were still there.
    FightEnded {
        floor: usize,
        room: usize,
        left: BTreeSet<String>,
    },
}

impl std::fmt::Display for ProgressNotice {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::StairsAdded { floor } => f.write_str(&tr!("notice-stairs-added", floor = floor)),
            Self::FightEnded { floor, room, left } => {
                f.write_str(&tr!("notice-fight-ended", room = room, floor = floor))?;
                let ids: Vec<_> = left.iter().map(|id| format!("`{id}`")).collect();
                if left.is_empty() {
                    Ok(())
                } else {
                    write!(f, " {}", tr!("notice-enemies-left", ids = ids.join(", ")))
                }
            }
        }
    }
}

impl Progress {
    pub fn is_fight_abandoned(&self, room: RoomId) -> bool {
        self.abandoned.contains(&room)
    }

    /// The tick on which the players last made progress in the current fight.
    pub fn last_progress(&self) -> Option<Ticks> {
        self.fight.as_ref().map(|fight| fight.last_progress)
    }

    pub fn add_notice(&mut self, notice: ProgressNotice) {
        self.notices.drain(..self.notices.len().saturating_sub(MAX_NOTICES - 1));
        self.notices.push(notice);
    }
}

/// The lowest total health that the enemies of one kind have had.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct HealthLow {
    pub kind: Kind,
    pub points: u32,
    #[serde(rename = "comebacks")]
    pub recoveries: u8,
}

/// The players' progress in the locked room's fight.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Fight {
    pub room: RoomId,
    pub next_wave: Option<u8>,
    #[serde(rename = "lows", deserialize_with = "skip_missing::list")]
    pub lowest_health: Vec<HealthLow>,
    #[serde(rename = "last_gain")]
    pub last_progress: Ticks,
    /// Time until the players no longer count as attacking.
    pub attack_left: Ticks,
    pub stalled: Ticks,
}
