//! Draws one frame of a run that the bot has played, into a picture in place of a window.

use std::sync::mpsc;

use bevy::app::PluginsState;
use bevy::audio::AudioPlugin;
use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::TextureFormat;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use resvg::tiny_skia::{IntSize, Pixmap};

use super::Options;
use crate::bot::Bot;
use crate::content::Content;
use crate::sim::run::Run;
use crate::sim::{RunConfig, Simulation};

/// The last ticks are played with the picture on, so that particles and flashes are in it.
const LEAD_IN: u32 = 24;
/// Frames of an eighth of a second before those, for rooms to light up and the camera to settle.
const WARM_UP: u32 = 10;
/// Frames to wait for the picture to come back from the renderer.
const PATIENCE: u32 = 100;

/// The frame after `ticks`, as a PNG.
pub(crate) fn screenshot(content: &Content, config: RunConfig, ticks: u32, size: UVec2) -> Result<Vec<u8>, String> {
    let mut unseen = Simulation::new(content, config).map_err(|error| error.to_string())?;
    let mut bot = Bot::new(&mut unseen);
    let played = bot.play(&mut unseen, Some(ticks.saturating_sub(LEAD_IN))).ticks;

    let mut app = super::simulation(content);
    unseen.snapshot().restore(app.world_mut()).map_err(|error| error.to_string())?;
    let engine = DefaultPlugins
        .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<WinitPlugin>()
        .disable::<AudioPlugin>()
        .disable::<PipelinedRenderingPlugin>();
    app.init_resource::<Assets<AudioSource>>();
    super::present(&mut app, engine, Options { keep_seed: true, bot: true })?;
    app.insert_resource(bot.brain);
    while app.plugins_state() == PluginsState::Adding {
        bevy::tasks::tick_global_task_pools_on_main_thread();
    }
    app.finish();
    app.cleanup();

    let world = app.world_mut();
    let target = world.resource_mut::<Assets<Image>>().add(Image::new_target_texture(
        size.x,
        size.y,
        TextureFormat::Rgba8UnormSrgb,
        None,
    ));
    let camera = world.query_filtered::<Entity, With<Camera>>().single(world).expect("there is one camera");
    world.entity_mut(camera).insert(RenderTarget::Image(target.clone().into()));

    // While the fixed step is longer than the whole warm-up, time passes for the picture alone.
    let step = *app.world().resource::<Time<Fixed>>();
    app.insert_resource(Time::<Fixed>::from_seconds(3600.0))
        .insert_resource(TimeUpdateStrategy::ManualDuration(step.timestep() * 7));
    (0..WARM_UP).for_each(|_| app.update());
    app.insert_resource(TimeUpdateStrategy::ManualDuration(step.timestep())).insert_resource(step);
    let goal = ticks.min(played + LEAD_IN);
    for _ in 0..LEAD_IN * 2 {
        if app.world().resource::<Run>().ticks.0 < goal {
            app.update();
        }
    }
    app.insert_resource(TimeUpdateStrategy::ManualDuration(default()));
    read_back(&mut app, target, size)
}

fn read_back(app: &mut App, target: Handle<Image>, size: UVec2) -> Result<Vec<u8>, String> {
    let (sender, receiver) = mpsc::channel();
    app.world_mut()
        .spawn(Screenshot::image(target))
        .observe(move |captured: On<ScreenshotCaptured>| _ = sender.send(captured.image.data.clone()));
    let pixels = (0..PATIENCE).find_map(|_| {
        app.update();
        receiver.try_recv().ok()?
    });
    let pixmap = pixels.zip(IntSize::from_wh(size.x, size.y)).and_then(|(pixels, size)| Pixmap::from_vec(pixels, size));
    pixmap.ok_or("the renderer gave no picture")?.encode_png().map_err(|error| error.to_string())
}
