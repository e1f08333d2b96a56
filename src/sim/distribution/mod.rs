//! Puts players, enemies and loot on the floor: at its start, and whenever an effect or a reward calls for more.

mod arrivals;
mod loot;
mod spawner;
mod waves;

pub(crate) use arrivals::Corpses;
pub(super) use loot::Placement;
pub(super) use spawner::Spawner;

use crate::content::defs::{Designation, ItemId};
use crate::dungeon::floor::Thing;
use crate::sim::state::prelude::*;

/// Once this many entities are awake, effects add no more.
const MAX_ACTIVE: usize = 2000;
/// Between two players, and two relics, that start side by side on one tile, in tiles.
const PLAYERS_APART: f32 = 0.38;
const RELICS_APART: f32 = 0.9;

/// Spawns the players, enemies and loot of a floor, and those that come later.
pub struct DistributionPlugin;

impl Plugin for DistributionPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<Reward>().init_resource::<SpawnLog>().init_resource::<Waves>();
        app.add_systems(
            BuildFloor,
            ((install, loot::give_head_start).chain(), waves::install).in_set(BuildSet::Distribution),
        );
        let later = (
            arrivals::clear_wreckage,
            arrivals::transform,
            waves::advance,
            arrivals::summon,
            arrivals::raise,
            loot::throw,
        );
        app.add_systems(Tick, later.chain().in_set(SimSet::Spawns));
    }
}

/// Where the one at `place` goes, of `count` that stand side by side at `middle`.
fn abreast(middle: Vec2, place: usize, count: usize, apart: f32) -> Vec2 {
    middle + Vec2::X * apart * (place as f32 - (count - 1) as f32 / 2.0)
}

fn install(
    mut commands: Commands,
    content: Res<Content>,
    run: Res<Run>,
    floor: Res<CurrentFloor>,
    mut rng: ResMut<SimRng>,
    players: Query<Entity, With<Player>>,
    mut spawner: Spawner,
) {
    for spawn in floor.spawns.iter().filter(|spawn| spawn.wave == 1) {
        let body = Body::new(spawn.tile.centre());
        match spawn.thing {
            Thing::Player if players.is_empty() => {
                for (seat, &character) in (0..).zip(&run.characters) {
                    let at = abreast(body.at, seat.into(), run.characters.len(), PLAYERS_APART);
                    spawner.spawn(Kind::Player(character), Body::new(at), spawn.room).1.insert(Player::new(seat));
                }
            }
            // Those who came down the stairs keep their health and what they carry.
            Thing::Player => players.iter().for_each(|player| {
                let fresh = (Motion::default(), Statuses::default(), UseTarget::default(), ActiveDialogue::default());
                commands.entity(player).insert((body, InRoom(spawn.room), fresh));
            }),
            Thing::Mob(mob) => _ = spawner.spawn(Kind::Mob(mob), body, spawn.room),
            Thing::Item(item) => {
                // The generator knows nothing of the run. A weapon that a room asks for by name stays as it is.
                let is_drawn = spawn.content.is_some() || matches!(item, ItemId::Relic(_));
                let is_ware = floor.room(spawn.room).designation == Designation::Shop && item.label(&content).price > 0;
                // A relic that lies free lies there once for each player, side by side on its tile.
                let copies = if matches!(item, ItemId::Relic(_)) && !is_ware { run.characters.len() } else { 1 };
                for copy in 0..copies {
                    let fresh =
                        if is_drawn { spawner.spawn_log.freshen(&content, item, &mut rng) } else { Some(spawn.thing) };
                    let Some(Thing::Item(item)) = fresh else { continue };
                    let at = abreast(body.at, copy, copies, RELICS_APART);
                    let terms = if is_ware && item.label(&content).price > 0 {
                        Availability::ForSale
                    } else {
                        Availability::Free
                    };
                    spawner
                        .spawn(Kind::Item(item), Body::new(at), spawn.room)
                        .1
                        .insert(GroundItem::lying(at).on(terms));
                }
            }
            Thing::Prop(_) => {}
        }
    }
}
