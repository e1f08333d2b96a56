//! Tests that saving, conflicts and recovery never lose work or damage a file.

use std::fs;

use super::*;

const USER_FILE: &str = "mods/m/rooms/prison/bridge.ron";
/// Where an edit of the built-in bridge room is saved.
const SAVED_COPY: &str = "mods/my-mod/rooms/prison/bridge.ron";

/// An editor in which one tile of the bridge room has been painted.
fn painted_session(data: &TempDataFolder) -> EditorSession {
    let mut session = EditorSession::start(data, ROOM);
    session.click("cover");
    session.stroke(&[(3, 3)]);
    assert_ne!(session.text(ROOM), ROOM_TEXT);
    session
}

#[test]
fn opening_and_saving_each_built_in_file_changes_no_byte() {
    let data = TempDataFolder::with(&[]);
    let files = Sources::built_in().files;
    files.iter().for_each(|file| data.write(&format!("mods/m/{}", file.path), &file.text));
    let mut session = EditorSession::start(&data, ROOM);
    for def in BUILT_IN.def_names() {
        session.harness.state_mut().0.open_definition(def.clone());
        session.harness.step();
        assert!(
            session.editor().workspace.definition(&def).is_some() && !session.editor().workspace.can_undo(),
            "{def}"
        );
    }
    session.save();
    files.iter().for_each(|file| assert_eq!(data.read(&format!("mods/m/{}", file.path)), file.text));
}

#[test]
fn a_built_in_room_is_saved_as_a_copy_in_the_users_mod_and_undo_works_after_saving() {
    let data = TempDataFolder::with(&[]);
    let mut session = painted_session(&data);
    session.save();
    let changed: Vec<_> = data
        .read(SAVED_COPY)
        .lines()
        .zip(ROOM_TEXT.lines())
        .filter(|(new, old)| new != old)
        .map(|(new, _)| new.to_owned())
        .collect();
    assert!(changed.len() == 2 && changed.iter().all(|row| row.contains('H')), "{changed:?}");
    assert!(session.shows_text("All saved"));

    session.key(Modifiers::COMMAND, Key::Z);
    session.save();
    assert!(!data.file(SAVED_COPY).exists());
}

#[test]
fn a_file_keeps_its_encoding_and_its_line_breaks() {
    let text = ROOM_TEXT.replace('\n', "\r\n");
    let utf16 =
        |text: &str| -> Vec<u8> { format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect() };
    let data = TempDataFolder::with(&[]);
    data.write(USER_FILE, utf16(&text));
    let mut session = painted_session(&data);
    session.click("Add a layer");
    session.save();
    assert_eq!(fs::read(data.file(USER_FILE)).unwrap(), utf16(session.text(ROOM)));
    assert_eq!(session.text(ROOM).matches('\n').count(), session.text(ROOM).matches("\r\n").count());
}

#[test]
fn a_save_that_fails_says_so_and_keeps_the_room_unsaved() {
    let data = TempDataFolder::with(&[("mods/my-mod", "A file is in the way of the folder.")]);
    let mut session = painted_session(&data);
    session.key(Modifiers::COMMAND, Key::Q);
    session.click("Save and close");
    assert!(
        session.shows_text("Not saved: cannot write") && session.shows_text("1 unsaved") && !session.editor().has_quit
    );

    fs::remove_file(data.file("mods/my-mod")).unwrap();
    session.click("Try again");
    assert_eq!(data.read(SAVED_COPY), session.text(ROOM));
}

#[test]
fn a_file_changed_on_disk_is_followed_until_it_is_edited_and_then_never_silently_overwritten() {
    let data = TempDataFolder::with(&[(USER_FILE, ROOM_TEXT)]);
    let mut session = EditorSession::start(&data, ROOM);
    let disk_text = |version: u32| format!("// Version {version}.\n{ROOM_TEXT}");
    data.write(USER_FILE, disk_text(1));
    session.run_until(|session| session.text(ROOM) == disk_text(1));

    session.stroke(&[(3, 3)]);
    let edited_text = session.text(ROOM).to_owned();
    data.write(USER_FILE, disk_text(2));
    session.save();
    assert!(session.shows_text("Changed on disk") && data.read(USER_FILE) == disk_text(2));
    session.click("Take theirs");
    assert_eq!(session.text(ROOM), disk_text(2));
    session.click("Undo");
    assert_eq!(session.text(ROOM), edited_text);

    data.write(USER_FILE, disk_text(3));
    session.save();
    session.click("Keep mine");
    assert_eq!(data.read(USER_FILE), edited_text);
    session.click("Undo");
    assert_eq!(session.text(ROOM), disk_text(3));
}

#[test]
fn closing_asks_and_only_a_crash_leaves_work_to_recover() {
    let data = TempDataFolder::with(&[]);
    let crashed = painted_session(&data);
    let unsaved_text = crashed.text(ROOM).to_owned();
    assert_eq!(
        EditorSession::start(&data, ROOM).text(ROOM),
        ROOM_TEXT,
        "a second editor leaves the first one's work alone"
    );
    drop(crashed);

    let mut session = EditorSession::start(&data, LEVEL);
    assert!(session.text(ROOM) == unsaved_text && session.shows_text("Recovered unsaved work"));
    session.key(Modifiers::COMMAND, Key::Q);
    session.click("Cancel");
    assert!(!session.editor().has_quit);
    session.key(Modifiers::COMMAND, Key::Q);
    session.click("Close without saving");
    assert!(session.editor().has_quit);
    drop(session);
    assert_eq!(EditorSession::start(&data, ROOM).text(ROOM), ROOM_TEXT);
}

#[test]
fn a_journal_of_each_version_is_recovered_and_a_damaged_one_is_left_alone() {
    let journal = include_str!("../../../tests/fixtures/unsaved_v1.ron");
    let data = TempDataFolder::with(&[("recovery/unsaved-1.ron", &journal[..90]), ("recovery/unsaved-2.ron", journal)]);
    let session = EditorSession::start(&data, ROOM);
    assert_eq!(session.text("levels/keep.ron"), "// Half done.\n(name: \"Keep\")\n");
    assert!(session.shows_text("2 unsaved") && data.read("recovery/unsaved-1.ron") == journal[..90]);
}

#[test]
fn no_name_leads_outside_the_folder_or_onto_another_file() {
    let workspace = Workspace::new(Sources::built_in().into(), "home".into());
    let outside =
        ["../x", "a/../../x", "/etc/x", "C:\\x", "a\\b", "~/x", ".x", "x.", "", " ", "a//b", "a/", "x\0", "x\n"];
    let taken = [
        "prison/bridge",
        "Prison/BRIDGE",
        "Prison/x",
        "collections",
        "Collections/x",
        "nul",
        "a/COM1",
        &"x".repeat(300),
    ];
    for name in outside.into_iter().chain(taken) {
        assert!(workspace.new_file_path(&DefName::new(FileKind::Room.name(), name)).is_err(), "{name:?}");
    }
    assert_eq!(
        workspace.new_file_path(&DefName::new(FileKind::Room.name(), "é 1/well-2")).unwrap(),
        "rooms/é 1/well-2.ron"
    );
}

#[test]
fn a_room_named_by_its_file_is_saved_to_that_file() {
    for file in [USER_FILE, "elsewhere/rooms/deep/a.ron", "loose.ron"] {
        let data = TempDataFolder::with(&[(file, ROOM_TEXT)]);
        let mut layers: Layers = data.layers();
        let path = layers.include_room(&data.file(file)).unwrap();
        let mut workspace = Workspace::new(layers.read().into(), layers.save_folder().unwrap());
        workspace.edit(&path, format!("{ROOM_TEXT}// More.\n"));
        workspace.save().unwrap();
        assert!(data.read(file).ends_with("// More.\n"), "{file}");
    }
}

#[test]
fn a_room_of_the_base_folder_that_is_named_by_its_file_is_renamed_there() {
    let data = TempDataFolder::with(&[("base/rooms/old.ron", ROOM_TEXT)]);
    let mut layers = Layers { base: Some(data.file("base")), ..data.layers() };
    let path = layers.include_room(&data.file("base/rooms/old.ron")).unwrap();
    let mut workspace = Workspace::new(layers.read().into(), layers.save_folder().unwrap());
    workspace.rename(&FileKind::Room.def(&path), &FileKind::Room.def("rooms/new.ron"));
    workspace.save().unwrap();
    assert!(data.read("base/rooms/new.ron") == ROOM_TEXT && !data.file("base/rooms/old.ron").exists());
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_a_read_only_file_is_not_replaced() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let data = TempDataFolder::with(&[("real.ron", ROOM_TEXT), (USER_FILE, "")]);
    fs::remove_file(data.file(USER_FILE)).unwrap();
    symlink(data.file("real.ron"), data.file(USER_FILE)).unwrap();
    let set_mode = |mode| fs::set_permissions(data.file("real.ron"), fs::Permissions::from_mode(mode)).unwrap();
    set_mode(0o440);
    let mut session = painted_session(&data);
    session.save();
    assert!(session.shows_text("read-only") && data.read("real.ron") == ROOM_TEXT);
    set_mode(0o640);
    session.click("Try again");
    assert!(data.file(USER_FILE).is_symlink() && data.read("real.ron") == session.text(ROOM));
    assert_eq!(data.file(USER_FILE).metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_room_in_a_zip_is_saved_as_a_copy_that_overrides_it() {
    use std::io::{Cursor, Write};

    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(ROOM, zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(format!("{ROOM_TEXT}// Zipped.\n").as_bytes()).unwrap();
    let data = TempDataFolder::with(&[]);
    let bytes = zip.finish().unwrap().into_inner();
    data.write("mods/zebra.zip", &bytes);
    let layers = data.layers();
    for edit in ["// One.\n", "// Two.\n"] {
        let mut workspace = Workspace::new(layers.read().into(), layers.save_folder().unwrap());
        workspace.edit(ROOM, workspace.text(ROOM).unwrap().to_owned() + edit);
        workspace.save().unwrap();
    }
    assert!(data.read(SAVED_COPY).ends_with("// Zipped.\n// One.\n// Two.\n"));
    assert_eq!(fs::read(data.file("mods/zebra.zip")).unwrap(), bytes);
}

#[test]
fn a_misplaced_room_is_saved_where_it_is_and_new_ones_go_beside_it() {
    let file = "wrapper/m/Rooms/Well.RON.txt";
    let data = TempDataFolder::with(&[(file, ROOM_TEXT)]);
    let mut layers = Layers { folders: vec![data.file("wrapper")], ..data.layers() };
    let path = layers.include_room(&data.file(file)).unwrap();
    assert_eq!((&*path, layers.save_folder()), ("rooms/Well.ron", Some(data.file("wrapper/m"))));
    let mut workspace = Workspace::new(layers.read().into(), layers.save_folder().unwrap());
    workspace.edit(&path, format!("{ROOM_TEXT}// More.\n"));
    workspace.save().unwrap();
    assert!(data.read(file).ends_with("// More.\n"));
}

#[test]
fn a_room_whose_level_is_broken_shows_that_error() {
    let room = ROOM_TEXT.replace("joins: {", "joins: {\"mine\": 1}, // {");
    let data = TempDataFolder::with(&[
        ("mods/m/rooms/well.ron", room.as_str()),
        ("mods/m/rooms/collections.ron", r#"{"mine": ()}"#),
        ("mods/m/levels/mine.ron", "(name: "),
    ]);
    let mut session = EditorSession::start(&data, "rooms/well.ron");
    session.run_until(|session| session.shows_text("ends too soon"));
    assert!(!session.shows_text("No level uses"));
}
