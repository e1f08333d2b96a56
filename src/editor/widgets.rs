//! The editor's look, and the few controls that all of its panels use.

use bevy_egui::egui::text::{LayoutJob, TextFormat};
use bevy_egui::egui::{self, Color32, ComboBox, Key, KeyboardShortcut, Modifiers, Response, RichText, Stroke, Ui};

pub(super) use crate::ui::painter::{EDGE, GOLD, GREEN, MUTED, PANEL, RED, TEXT, VOID};

const RAISED: Color32 = Color32::from_rgb(0x22, 0x28, 0x48);
const CHOSEN: Color32 = Color32::from_rgb(0x1d, 0x6b, 0x58);

pub(super) fn dress(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.global_style_mut(|style| {
        let (visuals, spacing) = (&mut style.visuals, &mut style.spacing);
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, VOID);
        (visuals.selection.bg_fill, visuals.selection.stroke) = (CHOSEN, Stroke::new(1.0, TEXT));
        (visuals.window_stroke, visuals.faint_bg_color) = (Stroke::new(1.0, EDGE), RAISED.gamma_multiply(0.4));
        (visuals.hyperlink_color, visuals.weak_text_color) = (GREEN, Some(MUTED));
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = EDGE;
        widgets.noninteractive.fg_stroke.color = TEXT;
        for (state, fill) in [
            (&mut widgets.inactive, RAISED),
            (&mut widgets.hovered, EDGE),
            (&mut widgets.open, EDGE),
            (&mut widgets.active, CHOSEN),
        ] {
            (state.bg_fill, state.weak_bg_fill, state.fg_stroke.color) = (fill, fill, TEXT);
        }
        (spacing.item_spacing, spacing.button_padding) = (egui::vec2(6.0, 5.0), egui::vec2(6.0, 2.0));
        (spacing.interact_size, spacing.combo_width, spacing.combo_height) = (egui::vec2(30.0, 20.0), 60.0, 420.0);
        spacing.scroll.dormant_handle_opacity = 0.5;
        style.interaction.selectable_labels = false;
    });
}

pub(super) fn colour(hex: &str) -> Color32 {
    Color32::from_hex(hex).expect("the palette is written as #rrggbb")
}

pub(super) const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

/// With Ctrl, or Cmd on macOS.
pub(super) const fn control(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

/// Whether a dialog or a menu is open, which has the mouse and the keys to itself.
pub(super) fn is_covered(ui: &Ui) -> bool {
    ui.memory(|memory| memory.top_modal_layer().is_some()) || egui::Popup::is_any_open(ui.ctx())
}

/// A text field keeps every key. During a drag no key counts.
pub(super) fn is_pressed(ui: &Ui, keys: KeyboardShortcut) -> bool {
    let is_free = !ui.ctx().text_edit_focused() && !is_covered(ui);
    is_free && ui.input_mut(|input| !input.pointer.any_down() && input.consume_shortcut(&keys))
}

/// If one of `keys` is pressed in a text field, this enters what was typed, and gives the press to make on the next frame.
pub(super) fn interrupt_typing(ui: &Ui, keys: &[KeyboardShortcut]) -> Option<egui::Event> {
    let is_typing = ui.ctx().text_edit_focused();
    let pressed = keys.iter().find(|keys| is_typing && ui.input_mut(|input| input.consume_shortcut(keys)))?;
    ui.memory_mut(|memory| memory.stop_text_input());
    let (key, modifiers) = (pressed.logical_key, pressed.modifiers);
    Some(egui::Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers })
}

/// A button with a shortcut, which its tooltip tells. Says whether either was used.
pub(super) fn command(ui: &mut Ui, button: egui::Button, is_enabled: bool, keys: KeyboardShortcut, help: &str) -> bool {
    let tip = format!("{help}  ({})", ui.ctx().format_shortcut(&keys));
    let response = ui.add_enabled(is_enabled, button).on_hover_text(&tip).on_disabled_hover_text(&tip);
    response.clicked() || is_enabled && is_pressed(ui, keys)
}

/// A drop-down list called `what` that shows `current`. Gives the option that was picked.
pub(super) fn pick<T>(
    ui: &mut Ui,
    what: &str,
    current: &str,
    options: impl IntoIterator<Item = (String, T)>,
) -> Option<T> {
    let list = ComboBox::from_id_salt((what, ui.next_auto_id())).selected_text(current).show_ui(ui, |ui| {
        let rows = options.into_iter().filter(|(label, _)| ui.selectable_label(label == current, label).clicked());
        rows.map(|(_, option)| option).last()
    });
    list.response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::ComboBox, true, what));
    list.inner.flatten()
}

/// Options that are named as they are written in RON.
pub(super) fn named<T: std::fmt::Debug>(options: impl IntoIterator<Item = T>) -> impl Iterator<Item = (String, T)> {
    options.into_iter().map(|option| (format!("{option:?}"), option))
}

pub(super) fn heading(ui: &mut Ui, text: &str) -> Response {
    ui.add_space(4.0);
    ui.label(RichText::new(text).color(GOLD))
}

/// It fills the room that it is given, however little that is.
pub(super) fn scrolling() -> egui::ScrollArea {
    egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0)
}

/// The text of a file, to be edited as such, with the numbers of `faulty` lines in red. Gives it if it was edited.
pub(super) fn source_view(ui: &mut Ui, text: &str, faulty: &[usize]) -> Option<String> {
    let (font, mut numbers) = (egui::TextStyle::Monospace.resolve(ui.style()), LayoutJob::default());
    for line in 1..=text.matches('\n').count() + 1 {
        let format =
            TextFormat::simple(font.clone(), if faulty.contains(&line) { RED } else { EDGE.lerp_to_gamma(MUTED, 0.5) });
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
    area.inner.then_some(text)
}
