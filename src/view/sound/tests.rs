//! Tests of sound effects and music, which measure their samples.

use std::time::Duration;

use fundsp::prelude32::Wave;

use super::library::{SoundLibrary, TAKES};
use super::mixer::Mixer;
use super::music::MusicLayer;
use super::synth::SAMPLE_RATE;
use super::voices::MAX_VOICES;
use super::*;
use crate::content::Sources;
use crate::content::defs::{MusicDef, PartNotes};
use crate::content::testing::{BUILT_IN, built_in_with};
use crate::dungeon::Seed;
use crate::sim::tests::CONTENT;
use crate::sim::{RunConfig, Simulation};

/// An offline mixer that has been asked for `requests`, all at once.
fn mixer_playing(requests: impl IntoIterator<Item = PlaySound>) -> Mixer {
    let (mut mixer, library) = (Mixer::new(None).unwrap(), SoundLibrary::new(&CONTENT));
    requests.into_iter().for_each(|request| mixer.play(&request, &library, Vec2::ZERO, Duration::ZERO));
    mixer
}

/// The left and right peak of the next `secs` of the mix.
fn peaks(mixer: &mut Mixer, secs: f64) -> [f32; 2] {
    let samples = mixer.output().render((secs * SAMPLE_RATE) as usize);
    [0, 1].map(|side| samples.iter().skip(side).step_by(2).map(|sample| sample.abs()).fold(0.0, f32::max))
}

/// The root mean square of the left channel.
fn loudness(wave: &Wave) -> f32 {
    (wave.channel(0).iter().map(|sample| sample * sample).sum::<f32>() / wave.len() as f32).sqrt()
}

#[test]
fn fifty_hits_at_once_make_one_voice_which_is_panned_and_heard_within_five_milliseconds() {
    let mut mixer = mixer_playing((0..50).map(|_| PlaySound::at(CONTENT.rules().sounds.hit, Vec2::X * -9.0)));
    let [left, right] = peaks(&mut mixer, 0.005);
    assert!(mixer.voices.len() == 1 && left > 0.02 && left > 2.0 * right, "{left} and {right}");
}

#[test]
fn a_warning_is_never_dropped_for_a_footstep_and_the_limiter_holds_a_crowd() {
    let warning = CONTENT.rules().sounds.windup;
    let others = |priority| {
        let sounds = CONTENT.all::<SoundDef>().filter(move |&(id, _)| id != warning).take(MAX_VOICES * 2);
        sounds.map(move |(id, _)| PlaySound::at(id, Vec2::ZERO).with_priority(priority))
    };
    let requests =
        others(SoundPriority::Background).chain([PlaySound::global(warning).with_priority(SoundPriority::Warning)]);
    let mut mixer = mixer_playing(requests.chain(others(SoundPriority::Big)).chain(others(SoundPriority::Background)));
    assert!(mixer.voices.len() == MAX_VOICES && mixer.voices.iter().any(|voice| voice.sound == warning));
    assert!(peaks(&mut mixer, 0.5).iter().all(|peak| (0.5..0.76).contains(peak)) && mixer.duck == 1.0);
}

#[test]
fn a_layer_of_music_comes_in_on_the_next_bar() {
    let id = CONTENT.rules().boss_music;
    let bar = compose::bar_secs(&CONTENT[id]);
    let loops = [0.0, 0.5].map(|level| {
        synth::playable(&Wave::from_samples(SAMPLE_RATE, &vec![level; (bar * 4.0 * SAMPLE_RATE) as usize]))
    });
    let mut mixer = mixer_playing([]);
    mixer.start_piece((id, 0), &CONTENT[id], &loops, MusicLayer::Calm);
    let level_after = |mixer: &mut Mixer, bars: f64| {
        (0..(bars * bar * 100.0) as u32).map(|_| peaks(mixer, 0.01)[0]).fold(0.0, f32::max)
    };
    level_after(&mut mixer, 1.3);
    mixer.piece.as_mut().unwrap().set_layer(MusicLayer::Fight);
    assert_eq!(level_after(&mut mixer, 0.66), 0.0);
    assert!(level_after(&mut mixer, 0.15) > 0.4);
}

#[test]
fn the_mix_of_a_fight_is_about_minus_16_lufs_with_its_true_peak_under_minus_1_decibel() {
    let mix = export::mix_fight(Simulation::new(&CONTENT, RunConfig::new(Seed::from(1))).unwrap(), 25);
    let mut meter = ebur128::EbuR128::new(2, SAMPLE_RATE as u32, ebur128::Mode::I | ebur128::Mode::TRUE_PEAK).unwrap();
    meter.add_frames_planar_f32(&[mix.channel(0), mix.channel(1)]).unwrap();
    let peak = 20.0 * meter.true_peak(0).unwrap().max(meter.true_peak(1).unwrap()).log10();
    let loudness = meter.loudness_global().unwrap();
    assert!((-18.0..-14.0).contains(&loudness) && peak < -1.0, "{loudness} LUFS, {peak} dB");
}

#[test]
fn the_takes_of_a_sound_differ() {
    let takes: Vec<_> = (0..TAKES).map(|take| synth::render(&CONTENT[CONTENT.rules().sounds.hit], 1.0, take)).collect();
    assert!(takes.windows(2).all(|pair| pair[0].channel(0) != pair[1].channel(0)));
}

#[test]
fn every_sound_is_audible_does_not_clip_and_starts_and_ends_in_silence() {
    let content = BUILT_IN.clone();
    for (id, sound) in content.all::<SoundDef>() {
        let name = content.name(id);
        let wave = synth::render(sound, 1.0, 0);
        assert!((0.02..1.0).contains(&wave.amplitude()), "{name} peaks at {}", wave.amplitude());
        assert!(wave.at(0, 0).abs().max(wave.at(0, wave.len() - 1).abs()) < 0.001, "{name} clicks");
    }
}

#[test]
fn every_piece_has_similar_loudness_is_louder_in_a_fight_and_loops_seamlessly() {
    let content = BUILT_IN.clone();
    for (id, piece) in content.all::<MusicDef>() {
        let name = content.name(id);
        let loops = compose::loops(&content, piece);
        let calm = loudness(&loops[0]);
        let fight = compose::mix_loops(&loops[..2]);
        assert!(
            id == content.rules().title_music || loudness(&compose::mix_loops(&loops)) > loudness(&fight),
            "{name} has no danger"
        );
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
    let lullaby = include_str!("../../../tests/fixtures/released/docs-mod/assets/music/lullaby.ron");
    let content = built_in_with([("assets/music/lullaby.ron", lullaby)]);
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

#[test]
fn a_written_melody_plays_its_notes_in_its_bars_and_a_wrong_note_is_named() {
    let load = |melody: &str| {
        let part = format!(
            r#"(instrument: "hit", notes: Written("{melody}"), rhythm: "x... .... x... ....", bars: (2, 3), volume: 1)"#
        );
        let piece = format!(
            "{{\"test\": (tempo: 90, key: 2, scale: [0, 2, 3], chords: [1, 1, 1, 1], calm: [{part}], fight: [{part}])}}"
        );
        Sources::built_in().with_files([("assets/music/test.ron", piece.as_str())]).load()
    };
    let content = load("1 3' | 2,#").unwrap();
    let piece = &content[content.find::<MusicDef>("test").unwrap()];
    let notes: Vec<_> =
        compose::notes(piece, &piece.calm.0[0]).iter().map(|note| (note.step, note.semitones)).collect();
    assert_eq!(notes, [(16, 2), (24, 17), (32, -7), (40, 2)]);
    assert!(load("1 c4").unwrap_err().to_string().contains("not `c4`"));
}
