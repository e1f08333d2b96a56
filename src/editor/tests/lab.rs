//! Tests of the level lab, the editor's Levels tab.

use egui_kittest::kittest::NodeT;

use super::*;
use crate::dungeon::Floor;
use crate::dungeon::floor::{RoomId, SpawnKind};

impl EditorSession {
    /// The floor on the map, once it has been generated.
    fn floor(&self) -> Option<&Floor> {
        let job = &self.editor().lab.map.job;
        if job.is_busy() { None } else { job.latest()?.floor.as_ref().ok() }
    }

    /// Enters `text` into the number field at `index` among those labelled `label`.
    pub(super) fn type_into(&mut self, label: &str, index: usize, text: &str) {
        self.focus_number(label, index);
        self.enter(text);
    }

    fn focus_number(&mut self, label: &str, index: usize) {
        let fields = self.harness.get_all_by_label(label);
        fields.filter(|node| node.accesskit_node().role() == Role::SpinButton).nth(index).unwrap().focus();
        self.harness.run_steps(2);
    }
}

/// An editor that shows the map of the prison level.
pub(super) fn start_level_lab(data: &TempDataFolder) -> EditorSession {
    let mut session = EditorSession::start(data, LEVEL);
    session.run_until(|session| session.shows_text("Trace"));
    session
}

fn enemy_count(floor: &Floor) -> usize {
    floor.spawns.iter().filter(|spawn| matches!(spawn.kind, SpawnKind::Mob(_))).count()
}

#[test]
fn a_total_changes_the_map_and_one_value_in_the_file() {
    let data = TempDataFolder::with(&[]);
    let mut session = start_level_lab(&data);
    session.type_into("trash", 0, "40");
    session.run_until(|session| {
        session.floor().is_some_and(|floor| {
            floor.spawns.iter().filter(|spawn| spawn.contents_entry.as_deref() == Some("trash")).count() == 40
        })
    });
    session.save();
    assert_eq!(data.read("mods/my-mod/levels/prison.ron"), LEVEL_TEXT.replace("amount: 37", "amount: 40"));

    let before = enemy_count(session.floor().unwrap());
    session.type_into("trash", 0, "9000");
    session.run_until(|session| session.shows_text("short") && session.floor().is_some());
    assert_eq!(enemy_count(session.floor().unwrap()), before, "the map keeps the last good level");
}

#[test]
fn a_drag_is_one_step_of_the_history() {
    let mut session = start_level_lab(&TempDataFolder::with(&[]));
    let mut fields =
        session.harness.get_all_by_label("trash").filter(|node| node.accesskit_node().role() == Role::SpinButton);
    let start = fields.next().unwrap().rect().center();
    drop(fields);
    session.drag(PointerButton::Primary, &[0.0, 30.0, 60.0, 90.0].map(|across| start + vec2(across, 0.0)));
    assert_ne!(session.text(LEVEL), LEVEL_TEXT);
    session.click("Undo");
    assert_eq!(session.text(LEVEL), LEVEL_TEXT);
}

#[test]
fn one_slider_sets_the_overlap_of_two_shares() {
    let mut session = start_level_lab(&TempDataFolder::with(&[]));
    session.type_into("of rooms get", 0, "80");
    session.type_into("of rooms get", 1, "40");
    session.type_into("overlap", 0, "35");
    assert!(session.text(LEVEL).contains("share: (0.45, 0.85)"));
    session.type_into("overlap", 0, "20");
    let expected =
        LEVEL_TEXT.replace("37, rooms: [Hub]", "37, rooms: [Hub], share: 0.8").replace("share: 0.7", "share: (0.6, 1)");
    assert_eq!(session.text(LEVEL), expected);
}

#[test]
fn steps_are_added_moved_and_removed() {
    let mut session = start_level_lab(&TempDataFolder::with(&[]));
    session.choose("Add…", "Circular");
    let ring = "        (step: Circular(width: 2, height: 2)),\n";
    let boss = "        (step: Boss),\n";
    assert_eq!(session.text(LEVEL), LEVEL_TEXT.replace(boss, &format!("{ring}{boss}")));
    session.click_nth("⏷", 10);
    session.run_until(|session| session.shows_text("it must come before Boss") && session.has_label("⚠"));
    session.click_nth("✖", LEVEL_TEXT.matches("amount").count() + 11);
    assert_eq!(session.text(LEVEL), LEVEL_TEXT);
}

#[test]
fn the_trace_steps_both_ways_and_a_room_on_the_map_is_edited_or_played_from() {
    let mut session = start_level_lab(&TempDataFolder::with(&[]));
    session.key(Modifiers::NONE, Key::Comma);
    assert!(session.shows_text("step 15: secret") && session.shows_text("placed secret at"));
    (0..4).for_each(|_| session.key(Modifiers::NONE, Key::Comma));
    assert!(session.shows_text("step 11: boss") && session.shows_text("placed boss at"));
    (0..5).for_each(|_| session.click("⏵"));
    for overlay in ["Purpose", "Distance", "Score: Beyond", "Content"] {
        session.choose("Overlay", overlay);
    }

    let floor = session.floor().unwrap();
    let id = RoomId::new(5);
    let middle = floor.room(id).bounds().centre();
    let template = session.live().content.name(floor.room(id).parts[0].template).to_owned();
    session.drag(PointerButton::Primary, &[session.editor().lab.map.transform.unwrap().point(middle)]);
    session.click("Play from here");
    let simulation = start_scene(session.editor().pending_playtest.as_ref().unwrap());
    let played = simulation.world().resource::<crate::sim::state::CurrentFloor>();
    assert!(played.spawns.iter().filter(|spawn| spawn.kind == SpawnKind::Player).map(|spawn| spawn.room).eq([id]));
    session.click(&format!("Edit {template}"));
    assert_eq!((session.editor().tab, &session.editor().rooms.path), (Tab::Rooms, &format!("rooms/{template}.ron")));
}

#[test]
fn clicking_a_seed_thumbnail_or_a_failed_seed_in_a_survey_opens_it() {
    let mut session = start_level_lab(&TempDataFolder::with(&[]));
    session.click("Seeds");
    session.run_until(|session| session.has_label("seed 24"));
    session.click("seed 7");
    session.run_until(|session| session.floor().is_some_and(|floor| floor.seed == 7.into()));

    let unbuildable = LEVEL_TEXT.replace("distance: (5, 20)", "distance: (50, 60)");
    let mut session = start_level_lab(&TempDataFolder::with(&[("mods/m/levels/prison.ron", &unbuildable)]));
    session.click("Survey");
    session.click("Run survey");
    session.run_until(|session| session.has_label("seed 3"));
    session.click("Stop");
    session.run_until(|session| session.has_label("Run survey"));
    session.click("seed 3");
    session.run_until(|session| session.shows_text("gives no floor for seed 3") && session.shows_text("rejected"));
}

#[test]
fn an_expanded_step_offers_only_the_fields_that_apply_to_it() {
    let mut session = start_level_lab(&TempDataFolder::with(&[]));
    let row = session.harness.get_by_label("Arena").rect();
    session.drag(PointerButton::Primary, &[Pos2::new(16.0, row.center().y)]);
    session.harness.run_steps(3);
    session.type_into("distance", 1, "12");
    session.click("More…");
    assert!(session.has_label("purpose") && !session.has_label("lay"));
    session.click("required");
    let edited = "(step: Arena, size: OneByTwo, required: false, limits: (distance: (5, 12), clear: 1))";
    assert!(session.text(LEVEL).contains(edited), "{}", session.text(LEVEL));
    session.click_nth("⏷", 6);
    assert!(session.has_label("required"), "it stays unfolded as it moves");
}

#[test]
fn saving_commits_a_number_that_is_still_being_typed() {
    let data = TempDataFolder::with(&[]);
    let mut session = start_level_lab(&data);
    session.focus_number("trash", 0);
    session.retype("31");
    session.save();
    assert_eq!(data.read("mods/my-mod/levels/prison.ron"), LEVEL_TEXT.replace("amount: 37", "amount: 31"));
}
