//! Plays the music, and sound effects with random pitch, stereo panning and a limit on voices.

mod ambience;
mod compose;
mod events;
mod music;
mod synth;
#[cfg(test)]
mod tests;

use std::time::Duration;

use bevy::audio::Volume;
use fundsp::prelude32::Wave;
use rand::RngExt;

use super::prelude::*;
use super::screen::Screen;
use crate::content::defs::{MusicDef, SoundDef};
use crate::settings::{Settings, percent_to_factor};

/// A sound with a position starts only while fewer sounds than this are playing.
const MAX_POSITIONED_VOICES: usize = 14;
/// The most sounds that play at once. The last few are reserved for sounds with no position, such as a player being
/// hit.
const MAX_VOICES: usize = 18;
/// A sound does not restart within this time, so fifty hits at once are as loud as one.
const MIN_REPEAT_INTERVAL: Duration = Duration::from_millis(45);
const VOLUME: f32 = 0.8;
/// The volume factor for the bot's game behind the title screen.
const TITLE_VOLUME: f32 = 0.2;
/// A sound this many tiles to one side of the camera is panned by the full `MAX_PAN`.
const FULL_PAN_DISTANCE: f32 = 11.0;
const MAX_PAN: f32 = 0.8;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((super::build_from_content::<SoundLibrary, SoundDef>, music::plugin)).add_message::<PlaySound>();
    app.add_systems(OnEnter(Screen::Ended), events::play_for_outcome);
    let ambience = ambience::play_ambient_sounds.run_if(not(in_state(Screen::Editing)));
    app.add_systems(Update, (events::play_for_events, ambience, play).chain().in_set(ViewSet::Animate));
}

/// A name and a WAV file for every sound, and for the calm and fight versions of every piece of music.
pub(crate) fn wav_files(content: &Content) -> impl Iterator<Item = (String, Vec<u8>)> {
    let sounds = content.all::<SoundDef>().map(|(id, sound)| (content.name(id).to_owned(), synth::render(sound, 1.0)));
    let pieces = content.all::<MusicDef>().flat_map(|(id, piece)| {
        let loops = compose::loops(content, piece);
        let fight = compose::mix_loops(&loops);
        let [calm, _] = loops;
        [("calm", calm), ("fight", fight)].map(|(mood, wave)| (format!("music-{}-{mood}", content.name(id)), wave))
    });
    sounds.chain(pieces).map(|(name, wave)| (name, synth::wav(&wave)))
}

/// The rendered samples of each sound, indexed by id.
#[derive(Resource)]
struct SoundLibrary(Vec<Wave>);

impl FromWorld for SoundLibrary {
    fn from_world(world: &mut World) -> Self {
        Self(world.resource::<Content>().all::<SoundDef>().map(|(_, sound)| synth::render(sound, 1.0)).collect())
    }
}

/// A request to play a sound effect.
#[derive(Message)]
pub(crate) struct PlaySound {
    sound: Id<SoundDef>,
    volume: f32,
    position: Option<Vec2>,
    /// Multiplies the playback speed. With `None` the speed varies a little at random.
    pitch: Option<f32>,
}

impl PlaySound {
    /// A sound with no position in the room.
    pub fn global(sound: Id<SoundDef>) -> Self {
        Self { sound, volume: 1.0, position: None, pitch: None }
    }

    pub fn at(sound: Id<SoundDef>, position: Vec2) -> Self {
        Self { position: Some(position), ..Self::global(sound) }
    }
}

/// A sound that is playing. With no audio device nothing reports the end of a sound, so each is timed here.
#[derive(Component)]
struct Voice {
    sound: Id<SoundDef>,
    start_time: Duration,
    end_time: Duration,
}

fn play(
    mut commands: Commands,
    mut sound_requests: MessageReader<PlaySound>,
    time: Res<Time<Real>>,
    settings: Res<Settings>,
    screen: Res<State<Screen>>,
    library: Res<SoundLibrary>,
    mut sources: ResMut<Assets<AudioSource>>,
    listener: Single<&Transform, With<Camera>>,
    voices: Query<(Entity, &Voice)>,
) {
    let now = time.elapsed();
    let mut playing = Vec::new();
    for (entity, voice) in voices {
        if now >= voice.end_time {
            commands.entity(entity).despawn();
        } else {
            playing.push((voice.sound, voice.start_time));
        }
    }
    for &PlaySound { sound, volume, position, pitch } in sound_requests.read() {
        let (screen_volume, max_voices) = match position {
            Some(_) if *screen.get() == Screen::Title => (TITLE_VOLUME, MAX_POSITIONED_VOICES),
            Some(_) => (1.0, MAX_POSITIONED_VOICES),
            None => (1.0, MAX_VOICES),
        };
        let volume = volume
            * VOLUME
            * percent_to_factor(settings.volume)
            * percent_to_factor(settings.effects_volume)
            * screen_volume;
        let is_repeat =
            playing.iter().any(|&(other, start_time)| other == sound && now - start_time < MIN_REPEAT_INTERVAL);
        if volume > 0.0 && !is_repeat && playing.len() < max_voices {
            // Each further voice is quieter, so that many together do not clip.
            let volume = volume / (1.0 + playing.len() as f32 / 3.0).sqrt();
            let pan = position
                .map_or(0.0, |position| ((position.x - listener.translation.x) / FULL_PAN_DISTANCE).clamp(-1.0, 1.0));
            let wave = synth::panned(&library.0[sound.index()], pan * MAX_PAN);
            let speed = pitch.unwrap_or_else(|| rand::rng().random_range(0.95..1.05));
            let end_time = now + Duration::from_secs_f64(wave.duration()).div_f32(speed) + MIN_REPEAT_INTERVAL;
            commands.spawn((
                Voice { sound, start_time: now, end_time },
                AudioPlayer::new(sources.add(AudioSource { bytes: synth::wav(&wave).into() })),
                PlaybackSettings::ONCE.with_volume(Volume::Linear(volume)).with_speed(speed),
            ));
            playing.push((sound, now));
        }
    }
}
