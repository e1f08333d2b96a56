//! Reads a field of stored state, and leaves out whatever names a definition that has gone.
//!
//! These are for `#[serde(deserialize_with = "…")]`.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::scope;

/// Written as a `T`, and read as `None` if some of that has gone.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MaybeMissing<T>(pub Option<T>);

impl<T: Serialize> Serialize for MaybeMissing<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.as_ref().expect("only what is there is written").serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for MaybeMissing<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        scope::without_stand_ins(|| T::deserialize(deserializer)).map(Self)
    }
}

pub(crate) fn option<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Option<T>, D::Error> {
    Ok(MaybeMissing::<Option<T>>::deserialize(deserializer)?.0.flatten())
}

pub(crate) fn list<'de, D: Deserializer<'de>, L>(deserializer: D) -> Result<L, D::Error>
where
    L: IntoIterator<Item: Deserialize<'de>> + FromIterator<L::Item>,
{
    Ok(Vec::<MaybeMissing<L::Item>>::deserialize(deserializer)?.into_iter().filter_map(|item| item.0).collect())
}

pub(crate) fn map<'de, D: Deserializer<'de>, K, V>(deserializer: D) -> Result<BTreeMap<K, V>, D::Error>
where
    K: Deserialize<'de> + Ord,
    V: Deserialize<'de>,
{
    let entries = BTreeMap::<MaybeMissing<K>, MaybeMissing<V>>::deserialize(deserializer)?;
    Ok(entries.into_iter().filter_map(|(key, value)| key.0.zip(value.0)).collect())
}
