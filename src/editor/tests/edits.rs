//! Properties of every edit of every room.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::content::Def;
use crate::content::defs::{Designation, Tileset};
use crate::dungeon::Seed;
use crate::editor::room::brush::{self, Brush, Ink, Symmetry, Tool};
use crate::editor::room::casing::Casing;
use crate::editor::room::file::RoomFile;
use crate::editor::room::sheet::{Alphabet, Mark};
use crate::editor::syntax::Document;
use crate::grid::{Bounds, Pose};
use crate::sim::{Intent, Simulation, run};

fn workspace() -> Workspace {
    Workspace::new(Arc::new(Sources::built_in()), "nowhere".into())
}

#[test]
fn writing_back_a_shipped_room_changes_no_byte() {
    let (work, alphabet) = (workspace(), Alphabet(&CONTENT));
    for path in work.all(Kind::Room) {
        let text = work.text(path).unwrap();
        let file = RoomFile::open(text, alphabet).unwrap();
        assert_eq!(file.with_sheet(file.sheet.clone(), alphabet), text, "{path}");
        assert_eq!(file.with_casing(file.casing.clone(), alphabet), text, "{path}");
    }
}

/// Stages `text` as the editor does, and plays it for a moment.
fn play(text: &str, choice: usize) {
    let tilesets = &CONTENT.names()[Tileset::KIND];
    let (tileset, pose) = (tilesets[choice % tilesets.len()].clone(), Pose::all().nth(choice % 8).unwrap());
    let floor =
        Scene::Room { text: text.into(), tileset, pose, seed: Seed::from(choice as u64) }.floor(&CONTENT).unwrap();
    let mut simulation = Simulation::new(&CONTENT, crate::sim::RunConfig::new(Seed::from(1))).unwrap();
    run::start_on(simulation.app.world_mut(), floor);
    (0..40).for_each(|_| simulation.tick(&[Intent::default().walking(glam::Vec2::NEG_Y)]));
    assert!(simulation.report().ticks > 0);
}

#[test]
fn every_shipped_room_can_be_played_by_itself() {
    let work = workspace();
    work.all(Kind::Room).into_iter().enumerate().for_each(|(index, path)| play(work.text(path).unwrap(), index));
}

/// One edit of the room at `path`, decided by `dice`.
fn edit(work: &mut Workspace, path: &mut String, dice: [Index; 8]) {
    let alphabet = Alphabet(&CONTENT);
    let file = RoomFile::open(work.text(path).unwrap(), alphabet).expect("every edit leaves a room that opens");
    let (sheet, tiles) = (&file.sheet, file.sheet.bounds().tiles().collect::<Vec<_>>());
    let stroke = [*dice[1].get(&tiles), *dice[2].get(&tiles)];
    let mark = |glyph, meaning: Option<&str>| Ink::Mark(Some(Mark { glyph, meaning: meaning.map(str::to_owned) }));
    let mut inks = vec![
        Ink::Mark(None),
        mark('e', None),
        mark('C', Some("Prop(\"torch\")")),
        mark('C', Some("Area(1, Mob(\"rat\"))")),
    ];
    inks.extend("#.oH=^ ".chars().map(Ink::Tile));
    let text = match dice[0].index(12) {
        0 => {
            let casing = Casing { designation: *dice[1].get(&Designation::ALL), ..file.casing.clone() }.mended();
            let casing = Casing { build: *dice[2].get(&casing.builds()), ..casing }.mended();
            let casing =
                Casing { doors: dice[3].get(&casing.door_choices()).clone(), offset: dice[4].index(4), ..casing };
            file.with_casing(casing, alphabet)
        }
        1 if file.document.root().get("secondary").is_none_or(|layers| layers.items().len() < 3) => {
            file.with_new_layer()
        }
        2 => {
            let patch = brush::copy(sheet, Bounds::between(stroke[0], stroke[1]));
            file.with_sheet(brush::paste(sheet, &patch, dice[3].get(&tiles).xy() - stroke[0].xy()), alphabet)
        }
        3 => file.without_entry('C', alphabet),
        4 => {
            let Ok(new) = work.vacancy(Kind::Room, &format!("mine/{}", dice[1].index(3))) else { return };
            return work.rename(&std::mem::replace(path, new.clone()), &new);
        }
        5 => {
            work.remove(path);
            return *path = (*dice[1].get(&work.all(Kind::Room))).into();
        }
        6 => {
            let level = Document::parse(work.text(LEVEL).unwrap()).unwrap();
            let steps = level.root().get("steps").unwrap();
            let at = dice[1].index(steps.items().len() - 1);
            let splices = [steps.swap(at), steps.insert(at, "(step: Single)"), steps.remove(at)];
            return work.edit(LEVEL, level.with(dice[2].get(&splices).clone()));
        }
        _ => {
            let tool = *dice[3].get(&[Tool::Brush, Tool::Line, Tool::Rectangle, Tool::Outline, Tool::Fill]);
            let (ink, symmetry) = (dice[4].get(&inks).clone(), *dice[5].get(&Symmetry::ALL));
            file.with_sheet(
                Brush { tool, ink, layer: dice[6].index(3) / 2, symmetry }.paint(sheet, &stroke, alphabet),
                alphabet,
            )
        }
    };
    let comments =
        |text: &str| text.lines().filter_map(|line| Some(line.split_once("//")?.1.to_owned())).collect::<Vec<_>>();
    assert_eq!(comments(&text), comments(file.document.text()));
    let problems = CONTENT.read_template(&text).1;
    let is_mechanical = |message: &str| {
        ["edge of a room", "`doors`", "characters, not", "rows, but", "legend", "twice", "cannot have"]
            .iter()
            .any(|cause| message.contains(cause))
    };
    let mechanical: Vec<_> = problems.iter().filter(|problem| is_mechanical(&problem.message)).collect();
    assert!(mechanical.is_empty(), "{mechanical:?} in\n{text}");
    work.edit(path, text);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn random_edits_all_undo_and_all_redo(first: Index, edits in prop::collection::vec(any::<[Index; 8]>(), 1..30)) {
        let mut work = workspace();
        let mut path = (*first.get(&work.all(Kind::Room))).to_owned();
        let mut states = vec![work.edits()];
        for dice in edits {
            edit(&mut work, &mut path, dice);
            work.seal();
            states.push(work.edits());
        }
        states.dedup();
        play(work.text(&path).unwrap(), states.len());
        for state in states.iter().rev().skip(1) {
            work.undo();
            prop_assert_eq!(&work.edits(), state);
        }
        prop_assert!(!work.can_undo() && work.unsaved().len() == 0);
        for state in &states[1..] {
            work.redo();
            prop_assert_eq!(&work.edits(), state);
        }
        prop_assert!(!work.can_redo());
    }
}
