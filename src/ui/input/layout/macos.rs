//! Reads the keyboard layout from macOS. Call it only on the main thread.

use std::ffi::{c_ulong, c_void};

const ACTION_DISPLAY: u16 = 3;
const NO_DEAD_KEYS: u32 = 1;

#[link(name = "Carbon", kind = "framework")]
unsafe extern "C" {
    #[link_name = "kTISPropertyUnicodeKeyLayoutData"]
    static LAYOUT_DATA: *const c_void;
    fn TISCopyCurrentKeyboardLayoutInputSource() -> *const c_void;
    fn TISGetInputSourceProperty(source: *const c_void, key: *const c_void) -> *const c_void;
    fn LMGetKbdType() -> u8;
    fn UCKeyTranslate(
        layout: *const u8,
        key: u16,
        action: u16,
        modifiers: u32,
        keyboard_type: u32,
        options: u32,
        dead_key_state: *mut u32,
        capacity: c_ulong,
        length: *mut c_ulong,
        text: *mut u16,
    ) -> i32;
}

#[link(name = "CoreFoundation", kind = "framework")]
unsafe extern "C" {
    fn CFDataGetBytePtr(data: *const c_void) -> *const u8;
    fn CFRelease(object: *const c_void);
}

pub(super) fn symbols() -> Option<Vec<(u32, char)>> {
    // SAFETY: both pointers are checked for null. The source is ours to release, and owns the data until then.
    unsafe {
        let source = TISCopyCurrentKeyboardLayoutInputSource();
        if source.is_null() {
            return None;
        }
        let data = TISGetInputSourceProperty(source, LAYOUT_DATA);
        let mut symbols = Vec::new();
        if !data.is_null() {
            let layout = CFDataGetBytePtr(data);
            symbols.extend((0..128_u16).filter_map(|key| Some((u32::from(key), symbol(layout, key)?))));
        }
        CFRelease(source);
        Some(symbols)
    }
}

/// # Safety
/// `layout` must point to a `UCKeyboardLayout`.
unsafe fn symbol(layout: *const u8, key: u16) -> Option<char> {
    let (mut state, mut length, mut text): (u32, c_ulong, [u16; 4]) = (0, 0, [0; 4]);
    // SAFETY: the caller vouches for the layout, and the buffer has the length that is given.
    let status = unsafe {
        let keyboard = u32::from(LMGetKbdType());
        let capacity = text.len() as c_ulong;
        let buffer = text.as_mut_ptr();
        UCKeyTranslate(
            layout,
            key,
            ACTION_DISPLAY,
            0,
            keyboard,
            NO_DEAD_KEYS,
            &mut state,
            capacity,
            &mut length,
            buffer,
        )
    };
    if status == 0 && length == 1 { char::from_u32(text[0].into()) } else { None }
}
