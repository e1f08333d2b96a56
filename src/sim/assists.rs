//! Changes the assists in the middle of a run.

use crate::sim::state::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, change_assists.in_set(SimSet::Assists));
}

fn change_assists(
    intents: Res<Intents>,
    mut run: ResMut<Run>,
    mut score: ResMut<Score>,
    players: Query<&mut Health, With<Player>>,
) {
    let Some(new) = intents.0.iter().find_map(|intent| intent.assists()) else { return };
    let old = std::mem::replace(&mut run.config.assists, new);
    score.earlier_assists = Some(score.strongest_assists(old));
    for mut health in players {
        health.change_extra(new.extra_points() as i32 - old.extra_points() as i32);
    }
}
