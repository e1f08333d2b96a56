//! Makes a dummy value of any type, to fill in for a missing field while the rest of its struct is checked.

use std::cell::Cell;
use std::iter;

use ron::Error;
use serde::de::value::{MapDeserializer, SeqDeserializer, StrDeserializer};
use serde::de::{DeserializeSeed, Deserializer, EnumAccess, IntoDeserializer, VariantAccess, Visitor};

/// The field names of a struct, or the variant names of an enum.
pub(super) type NameList = &'static [&'static str];

/// A dummy list has one element, since some lists may not be empty. From this depth on, lists are empty, so that
/// recursive types end.
const MAX_LIST_DEPTH: usize = 2;

thread_local! {
    static LIST_DEPTH: Cell<usize> = const { Cell::new(0) };
    static IS_ACTIVE: Cell<bool> = const { Cell::new(false) };
}

pub(super) fn make<'de, S: DeserializeSeed<'de>>(seed: S) -> Result<S::Value, Error> {
    let outer = IS_ACTIVE.replace(true);
    let value = seed.deserialize(Placeholder);
    IS_ACTIVE.set(outer);
    value
}

/// Whether a dummy value is being made. A dummy value has no source text.
pub(super) fn is_active() -> bool {
    IS_ACTIVE.get()
}

/// A deserializer that gives a dummy value for whatever is asked of it.
#[derive(Clone, Copy)]
struct Placeholder;

impl Placeholder {
    fn list<'de, V: Visitor<'de>>(length: usize, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(SeqDeserializer::<_, Error>::new(iter::repeat_n(Self, length)))
    }
}

impl IntoDeserializer<'_, Error> for Placeholder {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! visit_with {
    ($($method:ident => $visit:ident($($value:expr)?),)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            visitor.$visit($($value)?)
        }
    )*};
}

impl<'de> Deserializer<'de> for Placeholder {
    type Error = Error;

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 bytes byte_buf unit_struct identifier ignored_any
    }

    visit_with! {
        deserialize_any => visit_u64(1),
        deserialize_bool => visit_bool(false),
        deserialize_char => visit_char('a'),
        deserialize_str => visit_str("x"),
        deserialize_string => visit_str("x"),
        deserialize_option => visit_none(),
        deserialize_unit => visit_unit(),
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let depth = LIST_DEPTH.replace(LIST_DEPTH.get() + 1);
        let list = Self::list(usize::from(depth < MAX_LIST_DEPTH), visitor);
        LIST_DEPTH.set(depth);
        list
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_map(MapDeserializer::<_, Error>::new(iter::empty::<(Self, Self)>()))
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        Self::list(length, visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        Self::list(length, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: NameList,
        visitor: V,
    ) -> Result<V::Value, Error> {
        Self::list(fields.len(), visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: NameList,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_enum(PlaceholderVariant(variants.first().copied().unwrap_or_default()))
    }
}

/// Selects the enum variant that has this name.
struct PlaceholderVariant(&'static str);

impl<'de> EnumAccess<'de> for PlaceholderVariant {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        Ok((seed.deserialize(StrDeserializer::<Error>::new(self.0))?, self))
    }
}

impl<'de> VariantAccess<'de> for PlaceholderVariant {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(Placeholder)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        Placeholder::list(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: NameList, visitor: V) -> Result<V::Value, Error> {
        Placeholder::list(fields.len(), visitor)
    }
}
