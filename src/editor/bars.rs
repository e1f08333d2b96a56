//! The commands along the top of the window, and the messages along its foot.

use bevy_egui::egui::{self, Align, Button, Key, KeyboardShortcut, Layout, Modifiers, RichText, Ui};

use super::widgets::{GOLD, GREEN, MUTED, RED, command, control, interrupt_typing, is_pressed, plain};
use super::workspace::{Kind, name_of};
use super::{Editor, Tab};
use crate::content::Diagnostic;
use crate::live::LiveContent;

const TABS: [(Tab, Key, &str); 3] = [
    (Tab::Rooms, Key::F1, "Draw rooms"),
    (Tab::Levels, Key::F2, "Tune levels, and see the floors that they give"),
    (Tab::Coverage, Key::F3, "Which door layouts each collection has rooms for"),
];
const SAVE: KeyboardShortcut = control(Key::S);
const PLAY: KeyboardShortcut = plain(Key::F5);
const QUIT: KeyboardShortcut = control(Key::Q);
const REDO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z);
/// Errors that the foot lists.
const LISTED: usize = 3;

impl Editor {
    pub(super) fn commands(&mut self, ui: &mut Ui, live: &mut LiveContent) {
        let held_back = std::mem::replace(&mut self.held_back, interrupt_typing(ui, &[SAVE, PLAY, QUIT]));
        ui.input_mut(|input| input.events.extend(held_back));
        ui.horizontal_centered(|ui| {
            ui.set_height(26.0);
            for (tab, key, help) in TABS {
                if command(ui, Button::selectable(self.tab == tab, format!("{tab:?}")), true, plain(key), help) {
                    self.tab = tab;
                }
            }
            ui.separator();
            // The shortcut for undoing would take this one too, so it is looked for first.
            let redoes = is_pressed(ui, REDO);
            if command(ui, Button::new("Undo"), self.work.can_undo(), control(Key::Z), "Undo, in whichever file") {
                self.work.undo().into_iter().for_each(|path| self.open(path));
            }
            if command(ui, Button::new("Redo"), self.work.can_redo(), control(Key::Y), "Redo") || redoes {
                self.work.redo().into_iter().for_each(|path| self.open(path));
            }
            if command(ui, Button::new("Save"), true, SAVE, "Save every room and level that has changed") {
                self.save(live, false);
            }
            let scene = if self.tab == Tab::Levels { self.lab.scene() } else { self.rooms.scene() };
            let play = Button::new(RichText::new("⏵ Play").color(GREEN));
            if command(ui, play, scene.is_some(), PLAY, "Play this as it is now. The same key comes back") {
                self.to_play = scene;
            }
            if is_pressed(ui, QUIT) {
                self.ask_to_quit();
            }
            ui.separator();
            self.title(ui);
        });
    }

    fn title(&mut self, ui: &mut Ui) {
        let path = if self.tab == Tab::Levels { &self.lab.path } else { &self.rooms.path };
        ui.strong(name_of(path)).on_hover_text(format!("It is saved as {}", self.work.file(path).display()));
        if self.work.is_unsaved(path) {
            if ui.small_button("Revert").on_hover_text("Go back to this file as it is on disk").clicked() {
                self.work.revert(path);
            }
        } else if !self.work.is_own(path) {
            ui.weak("built in; editing it makes a copy in your mod");
        }
        let unsaved: Vec<_> = self.work.unsaved().map(String::as_str).collect();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| match unsaved.len() {
            0 => ui.weak("All saved"),
            count => ui.colored_label(GOLD, format!("{count} unsaved")).on_hover_text(unsaved.join("\n")),
        });
    }

    pub(super) fn status(&mut self, ui: &mut Ui, live: &LiveContent) {
        // The room in view lists its own problems, and this row never changes height under a brush.
        let mut opened = None;
        let errors =
            live.errors.iter().filter(|error| self.tab != Tab::Rooms || !self.work.is_about(error, &self.rooms.path));
        let errors: Vec<_> = errors.collect();
        let skipped = live.files.sources.skipped();
        let line = |error: &Diagnostic| format!("{}:{}: {}", error.file, error.line, error.message);
        ui.horizontal(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            match (&self.message, errors.first(), live.warnings().next()) {
                (Some(Err(failure)), ..) => _ = ui.colored_label(RED, failure),
                (_, Some(first), _) => {
                    let all: Vec<_> = errors.iter().take(LISTED).map(|error| line(error)).collect();
                    let count = if errors.len() > 1 { format!("{} errors. ", errors.len()) } else { String::new() };
                    let link = ui.link(RichText::new(count + &line(first)).color(RED));
                    if link.on_hover_text(all.join("\n") + "\nThe last good version is used meanwhile.").clicked() {
                        let files = [Kind::Room, Kind::Level].into_iter().flat_map(|kind| self.work.all(kind));
                        opened = files.into_iter().find(|path| self.work.is_about(first, path)).map(str::to_owned);
                    }
                }
                (_, _, Some(warning)) => _ = ui.colored_label(GOLD, warning),
                (Some(Ok(news)), ..) => _ = ui.colored_label(GREEN, news),
                _ if !skipped.is_empty() => {
                    let all: Vec<_> = skipped.iter().take(LISTED).map(line).collect();
                    ui.colored_label(GOLD, all[0].as_str()).on_hover_text(all.join("\n"));
                }
                _ => _ = ui.colored_label(MUTED, format!("New files go to {}", self.work.home.display())),
            }
        });
        opened.into_iter().for_each(|path| self.open(path));
    }
}
