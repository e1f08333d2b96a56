//! The two kinds of map in content files: an ordered map, and a table of weighted choices.

use std::fmt;
use std::ops::Deref;
use std::sync::OnceLock;

use rand::distr::weighted::WeightedIndex;
use rand::prelude::*;
use serde::de::{DeserializeOwned, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::read_context::{self, FileSpan, Spanned};
use super::text::nfc;
use super::units::Weight;

/// A map that keeps the order of the file. A duplicate key is an error.
#[derive(Clone, Debug)]
pub(crate) struct Entries<K, V>(pub Vec<(Spanned<K>, V)>);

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
        while let Some(read_context::RawText(key)) = map.next_key()? {
            if !seen.insert(nfc(key.value)) {
                read_context::report(&key.span, format!("{} is given twice", key.value));
            }
            self.0.push((key.parse()?, map.next_value()?));
        }
        Ok(self)
    }
}

/// Choices with weights, for a random draw. At least one weight is above zero.
#[derive(Clone, Debug)]
pub(crate) struct Weighted<T> {
    entries: Entries<T, Weight>,
    /// Made on the first draw.
    distribution: OnceLock<WeightedIndex<u32>>,
}

impl<T> Weighted<T> {
    fn new(entries: Entries<T, Weight>) -> Self {
        Self { entries, distribution: OnceLock::new() }
    }

    pub fn choose(&self, rng: &mut impl Rng) -> &T {
        let weights = || WeightedIndex::new(self.iter().map(|(_, weight)| weight.0));
        let distribution =
            self.distribution.get_or_init(|| weights().expect("loading refuses weights that are all zero"));
        &self.entries.0[rng.sample(distribution)].0.value
    }

    /// Adds a `choice` whose own definition asks to be in this table, in its `joins` field. `span` is that field's place.
    pub(super) fn push(&mut self, choice: T, span: &FileSpan, weight: Weight) {
        self.entries.0.push((Spanned { value: choice, span: span.clone() }, weight));
        self.distribution.take();
    }

    /// Draws one of the choices that `allowed` accepts. `None` if their weights are all zero.
    pub fn choose_where(&self, rng: &mut impl Rng, allowed: impl Fn(&T) -> bool) -> Option<&T> {
        self.choose_scaled(rng, |choice| allowed(choice).into())
    }

    /// Draws one of the choices, with each weight multiplied by `scale`. `None` if the products are all zero.
    pub fn choose_scaled(&self, rng: &mut impl Rng, scale: impl Fn(&T) -> u32) -> Option<&T> {
        let weight = |(choice, weight): &(Spanned<T>, Weight)| weight.0 * scale(choice);
        self.entries.0.choose_weighted(rng, weight).ok().map(|(choice, _)| &choice.value)
    }
}

impl<T> Deref for Weighted<T> {
    type Target = Entries<T, Weight>;

    fn deref(&self) -> &Self::Target {
        &self.entries
    }
}

impl<T: DeserializeOwned> Weighted<T> {
    /// Deserializes a table that may be empty. Use `choose_where` on the result, since `choose` would panic.
    pub(super) fn or_empty<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let entries = Spanned::<Entries<T, Weight>>::deserialize(deserializer)?;
        Ok(if entries.value.0.is_empty() { Self::new(entries.value) } else { Self::checked(entries) })
    }

    fn checked(entries: Spanned<Entries<T, Weight>>) -> Self {
        if entries.iter().all(|(_, weight)| weight.0 == 0) {
            read_context::report(&entries.span, "nothing here has a weight above zero, so nothing could be chosen");
        }
        Self::new(entries.value)
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Weighted<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Spanned::deserialize(deserializer).map(Self::checked)
    }
}
