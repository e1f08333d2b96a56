//! Shrinks the first window to fit its monitor.

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowMode};
use bevy::winit::WINIT_WINDOWS;

/// The fraction of the monitor that the window may cover. The rest is for its title bar and the system's panels.
const MAX_COVERAGE: Vec2 = Vec2::new(0.9, 0.85);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, fit_to_monitor);
}

/// A game that starts in full screen is fitted when it first becomes windowed.
fn fit_to_monitor(
    mut windows: Query<(Entity, &mut Window), With<PrimaryWindow>>,
    mut is_done: Local<bool>,
    _main_thread: NonSendMarker,
) {
    let Ok((entity, mut window)) = windows.single_mut() else { return };
    if *is_done || window.mode != WindowMode::Windowed {
        return;
    }
    let monitor = WINIT_WINDOWS.with_borrow(|winit| {
        let window = winit.get_window(entity)?;
        window.current_monitor().or_else(|| window.available_monitors().next())
    });
    let Some(monitor) = monitor else { return };
    *is_done = true;
    let pixels = UVec2::new(monitor.size().width, monitor.size().height);
    if let Some(size) = reduced_size(Window::default().size(), pixels, monitor.scale_factor() as f32) {
        window.resolution.set(size.x, size.y);
        window.position = WindowPosition::Centered(MonitorSelection::Current);
    }
}

/// A smaller logical size, if `preferred` is too large for a `monitor` of that many physical pixels.
fn reduced_size(preferred: Vec2, monitor: UVec2, scale_factor: f32) -> Option<Vec2> {
    let logical = monitor.as_vec2() / scale_factor;
    // An unscaled screen of exactly the wanted size, such as a television or a virtual display, is filled.
    let is_filled = monitor.as_vec2() == preferred && logical == preferred;
    let factor = (logical * MAX_COVERAGE / preferred).min_element();
    if factor > 0.0 && factor < 1.0 && !is_filled { Some((preferred * factor).floor()) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_window_leaves_room_for_its_frame_at_any_scale_factor() {
        let preferred = Window::default().size();
        for monitor in [UVec2::new(1366, 768), UVec2::new(1920, 1080), UVec2::new(1080, 1920), UVec2::new(3840, 2160)] {
            for scale_factor in [1.0, 1.25, 1.5, 2.0, 3.0] {
                let pixels = reduced_size(preferred, monitor, scale_factor).unwrap_or(preferred) * scale_factor;
                assert!(pixels.cmple(monitor.as_vec2() * 0.91).all(), "{pixels} on {monitor} at {scale_factor}");
            }
        }
        assert_eq!(reduced_size(preferred, UVec2::new(1920, 1080), 1.0), None);
    }
}
