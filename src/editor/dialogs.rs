//! Modal dialogs: naming, deleting, resolving a conflict and quitting.

use bevy_egui::egui::{self, Button, Key, Ui};

use super::Editor;
use super::room::blank_room;
use super::widgets::{RED, debug_labels, dropdown};
use super::workspace::{FileKind, name_of};
use crate::content::defs::{Designation, RoomCollection};
use crate::content::{Content, Def};
use crate::live::LiveContent;

pub(super) enum EditorDialog {
    Name {
        action: NameAction,
        name: String,
    },
    Delete(String),
    /// Another program changed the user's file at `path` after the editing began. `disk_text` is `None` if it was
    /// deleted.
    Conflict {
        path: String,
        disk_text: Option<String>,
        should_quit: bool,
    },
    Quit,
}

/// What the name dialog does with the name.
pub(super) enum NameAction {
    /// `designation` is what the room is for, such as `Hub`, and `joins` is the collection that it adds itself to.
    NewRoom { designation: Designation, joins: Option<String> },
    /// Copies the file at this path.
    Duplicate(String),
    /// Renames the file at this path.
    Rename(String),
}

/// The button that closed a dialog.
#[derive(Clone, Copy, PartialEq)]
enum DialogAnswer {
    /// The index of a button other than Cancel.
    Choice(usize),
    Cancel,
}

impl NameAction {
    /// A new room in the collection from which the first level draws rooms of `designation`.
    pub fn new_room(content: &Content, designation: Designation) -> Self {
        let first = content.campaign_levels().next();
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
                EditorDialog::Name { action, name } => self.ask_name(ui, &live.content, action, name),
                EditorDialog::Delete(path) => self.ask_delete(ui, path),
                EditorDialog::Conflict { path, disk_text, should_quit } => {
                    self.ask_conflict(ui, live, path, disk_text, *should_quit)
                }
                EditorDialog::Quit => self.ask_save(ui, live),
            }
        });
        if !modal.inner && !modal.should_close() {
            self.dialog = Some(dialog);
        }
    }

    // Each `ask_` method draws one dialog, and returns whether it has been answered.

    fn ask_name(&mut self, ui: &mut Ui, content: &Content, action: &mut NameAction, name: &mut String) -> bool {
        let (verb, kind) = match &action {
            NameAction::NewRoom { .. } => ("Create", FileKind::Room),
            NameAction::Duplicate(path) => ("Duplicate", FileKind::of(path).unwrap_or(FileKind::Room)),
            NameAction::Rename(path) => ("Rename", FileKind::of(path).unwrap_or(FileKind::Room)),
        };
        ui.heading(format!("{verb} a {}", kind.name()));
        egui::Grid::new("name").num_columns(2).show(ui, |ui| {
            let label = ui.label("Name");
            let field = ui.add(egui::TextEdit::singleline(name).desired_width(280.0)).labelled_by(label.id);
            if ui.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
            ui.end_row();
            new_room_fields(ui, content, action);
        });
        if kind == FileKind::Level {
            ui.label(
                "Levels of equal depth are alternatives in the game. Set its name and depth under Rooms and looks.",
            );
        }
        let new_file_path = self.workspace.new_file_path(kind, name);
        match &new_file_path {
            Ok(path) => ui.weak(format!("It will be saved as {}", self.workspace.file(path).display())),
            Err(cause) if name.is_empty() => ui.weak(cause.to_string()),
            Err(cause) => ui.colored_label(RED, cause.to_string()),
        };
        let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
        let answer = answer_buttons(ui, &[verb], new_file_path.is_ok());
        let (Ok(new_path), true) = (new_file_path, is_entered || answer == Some(DialogAnswer::Choice(0))) else {
            return answer.is_some();
        };
        self.workspace.end_undo_step();
        match action {
            NameAction::NewRoom { designation, joins } => {
                self.workspace.edit(&new_path, blank_room(content, *designation, joins.as_deref()));
            }
            NameAction::Duplicate(path) => self.workspace.duplicate(path, &new_path),
            NameAction::Rename(path) => self.workspace.rename(path, &new_path),
        }
        self.workspace.end_undo_step();
        self.open(new_path);
        true
    }

    fn ask_delete(&mut self, ui: &mut Ui, path: &str) -> bool {
        ui.heading(format!("Delete {}?", name_of(path)));
        ui.label(match (self.workspace.is_user_file(path), self.workspace.overrides_another(path)) {
            (false, _) => {
                "It is built in, so your mod gets a copy that is in no collection, and no floor will have it."
            }
            (true, true) => "Your copy is deleted when you save, and the original comes back. You can undo this.",
            (true, false) => "Its file is deleted when you save. You can undo this.",
        });
        let mut answer = answer_buttons(ui, &["Delete"], true);
        if answer.is_none() && ui.input(|input| input.key_pressed(Key::Enter)) {
            answer = Some(DialogAnswer::Choice(0));
        }
        if answer == Some(DialogAnswer::Choice(0)) {
            self.workspace.remove(path);
        }
        answer.is_some()
    }

    fn ask_conflict(
        &mut self,
        ui: &mut Ui,
        live: &mut LiveContent,
        path: &str,
        disk_text: &Option<String>,
        should_quit: bool,
    ) -> bool {
        ui.heading(if disk_text.is_some() { "Changed on disk" } else { "Deleted on disk" });
        ui.label(format!(
            "Another program has changed {} since you began to edit it.",
            self.workspace.file(path).display()
        ));
        ui.weak("Whichever version you choose, Undo brings back the other.");
        let answer = answer_buttons(ui, &["Keep mine", "Take theirs"], true);
        if let Some(DialogAnswer::Choice(choice)) = answer {
            self.workspace.resolve(path, disk_text.clone(), choice == 0);
            self.save(live, should_quit);
        }
        answer.is_some()
    }

    fn ask_save(&mut self, ui: &mut Ui, live: &mut LiveContent) -> bool {
        ui.heading("Save before closing?");
        self.workspace.unsaved().for_each(|path| _ = ui.label(path));
        let answer = answer_buttons(ui, &["Save and close", "Close without saving"], true);
        match answer {
            Some(DialogAnswer::Choice(0)) => self.save(live, true),
            Some(DialogAnswer::Choice(_)) => self.quit(),
            Some(DialogAnswer::Cancel) | None => {}
        }
        answer.is_some()
    }
}

fn new_room_fields(ui: &mut Ui, content: &Content, action: &mut NameAction) {
    let NameAction::NewRoom { designation, joins } = action else { return };
    ui.label("Designation");
    let picked = dropdown(ui, "New room's designation", &format!("{designation:?}"), debug_labels(Designation::ALL));
    ui.end_row();
    ui.label("Joins").on_hover_text("Levels draw their rooms from collections");
    let collections = content.names()[RoomCollection::KIND].iter();
    let options = collections.map(|name| (name.clone(), Some(name.clone()))).chain([("no collection".into(), None)]);
    if let Some(collection) =
        dropdown(ui, "New room's collection", joins.as_deref().unwrap_or("no collection"), options)
    {
        *joins = collection;
    }
    ui.end_row();
    if let Some(designation) = picked {
        *action = NameAction::new_room(content, designation);
    }
}

/// Draws a button for each of `choices`, and Cancel. Returns the button that was clicked.
fn answer_buttons(ui: &mut Ui, choices: &[&str], is_enabled: bool) -> Option<DialogAnswer> {
    ui.add_space(6.0);
    let row = ui.horizontal(|ui| {
        let clicked =
            (0..choices.len()).filter(|&index| ui.add_enabled(is_enabled, Button::new(choices[index])).clicked());
        let choice = clicked.min();
        if ui.button("Cancel").clicked() { Some(DialogAnswer::Cancel) } else { choice.map(DialogAnswer::Choice) }
    });
    row.inner
}
