//! Which sound each event makes, and where.

use super::Play;
use crate::content::defs::{Effect, ItemId};
use crate::sim::Outcome;
use crate::sim::state::{ActiveEffect, Run};
use crate::view::prelude::*;

pub(super) fn listen(
    content: Res<Content>,
    mut cues: MessageReader<Cue>,
    mut active_effects: MessageReader<ActiveEffect>,
    mut plays: MessageWriter<Play>,
) {
    let sounds = &content.rules().sounds;
    plays.write_batch(cues.read().filter_map(|cue| {
        Some(match *cue {
            Cue::Fired { sound, muzzle, .. } => Play::at(sound?, muzzle),
            Cue::ShotStopped { by_wall: true, at, .. } => Play::at(sounds.ricochet, at),
            Cue::Hurt { kind: Kind::Player(_), .. } => Play::aloud(sounds.hurt),
            Cue::Hurt { kind: Kind::Mob(mob), fatal: true, at, .. } => Play::at(content[mob].death_sound, at),
            Cue::Hurt { at, .. } => Play::at(sounds.hit, at),
            Cue::Fell { at, .. } => Play::at(sounds.fall, at),
            Cue::Dashed { roll, at, .. } => Play::at(if roll { sounds.roll } else { sounds.lunge }, at),
            Cue::WindingUp { at } => Play::at(sounds.windup, at),
            Cue::Reloading => Play::aloud(sounds.reload),
            Cue::Equipped { .. } => Play::aloud(sounds.equip),
            Cue::Took { item: ItemId::Relic(_) | ItemId::Scroll(_), .. } => Play::aloud(sounds.relic),
            Cue::Refused => Play::aloud(sounds.refusal),
            Cue::Blocked { at } => Play::at(sounds.block, at),
            Cue::Revived { .. } => Play::aloud(sounds.relic),
            Cue::Spoke => Play::aloud(sounds.speech),
            Cue::Locked => Play::aloud(sounds.lock),
            Cue::RoomCleared => Play::aloud(sounds.clear),
            Cue::WaveCalled => Play::aloud(sounds.wave),
            Cue::Arrived { at } => Play::at(sounds.arrival, at),
            Cue::Cracked { broken, door } => Play::at(if broken { sounds.secret } else { sounds.hit }, door.centre()),
            Cue::Travelled { .. } => Play::aloud(sounds.travel),
            // What causes these has a sound of its own.
            Cue::ShotStopped { .. }
            | Cue::Took { .. }
            | Cue::PickedUp { .. }
            | Cue::Arced { .. }
            | Cue::Beamed { .. } => return None,
        })
    }));
    for cast in active_effects.read() {
        if let Effect::Sound(sound) = cast.effect {
            plays.write(Play::at(sound, cast.origin.at));
        }
    }
}

pub(super) fn mark_the_end(content: Res<Content>, run: Res<Run>, mut plays: MessageWriter<Play>) {
    let sounds = &content.rules().sounds;
    plays.write(Play::aloud(if run.outcome == Some(Outcome::Won) { sounds.victory } else { sounds.defeat }));
}
