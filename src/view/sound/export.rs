//! Writes sounds, music, and the mix of a bot's fight or of a recording, as WAV files.

use std::time::Duration;

use bevy::state::app::StatesPlugin;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use fundsp::prelude32::Wave;

use super::mixer::{Mixer, OpenMixer};
use super::music::{MusicLayer, MusicState};
use super::synth::SAMPLE_RATE;
use super::{compose, synth};
use crate::bot::Bot;
use crate::content::defs::{MusicDef, SoundDef};
use crate::content::units::{TICK, TICK_RATE, Ticks};
use crate::records::playback::Playback;
use crate::settings::Settings;
use crate::sim::Simulation;
use crate::sim::state::Rooms;
use crate::view::prelude::*;
use crate::view::screen::Screen;

/// A name and a WAV file for every sound, and for every piece of music with each further layer added.
pub(crate) fn wav_files(content: &Content) -> impl Iterator<Item = (String, Vec<u8>)> {
    let sounds =
        content.all::<SoundDef>().map(|(id, sound)| (content.name(id).to_owned(), synth::render(sound, 1.0, 0)));
    let pieces = content.all::<MusicDef>().flat_map(|(id, piece)| {
        let loops = compose::loops(content, piece);
        let name = |layer: MusicLayer| format!("music-{}-{}", content.name(id), layer.name());
        let mixes = MusicLayer::ALL.into_iter().take(loops.len());
        mixes.map(|layer| (name(layer), compose::mix_loops(&loops[..=layer as usize]))).collect::<Vec<_>>()
    });
    sounds.chain(pieces).map(|(name, wave)| (name, wav(&wave)))
}

/// A WAV file of what a player with the default settings would hear while the bot plays `simulation`, for `secs` from
/// the start of its first fight or until the run ends.
pub(crate) fn fight_wav(simulation: Simulation, secs: u32) -> Vec<u8> {
    wav(&mix_fight(simulation, secs))
}

pub(super) fn mix_fight(mut simulation: Simulation, secs: u32) -> Wave {
    let mut bot = Bot::new(&mut simulation);
    for _ in 0..TICK_RATE * 120 {
        if simulation.outcome().is_none() && !simulation.world().resource::<Rooms>().is_any_locked() {
            bot.play(&mut simulation, Some(1));
        }
    }
    let mut ticks = 0..secs * TICK_RATE;
    mix(simulation, |simulation| {
        let plays_on = ticks.next().is_some() && simulation.outcome().is_none();
        if plays_on {
            let intents = bot.intents(simulation);
            crate::sim::run::play_tick(simulation.app.world_mut(), &intents);
        }
        plays_on
    })
}

/// A WAV file of what a player with the default settings would hear as `playback` plays on in `simulation` until `end`.
pub(crate) fn playback_wav(simulation: Simulation, mut playback: Playback, end: Ticks) -> Vec<u8> {
    wav(&mix(simulation, |simulation| {
        let plays_on = playback.tick < end && !playback.is_over();
        if plays_on {
            playback.step(simulation.app.world_mut());
        }
        plays_on
    }))
}

/// Mixes the sound of each tick that `play_tick` plays, until it returns false.
fn mix(mut simulation: Simulation, mut play_tick: impl FnMut(&mut Simulation) -> bool) -> Wave {
    let app = &mut simulation.app;
    crate::live::task_pool();
    app.add_plugins((TimePlugin, StatesPlugin, crate::view::order_sets, super::plugin));
    app.init_state::<Screen>().init_resource::<Settings>().init_resource::<crate::view::hit_stop::HitStop>();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    *app.world_mut().resource_mut::<OpenMixer>().get() = Mixer::new(None);

    let mut mix = Wave::new(2, SAMPLE_RATE);
    while play_tick(&mut simulation) {
        let app = &mut simulation.app;
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(TICK))).update();
        // Time stands still while a piece of music is rendered.
        while app.world().resource::<MusicState>().is_rendering() {
            std::thread::sleep(Duration::from_millis(5));
            app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO)).update();
        }
        let mut open = app.world_mut().resource_mut::<OpenMixer>();
        let samples = open
            .get()
            .as_mut()
            .expect("an offline mixer opens")
            .output()
            .render(SAMPLE_RATE as usize / TICK_RATE as usize);
        samples.chunks(2).for_each(|frame| mix.push((frame[0], frame[1])));
    }
    mix
}

fn wav(wave: &Wave) -> Vec<u8> {
    let mut bytes = Vec::new();
    wave.write_wav16(&mut bytes).expect("writing to memory does not fail");
    bytes
}
