//! Spawns (distributes) players, mobs and loot: when a floor starts, and whenever an effect or a reward adds more.

mod loot;
mod offers;
mod placement;
mod spawn_effects;
mod spawner;
mod starting_items;
mod waves;

pub(super) use loot::{LootDraw, drop_loot, lay_out_choice, reroll};
pub(super) use placement::Placement;
pub(super) use spawn_effects::{Corpses, become_prop, place_props, raise, summon};
pub(super) use spawner::Spawner;
pub(crate) use starting_items::give_items;

use crate::content::defs::{Designation, ItemId};
use crate::dungeon::Floor;
use crate::dungeon::floor::{Spawn, SpawnKind};
use crate::sim::state::prelude::*;

/// Effects spawn nothing while this many entities are active.
const MAX_ACTIVE: usize = 2000;
/// The width of the row of players, and of the row of relic copies, that start on one tile, in tiles.
const PLAYER_ROW_WIDTH: f32 = 0.38;
const RELIC_ROW_WIDTH: f32 = 0.9;

/// Spawns the players, enemies and loot of a floor, and those that come later.
pub struct DistributionPlugin;

impl Plugin for DistributionPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<Reward>().add_message::<loot::LootDraw>();
        app.register_resource::<SpawnLog>("spawn_log").register_resource::<Waves>("waves");
        app.register_component::<Kind>("kind")
            .register_component::<Summoned>("summoned")
            .register_component::<Elite>("elite")
            .register_component::<BodyPart>("part");
        app.register_unsaved_resource::<spawn_effects::SpawnedThisTick>().register_unsaved_resource::<RisingCorpses>();
        app.add_systems(
            BuildFloor,
            (
                (spawn_on_entering_floor, starting_items::give.pipe(starting_items::fire_events)).chain(),
                waves::list_waves,
            )
                .in_set(BuildSet::Distribution),
        );
        app.add_systems(
            Tick,
            (spawn_effects::despawn_broken_props, handle_effects(SimSet::Props)).chain().in_set(SimSet::Props),
        );
        app.add_systems(Tick, (waves::advance_waves, handle_effects(SimSet::Spawns)).chain().in_set(SimSet::Spawns));
        app.add_systems(
            Tick,
            (handle_effects(SimSet::Corpses), spawn_effects::list_rising_corpses).chain().in_set(SimSet::Corpses),
        );
        app.add_systems(
            Tick,
            (loot::draw_rewards, handle_effects(SimSet::Loot), loot::spawn_loot).chain().in_set(SimSet::Loot),
        );
    }
}

/// The position of entry `place` in a horizontal row of `count` entries, centred on `middle` and `apart` tiles apart.
fn row_position(middle: Vec2, place: usize, count: usize, apart: f32) -> Vec2 {
    middle + Vec2::X * apart * (place as f32 - (count - 1) as f32 / 2.0)
}

/// The distance between `count` entries that fill a row of `width`.
fn row_spacing(width: f32, count: usize) -> f32 {
    width / (count - 1).max(1) as f32
}

/// Spawns the player of the run's last seat, who has just joined, where the first player is.
pub(super) fn spawn_last_player(run: Res<Run>, players: Query<(&Player, &Body, &InRoom)>, mut spawner: Spawner) {
    let Some((_, body, room)) = players.iter().min_by_key(|(player, ..)| player.seat) else { return };
    let seat = run.characters.len() - 1;
    spawner.spawn(Kind::Player(run.characters[seat]), Body::new(body.at), room.0).1.insert(Player::new(seat as u8));
}

fn spawn_on_entering_floor(
    mut commands: Commands,
    content: Res<Content>,
    run: Res<Run>,
    floor: Res<CurrentFloor>,
    mut rng: ResMut<SimRng>,
    players: Query<Entity, With<Player>>,
    belongings: Query<(&Weapons, &Inventory)>,
    companions: Query<Entity, With<Companion>>,
    mut spawner: Spawner,
) {
    for spawn in floor.spawns.iter().filter(|spawn| spawn.wave == 1) {
        let body = Body::new(spawn.tile.centre());
        match spawn.kind {
            SpawnKind::Player if players.is_empty() => {
                let spacing = row_spacing(PLAYER_ROW_WIDTH, run.characters.len());
                for (seat, &character) in (0..).zip(&run.characters) {
                    let at = row_position(body.at, seat.into(), run.characters.len(), spacing);
                    spawner.spawn(Kind::Player(character), Body::new(at), spawn.room).1.insert(Player::new(seat));
                }
            }
            // Players and companions from the previous floor keep their health and their items.
            SpawnKind::Player => {
                for creature in players.iter().chain(companions) {
                    commands.entity(creature).insert((
                        body,
                        InRoom(spawn.room),
                        Motion::default(),
                        Statuses::default(),
                    ));
                }
                for player in players {
                    commands.entity(player).insert((UseTarget::default(), ActiveDialogue::default()));
                }
            }
            SpawnKind::Mob(mob) => spawner.spawn_floor_mob(mob, body, spawn.room, &mut rng),
            SpawnKind::Item(item) => {
                spawn_floor_item(
                    &content,
                    &floor,
                    spawn,
                    item,
                    &offers::builds(&content, &belongings),
                    &mut rng,
                    &mut spawner,
                );
            }
            SpawnKind::Prop(_) => {}
        }
    }
}

/// Spawns the `item` of one of the floor's spawns. The generator does not know which items the run has offered, so
/// repeats are replaced here. A weapon that a template names is kept.
fn spawn_floor_item(
    content: &Content,
    floor: &Floor,
    spawn: &Spawn,
    item: ItemId,
    builds: &[Build],
    rng: &mut SimRng,
    spawner: &mut Spawner,
) {
    let is_relic = matches!(item, ItemId::Relic(_));
    let is_drawn = spawn.contents_entry.is_some() || is_relic || spawner.spawn_log.withholds(item);
    let is_for_sale = floor.room(spawn.room).designation == Designation::Shop && item.label(content).price > 0;
    // A free relic is spawned once for each player, in a row on its tile.
    let copies = if is_relic && !is_for_sale { spawner.player_count() } else { 1 };
    for copy in 0..copies {
        let offers = offers::Offers {
            content,
            level: spawner.level(),
            log: &spawner.spawn_log,
            builds,
            is_excluded: &|_| false,
        };
        let fresh = if is_drawn { offers.keep_or_replace(item, rng) } else { Some(spawn.kind) };
        let Some(SpawnKind::Item(item)) = fresh else { continue };
        let at = row_position(spawn.tile.centre(), copy, copies, row_spacing(RELIC_ROW_WIDTH, copies));
        let availability =
            if is_for_sale && item.label(content).price > 0 { Availability::ForSale } else { Availability::Free };
        spawner.spawn(Kind::Item(item), Body::new(at), spawn.room).1.insert(GroundItem::resting(at).on(availability));
    }
}
