//! What only players have.

use super::prelude::*;
use crate::content::defs::Dialogue;

/// A press this long before it can be acted on still counts.
pub(crate) const PRESS_GRACE: Ticks = Ticks::from_secs(0.12);

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Player {
    /// Its position in the list of players.
    pub seat: u8,
    /// Until it may roll again.
    pub roll_wait: Ticks,
    /// How much longer a press of roll is remembered.
    pub roll_press: Ticks,
}

impl Player {
    pub fn new(seat: u8) -> Self {
        Self { seat, ..default() }
    }

    pub fn can_roll(&self) -> bool {
        self.roll_wait.is_zero()
    }
}

/// The nearest thing that a player could grab or use.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct UseTarget(pub Option<SimId>);

/// A player pressed `Use`: on a thing, or else to go on with their conversation.
#[derive(Message)]
pub(crate) struct UsePressed {
    pub player: Entity,
    pub thing: Option<Entity>,
}

/// What is being said to a player.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct ActiveDialogue(#[serde(deserialize_with = "skip_missing::option")] pub Option<DialogueLine>);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Spoken {
    Dialogue(Id<Dialogue>),
    Line { text: String, speaker: Option<Kind> },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct DialogueLine {
    pub words: Spoken,
    pub line: usize,
    /// How long this line has been shown.
    pub age: Ticks,
    /// Leaving this room ends it.
    pub room: RoomId,
}

impl DialogueLine {
    /// `None` after the last line.
    pub fn text<'a>(&'a self, content: &'a Content) -> Option<&'a str> {
        self.lines(content).get(self.line).map(String::as_str)
    }

    pub fn lines<'a>(&'a self, content: &'a Content) -> &'a [String] {
        match &self.words {
            Spoken::Dialogue(dialogue) => &content[*dialogue].lines,
            Spoken::Line { text, .. } => std::slice::from_ref(text),
        }
    }
}
