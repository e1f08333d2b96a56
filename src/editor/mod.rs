//! The editor window: the room editor, the level lab, and the forms and sandbox for every other kind of content.
//!
//! A document is the text of its file, and every control edits a range of that text. The `workspace` holds the unsaved
//! texts and the undo history, and content is loaded from them as it is from files. The panels do not use the Bevy
//! world, so they can be tested without a window.

#![expect(clippy::disallowed_methods, reason = "the editor need not be the same on every machine")]

mod advice;
mod bars;
mod coverage;
mod definitions;
mod dialogs;
mod form;
mod graph;
mod lab;
mod offscreen;
mod picker;
mod plugin;
mod room;
mod sandbox;
mod scene;
#[cfg(test)]
mod tests;
mod viewport;
mod widgets;
mod workspace;

use std::path::{Path, PathBuf};

use bevy::prelude::Resource;
use bevy_egui::egui::{self, Color32, Ui};

pub use offscreen::OffscreenEditor;
pub(crate) use plugin::plugin;

use crate::content::pack::PackError;
use crate::content::{Content, DefName, Diagnostic};
use crate::live::LiveContent;
use crate::ui::painter::UiPainter;
use advice::{AdviceScope, AdviceWindow};
use definitions::DefinitionsTab;
use dialogs::{EditorDialog, ImportDialog};
use lab::LevelLab;
use room::RoomEditor;
use scene::{PreviewError, PreviewScene};
use widgets::{GOLD, GREEN, RED, TEXT, at_line, error_panel, source_editor};
use workspace::{FileKind, RecoveryJournal, SaveError, Workspace};

#[derive(Resource)]
pub(crate) struct Editor {
    workspace: Workspace,
    /// Backs up unsaved work. `None` if the data folder cannot be written.
    journal: Option<RecoveryJournal>,
    tab: Tab,
    rooms: RoomEditor,
    lab: LevelLab,
    definitions: DefinitionsTab,
    advice: Option<AdviceWindow>,
    data_folder: PathBuf,
    dialog: Option<EditorDialog>,
    /// The result of the last command, for the status bar.
    message: Option<Result<String, EditorError>>,
    /// A scene to play as soon as the content has been reloaded with the latest edits.
    pending_playtest: Option<PreviewScene>,
    /// A shortcut that is delayed by a frame, so that a text field can commit its value first.
    delayed_shortcut: Option<egui::Event>,
    has_quit: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tab {
    Rooms,
    Levels,
    Coverage,
    Content,
}

/// A failure that is shown in the status bar.
#[derive(Debug, thiserror::Error)]
enum EditorError {
    #[error("Unsaved work would be lost in a crash, as the data folder cannot be written: {0}")]
    Journal(std::io::Error),
    #[error(transparent)]
    Save(SaveError),
    #[error("Cannot play: {0}")]
    Play(PreviewError),
    #[error("Nothing was installed: {0}")]
    Install(PackError),
}

/// The state that every panel needs.
struct EditorContext<'a> {
    workspace: &'a mut Workspace,
    live: &'a LiveContent,
    content: &'a Content,
    /// Draws sprites. `None` in tests.
    ui_painter: Option<UiPainter<'a>>,
    /// Whether a menu or dialog was open at the start of the frame. The click that closes it must not reach the canvas.
    is_popup_open: bool,
    /// What a panel has asked the editor to do in this frame.
    request: Option<EditorRequest>,
}

impl EditorContext<'_> {
    /// The errors that the last load found in the file at `path`.
    fn errors(&self, path: &str) -> impl Iterator<Item = &Diagnostic> {
        self.live.errors.iter().filter(move |error| self.workspace.is_error_in(error, path))
    }

    fn has_errors(&self, path: &str) -> bool {
        self.errors(path).next().is_some()
    }

    /// The colour in which a browser lists what is in the file at `path`.
    fn status_colour(&self, path: &str, is_from_mod: bool) -> Color32 {
        if self.has_errors(path) {
            RED
        } else if self.workspace.is_unsaved(path) {
            GOLD
        } else if is_from_mod {
            GREEN
        } else {
            TEXT
        }
    }

    /// Asks the editor to open the room or level called `name`, if there is one.
    fn request_open(&mut self, kind: FileKind, name: &str) {
        self.request = self.workspace.find(kind, name).map(|path| EditorRequest::Open(path.into()));
    }

    /// Shows the file at `path` in a text editor, above its errors.
    fn edit_as_text(&mut self, ui: &mut Ui, path: &str) {
        error_panel(ui, self.errors(path).map(|error| at_line(error.line, &error.message)));
        let error_lines: Vec<_> = self.errors(path).map(|error| error.line).collect();
        if let Some(text) = source_editor(ui, self.workspace.text(path).unwrap_or_default(), &error_lines) {
            self.workspace.edit(path, text);
        }
    }
}

/// An action that a panel asks the editor to carry out.
enum EditorRequest {
    Open(String),
    OpenDefinition(DefName),
    Advise(AdviceScope),
    Play(PreviewScene),
    ShowDialog(EditorDialog),
}

impl Editor {
    /// Recovers unsaved work from `data_folder`. Opens the file at `room` if given, or else a recovered file.
    pub fn new(live: &LiveContent, data_folder: &Path, room: Option<String>) -> Self {
        let mut workspace =
            Workspace::new(live.files.sources.clone(), live.files.layers.save_folder().unwrap_or(data_folder.into()));
        let journal = RecoveryJournal::open(&data_folder.join("recovery"), &mut workspace);
        let recovered: Vec<_> = workspace.unsaved().cloned().collect();
        let (journal, message) = match journal {
            Err(error) => (None, Some(Err(EditorError::Journal(error)))),
            Ok(journal) if recovered.is_empty() => (Some(journal), None),
            Ok(journal) => (Some(journal), Some(Ok(format!("Recovered unsaved work: {}", recovered.join(", "))))),
        };
        let mut editor = Self {
            rooms: RoomEditor::new(&live.content),
            lab: LevelLab::default(),
            definitions: DefinitionsTab::default(),
            advice: None,
            data_folder: data_folder.into(),
            journal,
            tab: Tab::Rooms,
            dialog: None,
            pending_playtest: None,
            delayed_shortcut: None,
            has_quit: false,
            message,
            workspace,
        };
        recovered.into_iter().chain(room).for_each(|path| editor.open(path));
        editor
    }

    fn show(&mut self, ui: &mut Ui, live: &mut LiveContent, ui_painter: Option<UiPainter>) {
        self.workspace.set_disk(&live.files.sources);
        let is_popup_open = widgets::is_popup_open(ui);
        if ui.input(|input| input.pointer.any_pressed()) {
            self.message = None;
        }
        egui::Panel::top("commands").show(ui, |ui| self.toolbar(ui, live));
        egui::Panel::bottom("status").show(ui, |ui| self.status_bar(ui, live));
        let mut context = EditorContext {
            workspace: &mut self.workspace,
            live,
            content: &live.content,
            ui_painter,
            is_popup_open,
            request: None,
        };
        match self.tab {
            Tab::Rooms => self.rooms.show(ui, &mut context),
            Tab::Levels => self.lab.show(ui, &mut context, workspace::name_of(&self.rooms.path)),
            Tab::Coverage => coverage::show(ui, &mut context),
            Tab::Content => self.definitions.show(ui, &mut context),
        }
        self.advice.take_if(|window| !window.show(ui, &mut context));
        match context.request {
            Some(EditorRequest::OpenDefinition(def)) => self.open_definition(def),
            Some(EditorRequest::Advise(scope)) => self.advice = Some(AdviceWindow::new(scope)),
            Some(EditorRequest::Open(path)) => self.open(path),
            Some(EditorRequest::Play(scene)) => self.pending_playtest = Some(scene),
            Some(EditorRequest::ShowDialog(dialog)) => self.dialog = Some(dialog),
            None => {}
        }
        self.show_dialog(ui.ctx(), live);

        live.edits = self.workspace.edits();
        // A whole drag is one undo step, and so is everything typed into one field.
        if !ui.input(|input| input.pointer.any_down()) {
            if !ui.ctx().text_edit_focused() {
                self.workspace.end_undo_step();
            }
            if !self.has_quit
                && let Some(journal) = &mut self.journal
                && let Err(error) = journal.write(&self.workspace)
            {
                self.message = Some(Err(EditorError::Journal(error)));
            }
        }
    }

    fn open(&mut self, path: String) {
        match FileKind::of(&path) {
            Some(FileKind::Room) => (self.tab, self.rooms.path) = (Tab::Rooms, path),
            Some(FileKind::Level) => {
                (self.tab, self.lab.path) = (Tab::Levels, path);
                self.lab.map.reset();
            }
            None => {
                self.tab = Tab::Content;
                self.definitions.open_file(&self.workspace, &path);
            }
        }
    }

    fn open_definition(&mut self, def: DefName) {
        match FileKind::named(def.kind).and_then(|kind| self.workspace.find(kind, &def.name)) {
            Some(path) => self.open(path.into()),
            None => {
                self.tab = Tab::Content;
                self.definitions.open(def);
            }
        }
    }

    /// What the open tab shows, and would play.
    fn scene(&self) -> Option<PreviewScene> {
        match self.tab {
            Tab::Rooms | Tab::Coverage => self.rooms.scene(),
            Tab::Levels => self.lab.scene(),
            Tab::Content => self.definitions.scene(),
        }
    }

    /// Installs a zip that is dropped on the window, and offers to import any other file.
    fn take_dropped_file(&mut self, live: &mut LiveContent, file: &Path) {
        match live.files.install(file) {
            Err(PackError::NotAZip(_)) => self.dialog = Some(EditorDialog::Import(ImportDialog::of(file))),
            installed => {
                self.message = Some(installed.map(|name| format!("Installed {name}")).map_err(EditorError::Install))
            }
        }
    }

    /// With `should_quit` the editor closes once everything is saved.
    fn save(&mut self, live: &mut LiveContent, should_quit: bool) {
        let files: Vec<_> =
            self.workspace.unsaved().map(|path| self.workspace.file(path).display().to_string()).collect();
        let saved = self.workspace.save();
        self.reread_files(live);
        match &saved {
            Ok(()) if should_quit => self.quit(),
            Err(SaveError::Conflict { path, disk_text, .. }) => {
                self.dialog =
                    Some(EditorDialog::Conflict { path: path.clone(), disk_text: disk_text.clone(), should_quit });
            }
            Err(failure) => self.dialog = Some(EditorDialog::SaveFailed(failure.to_string())),
            Ok(()) => {}
        }
        self.message = Some(match saved {
            Ok(()) if files.is_empty() => Ok("Nothing has changed".into()),
            Ok(()) if files.len() > 2 => Ok(format!("Saved {} files", files.len())),
            Ok(()) => Ok(format!("Saved {}", files.join(", "))),
            Err(error) => Err(EditorError::Save(error)),
        });
    }

    /// Picks up what the editor itself has written, without waiting for the watcher.
    fn reread_files(&mut self, live: &mut LiveContent) {
        live.files.reread();
        self.workspace.set_disk(&live.files.sources);
    }

    fn ask_to_quit(&mut self) {
        if self.workspace.unsaved().len() == 0 { self.quit() } else { self.dialog = Some(EditorDialog::Quit) }
    }

    fn quit(&mut self) {
        // If the journal cannot be removed, its work is merely recovered again next time.
        _ = self.journal.as_ref().map(RecoveryJournal::discard);
        self.has_quit = true;
    }
}

/// The journal is not written during a drag, and the game may be ended in the middle of one.
impl Drop for Editor {
    fn drop(&mut self) {
        if !self.has_quit
            && let Some(journal) = &mut self.journal
        {
            _ = journal.write(&self.workspace);
        }
    }
}
