//! Chooses the language, and installs it whenever the choice or the content changes.

use bevy::prelude::*;

use super::toasts::Toasts;
use crate::content::Content;
use crate::language::{self, LanguageCode, tr};
use crate::live::LiveContent;
use crate::settings::Settings;

/// It installs the language at once, so that the notices of starting up are in it.
pub(super) fn plugin(app: &mut App) {
    let setting_at_start = app.world().get_resource::<Settings>().and_then(|settings| settings.language.clone());
    app.insert_resource(LanguageState { setting_at_start, installed: None }).add_systems(First, install);
    _ = app.world_mut().run_system_cached(install);
}

/// The languages that the user's system asks for. Only the real window has it.
#[derive(Resource)]
pub(crate) struct SystemLanguages(Vec<LanguageCode>);

impl SystemLanguages {
    pub fn read() -> Self {
        Self(sys_locale::get_locales().filter_map(|locale| locale.parse().ok()).collect())
    }
}

#[derive(Resource)]
struct LanguageState {
    /// `--language` holds until the player changes the setting.
    setting_at_start: Option<String>,
    installed: Option<(Content, Option<String>)>,
}

/// The player's own content is used even in a run that has other content, such as the daily run.
fn install(
    content: Res<Content>,
    live: Option<Res<LiveContent>>,
    settings: Res<Settings>,
    system: Option<Res<SystemLanguages>>,
    mut state: ResMut<LanguageState>,
    mut toasts: ResMut<Toasts>,
) {
    let content = live.as_ref().map_or(&*content, |live| &live.content);
    if state.installed.as_ref().is_some_and(|(old, setting)| old.is(content) && *setting == settings.language) {
        return;
    }
    state.installed = Some((content.clone(), settings.language.clone()));
    let requested = if settings.language == state.setting_at_start { language::REQUESTED.get().cloned() } else { None };
    let chosen = requested.or_else(|| settings.language.as_ref()?.parse().ok());
    let wanted: Vec<_> = chosen.iter().chain(system.iter().flat_map(|system| &system.0)).cloned().collect();
    language::install(content.translator(&content.languages_for(&wanted)));
    if let Some(code) = chosen.filter(|code| content.languages_for(std::slice::from_ref(code)).is_empty()) {
        let known: Vec<_> = content.languages().iter().map(ToString::to_string).collect();
        toasts.post(tr!("language-unknown", code = code, known = known.join(", ")));
    }
}

/// The setting that follows `current` in the menu: each language in turn, and then the system's.
pub(super) fn next_setting(content: &Content, current: Option<&str>) -> Option<String> {
    content
        .languages()
        .iter()
        .map(ToString::to_string)
        .find(|code| current.is_none_or(|current| code.as_str() > current))
}
