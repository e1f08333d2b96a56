//! A survey of many seeds, which fills in while the window goes on.

use std::sync::{Arc, Mutex};

use bevy_egui::egui::{self, ProgressBar, Ui};
use egui_plot::{Bar, BarChart, Plot};

use super::Subject;
use crate::content::Id;
use crate::content::defs::LevelDef;
use crate::dungeon::Seed;
use crate::dungeon::survey::{InvalidSeed, Sample, Survey, mean};
use crate::editor::Desk;
use crate::editor::widgets::{GOLD, GREEN, RED, heading, scrolling};

/// The most failing seeds that are listed.
const LISTED: usize = 40;

pub(super) struct Surveyor {
    count: u64,
    /// The thread stops when this is dropped.
    latest: Option<(Subject, Arc<Mutex<Findings>>)>,
}

impl Default for Surveyor {
    fn default() -> Self {
        Self { count: 1000, latest: None }
    }
}

#[derive(Clone)]
struct Findings {
    survey: Survey,
    faults: Vec<InvalidSeed>,
    /// How many seeds there are to be.
    goal: u64,
}

impl Surveyor {
    /// Gives the seed that was clicked.
    pub fn show(&mut self, ui: &mut Ui, desk: &Desk, subject: &Subject, level: Id<LevelDef>) -> Option<Seed> {
        self.latest.take_if(|(surveyed, _)| surveyed.level != subject.level);
        let findings = self.latest.as_ref().map(|(_, shared)| lock(shared).clone());
        ui.horizontal(|ui| {
            ui.add(egui::DragValue::new(&mut self.count).range(1..=1_000_000).speed(10).suffix(" seeds"));
            let is_running = findings.as_ref().is_some_and(|found| found.survey.floors < found.goal);
            match (ui.button(if is_running { "Stop" } else { "Run survey" }).clicked(), &self.latest) {
                (true, Some((_, shared))) if is_running => lock(shared).goal = 0,
                (true, _) => self.start(desk, subject, level),
                (false, _) => {}
            }
            if let Some(Findings { survey, goal, .. }) = &findings {
                let part = survey.floors as f32 / survey.floors.max(*goal).max(1) as f32;
                ui.add(ProgressBar::new(part).desired_width(260.0).text(format!("{} done", survey.floors)));
            }
            if self.latest.as_ref().is_some_and(|(surveyed, _)| surveyed.edition != subject.edition) {
                ui.colored_label(GOLD, "The content has changed since.");
            }
        });
        let Some(findings) = findings else {
            ui.weak("A survey generates and checks many floors, from this seed on, and shows what they are like.");
            return None;
        };
        scrolling().show(ui, |ui| report(ui, &findings)).inner
    }

    fn start(&mut self, desk: &Desk, subject: &Subject, level: Id<LevelDef>) {
        let (content, first) = (desk.content.clone(), subject.seed.clone());
        let findings = Arc::new(Mutex::new(Findings {
            survey: Survey::new(&content, level),
            faults: Vec::new(),
            goal: self.count,
        }));
        let shared = Arc::downgrade(&findings);
        self.latest = Some((subject.clone(), findings));
        std::thread::spawn(move || {
            for step in 0.. {
                let (sample, Some(findings)) = (Sample::take(&content, level, first.plus(step)), shared.upgrade())
                else {
                    return;
                };
                let Findings { survey, faults, goal } = &mut *lock(&findings);
                faults.extend(sample.invalid_seed().filter(|_| faults.len() < LISTED));
                survey.add(&content, sample);
                if survey.floors >= *goal {
                    return;
                }
            }
        });
    }
}

fn lock(findings: &Mutex<Findings>) -> std::sync::MutexGuard<'_, Findings> {
    findings.lock().expect("nothing panics while it holds the findings")
}

fn report(ui: &mut Ui, Findings { survey, faults, .. }: &Findings) -> Option<Seed> {
    let Survey { failed, invalid, mean_attempts, .. } = survey;
    let verdict = format!("{failed} failed, {invalid} invalid, {mean_attempts:.2} attempts on average");
    ui.colored_label(if failed + invalid == 0 { GREEN } else { RED }, verdict);
    let mut clicked = None;
    let mut link = |ui: &mut Ui, seed: &Seed, help: &str| {
        if ui.link(format!("seed {seed}")).on_hover_text(help).clicked() {
            clicked = Some(seed.clone());
        }
    };
    ui.horizontal_wrapped(|ui| faults.iter().for_each(|fault| link(ui, &fault.seed, &fault.reason)));
    plots(ui, survey);
    if !survey.failures.is_empty() {
        heading(ui, "Attempts that failed");
    }
    for failures in &survey.failures {
        ui.horizontal_wrapped(|ui| {
            ui.label(format!(
                "{} at {} (line {}): {}, as on",
                failures.count, failures.step, failures.line, failures.reason
            ));
            link(ui, &failures.seed, "Look into its trace");
        });
    }
    clicked
}

fn plots(ui: &mut Ui, survey: &Survey) {
    let width = (ui.available_width() / 4.0 - 12.0).max(120.0);
    egui::Grid::new("plots").show(ui, |ui| {
        for (index, (name, counts)) in survey.distributions.iter().enumerate() {
            let bars =
                counts.iter().map(|(&value, &count)| Bar::new(value.into(), count as f64).width(0.9).fill(GREEN));
            let [least, most] = [counts.keys().next(), counts.keys().last()].map(|end| end.copied().unwrap_or(0));
            let mean = mean(counts);
            ui.vertical(|ui| {
                heading(ui, &name.replace('_', " "));
                let plot = Plot::new(name).width(width).height(110.0).show_axes(false).show_grid(false);
                let plot = plot.allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false);
                let plot = plot.include_x(f64::from(least) - 2.0).include_x(f64::from(most) + 2.0);
                plot.show(ui, |plot| plot.bar_chart(BarChart::new(*name, bars.collect()).color(GREEN)));
                ui.weak(format!("{least} to {most}, mean {mean:.1}"));
            });
            if index % 4 == 3 {
                ui.end_row();
            }
        }
    });
}
