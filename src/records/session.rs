//! What kind of run is on screen, and everything that depends on that.
//!
//! Every `match` here names all the variants, so that adding one makes the compiler list the decisions to make.

use bevy::prelude::*;

use super::daily::Date;

#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub(crate) enum Session {
    /// The bot plays behind the title menu.
    TitleDemo,
    /// An ordinary run.
    #[default]
    Playing,
    /// The daily run of this date.
    Daily(Date),
    /// The player has taken over from a replay, or is retrying the last seconds of a run.
    Practice {
        /// Inherited from the session that the player took over from.
        follows_live_reload: bool,
    },
    /// A run with players on other machines.
    Online {
        /// Whether the bot plays this machine's characters.
        is_bot: bool,
    },
    /// The player walks about in the gatehouse, between runs.
    Gatehouse,
    /// The bot plays in the window, for `play --bot`.
    BotPlaying,
    /// A recording is open in the replay viewer.
    Watching {
        /// If the viewer was opened from a run's summary, the session to go back to. `None` goes back to the title.
        return_to: Option<Box<Session>>,
    },
    /// The editor's preview, and play that is started from the editor.
    Playtest,
    /// The `screenshot` command.
    Screenshot,
    /// The `simulate` command, when it records, saves or continues a run.
    Simulating {
        /// Whether `--save` was given.
        is_saved: bool,
    },
}

/// Where the intents of each tick come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IntentSource {
    Players,
    Bot,
    Recording,
}

impl Session {
    /// Whether the run is written to the save.
    pub fn is_saved(&self) -> bool {
        match self {
            Self::Online { .. } | Self::Playing | Self::Daily(_) => true,
            Self::Simulating { is_saved } => *is_saved,
            Self::Gatehouse
            | Self::TitleDemo
            | Self::Practice { .. }
            | Self::BotPlaying
            | Self::Watching { .. }
            | Self::Playtest
            | Self::Screenshot => false,
        }
    }

    /// Whether the run is recorded, at least in memory.
    pub fn is_recorded(&self) -> bool {
        match self {
            Self::Online { .. }
            | Self::Playing
            | Self::Daily(_)
            | Self::Practice { .. }
            | Self::BotPlaying
            | Self::Simulating { .. } => true,
            Self::Gatehouse | Self::TitleDemo | Self::Watching { .. } | Self::Playtest | Self::Screenshot => false,
        }
    }

    /// Whether the run counts for the totals, codex and history. Only such a run has a crash journal.
    pub fn counts_in_profile(&self) -> bool {
        match self {
            Self::Playing | Self::Daily(_) => true,
            Self::Online { is_bot } => !is_bot,
            Self::Gatehouse
            | Self::TitleDemo
            | Self::Practice { .. }
            | Self::BotPlaying
            | Self::Watching { .. }
            | Self::Playtest
            | Self::Screenshot
            | Self::Simulating { .. } => false,
        }
    }

    /// Whether the HUD and the summary label the run as practice.
    pub fn is_practice(&self) -> bool {
        match self {
            Self::Practice { .. } | Self::BotPlaying => true,
            Self::Online { is_bot } => *is_bot,
            Self::Gatehouse
            | Self::TitleDemo
            | Self::Playing
            | Self::Daily(_)
            | Self::Watching { .. }
            | Self::Playtest
            | Self::Screenshot
            | Self::Simulating { .. } => false,
        }
    }

    /// Whether the pause key, or losing the focus or a gamepad, opens the pause menu.
    pub fn can_pause(&self) -> bool {
        match self {
            Self::Gatehouse
            | Self::Online { .. }
            | Self::Playing
            | Self::Daily(_)
            | Self::Practice { .. }
            | Self::BotPlaying
            | Self::Playtest => true,
            Self::TitleDemo | Self::Watching { .. } | Self::Screenshot | Self::Simulating { .. } => false,
        }
    }

    /// Whether the menus offer a way to the title screen, and to the replay viewer.
    pub fn has_title(&self) -> bool {
        match self {
            Self::Gatehouse
            | Self::TitleDemo
            | Self::Online { .. }
            | Self::Playing
            | Self::Daily(_)
            | Self::Practice { .. }
            | Self::BotPlaying
            | Self::Watching { .. } => true,
            Self::Playtest | Self::Screenshot | Self::Simulating { .. } => false,
        }
    }

    /// Whether reloaded content is applied to the run. If not, the run keeps the content that it started with.
    pub fn follows_live_reload(&self) -> bool {
        match self {
            Self::Gatehouse | Self::TitleDemo | Self::Playing | Self::BotPlaying | Self::Playtest => true,
            Self::Practice { follows_live_reload } => *follows_live_reload,
            Self::Online { .. }
            | Self::Daily(_)
            | Self::Watching { .. }
            | Self::Screenshot
            | Self::Simulating { .. } => false,
        }
    }

    pub fn intent_source(&self) -> IntentSource {
        match self {
            Self::Gatehouse
            | Self::Online { is_bot: false }
            | Self::Playing
            | Self::Daily(_)
            | Self::Practice { .. }
            | Self::Playtest => IntentSource::Players,
            Self::TitleDemo
            | Self::Online { is_bot: true }
            | Self::BotPlaying
            | Self::Screenshot
            | Self::Simulating { .. } => IntentSource::Bot,
            Self::Watching { .. } => IntentSource::Recording,
        }
    }

    /// The session that "New run" starts from this one.
    pub fn restarted(&self) -> Self {
        match self {
            Self::Gatehouse | Self::TitleDemo | Self::Playing | Self::Practice { .. } | Self::Watching { .. } => {
                Self::Playing
            }
            Self::Daily(_) => Self::Daily(Date::today()),
            Self::Online { .. } | Self::BotPlaying | Self::Playtest | Self::Screenshot | Self::Simulating { .. } => {
                self.clone()
            }
        }
    }

    pub fn daily_date(&self) -> Option<&Date> {
        match self {
            Self::Daily(date) => Some(date),
            Self::Gatehouse
            | Self::TitleDemo
            | Self::Online { .. }
            | Self::Playing
            | Self::Practice { .. }
            | Self::BotPlaying
            | Self::Watching { .. }
            | Self::Playtest
            | Self::Screenshot
            | Self::Simulating { .. } => None,
        }
    }

    /// Whether the network decides when ticks are played. They then go on behind menus, and may be taken back.
    pub fn is_online(&self) -> bool {
        matches!(self, Self::Online { .. })
    }

    /// Whether people are at the controls, and so need the cursor, hints and a gamepad each.
    pub fn is_player_controlled(&self) -> bool {
        self.intent_source() == IntentSource::Players
    }
}
