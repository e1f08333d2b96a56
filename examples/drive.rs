//! Plays ten seconds with no window. A copy that is restored from a snapshot halfway ends in the same state.

use glam::Vec2;
use microrogue::content::Sources;
use microrogue::dungeon::Seed;
use microrogue::sim::{Button, Intent, RunConfig, Simulation};

/// Walks in a circle, and fires outwards.
fn play(simulation: &mut Simulation, ticks: std::ops::Range<u16>) {
    for tick in ticks {
        let outwards = Vec2::from_angle(f32::from(tick) / 20.0);
        simulation.tick(&[Intent::default().walking(outwards.perp()).aiming(outwards).pressing(Button::HoldFire)]);
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let content = Sources::built_in().load()?;
    let mut simulation = Simulation::new(&content, RunConfig::new(Seed::new("first run")))?;
    play(&mut simulation, 0..300);
    let mut copy = Simulation::restore(&content, &simulation.snapshot())?;
    play(&mut simulation, 300..600);
    play(&mut copy, 300..600);

    let report = simulation.report();
    assert_eq!(report, copy.report());
    println!("{} ticks end in the state {}", report.ticks, report.hash);
    Ok(())
}
