//! Parses slices of the file that is being read, and records their errors in the read context.

use std::fmt;
use std::marker::PhantomData;

use ron::error::{Error, SpannedError};
use ron::extensions::Extensions;
use ron::value::RawValue;
use serde::de::{DeserializeOwned, IgnoredAny, Visitor};
use serde::{Deserialize, Deserializer};

use super::tracked::{FailedContainer, Tracker};
use super::{FileSpan, Spanned, byte_offset, messages, placeholder, report, ron_options, span_of, with_context};
use crate::content::text::skip_header;

/// The message of a serde error that only aborts reading a definition, because the real error is already recorded.
const ALREADY_REPORTED: &str = "see the earlier error";
/// The special newtype name that makes the `ron` crate return a value's source text.
const RAW_VALUE: &str = "$ron::private::RawValue";

fn file_options() -> ron::Options {
    ron_options().with_default_extension(with_context(|context| context.extensions))
}

/// Whether `Melee(reach: 1)` stands for `Melee((reach: 1))`.
fn unwraps_variants() -> bool {
    with_context(|context| context.extensions.contains(Extensions::UNWRAP_VARIANT_NEWTYPES))
}

/// Parses `slice`, a part of the current file. On failure, reports the error and returns `None`.
pub(super) fn parse_slice<T: DeserializeOwned>(slice: &str) -> Option<T> {
    let tracker = Tracker::default();
    let error = match parse_tracked::<T>(slice, &tracker) {
        Ok(value) => return Some(value),
        Err(error) => error,
    };
    let message = match (&error.code, tracker.failed.get()) {
        (Error::MissingStructField { field, .. }, Some(FailedContainer::Struct { index, .. })) => {
            messages::missing_fields(&missing_fields::<T>(slice, index, field))
        }
        (code, failed) => messages::describe(code, failed),
    };
    report_error(slice, &error, message);
    None
}

fn parse_tracked<T: DeserializeOwned>(slice: &str, tracker: &Tracker) -> Result<T, SpannedError> {
    file_options().from_str_seed(slice, tracker.wrap(PhantomData::<T>))
}

/// Lists every missing field of the struct numbered `index`, given the `first` missing field.
fn missing_fields<T: DeserializeOwned>(slice: &str, index: usize, first: &'static str) -> Vec<&'static str> {
    let log = with_context(|context| std::mem::take(&mut context.log));
    let mut missing = vec![first];
    while let Err(SpannedError { code: Error::MissingStructField { field, .. }, .. }) =
        parse_tracked::<T>(slice, &Tracker::filling(index, missing.clone()))
        && !missing.contains(&field)
    {
        missing.push(field);
    }
    with_context(|context| context.log = log);
    missing
}

fn report_error(slice: &str, SpannedError { code, span }: &SpannedError, message: String) {
    if !matches!(code, Error::Message(message) if message == ALREADY_REPORTED) {
        let end = byte_offset(slice, span.end.line, span.end.col);
        let found = slice[byte_offset(slice, span.start.line, span.start.col).min(end)..end].trim_start();
        report(&span_of(found), message);
    }
}

/// The source text of a value that has not been parsed yet.
pub(in crate::content) struct RawText<'de>(pub Spanned<&'de str>);

impl<'de> Deserialize<'de> for RawText<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if placeholder::is_active() {
            return Ok(Self(Spanned::default()));
        }
        let value = trim_value(deserializer.deserialize_newtype_struct(RAW_VALUE, SourceText)?);
        Ok(Self(Spanned { value, span: span_of(value) }))
    }
}

/// The text of a value without the header, spaces and comments around it.
fn trim_value(text: &str) -> &str {
    let trimmed = text.trim_ascii();
    let last_line = trimmed.rsplit('\n').next().unwrap_or_default();
    let is_edge = |letter: char| letter.is_ascii_graphic() && !"/#".contains(letter);
    // `RawValue` parses the text twice more, so it is asked only where there may be a comment.
    if trimmed.starts_with(is_edge) && trimmed.ends_with(is_edge) && !last_line.contains("//") {
        return trimmed;
    }
    // It refuses text that is valid only with an extension.
    RawValue::from_ron(text).map_or_else(|_| skip_header(text), |raw| raw.trim().get_ron())
}

/// A visitor that returns a value's source text.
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

impl Spanned<&str> {
    /// Parses this source text as a `T`.
    pub(in crate::content) fn parse<T: DeserializeOwned, E: serde::de::Error>(self) -> Result<Spanned<T>, E> {
        let value = if placeholder::is_active() {
            placeholder::make(PhantomData::<T>).ok()
        } else if self.is_unwrapped() {
            self.parse_in_parentheses()
        } else {
            parse_slice(self.value)
        };
        Ok(Spanned { value: value.ok_or_else(|| E::custom(ALREADY_REPORTED))?, span: self.span })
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
        let start = (text.as_ptr().addr() + 1).wrapping_sub(self.span.bytes.start);
        let outer = with_context(|context| std::mem::replace(&mut context.text_start, start));
        let value = parse_slice(&text);
        with_context(|context| context.text_start = outer);
        value
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Spanned<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        RawText::deserialize(deserializer)?.0.parse()
    }
}

/// The position of a value that is only checked for syntax now, and is parsed later.
pub(in crate::content) struct UnparsedValue(pub FileSpan);

impl<'de> Deserialize<'de> for UnparsedValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(RawText::deserialize(deserializer)?.0.span))
    }
}
