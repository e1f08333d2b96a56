//! Modal dialogs: naming, deleting, resolving a conflict, quitting, packing and importing.

mod import;
mod name;
mod pack;

use bevy_egui::egui::{self, Button, Key, Ui};

pub(super) use import::ImportDialog;
#[cfg(test)]
pub(super) use name::blank_definition;
pub(super) use name::{NameAction, definition_buttons};
pub(super) use pack::PackDialog;

use super::Editor;
use super::widgets::RED;
use crate::content::DefName;
use crate::live::LiveContent;

pub(super) enum EditorDialog {
    Name {
        action: NameAction,
        name: String,
    },
    Delete(DefName),
    SaveFailed(String),
    Pack(PackDialog),
    Import(ImportDialog),
    /// Another program changed the user's file at `path` after the editing began. `disk_text` is `None` if it was
    /// deleted.
    Conflict {
        path: String,
        disk_text: Option<String>,
        should_quit: bool,
    },
    Quit,
}

/// The button that closed a dialog.
#[derive(Clone, Copy, PartialEq)]
enum DialogAnswer {
    /// The index of a button other than Cancel.
    Choice(usize),
    Cancel,
}

impl Editor {
    pub(super) fn show_dialog(&mut self, context: &egui::Context, live: &mut LiveContent) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let modal = egui::Modal::new("dialog".into()).show(context, |ui| {
            ui.set_width(440.0);
            match &mut dialog {
                EditorDialog::Name { action, name } => self.ask_name(ui, &live.content, action, name),
                EditorDialog::Delete(def) => self.ask_delete(ui, def),
                EditorDialog::SaveFailed(cause) => self.ask_retry(ui, live, cause),
                EditorDialog::Pack(dialog) => dialog.show(ui, live, &self.workspace.save_folder),
                EditorDialog::Import(dialog) => self.ask_import(ui, live, dialog),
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

    fn ask_retry(&mut self, ui: &mut Ui, live: &mut LiveContent, cause: &str) -> bool {
        ui.heading("Your work is not saved");
        ui.colored_label(RED, cause);
        ui.weak("It stays in the editor. Try again once the cause is gone.");
        let answer = answer_buttons(ui, &["Try again"], true);
        if answer == Some(DialogAnswer::Choice(0)) {
            self.save(live, false);
        }
        answer.is_some()
    }

    fn ask_delete(&mut self, ui: &mut Ui, def: &DefName) -> bool {
        ui.heading(format!("Delete {}?", def.name));
        ui.label(
            match self.workspace.definition(def).map(|written| (self.workspace.owns(&written), written.hides_another)) {
                Some((true, true)) => "Your changes are deleted, and the original comes back. You can undo this.",
                Some((true, false)) => "It is deleted, and taken out of the lists that name it. You can undo this.",
                _ => "It is not yours, so your mod removes it from the game. You can undo this.",
            },
        );
        let mut answer = answer_buttons(ui, &["Delete"], true);
        if answer.is_none() && ui.input(|input| input.key_pressed(Key::Enter)) {
            answer = Some(DialogAnswer::Choice(0));
        }
        if answer == Some(DialogAnswer::Choice(0)) {
            self.workspace.remove(def);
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
