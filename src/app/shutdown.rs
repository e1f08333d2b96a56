//! Runs an exit hook however the process is told to end, even if the game loop has already stopped.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::prelude::*;

type ExitHook = Box<dyn FnOnce() + Send>;

static EXIT_HOOK: Mutex<Option<ExitHook>> = Mutex::new(None);
static IS_EXIT_REQUESTED: AtomicBool = AtomicBool::new(false);

/// Replaces Bevy's Ctrl+C handler, which exits at once on a second signal.
pub(super) fn plugin(app: &mut App) {
    system::install_handlers(app);
    app.add_systems(Update, exit_on_request);
}

pub(super) fn set_exit_hook(hook: impl FnOnce() + Send + 'static) {
    if let Ok(mut slot) = EXIT_HOOK.lock() {
        *slot = Some(Box::new(hook));
    }
}

/// Runs the hook if it has not run yet. A second caller waits until it has finished.
pub(super) fn run_exit_hook() {
    if let Ok(mut slot) = EXIT_HOOK.lock()
        && let Some(hook) = slot.take()
    {
        hook();
    }
}

fn exit_on_request(mut exits: MessageWriter<AppExit>) {
    if IS_EXIT_REQUESTED.load(Ordering::Relaxed) {
        exits.write(AppExit::Success);
    }
}

#[cfg(unix)]
mod system {
    use std::time::Duration;

    use libc::{SIGHUP, SIGINT, SIGTERM, c_int};
    use signal_hook::iterator::Signals;

    use super::*;

    /// How long the game loop has to exit by itself after a signal.
    const GRACE_PERIOD: Duration = Duration::from_secs(5);

    pub(super) fn install_handlers(_: &mut App) {
        // Cmd+Q on macOS, and Xlib when the display is lost, call `exit` from inside the event loop.
        extern "C" fn at_exit() {
            run_exit_hook();
        }
        // SAFETY: the function takes no arguments and lives as long as the process.
        unsafe { libc::atexit(at_exit) };

        let wanted = [SIGINT, SIGTERM, SIGHUP].into_iter().filter(|&signal| !is_ignored(signal));
        let Ok(mut signals) = Signals::new(wanted) else { return };
        // This blocks for the life of the process, and must work when the engine hangs, so it has a thread of its
        // own instead of a task pool's.
        std::thread::spawn(move || {
            let Some(signal) = signals.forever().next() else { return };
            IS_EXIT_REQUESTED.store(true, Ordering::Relaxed);
            std::thread::sleep(GRACE_PERIOD);
            run_exit_hook();
            _ = signal_hook::low_level::emulate_default_handler(signal);
        });
    }

    /// Whether the game was started with `signal` ignored, as `nohup` does. Such a signal must stay ignored.
    fn is_ignored(signal: c_int) -> bool {
        // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only reads the current one.
        unsafe {
            let mut current: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut current) == 0 && current.sa_sigaction == libc::SIG_IGN
        }
    }
}

#[cfg(windows)]
mod system {
    use bevy::ecs::system::NonSendMarker;
    use bevy::window::WindowCreated;
    use bevy::winit::WINIT_WINDOWS;
    use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
    use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};
    use windows_sys::Win32::UI::Shell::{DefSubclassProc, SetWindowSubclass};
    use windows_sys::Win32::UI::WindowsAndMessaging::WM_ENDSESSION;
    use windows_sys::core::BOOL;
    use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};

    use super::*;

    pub(super) fn install_handlers(app: &mut App) {
        // SAFETY: the handler has the right signature and lives as long as the process.
        unsafe { SetConsoleCtrlHandler(Some(on_console_event), 1) };
        app.add_systems(Update, watch_windows.run_if(on_message::<WindowCreated>));
    }

    /// When the console is closed, the process is ended as soon as this returns.
    extern "system" fn on_console_event(event: u32) -> BOOL {
        if !matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT) {
            run_exit_hook();
        }
        IS_EXIT_REQUESTED.store(true, Ordering::Relaxed);
        1
    }

    fn watch_windows(_on_the_main_thread: NonSendMarker) {
        WINIT_WINDOWS.with_borrow(|winit| {
            for handle in winit.windows.values().filter_map(|window| window.window_handle().ok()) {
                if let RawWindowHandle::Win32(handle) = handle.as_raw() {
                    // SAFETY: the window is alive and belongs to this thread.
                    unsafe { SetWindowSubclass(handle.hwnd.get() as HWND, Some(on_message_to_window), 0, 0) };
                }
            }
        });
    }

    /// A program with a window learns of a log-off or shutdown from this message alone.
    extern "system" fn on_message_to_window(
        window: HWND,
        message: u32,
        wparam: WPARAM,
        lparam: LPARAM,
        _: usize,
        _: usize,
    ) -> LRESULT {
        if message == WM_ENDSESSION && wparam != 0 {
            run_exit_hook();
            IS_EXIT_REQUESTED.store(true, Ordering::Relaxed);
        }
        // SAFETY: these are the arguments that the system has just passed in.
        unsafe { DefSubclassProc(window, message, wparam, lparam) }
    }
}
