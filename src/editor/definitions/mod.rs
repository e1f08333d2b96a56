//! The Content tab: a browser of every definition, the form of one, and a sandbox that shows it at work.

mod browser;
pub(super) mod sandbox_pane;

use bevy_egui::egui::{self, CentralPanel, Color32, Frame, Panel, RichText, Sense, Ui, vec2};

use super::advice::AdviceScope;
use super::form::{SchemaForm, TypicalValues};
use super::picker::{self, picture_of};
use super::scene::PreviewScene;
use super::widgets::{error_panel, line_number, scroll_area};
use super::workspace::Workspace;
use super::{EditorContext, EditorRequest};
use crate::content::defs::Sprite;
use crate::content::schema::ContentSchema;
use crate::content::syntax::RonDocument;
use crate::content::{Def, DefName, Diagnostic, FileForm, FileLayout, WrittenDef};
use browser::DefinitionBrowser;
pub(super) use browser::kind_options;
use sandbox_pane::SandboxPane;

#[derive(Default)]
pub(super) struct DefinitionsTab {
    pub open: Option<DefName>,
    pub sandbox: SandboxPane,
    /// The definitions that were open before, the latest last.
    earlier: Vec<DefName>,
    browser: DefinitionBrowser,
    /// The path of a file that is edited as text, in place of the form.
    pub text_path: Option<String>,
    /// Those of the kind that was last open.
    typical: Option<(&'static str, TypicalValues)>,
}

impl DefinitionsTab {
    pub fn open(&mut self, def: DefName) {
        self.text_path = None;
        if self.open.as_ref() != Some(&def) {
            self.sandbox.reset();
            self.earlier.extend(self.open.replace(def));
        }
    }

    /// Opens a definition in the file at `path` or, if the file has a syntax error, its text.
    pub fn open_file(&mut self, workspace: &Workspace, path: &str) {
        let (Some(text), Some((kind, own_name))) = (workspace.text(path), FileLayout::of(path)) else { return };
        let document = RonDocument::parse(text);
        let names = document.iter().flat_map(|map| map.root().entries()).map(|(name, _)| name.as_str());
        let defs: Vec<_> = own_name.into_iter().chain(names).map(|name| DefName::new(kind, name)).collect();
        match defs.first() {
            _ if self.text_path.as_deref() == Some(path)
                || self.open.as_ref().is_some_and(|open| defs.contains(open)) => {}
            Some(first) => self.open(first.clone()),
            None => self.text_path = Some(path.into()),
        }
    }

    pub fn scene(&self) -> Option<PreviewScene> {
        Some(PreviewScene::Sandbox { def: self.open.clone()?, round: self.sandbox.round })
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut EditorContext) {
        if self.open.is_none() {
            self.open = browser::first_definition(context.content);
        }
        let Some(def) = self.open.clone() else { return };
        Panel::left("definitions").default_size(226.0).size_range(226.0..=480.0).show(ui, |ui| {
            ui.add_space(4.0);
            self.browser.show(ui, context, &def);
        });
        let sandbox_width = ui.available_width() * 0.44;
        Panel::right("sandbox").frame(Frame::NONE).default_size(sandbox_width).size_range(340.0..=1400.0).show(
            ui,
            |ui| {
                self.sandbox.show(ui, context, &def);
            },
        );
        CentralPanel::default().show(ui, |ui| {
            let written = context.workspace.definition(&def);
            self.header(ui, context, &def, written.as_deref());
            ui.separator();
            match (self.text_path.clone().filter(|path| context.workspace.text(path).is_some()), written) {
                (Some(path), _) => context.edit_as_text(ui, &path),
                (None, Some(written)) => self.form(ui, context, &def, &written),
                (None, None) => self.explain_absence(ui, context, &def),
            }
        });
    }

    fn header(&mut self, ui: &mut Ui, context: &mut EditorContext, def: &DefName, written: Option<&WrittenDef>) {
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), 28.0),
            egui::Layout::left_to_right(egui::Align::Center),
            |ui| {
                if ui.add_enabled(!self.earlier.is_empty(), egui::Button::new("⬅")).on_hover_text("Go back").clicked()
                {
                    (self.open, self.text_path) = (self.earlier.pop(), None);
                    self.sandbox.reset();
                }
                draw_picture(ui, context, def, 28.0);
                ui.heading(&def.name);
                ui.weak(def.kind);
            },
        );
        ui.horizontal_wrapped(|ui| {
            let is_own = written.is_some_and(|written| context.workspace.owns(written));
            if ui.button("Advise").on_hover_text("Try this against the game's own, and say what to change").clicked() {
                context.request = Some(EditorRequest::Advise(AdviceScope::One(def.clone())));
            }
            let users_button = ui.button("Used by…").on_hover_text("The definitions that name this one");
            let users = || {
                let option = |user: DefName| picker::PickerOption {
                    picture: picture_of(context.content, &user),
                    ..picker::PickerOption::new(&user.to_string(), Some(user.clone()))
                };
                let users: Vec<_> = context.content.users_of(def).into_iter().map(option).collect();
                if users.is_empty() { vec![picker::PickerOption::new("Nothing names it", None)] } else { users }
            };
            if let Some(Some(user)) = picker::show(&users_button, context.ui_painter.as_ref(), users) {
                context.request = Some(EditorRequest::OpenDefinition(user));
            }
            let mut shows_text = self.text_path.is_some();
            let text_box = ui.add_enabled(is_own || shows_text, egui::Checkbox::new(&mut shows_text, "Text"));
            if text_box.on_hover_text("Edit the file itself").changed() {
                self.text_path = if shows_text { written.map(|written| written.file.path.clone()) } else { None };
            }
            ui.separator();
            let origin = browser::origin(context, def);
            ui.weak(match written {
                Some(written) if is_own && written.hides_another => {
                    format!("changed by {}", origin.unwrap_or("your mod".into()))
                }
                _ if is_own => format!("from {}", origin.unwrap_or("your mod".into())),
                Some(_) => format!("from {}; your changes become a patch", origin.unwrap_or("the game".into())),
                None => String::new(),
            });
        });
    }

    fn form(&mut self, ui: &mut Ui, context: &mut EditorContext, def: &DefName, written: &WrittenDef) {
        let lines =
            line_number(&written.file.text, written.body.start)..=line_number(&written.file.text, written.body.end);
        let mut errors: Vec<Diagnostic> =
            context.errors(&written.file.path).filter(|error| lines.contains(&error.line)).cloned().collect();
        error_panel(ui, errors.iter().map(|error| error.message.clone()));
        let document = if written.file.path.ends_with(".ron") { RonDocument::parse(&written.text) } else { None };
        let Some(document) = document else {
            draw_picture(ui, context, def, 220.0);
            let what = if def.kind == Sprite::KIND {
                "A sprite is an SVG, PNG or Aseprite file"
            } else {
                "This is an Ogg or WAV file"
            };
            ui.weak(format!("{what}. Drop one on this window to add it to your mod.\n{}", written.file.display_path));
            return;
        };
        // The lines of a patch are not those of the text that the form shows.
        if written.directive.is_some() {
            errors.clear();
        }
        errors.iter_mut().for_each(|error| error.line -= *lines.start() - 1);
        self.typical.take_if(|(kind, _)| *kind != def.kind);
        let (_, typical) = self.typical.get_or_insert_with(|| (def.kind, TypicalValues::of(context.content, def.kind)));
        let mut form = SchemaForm::new(ContentSchema::get(), context.content, &document).with_errors(&errors);
        form.painter = context.ui_painter.clone();
        scroll_area().id_salt(def.to_string()).show(ui, |ui| {
            ui.add_enabled_ui(written.file.form == FileForm::Text, |ui| {
                ui.push_id(def.to_string(), |ui| form.definition(ui, def.kind, typical))
            });
            ui.add_space(40.0);
        });
        context.request = form.opened.take().map(EditorRequest::OpenDefinition).or(context.request.take());
        if let Some(text) = form.edited_text() {
            context.workspace.write_definition(def, text);
        }
    }

    /// For a definition that has been removed, or whose file cannot be read.
    fn explain_absence(&mut self, ui: &mut Ui, context: &mut EditorContext, def: &DefName) {
        let Some(path) = self.browser.file_of(def).filter(|path| context.workspace.is_user_file(path)) else {
            ui.weak("There is no such definition now. Choose another on the left.");
            return;
        };
        if context.has_errors(path) {
            self.text_path = Some(path.into());
        } else {
            ui.label(RichText::new("Your mod removes this.").weak());
            if ui.button("Restore").clicked() {
                context.workspace.delete_declaration(path, def);
            }
        }
    }
}

fn draw_picture(ui: &mut Ui, context: &EditorContext, def: &DefName, size: f32) {
    if let Some((sprite, painter)) = picture_of(context.content, def).zip(context.ui_painter.as_ref()) {
        let (rect, _) = ui.allocate_exact_size(vec2(size, size), Sense::hover());
        painter.with_inner(ui.painter()).icon(sprite, rect, Color32::WHITE);
    }
}
