//! Plays the Content tab's sandbox in the game's world, and measures it.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, Stroke};

use super::definitions::sandbox_pane::{SandboxCommand, SandboxReadout};
use super::{Editor, Tab};
use crate::content::defs::{MusicDef, SoundDef};
use crate::content::units::{Colour, TICK, Ticks};
use crate::content::{Content, Def};
use crate::sandbox::{Sandbox, fight_stats};
use crate::sim::state::{Ai, Counters, Health, Kind, Run, Shots};
use crate::ui::painter::UiPainter;
use crate::view::game_speed::GameSpeed;
use crate::view::screen::Screen;
use crate::view::sound::{EditorSound, PlaySound};
use crate::view::{SHOT_HEIGHT, to_world};

/// How long a round lasts: if it shows one element, at most, and after its fight is won.
const ELEMENT_ROUND: Ticks = Ticks::from_secs(6.0);
const MAX_ROUND: Ticks = Ticks::from_secs(180.0);
const AFTER_WIN: Ticks = Ticks::from_secs(1.5);
/// How long the path of a shot stays on screen, and the most pieces of paths that do.
const PATH_TIME: Ticks = Ticks::from_secs(1.5);
const MAX_PATH_PIECES: usize = 6000;

pub(super) fn plugin(app: &mut App) {
    let is_editing = || in_state(Screen::Editing);
    app.add_systems(FixedUpdate, tick_unless_paused.run_if(is_editing().and_then(resource_exists::<RunningSandbox>)));
    app.add_systems(
        RunFixedMainLoop,
        follow_controls.run_if(is_editing()).in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
    );
    app.add_systems(OnExit(Screen::Editing), |mut speed: ResMut<GameSpeed>| *speed = GameSpeed::Factor(1.0));
}

/// Exists while the run in the world is a sandbox that plays itself.
#[derive(Resource)]
pub(super) struct RunningSandbox {
    sandbox: Sandbox,
    /// The run's clock when the fight was won.
    won_at: Option<Ticks>,
    paths: VecDeque<PathPiece>,
    is_new: bool,
}

/// The way that a shot flew in one tick.
struct PathPiece {
    ends: [Vec2; 2],
    colour: Colour,
    tick: Ticks,
}

impl RunningSandbox {
    pub fn new(sandbox: Sandbox) -> Self {
        Self { sandbox, won_at: None, paths: VecDeque::new(), is_new: true }
    }

    /// Returns whether the round is over.
    fn tick(&mut self, world: &mut World) -> bool {
        self.sandbox.tick(world);
        let (content, tick) = (world.resource::<Content>(), world.resource::<Run>().ticks);
        self.paths.extend(world.resource::<Shots>().0.iter().map(|shot| PathPiece {
            ends: [shot.at - shot.heading * shot.speed * TICK, shot.at],
            colour: content[shot.def].glow,
            tick,
        }));
        let expired = self.paths.partition_point(|piece| tick.0 - piece.tick.0 > PATH_TIME.0);
        self.paths.drain(..expired.max(self.paths.len().saturating_sub(MAX_PATH_PIECES)));
        if self.sandbox.is_won(world) || world.resource::<Run>().outcome.is_some() {
            self.won_at.get_or_insert(tick);
        }
        let length = if self.sandbox.setup().tries_elements() { ELEMENT_ROUND } else { MAX_ROUND };
        world.resource::<Run>().outcome.is_some()
            || tick >= self.won_at.map_or(length, |won_at| Ticks(won_at.0 + AFTER_WIN.0))
    }

    fn first_mob(&self) -> Option<Entity> {
        self.sandbox.mobs.first().map(|&(mob, _)| mob)
    }

    fn readout(&self, world: &World) -> SandboxReadout {
        let (content, stats, setup) = (world.resource::<Content>(), fight_stats(world), self.sandbox.setup());
        let secs = Ticks(stats.ticks as u32).secs() - setup.dodges_for.secs();
        let mut figures = vec![("Time".to_owned(), format!("{:.1} s", world.resource::<Run>().ticks.secs()))];
        if world.resource::<Run>().ticks < setup.dodges_for {
            figures.push(("The bot".into(), "only dodges for now".into()));
        } else if setup.tries_elements() {
            figures.push(("Element".into(), setup.element.map_or("none yet", |element| content.name(element)).into()));
        } else {
            figures.push(("Damage a second".into(), format!("{:.1}", stats.dealt as f32 / secs.max(1.0))));
        }
        if !setup.has_dummies {
            figures.push(("Hits on the bot".into(), self.sandbox.hits.to_string()));
        }
        if setup.mobs.len() == 1
            && !setup.has_dummies
            && let Some(mob) = self.first_mob()
        {
            figures.push(("Its health".into(), world.get::<Health>(mob).map_or(0, |health| health.points).to_string()));
        }
        let counters = world
            .resource::<Counters>()
            .0
            .iter()
            .filter(|(owner, _)| owner.entity.is_some())
            .flat_map(|(_, counters)| counters);
        figures.extend(counters.take(8).map(|(name, value)| (format!("Counter {name}"), value.to_string())));
        SandboxReadout { figures, state: self.first_mob().and_then(|mob| Some(world.get::<Ai>(mob)?.state)) }
    }

    /// Draws where the shots have flown, within `pane`.
    pub fn draw_paths(&self, painter: &UiPainter, pane: egui::Rect, camera: (&Camera, &GlobalTransform), now: Ticks) {
        let clipped = painter.with_clip_rect(pane);
        for &PathPiece { ends, colour: Colour([red, green, blue]), tick } in &self.paths {
            let fade = 1.0 - now.0.saturating_sub(tick.0) as f32 / PATH_TIME.0 as f32;
            if let [Some(from), Some(to)] =
                ends.map(|at| painter.project(camera.0, camera.1, to_world(at, SHOT_HEIGHT)))
            {
                clipped.line_segment(
                    [from, to],
                    Stroke::new(1.2, Color32::from_rgb(red, green, blue).gamma_multiply(0.7 * fade.max(0.0))),
                );
            }
        }
    }
}

fn tick(world: &mut World) {
    if world.resource_scope(|world, mut running: Mut<RunningSandbox>| running.tick(world)) {
        world.remove_resource::<RunningSandbox>();
        world.resource_mut::<Editor>().definitions.sandbox.round += 1;
    }
}

fn tick_unless_paused(world: &mut World) {
    if !world.resource::<Editor>().definitions.sandbox.is_paused {
        tick(world);
    }
}

fn follow_controls(world: &mut World) {
    let command = world.resource_mut::<Editor>().definitions.sandbox.command.take();
    update_sound(world, command);

    let (pane, running) = (&world.resource::<Editor>().definitions.sandbox, world.get_resource::<RunningSandbox>());
    let speed = if running.is_none() || pane.is_paused { GameSpeed::Paused } else { GameSpeed::Factor(pane.speed()) };
    let (readout, first_mob) =
        (running.map(|running| running.readout(world)), running.and_then(RunningSandbox::first_mob));
    world.insert_resource(speed);
    let Some(readout) = readout else { return };
    world.resource_mut::<Editor>().definitions.sandbox.readout = readout;
    match (command, first_mob) {
        (Some(SandboxCommand::Step), _) => tick(world),
        (Some(SandboxCommand::Wound), Some(mob)) => wound(world, mob),
        _ => {}
    }
}

/// Chooses what is heard: the open music, the open sound, or else what happens in the sandbox.
fn update_sound(world: &mut World, command: Option<SandboxCommand>) {
    let is_new =
        world.get_resource_mut::<RunningSandbox>().is_some_and(|mut running| std::mem::take(&mut running.is_new));
    let (editor, content) = (world.resource::<Editor>(), world.resource::<Content>());
    let pane = &editor.definitions.sandbox;
    let open = if editor.tab == Tab::Content { editor.definitions.open.as_ref() } else { None };
    let name_of = |kind: &str| open.filter(|def| def.kind == kind).map(|def| &def.name);
    let music = if pane.has_sound { name_of(MusicDef::KIND).and_then(|name| content.id_of(name)) } else { None };
    let sound = name_of(SoundDef::KIND).and_then(|name| content.id_of(name));
    let plays_events = pane.has_sound && music.is_none() && sound.is_none();
    let plays_sound = is_new && pane.round == 0 || command == Some(SandboxCommand::PlaySound);

    world.insert_resource(EditorSound { plays_events, music });
    if plays_sound {
        world.write_message_batch(sound.map(PlaySound::interface));
    }
}

/// Takes a quarter of the full health of `mob`, but never its last point.
fn wound(world: &mut World, mob: Entity) {
    let content = world.resource::<Content>().clone();
    let max = world.get::<Kind>(mob).and_then(|kind| kind.mob(&content)).map_or(0, |mob| mob.health.0);
    if let Some(mut health) = world.get_mut::<Health>(mob).filter(|health| health.is_alive()) {
        health.points = health.points.saturating_sub(max.div_ceil(4)).max(1);
    }
}
