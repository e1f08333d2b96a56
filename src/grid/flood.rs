//! Breadth-first flood fill, for reachability and pathfinding.

use std::collections::VecDeque;

use glam::IVec2;

use super::{Bounds, Grid, Tile};

const UNREACHED: u32 = u32::MAX;

/// Steps from the nearest source of a [`flood`] to each tile.
#[derive(Clone, Debug, Default)]
pub struct Distances(Grid<u32>);

/// Flood-fills from `sources`, in the four directions, over the tiles within `bounds` for which `is_open` is true.
pub fn flood(bounds: Bounds, sources: impl IntoIterator<Item = Tile>, is_open: impl Fn(Tile) -> bool) -> Distances {
    let mut steps = Grid::filled(bounds, UNREACHED);
    let mut frontier: VecDeque<Tile> = sources.into_iter().filter(|&tile| bounds.contains(tile)).collect();
    for &source in &frontier {
        steps[source] = 0;
    }
    while let Some(tile) = frontier.pop_front() {
        let next_steps = steps[tile] + 1;
        for next in tile.neighbours() {
            if let Some(neighbour_steps) = steps.get_mut(next)
                && *neighbour_steps == UNREACHED
                && is_open(next)
            {
                *neighbour_steps = next_steps;
                frontier.push_back(next);
            }
        }
    }
    Distances(steps)
}

impl Distances {
    /// Steps to `tile`, or `None` if the flood did not reach it.
    pub fn get(&self, tile: Tile) -> Option<u32> {
        self.0.get(tile).copied().filter(|&steps| steps != UNREACHED)
    }

    /// Whether the flood reached `tile`.
    pub fn reaches(&self, tile: Tile) -> bool {
        self.get(tile).is_some()
    }

    /// The next tile on a shortest path from `from` to a source. The step is diagonal only where that cuts no corner.
    pub fn downhill(&self, from: Tile) -> Option<Tile> {
        let current_steps = self.get(from).unwrap_or(UNREACHED);
        let cuts_no_corner = |to: &Tile| {
            let step = to.xy() - from.xy();
            step.x * step.y == 0 || [IVec2::X, IVec2::Y].iter().all(|&axis| self.reaches(from.offset(step * axis)))
        };
        let options = from.around(1).tiles().filter(cuts_no_corner).filter_map(|to| Some((self.get(to)?, to)));
        options.filter(|&(steps, _)| steps < current_steps).min().map(|(_, to)| to)
    }
}
