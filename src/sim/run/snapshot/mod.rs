//! The whole state of a run as one value, and the hash that tells whether two states are the same.

mod check;
mod missing;
mod state;

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use crate::content::defs::{CharacterDef, LevelDef, WeaponDef};
use crate::content::scope::{self, Notes, Place, Problem, StandIns};
use crate::content::source::SourceFile;
use crate::content::{Def, Diagnostics};
use crate::dungeon::stored::StoredFloor;
use crate::dungeon::{Floor, fingerprint};
use crate::sim::distribution::Spawner;
use crate::sim::progress::Bosses;
use crate::sim::state::prelude::*;
use crate::sim::{items, modifiers, tiles};
use missing::Overflow;
use state::State;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Missing>();
    app.add_systems(BuildFloor, (|mut missing: ResMut<Missing>| missing.leave_floor()).in_set(BuildSet::Reset));
}

/// All the state of a run, random streams included. It holds content by name, so it outlives additions to the content.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    pub(crate) floor: String,
    pub(crate) state: String,
}

/// A snapshot that has been read and found possible, without whatever has gone from the content since.
pub(crate) struct LoadedSnapshot {
    content: Content,
    floor: Floor,
    state: State,
    overflow: Vec<Overflow>,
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
    pub(crate) fn read(&self, content: &Content) -> Result<LoadedSnapshot, String> {
        let impossible = |what| format!("it holds {what}");
        let (mut state, of_state) = read::<State>(content, &self.state)?;
        let was_missing = state.missing.floor.is_some();
        let floor_text = state.missing.floor.take().unwrap_or_else(|| self.floor.clone());
        let (floor, of_floor) = read::<StoredFloor>(content, &floor_text)?;
        let (mut floor, has_changed_tiles) = floor.into_floor(content).map_err(impossible)?;
        if of_floor.rooms.max(of_state.rooms) > floor.rooms.len() {
            return Err(impossible("a room that the floor does not have"));
        }
        if !of_floor.gone.is_empty() || has_changed_tiles {
            state.missing.floor = Some(floor_text);
        }
        if !of_state.gone.is_empty() {
            missing::set_aside(&mut state, &self.state, content).ok_or("its state cannot be read")?;
        }
        let overflow = missing::give_back(&mut state, content);
        state.entities.retain(|entity| entity.kind.is_some());
        check::check(&state, &floor).map_err(impossible)?;
        if of_floor.gone.iter().any(|(kind, _)| *kind == LevelDef::KIND) {
            floor.level = state.run.level();
        }
        let mut gone = of_state.gone;
        if !was_missing {
            gone.extend(of_floor.gone);
        }
        Ok(LoadedSnapshot { content: content.clone(), floor, state, overflow, gone })
    }

    /// This one of `world` as version 1 of the format would have it, which lacks the [`Progress`].
    pub(crate) fn as_version_1(&self, world: &World) -> Self {
        let state = State { progress: None, ..State::of(world) };
        Self { floor: self.floor.clone(), state: scope::write(world.resource::<Content>().names(), &state) }
    }
}

fn read<T: DeserializeOwned>(content: &Content, text: &str) -> Result<(T, Notes), String> {
    let text = check::with_sane_numbers(text).ok_or("it holds a number that no run could come to")?;
    let usual = content.rules().character;
    let stand_ins =
        StandIns::from([(CharacterDef::KIND, usual.index()), (WeaponDef::KIND, content[usual].weapon.index())]);
    let (value, notes) = scope::read_stored(content.names(), &stand_ins, &text);
    match notes.problems.first() {
        Some(problem) => Err(format!("its state cannot be read: {}", problem.message)),
        None => Ok((value.expect("text that cannot be read has a problem"), notes)),
    }
}

impl LoadedSnapshot {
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
        despawn_all(world);
        clear_cues(world);
        if !self.content.is(world.resource()) {
            world.insert_resource(self.content);
        }
        world.insert_resource(CurrentFloor(Arc::new(self.floor)));
        let lacks_progress = self.state.progress.is_none();
        self.state.install(world);
        if lacks_progress {
            world.run_system_cached(infer_progress).expect("bosses need only what was just restored");
        }
        world.run_system_cached_with(put_down, self.overflow).expect("items need only what was just restored");
        world.run_system_cached(tiles::build_terrain).expect("the terrain needs only what was just restored");
        world.run_system_cached(modifiers::gather).expect("traits need only what was just restored");
    }
}

/// Version 1 announced `BossesDead` at the death of the last boss, and kept no note of that.
fn infer_progress(bosses: Bosses, missing: Res<Missing>, mut progress: ResMut<Progress>) {
    progress.bosses_dead = !bosses.any_left() && !missing.has_entities();
}

fn put_down(In(overflow): In<Vec<Overflow>>, mut spawner: Spawner) {
    for Overflow { item, left, at, room } in overflow {
        items::put_down(&mut spawner, (item, left), at, at, room);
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
