//! Plays the music for the current room or screen, crossfades between pieces, and adds the fight loop in a fight.

use bevy::audio::Volume;

use super::{compose, synth};
use crate::content::defs::MusicDef;
use crate::live::Job;
use crate::settings::{Settings, percent_to_factor};
use crate::sim::state::{Ai, CurrentFloor, Health, Player, Rooms};
use crate::view::prelude::*;
use crate::view::screen::Screen;

const VOLUME: f32 = 0.55;
/// Seconds for a loop to fade in and to fade out.
const FADE_IN_TIME: f32 = 0.7;
const FADE_OUT_TIME: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MusicState>().add_systems(Update, count_revisions.in_set(ViewSet::ContentChanged));
    app.add_systems(Update, (choose_piece, start_loops, fade_loops).chain().in_set(ViewSet::Animate));
}

/// A piece of music, and the value of `MusicState::revision` when it was requested.
type MusicKey = (Id<MusicDef>, u32);

#[derive(Resource, Default)]
struct MusicState {
    /// The piece that should be playing.
    wanted_piece: Option<MusicKey>,
    is_fighting: bool,
    /// Counts the changes to the definitions of music and sounds, so that an edited piece is rendered again.
    revision: u32,
    /// Renders the calm loop and the fight loop of a piece in the background.
    render_job: Job<MusicKey, (MusicKey, [AudioSource; 2])>,
}

/// One of the two loops of a piece that is playing.
#[derive(Component)]
struct MusicLoop {
    piece: MusicKey,
    is_for_fights: bool,
    /// From 0 for silent to 1 for fully faded in.
    fade_level: f32,
}

fn count_revisions(content: Res<Content>, mut last: Local<Option<Content>>, mut music: ResMut<MusicState>) {
    let is_unchanged = |last: Content| {
        last.has_same_sources::<MusicDef>(&content) && last.has_same_sources::<super::SoundDef>(&content)
    };
    music.revision += u32::from(!last.replace(content.clone()).is_none_or(is_unchanged));
}

fn choose_piece(
    content: Res<Content>,
    floor: Res<CurrentFloor>,
    rooms: Res<Rooms>,
    screen: Res<State<Screen>>,
    settings: Res<Settings>,
    players: Query<(&SimId, &InRoom), With<Player>>,
    mobs: Query<(&SimId, &Kind, &InRoom, &Health, &Ai), With<Active>>,
    mut music: ResMut<MusicState>,
) {
    let Some((_, player_room)) = players.iter().sort::<&SimId>().next() else { return };
    let is_locked = rooms.is_locked(player_room.0);
    let fighters =
        || mobs.iter().filter(|&(_, _, room, health, _)| is_locked && room == player_room && health.is_alive());
    let has_boss = fighters().any(|(_, kind, ..)| kind.is_boss(&content));
    let mob_state_music =
        fighters().filter_map(|(id, kind, .., ai)| Some((id, ai.state(kind.mob(&content)?).music?))).min();
    let piece = match screen.get() {
        _ if settings.volume * settings.music_volume == 0 => None,
        Screen::Ended | Screen::Editing => None,
        Screen::Title => Some(content.rules().title_music),
        _ if let Some((_, piece)) = mob_state_music => Some(piece),
        _ if has_boss => Some(content.rules().boss_music),
        _ => content[floor.room(player_room.0).tileset].music,
    };
    music.wanted_piece = piece.map(|piece| (piece, music.revision));
    music.is_fighting = is_locked && matches!(screen.get(), Screen::Playing | Screen::Title | Screen::Replay);
}

/// Renders the wanted piece in the background, and starts its loops silently once they are ready.
fn start_loops(
    mut commands: Commands,
    content: Res<Content>,
    playing: Query<&MusicLoop>,
    mut music: ResMut<MusicState>,
    mut sources: ResMut<Assets<AudioSource>>,
) {
    let Some(piece) = music.wanted_piece.filter(|&piece| playing.iter().all(|other| other.piece != piece)) else {
        return;
    };
    music.render_job.request(piece, || {
        let content = content.clone();
        move || {
            (
                piece,
                compose::loops(&content, &content[piece.0]).map(|wave| AudioSource { bytes: synth::wav(&wave).into() }),
            )
        }
    });
    let Some((_, loops)) = music.render_job.latest().filter(|(ready, _)| *ready == piece) else { return };
    for (source, is_for_fights) in loops.iter().zip([false, true]) {
        let silent = PlaybackSettings::LOOP.with_volume(Volume::SILENT);
        commands.spawn((
            MusicLoop { piece, is_for_fights, fade_level: 0.0 },
            AudioPlayer::new(sources.add(source.clone())),
            silent,
        ));
    }
}

fn fade_loops(
    mut commands: Commands,
    time: Res<Time<Real>>,
    settings: Res<Settings>,
    music: Res<MusicState>,
    mut loops: Query<(Entity, &mut MusicLoop, Option<&mut AudioSink>)>,
) {
    let mut audible = Vec::from_iter(music.wanted_piece);
    for (_, mut playing, sink) in &mut loops {
        let is_wanted = music.wanted_piece == Some(playing.piece) && (music.is_fighting || !playing.is_for_fights);
        playing.fade_level = (playing.fade_level
            + time.delta_secs() / if is_wanted { FADE_IN_TIME } else { -FADE_OUT_TIME })
        .clamp(0.0, 1.0);
        if playing.fade_level > 0.0 {
            audible.push(playing.piece);
        }
        if let Some(mut sink) = sink {
            let volume = VOLUME * percent_to_factor(settings.volume) * percent_to_factor(settings.music_volume);
            sink.set_volume(Volume::Linear(volume * playing.fade_level * playing.fade_level));
        }
    }
    // The two loops of a piece are stopped together, or they would be out of step if the piece came back.
    for (entity, ..) in loops.iter().filter(|(_, playing, _)| !audible.contains(&playing.piece)) {
        commands.entity(entity).despawn();
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use bevy::time::TimeUpdateStrategy;

    use super::*;
    use crate::content::Sources;

    #[test]
    fn the_fight_loop_fades_in_and_out_and_a_finished_piece_is_despawned() {
        let content = Sources::built_in().load().unwrap();
        let mut app = App::new();
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)));
        app.insert_resource(MusicState { wanted_piece: Some((content.rules().boss_music, 0)), ..default() });
        app.insert_resource(content).init_resource::<Settings>().init_resource::<Assets<AudioSource>>();
        app.add_plugins(bevy::time::TimePlugin).add_systems(Update, (start_loops, fade_loops).chain());
        let mut fade_levels = |change: fn(&mut MusicState)| -> Vec<f32> {
            change(&mut app.world_mut().resource_mut());
            app.update();
            while app.world().resource::<MusicState>().render_job.is_busy() {
                app.update();
            }
            (0..25).for_each(|_| app.update());
            app.world_mut().query::<&MusicLoop>().iter(app.world()).map(|playing| playing.fade_level).collect()
        };
        assert_eq!(fade_levels(|_| {}), [1.0, 0.0]);
        assert_eq!(fade_levels(|music| music.is_fighting = true), [1.0, 1.0]);
        assert_eq!(fade_levels(|music| music.is_fighting = false), [1.0, 0.0]);
        assert!(fade_levels(|music| music.wanted_piece = None).is_empty());
    }
}
