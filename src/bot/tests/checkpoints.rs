//! Checkpoints, hashes and snapshots agree with each other in runs that the bot plays.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::bot::Bot;
use crate::sim::tests::CONTENT;
use crate::sim::{Intent, RunConfig, Simulation};

fn party(seed: u64, players: usize) -> Simulation {
    let mut names = ["knight", "pyromancer", "gunner"].into_iter().take(players - 1).map(String::from);
    let config = RunConfig { partner: names.next(), more_partners: names.collect(), ..RunConfig::new(seed.into()) };
    Simulation::new(&CONTENT, RunConfig { invulnerable: true, ..config }).unwrap()
}

#[test]
fn a_run_that_keeps_rolling_back_from_wrong_inputs_stays_on_course() {
    for players in 1..=4 {
        let (mut straight, mut rolled) = (party(players as u64, players), party(players as u64, players));
        let (mut bot, mut rng) = (Bot::new(&mut straight), ChaCha8Rng::seed_from_u64(players as u64));
        for tick in 0..3000 {
            let intents = bot.intents(&straight);
            if rng.random_bool(0.05) {
                let checkpoint = rolled.checkpoint();
                let wrong: Vec<Intent> =
                    intents.iter().map(|intent| intent.walking(-intent.walk()).aiming(-intent.aim())).collect();
                (0..rng.random_range(1..30)).for_each(|_| rolled.tick(&wrong));
                rolled.roll_back(&checkpoint);
            }
            straight.tick(&intents);
            rolled.tick(&intents);
            if tick % 100 == 99 {
                assert_eq!(rolled.hash(), straight.hash(), "{players} players, tick {tick}");
            }
        }
        assert!(straight.report().kills > 0);
        let restored = Simulation::restore(&CONTENT, &rolled.snapshot()).unwrap();
        assert_eq!((restored.hash(), rolled.snapshot().hash()), (straight.hash(), straight.hash()));
    }
}

#[test]
fn a_checkpoint_can_be_restored_in_another_run() {
    let (mut source, mut other) = (party(1, 3), party(2, 1));
    let mut bot = Bot::new(&mut source);
    for tick in 0..1500 {
        if tick == 900 {
            assert_ne!(other.hash(), source.hash());
            other.roll_back(&source.checkpoint());
        }
        let intents = bot.intents(&source);
        source.tick(&intents);
        other.tick(&intents);
    }
    assert_eq!(other.report(), source.report());
}
