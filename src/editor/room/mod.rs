//! The room editor, which edits one template (a room's file) at a time: a browser, a canvas with its palette, a
//! preview, and the template's properties.

mod browser;
pub(super) mod brush;
mod canvas;
mod drawing;
pub(super) mod file;
pub(super) mod grid;
mod palette;
mod preview;
mod properties;
pub(super) mod spec;
mod tile_legend;

use std::collections::BTreeSet;

use bevy_egui::egui::{CentralPanel, Frame, Panel, Ui};

pub(super) use file::blank_room;

use super::EditorContext;
use super::scene::PreviewScene;
use super::widgets::{
    GOLD, GREEN, RED, VOID, at_line, camera_pane, error_summary, line_number, scroll_area, source_editor,
};
use super::workspace::{FileKind, name_of};
use crate::content::Content;
use crate::content::defs::{Capacity, Designation, LevelDef, Template};
use crate::grid::Tile;
use crate::live::ContentVersion;
use browser::RoomBrowser;
use brush::{Brush, BrushPaint, Symmetry, Tool};
use canvas::RoomCanvas;
use file::TemplateFile;
use grid::TileGlyphs;
use palette::RoomPalette;
use preview::RoomPreview;

pub(super) struct RoomEditor {
    /// The content path of the template to edit.
    pub path: String,
    pub preview: RoomPreview,
    pub canvas: RoomCanvas,
    pub open: OpenTemplate,
    browser: RoomBrowser,
    palette: RoomPalette,
    brush: Brush,
    /// Whether the template is edited as text, instead of on the canvas.
    shows_text: bool,
}

/// The template that is being edited, and everything that is derived from its text.
#[derive(Default)]
pub(super) struct OpenTemplate {
    path: String,
    text: String,
    content_version: ContentVersion,
    /// `None` if the text cannot be parsed.
    pub file: Option<TemplateFile>,
    /// Each problem's message, with its tile if it is in a picture.
    pub problems: Vec<(Option<Tile>, String)>,
    /// The number of spawn spots of each kind, and whether the template is handmade, which means that it brings its own
    /// enemies and loot. `None` if it cannot be loaded.
    spots: Option<(Capacity, bool)>,
}

impl OpenTemplate {
    fn new(path: &str, text: String, context: &EditorContext) -> Self {
        let file = TemplateFile::open(&text, TileGlyphs(context.content));
        let (room, problems) = context.content.read_template(&text);
        let problems = problems.into_iter().map(|problem| {
            let offset = problem.span.bytes.start;
            match file.as_ref().and_then(|file| file.tile_at(offset)) {
                Some(tile) => (Some(tile), problem.message),
                None => (None, at_line(line_number(&text, offset), &problem.message)),
            }
        });
        let problems = problems.collect();
        let spots = room.map(|room| (room.capacity, !room.areas.is_empty()));
        Self { path: path.into(), content_version: context.live.version, text, file, problems, spots }
    }

    fn edit(&mut self, context: &mut EditorContext, text: String) {
        if text != self.text {
            context.workspace.edit_patched(&self.path, text.clone());
            *self = Self::new(&self.path, text, context);
        }
    }
}

impl RoomEditor {
    /// Opens a hub, an ordinary fight room, of the first level.
    pub fn new(content: &Content) -> Self {
        let level = content.campaign_levels().next();
        let mut rooms = level.into_iter().flat_map(|(_, level)| level.catalogue.templates());
        let first = rooms.find(|&room| content[room].designation == Designation::Hub);
        Self {
            path: first.map(|room| FileKind::Room.path(content.name(room))).unwrap_or_default(),
            preview: RoomPreview::new(content),
            canvas: RoomCanvas::default(),
            open: OpenTemplate::default(),
            browser: RoomBrowser::default(),
            palette: RoomPalette::default(),
            brush: Brush {
                tool: Tool::Brush,
                paint: BrushPaint::Tile(TileGlyphs(content).wall()),
                layer: 0,
                symmetry: Symmetry::Off,
            },
            shows_text: false,
        }
    }

    /// `None` if the room cannot be shown.
    pub fn scene(&self) -> Option<PreviewScene> {
        self.open.spots.map(|_| self.preview.scene(&self.open.text))
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut EditorContext) {
        self.refresh(context);
        Panel::left("browser").default_size(226.0).size_range(226.0..=640.0).show(ui, |ui| {
            ui.add_space(4.0);
            self.browser.show(ui, context, &self.path);
        });
        Panel::right("side").frame(Frame::NONE).default_size(410.0).size_range(340.0..=1200.0).show(ui, |ui| {
            let panel = Panel::top("preview").frame(Frame::NONE).resizable(true).default_size(310.0).min_size(120.0);
            self.preview.pane = panel.show(ui, |ui| camera_pane(ui, self.open.spots.is_some(), "No preview")).inner;
            CentralPanel::default().show(ui, |ui| {
                ui.horizontal(|ui| self.preview.controls(ui, context.content));
                ui.separator();
                scroll_area().show(ui, |ui| {
                    properties::show(ui, context, &mut self.open, &mut self.brush);
                });
            });
        });
        self.central_panels(ui, context);
        self.refresh(context);
    }

    /// Picks up changes made elsewhere: by undo, by another program, or by a content reload.
    fn refresh(&mut self, context: &EditorContext) {
        if !context.workspace.defines(&self.path) {
            self.path = context.workspace.all(FileKind::Room).first().copied().unwrap_or_default().into();
        }
        if self.open.path != self.path {
            self.canvas.reset();
            self.brush.layer = 0;
            self.preview.reset_for(context.content, name_of(&self.path));
        }
        let text = context.workspace.patched_text(&self.path).unwrap_or_default();
        if (&self.open.path, &*self.open.text, self.open.content_version) != (&self.path, &*text, context.live.version)
        {
            self.open = OpenTemplate::new(&self.path, text, context);
        }
    }

    fn central_panels(&mut self, ui: &mut Ui, context: &mut EditorContext) {
        // A template that cannot be parsed opens as text, and stays so until the user unticks Text.
        self.shows_text |= self.open.file.is_none();
        Panel::top("tools").show(ui, |ui| {
            ui.add_space(4.0);
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                if !self.shows_text {
                    self.canvas.toolbar(ui, context, &mut self.open, &mut self.brush);
                }
                ui.checkbox(&mut self.shows_text, "Text").on_hover_text("Edit the file itself");
            });
        });
        Panel::bottom("problems").exact_size(44.0).show(ui, |ui| self.problems(ui, context));
        if !self.shows_text
            && let Some(file) = &self.open.file
        {
            Panel::bottom("palette").show(ui, |ui| {
                ui.add_space(4.0);
                self.palette.show(ui, context, file, &mut self.brush);
            });
        }
        CentralPanel::default().frame(Frame::NONE.fill(VOID)).show(ui, |ui| {
            let error_lines: Vec<_> = context.errors(&self.path).map(|error| error.line).collect();
            if !self.shows_text {
                self.canvas.show(ui, context, &mut self.open, &mut self.brush);
            } else if let Some(text) = source_editor(ui, &self.open.text, &error_lines) {
                self.open.edit(context, text);
            }
        });
    }

    /// A warning if no level uses the template, which lists the collections that it could join.
    fn unused_warning(&self, context: &EditorContext) -> Option<String> {
        context.content.warnings().iter().find(|warning| context.workspace.is_error_in(warning, &self.path))?;
        let room = context.content.find::<Template>(name_of(&self.path)).ok()?;
        if context.content.all::<LevelDef>().any(|(_, level)| level.catalogue.templates().any(|other| other == room)) {
            return None;
        }
        let designation = self.open.file.as_ref()?.spec.designation;
        let collections = context.content.all::<LevelDef>().filter_map(|(_, level)| level.rooms.get(&designation));
        let names: BTreeSet<_> = collections.map(|collection| context.content.name(collection.value)).collect();
        let names = names.into_iter().collect::<Vec<_>>().join(", ");
        Some(format!(
            "No level uses this room. It needs a size that some step asks for, and a place in one of: {names}"
        ))
    }

    fn problems(&self, ui: &mut Ui, context: &EditorContext) {
        // Some problems are found only by a full load, such as an enemy group that a level lacks.
        let mut messages: Vec<_> = self.open.problems.iter().map(|(_, message)| message).collect();
        if messages.is_empty() && context.live.is_up_to_date() {
            messages.extend(context.errors(&self.path).map(|error| &error.message));
        }
        messages.dedup();
        scroll_area().show(ui, |ui| {
            ui.add_space(2.0);
            ui.spacing_mut().item_spacing.y = 1.0;
            if messages.is_empty() {
                match (self.unused_warning(context), context.live.errors.first()) {
                    // The level or collection that would use the room may be the broken file.
                    (Some(_), Some(error)) => ui.colored_label(RED, error_summary(error)),
                    (Some(warning), None) => ui.colored_label(GOLD, warning),
                    (None, _) => ui.colored_label(GREEN, "No problems"),
                };
            }
            for message in messages {
                ui.colored_label(RED, message);
            }
        });
    }
}
