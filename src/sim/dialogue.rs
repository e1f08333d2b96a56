//! Conversations. Play goes on during one, and it turns its own pages if the player does not.

use crate::content::defs::Effect;
use crate::sim::state::prelude::*;

/// A line stays for this long, and for `READING_PACE` more for each of its characters.
const LEAST_READING_TIME: Ticks = Ticks::from_secs(3.0);
const READING_PACE: Ticks = Ticks(4);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, (turn_pages, begin).chain().in_set(SimSet::Dialogue));
}

fn begin(
    mut active_effects: MessageReader<ActiveEffect>,
    sim_entities: Res<SimEntities>,
    mut players: Query<&mut ActiveDialogue>,
    mut cues: MessageWriter<Cue>,
) {
    for cast in active_effects.read() {
        if let Effect::Say(said) = cast.effect
            && let Some(mut dialogue) =
                sim_entities.get(cast.origin.target).and_then(|player| players.get_mut(player).ok())
        {
            dialogue.0 = Some(DialogueLine { dialogue: said, line: 0, age: Ticks::ZERO, room: cast.origin.room });
            cues.write(Cue::Spoke);
        }
    }
}

fn turn_pages(
    content: Res<Content>,
    mut used: MessageReader<UsePressed>,
    players: Query<(Entity, &InRoom, &mut ActiveDialogue)>,
    mut cues: MessageWriter<Cue>,
) {
    let hurrying: Vec<Entity> = used.read().filter(|used| used.thing.is_none()).map(|used| used.player).collect();
    for (entity, room, mut dialogue) in players {
        let Some(page) = &mut dialogue.0 else { continue };
        page.age.0 += 1;
        let length = page.text(&content).map_or(0, |text| text.chars().count() as u32);
        if hurrying.contains(&entity) || page.age.0 > LEAST_READING_TIME.0 + READING_PACE.0 * length {
            *page = DialogueLine { line: page.line + 1, age: Ticks::ZERO, ..*page };
            cues.write_batch(page.text(&content).map(|_| Cue::Spoke));
        }
        if page.text(&content).is_none() || page.room != room.0 {
            dialogue.0 = None;
        }
    }
}
