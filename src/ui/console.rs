//! Closes the console that Windows opens for a game started from Explorer.
//!
//! The executable is a console program, so that terminals and scripts wait for its commands and get their output.

use std::io::{self, IsTerminal};
use std::ptr::null_mut;

use windows_sys::Win32::System::Console::{
    FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MB_OK, MessageBoxW};

/// Closes the console unless a shell or another program shares it. Returns whether standard error went to the closed
/// console, in which case errors must be shown in a dialog.
pub(crate) fn close_if_unshared() -> bool {
    let mut processes = [0_u32; 2];
    // SAFETY: the buffer has the length that is given.
    let count = unsafe { GetConsoleProcessList(processes.as_mut_ptr(), processes.len() as u32) };
    if count != 1 {
        return false;
    }
    let hides_errors = io::stderr().is_terminal();
    let streams = [
        (STD_INPUT_HANDLE, io::stdin().is_terminal()),
        (STD_OUTPUT_HANDLE, io::stdout().is_terminal()),
        (STD_ERROR_HANDLE, hides_errors),
    ];
    // SAFETY: the console's handles are cleared before they are closed, and std skips a stream whose handle is null.
    unsafe {
        for (stream, is_console) in streams {
            if is_console {
                SetStdHandle(stream, null_mut());
            }
        }
        FreeConsole();
    }
    hides_errors
}

/// Shows `message` in a dialog, and waits for the dialog to be closed.
pub(crate) fn show_error(message: &str) {
    let wide = |text: &str| text.encode_utf16().chain([0]).collect::<Vec<u16>>();
    let message = wide(message);
    let title = wide(super::painter::TITLE);
    // SAFETY: both strings end with a zero and outlive the call.
    unsafe { MessageBoxW(null_mut(), message.as_ptr(), title.as_ptr(), MB_OK | MB_ICONERROR) };
}
