//! How the cost of a tick grows with what is in it.

use criterion::{BatchSize, Criterion};
use microrogue::content::{Content, Sources};
use microrogue::sim::{Intent, Scenario};

/// A mob that walks and never dies, and a shot that pushes nobody, so that the scene stays as it is.
const FIXTURES: [(&str, &str); 2] = [
    (
        "assets/mobs/walker.ron",
        r##"{"walker": (name: "Walker", sprite: "mobs/rat", colour: "#ffffff", death_sound: "hit", health: 100000,
            build: (speed: 3, width: 0.6, hurt_width: 0.6, mass: 1), behaviour: {"mill": (steer: KeepAway((0, 60)))})}"##,
    ),
    (
        "assets/projectiles/tracer.ron",
        r##"{"tracer": (sprite: "shots/dart", glow: "#ffffff", speed: 1, range: 60, width: 0.2, damage: 1)}"##,
    ),
];

/// A walled room of `side` tiles with a pillar every 7, and `bodies` mobs spread evenly over it.
fn hall(content: &Content, side: usize, bodies: usize) -> Scenario {
    let is_wall = |x, y| [x, y].iter().any(|at| [0, side - 1].contains(at)) || x % 7 == 0 && y % 7 == 0;
    let mut rows: Vec<Vec<char>> =
        (0..side).map(|y| (0..side).map(|x| if is_wall(x, y) { '#' } else { '.' }).collect()).collect();
    rows[side / 2 + 1][side / 2 + 1] = '@';
    let mut open: Vec<&mut char> = rows.iter_mut().flatten().filter(|glyph| **glyph == '.').collect();
    for body in 0..bodies {
        let place = body * open.len() / bodies;
        *open[place] = 'w';
    }
    let picture: Vec<String> = rows.iter().map(String::from_iter).collect();
    Scenario::new(content, &picture, &[('w', "walker")], true)
}

/// Both scenes have 0.165 bodies and 3.3 shots to each tile inside the walls, to within 5%.
fn ticks(criterion: &mut Criterion) {
    let content = Sources::built_in().with_files(FIXTURES).load().expect("the fixtures load");
    for (side, bodies, shots) in [(19, 50, 1_000), (57, 500, 10_000)] {
        criterion.bench_function(&format!("tick/{shots} shots among {bodies} bodies"), |bencher| {
            let scene = std::cell::RefCell::new(hall(&content, side, bodies));
            (0..60).for_each(|_| scene.borrow_mut().tick(Intent::default()));
            let refill = || scene.borrow_mut().fill_with_shots("tracer", shots, 5.0..22.0);
            bencher.iter_batched(refill, |()| scene.borrow_mut().tick(Intent::default()), BatchSize::PerIteration);
        });
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    ticks(&mut criterion);
    criterion.final_summary();
}
