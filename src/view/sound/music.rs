//! Plays the music for the current room or screen. Pieces and their layers change on the bar, and stay in step.

use std::time::Duration;

use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::{Decibels, StartTime, Tween};

use super::mixer::{Mixer, OpenMixer, over};
use super::{EditorSound, compose, synth};
use crate::content::defs::{MusicDef, SoundDef};
use crate::live::Job;
use crate::settings::Settings;
use crate::sim::state::{Ai, CurrentFloor, Health, Rooms};
use crate::view::prelude::*;
use crate::view::remote::LocalPlayer;
use crate::view::screen::Screen;

/// Seconds for a layer to come in, and for a layer or a piece to fade out.
const FADE_IN_TIME: f32 = 0.06;
const FADE_OUT_TIME: f32 = 2.5;
/// The danger layer plays while a player has at most this much health, or a boss this fraction of its own.
const DANGER_HEALTH: u32 = 2;
const DANGER_BOSS_FRACTION: f32 = 1.0 / 3.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MusicState>().add_systems(Update, count_revisions.in_set(ViewSet::ContentChanged));
    app.add_systems(Update, (choose_piece, play_piece).chain().in_set(ViewSet::Animate));
}

/// Each layer plays together with those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum MusicLayer {
    #[default]
    Calm,
    Fight,
    Danger,
}

impl MusicLayer {
    pub const ALL: [Self; 3] = [Self::Calm, Self::Fight, Self::Danger];

    /// The last part of the name of an exported file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Calm => "calm",
            Self::Fight => "fight",
            Self::Danger => "danger",
        }
    }
}

/// A piece of music, and the value of `MusicState::revision` when it was requested.
type MusicKey = (Id<MusicDef>, u32);

#[derive(Resource, Default)]
pub(super) struct MusicState {
    /// The piece that should be playing, and its last layer.
    wanted_piece: Option<MusicKey>,
    wanted_layer: MusicLayer,
    /// Counts the changes to the definitions of music and sounds, so that an edited piece is rendered again.
    revision: u32,
    /// Renders the loops of a piece in the background.
    render_job: Job<MusicKey, (MusicKey, Vec<StaticSoundData>)>,
}

impl MusicState {
    pub fn is_rendering(&self) -> bool {
        self.render_job.is_busy()
    }
}

pub(super) struct PlayingPiece {
    key: MusicKey,
    /// One for each layer. All of them play all the time, some silently.
    loops: Vec<StaticSoundHandle>,
    layer: MusicLayer,
    bar_secs: f64,
}

impl PlayingPiece {
    fn next_bar(&self) -> StartTime {
        StartTime::Delayed(Duration::from_secs_f64((-self.loops[0].position()).rem_euclid(self.bar_secs)))
    }

    pub fn set_layer(&mut self, wanted: MusicLayer) {
        let (old, start_time) = (std::mem::replace(&mut self.layer, wanted), self.next_bar());
        for (handle, layer) in
            self.loops.iter_mut().zip(MusicLayer::ALL).filter(|&(_, layer)| (layer <= old) != (layer <= wanted))
        {
            let (volume, secs) =
                if layer <= wanted { (Decibels::IDENTITY, FADE_IN_TIME) } else { (Decibels::SILENCE, FADE_OUT_TIME) };
            handle.set_volume(volume, Tween { start_time, ..over(secs) });
        }
    }
}

impl Mixer {
    /// Fades out the piece that is playing from its next bar on. Returns when that is.
    fn stop_piece(&mut self) -> StartTime {
        let Some(mut old) = self.piece.take() else { return StartTime::Immediate };
        let start_time = old.next_bar();
        old.loops.iter_mut().for_each(|handle| handle.stop(Tween { start_time, ..over(FADE_OUT_TIME / 2.0) }));
        start_time
    }

    pub(super) fn start_piece(
        &mut self,
        key: MusicKey,
        piece: &MusicDef,
        loops: &[StaticSoundData],
        layer: MusicLayer,
    ) {
        let start_time = self.stop_piece();
        // The layers go on a track of their own that starts paused, so that they all start on the same sample.
        let Ok(mut track) =
            self.music.add_sub_track(kira::track::TrackBuilder::new().persist_until_sounds_finish(true))
        else {
            return;
        };
        track.pause(over(0.0));
        let handles = loops.iter().zip(MusicLayer::ALL).map(|(data, own)| {
            track
                .play(data.loop_region(..).volume(if own <= layer { Decibels::IDENTITY } else { Decibels::SILENCE }))
                .ok()
        });
        let loops: Option<Vec<_>> = handles.collect();
        track.resume_at(start_time, over(0.0));
        self.piece = loops.map(|loops| PlayingPiece { key, loops, layer, bar_secs: compose::bar_secs(piece) });
    }
}

fn count_revisions(content: Res<Content>, mut last: Local<Option<Content>>, mut music: ResMut<MusicState>) {
    let Some(last) = last.replace(content.clone()) else { return };
    if !last.has_same_sources::<MusicDef>(&content) || !last.has_same_sources::<SoundDef>(&content) {
        music.revision += 1;
    }
}

fn choose_piece(
    content: Res<Content>,
    floor: Res<CurrentFloor>,
    rooms: Res<Rooms>,
    screen: Res<State<Screen>>,
    settings: Res<Settings>,
    editor: Res<EditorSound>,
    players: Query<(&SimId, &InRoom, &Health), LocalPlayer>,
    mobs: Query<(&SimId, &Kind, &InRoom, &Health, &Ai), With<Active>>,
    mut music: ResMut<MusicState>,
) {
    let Some((_, player_room, _)) = players.iter().sort::<&SimId>().next() else { return };
    let is_locked = rooms.is_locked(player_room.0);
    let fighters = || {
        let present =
            mobs.iter().filter(|&(_, _, room, health, _)| is_locked && room == player_room && health.is_alive());
        present.filter_map(|(id, kind, _, health, ai)| Some((id, kind.mob(&content)?, health, ai)))
    };
    let mob_music = fighters().filter_map(|(id, mob, _, ai)| Some((id, ai.state(mob).music.or(mob.music)?))).min();
    let piece = match screen.get() {
        _ if settings.volume == 0 || settings.music_volume == 0 => None,
        Screen::Ended => None,
        Screen::Editing => editor.music,
        Screen::Title => Some(content.rules().title_music),
        _ if let Some((_, piece)) = mob_music => Some(piece),
        _ if fighters().any(|(_, mob, ..)| mob.is_boss()) => Some(content.rules().boss_music),
        _ => content[floor.room(player_room.0).tileset].music,
    };
    music.wanted_piece = piece.map(|piece| (piece, music.revision));
    let is_in_danger = players.iter().any(|(.., health)| health.points + health.armour <= DANGER_HEALTH)
        || fighters().any(|(_, mob, health, _)| {
            mob.is_boss() && health.points as f32 <= mob.health.0 as f32 * DANGER_BOSS_FRACTION
        });
    music.wanted_layer = match screen.get() {
        Screen::Playing | Screen::Replay if is_locked && is_in_danger => MusicLayer::Danger,
        Screen::Playing | Screen::Replay | Screen::Title if is_locked => MusicLayer::Fight,
        Screen::Editing => MusicLayer::Danger,
        _ => MusicLayer::Calm,
    };
}

/// Renders the wanted piece in the background, and starts it once it is ready.
fn play_piece(content: Res<Content>, mut music: ResMut<MusicState>, mut open: ResMut<OpenMixer>) {
    let Some(mixer) = open.get() else { return };
    let Some(key) = music.wanted_piece else {
        mixer.stop_piece();
        return;
    };
    music.render_job.request(key, || {
        let content = content.clone();
        move || (key, compose::loops(&content, &content[key.0]).iter().map(synth::playable).collect())
    });
    if let Some(playing) = mixer.piece.as_mut().filter(|playing| playing.key == key) {
        playing.set_layer(music.wanted_layer);
    } else if let Some((_, loops)) = music.render_job.latest().filter(|(ready, _)| *ready == key) {
        mixer.start_piece(key, &content[key.0], loops, music.wanted_layer);
    }
}
