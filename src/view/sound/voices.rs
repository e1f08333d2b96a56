//! Starts the sounds that are asked for, within a limit on voices.

use std::time::Duration;

use kira::sound::PlaybackState;
use kira::sound::static_sound::StaticSoundHandle;
use kira::{Panning, PlaybackRate};
use rand::RngExt;

use super::library::{SoundLibrary, TAKES};
use super::mixer::{Mixer, OpenMixer, decibels, over};
use super::{PlaySound, SoundPriority};
use crate::content::defs::SoundDef;
use crate::view::prelude::*;
use crate::view::remote::LocalPlayer;

pub(super) const MAX_VOICES: usize = 28;
/// A sound does not restart within this time, so fifty hits at once are as loud as one.
const MIN_REPEAT_INTERVAL: Duration = Duration::from_millis(45);
/// A sound this many tiles to one side of the players is panned by the full `MAX_PAN`.
const FULL_PAN_DISTANCE: f32 = 10.0;
const MAX_PAN: f32 = 0.75;

/// A sound that is playing.
pub(super) struct Voice {
    pub sound: Id<SoundDef>,
    priority: SoundPriority,
    start_time: Duration,
    handle: StaticSoundHandle,
}

/// The point that sounds are heard from.
pub(super) fn listener(players: &Query<&Body, LocalPlayer>) -> Vec2 {
    players.iter().map(|body| body.at).sum::<Vec2>() / players.count().max(1) as f32
}

pub(super) fn play(
    mut requests: MessageReader<PlaySound>,
    time: Res<Time<Real>>,
    library: Res<SoundLibrary>,
    players: Query<&Body, LocalPlayer>,
    mut open: ResMut<OpenMixer>,
) {
    let Some(mixer) = open.get() else { return requests.clear() };
    requests.read().for_each(|request| mixer.play(request, &library, listener(&players), time.elapsed()));
}

impl Mixer {
    pub(super) fn play(&mut self, request: &PlaySound, library: &SoundLibrary, listener: Vec2, now: Duration) {
        let &PlaySound { sound, priority, volume, position, pitch } = request;
        self.voices.retain(|voice| voice.handle.state() != PlaybackState::Stopped);
        let is_repeat = |voice: &Voice| {
            voice.sound == sound && voice.priority >= priority && now - voice.start_time < MIN_REPEAT_INTERVAL
        };
        if self.voices.iter().any(is_repeat) || !self.free_a_voice(priority) {
            return;
        }
        let mut rng = rand::rng();
        let (take, rate) =
            pitch.map_or_else(|| (rng.random_range(0..TAKES), rng.random_range(0.975..1.025)), |pitch| (0, pitch));
        let pan = position.map_or(0.0, |position| ((position.x - listener.x) / FULL_PAN_DISTANCE).clamp(-1.0, 1.0));
        // In a crowd each ordinary sound is quieter, which leaves room for the others.
        let crowd = self.voices.iter().filter(|voice| voice.priority == SoundPriority::Effect).count();
        let volume = volume / if priority == SoundPriority::Effect { (1.0 + crowd as f32 / 6.0).sqrt() } else { 1.0 };
        let data = library
            .take(sound, take)
            .volume(decibels(volume))
            .panning(Panning(pan * MAX_PAN))
            .playback_rate(PlaybackRate(rate.into()));
        let bus = match priority {
            SoundPriority::Background => &mut self.ambience,
            SoundPriority::Interface => &mut self.interface,
            _ => &mut self.effects,
        };
        if let Ok(handle) = bus.play(data) {
            self.voices.push(Voice { sound, priority, start_time: now, handle });
        }
        if priority == SoundPriority::Big {
            self.duck = 1.0;
        }
    }

    /// Returns whether a sound of `priority` can start, after stopping the oldest of the least important if need be.
    fn free_a_voice(&mut self, priority: SoundPriority) -> bool {
        if self.voices.len() < MAX_VOICES {
            return true;
        }
        let least = self.voices.iter().enumerate().min_by_key(|(_, voice)| (voice.priority, voice.start_time));
        let Some((index, _)) = least.filter(|(_, voice)| voice.priority <= priority) else { return false };
        self.voices.remove(index).handle.stop(over(0.015));
        true
    }
}
