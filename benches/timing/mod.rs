//! The clock that the benchmarks share.

use std::hint::black_box;
use std::time::Duration;

#[expect(clippy::disallowed_methods, reason = "work is timed here, and no rule reads the clock")]
pub fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = std::time::Instant::now();
    let result = black_box(work());
    (start.elapsed(), result)
}

pub fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}
