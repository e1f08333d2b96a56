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
    /// Players' intents become a will to walk, aim, roll and use.
    Intents,
    /// Enemies decide the same.
    Ai,
    /// Grab, buy, drop, swap, reload, fire, read, pick up.
    Items,
    Movement,
    Collision,
    Projectiles,
    /// Props answer to being approached, touched and used, and to time.
    Decorators,
    /// Triggers answer what has happened so far, and the queue lets out this tick's effects.
    /// The sets that follow each act on their own.
    Effects,
    Volleys,
    Dialogue,
    /// Surfaces spread and react, and statuses are given and do their harm.
    Elements,
    Damage,
    /// Secret doors crack and break.
    Walls,
    Rooms,
    /// After the doors have had their turn, so that nobody slips out on the tick on which they lock.
    Travel,
    /// Coins, keys, rounds and the charges of scrolls.
    Inventory,
    /// Signals go out, and news of the start or end of a fight.
    Announcements,
    /// Triggers answer the rest of what has happened. Their effects come on the next tick.
    Events,
    Spawns,
    /// Fights that cannot be won end, and missing stairs are added.
    Progress,
    /// Knockback, dashes and being brought into a room.
    ForcedMoves,
    Tiles,
    Minimap,
    /// The modifiers that each creature bears on the next tick.
    Modifiers,
    /// What each player could use next.
    UseTarget,
    /// Statistics, death, victory and the next floor.
    Run,
});
