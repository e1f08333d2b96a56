//! Draws the prompt above the item or prop that the use key would act on, with its cost, and the prices in a shop.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, Pos2, Rect, vec2};

use super::item_card::{self, CardLine};
use super::painter::{GOLD, MUTED, RED, TEXT, UiPainter, UiPainterParam, scaled_size};
use super::stairs;
use crate::content::Content;
use crate::content::defs::{Cost, Effect, ItemId, On, Role};
use crate::language::tr;
use crate::records::ProfileStore;
use crate::records::profile::Profile;
use crate::settings::InputAction;
use crate::sim::state::{
    Active, ActiveDialogue, Availability, Body, Build, Counters, Exits, GroundItem, Health, InRoom, Inventory, Kind,
    Modifiers, Player, PropState, SimEntities, UseTarget, Wallet, Weapons, price_for, resale_price, use_trigger,
};
use crate::view::remote::LocalPlayer;
use crate::view::to_world;

/// The width of a cost beside a prompt, in points.
const COST_WIDTH: f32 = 62.0;
/// The height of a line of a card, and the gap between two pieces of one line, in points.
const LINE_HEIGHT: f32 = 20.0;
const PIECE_GAP: f32 = 16.0;

struct UsePrompt {
    /// The label beside the key, such as the name of an item.
    action: String,
    /// The kind of item, such as "Rare weapon".
    category: String,
    lines: Vec<CardLine>,
    cost: Option<Cost>,
}

fn item_prompt(
    build: Build,
    profile: &Profile,
    item: ItemId,
    availability: Availability,
    modifiers: &Modifiers,
) -> UsePrompt {
    let content = build.content;
    let mut lines = item_card::lines(build, profile, item);
    if availability == Availability::Choice {
        lines.push(vec![(tr!("trade-choice"), MUTED)]);
    }
    let cost = (availability == Availability::ForSale).then(|| price_for(content, item, modifiers));
    UsePrompt { action: item.label(content).name.into(), category: item_card::category(content, item), lines, cost }
}

fn prop_prompt(build: Build, kind: Kind, prop_state: Option<&PropState>, modifiers: &Modifiers) -> Option<UsePrompt> {
    let (_, trigger) = use_trigger(kind.triggers(build.content), prop_state)?;
    let (action, cost) = match &trigger.on {
        On::Offer(action, cost) => (action, Some(modifiers.discounted(*cost))),
        On::Use(action) => (action, None),
        _ => return None,
    };
    let lines = trigger
        .effects
        .iter()
        .filter_map(|effect| describe_trade(build, effect))
        .map(|text| vec![(text, MUTED)])
        .collect();
    Some(UsePrompt { action: action.to_string(), category: String::new(), lines, cost })
}

/// What `effect` would take from `build`, if it is a trade.
fn describe_trade(build: Build, effect: &Effect) -> Option<String> {
    let content = build.content;
    Some(match effect {
        Effect::Sell => match build.weapons.spare.map(|spare| &content[spare.weapon]) {
            Some(weapon) => tr!("trade-sell", coins = resale_price(weapon), weapon = weapon.name),
            None => tr!("trade-nothing-to-sell"),
        },
        Effect::Pawn(_) => build
            .relic_to_pawn()
            .map_or(tr!("trade-nothing-to-pawn"), |relic| tr!("trade-pawn", name = content[relic].name)),
        Effect::Fuse => match build.fusion() {
            Some(([first, second], capstone)) => tr!(
                "trade-fuse",
                first = content[first].name,
                second = content[second].name,
                result = content[capstone].name
            ),
            None => tr!("trade-nothing-to-fuse"),
        },
        Effect::Dip(_) => tr!("trade-dip", name = content[build.weapons.hand.weapon].name),
        _ => return None,
    })
}

/// Draws the price under each item that is for sale, as it is for the richest player in its room.
pub(super) fn draw_prices(
    mut painter_param: UiPainterParam,
    content: Res<Content>,
    camera: Single<(&Camera, &GlobalTransform)>,
    players: Query<(&InRoom, &Wallet, &Health, &Modifiers), LocalPlayer>,
    items: Query<(&Kind, &Body, &InRoom, &GroundItem), With<Active>>,
) -> Result {
    let painter = painter_param.get()?;
    for (&kind, body, room, ground_item) in &items {
        let present = players.iter().filter(|(player_room, ..)| *player_room == room);
        if ground_item.availability == Availability::ForSale
            && let Kind::Item(item) = kind
            && let Some((_, wallet, health, modifiers)) = present.max_by_key(|(_, wallet, ..)| wallet.coins)
            && let Some(position) = painter.project(camera.0, camera.1, to_world(body.at + Vec2::Y * 0.75, 0.0))
            && painter.placement.try_claim(("price", 0), Rect::from_center_size(position, vec2(50.0, 20.0)))
        {
            let cost = price_for(&content, item, modifiers);
            draw_cost(&painter, &content, cost, wallet.covers(cost, health), position - vec2(24.0, 0.0));
        }
    }
    Ok(())
}

type PromptedPlayer<'a> =
    (&'a Player, &'a UseTarget, &'a ActiveDialogue, &'a Weapons, &'a Inventory, &'a Wallet, &'a Health, &'a Modifiers);

pub(super) fn draw(
    mut painter_param: UiPainterParam,
    content: Res<Content>,
    sim_entities: Res<SimEntities>,
    store: Res<ProfileStore>,
    exits: Res<Exits>,
    counters: Res<Counters>,
    camera: Single<(&Camera, &GlobalTransform)>,
    players: Query<PromptedPlayer, LocalPlayer>,
    entities: Query<(&Kind, &Body, Option<&GroundItem>, Option<&PropState>), With<Active>>,
) -> Result {
    let painter = painter_param.get()?;
    for (player, use_target, dialogue, weapons, inventory, wallet, health, modifiers) in players {
        let build = Build { content: &content, weapons, inventory };
        let Some((&kind, body, ground_item, prop_state)) =
            sim_entities.get(use_target.0).and_then(|entity| entities.get(entity).ok())
        else {
            continue;
        };
        let prompt = match (kind, ground_item) {
            (Kind::Item(item), Some(ground_item)) => {
                Some(item_prompt(build, &store.profile, item, ground_item.availability, modifiers))
            }
            _ => prop_prompt(build, kind, prop_state, modifiers)
                .filter(|prompt| prompt.cost.is_some() || dialogue.0.is_none()),
        };
        let Some(mut prompt) = prompt else { continue };
        if kind.prop(&content).is_some_and(|prop| prop.role == Role::Stairs)
            && let Some(exit) = exits.at(body.tile())
        {
            prompt.category = stairs::name(&content, exit);
            prompt.lines = stairs::lines(&content, &counters, exit);
        }
        if health.is_alive()
            && let Some(position) = painter.project_standing(*camera, body.at, Vec2::new(1.6, 1.9))
        {
            let is_affordable = prompt.cost.is_none_or(|cost| wallet.covers(cost, health));
            draw_prompt(&painter.for_seat(player.seat), &content, prompt, is_affordable, player.seat, position);
        }
    }
    Ok(())
}

fn draw_prompt(
    painter: &UiPainter,
    content: &Content,
    prompt: UsePrompt,
    is_affordable: bool,
    seat: u8,
    subject: Rect,
) {
    let UsePrompt { action, category, lines, cost } = prompt;
    let key = painter.binding_name(InputAction::Use);
    let cost_width = if cost.is_some() { COST_WIDTH } else { 0.0 };
    let heading_width = painter.key_prompt_width(&key, &action)
        + painter.text_width(&category, 13.0)
        + if category.is_empty() { 0.0 } else { PIECE_GAP }
        + cost_width;
    let width_at = |size| {
        let line_width = |line: &CardLine| {
            line.iter().map(|(text, _)| painter.text_width(text, size) + PIECE_GAP).sum::<f32>() - PIECE_GAP
        };
        lines.iter().map(line_width).fold(heading_width, f32::max)
    };
    let size = scaled_size(14.0, (painter.screen.width() - 100.0) / width_at(14.0));
    let width = width_at(size);
    let height = 38.0 + lines.len() as f32 * LINE_HEIGHT + if lines.is_empty() { 0.0 } else { 4.0 };
    let Some((panel, painter)) = painter.place_beside(("prompt", seat.into()), vec2(width + 28.0, height), subject)
    else {
        return;
    };
    painter.panel(panel);
    painter.key_prompt(panel.min + vec2(12.0, 19.0), &key, &action);
    painter.bold_text(panel.right_top() + vec2(-12.0 - cost_width, 19.0), Align2::RIGHT_CENTER, category, 13.0, GOLD);
    if let Some(cost) = cost {
        draw_cost(&painter, content, cost, is_affordable, panel.right_top() + vec2(-COST_WIDTH, 19.0));
    }
    for (row, line) in lines.into_iter().enumerate() {
        let mut left = panel.min + vec2(12.0, 44.0 + row as f32 * LINE_HEIGHT);
        for (text, colour) in line {
            left.x = painter.bold_text(left, Align2::LEFT_CENTER, text, size, colour).right() + PIECE_GAP;
        }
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
