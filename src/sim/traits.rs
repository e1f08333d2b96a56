//! Gathers the modifiers that each creature bears, from wherever they come. The only writer of [`Traits`].

use super::dungeon::CurrentFloor;
use super::effects::within_arc;
use super::elements::Statuses;
use super::health::Health;
use super::items::Satchel;
use super::minds::{Mind, Phase};
use super::players::Player;
use super::prelude::*;
use crate::content::defs::{Footing, Modifier, Stat, StatusDef};

/// A status that is given again and again, as by a surface, would otherwise hold a player for good.
const LONGEST_PLAYER_STUN: Ticks = Ticks::from_secs(10.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(BuildFloor, gather.in_set(BuildSet::Traits));
    app.add_systems(Tick, gather.in_set(SimSet::Traits));
}

/// Worked out from the state at the end of every tick, and never stored.
#[derive(Component, Clone, Debug, Default)]
pub(crate) struct Traits {
    pub modifiers: Vec<Modifier>,
    pub footing: Footing,
    /// It cannot walk, roll or attack.
    pub is_stunned: bool,
    /// No player can see it.
    pub is_unseen: bool,
}

impl Traits {
    pub fn times(&self, stat: Stat) -> f32 {
        stat.under(&self.modifiers)
    }

    pub fn has(&self, modifier: Modifier) -> bool {
        self.modifiers.contains(&modifier)
    }

    pub fn is_immune(&self, status: Id<StatusDef>) -> bool {
        self.has(Modifier::Immune(status))
    }

    pub fn flies(&self) -> bool {
        self.footing == Footing::Flies
    }

    /// Whether, facing `aim`, it has a shield in the way of what flies along `heading`.
    pub fn shields(&self, aim: Vec2, heading: Vec2) -> bool {
        self.modifiers
            .iter()
            .any(|modifier| matches!(*modifier, Modifier::Shield(arc) if within_arc(-heading, aim, f32::MAX, arc)))
    }

    /// The least of the values that `pick` finds among its modifiers.
    pub fn least(&self, pick: impl Fn(Modifier) -> Option<f32>) -> Option<f32> {
        self.modifiers.iter().copied().filter_map(pick).reduce(f32::min)
    }

    /// How far one sees in its room, if it has put out the lights.
    pub fn darkness(&self) -> Option<f32> {
        self.least(|modifier| if let Modifier::Darkens(sight) = modifier { Some(sight.0) } else { None })
    }
}

pub(super) fn gather(
    (content, floor): (Res<Content>, Res<CurrentFloor>),
    players: Query<&Body, With<Player>>,
    mut creatures: Query<
        (&Kind, &Body, &InRoom, (&Health, &Statuses, Option<&Mind>, Option<&Satchel>), &mut Traits),
        With<Awake>,
    >,
) {
    let mut dark_rooms = Vec::new();
    for (&kind, _, room, (health, statuses, mind, satchel), traits) in &mut creatures {
        let (traits, Some(build)) = (traits.into_inner(), kind.build(&content)) else { continue };
        let all = &mut traits.modifiers;
        all.clear();
        match (kind, mind) {
            _ if !health.is_alive() => {}
            (Kind::Player(character), _) => all.extend(&content[character].modifiers),
            (Kind::Mob(mob), Some(mind)) => {
                let (mob, difficulty) = (&content[mob], &content[floor.level].difficulty);
                all.extend(mob.modifiers.iter().chain(&mind.state(mob).modifiers).chain(difficulty));
            }
            _ => {}
        }
        // By id, so that the order in which relics were taken changes nothing.
        let mut relics = satchel.map(|satchel| satchel.relics.clone()).unwrap_or_default();
        relics.sort();
        all.extend(relics.into_iter().flat_map(|relic| &content[relic].modifiers));
        all.extend(statuses.defs(&content).flat_map(|status| &status.modifiers));

        let longest_stun = if let Kind::Player(_) = kind { LONGEST_PLAYER_STUN } else { Ticks(u32::MAX) };
        traits.is_stunned = statuses.stuns(&content, longest_stun) && !all.contains(&Modifier::Steady);
        if traits.is_stunned || mind.is_some_and(|mind| matches!(mind.phase, Phase::Recovering(_))) {
            all.retain(|modifier| !matches!(modifier, Modifier::Shield(_)));
        }
        traits.footing = match build.footing {
            _ if all.contains(&Modifier::Flies) => Footing::Flies,
            Footing::Flies if traits.is_stunned => Footing::Walks,
            footing => footing,
        };
        dark_rooms.extend(traits.darkness().map(|sight| (room.0, sight)));
    }
    for (_, body, room, (health, statuses, mind, _), mut traits) in &mut creatures {
        let own = traits.least(|modifier| if let Modifier::Unseen(sight) = modifier { Some(sight.0) } else { None });
        let sights = dark_rooms.iter().filter(|(dark, _)| *dark == room.0).map(|&(_, sight)| sight).chain(own);
        traits.is_unseen = sights.reduce(f32::min).is_some_and(|sight| {
            let is_quiet = mind.is_some_and(|mind| !mind.is_attacking()) && statuses.is_empty() && health.is_alive();
            is_quiet && players.iter().all(|player| player.at.distance(body.at) > sight)
        });
    }
}
