//! Breadth-first flood fill, for reachability and pathfinding.

use glam::IVec2;

use super::{Bounds, Grid, Tile};

const UNREACHED: u32 = u32::MAX;

/// Steps from the nearest source of a [`flood`] to each tile.
#[derive(Clone, Debug, Default)]
pub struct Distances(Grid<u32>);

/// Flood-fills from `sources`, in the four directions, over the tiles within `bounds` for which `is_open` is true.
pub fn flood(bounds: Bounds, sources: impl IntoIterator<Item = Tile>, is_open: impl Fn(Tile) -> bool) -> Distances {
    let mut steps = Grid::filled(bounds, UNREACHED);
    // Tiles stay in the queue once they are done, so it never has to grow or wrap.
    let mut queue = Vec::with_capacity(bounds.size.element_product() as usize);
    for source in sources {
        if let Some(source_steps) = steps.get_mut(source) {
            *source_steps = 0;
            queue.push((source, 0));
        }
    }
    let mut done = 0;
    while let Some(&(tile, tile_steps)) = queue.get(done) {
        done += 1;
        for next in tile.neighbours() {
            if let Some(next_steps) = steps.get_mut(next)
                && *next_steps == UNREACHED
                && is_open(next)
            {
                *next_steps = tile_steps + 1;
                queue.push((next, tile_steps + 1));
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
