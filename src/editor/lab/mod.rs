//! The level lab: a level's values as controls, beside the floors that they give.

mod chart;
mod map;
mod overlay;
pub(super) mod schema;
mod seeds;
mod shares;
mod survey;

use bevy_egui::egui::{self, Button, CentralPanel, CollapsingHeader, Key, Panel, RichText, Ui};

use super::dialogs::{Dialog, NameFor};
use super::form::{Field, Form};
use super::scene::Scene;
use super::syntax::Document;
use super::widgets::{GOLD, RED, command, pick, plain, scrolling, source_view};
use super::workspace::{Kind, name_of};
use super::{Desk, Request};
use crate::content::Content;
use crate::content::defs::LevelDef;
use crate::dungeon::Seed;
use crate::dungeon::floor::Room;
use crate::live::ContentVersion;

pub(super) struct Lab {
    pub path: String,
    pub map: map::Map,
    pub seeds: seeds::Seeds,
    /// As it is typed.
    seed: String,
    page: Page,
    fields: Vec<Field>,
    shares: shares::Shares,
    surveyor: survey::Surveyor,
    shows_text: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Page {
    Map,
    Seeds,
    Survey,
}

/// All that a floor depends on.
#[derive(Clone, PartialEq)]
pub(super) struct Subject {
    edition: ContentVersion,
    level: String,
    seed: Seed,
}

/// Whether `room` is made from the template called `name`.
fn has_room(content: &Content, room: &Room, name: &str) -> bool {
    room.parts.iter().any(|part| content.name(part.template) == name)
}

impl Default for Lab {
    fn default() -> Self {
        let (path, map, seeds, shares, surveyor) = Default::default();
        Self {
            path,
            map,
            seeds,
            shares,
            surveyor,
            seed: "1".into(),
            page: Page::Map,
            fields: schema::level(),
            shows_text: false,
        }
    }
}

impl Lab {
    pub fn scene(&self) -> Option<Scene> {
        Some(Scene::Level { name: name_of(&self.path).into(), seed: Seed::new(&self.seed), from: None })
    }

    /// `room` is the name of the room in the room editor, which is pointed out wherever it is laid.
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, room: &str) {
        if desk.work.text(&self.path).is_none() {
            let first = desk.content.levels().into_iter().find_map(|name| desk.work.find(Kind::Level, name));
            self.path = first.unwrap_or_default().into();
        }
        Panel::left("level").default_size(420.0).size_range(360.0..=900.0).show(ui, |ui| {
            ui.add_space(4.0);
            ui.horizontal(|ui| self.level_choice(ui, desk));
            ui.separator();
            self.values(ui, desk);
        });
        Panel::top("pages").show(ui, |ui| {
            ui.add_space(4.0);
            ui.horizontal(|ui| {
                self.page_choice(ui);
                if desk.errors(&self.path).next().is_some() {
                    ui.colored_label(RED, "This is the last version with no error");
                }
            });
        });
        let subject =
            Subject { edition: desk.live.version, level: name_of(&self.path).into(), seed: Seed::new(&self.seed) };
        let level = desk.content.find::<LevelDef>(&subject.level);
        if let (Page::Map, Ok(level)) = (self.page, &level) {
            return self.map.show(ui, desk, &subject, *level, room);
        }
        let page = CentralPanel::default().show(ui, |ui| match (self.page, level) {
            (Page::Survey, Ok(level)) => self.surveyor.show(ui, desk, &subject, level),
            (_, Ok(level)) => self.seeds.show(ui, desk, &subject, level, room),
            (_, Err(_)) => {
                ui.weak("Floors appear here once this level loads.");
                None
            }
        });
        if let Some(seed) = page.inner {
            (self.seed, self.page) = (seed.to_string(), Page::Map);
            self.map.leave();
        }
    }

    fn level_choice(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let levels = desk.work.all(Kind::Level).into_iter().map(|path| (name_of(path).to_owned(), path.to_owned()));
        if let Some(path) = pick(ui, "Level", name_of(&self.path), levels) {
            self.path = path;
            self.map.leave();
        }
        if ui.button("Duplicate").on_hover_text("Start a new level from this one").clicked() {
            let (wanted, name) = (NameFor::Duplicate(self.path.clone()), format!("{}_copy", name_of(&self.path)));
            desk.request = Some(Request::Ask(Dialog::Name { wanted, name }));
        }
        if ui.add_enabled(desk.work.is_own(&self.path), Button::new("Delete")).clicked() {
            desk.request = Some(Request::Ask(Dialog::Delete(self.path.clone())));
        }
        ui.checkbox(&mut self.shows_text, "Text").on_hover_text("Edit the file itself");
    }

    fn page_choice(&mut self, ui: &mut Ui) {
        for page in [Page::Map, Page::Seeds, Page::Survey] {
            ui.selectable_value(&mut self.page, page, format!("{page:?}"));
        }
        ui.separator();
        let label = ui.weak("Seed");
        let mut has_changed =
            ui.add(egui::TextEdit::singleline(&mut self.seed).desired_width(90.0)).labelled_by(label.id).changed();
        let stride = if self.page == Page::Seeds { seeds::SHEET } else { 1 };
        let earlier = self
            .seed
            .trim()
            .parse::<u64>()
            .ok()
            .filter(|&seed| seed > 0)
            .map(|seed| Seed::from(seed.saturating_sub(stride)));
        let later = Some(Seed::new(&self.seed).plus(stride));
        for (label, key, seed) in [("Previous", Key::P, earlier), ("Next", Key::N, later)] {
            if command(ui, Button::new(label), seed.is_some(), plain(key), &format!("{label} seed")) {
                (self.seed, has_changed) = (seed.map(|seed| seed.to_string()).unwrap_or_default(), true);
            }
        }
        if has_changed {
            self.map.leave();
        }
    }

    fn values(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let text = desk.work.text(&self.path).unwrap_or_default();
        let document = Document::parse(text);
        self.shows_text |= document.is_none();
        let errors: Vec<_> = desk.errors(&self.path).cloned().collect();
        // This row keeps its height, so that an error moves no control from under the pointer.
        Panel::bottom("level errors").exact_size(52.0).frame(egui::Frame::NONE).show(ui, |ui| {
            scrolling().show(ui, |ui| {
                ui.add_space(4.0);
                for error in &errors {
                    ui.colored_label(RED, format!("line {}: {}", error.line, error.message));
                }
            });
        });
        let Some(document) = document.filter(|_| !self.shows_text) else {
            let faulty: Vec<_> = errors.iter().map(|error| error.line).collect();
            return source_view(ui, text, &faulty).into_iter().for_each(|text| desk.work.edit(&self.path, text));
        };
        let (mut form, level) = (Form::new(desk.content, &document).marking(&errors), document.root());
        scrolling().id_salt(&self.path).show(ui, |ui| {
            let part =
                |title: &str, is_open| CollapsingHeader::new(RichText::new(title).color(GOLD)).default_open(is_open);
            let own = |name: &str| self.fields.iter().find(|field| field.name == name).zip(level.get(name));
            if let Some((field, contents)) = own("contents") {
                part("Totals", true)
                    .show_unindented(ui, |ui| ui.push_id(field.name, |ui| form.value(ui, &field.shape, contents)));
                part("Shares", true).show_unindented(ui, |ui| self.shares.show(ui, &mut form, contents));
            }
            if let Some((field, steps)) = own("steps") {
                part("Steps", true)
                    .show_unindented(ui, |ui| ui.push_id(field.name, |ui| form.value(ui, &field.shape, steps)));
            }
            let is_other = |field: &Field| !["contents", "steps"].contains(&field.name) || own(field.name).is_none();
            part("Rooms and looks", false).show_unindented(ui, |ui| form.record(ui, &self.fields, level, is_other));
        });
        form.submit(desk.work, &self.path);
    }
}
