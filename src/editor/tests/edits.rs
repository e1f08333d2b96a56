//! Property tests of edits to the built-in room templates.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::content::Def;
use crate::content::defs::{Designation, TileDef, Tileset};
use crate::content::syntax::RonDocument;
use crate::dungeon::Seed;
use crate::editor::room::brush::{self, Brush, BrushPaint, Symmetry, Tool};
use crate::editor::room::file::TemplateFile;
use crate::editor::room::grid::{SpotMarker, TileGlyphs};
use crate::editor::room::spec::TemplateSpec;
use crate::grid::{Bounds, Pose};
use crate::sim::Intent;

fn built_in_workspace() -> Workspace {
    Workspace::new(Arc::new(Sources::built_in()), "nowhere".into())
}

#[test]
fn writing_back_a_shipped_room_changes_no_byte() {
    let workspace = built_in_workspace();
    let glyphs = TileGlyphs(&BUILT_IN);
    for path in workspace.all(FileKind::Room) {
        let text = workspace.text(path).unwrap();
        let file = TemplateFile::open(text, glyphs).unwrap();
        assert_eq!(file.with_grid(file.grid.clone(), glyphs), text, "{path}");
        assert_eq!(file.with_spec(file.spec.clone(), glyphs), text, "{path}");
    }
}

#[test]
fn a_tile_without_a_glyph_is_painted_through_the_legend_and_turns_with_the_symmetry() {
    let glyphs = TileGlyphs(&BUILT_IN);
    let blank = crate::editor::room::file::blank_room(&BUILT_IN, Designation::Hub, None);
    let is_belt = |tile: &TileDef| tile.points.as_ref().is_some_and(|points| points.carries.is_some());
    let (belt, _) = BUILT_IN.all::<TileDef>().find(|(_, tile)| is_belt(tile)).unwrap();
    let paint = |text: &str, glyph| {
        let file = TemplateFile::open(text, glyphs).unwrap();
        let brush =
            Brush { tool: Tool::Brush, paint: BrushPaint::Tile(glyph), layer: 0, symmetry: Symmetry::Rotational };
        file.with_grid(brush.apply_stroke(&file.grid, &[crate::grid::Tile::new(4, 4)], glyphs), glyphs)
    };
    let painted = paint(&blank, glyphs.glyph(belt));
    assert!(painted.is_ascii() && painted.matches("Tile(").count() == 4, "{painted}");
    let (template, problems) = BUILT_IN.read_template(&painted);
    assert!(problems.is_empty() && template.unwrap().tile_variants[0][crate::grid::Tile::new(4, 4)] == Some(belt));
    assert_eq!(paint(&painted, glyphs.floor()), blank);
}

/// Builds a floor from `text` as the editor's preview does, and simulates it for 40 ticks. `choice` picks the tileset,
/// orientation and seed.
fn play(text: &str, choice: usize) {
    let tilesets = &BUILT_IN.names()[Tileset::KIND];
    let tileset = tilesets[choice % tilesets.len()].clone();
    let pose = Pose::all().nth(choice % 8).unwrap();
    let mut simulation =
        start_scene(&PreviewScene::Room { text: text.into(), tileset, pose, seed: Seed::from(choice as u64) });
    (0..40).for_each(|_| simulation.tick(&[Intent::default().walking(glam::Vec2::NEG_Y)]));
    assert!(simulation.report().ticks > 0);
}

#[test]
fn every_shipped_room_can_be_played_by_itself() {
    let workspace = built_in_workspace();
    workspace
        .all(FileKind::Room)
        .into_iter()
        .enumerate()
        .for_each(|(index, path)| play(workspace.text(path).unwrap(), index));
}

/// Makes one random edit, usually to the template at `path`.
fn make_random_edit(workspace: &mut Workspace, path: &mut String, choices: [Index; 8]) {
    let glyphs = TileGlyphs(&BUILT_IN);
    let file = TemplateFile::open(workspace.text(path).unwrap(), glyphs).expect("every edit leaves a room that opens");
    let grid = &file.grid;
    let tiles = file.grid.bounds().tiles().collect::<Vec<_>>();
    let stroke = [*choices[1].get(&tiles), *choices[2].get(&tiles)];
    let marker = |glyph, legend_entry: Option<&str>| {
        BrushPaint::Marker(Some(SpotMarker { glyph, legend_entry: legend_entry.map(str::to_owned) }))
    };
    let mut paints = vec![
        BrushPaint::Marker(None),
        marker('e', None),
        marker('C', Some("Prop(\"torch\")")),
        marker('C', Some("Area(1, Mob(\"rat\"))")),
    ];
    paints.extend("#.oH=^ ".chars().map(BrushPaint::Tile));
    let without_glyphs: Vec<_> = BUILT_IN.all::<TileDef>().filter(|(_, tile)| tile.glyph.is_none()).collect();
    paints.push(BrushPaint::Tile(glyphs.glyph(choices[7].get(&without_glyphs).0)));
    let text = match choices[0].index(12) {
        0 => {
            let spec =
                TemplateSpec { designation: *choices[1].get(&Designation::ALL), ..file.spec.clone() }.corrected();
            let spec = TemplateSpec { size: *choices[2].get(&spec.size_choices()), ..spec }.corrected();
            let spec = TemplateSpec {
                doors: choices[3].get(&spec.door_choices()).clone(),
                offset: choices[4].index(4),
                ..spec
            };
            file.with_spec(spec, glyphs)
        }
        1 if file.document.root().get("secondary").is_none_or(|layers| layers.items().len() < 3) => {
            file.with_new_layer()
        }
        2 => {
            let patch = brush::copy(grid, Bounds::between(stroke[0], stroke[1]));
            file.with_grid(brush::paste(grid, &patch, choices[3].get(&tiles).xy() - stroke[0].xy()), glyphs)
        }
        3 => file.without_entry('C', glyphs),
        4 => {
            let new = DefName::new(FileKind::Room.name(), &format!("mine/{}", choices[1].index(3)));
            let Ok(new_path) = workspace.new_file_path(&new) else { return };
            return workspace.rename(&FileKind::Room.def(&std::mem::replace(path, new_path)), &new);
        }
        5 => {
            workspace.remove(&FileKind::Room.def(path));
            return *path = (*choices[1].get(&workspace.all(FileKind::Room))).into();
        }
        6 => {
            let level = RonDocument::parse(workspace.text(LEVEL).unwrap()).unwrap();
            let steps = level.root().get("steps").unwrap();
            let index = choices[1].index(steps.items().len() - 1);
            let text_edits =
                [steps.move_item(index, index + 1), steps.insert(index, "(step: Single)"), steps.remove(index)];
            return workspace.edit(LEVEL, level.text_with(choices[2].get(&text_edits).clone()));
        }
        _ => {
            let tool = *choices[3].get(&[Tool::Brush, Tool::Line, Tool::Rectangle, Tool::Outline, Tool::Fill]);
            let paint = choices[4].get(&paints).clone();
            let symmetry = *choices[5].get(&Symmetry::ALL);
            file.with_grid(
                Brush { tool, paint, layer: choices[6].index(3) / 2, symmetry }.apply_stroke(grid, &stroke, glyphs),
                glyphs,
            )
        }
    };
    let comments =
        |text: &str| text.lines().filter_map(|line| Some(line.split_once("//")?.1.to_owned())).collect::<Vec<_>>();
    assert_eq!(comments(&text), comments(file.document.text()));
    let problems = BUILT_IN.read_template(&text).1;
    let is_structural = |message: &str| {
        ["edge of a room", "`doors`", "characters, not", "rows, but", "legend", "twice", "cannot have"]
            .iter()
            .any(|cause| message.contains(cause))
    };
    let structural: Vec<_> = problems.iter().filter(|problem| is_structural(&problem.message)).collect();
    assert!(structural.is_empty(), "{structural:?} in\n{text}");
    workspace.edit(path, text);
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
        let mut workspace = built_in_workspace();
        let mut path = (*first.get(&workspace.all(FileKind::Room))).to_owned();
        let mut states = vec![workspace.edits()];
        for choices in edits {
            make_random_edit(&mut workspace, &mut path, choices);
            workspace.end_undo_step();
            states.push(workspace.edits());
        }
        states.dedup();
        play(workspace.text(&path).unwrap(), states.len());
        for state in states.iter().rev().skip(1) {
            workspace.undo();
            prop_assert_eq!(&workspace.edits(), state);
        }
        prop_assert!(!workspace.can_undo() && workspace.unsaved().len() == 0);
        for state in &states[1..] {
            workspace.redo();
            prop_assert_eq!(&workspace.edits(), state);
        }
        prop_assert!(!workspace.can_redo());
    }
}
