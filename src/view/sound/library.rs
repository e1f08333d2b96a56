//! The samples of every sound. They are rendered in the background, or at once if one is needed sooner.

use std::sync::{Arc, OnceLock};

use kira::sound::static_sound::StaticSoundData;

use super::synth;
use crate::content::defs::SoundDef;
use crate::view::prelude::*;

/// How many versions of each sound there are.
pub(super) const TAKES: usize = 3;

#[derive(Resource, Clone)]
pub(super) struct SoundLibrary {
    content: Content,
    takes: Arc<[[OnceLock<StaticSoundData>; TAKES]]>,
}

impl FromWorld for SoundLibrary {
    fn from_world(world: &mut World) -> Self {
        Self::new(world.resource::<Content>())
    }
}

impl SoundLibrary {
    pub fn new(content: &Content) -> Self {
        Self { content: content.clone(), takes: content.all::<SoundDef>().map(|_| default()).collect() }
    }

    pub fn take(&self, sound: Id<SoundDef>, take: usize) -> &StaticSoundData {
        self.takes[sound.index()][take].get_or_init(|| synth::playable(&synth::render(&self.content[sound], 1.0, take)))
    }

    /// Renders every take in the background.
    pub fn prepare(&self) {
        let library = self.clone();
        let render = move || {
            library.content.all::<SoundDef>().for_each(|(id, _)| (0..TAKES).for_each(|take| _ = library.take(id, take)))
        };
        crate::live::task_pool().spawn(async move { render() }).detach();
    }
}
