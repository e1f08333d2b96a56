//! Finds what a kick lands on, and sends it on its way.

use bevy::ecs::system::SystemParam;

use crate::content::defs::{Modifier, On};
use crate::sim::state::prelude::*;

/// How far a mob reaches to kick a prop, in tiles.
const MOB_REACH: f32 = 2.2;
/// A mob's kick is slower than a player's by this factor, which leaves time to dodge.
const MOB_SPEED_FACTOR: f32 = 0.8;
/// The largest half-width of anything that can be kicked, in tiles.
const MAX_TARGET_HALF_WIDTH: f32 = 2.0;
/// A loose prop that is this near to a wall, in the direction of a kick, has nowhere to go.
const JAMMED_DISTANCE: f32 = 0.6;

#[derive(SystemParam)]
pub(in crate::sim) struct Kicker<'w, 's> {
    content: Res<'w, Content>,
    terrain: Res<'w, Terrain>,
    grid: Res<'w, ColliderGrid>,
    targets: Query<'w, 's, (&'static Kind, &'static Body, &'static InRoom, Option<&'static Modifiers>)>,
    flings: MessageWriter<'w, Fling>,
    events: MessageWriter<'w, GameEvent>,
    cues: MessageWriter<'w, Cue>,
}

impl Kicker<'_, '_> {
    /// The entities within `reach` of `from` to which `rank` gives a number, lowest first.
    fn targets(
        &self,
        from: Vec2,
        reach: f32,
        rank: impl Fn(Kind, Option<&Modifiers>, Vec2) -> Option<f32>,
    ) -> Vec<ColliderEntry> {
        let mut ranked = Vec::new();
        self.grid.visit(from, Vec2::splat(reach + MAX_TARGET_HALF_WIDTH), |_, entry| {
            if let Ok((&kind, _, _, modifiers)) = self.targets.get(entry.entity)
                && let Some(rank) = rank(kind, modifiers, entry.at)
            {
                ranked.push((rank, *entry));
            }
        });
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.id.cmp(&b.1.id)));
        ranked.into_iter().map(|(_, entry)| entry).collect()
    }

    /// Kicks `target`. The velocity of `flung` is the one that a mass of 1 would get. Returns the origin of the event.
    fn kick(&mut self, kicker: SimId, target: &ColliderEntry, mut flung: Flung) -> Option<Origin> {
        let (&kind, body, room, modifiers) = self.targets.get(target.entity).ok()?;
        let (direction, speed) = flung.velocity.normalize_and_length();
        if let Some(mass) = flingable_mass(&self.content, kind, modifiers) {
            flung.velocity = direction * speed_for_mass(speed, mass);
            flung.ignored.push(kicker);
            self.flings.write(Fling { who: target.id, flung });
        }
        let origin = Origin::of(target.id, kind, body, room.0).aimed(direction).with_target(kicker);
        self.events.write(GameEvent::by(target.id, On::Kicked, origin));
        Some(origin)
    }
}

pub(super) fn land_kicks(
    mut presses: MessageReader<KickPressed>,
    players: Query<(&SimId, &Body, &MoveRequest, &Modifiers)>,
    sim_entities: Res<SimEntities>,
    mut kicker: Kicker,
    mut shots: ResMut<Shots>,
    mut hits: MessageWriter<Hit>,
    mut links: MessageWriter<Linked>,
) {
    let content = kicker.content.clone();
    for &KickPressed(player) in presses.read() {
        let Ok((&who, body, request, modifiers)) = players.get(player) else { continue };
        let aim = KickAim::new(&content.rules().kick, modifiers, body.at, request.aim, request.aim_distance);
        let mut landed_at = None;
        for shot in shots.0.iter_mut().filter(|shot| aim.returns(&content, shot)) {
            let thrower = sim_entities.fetch(shot.owner, &kicker.targets);
            let goal = thrower.map_or(aim.from + aim.aim * aim.aim_distance, |(_, body, ..)| body.at);
            landed_at = Some(shot.at);
            *shot = sent_back(&content, shot, goal);
        }
        let targets = kicker.targets(aim.from, aim.reach, |kind, modifiers, at| {
            aim.rank(&content, &kicker.terrain, kind, modifiers, at)
        });
        let count = if modifiers.has(Modifier::WideKick) { targets.len() } else { 1 };
        let rebounds = modifiers
            .modifiers
            .iter()
            .map(|modifier| if let Modifier::Rebound(count) = modifier { count.0 } else { 0 })
            .sum();
        for target in targets.iter().take(count) {
            let direction = aim.direction(target.at);
            let flung = Flung { rebounds, ..Flung::new(direction * aim.speed) };
            let Some(origin) = kicker.kick(who, target, flung) else { continue };
            kicker.events.write(GameEvent::by(who, On::Kick, origin));
            landed_at = landed_at.or(Some(target.at));
            // A jammed prop breaks, whatever its health and triggers, so that no loose prop can close a way for good.
            let is_loose = kicker
                .targets
                .get(target.entity)
                .is_ok_and(|(&kind, ..)| matches!(kind, Kind::Prop(prop) if content[prop].loose_mass().is_some()));
            if is_loose && kicker.terrain.cast(target.at, 0.0, direction * JAMMED_DISTANCE, Mask::SOLID).is_some() {
                hits.write(Hit::deadly(target.entity, Cause::Player));
            }
        }
        kicker.cues.write(Cue::Kicked { who, at: aim.from, aim: aim.aim, target: landed_at });
        if let Some(at) = landed_at {
            links.write(Linked { link: Link::Kick, at });
        }
    }
}

/// The shot that `shot` becomes when it is kicked towards `goal`. It belongs to the room, and so can hurt anyone.
fn sent_back(content: &Content, shot: &Shot, goal: Vec2) -> Shot {
    let def = content[shot.def].kicked.unwrap_or(shot.def);
    let origin = Origin {
        aim_distance: goal.distance(shot.at),
        ..Origin::at(shot.at, shot.room, Cause::Slam).aimed(goal - shot.at)
    };
    Shot::new(content, def, &origin, content[def].range.most.0, &[])
}

/// Handles `Kick`.
pub(in crate::sim) fn kick_prop(In((origin, ())): EffectInput<()>, mut kicker: Kicker) {
    let Some(who) = origin.source else { return };
    let rank = |kind: Kind, _: Option<&Modifiers>, at: Vec2| {
        kind.prop(&kicker.content)?.loose_mass()?;
        Some(at.distance(origin.at)).filter(|&distance| distance <= MOB_REACH && kicker.terrain.sees(origin.at, at))
    };
    let target = kicker.targets(origin.at, MOB_REACH, rank).first().copied();
    if let Some(target) = &target {
        let direction = (origin.at + origin.aim * origin.aim_distance - target.at).normalize_or(origin.aim);
        let velocity = direction * kicker.content.rules().kick.speed.0 * MOB_SPEED_FACTOR;
        kicker.kick(
            who,
            target,
            Flung { hurts_players: origin.cause.faction() == Faction::Enemies, ..Flung::new(velocity) },
        );
    }
    kicker.cues.write(Cue::Kicked { who, at: origin.at, aim: origin.aim, target: target.map(|target| target.at) });
}
