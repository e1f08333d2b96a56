//! The whole state of a run as one value, and the hash that tells whether two states are the same.

use std::fmt;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::decorators::Watch;
use super::dialogue::Conversation;
use super::distribution::{Ledger, Summoned, Waves};
use super::dungeon::{CurrentFloor, Notices};
use super::effects::EffectQueue;
use super::elements::{Statuses, Surfaces};
use super::health::Health;
use super::items::{Arms, Loose, Purse, Satchel};
use super::minds::Mind;
use super::minimap::Discovery;
use super::movement::{Motion, Will};
use super::players::{Focus, Player};
use super::prelude::*;
use super::projectiles::{Emitters, Shots};
use super::rooms::Rooms;
use super::run::{Dice, Run};
use super::score::Score;
use super::secrets::Secrets;
use super::{tiles, traits};
use crate::content::Diagnostics;
use crate::content::scope::{self, Place};
use crate::content::source::SourceFile;
use crate::dungeon::floor::FloorRecord;
use crate::dungeon::{Floor, fingerprint};

/// Lists all that is state. Whatever is not here is worked out again from it.
macro_rules! state {
    (resources { $($resource:ident: $R:ty,)* } components { $($component:ident: $C:ty,)* }) => {
        #[derive(Serialize, Deserialize)]
        struct State {
            $($resource: $R,)*
            entities: Vec<Record>,
        }

        #[derive(Serialize, Deserialize)]
        struct Record {
            $(#[serde(default, skip_serializing_if = "Option::is_none")] $component: Option<$C>,)*
        }

        impl State {
            fn of(world: &World) -> Self {
                let record = |entity| Record { $($component: world.get::<$C>(entity).cloned()),* };
                let entities = world.resource::<Roster>().entities().into_iter().map(record).collect();
                Self { $($resource: world.resource::<$R>().clone(),)* entities }
            }

            fn install(self, world: &mut World) {
                $(world.insert_resource(self.$resource);)*
                for record in self.entities {
                    let mut entity = world.spawn_empty();
                    $(if let Some(component) = record.$component {
                        entity.insert(component);
                    })*
                }
            }
        }
    };
}

state! {
    resources {
        run: Run, score: Score, dice: Dice, ledger: Ledger, rooms: Rooms, discovery: Discovery,
        shots: Shots, emitters: Emitters, effects: EffectQueue, waves: Waves, secrets: Secrets, notices: Notices, surfaces: Surfaces,
    }
    components {
        id: SimId, kind: Kind, body: Body, room: InRoom, awake: Awake, health: Health, will: Will, motion: Motion,
        player: Player, focus: Focus, arms: Arms, purse: Purse, satchel: Satchel, conversation: Conversation,
        mind: Mind, summoned: Summoned, loose: Loose, watch: Watch, statuses: Statuses,
    }
}

/// All the state of a run, random streams included. It holds content by name, so it outlives additions to the content.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    floor: String,
    state: String,
}

impl Snapshot {
    /// Equal for two snapshots of the same state.
    pub fn hash(&self) -> StateHash {
        StateHash(fingerprint([self.floor.as_str(), self.state.as_str()]))
    }

    pub(crate) fn take(world: &World) -> Self {
        let names = world.resource::<Content>().names();
        let floor = FloorRecord(Floor::clone(world.resource::<CurrentFloor>()));
        Self { floor: scope::write(names, &floor), state: scope::write(names, &State::of(world)) }
    }

    /// Replaces the run in `world`. On an error it leaves `world` as it was.
    pub(crate) fn restore(&self, world: &mut World) -> Result<(), Diagnostics> {
        let FloorRecord(floor) = read(world.resource(), &self.floor)?;
        let state: State = read(world.resource(), &self.state)?;
        for entity in world.resource::<Roster>().entities() {
            world.despawn(entity);
        }
        world.insert_resource(CurrentFloor(Arc::new(floor)));
        state.install(world);
        world.run_system_cached(tiles::survey_floor).expect("the terrain needs only what was just restored");
        world.run_system_cached(traits::gather).expect("traits need only what was just restored");
        Ok(())
    }
}

fn read<T: DeserializeOwned>(content: &Content, text: &str) -> Result<T, Diagnostics> {
    let (value, notes) = scope::read(content.names(), text, &Place { file: 0, bytes: 0..text.len() });
    let file = || [SourceFile { shown: "snapshot".into(), text: text.into(), ..default() }];
    Diagnostics::check(notes.problems.iter().map(|problem| problem.diagnostic(&file())).collect())?;
    Ok(value.expect("text that cannot be read has a problem"))
}

/// The hash of a [`Snapshot`]. It prints as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StateHash(u64);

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
