//! The Survey page: statistics over many seeds, generated in the background.

use std::sync::{Arc, Mutex};

use bevy::tasks::Task;
use bevy::tasks::futures_lite::future::yield_now;
use bevy_egui::egui::{self, ProgressBar, Ui};
use egui_plot::{Bar, BarChart, Plot};

use super::FloorKey;
use crate::content::defs::LevelDef;
use crate::content::{Content, Id};
use crate::dungeon::Seed;
use crate::dungeon::survey::{InvalidSeed, Sample, Survey, mean};
use crate::editor::EditorContext;
use crate::editor::widgets::{GOLD, GREEN, RED, heading, scroll_area};
use crate::live;

/// The most failing seeds that are listed.
const MAX_LISTED_SEEDS: usize = 40;

pub(super) struct SurveyPage {
    seed_count: u64,
    latest_run: Option<SurveyRun>,
}

/// A survey that is running or has finished.
struct SurveyRun {
    floor_key: FloorKey,
    progress: Arc<Mutex<SurveyProgress>>,
    /// Dropping the task cancels the survey.
    _task: Task<()>,
}

impl Default for SurveyPage {
    fn default() -> Self {
        Self { seed_count: 1000, latest_run: None }
    }
}

#[derive(Clone)]
struct SurveyProgress {
    survey: Survey,
    /// The first seeds that gave no floor, or a floor that breaks a rule.
    invalid_seeds: Vec<InvalidSeed>,
    /// The number of seeds to survey.
    target_count: u64,
}

impl SurveyPage {
    /// Returns the seed that was clicked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        context: &EditorContext,
        floor_key: &FloorKey,
        level: Id<LevelDef>,
    ) -> Option<Seed> {
        self.latest_run.take_if(|run| run.floor_key.level != floor_key.level);
        let progress = self.latest_run.as_ref().map(|run| lock(&run.progress).clone());
        ui.horizontal(|ui| {
            ui.add(egui::DragValue::new(&mut self.seed_count).range(1..=1_000_000).speed(10).suffix(" seeds"));
            let is_running = progress.as_ref().is_some_and(|progress| progress.survey.floors < progress.target_count);
            match (ui.button(if is_running { "Stop" } else { "Run survey" }).clicked(), &self.latest_run) {
                (true, Some(run)) if is_running => lock(&run.progress).target_count = 0,
                (true, _) => self.start(context, floor_key, level),
                (false, _) => {}
            }
            if let Some(SurveyProgress { survey, target_count, .. }) = &progress {
                let fraction = survey.floors as f32 / survey.floors.max(*target_count).max(1) as f32;
                ui.add(ProgressBar::new(fraction).desired_width(260.0).text(format!("{} done", survey.floors)));
            }
            if self.latest_run.as_ref().is_some_and(|run| run.floor_key.content_version != floor_key.content_version) {
                ui.colored_label(GOLD, "The content has changed since.");
            }
        });
        let Some(progress) = progress else {
            ui.weak("A survey generates and checks many floors, from this seed on, and shows what they are like.");
            return None;
        };
        scroll_area().show(ui, |ui| report(ui, &progress)).inner
    }

    fn start(&mut self, context: &EditorContext, floor_key: &FloorKey, level: Id<LevelDef>) {
        let content = context.content.clone();
        let first = floor_key.seed.clone();
        let progress = Arc::new(Mutex::new(SurveyProgress {
            survey: Survey::new(&content, level),
            invalid_seeds: Vec::new(),
            target_count: self.seed_count,
        }));
        let shared = progress.clone();
        let task = live::task_pool().spawn(async move {
            for step in 0.. {
                let sample = Sample::take(&content, level, first.plus(step));
                if lock(&shared).add(&content, sample) {
                    return;
                }
                // A task can be cancelled, or give its thread to another, only where it yields.
                yield_now().await;
            }
        });
        self.latest_run = Some(SurveyRun { floor_key: floor_key.clone(), progress, _task: task });
    }
}

impl SurveyProgress {
    /// Adds one floor's sample, and returns whether the survey is finished.
    fn add(&mut self, content: &Content, sample: Sample) -> bool {
        if self.invalid_seeds.len() < MAX_LISTED_SEEDS {
            self.invalid_seeds.extend(sample.invalid_seed());
        }
        self.survey.add(content, sample);
        self.survey.floors >= self.target_count
    }
}

fn lock(progress: &Mutex<SurveyProgress>) -> std::sync::MutexGuard<'_, SurveyProgress> {
    progress.lock().expect("nothing panics while it holds the lock")
}

fn report(ui: &mut Ui, SurveyProgress { survey, invalid_seeds, .. }: &SurveyProgress) -> Option<Seed> {
    let Survey { failed, invalid, mean_attempts, .. } = survey;
    let summary = format!("{failed} failed, {invalid} invalid, {mean_attempts:.2} attempts on average");
    ui.colored_label(if failed + invalid == 0 { GREEN } else { RED }, summary);
    let mut clicked = None;
    let mut link = |ui: &mut Ui, seed: &Seed, help: &str| {
        if ui.link(format!("seed {seed}")).on_hover_text(help).clicked() {
            clicked = Some(seed.clone());
        }
    };
    ui.horizontal_wrapped(|ui| {
        invalid_seeds.iter().for_each(|invalid_seed| link(ui, &invalid_seed.seed, &invalid_seed.reason))
    });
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
            link(ui, &failures.seed, "Open its trace");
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
