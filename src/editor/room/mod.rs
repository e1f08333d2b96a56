//! The room editor: a browser, a canvas with its palette, a preview, and the room's properties.

mod browser;
pub(super) mod brush;
mod canvas;
pub(super) mod casing;
mod drawing;
pub(super) mod file;
mod palette;
mod preview;
mod properties;
pub(super) mod sheet;

use std::collections::BTreeSet;

use bevy_egui::egui::{CentralPanel, Frame, Panel, Ui};

pub(super) use file::blank_room;

use super::Desk;
use super::scene::Scene;
use super::widgets::{GOLD, GREEN, RED, VOID, scrolling, source_view};
use super::workspace::{Kind, name_of};
use crate::content::Content;
use crate::content::defs::{Capacity, Designation, LevelDef, Template};
use crate::grid::Tile;
use crate::live::ContentVersion;
use browser::Browser;
use brush::{Brush, Ink, Symmetry, Tool};
use canvas::Canvas;
use file::RoomFile;
use palette::Palette;
use preview::Preview;
use sheet::Alphabet;

pub(super) struct RoomEditor {
    pub path: String,
    pub preview: Preview,
    pub canvas: Canvas,
    pub open: Open,
    browser: Browser,
    palette: Palette,
    brush: Brush,
    shows_text: bool,
}

/// The room in view, and all that is worked out from its text.
#[derive(Default)]
pub(super) struct Open {
    path: String,
    text: String,
    edition: ContentVersion,
    pub file: Option<RoomFile>,
    /// Each with its tile, if it is in a picture.
    pub problems: Vec<(Option<Tile>, String)>,
    /// With whether it is handmade. `None` if the game can make nothing of the room.
    spots: Option<(Capacity, bool)>,
}

impl Open {
    fn new(path: &str, text: String, desk: &Desk) -> Self {
        let (file, (room, problems)) =
            (RoomFile::open(&text, Alphabet(desk.content)), desk.content.read_template(&text));
        let problems = problems.into_iter().map(|problem| {
            let at = problem.place.bytes.start;
            match file.as_ref().and_then(|file| file.tile_at(at)) {
                Some(tile) => (Some(tile), problem.message),
                None => (
                    None,
                    format!(
                        "line {}: {}",
                        text[..text.floor_char_boundary(at)].matches('\n').count() + 1,
                        problem.message
                    ),
                ),
            }
        });
        let (problems, spots) = (problems.collect(), room.map(|room| (room.capacity, !room.areas.is_empty())));
        Self { path: path.into(), edition: desk.live.version, text, file, problems, spots }
    }

    fn edit(&mut self, desk: &mut Desk, text: String) {
        if text != self.text {
            desk.work.edit(&self.path, text.clone());
            *self = Self::new(&self.path, text, desk);
        }
    }
}

impl RoomEditor {
    /// It begins on a room of the first level.
    pub fn new(content: &Content) -> Self {
        let level = content.all::<LevelDef>().min_by_key(|(_, level)| level.depth);
        let mut rooms = level.into_iter().flat_map(|(_, level)| level.catalogue.templates());
        let first = rooms.find(|&room| content[room].designation == Designation::Hub);
        Self {
            path: first.map(|room| Kind::Room.path(content.name(room))).unwrap_or_default(),
            preview: Preview::new(content),
            canvas: Canvas::default(),
            open: Open::default(),
            browser: Browser::default(),
            palette: Palette::default(),
            brush: Brush {
                tool: Tool::Brush,
                ink: Ink::Tile(Alphabet(content).wall()),
                layer: 0,
                symmetry: Symmetry::Off,
            },
            shows_text: false,
        }
    }

    /// `None` if the room cannot be shown.
    pub fn scene(&self) -> Option<Scene> {
        self.open.spots.map(|_| self.preview.scene(&self.open.text))
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        self.follow(desk);
        Panel::left("browser").default_size(226.0).size_range(226.0..=640.0).show(ui, |ui| {
            ui.add_space(4.0);
            self.browser.show(ui, desk, &self.path);
        });
        Panel::right("side").frame(Frame::NONE).default_size(410.0).size_range(340.0..=1200.0).show(ui, |ui| {
            Panel::top("preview").frame(Frame::NONE).resizable(true).default_size(310.0).min_size(120.0).show(
                ui,
                |ui| {
                    self.preview.window(ui, self.open.spots.is_some());
                },
            );
            CentralPanel::default().show(ui, |ui| {
                ui.horizontal(|ui| self.preview.controls(ui, desk.content));
                ui.separator();
                scrolling().show(ui, |ui| {
                    properties::show(ui, desk, &mut self.open, &mut self.brush);
                });
            });
        });
        self.middle(ui, desk);
        self.follow(desk);
    }

    /// Catches up with whatever else has changed the room: undoing, another program, or new content.
    fn follow(&mut self, desk: &Desk) {
        if desk.work.text(&self.path).is_none() {
            self.path = desk.work.all(Kind::Room).first().copied().unwrap_or_default().into();
        }
        if self.open.path != self.path {
            self.canvas.leave();
            self.brush.layer = 0;
            self.preview.suit(desk.content, name_of(&self.path));
        }
        let text = desk.work.text(&self.path).unwrap_or_default();
        if (&self.open.path, &*self.open.text, self.open.edition) != (&self.path, text, desk.live.version) {
            self.open = Open::new(&self.path, text.into(), desk);
        }
    }

    fn middle(&mut self, ui: &mut Ui, desk: &mut Desk) {
        // A room that cannot be made out is mended as text, which stays in view until it is put away.
        self.shows_text |= self.open.file.is_none();
        Panel::top("tools").show(ui, |ui| {
            ui.add_space(4.0);
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                if !self.shows_text {
                    self.canvas.toolbar(ui, desk, &mut self.open, &mut self.brush);
                }
                ui.checkbox(&mut self.shows_text, "Text").on_hover_text("Edit the file itself");
            });
        });
        Panel::bottom("problems").exact_size(44.0).show(ui, |ui| self.problems(ui, desk));
        if let Some(file) = self.open.file.as_ref().filter(|_| !self.shows_text) {
            Panel::bottom("palette").show(ui, |ui| {
                ui.add_space(4.0);
                self.palette.show(ui, desk, file, &mut self.brush);
            });
        }
        CentralPanel::default().frame(Frame::NONE.fill(VOID)).show(ui, |ui| {
            let faulty: Vec<_> = desk.errors(&self.path).map(|error| error.line).collect();
            if !self.shows_text {
                self.canvas.show(ui, desk, &mut self.open, &mut self.brush);
            } else if let Some(text) = source_view(ui, &self.open.text, &faulty) {
                self.open.edit(desk, text);
            }
        });
    }

    /// Says so if no level lays the room, and where levels look for such rooms.
    fn disuse(&self, desk: &Desk) -> Option<String> {
        desk.content.warnings().iter().find(|warning| desk.work.is_about(warning, &self.path))?;
        let room = desk.content.find::<Template>(name_of(&self.path)).ok()?;
        if desk.content.all::<LevelDef>().any(|(_, level)| level.catalogue.templates().any(|other| other == room)) {
            return None;
        }
        let designation = self.open.file.as_ref()?.casing.designation;
        let collections = desk.content.all::<LevelDef>().filter_map(|(_, level)| level.rooms.get(&designation));
        let names: BTreeSet<_> = collections.map(|collection| desk.content.name(collection.value)).collect();
        let names = names.into_iter().collect::<Vec<_>>().join(", ");
        Some(format!(
            "No level lays this room. It needs a size that some step asks for, and a place in one of: {names}"
        ))
    }

    fn problems(&self, ui: &mut Ui, desk: &Desk) {
        // Some problems show only beside the other content, such as a group that a level lacks.
        let later = desk.errors(&self.path).filter(|_| desk.live.is_up_to_date());
        let mut messages: Vec<_> = self.open.problems.iter().map(|(_, message)| message).collect();
        messages.extend(later.filter(|_| self.open.problems.is_empty()).map(|error| &error.message));
        messages.dedup();
        scrolling().show(ui, |ui| {
            ui.add_space(2.0);
            ui.spacing_mut().item_spacing.y = 1.0;
            if messages.is_empty() {
                match (self.disuse(desk), desk.live.errors.first()) {
                    // The level or collection that would use the room may be the broken file.
                    (Some(_), Some(error)) => {
                        ui.colored_label(RED, format!("{}:{}: {}", error.file, error.line, error.message))
                    }
                    (Some(warning), None) => ui.colored_label(GOLD, warning),
                    (None, _) => ui.colored_label(GREEN, "No problems"),
                };
            }
            messages.into_iter().for_each(|message| _ = ui.colored_label(RED, message));
        });
    }
}
