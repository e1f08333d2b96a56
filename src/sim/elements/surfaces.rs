//! Surfaces on tiles: spilling, reacting, spreading and expiring. No other module changes [`Surfaces`].

use std::sync::Arc;

use bevy::ecs::system::SystemParam;

use crate::content::defs::{ElementDef, Reaction, SurfaceDef, TileKind};
use crate::grid::{Direction, Grid, flood};
use crate::sim::state::prelude::*;

/// Tiles with any of these flags cannot get a surface. This includes all tiles of rooms that have not been entered.
const NO_SURFACE: Mask = Mask::SOLID.with(Mask::BLOCKS_SHOTS).with(Mask::PIT);

/// Sets surfaces, applies their reactions, and reports each change.
#[derive(SystemParam)]
pub(in crate::sim) struct SurfaceWriter<'w> {
    content: Res<'w, Content>,
    terrain: Res<'w, Terrain>,
    surfaces: ResMut<'w, Surfaces>,
    rng: ResMut<'w, SimRng>,
    changes: MessageWriter<'w, SurfaceChanged>,
}

impl SurfaceWriter<'_> {
    fn set(&mut self, at: Tile, surface: Option<Id<SurfaceDef>>) {
        Arc::make_mut(&mut self.surfaces.tiles)[at] = surface;
        match surface.map(|surface| &self.content[surface]).filter(|def| def.lasts.is_some() || def.spreads.is_some()) {
            Some(def) => {
                _ = self.surfaces.timers.insert(
                    at,
                    SurfaceTimer { age: Ticks::ZERO, left: def.lasts.map(|time| time.roll(&mut self.rng.0)) },
                )
            }
            None => _ = self.surfaces.timers.remove(&at),
        }
        self.changes.write(SurfaceChanged(at));
    }

    /// Spills `surface` on a tile. If the tile already has a surface and the new one has an element, that element acts
    /// on the old surface. Otherwise the new surface replaces the old one, whose element then acts on it.
    fn spill_on(&mut self, at: Tile, surface: Id<SurfaceDef>) {
        let under = self.surfaces.at(at);
        match (self.content[surface].element, under) {
            _ if self.terrain.is(at, NO_SURFACE) => {}
            (Some(element), Some(_)) => self.touch(TileTouched::without_direction(element, at)),
            _ => {
                self.set(at, Some(surface));
                if let Some(element) = under.and_then(|under| self.content[under].element) {
                    self.touch(TileTouched::without_direction(element, at));
                }
            }
        }
    }

    fn reaction(&self, surface: Id<SurfaceDef>, element: Id<ElementDef>) -> Option<Reaction> {
        self.content[surface].reactions.get(&element).or(self.content[element].surfaces.get(&surface)).copied()
    }

    fn touch(&mut self, TileTouched { element, at, direction }: TileTouched) {
        if self.terrain.is(at, NO_SURFACE) {
            return;
        }
        let Some(surface) = self.surfaces.at(at) else { return };
        match self.reaction(surface, element) {
            Some(Reaction::Becomes(other)) => self.set(at, Some(other)),
            Some(Reaction::Clears) => self.set(at, None),
            Some(Reaction::Conducts(other)) if other != surface => {
                let mut pool = vec![at];
                while let Some(at) = pool.pop() {
                    if self.surfaces.at(at) == Some(surface) && !self.terrain.is(at, NO_SURFACE) {
                        self.set(at, Some(other));
                        pool.extend(at.neighbours());
                    }
                }
            }
            Some(Reaction::Driven) if direction != Vec2::ZERO => {
                let side = Direction::ALL
                    .into_iter()
                    .max_by(|a, b| a.vector().dot(direction).total_cmp(&b.vector().dot(direction)));
                let next = at.step(side.unwrap_or_default());
                let timer = self.surfaces.timers.get(&at).copied();
                let was_bare = self.surfaces.at(next).is_none();
                self.spill_on(next, surface);
                // A surface blown onto a bare tile keeps its remaining time, so a loop of wind cannot sustain it
                // forever.
                if was_bare && let Some((driven, timer)) = self.surfaces.timers.get_mut(&next).zip(timer) {
                    driven.left = timer.left;
                }
            }
            _ => {}
        }
    }
}

pub(super) fn load_from_floor(floor: Res<CurrentFloor>, mut surfaces: ResMut<Surfaces>) {
    let mut tiles = Grid::filled(floor.tiles.bounds(), None);
    floor.surfaces.iter().for_each(|&(at, surface)| tiles[at] = Some(surface));
    *surfaces = Surfaces { tiles: Arc::new(tiles), ..default() };
}

pub(super) fn advance_timers(mut writer: SurfaceWriter, mut touches: MessageWriter<TileTouched>) {
    let content = writer.content.clone();
    let mut ended = Vec::new();
    let Surfaces { tiles, timers, .. } = &mut *writer.surfaces;
    for (&at, timer) in timers {
        let Some(surface) = tiles[at].map(|surface| &content[surface]) else { continue };
        timer.age.0 += 1;
        if let Some((element, _)) =
            surface.element.zip(surface.spreads).filter(|(_, interval)| interval.elapses_at(timer.age))
        {
            touches.write_batch(
                [at].into_iter().chain(at.neighbours()).map(|at| TileTouched::without_direction(element, at)),
            );
            if writer.terrain.is(at, Mask::WIND) {
                touches.write(TileTouched { element: content.rules().wind, at, direction: writer.terrain.wind(at) });
            }
        }
        if timer.left.as_mut().is_some_and(Ticks::count_down) {
            ended.push((at, surface));
        }
    }
    for (at, surface) in ended {
        writer.set(at, surface.then);
        if let Some(scar) = surface.scar {
            writer.surfaces.scars.insert(at, scar);
        }
    }
}

pub(in crate::sim) fn spill(
    In((origin, (surface, radius))): EffectInput<(Id<SurfaceDef>, f32)>,
    grid: Res<ColliderGrid>,
    kinds: Query<&Kind>,
    mut writer: SurfaceWriter,
    mut cues: MessageWriter<Cue>,
) {
    cues.write(Cue::Spilled { at: origin.at, surface, radius });
    let middle = Tile::at(origin.at);
    let bounds = middle.around(radius as i32);
    let is_open = |at: Tile| at.centre().distance(middle.centre()) <= radius && !writer.terrain.is(at, NO_SURFACE);
    let reached = flood(bounds, [middle], is_open);
    let spilled = || bounds.tiles().filter(|&at| reached.reaches(at));
    spilled().for_each(|at| writer.spill_on(at, surface));
    grid.visit(middle.centre(), Vec2::splat(radius + 1.0), |_, entry| {
        let kindles = kinds.get(entry.entity).ok().and_then(|kind| kind.prop(&writer.content)?.kindles);
        if let Some(element) = kindles {
            let near = spilled().filter(|at| (at.xy() - Tile::at(entry.at).xy()).abs().element_sum() <= 1);
            near.for_each(|at| writer.touch(TileTouched::without_direction(element, at)));
        }
    });
}

/// A tile that has changed gets its own surface. Another surface stays only on floor, and if the old tile did not bring it.
pub(super) fn follow_tiles(mut changes: MessageReader<TileChanged>, mut writer: SurfaceWriter) {
    for &TileChanged { at, from, to } in changes.read() {
        let (from, to) = (&writer.content[from], &writer.content[to]);
        if to.surface != from.surface || to.kind != TileKind::Floor {
            writer.set(at, to.surface);
        }
    }
}

pub(super) fn react(mut touches: MessageReader<TileTouched>, mut writer: SurfaceWriter) {
    touches.read().for_each(|&touch| writer.touch(touch));
}
