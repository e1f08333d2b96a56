//! Streams state into a hash that is the same on every platform.

use std::fmt::Error;

use serde::ser::{self, Serialize, Serializer};
use xxhash_rust::xxh3::Xxh3Default;

use super::ID_VARIANT;
use crate::content::read_context::Names;

/// Marker bytes for an absent value, a present value, and the end of a compound value.
const NONE_MARKER: u8 = 0;
const SOME_MARKER: u8 = 1;
const END_MARKER: u8 = 2;

/// A serializer that hashes values. It hashes the names of ids and variants, but not the names of fields.
pub(crate) struct StateHasher<'a> {
    names: &'a Names,
    hasher: Xxh3Default,
    id: IdPart<'a>,
}

/// Which part of an id the serializer expects next.
enum IdPart<'a> {
    None,
    Kind,
    Index(&'a [String]),
}

impl<'a> StateHasher<'a> {
    pub fn new(names: &'a Names) -> Self {
        Self { names, hasher: Xxh3Default::new(), id: IdPart::None }
    }

    pub fn add(&mut self, state: &(impl Serialize + ?Sized)) {
        state.serialize(self).expect("hashing does not fail");
    }

    pub fn finish(&self) -> u64 {
        self.hasher.digest()
    }

    fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.hasher.update(bytes);
        Ok(())
    }

    fn variant(&mut self, name: &str) -> Result<&mut Self, Error> {
        self.serialize_bytes(name.as_bytes()).map(|()| self)
    }
}

macro_rules! little_endian {
    ($($method:ident: $number:ty),*) => {$(
        fn $method(self, number: $number) -> Result<(), Error> {
            self.write(&number.to_le_bytes())
        }
    )*};
}

/// Defines the methods that start a compound value. They add nothing to the hash.
macro_rules! compound {
    ($($method:ident($($argument:ty),*)),*) => {$(
        fn $method(self, $(_: $argument),*) -> Result<Self, Error> {
            Ok(self)
        }
    )*};
}

type Name = &'static str;

impl Serializer for &mut StateHasher<'_> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    little_endian! {
        serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64, serialize_u8: u8,
        serialize_u16: u16, serialize_u64: u64, serialize_u128: u128
    }

    compound! {
        serialize_seq(Option<usize>), serialize_tuple(usize), serialize_tuple_struct(Name, usize),
        serialize_map(Option<usize>), serialize_struct(Name, usize)
    }

    fn serialize_u32(self, number: u32) -> Result<(), Error> {
        match std::mem::replace(&mut self.id, IdPart::None) {
            IdPart::Index(names) => self.serialize_bytes(names[number as usize].as_bytes()),
            _ => self.write(&number.to_le_bytes()),
        }
    }

    fn serialize_str(self, text: &str) -> Result<(), Error> {
        if let IdPart::Kind = self.id {
            self.id = IdPart::Index(&self.names[text]);
            return Ok(());
        }
        self.serialize_bytes(text.as_bytes())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<(), Error> {
        self.write(&(bytes.len() as u32).to_le_bytes()).and_then(|()| self.write(bytes))
    }

    fn serialize_f32(self, float: f32) -> Result<(), Error> {
        self.serialize_f64(float.into())
    }

    /// Adding zero turns -0 into 0. Platforms differ in which of the two `min` and `max` give.
    fn serialize_f64(self, float: f64) -> Result<(), Error> {
        self.write(&(float + 0.0).to_le_bytes())
    }

    fn serialize_bool(self, flag: bool) -> Result<(), Error> {
        self.serialize_u8(flag.into())
    }

    fn serialize_char(self, character: char) -> Result<(), Error> {
        self.serialize_u32(character.into())
    }

    fn serialize_none(self) -> Result<(), Error> {
        self.write(&[NONE_MARKER])
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Error> {
        self.write(&[SOME_MARKER]).and_then(|()| value.serialize(self))
    }

    fn serialize_unit(self) -> Result<(), Error> {
        Ok(())
    }

    fn serialize_unit_struct(self, _: Name) -> Result<(), Error> {
        Ok(())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_unit_variant(self, _: Name, _: u32, variant: Name) -> Result<(), Error> {
        self.serialize_bytes(variant.as_bytes())
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        _: u32,
        variant: Name,
        value: &T,
    ) -> Result<(), Error> {
        if variant == ID_VARIANT {
            self.id = IdPart::Kind;
            return value.serialize(self);
        }
        value.serialize(self.variant(variant)?)
    }

    fn serialize_tuple_variant(self, _: Name, _: u32, variant: Name, _: usize) -> Result<Self, Error> {
        self.variant(variant)
    }

    fn serialize_struct_variant(self, _: Name, _: u32, variant: Name, _: usize) -> Result<Self, Error> {
        self.variant(variant)
    }
}

/// Adds a marker before each part of a compound value, so that the length and any skipped fields affect the hash.
macro_rules! parts {
    ($($compound:ident { $($method:ident($($key:ty)?)),* } $($skip:ident)?;)*) => {$(
        impl ser::$compound for &mut StateHasher<'_> {
            type Ok = ();
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $(_: $key,)? part: &T) -> Result<(), Error> {
                self.serialize_some(part)
            })*

            $(fn $skip(&mut self, _: Name) -> Result<(), Error> {
                self.serialize_none()
            })?

            fn end(self) -> Result<(), Error> {
                self.write(&[END_MARKER])
            }
        }
    )*};
}

parts! {
    SerializeSeq { serialize_element() };
    SerializeTuple { serialize_element() };
    SerializeTupleStruct { serialize_field() };
    SerializeTupleVariant { serialize_field() };
    SerializeMap { serialize_key(), serialize_value() };
    SerializeStruct { serialize_field(Name) } skip_field;
    SerializeStructVariant { serialize_field(Name) } skip_field;
}
