//! Small helpers for names and RON text.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// With accents composed. macOS writes them decomposed in file names, and keyboards type them composed.
pub(super) fn nfc(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { Cow::Borrowed(name) } else { Cow::Owned(name.nfc().collect()) }
}

/// RON text from its first value on, past comments and `#![enable(...)]`.
pub(super) fn skip_header(text: &str) -> &str {
    ron::Deserializer::from_str(text).map_or(text, |parser| parser.remainder())
}
