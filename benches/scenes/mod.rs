//! The scene and the clock that the benchmarks share.

use std::hint::black_box;
use std::time::Duration;

use microrogue::content::Sources;
use microrogue::rig::Scenario;
use microrogue::sim::Intent;

/// Tiles from one pillar to the next.
pub const PILLARS: usize = 7;

/// A mob that walks and never dies, and a shot that pushes nobody, so that the scene stays as it is.
/// The shot is as wide as what walls stop of any shot, so one square stands for it against both walls and bodies.
pub const FIXTURES: [(&str, &str); 2] = [
    (
        "assets/mobs/walker.ron",
        r##"{"walker": (name: "Walker", sprite: "mobs/rat", colour: "#ffffff", death_sound: "hit", health: 100000,
            build: (speed: 3, width: 0.6, hurt_width: 0.6, mass: 1), behaviour: {"mill": (steer: KeepAway((0, 60)))})}"##,
    ),
    (
        "assets/projectiles/tracer.ron",
        r##"{"tracer": (sprite: "shots/dart", glow: "#ffffff", speed: 1, range: 60, width: 0.16, damage: 1)}"##,
    ),
];

/// A walled room of `side` tiles with pillars, and `bodies` mobs spread evenly over it.
pub fn hall(side: usize, bodies: usize) -> Scenario {
    let is_wall = |x, y| [x, y].iter().any(|at| [0, side - 1].contains(at)) || x % PILLARS == 0 && y % PILLARS == 0;
    let mut rows: Vec<Vec<char>> =
        (0..side).map(|y| (0..side).map(|x| if is_wall(x, y) { '#' } else { '.' }).collect()).collect();
    rows[side / 2 + 1][side / 2 + 1] = '@';
    let mut open: Vec<&mut char> = rows.iter_mut().flatten().filter(|glyph| **glyph == '.').collect();
    for body in 0..bodies {
        let place = body * open.len() / bodies;
        *open[place] = 'w';
    }
    let picture: Vec<String> = rows.iter().map(String::from_iter).collect();
    let content = Sources::built_in().with_files(FIXTURES).load().expect("the fixtures load");
    let mut scene = Scenario::new(&content, &picture, &[('w', "walker")], true);
    // They wake, and set off.
    (0..120).for_each(|_| scene.tick(Intent::default()));
    scene
}

/// Brings the shots in flight up to `count`, at 5 to 22 tiles a second.
pub fn refill(scene: &mut Scenario, count: usize) {
    scene.fill_with_shots("tracer", count, 5.0..22.0);
}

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
