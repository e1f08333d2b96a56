//! Text in a definition that players read.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::content::read_context::{self, Spanned};
use crate::language::{self, TextPlace};

/// A text that is written in English, and displayed in the player's language.
#[derive(Clone, Debug, Default)]
pub(crate) struct ContentText {
    pub(in crate::content) english: String,
    pub(in crate::content) place: TextPlace,
}

/// A text, with the id by which a language translates it.
#[derive(Clone, Debug)]
pub(in crate::content) struct TextEntry {
    pub id: String,
    pub text: ContentText,
    /// The index of the file that it is written in.
    pub file: usize,
}

impl ContentText {
    pub fn english(&self) -> &str {
        &self.english
    }

    pub fn is_empty(&self) -> bool {
        self.english.is_empty()
    }
}

impl PartialEq for ContentText {
    fn eq(&self, other: &Self) -> bool {
        self.english == other.english
    }
}

impl fmt::Display for ContentText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(language::current().text(&self.english, self.place).unwrap_or(&self.english))
    }
}

impl From<&ContentText> for String {
    fn from(text: &ContentText) -> Self {
        text.to_string()
    }
}

impl<'de> Deserialize<'de> for ContentText {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = Spanned::<String>::deserialize(deserializer)?;
        read_context::note_text(&text);
        Ok(Self { english: text.value, place: TextPlace { file: text.span.file, offset: text.span.bytes.start } })
    }
}

/// For the defaults in the schema.
impl Serialize for ContentText {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.english.serialize(serializer)
    }
}

impl JsonSchema for ContentText {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        String::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        String::json_schema(generator)
    }
}
