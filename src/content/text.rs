//! Small helpers for names and RON text.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// `name` in Unicode's composed form (NFC). macOS decomposes accents in file names, while keyboards type them composed.
pub(super) fn nfc(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { Cow::Borrowed(name) } else { Cow::Owned(name.nfc().collect()) }
}

/// RON `text` without its leading comments and `#![enable(...)]`.
pub(super) fn skip_header(text: &str) -> &str {
    ron::Deserializer::from_str(text).map_or(text, |parser| parser.remainder())
}
