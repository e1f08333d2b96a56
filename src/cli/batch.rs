//! Work on many consecutive seeds: on all cores, in seed order, and in steady memory.

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::Failure;
use crate::dungeon::Seed;

/// Seeds that each core works on before their results are handed on.
const CHUNK: u64 = 32;

#[derive(Args)]
pub(super) struct Seeds {
    /// A whole number or any text
    #[arg(long, value_name = "S", default_value = "1", allow_hyphen_values = true)]
    seed: String,
    /// Take this many consecutive seeds
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u64).range(1..))]
    pub count: u64,
}

impl Seeds {
    /// Gives `take` the result of `work` for each seed.
    pub fn each<T: Send>(
        &self,
        work: impl Fn(Seed) -> T + Sync,
        mut take: impl FnMut(T) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let first = Seed::new(&self.seed);
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left").expect("the template is valid");
        let bar = if self.count > 1 { ProgressBar::new(self.count).with_style(style) } else { ProgressBar::hidden() };
        let chunk = CHUNK * rayon::current_num_threads() as u64;
        for start in (0..self.count).step_by(chunk as usize) {
            let steps = (start..self.count.min(start.saturating_add(chunk))).into_par_iter();
            let results: Vec<T> = steps.map(|step| work(first.plus(step))).inspect(|_| bar.inc(1)).collect();
            bar.suspend(|| results.into_iter().try_for_each(&mut take))?;
        }
        bar.finish_and_clear();
        Ok(())
    }
}
