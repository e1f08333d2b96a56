//! The settings file, in real folders.

use std::fs;

use super::*;

const SAMPLE: &str = include_str!("../../tests/fixtures/settings_v1.ron");

fn open(text: &[u8]) -> (tempfile::TempDir, SettingsFile, Settings) {
    let data = tempfile::tempdir().unwrap();
    fs::write(data.path().join("settings.ron"), text).unwrap();
    let (file, settings) = SettingsFile::open(Some(data.path()));
    (data, file, settings)
}

#[test]
fn version_one_opens_whole_however_it_was_saved_and_comes_back_the_same() {
    for text in [SAMPLE.to_owned(), format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"))] {
        let (data, mut file, settings) = open(text.as_bytes());
        assert_eq!((file.notice.as_deref(), settings.shake, settings.assists().extra_hearts), (None, 30, 2));
        assert_eq!(settings.bindings.get(Action::Roll, Slot::First), Some(Binding::Key(KeyCode::ShiftLeft)));
        assert_eq!(settings.bindings.get(Action::Use, Slot::First), Some(Binding::Key(KeyCode::KeyE)));
        file.keep(&Settings { volume: 10, ..settings.clone() });
        assert_eq!(SettingsFile::open(Some(data.path())).1, Settings { volume: 10, ..settings });
    }
}

#[test]
fn a_damaged_file_is_set_aside_and_named_and_no_earlier_one_is_lost() {
    let damages = [
        String::new(),
        SAMPLE[..90].into(),
        SAMPLE.replace("game_speed: 70", "game_speed: 0"),
        SAMPLE.replace("shake", "shaek"),
        " ".repeat(65 << 20),
    ];
    let data = tempfile::tempdir().unwrap();
    for (number, text) in (1..).zip(damages) {
        fs::write(data.path().join("settings.ron"), &text).unwrap();
        let ((mut file, settings), name) =
            (SettingsFile::open(Some(data.path())), format!("settings.damaged-{number}.ron"));
        assert!(settings == Settings::default() && file.notice.as_ref().unwrap().contains(&name), "{:?}", file.notice);
        file.keep(&settings);
        assert_eq!(fs::read_to_string(data.path().join(name)).unwrap(), text);
    }
}

#[test]
fn a_file_from_a_newer_version_is_left_untouched() {
    let newer = SAMPLE.replace("version: 1", "version: 99").replace("shake", "wobble");
    let (data, mut file, settings) = open(newer.as_bytes());
    file.keep(&settings);
    assert!(file.notice.unwrap().contains("newer version"));
    assert_eq!(fs::read_to_string(data.path().join("settings.ron")).unwrap(), newer);
}

#[test]
fn the_usual_bindings_have_no_conflict_and_a_new_one_shows_on_both_sides() {
    let mut bindings = Bindings::default();
    assert!(Action::ALL.iter().all(|&action| Slot::ALL.iter().all(|&slot| bindings.conflict(action, slot).is_none())));
    bindings.set(Action::Reload, Slot::Second, Binding::Key(KeyCode::Space));
    assert_eq!(bindings.conflict(Action::Reload, Slot::Second), Some(Action::Roll));
    assert_eq!(bindings.conflict(Action::Roll, Slot::First), Some(Action::Reload));
    bindings.set(Action::Reload, Slot::Second, Binding::Key(KeyCode::Space));
    assert_eq!(bindings.conflict(Action::Roll, Slot::First), None);
}

#[test]
fn two_copies_of_the_game_keep_each_others_changes() {
    let (data, mut first_file, mut first) = open(SAMPLE.as_bytes());
    let (mut second_file, mut second) = SettingsFile::open(Some(data.path()));
    first.volume = 10;
    first.bindings.set(Action::Use, Slot::First, Binding::Key(KeyCode::KeyZ));
    first_file.keep(&first);
    second.shake = 0;
    second.bindings.set(Action::Map, Slot::First, Binding::Key(KeyCode::KeyM));
    second_file.keep(&second);
    first.rumble = false;
    first_file.keep(&first);

    let mut both = Settings { shake: 0, ..first };
    both.bindings.set(Action::Map, Slot::First, Binding::Key(KeyCode::KeyM));
    assert_eq!(SettingsFile::open(Some(data.path())).1, both);
}
