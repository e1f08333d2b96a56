//! The cost of a whole frame at 1280×720: at each quality, with more and more shots, and in each boss fight.

mod scenes;

use std::time::Duration;

use glam::UVec2;
use microrogue::content::Sources;
use microrogue::rig::{OffscreenRenderer, Quality, Scenario};
use scenes::{hall, median, refill, timed};

const SIZE: UVec2 = UVec2::new(1280, 720);
/// The camera shows the whole of a room of this many tiles.
const SIDE: usize = 15;
/// A boss's room has this many tiles.
const BOSS_SIDE: usize = 29;
/// Frames for the picture to settle after the scene has changed, and frames that are timed after those.
const SETTLING: usize = 40;
const TIMED: usize = 40;
/// Each boss fights for this many seconds, and the frames of its busiest second are reported.
const FIGHT_SECS: usize = 12;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut renderer = OffscreenRenderer::new(hall(SIDE, 1), SIZE)?;
    println!("{}", renderer.adapter());
    let mut low = None;
    for quality in [Quality::Low, Quality::Medium, Quality::High] {
        renderer.set_quality(quality);
        report(&format!("{quality:?}"), settled_frame(&mut renderer, 0), &mut low);
    }
    renderer.set_quality(Quality::Low);
    for shots in [100, 1_000, 10_000] {
        report(&format!("Low, {shots} shots"), settled_frame(&mut renderer, shots), &mut low);
    }
    let mut empty = None;
    for boss in ["", "warden", "broodmother", "archivist", "dragon", "lich"] {
        let mut renderer = OffscreenRenderer::new(boss_room(boss), SIZE)?;
        renderer.set_quality(Quality::Low);
        let mut busiest = settled_frame(&mut renderer, 0);
        for _ in (0..FIGHT_SECS).filter(|_| !boss.is_empty()) {
            // Only every sixth tick is drawn, to save time.
            let frames = (0..10).map(|_| {
                (0..5).for_each(|_| renderer.skip_tick());
                timed(|| renderer.frame()).0
            });
            busiest = busiest.max(median(frames.collect()));
        }
        report(&format!("Low, boss room with {}", if boss.is_empty() { "no boss" } else { boss }), busiest, &mut empty);
    }
    Ok(())
}

fn settled_frame(renderer: &mut OffscreenRenderer, shots: usize) -> Duration {
    let frames = (0..SETTLING + TIMED).map(|_| {
        refill(&mut renderer.scene, shots);
        timed(|| renderer.frame()).0
    });
    median(frames.skip(SETTLING).collect())
}

/// Prints the time of a frame, and its ratio to `first`, which the first report sets.
fn report(name: &str, frame: Duration, first: &mut Option<Duration>) {
    println!("frame/{name}: {frame:.1?}, ratio {:.2}", frame.div_duration_f64(*first.get_or_insert(frame)));
}

/// A room with four braziers, an invulnerable player and `boss` at a quarter of its health. With no boss, a tin duck
/// keeps the doors locked, so that the camera frames the room alike.
fn boss_room(boss: &str) -> Scenario {
    let glyph = |x: usize, y: usize| match (x, y) {
        _ if [x, y].iter().any(|at| [0, BOSS_SIDE - 1].contains(at)) => '#',
        (14, 17) => '@',
        (14, 12) => 'b',
        (8 | 20, 8 | 20) => 't',
        _ => '.',
    };
    let picture: Vec<String> = (0..BOSS_SIDE).map(|y| (0..BOSS_SIDE).map(|x| glyph(x, y)).collect()).collect();
    let content = Sources::built_in().with_files(scenes::FIXTURES).load().expect("the fixtures load");
    let mut scene = Scenario::new(
        &content,
        &picture,
        &[('b', if boss.is_empty() { "tin_duck" } else { boss }), ('t', "brazier")],
        true,
    );
    scene.weaken_bosses(0.25);
    scene
}
