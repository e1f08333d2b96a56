//! Reads the keyboard layout of the calling thread from Windows.

use windows_sys::Win32::UI::Input::KeyboardAndMouse::{MAPVK_VSC_TO_VK, MapVirtualKeyW, ToUnicode};

/// Tells `ToUnicode` not to leave a dead key pending.
const KEEP_KEYBOARD_STATE: u32 = 1 << 2;

pub(super) fn symbols() -> Vec<(u32, char)> {
    (1..128).filter_map(|scancode| Some((scancode, symbol(scancode)?))).collect()
}

/// `MapVirtualKeyW` alone would give A to Z for the letters of every script.
fn symbol(scancode: u32) -> Option<char> {
    let no_keys_down = [0_u8; 256];
    let mut text = [0_u16; 4];
    // SAFETY: the key state has the 256 bytes that are read, and the buffer has the length that is given.
    let length = unsafe {
        let key = MapVirtualKeyW(scancode, MAPVK_VSC_TO_VK);
        ToUnicode(key, scancode, no_keys_down.as_ptr(), text.as_mut_ptr(), text.len() as i32, KEEP_KEYBOARD_STATE)
    };
    // A dead key gives -1, and its accent.
    if length.abs() == 1 { char::from_u32(text[0].into()) } else { None }
}
