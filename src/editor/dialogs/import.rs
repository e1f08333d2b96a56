//! The dialog that imports a map, a picture or a sound, and asks what the unknown names in a map stand for.

use std::collections::BTreeMap;
use std::path::Path;

use bevy_egui::egui::{self, TextEdit, Ui};

use super::{DialogAnswer, answer_buttons};
use crate::content::{Content, DefName, FileLayout};
use crate::editor::Editor;
use crate::editor::picker::{self, PickerOption};
use crate::editor::widgets::{GREEN, RED};
use crate::import::{self, Imported, Mapping};
use crate::live::LiveContent;

#[derive(Default)]
pub(in crate::editor) struct ImportDialog {
    file: String,
    /// What the user has chosen for the names that meant nothing.
    table: BTreeMap<String, String>,
    /// What the file would become. `None` if it is still to be read.
    result: Option<Result<Imported, String>>,
}

impl ImportDialog {
    pub fn of(file: &Path) -> Self {
        Self { file: file.display().to_string(), ..Self::default() }
    }

    fn read(&self, content: &Content) -> Result<Imported, String> {
        let mapping = Mapping::new(self.table.clone(), content)?;
        // A file manager copies a path in quotes.
        import::read(self.file.trim().trim_matches('"').as_ref(), content, &mapping).map_err(|error| error.to_string())
    }

    fn mapping_rows(&mut self, ui: &mut Ui, content: &Content) {
        let unmapped = self.result.iter().flatten().flat_map(|imported| imported.unmapped.keys());
        let mut names: Vec<_> = unmapped.chain(self.table.keys()).cloned().collect();
        names.sort();
        names.dedup();
        egui::Grid::new("mapping").show(ui, |ui| {
            for name in names {
                ui.label(format!("{name:.40} is"));
                let button = picker::button(ui, &name, self.table.get(&name).map_or("choose…", String::as_str), None);
                let options = || {
                    Mapping::targets(content)
                        .into_iter()
                        .map(|target| PickerOption::new(&target, target.clone()))
                        .collect()
                };
                if let Some(target) = picker::show(&button, None, options) {
                    self.table.insert(name, target);
                    self.result = None;
                }
                ui.end_row();
            }
        });
    }
}

impl Editor {
    pub(super) fn ask_import(&mut self, ui: &mut Ui, live: &mut LiveContent, dialog: &mut ImportDialog) -> bool {
        ui.heading("Import");
        ui.weak("A Tiled or LDtk map, a PNG or Aseprite picture, or an Ogg or WAV sound. Drop it on this window, or give its path.");
        let field =
            ui.add(TextEdit::singleline(&mut dialog.file).hint_text("The file's path").desired_width(f32::INFINITY));
        if field.changed() {
            *dialog = ImportDialog { file: dialog.file.clone(), ..ImportDialog::default() };
        } else if dialog.file.is_empty() {
            field.request_focus();
        }
        if dialog.result.is_none() && !dialog.file.is_empty() {
            dialog.result = Some(dialog.read(&live.content));
        }
        egui::ScrollArea::vertical().max_height(340.0).show(ui, |ui| {
            dialog.mapping_rows(ui, &live.content);
            match &dialog.result {
                Some(Ok(imported)) => {
                    imported
                        .files
                        .iter()
                        .for_each(|(path, _)| _ = ui.colored_label(GREEN, format!("It becomes {path}")));
                    imported.errors.iter().for_each(|error| _ = ui.colored_label(RED, error));
                    imported.notes.iter().for_each(|note| _ = ui.weak(note));
                }
                Some(Err(cause)) => _ = ui.colored_label(RED, cause),
                None => {}
            }
        });
        let imported = dialog
            .result
            .as_mut()
            .and_then(|result| result.as_mut().ok())
            .filter(|imported| !imported.files.is_empty());
        let answer = answer_buttons(ui, &["Import"], imported.is_some());
        let (Some(imported), Some(DialogAnswer::Choice(0))) = (imported, answer) else {
            return answer.is_some();
        };
        imported.errors.clear();
        let written = imported.write(&self.workspace.save_folder);
        self.reread_files(live);
        let new_file = live
            .files
            .sources
            .files
            .iter()
            .find(|file| written.iter().any(|path| file.disk_path.as_ref() == Some(path)));
        if let Some((kind, Some(name))) = new_file.and_then(|file| FileLayout::of(&file.path)) {
            self.open_definition(DefName::new(kind, name));
        }
        imported.errors.is_empty()
    }
}
