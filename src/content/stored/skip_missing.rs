//! Reads a field of stored state, and leaves out whatever names a definition that the content no longer has.
//!
//! `option` and `list` are for `#[serde(deserialize_with = "…")]`, and `map` is for `#[serde(with = "…")]`.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The newtype name that makes the reader return a value together with whether any name in it is missing.
pub(super) const MAYBE_MISSING: &str = "$maybe missing";
/// Like [`MAYBE_MISSING`], for an entry of a list. The reader also records the entry if it is skipped.
pub(super) const LIST_ENTRY: &str = "$list entry";

/// Serialized as a `T`, and deserialized as `None` if the `T` names a missing definition.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MaybeMissing<T>(pub Option<T>);

impl<T: Serialize> Serialize for MaybeMissing<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.as_ref().expect("a missing value is never serialized").serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for MaybeMissing<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(MAYBE_MISSING, ValueAndMissingFlag(PhantomData))
    }
}

struct ListEntry<T>(Option<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for ListEntry<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(LIST_ENTRY, ValueAndMissingFlag(PhantomData)).map(|entry| Self(entry.0))
    }
}

struct ValueAndMissingFlag<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for ValueAndMissingFlag<T> {
    type Value = MaybeMissing<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("stored state")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut pair: A) -> Result<Self::Value, A::Error> {
        let value = pair.next_element()?;
        let is_missing = pair.next_element()?.ok_or_else(|| A::Error::invalid_length(1, &self))?;
        Ok(MaybeMissing(if is_missing { None } else { value }))
    }
}

pub(crate) fn option<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Option<T>, D::Error> {
    Ok(MaybeMissing::<Option<T>>::deserialize(deserializer)?.0.flatten())
}

pub(crate) fn list<'de, D: Deserializer<'de>, L>(deserializer: D) -> Result<L, D::Error>
where
    L: IntoIterator<Item: Deserialize<'de>> + FromIterator<L::Item>,
{
    Ok(Vec::<ListEntry<L::Item>>::deserialize(deserializer)?.into_iter().filter_map(|item| item.0).collect())
}

/// A map is stored as a list of pairs, since JSON keys must be strings.
pub(crate) mod map {
    use std::collections::BTreeMap;

    use serde::{Serialize, Serializer};

    pub(crate) use super::list as deserialize;

    pub(crate) fn serialize<S: Serializer>(
        map: &BTreeMap<impl Serialize, impl Serialize>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(map)
    }
}
