//! The part of the floor that an effect makes dangerous. Telegraphs, the bot and `check` all use footprints.

use super::{BeamDef, Effect, On, Pattern, PropDef, Selector, effects_on};
use crate::content::units::Degrees;
use crate::content::{Content, Id};

/// About how far a prop slides when a mob kicks it, in tiles.
const KICK_LANE_LENGTH: f32 = 9.0;
/// How many `Become` effects in a row are followed when looking for a prop's damage.
const MAX_BECOME_DEPTH: u32 = 2;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Footprint {
    pub shape: FootprintShape,
    /// Seconds from the effect until it is dangerous.
    pub delay: f32,
    /// The damage that the effect does to one body, or that all the shots of one burst do.
    pub damage: f32,
}

/// Every shape starts at the effect's source, and points along its aim.
#[derive(Clone, Copy, Debug)]
pub(crate) enum FootprintShape {
    /// A sector of a circle.
    Slice {
        radius: f32,
        arc: Degrees,
    },
    /// A surface that is spilled.
    Pool {
        radius: f32,
    },
    /// A straight line that the source's own body passes along.
    Lunge {
        length: f32,
    },
    /// The source lands on the aim point.
    Leap,
    /// A thrown prop lands on the aim point.
    Impact,
    Shots(Pattern),
    Beam(Id<BeamDef>),
}

impl Footprint {
    /// The radius of a footprint that is centred on the source.
    pub fn radius(&self) -> Option<f32> {
        match self.shape {
            FootprintShape::Slice { radius, .. } | FootprintShape::Pool { radius } => Some(radius),
            FootprintShape::Lunge { .. } | FootprintShape::Leap | FootprintShape::Impact => None,
            FootprintShape::Shots(_) | FootprintShape::Beam(_) => None,
        }
    }
}

impl Effect {
    /// The footprint of this effect, ignoring nested effects. A `Per` number counts as if its counter or count were 1.
    pub fn footprint(&self, content: &Content) -> Option<Footprint> {
        let now = |shape, damage| Some(Footprint { shape, delay: 0.0, damage });
        match self {
            Self::Strike { radius, arc, damage, .. } => {
                now(FootprintShape::Slice { radius: radius.0, arc: *arc }, damage.value(|_| 1))
            }
            Self::Kick => now(FootprintShape::Lunge { length: KICK_LANE_LENGTH }, 1.0),
            Self::Spill(_, radius) | Self::Release(_, radius) => now(FootprintShape::Pool { radius: radius.0 }, 0.0),
            Self::Dash { distance, damage, .. } => now(FootprintShape::Lunge { length: distance.0 }, damage.0 as f32),
            Self::Leap(time) => Some(Footprint { shape: FootprintShape::Leap, delay: time.0, damage: 0.0 }),
            Self::Hurl { shot, .. } | Self::Throw(shot) => now(FootprintShape::Impact, content[*shot].damage.0 as f32),
            Self::Shoot(pattern) => {
                now(FootprintShape::Shots(*pattern), (content[pattern.shot].damage.0 * pattern.count.0) as f32)
            }
            Self::Imitate(shot) => now(FootprintShape::Shots(Pattern::single(*shot)), content[*shot].damage.0 as f32),
            Self::Beam(beam) => now(FootprintShape::Beam(*beam), content[*beam].damage.0 as f32),
            Self::Switch(..) | Self::Face | Self::Turn(_) | Self::As(..) | Self::Lift { .. } | Self::Dive(..) => None,
            Self::Refill
            | Self::Heal(_)
            | Self::Hurt(_)
            | Self::MaxHealth(_)
            | Self::Armour(_)
            | Self::Give(_)
            | Self::Cure(_) => None,
            Self::Coins(_) | Self::Keys(_) | Self::Charge(_) | Self::Sell | Self::Drop(..) | Self::Choice(..) => None,
            Self::Deflect { .. } | Self::Signal(_) | Self::Blink(_) | Self::Summon { .. } | Self::Raise { .. } => None,
            Self::Perish | Self::Become(_) | Self::Say(_) | Self::Portal | Self::Descend | Self::Sound(_) => None,
            Self::Add(..) | Self::Subtract(..) | Self::Set(..) => None,
            Self::Reroll
            | Self::Dip(_)
            | Self::Fuse
            | Self::Pawn(_)
            | Self::Discard
            | Self::Fling(_)
            | Self::Place { .. } => None,
            Self::To(..)
            | Self::From(..)
            | Self::If { .. }
            | Self::OneOf(_)
            | Self::Repeat { .. }
            | Self::After(..) => None,
        }
    }
}

/// The footprints of `effects` and of the nested effects that have the same source, in every branch.
pub(crate) fn footprints(content: &Content, effects: &[Effect]) -> Vec<Footprint> {
    let mut found = Vec::new();
    for effect in effects {
        found.extend(effect.footprint(content));
        let delay = match effect {
            Effect::From(selector, _) if *selector != Selector::Source => continue,
            Effect::After(time, _) => time.0,
            _ => 0.0,
        };
        let inner = effect.inner_lists().into_iter().flat_map(|list| footprints(content, list));
        found.extend(inner.map(|footprint| Footprint { delay: footprint.delay + delay, ..footprint }));
    }
    found
}

/// The radius in tiles of the blast or spill that follows from each of a prop's events.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct HazardRadii {
    pub on_end: Option<f32>,
    pub on_hit: Option<f32>,
    pub on_timer: Option<f32>,
}

impl PropDef {
    pub fn hazard_radii(&self, content: &Content) -> HazardRadii {
        let radius = |wanted| {
            self.footprints_on(content, wanted, MAX_BECOME_DEPTH).iter().filter_map(Footprint::radius).reduce(f32::max)
        };
        *self.hazard_radii.get_or_init(|| HazardRadii {
            on_end: radius(|on| *on == On::End),
            on_hit: radius(|on| *on == On::Hit),
            on_timer: radius(|on| matches!(on, On::After(_))),
        })
    }

    /// Whether the prop is a trap, can burn, runs into things, redirects beams, or makes any part of the floor dangerous.
    pub fn can_harm(&self, content: &Content) -> bool {
        self.is_trap()
            || self.burn_time.is_some()
            || self.redirects
            || self.moves.is_some_and(|moves| moves.damage.0 > 0)
            || !self.footprints_on(content, |_| true, MAX_BECOME_DEPTH).is_empty()
    }

    /// Includes the timed effects of the props that this one turns into, up to `depth` changes away.
    fn footprints_on(&self, content: &Content, wanted: fn(&On) -> bool, depth: u32) -> Vec<Footprint> {
        let mut found = Vec::new();
        for effect in effects_on(&self.triggers, wanted) {
            match *effect {
                Effect::Become(next) if depth > 0 => {
                    found.extend(content[next].footprints_on(content, |on| matches!(on, On::After(_)), depth - 1));
                }
                _ => found.extend(effect.footprint(content)),
            }
        }
        found
    }
}
