//! The components and messages that only players have.

use super::prelude::*;
use crate::content::defs::{ContentText, Dialogue};

/// Input buffering: a press still counts if it comes up to this long before the action is possible.
pub(crate) const INPUT_BUFFER_TIME: Ticks = Ticks::from_secs(0.12);

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Player {
    /// The player's index, from 0.
    pub seat: u8,
    /// Time until the player may roll again.
    #[serde(rename = "roll_wait")]
    pub roll_cooldown: Ticks,
    /// The remaining time of a buffered roll press.
    pub roll_press: Ticks,
    /// Time until the player may kick again.
    #[serde(default)]
    pub kick_cooldown: Ticks,
    /// The remaining time of a buffered kick press.
    #[serde(default)]
    pub kick_press: Ticks,
}

impl Player {
    pub fn new(seat: u8) -> Self {
        Self { seat, ..default() }
    }

    pub fn can_roll(&self) -> bool {
        self.roll_cooldown.is_zero()
    }
}

/// The nearest thing that a player could grab or use.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct UseTarget(pub Option<SimId>);

/// A player pressed `Use`: on `used_entity`, or to advance their dialogue if `used_entity` is `None`.
#[derive(Message)]
pub(crate) struct UsePressed {
    pub player: Entity,
    pub used_entity: Option<Entity>,
}

/// The dialogue that is being shown to a player.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct ActiveDialogue(#[serde(deserialize_with = "skip_missing::option")] pub Option<DialogueLine>);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum DialogueText {
    Dialogue(Id<Dialogue>),
    /// `text` is the id of a text of the content.
    Line {
        text: String,
        speaker: Option<Kind>,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct DialogueLine {
    pub words: DialogueText,
    pub line: usize,
    /// How long this line has been shown.
    pub age: Ticks,
    /// The dialogue ends when the player leaves this room.
    pub room: RoomId,
}

impl DialogueLine {
    /// `None` after the last line.
    pub fn text<'a>(&self, content: &'a Content) -> Option<&'a ContentText> {
        self.lines(content).get(self.line)
    }

    pub fn lines<'a>(&self, content: &'a Content) -> &'a [ContentText] {
        match &self.words {
            DialogueText::Dialogue(dialogue) => &content[*dialogue].lines,
            DialogueText::Line { text, .. } => content.text(text).map_or(&[], std::slice::from_ref),
        }
    }
}
