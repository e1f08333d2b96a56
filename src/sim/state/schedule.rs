//! The two schedules of the simulation, and the order of what happens in each.

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;

/// Runs on entering a floor.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BuildFloor;

/// One step of the simulation: a sixtieth of a second.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tick;

macro_rules! ordered_sets {
    ($name:ident { $($(#[$doc:meta])* $set:ident,)* }) => {
        #[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum $name {
            $($(#[$doc])* $set,)*
        }

        impl $name {
            pub fn schedule(label: impl ScheduleLabel) -> Schedule {
                let mut schedule = Schedule::new(label);
                // A tick is too short for threads to pay.
                schedule.set_executor(SingleThreadedExecutor::new());
                for pair in [$(Self::$set),*].windows(2) {
                    schedule.configure_sets(pair[0].before(pair[1]));
                }
                schedule
            }
        }
    };
}

ordered_sets!(BuildSet {
    Generate,
    /// Each plugin drops what it kept of the last floor.
    Reset,
    Decorators,
    Distribution,
    Rooms,
    Tiles,
    Minimap,
    Modifiers,
});

ordered_sets!(SimSet {
    /// Players' intents become requests to walk, aim, roll and use.
    Intents,
    /// Mobs decide the same.
    Ai,
    /// Grab, buy, drop, swap, reload, fire, read, pick up.
    Items,
    Movement,
    Collision,
    Projectiles,
    /// Props report being approached, touched and used.
    Decorators,
    /// Triggers answer the events so far.
    Triggers,
    /// This tick's effects leave the queue. Each is handled in one of the sets from here on.
    Effects,
    Volleys,
    Dialogue,
    /// Surfaces are spilt, spread and react.
    Surfaces,
    /// Statuses are given, do their damage and run out.
    Statuses,
    Damage,
    /// Secret doors crack and break.
    Walls,
    Rooms,
    /// After the doors, so that nobody leaves on the tick on which they lock.
    Travel,
    /// Coins, keys, rounds and the charges of scrolls.
    Inventory,
    /// Signals, and the events of a fight's start and end.
    Announcements,
    /// The event of the last boss's death.
    Bosses,
    /// Triggers answer the remaining events. Their effects come on the next tick.
    LateTriggers,
    /// Broken props go, and props turn into others.
    Props,
    /// Waves arrive, and mobs are summoned.
    Spawns,
    /// Corpses are raised.
    Corpses,
    Loot,
    /// Fights that cannot be won end, and missing stairs are added.
    Progress,
    /// Knockback, dashes and being brought into a room.
    ForcedMoves,
    Tiles,
    Minimap,
    Score,
    /// The modifiers that each creature has on the next tick.
    Modifiers,
    /// What each player could use next.
    UseTarget,
    /// Death, victory and the next floor.
    Run,
    Cues,
});
