//! The cost of a whole frame of a locked room at 1280×720, with no shots and with the room full of them.

mod scenes;

use glam::UVec2;
use microrogue::rig::OffscreenRenderer;
use scenes::{hall, median, refill, timed};

/// The camera shows the whole of a room of this many tiles.
const SIDE: usize = 15;
/// Frames for the picture to settle after the number of shots has changed, and frames that are timed after those.
const SETTLING: usize = 90;
const TIMED: usize = 40;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut projector = OffscreenRenderer::new(hall(SIDE, 1), UVec2::new(1280, 720))?;
    println!("{}", projector.adapter());
    let mut empty = None;
    for shots in [0, 100, 1_000, 10_000] {
        let frames = (0..SETTLING + TIMED).map(|_| {
            refill(&mut projector.scene, shots);
            timed(|| projector.frame()).0
        });
        let frame = median(frames.skip(SETTLING).collect());
        let ratio = frame.div_duration_f64(*empty.get_or_insert(frame));
        println!("frame/{shots} shots: {frame:.1?}, ratio {ratio:.2}");
    }
    Ok(())
}
