//! The toolbar at the top of the window, and the status bar at the bottom.

use bevy_egui::egui::{self, Align, Button, Key, KeyboardShortcut, Layout, Modifiers, RichText, Ui};

use super::advice::{AdviceScope, AdviceWindow};
use super::dialogs::{EditorDialog, ImportDialog, PackDialog};
use super::widgets::{
    GOLD, GREEN, MUTED, RED, error_summary, interrupt_typing, is_pressed, shortcut_button, unmodified, with_ctrl,
};
use super::workspace::name_of;
use super::{Editor, Tab};
use crate::live::LiveContent;

/// Each tab with its label, shortcut and tooltip.
const TABS: [(Tab, &str, Key, &str); 4] = [
    (Tab::Rooms, "Rooms", Key::F1, "Draw rooms"),
    (Tab::Levels, "Levels", Key::F2, "Tune levels, and see the floors that they give"),
    (Tab::Coverage, "Coverage", Key::F3, "Which door layouts each collection has rooms for"),
    (Tab::Content, "Content", Key::F4, "Make and change enemies, weapons, relics, props and everything else"),
];
const SAVE: KeyboardShortcut = with_ctrl(Key::S);
const PLAY: KeyboardShortcut = unmodified(Key::F5);
const QUIT: KeyboardShortcut = with_ctrl(Key::Q);
const REDO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z);
/// The most errors that the status bar's tooltip lists.
const MAX_LISTED_ERRORS: usize = 3;

impl Editor {
    pub(super) fn toolbar(&mut self, ui: &mut Ui, live: &mut LiveContent) {
        let delayed_shortcut = std::mem::replace(&mut self.delayed_shortcut, interrupt_typing(ui, &[SAVE, PLAY, QUIT]));
        ui.input_mut(|input| input.events.extend(delayed_shortcut));
        ui.horizontal_centered(|ui| {
            ui.set_height(26.0);
            for (tab, label, key, help) in TABS {
                if shortcut_button(ui, Button::selectable(self.tab == tab, label), true, unmodified(key), help) {
                    self.tab = tab;
                }
            }
            ui.separator();
            // Ctrl+Z would also match Ctrl+Shift+Z, so the redo shortcut is checked first.
            let is_redo_pressed = is_pressed(ui, REDO);
            if shortcut_button(
                ui,
                Button::new("Undo"),
                self.workspace.can_undo(),
                with_ctrl(Key::Z),
                "Undo, in whichever file",
            ) {
                self.undo();
            }
            if shortcut_button(ui, Button::new("Redo"), self.workspace.can_redo(), with_ctrl(Key::Y), "Redo")
                || is_redo_pressed
            {
                self.redo();
            }
            if shortcut_button(ui, Button::new("Save"), true, SAVE, "Save everything that has changed") {
                self.save(live, false);
            }
            let scene = self.scene();
            let play = Button::new(RichText::new("⏵ Play").color(GREEN));
            if shortcut_button(ui, play, scene.is_some(), PLAY, "Play this as it is now. The same key comes back") {
                self.pending_playtest = scene;
            }
            if is_pressed(ui, QUIT) {
                self.ask_to_quit();
            }
            ui.separator();
            self.mod_buttons(ui, live);
            ui.separator();
            self.file_title(ui);
        });
    }

    fn mod_buttons(&mut self, ui: &mut Ui, live: &mut LiveContent) {
        if ui.button("Import…").on_hover_text("Bring in a map, a picture or a sound").clicked() {
            self.dialog = Some(EditorDialog::Import(ImportDialog::default()));
        }
        if ui.button("Advise all").on_hover_text("Try all that you have made, and say what to change").clicked() {
            self.advice = Some(AdviceWindow::new(AdviceScope::Everything));
        }
        if ui.button("Pack…").on_hover_text("Save, and make your mod into one file to share").clicked() {
            self.save(live, false);
            self.dialog.get_or_insert(EditorDialog::Pack(PackDialog::new(
                live,
                &self.workspace.save_folder,
                &self.data_folder,
            )));
        }
    }

    fn undo(&mut self) {
        if let Some(path) = self.workspace.undo() {
            self.open(path);
        }
    }

    fn redo(&mut self) {
        if let Some(path) = self.workspace.redo() {
            self.open(path);
        }
    }

    fn file_title(&mut self, ui: &mut Ui) {
        let open = self.definitions.open.as_ref().and_then(|def| self.workspace.definition(def));
        let path = match self.tab {
            Tab::Rooms | Tab::Coverage => Some(&self.rooms.path),
            Tab::Levels => Some(&self.lab.path),
            Tab::Content => self.definitions.text_path.as_ref().or(open.as_ref().map(|written| &written.file.path)),
        };
        if let Some(path) = path.filter(|path| self.tab != Tab::Content || self.workspace.is_user_file(path)) {
            ui.strong(name_of(path)).on_hover_text(format!("It is saved as {}", self.workspace.file(path).display()));
            if self.workspace.is_unsaved(path) {
                if ui.small_button("Revert").on_hover_text("Go back to this file as it is on disk").clicked() {
                    self.workspace.revert(path);
                }
            } else if !self.workspace.is_user_file(path) {
                ui.weak("built in; editing it makes a copy in your mod");
            }
        }
        let unsaved: Vec<_> = self.workspace.unsaved().map(String::as_str).collect();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| match unsaved.len() {
            0 => ui.weak("All saved"),
            count => ui.colored_label(GOLD, format!("{count} unsaved")).on_hover_text(unsaved.join("\n")),
        });
    }

    pub(super) fn status_bar(&mut self, ui: &mut Ui, live: &LiveContent) {
        // The room editor lists the problems of the open room itself. The status bar keeps one height, so that the
        // canvas does not move during a stroke.
        let mut path_to_open = None;
        let errors = live
            .errors
            .iter()
            .filter(|error| self.tab != Tab::Rooms || !self.workspace.is_error_in(error, &self.rooms.path));
        let errors: Vec<_> = errors.collect();
        let skipped = live.files.sources.skipped();
        let own_mod = live.files.sources.mods.iter().find(|info| info.root == self.workspace.save_folder);
        let off_warning = own_mod
            .filter(|info| !info.is_on())
            .map(|_| "Your mod is switched off. Switch it on under Mods, in the game.".into());
        ui.horizontal(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            match (&self.message, errors.first(), live.warnings().next().or(off_warning)) {
                (Some(Err(failure)), ..) => _ = ui.colored_label(RED, failure.to_string()),
                (_, Some(first), _) => {
                    let lines: Vec<_> = errors.iter().take(MAX_LISTED_ERRORS).copied().map(error_summary).collect();
                    let count = if errors.len() > 1 { format!("{} errors. ", errors.len()) } else { String::new() };
                    let link = ui.link(RichText::new(count + &error_summary(first)).color(RED));
                    if link.on_hover_text(lines.join("\n") + "\nThe last good version is used meanwhile.").clicked() {
                        let mut paths = self.workspace.paths("").into_iter();
                        path_to_open = paths.find(|path| self.workspace.is_error_in(first, path)).map(str::to_owned);
                    }
                }
                (_, _, Some(warning)) => _ = ui.colored_label(GOLD, warning),
                (Some(Ok(notice)), ..) => _ = ui.colored_label(GREEN, notice),
                _ if !skipped.is_empty() => {
                    let lines: Vec<_> = skipped.iter().take(MAX_LISTED_ERRORS).map(error_summary).collect();
                    ui.colored_label(GOLD, lines[0].as_str()).on_hover_text(lines.join("\n"));
                }
                _ => _ = ui.colored_label(MUTED, format!("New files go to {}", self.workspace.save_folder.display())),
            }
        });
        if let Some(path) = path_to_open {
            self.open(path);
        }
    }
}
