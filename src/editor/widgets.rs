//! The editor's theme, and the widgets that its panels share.

use bevy_egui::egui::text::{LayoutJob, TextFormat};
use bevy_egui::egui::{self, Color32, ComboBox, Key, KeyboardShortcut, Modifiers, Response, RichText, Stroke, Ui};

use crate::content::Diagnostic;
use crate::content::syntax::to_ron;
pub(super) use crate::ui::painter::{EDGE, GOLD, GREEN, MUTED, PANEL, RED, TEXT, VOID};

const BUTTON_FILL: Color32 = Color32::from_rgb(0x22, 0x28, 0x48);
const SELECTION_FILL: Color32 = Color32::from_rgb(0x1d, 0x6b, 0x58);

pub(super) fn apply_theme(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.global_style_mut(|style| {
        let visuals = &mut style.visuals;
        let spacing = &mut style.spacing;
        visuals.panel_fill = PANEL;
        visuals.window_fill = PANEL;
        visuals.extreme_bg_color = VOID;
        visuals.selection.bg_fill = SELECTION_FILL;
        visuals.selection.stroke = Stroke::new(1.0, TEXT);
        visuals.window_stroke = Stroke::new(1.0, EDGE);
        visuals.faint_bg_color = BUTTON_FILL.gamma_multiply(0.4);
        visuals.hyperlink_color = GREEN;
        visuals.weak_text_color = Some(MUTED);
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = EDGE;
        widgets.noninteractive.fg_stroke.color = TEXT;
        for (state, fill) in [
            (&mut widgets.inactive, BUTTON_FILL),
            (&mut widgets.hovered, EDGE),
            (&mut widgets.open, EDGE),
            (&mut widgets.active, SELECTION_FILL),
        ] {
            state.bg_fill = fill;
            state.weak_bg_fill = fill;
            state.fg_stroke.color = TEXT;
        }
        spacing.item_spacing = egui::vec2(6.0, 5.0);
        spacing.button_padding = egui::vec2(6.0, 2.0);
        spacing.interact_size = egui::vec2(30.0, 20.0);
        spacing.combo_width = 60.0;
        spacing.slider_width = 110.0;
        spacing.text_edit_width = 84.0;
        spacing.combo_height = 420.0;
        spacing.scroll.dormant_handle_opacity = 0.5;
        style.interaction.selectable_labels = false;
    });
}

pub(super) fn colour(hex: &str) -> Color32 {
    Color32::from_hex(hex).expect("the palette is written as #rrggbb")
}

pub(super) const fn unmodified(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

/// The shortcut of `key` with Ctrl, or Cmd on macOS.
pub(super) const fn with_ctrl(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

/// Whether a dialog or menu is open, and so captures the mouse and the keyboard.
pub(super) fn is_popup_open(ui: &Ui) -> bool {
    ui.memory(|memory| memory.top_modal_layer().is_some()) || egui::Popup::is_any_open(ui.ctx())
}

/// Consumes the shortcut if it was pressed. Shortcuts are ignored while typing, in a popup and during a drag.
pub(super) fn is_pressed(ui: &Ui, keys: KeyboardShortcut) -> bool {
    let is_listening = !ui.ctx().text_edit_focused() && !is_popup_open(ui);
    is_listening && ui.input_mut(|input| !input.pointer.any_down() && input.consume_shortcut(&keys))
}

/// If one of `keys` is pressed in a text field, commits the field and returns the key event to resend next frame.
pub(super) fn interrupt_typing(ui: &Ui, keys: &[KeyboardShortcut]) -> Option<egui::Event> {
    let is_typing = ui.ctx().text_edit_focused();
    let pressed = keys.iter().find(|keys| is_typing && ui.input_mut(|input| input.consume_shortcut(keys)))?;
    ui.memory_mut(|memory| memory.stop_text_input());
    let key = pressed.logical_key;
    let modifiers = pressed.modifiers;
    Some(egui::Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers })
}

/// A button with a shortcut, which its tooltip shows. Returns whether it was clicked or the shortcut was pressed.
pub(super) fn shortcut_button(
    ui: &mut Ui,
    button: egui::Button,
    is_enabled: bool,
    keys: KeyboardShortcut,
    help: &str,
) -> bool {
    let tip = format!("{help}  ({})", ui.ctx().format_shortcut(&keys));
    let response = ui.add_enabled(is_enabled, button).on_hover_text(&tip).on_disabled_hover_text(&tip);
    response.clicked() || is_enabled && is_pressed(ui, keys)
}

/// A drop-down list that shows `current`, with `accessibility_label` as its name for screen readers and tests. Returns
/// the option that was picked.
pub(super) fn dropdown<T>(
    ui: &mut Ui,
    accessibility_label: &str,
    current: &str,
    options: impl IntoIterator<Item = (String, T)>,
) -> Option<T> {
    let list =
        ComboBox::from_id_salt((accessibility_label, ui.next_auto_id())).selected_text(current).show_ui(ui, |ui| {
            let rows = options.into_iter().filter(|(label, _)| ui.selectable_label(label == current, label).clicked());
            rows.map(|(_, option)| option).last()
        });
    list.response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::ComboBox, true, accessibility_label));
    list.inner.flatten()
}

/// Labels each option as a content file writes it.
pub(super) fn ron_labels<T: serde::Serialize>(
    options: impl IntoIterator<Item = T>,
) -> impl Iterator<Item = (String, T)> {
    options.into_iter().map(|option| (to_ron(&option), option))
}

pub(super) fn heading(ui: &mut Ui, text: &str) -> Response {
    ui.add_space(4.0);
    ui.label(RichText::new(text).color(GOLD))
}

/// A vertical scroll area that fills the available space, however small.
pub(super) fn scroll_area() -> egui::ScrollArea {
    egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0)
}

/// A text editor with line numbers, which are red for `error_lines`. Returns the new text if it was edited.
pub(super) fn source_editor(ui: &mut Ui, text: &str, error_lines: &[usize]) -> Option<String> {
    let font = egui::TextStyle::Monospace.resolve(ui.style());
    let mut numbers = LayoutJob::default();
    for line in 1..=text.matches('\n').count() + 1 {
        let format = TextFormat::simple(
            font.clone(),
            if error_lines.contains(&line) { RED } else { EDGE.lerp_to_gamma(MUTED, 0.5) },
        );
        numbers.append(&format!("{line:>3}\n"), 0.0, format);
    }
    let mut unwrapped =
        |ui: &Ui, text: &dyn egui::TextBuffer, _| ui.painter().layout_no_wrap(text.as_str().into(), font.clone(), TEXT);
    let mut text = text.to_owned();
    let editor = egui::TextEdit::multiline(&mut text).code_editor().margin(0).layouter(&mut unwrapped);
    let area = egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        let row = ui.horizontal_top(|ui| {
            ui.label(numbers);
            ui.add(editor.desired_width(f32::INFINITY)).changed()
        });
        row.inner
    });
    if area.inner { Some(text) } else { None }
}

/// A small button without a frame. Returns whether it was clicked.
pub(super) fn icon_button(ui: &mut Ui, glyph: &str, is_enabled: bool, help: &str) -> bool {
    let button = egui::Button::new(RichText::new(glyph).weak()).small().frame_when_inactive(false);
    let padding = std::mem::replace(&mut ui.spacing_mut().button_padding.x, 1.0);
    let is_clicked = ui.add_enabled(is_enabled, button).on_hover_text(help).clicked();
    ui.spacing_mut().button_padding.x = padding;
    is_clicked
}

/// The number of the line of `text` that holds the byte at `offset`, from 1.
pub(super) fn line_number(text: &str, offset: usize) -> usize {
    text[..text.floor_char_boundary(offset)].matches('\n').count() + 1
}

/// The text of an error in the open file.
pub(super) fn at_line(line: usize, message: &str) -> String {
    format!("line {line}: {message}")
}

/// The text of an error in any file, on one line.
pub(super) fn error_summary(error: &Diagnostic) -> String {
    format!("{}:{}: {}", error.file, error.line, error.message)
}

/// Lists `errors` at the bottom of `ui`. The height is fixed, so that a new error moves no control under the pointer.
pub(super) fn error_panel(ui: &mut Ui, errors: impl Iterator<Item = String>) {
    egui::Panel::bottom("errors").exact_size(52.0).frame(egui::Frame::NONE).show(ui, |ui| {
        scroll_area().show(ui, |ui| {
            ui.add_space(4.0);
            errors.for_each(|error| _ = ui.colored_label(RED, error));
        });
    });
}

/// Takes the rest of `ui` for the game's camera to show through, and returns that space. If there is no picture, the
/// space is covered and shows `placeholder`.
pub(super) fn camera_pane(ui: &mut Ui, has_picture: bool, placeholder: &str) -> egui::Rect {
    let pane = ui.available_rect_before_wrap();
    ui.allocate_rect(pane, egui::Sense::hover());
    if !has_picture {
        let font = egui::FontId::proportional(14.0);
        ui.painter().rect_filled(pane, 0.0, VOID);
        ui.painter().text(pane.center(), egui::Align2::CENTER_CENTER, placeholder, font, MUTED);
    }
    pane
}
