//! The list of definitions, by kind or by search.

use std::collections::BTreeMap;

use bevy_egui::egui::{Atom, AtomExt, Button, RichText, TextEdit, Ui, WidgetInfo, WidgetType, vec2};

use crate::content::patch::Directive;
use crate::content::syntax::RonDocument;
use crate::content::{Content, DefName, Diagnostic, FileLayout};
use crate::editor::dialogs::{NameAction, definition_buttons};
use crate::editor::picker::{self, PickerOption, picture_button, picture_of};
use crate::editor::widgets::scroll_area;
use crate::editor::{EditorContext, EditorRequest};
use crate::live::ContentVersion;

const ROW_HEIGHT: f32 = 30.0;

#[derive(Default)]
pub(super) struct DefinitionBrowser {
    /// The kind that is listed while nothing is searched for.
    kind: &'static str,
    search: String,
    shows_only_mods: bool,
    entries: BTreeMap<DefName, DefinitionEntry>,
    /// The content, its errors and the unsaved paths, as they were when the entries were built.
    built_from: Option<(ContentVersion, Vec<Diagnostic>, Vec<String>)>,
    /// The definition that was last brought into view.
    shown: DefName,
}

struct DefinitionEntry {
    /// The lower-case text that a search looks in.
    words: String,
    /// The content path of the last file that declares it.
    path: String,
    is_from_mod: bool,
    is_loaded: bool,
}

impl DefinitionEntry {
    fn matches(&self, lowercase_search: &str) -> bool {
        lowercase_search.split_whitespace().all(|word| self.words.contains(word))
    }
}

/// A common enemy of the first level.
pub(super) fn first_definition(content: &Content) -> Option<DefName> {
    let enemy = crate::sandbox::SandboxSetup::fight(content).mobs.first().map(|&mob| content.def_name(mob));
    enemy.or_else(|| content.def_names().next())
}

/// The name of the mod that last changes `def`.
pub(super) fn origin(context: &EditorContext, def: &DefName) -> Option<String> {
    Some(context.content.mods()[context.content.files_of(def).next_back()?.mod_index?].name())
}

impl DefinitionBrowser {
    pub fn file_of(&self, def: &DefName) -> Option<&str> {
        Some(&self.entries.get(def)?.path)
    }

    fn refresh(&mut self, context: &EditorContext) {
        let (content, workspace) = (context.content, &*context.workspace);
        let current = (context.live.version, context.live.errors.clone(), workspace.unsaved().cloned().collect());
        if self.built_from.as_ref() == Some(&current) {
            return;
        }
        let entry = |def: &DefName, path: &str, is_loaded: bool| {
            let display_name = content.text_of(def).and_then(|text| text.split_once("name: \"")?.1.split('"').next());
            let words = format!("{} {} {}", def.name, def.kind, display_name.unwrap_or_default()).to_lowercase();
            DefinitionEntry { words, path: path.into(), is_from_mod: !is_loaded || content.is_from_mod(def), is_loaded }
        };
        let loaded = content
            .def_names()
            .filter_map(|def| Some((entry(&def, &content.files_of(&def).next_back()?.path, true), def)));
        self.entries = loaded.map(|(entry, def)| (def, entry)).collect();
        // The content lacks what a user's file removes, and what is new in one that has errors.
        for path in workspace.paths("") {
            let Some(text) = workspace.user_text(path) else { continue };
            let may_lack = workspace.is_unsaved(path) || text.contains("Remove") || context.has_errors(path);
            if !may_lack {
                continue;
            }
            let Some((kind, own_name)) = FileLayout::of(path) else { continue };
            let map = if own_name.is_none() { RonDocument::parse(text) } else { None };
            let declared =
                map.iter().flat_map(|map| map.root().entries()).map(|(name, body)| (name.as_str(), body.source()));
            for (name, body) in declared.chain(own_name.map(|name| (name, text))) {
                let def = DefName::new(kind, name);
                if !self.entries.contains_key(&def) || Directive::of(body) == Some(Directive::Remove) {
                    self.entries.insert(def.clone(), entry(&def, path, false));
                }
            }
        }
        self.built_from = Some(current);
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut EditorContext, open: &DefName) {
        self.refresh(context);
        let has_moved = self.shown != *open && self.entries.contains_key(open);
        if has_moved {
            (self.kind, self.shown) = (open.kind, open.clone());
            if !self.entries[open].matches(&self.search.to_lowercase()) {
                self.search.clear();
            }
        }
        let new = NameAction::new(if self.kind.is_empty() { open.kind } else { self.kind }, context.content);
        definition_buttons(ui, context, Some(new), open);
        ui.add(TextEdit::singleline(&mut self.search).hint_text("Search every kind").desired_width(f32::INFINITY));
        ui.horizontal(|ui| self.filters(ui));

        let search = self.search.to_lowercase();
        let is_listed = |(def, entry): &(&DefName, &DefinitionEntry)| match self.shows_only_mods {
            true if !entry.is_from_mod => false,
            false if search.trim().is_empty() => def.kind == self.kind,
            _ => entry.matches(&search),
        };
        let mut listed: Vec<_> = self.entries.iter().filter(is_listed).collect();
        listed.sort_by_key(|(_, entry)| !entry.is_from_mod);
        let mut area = scroll_area().animated(false);
        if let Some(index) = listed.iter().position(|(def, _)| has_moved && *def == open && !ui.ui_contains_pointer()) {
            let top = index as f32 * (ROW_HEIGHT + ui.spacing().item_spacing.y);
            area = area.vertical_scroll_offset((top - ui.available_height() / 2.0).max(0.0));
        }
        let shows_kinds = self.shows_only_mods || !search.trim().is_empty();
        area.show_rows(ui, ROW_HEIGHT, listed.len(), |ui, range| {
            for &(def, entry) in &listed[range] {
                if row(ui, context, def, entry, def == open, shows_kinds) {
                    context.request = Some(EditorRequest::OpenDefinition(def.clone()));
                }
            }
        });
    }

    fn filters(&mut self, ui: &mut Ui) {
        let is_filtered = self.shows_only_mods || !self.search.trim().is_empty();
        let button = picker::button(ui, "Kind", if is_filtered { "every kind" } else { self.kind }, None);
        if let Some(kind) = picker::show(&button, None, kind_options) {
            (self.kind, self.search, self.shows_only_mods) = (kind, String::new(), false);
        }
        ui.checkbox(&mut self.shows_only_mods, "Mods")
            .on_hover_text("Only what you and other mods have added or changed");
    }
}

/// Every kind of definition, in alphabetical order.
pub(in crate::editor) fn kind_options() -> Vec<PickerOption<&'static str>> {
    let mut kinds: Vec<_> = FileLayout::kinds().collect();
    kinds.sort();
    kinds.into_iter().map(|kind| PickerOption::new(kind, kind)).collect()
}

fn row(
    ui: &mut Ui,
    context: &EditorContext,
    def: &DefName,
    entry: &DefinitionEntry,
    is_open: bool,
    shows_kind: bool,
) -> bool {
    let mut name = RichText::new(&def.name).color(context.status_colour(&entry.path, entry.is_from_mod));
    if !entry.is_loaded && !context.has_errors(&entry.path) && context.live.is_up_to_date() {
        name = name.strikethrough();
    }
    let note = if shows_kind { Some(def.kind.into()) } else { origin(context, def) };
    let note = RichText::new(note.unwrap_or_default()).weak().size(11.0).atom_max_width(80.0);
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    let picture = picture_of(context.content, def).zip(context.ui_painter.as_ref());
    let response = picture_button(ui, picture, ROW_HEIGHT - 4.0, |space| {
        Button::selectable(is_open, (space, name.atom_shrink(true), Atom::grow(), note)).truncate().min_size(size)
    });
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("{} {}", def.kind, def.name)));
    response.clicked()
}
