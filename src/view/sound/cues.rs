//! Picks the sound, and its position, for each cue: a message from the simulation about what has just happened.

use super::{PlaySound, SoundPriority};
use crate::content::defs::{Effect, ItemId, On, PropDef, SoundDef};
use crate::sim::Outcome;
use crate::sim::state::{CurrentFloor, Run};
use crate::view::prelude::*;
use crate::view::remote::LocalPlayer;

/// The sound of a blast of at least this radius, in tiles, is a big event.
const BIG_BLAST_RADIUS: f32 = 2.0;

pub(super) fn play_for_cues(
    content: Res<Content>,
    floor: Res<CurrentFloor>,
    players: Query<&InRoom, LocalPlayer>,
    mut cues: MessageReader<TimedCue>,
    mut sound_requests: MessageWriter<PlaySound>,
) {
    let rules = content.rules();
    let sounds = &rules.sounds;
    let wall_hit = players.iter().find_map(|room| content[content[floor.room(room.0).tileset].material?].hit);
    let (big, warning) = (SoundPriority::Big, SoundPriority::Warning);
    let cues: Vec<_> = cues.read().collect();
    let blasts = cues.iter().filter_map(|TimedCue { cue, .. }| match *cue {
        Cue::Struck { at, push, radius, element: Some(_), .. } if push > 0.0 && radius >= BIG_BLAST_RADIUS => Some(at),
        _ => None,
    });
    let blasts: Vec<_> = blasts.collect();
    sound_requests.write_batch(cues.into_iter().filter_map(|TimedCue { cue, .. }| {
        Some(match *cue {
            Cue::Fired { sound, muzzle, .. } => PlaySound::at(sound?, muzzle),
            Cue::ShotStopped { by_wall: true, at, .. } => {
                PlaySound { volume: 0.6, ..PlaySound::at(wall_hit.unwrap_or(sounds.ricochet), at) }
            }
            Cue::Hurt { kind: Kind::Player(_), .. } => PlaySound::global(sounds.hurt).with_priority(warning),
            Cue::Hurt { kind: Kind::Mob(mob), fatal: true, at, .. } => PlaySound::at(content[mob].death_sound, at),
            Cue::Hurt { kind: Kind::Prop(prop), fatal, at, .. } => {
                PlaySound::at(material_sound(&content, &content[prop], fatal).unwrap_or(sounds.hit), at)
            }
            Cue::Hurt { at, .. } => PlaySound::at(sounds.hit, at),
            Cue::Fell { at, .. } => PlaySound::at(sounds.fall, at),
            Cue::Dashed { roll, at, .. } => PlaySound::at(if roll { sounds.roll } else { sounds.lunge }, at),
            Cue::WindingUp { at } => PlaySound::at(sounds.windup, at).with_priority(warning),
            Cue::Kicked { at, target: Some(_), .. } => PlaySound::at(rules.kick.sound.unwrap_or(sounds.hit), at),
            Cue::Kicked { at, target: None, .. } => PlaySound::at(rules.kick.miss_sound.unwrap_or(sounds.lunge), at),
            Cue::Slammed { at, .. } => PlaySound::at(rules.slam.sound.unwrap_or(sounds.hit), at),
            Cue::Staggered { .. } => PlaySound::global(rules.poise.sound.unwrap_or(sounds.block)),
            Cue::Linked { length: 1, .. } => return None,
            Cue::Linked { length, at, .. } => {
                PlaySound { pitch: Some(link_pitch(length)), ..PlaySound::at(rules.chain.sound?, at) }
            }
            Cue::Paired(_) => PlaySound::global(sounds.secret),
            Cue::Reloading => PlaySound::interface(sounds.reload),
            Cue::Equipped { .. } => PlaySound::interface(sounds.equip),
            Cue::Took { item: ItemId::Relic(_) | ItemId::Scroll(_), .. } => PlaySound::global(sounds.relic),
            Cue::Refused => PlaySound::interface(sounds.refusal),
            Cue::Blocked { at } => PlaySound::at(sounds.block, at),
            Cue::Revived { .. } => PlaySound::global(sounds.relic),
            Cue::Spoke => PlaySound::interface(sounds.speech),
            Cue::Locked => PlaySound::global(sounds.lock),
            Cue::RoomCleared => PlaySound::global(sounds.clear),
            Cue::WaveCalled => PlaySound::global(sounds.wave).with_priority(warning),
            Cue::Arrived { at } => PlaySound::at(sounds.arrival, at),
            Cue::Cracked { broken, door } => {
                PlaySound::at(if broken { sounds.secret } else { sounds.hit }, door.centre())
            }
            Cue::Travelled { .. } => PlaySound::global(sounds.travel),
            Cue::Sound { sound, at } if blasts.contains(&at) => PlaySound::at(sound, at).with_priority(big),
            Cue::Sound { sound, at } => PlaySound::at(sound, at),
            // The causes of these cues have sounds of their own.
            Cue::ShotStopped { .. }
            | Cue::TileChanged { .. }
            | Cue::Struck { .. }
            | Cue::Deflected { .. }
            | Cue::Spilled { .. }
            | Cue::Boosted { .. }
            | Cue::Took { .. }
            | Cue::PickedUp { .. }
            | Cue::Arced { .. }
            | Cue::Beamed { .. } => return None,
        })
    }));
}

/// The sound of a prop's material when the prop is hit. It does not shatter if the prop has a sound for its own end.
fn material_sound(content: &Content, prop: &PropDef, is_fatal: bool) -> Option<Id<SoundDef>> {
    let material = &content[prop.material?];
    let on_end = prop.triggers.iter().filter(|trigger| trigger.on == On::End);
    let has_own_sound =
        on_end.flat_map(|trigger| trigger.effects.iter()).any(|effect| matches!(effect, Effect::Sound(_)));
    if is_fatal && !has_own_sound { material.shatter.or(material.hit) } else { material.hit }
}

/// The links of a chain climb a pentatonic scale for two octaves, starting with the second link.
fn link_pitch(length: u32) -> f32 {
    const SEMITONES: [f32; 11] = [0.0, 2.0, 4.0, 7.0, 9.0, 12.0, 14.0, 16.0, 19.0, 21.0, 24.0];
    (SEMITONES[(length as usize).saturating_sub(2).min(SEMITONES.len() - 1)] / 12.0).exp2()
}

pub(super) fn play_for_outcome(content: Res<Content>, run: Res<Run>, mut sound_requests: MessageWriter<PlaySound>) {
    let sounds = &content.rules().sounds;
    sound_requests.write(PlaySound::global(if run.outcome == Some(Outcome::Won) {
        sounds.victory
    } else {
        sounds.defeat
    }));
}
