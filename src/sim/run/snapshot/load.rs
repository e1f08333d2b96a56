//! Reads a snapshot into a temporary world and validates it there, before it replaces a run.

use std::collections::BTreeSet;

use serde_json::{Map, Value};

use super::missing::{self, Overflow};
use super::{Snapshot, StoredState, VERSION, check, missing_entries, version_1};
use crate::content::Def;
use crate::content::defs::{CharacterDef, Effects, LevelDef, SurfaceDef, WeaponDef};
use crate::content::skip_missing::MaybeMissing;
use crate::content::stored::Reader;
use crate::dungeon::stored::StoredFloor;
use crate::language::tr;
use crate::sim::distribution::Spawner;
use crate::sim::progress::Bosses;
use crate::sim::run::checkpoint::Checkpoint;
use crate::sim::run::hash::StateHash;
use crate::sim::run::setup::registry;
use crate::sim::state::prelude::*;
use crate::sim::{items, modifiers, tiles};

/// Why a snapshot cannot be played.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SnapshotError {
    #[error("{}", tr!("damage-state", error = _0))]
    Unreadable(#[from] serde_json::Error),
    #[error("{}", tr!("damage-state", error = _0))]
    UnreadableRon(#[from] ron::error::SpannedError),
    #[error("{}", tr!("damage-newer"))]
    Newer,
    #[error("{}", tr!("damage-impossible", detail = _0))]
    Impossible(&'static str),
    #[error("{}", tr!("damage-missing", kind = kind, name = name))]
    Missing { kind: &'static str, name: String },
}

/// A snapshot that has been read and validated. Anything whose definition is missing has been set aside in [`Missing`].
pub(crate) struct LoadedSnapshot {
    world: World,
    /// The keys of the resources that were stored. The others have their defaults.
    stored_keys: Vec<String>,
    is_version_1: bool,
    overflow: Vec<Overflow>,
    /// The kind and name of each missing definition that the snapshot refers to.
    pub missing: BTreeSet<(&'static str, String)>,
}

impl Snapshot {
    /// Reads the snapshot with `content`, and validates it.
    pub(crate) fn read(&self, content: &Content) -> Result<LoadedSnapshot, SnapshotError> {
        let mut reader = Reader::new(content.names());
        let default_character = content.rules().character;
        reader.fallbacks = [
            (CharacterDef::KIND, default_character.index()),
            (WeaponDef::KIND, content[default_character].weapon.index()),
        ]
        .into();
        let is_version_1 = version_1::is_format_of(&self.state);
        let (mut state, floor) = if is_version_1 {
            (version_1::state(&self.state, content, &reader)?, version_1::to_json(&self.floor)?)
        } else {
            (serde_json::from_str::<StoredState>(&self.state)?, serde_json::from_str(&self.floor)?)
        };
        if state.version > VERSION {
            return Err(SnapshotError::Newer);
        }
        let stored_keys = state.resources.keys().cloned().collect();
        let mut set_aside: Missing =
            state.resources.remove("missing").map_or(Ok(default()), |value| reader.read(&value))?;
        let now = state.resources.get("run").map_or(Ok(Ticks::ZERO), |run| reader.read(&run["ticks"]))?;
        missing_entries::put_back(&mut set_aside, &mut state, content, now)?;
        let mut world = World::new();
        world.insert_resource(content.clone());

        // A floor that already had missing content is read from its original text, and is not reported again.
        let had_missing_content = set_aside.floor.is_some();
        let floor: Value = set_aside.floor.take().map_or(Ok(floor), |text| serde_json::from_str(&text))?;
        reader.rooms = floor["rooms"].as_array().map_or(0, Vec::len);
        let (mut built, has_changed_tiles) =
            reader.read::<StoredFloor>(&floor)?.into_floor(content).map_err(SnapshotError::Impossible)?;
        let missing_from_floor = reader.take_missing();
        if !missing_from_floor.is_empty() || has_changed_tiles {
            set_aside.floor = Some(floor.to_string());
        }

        read_resources(&mut world, &reader, &state.resources, &mut set_aside, now)?;
        let mut missing = reader.take_missing();
        if let Some(surfaces) = state.resources.get("surfaces")
            && missing.iter().any(|(kind, _)| *kind == SurfaceDef::KIND)
        {
            missing_entries::set_aside_surfaces(&mut set_aside, surfaces, content)?;
        }
        missing_entries::restore_surfaces(&mut set_aside, &mut world.resource_mut(), content);
        missing.extend(read_entities(&mut world, &reader, state.entities, &mut set_aside)?);
        missing::keep_levels(&mut set_aside, &mut world.resource_mut(), &state.resources["run"], content);
        let overflow = missing::restore_available(&mut set_aside, &mut world, content);
        world.insert_resource(set_aside);
        check::check(&world, &built).map_err(SnapshotError::Impossible)?;
        if missing_from_floor.iter().any(|(kind, _)| *kind == LevelDef::KIND) {
            built.level = world.resource::<Run>().level();
        }
        world.insert_resource(CurrentFloor::new(built, content));
        if !had_missing_content {
            missing.extend(missing_from_floor);
        }
        // A queued effect whose definition is missing is set aside without a report.
        missing.retain(|(kind, _)| *kind != Effects::KIND);
        Ok(LoadedSnapshot { world, stored_keys, is_version_1, overflow, missing })
    }
}

fn read_resources(
    world: &mut World,
    reader: &Reader,
    stored: &Map<String, Value>,
    set_aside: &mut Missing,
    now: Ticks,
) -> Result<(), SnapshotError> {
    world.init_resource::<SimEntities>();
    for resource in &registry().resources {
        match (stored.get(resource.key), resource.reset) {
            (Some(value), _) => {
                (resource.read)(world, reader, value)?;
                missing_entries::set_aside(set_aside, reader, None, resource.key, value, now);
            }
            (None, Some(reset)) => reset(world),
            (None, None) => return Err(SnapshotError::Impossible("no run")),
        }
    }
    Ok(())
}

/// Reads the `stored` entities, and then the entities that were `set_aside` while their definitions were missing. Returns
/// the missing definitions that the `stored` entities refer to.
fn read_entities(
    world: &mut World,
    reader: &Reader,
    stored: Vec<Map<String, Value>>,
    set_aside: &mut Missing,
) -> Result<BTreeSet<(&'static str, String)>, SnapshotError> {
    let earlier = std::mem::take(&mut set_aside.entities);
    let mut missing = BTreeSet::new();
    for entity in stored {
        let spawned = read_entity(world, reader, &entity, set_aside)?;
        let newly_missing = reader.take_missing();
        match spawned {
            None => set_aside.entities.push(Value::Object(entity).to_string()),
            Some(spawned) if !newly_missing.is_empty() => {
                missing::keep_items(set_aside, world.entity(spawned), &entity, world.resource())
            }
            Some(_) => {}
        }
        missing.extend(newly_missing);
    }
    for text in earlier {
        match read_entity(world, reader, &serde_json::from_str(&text)?, set_aside)? {
            Some(entity) => missing::reinstate(world, entity),
            None => set_aside.entities.push(text),
        }
    }
    Ok(missing)
}

/// Returns `None` if the entity's definition is missing, except for a player, who gets the default character.
fn read_entity(
    world: &mut World,
    reader: &Reader,
    stored: &Map<String, Value>,
    set_aside: &mut Missing,
) -> Result<Option<Entity>, SnapshotError> {
    let (Some(id), Some(kind)) = (stored.get("id"), stored.get("kind")) else {
        return Err(SnapshotError::Impossible("something that lacks a part, or has another's"));
    };
    let id: SimId = reader.read(id)?;
    if reader.read::<MaybeMissing<Kind>>(kind)?.0.is_none() && !stored.contains_key("player") {
        return Ok(None);
    }
    let now = world.resource::<Run>().ticks;
    let mut entity = world.spawn(id);
    for component in &registry().components {
        if let Some(value) = stored.get(component.key) {
            (component.read)(&mut entity, reader, value)?;
            missing_entries::set_aside(set_aside, reader, Some(id), component.key, value, now);
        }
    }
    // The mob may have been stored before it had poise.
    if entity.get::<Kind>().and_then(|kind| kind.mob(entity.resource())).is_some_and(|mob| mob.max_poise().is_some()) {
        entity.insert_if_new(Poise::default());
    }
    // Its definition may have gained or lost a path since.
    let moves = entity.get::<Kind>().is_some_and(|kind| kind.movement(entity.resource()).is_some());
    match entity.get::<Body>().copied() {
        Some(body) if moves => entity.insert_if_new(Mover::new(body.tile().centre())),
        _ => entity.remove::<Mover>(),
    };
    let entity = entity.id();
    match world.resource_mut::<SimEntities>().0.insert(id, entity) {
        Some(_) => Err(SnapshotError::Impossible("two things with one id")),
        None => Ok(Some(entity)),
    }
}

impl LoadedSnapshot {
    pub fn run(&self) -> &Run {
        self.world.resource()
    }

    pub fn score(&self) -> &Score {
        self.world.resource()
    }

    /// Returns an error if a definition of a `needed` kind is missing.
    pub fn require(self, needed: impl Fn(&str) -> bool) -> Result<Self, SnapshotError> {
        match self.missing.iter().find(|(kind, _)| needed(kind)).cloned() {
            Some((kind, name)) => Err(SnapshotError::Missing { kind, name }),
            None => Ok(self),
        }
    }

    /// Whether the run in `world` matches this snapshot, comparing only the state that was stored.
    pub fn agrees_with(&self, world: &World) -> bool {
        // Version 1 stored queued effects by value, so which definition each came from is a guess.
        let is_compared =
            |key: &str| self.stored_keys.iter().any(|stored| stored == key) && !(self.is_version_1 && key == "effects");
        StateHash::of_resources(&self.world, is_compared) == StateHash::of_resources(world, is_compared)
    }

    /// Replaces the run in `world`, and its content.
    pub fn install(mut self, world: &mut World) {
        const INVARIANT: &str = "the restored run has every resource that the system needs";
        Checkpoint::save(&mut self.world).restore(world);
        restart_cues(world);
        if self.is_version_1 {
            world.run_system_cached(infer_progress).expect(INVARIANT);
        }
        world.run_system_cached_with(put_down, self.overflow).expect(INVARIANT);
        world.run_system_cached(tiles::build_terrain).expect(INVARIANT);
        world.run_system_cached(modifiers::gather).expect(INVARIANT);
        world.run_system_cached(modifiers::hide_unseen).expect(INVARIANT);
    }
}

/// Version 1 announced `BossesDead` when the last boss died, and did not store that it had done so.
fn infer_progress(bosses: Bosses, missing: Res<Missing>, mut progress: ResMut<Progress>) {
    progress.bosses_dead = !bosses.any_left() && !missing.has_entities();
}

fn put_down(In(overflow): In<Vec<Overflow>>, mut spawner: Spawner) {
    for Overflow { item, left, at, room } in overflow {
        items::put_down(&mut spawner, item, left, at, at, room);
    }
}
