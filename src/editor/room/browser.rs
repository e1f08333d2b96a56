//! The list of room templates as thumbnails, with a search field and filters.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{self, Align2, FontId, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};

use super::drawing::tile_colour;
use super::file::TemplateFile;
use super::grid::TileGlyphs;
use crate::content::Sources;
use crate::content::defs::Designation;
use crate::content::syntax::to_ron;
use crate::editor::dialogs::{NameAction, definition_buttons};
use crate::editor::viewport::TileTransform;
use crate::editor::widgets::{EDGE, GREEN, MUTED, RED, TEXT, dropdown, scroll_area};
use crate::editor::workspace::{FileKind, name_of};
use crate::editor::{EditorContext, EditorRequest};
use crate::live::Edits;

const THUMBNAIL_SIZE: egui::Vec2 = vec2(100.0, 112.0);
/// What each filter selects by.
const FILTERS: [&str; 3] = ["theme", "designation", "doors"];

#[derive(Default)]
pub(super) struct RoomBrowser {
    search: String,
    filters: [Option<String>; FILTERS.len()],
    /// The entries by path. An entry is rebuilt when its text changes.
    entries: BTreeMap<String, BrowserEntry>,
    /// The files and unsaved edits that the entries were built from.
    built_from: Option<(Arc<Sources>, Edits)>,
    /// The path that was last scrolled into view, and whether it was a user file then (those are listed first).
    scrolled_to: (String, bool),
}

struct BrowserEntry {
    text: String,
    /// `None` if the text cannot be parsed.
    file: Option<TemplateFile>,
    /// Whether the file is in a mod or content folder, and not built in.
    is_user_file: bool,
    /// For each filter, the values that this template matches.
    filter_values: [BTreeSet<String>; FILTERS.len()],
}

impl BrowserEntry {
    fn new(path: &str, text: &str, glyphs: TileGlyphs) -> Self {
        let file = TemplateFile::open(text, glyphs);
        let joins = file.iter().filter_map(|file| file.document.root().get("joins")).flat_map(|joins| joins.entries());
        let names = joins.map(|(collection, _)| collection.as_str()).chain([name_of(path)]);
        let themes = names.filter_map(|name| Some(name.split_once('/')?.0.into())).collect();
        let designation = file.iter().map(|file| to_ron(&file.spec.designation)).collect();
        let doors = file.iter().map(|file| &file.spec.doors).map(|doors| {
            match doors.sides().and_then(|sides| sides.layout()) {
                Some((layout, _)) => layout.to_string(),
                None => to_ron(doors),
            }
        });
        Self { text: text.into(), filter_values: [themes, designation, doors.collect()], file, is_user_file: false }
    }
}

impl RoomBrowser {
    pub fn show(&mut self, ui: &mut Ui, context: &mut EditorContext, open_path: &str) {
        self.refresh(context);
        let new_room = NameAction::new_room(context.content, Designation::Hub);
        definition_buttons(ui, context, Some(new_room), &FileKind::Room.def(open_path));
        ui.add(egui::TextEdit::singleline(&mut self.search).hint_text("Search").desired_width(f32::INFINITY));
        ui.horizontal_wrapped(|ui| self.filter_lists(ui));
        let search = self.search.to_lowercase();
        let matches_filters = |(path, entry): &(&String, &BrowserEntry)| {
            let mut filters = self.filters.iter().zip(&entry.filter_values);
            search.split_whitespace().all(|word| name_of(path).to_lowercase().contains(word))
                && filters
                    .all(|(filter, filter_values)| filter.as_ref().is_none_or(|wanted| filter_values.contains(wanted)))
        };
        let mut entries: Vec<_> = self.entries.iter().filter(matches_filters).collect();
        entries.sort_by_key(|(_, entry)| !entry.is_user_file);
        ui.weak(format!("{} of {} rooms, yours first", entries.len(), self.entries.len()));
        let scrolled_to = (open_path.to_owned(), context.workspace.is_user_file(open_path));
        let should_scroll = std::mem::replace(&mut self.scrolled_to, scrolled_to.clone()) != scrolled_to;
        scroll_area().animated(false).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                for (path, entry) in entries {
                    let response = thumbnail(ui, context, path, entry, path == open_path);
                    if should_scroll && path == open_path {
                        let is_in_view = ui.clip_rect().contains_rect(response.rect);
                        response.scroll_to_me(if is_in_view { None } else { Some(egui::Align::Center) });
                    }
                    if response.clicked() {
                        context.request = Some(EditorRequest::Open(path.clone()));
                    }
                }
            });
        });
    }

    fn filter_lists(&mut self, ui: &mut Ui) {
        for (index, (name, filter)) in FILTERS.into_iter().zip(&mut self.filters).enumerate() {
            let any = format!("Any {name}");
            let choices: BTreeSet<_> = self.entries.values().flat_map(|entry| &entry.filter_values[index]).collect();
            let options = choices.into_iter().map(|choice| (choice.clone(), Some(choice.clone())));
            let options = [(any.clone(), None)].into_iter().chain(options);
            let picked = dropdown(ui, &format!("{name} filter"), filter.as_deref().unwrap_or(&any), options);
            if let Some(choice) = picked {
                *filter = choice;
            }
            if index == 1 {
                ui.end_row();
            }
        }
    }

    fn refresh(&mut self, context: &EditorContext) {
        let current_files = (context.workspace.disk().clone(), context.workspace.edits());
        if self.built_from.as_ref() == Some(&current_files) {
            return;
        }
        self.built_from = Some(current_files);
        let mut old = std::mem::take(&mut self.entries);
        for path in context.workspace.all(FileKind::Room) {
            let text = &context.workspace.patched_text(path).unwrap_or_default();
            let entry = old.remove(path).filter(|entry| entry.text == *text);
            let entry = entry.unwrap_or_else(|| BrowserEntry::new(path, text, TileGlyphs(context.content)));
            self.entries
                .insert(path.into(), BrowserEntry { is_user_file: context.workspace.is_user_file(path), ..entry });
        }
    }
}

fn thumbnail(ui: &mut Ui, context: &EditorContext, path: &str, entry: &BrowserEntry, is_open: bool) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(THUMBNAIL_SIZE, Sense::click());
    let name = name_of(path);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("room {name}")));
    if !ui.is_rect_visible(rect) {
        return response;
    }
    let painter = ui.painter_at(rect);
    let glyphs = TileGlyphs(context.content);
    let picture = Rect::from_min_max(rect.min, rect.max - vec2(0.0, 26.0)).shrink(5.0);
    match &entry.file {
        Some(TemplateFile { grid, .. }) => {
            let transform = TileTransform::fitting(grid.bounds(), picture);
            painter.add(transform.tile_mesh(grid.bounds(), |at| tile_colour(glyphs.def(grid[at].tiles[0]))));
        }
        None => _ = painter.text(picture.center(), Align2::CENTER_CENTER, "broken", FontId::proportional(13.0), RED),
    }
    let tint = context.status_colour(path, entry.is_user_file);
    let (folder, file_name) = name.rsplit_once('/').unwrap_or(("", name));
    for (text, colour, from_bottom) in [(folder, MUTED, 29.0), (file_name, tint, 17.0)] {
        let mut job = LayoutJob::simple_singleline(text.into(), FontId::proportional(11.0), colour);
        job.wrap = TextWrapping::truncate_at_width(rect.width() - 8.0);
        let galley = painter.layout_job(job);
        painter.galley(rect.center_bottom() - vec2(galley.size().x / 2.0, from_bottom), galley, colour);
    }
    let edge =
        if is_open { Stroke::new(2.0, GREEN) } else { Stroke::new(1.0, if response.hovered() { TEXT } else { EDGE }) };
    painter.rect_stroke(rect, 4.0, edge, StrokeKind::Inside);
    response.on_hover_text(name)
}
