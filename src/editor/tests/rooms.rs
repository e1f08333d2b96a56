//! Tests of the panels of the room editor.

use super::*;
use crate::content::defs::{RoomCollection, Template};
use crate::dungeon::floor::SpawnKind;

const WELL: &str = "rooms/mine/well.ron";

fn session_with_blank_room(data: &TempDataFolder) -> EditorSession {
    let mut session = EditorSession::start(data, ROOM);
    session.new_room("mine/well");
    session
}

#[test]
fn the_browser_searches_and_filters() {
    let mut session = EditorSession::start(&TempDataFolder::with(&[]), ROOM);
    session.choose("theme filter", "crypt");
    assert!(!session.shows_text("room prison/") && session.shows_text("room crypt/"));
    session.choose("theme filter", "prison");
    session.choose("designation filter", "Start");
    assert!(session.shows_text("1 of ") && session.has_label("room prison/start"));
    session.choose("doors filter", "Cross");
    assert!(session.shows_text("0 of "));
    ["theme", "designation", "doors"]
        .into_iter()
        .for_each(|filter| session.choose(&format!("{filter} filter"), &format!("Any {filter}")));
    session.enter_in(Role::TextInput, 0, "PRISON kennel");
    session.click("room prison/kennels");
    assert!(session.shows_text("1 of ") && session.editor().rooms.path == "rooms/prison/kennels.ron");
}

#[test]
fn a_room_is_made_joins_a_collection_and_is_duplicated_renamed_and_deleted() {
    let listing = "mods/m/rooms/collections/mine.ron";
    let data = TempDataFolder::with(&[
        ("mods/m/rooms/mine/old.ron", ROOM_TEXT),
        (listing, r#"{"mine": (rooms: {"mine/old": 2})}"#),
    ]);
    let mut session = session_with_blank_room(&data);
    let is_hub = |session: &EditorSession, name: &str| {
        let content = &session.live().content;
        let hubs = &content[content.find::<RoomCollection>("prison/hubs").unwrap()].members;
        content.find::<Template>(name).is_ok_and(|room| hubs.contains_key(&room))
    };
    session.run_until(|session| is_hub(session, "mine/well"));
    session.click("Duplicate");
    session.enter("../spring");
    assert!(session.shows_text("A name cannot hold '.'"));
    session.enter("mine/spring");
    session.click("room mine/old");
    session.click("Rename");
    session.enter("mine/new");
    session.click("room prison/bridge");
    session.choose("Delete", "Delete");
    session.save();
    session.run_until(|session| {
        is_hub(session, "mine/spring") && is_hub(session, "mine/new") && !is_hub(session, "prison/bridge")
    });
    assert!(!data.file("mods/m/rooms/mine/old.ron").exists() && data.read(listing).contains(r#"{"mine/new": 2}"#));
    assert_eq!(session.live().errors, []);
}

#[test]
fn each_tool_paints_and_each_stroke_is_one_step() {
    let mut session = session_with_blank_room(&TempDataFolder::with(&[]));
    session.click("pit");
    session.stroke(&[(3, 3), (6, 3)]);
    assert_eq!(session.row(3), "#..oooo.......#");
    session.key(Modifiers::NONE, Key::L);
    session.stroke(&[(3, 5), (9, 9), (5, 5)]);
    assert_eq!([session.row(5), session.row(9)], ["#..ooo........#", "#.............#"]);
    session.key(Modifiers::NONE, Key::O);
    session.stroke(&[(3, 9), (7, 11)]);
    session.key(Modifiers::NONE, Key::F);
    session.click("cover");
    session.stroke(&[(5, 10)]);
    assert_eq!([session.row(9), session.row(10)], ["#..ooooo......#", "#..oHHHo......#"]);
    session.key(Modifiers::NONE, Key::R);
    session.stroke_with(PointerButton::Secondary, &[(0, 9), (4, 10)]);
    assert_eq!(session.row(10), "#....HHo......#");
    session.key(Modifiers::NONE, Key::I);
    session.stroke(&[(3, 3)]);
    session.stroke(&[(11, 3)]);
    assert_eq!(session.row(3), "#..oooo....o..#");
    (0..6).for_each(|_| session.key(Modifiers::COMMAND, Key::Z));
    assert!((1..14).all(|y| !session.row(y).contains(['o', 'H'])) && session.editor().rooms.path == WELL);
}

#[test]
fn symmetry_turns_directed_tiles_and_layers_props_and_areas_are_written() {
    let mut session = session_with_blank_room(&TempDataFolder::with(&[]));
    session.choose("Symmetry", "Four ways");
    session.click("wind right");
    session.stroke(&[(3, 4)]);
    assert_eq!([session.row(4), session.row(10)], ["#..>.......<..#"; 2]);
    session.choose("Symmetry", "No symmetry");

    session.click("Add a layer");
    session.click("pit");
    session.stroke(&[(7, 7)]);
    session.click("Props…");
    session.harness.event(Event::Text("tomb".into()));
    session.harness.run_steps(2);
    session.click("tomb");
    session.stroke(&[(3, 3)]);
    session.click("Add an area");
    session.choose("Amount", "few");
    assert!(session.shows_text("asks for up to 3, but the area is painted on 0"));
    session.stroke(&[(5, 5), (8, 5)]);
    assert!(session.shows_text("No problems"));
    let text = session.text(WELL);
    assert!(text.contains(r#"legend: {'T': Prop("tomb"), 'A': Area("few", Group("weak"))},"#), "{text}");
    assert!(text.contains("\"       o       \"") && session.row(7) == "+.............+");

    session.key(Modifiers::NONE, Key::F5);
    let simulation = start_scene(session.editor().pending_playtest.as_ref().unwrap());
    let floor = simulation.world().resource::<crate::sim::state::CurrentFloor>();
    let mobs = floor.spawns.iter().filter(|spawn| matches!(spawn.kind, SpawnKind::Mob(_)));
    assert!((2..=3).contains(&mobs.count()) && floor.spawns.len() > 8, "it is populated and furnished");
}

#[test]
fn a_selection_is_moved_and_pasted_into_another_room_with_its_legend() {
    let start = ("mods/m/rooms/prison/start.ron", include_str!("../../../tests/fixtures/keeper_start.ron"));
    let data = TempDataFolder::with(&[start]);
    let mut session = session_with_blank_room(&data);
    session.click("room prison/start");
    session.key(Modifiers::NONE, Key::S);
    session.stroke(&[(5, 6), (7, 6)]);
    session.stroke(&[(6, 6), (6, 7)]);
    assert_eq!([session.row(6), session.row(7)], ["##.........C.##", "##Y..K.p.....##"]);
    session.key(Modifiers::COMMAND, Key::C);
    session.click("room mine/well");
    session.key(Modifiers::COMMAND, Key::V);
    session.stroke(&[(4, 4)]);
    assert!(session.row(4) == "#..K.p........#" && session.text(WELL).contains(r#"'K': Prop("keeper")"#));
}

#[test]
fn only_valid_sizes_and_doors_are_offered_and_the_border_is_updated() {
    let mut session = session_with_blank_room(&TempDataFolder::with(&[]));
    session.choose("Designation choice", "BigHall");
    session.click("Doors choice");
    assert_eq!(
        ["Single", "Straight", "Turn", "Tee", "Cross"].map(|doors| session.has_label(doors)),
        [false, true, true, true, false]
    );
    session.click("Turn");
    assert_eq!(
        [session.row(0), session.row(7), session.row(14)],
        ["######+++######", "#.............+", "###############"]
    );
    session.click("left");
    session.click("turned");
    assert!(session.text(WELL).contains("doors: Exactly([Up, Right, Left]),\n    rotate: false,"));

    session.choose("Designation choice", "Arena");
    session.choose("Size choice", "2×2, corner from a kit");
    session.choose("Offset choice", "2: open down, left");
    assert!(
        session.text(WELL).contains(r#"kit: (name: "mine", areas: Turn, offset: 2),"#)
            && session.row(14) == "..............#"
    );
    session.choose("Designation choice", "Boss");
    session.choose("Size choice", "2×2, whole picture");
    assert!(session.row(28) == "#".repeat(29) && !session.text(WELL).contains("kit"));
    session.run_until(|session| session.shows_text("No level uses this room") && session.shows_text("prison/special"));
}

#[test]
fn problems_are_marked_on_their_tiles_and_a_broken_file_opens_as_text() {
    let data = TempDataFolder::with(&[("mods/m/rooms/mine/broken.ron", "(designation: Hub,\ndoo")]);
    let mut session = session_with_blank_room(&data);
    session.key(Modifiers::NONE, Key::E);
    session.stroke(&[(7, 2), (7, 4)]);
    let marked: Vec<_> = session.editor().rooms.open.problems.iter().map(|(at, _)| at.unwrap()).collect();
    assert!(marked == [Tile::new(7, 2), Tile::new(7, 3)] && session.shows_text("an enemy cannot start within 3 tiles"));

    session.click("room mine/broken");
    assert!(session.shows_text("line 2:") && session.harness.query_by_role(Role::MultilineTextInput).is_some());
}

#[test]
fn the_coverage_table_shows_what_fits_and_what_is_missing() {
    let mut session =
        session_with_blank_room(&TempDataFolder::with(&[("mods/m/rooms/collections/a.ron", r#"{"a": ()}"#)]));
    session.key(Modifiers::NONE, Key::E);
    session.stroke(&[(5, 7), (9, 7)]);
    session.choose("Add…", "a");
    assert!(session.text(WELL).contains(r#"joins: {"prison/hubs": 1, "a": 1},"#));
    session.key(Modifiers::NONE, Key::F3);
    session.run_until(|session| session.has_label("1 fit: 5 enemy"));
    assert!(session.harness.query_all_by_label("no room").count() >= 4);
    session.click_nth("1 fit: 5 enemy", 0);
    session.click("mine/well");
    assert_eq!(session.editor().tab, Tab::Rooms);
}

#[test]
fn a_quick_click_in_a_menu_paints_nothing_beneath_it() {
    let mut session = EditorSession::start(&TempDataFolder::with(&[]), ROOM);
    session.click("Symmetry");
    let pos = session.harness.get_by_label("Pinwheel").rect().center();
    let transform = session.editor().rooms.canvas.transform.unwrap();
    // Pan the room under the menu, where it would be in a small window.
    session.key(Modifiers::NONE, Key::Escape);
    session.drag(PointerButton::Middle, &[transform.tile_rect(Tile::new(7, 7)).center(), pos]);
    assert_eq!(session.editor().rooms.canvas.transform.unwrap().tile(pos), Tile::new(7, 7));
    session.click("Symmetry");
    let click =
        |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
    session.harness.input_mut().events.extend([click(true), click(false)]);
    session.harness.run_steps(3);
    assert!(!session.has_label("Pinwheel") && session.text(ROOM) == ROOM_TEXT);
}
