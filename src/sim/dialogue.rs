//! Dialogue shown to a player. The game does not pause, and each line advances automatically after a while.

use crate::content::defs::Speech;
use crate::sim::state::prelude::*;

/// A line is shown for `MIN_READING_TIME`, plus `TIME_PER_CHARACTER` for each of its characters.
const MIN_READING_TIME: Ticks = Ticks::from_secs(3.0);
const TIME_PER_CHARACTER: Ticks = Ticks(4);

pub(super) fn plugin(app: &mut App) {
    app.register_component::<ActiveDialogue>("dialogue");
    app.add_systems(Tick, (advance_lines, handle_effects(SimSet::Dialogue)).chain().in_set(SimSet::Dialogue));
}

pub(super) fn say(
    In((origin, speech)): EffectInput<Speech>,
    content: Res<Content>,
    sim_entities: Res<SimEntities>,
    kinds: Query<&Kind>,
    mut players: Query<&mut ActiveDialogue>,
    mut cues: MessageWriter<Cue>,
) {
    let Some(mut active) = sim_entities.fetch_mut(origin.target, &mut players) else {
        return;
    };
    let speaker = sim_entities.fetch(origin.source, &kinds).copied();
    let words = match speech {
        Speech::Dialogue(dialogue) => DialogueText::Dialogue(dialogue),
        Speech::Line(text) => DialogueText::Line { text: content.text_id(&text), speaker },
    };
    active.0 = Some(DialogueLine { words, line: 0, age: Ticks::ZERO, room: origin.room });
    cues.write(Cue::Spoke);
}

fn advance_lines(
    content: Res<Content>,
    mut presses: MessageReader<UsePressed>,
    players: Query<(Entity, &InRoom, &mut ActiveDialogue)>,
    mut cues: MessageWriter<Cue>,
) {
    let skipping: Vec<Entity> =
        presses.read().filter(|press| press.used_entity.is_none()).map(|press| press.player).collect();
    for (entity, room, mut active) in players {
        let Some(shown) = &mut active.0 else { continue };
        shown.age.0 += 1;
        let length = shown.text(&content).map_or(0, |text| text.english().chars().count() as u32);
        if skipping.contains(&entity) || shown.age.0 > MIN_READING_TIME.0 + TIME_PER_CHARACTER.0 * length {
            shown.line += 1;
            shown.age = Ticks::ZERO;
            if shown.text(&content).is_some() {
                cues.write(Cue::Spoke);
            }
        }
        if shown.text(&content).is_none() || shown.room != room.0 {
            active.0 = None;
        }
    }
}
