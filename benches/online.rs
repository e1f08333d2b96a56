//! Four bots play online games on a poor simulated network. Arguments: the number of seeds, and a level to play alone.

use microrogue::content::Sources;
use microrogue::rig::{NetworkConditions, SimulatedGame};
use microrogue::sim::{Outcome, RunConfig};

/// An hour of play, and a fifth of that for one level.
const MAX_TICKS: u32 = 60 * 60 * 60;

fn main() {
    let mut arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let seeds = arguments.next().map_or(1, |count| count.parse().expect("the first argument is a number"));
    let (level, content) = (arguments.next(), Sources::built_in().load().expect("the built-in content loads"));
    let mut all_hold = true;
    for seed in 1..=seeds {
        let mut config = RunConfig::new(seed.into());
        (config.level, config.invulnerable) = (level.clone(), true);
        let mut game =
            SimulatedGame::new(&content, config, 4, NetworkConditions::POOR, seed).expect("the level exists");
        ["knight", "pyromancer", "gunner"].into_iter().for_each(|character| game.join(character));
        for _ in 0..if level.is_some() { MAX_TICKS / 5 } else { MAX_TICKS } {
            if game.is_over() {
                break;
            }
            game.step();
        }
        let results = [0, 1, 2, 3].map(|machine| game.take_result(machine).expect("the run began"));
        for (machine, result) in results.iter().enumerate() {
            let (report, stats) = (&result.report, result.stats);
            let waits = 100.0 * f64::from(stats.waits) / f64::from(stats.ticks);
            println!(
                "seed {seed}, machine {machine}: {:?} after {} ticks, hash {}; waits {waits:.2}%, {:.1} kB/s, {} rollbacks, {} desyncs",
                report.outcome,
                report.ticks,
                report.hash,
                result.bytes_a_second / 1000.0,
                stats.rollbacks,
                stats.desyncs,
            );
            all_hold &=
                report.outcome == Outcome::Won && report.hash == results[0].report.hash && result.recording_verifies;
            all_hold &= stats.desyncs == 0 && waits < 1.0 && result.bytes_a_second < 20_000.0;
        }
    }
    assert!(all_hold, "a game was not won, diverged, or was over a limit");
}
