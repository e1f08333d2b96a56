//! Adds Bevy's own plugins, and reports a missing display or graphics adapter as an error.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;

use bevy::app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin};
use bevy::gilrs::GilrsPlugin;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::{RenderApp, RenderPlugin};
use bevy::winit::{EventLoopProxyWrapper, WinitPlugin};

use super::AppError;

/// An app with Bevy's plugins for a window, or the reason that there can be none. A process can start only one.
pub(crate) struct Engine(Result<App, AppError>);

impl Engine {
    /// Starts the engine while another thread does `work`.
    pub fn start_during<T: Send>(work: impl FnOnce() -> T + Send) -> (Self, T) {
        std::thread::scope(|scope| {
            let worker = scope.spawn(work);
            let primary_window = Some(Window { name: Some("microrogue".into()), ..default() });
            let plugins = DefaultPlugins
                .set(WindowPlugin { primary_window, close_when_requested: false, ..default() })
                .disable::<TerminalCtrlCHandlerPlugin>();
            let mut app = App::new();
            let started = start(&mut app, plugins).map(|()| app);
            (Self(started), worker.join().expect("the work does not panic"))
        })
    }

    pub(super) fn into_app(self, title: &str) -> Result<App, AppError> {
        let mut app = self.0?;
        let world = app.world_mut();
        world.query::<&mut Window>().single_mut(world).expect("there is one window").title = title.into();
        Ok(app)
    }
}

pub(super) fn start(app: &mut App, plugins: PluginGroupBuilder) -> Result<(), AppError> {
    crate::live::task_pool();
    let log = LogPlugin { level: Level::ERROR, filter: String::new(), ..default() };
    let plugins = plugins.set(log).disable::<GilrsPlugin>();
    // With no display or no graphics adapter Bevy panics, and it has no way to check for either beforehand.
    catch_panic_silently(|| _ = app.add_plugins(plugins)).map_err(|payload| diagnose(app, payload))
}

fn catch_panic_silently(work: impl FnOnce()) -> std::thread::Result<()> {
    // The panic hook is global, and tests start several apps at once.
    static HOOK_LOCK: Mutex<()> = Mutex::new(());
    let _guard = HOOK_LOCK.lock();
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    panic::set_hook(hook);
    result
}

/// Finds the plugin that panicked: Bevy counts it as added, but what it should have created is missing.
fn diagnose(app: &App, payload: Box<dyn Any + Send>) -> AppError {
    if app.is_plugin_added::<WinitPlugin>() && !app.world().contains_resource::<EventLoopProxyWrapper>() {
        AppError::NoDisplay
    } else if app.is_plugin_added::<RenderPlugin>() && app.get_sub_app(RenderApp).is_none() {
        AppError::NoGraphicsAdapter
    } else {
        let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
        AppError::EnginePanicked(message.unwrap_or_default().into())
    }
}
