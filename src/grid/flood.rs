//! Breadth-first flood fill, for reachability and pathfinding.

use std::cell::Cell;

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

/// A [`flood`] from `source` that stops at `target`. If it gets there, the tiles that are nearer to `source` have their
/// steps, so [`Distances::downhill`] from `target` is the same as after a whole flood.
pub(crate) fn flood_to(bounds: Bounds, source: Tile, target: Tile, is_open: impl Fn(Tile) -> bool) -> Distances {
    let has_arrived = Cell::new(source == target);
    flood(bounds, [source], |tile| {
        let enters = !has_arrived.get() && is_open(tile);
        if enters && tile == target {
            has_arrived.set(true);
        }
        enters
    })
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_that_stops_at_its_target_gives_the_same_step_from_there() {
        let bounds = Tile::default().around(4);
        let is_open = |at: Tile| (at.xy().x * at.xy().x + at.xy().y * 3).rem_euclid(5) != 0;
        for source in bounds.tiles() {
            let whole = flood(bounds, [source], is_open);
            for target in bounds.tiles() {
                let part = flood_to(bounds, source, target, is_open);
                assert_eq!(part.get(target), whole.get(target), "{source} to {target}");
                assert_eq!(part.downhill(target), whole.downhill(target), "{source} to {target}");
            }
        }
    }
}
