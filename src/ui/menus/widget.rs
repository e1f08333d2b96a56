//! The widgets that make up a menu page. Positions are in points from the centre of the screen, and a page fits in 900
//! by 590.

use bevy_egui::egui::{Align2, Color32, Rect, Vec2, pos2, vec2};

use super::{MenuCommand, MenuPage};
use crate::content::Id;
use crate::content::defs::{CharacterDef, Sprite};
use crate::language::{self, tr};
use crate::records::TimelineMark;
use crate::ui::painter::{MUTED, TEXT};

/// The height of a button, and the distance from one row of buttons to the next.
pub(super) const ROW_HEIGHT: f32 = 38.0;
pub(super) const ROW_SPACING: f32 = 43.0;
/// The width of the part of a setting that shows its value.
pub(super) const VALUE_WIDTH: f32 = 190.0;

/// A button's label, hint and command.
pub(super) type ButtonSpec = (String, String, MenuCommand);

/// A button whose label is the message `id`, and whose hint is that message's attribute.
pub(super) fn button(id: &str, command: MenuCommand) -> ButtonSpec {
    (tr!(id), language::hint(id), command)
}

/// `text`, cut to `length` characters and an ellipsis if it is longer.
pub(super) fn truncated(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

pub(super) struct Widget {
    pub rect: Rect,
    pub look: WidgetLook,
    /// A widget without a command cannot take the focus.
    pub command: Option<MenuCommand>,
    /// Shown under the page while this widget has the focus.
    pub hint: String,
}

pub(super) enum WidgetLook {
    Panel,
    Text {
        text: String,
        size: f32,
        colour: Color32,
        anchor: Align2,
    },
    Paragraph(String),
    /// The name of a key, and the action that it is bound to.
    Key(String, String),
    Button(String),
    Setting {
        label: String,
        value: String,
        /// For a number, the fraction of its bar to fill.
        fill: Option<f32>,
    },
    Binding {
        name: String,
        /// Whether another action has the same binding.
        is_in_conflict: bool,
    },
    Icon(Id<Sprite>),
    /// The blacked-out icon of something that the player has not met or unlocked.
    Silhouette(Id<Sprite>),
    /// A character to choose, with their portrait and starting items.
    Card {
        character: Id<CharacterDef>,
        /// For a locked character, what the player has to do.
        task: Option<String>,
    },
    /// The playback position and the position of each mark, as fractions of the recording.
    Timeline(f32, Vec<(f32, TimelineMark)>),
}

/// The widgets of the open page, in drawing order.
#[derive(Default)]
pub(super) struct PageLayout(pub Vec<Widget>);

pub(super) fn centred_rect(x: f32, y: f32, size: Vec2) -> Rect {
    Rect::from_center_size(pos2(x, y), size)
}

impl PageLayout {
    pub fn add(&mut self, rect: Rect, look: WidgetLook, command: impl Into<Option<MenuCommand>>) -> &mut Widget {
        self.0.push_mut(Widget { rect, look, command: command.into(), hint: String::new() })
    }

    pub fn text(&mut self, (x, y): (f32, f32), anchor: Align2, text: impl ToString, size: f32, colour: Color32) {
        self.add(
            centred_rect(x, y, Vec2::ZERO),
            WidgetLook::Text { text: text.to_string(), size, colour, anchor },
            None,
        );
    }

    /// Adds a panel with a heading. Returns the y of its first row.
    pub fn panel(&mut self, size: Vec2, heading: impl ToString, colour: impl Into<Option<Color32>>) -> f32 {
        let panel = self.add(centred_rect(0.0, -26.0, size), WidgetLook::Panel, None).rect;
        self.text((0.0, panel.top() + 40.0), Align2::CENTER_CENTER, heading, 34.0, colour.into().unwrap_or(TEXT));
        panel.top() + 100.0
    }

    /// Adds a panel that fits one column of `rows` buttons. Returns the y of its first row.
    pub fn column(&mut self, width: f32, rows: usize, heading: impl ToString) -> f32 {
        self.panel(vec2(width + 56.0, 102.0 + rows as f32 * ROW_SPACING), heading, None)
    }

    pub fn button(
        &mut self,
        (x, y): (f32, f32),
        width: f32,
        label: impl ToString,
        command: MenuCommand,
    ) -> &mut Widget {
        self.add(centred_rect(x, y, vec2(width, ROW_HEIGHT)), WidgetLook::Button(label.to_string()), command)
    }

    /// Adds a column of buttons.
    pub fn buttons(&mut self, (x, top): (f32, f32), width: f32, buttons: impl IntoIterator<Item = ButtonSpec>) {
        for (row, (label, hint, command)) in buttons.into_iter().enumerate() {
            self.button((x, top + row as f32 * ROW_SPACING), width, label, command).hint = hint;
        }
    }

    /// Adds a centred row of buttons.
    pub fn row(&mut self, y: f32, width: f32, buttons: impl IntoIterator<Item = ButtonSpec>) {
        let buttons: Vec<_> = buttons.into_iter().collect();
        let middle = (buttons.len() as f32 - 1.0) / 2.0;
        for (index, (label, hint, command)) in buttons.into_iter().enumerate() {
            let x = (index as f32 - middle) * (width + 8.0);
            self.button((x, y), width, label, command).hint = hint;
        }
    }

    /// The Back and More buttons for a list of `count` entries, of which `per_page` are on the page, starting at
    /// `first`.
    pub fn pager(count: usize, per_page: usize, first: usize, page: impl Fn(usize) -> MenuPage) -> Vec<ButtonSpec> {
        let next = page(if first + per_page < count { first + per_page } else { 0 });
        let mut buttons = vec![button("back", MenuCommand::Back)];
        if count > per_page {
            buttons.push(button("more", MenuCommand::Replace(next)));
        }
        buttons
    }

    /// Adds a table of labels and values with `columns` columns, whose top left is at `position`.
    pub fn stats(&mut self, position: (f32, f32), columns: usize, stats: impl IntoIterator<Item = (String, String)>) {
        for (index, (label, value)) in stats.into_iter().enumerate() {
            let left = position.0 + (index % columns) as f32 * 340.0;
            let y = position.1 + (index / columns) as f32 * 28.0;
            self.text((left, y), Align2::LEFT_CENTER, label, 15.0, MUTED);
            self.text((left + 300.0, y), Align2::RIGHT_CENTER, value, 17.0, TEXT);
        }
    }

    /// The widgets that can take the focus, in order.
    pub fn controls(&self) -> impl Iterator<Item = &Widget> {
        self.0.iter().filter(|widget| widget.command.is_some())
    }

    /// The index of the nearest control in `direction` from the control at index `from`. Wraps around at the edges.
    pub fn neighbour(&self, from: usize, direction: Vec2) -> Option<usize> {
        let current = self.controls().nth(from)?.rect;
        let ranked = self.controls().enumerate().filter_map(|(index, other)| {
            let offset = other.rect.center() - current.center();
            let both_sizes = current.size() + other.rect.size();
            let along = offset.dot(direction);
            if along.abs() <= both_sizes.dot(direction.abs()) * 0.4 {
                // The two controls are level with each other in this direction.
                return None;
            }
            let sideways_axis = direction.rot90().abs();
            let sideways = offset.dot(sideways_axis).abs();
            let gap = sideways - both_sizes.dot(sideways_axis) / 2.0;
            let misalignment_cost = if gap > 0.0 { 100.0 + gap * 4.0 } else { 0.0 };
            let wrap_cost = if along < 0.0 { 5000.0 } else { 0.0 };
            Some((index, along + misalignment_cost + sideways * 0.05 + wrap_cost))
        });
        ranked.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }
}
