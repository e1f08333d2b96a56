//! Lays out the editor without a window, for the workshop benchmark.

use std::path::Path;

use bevy_egui::egui;

use super::Editor;
use crate::content::syntax::RonDocument;
use crate::content::{DefName, Diagnostics, FileLayout, Layers};
use crate::live::LiveContent;
use crate::sim::Simulation;

/// The editor, on the mods of a data folder.
pub struct OffscreenEditor {
    editor: Editor,
    live: LiveContent,
    context: egui::Context,
    simulation: Simulation,
}

impl OffscreenEditor {
    /// Fails if the content has errors.
    pub fn new(data_folder: &Path) -> Result<Self, Diagnostics> {
        let live = LiveContent::start(Layers { mods: Some(data_folder.join("mods")), ..Layers::default() })?;
        Diagnostics::check(live.errors.clone())?;
        let (editor, simulation) = (Editor::new(&live, data_folder, None), Simulation::empty(&live.content));
        Ok(Self { editor, live, context: egui::Context::default(), simulation })
    }

    /// How many definitions there are.
    pub fn count(&self) -> usize {
        self.live.content.def_names().count()
    }

    /// Opens the `kind` called `name`.
    pub fn open(&mut self, kind: &str, name: &str) {
        let kind = FileLayout::kinds().find(|other| *other == kind).expect("the kind exists");
        self.editor.open_definition(DefName::new(kind, name));
    }

    /// Sets a field of the open definition to the RON text `value`, as its control does.
    pub fn set(&mut self, field: &str, value: &str) {
        let def = self.editor.definitions.open.clone().expect("a definition is open");
        let document = self.editor.workspace.definition(&def).and_then(|written| RonDocument::parse(&written.text));
        let document = document.expect("the definition can be read");
        self.editor.workspace.write_definition(&def, document.text_with(document.root().set(field, Some(value), &[])));
    }

    /// Lays out one frame of 1280 by 720 points, and turns it into triangles.
    pub fn frame(&mut self) {
        let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1280.0, 720.0)));
        let input = egui::RawInput { screen_rect, ..Default::default() };
        let mut output = self.context.run_ui(input, |ui| self.editor.show(ui, &mut self.live, None));
        output.textures_delta.clear();
        self.context.tessellate(output.shapes, 1.0);
    }

    /// Waits until the edits have loaded, and starts the sandbox with them.
    pub fn reload(&mut self) {
        while !self.live.poll() {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        let scene = self.editor.scene().expect("a definition is open");
        self.simulation.app.insert_resource(self.live.content.clone());
        self.simulation.frame(|world| scene.start(world, false)).expect("the definition has loaded");
    }
}
