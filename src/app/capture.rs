//! Takes screenshots of a run that the bot plays, by rendering to an image instead of a window.

use std::sync::mpsc;

use bevy::app::{PluginsState, TerminalCtrlCHandlerPlugin};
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

use super::AppError;
use crate::bot::Bot;
use crate::content::Content;
use crate::records::Session;
use crate::settings::{Quality, Settings, SettingsFile};
use crate::sim::state::Run;
use crate::sim::{RunConfig, Simulation};

/// This many ticks before the screenshot are rendered, so that it shows their particles and flashes.
const RENDERED_TICKS: u32 = 24;
/// Frames rendered before those ticks, an eighth of a second apart, so that rooms light up and the camera settles.
const WARM_UP_FRAMES: u32 = 10;
/// How many frames to wait for the GPU to return the image.
const MAX_READBACK_FRAMES: u32 = 100;
/// Ticks between the screenshots of a sequence, which gives 20 a second.
const TICKS_PER_FRAME: u32 = 3;

/// Adds the engine, the game's presentation and `extra_plugin` to `app`. Returns the image that it renders to.
pub(super) fn render_off_screen(
    app: &mut App,
    extra_plugin: fn(&mut App),
    size: UVec2,
) -> Result<Handle<Image>, AppError> {
    let engine = DefaultPlugins
        .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<WinitPlugin>()
        // This plugin would turn Ctrl+C into an `AppExit`, which nothing here reads.
        .disable::<TerminalCtrlCHandlerPlugin>()
        .disable::<PipelinedRenderingPlugin>();
    app.init_resource::<Settings>().init_resource::<SettingsFile>();
    super::add_presentation(app, engine)?;
    app.add_plugins(extra_plugin);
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

/// Calls `save` with `count` consecutive screenshots as PNG files, of which the first is taken after `ticks`.
pub(crate) fn screenshots<E: From<AppError>>(
    content: &Content,
    config: RunConfig,
    ticks: u32,
    count: u32,
    size: UVec2,
    quality: Quality,
    mut save: impl FnMut(Vec<u8>) -> Result<(), E>,
) -> Result<(), E> {
    let mut simulation = Simulation::new(content, config).map_err(AppError::from)?;
    let mut bot = Bot::new(&mut simulation);
    let played_ticks = bot.play(&mut simulation, Some(ticks.saturating_sub(RENDERED_TICKS))).ticks;

    let mut app = super::simulation_app(content);
    simulation.snapshot().restore(app.world_mut()).map_err(AppError::from)?;
    app.insert_resource(Session::Screenshot).insert_resource(bot.memory).insert_resource(Settings {
        volume: 0,
        quality: Some(quality),
        hit_pause: false,
        ..default()
    });
    let target = render_off_screen(&mut app, |_| {}, size)?;

    // With a fixed timestep longer than the whole warm-up, animations advance but the simulation does not.
    let fixed_time = *app.world().resource::<Time<Fixed>>();
    app.insert_resource(Time::<Fixed>::from_seconds(3600.0))
        .insert_resource(TimeUpdateStrategy::ManualDuration(fixed_time.timestep() * 7));
    (0..WARM_UP_FRAMES).for_each(|_| app.update());
    app.insert_resource(TimeUpdateStrategy::ManualDuration(fixed_time.timestep())).insert_resource(fixed_time);
    let last_tick = ticks.min(played_ticks + RENDERED_TICKS);
    for _ in 0..RENDERED_TICKS * 2 {
        if app.world().resource::<Run>().ticks.0 < last_tick {
            app.update();
        }
    }
    for _ in 0..count {
        app.insert_resource(TimeUpdateStrategy::ManualDuration(default()));
        save(read_back(&mut app, target.clone(), size)?)?;
        app.insert_resource(TimeUpdateStrategy::ManualDuration(fixed_time.timestep() * TICKS_PER_FRAME)).update();
    }
    Ok(())
}

/// Renders a frame to `target`, waits for the GPU to return it, and encodes it as PNG.
pub(super) fn read_back(app: &mut App, target: Handle<Image>, size: UVec2) -> Result<Vec<u8>, AppError> {
    let (sender, receiver) = mpsc::channel();
    app.world_mut()
        .spawn(Screenshot::image(target))
        .observe(move |captured: On<ScreenshotCaptured>| _ = sender.send(captured.image.data.clone()));
    let pixels = (0..MAX_READBACK_FRAMES).find_map(|_| {
        app.update();
        receiver.try_recv().ok()?
    });
    let pixmap = pixels.zip(IntSize::from_wh(size.x, size.y)).and_then(|(pixels, size)| Pixmap::from_vec(pixels, size));
    pixmap.ok_or(AppError::NoScreenshot)?.encode_png().map_err(|error| AppError::Encode(error.into()))
}
