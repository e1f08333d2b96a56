//! Tests of the view's systems over a real run, with no renderer.

use std::time::Duration;

use bevy::time::{TimePlugin, TimeUpdateStrategy};

use super::hit_stop::Impact;
use super::particles::Particles;
use super::prelude::{DrawLayer, Paint, QuadShape, WorldCanvas};
use super::*;
use crate::dungeon::Seed;
use crate::settings::Settings;
use crate::sim::state::{Ai, AiPhase, CurrentFloor, Run};
use crate::sim::tests::{CONTENT, room};
use crate::sim::{RunConfig, SimPlugin};

/// Has every frame draw a grey square of a few pixels, for the tests that render.
pub(crate) fn add_speck(app: &mut App, at: Vec2, brightness: f32) {
    let draw = move |mut canvas: WorldCanvas| {
        let paint = Paint(Vec3::splat(brightness).extend(1.0));
        canvas.facing_shape(DrawLayer::Effects, QuadShape::Solid, to_world(at, SHOT_HEIGHT), 0.1, paint);
    };
    app.add_systems(Update, draw.in_set(ViewSet::Draw));
}

/// How many times the fixed schedule and two of the view's system sets have run.
#[derive(Resource, Clone, Copy, Default)]
struct SystemRunCounts {
    fixed_steps: u32,
    draws: u32,
    resets: u32,
}

/// An app at 100 frames per second, in which no tick is played.
fn view_app() -> App {
    let mut app = App::new();
    app.insert_resource(CONTENT.clone()).add_plugins(SimPlugin);
    crate::sim::start(app.world_mut(), RunConfig::new(Seed::from(1))).unwrap();
    with_view_sets(app)
}

fn with_view_sets(mut app: App) -> App {
    app.insert_resource(crate::records::Session::Playing)
        .init_resource::<Settings>()
        .init_resource::<SystemRunCounts>();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(10)));
    app.add_plugins((TimePlugin, order_sets, hit_stop::plugin, game_speed::plugin));
    app.add_systems(FixedUpdate, |mut counts: ResMut<SystemRunCounts>| counts.fixed_steps += 1);
    app.add_systems(Update, (|mut counts: ResMut<SystemRunCounts>| counts.draws += 1).in_set(ViewSet::Draw));
    app.add_systems(Update, (|mut counts: ResMut<SystemRunCounts>| counts.resets += 1).in_set(ViewSet::Reset));
    app
}

#[test]
fn hit_stop_skips_drawing_for_a_tenth_of_a_second_and_never_slows_the_ticks() {
    let [disabled, enabled] = [false, true].map(|is_enabled| {
        let mut app = view_app();
        app.world_mut().resource_mut::<Settings>().hit_pause = is_enabled;
        app.update();
        app.world_mut().write_message(Impact { strength: 0.5, hit_stop: 5.0 });
        for _ in 0..49 {
            app.update();
            assert_eq!(app.world().resource::<Time<Virtual>>().relative_speed(), 1.0);
        }
        *app.world().resource::<SystemRunCounts>()
    });
    assert!(enabled.fixed_steps > 0 && enabled.fixed_steps == disabled.fixed_steps);
    assert_eq!(disabled.draws, 50);
    assert!((40..=41).contains(&enabled.draws), "{}", enabled.draws);
}

#[test]
fn a_boss_that_changes_phase_at_the_start_of_a_hit_stop_bursts_once() {
    let simulation = room(&[".......", ".@...Z.", "......."], &[('Z', "warden")]).simulation;
    let mut app = with_view_sets(simulation.app);
    app.init_resource::<Particles>().add_message::<sound::PlaySound>();
    app.add_plugins((animations::plugin, bosses::plugin));
    let fight_in_state = |app: &mut App, state: usize| {
        let world = app.world_mut();
        let mut bosses = world.query::<&mut Ai>();
        for mut ai in bosses.iter_mut(world) {
            ai.phase = AiPhase::Roaming;
            ai.state = state;
        }
    };
    fight_in_state(&mut app, 0);
    app.update();
    fight_in_state(&mut app, 1);
    app.world_mut().write_message(Impact { strength: 0.5, hit_stop: 0.1 });

    let mut bursts = 0;
    for _ in 0..20 {
        let before = app.world().resource_ref::<Particles>().last_changed();
        app.update();
        bursts += u32::from(app.world().resource_ref::<Particles>().last_changed() != before);
    }
    assert_eq!(bursts, 1);
}

#[test]
fn a_jump_in_time_a_new_floor_or_new_content_resets_transient_state() {
    let mut app = view_app();
    let mut frame_after = |change: fn(&mut World)| {
        app.insert_resource(SystemRunCounts::default());
        change(app.world_mut());
        app.update();
        let counts = app.world().resource::<SystemRunCounts>();
        counts.resets
    };
    assert_eq!(frame_after(|_| {}), 1);
    assert_eq!(frame_after(|world| world.resource_mut::<Run>().ticks.0 += 61), 0);
    assert_eq!(frame_after(|world| world.resource_mut::<Run>().ticks.0 -= 1), 1);
    assert_eq!(frame_after(|world| world.resource_mut::<Run>().ticks.0 += 300), 1);
    assert_eq!(frame_after(|world| world.resource_mut::<CurrentFloor>().set_changed()), 1);
    assert_eq!(frame_after(|world| world.insert_resource(CONTENT.clone())), 1);
    assert_eq!(frame_after(|_| {}), 0);
}

#[test]
fn every_seat_has_a_distinct_colour_whatever_the_co_op_colour() {
    for base in [CONTENT.rules().co_op.colour, Colour([255; 3]), Colour([128; 3]), Colour([0; 3])] {
        let [second, third, fourth] = [1, 2, 3].map(|seat| co_op_colour(base, seat));
        assert_eq!(second, base);
        for (a, b) in [(second, third), (second, fourth), (third, fourth)] {
            assert!((0..3).any(|channel| a.0[channel].abs_diff(b.0[channel]) > 60), "{a:?} and {b:?}");
        }
    }
}
