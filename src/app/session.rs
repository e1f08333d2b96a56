//! Feeds the simulation an intent and a tick sixty times a second, and starts new runs.

#![expect(clippy::disallowed_methods, reason = "a new run is meant to be a surprise")]

use bevy::input::InputSystems;
use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use rand::seq::IndexedRandom;

use crate::bot::{Brain, Senses};
use crate::content::Content;
use crate::content::defs::{CharacterDef, LevelDef};
use crate::content::units::{TICK_RATE, Ticks};
use crate::dungeon::Seed;
use crate::live;
use crate::settings::Settings;
use crate::sim::run::{self, Run};
use crate::sim::{Intents, RunConfig};
use crate::ui::faults::{self, REBUILD_KEY};
use crate::ui::input::Controls;
use crate::ui::menus::{HasTitle, Quit, Restart};
use crate::view::screen::Screen;

/// How long the bot plays one floor behind the title.
const SHOW_TIME: Ticks = Ticks::from_secs(45.0);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(TICK_RATE.into())).init_resource::<Brain>();
    let is_running = in_state(Screen::Playing).or_else(in_state(Screen::Title));
    app.add_systems(FixedUpdate, (take_intent, run::advance).chain().run_if(is_running));
}

/// What the player may ask for outside the editor, which has its own answers.
pub(super) fn own_runs(app: &mut App) {
    let rebuild = rebuild.run_if(input_just_pressed(REBUILD_KEY)).after(InputSystems);
    let has_shown_enough = |run: Res<Run>| run.outcome.is_some() || run.ticks > SHOW_TIME;
    app.insert_resource(HasTitle).add_systems(OnEnter(Screen::Title), put_on_a_show);
    let runs = (
        put_on_a_show.run_if(in_state(Screen::Title).and_then(has_shown_enough)),
        restart.run_if(on_message::<Restart>),
    );
    app.add_systems(PreUpdate, (runs.chain(), rebuild));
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
pub(crate) fn fresh_seed() -> Seed {
    Seed::from(rand::random_range(100_000..1_000_000_u64))
}

fn take_intent(
    (options, screen, senses): (Res<Options>, Res<State<Screen>>, Senses),
    (mut brain, mut controls): (ResMut<Brain>, ResMut<Controls>),
    mut intents: ResMut<Intents>,
) {
    let is_the_bots = options.bot || *screen.get() == Screen::Title;
    intents.0 = vec![if is_the_bots { brain.decide(&senses) } else { controls.take() }];
}

/// A level or character that has gone from the content since gives way to the usual one.
fn start(world: &mut World, mut config: RunConfig) {
    live::catch_up(world);
    config.level.take_if(|level| world.resource::<Content>().find::<LevelDef>(level).is_err());
    config.character.take_if(|character| world.resource::<Content>().find::<CharacterDef>(character).is_err());
    run::start(world, config).expect("the level and the character are known");
    world.insert_resource(Brain::default());
}

fn put_on_a_show(world: &mut World) {
    let level = world.resource::<Content>().levels().choose(&mut rand::rng()).map(|&level| level.into());
    start(world, RunConfig { level, invulnerable: true, ..RunConfig::new(fresh_seed()) });
}

fn restart(world: &mut World) {
    let mut config = world.resource::<Run>().config.clone();
    let wish = world.resource_mut::<Messages<Restart>>().drain().last();
    if let Some(Restart::As { character, seed }) = wish {
        world.resource_mut::<Options>().keep_seed = seed.is_some();
        config = RunConfig { character: Some(character), ..RunConfig::new(seed.unwrap_or_else(fresh_seed)) };
    } else if !world.resource::<Options>().keep_seed {
        config.seed = fresh_seed();
    }
    config.assists = world.resource::<Settings>().assists();
    start(world, config);
    world.resource_mut::<NextState<Screen>>().set(Screen::Playing);
}

/// It is for those who edit the content, so it does nothing until that has changed.
fn rebuild(world: &mut World) {
    if world.resource::<live::Live>().edition != default() && world.resource::<Run>().outcome.is_none() {
        run::build_floor(world);
    }
}
