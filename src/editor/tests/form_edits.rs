//! A property test of the forms: random controls of every kind of definition are used, and everything must undo.

use egui_kittest::kittest::NodeT;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::content::FileLayout;

/// Uses one random control of the open form and, if that opens a list, picks from it.
fn use_a_control(session: &mut EditorSession, rng: &mut ChaCha8Rng) {
    let top = session.harness.get_by_label("Advise").rect().left_bottom();
    let right = session.editor().definitions.sandbox.pane.left();
    let roles = [Role::Button, Role::ComboBox, Role::SpinButton, Role::Slider, Role::CheckBox, Role::TextInput];
    let controls = |session: &EditorSession| {
        let nodes = roles.iter().flat_map(|&role| session.harness.query_all_by_role(role));
        let usable = nodes.filter(|node| {
            node.accesskit_node().label().as_deref() != Some("➡") && !node.accesskit_node().is_disabled()
        });
        usable.map(|node| (node.rect().center(), node.accesskit_node().role())).collect::<Vec<_>>()
    };
    let before = controls(session);
    let in_form: Vec<_> = before
        .iter()
        .filter(|(at, _)| (top.x..right).contains(&at.x) && (top.y + 8.0..1400.0).contains(&at.y))
        .collect();
    let Some(&&(at, role)) = in_form.choose(rng) else { return };
    session.drag(PointerButton::Primary, &[at]);
    match role {
        Role::SpinButton => session.enter(&rng.random_range(-2..40).to_string()),
        Role::TextInput => session.enter(["a\"b\\", "é // x", ""].choose(rng).unwrap()),
        _ if egui::Popup::is_any_open(&session.harness.ctx) => {
            let options: Vec<_> =
                controls(session).into_iter().filter(|control| !before.contains(control)).take(10).collect();
            options.choose(rng).into_iter().for_each(|&(at, _)| session.drag(PointerButton::Primary, &[at]));
            session.key(Modifiers::NONE, Key::Escape);
        }
        _ => {}
    }
}

#[test]
fn any_edit_through_any_form_undoes_to_the_same_bytes() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let files = Sources::built_in().files;
    let mut edit_count = 0;
    for is_own in [false, true] {
        let data = TempDataFolder::with(&[]);
        let own_files =
            files.iter().filter(|file| is_own && file.path.starts_with("assets/") && file.path.ends_with(".ron"));
        own_files.clone().for_each(|file| data.write(&format!("mods/m/{}", file.path), &file.text));
        let mut session = EditorSession::start(&data, ROOM);
        for kind in FileLayout::kinds().filter(|kind| matches!(FileLayout::of_kind(kind), FileLayout::Map(_))) {
            let def = DefName::new(kind, BUILT_IN.names()[kind].choose(&mut rng).unwrap());
            session.show(kind, &def.name);
            let mut states = vec![session.editor().workspace.edits()];
            for _ in 0..5 {
                use_a_control(&mut session, &mut rng);
                session.harness.state_mut().0.workspace.end_undo_step();
                states.push(session.editor().workspace.edits());
                assert!(session.editor().workspace.definition(&def).is_some(), "{def}: {states:?}");
            }
            states.dedup();
            edit_count += states.len() - 1;
            let workspace = &mut session.harness.state_mut().0.workspace;
            for state in states.iter().rev().skip(1) {
                assert!(
                    std::iter::from_fn(|| workspace.undo().map(|_| workspace.edits())).any(|undone| undone == *state),
                    "{def}"
                );
            }
            assert!(
                workspace.unsaved().len() == 0
                    && workspace.definition(&def).unwrap().text == BUILT_IN.text_of(&def).unwrap(),
                "{def}"
            );
        }
        session.save();
        own_files.for_each(|file| assert_eq!(data.read(&format!("mods/m/{}", file.path)), file.text));
    }
    assert!(edit_count > 180, "{edit_count}");
}
