//! Decides which entries follow a tick: timeline marks, a hash each second, and a snapshot each minute and on each
//! new floor.

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;

use super::entry::{RecordEntry, TimelineMark};
use crate::content::Content;
use crate::content::units::TICK_RATE;
use crate::sim::state::{Cue, CurrentFloor, InRoom, Kind, Rooms, Run, SimEntities, TimedCue};
use crate::sim::{Snapshot, StateHash};

/// Snapshots are most of a recording's size, and a seek plays the ticks since the last one.
const SNAPSHOT_INTERVAL_TICKS: u32 = 60 * TICK_RATE;

pub(super) struct TickRecorder {
    /// The first snapshot of `floor`. Later snapshots reuse its floor text, which is slow to write.
    floor_snapshot: Snapshot,
    floor: CurrentFloor,
    /// Reads the simulation's cues, the messages that say what happened in a tick, to find events to mark or save at.
    cues: MessageCursor<TimedCue>,
}

/// The entries that follow a tick.
#[derive(Default)]
pub(super) struct TickEntries {
    pub entries: Vec<RecordEntry>,
    /// Whether a room was cleared or a new floor was entered.
    pub should_save: bool,
}

impl TickRecorder {
    pub fn new(world: &World) -> Self {
        let cues = world.resource::<Messages<TimedCue>>().get_cursor_current();
        Self { floor_snapshot: Snapshot::take(world), floor: world.resource::<CurrentFloor>().clone(), cues }
    }

    fn is_on_same_floor(&self, world: &World) -> bool {
        self.floor.is(world.resource())
    }

    pub fn snapshot(&self, world: &World) -> Snapshot {
        if self.is_on_same_floor(world) { self.floor_snapshot.retake(world) } else { Snapshot::take(world) }
    }

    /// Returns a snapshot if the floor has been replaced. A floor can also be replaced between ticks, by a live reload
    /// or by the key that regenerates it.
    pub fn snapshot_if_floor_changed(&mut self, world: &World) -> Option<RecordEntry> {
        if self.is_on_same_floor(world) {
            return None;
        }
        self.floor_snapshot = Snapshot::take(world);
        self.floor = world.resource::<CurrentFloor>().clone();
        Some(self.floor_snapshot.clone().into())
    }

    pub fn after_tick(&mut self, world: &World) -> TickEntries {
        let mut output = TickEntries::default();
        for TimedCue { cue, .. } in self.cues.read(world.resource()) {
            match cue {
                Cue::Hurt { kind: Kind::Player(_), .. } => output.entries.push(RecordEntry::Mark(TimelineMark::Hit)),
                Cue::Locked if is_boss_fight(world) => output.entries.push(RecordEntry::Mark(TimelineMark::Boss)),
                Cue::RoomCleared => output.should_save = true,
                _ => {}
            }
        }
        let ticks = world.resource::<Run>().ticks.0;
        if let Some(snapshot) = self.snapshot_if_floor_changed(world) {
            output.entries.extend([RecordEntry::Mark(TimelineMark::Floor), snapshot]);
            output.should_save = true;
        } else if ticks.is_multiple_of(SNAPSHOT_INTERVAL_TICKS) {
            output.entries.push(self.snapshot(world).into());
        } else if ticks.is_multiple_of(TICK_RATE) {
            output.entries.push(RecordEntry::Hash(StateHash::of(world).0));
        }
        output
    }
}

fn is_boss_fight(world: &World) -> bool {
    world.resource::<SimEntities>().entities().into_iter().any(|entity| {
        let is_in_locked_room =
            world.get(entity).is_some_and(|&InRoom(room)| world.resource::<Rooms>().is_locked(room));
        is_in_locked_room && world.get::<Kind>(entity).is_some_and(|kind| kind.is_boss(world.resource::<Content>()))
    })
}
