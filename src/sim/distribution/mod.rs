//! Puts players, enemies and loot on the floor: at its start, and whenever an effect or a reward calls for more.

mod arrivals;
mod spawner;
mod waves;

pub(super) use arrivals::{Landing, Reward};
pub(crate) use spawner::Summoned;
pub(super) use spawner::{Ledger, Spawner};

pub(crate) use waves::Waves;

use super::dialogue::Conversation;
use super::dungeon::CurrentFloor;
use super::elements::Statuses;
use super::movement::Motion;
use super::players::{Focus, Player};
use super::prelude::*;
use crate::dungeon::floor::Thing;

/// Spawns the players, enemies and loot of a floor, and those that come later.
pub struct DistributionPlugin;

impl Plugin for DistributionPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<Reward>().init_resource::<Ledger>().init_resource::<Waves>();
        app.add_systems(BuildFloor, (install, waves::install).in_set(BuildSet::Distribution));
        let later =
            (arrivals::clear_wreckage, arrivals::transform, waves::advance, arrivals::summon, arrivals::throw_loot);
        app.add_systems(Tick, later.chain().in_set(SimSet::Spawns));
    }
}

fn install(
    mut commands: Commands,
    content: Res<Content>,
    floor: Res<CurrentFloor>,
    players: Query<Entity, With<Player>>,
    mut spawner: Spawner,
) {
    for spawn in floor.spawns.iter().filter(|spawn| spawn.wave == 1) {
        let body = Body::new(spawn.tile.centre());
        match spawn.thing {
            Thing::Player if players.is_empty() => {
                _ = spawner.spawn(Kind::Player(content.rules().character), body, spawn.room)
            }
            // Those who came down the stairs keep their health and what they carry.
            Thing::Player => players.iter().for_each(|player| {
                let fresh = (Motion::default(), Statuses::default(), Focus::default(), Conversation::default());
                commands.entity(player).insert((body, InRoom(spawn.room), fresh));
            }),
            Thing::Mob(mob) => _ = spawner.spawn(Kind::Mob(mob), body, spawn.room),
            Thing::Item(item) => _ = spawner.spawn(Kind::Item(item), body, spawn.room),
            Thing::Prop(_) => {}
        }
    }
}
