//! Tests of the Content tab, and of the advice, pack and import that go with it.

use super::*;
use crate::content::defs::{MobDef, RelicDef, ShotDef, Sprite, Template, WeaponDef};
use crate::content::syntax::RonDocument;
use crate::content::{Def, FileLayout};

impl EditorSession {
    /// An editor whose Content tab shows the `kind` called `name`.
    pub(super) fn showing(data: &TempDataFolder, kind: &'static str, name: &str) -> Self {
        let mut session = Self::start(data, ROOM);
        session.show(kind, name);
        session
    }

    pub(super) fn show(&mut self, kind: &'static str, name: &str) {
        self.harness.state_mut().0.open_definition(DefName::new(kind, name));
        self.harness.run_steps(2);
    }

    fn definition(&self, kind: &'static str, name: &str) -> String {
        self.editor().workspace.definition(&DefName::new(kind, name)).unwrap().text.clone()
    }

    fn settle(&mut self) {
        self.run_until(|session| session.live().edits == session.editor().workspace.edits());
        assert_eq!(self.live().errors, []);
    }
}

#[test]
fn a_change_to_a_built_in_definition_is_a_patch_that_goes_when_the_value_is_set_back() {
    let data = TempDataFolder::with(&[]);
    let mut session = EditorSession::showing(&data, MobDef::KIND, "rat");
    session.type_into("health", 0, "30");
    session.type_into("speed", 0, "2.5");
    session.save();
    let file = "mods/my-mod/assets/mobs/rat.ron";
    assert_eq!(data.read(file), "{\n    \"rat\": Patch(health: 30, build: Patch(speed: 2.5)),\n}\n");
    session.run_until(|session| {
        session.live().content[session.live().content.find::<MobDef>("rat").unwrap()].health.0 == 30
    });
    session.type_into("health", 0, "7");
    session.type_into("speed", 0, "4.3");
    session.save();
    assert!(!data.file(file).exists());
}

#[test]
fn a_change_to_the_users_own_definition_changes_only_its_bytes() {
    let file = "mods/m/assets/mobs/mine.ron";
    let text = "{\r\n    // Slimy.\r\n    \"newt\": BasedOn(\"rat\", Patch(health: 9 /* tough */)),\r\n    \"eft\": BasedOn(\"newt\"),\r\n}";
    let data = TempDataFolder::with(&[(file, text)]);
    let mut session = EditorSession::showing(&data, MobDef::KIND, "newt");
    session.type_into("health", 0, "12");
    session.show(MobDef::KIND, "eft");
    session.type_into("health", 0, "3");
    session.save();
    assert_eq!(data.read(file), text.replace("9 /*", "12 /*").replace("(\"newt\")", "(\"newt\", Patch(health: 3))"));
}

#[test]
fn a_rename_updates_every_reference_and_undoes_in_one_step() {
    let file = "mods/m/assets/projectiles/mine.ron";
    let data = TempDataFolder::with(&[(file, r#"{"big_dart": BasedOn("dart", Patch(width: 1))}"#)]);
    let mut session = EditorSession::showing(&data, ShotDef::KIND, "dart");
    let users = BUILT_IN.users_of(&DefName::new(ShotDef::KIND, "dart"));
    session.click("Rename");
    session.enter("bolt of mine");
    session.settle();
    let content = &session.live().content;
    assert!(!users.is_empty() && content.find::<ShotDef>("dart").is_err());
    assert_eq!(content.users_of(&DefName::new(ShotDef::KIND, "bolt of mine")), users);
    assert!(session.text("assets/projectiles/mine.ron").contains(r#"BasedOn("bolt of mine""#));
    session.click("Undo");
    assert!(session.shows_text("All saved"));
}

#[test]
fn a_blank_definition_of_the_common_kinds_loads_and_one_of_any_kind_can_be_read() {
    for kind in FileLayout::kinds().filter(|kind| matches!(FileLayout::of_kind(kind), FileLayout::Map(_))) {
        let text = dialogs::blank_definition(&BUILT_IN, kind);
        assert!(RonDocument::parse(&text).is_some(), "{kind}: {text}");
        if [
            MobDef::KIND,
            WeaponDef::KIND,
            RelicDef::KIND,
            ShotDef::KIND,
            "prop",
            "scroll",
            "sound",
            "loot table",
            "enemy collection",
        ]
        .contains(&kind)
        {
            let loaded = Sources::built_in().with_definition(&DefName::new(kind, "blank"), &text).reload(&BUILT_IN);
            loaded.unwrap_or_else(|errors| panic!("{errors}"));
        }
    }
}

#[test]
fn a_new_mob_is_made_advised_on_packed_and_installed() {
    let data = TempDataFolder::with(&[]);
    let mut session = EditorSession::showing(&data, MobDef::KIND, "guard");
    session.click("Duplicate");
    session.enter("night_watch");
    session.settle();
    assert!(session.definition(MobDef::KIND, "night_watch").contains("name: \"Night Watch\""));
    session.click("Advise");
    session.run_until(|session| session.has_label("Apply"));
    session.click("Apply");
    assert!(session.definition(MobDef::KIND, "night_watch").contains("joins: {"));
    session.harness.state_mut().0.advice = None;

    session.click("Pack…");
    session.harness.get_by_role_and_label(Role::TextInput, "Name").focus();
    session.harness.run_steps(2);
    session.enter("Night/\"shift\"");
    session.click("Pack");
    session.run_until(|session| session.shows_text("Packed as"));
    let fresh = TempDataFolder::with(&[]);
    let mut live = LiveContent::start(fresh.layers()).unwrap();
    assert_eq!(live.files.install(&data.file("packed/Night__shift_.zip")).unwrap(), "Night/\"shift\"");
    assert!(live.files.sources.reload(&BUILT_IN).unwrap().find::<MobDef>("night_watch").is_ok());
}

#[test]
fn a_state_is_renamed_with_its_transitions_and_an_effect_is_dragged_into_another_list() {
    let mob = r#"{"newt": BasedOn("rat", Patch(triggers: [(on: Hit, effects: [Perish]), (on: End, effects: [Kick, Face])]))}"#;
    let mut session =
        EditorSession::showing(&TempDataFolder::with(&[("mods/m/assets/mobs.ron", mob)]), MobDef::KIND, "newt");
    session.harness.set_size(vec2(1600.0, 2600.0));
    session.harness.run_steps(3);
    session.harness.get_all_by_value("panic").next().unwrap().focus();
    session.harness.run_steps(2);
    session.enter("flee");
    assert!(session.definition(MobDef::KIND, "newt").contains(r#"go: "flee""#));
    let handles: Vec<_> = session.harness.get_all_by_label("☰").map(|handle| handle.rect().center()).collect();
    let [.., perish, _, _, face] = handles[..] else { panic!("{handles:?}") };
    session.drag(PointerButton::Primary, &[face, face - vec2(0.0, 30.0), perish, perish]);
    let text = session.definition(MobDef::KIND, "newt");
    assert!(text.contains("effects: [Face, Perish]") && text.contains("effects: [Kick]"), "{text}");
}

#[test]
fn a_removed_definition_is_still_listed_and_can_be_restored() {
    let data = TempDataFolder::with(&[]);
    let mut session = EditorSession::showing(&data, WeaponDef::KIND, "flask_rack");
    session.choose("Delete", "Delete");
    session.save();
    session.settle();
    assert!(session.live().content.find::<WeaponDef>("flask_rack").is_err());
    session.choose("weapon flask_rack", "Restore");
    session.save();
    session.settle();
    assert!(session.live().content.find::<WeaponDef>("flask_rack").is_ok());
}

#[test]
fn a_dropped_map_is_imported_once_its_names_are_mapped() {
    let map = crate::import::map_of_room(&BUILT_IN, &DefName::new(Template::KIND, "prison/bridge")).unwrap();
    let data = TempDataFolder::with(&[("span.tmx", &map.replace("type=\"pit\"", "type=\"Abyss\""))]);
    let mut session = EditorSession::showing(&data, Sprite::KIND, "mobs/rat");
    let (editor, live) = session.harness.state_mut();
    editor.take_dropped_file(live, &data.file("span.tmx"));
    session.harness.run_steps(3);
    session.click("Abyss");
    session.enter("tile:pit");
    session.click("Import");
    assert!(
        data.file("mods/my-mod/rooms/prison/span.ron").exists()
            && session.editor().rooms.path == "rooms/prison/span.ron"
    );
}
