//! Wraps RON's deserializer to learn what was expected where reading failed, and every field that a struct lacks.
//!
//! A derived `Deserialize` stops at the first missing field. To find the next, the text is read again with a
//! placeholder for each field that is known to be missing.

use std::cell::Cell;
use std::fmt;

use serde::Deserialize;
use serde::de::value::StrDeserializer;
use serde::de::{DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess, VariantAccess, Visitor};

use super::placeholder::{self, NameList};
use crate::content::text::nfc;

/// The innermost struct or enum that was being read when an error occurred.
#[derive(Clone, Copy)]
pub(super) enum FailedContainer {
    /// `index` numbers the structs in the order in which their reading began.
    Struct {
        index: usize,
        fields: NameList,
    },
    Enum {
        variants: NameList,
    },
}

/// The state of one pass over a text.
#[derive(Default)]
pub(super) struct Tracker {
    /// How many structs have been entered so far, which is the index of the next struct.
    structs_begun: Cell<usize>,
    pub failed: Cell<Option<FailedContainer>>,
    /// The index of a struct, and the fields to fill in for it. Reading stops after that struct.
    fields_to_fill: Option<(usize, Vec<&'static str>)>,
}

impl Tracker {
    /// A tracker that supplies placeholders for `fields` of the struct numbered `index`.
    pub fn filling(index: usize, fields: Vec<&'static str>) -> Self {
        Self { fields_to_fill: Some((index, fields)), ..Self::default() }
    }

    pub fn wrap<T>(&self, inner: T) -> Tracked<'_, T> {
        Tracked { inner, tracker: self }
    }

    /// Keeps only the first failure, which is the innermost.
    fn record_failure(&self, failed: FailedContainer) {
        self.failed.set(self.failed.get().or(Some(failed)));
    }

    fn begin_struct<V>(&self, inner: V) -> StructVisitor<'_, V> {
        let index = self.structs_begun.replace(self.structs_begun.get() + 1);
        StructVisitor { inner, tracker: self, index }
    }
}

/// Wraps a deserializer, visitor, seed or accessor, and passes the [`Tracker`] on to the values inside.
pub(super) struct Tracked<'t, T> {
    inner: T,
    tracker: &'t Tracker,
}

macro_rules! forward {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
            self.inner.$method(visitor)
        }
    )*};
}

macro_rules! forward_wrapped {
    ($($method:ident($($argument:ident: $type:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $($argument: $type,)* visitor: V) -> Result<V::Value, D::Error> {
            self.inner.$method($($argument,)* self.tracker.wrap(visitor))
        }
    )*};
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Tracked<'_, D> {
    type Error = D::Error;

    forward! {
        deserialize_any deserialize_ignored_any deserialize_identifier deserialize_unit deserialize_bool
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
        deserialize_f32 deserialize_f64 deserialize_char deserialize_str deserialize_bytes deserialize_byte_buf
    }

    forward_wrapped! {
        deserialize_option()
        deserialize_seq()
        deserialize_map()
        deserialize_tuple(length: usize)
        deserialize_newtype_struct(name: &'static str)
        deserialize_tuple_struct(name: &'static str, length: usize)
    }

    /// Composes accents, so that tags, labels and the names of states match however they were typed.
    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        let text = String::deserialize(self.inner)?;
        let composed = nfc(&text).into_owned();
        // NFC also replaces some single characters with equivalents. Those may be tile glyphs in a template, which must
        // not change, so the composed text is used only if it is shorter.
        visitor.visit_string(if composed.chars().count() < text.chars().count() { composed } else { text })
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value, D::Error> {
        self.inner.deserialize_unit_struct(name, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: NameList,
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        let Self { inner, tracker } = self;
        let visitor = tracker.begin_struct(visitor);
        let failed = FailedContainer::Struct { index: visitor.index, fields };
        inner.deserialize_struct(name, fields, visitor).inspect_err(|_| tracker.record_failure(failed))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: NameList,
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        let Self { inner, tracker } = self;
        let result = inner.deserialize_enum(name, variants, tracker.wrap(visitor));
        result.inspect_err(|_| tracker.record_failure(FailedContainer::Enum { variants }))
    }
}

/// Forwards only the methods that RON calls from the `deserialize_*` methods above that wrap their visitor.
impl<'de, V: Visitor<'de>> Visitor<'de> for Tracked<'_, V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.inner.expecting(f)
    }

    fn visit_borrowed_str<E: Error>(self, text: &'de str) -> Result<V::Value, E> {
        self.inner.visit_borrowed_str(text)
    }

    fn visit_none<E: Error>(self) -> Result<V::Value, E> {
        self.inner.visit_none()
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<V::Value, D::Error> {
        self.inner.visit_some(self.tracker.wrap(deserializer))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, deserializer: D) -> Result<V::Value, D::Error> {
        self.inner.visit_newtype_struct(self.tracker.wrap(deserializer))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, seq: A) -> Result<V::Value, A::Error> {
        self.inner.visit_seq(self.tracker.wrap(seq))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<V::Value, A::Error> {
        self.inner.visit_map(self.tracker.wrap(map))
    }

    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<V::Value, A::Error> {
        self.inner.visit_enum(self.tracker.wrap(data))
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Tracked<'_, S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<S::Value, D::Error> {
        self.inner.deserialize(self.tracker.wrap(deserializer))
    }
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Tracked<'_, A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        self.inner.next_element_seed(self.tracker.wrap(seed))
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Tracked<'_, A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        self.inner.next_key_seed(self.tracker.wrap(seed))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.inner.next_value_seed(self.tracker.wrap(seed))
    }
}

impl<'de, 't, A: EnumAccess<'de>> EnumAccess<'de> for Tracked<'t, A> {
    type Error = A::Error;
    type Variant = Tracked<'t, A::Variant>;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self::Variant), A::Error> {
        let (name, variant) = self.inner.variant_seed(seed)?;
        Ok((name, self.tracker.wrap(variant)))
    }
}

impl<'de, A: VariantAccess<'de>> VariantAccess<'de> for Tracked<'_, A> {
    type Error = A::Error;

    fn unit_variant(self) -> Result<(), A::Error> {
        self.inner.unit_variant()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, A::Error> {
        self.inner.newtype_variant_seed(self.tracker.wrap(seed))
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, A::Error> {
        self.inner.tuple_variant(length, self.tracker.wrap(visitor))
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: NameList, visitor: V) -> Result<V::Value, A::Error> {
        let Self { inner, tracker } = self;
        let visitor = tracker.begin_struct(visitor);
        let failed = FailedContainer::Struct { index: visitor.index, fields };
        inner.struct_variant(fields, visitor).inspect_err(|_| tracker.record_failure(failed))
    }
}

/// Visits the struct numbered `index`, and supplies placeholders if the tracker has fields to fill in for that struct.
struct StructVisitor<'t, V> {
    inner: V,
    tracker: &'t Tracker,
    index: usize,
}

impl<'de, V: Visitor<'de>> Visitor<'de> for StructVisitor<'_, V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.inner.expecting(f)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<V::Value, A::Error> {
        let fields_to_fill: &[&str] = match &self.tracker.fields_to_fill {
            Some((index, fields)) if *index == self.index => fields,
            _ => &[],
        };
        let value = self.inner.visit_map(FilledFields { inner: map, tracker: self.tracker, fields_to_fill })?;
        if fields_to_fill.is_empty() { Ok(value) } else { Err(A::Error::custom("no other field is missing")) }
    }
}

/// Yields placeholders for the fields in `fields_to_fill`, and then the fields that are written in the text.
struct FilledFields<'t, A> {
    inner: A,
    tracker: &'t Tracker,
    fields_to_fill: &'t [&'static str],
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for FilledFields<'_, A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        match self.fields_to_fill.first() {
            Some(field) => seed.deserialize(StrDeserializer::<A::Error>::new(field)).map(Some),
            None => self.inner.next_key_seed(seed),
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        match self.fields_to_fill.split_off_first() {
            Some(_) => placeholder::make(seed).map_err(A::Error::custom),
            None => self.inner.next_value_seed(self.tracker.wrap(seed)),
        }
    }
}
