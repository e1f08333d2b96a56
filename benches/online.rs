//! Four bots play online games on a poor simulated network. Arguments: the number of seeds, and a level to play alone.

use microrogue::content::{Content, Sources};
use microrogue::rig::{NetworkConditions, SimulatedGame};
use microrogue::sim::{Outcome, RunConfig};
use rayon::prelude::*;

/// An hour of play.
const MAX_TICKS: u32 = 60 * 60 * 60;

fn main() {
    let mut arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let seeds: u64 = arguments.next().map_or(1, |count| count.parse().expect("the first argument is a number"));
    let (level, content) = (arguments.next(), Sources::built_in().load().expect("the built-in content loads"));
    let failures = (1..=seeds).par_bridge().filter(|&seed| !game_passes(&content, level.clone(), seed)).count();
    assert!(failures == 0, "{failures} games were not won, diverged, or were over a limit");
}

/// Plays one game, prints each machine's figures, and returns whether all of them won, agree and kept to the limits.
fn game_passes(content: &Content, level: Option<String>, seed: u64) -> bool {
    let mut config = RunConfig::new(seed.into());
    (config.level, config.invulnerable) = (level, true);
    let mut game = SimulatedGame::new(content, config, 4, NetworkConditions::POOR, seed).expect("the level exists");
    ["knight", "pyromancer", "gunner"].into_iter().for_each(|character| game.join(character));
    for _ in 0..MAX_TICKS {
        if game.is_over() {
            break;
        }
        game.step();
    }
    let results = [0, 1, 2, 3].map(|machine| game.take_result(machine).expect("the run began"));
    let verdicts = results.iter().enumerate().map(|(machine, result)| {
        let (report, stats) = (&result.report, result.stats);
        let waits = 100.0 * f64::from(stats.waits) / f64::from(stats.ticks);
        println!(
            "seed {seed}, machine {machine}: {:?} after {} ticks, hash {}; waits {waits:.2}%, {:.1} kB/s, {} rollbacks, {} desyncs, verifies: {}",
            report.outcome,
            report.ticks,
            report.hash,
            result.bytes_a_second / 1000.0,
            stats.rollbacks,
            stats.desyncs,
            result.recording_verifies,
        );
        let agrees = report.hash == results[0].report.hash && result.recording_verifies && stats.desyncs == 0;
        agrees && report.outcome == Outcome::Won && waits < 1.0 && result.bytes_a_second < 20_000.0
    });
    verdicts.filter(|passes| !passes).count() == 0
}
