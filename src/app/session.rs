//! Feeds the simulation an intent and a tick sixty times a second, and starts new runs.

use bevy::prelude::*;

use crate::bot::{self, Senses};
use crate::content::units::TICK_RATE;
use crate::dungeon::Seed;
use crate::sim::Intents;
use crate::sim::run::{self, Run};
use crate::ui::input::Controls;
use crate::ui::menus::Restart;
use crate::view::screen::Screen;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(TICK_RATE.into()));
    app.add_systems(FixedUpdate, (take_intent, run::advance).chain().run_if(in_state(Screen::Playing)));
    app.add_systems(PreUpdate, restart.run_if(on_message::<Restart>));
}

#[derive(Resource, Clone, Copy)]
pub(crate) struct Options {
    /// Whether starting again keeps the seed.
    pub keep_seed: bool,
    pub bot: bool,
}

/// Short enough to read out to a friend.
#[expect(clippy::disallowed_methods, reason = "a new run is meant to be a surprise")]
pub(crate) fn fresh_seed() -> Seed {
    Seed::from(rand::random_range(100_000..1_000_000_u64))
}

fn take_intent(options: Res<Options>, senses: Senses, mut controls: ResMut<Controls>, mut intents: ResMut<Intents>) {
    intents.0 = vec![if options.bot { bot::decide(&senses) } else { controls.take() }];
}

fn restart(world: &mut World) {
    let mut config = world.resource::<Run>().config.clone();
    if !world.resource::<Options>().keep_seed {
        config.seed = fresh_seed();
    }
    match run::start(world, config) {
        Ok(()) => world.resource_mut::<NextState<Screen>>().set(Screen::Playing),
        Err(error) => error!("{error}"),
    }
}
