//! Plays the piece for the place, fades from one piece to the next, and swells in a fight.

use bevy::audio::Volume;

use super::{compose, synth};
use crate::content::defs::MusicDef;
use crate::live::Job;
use crate::settings::{Settings, part};
use crate::sim::state::{CurrentFloor, Health, Player, Rooms};
use crate::view::prelude::*;
use crate::view::screen::Screen;

const VOLUME: f32 = 0.55;
/// Seconds for a loop to come in and to go.
const RISE: f32 = 0.7;
const FALL: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Programme>().add_systems(Update, change_the_score.in_set(ViewSet::Derive));
    app.add_systems(Update, (choose, rehearse, mix).chain().in_set(ViewSet::Animate));
}

/// A piece, and how many times the recipes had changed when it was asked for.
type Piece = (Id<MusicDef>, u32);

#[derive(Resource, Default)]
struct Programme {
    wanted: Option<Piece>,
    is_fighting: bool,
    edition: u32,
    composer: Job<Piece, (Piece, [AudioSource; 2])>,
}

#[derive(Component)]
struct Loop {
    piece: Piece,
    is_for_fights: bool,
    level: f32,
}

fn change_the_score(content: Res<Content>, mut last: Local<Option<Content>>, mut programme: ResMut<Programme>) {
    let agrees = |last: Content| last.agrees_on::<MusicDef>(&content) && last.agrees_on::<super::SoundDef>(&content);
    programme.edition += u32::from(!last.replace(content.clone()).is_none_or(agrees));
}

fn choose(
    content: Res<Content>,
    floor: Res<CurrentFloor>,
    rooms: Res<Rooms>,
    screen: Res<State<Screen>>,
    settings: Res<Settings>,
    players: Query<(&SimId, &InRoom), With<Player>>,
    mobs: Query<(&Kind, &InRoom, &Health), With<Active>>,
    mut programme: ResMut<Programme>,
) {
    let Some((_, here)) = players.iter().sort::<&SimId>().next() else { return };
    let is_locked = rooms.is_locked(here.0);
    let has_boss = mobs.iter().any(|(kind, room, health)| room == here && kind.is_boss(&content) && health.is_alive());
    let piece = match screen.get() {
        _ if settings.volume * settings.music_volume == 0 => None,
        Screen::Ended | Screen::Editing => None,
        Screen::Title => Some(content.rules().title_music),
        _ if is_locked && has_boss => Some(content.rules().boss_music),
        _ => content[floor.room(here.0).tileset].music,
    };
    programme.wanted = piece.map(|piece| (piece, programme.edition));
    programme.is_fighting = is_locked && matches!(screen.get(), Screen::Playing | Screen::Title | Screen::Replay);
}

fn rehearse(
    mut commands: Commands,
    content: Res<Content>,
    playing: Query<&Loop>,
    mut programme: ResMut<Programme>,
    mut sources: ResMut<Assets<AudioSource>>,
) {
    let Some(piece) = programme.wanted.filter(|&piece| playing.iter().all(|other| other.piece != piece)) else {
        return;
    };
    programme.composer.request(piece, || {
        let content = content.clone();
        move || {
            (
                piece,
                compose::loops(&content, &content[piece.0]).map(|wave| AudioSource { bytes: synth::wav(&wave).into() }),
            )
        }
    });
    let Some((_, loops)) = programme.composer.latest().filter(|(ready, _)| *ready == piece) else { return };
    for (source, is_for_fights) in loops.iter().zip([false, true]) {
        let silent = PlaybackSettings::LOOP.with_volume(Volume::SILENT);
        commands.spawn((
            Loop { piece, is_for_fights, level: 0.0 },
            AudioPlayer::new(sources.add(source.clone())),
            silent,
        ));
    }
}

fn mix(
    mut commands: Commands,
    time: Res<Time<Real>>,
    settings: Res<Settings>,
    programme: Res<Programme>,
    mut loops: Query<(Entity, &mut Loop, Option<&mut AudioSink>)>,
) {
    let mut alive = Vec::from_iter(programme.wanted);
    for (_, mut playing, sink) in &mut loops {
        let is_wanted = programme.wanted == Some(playing.piece) && (programme.is_fighting || !playing.is_for_fights);
        playing.level = (playing.level + time.delta_secs() / if is_wanted { RISE } else { -FALL }).clamp(0.0, 1.0);
        alive.extend((playing.level > 0.0).then_some(playing.piece));
        if let Some(mut sink) = sink {
            let volume = VOLUME * part(settings.volume) * part(settings.music_volume);
            sink.set_volume(Volume::Linear(volume * playing.level * playing.level));
        }
    }
    // The two loops of a piece end together, or they would be out of step if it were wanted again.
    for (entity, ..) in loops.iter().filter(|(_, playing, _)| !alive.contains(&playing.piece)) {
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
    fn the_music_swells_for_a_fight_and_a_piece_that_is_over_leaves_nothing_behind() {
        let content = Sources::built_in().load().unwrap();
        let mut app = App::new();
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)));
        app.insert_resource(Programme { wanted: Some((content.rules().boss_music, 0)), ..default() });
        app.insert_resource(content).init_resource::<Settings>().init_resource::<Assets<AudioSource>>();
        app.add_plugins(bevy::time::TimePlugin).add_systems(Update, (rehearse, mix).chain());
        let mut levels = |change: fn(&mut Programme)| -> Vec<f32> {
            change(&mut app.world_mut().resource_mut());
            app.update();
            while app.world().resource::<Programme>().composer.is_busy() {
                app.update();
            }
            (0..25).for_each(|_| app.update());
            app.world_mut().query::<&Loop>().iter(app.world()).map(|playing| playing.level).collect()
        };
        assert_eq!(levels(|_| {}), [1.0, 0.0]);
        assert_eq!(levels(|programme| programme.is_fighting = true), [1.0, 1.0]);
        assert_eq!(levels(|programme| programme.is_fighting = false), [1.0, 0.0]);
        assert!(levels(|programme| programme.wanted = None).is_empty());
    }
}
