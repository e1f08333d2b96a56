//! A list to pick from, with a search field, pictures and descriptions.

use bevy_egui::egui::{
    self, Atom, Button, Color32, Key, Popup, PopupCloseBehavior, Response, RichText, ScrollArea, TextEdit,
    TextWrapMode, Ui, WidgetInfo, WidgetType, vec2,
};

use crate::content::defs::Sprite;
use crate::content::{Content, Def, DefName, Id};
use crate::ui::painter::UiPainter;

/// A list that is longer than this has a search field.
const MAX_UNSEARCHED: usize = 4;
/// Of a list that is longer than this, only the rows in view are laid out.
const MAX_LAID_OUT: usize = 80;
const MAX_HEIGHT: f32 = 380.0;

pub(super) struct PickerOption<T> {
    pub label: String,
    pub description: String,
    pub picture: Option<Id<Sprite>>,
    pub is_enabled: bool,
    pub value: T,
}

impl<T> PickerOption<T> {
    pub fn new(label: &str, value: T) -> Self {
        Self { label: label.into(), description: String::new(), picture: None, is_enabled: true, value }
    }
}

/// The sprite that `def` is, or the first that it names, or else the first that the first thing it names has.
pub(super) fn picture_of(content: &Content, def: &DefName) -> Option<Id<Sprite>> {
    let named = |def: &DefName| content.references_of(def).map(|(named, _)| named);
    let further = named(def).take(1).flat_map(|first| named(&first));
    let mut candidates = [def.clone()].into_iter().chain(named(def)).chain(further);
    content.id_of(&candidates.find(|candidate| candidate.kind == Sprite::KIND)?.name)
}

/// Adds the button that `make` builds around the space for `picture`, which is `size` points high.
pub(super) fn picture_button<'a>(
    ui: &mut Ui,
    picture: Option<(Id<Sprite>, &UiPainter)>,
    size: f32,
    make: impl FnOnce(Atom<'a>) -> Button<'a>,
) -> Response {
    let id = egui::Id::new("picture");
    let shown = make(Atom::custom(id, vec2(size, size))).atom_ui(ui);
    if let Some(((sprite, painter), rect)) = picture.zip(shown.rect(id)) {
        painter.with_inner(ui.painter()).icon(sprite, rect, Color32::WHITE);
    }
    shown.response
}

/// The button that shows the `current` choice. `name` is its name for screen readers and tests.
pub(super) fn button(ui: &mut Ui, name: &str, current: &str, picture: Option<(Id<Sprite>, &UiPainter)>) -> Response {
    let arrow = RichText::new("⏷").weak().small();
    let response = match picture {
        Some(_) => picture_button(ui, picture, 20.0, |space| {
            Button::new((space, current, arrow)).wrap_mode(TextWrapMode::Extend)
        }),
        None => ui.add(Button::new((current, arrow)).wrap_mode(TextWrapMode::Extend)),
    };
    response.widget_info(|| WidgetInfo::labeled(WidgetType::ComboBox, true, name));
    response
}

/// The list that opens when `button` is clicked. `options` is called only while it is open.
pub(super) fn show<T>(
    button: &Response,
    painter: Option<&UiPainter>,
    options: impl FnOnce() -> Vec<PickerOption<T>>,
) -> Option<T> {
    let search_id = button.id.with("search");
    if button.clicked() {
        button.ctx.data_mut(|data| data.remove::<String>(search_id));
    }
    let popup = Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        let mut options = options();
        let has_descriptions = options.iter().any(|option| !option.description.is_empty());
        ui.set_width(if has_descriptions { 430.0 } else { 250.0 });
        let row_height = if options.iter().any(|option| option.picture.is_some()) { 32.0 } else { 20.0 };
        ui.set_height((options.len() as f32 * (row_height + ui.spacing().item_spacing.y)).min(MAX_HEIGHT));
        let is_entered = options.len() > MAX_UNSEARCHED && search(ui, search_id, &mut options);
        if options.is_empty() {
            ui.weak("Nothing matches");
        }
        let clicked = rows(ui, &options, painter, row_height);
        let entered = if is_entered { options.iter().position(|option| option.is_enabled) } else { None };
        let picked = clicked.or(entered)?;
        ui.close();
        Some(options.swap_remove(picked).value)
    });
    popup?.inner
}

/// Draws the search field, and keeps the `options` that match, the best first. Returns whether Enter was pressed.
fn search<T>(ui: &mut Ui, id: egui::Id, options: &mut Vec<PickerOption<T>>) -> bool {
    let mut text: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    // A text field scrolls the nearest scroll area to its cursor, which would otherwise be the form behind the list.
    ScrollArea::neither().id_salt(id).show(ui, |ui| {
        ui.add(TextEdit::singleline(&mut text).hint_text("Search").desired_width(f32::INFINITY)).request_focus();
    });
    let wanted = text.trim().to_lowercase();
    ui.data_mut(|data| data.insert_temp(id, text));
    if wanted.is_empty() {
        return false;
    }
    let rank = |option: &PickerOption<T>| {
        let label = option.label.to_lowercase();
        let tests = [
            label == wanted,
            label.starts_with(&wanted),
            label.contains(&wanted),
            option.description.to_lowercase().contains(&wanted),
        ];
        tests.into_iter().position(|is_match| is_match)
    };
    options.retain(|option| rank(option).is_some());
    options.sort_by_cached_key(rank);
    ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter))
}

/// Returns the index of the option that was clicked.
fn rows<T>(ui: &mut Ui, options: &[PickerOption<T>], painter: Option<&UiPainter>, height: f32) -> Option<usize> {
    let draw = |ui: &mut Ui, range: std::ops::Range<usize>| {
        let is_clicked = |&index: &usize| {
            ui.add_enabled_ui(options[index].is_enabled, |ui| row(ui, &options[index], painter, height)).inner
        };
        range.filter(is_clicked).last()
    };
    let area = ScrollArea::vertical().max_height(MAX_HEIGHT).auto_shrink([false, true]);
    match options.len() {
        count @ ..=MAX_LAID_OUT => area.show(ui, |ui| draw(ui, 0..count)).inner,
        count => area.show_rows(ui, height, count, draw).inner,
    }
}

fn row<T>(ui: &mut Ui, option: &PickerOption<T>, painter: Option<&UiPainter>, height: f32) -> bool {
    use egui::AtomExt;

    let description = RichText::new(option.description.replace('\n', " ")).weak().size(11.0).atom_shrink(true);
    let size = vec2(ui.available_width(), height);
    let picture_size = if height > 20.0 { height - 4.0 } else { 0.0 };
    let response = picture_button(ui, option.picture.zip(painter), picture_size, |space| {
        Button::new((space, option.label.as_str(), description, Atom::grow())).truncate().min_size(size)
    });
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &option.label));
    if option.description.is_empty() { response } else { response.on_hover_text(&option.description) }.clicked()
}
