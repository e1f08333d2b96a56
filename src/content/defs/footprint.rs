//! The part of the floor that an effect makes dangerous. Telegraphs, the bot and `check` all go by this.

use super::{Effect, Pattern, Selector};
use crate::content::Content;
use crate::content::units::Degrees;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Footprint {
    pub shape: FootprintShape,
    /// Seconds from the effect until it is dangerous.
    pub delay: f32,
    /// The damage that it does to one body, or that all the shots of one burst do.
    pub damage: f32,
}

/// Each starts at the effect's source, and points along its aim.
#[derive(Clone, Copy, Debug)]
pub(crate) enum FootprintShape {
    Slice {
        radius: f32,
        arc: Degrees,
    },
    /// A surface that is spilt.
    Pool {
        radius: f32,
    },
    /// The source's own body passes along it.
    Lunge {
        length: f32,
    },
    /// The source comes down at the place aimed at.
    Leap,
    /// Something else comes down there.
    Impact,
    Shots(Pattern),
}

impl Footprint {
    /// How far from the source it reaches, if it stays around that.
    pub fn radius(&self) -> Option<f32> {
        match self.shape {
            FootprintShape::Slice { radius, .. } | FootprintShape::Pool { radius } => Some(radius),
            FootprintShape::Lunge { .. } | FootprintShape::Leap | FootprintShape::Impact | FootprintShape::Shots(_) => {
                None
            }
        }
    }
}

impl Effect {
    /// That of the effect alone, without those written inside it. A number that varies counts as if its measure were 1.
    pub fn footprint(&self, content: &Content) -> Option<Footprint> {
        let now = |shape, damage| Some(Footprint { shape, delay: 0.0, damage });
        match self {
            Self::Strike { radius, arc, damage, .. } => {
                now(FootprintShape::Slice { radius: radius.0, arc: *arc }, damage.value(|_| 1))
            }
            Self::Spill(_, radius) => now(FootprintShape::Pool { radius: radius.0 }, 0.0),
            Self::Dash { distance, damage, .. } => now(FootprintShape::Lunge { length: distance.0 }, damage.0 as f32),
            Self::Leap(time) => Some(Footprint { shape: FootprintShape::Leap, delay: time.0, damage: 0.0 }),
            Self::Hurl { shot, .. } => now(FootprintShape::Impact, content[*shot].damage.0 as f32),
            Self::Shoot(pattern) => {
                now(FootprintShape::Shots(*pattern), (content[pattern.shot].damage.0 * pattern.count.0) as f32)
            }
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
            Self::To(..)
            | Self::From(..)
            | Self::If { .. }
            | Self::OneOf(_)
            | Self::Repeat { .. }
            | Self::After(..) => None,
        }
    }
}

/// Those of `effects` and of all inside them that happen at the same source. Every branch that may happen is included.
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
