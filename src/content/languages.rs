//! Translates with the content's Fluent files, and finds what they lack.

use std::collections::{BTreeMap, BTreeSet};

use fluent_langneg::{NegotiationStrategy, negotiate_languages};

use super::defs::TextEntry;
use super::read_context::{FileSpan, Problem};
use super::{Content, Diagnostic};
use crate::language::{ENGLISH, LanguageCode, MessageFile, MessageInfo, Translator};

/// A message that a language does not translate.
struct MissingMessage {
    id: String,
    /// Its English, as Fluent text.
    source: String,
    /// The mod that wrote it, or `None` for the game.
    mod_index: Option<usize>,
}

impl Content {
    /// Every language that has messages, and English.
    pub(crate) fn languages(&self) -> Vec<LanguageCode> {
        Vec::from_iter(BTreeSet::from_iter(self.0.languages.keys().cloned().chain([Translator::english()])))
    }

    /// The languages that suit someone who reads `wanted`, with the best first. `es-MX` finds `es`.
    pub(crate) fn languages_for(&self, wanted: &[LanguageCode]) -> Vec<LanguageCode> {
        negotiate_languages(wanted, &self.languages(), None, NegotiationStrategy::Filtering)
            .into_iter()
            .cloned()
            .collect()
    }

    fn message_files(&self, code: &LanguageCode) -> &[(usize, MessageFile)] {
        self.0.languages.get(code).map_or(&[], Vec::as_slice)
    }

    /// Each message of a language by id, with the index of its file.
    fn messages(&self, code: &LanguageCode) -> BTreeMap<&str, (usize, MessageInfo<'_>)> {
        let files = self.message_files(code).iter();
        files.flat_map(|(index, file)| file.messages().map(|message| (message.id, (*index, message)))).collect()
    }

    /// A translator that looks for each message in `codes`, in order, and then in English.
    pub(crate) fn translator(&self, codes: &[LanguageCode]) -> Translator {
        let english = Translator::english();
        let codes: Vec<_> = codes.iter().take_while(|&code| *code != english).chain([&english]).collect();
        let files = |code| self.message_files(code).iter().map(|(_, file)| file.clone()).collect();
        let mut translator = Translator::new(codes.iter().map(|&code| (code.clone(), files(code))).collect());
        let messages: Vec<_> = codes.iter().map(|code| self.messages(code)).collect();
        for entry in &self.0.texts {
            let file = messages.iter().find_map(|messages| messages.get(&*entry.id)).map(|(file, _)| *file);
            if file.is_some_and(|file| self.could_translate(file, entry)) {
                translator.add_text(&entry.id, entry.text.english(), entry.text.place);
            }
        }
        translator
    }

    /// Whether the text of `entry` is known in the layer of the file at `index`. If not, a later mod has reworded it.
    fn could_translate(&self, index: usize, entry: &TextEntry) -> bool {
        let (layer, written) = (self.files()[index].layer, &self.files()[entry.file]);
        let quoted = format!("\"{}\"", entry.text.english().replace('"', "\\\""));
        let mut earlier = self.files().iter().filter(|file| file.layer <= layer && file.path == written.path);
        written.layer <= layer || earlier.any(|file| file.text.contains(&quoted))
    }

    /// The interface's messages. A mod may reword them, but cannot add any.
    fn interface_messages(&self) -> Vec<MessageInfo<'_>> {
        let files = self.message_files(&Translator::english()).iter();
        let own = files.filter(|(index, _)| self.files()[*index].mod_index.is_none()).map(|(_, file)| file);
        let messages: Vec<_> = own.flat_map(MessageFile::messages).collect();
        if messages.is_empty() { ENGLISH.messages().collect() } else { messages }
    }

    fn missing_messages(&self, code: &LanguageCode) -> Vec<MissingMessage> {
        let (messages, translator) = (self.messages(code), self.translator(std::slice::from_ref(code)));
        let is_translated = |english: &MessageInfo| {
            let has_attributes =
                |own: &MessageInfo| english.attributes.iter().all(|name| own.attributes.contains(name));
            messages.get(english.id).is_some_and(|(_, own)| has_attributes(own))
        };
        let interface = self.interface_messages().into_iter().filter(|english| !is_translated(english));
        let interface = interface.map(|english| MissingMessage {
            id: english.id.into(),
            source: english.source(),
            mod_index: None,
        });
        let mut seen = BTreeSet::new();
        let texts = self.0.texts.iter().filter(|TextEntry { id, text, .. }| {
            let kind = id.split('-').next();
            translator.text(text.english(), text.place).is_none() && seen.insert((kind, text.english()))
        });
        let texts = texts.map(|TextEntry { id, text, file }| {
            let escape = |letter| match letter {
                '{' | '}' | '\n' | '\r' => format!("{{\"\\u{:04X}\"}}", u32::from(letter)),
                _ => letter.into(),
            };
            let source = format!("{id} = {}\n", text.english().chars().map(escape).collect::<String>());
            MissingMessage { id: id.clone(), source, mod_index: self.files()[*file].mod_index }
        });
        interface.chain(texts).collect()
    }

    /// A Fluent file with the English of every message that the language lacks.
    pub(crate) fn untranslated(&self, code: &LanguageCode) -> String {
        self.missing_messages(code).into_iter().map(|message| message.source).collect()
    }

    /// Warns of unused messages, and of missing ones.
    pub(crate) fn language_warnings(&self) -> Vec<Diagnostic> {
        let mut problems = Vec::new();
        for code in self.0.languages.keys() {
            problems.extend(self.unknown_name_warnings(code));
            if *code != Translator::english() {
                problems.extend(self.missing_message_warnings(code));
            }
        }
        Diagnostic::all(&problems, self.files())
    }

    /// Warns of each message that nothing uses, or that has a variable which its English lacks.
    fn unknown_name_warnings(&self, code: &LanguageCode) -> Vec<Problem> {
        let interface: BTreeMap<_, _> =
            self.interface_messages().into_iter().map(|message| (message.id, message)).collect();
        let texts: BTreeSet<_> = self.0.texts.iter().map(|entry| entry.id.as_str()).collect();
        let mut problems = Vec::new();
        for (index, file) in self.message_files(code) {
            for message in file.messages() {
                let (id, span) = (message.id, FileSpan { file: *index, bytes: message.bytes.clone() });
                let known = interface.get(id).map(MessageInfo::variables).or(texts.contains(id).then(BTreeSet::new));
                let problem = match known {
                    // A mod may have removed what the game's own files translate.
                    None if self.files()[*index].mod_index.is_none() && !self.mod_names().is_empty() => None,
                    None => Some(format!("the message `{id}` is unused")),
                    Some(known) => {
                        message.variables().difference(&known).next().map(|name| format!("`{id}` has no `${name}`"))
                    }
                };
                problems.extend(problem.map(|problem| Problem::new(&span, problem)));
            }
        }
        problems
    }

    /// Warns of the messages that a language lacks. A mod's texts are expected only in the languages that it has.
    fn missing_message_warnings(&self, code: &LanguageCode) -> Vec<Problem> {
        let mut by_file = BTreeMap::<usize, Vec<String>>::new();
        for MissingMessage { id, mod_index, .. } in self.missing_messages(code) {
            let is_responsible = |index: &usize| mod_index.is_none() || self.files()[*index].mod_index == mod_index;
            if let Some(file) = self.message_files(code).iter().map(|(index, _)| *index).find(is_responsible) {
                by_file.entry(file).or_default().push(id);
            }
        }
        let hint = format!("`microrogue export DIR --format ftl --language {code}` writes them in English");
        let warnings = by_file.into_iter().map(|(file, ids)| {
            let message = format!("{} messages are missing; {hint}: {}", ids.len(), ids.join(", "));
            Problem::new(&FileSpan { file, bytes: 0..0 }, message)
        });
        warnings.collect()
    }
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::content::Sources;
    use crate::content::defs::MobDef;
    use crate::content::testing::BUILT_IN;
    use crate::language::{self, tr};

    fn with_mod(files: &[(&str, &str)]) -> Result<Content, crate::content::Diagnostics> {
        let folder = tempfile::tempdir().unwrap();
        for (path, text) in files {
            crate::storage::replace(&folder.path().join(path), text.as_bytes()).unwrap();
        }
        Sources::built_in().with_folder(folder.path()).reload(&BUILT_IN)
    }

    fn rat_in(content: &Content, code: &str) -> String {
        language::install(content.translator(&content.languages_for(&[code.parse().unwrap()])));
        content[content.id_of::<MobDef>("rat").unwrap()].name.to_string()
    }

    #[test]
    fn spanish_and_russian_are_complete_and_a_region_finds_its_language() {
        assert_eq!(BUILT_IN.language_warnings(), []);
        assert_eq!(["es-MX", "ru_RU", "fi"].map(|code| rat_in(&BUILT_IN, code)), ["Rata", "Крыса", "Rat"]);
    }

    #[test]
    fn a_mod_adds_a_language_and_is_told_what_is_missing_and_unused() {
        let polish = "\u{feff}mob-rat-name = Szczur\r\nback = Wstecz\r\nmob-rta-name = Typo\r\nquit = { $who }\r\n";
        let content = with_mod(&[("assets/Languages/PL/all.ftl.txt", polish)]).unwrap();
        assert_eq!([rat_in(&content, "pl"), tr!("back"), tr!("quit")], ["Szczur", "Wstecz", "Quit"]);
        let warnings: Vec<_> =
            content.language_warnings().into_iter().map(|warning| (warning.line, warning.message)).collect();
        assert!(warnings[2].1.contains("mob-rat-about") && !warnings[2].1.contains("mob-rat-name"));
        assert_eq!(
            warnings[..2],
            [(3, "the message `mob-rta-name` is unused".into()), (4, "`quit` has no `$who`".into())]
        );

        let rest = content.untranslated(&"pl".parse().unwrap());
        let files = [
            ("assets/languages/pl.ftl", "mob-rat-name = Szczur\nback = W\nquit = Q\n"),
            ("assets/languages/pl/rest.ftl", &rest),
        ];
        assert_eq!(with_mod(&files).unwrap().language_warnings(), []);
    }

    #[test]
    fn a_text_that_a_mod_rewords_loses_its_old_translation_and_braces_in_it_stay_text() {
        let content = with_mod(&[("assets/mobs/a.ron", r#"{"rat": Patch(name: "Big {rat}\nb = c")}"#)]).unwrap();
        assert_eq!((rat_in(&content, "es").as_str(), content.language_warnings()), ("Big {rat}\nb = c", Vec::new()));
        let exported = MessageFile::parse(&content.untranslated(&"es".parse().unwrap())).ok().unwrap();
        assert_eq!(Vec::from_iter(exported.messages().map(|message| message.id)), ["mob-rat-name"]);
        assert_eq!(rat_in(&with_mod(&[("assets/mobs/a.ron", r#"{"rat": Patch(health: 9)}"#)]).unwrap(), "es"), "Rata");
    }

    #[test]
    fn a_broken_or_misplaced_file_is_an_error_at_its_place() {
        let errors =
            with_mod(&[("assets/languages/pl/a.ftl", "back = A\nquit = { é"), ("assets/languages/polish/a.ftl", "")]);
        let places: Vec<_> = errors.unwrap_err().errors.into_iter().map(|error| error.line).collect();
        assert_eq!(places, [2, 1]);
    }
}
