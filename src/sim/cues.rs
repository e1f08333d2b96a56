//! Publishes the cues of each tick to graphics and audio, exactly once.

use crate::sim::state::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Cue>().add_message::<TimedCue>().register_unsaved_resource::<PublishedUntil>();
    app.add_systems(Tick, publish.in_set(SimSet::Cues));
}

/// A tick that is simulated again after a rollback does not publish its cues again.
fn publish(
    run: Res<Run>,
    mut published: ResMut<PublishedUntil>,
    mut cues: ResMut<Messages<Cue>>,
    mut timed: MessageWriter<TimedCue>,
) {
    if run.ticks > published.0 {
        published.0 = run.ticks;
        timed.write_batch(cues.drain().map(|cue| TimedCue { tick: run.ticks, cue }));
    } else {
        cues.clear();
    }
}
