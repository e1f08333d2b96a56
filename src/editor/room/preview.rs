//! A hole in the editor through which the game's camera is seen, and the choice of what it sees.

use bevy_egui::egui::{self, Align2, Button, FontId, Key, Rect, Ui};

use crate::content::defs::{LevelDef, Template, Tileset};
use crate::content::{Content, Def};
use crate::dungeon::Seed;
use crate::editor::scene::Scene;
use crate::editor::widgets::{MUTED, VOID, command, pick, plain};
use crate::grid::{Pose, Turns};

pub(in crate::editor) struct Preview {
    /// Where it was last left open, in points.
    pub pane: Rect,
    tileset: String,
    pose: Pose,
    seed: u64,
}

impl Preview {
    pub fn new(content: &Content) -> Self {
        let tileset = content.names()[Tileset::KIND][0].clone();
        Self {
            pane: Rect::from_min_size(Default::default(), egui::vec2(400.0, 300.0)),
            tileset,
            pose: Pose::default(),
            seed: 1,
        }
    }

    /// Takes the tileset of the first level that could lay the room called `name`, and the room as it is drawn.
    pub(super) fn suit(&mut self, content: &Content, name: &str) {
        let room = content.find::<Template>(name).ok();
        let lays = |level: &LevelDef| level.catalogue.templates().any(|other| Some(other) == room);
        let level = content.all::<LevelDef>().min_by_key(|(_, level)| (!lays(level), level.depth));
        level.into_iter().for_each(|(_, level)| self.tileset = content.name(level.tileset).into());
        self.pose = Pose::default();
    }

    pub(super) fn scene(&self, text: &str) -> Scene {
        Scene::Room { text: text.into(), tileset: self.tileset.clone(), pose: self.pose, seed: Seed::from(self.seed) }
    }

    pub(super) fn window(&mut self, ui: &mut Ui, has_picture: bool) {
        self.pane = ui.available_rect_before_wrap();
        ui.allocate_rect(self.pane, egui::Sense::hover());
        if !has_picture {
            ui.painter().rect_filled(self.pane, 0.0, VOID);
            ui.painter().text(
                self.pane.center(),
                Align2::CENTER_CENTER,
                "No preview",
                FontId::proportional(14.0),
                MUTED,
            );
        }
    }

    pub(super) fn controls(&mut self, ui: &mut Ui, content: &Content) {
        let tilesets = content.names()[Tileset::KIND].iter().map(|name| (name.clone(), name.clone()));
        pick(ui, "Tileset", &self.tileset, tilesets).into_iter().for_each(|name| self.tileset = name);
        let turns = self.pose.turns.count();
        if command(ui, Button::new(format!("Turn {}°", turns * 90)), true, plain(Key::Q), "Turn the preview") {
            self.pose.turns = Turns::ALL[(turns + 1) % Turns::ALL.len()];
        }
        let mirror = Button::selectable(self.pose.mirrored, "Mirror").frame_when_inactive(true);
        self.pose.mirrored ^= command(ui, mirror, true, plain(Key::W), "Mirror the preview");
        let help = "Other furniture, enemies and secondary layers";
        self.seed = self.seed.wrapping_add(command(ui, Button::new("Next seed"), true, plain(Key::N), help).into());
        ui.add(egui::DragValue::new(&mut self.seed).speed(0.1));
    }
}
