//! The room editor's canvas, which turns mouse and keyboard input into strokes, selections and pastes.

use bevy_egui::egui::{Button, Event, Key, Modifiers, PointerButton, Rect, Sense, Ui};
use glam::IVec2;

use super::brush::{self, Brush, BrushPaint, Symmetry, Tool};
use super::file::TemplateFile;
use super::grid::{TemplateGrid, TileGlyphs};
use super::{OpenTemplate, drawing};
use crate::editor::EditorContext;
use crate::editor::viewport::{PanZoom, TileTransform};
use crate::editor::widgets::{GOLD, dropdown, is_pressed, shortcut_button, unmodified, with_ctrl};
use crate::grid::{Bounds, Tile};

/// Each tool with its label, shortcut and tooltip.
const TOOLS: [(Tool, &str, Key, &str); 7] = [
    (Tool::Brush, "Brush", Key::B, "Paint as you drag. With any tool the right button erases"),
    (Tool::Line, "Line", Key::L, "Drag a line"),
    (Tool::Rectangle, "Rectangle", Key::R, "Drag a filled rectangle"),
    (Tool::Outline, "Outline", Key::O, "Drag a hollow rectangle"),
    (Tool::Fill, "Fill", Key::F, "Fill the connected tiles that match the one you click"),
    (Tool::Picker, "Picker", Key::I, "Pick up what is on a tile, to paint with it. Alt+click does this with any tool"),
    (Tool::Select, "Select", Key::S, "Drag to select, and drag the selection to move it"),
];

#[derive(Default)]
pub(in crate::editor) struct RoomCanvas {
    pan_zoom: PanZoom,
    /// The transform of the last frame.
    pub transform: Option<TileTransform>,
    drag: Option<Drag>,
    pub(super) selection: Option<Bounds>,
    clipboard: Option<TemplateGrid>,
    /// Whether the clipboard follows the pointer, waiting for a click to paste it.
    is_pasting: bool,
}

struct Drag {
    /// The template before the drag. Each move repaints from this, so a line or rectangle can change until release.
    before: TemplateFile,
    /// The tiles that the pointer has passed through.
    path: Vec<Tile>,
    gesture: Gesture,
}

enum Gesture {
    Paint(Brush),
    Select,
    /// Moves the tiles that were selected when the drag began.
    Move(Bounds),
}

impl RoomCanvas {
    /// Resets the state that belongs to one template. The clipboard is kept.
    pub(super) fn reset(&mut self) {
        *self = Self { clipboard: self.clipboard.take(), ..Self::default() };
    }

    pub(super) fn toolbar(
        &mut self,
        ui: &mut Ui,
        context: &mut EditorContext,
        template: &mut OpenTemplate,
        brush: &mut Brush,
    ) {
        for (tool, label, key, help) in TOOLS {
            if shortcut_button(ui, Button::selectable(brush.tool == tool, label), true, unmodified(key), help) {
                brush.tool = tool;
                self.selection = None;
                self.is_pasting = false;
            }
        }
        let options = Symmetry::ALL.map(|symmetry| (symmetry.name().to_owned(), symmetry));
        let list = ui.scope(|ui| dropdown(ui, "Symmetry", brush.symmetry.name(), options));
        list.response.on_hover_text("Repeat each stroke on the other sides of the room  (M)");
        let next = Symmetry::ALL[(brush.symmetry as usize + 1) % Symmetry::ALL.len()];
        if is_pressed(ui, unmodified(Key::M)) {
            brush.symmetry = next;
        }
        if let Some(symmetry) = list.inner {
            brush.symmetry = symmetry;
        }
        self.pan_zoom.fit_button(ui);
        ui.end_row();
        self.clipboard_commands(ui, context, template, brush);
    }

    fn clipboard_commands(
        &mut self,
        ui: &mut Ui,
        context: &mut EditorContext,
        template: &mut OpenTemplate,
        brush: &mut Brush,
    ) {
        let Some(file) = template.file.clone() else { return };
        self.selection.take_if(|selection| !file.grid.bounds().grown(-1).contains(selection.last()));
        let mut button =
            |label, is_enabled, keys, help| shortcut_button(ui, Button::new(label), is_enabled, keys, help);
        if button("Select all", true, with_ctrl(Key::A), "Select all that is inside the walls") {
            (brush.tool, self.selection) = (Tool::Select, Some(file.grid.bounds().grown(-1)));
        }
        let has_selection = self.selection.is_some();
        let copies = button("Copy", has_selection, with_ctrl(Key::C), "Copy the selection, to paste it into any room");
        let cuts = button("Cut", has_selection, with_ctrl(Key::X), "Copy the selection, and leave floor");
        self.is_pasting |= button("Paste", self.clipboard.is_some(), with_ctrl(Key::V), "Click to put the copy down");
        let clears = button("Clear", has_selection, unmodified(Key::Delete), "Leave floor in the selection");
        if let Some(area) = self.selection {
            if copies || cuts {
                self.clipboard = Some(brush::copy(&file.grid, area));
            }
            if cuts || clears {
                let glyphs = TileGlyphs(context.content);
                template.edit(context, file.with_grid(brush::clear(&file.grid, area, glyphs), glyphs));
            }
        }
        if self.is_pasting {
            ui.colored_label(GOLD, "Click to put it down");
        }
        if is_pressed(ui, unmodified(Key::Escape)) {
            (self.selection, self.is_pasting) = (None, false);
        }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        context: &mut EditorContext,
        template: &mut OpenTemplate,
        brush: &mut Brush,
    ) {
        let Some(bounds) = template.file.as_ref().map(|file| file.grid.bounds()) else { return };
        let (area, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let transform = *self.transform.insert(self.pan_zoom.update(ui, &area, bounds, false));
        self.handle_pointer(ui, area.rect, context, template, brush);

        let Some(file) = &template.file else { return };
        let hovered = area.hover_pos().map(|point| transform.tile(point));
        let paste_preview = self
            .paste_preview()
            .zip(hovered)
            .map(|(patch, at)| brush::paste(&file.grid, patch, centring_offset(patch, at)));
        let grid = paste_preview.as_ref().unwrap_or(&file.grid);
        let cursor = hovered.filter(|&at| bounds.contains(at) && paste_preview.is_none());
        drawing::GridPainter { painter: &painter, transform, context, brush }.draw(
            template,
            grid,
            self.selection,
            cursor,
        );
        if self.drag.is_none()
            && let Some((_, message)) = template.problems.iter().find(|(at, _)| at.is_some() && *at == hovered)
        {
            area.on_hover_text_at_pointer(message);
        }
    }

    /// The clipboard, while it follows the pointer.
    fn paste_preview(&self) -> Option<&TemplateGrid> {
        if self.is_pasting { self.clipboard.as_ref() } else { None }
    }

    /// Handles pointer events one by one, so that no click is lost in a slow frame.
    fn handle_pointer(
        &mut self,
        ui: &Ui,
        area: Rect,
        context: &mut EditorContext,
        template: &mut OpenTemplate,
        brush: &mut Brush,
    ) {
        let Some(transform) = self.transform else { return };
        let can_paint = !context.is_popup_open && !ui.input(|input| input.key_down(Key::Space));
        // Clamp the pointer to just outside the canvas, which limits the length of a line.
        let tile = |point| transform.tile(area.expand(transform.scale).clamp(point));
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { button: PointerButton::Middle, .. } => {}
                Event::PointerButton { pressed: true, pos, button, modifiers } if can_paint && area.contains(pos) => {
                    context.workspace.end_undo_step();
                    self.press(tile(pos), button, modifiers, context, template, brush);
                    self.move_to(tile(pos), context, template);
                }
                Event::PointerMoved(pos) => self.move_to(tile(pos), context, template),
                Event::PointerButton { pressed: false, .. } if self.drag.take().is_some() => {
                    context.workspace.end_undo_step()
                }
                _ => {}
            }
        }
        if !ui.input(|input| input.pointer.any_down()) {
            self.drag = None;
        }
    }

    fn press(
        &mut self,
        at: Tile,
        button: PointerButton,
        keys: Modifiers,
        context: &mut EditorContext,
        template: &mut OpenTemplate,
        brush: &mut Brush,
    ) {
        let (Some(before), glyphs) = (template.file.clone(), TileGlyphs(context.content)) else { return };
        let gesture = match (self.paste_preview(), before.grid.get(at)) {
            (Some(patch), _) => {
                if button == PointerButton::Primary {
                    template.edit(
                        context,
                        before.with_grid(brush::paste(&before.grid, patch, centring_offset(patch, at)), glyphs),
                    );
                }
                self.is_pasting = false;
                return;
            }
            (_, Some(grid_tile)) if keys.alt || brush.tool == Tool::Picker => {
                let marker = grid_tile.marker.clone().map(|marker| BrushPaint::Marker(Some(marker)));
                brush.paint = marker.unwrap_or(BrushPaint::Tile(grid_tile.tiles[brush.layer]));
                brush.tool = if brush.tool == Tool::Picker { Tool::Brush } else { brush.tool };
                return;
            }
            _ if brush.tool == Tool::Select => {
                self.selection.filter(|selection| selection.contains(at)).map_or(Gesture::Select, Gesture::Move)
            }
            _ if button == PointerButton::Primary => Gesture::Paint(brush.clone()),
            _ => Gesture::Paint(brush.eraser(glyphs)),
        };
        self.drag = Some(Drag { before, path: Vec::new(), gesture });
    }

    fn move_to(&mut self, at: Tile, context: &mut EditorContext, template: &mut OpenTemplate) {
        let Some(Drag { before, path, gesture }) = self.drag.as_mut().filter(|drag| drag.path.last() != Some(&at))
        else {
            return;
        };
        path.push(at);
        let grid = &before.grid;
        let glyphs = TileGlyphs(context.content);
        let inside = grid.bounds().grown(-1);
        let clamp_inside = |at: Tile| Tile::from(at.xy().clamp(inside.origin.xy(), inside.last().xy()));
        let changed = match *gesture {
            Gesture::Paint(ref brush) => brush.apply_stroke(grid, path, glyphs),
            Gesture::Select => return self.selection = Some(Bounds::between(clamp_inside(path[0]), clamp_inside(at))),
            Gesture::Move(area) => {
                let offset = (at.xy() - path[0].xy())
                    .clamp(inside.origin.xy() - area.origin.xy(), inside.last().xy() - area.last().xy());
                self.selection = Some(area.offset(offset));
                brush::paste(&brush::clear(grid, area, glyphs), &brush::copy(grid, area), offset)
            }
        };
        template.edit(context, before.with_grid(changed, glyphs));
    }
}

/// The offset that moves the centre of `patch` to `at`.
fn centring_offset(patch: &TemplateGrid, at: Tile) -> IVec2 {
    at.xy() - Tile::at(patch.bounds().centre()).xy()
}
