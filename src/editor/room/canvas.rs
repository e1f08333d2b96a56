//! Turns the mouse and the keys into strokes, selections and pasting.

use bevy_egui::egui::{Button, Event, Key, Modifiers, PointerButton, Rect, Sense, Ui};
use glam::IVec2;

use super::brush::{self, Brush, Ink, Symmetry, Tool};
use super::file::RoomFile;
use super::sheet::{Alphabet, Sheet};
use super::{Open, drawing};
use crate::editor::Desk;
use crate::editor::lens::{Lens, View};
use crate::editor::widgets::{GOLD, command, control, is_pressed, pick, plain};
use crate::grid::{Bounds, Tile};

const TOOLS: [(Tool, Key, &str); 7] = [
    (Tool::Brush, Key::B, "Paint as you drag. With any tool the right button erases"),
    (Tool::Line, Key::L, "Drag a line"),
    (Tool::Rectangle, Key::R, "Drag a filled rectangle"),
    (Tool::Outline, Key::O, "Drag a hollow rectangle"),
    (Tool::Fill, Key::F, "Fill all that is like the tile you click"),
    (Tool::Picker, Key::I, "Take what is on a tile as your paint. Alt and a click does so with any tool"),
    (Tool::Select, Key::S, "Drag to select, and drag the selection to move it"),
];

#[derive(Default)]
pub(in crate::editor) struct Canvas {
    view: View,
    /// As it was last drawn.
    pub lens: Option<Lens>,
    drag: Option<Drag>,
    pub(super) selection: Option<Bounds>,
    clipboard: Option<Sheet>,
    /// The clipboard follows the pointer until a click puts it down.
    is_pasting: bool,
}

struct Drag {
    /// Each move starts again from the room as it was, so a line or rectangle can be changed until it is let go.
    before: RoomFile,
    path: Vec<Tile>,
    gesture: Gesture,
}

enum Gesture {
    Paint(Brush),
    Select,
    Move(Bounds),
}

impl Canvas {
    /// Forgets all that belongs to one room.
    pub(super) fn leave(&mut self) {
        *self = Self { clipboard: self.clipboard.take(), ..Self::default() };
    }

    pub(super) fn toolbar(&mut self, ui: &mut Ui, desk: &mut Desk, open: &mut Open, brush: &mut Brush) {
        for (tool, key, help) in TOOLS {
            if command(ui, Button::selectable(brush.tool == tool, format!("{tool:?}")), true, plain(key), help) {
                (brush.tool, self.selection, self.is_pasting) = (tool, None, false);
            }
        }
        let options = Symmetry::ALL.map(|symmetry| (symmetry.name().to_owned(), symmetry));
        let list = ui.scope(|ui| pick(ui, "Symmetry", brush.symmetry.name(), options));
        list.response.on_hover_text("Repeat each stroke on the other sides of the room  (M)");
        let next = Symmetry::ALL[(brush.symmetry as usize + 1) % Symmetry::ALL.len()];
        brush.symmetry = list.inner.or(is_pressed(ui, plain(Key::M)).then_some(next)).unwrap_or(brush.symmetry);
        self.view.fit_button(ui);
        ui.end_row();
        self.clipboard_commands(ui, desk, open, brush);
    }

    fn clipboard_commands(&mut self, ui: &mut Ui, desk: &mut Desk, open: &mut Open, brush: &mut Brush) {
        let Some(file) = open.file.clone() else { return };
        self.selection.take_if(|selection| !file.sheet.bounds().grown(-1).contains(selection.last()));
        let mut button = |label, is_enabled, keys, help| command(ui, Button::new(label), is_enabled, keys, help);
        if button("Select all", true, control(Key::A), "Select all that is inside the walls") {
            (brush.tool, self.selection) = (Tool::Select, Some(file.sheet.bounds().grown(-1)));
        }
        let has_selection = self.selection.is_some();
        let copies = button("Copy", has_selection, control(Key::C), "Copy the selection, to paste it into any room");
        let cuts = button("Cut", has_selection, control(Key::X), "Copy the selection, and leave floor");
        self.is_pasting |= button("Paste", self.clipboard.is_some(), control(Key::V), "Click to put the copy down");
        let clears = button("Clear", has_selection, plain(Key::Delete), "Leave floor in the selection");
        if let Some(area) = self.selection {
            if copies || cuts {
                self.clipboard = Some(brush::copy(&file.sheet, area));
            }
            if cuts || clears {
                let alphabet = Alphabet(desk.content);
                open.edit(desk, file.with_sheet(brush::clear(&file.sheet, area, alphabet), alphabet));
            }
        }
        if self.is_pasting {
            ui.colored_label(GOLD, "Click to put it down");
        }
        if is_pressed(ui, plain(Key::Escape)) {
            (self.selection, self.is_pasting) = (None, false);
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, desk: &mut Desk, open: &mut Open, brush: &mut Brush) {
        let Some(bounds) = open.file.as_ref().map(|file| file.sheet.bounds()) else { return };
        let (area, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let lens = *self.lens.insert(self.view.steer(ui, &area, bounds, false));
        self.follow_pointer(ui, area.rect, desk, open, brush);

        let Some(file) = &open.file else { return };
        let hovered = area.hover_pos().map(|point| lens.tile(point));
        let floating =
            self.floating().zip(hovered).map(|(patch, at)| brush::paste(&file.sheet, patch, carried(patch, at)));
        let sheet = floating.as_ref().unwrap_or(&file.sheet);
        let cursor = hovered.filter(|&at| bounds.contains(at) && floating.is_none());
        drawing::Easel { painter: &painter, lens, desk, brush }.draw(open, sheet, self.selection, cursor);
        let told = open.problems.iter().filter(|(at, _)| at.is_some() && *at == hovered && self.drag.is_none());
        if let Some((_, message)) = told.into_iter().next() {
            area.on_hover_text_at_pointer(message);
        }
    }

    fn floating(&self) -> Option<&Sheet> {
        self.clipboard.as_ref().filter(|_| self.is_pasting)
    }

    /// It goes through the events one by one, so that no click is lost however slow a frame is.
    fn follow_pointer(&mut self, ui: &Ui, area: Rect, desk: &mut Desk, open: &mut Open, brush: &mut Brush) {
        let Some(lens) = self.lens else { return };
        let is_free = !desk.is_covered && !ui.input(|input| input.key_down(Key::Space));
        // A pointer far outside draws no longer a line than one just outside.
        let tile = |point| lens.tile(area.expand(lens.scale).clamp(point));
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { button: PointerButton::Middle, .. } => {}
                Event::PointerButton { pressed: true, pos, button, modifiers } if is_free && area.contains(pos) => {
                    desk.work.seal();
                    self.press(tile(pos), button, modifiers, desk, open, brush);
                    self.move_to(tile(pos), desk, open);
                }
                Event::PointerMoved(pos) => self.move_to(tile(pos), desk, open),
                Event::PointerButton { pressed: false, .. } if self.drag.take().is_some() => desk.work.seal(),
                _ => {}
            }
        }
        self.drag.take_if(|_| !ui.input(|input| input.pointer.any_down()));
    }

    fn press(
        &mut self,
        at: Tile,
        button: PointerButton,
        keys: Modifiers,
        desk: &mut Desk,
        open: &mut Open,
        brush: &mut Brush,
    ) {
        let (Some(before), alphabet) = (open.file.clone(), Alphabet(desk.content)) else { return };
        let gesture = match (self.floating(), before.sheet.get(at)) {
            (Some(patch), _) => {
                if button == PointerButton::Primary {
                    open.edit(
                        desk,
                        before.with_sheet(brush::paste(&before.sheet, patch, carried(patch, at)), alphabet),
                    );
                }
                self.is_pasting = false;
                return;
            }
            (_, Some(square)) if keys.alt || brush.tool == Tool::Picker => {
                let mark = square.mark.clone().map(|mark| Ink::Mark(Some(mark)));
                brush.ink = mark.unwrap_or(Ink::Tile(square.tiles[brush.layer]));
                brush.tool = if brush.tool == Tool::Picker { Tool::Brush } else { brush.tool };
                return;
            }
            _ if brush.tool == Tool::Select => {
                self.selection.filter(|selection| selection.contains(at)).map_or(Gesture::Select, Gesture::Move)
            }
            _ if button == PointerButton::Primary => Gesture::Paint(brush.clone()),
            _ => Gesture::Paint(brush.eraser(alphabet)),
        };
        self.drag = Some(Drag { before, path: Vec::new(), gesture });
    }

    fn move_to(&mut self, at: Tile, desk: &mut Desk, open: &mut Open) {
        let Some(Drag { before, path, gesture }) = self.drag.as_mut().filter(|drag| drag.path.last() != Some(&at))
        else {
            return;
        };
        path.push(at);
        let (sheet, alphabet) = (&before.sheet, Alphabet(desk.content));
        let inside = sheet.bounds().grown(-1);
        let within = |at: Tile| Tile::from(at.xy().clamp(inside.origin.xy(), inside.last().xy()));
        let changed = match *gesture {
            Gesture::Paint(ref brush) => brush.paint(sheet, path, alphabet),
            Gesture::Select => return self.selection = Some(Bounds::between(within(path[0]), within(at))),
            Gesture::Move(area) => {
                let by = (at.xy() - path[0].xy())
                    .clamp(inside.origin.xy() - area.origin.xy(), inside.last().xy() - area.last().xy());
                self.selection = Some(area.offset(by));
                brush::paste(&brush::clear(sheet, area, alphabet), &brush::copy(sheet, area), by)
            }
        };
        open.edit(desk, before.with_sheet(changed, alphabet));
    }
}

/// How far `patch` is from where it was copied when its middle is on `at`.
fn carried(patch: &Sheet, at: Tile) -> IVec2 {
    at.xy() - Tile::at(patch.bounds().centre()).xy()
}
