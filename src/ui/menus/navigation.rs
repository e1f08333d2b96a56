//! Menu input: moves the focus and activates the focused widget, with the keyboard, the mouse or a gamepad. These keys
//! cannot be rebound, so no binding can lock a player out of the menus.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_egui::egui::{pos2, vec2};

use super::widget::VALUE_WIDTH;
use super::{CommandChosen, Menu, MenuCommand, MenuPage, Rebinding, RunRequest};
use crate::grid::Direction;
use crate::settings::{Binding, InputAction};
use crate::ui::input::{Devices, TypedEdit, Typing};
use crate::ui::painter::zoom;
use crate::ui::viewer::ViewerControl;

/// The three arrays are in the order of [`Direction::ALL`]. WASD and the space bar are ignored while text is being
/// typed.
const ARROWS: [KeyCode; 4] = [KeyCode::ArrowUp, KeyCode::ArrowRight, KeyCode::ArrowDown, KeyCode::ArrowLeft];
const WASD: [KeyCode; 4] = [KeyCode::KeyW, KeyCode::KeyD, KeyCode::KeyS, KeyCode::KeyA];
const DPAD: [GamepadButton; 4] =
    [GamepadButton::DPadUp, GamepadButton::DPadRight, GamepadButton::DPadDown, GamepadButton::DPadLeft];
const ACCEPT: [Binding; 3] =
    [Binding::Key(KeyCode::Enter), Binding::Key(KeyCode::NumpadEnter), Binding::Pad(GamepadButton::South)];
const CANCEL_REBINDING: Binding = Binding::Key(KeyCode::Escape);
/// Seconds before a direction that is held repeats, and then between repeats.
const REPEAT_DELAY: f32 = 0.4;
const REPEAT_INTERVAL: f32 = 0.11;
/// How far a stick must be pushed to move the focus, from 0 to 1.
const STICK_THRESHOLD: f32 = 0.45;

#[derive(Default)]
pub(super) struct NavigationState {
    /// The direction that was held on the last frame.
    direction: Option<Direction>,
    secs_until_repeat: f32,
    /// Where the cursor was on the last frame.
    cursor: Option<Vec2>,
}

impl NavigationState {
    /// The direction in which to move the focus on this frame, if one was just pressed or is due to repeat.
    fn step(&mut self, devices: &Devices, is_typing: bool, secs: f32) -> Option<Direction> {
        let bindings = |index: usize| {
            let candidates = [Binding::Key(ARROWS[index]), Binding::Pad(DPAD[index]), Binding::Key(WASD[index])];
            candidates.into_iter().take(if is_typing { 2 } else { 3 })
        };
        let just_pressed = (0..4).find(|&direction| bindings(direction).any(|binding| devices.just_pressed(binding)));
        let stick = devices.stick(false);
        let is_pushed = |direction: usize| {
            Direction::ALL[direction].vector().dot(stick) >= stick.abs().max_element().max(STICK_THRESHOLD)
        };
        let held = (0..4)
            .find(|&direction| is_pushed(direction) || bindings(direction).any(|binding| devices.pressed(binding)));
        let direction = just_pressed.or(held).map(|direction| Direction::ALL[direction]);
        let is_new = std::mem::replace(&mut self.direction, direction) != direction || just_pressed.is_some();
        self.secs_until_repeat -= secs;
        if !is_new && self.secs_until_repeat > 0.0 {
            return None;
        }
        self.secs_until_repeat = if is_new { REPEAT_DELAY } else { REPEAT_INTERVAL };
        direction
    }
}

pub(super) fn navigate(
    devices: Devices,
    time: Res<Time<Real>>,
    window: Query<&Window, With<PrimaryWindow>>,
    typing: Res<Typing>,
    mut menu: ResMut<Menu>,
    mut state: Local<NavigationState>,
    mut chosen: MessageWriter<CommandChosen>,
) {
    let menu = &mut *menu;
    let mut choose = |command, steps| _ = chosen.write(CommandChosen { command, steps });
    if menu.age_secs < 0.0 {
        return;
    }
    let Some((page, focus)) = menu.pages.last_mut() else { return };
    if let Some(Rebinding { action, slot, .. }) = menu.rebinding {
        match devices.all_just_pressed().find(|&binding| slot.accepts(binding) || binding == CANCEL_REBINDING) {
            Some(binding) if slot.accepts(binding) && (binding != CANCEL_REBINDING || action == InputAction::Pause) => {
                choose(MenuCommand::Bind(action, slot, binding), 0)
            }
            Some(_) => menu.rebinding = None,
            None => {}
        }
        return;
    }
    let previous_focus = *focus;
    let is_typing = matches!(page, MenuPage::Text(_));
    if is_typing {
        for &edit in &typing.edits {
            let command = match edit {
                TypedEdit::Insert(letter) => MenuCommand::Type(letter),
                TypedEdit::Erase => MenuCommand::Erase,
                TypedEdit::Paste => MenuCommand::Paste,
            };
            choose(command, 0);
            *focus = 0;
        }
    }

    let cursor = window.single().ok().and_then(|window| {
        Some((window.cursor_position()? - window.size() / 2.0) / zoom(window.size(), &devices.settings))
    });
    let hovered = cursor.and_then(|position| {
        menu.layout.controls().position(|widget| widget.rect.contains(pos2(position.x, position.y)))
    });
    let is_clicked = hovered.is_some() && devices.mouse.just_pressed(MouseButton::Left);
    let cursor_pixels = window.single().ok().and_then(Window::cursor_position);
    let has_moved = std::mem::replace(&mut state.cursor, cursor_pixels).is_some_and(|last| Some(last) != cursor_pixels);
    if has_moved && !devices.mouse.pressed(MouseButton::Left) || is_clicked {
        *focus = hovered.unwrap_or(*focus);
    }

    let direction = state.step(&devices, is_typing, time.delta_secs()).map(Direction::vector);
    let Some((command, rect)) =
        menu.layout.controls().nth(*focus).and_then(|widget| Some((widget.command?, widget.rect)))
    else {
        *focus = 0;
        return;
    };
    match direction {
        Some(direction) if direction.x != 0.0 && command.is_adjustable() => choose(command, direction.x as i32),
        Some(direction) => *focus = menu.layout.neighbour(*focus, vec2(direction.x, direction.y)).unwrap_or(*focus),
        None if command == MenuCommand::Timeline => {
            let is_dragged = devices.mouse.pressed(MouseButton::Left) && has_moved || is_clicked;
            if is_dragged && let Some(position) = cursor {
                let fraction = ((position.x - rect.left()) / rect.width()).clamp(0.0, 1.0);
                choose(MenuCommand::View(ViewerControl::Seek(fraction)), 0);
            }
        }
        None if is_clicked => choose(
            command,
            if cursor.is_some_and(|position| position.x < rect.right() - VALUE_WIDTH / 2.0) { -1 } else { 1 },
        ),
        None => {}
    }
    let accepts = ACCEPT.into_iter().any(|binding| devices.just_pressed(binding));
    // A player who has just ignored their only gamepad can still use it to undo that.
    let unignores_gamepad =
        matches!(command, MenuCommand::ToggleGamepad(_)) && devices.just_pressed_on_ignored_pad(GamepadButton::South);
    if accepts || unignores_gamepad || !is_typing && devices.keys.just_pressed(KeyCode::Space) {
        choose(command, 1);
    } else if devices.back_just_pressed() || *page == MenuPage::Pause && devices.action_just_pressed(InputAction::Pause)
    {
        choose(MenuCommand::Back, 0);
    } else if *page == MenuPage::Summary && devices.keys.just_pressed(KeyCode::KeyR) {
        choose(MenuCommand::Request(RunRequest::Restart), 0);
    } else if *focus != previous_focus {
        choose(MenuCommand::FocusMoved, 0);
    }
}
