//! Makes sure that a run can be finished, whatever the content: a fight that cannot be won ends, and a floor with no
//! way down gets stairs. The only writer of [`Progress`].

mod stairs;
mod stalemate;

use std::collections::BTreeSet;

pub(super) use stairs::{Bosses, announce_bosses_dead};

use super::prelude::*;
use stalemate::Fight;

/// Only the latest so many notices are kept.
const MAX_NOTICES: usize = 100;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Progress>();
    app.add_systems(BuildFloor, reset.in_set(BuildSet::Reset));
    app.add_systems(Tick, (stalemate::end_stalemate, stairs::provide_stairs).chain().in_set(SimSet::Progress));
}

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Progress {
    /// Whether `BossesDead` has been announced since a boss of this floor was last alive.
    pub(super) bosses_dead: bool,
    fight: Option<Fight>,
    /// The rooms whose fight was ended as a stalemate. They do not lock again.
    abandoned: BTreeSet<RoomId>,
    /// How long the players have been left without stairs.
    stairs_wait: Ticks,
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

    fn add_notice(&mut self, notice: String) {
        self.notices.drain(..self.notices.len().saturating_sub(MAX_NOTICES - 1));
        self.notices.push(notice);
    }
}

fn reset(mut progress: ResMut<Progress>) {
    *progress = Progress { notices: std::mem::take(&mut progress.notices), ..default() };
}
