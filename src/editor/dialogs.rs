//! The questions that must be answered before anything else.

use bevy_egui::egui::{self, Button, Key, Ui};

use super::Editor;
use super::room::blank_room;
use super::widgets::{RED, named, pick};
use super::workspace::{Kind, name_of};
use crate::content::defs::{Designation, LevelDef, RoomCollection};
use crate::content::{Content, Def};
use crate::live::LiveContent;

pub(super) enum Dialog {
    Name {
        wanted: NameFor,
        name: String,
    },
    Delete(String),
    /// The own file at `path` now holds `theirs`, which is not what the editing began with.
    Conflict {
        path: String,
        theirs: Option<String>,
        then_quit: bool,
    },
    Quit,
}

/// What a name is wanted for.
pub(super) enum NameFor {
    NewRoom { designation: Designation, joins: Option<String> },
    Duplicate(String),
    Rename(String),
}

impl NameFor {
    pub fn new_room(content: &Content, designation: Designation) -> Self {
        let first = content.all::<LevelDef>().min_by_key(|(_, level)| level.depth);
        let joins = first.and_then(|(_, level)| Some(content.name(level.rooms.get(&designation)?.value).into()));
        Self::NewRoom { designation, joins }
    }
}

impl Editor {
    pub(super) fn show_dialog(&mut self, context: &egui::Context, live: &mut LiveContent) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let modal = egui::Modal::new("dialog".into()).show(context, |ui| {
            ui.set_width(400.0);
            match &mut dialog {
                Dialog::Name { wanted, name } => self.ask_name(ui, &live.content, wanted, name),
                Dialog::Delete(path) => self.ask_delete(ui, path),
                Dialog::Conflict { path, theirs, then_quit } => self.ask_which(ui, live, path, theirs, *then_quit),
                Dialog::Quit => self.ask_save(ui, live),
            }
        });
        if !modal.inner && !modal.should_close() {
            self.dialog = Some(dialog);
        }
    }

    // Each of these says whether it has been answered.

    fn ask_name(&mut self, ui: &mut Ui, content: &Content, wanted: &mut NameFor, name: &mut String) -> bool {
        let (verb, kind) = match &wanted {
            NameFor::NewRoom { .. } => ("Create", Kind::Room),
            NameFor::Duplicate(path) => ("Duplicate", Kind::of(path).unwrap_or(Kind::Room)),
            NameFor::Rename(path) => ("Rename", Kind::of(path).unwrap_or(Kind::Room)),
        };
        ui.heading(format!("{verb} a {}", kind.name()));
        egui::Grid::new("name").num_columns(2).show(ui, |ui| {
            let label = ui.label("Name");
            let field = ui.add(egui::TextEdit::singleline(name).desired_width(280.0)).labelled_by(label.id);
            if ui.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
            ui.end_row();
            new_room_fields(ui, content, wanted);
        });
        if kind == Kind::Level {
            ui.label(
                "Levels of equal depth are alternatives in the game. Set its name and depth under Rooms and looks.",
            );
        }
        let vacancy = self.work.vacancy(kind, name);
        match &vacancy {
            Ok(path) => ui.weak(format!("It will be saved as {}", self.work.file(path).display())),
            Err(cause) if name.is_empty() => ui.weak(cause),
            Err(cause) => ui.colored_label(RED, cause),
        };
        let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
        let answer = answers(ui, &[verb], vacancy.is_ok());
        let (Ok(new_path), true) = (vacancy, is_entered || answer == Some(Some(0))) else { return answer.is_some() };
        self.work.seal();
        match wanted {
            NameFor::NewRoom { designation, joins } => {
                self.work.edit(&new_path, blank_room(content, *designation, joins.as_deref()));
            }
            NameFor::Duplicate(path) => self.work.duplicate(path, &new_path),
            NameFor::Rename(path) => self.work.rename(path, &new_path),
        }
        self.work.seal();
        self.open(new_path);
        true
    }

    fn ask_delete(&mut self, ui: &mut Ui, path: &str) -> bool {
        ui.heading(format!("Delete {}?", name_of(path)));
        ui.label(match (self.work.is_own(path), self.work.lies_over_another(path)) {
            (false, _) => {
                "It is built in, so your mod gets a copy that is in no collection, and no floor will have it."
            }
            (true, true) => "Your copy goes when you save, and the original comes back. You can undo this.",
            (true, false) => "Its file goes when you save. You can undo this.",
        });
        let answer =
            answers(ui, &["Delete"], true).or(ui.input(|input| input.key_pressed(Key::Enter)).then_some(Some(0)));
        if answer == Some(Some(0)) {
            self.work.remove(path);
        }
        answer.is_some()
    }

    fn ask_which(
        &mut self,
        ui: &mut Ui,
        live: &mut LiveContent,
        path: &str,
        theirs: &Option<String>,
        then_quit: bool,
    ) -> bool {
        ui.heading(if theirs.is_some() { "Changed on disk" } else { "Deleted on disk" });
        ui.label(format!("Another program has been at {} since you began to edit it.", self.work.file(path).display()));
        ui.weak("Whichever version you choose, Undo brings back the other.");
        let answer = answers(ui, &["Keep mine", "Take theirs"], true);
        if let Some(Some(choice)) = answer {
            self.work.resolve(path, theirs.clone(), choice == 0);
            self.save(live, then_quit);
        }
        answer.is_some()
    }

    fn ask_save(&mut self, ui: &mut Ui, live: &mut LiveContent) -> bool {
        ui.heading("Save before closing?");
        self.work.unsaved().for_each(|path| _ = ui.label(path));
        let answer = answers(ui, &["Save and close", "Close without saving"], true);
        match answer.flatten() {
            Some(0) => self.save(live, true),
            Some(_) => self.quit(),
            None => {}
        }
        answer.is_some()
    }
}

fn new_room_fields(ui: &mut Ui, content: &Content, wanted: &mut NameFor) {
    let NameFor::NewRoom { designation, joins } = wanted else { return };
    ui.label("Designation");
    let picked = pick(ui, "New room's designation", &format!("{designation:?}"), named(Designation::ALL));
    ui.end_row();
    ui.label("Joins").on_hover_text("Levels draw their rooms from collections");
    let collections = content.names()[RoomCollection::KIND].iter();
    let options = collections.map(|name| (name.clone(), Some(name.clone()))).chain([("no collection".into(), None)]);
    if let Some(collection) = pick(ui, "New room's collection", joins.as_deref().unwrap_or("no collection"), options) {
        *joins = collection;
    }
    ui.end_row();
    if let Some(designation) = picked {
        *wanted = NameFor::new_room(content, designation);
    }
}

/// A row of buttons that ends with Cancel. Once one is clicked it gives the position of the choice, if there was one.
fn answers(ui: &mut Ui, choices: &[&str], is_enabled: bool) -> Option<Option<usize>> {
    ui.add_space(6.0);
    let row = ui.horizontal(|ui| {
        let clicked = (0..choices.len()).filter(|&at| ui.add_enabled(is_enabled, Button::new(choices[at])).clicked());
        let choice = clicked.min();
        (ui.button("Cancel").clicked() || choice.is_some()).then_some(choice)
    });
    row.inner
}
