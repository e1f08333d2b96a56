//! The room editor and the level lab.
//!
//! Every document is the text of its file, and every control makes a splice in that text (`syntax`). The `workspace`
//! holds the unsaved texts and their history, and the content is loaded from them just as it is from files. Only
//! `stage` knows of the engine, so all the rest can be tested without a window.

#![expect(clippy::disallowed_methods, reason = "the editor need not be the same on every machine")]

mod bars;
mod coverage;
mod dialogs;
mod form;
mod lab;
mod lens;
mod room;
mod scene;
mod stage;
mod syntax;
#[cfg(test)]
mod tests;
mod widgets;
mod workspace;

use std::path::Path;

use bevy::prelude::Resource;
use bevy_egui::egui::{self, Ui};

pub(crate) use stage::plugin;

use crate::content::{Content, Diagnostic};
use crate::live::LiveContent;
use crate::ui::painter::UiPainter;
use dialogs::Dialog;
use lab::Lab;
use room::RoomEditor;
use scene::Scene;
use workspace::{Journal, Kind, SaveError, Workspace};

#[derive(Resource)]
pub(crate) struct Editor {
    work: Workspace,
    journal: Option<Journal>,
    tab: Tab,
    rooms: RoomEditor,
    lab: Lab,
    dialog: Option<Dialog>,
    /// How the last command went.
    message: Option<Result<String, String>>,
    /// It waits here until the content has caught up with the edits.
    to_play: Option<Scene>,
    /// A shortcut that waits for a text field to hand in its value.
    held_back: Option<egui::Event>,
    has_quit: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tab {
    Rooms,
    Levels,
    Coverage,
}

/// What every panel works with.
struct Desk<'a> {
    work: &'a mut Workspace,
    live: &'a LiveContent,
    content: &'a Content,
    /// Draws sprites. Tests have none.
    pen: Option<UiPainter<'a>>,
    /// Whether a menu or dialog was open as the frame began. The click that closes one is for nothing beneath it.
    is_covered: bool,
    request: Option<Request>,
}

impl Desk<'_> {
    /// Those in the file at `path`, as of the last load.
    fn errors(&self, path: &str) -> impl Iterator<Item = &Diagnostic> {
        self.live.errors.iter().filter(move |error| self.work.is_about(error, path))
    }
}

/// What a panel asks of the editor as a whole.
enum Request {
    Open(String),
    Play(Scene),
    Ask(Dialog),
}

impl Editor {
    /// It opens the room at the path `room`, or else work that it has recovered from `data`.
    pub fn new(live: &LiveContent, data: &Path, room: Option<String>) -> Self {
        let mut work = Workspace::new(live.files.sources.clone(), live.files.layers.save_folder().unwrap_or(data.into()));
        let journal = Journal::open(&data.join("recovery"), &mut work);
        let recovered: Vec<_> = work.unsaved().cloned().collect();
        let message = match &journal {
            Err(error) => Some(Err(unprotected(error))),
            Ok(_) => (!recovered.is_empty()).then(|| Ok(format!("Recovered unsaved work: {}", recovered.join(", ")))),
        };
        let mut editor = Self {
            rooms: RoomEditor::new(&live.content),
            lab: Lab::default(),
            journal: journal.ok(),
            tab: Tab::Rooms,
            dialog: None,
            to_play: None,
            held_back: None,
            has_quit: false,
            message,
            work,
        };
        recovered.into_iter().chain(room).for_each(|path| editor.open(path));
        editor
    }

    fn show(&mut self, ui: &mut Ui, live: &mut LiveContent, pen: Option<UiPainter>) {
        self.work.disk = live.files.sources.clone();
        let is_covered = widgets::is_covered(ui);
        if ui.input(|input| input.pointer.any_pressed()) {
            self.message = None;
        }
        egui::Panel::top("commands").show(ui, |ui| self.commands(ui, live));
        egui::Panel::bottom("status").show(ui, |ui| self.status(ui, live));
        let mut desk = Desk { work: &mut self.work, live, content: &live.content, pen, is_covered, request: None };
        match self.tab {
            Tab::Rooms => self.rooms.show(ui, &mut desk),
            Tab::Levels => self.lab.show(ui, &mut desk, workspace::name_of(&self.rooms.path)),
            Tab::Coverage => coverage::show(ui, &mut desk),
        }
        match desk.request {
            Some(Request::Open(path)) => self.open(path),
            Some(Request::Play(scene)) => self.to_play = Some(scene),
            Some(Request::Ask(dialog)) => self.dialog = Some(dialog),
            None => {}
        }
        self.show_dialog(ui.ctx(), live);

        live.edits = self.work.edits();
        // A drag is one step of the history, and so is all that is typed into one field.
        if !ui.input(|input| input.pointer.any_down()) {
            if !ui.ctx().text_edit_focused() {
                self.work.seal();
            }
            if let Some(Err(error)) =
                self.journal.as_mut().filter(|_| !self.has_quit).map(|journal| journal.keep(&self.work))
            {
                self.message = Some(Err(unprotected(&error)));
            }
        }
    }

    fn open(&mut self, path: String) {
        match Kind::of(&path) {
            Some(Kind::Room) => (self.tab, self.rooms.path) = (Tab::Rooms, path),
            Some(Kind::Level) => (self.tab, self.lab.path) = (Tab::Levels, path),
            None => {}
        }
    }

    /// With `then_quit` the editor closes once everything is saved.
    fn save(&mut self, live: &mut LiveContent, then_quit: bool) {
        let files: Vec<_> = self.work.unsaved().map(|path| self.work.file(path).display().to_string()).collect();
        let saved = self.work.save();
        live.files.reread();
        self.work.disk = live.files.sources.clone();
        self.message = Some(saved.as_ref().map_err(ToString::to_string).map(|()| match files.len() {
            0 => "Nothing has changed".into(),
            _ => format!("Saved {}", files.join(", ")),
        }));
        match saved {
            Ok(()) if then_quit => self.quit(),
            Err(SaveError::Conflict { path, theirs, .. }) => {
                self.dialog = Some(Dialog::Conflict { path, theirs, then_quit })
            }
            _ => {}
        }
    }

    fn ask_to_quit(&mut self) {
        if self.work.unsaved().len() == 0 { self.quit() } else { self.dialog = Some(Dialog::Quit) }
    }

    fn quit(&mut self) {
        // If the journal cannot be removed, the worst that follows is that its work is offered once more.
        _ = self.journal.as_ref().map(Journal::discard);
        self.has_quit = true;
    }
}

/// The journal is not written during a drag, and the game may be ended in the middle of one.
impl Drop for Editor {
    fn drop(&mut self) {
        if let (Some(journal), false) = (&mut self.journal, self.has_quit) {
            _ = journal.keep(&self.work);
        }
    }
}

fn unprotected(error: &std::io::Error) -> String {
    format!("Unsaved work would not outlive a crash, as the data folder cannot be written: {error}")
}
