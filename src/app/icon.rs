//! Gives the window the first character for its icon. On macOS and Wayland a window has none.

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::WindowCreated;
use bevy::winit::WINIT_WINDOWS;
use resvg::tiny_skia::{Pixmap, Transform};
use winit::window::Icon;

use crate::content::Content;

/// In pixels.
const SIDE: u32 = 128;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, set_icon.run_if(on_message::<WindowCreated>));
}

fn set_icon(content: Res<Content>, _on_the_main_thread: NonSendMarker) {
    let drawing = &content[content[content.rules().character].sprite].drawing;
    let size = Vec2::new(drawing.size().width(), drawing.size().height());
    let scale = SIDE as f32 / size.max_element();
    let margin = (SIDE as f32 - size * scale) / 2.0;
    let mut pixmap = Pixmap::new(SIDE, SIDE).expect("an icon has a size");
    resvg::render(drawing, Transform::from_row(scale, 0.0, 0.0, scale, margin.x, margin.y), &mut pixmap.as_mut());
    let icon = Icon::from_rgba(pixmap.take_demultiplied(), SIDE, SIDE).expect("the pixels fill the icon");
    WINIT_WINDOWS.with_borrow(|all| all.windows.values().for_each(|window| window.set_window_icon(Some(icon.clone()))));
}
