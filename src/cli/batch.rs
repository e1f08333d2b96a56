//! Runs a job for many consecutive seeds on all cores. Results arrive in seed order, and memory use is bounded.

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::CliError;
use crate::dungeon::Seed;

/// How many seeds each thread processes before the results are passed on.
const SEEDS_PER_THREAD: u64 = 32;

#[derive(Args)]
pub(super) struct SeedRange {
    /// A whole number or any text
    #[arg(long, value_name = "S", default_value = "1", allow_hyphen_values = true)]
    seed: String,
    /// Take this many consecutive seeds
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u64).range(1..))]
    pub count: u64,
}

impl SeedRange {
    pub fn seeds(&self) -> impl Iterator<Item = Seed> {
        (0..self.count).map(|offset| Seed::new(&self.seed).plus(offset))
    }

    /// Calls `work` for each seed in parallel, and `consume` with each result in order.
    pub fn for_each<T: Send>(
        &self,
        work: impl Fn(Seed) -> T + Sync,
        mut consume: impl FnMut(T) -> Result<(), CliError>,
    ) -> Result<(), CliError> {
        let first = Seed::new(&self.seed);
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left").expect("the template is valid");
        let bar = if self.count > 1 { ProgressBar::new(self.count).with_style(style) } else { ProgressBar::hidden() };
        let batch_size = SEEDS_PER_THREAD * rayon::current_num_threads() as u64;
        for start in (0..self.count).step_by(batch_size as usize) {
            let offsets = (start..self.count.min(start.saturating_add(batch_size))).into_par_iter();
            let results: Vec<T> = offsets.map(|offset| work(first.plus(offset))).inspect(|_| bar.inc(1)).collect();
            bar.suspend(|| results.into_iter().try_for_each(&mut consume))?;
        }
        bar.finish_and_clear();
        Ok(())
    }
}
