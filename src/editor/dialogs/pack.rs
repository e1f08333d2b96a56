//! The dialog that writes a mod's manifest, checks the mod, and packs it as one zip.

use std::path::{Path, PathBuf};

use bevy::tasks::Task;
use bevy::tasks::futures::check_ready;
use bevy_egui::egui::{self, Button, TextEdit, Ui};

use crate::content::pack::{self, PackError};
use crate::content::syntax::{RonDocument, to_ron};
use crate::content::{Layers, MANIFEST_FILE};
use crate::editor::widgets::{GREEN, RED};
use crate::live::{self, LiveContent};
use crate::storage::{self, WriteError};

const FIELDS: [&str; 4] = ["name", "version", "author", "description"];

pub(in crate::editor) struct PackDialog {
    /// The text for each of [`FIELDS`].
    values: [String; 4],
    /// The folder that the zip is written to.
    folder: String,
    task: Option<Task<Result<PathBuf, PackError>>>,
    result: Option<Result<PathBuf, PackError>>,
}

impl PackDialog {
    pub fn new(live: &LiveContent, mod_folder: &Path, data_folder: &Path) -> Self {
        let manifest =
            live.files.sources.mods.iter().find(|info| info.root == mod_folder).map(|info| info.manifest.clone());
        let manifest = manifest.unwrap_or_default();
        let folder = data_folder.join("packed");
        Self {
            values: [manifest.name, manifest.version, manifest.author, manifest.description],
            folder: std::path::absolute(&folder).unwrap_or(folder).display().to_string(),
            task: None,
            result: None,
        }
    }

    fn zip(&self) -> PathBuf {
        Path::new(&self.folder).join(storage::safe_file_name(&self.values[0]) + ".zip")
    }

    /// Returns whether the dialog has been closed.
    pub(super) fn show(&mut self, ui: &mut Ui, live: &LiveContent, mod_folder: &Path) -> bool {
        ui.heading("Pack your mod");
        egui::Grid::new("manifest").num_columns(2).show(ui, |ui| {
            let labels = ["Name", "Version", "Author", "Description", "Folder"];
            for (label, value) in labels.into_iter().zip(self.values.iter_mut().chain([&mut self.folder])) {
                let label = ui.label(label);
                ui.add(TextEdit::singleline(value).desired_width(340.0)).labelled_by(label.id);
                ui.end_row();
            }
        });
        if let Some(result) = self.task.as_mut().and_then(check_ready) {
            (self.task, self.result) = (None, Some(result));
        }
        let has_name = !self.values[0].trim().is_empty();
        egui::ScrollArea::vertical().max_height(260.0).show(ui, |ui| match &self.result {
            _ if self.task.is_some() => ui.spinner(),
            Some(Ok(zip)) => ui.colored_label(
                GREEN,
                format!("Packed as {}. A player drops that file on the game's window.", zip.display()),
            ),
            Some(Err(error)) => ui.colored_label(RED, error.to_string()),
            None if !has_name => ui.weak("Give it a name."),
            None => ui.weak(format!(
                "This {} {}",
                if self.zip().exists() { "replaces" } else { "writes" },
                self.zip().display()
            )),
        });
        let buttons = ui.horizontal(|ui| {
            if ui.add_enabled(has_name && self.task.is_none(), Button::new("Pack")).clicked() {
                let (layers, folder, values, zip) =
                    (live.files.layers.clone(), mod_folder.to_owned(), self.values.clone(), self.zip());
                self.task = Some(live::task_pool().spawn(async move { pack(&layers, &folder, &values, zip) }));
            }
            ui.button("Close").clicked()
        });
        buttons.inner
    }
}

fn pack(layers: &Layers, folder: &Path, values: &[String; 4], zip: PathBuf) -> Result<PathBuf, PackError> {
    let file = folder.join(MANIFEST_FILE);
    let text = storage::read(&file).map_err(|source| PackError::Read { path: file.clone(), source })?;
    // A manifest with a syntax error is left for the check to report.
    if let Some(mut manifest) = RonDocument::parse(text.as_deref().unwrap_or("(\n    name: \"\",\n)\n")) {
        for (field, value) in FIELDS.into_iter().zip(values) {
            let is_unchanged = manifest.root().get(field).map_or("", |old| old.as_str()) == value;
            manifest.edit(|root| (!is_unchanged).then(|| root.set(field, Some(&to_ron(value)), &FIELDS)));
        }
        storage::write(&file, manifest.text()).map_err(WriteError::at(&file))?;
    }
    crate::dungeon::check_levels(pack::load_alone(layers, folder)?)?;
    pack::write_zip(folder, &zip).map(|_| zip)
}
