//! Renders to an image instead of a window, and takes screenshots of a run that the bot plays.

use std::collections::BTreeMap;
use std::sync::mpsc;

use bevy::app::{PluginsState, TerminalCtrlCHandlerPlugin};
use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{PipelineCache, TextureFormat};
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::render::{RenderApp, RenderPlugin};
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
/// How many frames to wait for other threads, which load the engine's shaders and return an image from the GPU.
const MAX_WAITING_FRAMES: u32 = 5_000;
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
    super::engine::start(app, engine)?;
    app.add_plugins((super::presentation_plugin, extra_plugin));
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
    app.insert_resource(Session::Screenshot).insert_resource(bot.memory);
    let target = warm_up(&mut app, size, quality)?;
    let last_tick = ticks.min(played_ticks + RENDERED_TICKS);
    for _ in 0..RENDERED_TICKS * 2 {
        if app.world().resource::<Run>().ticks.0 < last_tick {
            app.update();
        }
    }
    let advance = |_: &mut World, frame| if frame == 0 { 0 } else { TICKS_PER_FRAME };
    capture_frames(&mut app, &target, size, count, advance, |frame| save(encode_png(&frame)?))
}

/// Makes `app` render its run off screen, without sound, and lets the picture settle. Each later frame lasts a tick.
pub(super) fn warm_up(app: &mut App, size: UVec2, quality: Quality) -> Result<Handle<Image>, AppError> {
    app.insert_resource(Settings { volume: 0, quality: Some(quality), hit_pause: false, ..default() });
    let target = render_off_screen(app, |_| {}, size)?;
    // With a fixed timestep longer than the whole warm-up, animations advance but the simulation does not.
    let fixed_time = *app.world().resource::<Time<Fixed>>();
    app.insert_resource(Time::<Fixed>::from_seconds(3600.0))
        .insert_resource(TimeUpdateStrategy::ManualDuration(fixed_time.timestep() * 7));
    (0..WARM_UP_FRAMES).for_each(|_| app.update());
    app.insert_resource(TimeUpdateStrategy::ManualDuration(fixed_time.timestep())).insert_resource(fixed_time);
    Ok(target)
}

/// Renders `count` frames to `target`, and calls `save` with each in order. `advance` is called before each with its
/// index, and returns how many ticks the frame lasts.
pub(super) fn capture_frames<E: From<AppError>>(
    app: &mut App,
    target: &Handle<Image>,
    size: UVec2,
    count: u32,
    mut advance: impl FnMut(&mut World, u32) -> u32,
    mut save: impl FnMut(Pixmap) -> Result<(), E>,
) -> Result<(), E> {
    let (sender, receiver) = mpsc::channel();
    let tick = app.world().resource::<Time<Fixed>>().timestep();
    let update = |app: &mut App, ticks| app.insert_resource(TimeUpdateStrategy::ManualDuration(tick * ticks)).update();
    let (mut returned, mut rendered, mut saved) = (BTreeMap::new(), 0, 0);
    let mut waiting_frames = 0;
    while saved < count {
        // A frame is black until the engine's shaders have loaded. The GPU returns it some frames after it was rendered.
        if rendered < count && (rendered > 0 || are_pipelines_ready(app)) {
            let (frame, sender) = (rendered, sender.clone());
            let ticks = advance(app.world_mut(), frame);
            let send = move |captured: On<ScreenshotCaptured>| _ = sender.send((frame, captured.image.data.clone()));
            app.world_mut().spawn(Screenshot::image(target.clone())).observe(send);
            update(app, ticks);
            rendered += 1;
        } else if waiting_frames < MAX_WAITING_FRAMES {
            update(app, 0);
            waiting_frames += 1;
        } else {
            return Err(AppError::NoScreenshot.into());
        }
        returned.extend(receiver.try_iter());
        while let Some(pixels) = returned.remove(&saved) {
            let pixmap =
                pixels.zip(IntSize::from_wh(size.x, size.y)).and_then(|(pixels, size)| Pixmap::from_vec(pixels, size));
            save(pixmap.ok_or(AppError::NoScreenshot)?)?;
            saved += 1;
        }
    }
    Ok(())
}

fn are_pipelines_ready(app: &App) -> bool {
    app.sub_app(RenderApp).world().resource::<PipelineCache>().waiting_pipelines().next().is_none()
}

fn encode_png(frame: &Pixmap) -> Result<Vec<u8>, AppError> {
    frame.encode_png().map_err(|error| AppError::Encode(error.into()))
}
