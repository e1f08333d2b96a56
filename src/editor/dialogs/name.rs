//! The buttons and the dialog that create, duplicate and rename definitions.

use bevy_egui::egui::{self, Button, Key, Ui};

use super::{DialogAnswer, EditorDialog, answer_buttons};
use crate::content::defs::{Designation, LevelDef, RoomCollection, Sprite, Template};
use crate::content::schema::{ContentSchema, FieldSchema, ValueType};
use crate::content::syntax::{RonDocument, to_ron};
use crate::content::{Content, Def, DefName, FileForm, FileLayout};
use crate::editor::definitions::kind_options;
use crate::editor::form::{NewValues, TypicalValues};
use crate::editor::picker::{self, PickerOption};
use crate::editor::room::blank_room;
use crate::editor::widgets::{RED, dropdown, ron_labels, shortcut_button, with_ctrl};
use crate::editor::{Editor, EditorContext, EditorRequest};

/// What the name dialog does with the name.
pub(in crate::editor) enum NameAction {
    /// `designation` is what the room is for, such as `Hub`, and `joins` is the collection that it adds itself to.
    NewRoom {
        designation: Designation,
        joins: Option<String>,
    },
    /// A definition that is blank, or a copy of the one called `from`.
    New {
        kind: &'static str,
        from: Option<String>,
    },
    Duplicate(DefName),
    Rename(DefName),
}

/// Whether a definition of `kind` has to start as a copy, because no blank one would be of use.
fn needs_original(kind: &str) -> bool {
    [LevelDef::KIND, Sprite::KIND].contains(&kind)
}

impl NameAction {
    /// A new room in the collection from which the first level draws rooms of `designation`.
    pub fn new_room(content: &Content, designation: Designation) -> Self {
        Self::NewRoom { designation, joins: content.first_collection(designation).map(String::from) }
    }

    pub fn new(kind: &'static str, content: &Content) -> Self {
        match kind {
            Template::KIND => Self::new_room(content, Designation::Hub),
            LevelDef::KIND => Self::New { kind, from: Some(content.name(content.first_level()).into()) },
            _ if needs_original(kind) => Self::New { kind, from: content.names()[kind].first().cloned() },
            _ => Self::New { kind, from: None },
        }
    }

    fn verb_and_kind(&self) -> (&'static str, &'static str) {
        match self {
            Self::NewRoom { .. } => ("Create", Template::KIND),
            Self::New { kind, .. } => ("Create", kind),
            Self::Duplicate(def) => ("Duplicate", def.kind),
            Self::Rename(def) => ("Rename", def.kind),
        }
    }
}

/// The buttons New, which does `new`, and Duplicate, Rename and Delete for the definition that is `open`.
pub(in crate::editor) fn definition_buttons(
    ui: &mut Ui,
    context: &mut EditorContext,
    new: Option<NameAction>,
    open: &DefName,
) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 4.0;
        let written = context.workspace.definition(open);
        let is_text = written.as_ref().is_some_and(|written| written.file.form == FileForm::Text);
        // Only RON can say that something is removed.
        let can_remove =
            written.is_some_and(|written| is_text && (context.workspace.owns(&written) || open.kind != Sprite::KIND));
        let mut ask =
            |action, name| context.request = Some(EditorRequest::ShowDialog(EditorDialog::Name { action, name }));
        if let Some(new) = new
            && shortcut_button(ui, Button::new("New"), true, with_ctrl(Key::N), "Make something new")
        {
            ask(new, String::new());
        }
        if shortcut_button(ui, Button::new("Duplicate"), is_text, with_ctrl(Key::D), "Start a new one from this") {
            ask(NameAction::Duplicate(open.clone()), format!("{}_copy", open.name));
        }
        if shortcut_button(
            ui,
            Button::new("Rename"),
            can_remove,
            with_ctrl(Key::R),
            "Give this another name, wherever it is used",
        ) {
            ask(NameAction::Rename(open.clone()), open.name.clone());
        }
        if ui.add_enabled(can_remove, Button::new("Delete")).on_hover_text("Delete this").clicked() {
            context.request = Some(EditorRequest::ShowDialog(EditorDialog::Delete(open.clone())));
        }
    });
}

impl Editor {
    pub(super) fn ask_name(
        &mut self,
        ui: &mut Ui,
        content: &Content,
        action: &mut NameAction,
        name: &mut String,
    ) -> bool {
        let (verb, kind) = action.verb_and_kind();
        ui.heading(format!("{verb} {} {kind}", if kind.starts_with(['a', 'e', 'u']) { "an" } else { "a" }));
        // Enter in a list picks from the list.
        let is_entered = !egui::Popup::is_any_open(ui.ctx()) && ui.input(|input| input.key_pressed(Key::Enter));
        egui::Grid::new("name").num_columns(2).show(ui, |ui| {
            let label = ui.label("Name");
            let field = ui.add(egui::TextEdit::singleline(name).desired_width(280.0)).labelled_by(label.id);
            if ui.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
            ui.end_row();
            new_room_fields(ui, content, action);
            new_definition_fields(ui, content, action);
        });
        if kind == LevelDef::KIND {
            ui.label("Levels of equal depth are alternatives in the game. Set its depth under Rooms and looks.");
        }
        let new = DefName::new(kind, name);
        let path = self.workspace.new_file_path(&new);
        match &path {
            Ok(_) if matches!(action, NameAction::Rename(_)) => ui.weak("Everything that names it follows."),
            Ok(path) => ui.weak(format!("It will be saved as {}", self.workspace.file(path).display())),
            Err(cause) if name.is_empty() => ui.weak(cause.to_string()),
            Err(cause) => ui.colored_label(RED, cause.to_string()),
        };
        let answer = answer_buttons(ui, &[verb], path.is_ok());
        if path.is_err() || !is_entered && answer != Some(DialogAnswer::Choice(0)) {
            return answer.is_some();
        }
        self.workspace.end_undo_step();
        let copy = |original: &DefName| {
            self.workspace.definition(original).map(|written| with_display_name(&written.text, &new))
        };
        let text = match action {
            NameAction::NewRoom { designation, joins } => Some(blank_room(content, *designation, joins.as_deref())),
            NameAction::New { from: None, .. } => Some(with_display_name(&blank_definition(content, kind), &new)),
            NameAction::New { from: Some(from), .. } => copy(&DefName::new(kind, from)),
            NameAction::Duplicate(original) => copy(original),
            NameAction::Rename(def) => {
                self.workspace.rename(def, &new);
                None
            }
        };
        if let Some(text) = text {
            self.workspace.write_definition(&new, text);
        }
        self.workspace.end_undo_step();
        self.open_definition(new);
        true
    }
}

/// A definition of `kind` with only the fields that it needs, each on a line of its own.
pub(in crate::editor) fn blank_definition(content: &Content, kind: &'static str) -> String {
    let (schema, typical) = (ContentSchema::get(), TypicalValues::of(content, kind));
    let empty = RonDocument::parse("()").expect("this is RON");
    let new_values = NewValues { schema, content, root: empty.root(), typical: Some(&typical) };
    let text = new_values.initial(schema.kind_type(kind));
    let (ValueType::Struct(fields), Some(mut document)) =
        (schema.resolve(schema.kind_type(kind)), RonDocument::parse(&text))
    else {
        return text;
    };
    // If no field is needed, the one that is written most often shows how to go on.
    let count = |field: &&FieldSchema| {
        let texts = content.names()[kind].iter().filter_map(|name| content.text_of(&DefName::new(kind, name)));
        texts.filter(|text| text.contains(&format!("{}:", field.name))).count()
    };
    if document.root().items().len() == 0 {
        document.edit(|root| {
            fields
                .iter()
                .max_by_key(count)
                .map(|field| root.push(&format!("{}: {}", field.name, new_values.for_field(field))))
        });
    }
    let lines: String = document
        .root()
        .entries()
        .map(|(name, value)| format!("\n        {}: {},", name.as_str(), value.source()))
        .collect();
    format!("({lines}\n    )")
}

/// `text` with a name for players that is made from that of `def`, if it has such a field.
fn with_display_name(text: &str, def: &DefName) -> String {
    if !FileLayout::of_kind(def.kind).path("").ends_with(".ron") {
        return text.into();
    }
    let Some(document) = RonDocument::parse(text) else { return text.into() };
    let Some(old) = document.root().get("name") else { return text.into() };
    let words = def.name.rsplit('/').next().unwrap_or_default().split(['_', ' ']);
    let capitalised = words
        .map(|word| word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect::<String>());
    document.text_with(old.replace(&to_ron(&capitalised.collect::<Vec<_>>().join(" "))))
}

fn new_definition_fields(ui: &mut Ui, content: &Content, action: &mut NameAction) {
    let NameAction::New { kind, from } = action else { return };
    ui.label("Kind");
    let picked_kind = picker::show(&picker::button(ui, "New definition's kind", kind, None), None, kind_options);
    ui.end_row();
    ui.label("Start from");
    let options = || {
        let originals = content.names()[*kind].iter().map(|name| PickerOption::new(name, Some(name.clone())));
        (!needs_original(kind)).then(|| PickerOption::new("nothing", None)).into_iter().chain(originals).collect()
    };
    if let Some(picked) =
        picker::show(&picker::button(ui, "Original", from.as_deref().unwrap_or("nothing"), None), None, options)
    {
        *from = picked;
    }
    ui.end_row();
    if let Some(kind) = picked_kind {
        *action = NameAction::new(kind, content);
    }
}

fn new_room_fields(ui: &mut Ui, content: &Content, action: &mut NameAction) {
    let NameAction::NewRoom { designation, joins } = action else { return };
    ui.label("Designation");
    let picked = dropdown(ui, "New room's designation", &designation.to_string(), ron_labels(Designation::ALL));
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
