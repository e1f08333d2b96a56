//! Reads the keyboard layout from the X server, or XWayland, that the window is on.

use x11rb::protocol::xkb::{ConnectionExt, ID, MapPart, VMod};
use xkeysym::Keysym;

/// An X keycode is the scancode plus this.
const KEYCODE_OFFSET: u32 = 8;

pub(super) fn symbols() -> Option<Vec<(u32, char)>> {
    // With no name this is `DISPLAY`, which winit has opened too.
    let (connection, _) = x11rb::connect(None).ok()?;
    connection.xkb_use_extension(1, 0).ok()?.reply().ok()?;
    let keyboard = u16::from(ID::USE_CORE_KBD);
    let group = usize::from(u8::from(connection.xkb_get_state(keyboard).ok()?.reply().ok()?.group));
    let full = MapPart::KEY_SYMS;
    let partial = MapPart::from(0_u16);
    let mods = VMod::from(0_u16);
    let request = connection.xkb_get_map(keyboard, full, partial, 0, 0, 0, 0, 0, 0, 0, 0, mods, 0, 0, 0, 0, 0, 0);
    let reply = request.ok()?.reply().ok()?;
    let keys = reply.map.syms_rtrn?.into_iter().zip(u32::from(reply.first_key_sym)..);
    let symbols = keys.filter_map(|(key, keycode)| {
        // A key has `width` symbols for each of its groups, and the low bits count the groups.
        let group = group.checked_rem(usize::from(key.group_info & 0x0f))?;
        let keysym = Keysym::new(*key.syms.get(group * usize::from(key.width))?);
        Some((keycode.checked_sub(KEYCODE_OFFSET)?, symbol(keysym)?))
    });
    Some(symbols.collect())
}

fn symbol(keysym: Keysym) -> Option<char> {
    match keysym {
        Keysym::dead_grave => Some('`'),
        Keysym::dead_acute => Some('´'),
        Keysym::dead_circumflex => Some('^'),
        Keysym::dead_tilde => Some('~'),
        Keysym::dead_diaeresis => Some('¨'),
        Keysym::dead_caron => Some('ˇ'),
        Keysym::dead_cedilla => Some('¸'),
        _ => keysym.key_char(),
    }
}
