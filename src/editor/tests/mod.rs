//! Tests of the editor with no window: its panels under egui_kittest, and its files in a real folder.

mod definitions;
mod edits;
mod files;
mod form;
mod form_edits;
mod lab;
mod rooms;

use bevy_egui::egui::accesskit::Role;
use bevy_egui::egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::workspace::FileKind;
use super::*;
use crate::content::testing::BUILT_IN;
use crate::content::{BrokenMods, Layers, Sources};
use crate::grid::Tile;
use crate::live::tests::{TempDataFolder, eventually};
use crate::sim::Simulation;

const ROOM: &str = "rooms/prison/bridge.ron";
const ROOM_TEXT: &str = include_str!("../../../rooms/prison/bridge.ron");
const LEVEL: &str = "levels/prison.ron";
const LEVEL_TEXT: &str = include_str!("../../../levels/prison.ron");

/// The run that playing `scene` starts.
fn start_scene(scene: &PreviewScene) -> Simulation {
    let mut simulation = Simulation::empty(&BUILT_IN);
    simulation.frame(|world| scene.start(world, true)).unwrap();
    simulation
}

/// An editor on a temporary data folder, with methods that simulate user input.
struct EditorSession {
    harness: Harness<'static, (Editor, LiveContent)>,
    /// Keeps the temporary folder alive.
    _data: TempDataFolder,
}

impl EditorSession {
    fn start(data: &TempDataFolder, path: &str) -> Self {
        let live = LiveContent::start(Layers { broken_mods: BrokenMods::KeepGoodFiles, ..data.layers() }).unwrap();
        let editor = Editor::new(&live, &data.file(""), Some(path.into()));
        let show = |ui: &mut Ui, (editor, live): &mut (Editor, LiveContent)| {
            live.poll();
            editor.show(ui, live, None);
        };
        let mut harness = Harness::builder().with_size(vec2(1400.0, 1500.0)).build_ui_state(show, (editor, live));
        widgets::apply_theme(&harness.ctx);
        harness.run_steps(3);
        Self { harness, _data: data.clone() }
    }

    fn editor(&self) -> &Editor {
        &self.harness.state().0
    }

    fn live(&self) -> &LiveContent {
        &self.harness.state().1
    }

    fn text(&self, path: &str) -> &str {
        self.editor().workspace.text(path).unwrap()
    }

    /// Whether any widget's label contains `text`.
    fn shows_text(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// Whether any widget has exactly this label.
    fn has_label(&self, label: &str) -> bool {
        self.harness.query_all_by_label(label).next().is_some()
    }

    /// Runs frames until the content has been reloaded and `condition` is true.
    #[track_caller]
    fn run_until(&mut self, condition: impl Fn(&Self) -> bool) {
        eventually(|| {
            self.harness.step();
            self.live().is_up_to_date() && condition(self)
        });
        self.harness.step();
    }

    /// Clicks the last widget with `label`, which is the one in the open menu or dialog if there is one.
    #[track_caller]
    fn click(&mut self, label: &str) {
        self.harness.get_all_by_label(label).next_back().unwrap().scroll_to_me();
        self.harness.run_steps(3);
        self.harness.get_all_by_label(label).next_back().unwrap().click();
        self.harness.run_steps(3);
    }

    #[track_caller]
    fn click_nth(&mut self, label: &str, index: usize) {
        self.harness.get_all_by_label(label).nth(index).unwrap().click();
        self.harness.run_steps(3);
    }

    /// Opens the drop-down list or menu labelled `list`, and clicks `option`.
    #[track_caller]
    fn choose(&mut self, list: &str, option: &str) {
        self.click(list);
        self.click(option);
    }

    fn key(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.harness.run_steps(3);
    }

    fn save(&mut self) {
        self.key(Modifiers::COMMAND, Key::S);
    }

    /// Replaces the text of the focused field, and presses Enter.
    fn enter(&mut self, text: &str) {
        self.retype(text);
        self.key(Modifiers::NONE, Key::Enter);
    }

    /// Replaces the text of the focused field, typing one character on each frame.
    fn retype(&mut self, text: &str) {
        self.key(Modifiers::COMMAND, Key::A);
        text.chars().for_each(|glyph| self.harness.event(Event::Text(glyph.into())));
    }

    /// Enters `text` into the field at `index` among those with `role`.
    #[track_caller]
    fn enter_in(&mut self, role: Role, index: usize, text: &str) {
        self.harness.get_all_by_role(role).nth(index).unwrap().focus();
        self.harness.run_steps(2);
        self.enter(text);
    }

    fn drag(&mut self, button: PointerButton, points: &[Pos2]) {
        let click = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        self.harness.hover_at(points[0]);
        self.harness.event(click(points[0], true));
        points.iter().for_each(|&point| self.harness.hover_at(point));
        self.harness.event(click(points[points.len() - 1], false));
        self.harness.run_steps(2);
    }

    /// Drags with `button` through `tiles` of the canvas, each given as x and y.
    fn stroke_with(&mut self, button: PointerButton, tiles: &[(i32, i32)]) {
        let transform = self.editor().rooms.canvas.transform.unwrap();
        self.drag(
            button,
            &tiles.iter().map(|&(x, y)| transform.tile_rect(Tile::new(x, y)).center()).collect::<Vec<_>>(),
        );
    }

    /// Paints through `tiles` with the left button.
    fn stroke(&mut self, tiles: &[(i32, i32)]) {
        self.stroke_with(PointerButton::Primary, tiles);
    }

    /// Row `y` of the open template, with its markers drawn over its tiles.
    fn row(&self, y: usize) -> String {
        let row = self.editor().rooms.open.file.as_ref().unwrap().grid.rows().nth(y).unwrap();
        row.iter()
            .map(|grid_tile| grid_tile.marker.as_ref().map_or(grid_tile.tiles[0], |marker| marker.glyph))
            .collect()
    }

    fn new_room(&mut self, name: &str) {
        self.click("New");
        self.enter(name);
    }
}
