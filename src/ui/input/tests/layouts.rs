//! Tests of typing, shortcuts and the names of keys, on layouts other than the American one.

use bevy_egui::egui;
use bevy_egui::input::{EguiInputEvent, ModifierKeysState};

use super::*;

/// A physical key, its logical key, and the text that the system says it typed.
type TestKeyPress = (KeyCode, Key, Option<&'static str>);

const CTRL: TestKeyPress = (KeyCode::ControlLeft, Key::Control, None);
const ALT: TestKeyPress = (KeyCode::AltLeft, Key::Alt, None);
const TILDE: TestKeyPress = (KeyCode::BracketRight, Key::Dead(Some('~')), None);

fn letter(key: KeyCode, text: &'static str) -> TestKeyPress {
    (key, Key::Character(text.into()), Some(text))
}

fn send(harness: &mut InputHarness, (key_code, logical_key, text): TestKeyPress, state: ButtonState) {
    let text = text.map(Into::into);
    let window = Entity::PLACEHOLDER;
    harness.0.world_mut().write_message(KeyboardInput { key_code, logical_key, state, text, repeat: false, window });
}

/// Presses each key without releasing it, and runs one frame.
fn press(harness: &mut InputHarness, presses: &[TestKeyPress]) {
    for key in presses {
        send(harness, key.clone(), ButtonState::Pressed);
    }
    harness.run_frames(1);
}

/// The text edits that `presses` make.
fn edits(presses: &[TestKeyPress]) -> Vec<TypedEdit> {
    let mut harness = InputHarness::new(60.0);
    press(&mut harness, presses);
    harness.0.world().resource::<Typing>().edits.clone()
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
        assert_eq!(edits(&presses), expected.chars().map(TypedEdit::Insert).collect::<Vec<_>>(), "{presses:?}");
    }
}

#[test]
fn ctrl_v_pastes_on_cyrillic_greek_and_dvorak_layouts() {
    for key in [letter(KeyCode::KeyV, "м"), letter(KeyCode::KeyV, "ω"), letter(KeyCode::Period, "v")] {
        assert_eq!(edits(&[CTRL, key]), [TypedEdit::Paste]);
    }
    assert!(edits(&[CTRL, letter(KeyCode::KeyV, "k")]).is_empty());
}

#[test]
fn keys_are_named_by_what_they_type_without_a_modifier_or_an_accent() {
    let mut harness = InputHarness::new(60.0);
    press(&mut harness, &[letter(KeyCode::KeyM, ","), letter(KeyCode::Semicolon, "ö"), letter(KeyCode::KeyW, "ц")]);
    press(
        &mut harness,
        &[letter(KeyCode::KeyD, "ג"), TILDE, letter(KeyCode::KeyN, "ñ"), ALT, letter(KeyCode::KeyE, "€")],
    );
    let keys = [KeyCode::KeyM, KeyCode::Semicolon, KeyCode::KeyW, KeyCode::KeyD, TILDE.0, KeyCode::KeyN, KeyCode::KeyE];
    assert_eq!(keys.map(|key| harness.glyphs().name(Binding::Key(key))).concat(), ",ÖЦD~NE");
}

/// A harness that also corrects egui's keys and modifiers.
fn with_shortcuts() -> InputHarness {
    let mut harness = InputHarness::new(60.0);
    harness.0.init_resource::<ModifierKeysState>().add_message::<EguiInputEvent>();
    shortcuts::plugin(&mut harness.0);
    harness
}

#[test]
fn alt_does_not_stick_after_a_quick_alt_tab_or_a_release_under_another_name() {
    let mut harness = with_shortcuts();
    let is_alt_down = |harness: &mut InputHarness| {
        harness.run_frames(2);
        harness.0.world().resource::<ModifierKeysState>().alt
    };
    press(&mut harness, &[ALT]);
    assert!(is_alt_down(&mut harness));
    harness.focus(false);
    harness.focus(true);
    assert!(!is_alt_down(&mut harness));

    press(&mut harness, &[ALT]);
    send(&mut harness, (KeyCode::AltLeft, Key::Meta, None), ButtonState::Released);
    assert!(!is_alt_down(&mut harness));
}

#[test]
fn a_letter_key_with_punctuation_on_it_is_a_shortcut_only_on_a_layout_without_latin_letters() {
    for (on_the_a_key, expected) in [("α", egui::Key::Q), ("a", egui::Key::Semicolon)] {
        let mut harness = with_shortcuts();
        press(&mut harness, &[letter(KeyCode::KeyA, on_the_a_key)]);
        let physical_key = Some(egui::Key::Q);
        let modifiers = egui::Modifiers::COMMAND;
        let event = |key| egui::Event::Key { key, physical_key, pressed: true, repeat: false, modifiers };
        let input = EguiInputEvent { context: Entity::PLACEHOLDER, event: event(egui::Key::Semicolon) };
        harness.0.world_mut().write_message(input);
        harness.run_frames(1);
        let mut inputs = harness.0.world_mut().resource_mut::<Messages<EguiInputEvent>>();
        assert_eq!(inputs.drain().map(|input| input.event).collect::<Vec<_>>(), [event(expected)]);
    }
}
