//! Refuses state that no run could come to. A snapshot may come from a stranger, and the rules take all this
//! for granted.

use super::state::{Record, State};
use crate::dungeon::Floor;
use crate::sim::prelude::*;
use crate::sim::run::MAX_PLAYERS;

/// No count, time or distance is larger, so no sum of two overflows.
const LARGEST: f64 = 1e9;
const MAX_FLOORS: usize = 1000;

/// Whether every number in some RON is finite, and not absurd.
pub(super) fn has_sane_numbers(text: &str) -> bool {
    let unescaped = text.replace("\\\\", "").replace("\\\"", "");
    let mut words =
        unescaped.split('"').step_by(2).flat_map(|code| code.split(['(', ')', '[', ']', '{', '}', ',', ':']));
    // The game writes nothing that could hide a number, or spell one in another way.
    words.all(|word| match word.parse::<f64>() {
        Ok(number) => number.abs() <= LARGEST,
        Err(_) => {
            let is_a_name = word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            is_a_name
                && !word.starts_with(|first: char| first.is_ascii_digit())
                && !word.ends_with("f32")
                && !word.ends_with("f64")
        }
    })
}

/// Says what is impossible in `state`, on `floor`.
pub(super) fn check(state: &State, floor: &Floor) -> Result<(), &'static str> {
    let (State { run, ledger, entities, .. }, bounds) = (state, floor.tiles.bounds());
    let ids = || entities.iter().filter_map(|entity| entity.id);
    let seats = entities.iter().filter_map(|entity| entity.player.as_ref()).map(|player| usize::from(player.seat));
    let is_on_the_floor = |body: Body| bounds.contains(body.tile()) && bounds.contains(Tile::at(body.was));
    let rules = [
        (run.floor < run.levels.len() && run.levels.len() <= MAX_FLOORS, "a floor that the run does not have"),
        ((1..=MAX_PLAYERS).contains(&run.characters.len()) && seats.eq(0..run.characters.len()), "the wrong players"),
        (ids().is_sorted_by(|a, b| a < b) && ids().all(|id| ledger.has_issued(id)), "two things with one id"),
        (entities.iter().all(is_whole), "something that lacks a part, or has another's"),
        (entities.iter().filter_map(|entity| entity.body).all(is_on_the_floor), "something that is off the floor"),
        (state.surfaces.fits(bounds), "a surface that is off the floor"),
        (state.shots.0.iter().all(|shot| shot.is_possible(bounds)), "a shot that no weapon fires"),
        (
            entities
                .iter()
                .filter_map(|entity| entity.motion.as_ref().zip(entity.will.as_ref()))
                .all(|(motion, will)| motion.is_possible(will)),
            "a speed that nothing has",
        ),
    ];
    rules.into_iter().find(|&(holds, _)| !holds).map_or(Ok(()), |(_, fault)| Err(fault))
}

/// Whether it has the components that the spawner gives to its kind.
fn is_whole(entity: &Record) -> bool {
    let Record { id: Some(_), kind: Some(kind), body: Some(_), room: Some(_), .. } = entity else { return false };
    let (is_player, is_mob) = (matches!(kind, Kind::Player(_)), matches!(kind, Kind::Mob(_)));
    let Record { player, focus, arms, purse, satchel, conversation, .. } = entity;
    let of_players =
        [player.is_some(), focus.is_some(), arms.is_some(), purse.is_some(), satchel.is_some(), conversation.is_some()];
    of_players == [is_player; 6]
        && [entity.will.is_some(), entity.motion.is_some()] == [is_player || is_mob; 2]
        && (entity.health.is_some() && entity.statuses.is_some() || !is_player && !is_mob)
        && entity.mind.is_some() == is_mob
        && entity.loose.is_some() == matches!(kind, Kind::Item(_))
}
