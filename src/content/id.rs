//! Typed handles to definitions, and the maps that content files write them in.

use std::cmp::Ordering;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use rand::{Rng, seq::IndexedRandom};
use serde::de::{DeserializeOwned, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Def;
use super::scope::{self, At, Place};
use super::stored;
use super::text::nfc;
use super::units::Weight;

/// The index of a `T` in `Content`, written in files as its name. Only loading makes one, so it is always valid.
pub(crate) struct Id<T>(u32, PhantomData<fn() -> T>);

impl<T> Id<T> {
    pub(super) fn new(index: usize) -> Self {
        Self(index as u32, PhantomData)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

// These are written out because a derive would ask the same of `T`.
impl<T> Copy for Id<T> {}
impl<T> Eq for Id<T> {}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl<T> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

impl<T: Def> Serialize for Id<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        stored::serialize_id(T::KIND, self.0, serializer)
    }
}

impl<'de, T: Def> Deserialize<'de> for Id<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return stored::read_index(T::KIND, deserializer).map(Self::new);
        }
        Ok(Self::new(scope::resolve(T::KIND, &At::deserialize(deserializer)?)))
    }
}

/// A map in the order in which it is written. A key that is given twice is an error.
#[derive(Clone, Debug)]
pub(crate) struct Entries<K, V>(pub Vec<(At<K>, V)>);

impl<K, V> Default for Entries<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K, V> Entries<K, V> {
    pub fn iter(&self) -> impl Iterator<Item = (&K, &V)> {
        self.0.iter().map(|(key, value)| (&key.value, value))
    }

    pub fn get(&self, wanted: &K) -> Option<&V>
    where
        K: PartialEq,
    {
        self.iter().find(|(key, _)| *key == wanted).map(|(_, value)| value)
    }
}

impl<'de, K: DeserializeOwned, V: Deserialize<'de>> Deserialize<'de> for Entries<K, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de, K: DeserializeOwned, V: Deserialize<'de>> Visitor<'de> for Entries<K, V> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        let mut seen = std::collections::BTreeSet::new();
        while let Some(scope::Spelt(key)) = map.next_key()? {
            if !seen.insert(nfc(key.value)) {
                scope::report(&key.place, format!("{} is given twice", key.value));
            }
            self.0.push((key.parse()?, map.next_value()?));
        }
        Ok(self)
    }
}

/// Things to choose from, each with a weight. At least one weight is above zero.
#[derive(Clone, Debug)]
pub(crate) struct Weighted<T>(Entries<T, Weight>);

impl<T> Weighted<T> {
    pub fn choose(&self, rng: &mut impl Rng) -> &T {
        self.choose_where(rng, |_| true).expect("loading refuses weights that are all zero")
    }

    /// Adds `thing`, which asked for that at `place`.
    pub(super) fn admit(&mut self, thing: T, place: &Place, weight: Weight) {
        self.0.0.push((At { value: thing, place: place.clone() }, weight));
    }

    /// Chooses among the things that are `allowed`.
    pub fn choose_where(&self, rng: &mut impl Rng, allowed: impl Fn(&T) -> bool) -> Option<&T> {
        let weight = |(thing, weight): &(At<T>, Weight)| if allowed(thing) { weight.0 } else { 0 };
        self.0.0.choose_weighted(rng, weight).ok().map(|(thing, _)| &thing.value)
    }
}

impl<T> Deref for Weighted<T> {
    type Target = Entries<T, Weight>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T: DeserializeOwned> Weighted<T> {
    /// Reads one that may have no entries at all. Only `choose_where` is safe on that.
    pub(super) fn or_empty<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let entries = At::<Entries<T, Weight>>::deserialize(deserializer)?;
        Ok(if entries.value.0.is_empty() { Self(entries.value) } else { Self::checked(entries) })
    }

    fn checked(entries: At<Entries<T, Weight>>) -> Self {
        if entries.iter().all(|(_, weight)| weight.0 == 0) {
            scope::report(&entries.place, "nothing here has a weight above zero, so nothing could be chosen");
        }
        Self(entries.value)
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Weighted<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        At::deserialize(deserializer).map(Self::checked)
    }
}
