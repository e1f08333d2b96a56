//! Typing, shortcuts and the names of keys, on layouts other than the American one.

use bevy_egui::egui;
use bevy_egui::input::{EguiInputEvent, ModifierKeysState};

use super::*;

/// A key's place, its meaning, and the text that the system says it typed.
type Press = (KeyCode, Key, Option<&'static str>);

const CTRL: Press = (KeyCode::ControlLeft, Key::Control, None);
const ALT: Press = (KeyCode::AltLeft, Key::Alt, None);
const TILDE: Press = (KeyCode::BracketRight, Key::Dead(Some('~')), None);

fn letter(key: KeyCode, text: &'static str) -> Press {
    (key, Key::Character(text.into()), Some(text))
}

fn send(desk: &mut Desk, (key_code, logical_key, text): Press, state: ButtonState) {
    let (text, window) = (text.map(Into::into), Entity::PLACEHOLDER);
    desk.0.world_mut().write_message(KeyboardInput { key_code, logical_key, state, text, repeat: false, window });
}

fn press(desk: &mut Desk, presses: &[Press]) {
    for key in presses {
        send(desk, key.clone(), ButtonState::Pressed);
    }
    desk.frames(1);
}

fn edits(presses: &[Press]) -> Vec<Edit> {
    let mut desk = Desk::new(60.0);
    press(&mut desk, presses);
    desk.0.world().resource::<Typing>().edits.clone()
}

#[test]
fn dead_keys_and_altgr_type_as_each_system_reports_them() {
    for (presses, expected) in [
        (vec![TILDE, (KeyCode::Space, Key::Space, Some("~"))], "~"),
        (vec![TILDE, (KeyCode::Space, Key::Space, Some(" "))], "~"),
        (vec![TILDE, TILDE], "~"),
        (vec![TILDE, letter(KeyCode::KeyN, "ñ")], "ñ"),
        (vec![TILDE, letter(KeyCode::KeyA, "a")], "ã"),
        (vec![TILDE, letter(KeyCode::Digit2, "2")], "~2"),
        (vec![TILDE, (KeyCode::Digit2, Key::Character("2".into()), Some("~2"))], "~2"),
        (vec![TILDE, (KeyCode::Backspace, Key::Backspace, Some("\u{8}")), letter(KeyCode::KeyA, "a")], "a"),
        (vec![CTRL, ALT, letter(KeyCode::BracketRight, "~")], "~"),
    ] {
        assert_eq!(edits(&presses), expected.chars().map(Edit::Insert).collect::<Vec<_>>(), "{presses:?}");
    }
}

#[test]
fn ctrl_v_pastes_on_cyrillic_greek_and_dvorak_layouts() {
    for key in [letter(KeyCode::KeyV, "м"), letter(KeyCode::KeyV, "ω"), letter(KeyCode::Period, "v")] {
        assert_eq!(edits(&[CTRL, key]), [Edit::Paste]);
    }
    assert!(edits(&[CTRL, letter(KeyCode::KeyV, "k")]).is_empty());
}

#[test]
fn keys_are_named_by_what_they_type_without_a_modifier_or_an_accent() {
    let mut desk = Desk::new(60.0);
    press(&mut desk, &[letter(KeyCode::KeyM, ","), letter(KeyCode::Semicolon, "ö"), letter(KeyCode::KeyW, "ц")]);
    press(&mut desk, &[letter(KeyCode::KeyD, "ג"), TILDE, letter(KeyCode::KeyN, "ñ"), ALT, letter(KeyCode::KeyE, "€")]);
    let keys = [KeyCode::KeyM, KeyCode::Semicolon, KeyCode::KeyW, KeyCode::KeyD, TILDE.0, KeyCode::KeyN, KeyCode::KeyE];
    assert_eq!(keys.map(|key| desk.glyphs().name(Binding::Key(key))).concat(), ",ÖЦD~NE");
}

fn with_shortcuts() -> Desk {
    let mut desk = Desk::new(60.0);
    desk.0.init_resource::<ModifierKeysState>().add_message::<EguiInputEvent>();
    shortcuts::plugin(&mut desk.0);
    desk
}

#[test]
fn alt_does_not_stick_after_a_quick_alt_tab_or_a_release_under_another_name() {
    let mut desk = with_shortcuts();
    let is_alt_down = |desk: &mut Desk| {
        desk.frames(2);
        desk.0.world().resource::<ModifierKeysState>().alt
    };
    press(&mut desk, &[ALT]);
    assert!(is_alt_down(&mut desk));
    desk.focus(false);
    desk.focus(true);
    assert!(!is_alt_down(&mut desk));

    press(&mut desk, &[ALT]);
    send(&mut desk, (KeyCode::AltLeft, Key::Meta, None), ButtonState::Released);
    assert!(!is_alt_down(&mut desk));
}

#[test]
fn a_letter_key_with_punctuation_on_it_is_a_shortcut_only_on_a_layout_without_latin_letters() {
    for (on_the_a_key, expected) in [("α", egui::Key::Q), ("a", egui::Key::Semicolon)] {
        let mut desk = with_shortcuts();
        press(&mut desk, &[letter(KeyCode::KeyA, on_the_a_key)]);
        let (physical_key, modifiers) = (Some(egui::Key::Q), egui::Modifiers::COMMAND);
        let event = |key| egui::Event::Key { key, physical_key, pressed: true, repeat: false, modifiers };
        let input = EguiInputEvent { context: Entity::PLACEHOLDER, event: event(egui::Key::Semicolon) };
        desk.0.world_mut().write_message(input);
        desk.frames(1);
        let mut inputs = desk.0.world_mut().resource_mut::<Messages<EguiInputEvent>>();
        assert_eq!(inputs.drain().map(|input| input.event).collect::<Vec<_>>(), [event(expected)]);
    }
}
