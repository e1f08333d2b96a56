//! Tests of the settings file, in real folders.

use std::fs;

use super::*;

const VERSION_1_TEXT: &str = include_str!("../../tests/fixtures/settings_v1.ron");
const VERSION_2_TEXT: &str = include_str!("../../tests/fixtures/settings_v2.ron");
const VERSION_3_TEXT: &str = include_str!("../../tests/fixtures/settings_v3.ron");

/// Opens `text` as the settings file of a new temporary data folder.
fn open(text: &[u8]) -> (tempfile::TempDir, SettingsFile, Settings) {
    let data = tempfile::tempdir().unwrap();
    fs::write(data.path().join("settings.ron"), text).unwrap();
    let (file, settings) = SettingsFile::open(Some(data.path()));
    (data, file, settings)
}

#[test]
fn version_one_loads_with_any_line_ending_and_round_trips() {
    for text in [VERSION_1_TEXT.to_owned(), format!("\u{feff}{}", VERSION_1_TEXT.replace('\n', "\r\n"))] {
        let (data, mut file, settings) = open(text.as_bytes());
        assert_eq!((file.notice.as_deref(), settings.shake, settings.assists().extra_hearts), (None, 30, 2));
        assert_eq!(
            settings.bindings.get(InputAction::Roll, BindingSlot::First),
            Some(Binding::Key(KeyCode::ShiftLeft))
        );
        assert_eq!(settings.bindings.get(InputAction::Use, BindingSlot::First), Some(Binding::Key(KeyCode::KeyE)));
        file.save(&Settings { volume: 10, ..settings.clone() });
        assert_eq!(SettingsFile::open(Some(data.path())).1, Settings { volume: 10, ..settings });
    }
}

#[test]
fn later_versions_load() {
    for (sample, kick) in [(VERSION_2_TEXT, KeyCode::KeyC), (VERSION_3_TEXT, KeyCode::KeyV)] {
        let (_data, file, settings) = open(sample.as_bytes());
        assert_eq!((file.notice, settings.shake, settings.assists().extra_hearts), (None, 30, 2));
        assert_eq!(settings.bindings.get(InputAction::Kick, BindingSlot::First), Some(Binding::Key(kick)));
    }
}

#[test]
fn older_versions_keep_their_bindings_and_gain_a_kick_and_a_ping_that_clash_with_none() {
    let [uses_c, uses_x] = ["KeyC", "KeyX"].map(|key| VERSION_2_TEXT.replace("ShiftLeft", key));
    let default_roll = VERSION_2_TEXT.replace("Roll:", "Reload:").replace("Some(Mouse(Right))", "None");
    for text in [VERSION_1_TEXT, VERSION_2_TEXT, &uses_c, &uses_x, &default_roll] {
        let bindings = open(text.as_bytes()).2.bindings;
        for slot in BindingSlot::ALL {
            assert!(bindings.get(InputAction::Kick, slot).is_some(), "{text}");
            assert_eq!(
                [InputAction::Kick, InputAction::Ping].map(|new| bindings.conflict(new, slot)),
                [None; 2],
                "{text}"
            );
        }
        if text != VERSION_1_TEXT {
            assert_eq!(bindings.get(InputAction::Roll, BindingSlot::Second), Some(Binding::Mouse(MouseButton::Right)));
        }
    }
}

#[test]
fn a_damaged_file_is_backed_up_and_reported_without_overwriting_earlier_backups() {
    let damaged_texts = [
        String::new(),
        VERSION_1_TEXT[..90].into(),
        VERSION_1_TEXT.replace("game_speed: 70", "game_speed: 0"),
        VERSION_1_TEXT.replace("shake", "shaek"),
        " ".repeat(65 << 20),
    ];
    let data = tempfile::tempdir().unwrap();
    for (number, text) in (1..).zip(damaged_texts) {
        fs::write(data.path().join("settings.ron"), &text).unwrap();
        let (mut file, settings) = SettingsFile::open(Some(data.path()));
        let name = format!("settings.damaged-{number}.ron");
        assert!(settings == Settings::default() && file.notice.as_ref().unwrap().contains(&name), "{:?}", file.notice);
        file.save(&settings);
        assert_eq!(fs::read_to_string(data.path().join(name)).unwrap(), text);
    }
}

#[test]
fn a_file_from_a_newer_version_is_left_untouched() {
    let newer = VERSION_1_TEXT.replace("version: 1", "version: 99").replace("shake", "wobble");
    let (data, mut file, settings) = open(newer.as_bytes());
    file.save(&settings);
    assert!(file.notice.unwrap().contains("newer version"));
    assert_eq!(fs::read_to_string(data.path().join("settings.ron")).unwrap(), newer);
}

#[test]
fn the_default_bindings_have_no_conflict_and_a_new_conflict_shows_on_both_actions() {
    let mut bindings = Bindings::default();
    assert!(
        InputAction::ALL
            .iter()
            .all(|&action| BindingSlot::ALL.iter().all(|&slot| bindings.conflict(action, slot).is_none()))
    );
    bindings.set(InputAction::Reload, BindingSlot::Second, Binding::Key(KeyCode::Space));
    assert_eq!(bindings.conflict(InputAction::Reload, BindingSlot::Second), Some(InputAction::Roll));
    assert_eq!(bindings.conflict(InputAction::Roll, BindingSlot::First), Some(InputAction::Reload));
    bindings.set(InputAction::Reload, BindingSlot::Second, Binding::Key(KeyCode::Space));
    assert_eq!(bindings.conflict(InputAction::Roll, BindingSlot::First), None);
}

#[test]
fn two_copies_of_the_game_keep_each_others_changes() {
    let (data, mut first_file, mut first) = open(VERSION_1_TEXT.as_bytes());
    let (mut second_file, mut second) = SettingsFile::open(Some(data.path()));
    first.volume = 10;
    first.bindings.set(InputAction::Use, BindingSlot::First, Binding::Key(KeyCode::KeyZ));
    first_file.save(&first);
    second.shake = 0;
    second.bindings.set(InputAction::Map, BindingSlot::First, Binding::Key(KeyCode::KeyM));
    second_file.save(&second);
    first.rumble = false;
    first_file.save(&first);

    let mut both = Settings { shake: 0, ..first };
    both.bindings.set(InputAction::Map, BindingSlot::First, Binding::Key(KeyCode::KeyM));
    assert_eq!(SettingsFile::open(Some(data.path())).1, both);
}
