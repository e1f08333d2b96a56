//! What creatures and props are suffering from. The only writer of [`Statuses`].

use super::{BodyTouched, Surfaces, TileTouched};
use crate::content::defs::{Effect, ElementDef, On, StatusDef};
use crate::sim::collision::{Collider, Crowd};
use crate::sim::effects::{Cast, Deed, Origin};
use crate::sim::health::{Health, Hit};
use crate::sim::movement::Motion;
use crate::sim::prelude::*;
use crate::sim::tiles::{Mask, Terrain};
use crate::sim::traits::Traits;

/// How often a burning creature sets light to the ground under it, and a burning prop to the tiles beside it too.
const CREATURE_PULSE: u32 = 4;
const PROP_PULSE: u32 = 30;

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Statuses(#[serde(deserialize_with = "extant::list")] Vec<Affliction>);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Affliction {
    status: Id<StatusDef>,
    age: Ticks,
    left: Ticks,
    /// A shot or blow of a player's gave it, so what it kills is not the room's kill.
    by_player: bool,
}

impl Statuses {
    pub fn has(&self, status: Id<StatusDef>) -> bool {
        self.0.iter().any(|held| held.status == status)
    }

    /// Oldest first.
    pub fn defs<'a>(&'a self, content: &'a Content) -> impl Iterator<Item = &'a StatusDef> {
        self.0.iter().map(|held| &content[held.status])
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it has one that stuns, and has had that for less than `longest`.
    pub fn stuns(&self, content: &Content, longest: Ticks) -> bool {
        self.0.iter().any(|held| content[held.status].stuns && held.age < longest)
    }

    pub fn is_burning(&self, content: &Content) -> bool {
        self.defs(content).any(|status| status.burns.is_some())
    }

    /// Says whether it is new. Having it again makes it last longer, and does not put off the harm that it does.
    fn give(&mut self, content: &Content, status: Id<StatusDef>, left: Ticks, by: Side) -> bool {
        if let Some(held) = self.0.iter_mut().find(|held| held.status == status) {
            held.left = held.left.max(left);
            return false;
        }
        self.0.retain(|held| !content[status].ends.contains(&held.status));
        let is_new = !self.defs(content).any(|held| held.ends.contains(&status));
        self.0.extend(is_new.then_some(Affliction { status, age: Ticks::ZERO, left, by_player: by == Side::Players }));
        is_new
    }

    /// The same, for a creature and for the status's own time.
    fn suffer(&mut self, content: &Content, traits: &Traits, status: Id<StatusDef>, by: Side) -> bool {
        !traits.is_immune(status) && self.give(content, status, content[status].lasts.ticks(), by)
    }

    fn outcome(&self, element: &ElementDef) -> Option<Id<StatusDef>> {
        element.combines.iter().find(|&(&with, _)| self.has(with)).map(|(_, &both)| both).or(element.gives)
    }
}

pub(super) fn radiate(
    content: Res<Content>,
    bearers: Query<(&SimId, &Body, &Statuses, Has<Motion>), With<Awake>>,
    mut touches: MessageWriter<TileTouched>,
) {
    let mut afflicted: Vec<_> = bearers.iter().filter(|(_, _, statuses, _)| !statuses.0.is_empty()).collect();
    afflicted.sort_unstable_by_key(|&(&id, ..)| id);
    for (_, body, statuses, is_creature) in afflicted {
        let (pulse, beside) = if is_creature { (CREATURE_PULSE, 0) } else { (PROP_PULSE, 4) };
        for held in statuses.0.iter().filter(|held| held.age.0.is_multiple_of(pulse)) {
            let Some(element) = content[held.status].burns else { continue };
            let tiles = [body.tile()].into_iter().chain(body.tile().neighbours().into_iter().take(beside));
            touches.write_batch(tiles.map(|at| TileTouched::still(element, at)));
        }
    }
}

/// Walkers take on what they walk in. A roll keeps them off it, and puts out their flames.
pub(super) fn soak(
    (content, surfaces): (Res<Content>, Res<Surfaces>),
    creatures: Query<(Entity, &SimId, &Kind, &Body, &InRoom, (&Motion, &Traits, &Health), &mut Statuses), With<Awake>>,
    (mut touches, mut deeds): (MessageWriter<BodyTouched>, MessageWriter<Deed>),
) {
    let mut touched = Vec::new();
    for (target, &id, &kind, body, room, (motion, traits, health), mut statuses) in creatures {
        let is_afoot = !traits.flies() && health.is_alive();
        if motion.is_dodging() {
            statuses.0.retain(|held| content[held.status].burns.is_none());
        } else if let Some(surface) = surfaces.at(body.tile()).filter(|_| is_afoot).map(|surface| &content[surface]) {
            let given = surface.gives.filter(|&status| statuses.suffer(&content, traits, status, Side::Room));
            deeds.write_batch(given.map(|status| Deed::by(id, On::Suffer(status), Origin::of(id, kind, body, room.0))));
            touched.extend(surface.element.map(|element| (id, BodyTouched { element, target, by: Side::Room })));
        }
    }
    touched.sort_unstable_by_key(|&(id, _)| id);
    touches.write_batch(touched.into_iter().map(|(_, touch)| touch));
}

pub(super) fn bestow(
    mut casts: MessageReader<Cast>,
    (content, roster): (Res<Content>, Res<Roster>),
    mut creatures: Query<(&SimId, &Kind, &Body, &InRoom, &Traits, &mut Statuses)>,
    mut deeds: MessageWriter<Deed>,
) {
    for &Cast { effect, origin } in casts.read() {
        if let Effect::Give(status) = effect
            && let Some(Ok((&id, &kind, body, room, traits, mut statuses))) =
                roster.get(origin.target).map(|target| creatures.get_mut(target))
            && statuses.suffer(&content, traits, status, Side::Room)
        {
            deeds.write(Deed::by(id, On::Suffer(status), Origin::of(id, kind, body, room.0)));
        }
    }
}

pub(super) fn afflict(
    (mut on_bodies, mut on_tiles): (MessageReader<BodyTouched>, MessageReader<TileTouched>),
    (content, crowd, terrain): (Res<Content>, Res<Crowd>, Res<Terrain>),
    mut bearers: Query<(&SimId, &Kind, &Body, &InRoom, &Health, Option<&Traits>, &mut Statuses)>,
    (mut deeds, mut cues): (MessageWriter<Deed>, MessageWriter<Cue>),
) {
    let mut touches: Vec<_> = on_bodies.read().copied().collect();
    for &TileTouched { element, at, .. } in on_tiles.read().filter(|touch| !terrain.is(touch.at, Mask::SHOTS)) {
        if content[element].gives.is_some_and(|status| content[status].burns.is_some()) {
            crowd.visit(at.centre(), Vec2::ZERO, |_, member| {
                let is_here = matches!(member.collider, Collider::Prop { .. }) && Tile::at(member.at) == at;
                touches.extend(is_here.then_some(BodyTouched { element, target: member.entity, by: Side::Room }));
            });
        }
    }
    // They are taken from the end, and water that comes before frost must act first.
    touches.reverse();
    while let Some(BodyTouched { element, target, by }) = touches.pop() {
        let Ok((&id, &kind, &body, room, health, traits, mut statuses)) = bearers.get_mut(target) else { continue };
        let (def, origin) = (&content[element], Origin::of(id, kind, &body, room.0));
        let Some(status) = statuses.outcome(def).filter(|_| health.is_alive()) else { continue };
        let Some(traits) = traits else {
            let burn_time = kind.prop(&content).and_then(|prop| prop.burn_time.as_ref());
            if let Some(time) = burn_time.filter(|_| content[status].burns.is_some() && statuses.is_empty()) {
                statuses.give(&content, status, time.ticks(), Side::Room);
                deeds.write(Deed::by(id, On::Burn, origin));
            }
            continue;
        };
        // It jumps only from one whom it has just caught, so it never comes back.
        if !statuses.suffer(&content, traits, status, by) {
            continue;
        }
        deeds.write(Deed::by(id, On::Suffer(status), origin));
        let Some(jump) = def.jumps.as_ref().filter(|jump| statuses.has(jump.between)) else { continue };
        crowd.visit(body.at, Vec2::splat(jump.range.0), |_, other| {
            let conducts =
                bearers.get(other.entity).is_ok_and(|(.., theirs)| theirs.has(jump.between) && !theirs.has(status));
            if conducts
                && other.at.distance(body.at) <= jump.range.0
                && terrain.sees(body.at, other.at)
                && !touches.iter().any(|touch| touch.target == other.entity)
            {
                touches.push(BodyTouched { element, target: other.entity, by });
                cues.write(Cue::Arced { element, from: body.at, to: other.at });
            }
        });
    }
}

pub(super) fn age(
    content: Res<Content>,
    bearers: Query<(Entity, &SimId, &Kind, &Health, &mut Statuses), With<Awake>>,
    mut hits: MessageWriter<Hit>,
) {
    let mut harm = Vec::new();
    for (target, &id, kind, health, mut statuses) in bearers.into_iter().filter(|(.., statuses)| !statuses.0.is_empty())
    {
        statuses.0.retain_mut(|held| {
            held.age.0 += 1;
            let is_over = held.left.count_down();
            let cause =
                if held.by_player && matches!(kind, Kind::Mob(_)) { Cause::Player } else { Cause::Status(held.status) };
            let hit = match (kind, &content[held.status].hurts) {
                (Kind::Prop(_), _) => is_over.then_some(Hit::deadly(target, cause)),
                (_, Some(hurts)) if hurts.every.beats_at(held.age) => {
                    Some(Hit::new(target, hurts.damage.0 as f32, cause))
                }
                _ => None,
            };
            harm.extend(hit.map(|hit| (id, hit)));
            !is_over && health.is_alive()
        });
    }
    harm.sort_by_key(|&(id, _)| id);
    hits.write_batch(harm.into_iter().map(|(_, hit)| hit));
}
