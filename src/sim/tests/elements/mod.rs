//! The elements at work.

mod blazes;
mod reactions;
mod underfoot;
mod wind;

use super::*;
use crate::content::defs::Scaled;
use crate::content::units::{Degrees, Impulse, Points, Spill, Tiles};

impl Scenario {
    fn content(&self) -> &Content {
        self.world().resource()
    }

    /// Has the room do `effect` at `at`, and plays one tick.
    fn run_effect(&mut self, effect: Effect, at: Vec2) {
        let cause = Cause::Prop(self.content().find("crate").unwrap());
        let origin = Origin::at(at, RoomId::default(), cause).aimed(Vec2::X);
        self.apply(effect, origin);
        self.tick(idle());
    }

    pub(super) fn strike_with_element(&mut self, element: &str, at: Vec2, radius: f32, damage: u32, push: f32) {
        let element = Some(self.content().find(element).unwrap());
        self.run_effect(
            Effect::Strike {
                radius: Tiles(radius),
                arc: Degrees(360.0),
                damage: Scaled::Fixed(Points(damage)),
                push: Impulse(push),
                element,
            },
            at,
        );
    }

    /// Touches the first tile that is drawn as `glyph`, and whatever is on it.
    pub(crate) fn touch(&mut self, element: &str, glyph: char) {
        self.strike_with_element(element, self.marked_tile(glyph).centre(), 0.5, 0, 0.0);
    }

    pub(super) fn spill(&mut self, surface: &str, at: Tile) {
        self.run_effect(Effect::Spill(self.content().find(surface).unwrap(), Spill(0.5)), at.centre());
    }

    pub(super) fn surface(&self, at: Tile) -> &str {
        self.world().resource::<Surfaces>().at(at).map_or("", |surface| self.content().name(surface))
    }

    /// The surfaces of the tiles that are drawn as `glyph`.
    pub(super) fn surfaces(&self, glyph: char) -> Vec<&str> {
        self.glyphs.iter().filter(|(_, drawn)| **drawn == glyph).map(|(at, _)| self.surface(at)).collect()
    }

    pub(super) fn is(&self, who: Entity, status: &str) -> bool {
        self.get::<Statuses>(who).has(self.content().find(status).unwrap())
    }

    /// How far the player gets in half a second, and how much further once the keys are let go.
    pub(super) fn walk_and_slide_distances(&mut self) -> (f32, f32) {
        let start = self.player_position().x;
        self.hold(walk(Vec2::X), 30);
        let released = self.player_position().x;
        self.hold(idle(), 90);
        (released - start, self.player_position().x - released)
    }
}
