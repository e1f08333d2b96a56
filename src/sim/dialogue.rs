//! Conversations. Play goes on during one, and it turns its own pages if the player does not.

use super::effects::Cast;
use super::players::Used;
use super::prelude::*;
use crate::content::defs::{Dialogue, Effect};

/// A line stays for this long, and for `READING_PACE` more for each of its characters.
const LEAST_READING_TIME: Ticks = Ticks::from_secs(3.0);
const READING_PACE: Ticks = Ticks(4);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, (turn_pages, begin).chain().in_set(SimSet::Dialogue));
}

/// What is being said to a player.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Conversation(#[serde(deserialize_with = "extant::option")] pub Option<Page>);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Page {
    pub dialogue: Id<Dialogue>,
    pub line: usize,
    /// How long this line has been shown.
    pub age: Ticks,
    /// Leaving this room ends it.
    room: RoomId,
}

impl Page {
    pub fn text<'a>(&self, content: &'a Content) -> Option<&'a str> {
        content[self.dialogue].lines.get(self.line).map(String::as_str)
    }
}

fn begin(
    mut casts: MessageReader<Cast>,
    roster: Res<Roster>,
    mut players: Query<&mut Conversation>,
    mut cues: MessageWriter<Cue>,
) {
    for cast in casts.read() {
        if let Effect::Say(dialogue) = cast.effect
            && let Some(mut conversation) =
                roster.get(cast.origin.target).and_then(|player| players.get_mut(player).ok())
        {
            conversation.0 = Some(Page { dialogue, line: 0, age: Ticks::ZERO, room: cast.origin.room });
            cues.write(Cue::Spoke);
        }
    }
}

fn turn_pages(
    content: Res<Content>,
    mut used: MessageReader<Used>,
    players: Query<(Entity, &InRoom, &mut Conversation)>,
    mut cues: MessageWriter<Cue>,
) {
    let hurrying: Vec<Entity> = used.read().filter(|used| used.thing.is_none()).map(|used| used.player).collect();
    for (entity, room, mut conversation) in players {
        let Some(page) = &mut conversation.0 else { continue };
        page.age.0 += 1;
        let length = page.text(&content).map_or(0, |text| text.chars().count() as u32);
        if hurrying.contains(&entity) || page.age.0 > LEAST_READING_TIME.0 + READING_PACE.0 * length {
            *page = Page { line: page.line + 1, age: Ticks::ZERO, ..*page };
            cues.write_batch(page.text(&content).map(|_| Cue::Spoke));
        }
        if page.text(&content).is_none() || page.room != room.0 {
            conversation.0 = None;
        }
    }
}
