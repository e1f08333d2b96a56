//! A shot in flight: its stats after modifiers, and how it bounces, returns and splits.

use thin_vec::ThinVec;

use super::prelude::*;
use crate::content::defs::{Effects, ElementDef, Modifier, PropDef, ShotDef, Stat};
use crate::grid::Bounds;

/// The angle in radians between the splinters of a shot, and the fraction of its damage and range that each splinter
/// has.
const SPLINTER_ANGLE: f32 = 0.55;
const SPLINTER_FRACTION: f32 = 0.5;
/// The most splinters that a shot can have, with any number of modifiers.
const MAX_SPLINTERS: u8 = 12;
/// The range of a shot that is returning to its owner, in tiles.
const RETURN_RANGE: f32 = 25.0;

/// A shot in flight. Most shots are moved within [`Shots`] on every tick, so `ThinVec` is used to keep the struct
/// small.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Shot {
    pub def: Id<ShotDef>,
    pub at: Vec2,
    /// A unit vector.
    pub heading: Vec2,
    /// In tiles a second.
    pub speed: f32,
    /// The distance left to fly, in tiles.
    pub range: f32,
    /// The distance that the shot could fly when it was fired, in tiles.
    #[serde(rename = "span")]
    pub total_range: f32,
    pub age: Ticks,
    pub cause: Cause,
    pub owner: Option<SimId>,
    /// Whether a player's weapon fired the shot.
    pub is_wielded: bool,
    pub room: RoomId,
    /// Extra distance for the first step. A shot starts inside its shooter, so that it hits anything between there and
    /// the muzzle.
    #[serde(rename = "head_start")]
    pub muzzle_offset: f32,
    /// The entities that the shot has passed through, and will not hit again.
    #[serde(rename = "passed")]
    pub ignored: ThinVec<SimId>,
    /// The prop that was thrown as this shot.
    #[serde(rename = "cargo")]
    pub thrown_prop: Option<Id<PropDef>>,

    pub damage: f32,
    pub push: f32,
    /// Multiplies the shot's width.
    pub size: f32,
    pub elements: ThinVec<Id<ElementDef>>,
    /// The remaining pierces, bounces and splinters. They are narrow to keep a shot small.
    pub pierces: u16,
    pub bounces: u16,
    pub splinters: u8,
    /// The turn rates for homing and curving, in radians a second.
    pub homing: f32,
    pub curve: f32,
    #[serde(rename = "leg")]
    pub return_state: ReturnState,
    /// The effects of the shot's `OnEnd` modifiers.
    #[serde(default, deserialize_with = "skip_missing::list")]
    pub on_end: ThinVec<Id<Effects>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum ReturnState {
    OneWay,
    Outward,
    Homeward,
}

impl Shot {
    /// Whether a run could contain this shot. Some shots fly over walls, but none goes far beyond `floor`.
    pub fn is_possible(&self, floor: Bounds) -> bool {
        let is_near = floor.gap(self.at) < SANITY_LIMIT && self.heading.length() < 2.0;
        is_near
            && self.splinters <= MAX_SPLINTERS
            && [self.speed, self.size, self.muzzle_offset].iter().all(|number| (0.0..SANITY_LIMIT).contains(number))
    }

    /// Creates a shot. `range` is in tiles, before modifiers, and `modifiers` are those of the owner.
    pub fn new(content: &Content, id: Id<ShotDef>, origin: &Origin, range: f32, modifiers: &[Modifier]) -> Self {
        let def = &content[id];
        let all = || def.modifiers.iter().chain(modifiers);
        let range = range * Stat::Range.factor_from(all());
        let range =
            if def.flight.rules().is_thrown { origin.aim_distance.max(def.range.least.0).min(range) } else { range };
        let mut shot = Self {
            def: id,
            at: origin.at,
            heading: origin.aim,
            speed: (def.speed.0 * Stat::ShotSpeed.factor_from(all())).max(0.1),
            range,
            total_range: range,
            age: Ticks::ZERO,
            cause: origin.cause,
            owner: origin.owner,
            is_wielded: false,
            room: origin.room,
            muzzle_offset: 0.0,
            // Factions already protect the owner, except for `Faction::Room`. Any other source is listed here.
            ignored: if origin.source != origin.owner || origin.cause.faction() == Faction::Room {
                origin.source.into_iter().collect()
            } else {
                ThinVec::new()
            },
            thrown_prop: None,
            damage: def.damage.0 as f32 * Stat::Damage.factor_from(all()),
            push: def.push.0 * Stat::Push.factor_from(all()),
            size: Stat::ShotSize.factor_from(all()),
            elements: ThinVec::new(),
            pierces: 0,
            bounces: 0,
            splinters: 0,
            homing: 0.0,
            curve: 0.0,
            return_state: ReturnState::OneWay,
            on_end: ThinVec::new(),
        };
        shot.add_end_effects(&def.modifiers);
        for modifier in all() {
            match *modifier {
                Modifier::Pierce(count) => shot.pierces = shot.pierces.saturating_add(count.0 as u16),
                Modifier::Bounce(count) => shot.bounces = shot.bounces.saturating_add(count.0 as u16),
                Modifier::Split(count) => shot.splinters = (shot.splinters + count.0 as u8).min(MAX_SPLINTERS),
                Modifier::Home(rate) => shot.homing += rate.radians_in(1.0),
                Modifier::Curve(rate) => shot.curve += rate.radians_in(1.0),
                Modifier::Return if def.flight.rules().can_return => shot.return_state = ReturnState::Outward,
                Modifier::Element(element) if !shot.elements.contains(&element) => shot.elements.push(element),
                _ => {}
            }
        }
        shot
    }

    /// The shot that `prop` becomes when the source of `thrower` throws it from `from`, at a point `distance` tiles along
    /// `direction`.
    pub fn of_thrown_prop(
        content: &Content,
        id: Id<ShotDef>,
        prop: Id<PropDef>,
        thrower: &Origin,
        from: Vec2,
        direction: Vec2,
        distance: f32,
    ) -> Self {
        let origin = Origin {
            source: thrower.source,
            aim_distance: distance,
            ..Origin::at(from, thrower.room, Cause::Prop(prop)).aimed(direction)
        };
        Self { thrown_prop: Some(prop), ..Self::new(content, id, &origin, content[id].range.most.0, &[]) }
    }

    pub fn add_end_effects(&mut self, modifiers: &[Modifier]) {
        for modifier in modifiers {
            if let Modifier::OnEnd(effects) = modifier {
                self.on_end.push(effects.id());
            }
        }
    }

    /// The fraction of its range that the shot has flown, from 0 to 1.
    pub fn flight_progress(&self) -> f32 {
        1.0 - self.range / self.total_range.max(0.01)
    }

    /// Half the shot's width, in tiles.
    #[inline]
    pub fn half(&self, def: &ShotDef) -> f32 {
        def.width.0 * self.size / 2.0
    }

    /// Whether the shot has left the muzzle, and does not turn by itself: by returning, curving or homing.
    #[inline]
    pub fn is_in_straight_flight(&self) -> bool {
        // One test of the bits is faster than three comparisons with zero.
        self.muzzle_offset.to_bits() | self.curve.to_bits() | self.homing.to_bits() == 0
            && self.return_state != ReturnState::Homeward
    }

    pub fn set_range(&mut self, range: f32) {
        (self.range, self.total_range) = (range, range);
    }

    pub fn origin(&self) -> Origin {
        Origin {
            owner: self.owner,
            target: self.owner,
            aim: self.heading,
            ..Origin::at(self.at, self.room, self.cause)
        }
    }

    /// Uses up a bounce to continue along `heading`, ignoring only the entity `off`. Returns `false` if the shot cannot
    /// bounce.
    pub fn try_bounce(&mut self, heading: Vec2, off: Option<SimId>) -> bool {
        if self.bounces == 0 || self.return_state == ReturnState::Homeward {
            return false;
        }
        self.bounces -= 1;
        self.heading = heading;
        self.ignored = off.into_iter().collect();
        self.range = self.range.max(self.total_range / 2.0);
        true
    }

    /// Starts the flight back to the owner, if this is a returning shot on its way out. Returns whether it did.
    pub fn try_return(&mut self) -> bool {
        let returns = self.return_state == ReturnState::Outward && self.owner.is_some();
        if returns {
            (self.return_state, self.range, self.heading) = (ReturnState::Homeward, RETURN_RANGE, -self.heading);
            self.ignored.clear();
        }
        returns
    }

    /// Adds splinters around `heading` to `into`. A shot splits only once, and its splinters neither split nor return.
    pub fn splinter(&mut self, heading: Vec2, into: &mut Vec<Self>) {
        let count = std::mem::take(&mut self.splinters);
        into.extend((0..count).map(|index| {
            let angle = (index as f32 - (count - 1) as f32 / 2.0) * SPLINTER_ANGLE;
            let range = self.total_range * SPLINTER_FRACTION;
            Self {
                heading: Vec2::from_angle(angle).rotate(heading),
                range,
                total_range: range,
                age: Ticks::ZERO,
                thrown_prop: None,
                damage: self.damage * SPLINTER_FRACTION,
                push: self.push * SPLINTER_FRACTION,
                size: self.size * 0.75,
                return_state: ReturnState::OneWay,
                ..self.clone()
            }
        }));
    }
}

/// New shots are dropped while this many are in flight.
pub(crate) const MAX_SHOTS: usize = 20_000;

/// Every shot, in the order of firing.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Shots(#[serde(deserialize_with = "skip_missing::list")] pub Vec<Shot>);

impl Shots {
    pub fn add(&mut self, shots: impl IntoIterator<Item = Shot>) {
        self.0.extend(shots.into_iter().take(MAX_SHOTS.saturating_sub(self.0.len())));
    }
}
