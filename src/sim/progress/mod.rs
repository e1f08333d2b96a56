//! Makes sure that a run can be finished with any content: ends fights that cannot be won, and adds stairs to floors
//! that have none. The only writer of [`Progress`].

mod stairs;
mod stalemate;

use crate::sim::state::prelude::*;
pub(super) use stairs::{Bosses, simplest_stairs};

pub(super) fn plugin(app: &mut App) {
    app.register_resource::<Progress>("progress");
    app.add_systems(Tick, stairs::announce_bosses_dead.in_set(SimSet::Bosses));
    app.add_systems(BuildFloor, reset.in_set(BuildSet::Reset));
    app.add_systems(Tick, (stalemate::end_stalemate, stairs::provide_stairs).chain().in_set(SimSet::Progress));
}

fn reset(mut progress: ResMut<Progress>) {
    *progress = Progress { notices: std::mem::take(&mut progress.notices), ..default() };
}
