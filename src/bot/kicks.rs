//! Kicks props at enemies and enemies into things, and finds a place to stand for the next kick.

use bevy::prelude::*;

use super::inputs::{BotInputs, BotPlayer, SeenEntityItem};
use super::observation::{Observation, ObservedEnemy};
use crate::grid::Tile;
use crate::sim::state::{Flung, Health, KickAim, MIN_SLAM_SPEED, Mask, flingable_mass, speed_for_mass};

/// The bot walks at most this many tiles to a prop that it wants to kick.
const MAX_DETOUR: f32 = 5.5;
/// The bot stands this many tiles behind a prop to kick it.
const STANCE_DISTANCE: f32 = 1.15;
/// The bot assumes that a prop that tips over, and does not slide, reaches this many tiles.
const TIPPING_RANGE: f32 = 4.5;
/// The bot waits behind a prop for an approaching enemy that is at most this many tiles out of the prop's range.
const LURE_DISTANCE: f32 = 4.0;
/// The bot considers only this many of the nearest props, and as many enemies.
const MAX_CANDIDATES: usize = 6;
/// The bot tries kicking an enemy at these angles from straight ahead, in radians.
const ENEMY_KICK_ANGLES: [f32; 5] = [0.0, 0.5, -0.5, 1.0, -1.0];

/// A prop that could be kicked at an enemy.
struct KickableProp {
    at: Vec2,
    /// How far the kick would carry, in tiles.
    range: f32,
    /// The radius of the prop's blast or spill, or 0.
    hazard_radius: f32,
}

fn kick_aim(inputs: &BotInputs, me: &BotPlayer, offset: Vec2) -> KickAim {
    KickAim::new(&inputs.content.rules().kick, me.modifiers, me.body.at, offset.normalize_or(Vec2::X), offset.length())
}

fn as_kickable_prop(inputs: &BotInputs, me: &BotPlayer, entity: &SeenEntityItem) -> Option<KickableProp> {
    let content = &*inputs.content;
    let prop = entity.kind.prop(content)?;
    if entity.flung.is_some() || !entity.health.is_some_and(Health::is_alive) {
        return None;
    }
    let range = match prop.loose_mass() {
        Some(mass) => Flung::range(*entity.kind, speed_for_mass(kick_aim(inputs, me, Vec2::X).speed, mass)) * 0.85,
        None if prop.is_kickable() => TIPPING_RANGE,
        None => return None,
    };
    Some(KickableProp { at: entity.body.at, range, hazard_radius: prop.hazard_radii(content).on_end.unwrap_or(0.0) })
}

fn enemies(observed: &Observation) -> impl Iterator<Item = &ObservedEnemy> {
    observed.enemies.iter().filter(|enemy| enemy.is_mob).take(MAX_CANDIDATES)
}

/// Whether a prop would slide from `from` to `to` without hitting a wall or another prop.
fn is_path_clear(inputs: &BotInputs, from: Vec2, to: Vec2) -> bool {
    let step = (to - from).clamp_length_max((from.distance(to) - 0.6).max(0.0));
    inputs.terrain.cast(from, 0.38, step, Mask::SOLID).is_none()
        && inputs.terrain.cast(from, 0.15, step, Mask::PROP).is_none()
}

/// The offset to aim at, if a kick now would be worth making.
pub(super) fn worthwhile_kick(inputs: &BotInputs, me: &BotPlayer, observed: &Observation) -> Option<Vec2> {
    let kick = kick_aim(inputs, me, Vec2::X);
    let reach = kick.reach + 1.0;
    let in_reach = || me.nearby.iter().take_while(|entity| entity.body.at.distance(me.body.at) <= reach);
    // The entity that a kick with this aim would land on.
    let target_of = |aim: &KickAim| {
        let ranked = in_reach().filter(|entity| entity.health.is_none_or(Health::is_alive)).filter_map(|entity| {
            let modifiers = entity.ai.map(|(.., modifiers)| modifiers);
            Some((aim.rank(&inputs.content, &inputs.terrain, *entity.kind, modifiers, entity.body.at)?, entity))
        });
        ranked.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, entity)| entity)
    };
    if observed.has_bomb_to_return {
        return Some(me.request.aim);
    }
    // With nothing in reach, no kick can land.
    in_reach().next()?;
    for enemy in enemies(observed) {
        let time_to_arrive = enemy.at.distance(me.body.at) / kick.speed;
        let goal = enemy.at + enemy.velocity.clamp_length_max(5.0) * time_to_arrive * 0.7;
        let offset = goal - me.body.at;
        let Some(prop) =
            target_of(&kick_aim(inputs, me, offset)).and_then(|target| as_kickable_prop(inputs, me, target))
        else {
            continue;
        };
        let is_safe = me.is_immune_to_hazards() || offset.length() > prop.hazard_radius + 0.4;
        if is_safe && prop.at.distance(goal) <= prop.range && is_path_clear(inputs, prop.at, goal) {
            return Some(offset);
        }
    }
    let close = enemies(observed).find(|enemy| !enemy.is_boss && enemy.at.distance(me.body.at) <= reach)?;
    let options = ENEMY_KICK_ANGLES.into_iter().filter_map(|angle| {
        let aim = Vec2::from_angle(angle).rotate((close.at - me.body.at).normalize_or(Vec2::X));
        let target = target_of(&kick_aim(inputs, me, aim)).filter(|target| *target.id == close.id)?;
        Some((enemy_kick_value(inputs, me, observed, target, aim)?, aim))
    });
    options.reduce(|best, option| if option.0 > best.0 { option } else { best }).map(|(_, aim)| aim)
}

/// How good it is to kick `enemy` along `direction`. `None` if the enemy is too heavy to move.
fn enemy_kick_value(
    inputs: &BotInputs,
    me: &BotPlayer,
    observed: &Observation,
    enemy: &SeenEntityItem,
    direction: Vec2,
) -> Option<u32> {
    let mass = flingable_mass(&inputs.content, *enemy.kind, enemy.ai.map(|(.., modifiers)| modifiers))?;
    let speed = speed_for_mass(kick_aim(inputs, me, direction).speed, mass);
    if speed < MIN_SLAM_SPEED {
        return None;
    }
    let range = Flung::range(*enemy.kind, speed);
    for step in 1..=(range * 2.0) as u32 {
        let at = enemy.body.at + direction * step as f32 / 2.0;
        let is = |mask| inputs.terrain.is(Tile::at(at), mask);
        match () {
            _ if is(Mask::PIT) => return Some(4),
            _ if is(Mask::HAZARD | Mask::TRAP | Mask::PROP) => return Some(3),
            _ if enemies(observed).any(|other| other.id != *enemy.id && other.at.distance(at) < 0.7) => return Some(2),
            _ if is(Mask::SOLID) => return Some(1),
            _ => {}
        }
    }
    Some(0)
}

/// The nearest place from which a prop could be kicked at an enemy, now or once the enemy has come nearer.
pub(super) fn stance(inputs: &BotInputs, me: &BotPlayer, observed: &Observation) -> Option<Vec2> {
    let near = me.nearby.iter().take_while(|entity| entity.body.at.distance(me.body.at) <= MAX_DETOUR);
    let props = near.filter_map(|entity| as_kickable_prop(inputs, me, entity));
    let mut best: Option<(f32, Vec2)> = None;
    for prop in props.take(MAX_CANDIDATES) {
        for enemy in enemies(observed) {
            let (direction, distance) = (enemy.at - prop.at).normalize_and_length();
            let is_approaching = enemy.velocity.dot(direction) < -1.0;
            let stance = prop.at - direction * STANCE_DISTANCE;
            let cost = stance.distance(me.body.at) + distance * 0.3 - prop.hazard_radius * 0.6;
            if distance <= prop.range + LURE_DISTANCE * f32::from(is_approaching)
                && distance + STANCE_DISTANCE > prop.hazard_radius + 0.4
                && best.is_none_or(|(least, _)| cost < least)
                && !inputs.terrain.is(Tile::at(stance), Mask::AVOID)
                && is_path_clear(inputs, prop.at, enemy.at)
            {
                best = Some((cost, stance));
            }
        }
    }
    best.map(|(_, stance)| stance)
}
