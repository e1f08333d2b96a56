//! What a page of a menu is made of. Places are in points from the middle of the screen, and a page fits in 900 by 590.

use bevy_egui::egui::{Align2, Color32, Rect, Vec2, pos2, vec2};

use super::{Command, Page};
use crate::content::Id;
use crate::content::defs::{CharacterDef, Sprite};
use crate::records::Mark;
use crate::ui::painter::{MUTED, TEXT};

/// The height of a button, and from one to the next.
pub(super) const ROW: f32 = 40.0;
pub(super) const PITCH: f32 = 47.0;
/// The width of the part of a dial that shows its value.
pub(super) const VALUE_WIDTH: f32 = 190.0;

pub(super) struct Widget {
    pub rect: Rect,
    pub look: Look,
    /// Without it, it cannot have the focus.
    pub command: Option<Command>,
    /// Shown under the page while it has the focus.
    pub hint: String,
}

pub(super) enum Look {
    Panel,
    Text {
        text: String,
        size: f32,
        colour: Color32,
        anchor: Align2,
    },
    Paragraph(String),
    /// A key cap, and what it does.
    Key(String, &'static str),
    Button(String),
    Dial {
        label: &'static str,
        value: String,
        fill: Option<f32>,
    },
    Binding {
        name: String,
        is_in_conflict: bool,
    },
    Icon(Id<Sprite>),
    /// The shape of what has yet to be met.
    Shadow(Id<Sprite>),
    Card(Id<CharacterDef>),
    /// The part that has been played, and where each mark is.
    Timeline(f32, Vec<(f32, Mark)>),
}

#[derive(Default)]
pub(super) struct Sheet(pub Vec<Widget>);

pub(super) fn area(x: f32, y: f32, size: Vec2) -> Rect {
    Rect::from_center_size(pos2(x, y), size)
}

impl Sheet {
    pub fn add(&mut self, rect: Rect, look: Look, command: impl Into<Option<Command>>) -> &mut Widget {
        self.0.push_mut(Widget { rect, look, command: command.into(), hint: String::new() })
    }

    pub fn text(&mut self, (x, y): (f32, f32), anchor: Align2, text: impl ToString, size: f32, colour: Color32) {
        self.add(area(x, y, Vec2::ZERO), Look::Text { text: text.to_string(), size, colour, anchor }, None);
    }

    /// A panel with a heading. Gives the height at which the first row goes.
    pub fn panel(&mut self, size: Vec2, heading: &str, colour: impl Into<Option<Color32>>) -> f32 {
        let panel = self.add(area(0.0, -26.0, size), Look::Panel, None).rect;
        self.text((0.0, panel.top() + 40.0), Align2::CENTER_CENTER, heading, 34.0, colour.into().unwrap_or(TEXT));
        panel.top() + 100.0
    }

    /// A panel for a column of so many `rows`.
    pub fn column(&mut self, width: f32, rows: usize, heading: &str) -> f32 {
        self.panel(vec2(width + 56.0, 102.0 + rows as f32 * PITCH), heading, None)
    }

    pub fn button(&mut self, (x, y): (f32, f32), width: f32, label: &str, command: Command) -> &mut Widget {
        self.add(area(x, y, vec2(width, ROW)), Look::Button(label.into()), command)
    }

    /// One under the other, each with its hint.
    pub fn buttons<'a>(
        &mut self,
        (x, top): (f32, f32),
        width: f32,
        all: impl IntoIterator<Item = (&'a str, &'a str, Command)>,
    ) {
        for (row, (label, hint, command)) in all.into_iter().enumerate() {
            self.button((x, top + row as f32 * PITCH), width, label, command).hint = hint.into();
        }
    }

    /// Side by side, each with its hint.
    pub fn row<'a>(&mut self, y: f32, width: f32, all: impl IntoIterator<Item = (&'a str, &'a str, Command)>) {
        let all: Vec<_> = all.into_iter().collect();
        for (index, &(label, hint, command)) in all.iter().enumerate() {
            let x = (index as f32 - (all.len() - 1) as f32 / 2.0) * (width + 8.0);
            self.button((x, y), width, label, command).hint = hint.into();
        }
    }

    /// The buttons under a list of `count` things, of which a page shows so many from the `first`.
    pub fn pager(
        count: usize,
        shown: usize,
        first: usize,
        page: impl Fn(usize) -> Page,
    ) -> Vec<(&'static str, &'static str, Command)> {
        let next = page(if first + shown < count { first + shown } else { 0 });
        [("Back", "", Command::Back)]
            .into_iter()
            .chain((count > shown).then_some(("More", "", Command::Replace(next))))
            .collect()
    }

    /// Labels with their values, in `columns` from the top left.
    pub fn figures<'a>(
        &mut self,
        (x, y): (f32, f32),
        columns: usize,
        all: impl IntoIterator<Item = (&'a str, String)>,
    ) {
        for (index, (label, value)) in all.into_iter().enumerate() {
            let (left, down) = (x + (index % columns) as f32 * 340.0, y + (index / columns) as f32 * 28.0);
            self.text((left, down), Align2::LEFT_CENTER, label, 15.0, MUTED);
            self.text((left + 300.0, down), Align2::RIGHT_CENTER, value, 17.0, TEXT);
        }
    }

    /// Those that can have the focus, in order.
    pub fn controls(&self) -> impl Iterator<Item = &Widget> {
        self.0.iter().filter(|widget| widget.command.is_some())
    }

    /// The position among the controls of the next one from `from` along `way`. Past the edge it goes round.
    pub fn neighbour(&self, from: usize, way: Vec2) -> Option<usize> {
        let here = self.controls().nth(from)?.rect;
        let ranked = self.controls().enumerate().filter_map(|(index, other)| {
            let (offset, across) = (other.rect.center() - here.center(), way.rot90().abs());
            let (along, aside) = (offset.dot(way), offset.dot(across).abs());
            let gap = (aside - (here.size() + other.rect.size()).dot(across) / 2.0).max(0.0);
            let is_past = along.abs() > (here.size() + other.rect.size()).dot(way.abs()) * 0.4;
            is_past.then_some((
                index,
                along
                    + if gap > 0.0 { 100.0 + gap * 4.0 } else { 0.0 }
                    + aside * 0.05
                    + if along < 0.0 { 5000.0 } else { 0.0 },
            ))
        });
        ranked.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }
}
