//! The whole state of a run as one value, and the hash that tells whether two states are the same.

mod check;
mod state;

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::dungeon::CurrentFloor;
use super::prelude::*;
use super::run::Run;
use super::score::Score;
use super::{cue, entities, tiles, traits};
use crate::content::defs::{CharacterDef, LevelDef, WeaponDef};
use crate::content::scope::{self, Notes, Place, Problem, StandIns};
use crate::content::source::SourceFile;
use crate::content::{Def, Diagnostics};
use crate::dungeon::stored::StoredFloor;
use crate::dungeon::{Floor, fingerprint};
use state::State;

/// All the state of a run, random streams included. It holds content by name, so it outlives additions to the content.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    pub(crate) floor: String,
    pub(crate) state: String,
}

/// A snapshot that has been read and found possible, without whatever has gone from the content since.
pub(crate) struct Reading {
    content: Content,
    floor: Floor,
    state: State,
    /// By kind and name.
    pub gone: BTreeSet<(&'static str, String)>,
}

impl Snapshot {
    /// Equal for two snapshots of the same state.
    pub fn hash(&self) -> StateHash {
        StateHash(fingerprint([self.floor.as_str(), self.state.as_str()]))
    }

    pub(crate) fn take(world: &World) -> Self {
        let content = world.resource::<Content>();
        let floor = scope::write(content.names(), &StoredFloor::of(content, world.resource::<CurrentFloor>()));
        Self::on_floor(floor, world)
    }

    /// The same as `take` and quicker, while the floor is that of this one.
    pub(crate) fn retake(&self, world: &World) -> Self {
        Self::on_floor(self.floor.clone(), world)
    }

    fn on_floor(floor: String, world: &World) -> Self {
        Self { floor, state: scope::write(world.resource::<Content>().names(), &State::of(world)) }
    }

    /// Replaces the run in `world`, unless anything that it names has gone. On an error it leaves `world` as it was.
    pub(crate) fn restore(&self, world: &mut World) -> Result<(), Diagnostics> {
        let reading = self.read(world.resource()).and_then(|reading| reading.unless_without(|_| true));
        reading.map(|reading| reading.install(world)).or_else(|cause| {
            let file = [SourceFile { shown: "snapshot".into(), ..default() }];
            Diagnostics::check(vec![Problem::new(&Place::default(), cause).diagnostic(&file)])
        })
    }

    /// Reads it with `content` and checks it, or says why it cannot be played.
    pub(crate) fn read(&self, content: &Content) -> Result<Reading, String> {
        let impossible = |what| format!("it holds {what}");
        let ((floor, of_floor), (mut state, of_state)) =
            (read::<StoredFloor>(content, &self.floor)?, read::<State>(content, &self.state)?);
        let floor = floor.into_floor(content).map_err(impossible)?;
        if of_floor.rooms.max(of_state.rooms) > floor.rooms.len() {
            return Err(impossible("a room that the floor does not have"));
        }
        // A player outlives their character, and nothing else its definition.
        let usual = Kind::Player(content.rules().character);
        state.entities.retain_mut(|entity| {
            entity.kind = entity.kind.or(entity.player.as_ref().map(|_| usual));
            entity.kind.is_some()
        });
        check::check(&state, &floor).map_err(impossible)?;
        if of_state.gone.iter().any(|(kind, _)| *kind == LevelDef::KIND) {
            state.run.plan_the_rest(content);
        }
        Ok(Reading {
            content: content.clone(),
            floor,
            state,
            gone: of_floor.gone.into_iter().chain(of_state.gone).collect(),
        })
    }
}

fn read<T: DeserializeOwned>(content: &Content, text: &str) -> Result<(T, Notes), String> {
    if !check::has_sane_numbers(text) {
        return Err("it holds a number that no run could come to".into());
    }
    let usual = content.rules().character;
    let stand_ins =
        StandIns::from([(CharacterDef::KIND, usual.index()), (WeaponDef::KIND, content[usual].weapon.index())]);
    let (value, notes) = scope::read_stored(content.names(), &stand_ins, text);
    match notes.problems.first() {
        Some(problem) => Err(format!("its state cannot be read: {}", problem.message)),
        None => Ok((value.expect("text that cannot be read has a problem"), notes)),
    }
}

impl Reading {
    pub fn run(&self) -> &Run {
        &self.state.run
    }

    pub fn score(&self) -> &Score {
        &self.state.score
    }

    /// An error if anything has gone whose kind is `needed`.
    pub fn unless_without(self, needed: impl Fn(&str) -> bool) -> Result<Self, String> {
        let missed = self.gone.iter().find(|(kind, _)| needed(kind));
        missed.map(|(kind, name)| format!("there is no {kind} called `{name}`")).map_or(Ok(self), Err)
    }

    /// Replaces the run in `world`, and its content.
    pub fn install(self, world: &mut World) {
        entities::despawn_all(world);
        cue::hush(world);
        if !self.content.is(world.resource()) {
            world.insert_resource(self.content);
        }
        world.insert_resource(CurrentFloor(Arc::new(self.floor)));
        self.state.install(world);
        world.run_system_cached(tiles::survey_floor).expect("the terrain needs only what was just restored");
        world.run_system_cached(traits::gather).expect("traits need only what was just restored");
    }
}

/// The hash of a [`Snapshot`]. It prints as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StateHash(pub(crate) u64);

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl Serialize for StateHash {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
