//! The scene that the benchmarks share.

use microrogue::content::{Content, Sources};
use microrogue::rig::Scenario;
use microrogue::sim::Intent;

/// Tiles from one pillar to the next.
pub const PILLARS: usize = 7;

/// A mob that walks and never dies, and a shot that pushes nobody, so that the scene stays as it is.
/// The shot is as wide as what walls stop of any shot, so one square stands for it against both walls and bodies.
const FIXTURES: [(&str, &str); 2] = [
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

/// The built-in content, with what [`hall`] and [`refill`] need.
pub fn hall_content() -> Content {
    Sources::built_in().with_files(FIXTURES).load().expect("the fixtures load")
}

/// A walled room of `side` tiles with pillars, and `bodies` spread evenly over it: mobs, and each of `props` in turn.
pub fn hall(content: &Content, side: usize, bodies: usize, props: &[&str]) -> Scenario {
    let is_wall = |x, y| [x, y].iter().any(|at| [0, side - 1].contains(at)) || x % PILLARS == 0 && y % PILLARS == 0;
    let mut rows: Vec<Vec<char>> =
        (0..side).map(|y| (0..side).map(|x| if is_wall(x, y) { '#' } else { '.' }).collect()).collect();
    rows[side / 2 + 1][side / 2 + 1] = '@';
    let mut open: Vec<&mut char> = rows.iter_mut().flatten().filter(|glyph| **glyph == '.').collect();
    let legend: Vec<_> = ('A'..).zip(["walker"].iter().chain(props).copied()).collect();
    for body in 0..bodies {
        let place = body * open.len() / bodies;
        *open[place] = legend[body % legend.len()].0;
    }
    let picture: Vec<String> = rows.iter().map(String::from_iter).collect();
    let mut scene = Scenario::new(content, &picture, &legend, true);
    // They wake, and set off.
    (0..120).for_each(|_| scene.tick(Intent::default()));
    scene
}

/// Brings the shots in flight up to `count`, at 5 to 22 tiles a second.
pub fn refill(scene: &mut Scenario, count: usize) {
    scene.fill_with_shots("tracer", count, 5.0..22.0);
}
