//! Rooms that change: tiles, things that move, and beams.

mod beams;
mod movers;
mod tiles;

use super::*;
use crate::sim::Simulation;

const LEGEND: [(char, &str); 22] = [
    ('~', "#test_dry"),
    ('D', "dummy/#test_dry"),
    ('_', "#test_boards"),
    (',', "#test_soil"),
    ('h', "#test_hedge"),
    ('|', "#test_pane"),
    ('m', "#test_melt"),
    ('-', "#test_rail"),
    ('Y', "#test_points"),
    (')', "#test_belt_right"),
    ('(', "#test_belt_left"),
    ('u', "#test_belt_down"),
    ('*', "#test_ring"),
    ('V', "test_valve"),
    ('C', "test_cart/#test_rail"),
    ('R', "test_tram/#test_rail"),
    ('X', "dummy/#test_rail"),
    ('s', "test_pendulum"),
    ('Q', "test_planet"),
    ('l', "test_lamp"),
    ('M', "test_mirror"),
    ('B', "dummy/#test_bed"),
];

/// Like [`room`], with characters for the tiles and props that change and move.
pub(crate) fn changing_room(rows: &[&str], more: &[(char, &str)]) -> Scenario {
    room(rows, &extend_legend(&LEGEND, more))
}

impl Scenario {
    /// The names of the tiles that are now where the picture has `glyph`.
    fn tiles(&self, glyph: char) -> Vec<&str> {
        let (states, floor) = (self.world().resource::<TileStates>(), self.world().resource::<CurrentFloor>());
        let marked = self.glyphs.iter().filter(|(_, drawn)| **drawn == glyph);
        marked.map(|(at, _)| CONTENT.name(states.at(floor, at).unwrap())).collect()
    }

    fn has_mask(&self, glyph: char, mask: Mask) -> bool {
        self.world().resource::<Terrain>().is(self.marked_tile(glyph), mask)
    }
}

#[test]
fn a_room_in_motion_goes_on_the_same_way_after_a_restore_or_a_rollback() {
    let rows = ["l...M..,,,h", "@R--Y-.~~D.", ".-..-..~~~.", ".----.s.*_.", "...c)))m.Qd"];
    let mut scene = changing_room(&rows, &[]);
    let intent = |tick: u32| fire(Vec2::from_angle(tick as f32 / 9.0)).walking(Vec2::from_angle(tick as f32 / 40.0));
    for start in (0..600).step_by(47) {
        let mut restored = Simulation::restore(&CONTENT, &scene.simulation.snapshot()).unwrap();
        let checkpoint = scene.simulation.checkpoint();
        (0..20).for_each(|_| scene.tick(walk(Vec2::Y)));
        scene.simulation.roll_back(&checkpoint);
        for tick in start..start + 47 {
            scene.tick(intent(tick));
            restored.tick(&[intent(tick)]);
        }
        assert_eq!(restored.hash(), scene.simulation.hash(), "from tick {start}\n{scene}");
    }
}
