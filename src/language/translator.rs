//! Looks up messages in the player's languages, and falls back to English.

use std::collections::BTreeMap;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

use super::{ENGLISH, LanguageCode, MessageFile};

/// Tells apart two texts of the content that read the same in English.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TextPlace {
    pub file: usize,
    pub offset: usize,
}

type Bundle = FluentBundle<std::sync::Arc<FluentResource>>;

pub(crate) struct Translator {
    /// One for each language, in the order in which they are searched for a message.
    bundles: Vec<Bundle>,
    /// The translations of the content's texts, by their English.
    texts: BTreeMap<String, Vec<(TextPlace, String)>>,
}

impl Default for Translator {
    fn default() -> Self {
        Self::new(Vec::new())
    }
}

impl Translator {
    /// `languages` are in order of preference. A later file of one overrides an earlier.
    pub fn new(languages: Vec<(LanguageCode, Vec<MessageFile>)>) -> Self {
        let english = (Self::english(), vec![ENGLISH.clone()]);
        let bundles = languages.into_iter().chain([english]).map(|(code, files)| {
            let mut bundle = Bundle::new_concurrent(vec![code]);
            // egui would draw the marks that isolate right-to-left text.
            bundle.set_use_isolating(false);
            files.into_iter().for_each(|file| bundle.add_resource_overriding(file.0));
            bundle
        });
        Self { bundles: bundles.collect(), texts: BTreeMap::new() }
    }

    pub fn english() -> LanguageCode {
        "en".parse().expect("it is a language code")
    }

    /// `id` may name an attribute, as in `title-play.hint`.
    pub(super) fn message(&self, id: &str, arguments: Option<&FluentArgs>) -> Option<String> {
        let (id, attribute) = id.split_once('.').map_or((id, None), |(id, attribute)| (id, Some(attribute)));
        self.bundles.iter().find_map(|bundle| {
            let message = bundle.get_message(id)?;
            let pattern = attribute.map_or(message.value(), |name| Some(message.get_attribute(name)?.value()))?;
            let mut errors = Vec::new();
            let text = bundle.format_pattern(pattern, arguments, &mut errors);
            errors.is_empty().then(|| text.into_owned())
        })
    }

    /// Makes the message `id` the translation of the content's text `english`, which is at `place`.
    pub fn add_text(&mut self, id: &str, english: &str, place: TextPlace) {
        if let Some(translation) = self.message(id, None) {
            self.texts.entry(english.into()).or_default().push((place, translation));
        }
    }

    /// A text that has no translation of its own takes that of another with the same English.
    pub fn text(&self, english: &str, place: TextPlace) -> Option<&str> {
        let translations = self.texts.get(english)?;
        let (_, translation) = translations.iter().find(|(other, _)| *other == place).or(translations.first())?;
        Some(translation)
    }
}
