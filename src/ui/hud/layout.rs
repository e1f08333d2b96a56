//! Where each player's part of the HUD goes, for one to four players. Sizes are in UI points, and a seat is a player's
//! index, from 0.

use bevy_egui::egui::{Align2, Pos2, Rect, Vec2, vec2};

const HEARTS_PER_ROW: usize = 8;
const WEAPON_PANEL_SIZE: Vec2 = vec2(216.0, 68.0);
/// The height of the row of coins and keys, with the gaps above and below it.
const WALLET_HEIGHT: f32 = 40.0;
const WALLET_WIDTH: f32 = 150.0;
/// The height of the panels of the scroll and the spare weapon, with the gap under them.
const SPARE_HEIGHT: f32 = 46.0;
/// In the compact layout: the largest icon, and the vertical distance between two players' panels.
const COMPACT_ICON_SIZE: f32 = 26.0;
const COMPACT_SPACING: f32 = 172.0;

/// Square icons in rows, from left to right.
#[derive(Clone, Copy)]
pub(super) struct IconGrid {
    /// The rectangle of the first icon.
    pub first: Rect,
    /// The offset to the next column and to the next row.
    step: Vec2,
    per_row: usize,
}

impl IconGrid {
    /// Rows go down from `top_left`.
    fn hearts(top_left: Pos2, size: f32) -> Self {
        Self {
            first: Rect::from_min_size(top_left, Vec2::splat(size)),
            step: Vec2::splat(size + 1.0),
            per_row: HEARTS_PER_ROW,
        }
    }

    /// Rows go up from `bottom_left`. The icons shrink from `size` until `count` of them fit into `height`.
    fn relics_within(bottom_left: Pos2, size: f32, count: usize, height: f32) -> Self {
        let width = WEAPON_PANEL_SIZE.x;
        let fits = |per_row: &usize| count.div_ceil(*per_row) as f32 * width / *per_row as f32 <= height;
        let per_row = ((width / size) as usize..).find(fits).expect("small enough icons fit");
        let step = width / per_row as f32;
        let first = Align2::LEFT_BOTTOM.anchor_size(bottom_left, Vec2::splat(step * 0.92));
        Self { first, step: vec2(step, -step), per_row }
    }

    /// One row as wide as the weapon panel, in which the icons shrink until `count` of them fit.
    fn single_row(bottom_left: Pos2, count: usize) -> Self {
        let per_row = count.max(1);
        let size = COMPACT_ICON_SIZE.min(WEAPON_PANEL_SIZE.x / per_row as f32);
        Self { first: Align2::LEFT_BOTTOM.anchor_size(bottom_left, Vec2::splat(size)), step: vec2(size, 0.0), per_row }
    }

    /// The rectangle round `count` icons, which has no height if there are none.
    fn area(&self, count: usize) -> Rect {
        (0..count).map(|index| self.icon(index)).fold(Rect::from_pos(self.first.left_bottom()), Rect::union)
    }

    pub fn icon(&self, index: usize) -> Rect {
        self.first.translate(self.step * vec2((index % self.per_row) as f32, (index / self.per_row) as f32))
    }
}

/// Where the parts of one player's HUD go. Coins and keys are drawn under the last row of hearts.
pub(super) struct HudLayout {
    pub hearts: IconGrid,
    pub relics: IconGrid,
    /// The panel of the weapon in hand.
    pub weapon: Rect,
    /// Whether the scroll and the spare weapon have no space for panels of their own.
    pub is_compact: bool,
}

impl HudLayout {
    /// What the hearts with the coins and keys, the relics, and the weapons with the scroll take up.
    pub fn areas(&self, hearts: usize, relics: usize) -> [Rect; 3] {
        let hearts = self.hearts.area(hearts);
        let wallet = Rect::from_min_size(hearts.left_bottom(), vec2(WALLET_WIDTH, WALLET_HEIGHT - 4.0));
        let weapons = self.weapon.with_min_y(self.weapon.top() - if self.is_compact { 0.0 } else { SPARE_HEIGHT });
        [hearts.union(wallet), self.relics.area(relics), weapons]
    }

    /// Hearts at the top left, relics at the bottom left, and weapons at the bottom right.
    pub fn single_player(screen: Rect, relics: usize) -> Self {
        Self {
            hearts: IconGrid::hearts(screen.min, 42.0),
            relics: IconGrid::relics_within(screen.left_bottom(), 34.0, relics, 150.0),
            weapon: Align2::RIGHT_BOTTOM.anchor_size(screen.max, WEAPON_PANEL_SIZE),
            is_compact: false,
        }
    }

    /// Everything in one bottom corner, which grows upwards with the number of `hearts`.
    pub fn two_players(screen: Rect, seat: u8, hearts: usize, relics: usize) -> Self {
        let weapon = corner_panel(screen, seat);
        let top = weapon.min - vec2(0.0, 88.0 + 27.0 * hearts.div_ceil(HEARTS_PER_ROW) as f32);
        let relics = IconGrid::relics_within(top - vec2(0.0, 6.0), 28.0, relics, 150.0);
        Self { hearts: IconGrid::hearts(top, 26.0), relics, weapon, is_compact: false }
    }

    /// For three or four players: a block of limited height. Seats 2 and 3 go above seats 0 and 1.
    pub fn compact(screen: Rect, seat: u8, hearts: usize, relics: usize) -> Self {
        let weapon = corner_panel(screen, seat).translate(vec2(0.0, -COMPACT_SPACING * f32::from(seat / 2)));
        let hearts = IconGrid::single_row(weapon.min - vec2(0.0, WALLET_HEIGHT), hearts);
        let relics = IconGrid::single_row(hearts.first.min - vec2(0.0, 4.0), relics);
        Self { hearts, relics, weapon, is_compact: true }
    }
}

/// The weapon panel in a bottom corner: the left one for even seats, and the right one for odd seats.
fn corner_panel(screen: Rect, seat: u8) -> Rect {
    let corner = if seat.is_multiple_of(2) { Align2::LEFT_BOTTOM } else { Align2::RIGHT_BOTTOM };
    corner.align_size_within_rect(WEAPON_PANEL_SIZE, screen)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::minimap;
    use crate::ui::painter::MARGIN;

    #[test]
    fn four_players_and_the_minimap_never_overlap_at_the_largest_interface_scale() {
        let screen = Rect::from_min_size(Pos2::ZERO, vec2(1100.0, 720.0) / 1.2).shrink(MARGIN);
        for (hearts, relics) in [(3, 1), (8, 8), (80, 100)] {
            // The minimap has two lines of captions under it.
            let mut occupied = vec![Align2::RIGHT_TOP.align_size_within_rect(minimap::SIZE + vec2(0.0, 48.0), screen)];
            for seat in 0..4 {
                let layout = HudLayout::compact(screen, seat, hearts, relics);
                let block = layout.weapon.union(layout.hearts.icon(hearts - 1)).union(layout.relics.icon(relics - 1));
                assert!(screen.expand(1.0).contains_rect(block), "seat {seat}");
                assert!(occupied.iter().all(|other| !other.intersects(block)), "seat {seat}");
                occupied.push(block);
            }
        }
    }
}
