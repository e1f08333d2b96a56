//! Refuses state that no run could come to. A snapshot may come from a stranger, and the rules take all this
//! for granted.

use super::state::{Record, State};
use crate::dungeon::Floor;
use crate::sim::state::prelude::*;

const MAX_FLOORS: usize = 1000;

/// Some RON with each count cut down to [`MAX_COUNT`], which version 1 did not do as it counted.
/// `None` if any other number in it is absurd, or not finite.
pub(super) fn with_sane_numbers(text: &str) -> Option<String> {
    let mut sane = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '"' => string_length(rest)?,
            _ => rest.find(['(', ')', '[', ']', '{', '}', ',', ':', '"']).unwrap_or(rest.len()).max(1),
        };
        let (word, after) = rest.split_at(length);
        match first {
            '"' | '(' | ')' | '[' | ']' | '{' | '}' | ',' | ':' => sane.push_str(word),
            _ if is_sane(word) => sane.push_str(word),
            _ if word.parse::<u64>().is_ok() => sane.push_str(&MAX_COUNT.to_string()),
            _ => return None,
        }
        rest = after;
    }
    Some(sane)
}

/// That of the string which `text` starts with, quotes included.
fn string_length(text: &str) -> Option<usize> {
    let mut is_escaped = true;
    let end = text.bytes().position(|byte| {
        let is_end = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    });
    end.map(|end| end + 1)
}

/// The game writes nothing that could hide a number, or spell one in another way.
fn is_sane(word: &str) -> bool {
    if let Ok(number) = word.parse::<f64>() {
        return number.abs() <= f64::from(MAX_COUNT);
    }
    word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && !word.starts_with(|first: char| first.is_ascii_digit())
        && !word.ends_with("f32")
        && !word.ends_with("f64")
}

/// Says what is impossible in `state`, on `floor`.
pub(super) fn check(state: &State, floor: &Floor) -> Result<(), &'static str> {
    let (State { run, spawn_log, entities, .. }, bounds) = (state, floor.tiles.bounds());
    let ids = || entities.iter().filter_map(|entity| entity.id);
    let seats = entities.iter().filter_map(|entity| entity.player.as_ref()).map(|player| usize::from(player.seat));
    let is_on_the_floor = |body: Body| bounds.contains(body.tile()) && bounds.contains(Tile::at(body.was));
    let rules = [
        (run.floor < run.levels.len() && run.levels.len() <= MAX_FLOORS, "a floor that the run does not have"),
        ((1..=MAX_PLAYERS).contains(&run.characters.len()) && seats.eq(0..run.characters.len()), "the wrong players"),
        (ids().is_sorted_by(|a, b| a < b) && ids().all(|id| spawn_log.has_issued(id)), "two things with one id"),
        (entities.iter().all(is_whole), "something that lacks a part, or has another's"),
        (entities.iter().filter_map(|entity| entity.body).all(is_on_the_floor), "something that is off the floor"),
        (
            entities.iter().filter_map(|entity| entity.room).all(|room| room.0.index() < floor.rooms.len()),
            "a room that the floor does not have",
        ),
        (state.surfaces.fits(bounds), "a surface that is off the floor"),
        (state.shots.0.iter().all(|shot| shot.is_possible(bounds)), "a shot that no weapon fires"),
        (
            entities
                .iter()
                .filter_map(|entity| entity.motion.as_ref().zip(entity.request.as_ref()))
                .all(|(motion, request)| motion.is_possible(request)),
            "a speed that nothing has",
        ),
    ];
    rules.into_iter().find(|&(holds, _)| !holds).map_or(Ok(()), |(_, fault)| Err(fault))
}

/// Whether it has the components that the spawner gives to its kind.
fn is_whole(entity: &Record) -> bool {
    let Record { id: Some(_), kind: Some(kind), body: Some(_), room: Some(_), .. } = entity else { return false };
    let (is_player, is_mob) = (matches!(kind, Kind::Player(_)), matches!(kind, Kind::Mob(_)));
    let Record { player, use_target, weapons, wallet, inventory, dialogue, .. } = entity;
    let of_players = [
        player.is_some(),
        use_target.is_some(),
        weapons.is_some(),
        wallet.is_some(),
        inventory.is_some(),
        dialogue.is_some(),
    ];
    of_players == [is_player; 6]
        && [entity.request.is_some(), entity.motion.is_some()] == [is_player || is_mob; 2]
        && (entity.health.is_some() && entity.statuses.is_some() || !is_player && !is_mob)
        && entity.ai.is_some() == is_mob
        && entity.ground_item.is_some() == matches!(kind, Kind::Item(_))
}
