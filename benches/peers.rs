//! The game's own code against rapier2d, mapgen and its own budgets, in alternation on one thread. It prints the medians as JSON.
//! Arguments name the parts to run: shots, floor, checkpoint, rollback. The default is all.

mod scenes;
mod timing;

use std::collections::BTreeMap;
use std::time::Duration;

use mapgen::{AreaStartingPosition, BspRooms, CullUnreachable, DistantExit, MapBuilder, NearestCorridors};
use mapgen::{XStart, YStart};
use microrogue::content::{Content, Sources};
use microrogue::dungeon::{Seed, generate};
use microrogue::rig::{Bot, FlyingShot, ShotHit, SquareHitbox};
use microrogue::sim::{Intent, Report, RunConfig, Simulation};
use rand08::SeedableRng;
use rapier2d::parry::query::ShapeCastOptions;
use rapier2d::prelude::*;
use scenes::{PILLARS, hall, hall_content, refill};
use timing::{median, timed};

const SIDE: usize = 57;
const BODIES: usize = 500;
const SHOTS: usize = 10_000;
const ROUNDS: u64 = 300;
const ROLLBACK_TICKS: u32 = 8;
const BOSS_RUSHES: u64 = 12;
/// Contacts that are nearer to one another than this, in tiles, are a tie. Shots stop 0.002 short of a wall.
const TIE: f32 = 0.005;

/// The hall in rapier2d, with one box for each whole wall.
struct Peer {
    world: PhysicsWorld,
    mobs: Vec<ColliderHandle>,
}

impl Peer {
    fn new(mobs: &[SquareHitbox]) -> Self {
        let mut world = PhysicsWorld::new();
        let mut add = |at: Vector, half: Vector, user_data| {
            world.insert_collider(ColliderBuilder::cuboid(half.x, half.y).translation(at).user_data(user_data), None)
        };
        let middle = SIDE as f32 / 2.0;
        for edge in [0.5, SIDE as f32 - 0.5] {
            add(Vector::new(edge, middle), Vector::new(0.5, middle), 0);
            add(Vector::new(middle, edge), Vector::new(middle, 0.5), 0);
        }
        let lines = || (PILLARS..SIDE - 1).step_by(PILLARS).map(|line| line as f32 + 0.5);
        for at in lines().flat_map(|x| lines().map(move |y| Vector::new(x, y))) {
            add(at, Vector::splat(0.5), 0);
        }
        let mobs = mobs.iter().zip(1..).map(|(mob, number)| add(vector(mob.at), Vector::splat(mob.half), number));
        Self { mobs: mobs.collect(), world }
    }

    /// Moves the bodies, refreshes the queries, and casts every shot.
    fn step(&mut self, mobs: &[SquareHitbox], shots: &[FlyingShot]) -> Vec<Option<ShotHit>> {
        for (&handle, mob) in self.mobs.iter().zip(mobs) {
            self.world.colliders[handle].set_translation(vector(mob.at));
        }
        self.world.detect_collisions(&(), &());
        let queries = self.world.query_pipeline();
        let first = |shot| cast(&queries, shot, 0.0).map(|(handle, _)| struck(&self.world.colliders[handle]));
        shots.iter().map(first).collect()
    }

    /// Whether `ours` would be the peer's answer too, if shapes were larger or smaller by no more than [`TIE`].
    fn is_a_tie(&self, shot: &FlyingShot, ours: Option<ShotHit>) -> bool {
        let surely = cast(&self.world.query_pipeline(), shot, -TIE).map(|(_, time)| time);
        let Some(ours) = ours else { return surely.is_none() };
        let is_ours = |_, collider: &Collider| struck(collider) == ours;
        let barely = cast(&self.world.query_pipeline_with_filter(QueryFilter::new().predicate(&is_ours)), shot, TIE);
        barely.is_some_and(|(_, time)| surely.is_none_or(|surely| time <= surely))
    }
}

/// What the shot, `grown` by so many tiles, meets first, and after what part of its step.
fn cast(queries: &QueryPipeline, shot: &FlyingShot, grown: f32) -> Option<(ColliderHandle, f32)> {
    let options = ShapeCastOptions {
        compute_impact_geometry_on_penetration: false,
        ..ShapeCastOptions::with_max_time_of_impact(1.0)
    };
    let (pose, shape) =
        (Pose::from_translation(vector(shot.square.at)), Cuboid::new(Vector::splat(shot.square.half + grown)));
    queries.cast_shape(&pose, vector(shot.step), &shape, options).map(|(handle, hit)| (handle, hit.time_of_impact))
}

fn struck(collider: &Collider) -> ShotHit {
    (collider.user_data as usize).checked_sub(1).map_or(ShotHit::Wall, ShotHit::Mob)
}

/// The peer has another version of glam.
fn vector(point: glam::Vec2) -> Vector {
    Vector::new(point.x, point.y)
}

fn report(workload: &str, ours: Vec<Duration>, peer: &str, theirs: Vec<Duration>) {
    let [ours, theirs] = [ours, theirs].map(|times| median(times).as_secs_f64() * 1000.0);
    println!(r#"{{"workload": "{workload}", "ours_ms": {ours:.4}, "peer": "{peer}", "peer_ms": {theirs:.4}}}"#);
}

fn shots_and_ticks() {
    let mut scene = hall(&hall_content(), SIDE, BODIES, &[]);
    let mut peer = Peer::new(&scene.mobs());
    let (mut steps, mut ticks, mut casts) = (Vec::new(), Vec::new(), Vec::new());
    let (mut hits, mut ties) = (0, 0);
    for _ in 0..ROUNDS {
        refill(&mut scene, SHOTS);
        let before = scene.mobs();
        assert_eq!((scene.flying_shots().len(), before.len()), (SHOTS, BODIES));
        ticks.push(timed(|| scene.tick(Intent::default())).0);

        refill(&mut scene, SHOTS);
        scene.clear_messages();
        let shots = scene.flying_shots();
        steps.push(timed(|| scene.step_shots()).0);
        let (mobs, ours) = (scene.mobs(), scene.struck(&shots));
        scene.clear_messages();
        assert_eq!((shots.len(), mobs.len()), (SHOTS, BODIES));
        assert!(mobs.iter().zip(&before).filter(|(now, then)| now.at != then.at).count() > BODIES * 3 / 4);

        let (time, theirs) = timed(|| peer.step(&mobs, &shots));
        casts.push(time);
        hits += ours.iter().flatten().count();
        for ((shot, ours), theirs) in shots.iter().zip(ours).zip(theirs).filter(|((_, ours), theirs)| ours != theirs) {
            assert!(peer.is_a_tie(shot, ours), "{shot:?} strikes {ours:?}, and in rapier2d {theirs:?}");
            ties += 1;
        }
    }
    eprintln!("Both sides find the same {hits} hits, of which they settle {ties} ties differently.");
    assert!(ties * 100 < hits);
    report("shots", steps, "rapier2d", casts.clone());
    report("tick", ticks, "rapier2d", casts);
}

fn floors(content: &Content) {
    let mut builder = MapBuilder::new(211, 211);
    builder
        .with(BspRooms::new())
        .with(NearestCorridors::new())
        .with(AreaStartingPosition::new(XStart::CENTER, YStart::CENTER))
        .with(CullUnreachable::new())
        .with(DistantExit::new());
    let (mut ours, mut theirs, mut cells, mut rooms) = (Vec::new(), Vec::new(), 0, 0);
    for number in 0..ROUNDS {
        let (seed, mut rng) = (Seed::from(number), SeedableRng::seed_from_u64(number));
        let (time, floor) = timed(|| generate(content, "crypt", &seed).expect("the crypt gives a floor"));
        ours.push(time);
        cells += floor.to_json(content).matches("\"cell\":").count() as u64;
        let (time, map) = timed(|| builder.build_with_rng(&mut rng));
        theirs.push(time);
        rooms += map.rooms.len() as u64;
    }
    eprintln!("A crypt has {} cells on average, and mapgen's floor {} rooms.", cells / ROUNDS, rooms / ROUNDS);
    report("floor", ours, "mapgen", theirs);
}

/// The times of one rollback over [`ROLLBACK_TICKS`], and the reports from before and after those ticks.
struct RollbackSample {
    save: Duration,
    restore: Duration,
    replay: Duration,
    ticks: Vec<Duration>,
    before: Report,
    after: Report,
}

/// Has invulnerable bots play `config`, and rolls back about twice a second. Ends with the run.
fn rollbacks(content: &Content, mut config: RunConfig) -> impl Iterator<Item = RollbackSample> {
    config.invulnerable = true;
    let mut simulation = Simulation::new(content, config).expect("the campaign starts");
    let mut bot = Bot::new(&mut simulation);
    std::iter::from_fn(move || {
        (0..30).for_each(|_| _ = play_tick(&mut simulation, &mut bot));
        let before = simulation.report();
        let (save, checkpoint) = timed(|| simulation.checkpoint());
        let (ticks, inputs): (Vec<_>, Vec<_>) =
            (0..ROLLBACK_TICKS).map(|_| play_tick(&mut simulation, &mut bot)).unzip();
        let after = simulation.report();
        let (restore, ()) = timed(|| simulation.roll_back(&checkpoint));
        let (replay, ()) = timed(|| inputs.iter().for_each(|intents| simulation.tick(intents)));
        assert_eq!(simulation.hash(), after.hash);
        simulation.outcome().is_none().then_some(RollbackSample { save, restore, replay, ticks, before, after })
    })
}

/// Samples the fights on the last floor of a campaign.
fn checkpoints(content: &Content) {
    const LAST_FLOOR: usize = 5;
    let is_a_late_fight = |RollbackSample { before, after, .. }: &RollbackSample| {
        before.floor == LAST_FLOOR && after.fight_ticks == before.fight_ticks + ROLLBACK_TICKS
    };
    let samples = rollbacks(content, RunConfig::new(Seed::from(1))).filter(is_a_late_fight);
    let (copies, ticks): (Vec<_>, Vec<_>) =
        samples.take(ROUNDS as usize).map(|sample| (sample.save + sample.restore, sample.ticks)).unzip();
    eprintln!("Checkpoints were timed at {} moments of fights on floor {LAST_FLOOR}.", copies.len());
    report("checkpoint", copies, "a tick of the same fights", ticks.concat());
}

/// Four players fight the bosses of several boss rushes. The fight whose rollbacks take longest is reported.
fn boss_fights(content: &Content) {
    let mut by_boss = BTreeMap::<String, Vec<Duration>>::new();
    for seed in 1..=BOSS_RUSHES {
        let party = ["gunner", "knight", "pyromancer", "gunner"].map(String::from);
        let mut config = RunConfig::new(Seed::from(seed)).with_characters(party);
        config.rules.push("boss_rush".into());
        for RollbackSample { restore, replay, before, after, .. } in rollbacks(content, config) {
            let is_fought = |name: &String| after.bosses[name].ticks == before.bosses[name].ticks + ROLLBACK_TICKS;
            for name in before.bosses.keys().filter(|name| is_fought(name)) {
                by_boss.entry(name.clone()).or_default().push(restore + replay);
            }
        }
    }
    let met = by_boss.len();
    let (boss, times) = by_boss.into_iter().max_by_key(|(_, times)| median(times.clone())).expect("a boss is fought");
    let slowest = times.iter().max().copied().unwrap_or_default();
    eprintln!(
        "Of {met} bosses, `{boss}` is the busiest. The slowest of its {} rollbacks took {slowest:.2?}.",
        times.len()
    );
    report("rollback", times, "a frame", vec![Duration::from_secs(1) / 60]);
}

/// The time of the tick alone, without the bot's thinking, and the intents that it was played with.
fn play_tick(simulation: &mut Simulation, bot: &mut Bot) -> (Duration, Vec<Intent>) {
    let intents = bot.intents(simulation);
    (timed(|| simulation.tick(&intents)).0, intents)
}

fn main() {
    let content = Sources::built_in().load().expect("the content loads");
    let asked: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    let parts: [(&str, fn(&Content)); 4] =
        [("shots", |_| shots_and_ticks()), ("floor", floors), ("checkpoint", checkpoints), ("rollback", boss_fights)];
    for (name, part) in parts {
        if asked.is_empty() || asked.iter().any(|argument| argument == name) {
            part(&content);
        }
    }
}
