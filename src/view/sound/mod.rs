//! Plays sounds, varied in pitch, placed in stereo and limited in voices, and the music.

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
use crate::settings::{Settings, part};

/// For what happens in the room, and in all. So a crowd never drowns out the sound of being hit.
const ROOM_VOICES: usize = 14;
const MAX_VOICES: usize = 18;
/// The same sound does not start again within this, so fifty hits at once are as loud as one.
const LEAST_GAP: Duration = Duration::from_millis(45);
const VOLUME: f32 = 0.8;
/// For the game that goes on behind the title.
const BACKSTAGE: f32 = 0.2;
/// A sound this many tiles to one side of the camera is as far to that side as any is.
const STAGE_WIDTH: f32 = 11.0;
const WIDEST_PAN: f32 = 0.8;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((super::derive::<Library, SoundDef>, music::plugin)).add_message::<Play>();
    app.add_systems(OnEnter(Screen::Ended), events::mark_the_end);
    let murmur = ambience::murmur.run_if(not(in_state(Screen::Editing)));
    app.add_systems(Update, (events::listen, murmur, play).chain().in_set(ViewSet::Animate));
}

/// Every sound, and every piece as it is in calm and in a fight: a name and a WAV file for each.
pub(crate) fn recordings(content: &Content) -> impl Iterator<Item = (String, Vec<u8>)> {
    let sounds = content.all::<SoundDef>().map(|(id, sound)| (content.name(id).to_owned(), synth::render(sound, 1.0)));
    let pieces = content.all::<MusicDef>().flat_map(|(id, piece)| {
        let loops = compose::loops(content, piece);
        let (fight, [calm, _]) = (compose::together(&loops), loops);
        [("calm", calm), ("fight", fight)].map(|(mood, wave)| (format!("music-{}-{mood}", content.name(id)), wave))
    });
    sounds.chain(pieces).map(|(name, wave)| (name, synth::wav(&wave)))
}

/// Each sound, by id.
#[derive(Resource)]
struct Library(Vec<Wave>);

impl FromWorld for Library {
    fn from_world(world: &mut World) -> Self {
        Self(world.resource::<Content>().all::<SoundDef>().map(|(_, sound)| synth::render(sound, 1.0)).collect())
    }
}

#[derive(Message)]
pub(crate) struct Play {
    sound: Id<SoundDef>,
    volume: f32,
    place: Option<Vec2>,
}

impl Play {
    /// One that is meant for the player, and comes from nowhere in the room.
    pub fn aloud(sound: Id<SoundDef>) -> Self {
        Self { sound, volume: 1.0, place: None }
    }

    pub fn at(sound: Id<SoundDef>, place: Vec2) -> Self {
        Self { place: Some(place), ..Self::aloud(sound) }
    }
}

/// With no sound device nothing reports the end of a sound, so each is timed here.
#[derive(Component)]
struct Voice {
    sound: Id<SoundDef>,
    started: Duration,
    ends: Duration,
}

fn play(
    mut commands: Commands,
    mut plays: MessageReader<Play>,
    time: Res<Time<Real>>,
    settings: Res<Settings>,
    screen: Res<State<Screen>>,
    library: Res<Library>,
    mut sources: ResMut<Assets<AudioSource>>,
    ear: Single<&Transform, With<Camera>>,
    voices: Query<(Entity, &Voice)>,
) {
    let now = time.elapsed();
    let mut sounding = Vec::new();
    for (entity, voice) in voices {
        if now >= voice.ends { commands.entity(entity).despawn() } else { sounding.push((voice.sound, voice.started)) }
    }
    for &Play { sound, volume, place } in plays.read() {
        let backstage = if *screen.get() == Screen::Title { BACKSTAGE } else { 1.0 };
        let volume =
            volume * VOLUME * part(settings.volume) * part(settings.effects_volume) * place.map_or(1.0, |_| backstage);
        let is_fresh = !sounding.iter().any(|&(other, started)| other == sound && now - started < LEAST_GAP);
        if volume > 0.0 && is_fresh && sounding.len() < place.map_or(MAX_VOICES, |_| ROOM_VOICES) {
            // Each voice makes room for the others, so that many together do not clip.
            let volume = volume / (1.0 + sounding.len() as f32 / 3.0).sqrt();
            let pan = place.map_or(0.0, |place| ((place.x - ear.translation.x) / STAGE_WIDTH).clamp(-1.0, 1.0));
            let wave = synth::placed(&library.0[sound.index()], pan * WIDEST_PAN);
            let speed = rand::rng().random_range(0.95..1.05);
            let ends = now + Duration::from_secs_f64(wave.duration()).div_f32(speed) + LEAST_GAP;
            commands.spawn((
                Voice { sound, started: now, ends },
                AudioPlayer::new(sources.add(AudioSource { bytes: synth::wav(&wave).into() })),
                PlaybackSettings::ONCE.with_volume(Volume::Linear(volume)).with_speed(speed),
            ));
            sounding.push((sound, now));
        }
    }
}
