//! Draws frames of a run that the bot has played, into a picture in place of a window.

use std::sync::mpsc;

use bevy::app::{PluginsState, TerminalCtrlCHandlerPlugin};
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
use crate::settings::{Settings, SettingsFile};
use crate::sim::state::Run;
use crate::sim::{RunConfig, Simulation};

/// The last ticks are played with the picture on, so that particles and flashes are in it.
const LEAD_IN: u32 = 24;
/// Frames of an eighth of a second before those, for rooms to light up and the camera to settle.
const WARM_UP: u32 = 10;
/// Frames to wait for the picture to come back from the renderer.
const PATIENCE: u32 = 100;
/// From one frame of several to the next, which makes 20 a second.
const FRAME_TICKS: u32 = 3;

/// Has `app`, with `more` plugins, draw into a picture, and gives that.
pub(super) fn off_screen(
    app: &mut App,
    options: Options,
    more: fn(&mut App),
    size: UVec2,
) -> Result<Handle<Image>, String> {
    let engine = DefaultPlugins
        .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<WinitPlugin>()
        // It would turn an interrupt into a request to quit, which nothing here reads.
        .disable::<TerminalCtrlCHandlerPlugin>()
        .disable::<AudioPlugin>()
        .disable::<PipelinedRenderingPlugin>();
    app.init_resource::<Assets<AudioSource>>().init_resource::<Settings>().init_resource::<SettingsFile>();
    super::present(app, engine, options)?;
    app.add_plugins(more);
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
    Ok(target)
}

/// Gives `take` the frame after `ticks` as a PNG, and then those that follow it until there have been `count`.
pub(crate) fn screenshots<E: From<String>>(
    (content, config): (&Content, RunConfig),
    (ticks, count): (u32, u32),
    size: UVec2,
    mut take: impl FnMut(Vec<u8>) -> Result<(), E>,
) -> Result<(), E> {
    let mut unseen = Simulation::new(content, config).map_err(|error| error.to_string())?;
    let mut bot = Bot::new(&mut unseen);
    let played = bot.play(&mut unseen, Some(ticks.saturating_sub(LEAD_IN))).ticks;

    let mut app = super::simulation(content);
    unseen.snapshot().restore(app.world_mut()).map_err(|error| error.to_string())?;
    app.insert_resource(bot.memory).insert_resource(Settings { volume: 0, hit_pause: false, ..default() });
    let target = off_screen(&mut app, Options { keep_seed: true, bot: true }, |_| {}, size)?;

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
    for _ in 0..count {
        app.insert_resource(TimeUpdateStrategy::ManualDuration(default()));
        take(read_back(&mut app, target.clone(), size)?)?;
        app.insert_resource(TimeUpdateStrategy::ManualDuration(step.timestep() * FRAME_TICKS)).update();
    }
    Ok(())
}

pub(super) fn read_back(app: &mut App, target: Handle<Image>, size: UVec2) -> Result<Vec<u8>, String> {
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
