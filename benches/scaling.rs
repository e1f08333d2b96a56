//! How the cost of a tick grows with what is in it, and that of a floor with its cells.

mod scenes;

use std::time::Duration;

use criterion::{BatchSize, Criterion};
use microrogue::content::{Content, Sources};
use microrogue::dungeon::{Seed, generate};
use microrogue::rig::{Bot, Scenario};
use microrogue::sim::{Button, Intent, RunConfig, Simulation};
use scenes::{hall, median, refill, timed};

/// Both scenes have 0.165 bodies and 3.3 shots to each tile inside the walls, to within 5%.
fn ticks(criterion: &mut Criterion) {
    for (side, bodies, shots) in [(19, 50, 1_000), (57, 500, 10_000)] {
        criterion.bench_function(&format!("tick/{shots} shots among {bodies} bodies"), |bencher| {
            let scene = std::cell::RefCell::new(hall(side, bodies));
            let refill = || refill(&mut scene.borrow_mut(), shots);
            bencher.iter_batched(refill, |()| scene.borrow_mut().tick(Intent::default()), BatchSize::PerIteration);
        });
    }
}

/// The crypt's rooms, with every step and total multiplied by `scale`. Each unit of it is about 50 cells.
fn sprawl(scale: u32) -> String {
    let crypt = include_str!("../levels/crypt.ron");
    let head = &crypt[..crypt.find("steps:").expect("a level has steps")];
    let [branches, arenas, bridges, ends, foes, guards, loot] = [11, 2, 2, 2, 60, 30, 10].map(|each| each * scale);
    format!(
        r#"{head} steps: [
            (step: Start),
            (step: Straight(length: 2), count: {branches}, lay: [BigHall]),
            (step: Arena, count: {arenas}, limits: (apart: 3)),
            (step: Bridge(length: (1, 4), across: 3), count: {bridges}, required: false),
            (step: Snake(segments: 2, length: 1), count: {ends}, lay: [SmallHall]),
            (step: Single, count: {scale}), (step: Straight(length: 2), from: Most(FromStart), lay: [BigHall]),
            (step: Boss), (step: Goal),
            (step: EndRooms(Treasure), count: {scale}), (step: Secret(halls: 1), count: {ends}),
        ], contents: {{
            "player": (of: Player, amount: 1, rooms: [Start]),
            "foes": (of: Enemies({{"patrol": 1}}), amount: {foes}, rooms: [Hub], by_distance: 1),
            "guards": (of: Enemies({{"riot": 1}}), amount: {guards}, rooms: [Arena]),
            "loot": (of: Loot("lying_about"), amount: {loot}, rooms: [Hub, Arena]),
        }})"#
    )
}

/// The start, boss and goal do not multiply, so it takes more than ten units to make ten times the cells.
fn sprawls() -> [(u32, Content); 2] {
    [(50, 1), (500, 12)].map(|(cells, scale)| {
        let sources = Sources::built_in().with_files([("levels/sprawl.ron", sprawl(scale).as_str())]);
        (cells, sources.load().expect("the level loads"))
    })
}

fn floors(criterion: &mut Criterion) {
    for (cells, content) in sprawls() {
        let floor = |seed: u64| generate(&content, "sprawl", &Seed::from(seed)).expect("the level gives a floor");
        let counted: usize = (0..100).map(|seed| floor(seed).to_json(&content).matches("\"cell\":").count()).sum();
        println!("floor/{cells} cells: {} on average", counted as f32 / 100.0);
        let mut seeds = (0..100).cycle();
        criterion.bench_function(&format!("floor/{cells} cells"), |bencher| bencher.iter(|| seeds.next().map(floor)));
    }
}

/// Each tick's least time over several goes at the same ticks, which leaves out what the machine did meanwhile.
fn least_times(go: impl Fn() -> Vec<Duration>) -> Vec<Duration> {
    (0..9).map(|_| go()).reduce(|a, b| a.into_iter().zip(b).map(|(a, b)| a.min(b)).collect()).unwrap_or_default()
}

/// The bot plays the first minute of 30 seeds on each size of floor. They take turns, so both feel the machine alike.
fn floor_size() {
    let (sprawls, mut times) = (sprawls(), [Vec::new(), Vec::new()]);
    for seed in 0..30 {
        for ((_, content), times) in sprawls.iter().zip(&mut times) {
            let mut config = RunConfig::new(Seed::from(seed));
            (config.level, config.invulnerable) = (Some("sprawl".into()), true);
            let mut simulation = Simulation::new(content, config).expect("the level gives a floor");
            let mut bot = Bot::new(&mut simulation);
            times.extend((0..3600).map(|_| {
                let intent = bot.intent(&simulation);
                timed(|| simulation.tick(&[intent])).0
            }));
        }
    }
    let [small, large] = times.map(|times| times.iter().sum::<Duration>() / times.len() as u32);
    let ratio = large.div_duration_f64(small);
    println!("size/the mean tick: {small:.1?} on 50 cells, {large:.1?} on 500, ratio {ratio:.2}");
}

/// Criterion gives means, and this is about the worst tick, so it keeps its own time.
fn chain_reaction() {
    let content = Sources::built_in().load().expect("the content loads");
    let fight = least_times(|| {
        let mut config = RunConfig::new(Seed::from(1));
        (config.level, config.invulnerable) = (Some("prison".into()), true);
        let mut simulation = Simulation::new(&content, config).expect("there is a prison");
        let (mut bot, mut times, mut fought) = (Bot::new(&mut simulation), Vec::new(), 0);
        // A report is too slow for every tick, so the fighting is picked out by whole seconds.
        for _ in 0..90 {
            let second: Vec<_> = (0..60)
                .map(|_| {
                    let intent = bot.intent(&simulation);
                    timed(|| simulation.tick(&[intent])).0
                })
                .collect();
            let before = std::mem::replace(&mut fought, simulation.report().fight_ticks);
            times.extend(second.into_iter().filter(|_| fought - before == 60));
        }
        times
    });
    let ordinary = median(fight);

    for barrels in [["powder_keg"; 2], ["powder_keg", "oil_barrel"]] {
        let glyph = |x: usize, y: usize| match (x, y) {
            (0 | 28, _) | (_, 0 | 28) => '#',
            (14, 14) => '@',
            _ => ['k', 'l'][(x + y) % 2],
        };
        let picture: Vec<String> = (0..29).map(|y| (0..29).map(|x| glyph(x, y)).collect()).collect();
        let times = least_times(|| {
            let mut scene = Scenario::new(&content, &picture, &[('k', barrels[0]), ('l', barrels[1])], true);
            (0..10).for_each(|_| scene.tick(Intent::default()));
            let times = (0..900).map(|_| timed(|| scene.tick(Intent::default().pressing(Button::Fire))).0).collect();
            assert!(barrels.iter().all(|name| scene.count_props(name) == 0), "every barrel goes off");
            times
        });
        let worst = times.into_iter().max().unwrap_or_default();
        let ratio = worst.as_secs_f64() / ordinary.as_secs_f64();
        println!(
            "chain/728 of {barrels:?}: worst tick {worst:.1?}, median tick of a fight {ordinary:.1?}, ratio {ratio:.1}"
        );
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    ticks(&mut criterion);
    floors(&mut criterion);
    floor_size();
    chain_reaction();
    criterion.final_summary();
}
