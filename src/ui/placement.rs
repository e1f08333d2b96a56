//! Finds a place on the screen for each part of the interface, so that no two overlap and few cover the game.
//!
//! The parts ask in the order in which they are drawn. Those with a fixed place come first.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Pos2, Rect, vec2};

use super::painter::{MARGIN, UiPainter, UiPainterParam};
use crate::content::Content;
use crate::content::defs::Role;
use crate::sim::state::{Active, Body, CurrentFloor, Health, InRoom, Kind, SecretDoors, SimEntities, UseTarget};
use crate::view::remote::LocalPlayer;
use crate::view::to_world;

/// The least gap between two parts, in points.
const GAP: f32 = 6.0;
/// How far a part is moved at a time in search of a free place, in points.
const SEARCH_STEP: f32 = 24.0;
/// The cost of covering all of a player or of what they are about to use, of another creature, and of a door.
const PLAYER_COST: f32 = 60.0;
const CREATURE_COST: f32 = 8.0;
const DOOR_COST: f32 = 14.0;
/// The cost of each later choice, and of each step away from a choice.
const CHOICE_COST: f32 = 1.0;
const STEP_COST: f32 = 0.5;
/// A part stays where it is unless another place costs this much less.
const MOVE_COST: f32 = 12.0;
/// Seconds for a part to slide in and settle, and the points by which it slides.
const ENTRANCE_TIME: f32 = 0.22;
const SLIDE: f32 = GAP;

/// Names a part of the interface. The number tells apart those of several players, bosses or items.
pub(crate) type UiPart = (&'static str, u32);

#[derive(Resource, Default)]
pub(crate) struct UiPlacement(Mutex<UiPlacementState>);

#[derive(Default)]
struct UiPlacementState {
    taken: Vec<(UiPart, Rect)>,
    /// What should stay visible, and the cost of covering it.
    subjects: Vec<(Rect, f32)>,
    /// The parts that were placed on this pass and on the last.
    placed: BTreeMap<UiPart, PlacedPart>,
    last_placed: BTreeMap<UiPart, PlacedPart>,
    now_secs: f32,
}

#[derive(Clone, Copy)]
struct PlacedPart {
    /// The index of its choice, and the steps from there.
    spot: (usize, i32),
    since_secs: f32,
}

impl UiPlacement {
    fn state(&self) -> MutexGuard<'_, UiPlacementState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Marks `rect` as the fixed place of `part`.
    pub fn claim(&self, part: UiPart, rect: Rect) {
        self.state().taken.push((part, rect));
    }

    /// Claims `rect` unless it is taken. Returns whether it was free.
    pub fn try_claim(&self, part: UiPart, rect: Rect) -> bool {
        let is_free = self.state().taken.iter().all(|(_, other)| !other.intersects(rect));
        if is_free {
            self.claim(part, rect);
        }
        is_free
    }

    pub fn has(&self, part: UiPart) -> bool {
        self.state().taken.iter().any(|&(other, _)| other == part)
    }

    /// The parts on the screen.
    #[cfg(test)]
    pub fn taken(&self) -> Vec<(UiPart, Rect)> {
        self.state().taken.clone()
    }

    /// Claims the free place at, above or below one of `choices` that covers least. Returns it with how far the part
    /// has come in, from 0 to 1.
    fn place(&self, part: UiPart, choices: &[Rect], screen: Rect) -> Option<(Rect, f32)> {
        let state = &mut *self.state();
        let last = state.last_placed.get(&part).copied();
        let reach = (screen.height() / SEARCH_STEP) as i32;
        let spots = (0..choices.len()).flat_map(|choice| (-reach..=reach).map(move |steps| (choice, steps)));
        let free = spots.filter_map(|spot @ (choice, steps)| {
            let rect = choices[choice];
            let inwards = (screen.max - rect.max).min(egui::Vec2::ZERO) + (screen.min - rect.min).max(egui::Vec2::ZERO);
            let rect = rect.translate(inwards + vec2(0.0, steps as f32 * SEARCH_STEP));
            let is_free = state.taken.iter().all(|(_, other)| !other.expand(GAP).intersects(rect));
            (is_free && screen.expand(0.5).y_range().contains(rect.top()) && rect.bottom() <= screen.bottom() + 0.5)
                .then_some((spot, rect))
        });
        let cost = |&(spot, rect): &((usize, i32), Rect)| {
            let covered = |subject: &Rect| subject.intersect(rect).size().max(egui::Vec2::ZERO);
            let covering = state
                .subjects
                .iter()
                .map(|(subject, cost)| cost * covered(subject).x * covered(subject).y / subject.area().max(1.0));
            let is_moving = last.is_some_and(|last| last.spot != spot);
            covering.sum::<f32>()
                + spot.0 as f32 * CHOICE_COST
                + spot.1.abs() as f32 * STEP_COST
                + f32::from(is_moving) * MOVE_COST
        };
        let (_, (spot, rect)) = free.map(|place| (cost(&place), place)).min_by(|a, b| a.0.total_cmp(&b.0))?;
        let since_secs = last.filter(|last| last.spot.0 == spot.0).map_or(state.now_secs, |last| last.since_secs);
        state.placed.insert(part, PlacedPart { spot, since_secs });
        state.taken.push((part, rect));
        Some((rect, ((state.now_secs - since_secs) / ENTRANCE_TIME).clamp(0.0, 1.0)))
    }
}

impl UiPainter<'_> {
    /// Finds `part` a place near one of `choices`, which are in order of preference. Returns the place and a painter
    /// that fades the part in, or `None` if the screen is full.
    pub fn place(&self, part: UiPart, choices: &[Rect]) -> Option<(Rect, Self)> {
        let (rect, entrance) = self.placement.place(part, choices, self.screen.shrink(MARGIN / 2.0))?;
        let mut painter = self.clone();
        painter.inner.multiply_opacity((0.4 + entrance * 2.0).min(1.0));
        Some((rect.translate(vec2(0.0, SLIDE * (1.0 - EaseFunction::BackOut.sample_clamped(entrance)))), painter))
    }

    /// Like [`Self::place`], along the edges of the screen. `first` is the edge to prefer.
    pub fn place_at_edge(&self, part: UiPart, size: egui::Vec2, first: Align2) -> Option<(Rect, Self)> {
        let edges = [
            first,
            Align2::CENTER_TOP,
            Align2::CENTER_BOTTOM,
            Align2::LEFT_TOP,
            Align2::LEFT_BOTTOM,
            Align2::RIGHT_BOTTOM,
        ];
        self.place(part, &edges.map(|edge| edge.align_size_within_rect(size, self.screen.shrink(MARGIN))))
    }

    /// Like [`Self::place`], above, below or beside `subject`.
    pub fn place_beside(&self, part: UiPart, size: egui::Vec2, subject: Rect) -> Option<(Rect, Self)> {
        let sides = [Align2::CENTER_BOTTOM, Align2::CENTER_TOP, Align2::LEFT_CENTER, Align2::RIGHT_CENTER];
        self.place(part, &sides.map(|side| side.anchor_size(side.flip().pos_in_rect(&subject), size)))
    }

    /// The part of the screen that something `size` tiles wide and high covers, if it stands at `at`.
    pub fn project_standing(&self, camera: (&Camera, &GlobalTransform), at: Vec2, size: Vec2) -> Option<Rect> {
        let [feet, beside] =
            [0.0, 1.0].map(|x| self.project(camera.0, camera.1, to_world(at + Vec2::new(x, 0.3), 0.0)));
        let (feet, scale): (Pos2, f32) = (feet?, beside?.x - feet?.x);
        Some(Align2::CENTER_BOTTOM.anchor_size(feet, vec2(size.x, size.y) * scale))
    }
}

/// Frees the screen, and notes what the parts should keep clear of.
pub(super) fn begin_pass(
    mut painter_param: UiPainterParam,
    time: Res<Time<Real>>,
    content: Res<Content>,
    floor: Res<CurrentFloor>,
    secret_doors: Res<SecretDoors>,
    sim_entities: Res<SimEntities>,
    camera: Single<(&Camera, &GlobalTransform)>,
    players: Query<(&InRoom, &UseTarget), LocalPlayer>,
    entities: Query<(Entity, &Kind, &Body, &InRoom, Option<&Health>), With<Active>>,
) -> Result {
    let painter = painter_param.get()?;
    let present = entities.iter().filter(|(.., room, health)| {
        players.iter().any(|player| player.0 == *room) && health.is_none_or(Health::is_alive)
    });
    let standing = present.filter_map(|(entity, &kind, body, ..)| {
        let is_target = players.iter().any(|(_, target)| sim_entities.get(target.0) == Some(entity));
        let (sprite, cost) = match kind {
            Kind::Player(character) => (content[character].sprite, PLAYER_COST),
            Kind::Mob(mob) => (content[mob].sprite, CREATURE_COST),
            Kind::Item(item) => (item.label(&content).sprite, CREATURE_COST / 4.0),
            Kind::Prop(prop) => {
                let matters = content[prop].role == Role::Npc || content[prop].holds_doors;
                (content[prop].sprite, CREATURE_COST * f32::from(matters))
            }
        };
        let cost = if is_target { PLAYER_COST } else { cost };
        (cost > 0.0).then_some((body.at, content[sprite].size() + 0.2, cost))
    });
    let doors = players.iter().flat_map(|(room, _)| secret_doors.known(&floor.room(room.0).doors)).map(|door| {
        let size = door.tiles().size.as_vec2();
        (door.tiles().centre() + Vec2::Y * (size.y / 2.0 - 0.3), Vec2::new(size.x, size.y * 0.8 + 0.6), DOOR_COST)
    });
    let subjects =
        standing.chain(doors).filter_map(|(at, size, cost)| Some((painter.project_standing(*camera, at, size)?, cost)));
    let subjects = subjects.collect();
    let state = &mut *painter.placement.state();
    let last_placed = std::mem::take(&mut state.placed);
    *state = UiPlacementState { subjects, last_placed, now_secs: time.elapsed_secs(), ..default() };
    Ok(())
}
