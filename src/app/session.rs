//! Feeds the simulation an intent and a tick sixty times a second, and starts new runs.

use bevy::input::InputSystems;
use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::bot::{Brain, Senses};
use crate::content::Content;
use crate::content::defs::{CharacterDef, LevelDef};
use crate::content::units::TICK_RATE;
use crate::dungeon::Seed;
use crate::live;
use crate::sim::Intents;
use crate::sim::run::{self, Run};
use crate::ui::characters;
use crate::ui::faults::{self, REBUILD_KEY};
use crate::ui::input::Controls;
use crate::ui::menus::{Quit, Restart};
use crate::view::screen::Screen;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(TICK_RATE.into())).init_resource::<Brain>();
    app.add_systems(FixedUpdate, (take_intent, run::advance).chain().run_if(in_state(Screen::Playing)));
}

/// What the player may ask for outside the editor, which has its own answers.
pub(super) fn own_runs(app: &mut App) {
    app.add_plugins(characters::plugin);
    let rebuild = rebuild.run_if(input_just_pressed(REBUILD_KEY)).after(InputSystems);
    app.add_systems(PreUpdate, (restart.run_if(on_message::<Restart>), rebuild));
    app.add_systems(EguiPrimaryContextPass, faults::draw_note);
    app.add_systems(Update, (|mut exit: MessageWriter<AppExit>| _ = exit.write_default()).run_if(on_message::<Quit>));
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

fn take_intent(
    (options, senses): (Res<Options>, Senses),
    (mut brain, mut controls): (ResMut<Brain>, ResMut<Controls>),
    mut intents: ResMut<Intents>,
) {
    intents.0 = vec![if options.bot { brain.decide(&senses) } else { controls.take() }];
}

fn restart(world: &mut World) {
    let mut config = world.resource::<Run>().config.clone();
    let chosen = world.resource_mut::<Messages<Restart>>().drain().filter_map(|restart| restart.character).last();
    config.character = chosen.or(config.character);
    if !world.resource::<Options>().keep_seed {
        config.seed = fresh_seed();
    }
    live::catch_up(world);
    config.level.take_if(|level| world.resource::<Content>().find::<LevelDef>(level).is_err());
    config.character.take_if(|character| world.resource::<Content>().find::<CharacterDef>(character).is_err());
    run::start(world, config).expect("the level and the character are known");
    world.insert_resource(Brain::default());
    world.resource_mut::<NextState<Screen>>().set(Screen::Playing);
}

/// It is for those who edit the content, so it does nothing until that has changed.
fn rebuild(world: &mut World) {
    if world.resource::<live::Live>().edition != default() && world.resource::<Run>().outcome.is_none() {
        run::build_floor(world);
    }
}
