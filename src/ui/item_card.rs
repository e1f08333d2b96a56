//! The lines of an item's card: what a player needs in order to judge the item against the current build.

use bevy_egui::egui::Color32;

use super::painter::{GOLD, GREEN, MUTED, RED, TEXT, ui_colour};
use crate::content::Content;
use crate::content::defs::{Action, ItemId, Rarity, RelicClass, WeaponDef, footprints};
use crate::language::tr;
use crate::records::profile::Profile;
use crate::sim::state::{Build, ITEMS_FOR_CAPSTONE};

/// Pieces of text, each with its colour, that are drawn side by side.
pub(super) type CardLine = Vec<(String, Color32)>;

/// The rarity and kind of `item`, such as "Rare relic".
pub(super) fn category(content: &Content, item: ItemId) -> String {
    let rarity = match item.rarity(content).unwrap_or(Rarity::Common) {
        Rarity::Common => "common",
        Rarity::Uncommon => "uncommon",
        Rarity::Rare => "rare",
    };
    match item {
        ItemId::Relic(relic) if content[relic].artefact => tr!("item-artefact"),
        ItemId::Relic(relic) => match content[relic].class {
            RelicClass::Ordinary => tr!("item-relic", rarity = rarity),
            RelicClass::Capstone => tr!("item-capstone"),
            RelicClass::Curse => tr!("item-curse"),
            RelicClass::Contract => tr!("item-contract"),
        },
        ItemId::Weapon(_) => tr!("item-weapon", rarity = rarity),
        ItemId::Scroll(_) => tr!("item-scroll", rarity = rarity),
        ItemId::Pickup(_) => String::new(),
    }
}

pub(super) fn lines(build: Build, profile: &Profile, item: ItemId) -> Vec<CardLine> {
    let content = build.content;
    let mut lines = vec![vec![(item.label(content).about.into(), TEXT)], tag_line(build, item)];
    let dropped = match item {
        ItemId::Weapon(weapon) => {
            lines.push(comparison(content, &content[weapon], &content[build.weapons.hand.weapon]));
            build.weapons.spare.and(Some(ItemId::Weapon(build.weapons.hand.weapon)))
        }
        ItemId::Scroll(scroll) => {
            lines.push(vec![(tr!("item-recharge", rooms = content[scroll].rooms.0), MUTED)]);
            build.inventory.scroll.map(|held| ItemId::Scroll(held.scroll))
        }
        ItemId::Relic(_) | ItemId::Pickup(_) => None,
    };
    for (id, pair) in build.pairs_with(item) {
        let other = pair.other_half(item).map(|other| other.label(content).name.to_string()).unwrap_or_default();
        let hint = if profile.knows_pair(content, id) {
            tr!("item-known-pair", other = other, name = pair.name, about = pair.about)
        } else {
            tr!("item-unknown-pair", other = other)
        };
        lines.push(vec![(hint, GOLD)]);
    }
    if let Some(dropped) = dropped {
        lines.push(vec![(tr!("item-dropped", name = dropped.label(content).name), MUTED)]);
    }
    lines.retain(|line| !line.is_empty());
    lines
}

/// Each of the item's tags, with how many items of that tag the player would then hold.
fn tag_line(build: Build, item: ItemId) -> CardLine {
    let pieces = item.tags(build.content).iter().map(|&tag| {
        let def = &build.content[tag];
        let count = build.count_tagged(tag) + 1;
        let id = if count == ITEMS_FOR_CAPSTONE { "item-tag-capstone" } else { "item-tag-count" };
        let text =
            if count == 1 { format!("{}: {}", def.name, def.about) } else { tr!(id, tag = def.name, count = count) };
        (text, ui_colour(def.colour))
    });
    pieces.collect()
}

/// The damage, rate and reach of `weapon`, each beside that of the weapon in hand.
fn comparison(content: &Content, weapon: &WeaponDef, in_hand: &WeaponDef) -> CardLine {
    let compared = [tr!("stat-damage"), tr!("stat-rate"), tr!("stat-reach")]
        .into_iter()
        .zip(weapon_figures(content, weapon))
        .zip(weapon_figures(content, in_hand));
    let rounded = |figure: f32| (figure * 10.0).round() / 10.0;
    let pieces = compared.map(|((label, new), old)| {
        let colour = match rounded(new).total_cmp(&rounded(old)) {
            std::cmp::Ordering::Greater => GREEN,
            std::cmp::Ordering::Less => RED,
            std::cmp::Ordering::Equal => MUTED,
        };
        (tr!("item-comparison", stat = label, new = rounded(new), old = rounded(old)), colour)
    });
    pieces.collect()
}

/// The damage of one pull of the trigger if all of it hits, the pulls in a second, and the range in tiles.
pub(super) fn weapon_figures(content: &Content, weapon: &WeaponDef) -> [f32; 3] {
    let shot = &content[weapon.pattern.shot];
    let of_triggers: f32 = shot
        .triggers
        .iter()
        .flat_map(|trigger| footprints(content, &trigger.effects))
        .map(|footprint| footprint.damage)
        .sum();
    let damage = (shot.damage.0 as f32 + of_triggers) * (weapon.pattern.count.0 * weapon.pattern.bursts.0) as f32;
    let charge_time = if let Action::Charged(time) = weapon.action { time.0 } else { 0.0 };
    [damage, 1.0 / (1.0 / weapon.rate.0 + charge_time), shot.range.most.0]
}
