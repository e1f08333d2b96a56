//! What the simulation tells picture and sound. No rule reads it.

use super::prelude::*;
use crate::content::defs::{ElementDef, ItemId, ShotDef, SoundDef};
use crate::grid::Bounds;

/// Drops the news of ticks that are not to be shown.
pub(crate) fn clear_cues(world: &mut World) {
    world.resource_mut::<Messages<Cue>>().clear();
    world.resource_mut::<Messages<ActiveEffect>>().clear();
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cue {
    Fired { by: Option<SimId>, shot: Id<ShotDef>, muzzle: Vec2, aim: Vec2, sound: Option<Id<SoundDef>> },
    ShotStopped { shot: Id<ShotDef>, at: Vec2, heading: Vec2, by_wall: bool },
    Beamed { shot: Id<ShotDef>, from: Vec2, to: Vec2 },
    Blocked { at: Vec2 },
    Hurt { who: SimId, kind: Kind, at: Vec2, push: Vec2, fatal: bool },
    Fell { who: SimId, at: Vec2 },
    Dashed { at: Vec2, heading: Vec2, roll: bool },
    WindingUp { at: Vec2 },
    Reloading,
    Equipped { who: SimId },
    Took { item: ItemId, from: Vec2, to: Vec2 },
    Refused,
    PickedUp { at: Vec2 },
    Revived { at: Vec2 },
    Spoke,
    Locked,
    RoomCleared,
    Arced { element: Id<ElementDef>, from: Vec2, to: Vec2 },
    WaveCalled,
    Arrived { at: Vec2 },
    Cracked { door: Bounds, broken: bool },
    Travelled { at: Vec2 },
}
