//! Tests of the view's systems over a real run, with no renderer.

use std::time::Duration;

use bevy::time::{TimePlugin, TimeUpdateStrategy};

use super::hit_stop::Impact;
use super::*;
use crate::dungeon::Seed;
use crate::settings::Settings;
use crate::sim::tests::CONTENT;
use crate::sim::{RunConfig, SimPlugin};

/// How many times each of these has run.
#[derive(Resource, Clone, Copy, Default)]
struct RunCounts {
    fixed_steps: u32,
    draws: u32,
}

/// An app at 100 frames per second, in which no tick is played.
fn view_app() -> App {
    let mut app = App::new();
    app.insert_resource(CONTENT.clone()).add_plugins(SimPlugin);
    crate::sim::start(app.world_mut(), RunConfig::new(Seed::from(1))).unwrap();
    app.init_resource::<Settings>().init_resource::<RunCounts>();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(10)));
    app.add_plugins((TimePlugin, order_sets, hit_stop::plugin, game_speed::plugin));
    app.add_systems(FixedUpdate, |mut counts: ResMut<RunCounts>| counts.fixed_steps += 1);
    app.add_systems(Update, (|mut counts: ResMut<RunCounts>| counts.draws += 1).in_set(ViewSet::Draw));
    app
}

#[test]
fn hit_stop_skips_drawing_for_a_tenth_of_a_second_and_never_slows_the_ticks() {
    let [without, with] = [false, true].map(|is_enabled| {
        let mut app = view_app();
        app.world_mut().resource_mut::<Settings>().hit_pause = is_enabled;
        app.update();
        app.world_mut().write_message(Impact { strength: 0.5, hit_stop: 5.0 });
        for _ in 0..49 {
            app.update();
            assert_eq!(app.world().resource::<Time<Virtual>>().relative_speed(), 1.0);
        }
        *app.world().resource::<RunCounts>()
    });
    assert!(with.fixed_steps > 0 && with.fixed_steps == without.fixed_steps);
    assert_eq!(without.draws, 50);
    assert!((40..=41).contains(&with.draws), "{}", with.draws);
}
