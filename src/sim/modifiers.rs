//! Gathers the modifiers that each creature bears, from wherever they come. The only writer of [`Modifiers`].

use crate::content::defs::{Footing, Modifier};
use crate::sim::state::prelude::*;

/// A status that is given again and again, as by a surface, would otherwise hold a player for good.
const LONGEST_PLAYER_STUN: Ticks = Ticks::from_secs(10.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(BuildFloor, gather.in_set(BuildSet::Modifiers));
    app.add_systems(Tick, gather.in_set(SimSet::Modifiers));
}

pub(super) fn gather(
    content: Res<Content>,
    floor: Res<CurrentFloor>,
    players: Query<&Body, With<Player>>,
    mut creatures: Query<
        (&Kind, &Body, &InRoom, (&Health, &Statuses, Option<&Ai>, Option<&Inventory>), &mut Modifiers),
        With<Active>,
    >,
) {
    let mut dark_rooms = Vec::new();
    for (&kind, _, room, (health, statuses, ai, inventory), modifiers) in &mut creatures {
        let (modifiers, Some(build)) = (modifiers.into_inner(), kind.build(&content)) else { continue };
        let all = &mut modifiers.modifiers;
        all.clear();
        match (kind, ai) {
            _ if !health.is_alive() => {}
            (Kind::Player(character), _) => all.extend(&content[character].modifiers),
            (Kind::Mob(mob), Some(ai)) => {
                let (mob, difficulty) = (&content[mob], &content[floor.level].difficulty);
                all.extend(mob.modifiers.iter().chain(&ai.state(mob).modifiers).chain(difficulty));
            }
            _ => {}
        }
        // By id, so that the order in which relics were taken changes nothing.
        let mut relics = inventory.map(|inventory| inventory.relics.clone()).unwrap_or_default();
        relics.sort();
        all.extend(relics.into_iter().flat_map(|relic| &content[relic].modifiers));
        all.extend(statuses.defs(&content).flat_map(|status| &status.modifiers));

        let longest_stun = if let Kind::Player(_) = kind { LONGEST_PLAYER_STUN } else { Ticks(u32::MAX) };
        modifiers.is_stunned = statuses.stuns(&content, longest_stun) && !all.contains(&Modifier::Steady);
        if modifiers.is_stunned || ai.is_some_and(|ai| matches!(ai.phase, AiPhase::Recovering(_))) {
            all.retain(|modifier| !matches!(modifier, Modifier::Shield(_)));
        }
        modifiers.footing = match build.footing {
            _ if all.contains(&Modifier::Flies) => Footing::Flies,
            Footing::Flies if modifiers.is_stunned => Footing::Walks,
            footing => footing,
        };
        dark_rooms.extend(modifiers.darkness().map(|sight| (room.0, sight)));
    }
    for (_, body, room, (health, statuses, ai, _), mut modifiers) in &mut creatures {
        let own = modifiers.least(|modifier| if let Modifier::Unseen(sight) = modifier { Some(sight.0) } else { None });
        let sights = dark_rooms.iter().filter(|(dark, _)| *dark == room.0).map(|&(_, sight)| sight).chain(own);
        modifiers.is_unseen = sights.reduce(f32::min).is_some_and(|sight| {
            let is_quiet = ai.is_some_and(|ai| !ai.is_attacking()) && statuses.is_empty() && health.is_alive();
            is_quiet && players.iter().all(|player| player.at.distance(body.at) > sight)
        });
    }
}
