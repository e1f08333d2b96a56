//! Plays an earlier run of the same seed beside the one on screen, for the player to race.

use std::sync::Arc;

use bevy::prelude::*;

use crate::language::tr;
use crate::records::playback::Playback;
use crate::records::{ProfileStore, Recording, Session};
use crate::sim::Simulation;
use crate::sim::state::{Body, MoveRequest, Player, Run};
use crate::ui::toasts::Toasts;
use crate::view::ghost::{Ghost, GhostPose};

/// The recording that is raced, in a simulation of its own.
struct GhostRun {
    simulation: Simulation,
    playback: Playback,
}

impl GhostRun {
    fn run(&self) -> &Run {
        self.simulation.world().resource()
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedPostUpdate, advance);
}

/// Makes `recording` the ghost of the runs of its seed. Returns the run that it starts with.
pub(super) fn set(world: &mut World, recording: Recording) -> Run {
    let mut simulation = Simulation::empty(&recording.content);
    let playback = simulation.frame(|world| Playback::at(Arc::new(recording), default(), world));
    let ghost = GhostRun { simulation, playback };
    let run = ghost.run().clone();
    world.insert_non_send(ghost);
    run
}

/// Gives the run in `world` the profile's best run of its seed as a ghost, unless it has another player's.
pub(super) fn choose(world: &mut World, keeps_ghost: bool) {
    let seed = world.resource::<Run>().config.full_seed();
    if keeps_ghost && world.get_non_send::<GhostRun>().is_some_and(|ghost| ghost.run().config.full_seed() == seed) {
        return;
    }
    world.remove_non_send::<GhostRun>();
    let store = world.resource::<ProfileStore>();
    match store.profile.best_recorded_run(&seed).map(|index| store.open_recording(index, world.resource())) {
        Some(Ok(recording)) => _ = set(world, recording),
        Some(Err(error)) => world.resource_mut::<Toasts>().post(tr!("notice-no-ghost", error = error)),
        None => {}
    }
}

fn advance(ghost: Option<NonSendMut<GhostRun>>, run: Res<Run>, session: Res<Session>, mut shown: ResMut<Ghost>) {
    let GhostRun { simulation, playback } = match ghost {
        Some(ghost) if session.counts_in_profile() && !session.is_online() => ghost.into_inner(),
        _ => {
            *shown = default();
            return;
        }
    };
    let tick = run.ticks.clamp(playback.recording.start, playback.recording.end);
    if tick != playback.tick {
        simulation.frame(|world| playback.seek(tick, world));
    }
    let first_player = simulation.frame(|world| {
        let mut players = world.query::<(&Player, &Body, &MoveRequest)>();
        players.iter(world).find(|(player, ..)| player.seat == 0).map(|(_, &body, request)| (body, request.aim))
    });
    let (theirs, content) = (simulation.world().resource::<Run>(), &playback.recording.content);
    let is_over = playback.is_over();
    let character = content.name(theirs.characters[0]).to_owned();
    let level = content.name(theirs.level()).to_owned();
    *shown = Ghost {
        floor: Some(theirs.floor),
        end: is_over.then_some(theirs.ticks),
        pose: if is_over { None } else { first_player.map(|(body, aim)| GhostPose { character, level, body, aim }) },
    };
}
