//! Tests of sound effects and music, which measure their samples.

use bevy::time::TimeUpdateStrategy;

use super::*;
use crate::content::Sources;
use crate::content::defs::PartNotes;

/// An app with no audio device, and a camera at the origin.
fn audio_app(settings: Settings) -> App {
    let mut app = App::new();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)));
    app.insert_resource(Sources::built_in().load().unwrap()).insert_resource(settings);
    app.insert_resource(State::new(Screen::Playing))
        .init_resource::<Assets<AudioSource>>()
        .init_resource::<SoundLibrary>();
    app.add_plugins(bevy::time::TimePlugin).add_message::<PlaySound>().add_systems(Update, play);
    app.world_mut().spawn((Camera::default(), Transform::default()));
    app
}

/// The left and right peak of each voice, one frame after `sound_requests` are sent.
fn voice_peaks(app: &mut App, sound_requests: impl IntoIterator<Item = PlaySound>) -> Vec<[i32; 2]> {
    app.world_mut().write_message_batch(sound_requests);
    app.update();
    let mut voices = app.world_mut().query::<&AudioPlayer>();
    let levels = voices.iter(app.world()).map(|voice| {
        let wav = &app.world().resource::<Assets<AudioSource>>().get(&voice.0).unwrap().bytes;
        let frames = || wav[44..].as_chunks::<4>().0.iter();
        [0, 2].map(|side| {
            frames().map(|frame| i32::from(i16::from_le_bytes([frame[side], frame[side + 1]]))).max().unwrap()
        })
    });
    levels.collect()
}

/// The root mean square of the left channel.
fn loudness(wave: &Wave) -> f32 {
    (wave.channel(0).iter().map(|sample| sample * sample).sum::<f32>() / wave.len() as f32).sqrt()
}

#[test]
fn fifty_hits_at_once_make_one_voice_which_ends_with_no_sound_device() {
    let mut app = audio_app(default());
    let hit = app.world().resource::<Content>().rules().sounds.hit;
    assert_eq!(voice_peaks(&mut app, (0..50).map(|_| PlaySound::at(hit, Vec2::ZERO))).len(), 1);
    (0..5).for_each(|_| app.update());
    assert!(voice_peaks(&mut app, []).is_empty());
    assert!(
        voice_peaks(&mut audio_app(Settings { effects_volume: 0, ..default() }), [PlaySound::global(hit)]).is_empty()
    );
}

#[test]
fn room_sounds_are_panned_and_leave_a_voice_for_global_sounds() {
    let mut app = audio_app(default());
    let content = app.world().resource::<Content>().clone();
    let hurt = content.rules().sounds.hurt;
    let room_sounds =
        content.all::<SoundDef>().filter(|&(id, _)| id != hurt).map(|(id, _)| PlaySound::at(id, Vec2::X * -9.0));
    let voices = voice_peaks(&mut app, room_sounds.chain([PlaySound::global(hurt)]));
    let (global, room) = voices.split_last().unwrap();
    assert!(
        room.len() == MAX_POSITIONED_VOICES
            && room.iter().all(|[left, right]| *left > 2 * right)
            && global[0] == global[1]
    );
}

#[test]
fn every_sound_is_audible_does_not_clip_and_starts_and_ends_in_silence() {
    let content = Sources::built_in().load().unwrap();
    for (id, sound) in content.all::<SoundDef>() {
        let name = content.name(id);
        let wave = synth::render(sound, 1.0);
        assert!((0.02..1.0).contains(&wave.amplitude()), "{name} peaks at {}", wave.amplitude());
        assert!(wave.at(0, 0).abs().max(wave.at(0, wave.len() - 1).abs()) < 0.001, "{name} clicks");
    }
}

#[test]
fn every_piece_has_similar_loudness_is_louder_in_a_fight_and_loops_seamlessly() {
    let content = Sources::built_in().load().unwrap();
    for (id, piece) in content.all::<MusicDef>() {
        let name = content.name(id);
        let loops = compose::loops(&content, piece);
        let calm = loudness(&loops[0]);
        let fight = compose::mix_loops(&loops);
        assert!((0.05..0.14).contains(&calm) && fight.amplitude() < 0.81, "{name} is at {calm}");
        assert!(id == content.rules().title_music || loudness(&fight) > 1.15 * calm, "{name} does not swell");
        for samples in loops.iter().flat_map(|wave| [wave.channel(0), wave.channel(1)]) {
            let tail = &samples[samples.len() - 400..];
            let largest_step = tail.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(1e-4, f32::max);
            assert!((samples[0] - tail[399]).abs() <= 1.5 * largest_step, "{name} has a seam");
        }
    }
}

#[test]
fn tunes_stay_in_the_scale_vary_and_land_on_the_chord_on_strong_beats() {
    let content = Sources::built_in().load().unwrap();
    for (_, piece) in content.all::<MusicDef>() {
        for part in piece.calm.0.iter().chain(&piece.fight.0).filter(|part| matches!(part.notes, PartNotes::Tune(_))) {
            let notes = compose::notes(piece, part);
            let size = piece.scale.0.len();
            assert!(notes.iter().map(|note| note.semitones).collect::<std::collections::BTreeSet<_>>().len() >= 5);
            for note in notes {
                let semitone = (note.semitones - piece.key.0 as i32).rem_euclid(12) as u32;
                let degree = piece.scale.0.iter().position(|step| step.0 == semitone).unwrap();
                let above_the_root = (degree + size + 1 - piece.chords.0[note.step / 16].0 as usize) % size;
                assert!(note.velocity < 1.0 || [0, 2, 4].contains(&above_the_root));
            }
        }
    }
}
