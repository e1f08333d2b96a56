//! The Advice window, which measures definitions in the background and applies the changes that are suggested.

use std::collections::VecDeque;
use std::sync::Arc;

use bevy::tasks::Task;
use bevy::tasks::futures::check_ready;
use bevy_egui::egui::{self, Button, Ui};

use super::widgets::{GOLD, GREEN, RED};
use super::{EditorContext, EditorRequest};
use crate::advice::{Advice, Adviser, Finding, NO_SUGGESTION};
use crate::content::{DefName, Diagnostics, Sources};
use crate::live::{self, with_edits};

#[derive(Clone)]
pub(super) enum AdviceScope {
    One(DefName),
    /// Everything in the user's own files.
    Everything,
}

pub(super) struct AdviceWindow {
    stage: AdviceStage,
    /// The definitions that are still to be measured, the current one first.
    waiting: VecDeque<DefName>,
    pub advice: Advice,
}

enum AdviceStage {
    /// The latest edits have not loaded yet.
    Asked(AdviceScope),
    Preparing(Task<Result<(Adviser, VecDeque<DefName>), Diagnostics>>),
    Measuring(Arc<Adviser>, Task<Advice>),
    Done,
    Failed(String),
}

impl AdviceWindow {
    pub fn new(scope: AdviceScope) -> Self {
        Self { stage: AdviceStage::Asked(scope), waiting: VecDeque::new(), advice: Advice::default() }
    }

    /// Returns whether the window stays open.
    pub fn show(&mut self, ui: &Ui, context: &mut EditorContext) -> bool {
        self.advance(context);
        let mut is_open = true;
        let window = egui::Window::new("Advice").open(&mut is_open).collapsible(false).default_width(440.0);
        window.pivot(egui::Align2::RIGHT_BOTTOM).default_pos(ui.ctx().content_rect().max - egui::vec2(8.0, 30.0)).show(
            ui.ctx(),
            |ui| {
                egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                    self.advice.findings.iter().for_each(|finding| show_finding(ui, context, finding));
                    self.advice.notes.iter().for_each(|note| _ = ui.weak(note));
                });
                ui.horizontal_wrapped(|ui| match (&self.stage, self.waiting.front()) {
                    (AdviceStage::Failed(cause), _) => _ = ui.colored_label(RED, cause),
                    (AdviceStage::Done, _) if self.advice.findings.is_empty() => {
                        _ = ui.colored_label(GREEN, "Nothing to change")
                    }
                    (AdviceStage::Done, _) => _ = ui.weak("Done. Advise again after a change."),
                    (_, Some(def)) => {
                        ui.spinner();
                        ui.label(format!("Trying the {def}, with {} more to come", self.waiting.len() - 1));
                    }
                    (_, None) => _ = ui.spinner(),
                });
            },
        );
        is_open
    }

    fn advance(&mut self, context: &EditorContext) {
        let live = context.live;
        match &mut self.stage {
            AdviceStage::Asked(_) if !live.is_up_to_date() || live.edits != context.workspace.edits() => {}
            AdviceStage::Asked(_) if !live.errors.is_empty() => {
                self.stage = AdviceStage::Failed("Fix the errors first.".into())
            }
            AdviceStage::Asked(scope) => {
                let (sources, content) =
                    (with_edits(Sources::clone(&live.files.sources), &live.edits), live.content.clone());
                let scope = scope.clone();
                self.stage = AdviceStage::Preparing(live::task_pool().spawn(async move {
                    let adviser = Adviser::new(sources, content.clone())?;
                    let is_own = |def: &DefName| content.files_of(def).any(|file| file.is_editable());
                    let defs = match scope {
                        AdviceScope::One(def) => adviser
                            .affected_by([def.clone()].into_iter())
                            .into_iter()
                            .filter(|other| *other != def)
                            .chain([def.clone()])
                            .collect(),
                        AdviceScope::Everything => {
                            adviser.affected_by(content.def_names().filter(is_own)).into_iter().collect()
                        }
                    };
                    Ok((adviser, defs))
                }));
            }
            AdviceStage::Preparing(task) => match check_ready(task) {
                Some(Ok((adviser, defs))) => {
                    self.waiting = defs;
                    self.measure_next(adviser.into());
                }
                Some(Err(errors)) => self.stage = AdviceStage::Failed(errors.to_string()),
                None => {}
            },
            AdviceStage::Measuring(adviser, task) => {
                let Some(Advice { findings, notes }) = check_ready(task) else { return };
                let adviser = adviser.clone();
                self.advice.findings.extend(findings);
                self.advice.notes.extend(notes);
                self.waiting.pop_front();
                self.measure_next(adviser);
            }
            AdviceStage::Done | AdviceStage::Failed(_) => {}
        }
    }

    fn measure_next(&mut self, adviser: Arc<Adviser>) {
        self.stage = match self.waiting.front().cloned() {
            Some(def) => {
                AdviceStage::Measuring(adviser.clone(), live::task_pool().spawn(async move { adviser.advise(&def) }))
            }
            None => AdviceStage::Done,
        };
    }
}

fn show_finding(ui: &mut Ui, context: &mut EditorContext, Finding { def, message, suggestion, .. }: &Finding) {
    if ui.link(egui::RichText::new(message).color(GOLD)).clicked() {
        context.request = Some(EditorRequest::OpenDefinition(def.clone()));
    }
    if let Some(change) = suggestion {
        let text = context.workspace.definition(&change.def).map(|written| written.text.clone());
        ui.horizontal_wrapped(|ui| {
            let label = if text.as_ref() == Some(&change.after) { "Applied" } else { "Apply" };
            let button = ui.add_enabled(text.as_ref() == Some(&change.before), Button::new(label));
            if button.on_disabled_hover_text("It has changed since this was tried").clicked() {
                context.workspace.write_definition(&change.def, change.after.clone());
                context.request = Some(EditorRequest::OpenDefinition(change.def.clone()));
            }
            let place = if change.def == *def { String::new() } else { format!("In the {}, ", change.def) };
            ui.label(place + &change.description);
        });
    } else {
        ui.weak(NO_SUGGESTION);
    }
    ui.separator();
}
