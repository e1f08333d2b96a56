//! Parses slices of the current scope's file, and records their errors in the scope.

use std::fmt;
use std::marker::PhantomData;

use ron::error::{Error, SpannedError};
use ron::extensions::Extensions;
use ron::value::RawValue;
use serde::de::{DeserializeOwned, IgnoredAny, Visitor};
use serde::{Deserialize, Deserializer};

use super::tracked::{FailedContainer, Tracker};
use super::{At, Place, messages, offset, options, place_of, placeholder, report, with};
use crate::content::text::skip_header;

/// The message of a serde error that only aborts reading a definition, because the real error is already recorded.
const RECORDED: &str = "see the earlier error";
/// The special newtype name that makes the `ron` crate return a value's source text.
const RAW_VALUE: &str = "$ron::private::RawValue";

fn file_options() -> ron::Options {
    options().with_default_extension(with(|scope| scope.extensions))
}

/// Whether `Melee(reach: 1)` stands for `Melee((reach: 1))`.
fn unwraps_variants() -> bool {
    with(|scope| scope.extensions.contains(Extensions::UNWRAP_VARIANT_NEWTYPES))
}

/// Parses a content file's text, with detailed error messages.
pub(super) fn content<T: DeserializeOwned>(slice: &str) -> Option<T> {
    let tracker = Tracker::default();
    let error = match attempt::<T>(slice, &tracker) {
        Ok(value) => return Some(value),
        Err(error) => error,
    };
    let message = match (&error.code, tracker.failed.get()) {
        (Error::MissingStructField { field, .. }, Some(FailedContainer::Struct { index, .. })) => {
            messages::missing_fields(&missing_fields::<T>(slice, index, field))
        }
        (code, failed) => messages::describe(code, failed),
    };
    record(slice, &error, message);
    None
}

fn attempt<T: DeserializeOwned>(slice: &str, tracker: &Tracker) -> Result<T, SpannedError> {
    file_options().from_str_seed(slice, tracker.wrap(PhantomData::<T>))
}

/// Lists every missing field of the struct numbered `index`, given the `first` missing field.
fn missing_fields<T: DeserializeOwned>(slice: &str, index: usize, first: &'static str) -> Vec<&'static str> {
    let log = with(|scope| std::mem::take(&mut scope.log));
    let mut missing = vec![first];
    while let Err(SpannedError { code: Error::MissingStructField { field, .. }, .. }) =
        attempt::<T>(slice, &Tracker::filling(index, missing.clone()))
        && !missing.contains(&field)
    {
        missing.push(field);
    }
    with(|scope| scope.log = log);
    missing
}

fn record(slice: &str, SpannedError { code, span }: &SpannedError, message: String) {
    if !matches!(code, Error::Message(message) if message == RECORDED) {
        let end = offset(slice, span.end.line, span.end.col);
        let found = slice[offset(slice, span.start.line, span.start.col).min(end)..end].trim_start();
        report(&place_of(found), message);
    }
}

/// The source text of a value that has not been parsed yet.
pub(in crate::content) struct RawText<'de>(pub At<&'de str>);

impl<'de> Deserialize<'de> for RawText<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if placeholder::is_active() {
            return Ok(Self(At::default()));
        }
        let value = if unwraps_variants() {
            // `RawValue` refuses text that is valid only with the extension.
            let text = deserializer.deserialize_newtype_struct(RAW_VALUE, SourceText)?;
            RawValue::from_ron(text).map_or_else(|_| skip_header(text), |raw| raw.trim().get_ron())
        } else {
            <&RawValue>::deserialize(deserializer)?.trim().get_ron()
        };
        Ok(Self(At { value, place: place_of(value) }))
    }
}

struct SourceText;

impl<'de> Visitor<'de> for SourceText {
    type Value = &'de str;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_borrowed_str<E: serde::de::Error>(self, text: &'de str) -> Result<&'de str, E> {
        Ok(text)
    }
}

impl At<&str> {
    /// Parses this source text as a `T`.
    pub(in crate::content) fn parse<T: DeserializeOwned, E: serde::de::Error>(self) -> Result<At<T>, E> {
        let value = if placeholder::is_active() {
            placeholder::make(PhantomData::<T>).ok()
        } else if self.is_unwrapped() {
            self.parse_in_parentheses()
        } else {
            content(self.value)
        };
        Ok(At { value: value.ok_or_else(|| E::custom(RECORDED))?, place: self.place })
    }

    /// Whether the text is a tuple. With `unwrap_variant_newtypes`, the tuple's parentheses may be those of its
    /// variant.
    pub(in crate::content) fn is_tuple(&self) -> bool {
        self.value.starts_with('(') || !placeholder::is_active() && self.is_unwrapped()
    }

    /// Whether `unwrap_variant_newtypes` has left this text as fields without parentheses of their own.
    fn is_unwrapped(&self) -> bool {
        unwraps_variants() && file_options().from_str::<IgnoredAny>(self.value).is_err()
    }

    fn parse_in_parentheses<T: DeserializeOwned>(&self) -> Option<T> {
        let text = format!("({})", self.value);
        // File offsets are computed from addresses, so `text_start` is set to give the copy the offsets of the
        // original.
        let start = (text.as_ptr().addr() + 1).wrapping_sub(self.place.bytes.start);
        let outer = with(|scope| std::mem::replace(&mut scope.text_start, start));
        let value = content(&text);
        with(|scope| scope.text_start = outer);
        value
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for At<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        RawText::deserialize(deserializer)?.0.parse()
    }
}

/// The position of a value that is only checked for syntax now, and is parsed later.
pub(in crate::content) struct UnparsedValue(pub Place);

impl<'de> Deserialize<'de> for UnparsedValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(RawText::deserialize(deserializer)?.0.place))
    }
}
