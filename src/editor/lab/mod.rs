//! The level lab: controls for a level's fields, beside the floors that it generates.

mod floor_painter;
mod map;
mod overlay;
pub(super) mod schema;
mod seeds;
mod shares;
mod survey;

use bevy_egui::egui::{self, Button, CentralPanel, CollapsingHeader, Key, Panel, RichText, Ui};

use super::dialogs::{EditorDialog, NameAction};
use super::form::{Field, SchemaForm};
use super::scene::PreviewScene;
use super::syntax::RonDocument;
use super::widgets::{GOLD, RED, dropdown, scroll_area, shortcut_button, source_editor, unmodified};
use super::workspace::{FileKind, name_of};
use super::{EditorContext, EditorRequest};
use crate::content::Content;
use crate::content::defs::LevelDef;
use crate::dungeon::Seed;
use crate::dungeon::floor::Room;
use crate::live::Edition;

pub(super) struct LevelLab {
    pub path: String,
    pub map: map::MapPage,
    pub seeds: seeds::SeedsPage,
    /// The text of the seed field.
    seed: String,
    page: LabPage,
    fields: Vec<Field>,
    shares: shares::ShareSliders,
    survey: survey::SurveyPage,
    shows_text: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum LabPage {
    Map,
    Seeds,
    Survey,
}

/// Everything that a generated floor depends on.
#[derive(Clone, PartialEq)]
pub(super) struct FloorKey {
    edition: Edition,
    level: String,
    seed: Seed,
}

/// Whether `room` is made from the template called `name`.
fn uses_template(content: &Content, room: &Room, name: &str) -> bool {
    room.parts.iter().any(|section| content.name(section.template) == name)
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
            fields: schema::level(),
            shows_text: false,
        }
    }
}

impl LevelLab {
    pub fn scene(&self) -> Option<PreviewScene> {
        Some(PreviewScene::Level { name: name_of(&self.path).into(), seed: Seed::new(&self.seed), from: None })
    }

    /// `room` is the name of the template in the room editor, which is highlighted wherever it is used.
    pub fn show(&mut self, ui: &mut Ui, context: &mut EditorContext, room: &str) {
        if context.workspace.text(&self.path).is_none() {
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
                if context.errors(&self.path).next().is_some() {
                    ui.colored_label(RED, "This is the last version with no error");
                }
            });
        });
        let floor_key =
            FloorKey { edition: context.live.edition, level: name_of(&self.path).into(), seed: Seed::new(&self.seed) };
        let level = context.content.find::<LevelDef>(&floor_key.level);
        if let (LabPage::Map, Ok(level)) = (self.page, &level) {
            return self.map.show(ui, context, &floor_key, *level, room);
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
        if ui.button("Duplicate").on_hover_text("Start a new level from this one").clicked() {
            let action = NameAction::Duplicate(self.path.clone());
            let name = format!("{}_copy", name_of(&self.path));
            context.request = Some(EditorRequest::Ask(EditorDialog::Name { action, name }));
        }
        if ui.add_enabled(context.workspace.is_user_file(&self.path), Button::new("Delete")).clicked() {
            context.request = Some(EditorRequest::Ask(EditorDialog::Delete(self.path.clone())));
        }
        ui.checkbox(&mut self.shows_text, "Text").on_hover_text("Edit the file itself");
    }

    fn page_choice(&mut self, ui: &mut Ui) {
        for page in [LabPage::Map, LabPage::Seeds, LabPage::Survey] {
            ui.selectable_value(&mut self.page, page, format!("{page:?}"));
        }
        ui.separator();
        let label = ui.weak("Seed");
        let mut has_changed =
            ui.add(egui::TextEdit::singleline(&mut self.seed).desired_width(90.0)).labelled_by(label.id).changed();
        let stride = if self.page == LabPage::Seeds { seeds::SEEDS_PER_PAGE } else { 1 };
        let earlier = self
            .seed
            .trim()
            .parse::<u64>()
            .ok()
            .filter(|&seed| seed > 0)
            .map(|seed| Seed::from(seed.saturating_sub(stride)));
        let later = Some(Seed::new(&self.seed).plus(stride));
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
        let text = context.workspace.text(&self.path).unwrap_or_default();
        let document = RonDocument::parse(text);
        self.shows_text |= document.is_none();
        let errors: Vec<_> = context.errors(&self.path).cloned().collect();
        // The error panel has a fixed height, so that a new error does not move the controls under the pointer.
        Panel::bottom("level errors").exact_size(52.0).frame(egui::Frame::NONE).show(ui, |ui| {
            scroll_area().show(ui, |ui| {
                ui.add_space(4.0);
                for error in &errors {
                    ui.colored_label(RED, format!("line {}: {}", error.line, error.message));
                }
            });
        });
        let document = match document {
            Some(document) if !self.shows_text => document,
            _ => {
                let error_lines: Vec<_> = errors.iter().map(|error| error.line).collect();
                if let Some(text) = source_editor(ui, text, &error_lines) {
                    context.workspace.edit(&self.path, text);
                }
                return;
            }
        };
        let (mut form, level) = (SchemaForm::new(context.content, &document).marking(&errors), document.root());
        scroll_area().id_salt(&self.path).show(ui, |ui| {
            let section =
                |title: &str, is_open| CollapsingHeader::new(RichText::new(title).color(GOLD)).default_open(is_open);
            let field_and_value = |name: &str| self.fields.iter().find(|field| field.name == name).zip(level.get(name));
            if let Some((field, contents)) = field_and_value("contents") {
                section("Totals", true)
                    .show_unindented(ui, |ui| ui.push_id(field.name, |ui| form.value(ui, &field.shape, contents)));
                section("Shares", true).show_unindented(ui, |ui| self.shares.show(ui, &mut form, contents));
            }
            if let Some((field, steps)) = field_and_value("steps") {
                section("Steps", true)
                    .show_unindented(ui, |ui| ui.push_id(field.name, |ui| form.value(ui, &field.shape, steps)));
            }
            let is_other =
                |field: &Field| !["contents", "steps"].contains(&field.name) || field_and_value(field.name).is_none();
            section("Rooms and looks", false).show_unindented(ui, |ui| form.record(ui, &self.fields, level, is_other));
        });
        form.submit(context.workspace, &self.path);
    }
}
