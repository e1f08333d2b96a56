//! The level lab, which is the editor's Levels tab: controls for a level's fields, beside the floors that it generates.

mod floor_painter;
mod map;
mod overlay;
mod routes;
mod seeds;
mod shares;
mod survey;

use bevy_egui::egui::{self, Button, CentralPanel, CollapsingHeader, Key, Panel, RichText, Ui};

use super::EditorContext;
use super::dialogs::definition_buttons;
use super::form::SchemaForm;
use super::scene::PreviewScene;
use super::widgets::{GOLD, RED, at_line, dropdown, error_panel, scroll_area, shortcut_button, unmodified};
use super::workspace::{FileKind, name_of};
use crate::content::Content;
use crate::content::defs::LevelDef;
use crate::content::schema::{ContentSchema, FieldSchema};
use crate::content::syntax::{RonDocument, RonValue};
use crate::dungeon::Seed;
use crate::dungeon::floor::Room;
use crate::live::ContentVersion;

pub(super) struct LevelLab {
    /// The content path of the open level.
    pub path: String,
    pub map: map::MapPage,
    pub seeds: seeds::SeedsPage,
    /// The text of the seed field.
    seed: String,
    page: LabPage,
    /// What the controls are built from. Only tests replace it.
    pub schema: &'static ContentSchema,
    shares: shares::ShareSliders,
    survey: survey::SurveyPage,
    /// Whether the level is edited as text, instead of with controls.
    shows_text: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum LabPage {
    Map,
    Seeds,
    Survey,
    Routes,
}

const PAGES: [(LabPage, &str); 4] =
    [(LabPage::Map, "Map"), (LabPage::Seeds, "Seeds"), (LabPage::Survey, "Survey"), (LabPage::Routes, "Routes")];

/// Everything that a generated floor depends on.
#[derive(Clone, PartialEq)]
pub(super) struct FloorKey {
    content_version: ContentVersion,
    level: String,
    seed: Seed,
}

/// Whether `room` is made from the template called `name`.
fn uses_template(content: &Content, room: &Room, name: &str) -> bool {
    room.parts.iter().any(|part| content.name(part.template) == name)
}

impl Default for LevelLab {
    fn default() -> Self {
        Self {
            path: String::new(),
            map: map::MapPage::default(),
            seeds: seeds::SeedsPage::default(),
            shares: shares::ShareSliders::default(),
            survey: survey::SurveyPage::default(),
            seed: "1".into(),
            page: LabPage::Map,
            schema: ContentSchema::get(),
            shows_text: false,
        }
    }
}

impl LevelLab {
    /// The floor that a playtest would start on.
    pub fn scene(&self) -> Option<PreviewScene> {
        Some(PreviewScene::Level { name: name_of(&self.path).into(), seed: Seed::new(&self.seed), from: None })
    }

    /// `room` is the name of the template in the room editor, which is highlighted wherever it is used.
    pub fn show(&mut self, ui: &mut Ui, context: &mut EditorContext, room: &str) {
        if !context.workspace.defines(&self.path) {
            let first =
                context.content.levels().into_iter().find_map(|name| context.workspace.find(FileKind::Level, name));
            self.path = first.unwrap_or_default().into();
        }
        Panel::left("level").default_size(420.0).size_range(360.0..=900.0).show(ui, |ui| {
            ui.add_space(4.0);
            ui.horizontal(|ui| self.level_choice(ui, context));
            ui.separator();
            self.level_fields(ui, context);
        });
        Panel::top("pages").show(ui, |ui| {
            ui.add_space(4.0);
            ui.horizontal(|ui| {
                self.page_choice(ui);
                if context.has_errors(&self.path) {
                    ui.colored_label(RED, "This is the last version with no error");
                }
            });
        });
        let floor_key = FloorKey {
            content_version: context.live.version,
            level: name_of(&self.path).into(),
            seed: Seed::new(&self.seed),
        };
        let level = context.content.find::<LevelDef>(&floor_key.level);
        if let (LabPage::Map, Ok(level)) = (self.page, &level) {
            return self.map.show(ui, context, &floor_key, *level, room);
        }
        if self.page == LabPage::Routes {
            CentralPanel::default().show(ui, |ui| routes::show(ui, context, level.ok()));
            return;
        }
        let page = CentralPanel::default().show(ui, |ui| match (self.page, level) {
            (LabPage::Survey, Ok(level)) => self.survey.show(ui, context, &floor_key, level),
            (_, Ok(level)) => self.seeds.show(ui, context, &floor_key, level, room),
            (_, Err(_)) => {
                ui.weak("Floors appear here once this level loads.");
                None
            }
        });
        if let Some(seed) = page.inner {
            (self.seed, self.page) = (seed.to_string(), LabPage::Map);
            self.map.reset();
        }
    }

    fn level_choice(&mut self, ui: &mut Ui, context: &mut EditorContext) {
        let levels =
            context.workspace.all(FileKind::Level).into_iter().map(|path| (name_of(path).to_owned(), path.to_owned()));
        if let Some(path) = dropdown(ui, "Level", name_of(&self.path), levels) {
            self.path = path;
            self.map.reset();
        }
        definition_buttons(ui, context, None, &FileKind::Level.def(&self.path));
        ui.checkbox(&mut self.shows_text, "Text").on_hover_text("Edit the file itself");
    }

    fn page_choice(&mut self, ui: &mut Ui) {
        for (page, label) in PAGES {
            ui.selectable_value(&mut self.page, page, label);
        }
        ui.separator();
        let label = ui.weak("Seed");
        let mut has_changed =
            ui.add(egui::TextEdit::singleline(&mut self.seed).desired_width(90.0)).labelled_by(label.id).changed();
        let seed_step = if self.page == LabPage::Seeds { seeds::SEEDS_PER_PAGE } else { 1 };
        let earlier = self
            .seed
            .trim()
            .parse::<u64>()
            .ok()
            .filter(|&seed| seed > 0)
            .map(|seed| Seed::from(seed.saturating_sub(seed_step)));
        let later = Some(Seed::new(&self.seed).plus(seed_step));
        for (label, key, seed) in [("Previous", Key::P, earlier), ("Next", Key::N, later)] {
            if shortcut_button(ui, Button::new(label), seed.is_some(), unmodified(key), &format!("{label} seed")) {
                self.seed = seed.map(|seed| seed.to_string()).unwrap_or_default();
                has_changed = true;
            }
        }
        if has_changed {
            self.map.reset();
        }
    }

    fn level_fields(&mut self, ui: &mut Ui, context: &mut EditorContext) {
        let document = RonDocument::parse(&context.workspace.patched_text(&self.path).unwrap_or_default());
        self.shows_text |= document.is_none();
        let document = match document {
            Some(document) if !self.shows_text => document,
            _ => return context.edit_as_text(ui, &self.path),
        };
        let errors: Vec<_> = context.errors(&self.path).cloned().collect();
        error_panel(ui, errors.iter().map(|error| at_line(error.line, &error.message)));
        let mut form = SchemaForm::new(self.schema, context.content, &document).with_errors(&errors);
        form.painter = context.ui_painter.clone();
        scroll_area().id_salt(self.path.clone()).show(ui, |ui| self.field_groups(ui, &mut form, document.root()));
        if let Some(text) = form.edited_text() {
            context.workspace.edit_patched(&self.path, text);
        }
    }

    /// Draws the level's fields. Its totals (the amounts of enemies and loot) and its layout steps each have a heading,
    /// and every other field is under the last heading.
    fn field_groups(&mut self, ui: &mut Ui, form: &mut SchemaForm, level: RonValue) {
        let fields = self.schema.fields_of::<LevelDef>();
        let header =
            |title: &str, is_open| CollapsingHeader::new(RichText::new(title).color(GOLD)).default_open(is_open);
        let mut shown = Vec::new();
        for (title, name) in [("Totals", "contents"), ("Steps", "steps")] {
            let Some((field, value)) = fields.iter().find(|field| field.name == name).zip(level.get(name)) else {
                continue;
            };
            header(title, true).show_unindented(ui, |ui| {
                ui.push_id(name, |ui| form.labelled_value(ui, name, &field.value_type, value));
            });
            if name == "contents" {
                header("Shares", true).show_unindented(ui, |ui| self.shares.show(ui, form, value));
            }
            shown.push(name);
        }
        let is_other = |field: &FieldSchema| !shown.contains(&field.name.as_str());
        header("Rooms and looks", false).show_unindented(ui, |ui| form.struct_fields(ui, fields, level, is_other));
    }
}
