//! Flood fill, for reachability and for finding the way.

use std::collections::VecDeque;

use glam::IVec2;

use super::{Bounds, Grid, Tile};

const UNREACHED: u32 = u32::MAX;

/// Steps from the nearest source of a [`flood`] to each tile.
#[derive(Clone, Debug, Default)]
pub struct Distances(Grid<u32>);

/// Spreads from `sources` across edges to every tile within `bounds` that is `open`.
pub fn flood(bounds: Bounds, sources: impl IntoIterator<Item = Tile>, open: impl Fn(Tile) -> bool) -> Distances {
    let mut steps = Grid::filled(bounds, UNREACHED);
    let mut frontier: VecDeque<Tile> = sources.into_iter().filter(|&tile| bounds.contains(tile)).collect();
    for &source in &frontier {
        steps[source] = 0;
    }
    while let Some(tile) = frontier.pop_front() {
        let further = steps[tile] + 1;
        for next in tile.neighbours() {
            if let Some(slot) = steps.get_mut(next)
                && *slot == UNREACHED
                && open(next)
            {
                *slot = further;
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

    /// The tile next to `from` that is nearest to a source. It is diagonal only where that cuts no corner.
    pub fn downhill(&self, from: Tile) -> Option<Tile> {
        let here = self.get(from).unwrap_or(UNREACHED);
        let clear = |to: &Tile| {
            let step = to.xy() - from.xy();
            step.x * step.y == 0 || [IVec2::X, IVec2::Y].iter().all(|&axis| self.reaches(from.offset(step * axis)))
        };
        let options = from.around(1).tiles().filter(clear).filter_map(|to| Some((self.get(to)?, to)));
        options.filter(|&(steps, _)| steps < here).min().map(|(_, to)| to)
    }
}
