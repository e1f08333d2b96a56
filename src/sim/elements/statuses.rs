//! What creatures and props are suffering from. The only writer of [`Statuses`].

use super::{BodyTouched, Surfaces, TileTouched};
use crate::content::defs::{ElementDef, Footing, On, StatusDef};
use crate::sim::collision::{Collider, Crowd};
use crate::sim::effects::{EffectQueue, Origin};
use crate::sim::health::{Health, Hit};
use crate::sim::movement::Motion;
use crate::sim::prelude::*;
use crate::sim::tiles::{Mask, Terrain};

/// How often a burning creature sets light to the ground under it, and a burning prop to the tiles beside it too.
const CREATURE_PULSE: u32 = 4;
const PROP_PULSE: u32 = 30;

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Statuses(Vec<Affliction>);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Affliction {
    status: Id<StatusDef>,
    age: Ticks,
    left: Ticks,
}

impl Statuses {
    pub fn has(&self, status: Id<StatusDef>) -> bool {
        self.0.iter().any(|held| held.status == status)
    }

    /// Oldest first.
    pub fn defs<'a>(&'a self, content: &'a Content) -> impl Iterator<Item = &'a StatusDef> {
        self.0.iter().map(|held| &content[held.status])
    }

    pub fn is_stunned(&self, content: &Content) -> bool {
        self.defs(content).any(|status| status.stuns)
    }

    pub fn is_burning(&self, content: &Content) -> bool {
        self.defs(content).any(|status| status.burns.is_some())
    }

    /// Having it again makes it last longer, and does not put off the harm that it does.
    fn give(&mut self, content: &Content, status: Id<StatusDef>, left: Ticks) {
        if let Some(held) = self.0.iter_mut().find(|held| held.status == status) {
            held.left = held.left.max(left);
        } else {
            self.0.retain(|held| !content[status].ends.contains(&held.status));
            if !self.defs(content).any(|held| held.ends.contains(&status)) {
                self.0.push(Affliction { status, age: Ticks::ZERO, left });
            }
        }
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
    creatures: Query<(Entity, &SimId, &Kind, &Body, &Motion, &mut Statuses), With<Awake>>,
    mut touches: MessageWriter<BodyTouched>,
) {
    let mut touched = Vec::new();
    for (target, &id, kind, body, motion, mut statuses) in creatures {
        let is_flying = kind.build(&content).is_some_and(|build| build.footing == Footing::Flies);
        if motion.is_dodging() {
            statuses.0.retain(|held| content[held.status].burns.is_none());
        } else if let Some(surface) = surfaces.at(body.tile()).filter(|_| !is_flying).map(|surface| &content[surface]) {
            surface.gives.into_iter().for_each(|status| statuses.give(&content, status, content[status].lasts.ticks()));
            touched.extend(surface.element.map(|element| (id, BodyTouched { element, target })));
        }
    }
    touched.sort_unstable_by_key(|&(id, _)| id);
    touches.write_batch(touched.into_iter().map(|(_, touch)| touch));
}

pub(super) fn afflict(
    (mut on_bodies, mut on_tiles): (MessageReader<BodyTouched>, MessageReader<TileTouched>),
    (content, crowd, terrain): (Res<Content>, Res<Crowd>, Res<Terrain>),
    mut bearers: Query<(&SimId, &Kind, &Body, &InRoom, &Health, &mut Statuses)>,
    mut effects: ResMut<EffectQueue>,
    mut cues: MessageWriter<Cue>,
) {
    let mut touches: Vec<_> = on_bodies.read().copied().collect();
    for &TileTouched { element, at, .. } in on_tiles.read().filter(|touch| !terrain.is(touch.at, Mask::SHOTS)) {
        if content[element].gives.is_some_and(|status| content[status].burns.is_some()) {
            crowd.visit(at.centre(), Vec2::ZERO, |_, member| {
                let is_here = matches!(member.collider, Collider::Prop { .. }) && Tile::at(member.at) == at;
                touches.extend(is_here.then_some(BodyTouched { element, target: member.entity }));
            });
        }
    }
    while let Some(BodyTouched { element, target }) = touches.pop() {
        let Ok((&id, &kind, &body, room, health, mut statuses)) = bearers.get_mut(target) else { continue };
        let def = &content[element];
        let Some(status) = statuses.outcome(def).filter(|_| health.is_alive()) else { continue };
        let is_new = !statuses.has(status);
        if let Some(prop) = kind.prop(&content) {
            if let Some(time) =
                prop.burn_time.as_ref().filter(|_| content[status].burns.is_some() && statuses.0.is_empty())
            {
                statuses.give(&content, status, time.ticks());
                effects.trigger(&prop.triggers, &On::Burn, Origin::of(id, kind, &body, room.0));
            }
            continue;
        }
        statuses.give(&content, status, content[status].lasts.ticks());
        // It jumps only from one whom it has just caught, so it never comes back.
        let Some(jump) = def.jumps.as_ref().filter(|jump| is_new && statuses.has(status) && statuses.has(jump.between))
        else {
            continue;
        };
        crowd.visit(body.at, Vec2::splat(jump.range.0), |_, other| {
            let conducts =
                bearers.get(other.entity).is_ok_and(|(.., theirs)| theirs.has(jump.between) && !theirs.has(status));
            if conducts
                && other.at.distance(body.at) <= jump.range.0
                && terrain.sees(body.at, other.at)
                && !touches.iter().any(|touch| touch.target == other.entity)
            {
                touches.push(BodyTouched { element, target: other.entity });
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
            let damage = match (kind, &content[held.status].hurts) {
                (Kind::Prop(_), _) => is_over.then_some(u32::MAX),
                (_, hurts) => hurts.as_ref().filter(|hurts| hurts.every.beats_at(held.age)).map(|hurts| hurts.damage.0),
            };
            harm.extend(
                damage.map(|damage| (id, Hit { target, damage, push: Vec2::ZERO, cause: Cause::Status(held.status) })),
            );
            !is_over && health.is_alive()
        });
    }
    harm.sort_by_key(|&(id, _)| id);
    hits.write_batch(harm.into_iter().map(|(_, hit)| hit));
}
