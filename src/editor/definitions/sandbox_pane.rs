//! The sandbox's panel, which is transparent so that the game's camera shows through it, with its controls and figures.

use bevy_egui::egui::{self, Button, CentralPanel, Frame, Panel, Rect, Ui, pos2, vec2};

use crate::content::defs::{MobDef, MusicDef, SoundDef};
use crate::content::{Def, DefName};
use crate::editor::EditorContext;
use crate::editor::graph::{Graph, GraphNode};
use crate::editor::widgets::{GOLD, camera_pane, heading, scroll_area};

const SLOW_SPEED: f32 = 0.25;

pub(in crate::editor) struct SandboxPane {
    /// The panel's rectangle in the last frame, in points.
    pub pane: Rect,
    /// Counts the restarts. Each has another seed, and another element where those matter.
    pub round: usize,
    pub is_paused: bool,
    is_slow: bool,
    pub has_sound: bool,
    /// What the user has asked for, until the sandbox has done it.
    pub command: Option<SandboxCommand>,
    pub readout: SandboxReadout,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::editor) enum SandboxCommand {
    Step,
    /// Takes a quarter of the first mob's health.
    Wound,
    PlaySound,
}

/// What the sandbox has measured.
#[derive(Default)]
pub(in crate::editor) struct SandboxReadout {
    /// Each label, with its value.
    pub figures: Vec<(String, String)>,
    /// The index of the first mob's state.
    pub state: Option<usize>,
}

impl Default for SandboxPane {
    fn default() -> Self {
        Self {
            pane: Rect::from_min_size(Default::default(), vec2(400.0, 300.0)),
            round: 0,
            is_paused: false,
            is_slow: false,
            has_sound: false,
            command: None,
            readout: SandboxReadout::default(),
        }
    }
}

impl SandboxPane {
    pub(super) fn reset(&mut self) {
        (self.round, self.is_paused) = (0, false);
    }

    /// The factor on the speed of time.
    pub fn speed(&self) -> f32 {
        if self.is_slow { SLOW_SPEED } else { 1.0 }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, context: &EditorContext, def: &DefName) {
        let is_loaded = context.content.text_of(def).is_some();
        let height = ui.available_width().min(ui.available_height() * 0.62);
        let panel = Panel::top("sandbox view").frame(Frame::NONE).resizable(true).default_size(height).min_size(120.0);
        self.pane = panel.show(ui, |ui| camera_pane(ui, is_loaded, "It shows here once it loads")).inner;
        CentralPanel::default().show(ui, |ui| {
            ui.horizontal_wrapped(|ui| self.controls(ui, def));
            ui.separator();
            if is_loaded && !context.live.errors.is_empty() {
                ui.colored_label(GOLD, "This is the last version with no error");
            }
            scroll_area().show(ui, |ui| {
                egui::Grid::new("figures").min_col_width(70.0).show(ui, |ui| {
                    if !is_loaded {
                        return;
                    }
                    for pair in self.readout.figures.chunks(2) {
                        for (label, value) in pair {
                            ui.weak(label);
                            ui.strong(value);
                        }
                        ui.end_row();
                    }
                });
                if def.kind == MobDef::KIND
                    && let Some(mob) = context.content.id_of::<MobDef>(&def.name)
                {
                    self.state_graph(ui, &context.content[mob]);
                }
            });
        });
    }

    fn controls(&mut self, ui: &mut Ui, def: &DefName) {
        let toggle = |ui: &mut Ui, flag: &mut bool, label: &str, help: &str| {
            *flag ^= ui.add(Button::selectable(*flag, label).frame_when_inactive(true)).on_hover_text(help).clicked();
        };
        toggle(ui, &mut self.is_paused, "Pause", "Stop time");
        if ui.button("Step").on_hover_text("Pause, and play a sixtieth of a second").clicked() {
            (self.is_paused, self.command) = (true, Some(SandboxCommand::Step));
        }
        toggle(ui, &mut self.is_slow, "Slow", "A quarter of the speed");
        if ui.button("Restart").on_hover_text("Start again, with another seed or element").clicked() {
            self.round += 1;
        }
        toggle(ui, &mut self.has_sound, if def.kind == MusicDef::KIND { "Listen" } else { "Sound" }, "Hear it");
        let (label, help, command) = match def.kind {
            MobDef::KIND => ("Wound", "Take a quarter of its health, to reach its next phase", SandboxCommand::Wound),
            SoundDef::KIND => ("Play the sound", "It also plays after each change", SandboxCommand::PlaySound),
            _ => return,
        };
        if ui.button(label).on_hover_text(help).clicked() {
            self.command = Some(command);
        }
    }

    /// The mob's states in a ring, with the current one lit.
    fn state_graph(&self, ui: &mut Ui, mob: &MobDef) {
        heading(ui, "States");
        let count = mob.behaviour.states.len();
        let node = |(index, name): (usize, &String)| {
            let (sin, cos) = (std::f32::consts::TAU * index as f32 / count as f32).sin_cos();
            let place = if count == 1 { pos2(0.5, 0.5) } else { pos2(0.5 - 0.32 * cos, 0.5 - 0.4 * sin) };
            GraphNode { label: name.clone(), place, is_lit: self.readout.state == Some(index) }
        };
        let edges = mob
            .behaviour
            .states
            .iter()
            .enumerate()
            .flat_map(|(from, state)| state.next.iter().map(move |next| (from, next.state)));
        let graph = Graph { nodes: mob.behaviour.names.iter().enumerate().map(node).collect(), edges: edges.collect() };
        graph.show(ui, vec2(ui.available_width(), if count <= 2 { 44.0 } else { 60.0 + 14.0 * count as f32 }));
    }
}
