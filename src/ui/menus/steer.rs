//! Moves the focus and presses what has it, by the keyboard, the mouse or a gamepad. These keys are never rebound, so
//! no binding can shut a player out of the menus.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_egui::egui::{pos2, vec2};

use super::widget::VALUE_WIDTH;
use super::{Command, Menu, Order, Page, Request};
use crate::grid::Direction;
use crate::settings::{Binding, InputAction};
use crate::ui::input::{Devices, TypedEdit, Typing};
use crate::ui::painter::zoom;
use crate::ui::viewer::Control;

/// In the order of [`Direction::ALL`]. The letters and the space bar count only where nothing is being typed.
const ARROWS: [KeyCode; 4] = [KeyCode::ArrowUp, KeyCode::ArrowRight, KeyCode::ArrowDown, KeyCode::ArrowLeft];
const LETTERS: [KeyCode; 4] = [KeyCode::KeyW, KeyCode::KeyD, KeyCode::KeyS, KeyCode::KeyA];
const CROSS: [GamepadButton; 4] =
    [GamepadButton::DPadUp, GamepadButton::DPadRight, GamepadButton::DPadDown, GamepadButton::DPadLeft];
const ACCEPT: [Binding; 3] =
    [Binding::Key(KeyCode::Enter), Binding::Key(KeyCode::NumpadEnter), Binding::Pad(GamepadButton::South)];
/// It leaves a slot that is waiting for a key as it is.
const CANCEL: Binding = Binding::Key(KeyCode::Escape);
/// Seconds before a direction that is held repeats, and then between repeats.
const DELAY: f32 = 0.4;
const REPEAT: f32 = 0.11;
/// How far a stick is pushed to move the focus.
const PUSH: f32 = 0.45;

#[derive(Default)]
pub(super) struct Held {
    way: Option<Direction>,
    wait: f32,
    cursor: Option<Vec2>,
}

impl Held {
    /// The direction of a step that is due.
    fn step(&mut self, devices: &Devices, is_typing: bool, secs: f32) -> Option<Direction> {
        let bindings = |way: usize| {
            [Binding::Key(ARROWS[way]), Binding::Pad(CROSS[way])]
                .into_iter()
                .chain((!is_typing).then_some(Binding::Key(LETTERS[way])))
        };
        let hit = (0..4).find(|&way| bindings(way).any(|binding| devices.just_pressed(binding)));
        let stick = devices.stick(false);
        let is_pushed = |way: usize| Direction::ALL[way].vector().dot(stick) >= stick.abs().max_element().max(PUSH);
        let down = (0..4).find(|&way| is_pushed(way) || bindings(way).any(|binding| devices.pressed(binding)));
        let way = hit.or(down).map(|way| Direction::ALL[way]);
        let is_new = std::mem::replace(&mut self.way, way) != way || hit.is_some();
        self.wait -= secs;
        (is_new || self.wait <= 0.0).then(|| self.wait = if is_new { DELAY } else { REPEAT }).and(way)
    }
}

pub(super) fn steer(
    devices: Devices,
    time: Res<Time<Real>>,
    window: Query<&Window, With<PrimaryWindow>>,
    typing: Res<Typing>,
    mut menu: ResMut<Menu>,
    mut held: Local<Held>,
    mut orders: MessageWriter<Order>,
) {
    let (menu, mut order) = (&mut *menu, |command, steps| _ = orders.write(Order { command, steps }));
    let Some((page, focus)) = menu.pages.last_mut().filter(|_| menu.age >= 0.0) else { return };
    if let Some((action, slot, _)) = menu.listening {
        match devices.all_just_pressed().find(|&hit| slot.accepts(hit) || hit == CANCEL) {
            Some(hit) if slot.accepts(hit) && (hit != CANCEL || action == InputAction::Pause) => {
                order(Command::Bind(action, slot, hit), 0)
            }
            Some(_) => menu.listening = None,
            None => {}
        }
        return;
    }
    let (was_on, is_typing) = (*focus, *page == Page::Seed);
    if is_typing {
        for &edit in &typing.edits {
            let command = match edit {
                TypedEdit::Insert(letter) => Command::Type(letter),
                TypedEdit::Erase => Command::Erase,
                TypedEdit::Paste => Command::Paste,
            };
            order(command, 0);
            *focus = 0;
        }
    }

    let cursor = window.single().ok().and_then(|window| {
        Some((window.cursor_position()? - window.size() / 2.0) / zoom(window.size(), &devices.settings))
    });
    let under = cursor.and_then(|at| menu.sheet.controls().position(|widget| widget.rect.contains(pos2(at.x, at.y))));
    let is_clicked = under.is_some() && devices.mouse.just_pressed(MouseButton::Left);
    let pixels = window.single().ok().and_then(Window::cursor_position);
    let has_moved = std::mem::replace(&mut held.cursor, pixels).is_some_and(|last| Some(last) != pixels);
    *focus = under.filter(|_| has_moved && !devices.mouse.pressed(MouseButton::Left) || is_clicked).unwrap_or(*focus);

    let way = held.step(&devices, is_typing, time.delta_secs()).map(Direction::vector);
    let Some((command, rect)) =
        menu.sheet.controls().nth(*focus).and_then(|widget| Some((widget.command?, widget.rect)))
    else {
        *focus = 0;
        return;
    };
    match way {
        Some(way) if way.x != 0.0 && command.slides() => order(command, way.x as i32),
        Some(way) => *focus = menu.sheet.neighbour(*focus, vec2(way.x, way.y)).unwrap_or(*focus),
        None if command == Command::Timeline => {
            let is_dragged = devices.mouse.pressed(MouseButton::Left) && has_moved || is_clicked;
            let part = cursor.filter(|_| is_dragged).map(|at| ((at.x - rect.left()) / rect.width()).clamp(0.0, 1.0));
            part.into_iter().for_each(|part| order(Command::View(Control::Seek(part)), 0));
        }
        None if is_clicked => {
            order(command, if cursor.is_some_and(|at| at.x < rect.right() - VALUE_WIDTH / 2.0) { -1 } else { 1 })
        }
        None => {}
    }
    let accepts = ACCEPT.into_iter().any(|binding| devices.just_pressed(binding));
    // A player who has just ignored their only gamepad can take that back with it.
    let undoes =
        matches!(command, Command::ToggleGamepad(_)) && devices.just_pressed_on_ignored_pad(GamepadButton::South);
    if accepts || undoes || !is_typing && devices.keys.just_pressed(KeyCode::Space) {
        order(command, 1);
    } else if devices.back_just_pressed() || *page == Page::Pause && devices.action_just_pressed(InputAction::Pause) {
        order(Command::Back, 0);
    } else if *page == Page::Summary && devices.keys.just_pressed(KeyCode::KeyR) {
        order(Command::Ask(Request::Again), 0);
    } else if *focus != was_on {
        order(Command::Tick, 0);
    }
}
