//! One floor of the level, finished or at any step of its trace.

use std::collections::BTreeSet;

use bevy_egui::egui::{self, Button, CentralPanel, Frame, Key, Panel, Sense, Ui};

use super::chart::{Chart, extent};
use super::overlay::Overlay;
use super::{Subject, has_room};
use crate::content::defs::LevelDef;
use crate::content::{Content, Id};
use crate::dungeon::floor::{RoomId, Site};
use crate::dungeon::{self, Floor, GenerateError, Trace};
use crate::editor::lens::{Lens, View};
use crate::editor::scene::Scene;
use crate::editor::widgets::{GOLD, GREEN, RED, TEXT, VOID, command, pick, plain, scrolling};
use crate::editor::workspace::Kind;
use crate::editor::{Desk, Request};
use crate::live::Job;

#[derive(Default)]
pub(in crate::editor) struct Map {
    pub(in crate::editor) job: Job<Subject, Built>,
    /// As it was last drawn.
    pub lens: Option<Lens>,
    view: View,
    overlay: Overlay,
    /// A position in the trace. `None` shows how it ended.
    step: Option<usize>,
    selected: Option<RoomId>,
}

pub(in crate::editor) struct Built {
    /// What the ids in it belong to.
    content: Content,
    level: Id<LevelDef>,
    pub floor: Result<Floor, GenerateError>,
    pub sites: Vec<Site>,
    trace: Trace,
}

impl Map {
    /// Forgets what belongs to one floor.
    pub(super) fn leave(&mut self) {
        (self.view, self.step, self.selected) = Default::default();
    }

    /// `room` is the name of a template to point out.
    pub(super) fn show(&mut self, ui: &mut Ui, desk: &mut Desk, subject: &Subject, level: Id<LevelDef>, room: &str) {
        let mut job = std::mem::take(&mut self.job);
        job.request(subject.clone(), || {
            let (content, seed) = (desk.content.clone(), subject.seed.clone());
            move || {
                let mut trace = Trace::detailed();
                let floor = dungeon::build(&content, level, &seed, &mut trace);
                let sites = floor.iter().flat_map(|floor| &floor.rooms).map(|room| room.site.clone()).collect();
                Built { content, level, floor, sites, trace }
            }
        });
        if let Some(built) = job.latest() {
            self.step.take_if(|step| *step >= built.trace.steps.len());
            self.selected.take_if(|room| room.index() >= built.sites.len());
            Panel::top("map controls").show(ui, |ui| ui.horizontal(|ui| self.controls(ui, built)));
            Panel::bottom("story").exact_size(96.0).show(ui, |ui| {
                scrolling().show(ui, |ui| self.story(ui, desk, built, subject, room));
            });
        }
        CentralPanel::default().frame(Frame::NONE.fill(VOID)).show(ui, |ui| {
            job.latest().into_iter().for_each(|built| self.picture(ui, desk, built, room));
        });
        self.job = job;
    }

    fn controls(&mut self, ui: &mut Ui, built: &Built) {
        let overlays = Overlay::all().map(|overlay| (overlay.name(), overlay));
        self.overlay = pick(ui, "Overlay", &self.overlay.name(), overlays).unwrap_or(self.overlay);
        self.view.fit_button(ui);
        ui.separator();
        ui.weak("Trace");
        let end = built.trace.steps.len();
        let mut step = self.step.unwrap_or(end);
        step -= usize::from(command(ui, Button::new("⏴"), step > 0, plain(Key::Comma), "One step back"));
        ui.spacing_mut().slider_width = 260.0;
        ui.add(egui::Slider::new(&mut step, 0..=end).show_value(false));
        step += usize::from(command(ui, Button::new("⏵"), step < end, plain(Key::Period), "One step on"));
        self.step = Some(step).filter(|&step| step < end);
    }

    /// The step that is in view. A seed that gave no floor ends on its last.
    fn position(&self, built: &Built) -> Option<usize> {
        self.step.or(built.trace.steps.len().checked_sub(1).filter(|_| built.floor.is_err()))
    }

    fn story(&self, ui: &mut Ui, desk: &mut Desk, built: &Built, subject: &Subject, wanted: &str) {
        ui.add_space(4.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        let (content, trace) = (&built.content, &built.trace);
        built.floor.as_ref().err().into_iter().for_each(|error| _ = ui.colored_label(RED, error.to_string()));
        if let Some(position) = self.position(built) {
            let (step, is_with) = (&trace.steps[position], |other: usize| {
                trace.steps.get(other).filter(|other| other.attempt == trace.steps[position].attempt)
            });
            let number = trace.steps[..=position].iter().filter(|other| other.attempt == step.attempt).count();
            ui.strong(format!("Attempt {}, step {number}: {}", step.attempt + 1, step.name));
            if let Some(failure) = trace.failures.get(step.attempt).filter(|_| is_with(position + 1).is_none()) {
                ui.colored_label(RED, format!("This attempt failed at {}", failure.describe()));
            }
            step.describe(position.checked_sub(1).and_then(is_with)).into_iter().for_each(|line| _ = ui.label(line));
        } else if let Ok(floor) = &built.floor {
            let laid = floor.rooms.iter().filter(|room| has_room(content, room, wanted)).count();
            ui.label(format!("Rooms: {}, loops: {}, attempts: {}", floor.rooms.len(), floor.loops(), floor.attempts));
            ui.colored_label(
                GOLD,
                format!("{wanted} is {}", if laid > 0 { "outlined in gold" } else { "not on this floor" }),
            );
            let Some(id) = self.selected else {
                ui.weak("Click a room to edit its template, or to play from it.");
                return;
            };
            ui.horizontal_wrapped(|ui| {
                let room = floor.room(id);
                ui.strong(format!("{:?}, {}", room.designation, room.purpose.name()));
                for name in room.parts.iter().map(|part| content.name(part.template)).collect::<BTreeSet<_>>() {
                    if ui
                        .button(format!("Edit {name}"))
                        .on_hover_text("A double click on the room does so too")
                        .clicked()
                    {
                        edit(desk, name);
                    }
                }
                if ui.button("Play from here").clicked() {
                    let (name, seed) = (subject.level.clone(), subject.seed.clone());
                    desk.request = Some(Request::Play(Scene::Level { name, seed, from: Some(id) }));
                }
            });
        }
    }

    fn picture(&mut self, ui: &mut Ui, desk: &mut Desk, built: &Built, wanted: &str) {
        let (area, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let (content, steps, position) = (&built.content, &built.trace.steps, self.position(built));
        let attempt =
            steps.iter().filter(|step| position.is_some_and(|position| step.attempt == steps[position].attempt));
        let bounds =
            if position.is_some() { extent(attempt.flat_map(|step| &step.sites)) } else { extent(&built.sites) };
        let chart = Chart { painter: &painter, lens: *self.lens.insert(self.view.steer(ui, &area, bounds, true)) };

        let floor = built.floor.as_ref().ok().filter(|_| position.is_none());
        let sites = position.map_or(&built.sites, |position| &steps[position].sites);
        let told = self.overlay.tell(&content[built.level], sites, floor.map_or(&[], |floor| &floor.spawns));
        match floor {
            Some(floor) => chart.floor(content, floor, sites, |room| told[room].0),
            None => chart.blocks(sites, |room| told[room].0),
        }
        sites.iter().zip(&told).for_each(|(site, (_, caption))| chart.caption(site, caption));
        if let Some(position) = position {
            let before = steps[..position].last().filter(|before| before.attempt == steps[position].attempt);
            let old: BTreeSet<_> = before
                .iter()
                .flat_map(|before| &before.sites)
                .map(|site| (site.block.origin, site.designation))
                .collect();
            sites
                .iter()
                .filter(|site| !old.contains(&(site.block.origin, site.designation)))
                .for_each(|site| chart.outline(site, GREEN));
            let rejected: BTreeSet<_> = steps[position].rejected.iter().map(|&(cell, _)| cell).collect();
            rejected.into_iter().for_each(|cell| chart.cross(cell, RED));
        }
        let Some(floor) = floor else { return };
        floor.rooms.iter().filter(|room| has_room(content, room, wanted)).for_each(|room| chart.outline(room, GOLD));
        let at = area.hover_pos().or(area.interact_pointer_pos()).map(|point| chart.lens.tile(point));
        let under = floor.rooms().find(|(_, room)| at.is_some_and(|at| room.bounds().contains(at)));
        if area.clicked() {
            self.selected = under.map(|(id, _)| id);
        }
        self.selected.into_iter().for_each(|room| chart.outline(floor.room(room), TEXT));
        if let Some(name) = under.and_then(|(_, room)| Some(content.name(room.parts.first()?.template)))
            && area.on_hover_text_at_pointer(name).double_clicked()
        {
            edit(desk, name);
        }
    }
}

fn edit(desk: &mut Desk, room: &str) {
    desk.request = desk.work.find(Kind::Room, room).map(|path| Request::Open(path.into()));
}
