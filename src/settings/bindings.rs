//! Key and button bindings. Keys are bound by physical position, so the movement keys are in the same place on AZERTY.

use std::collections::BTreeMap;

use crate::language::tr;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Binding {
    Key(KeyCode),
    Mouse(MouseButton),
    Wheel,
    Pad(GamepadButton),
}

/// An action has two bindings on the keyboard and mouse, and one on a gamepad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BindingSlot {
    First,
    Second,
    Pad,
}

impl BindingSlot {
    pub const ALL: [Self; 3] = [Self::First, Self::Second, Self::Pad];

    /// Whether `binding` is for the device that this slot belongs to.
    pub fn accepts(self, binding: Binding) -> bool {
        matches!(binding, Binding::Pad(_)) == (self == Self::Pad)
    }
}

/// Declares the actions. A row gives the action, the id of its label, and its default binding for each [`BindingSlot`].
macro_rules! actions {
    ($($action:ident, $label:literal, $first:expr, $second:expr, $pad:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub(crate) enum InputAction {
            $($action,)*
        }

        impl InputAction {
            pub const ALL: &[Self] = &[$(Self::$action),*];

            pub fn label(self) -> String {
                match self {
                    $(Self::$action => tr!($label),)*
                }
            }

            fn default_bindings(self) -> [Option<Binding>; 3] {
                use {Binding::*, GamepadButton::*, KeyCode::*};
                match self {
                    $(Self::$action => [$first.into(), $second.into(), $pad.into()],)*
                }
            }
        }
    };
}

actions! {
    Up, "action-up", Key(KeyW), None, Pad(DPadUp);
    Left, "action-left", Key(KeyA), None, Pad(DPadLeft);
    Down, "action-down", Key(KeyS), None, Pad(DPadDown);
    Right, "action-right", Key(KeyD), None, Pad(DPadRight);
    FireUp, "action-fire-up", Key(ArrowUp), None, None;
    FireLeft, "action-fire-left", Key(ArrowLeft), None, None;
    FireDown, "action-fire-down", Key(ArrowDown), None, None;
    FireRight, "action-fire-right", Key(ArrowRight), None, None;
    Fire, "action-fire", Mouse(MouseButton::Left), None, Pad(RightTrigger2);
    Roll, "action-roll", Key(Space), None, Pad(LeftTrigger2);
    Kick, "action-kick", Mouse(MouseButton::Right), Key(KeyC), Pad(LeftTrigger);
    Use, "action-use", Key(KeyE), None, Pad(South);
    Drop, "action-drop", Key(KeyG), None, Pad(East);
    Swap, "action-swap", Key(KeyQ), Wheel, Pad(North);
    Reload, "action-reload", Key(KeyR), None, Pad(West);
    Scroll, "action-scroll", Key(KeyF), None, Pad(RightTrigger);
    Ping, "action-ping", Key(KeyX), Mouse(MouseButton::Back), Pad(LeftThumb);
    Map, "action-map", Key(Tab), None, Pad(GamepadButton::Select);
    Pause, "action-pause", Key(Escape), None, Pad(Start);
}

/// Stores only the actions that have been rebound, so that actions added in a later version get their default keys.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Bindings(BTreeMap<InputAction, [Option<Binding>; 3]>);

impl Bindings {
    fn slots(&self, action: InputAction) -> [Option<Binding>; 3] {
        self.0.get(&action).copied().unwrap_or_else(|| action.default_bindings())
    }

    pub fn of(&self, action: InputAction) -> impl Iterator<Item = Binding> + use<> {
        self.slots(action).into_iter().flatten()
    }

    pub fn get(&self, action: InputAction, slot: BindingSlot) -> Option<Binding> {
        self.slots(action)[slot as usize]
    }

    /// Setting the second slot to its current binding clears it. The other slots cannot be cleared.
    pub fn set(&mut self, action: InputAction, slot: BindingSlot, binding: Binding) {
        let is_cleared = slot == BindingSlot::Second && self.get(action, slot) == Some(binding);
        self.0.entry(action).or_insert(action.default_bindings())[slot as usize] = (!is_cleared).then_some(binding);
    }

    fn is_free(&self, binding: Binding) -> bool {
        InputAction::ALL.iter().all(|&action| self.of(action).all(|used| used != binding))
    }

    /// Migrates bindings from before there was a ping, which gets those of its default bindings that are free.
    pub(super) fn add_ping(&mut self) {
        self.0.insert(InputAction::Ping, [None; 3]);
        let ping = InputAction::Ping.default_bindings().map(|slot| slot.filter(|&binding| self.is_free(binding)));
        self.0.insert(InputAction::Ping, ping);
    }

    /// Migrates bindings from before there was a kick, when the right mouse button rolled by default. Every action keeps
    /// its bindings, and the kick gets the best ones that are free.
    pub(super) fn add_kick(&mut self) {
        use {GamepadButton::*, KeyCode::*};
        let [first, _, pad] = InputAction::Roll.default_bindings();
        self.0.entry(InputAction::Roll).or_insert([first, Some(Binding::Mouse(MouseButton::Right)), pad]);
        self.0.insert(InputAction::Kick, [None; 3]);
        let is_free = |&binding: &Binding| self.is_free(binding);
        let keys = [
            KeyC, KeyV, KeyX, KeyZ, KeyB, KeyT, KeyH, KeyN, KeyK, KeyJ, KeyY, KeyU, KeyI, KeyO, KeyP, KeyL, KeyM, KeyE,
            KeyF, KeyG, KeyQ, KeyR, KeyW, KeyA, KeyS, KeyD,
        ];
        let digits = [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9];
        let buttons =
            [LeftTrigger, RightThumb, LeftThumb, RightTrigger, LeftTrigger2, RightTrigger2, South, East, West, North];
        let kick = [
            keys.into_iter().chain(digits).map(Binding::Key).find(is_free),
            [MouseButton::Right, MouseButton::Middle].map(Binding::Mouse).into_iter().find(is_free),
            buttons.map(Binding::Pad).into_iter().find(is_free),
        ];
        self.0.insert(InputAction::Kick, kick);
    }

    /// Another action that has the same binding.
    pub fn conflict(&self, action: InputAction, slot: BindingSlot) -> Option<InputAction> {
        let binding = self.get(action, slot)?;
        InputAction::ALL
            .iter()
            .copied()
            .find(|&other| other != action && self.of(other).any(|other_binding| other_binding == binding))
    }
}
