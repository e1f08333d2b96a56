//! The numbers that content is written in. Each type states its range, and a value outside it is an error.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::RangeInclusive;

use rand::{Rng, RngExt};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::read_context::{self, RawText, Spanned};

/// Steps of the simulation in a second.
pub(crate) const TICK_RATE: u32 = 60;
/// Seconds in a step of the simulation.
pub(crate) const TICK: f32 = 1.0 / TICK_RATE as f32;

/// The time that a person needs to react, in seconds. Every danger is shown for at least this long.
pub(crate) const MIN_WARNING: f32 = 0.35;

/// A length of time in the simulation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Ticks(pub u32);

impl Ticks {
    pub const ZERO: Self = Self(0);

    pub const fn from_secs(secs: f32) -> Self {
        Self((secs * TICK_RATE as f32 + 0.5) as u32)
    }

    pub fn secs(self) -> f32 {
        self.0 as f32 * TICK
    }

    pub fn is_zero(self) -> bool {
        self.0 == 0
    }

    /// Subtracts one tick, and returns whether the time has run out.
    pub fn count_down(&mut self) -> bool {
        self.0 = self.0.saturating_sub(1);
        self.is_zero()
    }
}

/// Formats the time as `mm:ss`.
impl Display for Ticks {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let secs = self.0 / TICK_RATE;
        write!(f, "{:02}:{:02}", secs / 60, secs % 60)
    }
}

/// Reads a number. A value outside `range` is reported and replaced by the range's minimum.
fn bounded<'de, T, D>(deserializer: D, quantity: &str, range: RangeInclusive<T>) -> Result<T, D::Error>
where
    T: serde::de::DeserializeOwned + PartialOrd + Display + Copy,
    D: Deserializer<'de>,
{
    if !deserializer.is_human_readable() {
        let value = T::deserialize(deserializer)?;
        return if range.contains(&value) {
            Ok(value)
        } else {
            Err(serde::de::Error::custom(format!("{value} is not {quantity}")))
        };
    }
    let RawText(text) = RawText::deserialize(deserializer)?;
    Ok(ron::from_str(text.value).ok().filter(|value| range.contains(value)).unwrap_or_else(|| {
        read_context::report(&text.span, format!("expected {quantity} from {} to {}", range.start(), range.end()));
        *range.start()
    }))
}

/// The schema of a number that [`bounded`] reads.
fn bounded_schema<T: Serialize>(quantity: &str, range: RangeInclusive<T>) -> Schema {
    let json_type = if serde_json::json!(range.start()).is_f64() { "number" } else { "integer" };
    json_schema!({"type": json_type, "minimum": range.start(), "maximum": range.end(), "x-quantity": quantity})
}

/// If `value` is a float, gives it no more digits than an `f32` has. Widened to `f64`, 0.2 would be 0.200000003.
pub(super) fn shorten_float(value: &mut serde_json::Value) {
    if value.is_f64() {
        *value = value.as_f64().and_then(|float| (float as f32).to_string().parse::<f64>().ok()).into();
    }
}

/// Declares number types. A row gives the type, its allowed range, and the phrase that names it in error messages.
macro_rules! quantities {
    ($($(#[$doc:meta])* $name:ident($inner:ty) = $range:expr, $quantity:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize)]
        #[serde(transparent)]
        pub(crate) struct $name(pub $inner);

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                bounded(deserializer, $quantity, $range).map(Self)
            }
        }

        impl JsonSchema for $name {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                bounded_schema::<$inner>($quantity, $range)
            }
        }
    )*};
}

quantities! {
    Tiles(f32) = 0.0..=60.0, "a distance in tiles";
    /// The width of a creature's body.
    BodyWidth(f32) = 0.2..=4.0, "a width in tiles";
    /// The width of a hurt box, prop or shot.
    Width(f32) = 0.05..=4.0, "a width in tiles";
    /// The distance to its target at which an enemy starts an attack. The camera always shows this far.
    Reach(f32) = 0.5..=10.0, "a range in tiles";
    Speed(f32) = 0.1..=60.0, "a speed in tiles a second";
    /// The speed that a push gives to a body of mass 1. A negative value pulls.
    Impulse(f32) = -100.0..=100.0, "a push in tiles a second";
    Mass(f32) = 0.1..=1000.0, "a mass";
    Secs(f32) = 0.0..=600.0, "a time in seconds";
    /// How long an attack is telegraphed.
    Windup(f32) = MIN_WARNING..=10.0, "a wind-up in seconds";
    /// The interval of something that repeats.
    IntervalSecs(f32) = 0.05..=60.0, "an interval in seconds";
    /// How far a surface or a patch of props spreads from its source.
    Spill(f32) = 0.5..=12.0, "a radius in tiles";
    /// The radius of a light.
    LightRadius(f32) = 0.5..=8.0, "a radius in tiles";
    Offset(i32) = -6..=6, "a whole number of tiles";
    /// A weapon's rate of fire.
    Rate(f32) = 0.1..=60.0, "a rate in shots a second";
    Degrees(f32) = -360.0..=360.0, "an angle in degrees";
    /// An angular speed.
    Turning(f32) = -1440.0..=1440.0, "a rate of turn in degrees a second";
    Fraction(f32) = 0.0..=1.0, "a fraction";
    Factor(f32) = 0.0..=10.0, "a factor";
    /// The factor on a counter or a count.
    Multiplier(f32) = 0.0..=10_000.0, "a multiplier";
    Scale(f32) = 0.25..=4.0, "a scale";
    /// A signed distance.
    Shift(f32) = -8.0..=8.0, "a distance in tiles";
    /// An offset within a sprite, at 64 units to a tile.
    SpriteUnits(f32) = -512.0..=512.0, "a distance in SVG units";
    Hertz(f32) = 20.0..=20000.0, "a frequency in hertz";
    /// The duration of one layer of a sound, or the delay before it.
    SoundSecs(f32) = 0.0..=5.0, "a time in seconds";
    Tempo(f32) = 40.0..=240.0, "a tempo in beats a minute";
    Octaves(i32) = -2..=3, "a whole number of octaves";
    /// A stereo position, from -1 on the left to 1 on the right.
    Pan(f32) = -1.0..=1.0, "a place in stereo";
    /// The speed along one axis at which a tileset's ambient particles move.
    Drift(f32) = -5.0..=5.0, "a speed in tiles a second";
    /// The relative chance of one choice in a random draw.
    Weight(u32) = 0..=10_000, "a whole weight";
    Points(u32) = 0..=100_000, "a whole number of points";
    MaxHealth(u32) = 1..=100_000, "a whole number of health points";
}

impl From<Points> for f32 {
    fn from(points: Points) -> Self {
        points.0 as f32
    }
}

impl From<Factor> for f32 {
    fn from(factor: Factor) -> Self {
        factor.0
    }
}

impl<const MIN: u32, const MAX: u32> From<Count<MIN, MAX>> for f32 {
    fn from(count: Count<MIN, MAX>) -> Self {
        count.0 as f32
    }
}

impl Secs {
    pub fn ticks(self) -> Ticks {
        Ticks::from_secs(self.0)
    }
}

impl IntervalSecs {
    /// Whether `age` is a whole number of intervals.
    pub fn elapses_at(self, age: Ticks) -> bool {
        age.0.is_multiple_of(Ticks::from_secs(self.0).0)
    }
}

impl Turning {
    /// The angle turned in `secs` seconds, in radians.
    pub fn radians_in(self, secs: f32) -> f32 {
        Degrees(self.0 * secs).radians()
    }
}

impl Degrees {
    pub fn radians(self) -> f32 {
        self.0 * (std::f32::consts::PI / 180.0)
    }
}

/// A whole number from `MIN` to `MAX`. The default is `MIN`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(transparent)]
pub(crate) struct Count<const MIN: u32, const MAX: u32>(pub u32);

impl<const MIN: u32, const MAX: u32> Default for Count<MIN, MAX> {
    fn default() -> Self {
        Self(MIN)
    }
}

impl<'de, const MIN: u32, const MAX: u32> Deserialize<'de> for Count<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        bounded(deserializer, "a whole number", MIN..=MAX).map(Self)
    }
}

/// A number such as `3`, or a range such as `(2, 4)` with both ends included.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Between<T> {
    pub least: T,
    pub most: T,
}

impl<const MIN: u32, const MAX: u32> Between<Count<MIN, MAX>> {
    pub fn roll(self, rng: &mut impl Rng) -> u32 {
        rng.random_range(self.least.0..=self.most.0)
    }
}

impl Between<Secs> {
    pub fn roll(self, rng: &mut impl Rng) -> Ticks {
        Ticks(rng.random_range(self.least.ticks().0..=self.most.ticks().0))
    }
}

impl<T: Serialize> Serialize for Between<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.least, &self.most).serialize(serializer)
    }
}

impl<'de, T: serde::de::DeserializeOwned + PartialOrd + Copy> Deserialize<'de> for Between<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return Deserialize::deserialize(deserializer).map(|(least, most)| Self { least, most });
        }
        let RawText(text) = RawText::deserialize(deserializer)?;
        if !text.is_tuple() {
            return text.parse().map(|Spanned { value, .. }| Self { least: value, most: value });
        }
        let Spanned { value: (least, most), span } = text.parse::<(T, T), _>()?;
        if least > most {
            read_context::report(&span, "this range is backwards: the smaller number comes first");
            return Ok(Self { least, most: least });
        }
        Ok(Self { least, most })
    }
}

/// An sRGB colour, written as `"#rrggbb"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Colour(pub [u8; 3]);

impl Serialize for Colour {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [red, green, blue] = self.0;
        serializer.collect_str(&format_args!("#{red:02x}{green:02x}{blue:02x}"))
    }
}

impl<'de> Deserialize<'de> for Colour {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = Spanned::<String>::deserialize(deserializer)?;
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
        let Some(value) = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()) else {
            read_context::report(&text.span, "expected a colour such as \"#3ee6a8\"");
            return Ok(Self::default());
        };
        let [_, rgb @ ..] = value.to_be_bytes();
        Ok(Self(rgb))
    }
}
