//! Reads state from JSON, resolving names and limiting numbers. The JSON is untrusted.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Deserializer;
use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeOwned, Error as _, IntoDeserializer, Visitor};
use serde_json::{Error, Value};

use super::skip_missing::{LIST_ENTRY, MAYBE_MISSING};
use super::skipped::{SkippedEntries, SkippedEntry};
use crate::content::read_context::Names;
use crate::content::text::nfc;

/// The limit on every count, time and distance in stored state, so that adding two cannot overflow.
pub(crate) const MAX_COUNT: u32 = 1_000_000_000;
/// Passed to [`read_index`] for the position of a room on its floor.
pub(crate) const ROOM_INDEX: &str = "$room";

/// Deserializes stored state, and resolves its names against the loaded content.
pub(crate) struct Reader<'a> {
    names: &'a Names,
    /// For each kind, the index that replaces a missing name. The default is 0.
    pub fallbacks: BTreeMap<&'static str, usize>,
    /// How many rooms the floor has.
    pub rooms: usize,
    /// The kind and name of each missing definition, in the order of reading.
    missing: RefCell<Vec<(&'static str, String)>>,
    used_fallback: Cell<bool>,
    skipped: RefCell<SkippedEntries>,
}

impl<'a> Reader<'a> {
    pub fn new(names: &'a Names) -> Self {
        Self {
            names,
            fallbacks: BTreeMap::new(),
            rooms: usize::MAX,
            missing: RefCell::default(),
            used_fallback: Cell::new(false),
            skipped: RefCell::default(),
        }
    }

    /// A missing name is not an error. Fields that use [`skip_missing`](super::skip_missing) drop the value, and other
    /// fields get an index from `fallbacks`.
    pub fn read<T: DeserializeOwned>(&self, value: &Value) -> Result<T, Error> {
        self.skipped.take();
        T::deserialize(Node { value, reader: self })
    }

    /// The list entries that [`Self::read`] has just left out of `value`.
    pub fn take_skipped(&self, value: &Value) -> Vec<SkippedEntry> {
        self.skipped.take().locate_in(value)
    }

    /// The kind and name of each missing definition that has been read since this was last called.
    pub fn take_missing(&self) -> BTreeSet<(&'static str, String)> {
        self.missing.take().into_iter().collect()
    }

    fn resolve(&self, kind: &'static str, value: &Value) -> Result<usize, Error> {
        let name = value.as_str().ok_or_else(|| Error::custom(format!("expected the name of a {kind}")))?;
        let wanted = nfc(name);
        Ok(self.names[kind].binary_search_by(|other| other.as_str().cmp(&wanted)).unwrap_or_else(|_| {
            self.used_fallback.set(true);
            self.missing.borrow_mut().push((kind, name.into()));
            self.fallbacks.get(kind).copied().unwrap_or(0)
        }))
    }
}

/// Asks a [`Reader`] for the index of a definition of this `kind`, or of a room.
pub(crate) fn read_index<'de, D: Deserializer<'de>>(kind: &'static str, deserializer: D) -> Result<usize, D::Error> {
    struct Index;

    impl Visitor<'_> for Index {
        type Value = usize;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("an index")
        }

        fn visit_u64<E>(self, index: u64) -> Result<usize, E> {
            Ok(index as usize)
        }
    }

    deserializer.deserialize_newtype_struct(kind, Index)
}

#[derive(Clone, Copy)]
struct Node<'a> {
    value: &'a Value,
    reader: &'a Reader<'a>,
}

impl<'a> Node<'a> {
    fn child(self, value: &'a Value) -> Self {
        Self { value, ..self }
    }

    fn fields<'de>(
        self,
        fields: &'a serde_json::Map<String, Value>,
    ) -> MapDeserializer<'de, impl Iterator<Item = (&'a str, Self)>, Error> {
        MapDeserializer::new(fields.iter().map(move |(key, value)| (key.as_str(), self.child(value))))
    }

    /// Gives `visitor` a pair: the value, and whether any name in it is missing.
    fn with_missing_flag<'de, V: Visitor<'de>>(self, visitor: V, is_list_entry: bool) -> Result<V::Value, Error> {
        static FLAGS: [Value; 2] = [Value::Bool(false), Value::Bool(true)];
        let outer = self.reader.used_fallback.take();
        let missing_before = self.reader.missing.borrow().len();
        let flag = std::iter::once_with(|| self.child(&FLAGS[usize::from(self.reader.used_fallback.get())]));
        let result = visitor.visit_seq(SeqDeserializer::new([self].into_iter().chain(flag)));
        if self.reader.used_fallback.replace(outer) && is_list_entry {
            self.reader.skipped.borrow_mut().add(self.value, &self.reader.missing.borrow()[missing_before..]);
        }
        result
    }
}

impl IntoDeserializer<'_, Error> for Node<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Node<'_> {
    type Error = Error;

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct seq tuple
        tuple_struct map struct identifier ignored_any
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Value::Null => visitor.visit_unit(),
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::String(text) => visitor.visit_str(text),
            Value::Array(items) => {
                SeqDeserializer::new(items.iter().map(|item| self.child(item))).deserialize_any(visitor)
            }
            Value::Object(fields) => self.fields(fields).deserialize_any(visitor),
            // Version 1 snapshots can hold counts above the limit, so counts are clamped.
            Value::Number(number) if let Some(count) = number.as_u64() => {
                visitor.visit_u64(count.min(MAX_COUNT.into()))
            }
            Value::Number(number) => {
                match (number.as_i64(), number.as_f64().filter(|float| float.abs() <= MAX_COUNT.into())) {
                    (_, None) => Err(Error::custom("a number that no run could come to")),
                    (Some(whole), _) => visitor.visit_i64(whole),
                    (None, Some(float)) => visitor.visit_f64(float),
                }
            }
        }
    }

    /// A `u128` is the position of a random number generator, so [`MAX_COUNT`] does not apply.
    fn deserialize_u128<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_u64(self.value.as_u64().ok_or_else(|| Error::custom("expected a whole number"))?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.value.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value, Error> {
        match name {
            MAYBE_MISSING | LIST_ENTRY => self.with_missing_flag(visitor, name == LIST_ENTRY),
            ROOM_INDEX => match self.value.as_u64() {
                Some(room) if room < self.reader.rooms as u64 => visitor.visit_u64(room),
                _ => Err(Error::custom("a room that the floor does not have")),
            },
            kind if self.reader.names.contains_key(kind) => {
                visitor.visit_u64(self.reader.resolve(kind, self.value)? as u64)
            }
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.value {
            Value::String(variant) => visitor.visit_enum(variant.as_str().into_deserializer()),
            Value::Object(fields) => visitor.visit_enum(MapAccessDeserializer::new(self.fields(fields))),
            _ => self.deserialize_any(visitor),
        }
    }

    /// Ids and units use this to distinguish stored state from a content file.
    fn is_human_readable(&self) -> bool {
        false
    }
}
