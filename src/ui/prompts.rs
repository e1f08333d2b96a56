//! Draws the prompt above the item or prop that the use key would act on, with its cost, and the prices in a shop.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, Pos2, Rect, vec2};

use super::painter::{GOLD, MUTED, RED, TEXT, UiPainter, UiPainterParam};
use crate::content::Content;
use crate::content::defs::{Cost, Effect, ItemId, On};
use crate::settings::InputAction;
use crate::sim::state::{
    Active, ActiveDialogue, Availability, Body, GroundItem, Health, InRoom, Kind, Modifiers, Player, PropState,
    SimEntities, UseTarget, Wallet, Weapons, price_for, resale_price, use_trigger,
};
use crate::view::to_world;

/// The width of a cost beside a prompt, in points.
const COST_WIDTH: f32 = 62.0;
/// The vertical distance between two stacked prompts, in points.
const PROMPT_SPACING: f32 = 66.0;

struct UsePrompt {
    /// The label beside the key, such as the name of an item.
    action: String,
    /// The kind of item, such as "Weapon".
    category: &'static str,
    description: Option<String>,
    cost: Option<Cost>,
}

fn item_prompt(content: &Content, item: ItemId, availability: Availability, modifiers: &Modifiers) -> UsePrompt {
    let category = match item {
        _ if availability == Availability::Choice => "Choose one",
        ItemId::Weapon(_) => "Weapon",
        ItemId::Relic(relic) if content[relic].artefact => "Artefact",
        ItemId::Relic(_) => "Relic",
        ItemId::Scroll(_) | ItemId::Pickup(_) => "",
    };
    let label = item.label(content);
    let cost = (availability == Availability::ForSale).then(|| price_for(content, item, modifiers));
    UsePrompt { action: label.name.into(), category, description: Some(label.about.into()), cost }
}

fn prop_prompt(
    content: &Content,
    kind: Kind,
    prop_state: Option<&PropState>,
    weapons: &Weapons,
    modifiers: &Modifiers,
) -> Option<UsePrompt> {
    let (_, trigger) = use_trigger(kind.triggers(content), prop_state)?;
    let (action, cost) = match &trigger.on {
        On::Offer(action, cost) => (action, Some(modifiers.discounted(*cost))),
        On::Use(action) => (action, None),
        _ => return None,
    };
    let description =
        trigger.effects.contains(&Effect::Sell).then(|| match weapons.spare.map(|spare| &content[spare.weapon]) {
            Some(weapon) => format!("{} coins for the {}.", resale_price(weapon), weapon.name),
            None => "You have none.".into(),
        });
    Some(UsePrompt { action: action.clone(), category: "", description, cost })
}

type PromptedPlayer<'a> =
    (&'a Player, &'a UseTarget, &'a ActiveDialogue, &'a InRoom, &'a Weapons, &'a Wallet, &'a Health, &'a Modifiers);

pub(super) fn draw(
    mut painter_param: UiPainterParam,
    content: Res<Content>,
    sim_entities: Res<SimEntities>,
    camera: Single<(&Camera, &GlobalTransform)>,
    players: Query<PromptedPlayer>,
    entities: Query<(&Kind, &Body, &InRoom, Option<&GroundItem>, Option<&PropState>), With<Active>>,
) -> Result {
    let painter = painter_param.get()?;
    let project = |position: Vec2, height| painter.project(camera.0, camera.1, to_world(position, height));
    for (&kind, body, room, ground_item, _) in &entities {
        let richest = players
            .iter()
            .filter(|(_, _, _, player_room, ..)| *player_room == room)
            .max_by_key(|(.., wallet, _, _)| wallet.coins);
        if let (Kind::Item(item), Some(Availability::ForSale), Some((.., wallet, health, modifiers))) =
            (kind, ground_item.map(|ground_item| ground_item.availability), richest)
            && let Some(position) = project(body.at + Vec2::Y * 0.75, 0.0)
        {
            let cost = price_for(&content, item, modifiers);
            draw_cost(&painter, &content, cost, wallet.covers(cost, health), position - vec2(24.0, 0.0));
        }
    }
    for (player, use_target, dialogue, _, weapons, wallet, health, modifiers) in players {
        let Some((&kind, body, _, ground_item, prop_state)) =
            sim_entities.get(use_target.0).and_then(|entity| entities.get(entity).ok())
        else {
            continue;
        };
        let prompt = match (kind, ground_item) {
            (Kind::Item(item), Some(ground_item)) => {
                Some(item_prompt(&content, item, ground_item.availability, modifiers))
            }
            _ => prop_prompt(&content, kind, prop_state, weapons, modifiers)
                .filter(|prompt| prompt.cost.is_some() || dialogue.0.is_none()),
        };
        // Seats alternate between above and below the entity, and stack outwards, so that prompts never overlap.
        let stacking = vec2(0.0, PROMPT_SPACING * f32::from(player.seat / 2));
        let position = if player.seat.is_multiple_of(2) {
            project(body.at, 2.7).map(|position| position - stacking)
        } else {
            project(body.at + Vec2::Y * 3.0, 0.0).map(|position| position + stacking)
        };
        if let Some((prompt, position)) = prompt.zip(position)
            && health.is_alive()
        {
            let is_affordable = prompt.cost.is_none_or(|cost| wallet.covers(cost, health));
            draw_prompt(&painter.for_seat(player.seat), &content, prompt, is_affordable, position);
        }
    }
    Ok(())
}

fn draw_prompt(painter: &UiPainter, content: &Content, prompt: UsePrompt, is_affordable: bool, position: Pos2) {
    let UsePrompt { action, category, description, cost } = prompt;
    let extra_width = if cost.is_some() {
        COST_WIDTH
    } else {
        painter.text_width(category, 13.0) + 14.0 * f32::from(!category.is_empty())
    };
    let width = (painter.key_prompt_width(&painter.binding_name(InputAction::Use), &action) + extra_width)
        .max(description.as_ref().map_or(0.0, |description| painter.text_width(description, 14.0)));
    let panel = Align2::CENTER_BOTTOM
        .anchor_size(position, vec2(width + 24.0, if description.is_some() { 62.0 } else { 38.0 }));
    painter.panel(panel);
    painter.key_prompt(panel.min + vec2(12.0, 19.0), &painter.binding_name(InputAction::Use), &action);
    match cost {
        Some(cost) => draw_cost(painter, content, cost, is_affordable, panel.right_top() + vec2(-COST_WIDTH, 19.0)),
        None => {
            _ = painter.bold_text(panel.right_top() + vec2(-12.0, 19.0), Align2::RIGHT_CENTER, category, 13.0, GOLD)
        }
    }
    if let Some(description) = description {
        painter.bold_text(panel.min + vec2(12.0, 44.0), Align2::LEFT_CENTER, description, 14.0, MUTED);
    }
}

fn draw_cost(painter: &UiPainter, content: &Content, cost: Cost, is_affordable: bool, left: Pos2) {
    let sprites = &content.rules().sprites;
    let (sprite, amount) = match cost {
        Cost::Coins(coins) => (sprites.coin, coins.0 as f32),
        Cost::Keys(keys) => (sprites.key, keys.0 as f32),
        Cost::Health(points) => (sprites.heart_full, points.0 as f32 / 2.0),
    };
    painter.icon(sprite, Rect::from_center_size(left + vec2(11.0, 0.0), vec2(22.0, 18.0)), Color32::WHITE);
    painter.bold_text(
        left + vec2(25.0, 0.0),
        Align2::LEFT_CENTER,
        amount,
        17.0,
        if is_affordable { TEXT } else { RED },
    );
}
