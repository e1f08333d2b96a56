//! The text that players read, in their language, through Fluent. `assets/languages/en/` has the messages.
//!
//! The language belongs to the process, so that an error or a name can translate itself when it is displayed. It is
//! English until a window installs another.

mod messages;
#[cfg(test)]
pub(crate) mod tests;
mod translator;

use std::sync::{Arc, LazyLock, OnceLock, PoisonError, RwLock};

use fluent_bundle::{FluentArgs, FluentValue};
pub(crate) use unic_langid::LanguageIdentifier as LanguageCode;

pub(crate) use messages::{MessageFile, MessageInfo};
pub(crate) use translator::{TextPlace, Translator};

/// The interface's English as it was when the game was built. It stands in for any message that the content lacks.
pub(crate) static ENGLISH: LazyLock<MessageFile> = LazyLock::new(|| {
    MessageFile::parse(include_str!("../../assets/languages/en/interface.ftl")).unwrap_or_else(|(file, _)| file)
});

/// The language that was named on the command line.
pub(crate) static REQUESTED: OnceLock<LanguageCode> = OnceLock::new();

type Installed = RwLock<Option<Arc<Translator>>>;

fn with_installed<T>(action: impl FnOnce(&Installed) -> T) -> T {
    // Tests run side by side, each in a language of its own.
    thread_local!(static OF_THREAD: Installed = const { RwLock::new(None) });
    static OF_PROCESS: Installed = RwLock::new(None);
    if cfg!(test) { OF_THREAD.with(action) } else { action(&OF_PROCESS) }
}

pub(crate) fn install(translator: Translator) {
    with_installed(|installed| *installed.write().unwrap_or_else(PoisonError::into_inner) = Some(Arc::new(translator)));
}

pub(crate) fn current() -> Arc<Translator> {
    static DEFAULT: LazyLock<Arc<Translator>> = LazyLock::new(Arc::default);
    let installed = with_installed(|installed| installed.read().unwrap_or_else(PoisonError::into_inner).clone());
    installed.unwrap_or_else(|| DEFAULT.clone())
}

/// The message `id`, or the id itself if there is no such message. Use [`tr!`].
pub(crate) fn message(id: &str, arguments: &[(&str, String)]) -> String {
    // A whole number can choose a plural form.
    let value = |text: &String| match text.parse::<u32>() {
        Ok(number) if number.to_string() == *text => FluentValue::from(number),
        _ => FluentValue::from(text.clone()),
    };
    let arguments: FluentArgs = arguments.iter().map(|(name, text)| (*name, value(text))).collect();
    current().message(id, Some(&arguments)).unwrap_or_else(|| id.into())
}

/// The message `id`, if there is one.
pub(crate) fn find(id: &str) -> Option<String> {
    current().message(id, None)
}

/// The attribute `hint` of the message `id`, or nothing.
pub(crate) fn hint(id: &str) -> String {
    find(&format!("{id}.hint")).unwrap_or_default()
}

/// A message in the player's language, as in `tr!("records-seed", seed = 7)`.
macro_rules! tr {
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::language::message($id, &[$((stringify!($name), $value.to_string())),*])
    };
}
pub(crate) use tr;
