//! Runs each mob's `Behaviour`: waking, steering, winding up, attacking and changing state.
//! The only writer of [`Mind`].

mod flow;
mod steering;
mod telegraph;

use rand::RngExt;

pub(crate) use flow::way_to;
pub(crate) use telegraph::{Area, Telegraph};

use super::distribution::Summoned;
use super::effects::{EffectQueue, Origin};
use super::elements::Statuses;
use super::health::Health;
use super::movement::{Motion, Will};
use super::players::Player;
use super::prelude::*;
use super::rooms::Rooms;
use super::run::Dice;
use super::tiles::{Mask, Terrain};
use super::traits::Traits;
use crate::content::defs::{Attack, Condition, MobDef, Sprite, Stat, State};
use flow::FlowField;

/// For the last of a wind-up the aim is held, so that what the telegraph shows is what will happen.
const AIM_LOCK: Ticks = Ticks::from_secs(0.35);
/// One who is hidden is noticed from this near all the same, in tiles.
const NOSE: f32 = 2.5;
/// No attack reaches this far, in tiles, so from beyond it a mob does not look for what is in the way.
const FAR: f32 = 11.0;
/// The chance on each tick that a mob starts to circle the other way.
const WHIM: f64 = 0.008;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FlowField>();
    app.add_systems(Tick, (flow::refresh, think).chain().in_set(SimSet::Minds));
}

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Mind {
    pub phase: Phase,
    /// Its position among the behaviour's states.
    pub state: usize,
    in_state: Ticks,
    /// Until it may attack.
    rest: Ticks,
    /// The position of the attack whose turn it is.
    turn: usize,
    clockwise: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Phase {
    /// Until its room is entered.
    #[default]
    Asleep,
    Waking(Ticks),
    Roaming,
    /// `attack` is a position in the state's list, or `None` for its opening.
    WindingUp {
        attack: Option<usize>,
        left: Ticks,
    },
    Recovering(Ticks),
}

impl Mind {
    pub(super) fn state<'a>(&self, mob: &'a MobDef) -> &'a State {
        mob.behaviour.states.get(self.state).unwrap_or(&mob.behaviour.states[0])
    }

    /// The sprite of the prop that it passes for.
    pub fn disguise(&self, mob: &MobDef) -> Option<Id<Sprite>> {
        self.state(mob).disguise
    }

    /// Whether a player can tell that a mob is there.
    pub fn is_in_plain_sight(&self, mob: &MobDef, traits: &Traits) -> bool {
        !traits.is_unseen && self.disguise(mob).is_none()
    }

    pub fn is_attacking(&self) -> bool {
        matches!(self.phase, Phase::WindingUp { .. } | Phase::Recovering(_))
    }

    /// The attack that it is winding up, and the time until that lands.
    pub fn winding_up<'a>(&self, mob: &'a MobDef) -> Option<(&'a Attack, Ticks)> {
        let Phase::WindingUp { attack, left } = self.phase else { return None };
        let state = self.state(mob);
        Some((attack.map_or(state.opening.as_ref(), |index| state.attacks.get(index))?, left))
    }

    fn enter(&mut self, mob: &MobDef, state: usize, traits: &Traits, dice: &mut Dice) {
        (self.state, self.in_state) = (state, Ticks::ZERO);
        let state = self.state(mob);
        self.rest = rest(state, traits, dice);
        self.turn = dice.random_range(0..state.attacks.len().max(1));
        self.clockwise = dice.random();
        self.phase = state.opening.as_ref().map_or(Phase::Roaming, |opening| wind_up(None, opening));
    }

    /// The first attack from the one whose turn it is that reaches `distance`.
    fn choose_attack(&mut self, state: &State, distance: f32) -> Option<Phase> {
        let mut turns = (0..state.attacks.len()).map(|step| (self.turn + step) % state.attacks.len());
        let index = turns.find(|&index| distance <= state.attacks[index].range.0)?;
        self.turn = index + 1;
        Some(wind_up(Some(index), &state.attacks[index]))
    }
}

fn wind_up(index: Option<usize>, attack: &Attack) -> Phase {
    Phase::WindingUp { attack: index, left: Ticks::from_secs(attack.windup.0) }
}

/// One that arrives in the middle of a fight gives twice the warning, and a boss makes an entrance.
pub(crate) fn waking_time(content: &Content, mob: &MobDef, is_summoned: bool) -> Ticks {
    Ticks(content.rules().wake_time.ticks().0 * if mob.is_boss() { 3 } else { 1 + u32::from(is_summoned) })
}

fn rest(state: &State, traits: &Traits, dice: &mut Dice) -> Ticks {
    Ticks::from_secs(state.rest.roll(&mut dice.0).secs() / traits.times(Stat::Rate).max(0.1))
}

fn think(
    (content, rooms, terrain, flow): (Res<Content>, Res<Rooms>, Res<Terrain>, Res<FlowField>),
    players: Query<(&SimId, &Body, &Motion, &Health), With<Player>>,
    mut mobs: Query<
        (&SimId, &Kind, &Body, &InRoom, (&Health, &Motion, &Statuses, &Traits, Has<Summoned>), &mut Mind, &mut Will),
        With<Awake>,
    >,
    mut effects: ResMut<EffectQueue>,
    mut dice: ResMut<Dice>,
    mut cues: MessageWriter<Cue>,
) {
    let undisguised = mobs.iter().filter(|(_, kind, _, _, (health, ..), mind, _)| {
        health.is_alive() && kind.mob(&content).is_some_and(|mob| mind.disguise(mob).is_none())
    });
    let company: Vec<(SimId, RoomId)> = undisguised.map(|(&id, _, _, room, ..)| (id, room.0)).collect();
    for (&id, &kind, body, &InRoom(room), (health, motion, statuses, traits, summoned), mut mind, mut will) in
        mobs.iter_mut().sort::<&SimId>()
    {
        will.walk = Vec2::ZERO;
        let (Some(mob), true) = (kind.mob(&content), health.is_alive() && !traits.is_stunned) else {
            continue;
        };
        let ranked = players
            .iter()
            .filter(|(.., health)| health.is_alive())
            .map(|(&id, player, motion, _)| (player.at.distance(body.at), id, player, motion.walk));
        let Some((distance, target, quarry, pace)) = ranked.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))
        else {
            continue;
        };
        let lead = mind.winding_up(mob).map_or(0.0, |(attack, _)| attack.lead.0);
        let ahead = terrain.sweep(quarry.at, 0.1, pace * lead, Mask::SOLID) - body.at;
        let facing = ahead.normalize_or(will.aim);
        let turned =
            mob.turning.map_or(facing, |rate| will.aim.rotate_towards(facing, rate.within(TICK).abs()).normalize());
        let mind = &mut *mind;
        let state = mind.state(mob);
        let was = mind.phase;
        mind.in_state.0 += u32::from(was != Phase::Asleep);

        match &mut mind.phase {
            Phase::Asleep if rooms.is_entered(room) => {
                mind.phase = Phase::Waking(waking_time(&content, mob, summoned));
                will.aim = facing;
            }
            Phase::Asleep => {}
            Phase::Waking(left) => {
                if left.count_down() {
                    mind.enter(mob, 0, traits, &mut dice);
                }
            }
            Phase::Roaming => {
                (will.aim, will.reach) = (turned, distance);
                let is_hidden = distance >= NOSE && terrain.hides(quarry.tile());
                let sees = !is_hidden && (distance > FAR || terrain.has_clear_view(body.at, quarry.at));
                let holds = |condition| match condition {
                    Condition::HealthBelow(part) => (health.points as f32) < mob.health.0 as f32 * part.0,
                    Condition::After(time) => mind.in_state >= time.ticks(),
                    Condition::TargetWithin(tiles) => distance <= tiles.0,
                    Condition::TargetBeyond(tiles) => distance > tiles.0,
                    Condition::Has(status) => statuses.has(status),
                    Condition::Alone => company.iter().all(|&(other, within)| other == id || within != room),
                };
                if let Some(next) = state.next.iter().find(|next| holds(next.when)) {
                    mind.enter(mob, next.state, traits, &mut dice);
                } else if mind.rest.count_down()
                    && sees
                    && let Some(attack) = mind.choose_attack(state, distance)
                {
                    mind.phase = attack;
                } else {
                    mind.clockwise ^= dice.random_bool(WHIM);
                    let outlook = steering::Outlook {
                        terrain: &terrain,
                        flow: &flow,
                        build: &mob.build,
                        flies: traits.flies(),
                        at: body.at,
                        target: quarry.at,
                        sees,
                    };
                    will.walk = outlook.steer(state.steer, mind);
                }
            }
            Phase::WindingUp { left, .. } => {
                if *left > AIM_LOCK {
                    (will.aim, will.reach) = (turned, ahead.length());
                }
                if left.count_down() {
                    let attack = mind.winding_up(mob).map(|(attack, _)| attack);
                    let origin = Origin::of(id, kind, body, room).willed(&will).upon(target);
                    effects.push(attack.map_or(&[], |attack| &attack.effects), origin);
                    mind.phase = Phase::Recovering(attack.map_or(Ticks::ZERO, |attack| attack.recover.ticks()));
                }
            }
            Phase::Recovering(left) => {
                if motion.dash.is_none() && left.count_down() {
                    (mind.phase, mind.rest) = (Phase::Roaming, rest(state, traits, &mut dice));
                }
            }
        }
        if matches!(mind.phase, Phase::WindingUp { .. }) && !matches!(was, Phase::WindingUp { .. }) {
            cues.write(Cue::WindingUp { at: body.at });
        }
    }
}
