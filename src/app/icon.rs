//! Sets the window icon to the default character's sprite. Windows have no icon on macOS and Wayland.

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::WindowCreated;
use bevy::winit::WINIT_WINDOWS;
use resvg::tiny_skia::{Pixmap, Transform};
use winit::window::Icon;

use crate::content::Content;

/// In pixels.
const ICON_SIZE: u32 = 128;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, set_icon.run_if(on_message::<WindowCreated>));
}

fn set_icon(content: Res<Content>, _on_the_main_thread: NonSendMarker) {
    let drawing = &content[content[content.rules().character].sprite].drawing;
    let size = Vec2::new(drawing.size().width(), drawing.size().height());
    let scale = ICON_SIZE as f32 / size.max_element();
    let margin = (ICON_SIZE as f32 - size * scale) / 2.0;
    let mut pixmap = Pixmap::new(ICON_SIZE, ICON_SIZE).expect("an icon has a size");
    resvg::render(drawing, Transform::from_row(scale, 0.0, 0.0, scale, margin.x, margin.y), &mut pixmap.as_mut());
    let icon = Icon::from_rgba(pixmap.take_demultiplied(), ICON_SIZE, ICON_SIZE).expect("the pixels fill the icon");
    WINIT_WINDOWS
        .with_borrow(|winit| winit.windows.values().for_each(|window| window.set_window_icon(Some(icon.clone()))));
}
