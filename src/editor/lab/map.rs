//! The Map page: one floor of the level, finished or at any step of its trace, the generator's log of what it placed
//! and rejected.

use std::collections::BTreeSet;

use bevy_egui::egui::{self, Button, CentralPanel, Frame, Key, Panel, Sense, Ui};

use super::floor_painter::{FloorPainter, total_bounds};
use super::overlay::Overlay;
use super::{FloorKey, uses_template};
use crate::content::defs::LevelDef;
use crate::content::{Content, Id};
use crate::dungeon::floor::{RoomId, Site};
use crate::dungeon::{self, Floor, GenerateError, Trace};
use crate::editor::scene::PreviewScene;
use crate::editor::viewport::{PanZoom, TileTransform};
use crate::editor::widgets::{GOLD, GREEN, RED, TEXT, VOID, dropdown, scroll_area, shortcut_button, unmodified};
use crate::editor::workspace::FileKind;
use crate::editor::{EditorContext, EditorRequest};
use crate::live::Job;

#[derive(Default)]
pub(in crate::editor) struct MapPage {
    /// Generates the floor in the background.
    pub(in crate::editor) job: Job<FloorKey, TracedFloor>,
    /// The transform of the last frame.
    pub transform: Option<TileTransform>,
    pan_zoom: PanZoom,
    overlay: Overlay,
    /// The index of the trace step that is shown. `None` shows the final result.
    step: Option<usize>,
    selected_room_id: Option<RoomId>,
}

/// The result of generating a floor, with the generator's log.
pub(in crate::editor) struct TracedFloor {
    /// The content that the floor's ids refer to.
    content: Content,
    level: Id<LevelDef>,
    pub floor: Result<Floor, GenerateError>,
    /// Each room's place in the layout. Empty if generation failed.
    pub sites: Vec<Site>,
    trace: Trace,
}

impl MapPage {
    /// Resets the state that belongs to one floor.
    pub fn reset(&mut self) {
        self.pan_zoom = PanZoom::default();
        self.step = None;
        self.selected_room_id = None;
    }

    /// `room` is the name of a template to highlight.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        context: &mut EditorContext,
        floor_key: &FloorKey,
        level: Id<LevelDef>,
        room: &str,
    ) {
        let mut job = std::mem::take(&mut self.job);
        job.request(floor_key.clone(), || {
            let content = context.content.clone();
            let seed = floor_key.seed.clone();
            move || {
                let mut trace = Trace::detailed();
                let floor = dungeon::build(&content, level, &seed, &mut trace);
                let sites = floor.iter().flat_map(|floor| &floor.rooms).map(|room| room.site.clone()).collect();
                TracedFloor { content, level, floor, sites, trace }
            }
        });
        if let Some(traced) = job.latest() {
            self.step.take_if(|step| *step >= traced.trace.steps.len());
            self.selected_room_id.take_if(|room| room.index() >= traced.sites.len());
            Panel::top("map controls").show(ui, |ui| ui.horizontal(|ui| self.controls(ui, traced)));
            Panel::bottom("details").exact_size(96.0).show(ui, |ui| {
                scroll_area().show(ui, |ui| self.details(ui, context, traced, floor_key, room));
            });
        }
        CentralPanel::default().frame(Frame::NONE.fill(VOID)).show(ui, |ui| {
            if let Some(traced) = job.latest() {
                self.draw_map(ui, context, traced, room);
            }
        });
        self.job = job;
    }

    fn controls(&mut self, ui: &mut Ui, traced: &TracedFloor) {
        let overlays = Overlay::all().map(|overlay| (overlay.name().to_owned(), overlay));
        self.overlay = dropdown(ui, "Overlay", self.overlay.name(), overlays).unwrap_or(self.overlay);
        self.pan_zoom.fit_button(ui);
        ui.separator();
        ui.weak("Trace");
        let end = traced.trace.steps.len();
        let mut step = self.step.unwrap_or(end);
        if shortcut_button(ui, Button::new("⏴"), step > 0, unmodified(Key::Comma), "One step back") {
            step -= 1;
        }
        ui.spacing_mut().slider_width = 260.0;
        ui.add(egui::Slider::new(&mut step, 0..=end).show_value(false));
        if shortcut_button(ui, Button::new("⏵"), step < end, unmodified(Key::Period), "One step forward") {
            step += 1;
        }
        self.step = Some(step).filter(|&step| step < end);
    }

    /// The index of the trace step to show, or `None` for the finished floor. A failed seed shows its last step.
    fn shown_step(&self, traced: &TracedFloor) -> Option<usize> {
        if self.step.is_none() && traced.floor.is_err() { traced.trace.steps.len().checked_sub(1) } else { self.step }
    }

    fn details(
        &self,
        ui: &mut Ui,
        context: &mut EditorContext,
        traced: &TracedFloor,
        floor_key: &FloorKey,
        highlighted: &str,
    ) {
        ui.add_space(4.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        if let Err(error) = &traced.floor {
            ui.colored_label(RED, error.to_string());
        }
        if let Some(step_index) = self.shown_step(traced) {
            describe_step(ui, &traced.trace, step_index);
        } else if let Ok(floor) = &traced.floor {
            describe_floor(ui, &traced.content, floor, highlighted);
            match self.selected_room_id {
                Some(id) => selected_room(ui, context, &traced.content, floor, id, floor_key),
                None => _ = ui.weak("Click a room to edit its template, or to play from it."),
            }
        }
    }

    fn draw_map(&mut self, ui: &mut Ui, context: &mut EditorContext, traced: &TracedFloor, highlighted: &str) {
        let (area, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let content = &traced.content;
        let steps = &traced.trace.steps;
        let step_index = self.shown_step(traced);
        let attempt =
            steps.iter().filter(|step| step_index.is_some_and(|step_index| step.attempt == steps[step_index].attempt));
        let bounds = if step_index.is_some() {
            total_bounds(attempt.flat_map(|step| &step.sites))
        } else {
            total_bounds(&traced.sites)
        };
        let floor_painter = FloorPainter {
            painter: &painter,
            transform: *self.transform.insert(self.pan_zoom.update(ui, &area, bounds, true)),
        };

        let floor = if step_index.is_none() { traced.floor.as_ref().ok() } else { None };
        let sites = step_index.map_or(&traced.sites, |step_index| &steps[step_index].sites);
        let styles = self.overlay.style_rooms(&content[traced.level], sites, floor.map_or(&[], |floor| &floor.spawns));
        match floor {
            Some(floor) => floor_painter.floor(content, floor, sites, |room| styles[room].0),
            None => floor_painter.blocks(sites, |room| styles[room].0),
        }
        sites.iter().zip(&styles).for_each(|(site, (_, caption))| floor_painter.caption(site, caption));
        if let Some(step_index) = step_index {
            mark_step_changes(&floor_painter, &traced.trace, step_index);
        }
        let Some(floor) = floor else { return };
        floor
            .rooms
            .iter()
            .filter(|room| uses_template(content, room, highlighted))
            .for_each(|room| floor_painter.outline(room, GOLD));
        let at = area.hover_pos().or(area.interact_pointer_pos()).map(|point| floor_painter.transform.tile(point));
        let hovered_room = floor.rooms().find(|(_, room)| at.is_some_and(|at| room.bounds().contains(at)));
        if area.clicked() {
            self.selected_room_id = hovered_room.map(|(id, _)| id);
        }
        if let Some(room) = self.selected_room_id {
            floor_painter.outline(floor.room(room), TEXT);
        }
        if let Some(name) = hovered_room.and_then(|(_, room)| Some(content.name(room.parts.first()?.template)))
            && area.on_hover_text_at_pointer(name).double_clicked()
        {
            context.request_open(FileKind::Room, name);
        }
    }
}

/// Lists what the step at `step_index` in the trace did.
fn describe_step(ui: &mut Ui, trace: &Trace, step_index: usize) {
    let step = &trace.steps[step_index];
    let in_same_attempt = |other: usize| trace.steps.get(other).filter(|other| other.attempt == step.attempt);
    let number = trace.steps[..=step_index].iter().filter(|other| other.attempt == step.attempt).count();
    ui.strong(format!("Attempt {}, step {number}: {}", step.attempt + 1, step.name));
    if in_same_attempt(step_index + 1).is_none()
        && let Some(failure) = trace.failures.get(step.attempt)
    {
        ui.colored_label(RED, format!("This attempt failed at {}", failure.describe()));
    }
    for line in step.describe(step_index.checked_sub(1).and_then(in_same_attempt)) {
        ui.label(line);
    }
}

/// Sums up a finished floor, and says whether it uses the template called `highlighted`.
fn describe_floor(ui: &mut Ui, content: &Content, floor: &Floor, highlighted: &str) {
    ui.label(format!("Rooms: {}, loops: {}, attempts: {}", floor.rooms.len(), floor.loops(), floor.attempts));
    let is_used = floor.rooms.iter().any(|room| uses_template(content, room, highlighted));
    ui.colored_label(
        GOLD,
        format!("{highlighted} is {}", if is_used { "outlined in gold" } else { "not on this floor" }),
    );
}

/// The buttons for the room that is selected on the map.
fn selected_room(
    ui: &mut Ui,
    context: &mut EditorContext,
    content: &Content,
    floor: &Floor,
    id: RoomId,
    floor_key: &FloorKey,
) {
    ui.horizontal_wrapped(|ui| {
        let room = floor.room(id);
        ui.strong(format!("{}, {}", room.designation, room.purpose.name()));
        for name in room.parts.iter().map(|part| content.name(part.template)).collect::<BTreeSet<_>>() {
            if ui.button(format!("Edit {name}")).on_hover_text("Or double-click the room").clicked() {
                context.request_open(FileKind::Room, name);
            }
        }
        if ui.button("Play from here").clicked() {
            let scene =
                PreviewScene::Level { name: floor_key.level.clone(), seed: floor_key.seed.clone(), from: Some(id) };
            context.request = Some(EditorRequest::Play(scene));
        }
    });
}

/// Outlines the rooms that the step at `step_index` placed, and crosses out the cells that it rejected.
fn mark_step_changes(floor_painter: &FloorPainter, trace: &Trace, step_index: usize) {
    let step = &trace.steps[step_index];
    let before = trace.steps[..step_index].last().filter(|before| before.attempt == step.attempt);
    let identity = |site: &Site| (site.block.origin, site.designation);
    let old: BTreeSet<_> = before.iter().flat_map(|before| &before.sites).map(identity).collect();
    for site in step.sites.iter().filter(|site| !old.contains(&identity(site))) {
        floor_painter.outline(site, GREEN);
    }
    let rejected: BTreeSet<_> = step.rejected.iter().map(|&(cell, _)| cell).collect();
    for cell in rejected {
        floor_painter.cross(cell, RED);
    }
}
