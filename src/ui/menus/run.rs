//! What several pages show of a run: its items, tags, stats and seed.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Align2, vec2};

use super::MenuCommand;
use super::widget::{PageLayout, WidgetLook, centred_rect, truncated};
use crate::content::Content;
use crate::content::defs::{ItemId, Stat};
use crate::dungeon::Seed;
use crate::language::tr;
use crate::records::{ProfileStore, RunRecorder, Session};
use crate::sim::state::{Build, Inventory, Modifiers, Run, Score, SimId, Weapons};
use crate::ui::hud::held_tags;
use crate::ui::painter::{GOLD, MUTED, TEXT};
use crate::view::remote::LocalPlayer;

/// How many characters of a seed fit on a page.
pub(super) const MAX_SEED_CHARS_SHOWN: usize = 36;

/// The stats that the pause page shows, each with the id of its label.
const SHOWN_STATS: [(Stat, &str); 5] = [
    (Stat::Damage, "stat-damage"),
    (Stat::Rate, "stat-rate"),
    (Stat::Speed, "stat-speed"),
    (Stat::KickSpeed, "stat-kick"),
    (Stat::RoomDamage, "stat-room"),
];

/// What the menus read about the run on screen.
#[derive(SystemParam)]
pub(super) struct CurrentRun<'w, 's> {
    pub content: Res<'w, Content>,
    pub run: Res<'w, Run>,
    pub score: Res<'w, Score>,
    pub recorder: Res<'w, RunRecorder>,
    pub store: Res<'w, ProfileStore>,
    pub session: Res<'w, Session>,
    players: Query<'w, 's, (&'static SimId, &'static Weapons, &'static Inventory), LocalPlayer>,
    modifiers: Query<'w, 's, (&'static SimId, &'static Modifiers), LocalPlayer>,
}

impl CurrentRun<'_, '_> {
    /// The first player's most-held tags.
    pub fn describe_tags(&self) -> String {
        let Some((_, weapons, inventory)) = self.players.iter().min_by_key(|&(&id, ..)| id) else {
            return String::new();
        };
        let tags = held_tags(Build { content: &self.content, weapons, inventory });
        tags.iter().take(5).map(|(count, tag)| format!("{} {count}", tag.name)).collect::<Vec<_>>().join(" · ")
    }

    /// Adds the first player's most-held tags, pairs and changed stats, a line each.
    pub fn add_build(&self, layout: &mut PageLayout, (centre_x, top): (f32, f32)) {
        let first =
            self.players.iter().min_by_key(|&(&id, ..)| id).zip(self.modifiers.iter().min_by_key(|&(&id, _)| id));
        let Some(((.., inventory), (_, modifiers))) = first else { return };
        let pairs = inventory.pairs.iter().take(3).map(|&pair| self.content[pair].name.to_string());
        let stats =
            SHOWN_STATS.iter().map(|&(stat, label)| format!("{} {:.0}%", tr!(label), modifiers.factor(stat) * 100.0));
        let lines = [(vec![self.describe_tags()], TEXT), (pairs.collect(), GOLD), (stats.collect(), MUTED)];
        for (row, (pieces, colour)) in lines.into_iter().enumerate() {
            layout.text((centre_x, top + row as f32 * 20.0), Align2::CENTER_CENTER, pieces.join(" · "), 14.0, colour);
        }
    }

    /// [`add_item_icons`] for the items of all players.
    pub fn add_item_icons(&self, layout: &mut PageLayout, position: (f32, f32), width: f32, rows: usize) {
        let players = self.players.iter().sort::<&SimId>();
        let items: Vec<_> =
            players.flat_map(|(_, weapons, inventory)| weapons.items().chain(inventory.items())).collect();
        add_item_icons(layout, &self.content, &items, position, width, rows);
    }
}

/// Adds an icon for each of `items`, with its description as the hint. The icons shrink to fit `rows` rows.
pub(super) fn add_item_icons(
    layout: &mut PageLayout,
    content: &Content,
    items: &[ItemId],
    (centre_x, top): (f32, f32),
    width: f32,
    rows: usize,
) {
    let columns = ((width / 46.0) as usize).max(items.len().div_ceil(rows));
    let spacing = width / columns as f32;
    for (row, items) in items.chunks(columns).enumerate() {
        for (index, label) in items.iter().map(|item| item.label(content)).enumerate() {
            let rect = centred_rect(
                centre_x + (index as f32 - (items.len() - 1) as f32 / 2.0) * spacing,
                top + row as f32 * spacing,
                vec2(spacing, spacing),
            );
            layout.add(rect.shrink(1.0), WidgetLook::Icon(label.sprite), MenuCommand::Nothing).hint =
                format!("{}: {}", label.name, label.about);
        }
    }
}

pub(super) fn shorten_seed(seed: &Seed) -> String {
    truncated(&seed.to_string(), MAX_SEED_CHARS_SHOWN)
}
