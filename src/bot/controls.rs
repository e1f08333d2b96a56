//! Controls: props that switch tiles, roll along a track, turn a beam or go off when a shot hits them.

use glam::Vec2;

use super::hazards::HAZARD_MARGIN;
use super::inputs::{BotInputs, BotPlayer, SeenEntityItem};
use super::observation::{Observation, ObservedEnemy};
use crate::content::defs::{Effect, On, PropDef, TileChange, TileDef, TileEvent, TileKind, effects_on};
use crate::grid::Tile;
use crate::sim::state::{Health, MIN_RAMMING_SPEED, TILE_WARNING};

/// The bot follows a track for this many tiles to see whom a cart would hit.
const TRACK_LOOK_AHEAD: usize = 12;
/// An enemy this many tiles from a track or a beam counts as being in its way.
const PATH_HALF_WIDTH: f32 = 0.9;
/// A switch is worth throwing if it changes a tile within this many tiles of a boss.
const BOSS_RANGE: i32 = 3;

/// The position of the nearest control within `range` that would work against an enemy if the bot shot it now.
pub(super) fn worth_shooting(inputs: &BotInputs, me: &BotPlayer, observed: &Observation, range: f32) -> Option<Vec2> {
    let mut near = me.nearby.iter().take_while(|entity| entity.body.at.distance(me.body.at) < range);
    let found = near.find(|entity| {
        entity.health.is_none_or(Health::is_alive)
            && entity.kind.prop(&inputs.content).is_some_and(|prop| is_useful(inputs, me, observed, entity, prop))
            && inputs.terrain.has_line_of_fire(me.body.at, entity.body.at)
    });
    found.map(|entity| entity.body.at)
}

fn is_useful(
    inputs: &BotInputs,
    me: &BotPlayer,
    observed: &Observation,
    entity: &SeenEntityItem,
    prop: &PropDef,
) -> bool {
    let enemies = || observed.enemies.iter().filter(|enemy| enemy.is_mob);
    let (at, aim) = (entity.body.at, (entity.body.at - me.body.at).normalize_or_zero());
    let mut effects = effects_on(&prop.triggers, |on| matches!(on, On::Hit | On::End));
    let catches = |radius: f32| {
        (me.is_immune_to_hazards() || at.distance(me.body.at) > radius + HAZARD_MARGIN)
            && enemies().any(|enemy| enemy.at.distance(at) < radius && inputs.terrain.sees(at, enemy.at))
    };
    effects.any(|effect| match effect {
        Effect::Switch(name, radius) => {
            let change_at = |tile: Tile| {
                if tile.centre().distance(at) <= radius.0 { inputs.tiles.switched(tile, name) } else { None }
            };
            let endangers =
                |tile: Tile| change_at(tile).is_some_and(|change| leads_to_danger(inputs.content.tiles(), change));
            let is_caught = |enemy: &ObservedEnemy| match Tile::at(enemy.at) {
                tile if enemy.is_boss => tile.around(BOSS_RANGE).tiles().any(|near| change_at(near).is_some()),
                tile => endangers(tile) && inputs.tiles.danger_in(me.room.0, tile).is_none(),
            };
            enemies().any(is_caught) && !endangers(me.body.tile())
        }
        Effect::Fling(_) if entity.mover.is_some_and(|mover| mover.speed < MIN_RAMMING_SPEED) => {
            let track: Vec<_> = track_ahead(inputs, entity.body.tile(), aim).collect();
            let is_in_the_way = |at: Vec2| track.iter().any(|tile| tile.centre().distance(at) < PATH_HALF_WIDTH);
            enemies().any(|enemy| is_in_the_way(enemy.at)) && !is_in_the_way(me.body.at)
        }
        Effect::Face | Effect::Turn(_) if let Some(facing) = entity.prop_state.and_then(|state| state.facing) => {
            let is_lit = || inputs.beams.0.iter().flat_map(|beam| &beam.segments).any(|segment| segment.from == at);
            let catches = |heading: Vec2| {
                let is_in_line =
                    |offset: Vec2| offset.dot(heading) > 0.0 && offset.perp_dot(heading).abs() < PATH_HALF_WIDTH;
                enemies().any(|enemy| is_in_line(enemy.at - at) && inputs.terrain.sees(at, enemy.at))
            };
            is_lit() && !catches(facing) && (*effect != Effect::Face || catches(aim))
        }
        _ => false,
    }) || prop.hazard_radii(&inputs.content).on_hit.is_some_and(catches)
}

/// Whether `change` hurts or takes the floor away, at once or after further changes that need nothing but time.
fn leads_to_danger(tiles: &[TileDef], change: &TileChange) -> bool {
    let to = &tiles[change.to.index()];
    let next = to.changes.iter().filter(|next| next.on == TileEvent::Always && to.kind == TileKind::Floor);
    change.is_dangerous(tiles)
        || next.filter(|next| next.delay.most.0 <= TILE_WARNING.secs() * 2.0).any(|next| next.is_dangerous(tiles))
}

/// The tiles that something at `from` would pass if it were sent along the track towards `aim`.
fn track_ahead(inputs: &BotInputs, from: Tile, aim: Vec2) -> impl Iterator<Item = Tile> {
    let first = inputs.tiles.track_towards(from, aim).map(|heading| (from.step(heading), heading));
    let steps = std::iter::successors(first, |&(at, heading)| {
        inputs.tiles.track_after(at, heading).map(|next| (at.step(next), next))
    });
    steps.take(TRACK_LOOK_AHEAD).map(|(at, _)| at)
}
