//! The preview panel, which is transparent so that the game's camera shows through it, and its controls.

use bevy_egui::egui::{self, Button, Key, Rect, Ui};

use crate::content::defs::{LevelDef, Template, Tileset};
use crate::content::{Content, Def};
use crate::dungeon::Seed;
use crate::editor::scene::PreviewScene;
use crate::editor::widgets::{dropdown, shortcut_button, unmodified};
use crate::grid::{Pose, Turns};

pub(in crate::editor) struct RoomPreview {
    /// The panel's rectangle in the last frame, in points.
    pub pane: Rect,
    /// The name of the theme that the template is shown in.
    tileset: String,
    /// How the template is mirrored and rotated.
    pose: Pose,
    seed: u64,
}

impl RoomPreview {
    pub fn new(content: &Content) -> Self {
        let tileset = content.names()[Tileset::KIND][0].clone();
        Self {
            pane: Rect::from_min_size(Default::default(), egui::vec2(400.0, 300.0)),
            tileset,
            pose: Pose::default(),
            seed: 1,
        }
    }

    /// Resets the pose, and selects the tileset of the first level that uses the template called `name`.
    pub(super) fn reset_for(&mut self, content: &Content, name: &str) {
        let room = content.find::<Template>(name).ok();
        let uses_room = |level: &LevelDef| level.catalogue.templates().any(|other| Some(other) == room);
        let level = content
            .all::<LevelDef>()
            .min_by_key(|(_, level)| (!uses_room(level), !level.is_in_campaign(), level.depth));
        if let Some((_, level)) = level {
            self.tileset = content.name(level.tileset).into();
        }
        self.pose = Pose::default();
    }

    pub(super) fn scene(&self, text: &str) -> PreviewScene {
        PreviewScene::Room {
            text: text.into(),
            tileset: self.tileset.clone(),
            pose: self.pose,
            seed: Seed::from(self.seed),
        }
    }

    pub(super) fn controls(&mut self, ui: &mut Ui, content: &Content) {
        let tilesets = content.names()[Tileset::KIND].iter().map(|name| (name.clone(), name.clone()));
        if let Some(name) = dropdown(ui, "Tileset", &self.tileset, tilesets) {
            self.tileset = name;
        }
        let turns = self.pose.turns.count();
        if shortcut_button(
            ui,
            Button::new(format!("Turn {}°", turns * 90)),
            true,
            unmodified(Key::Q),
            "Turn the preview",
        ) {
            self.pose.turns = Turns::ALL[(turns + 1) % Turns::ALL.len()];
        }
        let mirror = Button::selectable(self.pose.mirrored, "Mirror").frame_when_inactive(true);
        if shortcut_button(ui, mirror, true, unmodified(Key::W), "Mirror the preview") {
            self.pose.mirrored = !self.pose.mirrored;
        }
        let help = "Other furniture, enemies and secondary layers";
        if shortcut_button(ui, Button::new("Next seed"), true, unmodified(Key::N), help) {
            self.seed = self.seed.wrapping_add(1);
        }
        ui.add(egui::DragValue::new(&mut self.seed).speed(0.1));
    }
}
