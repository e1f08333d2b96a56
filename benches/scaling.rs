//! How time and memory grow with ten times the work, and a tick with the size of the floor or a chain of explosions.

mod copies;
mod scenes;
mod timing;

use std::time::Duration;

use microrogue::content::{Content, Sources};
use microrogue::dungeon::{Seed, generate};
use microrogue::rig::{Bot, Scenario};
use microrogue::sim::{Button, Intent, RunConfig, Simulation};
use peak_alloc::PeakAlloc;
use scenes::{hall, hall_content, refill};
use timing::{median, timed};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// Prints the median time and the peak of added memory of `work` at the scales 1 and 10, which take turns.
fn compare(name: &str, rounds: usize, work: impl Fn(usize) -> Duration) {
    let measure = |scale| {
        let before = HEAP.current_usage();
        HEAP.reset_peak_usage();
        (work(scale), (HEAP.peak_usage() - before) as f64 / 1e6)
    };
    let samples: Vec<_> = (0..rounds).map(|_| [1, 10].map(measure)).collect();
    let [small, large] = [0, 1].map(|index| median(samples.iter().map(|pair| pair[index].0).collect()));
    let [(_, small_memory), (_, large_memory)] = samples[rounds - 1];
    let ratios = [large.div_duration_f64(small), large_memory / small_memory];
    println!("{name}: {small:.1?} and {large:.1?}, {small_memory:.1} and {large_memory:.1} MB; ratios {ratios:.1?}");
}

/// The time of `count` ticks, before each of which the shots in flight are brought up to `shots`.
fn time_ticks(scene: &mut Scenario, count: usize, shots: usize) -> Duration {
    let tick = |_| {
        refill(scene, shots);
        timed(|| scene.tick(Intent::default())).0
    };
    (0..count).map(tick).sum()
}

/// A run of `level`, and a bot to play its invulnerable player.
fn start_bot(content: &Content, level: &str, seed: u64) -> (Simulation, Bot) {
    let mut config = RunConfig::new(Seed::from(seed));
    (config.level, config.invulnerable) = (Some(level.into()), true);
    let mut simulation = Simulation::new(content, config).expect("the level gives a floor");
    let bot = Bot::new(&mut simulation);
    (simulation, bot)
}

/// The time of one tick that `bot` plays, without its thinking.
fn time_bot_tick(simulation: &mut Simulation, bot: &mut Bot) -> Duration {
    let intent = bot.intent(simulation);
    timed(|| simulation.tick(&[intent])).0
}

/// Ten seconds in a hall with `shots` in flight, and `bodies` that are mobs and `props`. Both sizes of hall have the
/// same number of each to a tile, to within 5%.
fn ticks(content: &Content, name: &str, bodies: usize, props: &[&str], shots: usize) {
    compare(name, 5, |scale| {
        let mut scene = hall(content, if scale == 1 { 19 } else { 57 }, bodies * scale, props);
        time_ticks(&mut scene, 600, shots * scale)
    });
}

fn loading() {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let mods: Vec<_> = (1..10).map(|copy| folder.path().join(copy.to_string())).collect();
    mods.iter().zip(1..).for_each(|(folder, copy)| copies::write_copy(folder, &format!("c{copy}_")));
    compare("loading the content", 3, |scale| {
        let sources =
            || mods[..scale - 1].iter().fold(Sources::built_in(), |sources, folder| sources.with_folder(folder));
        timed(|| sources().load().expect("the copies load")).0
    });
}

/// The same fight goes on, so that only the length of the run differs.
fn long_runs(content: &Content) {
    compare("six minutes of a fight", 1, |scale| {
        let mut scene = hall(content, 19, 30, &["gas_vent", "swift_moon"]);
        time_ticks(&mut scene, 6 * 60 * 60 * scale, 50)
    });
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
fn sprawls() -> [Content; 2] {
    [1, 12].map(|scale| {
        let sources = Sources::built_in().with_files([("levels/sprawl.ron", sprawl(scale).as_str())]);
        sources.load().expect("the level loads")
    })
}

fn floors(sprawls: &[Content; 2]) {
    let floor = |content, seed: u64| generate(content, "sprawl", &Seed::from(seed)).expect("the level gives a floor");
    let [small, large] = sprawls.each_ref().map(|content| {
        (0..100).map(|seed| floor(content, seed).to_json(content).matches("\"cell\":").count()).sum::<usize>() / 100
    });
    compare(&format!("100 floors of {small} cells, and of {large}"), 5, |scale| {
        (0..100).map(|seed| timed(|| floor(&sprawls[scale / 10], seed)).0).sum()
    });
}

/// Each tick's least time over several goes at the same ticks, which leaves out what the machine did meanwhile.
fn least_times(go: impl Fn() -> Vec<Duration>) -> Vec<Duration> {
    (0..9).map(|_| go()).reduce(|a, b| a.into_iter().zip(b).map(|(a, b)| a.min(b)).collect()).unwrap_or_default()
}

/// The bot plays the first minute of 30 seeds on each size of floor. They take turns, so both feel the machine alike.
fn floor_size(sprawls: &[Content; 2]) {
    let mut times = [Vec::new(), Vec::new()];
    for seed in 0..30 {
        for (content, times) in sprawls.iter().zip(&mut times) {
            let (mut simulation, mut bot) = start_bot(content, "sprawl", seed);
            times.extend((0..3600).map(|_| time_bot_tick(&mut simulation, &mut bot)));
        }
    }
    let [small, large] = times.map(|times| times.iter().sum::<Duration>() / times.len() as u32);
    let ratio = large.div_duration_f64(small);
    println!("size/the mean tick: {small:.1?} on 50 cells, {large:.1?} on 500, ratio {ratio:.2}");
}

fn chain_reaction(content: &Content) {
    let fight = least_times(|| {
        let (mut simulation, mut bot) = start_bot(content, "prison", 1);
        let (mut times, mut fought) = (Vec::new(), 0);
        // A report is too slow for every tick, so the fighting is picked out by whole seconds.
        for _ in 0..90 {
            let second: Vec<_> = (0..60).map(|_| time_bot_tick(&mut simulation, &mut bot)).collect();
            let before = std::mem::replace(&mut fought, simulation.report().fight_ticks);
            if fought - before == 60 {
                times.extend(second);
            }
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
            let mut scene = Scenario::new(content, &picture, &[('k', barrels[0]), ('l', barrels[1])], true);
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
    let (content, sprawls) = (hall_content(), sprawls());
    ticks(&content, "1,000 shots among 50 mobs", 50, &[], 1_000);
    ticks(&content, "15 gas vents and 3 mobs", 18, &["gas_vent"; 5], 0);
    ticks(&content, "40 pendulums and moons and 10 mobs", 50, &[["short_pendulum", "swift_moon"]; 2].concat(), 0);
    floors(&sprawls);
    loading();
    long_runs(&content);
    floor_size(&sprawls);
    chain_reaction(&content);
}
