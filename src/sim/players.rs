//! Turns each player's intent into a request to walk, aim, roll, kick, or use something nearby.

use crate::content::defs::{On, Stat};
use crate::sim::state::prelude::*;

/// How far a player reaches to grab or use something, in tiles.
const USE_RANGE: f32 = 1.6;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<UsePressed>();
    app.register_component::<Player>("player").register_component::<UseTarget>("use_target");
    app.add_systems(Tick, (request_movement, request_kick, use_target).chain().in_set(SimSet::Intents));
    app.add_systems(Tick, find_use_target.in_set(SimSet::UseTarget));
}

fn request_movement(
    content: Res<Content>,
    intents: Res<Intents>,
    players: Query<(&Kind, (&Health, &Modifiers), &Motion, &mut Player, &mut MoveRequest)>,
) {
    for (&kind, (health, modifiers), motion, mut player, mut request) in players {
        let (Kind::Player(character), true) = (kind, health.is_alive()) else {
            request.walk = Vec2::ZERO;
            continue;
        };
        let intent = intents.of(&player);
        *request = MoveRequest {
            walk: intent.walk(),
            aim: intent.aim(),
            aim_distance: intent.reach().unwrap_or(MoveRequest::FAR),
            dash: None,
        };
        player.roll_cooldown.count_down();
        let pressed = intent.presses(Button::Roll);
        if (pressed || !player.roll_press.is_zero())
            && player.can_roll()
            && motion.dash.is_none()
            && !modifiers.is_stunned
        {
            let roll = &content[character].roll;
            let heading = request.walk.try_normalize().unwrap_or(request.aim);
            request.dash = Some(Dash::new(
                DashKind::Roll { safe: roll.safe.ticks() },
                heading * roll.distance.0,
                roll.time.ticks(),
            ));
            player.roll_cooldown = Ticks(roll.time.ticks().0 + roll.rest.ticks().0);
            player.roll_press = Ticks::ZERO;
        } else if pressed {
            player.roll_press = INPUT_BUFFER_TIME;
        } else {
            player.roll_press.count_down();
        }
    }
}

/// A kick that is pressed slightly early, or near the end of a roll, happens as soon as it can.
fn request_kick(
    content: Res<Content>,
    intents: Res<Intents>,
    mut players: Query<(Entity, &SimId, &Health, &Modifiers, &Motion, &MoveRequest, &mut Player)>,
    mut kicks: MessageWriter<KickPressed>,
) {
    for (entity, _, health, modifiers, motion, request, mut player) in players.iter_mut().sorted_by_id(|row| *row.1) {
        player.kick_press.count_down();
        if intents.of(&player).presses(Button::Kick) {
            player.kick_press = INPUT_BUFFER_TIME;
        }
        let is_able = health.is_alive() && !modifiers.is_stunned && motion.dash.is_none() && request.dash.is_none();
        if player.kick_cooldown.count_down() && is_able && !std::mem::take(&mut player.kick_press).is_zero() {
            player.kick_cooldown = Ticks::from_secs(content.rules().kick.rest.0 * modifiers.factor(Stat::KickRest));
            kicks.write(KickPressed(entity));
        }
    }
}

fn use_target(
    content: Res<Content>,
    intents: Res<Intents>,
    sim_entities: Res<SimEntities>,
    players: Query<(Entity, &SimId, &Player, &Health, &UseTarget, &ActiveDialogue)>,
    entities: Query<(&Kind, Option<&PropState>)>,
    mut used: MessageWriter<UsePressed>,
) {
    for (entity, _, player, health, use_target, dialogue) in players.iter().sorted_by_id(|row| *row.1) {
        if health.is_alive() && intents.of(player).presses(Button::Use) {
            // During dialogue the button advances the text, unless there is an item to pick up or an offer to accept.
            let has_priority = |(kind, prop_state): (&Kind, _)| {
                matches!(kind, Kind::Item(_))
                    || use_trigger(kind.triggers(&content), prop_state)
                        .is_some_and(|(_, trigger)| matches!(trigger.on, On::Offer(..)))
            };
            let used_entity = sim_entities
                .get(use_target.0)
                .filter(|&used_entity| dialogue.0.is_none() || entities.get(used_entity).is_ok_and(has_priority));
            used.write(UsePressed { player: entity, used_entity });
        }
    }
}

fn find_use_target(
    content: Res<Content>,
    terrain: Res<Terrain>,
    players: Query<(&Player, &Body, &mut UseTarget)>,
    entities: Query<(&SimId, &Kind, &Body, Option<&GroundItem>, Option<&PropState>), (With<Active>, Without<Motion>)>,
) {
    for (&Player { seat, .. }, player, mut use_target) in players {
        let usable = entities.iter().filter(|&(_, &kind, body, ground_item, prop_state)| {
            let can_be_used = || match kind {
                Kind::Item(item) => ground_item
                    .is_some_and(|ground_item| ground_item.needs_use_button(item) && ground_item.is_open_to(seat)),
                _ => use_trigger(kind.triggers(&content), prop_state).is_some(),
            };
            body.at.distance(player.at) <= USE_RANGE && can_be_used() && terrain.sees(player.at, body.at)
        });
        let ranked = usable.map(|(&id, _, body, ..)| (body.at.distance_squared(player.at), id));
        use_target.0 = ranked.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))).map(|(_, id)| id);
    }
}
