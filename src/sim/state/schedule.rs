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
                // A tick is too short to benefit from threads.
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
    /// Each plugin drops its state from the previous floor.
    Reset,
    Props,
    Distribution,
    Rooms,
    Tiles,
    Minimap,
    Modifiers,
});

ordered_sets!(SimSet {
    /// The run's assists change, if a player asks.
    Assists,
    /// Players' intents become requests to walk, aim, roll and use.
    Intents,
    /// Mobs decide how to walk, aim and attack.
    Ai,
    /// Grab, buy, drop, swap, reload, fire, read, pick up.
    Items,
    Movement,
    /// Movers follow their paths, and belts and currents carry props.
    Paths,
    /// Body parts follow their heads.
    Parts,
    /// Flung enemies and props slide.
    Sliding,
    /// Bodies that are over a pit fall.
    Falls,
    /// The grid of colliders is rebuilt.
    Colliders,
    /// Players' kicks land, and whatever is flung hits what is in its way.
    Slams,
    /// Movers hit what is in their way.
    Ramming,
    Collision,
    Shots,
    /// Props report being approached, touched and used.
    PropEvents,
    /// The events so far fire their triggers.
    Triggers,
    /// This tick's effects leave the queue. Each is handled in one of the sets from here on.
    Effects,
    Volleys,
    /// Props turn.
    Facings,
    Beams,
    Dialogue,
    /// Surfaces are spilled, spread and react.
    Surfaces,
    /// Gas is released, spreads and reacts.
    Gases,
    /// Tiles turn into other tiles.
    TileChanges,
    /// The tiles that have changed get their surfaces.
    TileSurfaces,
    /// Statuses are given, do their damage and run out.
    Statuses,
    /// What the room has done on this tick is added to the chain.
    Chain,
    Damage,
    /// Secret doors crack and break.
    Walls,
    Rooms,
    /// Runs after `Rooms`, so that nobody travels on the tick on which the doors lock.
    Travel,
    /// The stairs of the first room close.
    Exits,
    /// Coins, keys, rounds and the charges of scrolls.
    Inventory,
    /// Signals, and the events of a fight's start and end.
    Broadcasts,
    /// `BossesDead` is announced.
    Bosses,
    /// The remaining events fire their triggers, whose effects run on the next tick.
    LateTriggers,
    /// Broken props are despawned, and props turn into other props.
    Props,
    /// Waves arrive, and mobs are summoned.
    Spawns,
    /// Corpses are raised.
    Corpses,
    Loot,
    /// Fights that cannot be won end, and missing stairs are added.
    Progress,
    /// Knockback, dashes and teleports.
    ForcedMoves,
    /// Enemies and props that were kicked or pushed hard start to slide.
    Flings,
    /// Movers that were flung start along their tracks, and the beams of a fight that is over end.
    Launches,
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
