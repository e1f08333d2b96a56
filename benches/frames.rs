//! The cost of a whole frame at 1280×720: at each quality, with more and more shots, and in each boss fight.

mod scenes;
mod timing;

use std::time::Duration;

use glam::UVec2;
use microrogue::rig::{OffscreenRenderer, Quality, Scenario};
use scenes::{hall, hall_content, refill};
use timing::{median, timed};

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
/// Fights are drawn at this many frames a second, which is about what a software renderer reaches.
const FIGHT_FRAME_RATE: u32 = 20;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut renderer = OffscreenRenderer::new(hall(&hall_content(), SIDE, 1, &[]), SIZE)?;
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
    let mut empty = settled_boss_room("tin_duck")?;
    for boss in ["warden", "broodmother", "archivist", "dragon", "lich"] {
        let mut fight = settled_boss_room(boss)?;
        let seconds = (0..FIGHT_SECS).map(|_| second_of(&mut fight, &mut empty));
        let ratio = |[fight, empty]: &[Duration; 2]| fight.div_duration_f64(*empty);
        let [busiest, empty] = seconds.max_by(|a, b| ratio(a).total_cmp(&ratio(b))).unwrap_or_default();
        report(&format!("Low, {boss}, against {empty:.1?} for its empty room"), busiest, &mut Some(empty));
    }
    Ok(())
}

fn settled_boss_room(boss: &str) -> Result<OffscreenRenderer, Box<dyn std::error::Error>> {
    let mut renderer = OffscreenRenderer::new(boss_room(boss), SIZE)?;
    renderer.set_quality(Quality::Low);
    (0..SETTLING).for_each(|_| renderer.frame());
    renderer.set_ticks_per_frame(60 / FIGHT_FRAME_RATE);
    Ok(renderer)
}

/// The median frame of a second of `fight`, and of `empty`. They are drawn in turns, so that a change in the machine's
/// speed affects both.
fn second_of(fight: &mut OffscreenRenderer, empty: &mut OffscreenRenderer) -> [Duration; 2] {
    let frames = (0..FIGHT_FRAME_RATE).map(|_| (timed(|| fight.frame()).0, timed(|| empty.frame()).0));
    <[Vec<_>; 2]>::from(frames.unzip()).map(median)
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

/// A room with four braziers, an invulnerable player and `boss` at a quarter of its health. In the empty room, a
/// tin duck keeps the doors locked, so that the camera frames the room alike.
fn boss_room(boss: &str) -> Scenario {
    let glyph = |x: usize, y: usize| match (x, y) {
        _ if [x, y].iter().any(|at| [0, BOSS_SIDE - 1].contains(at)) => '#',
        (14, 17) => '@',
        (14, 12) => 'b',
        (8 | 20, 8 | 20) => 't',
        _ => '.',
    };
    let picture: Vec<String> = (0..BOSS_SIDE).map(|y| (0..BOSS_SIDE).map(|x| glyph(x, y)).collect()).collect();
    let mut scene = Scenario::new(&hall_content(), &picture, &[('b', boss), ('t', "brazier")], true);
    scene.weaken_bosses(0.25);
    scene
}
