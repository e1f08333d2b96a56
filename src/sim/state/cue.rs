//! Cues: the messages that the simulation sends to graphics and audio. No rule reads them.

use super::prelude::*;
use crate::content::defs::{ElementDef, ItemId, PairDef, ShotDef, SoundDef, SurfaceDef, TileDef};
use crate::content::units::Degrees;
use crate::grid::Bounds;

/// Drops the cues of ticks that are not to be shown.
pub(crate) fn clear_cues(world: &mut World) {
    world.resource_mut::<Messages<Cue>>().clear();
    world.resource_mut::<Messages<TimedCue>>().clear();
}

/// Call after jumping to another run or time. The following ticks publish their cues, even if they did so before.
pub(crate) fn restart_cues(world: &mut World) {
    clear_cues(world);
    world.resource_mut::<PublishedUntil>().0 = world.resource::<Run>().ticks;
}

/// A cue with the tick that it belongs to. Graphics and audio read these messages.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub(crate) struct TimedCue {
    pub tick: Ticks,
    pub cue: Cue,
}

/// The last tick whose cues have been published. A rollback does not rewind this resource.
#[derive(Resource, Default)]
pub(crate) struct PublishedUntil(pub Ticks);

/// Something to show or play. Rules write these, and they are published at the end of the tick.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cue {
    Fired {
        by: Option<SimId>,
        shot: Id<ShotDef>,
        muzzle: Vec2,
        aim: Vec2,
        sound: Option<Id<SoundDef>>,
    },
    ShotStopped {
        shot: Id<ShotDef>,
        at: Vec2,
        heading: Vec2,
        by_wall: bool,
    },
    Beamed {
        shot: Id<ShotDef>,
        from: Vec2,
        to: Vec2,
    },
    Struck {
        at: Vec2,
        aim: Vec2,
        radius: f32,
        arc: Degrees,
        push: f32,
        element: Option<Id<ElementDef>>,
    },
    Deflected {
        at: Vec2,
        radius: f32,
        arc: Degrees,
    },
    Spilled {
        at: Vec2,
        surface: Id<SurfaceDef>,
        radius: f32,
    },
    /// A creature has been healed, or given armour or a status.
    Boosted {
        at: Vec2,
    },
    Sound {
        sound: Id<SoundDef>,
        at: Vec2,
    },
    Blocked {
        at: Vec2,
    },
    Hurt {
        who: SimId,
        kind: Kind,
        at: Vec2,
        push: Vec2,
        fatal: bool,
    },
    Fell {
        who: SimId,
        at: Vec2,
    },
    Dashed {
        at: Vec2,
        heading: Vec2,
        roll: bool,
    },
    WindingUp {
        at: Vec2,
    },
    /// A creature kicks from `at`. `target` is the position of what it hit, if it hit anything.
    Kicked {
        who: SimId,
        at: Vec2,
        aim: Vec2,
        target: Option<Vec2>,
    },
    /// `speed` is in tiles a second.
    Slammed {
        at: Vec2,
        heading: Vec2,
        speed: f32,
    },
    /// The chain has grown to `length`.
    Linked {
        length: u32,
        link: Link,
        at: Vec2,
    },
    Staggered {
        at: Vec2,
    },
    Paired(Id<PairDef>),
    Reloading,
    Equipped {
        who: SimId,
    },
    Took {
        item: ItemId,
        from: Vec2,
        to: Vec2,
    },
    Refused,
    PickedUp {
        at: Vec2,
    },
    Revived {
        at: Vec2,
    },
    Spoke,
    Locked,
    RoomCleared,
    Arced {
        element: Id<ElementDef>,
        from: Vec2,
        to: Vec2,
    },
    WaveCalled,
    Arrived {
        at: Vec2,
    },
    Cracked {
        door: Bounds,
        broken: bool,
    },
    TileChanged {
        at: Tile,
        from: Id<TileDef>,
        to: Id<TileDef>,
    },
    Travelled {
        at: Vec2,
    },
}
