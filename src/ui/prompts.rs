//! What the use key would do and what it would cost, above the thing that it would do it to, and the prices in a shop.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, Pos2, Rect, vec2};

use super::pen::{GOLD, MUTED, Pen, Pens, RED, TEXT};
use crate::content::Content;
use crate::content::defs::{Cost, Effect, ItemId, On};
use crate::settings::Action;
use crate::sim::state::{
    Active, ActiveDialogue, Availability, Body, GroundItem, Health, InRoom, Kind, Modifiers, Player, PropState,
    SimEntities, UseTarget, Wallet, Weapons, price_for, resale, usage,
};
use crate::view::lift;

/// The room that a cost takes beside a prompt, in points.
const COST_WIDTH: f32 = 62.0;

struct Prompt {
    action: String,
    /// What sort of thing it is.
    sort: &'static str,
    about: Option<String>,
    cost: Option<Cost>,
}

fn for_item(content: &Content, item: ItemId, terms: Availability, modifiers: &Modifiers) -> Prompt {
    let sort = match item {
        _ if terms == Availability::Choice => "Choose one",
        ItemId::Weapon(_) => "Weapon",
        ItemId::Relic(relic) if content[relic].artefact => "Artefact",
        ItemId::Relic(_) => "Relic",
        ItemId::Scroll(_) | ItemId::Pickup(_) => "",
    };
    let (label, cost) =
        (item.label(content), (terms == Availability::ForSale).then(|| price_for(content, item, modifiers)));
    Prompt { action: label.name.into(), sort, about: Some(label.about.into()), cost }
}

fn for_prop(
    content: &Content,
    kind: Kind,
    watch: Option<&PropState>,
    weapons: &Weapons,
    modifiers: &Modifiers,
) -> Option<Prompt> {
    let (_, trigger) = usage(kind.triggers(content), watch)?;
    let (action, cost) = match &trigger.on {
        On::Offer(action, cost) => (action, Some(modifiers.discounted(*cost))),
        On::Use(action) => (action, None),
        _ => return None,
    };
    let about =
        trigger.effects.contains(&Effect::Sell).then(|| match weapons.spare.map(|spare| &content[spare.weapon]) {
            Some(weapon) => format!("{} coins for the {}.", resale(weapon), weapon.name),
            None => "You have none.".into(),
        });
    Some(Prompt { action: action.clone(), sort: "", about, cost })
}

type Shopper<'a> =
    (&'a Player, &'a UseTarget, &'a ActiveDialogue, &'a InRoom, &'a Weapons, &'a Wallet, &'a Health, &'a Modifiers);

pub(super) fn draw(
    mut pens: Pens,
    content: Res<Content>,
    sim_entities: Res<SimEntities>,
    camera: Single<(&Camera, &GlobalTransform)>,
    players: Query<Shopper>,
    things: Query<(&Kind, &Body, &InRoom, Option<&GroundItem>, Option<&PropState>), With<Active>>,
) -> Result {
    let pen = pens.pen()?;
    let point = |at: Vec2, height| pen.project(*camera, lift(at, height));
    for (&kind, body, room, ground_item, _) in &things {
        let richest =
            players.iter().filter(|(_, _, _, here, ..)| *here == room).max_by_key(|(.., wallet, _, _)| wallet.coins);
        if let (Kind::Item(item), Some(Availability::ForSale), Some((.., wallet, health, modifiers))) =
            (kind, ground_item.map(|ground_item| ground_item.terms), richest)
            && let Some(at) = point(body.at + Vec2::Y * 0.75, 0.0)
        {
            let cost = price_for(&content, item, modifiers);
            draw_cost(&pen, &content, cost, wallet.covers(cost, health), at - vec2(24.0, 0.0));
        }
    }
    for (player, focus, dialogue, _, weapons, wallet, health, modifiers) in players {
        let Some((&kind, body, _, ground_item, watch)) =
            sim_entities.get(focus.0).and_then(|thing| things.get(thing).ok())
        else {
            continue;
        };
        let prompt = match (kind, ground_item) {
            (Kind::Item(item), Some(ground_item)) => Some(for_item(&content, item, ground_item.terms, modifiers)),
            _ => for_prop(&content, kind, watch, weapons, modifiers)
                .filter(|prompt| prompt.cost.is_some() || dialogue.0.is_none()),
        };
        // The second player's goes under the thing, so that the two never cover each other.
        let place = if player.seat == 0 { point(body.at, 2.7) } else { point(body.at + Vec2::Y * 3.0, 0.0) };
        if let Some((prompt, at)) = prompt.zip(place).filter(|_| health.is_alive()) {
            let is_covered = prompt.cost.is_none_or(|cost| wallet.covers(cost, health));
            draw_prompt(&pen.for_seat(player.seat), &content, prompt, is_covered, at);
        }
    }
    Ok(())
}

fn draw_prompt(pen: &Pen, content: &Content, Prompt { action, sort, about, cost }: Prompt, is_covered: bool, at: Pos2) {
    let aside = if cost.is_some() { COST_WIDTH } else { pen.width_of(sort, 13.0) + 14.0 * f32::from(!sort.is_empty()) };
    let width = (pen.key_width(&pen.bound(Action::Use), &action) + aside)
        .max(about.as_ref().map_or(0.0, |about| pen.width_of(about, 14.0)));
    let panel = Align2::CENTER_BOTTOM.anchor_size(at, vec2(width + 24.0, if about.is_some() { 62.0 } else { 38.0 }));
    pen.panel(panel);
    pen.key(panel.min + vec2(12.0, 19.0), &pen.bound(Action::Use), &action);
    match cost {
        Some(cost) => draw_cost(pen, content, cost, is_covered, panel.right_top() + vec2(-COST_WIDTH, 19.0)),
        None => _ = pen.write(panel.right_top() + vec2(-12.0, 19.0), Align2::RIGHT_CENTER, sort, 13.0, GOLD),
    }
    if let Some(about) = about {
        pen.write(panel.min + vec2(12.0, 44.0), Align2::LEFT_CENTER, about, 14.0, MUTED);
    }
}

fn draw_cost(pen: &Pen, content: &Content, cost: Cost, is_covered: bool, left: Pos2) {
    let sprites = &content.rules().sprites;
    let (sprite, amount) = match cost {
        Cost::Coins(coins) => (sprites.coin, coins.0 as f32),
        Cost::Keys(keys) => (sprites.key, keys.0 as f32),
        Cost::Health(points) => (sprites.heart_full, points.0 as f32 / 2.0),
    };
    pen.icon(sprite, Rect::from_center_size(left + vec2(11.0, 0.0), vec2(22.0, 18.0)), Color32::WHITE);
    pen.write(left + vec2(25.0, 0.0), Align2::LEFT_CENTER, amount, 17.0, if is_covered { TEXT } else { RED });
}
