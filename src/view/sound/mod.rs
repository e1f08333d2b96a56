//! Sound effects, ambience and music, which are synthesised from their definitions and mixed by kira.

mod ambience;
mod compose;
mod cues;
mod export;
mod library;
mod limiter;
mod mixer;
mod music;
mod output;
mod synth;
#[cfg(test)]
mod tests;
mod voices;

use super::prelude::*;
use super::screen::Screen;
use crate::content::defs::{MusicDef, SoundDef};
pub(crate) use export::{fight_wav, playback_wav, wav_files};
pub(crate) use output::plugin as device_plugin;

/// Plays nothing until there is a mixer, which `device_plugin` opens.
pub(super) fn plugin(app: &mut App) {
    app.add_plugins((super::build_from_content::<library::SoundLibrary, SoundDef>, music::plugin));
    app.init_resource::<mixer::OpenMixer>().init_resource::<EditorSound>().add_message::<PlaySound>();
    app.add_systems(OnEnter(Screen::Ended), cues::play_for_outcome);
    let ambience = (ambience::play_prop_sounds, ambience::play_room_sounds, ambience::play_footsteps).chain();
    let is_heard = not(in_state(Screen::Editing)).or_else(|sound: Res<EditorSound>| sound.plays_events);
    let systems = (
        cues::play_for_cues.run_if(is_heard),
        ambience.run_if(not(in_state(Screen::Editing))),
        mixer::follow_game,
        voices::play,
    );
    app.add_systems(Update, systems.chain().in_set(ViewSet::Animate));
}

/// What is heard while the editor is on screen.
#[derive(Resource, Default)]
pub(crate) struct EditorSound {
    pub plays_events: bool,
    /// A piece to play with all its layers.
    pub music: Option<Id<MusicDef>>,
}

/// A request to play a sound effect.
#[derive(Message)]
pub(crate) struct PlaySound {
    sound: Id<SoundDef>,
    priority: SoundPriority,
    volume: f32,
    position: Option<Vec2>,
    /// Multiplies the playback speed. With `None` the take and the speed vary at random.
    pitch: Option<f32>,
}

/// When every voice is in use, a sound replaces one of the same or a lower priority, or else is dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum SoundPriority {
    /// Ambience and footsteps.
    Background,
    Effect,
    /// A big event, such as a blast or a stagger. The music ducks under it.
    Big,
    /// What tells a player of danger, or of damage.
    Warning,
    Interface,
}

impl PlaySound {
    /// A big event, with no position in the room.
    pub fn global(sound: Id<SoundDef>) -> Self {
        Self { sound, priority: SoundPriority::Big, volume: 1.0, position: None, pitch: None }
    }

    pub fn at(sound: Id<SoundDef>, position: Vec2) -> Self {
        Self { position: Some(position), ..Self::global(sound).with_priority(SoundPriority::Effect) }
    }

    /// A sound of the menus or the HUD, which has no echo.
    pub fn interface(sound: Id<SoundDef>) -> Self {
        Self::global(sound).with_priority(SoundPriority::Interface)
    }

    fn with_priority(self, priority: SoundPriority) -> Self {
        Self { priority, ..self }
    }
}
