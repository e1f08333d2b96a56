//! Plays a sound for each event, varied in pitch and limited in voices.

mod ambience;
mod synth;

use std::time::Duration;

use bevy::audio::Volume;
use rand::RngExt;

use super::prelude::*;
use super::screen::Screen;
use crate::content::defs::{Effect, ItemId, SoundDef};
use crate::sim::Outcome;
use crate::sim::effects::Cast;
use crate::sim::run::Run;

const MAX_VOICES: usize = 16;
/// The same sound does not start again within this, so fifty hits at once are as loud as one.
const LEAST_GAP: Duration = Duration::from_millis(45);
const VOLUME: f32 = 0.6;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(super::derive::<Library, SoundDef>).add_message::<Play>();
    app.add_systems(OnEnter(Screen::Ended), mark_the_end);
    app.add_systems(
        Update,
        (listen, ambience::murmur.run_if(not(in_state(Screen::Editing))), play).chain().in_set(ViewSet::Animate),
    );
}

/// Each sound and its length, by id.
#[derive(Resource)]
struct Library(Vec<(Handle<AudioSource>, Duration)>);

impl FromWorld for Library {
    fn from_world(world: &mut World) -> Self {
        let content = world.resource::<Content>().clone();
        let mut sources = world.resource_mut::<Assets<AudioSource>>();
        let rendered = content.all::<SoundDef>().map(|(_, sound)| synth::render(sound));
        Self(
            rendered
                .map(|wave| {
                    (
                        sources.add(AudioSource { bytes: synth::wav(&wave).into() }),
                        Duration::from_secs_f64(wave.duration()),
                    )
                })
                .collect(),
        )
    }
}

#[derive(Message)]
struct Play {
    sound: Id<SoundDef>,
    volume: f32,
}

impl Play {
    fn aloud(sound: Id<SoundDef>) -> Self {
        Self { sound, volume: 1.0 }
    }
}

/// With no sound device nothing reports the end of a sound, so each is timed here.
#[derive(Component)]
struct Voice {
    sound: Id<SoundDef>,
    started: Duration,
    ends: Duration,
}

fn listen(
    content: Res<Content>,
    mut cues: MessageReader<Cue>,
    mut casts: MessageReader<Cast>,
    mut plays: MessageWriter<Play>,
) {
    let sounds = &content.rules().sounds;
    let cued = cues.read().filter_map(|cue| match *cue {
        Cue::Fired { sound, .. } => sound,
        Cue::ShotStopped { by_wall, .. } => by_wall.then_some(sounds.ricochet),
        Cue::Hurt { kind: Kind::Player(_), .. } => Some(sounds.hurt),
        Cue::Hurt { kind: Kind::Mob(mob), fatal: true, .. } => Some(content[mob].death_sound),
        Cue::Hurt { .. } => Some(sounds.hit),
        Cue::Fell { .. } => Some(sounds.fall),
        Cue::Dashed { roll, .. } => roll.then_some(sounds.roll),
        Cue::WindingUp => Some(sounds.windup),
        Cue::Reloading => Some(sounds.reload),
        Cue::Equipped { .. } => Some(sounds.equip),
        Cue::Took { item } => matches!(item, ItemId::Relic(_) | ItemId::Scroll(_)).then_some(sounds.relic),
        Cue::Refused => Some(sounds.refusal),
        Cue::Blocked { .. } => Some(sounds.block),
        Cue::Spoke => Some(sounds.speech),
        Cue::Locked => Some(sounds.lock),
        Cue::Cleared => Some(sounds.clear),
        Cue::WaveCalled => Some(sounds.wave),
        Cue::Cracked { broken, .. } => Some(if broken { sounds.secret } else { sounds.hit }),
        Cue::Travelled { .. } => Some(sounds.travel),
        Cue::PickedUp { .. } | Cue::Arrived { .. } | Cue::Arced { .. } | Cue::Beamed { .. } => None,
    });
    let cast = casts.read().filter_map(|cast| if let Effect::Sound(sound) = cast.effect { Some(sound) } else { None });
    plays.write_batch(cued.chain(cast).map(Play::aloud));
}

fn mark_the_end(content: Res<Content>, run: Res<Run>, mut plays: MessageWriter<Play>) {
    let sounds = &content.rules().sounds;
    plays.write(Play::aloud(if run.outcome == Some(Outcome::Won) { sounds.victory } else { sounds.defeat }));
}

fn play(
    mut commands: Commands,
    mut plays: MessageReader<Play>,
    time: Res<Time<Real>>,
    library: Res<Library>,
    voices: Query<(Entity, &Voice)>,
) {
    let now = time.elapsed();
    let mut sounding = Vec::new();
    for (entity, voice) in voices {
        if now >= voice.ends { commands.entity(entity).despawn() } else { sounding.push((voice.sound, voice.started)) }
    }
    for &Play { sound, volume } in plays.read() {
        if sounding.len() < MAX_VOICES
            && !sounding.iter().any(|&(other, started)| other == sound && now - started < LEAST_GAP)
        {
            sounding.push((sound, now));
            let ((source, length), speed) = (&library.0[sound.index()], rand::rng().random_range(0.95..1.05));
            let settings = PlaybackSettings::ONCE.with_volume(Volume::Linear(VOLUME * volume)).with_speed(speed);
            let voice = Voice { sound, started: now, ends: now + length.div_f32(speed) + LEAST_GAP };
            commands.spawn((voice, AudioPlayer::new(source.clone()), settings));
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy::time::TimeUpdateStrategy;

    use super::*;
    use crate::content::Sources;

    #[test]
    fn fifty_hits_at_once_make_one_voice_which_ends_with_no_sound_device() {
        let content = Sources::built_in().load().unwrap();
        let hit = content.rules().sounds.hit;
        let mut app = App::new();
        app.add_plugins(bevy::time::TimePlugin)
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)));
        app.insert_resource(content).init_resource::<Assets<AudioSource>>().init_resource::<Library>();
        app.add_message::<Play>().add_systems(Update, play);
        let voices = |app: &mut App| app.world_mut().query::<&Voice>().iter(app.world()).count();

        app.world_mut().write_message_batch((0..50).map(|_| Play::aloud(hit)));
        app.update();
        assert_eq!(voices(&mut app), 1);
        (0..5).for_each(|_| app.update());
        assert_eq!(voices(&mut app), 0);
    }

    #[test]
    fn every_sound_is_audible_does_not_clip_and_ends_in_silence() {
        let content = Sources::built_in().load().unwrap();
        for (id, sound) in content.all::<SoundDef>() {
            let wave = synth::render(sound);
            assert!((0.02..=1.0).contains(&wave.amplitude()), "{} peaks at {}", content.name(id), wave.amplitude());
            assert!(wave.at(0, wave.len() - 1).abs() < 0.001, "{} ends with a click", content.name(id));
        }
    }
}
