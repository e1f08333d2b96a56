//! Turns a run into entries: the intents, a hash each second, and a snapshot each half minute and on each new floor.

use std::sync::Arc;

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;

use super::recording::{RecordEntry, TimelineMark};
use crate::content::Content;
use crate::content::units::TICK_RATE;
use crate::sim::Snapshot;
use crate::sim::state::{Cue, CurrentFloor, InRoom, Kind, Rooms, Run, SimEntities};

const SNAPSHOT_INTERVAL: u32 = 30 * TICK_RATE;

pub(super) struct TickRecorder {
    /// The snapshot from when it came to `floor`. Later ones reuse its text of the floor.
    last: Snapshot,
    floor: CurrentFloor,
    cues: MessageCursor<Cue>,
}

/// What came of a tick.
#[derive(Default)]
pub(super) struct TickEntries {
    pub entries: Vec<RecordEntry>,
    /// A room was cleared, or a floor begun.
    pub should_save: bool,
}

impl TickRecorder {
    pub fn new(world: &World) -> Self {
        let cues = world.resource::<Messages<Cue>>().get_cursor_current();
        Self { last: Snapshot::take(world), floor: world.resource::<CurrentFloor>().clone(), cues }
    }

    fn is_on(&self, world: &World) -> bool {
        Arc::ptr_eq(&self.floor, world.resource::<CurrentFloor>())
    }

    pub fn snapshot(&self, world: &World) -> Snapshot {
        if self.is_on(world) { self.last.retake(world) } else { Snapshot::take(world) }
    }

    /// A snapshot, if the floor is another than the last. Between ticks, new content and a rebuilding make it so.
    pub fn follow_floor(&mut self, world: &World) -> Option<RecordEntry> {
        (!self.is_on(world)).then(|| {
            (self.last, self.floor) = (Snapshot::take(world), world.resource::<CurrentFloor>().clone());
            self.last.clone().into()
        })
    }

    pub fn after_tick(&mut self, world: &World) -> TickEntries {
        let mut take = TickEntries::default();
        for cue in self.cues.read(world.resource()) {
            match cue {
                Cue::Hurt { kind: Kind::Player(_), .. } => take.entries.push(RecordEntry::Mark(TimelineMark::Hit)),
                Cue::Locked if is_boss_fight(world) => take.entries.push(RecordEntry::Mark(TimelineMark::Boss)),
                Cue::RoomCleared => take.should_save = true,
                _ => {}
            }
        }
        let ticks = world.resource::<Run>().ticks.0;
        if let Some(snapshot) = self.follow_floor(world) {
            take.entries.extend([RecordEntry::Mark(TimelineMark::Floor), snapshot]);
            take.should_save = true;
        } else if ticks.is_multiple_of(SNAPSHOT_INTERVAL) {
            take.entries.push(self.snapshot(world).into());
        } else if ticks.is_multiple_of(TICK_RATE) {
            take.entries.push(RecordEntry::Hash(self.snapshot(world).hash().0));
        }
        take
    }
}

fn is_boss_fight(world: &World) -> bool {
    world.resource::<SimEntities>().entities().into_iter().any(|entity| {
        let is_here = world.get(entity).is_some_and(|&InRoom(room)| world.resource::<Rooms>().is_locked(room));
        is_here && world.get::<Kind>(entity).is_some_and(|kind| kind.is_boss(world.resource::<Content>()))
    })
}
