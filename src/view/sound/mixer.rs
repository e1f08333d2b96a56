//! The buses of the mix, their volumes, and the echo of the players' room.

use std::time::Duration;

use bevy::platform::cell::SyncCell;
use kira::backend::cpal::CpalBackendSettings;
use kira::effect::reverb::{ReverbBuilder, ReverbHandle};
use kira::track::{MainTrackBuilder, SendTrackBuilder, SendTrackHandle, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Mix, Tween};

use super::limiter::Limiter;
use super::music::PlayingPiece;
use super::output::SoundOutput;
use super::voices::Voice;
use crate::settings::{Settings, percent_to_factor};
use crate::sim::state::{CurrentFloor, Player};
use crate::view::prelude::*;
use crate::view::remote::LocalPlayer;
use crate::view::screen::Screen;

/// The gain of each bus at full volume. With the default settings, a fight comes to about -16 LUFS.
const MUSIC_GAIN: f32 = 1.6;
const EFFECTS_GAIN: f32 = 1.4;
/// The volume factor for the bot's game behind the title screen.
const TITLE_VOLUME: f32 = 0.2;
/// A big event takes this fraction off the music's volume, which comes back over this many seconds.
const DUCK_DEPTH: f32 = 0.5;
const DUCK_TIME: f32 = 0.9;
/// How much a room echoes if its tileset names no material.
const DEFAULT_ECHO: f32 = 0.4;

/// The mixer, while there is somewhere for it to play.
#[derive(Resource)]
pub(super) struct OpenMixer(SyncCell<Option<Mixer>>);

impl Default for OpenMixer {
    fn default() -> Self {
        Self(SyncCell::new(None))
    }
}

impl OpenMixer {
    pub fn get(&mut self) -> &mut Option<Mixer> {
        self.0.get()
    }
}

pub(super) struct Mixer {
    manager: AudioManager<SoundOutput>,
    pub music: TrackHandle,
    pub effects: TrackHandle,
    pub ambience: TrackHandle,
    pub interface: TrackHandle,
    echo: SendTrackHandle,
    reverb: ReverbHandle,
    pub voices: Vec<Voice>,
    pub piece: Option<PlayingPiece>,
    /// How far the music is ducked, from 0 to 1.
    pub duck: f32,
}

impl Mixer {
    /// `None` if the `device` cannot be opened. Without one, the mix is rendered offline.
    pub fn new(device: Option<CpalBackendSettings>) -> Option<Self> {
        let settings = AudioManagerSettings {
            capacities: default(),
            main_track_builder: MainTrackBuilder::new().with_built_effect(Box::new(Limiter::default())),
            internal_buffer_size: 128,
            backend_settings: device,
        };
        let mut manager = AudioManager::new(settings).ok()?;
        let mut echo = SendTrackBuilder::new().volume(Decibels::SILENCE);
        let reverb = echo.add_effect(ReverbBuilder::new().mix(Mix::WET));
        let echo = manager.add_send_track(echo).ok()?;
        let mut bus = |echoes: bool| {
            let bus = TrackBuilder::new();
            manager.add_sub_track(if echoes { bus.with_send(&echo, Decibels::IDENTITY) } else { bus }).ok()
        };
        let [music, effects, ambience, interface] = [bus(false)?, bus(true)?, bus(true)?, bus(false)?];
        Some(Self {
            manager,
            music,
            effects,
            ambience,
            interface,
            echo,
            reverb,
            voices: Vec::new(),
            piece: None,
            duck: 0.0,
        })
    }

    pub fn output(&mut self) -> &mut SoundOutput {
        self.manager.backend_mut()
    }
}

pub(super) fn decibels(amplitude: f32) -> Decibels {
    Decibels((20.0 * amplitude.log10()).max(Decibels::SILENCE.0))
}

pub(super) fn over(secs: f32) -> Tween {
    Tween { duration: Duration::from_secs_f32(secs), ..default() }
}

/// Sets the volume of each bus from the settings, and the echo from the size and material of the players' room.
pub(super) fn follow_game(
    time: Res<Time<Real>>,
    content: Res<Content>,
    settings: Res<Settings>,
    screen: Res<State<Screen>>,
    floor: Res<CurrentFloor>,
    players: Query<(&Player, &InRoom), LocalPlayer>,
    mut open: ResMut<OpenMixer>,
) {
    let Some(mixer) = open.get() else { return };
    let [master, music, effects] =
        [settings.volume, settings.music_volume, settings.effects_volume].map(percent_to_factor);
    let room_volume = effects * EFFECTS_GAIN * if *screen.get() == Screen::Title { TITLE_VOLUME } else { 1.0 };
    for (bus, gain) in [
        (&mut mixer.music, music * MUSIC_GAIN * (1.0 - DUCK_DEPTH * mixer.duck)),
        (&mut mixer.effects, room_volume),
        (&mut mixer.ambience, room_volume),
        (&mut mixer.interface, effects * EFFECTS_GAIN),
    ] {
        bus.set_volume(decibels(master * gain), over(0.02));
    }
    mixer.duck = (mixer.duck - time.delta_secs() / DUCK_TIME).max(0.0);

    let Some(room) = players.iter().min_by_key(|(player, _)| player.seat).map(|(_, room)| floor.room(room.0)) else {
        return;
    };
    let echo = content[room.tileset].material.map_or(DEFAULT_ECHO, |material| content[material].echo.0);
    // From 0 for a corridor to 1 for a hall of four cells.
    let size =
        if room.designation.is_hall() { 0.0 } else { (room.block.size.element_product() as f32 / 4.0).sqrt().min(1.0) };
    mixer.reverb.set_feedback(f64::from(0.55 + 0.2 * size + 0.14 * echo), over(0.3));
    mixer.reverb.set_damping(f64::from(0.75 - 0.5 * echo), over(0.3));
    mixer.echo.set_volume(decibels(echo * (0.16 + 0.14 * size)), over(0.3));
}
