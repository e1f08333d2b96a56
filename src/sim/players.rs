//! Turns each player's intent into a will to walk and aim, a roll, or the use of something near.

use super::decorators::{Watch, usage};
use super::dialogue::Conversation;
use super::health::Health;
use super::items::Loose;
use super::movement::{Dash, Gait, Motion, Will};
use super::prelude::*;
use super::tiles::Terrain;
use super::traits::Traits;
use super::{Button, Intents};
use crate::content::defs::On;

/// A press this long before it can be acted on still counts.
pub(super) const PRESS_GRACE: Ticks = Ticks::from_secs(0.12);
/// How far a player reaches to grab or use something, in tiles.
const ARMS_LENGTH: f32 = 1.6;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Used>();
    app.add_systems(Tick, (steer, use_focus).chain().in_set(SimSet::Intents));
    app.add_systems(Tick, find_focus.in_set(SimSet::Focus));
}

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Player {
    /// Its position in the list of players.
    pub seat: u8,
    /// Until it may roll again.
    roll_wait: Ticks,
    /// How much longer a press of roll is remembered.
    roll_press: Ticks,
}

impl Player {
    pub fn new(seat: u8) -> Self {
        Self { seat, ..default() }
    }

    pub fn can_roll(&self) -> bool {
        self.roll_wait.is_zero()
    }
}

/// The nearest thing that a player could grab or use.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Focus(pub Option<SimId>);

/// A player pressed `Use`: on a thing, or else to go on with their conversation.
#[derive(Message)]
pub(super) struct Used {
    pub player: Entity,
    pub thing: Option<Entity>,
}

fn steer(
    content: Res<Content>,
    intents: Res<Intents>,
    players: Query<(&Kind, (&Health, &Traits), &Motion, &mut Player, &mut Will)>,
) {
    for (&kind, (health, traits), motion, mut player, mut will) in players {
        let (Kind::Player(character), true) = (kind, health.is_alive()) else {
            will.walk = Vec2::ZERO;
            continue;
        };
        let intent = intents.of(&player);
        *will = Will { walk: intent.walk(), aim: intent.aim(), reach: intent.reach().unwrap_or(Will::FAR), dash: None };
        player.roll_wait.count_down();
        let pressed = intent.presses(Button::Roll);
        if (pressed || !player.roll_press.is_zero()) && player.can_roll() && motion.dash.is_none() && !traits.is_stunned
        {
            let roll = &content[character].roll;
            let heading = will.walk.try_normalize().unwrap_or(will.aim);
            will.dash =
                Some(Dash::new(Gait::Roll { safe: roll.safe.ticks() }, heading * roll.distance.0, roll.time.ticks()));
            player.roll_wait = Ticks(roll.time.ticks().0 + roll.rest.ticks().0);
            player.roll_press = Ticks::ZERO;
        } else if pressed {
            player.roll_press = PRESS_GRACE;
        } else {
            player.roll_press.count_down();
        }
    }
}

fn use_focus(
    (content, intents, roster): (Res<Content>, Res<Intents>, Res<Roster>),
    players: Query<(Entity, &SimId, &Player, &Health, &Focus, &Conversation)>,
    things: Query<(&Kind, Option<&Watch>)>,
    mut used: MessageWriter<Used>,
) {
    for (entity, _, player, health, focus, conversation) in players.iter().sort::<&SimId>() {
        if health.is_alive() && intents.of(player).presses(Button::Use) {
            // While someone speaks the button turns the page, unless there is an item to grab or an offer to take.
            let is_urgent = |(kind, watch): (&Kind, _)| {
                matches!(kind, Kind::Item(_))
                    || usage(kind.triggers(&content), watch)
                        .is_some_and(|(_, trigger)| matches!(trigger.on, On::Offer(..)))
            };
            let thing =
                roster.get(focus.0).filter(|&thing| conversation.0.is_none() || things.get(thing).is_ok_and(is_urgent));
            used.write(Used { player: entity, thing });
        }
    }
}

fn find_focus(
    content: Res<Content>,
    terrain: Res<Terrain>,
    players: Query<(&Player, &Body, &mut Focus)>,
    things: Query<(&SimId, &Kind, &Body, Option<&Loose>, Option<&Watch>), (With<Awake>, Without<Motion>)>,
) {
    for (&Player { seat, .. }, player, mut focus) in players {
        let usable = things.iter().filter(|&(_, &kind, body, loose, watch)| {
            let can_be_used = || match kind {
                Kind::Item(item) => loose.is_some_and(|loose| loose.is_grabbed(item) && loose.is_open_to(seat)),
                _ => usage(kind.triggers(&content), watch).is_some(),
            };
            body.at.distance(player.at) <= ARMS_LENGTH && can_be_used() && terrain.sees(player.at, body.at)
        });
        let ranked = usable.map(|(&id, _, body, ..)| (body.at.distance_squared(player.at), id));
        focus.0 = ranked.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))).map(|(_, id)| id);
    }
}
